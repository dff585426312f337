#!/usr/bin/perl
# TLS 1.3 on our groups, and with certificates on our curves.
use strict;
use warnings;

use IO::Socket::INET;
use Test::More;

use Curvesmith      qw(:all);
use Curvesmith::TLS qw(:all);

my ( $GLS254, $X25519 ) = ( 0xfea4, 0x1d );
my @plain   = @{ identity('ED25519')->{args} };
my $sample  = sample( 'tls.cnf', trace => 'yes' );
my $without = { config => '/dev/null' };

# A test that both sides agreed on a group by our code.
sub agreed {
    my ( $client, $curve, $name ) = @_;
    return ok(
        $client->{ok}
          && traced( $client,           'derive', $curve )
          && traced( $client->{server}, 'derive', $curve ),
        $name
    ) || diag $client->{err}, $client->{server}{err};
}

my $first = handshake( [ $sample, @plain ], [ $sample, '-msg' ] );
agreed $first, 'gls254', 'conf/tls.cnf alone sets up both sides';
is $first->{group}, $GLS254, 'with the code point of gls254';
is hellos($first),  1,       'in one round trip';

my $retried = handshake( [ $sample, @plain, qw(-groups gls254) ],
    [ $sample, qw(-msg -groups X25519:gls254) ] );
agreed $retried, 'gls254', 'the server asks for our group';
is hellos($retried), 2, 'by a HelloRetryRequest';

for my $sides ( [ client => $sample, $without ], [ server => $without, $sample ] ) {
    my ( $side, $server, $client ) = @{$sides};
    my $result = handshake( [ $server, @plain ], [$client] );
    ok $result->{ok} && $result->{group} == $X25519, "a $side without the provider gets X25519";
}
succeeds handshake( [ $sample, @plain ], [ $sample, '-tls1_2' ] ), 'TLS 1.2 still works';

subtest 'resumption' => sub {
    my $session = scratch();
    my $server  = start_server( $sample, @plain, qw(-naccept 2) );

    succeeds connect_client( $server, $sample, '-sess_out', $session ), 'a first connection';
    my $again = connect_client( $server, $sample, '-sess_in', $session );
    $again->{server} = finish($server);
    like $again->{out}, qr/^Reused,[ ]TLSv1[.]3/mx, 'is resumed';
    agreed $again, 'gls254', 'with a fresh key agreement';
};

subtest 'every key type' => sub {
    my $authenticates = openssl_at_least('3.2');
    note 'certificates on our curves need OpenSSL 3.2' if !$authenticates;

    for my $curve ( key_types() ) {
        my %tls  = ( Groups => $curve, CipherString => 'DEFAULT:@SECLEVEL=0' );
        my $with = { config => config( curves => $curve, trace => 'yes', tls => \%tls ) };
        my $self = $authenticates && identity( $with, $curve );
        my @trust  = $self ? ( qw(-verify_return_error -CAfile), $self->{cert} ) : ();
        my $result = handshake( [ $with, $self ? @{ $self->{args} } : @plain ], [ $with, @trust ] );

        agreed $result, $curve, "$curve as the group";
        ok traced( $result->{server}, 'sign', $curve ) && traced( $result, 'verify', $curve ),
          "$curve in the certificate"
          if $self;
    }
};

subtest 'security levels' => sub {
    my @side = ( { config => config( curves => 'oef32m5', trace => 'yes' ) }, qw(-groups oef32m5) );
    my @low  = ( @side, qw(-cipher DEFAULT:@SECLEVEL=1) );

    like handshake( [ @low, @plain ], [ @side, qw(-tls1_3 -cipher DEFAULT:@SECLEVEL=2) ] )->{err},
      qr/no[ ]suitable[ ](?:groups|key[ ]share)/x, '80 bits are too few for level 2';
    agreed handshake( [ @low, @plain ], \@low ), 'oef32m5', 'and enough for level 1';
};

