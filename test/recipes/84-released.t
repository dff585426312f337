#!/usr/bin/perl
# The keys, certificates, curve files and configurations of earlier releases go on working.
use strict;
use warnings;

use File::Basename qw(basename);
use Test::More;

use Curvesmith      qw(:all);
use Curvesmith::TLS qw(:all);

my $RELEASED = project_dir() . '/test/data/released';
my @PASS     = qw(-passin pass:released);

sub released_config {
    my ( $name, $more ) = @_;
    my $text = ".include $RELEASED/conf/$name\n[curvesmith_provider]\ntrace = yes\n";
    return {
        config => spew( scratch(), $text . ( $more // q{} ) ),
        env    => { OPENSSL_MODULES => build_dir(), CURVES => "$RELEASED/curves" },
    };
}

sub block {
    my ( $text, $label ) = @_;
    return $text =~ /^(-----BEGIN[ ]\Q$label\E-----\n.*?-----\n)/msx ? $1 : undef;
}

sub check_key {
    my ( $with,  $path ) = @_;
    my ( $curve, $text ) = ( basename($path) =~ /^([^.]+)/x, slurp($path) );
    my $public = spew( scratch(), block( $text, 'PUBLIC KEY' ) );

    my $agreed = openssl( $with, qw(pkeyutl -derive -inkey), $path, @PASS, '-peerkey', $public );
    alike unpack( 'H*', $agreed->{out} ), ( $text =~ /^secret:[ ](\w+)/x )[0], 'the secret';
    is traced( $agreed, 'derive', $curve ), 'portable', 'by our code';

    if ( my $private = block( $text, 'PRIVATE KEY' ) ) {
        is openssl( $with, qw(pkey -in), $path )->{out}, $private, 'the key is written as it was'
          if $curve ne 'oef61m3';    # which was made with point-format:compressed
    }
    alike openssl( $with, qw(pkey -pubout -in), $path, @PASS ), slurp($public),
      'its public key';

    return if !block( $text, 'CERTIFICATE' );
    my $verified = openssl( $with, qw(verify -no_check_time -check_ss_sig -CAfile), $path, $path );
    succeeds( $verified, 'the certificate verifies' );
    is traced( $verified, 'verify', $curve ), 'portable', 'by our code too';
    return;
}

my $everything = released_config('every-setting.cnf');
my @keys       = glob qq{"$RELEASED/keys/*.pem"};

ok @keys > 0, 'there are keys';
subtest basename($_) => \&check_key, $everything, $_ for @keys;

subtest 'every-setting.cnf' => sub {
    my $loaded = openssl( $everything, qw(list -providers) );
    like $loaded->{err}, qr/\Acurvesmith:[ ]speed_alias:.*sect163k1[ ]is[ ]oef61m3\n\z/x,
      'every setting is accepted';

    my @side   = ( $everything, qw(-cipher DEFAULT@SECLEVEL=0 -groups) );
    my $server = identity('EC:P-256');
    my %groups = ( ec2n155 => 0xfee2, 'my-binary' => 0xfee1, FRP256v1 => 0xfef0, gls254 => 0xfea4 );
    is handshake( [ @side, $_, @{ $server->{args} } ], [ @side, $_ ] )->{group}, $groups{$_},
      "$_ keeps its code point"
      for sort keys %groups;
};

subtest 'tls.cnf' => sub {
    my $with   = released_config('tls.cnf');
    my $client = handshake( [ $with, @{ identity('EC:P-256')->{args} } ], [$with] );
    ok $client->{group} == 0xfea4 && traced( $client, qw(derive gls254) ), 'TLS runs on gls254';
};

subtest
  'replace-ec.cnf' => \&check_key,
  released_config( 'replace-ec.cnf', "backend = portable\n" ), "$RELEASED/keys/sect283k1.ec.pem";

done_testing;
