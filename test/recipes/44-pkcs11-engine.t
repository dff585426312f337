#!/usr/bin/perl
# With replace_ec and replace_ecx, keys in a SoftHSM token work through the PKCS#11 engine as before.
use strict;
use warnings;

use Carp           qw(croak);
use File::Basename qw(dirname);
use Test::More;

use Curvesmith           qw(:all);
use Curvesmith::Programs qw(:all);
use Curvesmith::TLS      qw(:all);

plan skip_all => 'OpenSSL 4 has no engines' if openssl_at_least('4.0');

my $softhsm = need('softhsm2-util');
my $message = spew( scratch(), 'm' x 32 );
my %token   = (
    OPENSSL_ENGINES    => dirname( need_plugin('engines-3/pkcs11.so') ),
    PKCS11_MODULE_PATH => need_plugin('softhsm/libsofthsm2.so'),
    SOFTHSM2_CONF      => spew( scratch(), 'directories.tokendir = ' . scratch('tokens') . "\n" ),
);

# Under this backend we hand P-256 to OpenSSL, and compute P-384.
my %ids   = ( prime256v1 => '01', secp384r1 => '02' );
my $stock = { config => '/dev/null', env => \%token };
my $with  = sample( 'replace-ec.cnf', replace_ecx => 'yes', trace => 'yes', backend => 'portable' );
$with->{env} = { %{ $with->{env} }, %token };

# nginx does not initialise an engine itself.
my $for_nginx = spew( scratch(), slurp( $with->{config} ) . <<'END' );
[openssl_init]
engines = engines
[engines]
pkcs11 = pkcs11_engine
[pkcs11_engine]
dynamic_path = $ENV::OPENSSL_ENGINES/pkcs11.so
init = 1
END

mkdir scratch('tokens') or croak "mkdir: $!";
printed run( $stock, $softhsm, qw(--init-token --free --label test --pin 1234 --so-pin 123456) );

# A key's `uri` in the token, and its `cert`. The file that it came from is gone.
sub token_identity {
    my ($curve) = @_;
    my $self = identity( $with, "EC:$curve" );

    printed run( $stock, $softhsm, qw(--token test --pin 1234 --import),
        $self->{key}, '--label', $curve, '--id', $ids{$curve} );
    my $public = public_key( $stock, $self->{key} );
    unlink $self->{key} or croak "unlink: $!";
    return {
        uri    => "pkcs11:token=test;object=$curve;type=private;pin-value=1234",
        cert   => $self->{cert},
        public => $public,
    };
}

# A test that we did a handshake's key agreement, so were in that program.
sub was_loaded {
    my ($result) = @_;
    return ok computed( $result, qw(derive secp384r1) ), 'we agreed the secret';
}

sub saved {
    my @argv = @_;
    return spew( scratch(), printed( openssl( $with, @argv ) ) );
}

sub check_commands {
    my ( $self, $key, @engine ) = @_;

    my $signature = saved( qw(pkeyutl -sign -in), $message, @engine, '-inkey', $key );
    my @verify    = ( qw(pkeyutl -verify -pubin -inkey), $self->{public}, '-in', $message );
    succeeds openssl( $stock, @verify, '-sigfile', $signature ), 'pkeyutl signs';

    $signature = saved( 'dgst', @engine, '-sign', $key, $message );
    succeeds openssl( $stock, qw(dgst -verify), $self->{public}, '-signature', $signature,
        $message ),
      'dgst signs';

    my $client = handshake( [ $with, @engine, '-key', $key, '-cert', $self->{cert} ],
        [ $stock, qw(-groups P-384 -verify_return_error -CAfile), $self->{cert} ] );
    succeeds $client, 's_server serves';
    was_loaded $client->{server} if !@engine;

    $client = handshake( [ $with, @engine, '-key', $key, '-cert', $self->{cert} ],
        [ $stock, qw(-verify_return_error -CAfile), $self->{cert} ] );
    succeeds $client, '... also with the default groups';
    ok traced( $client->{server}, qw(derive X25519) ), '... through our X25519' if !@engine;
    return;
}

sub check_match {
    my ( $self, $key, $curve ) = @_;
    my @issue = ( qw(req -x509 -subj /CN=leaf -key), make_key('ED25519'), '-CAkey', $key, '-CA' );
    my $leaf  = saved( @issue, $self->{cert} );

    succeeds openssl( $stock, qw(verify -CAfile), $self->{cert}, $leaf ), 'its own certificate';
    refuses openssl( $with, @issue, identity("EC:$curve")->{cert} ), 1,
      qr/key[ ]values[ ]mismatch/x,
      q{and not another key's};
    return;
}

sub check_nginx {
    my ($self) = @_;
    need_nginx();

    # The workers must be able to read the token, and to find it again after the fork.
    my $top   = join q{ }, ( $> ? () : 'user root;' ), map { "env $_;" } sort keys %token;
    my $nginx = start_nginx( { %{$with}, config => $for_nginx },
        { %{$self}, key => "engine:pkcs11:$self->{uri}", top => $top } );

    succeeds connect_client( $nginx, $stock, qw(-groups P-384 -verify_return_error -CAfile),
        $self->{cert} ),
      'it serves';
    was_loaded stop_server($nginx);
    return;
}

sub check_curl {
    my ($self) = @_;
    need_curl();

    my $host   = identity('ED25519');
    my $server = start_server(
        $stock,
        @{ $host->{args} },
        qw(-groups P-384 -Verify 1 -verify_return_error -CAfile),
        $self->{cert}
    );
    my $client = curl(
        $with, { %{$server}, cert => $host->{cert} },
        qw(--engine pkcs11 --key-type ENG),
        '--key'  => $self->{uri},
        '--cert' => $self->{cert}
    );

    stop_server($server);
    like succeeds( $client, 'it connects' )->{out}, qr/^Client[ ]certificate/mx,
      'with its certificate';
    was_loaded $client;
    return;
}

# `-engine` makes the engine the default for all keys, so that little reaches a provider. Loading
# only the one key from it, as the URI and nginx do, takes another way through libcrypto.
for my $curve ( sort keys %ids ) {
    my $self = token_identity($curve);
    my $uri  = "org.openssl.engine:pkcs11:$self->{uri}";

    subtest
      "$curve: -engine" => \&check_commands,
      $self, $self->{uri}, qw(-engine pkcs11 -keyform engine);
    subtest "$curve: by its URI" => \&check_commands, $self, $uri;
    subtest "$curve: matches"    => \&check_match,    $self, $uri, $curve;
    subtest "$curve: nginx"      => \&check_nginx,    $self;
    subtest "$curve: curl"       => \&check_curl,     $self;
}

done_testing;
