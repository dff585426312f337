#!/usr/bin/perl
# With replace_ecx, the commands behave as they do without the provider.
use strict;
use warnings;

use Test::More;

use Curvesmith        qw(:all);
use Curvesmith::Sides qw(:all);
use Curvesmith::TLS   qw(identity);

my $message = spew( scratch(), "a message\r\n" );
my ( $with, $without ) = sides sample( 'replace-ecx.cnf', trace => 'yes' );

# These take seconds of the clock whatever the load, so they run meanwhile.
my %speed = map { $_ => start( $with, openssl_program(), qw(speed -seconds 1 -elapsed), $_ ) }
  qw(ecdhx25519 ed25519);

sub check_files {
    my ( $type, $key ) = @_;
    my ($made) = both_ways 'genpkey', [ qw(genpkey -algorithm), $type ], [qw(pkey -check -noout -in)];

    ours $made, $type, 'keygen';
    same "pkey @{$_}", 'pkey', @{$_}, '-in', $key
      for [qw(-text -check)], [qw(-outform DER)], [qw(-pubout -text_pub)], [qw(-pubout -outform DER)];
    same 'a public key', qw(pkey -pubin -pubcheck -text -in), public_key( $without, $key );
    both_ways 'an encrypted key', [ qw(pkey -aes128 -passout pass:word -in), $key ],
      [qw(pkey -passin pass:word -in)];
    return;
}

sub check_agreement {
    my ($type) = @_;
    my ( $key, $peer ) = map { make_key( $without, $type ) } 1, 2;
    my @derive = ( qw(pkeyutl -derive -inkey), $key, '-peerkey' );
    my $public = public_key( $without, $peer );

    check_files( $type, $key );
    ours same( 'pkeyutl -derive', @derive, $public ), $type, 'derive';

    my $der  = printed openssl( $without, qw(pkey -pubout -outform DER -in), $peer );
    my $zero = spew( scratch(), substr( $der, 0, 12 ) . "\0" x ( length($der) - 12 ) );
    refuses openssl( $_, @derive, $zero, qw(-peerform DER) ), 1, qr/derivation[ ]failed/x,
      'a peer of low order is refused'
      for $with, $without;

    my $issuer = identity( $without, 'ED25519' );
    both_ways 'a certificate for it',
      [ qw(x509 -new -subj /CN=leaf -force_pubkey), $public, '-CA', $issuer->{cert}, '-CAkey', $issuer->{key} ],
      [ qw(verify -CAfile), $issuer->{cert} ];

  SKIP: {
        skip 'pkeyutl has the KEM from OpenSSL 3.5', 2 if !openssl_at_least('3.5');
        for my $sides ( [ $with, $without ], [ $without, $with ] ) {
            my ( $sent, $secret ) = ( scratch(), scratch() );
            my @kem = ( qw(pkeyutl -kemop DHKEM -inkey), $key );

            openssl( $sides->[0], @kem, '-encap', '-out', $sent, '-secret', $secret );
            alike openssl( $sides->[1], @kem, '-decap', '-in', $sent ), slurp($secret), 'DHKEM';
        }
    }
    return;
}

# OpenSSL's versions differ in which EdDSA signatures they put in CMS.
sub check_cms {
    my ( $type, $self ) = @_;
    my @sign = ( qw(cms -sign -in), $message, '-signer', $self->{cert}, '-inkey', $self->{key} );

    for my $options ( [], [qw(-md sha512)], [qw(-md shake256)] ) {
        my $theirs = openssl( $without, @sign, @{$options} );

        if ( !$theirs->{ok} ) {
            is openssl( $with, @sign, @{$options} )->{status}, $theirs->{status},
              "cms -sign @{$options} fails as without us";
            next;
        }
        my ( $signed, $verified ) = both_ways "cms -sign @{$options}", [ @sign, @{$options} ],
          [ qw(cms -verify -CAfile), $self->{cert}, '-in' ];
        ours $signed,   $type, 'sign';
        ours $verified, $type, 'verify';
    }
    return;
}

sub check_signatures {
    my ($type) = @_;
    my $self = identity( $without, $type );
    my ( $key, $cert ) = @{$self}{qw(key cert)};
    my @pkeyutl = ( qw(pkeyutl -rawin -inkey), $key );

    check_files( $type, $key );
    my $signed = same 'pkeyutl -sign', @pkeyutl, '-sign', '-in', $message;
    my @verify = ( @pkeyutl, '-verify', '-sigfile', spew( scratch(), $signed->{out} ), '-in' );
    ours $signed,                                      $type, 'sign';
    ours same( 'pkeyutl -verify', @verify, $message ), $type, 'verify';
    like openssl( $with, @verify, $cert )->{out}, qr/Verification[ ]Failure/x, 'but no other message';

  SKIP: {
        skip 'the other instances came with OpenSSL 3.2', 2 if !openssl_at_least('3.2');
        my @instances = $type eq 'ED448' ? qw(Ed448 Ed448ph) : qw(Ed25519ctx Ed25519ph);
        ours same( $_, @pkeyutl, qw(-sign -pkeyopt hexcontext-string:0a0b -pkeyopt),
            "instance:$_", '-in', $message ), $type, 'sign'
          for @instances;
    }

    my $request = same 'req', qw(req -new -subj /CN=leaf -text -key), $key;
    my ( $issued, $checked ) = both_ways 'x509 -req',
      [ qw(x509 -req -set_serial 2 -in), spew( scratch(), $request->{out} ), '-CA', $cert, '-CAkey', $key ],
      [ qw(verify -CAfile), $cert ];
    ours $issued,  $type, qw(verify sign);
    ours $checked, $type, 'verify';
    same 'x509 -text', qw(x509 -text -pubkey -in), $cert;
    both_ways 'pkcs12', [ qw(pkcs12 -export -iter 1 -passout pass:p -inkey), $key, '-in', $cert ],
      [qw(pkcs12 -nodes -passin pass:p -in)];
    check_cms( $type, $self );
    return;
}

subtest $_ => \&check_agreement,  $_ for qw(X25519 X448);
subtest $_ => \&check_signatures, $_ for qw(ED25519 ED448);

subtest 'who computes' => sub {
    my @generate = qw(genpkey -algorithm X25519);
    my @sign     = ( qw(pkeyutl -sign -rawin -in), $message, '-inkey', make_key('ED25519') );
    my $first    = { config => config( replace_ecx => 'yes', trace => 'yes', first => 1 ) };
    my $ec_alone = sample( 'replace-ec.cnf', trace => 'yes' );

    ours openssl( $first, @generate ), qw(X25519 keygen);
    ours openssl( $first, @sign ),     qw(ED25519 sign);
    silent openssl( $with, @{$_}, qw(-propquery provider=default) ), "$_->[0] follows a query"
      for \@generate, \@sign;
    silent openssl( $ec_alone, @{$_} ), "replace_ec alone leaves $_->[0] alone" for \@generate, \@sign;
    silent openssl( $with, qw(genpkey -algorithm EC -pkeyopt group:secp256k1) ),
      'and replace_ecx leaves EC alone';
};

ours succeeds( finish( $speed{ecdhx25519} ), 'speed' ), qw(X25519 derive);
ours succeeds( finish( $speed{ed25519} ),    'speed' ), qw(ED25519 sign verify);

done_testing;
