#!/usr/bin/perl
# Hybrid groups in TLS 1.3.
use strict;
use warnings;
use feature qw(bitwise);

use IO::Socket::INET;
use Test::More;

use Curvesmith          qw(:all);
use Curvesmith::Command qw(:all);
use Curvesmith::TLS     qw(:all);

my $HYBRID  = 'gls254_mlkem768';
my @plain   = @{ identity('ED25519')->{args} };
my $sample  = sample( 'hybrid.cnf', trace => 'yes' );
my $without = { config => '/dev/null' };

if ( !openssl_at_least('3.5') ) {
    my $client = succeeds handshake( [ $sample, @plain ], [$sample] ),
      'the sample works without ML-KEM';
    is $client->{group}, 0x1d, '... on X25519';
    unlike $client->{err}, qr/curvesmith/x, '... in silence';
    unlike printed( openssl( $sample, qw(list -kem-algorithms) ) ), qr/mlkem/ix,
      '... and with no hybrid';
    done_testing;
    exit;
}

sub with {
    my %settings = @_;
    return { config => config( curves => 'none', trace => 'yes', %settings ) };
}

# A test that the handshake ran our code on both sides, under that code point.
sub agreed {
    my ( $client, $group, $code_point ) = @_;
    return ok(
        $client->{ok}
          && $client->{group} == $code_point
          && traced( $client,           'decapsulate', $group )
          && traced( $client->{server}, 'encapsulate', $group ),
        sprintf( '%s as 0x%04x', $group, $code_point )
      )
      || diag $client->{err}, $client->{server}{err};
}

sub on_group {
    my ( $options, $group, @args ) = @_;
    return handshake( [ $options, @plain, '-groups', $group, @args ],
        [ $options, '-groups', $group, @args ] );
}

subtest 'the sample' => sub {
    my $first = handshake( [ $sample, @plain ], [ $sample, '-msg' ] );
    agreed $first, $HYBRID, 0xfed4;
    is hellos($first), 1, 'in one round trip';

    for my $groups ( "X25519:$HYBRID", "bp384_mlkem768:$HYBRID" ) {
        my $retried = handshake( [ $sample, @plain, '-groups', $HYBRID ],
            [ $sample, qw(-msg -groups), $groups ] );
        agreed $retried, $HYBRID, 0xfed4;
        is hellos($retried), 2, "by a HelloRetryRequest, from $groups";
    }
    my $late = handshake( [ $sample, @plain ], [ $without, qw(-groups X25519:X25519MLKEM768) ] );
    is $late->{group}, 0x11ec, 'a hybrid is worth a retry';
    my $fewer = sample( 'hybrid.cnf', hybrid_groups => 'none' );
    is handshake( [ $fewer, @plain ], [$fewer] )->{group}, 0x11ec, 'the list outlasts our groups';

    for my $sides ( [ client => $sample, $without ], [ server => $without, $sample ] ) {
        my ( $side, $server, $client ) = @{$sides};
        my $result = handshake( [ $server, @plain ], [$client] );
        ok $result->{ok} && $result->{group} == 0x11ec,
          "a $side without the provider gets X25519MLKEM768";
    }
    refuses handshake( [ $without, @plain ], [ $sample, '-groups', $HYBRID ] ), 1,
      qr/handshake[ ]failure/x,
      '... or nothing, if the client insists';
    succeeds handshake( [ $sample, @plain ], [ $sample, '-tls1_2' ] ), 'TLS 1.2 still works';
};

subtest 'resumption' => sub {
    my $session = scratch();
    my $server  = start_server( $sample, @plain, qw(-naccept 2) );

    succeeds connect_client( $server, $sample, '-sess_out', $session ), 'a first connection';
    my $again = connect_client( $server, $sample, '-sess_in', $session );
    $again->{server} = finish($server);
    like $again->{out}, qr/^Reused,[ ]TLSv1[.]3/mx, 'is resumed';
    agreed $again, $HYBRID, 0xfed4;
};

subtest 'code points' => sub {
    my %usual = (
        bp256_mlkem512  => 0xfe20,
        bp384_mlkem768  => 0xfe21,
        bp512_mlkem1024 => 0xfe22,
        c2p512_mlkem768 => 0xfee8
    );

    for my $replace_ec (qw(no yes)) {
        my $with = with( hybrid_groups => join( q{,}, keys %usual ), replace_ec => $replace_ec );
        agreed on_group( $with, $_ ), $_, $usual{$_} for sort keys %usual;
    }
    my $own = with(
        curve_files                  => example_curve('pallas'),
        hybrid_groups                => 'pallas_mlkem1024, gls254_mlkem512',
        'pallas_mlkem1024.tls_group' => '0xfe30'
    );
    agreed on_group( $own, 'pallas_mlkem1024' ), 'pallas_mlkem1024', 0xfe30;
    refuses openssl( $own, qw(s_server -accept 127.0.0.1:0 -groups gls254_mlkem512), @plain ), 1,
      qr/gls254_mlkem512.*failed/x, 'one without is no group';

    my $traded = with(
        hybrid_groups              => "$HYBRID, bp384_mlkem768",
        "$HYBRID.tls_group"        => '0xfe21',
        'bp384_mlkem768.tls_group' => '0xfed4'
    );
    agreed on_group( $traded, $HYBRID ), $HYBRID, 0xfe21;
    agreed on_group( with( hybrid_groups => $HYBRID, "$HYBRID.tls_group" => '0x11ec' ), $HYBRID ),
      $HYBRID, 0xfed4;
};

