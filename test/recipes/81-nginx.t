#!/usr/bin/perl
# nginx, unmodified: both kinds of group, reloads under load, and its memory after many handshakes.
use strict;
use warnings;

use Test::More;

use Curvesmith           qw(:all);
use Curvesmith::Programs qw(:all);
use Curvesmith::TLS      qw(:all);

my @GROUPS     = qw(gls254 secp384r1);
my $HANDSHAKES = 10_000;

# A leak of malloc's smallest block in each handshake would be 312 KiB.
my $GROWTH_KIB_MAX = 128;

need_nginx();
need_python();

my $identity = identity('EC:secp384r1');
my $nginx = start_nginx( with_groups(), $identity, 'ssl_ecdh_curve gls254:secp384r1;' );
my $server = { port => $nginx->{port}, cert => $identity->{cert} };

sub served {
    my @what = @_;
    return computed( { err => slurp( $nginx->{err} ) }, @what );
}

# Returns the process id of the worker that answered.
sub fetch {
    my ( $group,   $handshakes ) = @_;
    my ( $derived, $signed )     = ( served( 'derive', $group ), served(qw(sign secp384r1)) );
    my $client = start_python_client( with_groups($group), $server, handshakes => $handshakes );

    $client = succeeds( finish($client), "$handshakes handshakes on $group" );
    is served( 'derive', $group ) - $derived, $handshakes, 'we agreed each secret';
    is served(qw(sign secp384r1)) - $signed,  $handshakes, 'we made each signature';
    return scalar captured( $client->{out}, qr/^worker[ ](\d+)$/mx );
}

sub resident_kib {
    my ($pid) = @_;
    return scalar captured( slurp("/proc/$pid/status"), qr/^RssAnon:\s*(\d+)[ ]kB/mx );
}

subtest 'memory stays flat' => sub {
    my ($worker) = map { fetch( $_, 100 ) } @GROUPS;    # enough to build the tables
    my $before = resident_kib($worker);

    is fetch( $_, $HANDSHAKES / 10 ), $worker, 'the same worker served them'
      for ('gls254') x 9, 'secp384r1';
    my $after = resident_kib($worker);
    cmp_ok $after - $before, '<', $GROWTH_KIB_MAX, "it went from $before KiB to $after KiB";
};

my $retired = 0;
for my $group (@GROUPS) {
    subtest "reloads under load on $group" => sub {
        my $client = start_python_client(
            with_groups($group), $server,
            handshakes => $HANDSHAKES,
            pages      => 3
        );

        for my $workers ( 1, 2 ) {
            wait_for_output( $client, qr/\A((?:worker[ ]\d+\n){$workers})/x );
            kill 'HUP', $nginx->{pid};
        }
        $client = succeeds( finish($client), 'no handshake failed' );
        like $client->{out}, qr/\A(?:worker[ ]\d+\n){3}\z/x, 'three workers answered in turn';
        $retired += 2;
        wait_for_output( $nginx, qr/\A((?>.*?exited[ ]with)){$retired}/sx );
        fetch( $group, 2 );
    };
}

my $stopped = succeeds( stop_server($nginx), 'nginx stops' );
unlike $stopped->{err}, qr/\[(?:error|crit|alert|emerg)\]/x, 'and has logged no fault';

done_testing;