subtest 'tls_group' => sub {
    my %settings = ( curves => 'gls254', trace => 'yes', tls => { Groups => 'gls254:X25519' } );
    my $moved    = { config => config( %settings, 'gls254.tls_group' => '0xFE42' ) };

    is handshake( [ $moved, @plain ], [$moved] )->{group},  0xfe42,  'moves the code point';
    is handshake( [ $moved, @plain ], [$sample] )->{group}, $X25519, 'so both sides must set it';
};

subtest 'client certificates and tls_sigalg' => sub {
    plan skip_all => 'TLS takes new signature schemes from OpenSSL 3.2' if !openssl_at_least('3.2');
    my %settings = ( curves => 'gls254, c1p384', trace => 'yes' );
    my ( $usual, $moved ) =
      map { { config => config( %settings, @{$_} ) } } [], [ 'gls254.tls_sigalg' => 65_090 ];
    my ( $host, $user ) = map { identity( $usual, $_ ) } qw(gls254 c1p384);
    my @server = ( @{ $host->{args} }, qw(-Verify 1 -verify_return_error -CAfile), $user->{cert} );
    my @client = ( @{ $user->{args} }, qw(-verify_return_error -CAfile), $host->{cert} );

    my $mutual = succeeds handshake( [ $usual, @server ], [ $usual, @client ] ), 'both sides';
    ok traced( $mutual,           'sign',   'c1p384' ), 'the client signs';
    ok traced( $mutual->{server}, 'verify', 'c1p384' ), 'the server verifies';
    succeeds handshake( [ $moved, @server ], [ $moved, @client ] ), 'a moved code point';
    like handshake( [ $moved, @server ], [ $usual, @client ] )->{server}{err},
      qr/no[ ](?:suitable|shared)[ ]signature/x, 'which both sides must set';
};

# A TLS 1.3 ClientHello with one key share, for a server with an Ed25519 key.
sub client_hello {
    my ( $group, $share ) = @_;
    my %extensions = (
        10 => pack( 'n/a', pack 'n', $group ),                 # supported_groups
        13 => pack( 'n/a', pack 'n', 0x0807 ),                 # signature_algorithms
        43 => pack( 'C/a', pack 'n', 0x0304 ),                 # supported_versions
        51 => pack( 'n/a', pack 'n n/a', $group, $share ),    # key_share
    );
    my $hello = pack 'n a32 C/a n/a C/a n/a', 0x0303, q{}, q{}, pack( 'n', 0x1301 ), "\0",
      join q{}, map { pack 'n n/a', $_, $extensions{$_} } sort keys %extensions;
    return pack 'C n n/a', 22, 0x0301, pack 'C x n/a', 1, $hello;
}

subtest 'bad key shares' => sub {
    my ( $ALERT, $HANDSHAKE ) = ( 21, 22 );
    my ($key) = vectors( 'gls254', 'key' );
    my @shares = (
        [ $key->[1], 'a good point', $HANDSHAKE ],
        [ $key->[2], 'a compressed point' ],
        grep { $_->[0] ne q{-} } vectors( 'gls254', 'bad-point' )
    );
    my $server = start_server( $sample, @plain, '-naccept', scalar @shares );

    for my $share (@shares) {
        my ( $hex, $name, $expected ) = @{$share};
        my $socket = IO::Socket::INET->new("127.0.0.1:$server->{port}");

        $socket->print( client_hello( $GLS254, pack 'H*', $hex ) );
        $socket->read( my $record_type, 1 );
        is ord $record_type, $expected // $ALERT, $name;
        $socket->close;
    }
    my $log = finish($server)->{err};
    is scalar( () = $log =~ /invalid[ ]key.*curvesmith:[ ]gls254:/gx ), @shares - 1,
      'the server has a reason for each';
    is scalar( () = $log =~ /^curvesmith:[ ]derive/mgx ), 1, 'and computed with none of them';
};

done_testing;
