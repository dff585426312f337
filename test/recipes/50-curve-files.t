#!/usr/bin/perl
# The provider's side of curve files: what is taken, a failed proof, and `ec_oid`.
use strict;
use warnings;

use Test::More;

use Curvesmith      qw(:all);
use Curvesmith::TLS qw(:all);

my $FRP     = project_dir() . '/conf/curves/frp256v1.curve';
my $FRP_OID = '1.2.250.1.223.101.256.1';
my $ARC     = '1.2.840.113556.1.8000.2554.33015.4452.62768.16483.44651.7252008.14735500';
my $message = spew( scratch(), "a message\r\n" );

# The path of FRP256v1's file as a key type called `mine`, with some keys changed or left out.
sub variant {
    my %changes = @_;
    my %keys    = ( slurp($FRP) =~ /^(\w+)\s*=\s*(.*)$/mgx, name => 'mine', %changes );
    return spew( scratch(), join q{}, map { "$_ = $keys{$_}\n" } grep { $keys{$_} } sort keys %keys );
}

sub keygen {
    my ( $name, %settings ) = @_;
    return openssl( { config => config(%settings) }, qw(genpkey -algorithm), $name );
}

subtest 'what is taken' => sub {
    my @taken = (
        ( map { [ name => $_ ] } qw(GLS254 ed25519 Ec ecdh SECP256K1 p-256 commonname ffdhe2048) ),
        ( map { [ oid  => $_ ] } "$ARC.1.4", "$ARC.1.4.2", '1.3.101.112' ),
        [ tls_group  => '0xfea4' ],
        [ tls_group  => '0x001d' ],
        [ tls_sigalg => '0xffa4' ],
        [ tls_sigalg => '0x0807' ],
        [ ec_oid     => '1.2.840.10045.3.1.7' ],
    );
    for my $case (@taken) {
        my ( $key, $value ) = @{$case};
        my $file   = variant( $key => $value );
        my $result = keygen( 'gls254', curves => 'gls254', curve_files => $file );

        succeeds $result, "$key = $value: the rest works";
        like $result->{err}, qr/\A[^\n]*\Q$file\E:\d+:[ ]$key:[ ]\Q$value\E[ ]is[ ]already[ ]taken.*\n\z/x,
          "$key = $value: refused";
    }
    my $twice = keygen( 'mine', curve_files => join ', ', variant(), variant( name => 'yours' ) );
    ok $twice->{ok} && $twice->{err} =~ /taken[ ]by[ ]mine/x, 'the first of two files wins';
    silent keygen( 'mine', curve_files => variant( tls_group => '0xfea4' ), 'mine.tls_group' => '0xfe01' ),
      'a setting can move a file out of the way';
};

subtest 'the limit of key types' => sub {
    my @files = map {
        variant( name => "curve$_", oid => "$ARC.9.$_", map { $_ => 0 } qw(ec_oid tls_group tls_sigalg) )
    } 1 .. 65;
    my $result = keygen( 'curve64', curves => 'none', curve_files => join q{,}, @files );

    succeeds $result, 'the 64th works';
    like $result->{err}, qr/\A[^\n]*\Q$files[64]\E.*64[ ]key[ ]types.*\n\z/x, 'the 65th is refused';
};

subtest 'a curve that fails its proof' => sub {
    my ($n) = slurp($FRP) =~ /^n\s*=\s*(.*)1$/mx;
    my %settings = ( curves => 'gls254', curve_files => variant( n => "${n}3" ), trace => 'yes' );
    my $refused  = keygen( 'mine', %settings );

    silent keygen( 'gls254', %settings, trace => 'no' ), 'is not proved at load';
    refuses $refused, 1, qr/invalid[ ]curve.*mine:.*[ ]n:[ ]/x, 'is refused with the reason';
    is $refused->{out}, q{}, 'and yields no key';
    refuses openssl( { config => config( %settings, replace_ec => 'yes' ) },
        qw(genpkey -algorithm EC -pkeyopt group:mine) ), 1, qr/mine:.*[ ]n:[ ]/x, 'nor an EC key';

    my @groups = qw(-groups mine:gls254);
    my $broken = { config => config(%settings) };
    my $sound  = { config => config( %settings, curve_files => variant() ) };
    my @plain  = @{ identity('ED25519')->{args} };

    is handshake( [ $sound, @plain, @groups ], [ $sound, @groups ] )->{group}, 0xfef0,
      'a sound one is a TLS group';
    for my $sides ( [ server => $broken, $sound ], [ client => $sound, $broken ] ) {
        my ( $side, $server, $client ) = @{$sides};
        my $result = handshake( [ $server, @plain, @groups ], [ $client, @groups ] );

        is succeeds( $result, "a $side completes the handshake" )->{group}, 0xfea4, 'on the next group';
        is scalar( () = "$result->{err}$result->{server}{err}" =~ /curve_files:/gx ), 1,
          'after one proof';
    }
};

subtest 'ec_oid' => sub {
    my $with = sample( 'replace-ec.cnf', trace => 'yes', curve_files => $FRP );
    my $self = identity( $with, 'EC:frp256v1' );
    my $peer = public_key( $with, make_key( $with, "EC:$FRP_OID" ) );
    my ( $key, $cert ) = @{$self}{qw(key cert)};

    like openssl( qw(asn1parse -in), $peer )->{out}, qr/id-ecPublicKey.*\Q$FRP_OID\E/sx,
      'by name and by OID, an ordinary EC key';
    like openssl( $with, qw(pkey -check -text -noout -in), $key )->{out}, qr/valid.*FRP256v1/sx,
      'pkey';

    my $explicit = spew( scratch(), openssl( $with, qw(ec -param_enc explicit -in), $key )->{out} );
    my ( $named, $spelt ) =
      map { openssl( $with, qw(pkeyutl -derive -inkey), $_, '-peerkey', $peer ) } $key, $explicit;
    like openssl( qw(asn1parse -in), $explicit )->{out}, qr/prime-field/x, 'explicit parameters';
    ok length $named->{out} == 32 && $spelt->{out} eq $named->{out}, 'are the same curve';
    ok traced( $spelt, 'derive', 'FRP256v1' ), 'and ours';
    is openssl( $with, qw(pkey -ec_param_enc named_curve -in), $explicit )->{out}, slurp($key),
      'and get their name back';

    my $bundle =
      openssl( $with, qw(pkcs12 -export -iter 1 -passout pass:p -inkey), $key, '-in', $cert )->{out};
    ok index( openssl( { %{$with}, stdin => $bundle }, qw(pkcs12 -nodes -passin pass:p) )->{out},
        slurp($key) ) > 0, 'pkcs12';

    my %cms = (
        sign    => [ [ '-sign', '-signer', $cert, '-inkey', $key ], [ '-verify', '-CAfile', $cert ] ],
        encrypt => [ [ qw(-encrypt -aes128 -recip), $cert ], [ '-decrypt', '-inkey', $key ] ],
    );
    for my $use ( sort keys %cms ) {
        my ( $make, $read ) = @{ $cms{$use} };
        my $made   = openssl( $with, 'cms', @{$make}, '-in', $message );
        my $result = openssl( { %{$with}, stdin => $made->{out} }, 'cms', @{$read} );
        is $result->{out}, slurp($message), "cms -$use" or diag $made->{err}, $result->{err};
    }

    refuses openssl( { config => config( curve_files => $FRP ) }, qw(pkey -in), $key ), 1,
      qr/Could[ ]not[ ](?:read|find)/x, 'all of which needs replace_ec';
};

done_testing;
