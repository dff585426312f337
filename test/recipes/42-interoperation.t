#!/usr/bin/perl
# Our EC against other libraries: GnuTLS on loopback, and Botan by files.
use strict;
use warnings;

use MIME::Base64 qw(decode_base64 encode_base64);
use Test::More;

use Curvesmith      qw(:all);
use Curvesmith::TLS qw(:all);

my $with = sample(
    'replace-ec.cnf',
    trace       => 'yes',
    curve_files => project_dir() . '/conf/curves/frp256v1.curve'
);
my $message = spew( scratch(), "a message\n" );

sub computed {
    my ( $result, $operation, $curve ) = @_;
    return like traced( $result, $operation, $curve ), qr/^(?!default)./x, "our $operation";
}

# gnutls-serv cannot be bound to loopback, so GnuTLS is the client. Each side signs and verifies.
subtest 'GnuTLS' => sub {
    my $client = need('gnutls-cli');
    my ( $host, $user ) = map { identity( $with, 'EC:secp384r1' ) } 1, 2;

    for my $version (qw(TLS1.2 TLS1.3)) {
        my $server = start_server( $with, @{ $host->{args} },
            qw(-Verify 1 -verify_return_error -CAfile), $user->{cert} );
        my $result = run(
            { stdin => "GET / HTTP/1.0\r\n\r\n" },
            $client,
            "--priority=NORMAL:-VERS-ALL:+VERS-$version:-GROUP-ALL:+GROUP-SECP384R1",
            "--x509cafile=$host->{cert}",
            "--x509certfile=$user->{cert}",
            "--x509keyfile=$user->{key}",
            "--port=$server->{port}",
            qw(--verify-hostname=localhost 127.0.0.1)
        );
        my $served = finish($server);

        like $result->{out}, qr/[(]\Q$version\E.*ECDHE-SECP384R1.*HTTP\/1[.]0[ ]200/sx, $version;
        computed $served, $_, 'secp384r1' for qw(keygen derive sign verify);
    }
};

sub botan {
    my @args = @_;
    return run( { config => '/dev/null' }, need('botan'), @args );
}

sub file_of {
    my ($result) = @_;
    return spew( scratch(), printed($result) );
}

sub from_us_to_botan {
    my ($curve) = @_;
    my $self    = identity( $with, "EC:$curve" );
    my $signed  = openssl( $with, qw(dgst -sha256 -sign), $self->{key}, $message );
    my $public  = file_of botan( qw(pkcs8 --pub-out), $self->{key} );

    computed $signed, 'sign', $curve;
    alike slurp($public), slurp( public_key( $with, $self->{key} ) ), 'Botan reads our key';
    like botan( qw(verify --der-format --hash=SHA-256),
        $public, $message, spew( scratch(), encode_base64( $signed->{out} ) ) )->{out},
      qr/is[ ]valid/x, 'our signature';
    my $leaf = file_of openssl( $with, qw(req -new -x509 -subj /CN=leaf -key),
        $self->{key}, '-CA', $self->{cert}, '-CAkey', $self->{key} );
    return like botan( 'cert_verify', $leaf, $self->{cert} )->{out}, qr/passes/x, 'our certificates';
}

sub from_botan_to_us {
    my ( $curve, $botan_name ) = @_;
    my $key       = file_of botan( qw(keygen --algo=ECDSA), "--params=$botan_name" );
    my $signature = botan( qw(sign --der-format --hash=SHA-256), $key, $message )->{out};
    my $cert      = file_of botan( qw(gen_self_signed --ca), $key, 'Botan' );

    alike slurp( public_key( $with, $key ) ), botan( qw(pkcs8 --pub-out), $key ),
      'we read its key';
    succeeds openssl( $with, qw(dgst -sha256 -prverify),
        $key, '-signature', spew( scratch(), decode_base64($signature) ), $message ),
      'its signature';
    return computed succeeds( openssl( $with, qw(verify -check_ss_sig -CAfile), $cert, $cert ),
        'its certificate' ), 'verify', $curve;
}

for my $names ( [qw(brainpoolP256r1 brainpool256r1)], [qw(secp256k1 secp256k1)], [qw(FRP256v1 frp256v1)] ) {
    subtest "Botan: $names->[0]" => sub {
        need('botan');
        from_us_to_botan( $names->[0] );
        from_botan_to_us( @{$names} );
    };
}

done_testing;
