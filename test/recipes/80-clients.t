#!/usr/bin/perl
# curl and Python's ssl, unmodified, on one of our groups and on a replaced standard curve.
use strict;
use warnings;

use Test::More;

use Curvesmith           qw(:all);
use Curvesmith::Programs qw(:all);
use Curvesmith::TLS      qw(:all);

my @GROUPS   = qw(gls254 secp384r1);
my $identity = identity('EC:secp384r1');

sub check_client {
    my ( $name, $group, $fetch ) = @_;
    my $server = start_server( with_groups($group), @{ $identity->{args} } );
    my $client = succeeds( $fetch->( { %{$server}, cert => $identity->{cert} } ), "$name: $group" );

    stop_server($server);
    like $client->{out}, qr/s_server/x, 'the page came';
    is computed( $client, 'derive', $group ), 1, 'we agreed the secret';
    ok computed( $client, 'verify', 'secp384r1' ), 'we verified the server';
    return;
}

subtest 'curl' => sub {
    need_curl();
    for my $group (@GROUPS) {
        check_client( 'by Groups', $group, sub { curl( with_groups($group), @_ ) } );
        check_client( 'by --curves', $group,
            sub { curl( with_groups(), @_, '--curves', $group ) } );
    }
    check_client( 'TLS 1.2', 'secp384r1', sub { curl( with_groups(), @_, qw(--tls-max 1.2) ) } );
};

subtest 'Python as a client' => sub {
    need_python();
    for my $group (@GROUPS) {
        check_client( 'by Groups', $group,
            sub { finish( start_python_client( with_groups($group), @_ ) ) } );
    }
};

my $SERVER = <<'END';
import socket, ssl, sys
context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain(*sys.argv[1:])
listener = socket.create_server(("127.0.0.1", 0))
print("port", listener.getsockname()[1], flush=True)
with context.wrap_socket(listener.accept()[0], server_side=True) as tls:
    tls.sendall(b"HTTP/1.0 200 OK\r\n\r\n" + tls.recv(100))
END

subtest 'Python as a server' => sub {
    my $python = need_python();
    for my $group (@GROUPS) {
        my $job = start( with_groups($group), $python, '-c', $SERVER, @{$identity}{qw(cert key)} );

        $job->{port} = wait_for_output( $job, qr/^port[ ](\d+)\n/mx );
        my $client = start_python_client( with_groups($group), { %{$job}, %{$identity} } );
        like finish($client)->{out}, qr/^GET/x, "$group: the request came back";
        my $server = finish($job);
        is computed( $server, 'derive', $group ),      1, 'we agreed the secret';
        is computed( $server, 'sign',   'secp384r1' ), 1, 'we signed for the server';
    }
};

done_testing;
