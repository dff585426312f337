#!/usr/bin/perl
# With replace_ec, TLS offers what it did before, and talks to peers without the provider.
use strict;
use warnings;

use Test::More;

use Curvesmith      qw(:all);
use Curvesmith::TLS qw(:all);

my $with    = sample( 'replace-ec.cnf', trace => 'yes' );
my $without = { config => '/dev/null' };
my %identities;

# Handshakes with the provider on each side in turn. `group` and `signer` are the curves to trace.
sub both_ways {
    my ( $group, $signer, @args ) = @_;
    my $self = $identities{$signer} //= identity("EC:$signer");
    my @server = ( @{ $self->{args} }, @args );
    my @client = ( qw(-verify_return_error -CAfile), $self->{cert}, @args );

    my $served = handshake( [ $with, @server ], [ $without, @client ] );
    succeeds $served, "server: @args";
    ok traced( $served->{server}, 'derive', $group ) && traced( $served->{server}, 'sign', $signer ),
      'through our EC';

    my $asked = succeeds handshake( [ $without, @server ], [ $with, @client ] ), "client: @args";
    return ok traced( $asked, 'derive', $group ) && traced( $asked, 'verify', $signer ),
      'through our EC';
}

both_ways( 'secp384r1',       'secp384r1',       $_, qw(-groups P-384) )       for qw(-tls1_3 -tls1_2);
both_ways( 'prime256v1',      'secp521r1',       $_, qw(-groups P-256:P-521) ) for qw(-tls1_3 -tls1_2);
both_ways( 'brainpoolP256r1', 'brainpoolP256r1', qw(-tls1_2 -groups brainpoolP256r1) );

subtest 'Brainpool in TLS 1.3' => sub {
    plan skip_all => 'it came with OpenSSL 3.2' if !openssl_at_least('3.2');
    both_ways( 'brainpoolP384r1', 'brainpoolP256r1', qw(-tls1_3 -groups brainpoolP384r1tls13) );
};

subtest 'hybrid groups' => sub {
    plan skip_all => 'ML-KEM came with OpenSSL 3.5' if !openssl_at_least('3.5');
    both_ways( 'prime256v1', 'secp384r1', qw(-groups SecP256r1MLKEM768) );
    both_ways( 'secp384r1',  'secp384r1', qw(-groups SecP384r1MLKEM1024) );
};

# OpenSSL 4 has dropped these groups, so both sides need the provider there.
for my $curve (qw(sect283k1 secp256k1)) {
    my $self   = identity( $with, "EC:$curve" );
    my @args   = ( qw(-tls1_2 -groups), $curve );
    my $result = handshake( [ $with, @{ $self->{args} }, @args ],
        [ $with, @args, qw(-verify_return_error -CAfile), $self->{cert} ] );

    succeeds $result, "$curve in TLS 1.2, when named";
    like traced( $result, $_, $curve ), qr/^(?!default)./x, "with our $_" for qw(derive verify);
}

# The server shows the extensions that it gets.
for my $version ( [], ['-tls1_2'] ) {
    my ( $ours, $theirs ) = map {
        my @server = ( $without, @{ $identities{secp384r1}{args} }, '-tlsextdebug' );
        scalar captured( handshake( \@server, [ $_, @{$version} ] )->{server}{out},
            qr/"supported_groups".*\n((?:\d{4}[ ].*\n)+)/x );
    } $with, $without;

    alike $ours, $theirs, "the ClientHello offers the same groups @{$version}";
}

done_testing;
