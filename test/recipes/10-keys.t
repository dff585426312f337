#!/usr/bin/perl
# Our key types through genpkey, pkey, pkeyutl, dgst and list.
use strict;
use warnings;

use Test::More;

use Curvesmith qw(:all);

my $message = spew( scratch(), "a message\n" );

sub pkeyutl {
    my ( $options, @args ) = @_;
    return openssl( $options, 'pkeyutl', @args );
}

for my $curve ( key_types() ) {
    my $with = { config => config( curves => $curve, trace => 'yes' ) };
    my ( $d, $peer, $secret ) = @{ ( vectors( $curve, 'derive' ) )[0] };
    my ($files) = grep { $_->[0] eq $d } vectors( $curve, 'files' );
    my $known   = spew( scratch(), pack 'H*', $files->[1] );
    my $spki    = substr( $files->[3], 0, -length $peer ) . $peer;

    my $derived = pkeyutl( $with, qw(-derive -peerform DER -keyform DER -inkey),
        $known, '-peerkey', spew( scratch(), pack 'H*', $spki ) );
    alike unpack( 'H*', $derived->{out} ), $secret, "$curve: derives the known secret";
    ok traced( $derived, 'derive', $curve ), "$curve: with our code";

    my $key       = make_key( $with, $curve );
    my $signature = spew( scratch(), openssl( $with, 'dgst', '-sign', $key, $message )->{out} );
    my $verified  = openssl( $with, 'dgst', '-prverify', $key, '-signature', $signature, $message );
    ok $verified->{ok} && traced( $verified, 'verify', $curve ), "$curve: signs and verifies";
}

for my $curve (qw(gls254 oef61m5 c1p512)) {
    my $with   = { config => config( curves => $curve ) };
    my $key    = make_key( $with, $curve );
    my $public = public_key( $with, $key );

    like openssl( $with, qw(pkey -noout -text -check -in), $key )->{out},
      qr/Key[ ]is[ ]valid\n$curve[ ]Private-Key:\npriv:\n.*\npub:\n/sx, "$curve: -check and -text";
    like openssl( $with, qw(pkey -noout -text -pubcheck -pubin -in), $public )->{out},
      qr/Key[ ]is[ ]valid\n$curve[ ]Public-Key:\npub:\n[ ]+04:/x, "$curve: -pubcheck";

    for my $mode ( [], ['-rawin'], [qw(-rawin -digest Sha3-256)] ) {
        my $signed = pkeyutl( $with, '-sign', @{$mode}, '-inkey', $key, '-in', $message );
        my @verify = (
            qw(-verify -pubin -inkey),
            $public, @{$mode}, '-sigfile', spew( scratch(), $signed->{out} )
        );
        succeeds pkeyutl( $with, @verify, '-in', $message ), "$curve: pkeyutl @{$mode}";
        like pkeyutl( $with, @verify, '-in', spew( scratch(), 'another' ) )->{out}, qr/Failure/x,
          "$curve: and not another message";
    }
}

my $key    = make_key('gls254');
my $public = public_key($key);

subtest 'encrypted keys' => sub {
    my $plain = openssl( qw(pkey -outform DER -in), $key )->{out};
    my %commands = (
        PEM => [qw(pkey -aes256)],
        DER => [qw(pkcs8 -topk8 -v2 aes256 -outform DER)],
    );
    for my $form ( sort keys %commands ) {
        my $file = spew( scratch(),
            openssl( @{ $commands{$form} }, qw(-passout pass:secret -in), $key )->{out} );
        my @read = ( qw(pkey -outform DER -in), $file );

        like openssl( qw(asn1parse -inform), $form, '-in', $file )->{out}, qr/PBES2.*aes-256-cbc/sx,
          "$form is encrypted";
        alike openssl( @read, qw(-passin pass:secret) ), $plain, "$form reads back";
        refuses openssl( @read, qw(-passin pass:wrong) ), 1, qr/Could[ ]not[ ](?:read|find)/x,
          "$form needs the right passphrase";
    }
};

subtest 'point-format' => sub {
    my @generate = qw(genpkey -algorithm gls254 -pkeyopt);
    my $text     = openssl( @generate, qw(point-format:compressed -text) )->{out};

    like $text, qr/^pub:\n[ ]+0[23]:/mx, 'compressed on request';
    like openssl( qw(pkey -text -in), spew( scratch(), $text ) )->{out}, qr/^pub:\n[ ]+04:/mx,
      'and read again';
    like openssl( @generate, 'point-format:hybrid' )->{err}, qr/has[ ]no[ ]hybrid[ ]points/x,
      'never hybrid';
};

subtest 'kdf parameters' => sub {
    my @derive = ( qw(pkeyutl -derive -inkey), $key, '-peerkey', $public );
    my $secret = unpack 'H*', printed openssl(@derive);
    my $hashed = openssl( @derive,
        map { ( '-pkeyopt', $_ ) } qw(kdf-type:X963KDF kdf-digest:SHA384 kdf-outlen:70 kdf-ukm:us) );
    my $expected = openssl( qw(kdf -binary -keylen 70),
        ( map { ( '-kdfopt', $_ ) } "hexkey:$secret", qw(digest:SHA384 info:us) ), 'X963KDF' );

    is length $hashed->{out}, 70, 'the length asked for';
    alike $hashed, $expected, 'X9.63 of the secret';
};

subtest 'a bad file' => sub {
    my ($files) = vectors( 'gls254', 'files' );
    my $spki = pack 'H*', $files->[3];
    my $flipped = chr( 1 ^ ord chop $spki );
    my $off  = openssl( qw(pkey -pubin -inform DER -in), spew( scratch(), $spki . $flipped ) );

    is $off->{status}, 1, 'a point off the curve is refused';
    like $off->{err}, qr/gls254:[ ]the[ ]point[ ]is[ ]not[ ]on[ ]the[ ]curve/x, 'with the reason';
    is openssl( qw(pkey -in), spew( scratch(), substr slurp($key), 0, 120 ) )->{status}, 1,
      'half a file is an error';
};

subtest 'list' => sub {
    for my $kind (qw(key-managers key-exchange-algorithms signature-algorithms kem-algorithms)) {
        my $listed = openssl( 'list', "-$kind" )->{out};
        is_deeply [ grep { $listed !~ /[ ]$_[ ]@[ ]curvesmith$/mx } key_types() ], [], $kind;
    }
};

subtest 'the order of providers makes no difference' => sub {
    my @sign = (
        qw(pkeyutl -sign -rawin -pkeyopt nonce-type:1 -inkey), $key, '-in', $message,
    );
    my @path     = ( '-provider-path', build_dir() );
    my $expected = succeeds( openssl(@sign), 'the default provider first' );

    alike openssl( { config => config( first => 1 ) }, @sign ), $expected, 'ours first';
    for my $order ( [qw(curvesmith default)], [qw(default curvesmith)] ) {
        alike openssl( { config => '/dev/null' }, @sign, @path, map { ( '-provider', $_ ) } @{$order} ),
          $expected, "on the command line: @{$order}";
    }
};

done_testing;