subtest 'security levels' => sub {
    my $with  = with( hybrid_groups => "$HYBRID, bp256_mlkem512" );
    my @level = qw(-cipher DEFAULT:@SECLEVEL=3);

    agreed on_group( $with, 'bp256_mlkem512', @level ), 'bp256_mlkem512', 0xfe20;
    refuses handshake( [ $with, @plain ], [ $with, '-groups', $HYBRID, @level ] ), 1,
      qr/no[ ]suitable/x,
      "the curve's 126 bits count";
};

# With the provider listed first, libssl takes ours of two groups that have one code point.
subtest "beside OpenSSL's own hybrids" => sub {
    for my $case (
        [qw(P-256 mlkem768 0x11eb SecP256r1MLKEM768)],
        [qw(P-384 mlkem1024 0x11ed SecP384r1MLKEM1024)]
      )
    {
        my ( $curve, $set, $code_point, $theirs ) = @{$case};
        my $group = "${curve}-copy_$set";
        my $file  = curve_file( without( shown($curve), 'name' ), "name = ${curve}-copy\n" );
        my @ours  = (
            with(
                first              => 1,
                curve_files        => $file,
                hybrid_groups      => $group,
                "$group.tls_group" => $code_point
            ),
            '-groups',
            $group
        );
        my @stock = ( $without, '-groups', $theirs );

        my $client = succeeds handshake( [ @stock, @plain ], \@ours ), "a stock server on $theirs";
        ours $client, $group, qw(keygen decapsulate);
        $client = succeeds handshake( [ @ours, @plain ], \@stock ), 'a stock client';
        ours $client->{server}, $group, 'encapsulate';
    }
};

sub handshake_record {
    my ( $type, $body ) = @_;
    return pack 'C n n/a', 22, 0x303, pack( 'N', $type << 24 | length $body ) . $body;
}

sub read_record {
    my ($socket) = @_;
    read( $socket, my $header, 5 ) or return;
    my ( $type, undef, $length ) = unpack 'C n n', $header;
    read( $socket, my $body, $length ) or return;
    return ( $type, $body );
}

sub share_in {
    my ( $hello, $size ) = @_;
    return substr $hello, 4 + index( $hello, pack 'n n', 0xfed4, $size ), $size;
}

# What a server replies first to a ClientHello with that share.
sub offer {
    my ($share)    = @_;
    my $server     = start_server( $sample, @plain );
    my $socket     = IO::Socket::INET->new("127.0.0.1:$server->{port}");
    my $extensions = pack '(n n/a)*',
      43 => pack( 'C n', 2, 0x304 ),
      10 => pack( 'n n', 2, 0xfed4 ),
      13 => pack( 'n n', 2, 0x807 ),
      51 => pack( 'n/a', pack 'n n/a', 0xfed4, $share );

    print {$socket}
      handshake_record( 1, pack 'n x32 x n n C x n/a', 0x303, 2, 0x1301, 1, $extensions );
    my @reply = read_record($socket);
    close $socket;
    finish($server);
    return @reply;
}

# Answers a client with that share. Returns its own share, its alert if that is readable, and its result.
sub answer {
    my ($share)  = @_;
    my $listener = IO::Socket::INET->new( LocalAddr => '127.0.0.1', Listen => 1 );
    my $client   = start(
        $sample, openssl_program(),
        qw(s_client -no_middlebox -connect),
        '127.0.0.1:' . $listener->sockport
    );
    my $socket = $listener->accept;
    my ( undef, $hello ) = read_record($socket);
    my $extensions = pack '(n n/a)*',
      43 => pack( 'n', 0x304 ),
      51 => pack( 'n n/a', 0xfed4, $share );

    print {$socket} handshake_record( 2, pack 'n x32 x n x n/a', 0x303, 0x1301, $extensions );
    shutdown $socket, 1;
    my ( $type, $reply ) = read_record($socket);
    return ( share_in( $hello, 65 + 1184 ), $type == 21 ? $reply : q{}, finish($client) );
}

sub spoilt {
    my ($share) = @_;
    return (
        'a byte short'   => substr( $share, 0, -1 ),
        'a byte long'    => "$share\0",
        'only the point' => substr( $share, 0, 65 ),
        'only ML-KEM'    => substr( $share, 65 ),
        'off the curve'  => $share ^. ( "\0" x 64 . "\1" ),
    );
}

subtest 'bad shares' => sub {
    my ($request) = answer('x');
    my ( $type, $hello ) = offer($request);
    is $type, 22, 'a server takes a sound one';
    my %requests =
      ( spoilt($request), 'an unreduced ML-KEM key' => $request |. ( "\0" x 65 . "\xff\x0f" ) );
    is_deeply [ offer( $requests{$_} ) ], [ 21, "\2\x2f" ], "$_: illegal_parameter"
      for sort keys %requests;

    my %replies = spoilt( my $reply = share_in( $hello, 65 + 1088 ) );
    ours( ( answer($reply) )[2], $HYBRID, 'decapsulate' );
    for my $name ( sort keys %replies ) {
        my ( undef, $alert, $client ) = answer( $replies{$name} );
        like $alert, qr/\A\x02.\z/sx, "$name: a client sends a fatal alert";
        refuses $client, 1, qr/curvesmith:[ ]gls254.*(?:wrong[ ]length|not[ ]on[ ]the[ ]curve)/x,
          '... and has the reason';
    }
};

done_testing;
