#!/usr/bin/perl
# Our EC, X25519 and its siblings against other libraries: GnuTLS on loopback, and Botan by files.
use strict;
use warnings;

use MIME::Base64 qw(decode_base64 encode_base64);
use Test::More;

use Curvesmith      qw(:all);
use Curvesmith::TLS qw(:all);

my $with = sample(
    'replace-ec.cnf',
    trace       => 'yes',
    replace_ecx => 'yes',
    curve_files => project_dir() . '/conf/curves/frp256v1.curve'
);
my $message = spew( scratch(), "a message\n" );

# gnutls-serv cannot be bound to loopback, so GnuTLS is the client. Each side signs and verifies.
sub with_gnutls {
    my ( $type, $group ) = @_;
    my $client = need('gnutls-cli');
    my ( $host, $user ) = map { identity( $with, $type ) } 1, 2;

    for my $version (qw(TLS1.2 TLS1.3)) {
        my $server = start_server( $with, @{ $host->{args} },
            qw(-Verify 1 -verify_return_error -CAfile), $user->{cert} );
        my $result = run(
            { stdin => "GET / HTTP/1.0\r\n\r\n" },
            $client,
            "--priority=NORMAL:-VERS-ALL:+VERS-$version:-GROUP-ALL:+GROUP-\U$group",
            "--x509cafile=$host->{cert}",
            "--x509certfile=$user->{cert}",
            "--x509keyfile=$user->{key}",
            "--port=$server->{port}",
            qw(--verify-hostname=localhost 127.0.0.1)
        );
        my $served = finish($server);

        like $result->{out}, qr/[(]\Q$version\E.*ECDHE-\U$group\E.*HTTP\/1[.]0[ ]200/sx, $version;
        ours $served, $group,            qw(keygen derive);
        ours $served, $type =~ s/EC://rx, qw(sign verify);
    }
    return;
}

subtest "GnuTLS: @{$_}" => \&with_gnutls, @{$_}
  for [qw(EC:secp384r1 secp384r1)], [qw(ED25519 X25519)], [qw(ED448 X448)];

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

    ours $signed, $curve, 'sign';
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
    return ours succeeds( openssl( $with, qw(verify -check_ss_sig -CAfile), $cert, $cert ),
        'its certificate' ), $curve, 'verify';
}

for my $names ( [qw(brainpoolP256r1 brainpool256r1)], [qw(secp256k1 secp256k1)], [qw(FRP256v1 frp256v1)] ) {
    subtest "Botan: $names->[0]" => sub {
        need('botan');
        from_us_to_botan( $names->[0] );
        from_botan_to_us( @{$names} );
    };
}

# Botan 2 has neither Ed448 nor X448, and no command that agrees a secret.
subtest 'Botan: ED25519' => sub {
    my $ours   = identity( $with, 'ED25519' );
    my $theirs = file_of botan(qw(keygen --algo=Ed25519));

    for my $key ( $ours->{key}, $theirs ) {
        my $signed = openssl( $with, qw(pkeyutl -sign -rawin -inkey), $key, '-in', $message );

        ours $signed, qw(ED25519 sign);
        alike slurp( public_key( $with, $key ) ), botan( qw(pkcs8 --pub-out), $key ),
          'the same public key';
        alike $signed, decode_base64( printed botan( qw(sign --hash=Pure), $key, $message ) ),
          'the same signature';
    }
    my $leaf = file_of openssl( $with, qw(req -new -x509 -subj /CN=leaf -key),
        $theirs, '-CA', $ours->{cert}, '-CAkey', $ours->{key} );
    like botan( 'cert_verify', $leaf, $ours->{cert} )->{out}, qr/passes/x, 'our certificates';

    my $cert = file_of botan( qw(gen_self_signed --ca --hash=SHA-512), $theirs, 'Botan' );
    ours succeeds( openssl( $with, qw(verify -check_ss_sig -CAfile), $cert, $cert ),
        'its certificate' ), qw(ED25519 verify);
};

subtest 'Botan: X25519' => sub {
    my $made = openssl( $with, qw(genpkey -algorithm X25519) );

    ours $made, qw(X25519 keygen);
    alike slurp( public_key( $with, $_ ) ), botan( qw(pkcs8 --pub-out), $_ ), 'the same public key'
      for file_of($made), file_of botan(qw(keygen --algo=Curve25519));
};

done_testing;
