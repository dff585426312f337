#!/usr/bin/perl
# modp1024 and modp2048 through the openssl commands, against OpenSSL's own Diffie-Hellman.
use strict;
use warnings;

use Curvesmith qw(:all);
use Math::BigInt;
use MIME::Base64 qw(encode_base64);
use Test::More;

# RFC 2409, group 2. OpenSSL has no name for it.
my $PRIME_1024 = join q{}, qw(
  ffffffffffffffffc90fdaa22168c234c4c6628b80dc1cd129024e088a67cc74
  020bbea63b139b22514a08798e3404ddef9519b3cd3a431b302b0a6df25f1437
  4fe1356d6d51c245e485b576625e7ec6f44c42e9a637ed6b0bff5cb6f406b7ed
  ee386bfb5a899fa5ae9f24117c4b1fe649286651ece65381ffffffffffffffff
);

sub prime_2048 {
    my $group = openssl(qw(genpkey -genparam -algorithm DH -pkeyopt group:modp_2048))->{out};
    my ($hex) = openssl( { stdin => $group }, 'asn1parse' )->{out} =~ /INTEGER\s+:(\w{512})/x;
    return $hex;
}

sub der {
    my ($description) = @_;
    my $path = scratch();
    openssl( qw(asn1parse -noout -genconf), spew( scratch(), $description ), '-out', $path );
    return $path;
}

sub dh_numbers {
    my ($p) = @_;
    return "[numbers]\np = INTEGER:" . $p->as_hex . "\ng = INTEGER:2\n";
}

# A private key of OpenSSL's DH, and its public value.
sub dh_key {
    my ($p)     = @_;
    my $numbers = encode_base64( slurp( der( "asn1 = SEQUENCE:numbers\n" . dh_numbers($p) ) ) );
    my $pem     = "-----BEGIN DH PARAMETERS-----\n$numbers-----END DH PARAMETERS-----\n";
    my $key = spew( scratch(), openssl( qw(genpkey -paramfile), spew( scratch(), $pem ) )->{out} );
    my ($hex) =
      openssl( qw(pkey -text_pub -noout -in), $key )->{out} =~ /^public-key:\n((?:[ ].*\n)+)/mx;
    return ( $key, Math::BigInt->from_hex( $hex =~ s/[\s:]//grx ) );
}

sub dh_public_key {
    my ( $p, $y ) = @_;
    return der( "asn1 = SEQUENCE:key\n[key]\nalgorithm = SEQUENCE:dh\n"
          . "y = BITWRAP,INTEGER:@{[ $y->as_hex ]}\n"
          . "[dh]\noid = OID:dhKeyAgreement\nnumbers = SEQUENCE:numbers\n"
          . dh_numbers($p) );
}

sub derive {
    my ( $options, $key, $peer, @more ) = @_;
    return openssl( $options, qw(pkeyutl -derive -peerform DER -inkey),
        $key, '-peerkey', $peer, @more );
}

sub check_group {
    my ( $name, $p, $backend ) = @_;
    my $options = { config => config( trace => 'yes', backend => $backend ) };
    my $ran     = $backend eq 'auto' ? qr/^(?:portable|x86-64)$/x : qr/^\Q$backend\E$/x;
    my $size    = length $p->to_bytes;

    my $made = openssl( $options, qw(genpkey -algorithm), $name );
    like traced( $made, 'keygen', $name ), $ran, 'we make the key';
    my $key    = spew( scratch(), $made->{out} );
    my $public = openssl( $options, qw(pkey -pubout -outform DER -in), $key )->{out};

    # The public value ends the file.
    my $y    = Math::BigInt->from_bytes( substr $public, -$size );
    my $with = sub {
        my $bytes = ( "\0" x $size ) . Math::BigInt->new(shift)->to_bytes;
        return spew( scratch(), substr( $public, 0, -$size ) . substr $bytes, -$size );
    };

    my ( $their_key, $their_y ) = dh_key($p);
    my $ours   = derive( $options, $key,       $with->($their_y) );
    my $theirs = derive( $options, $their_key, dh_public_key( $p, $y ), qw(-pkeyopt pad:1) );
    like traced( $ours, 'derive', $name ), $ran, 'we derive';
    is length $ours->{out}, $size, 'the secret is as long as the modulus';
    silent $theirs, 'OpenSSL derives without us';
    alike $ours, $theirs, 'the secrets agree';

    my %refused = ( 0 => 0, 1 => 1, 'p - 1' => $p - 1, p => $p, 'p + 2' => $p + 2 );
    for my $label ( sort keys %refused ) {
        my $result = derive( $options, $key, $with->( $refused{$label} ) );
        refuses $result, 1, qr/curvesmith:[ ]$name:/x, "$label is refused";
        is $result->{out}, q{}, 'and gives no secret';
    }
    succeeds derive( $options, $key, $with->(2) ), '2 does';

    my @pubcheck = ( $options, qw(pkey -pubin -inform DER -pubcheck -noout -in) );
    succeeds openssl( @pubcheck, $with->($y) ), 'our public key passes -pubcheck';
    succeeds openssl( $options, qw(pkey -check -noout -in), $key ), 'our key passes -check';
    like openssl( @pubcheck, $with->( $p - 2 ) )->{err}, qr/not[ ]in[ ]the[ ]subgroup/x,
      'p - 2, which is not a square, fails -pubcheck';
    refuses openssl( $options, qw(dgst -sha256 -sign), $key ), 1, qr/Error[ ]setting[ ]context/x,
      'the key does not sign';
    return;
}

my %primes = ( modp1024 => $PRIME_1024, modp2048 => prime_2048() );
for my $name ( sort keys %primes ) {
    for my $backend (qw(auto classic-vartime)) {
        subtest "$name, $backend" => \&check_group,
          $name, Math::BigInt->from_hex( $primes{$name} ), $backend;
    }
}

done_testing;
