package Curvesmith::Programs;

# Other people's programs as TLS clients, set up by OPENSSL_CONF alone.

use strict;
use warnings;

use Exporter qw(import);
use Test::More;

use Curvesmith qw(:all);

our @EXPORT_OK   = qw(computed need_curl need_nginx need_python start_python_client with_groups);
our %EXPORT_TAGS = ( all => \@EXPORT_OK );

# The path of a program, if it runs on the OpenSSL under test. `@ask` makes it name its version.
sub _need_on_this_openssl {
    my ( $program, @ask ) = @_;
    my $path = need($program);
    my ( $theirs, $ours ) =
      map { ( "$_->{out}$_->{err}" =~ m{OpenSSL[ /](\d+[.]\d+)}gx )[-1] // 'none' }
      map { run( { config => '/dev/null' }, @{$_} ) } [ $path, @ask ],
      [ openssl_program(), 'version' ];

    plan skip_all => "$program is linked to OpenSSL $theirs, and $ours is under test"
      if $theirs ne $ours;
    return $path;
}

sub need_curl  { return _need_on_this_openssl(qw(curl -V)) }
sub need_nginx { return _need_on_this_openssl(qw(nginx -V)) }

sub need_python {
    return _need_on_this_openssl( 'python3', '-c', 'import ssl; print(ssl.OPENSSL_VERSION)' );
}

# Options for a program that traces, replaces EC, and by default offers these TLS groups.
sub with_groups {
    my ($groups) = @_;
    my %settings = ( curves => 'gls254', replace_ec => 'yes', trace => 'yes' );
    return { config => config( %settings, $groups ? ( tls => { Groups => $groups } ) : () ) };
}

# How often the trace says that our own code did an operation.
sub computed {
    my ( $result, $operation, $curve ) = @_;
    return scalar( () = $result->{err} =~ /^curvesmith:[ ]$operation[ ]$curve[ ](?!default)/mgx );
}

my $CLIENT = <<'END';
import socket, ssl, sys
certificate, port, handshakes, pages = sys.argv[1], *map(int, sys.argv[2:])
context, seen = ssl.create_default_context(cafile=certificate), set()
for _ in range(handshakes):
    plain = socket.create_connection(("127.0.0.1", port), timeout=30)
    plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with context.wrap_socket(plain, server_hostname="localhost") as tls:
        tls.sendall(b"GET / HTTP/1.0\r\n\r\n")
        head, page = tls.makefile().read().split("\n\n", 1)
    assert " 200 " in head, head
    if page not in seen:
        seen.add(page)
        print(page, end="", flush=True)
    if len(seen) == pages:
        break
END

# Fetches the `server`'s page, with a full handshake each time, and prints each one that is new. It
# stops after `handshakes`, or when it has seen that many different `pages`.
sub start_python_client {
    my ( $options, $server, %limit ) = @_;
    return start(
        $options, need('python3'), '-c', $CLIENT,
        @{$server}{qw(cert port)},
        $limit{handshakes} // 1,
        $limit{pages}      // 0
    );
}

1;
