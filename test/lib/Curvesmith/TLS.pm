package Curvesmith::TLS;

# Certificates, and handshakes between s_server and s_client on loopback.

use strict;
use warnings;

use Carp        qw(croak);
use Exporter    qw(import);
use POSIX       qw(WNOHANG);
use Time::HiRes qw(sleep);

use Curvesmith qw(:all);

our @EXPORT_OK =
  qw(connect_client handshake hellos identity start_server stop_server wait_for_output wait_until);
our %EXPORT_TAGS = ( all => \@EXPORT_OK );

# A new key, named as for make_key(), and its self-signed certificate for localhost. The result has
# `key`, `cert`, and both as `args` for s_server or s_client.
sub identity {
    my @argv = @_;
    my ( $key, $cert ) = ( make_key(@argv), scratch() );
    my $result = openssl(
        ref $argv[0] ? $argv[0] : (),
        qw(req -x509 -subj /CN=localhost -addext subjectAltName=DNS:localhost -key),
        $key, '-out', $cert
    );
    croak $result->{err} if !$result->{ok};
    return { key => $key, cert => $cert, args => [ '-key', $key, '-cert', $cert ] };
}

# Waits, while a job runs, until `find` returns a defined value, and returns that.
sub wait_until {
    my ( $job, $find ) = @_;
    while ( waitpid( $job->{pid}, WNOHANG ) == 0 ) {
        my ($found) = $find->();
        return $found if defined $found;
        sleep 0.005;
    }
    croak "$job->{command} ended early: " . slurp( $job->{err} );
}

# Waits until a job has printed a match, and returns its first capture.
sub wait_for_output {
    my ( $job, $pattern ) = @_;
    return wait_until( $job, sub { ( slurp( $job->{out} ) . slurp( $job->{err} ) ) =~ $pattern } );
}

# Runs s_server until it has had one connection, or as many as a later -naccept says. The job has
# its `port`, and finish() waits for it.
sub start_server {
    my ( $options, @args ) = @_;
    my $job = start( $options, openssl_program(),
        qw(s_server -accept 127.0.0.1:0 -www -naccept 1), @args );
    $job->{port} = wait_for_output( $job, qr/^ACCEPT[ ]127[.]0[.]0[.]1:(\d+)$/mx );
    return $job;
}

# How many ClientHellos a client with -msg has sent.
sub hellos {
    my ($client) = @_;
    return scalar( () = $client->{out} =~ /^>>>.*ClientHello/mgx );
}

sub stop_server {
    my ($job) = @_;
    kill 'TERM', $job->{pid};
    return finish($job);
}

# Fetches a page with s_client. `ok` means that the page came, and `group` is the code point of the
# server's TLS 1.3 key share. The input stays open: if it ended before the server spoke, the
# s_client of OpenSSL 3.0 would trip over an error that it leaves when it prints one of our groups.
sub connect_client {
    my ( $server, $options, @args ) = @_;
    my $result = openssl(
        { %{$options}, typed => "GET / HTTP/1.0\r\n\r\n" },
        qw(s_client -tlsextdebug -connect),
        "127.0.0.1:$server->{port}", @args
    );
    my @shares = $result->{out} =~ /"key[ ]share".*\n0000[ ]-[ ](\w\w[ ]\w\w)/gx;

    $result->{ok} &&= $result->{out} =~ m{HTTP/1[.][01][ ]200}x ? 1 : 0;
    $result->{group} = @shares ? hex( $shares[-1] =~ tr/ //dr ) : 0;
    return $result;
}

# Each side is [options, arguments...]. Returns the client's result, with the server's as `server`.
sub handshake {
    my ( $server_side, $client_side ) = @_;
    my $server = start_server( @{$server_side} );
    my $client = connect_client( $server, @{$client_side} );

    # A client that refused its own arguments never came.
    $client->{server} = $client->{out} =~ /^CONNECTED/mx ? finish($server) : stop_server($server);
    return $client;
}

1;
