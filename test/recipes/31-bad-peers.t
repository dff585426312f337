#!/usr/bin/perl
# A peer cannot fill a server's stderr with our messages, but a bad private key gets its reason.
use strict;
use warnings;

use MIME::Base64 qw(encode_base64);
use Test::More;

use Curvesmith      qw(:all);
use Curvesmith::TLS qw(:all);

my $TRIES = 3;
my $with  = { config => config( curves => 'gls254, c1p256' ) };

sub complaints {
    my ($result) = @_;
    return scalar( () = $result->{err} =~ /^curvesmith:/mgx );
}

sub pem {
    my ( $label, $der ) = @_;
    return "-----BEGIN $label-----\n" . encode_base64($der) . "-----END $label-----\n";
}

# A certificate for a key on the curve, with the last bit of its point flipped.
sub bad_certificate {
    my ($curve) = @_;
    my $self    = identity( $with, $curve );
    my $der     = printed openssl( $with, qw(x509 -outform DER -in),         $self->{cert} );
    my $public  = printed openssl( $with, qw(pkey -pubout -outform DER -in), $self->{key} );
    my $damaged = $public ^ ( "\0" x ( length($public) - 1 ) . "\1" );

    return pem( 'CERTIFICATE', $der =~ s/\Q$public\E/$damaged/rx );
}

my @bad = map { bad_certificate($_) } qw(gls254 c1p256);

# The client lacks the provider, so it sends these in its chain without a look at their keys.
subtest 'certificates from clients' => sub {
    my ( $host, $user ) = map { identity('ED25519') } 1, 2;
    my @client = ( { config => '/dev/null' }, @{ $user->{args} }, qw(-cipher DEFAULT:@SECLEVEL=0) );
    my $server = start_server( $with, @{ $host->{args} }, qw(-Verify 1 -naccept), $TRIES * @bad );

    for my $chain ( map { spew( scratch(), $_ ) } (@bad) x $TRIES ) {
        like connect_client( $server, @client, '-cert_chain', $chain )->{out},
          qr/^Acceptable|^Requested[ ]Signature/mx, 'the server asks for a certificate';
    }
    is complaints( succeeds( finish($server), 'it serves them all' ) ), 1, 'and says why once';
};

subtest 'files' => sub {
    my $chain = spew( scratch(), join q{}, (@bad) x $TRIES );
    my $read  = openssl( $with, qw(storeutl -noout -text -certs), $chain );
    like $read->{out}, qr/^Total[ ]found:[ ]@{[ $TRIES * @bad ]}$/mx, 'many bad certificates';
    is complaints($read), 1, '... get one line';

    my $der = printed openssl( $with, qw(pkey -outform DER -in), make_key( $with, 'gls254' ) );
    my $key = pem( 'PRIVATE KEY', $der ^ ( "\0" x ( length($der) - 1 ) . "\1" ) );
    my ( $once, $often ) = map {
        complaints(
            openssl( $with, qw(storeutl -noout), spew( scratch(), slurp($chain) . $key x $_ ) ) )
    } 1, $TRIES;
    cmp_ok $once, '>', 1, 'a bad private key after them still gets its reason';
    is $often - 1, $TRIES * ( $once - 1 ), '... each time';
};

done_testing;
