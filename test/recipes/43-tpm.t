#!/usr/bin/perl
# conf/tpm2.cnf with tpm2-openssl and a software TPM, as in docs/hardware-keys.md.
use strict;
use warnings;

use Carp qw(croak);
use IO::Socket::UNIX;
use Test::More;

use Curvesmith          qw(:all);
use Curvesmith::Command qw(curvesmith);
use Curvesmith::TLS     qw(:all);

plan skip_all => q{the system's tpm2 module is built for OpenSSL 3} if openssl_at_least('4.0');

my $swtpm   = need('swtpm');
my $socket  = scratch('tpm');
my $message = spew( scratch(), 'm' x 32 );
my $stock   = { config => '/dev/null' };
my @IN_TPM  = qw(-propquery provider=tpm2);
my @P256    = qw(-algorithm EC -pkeyopt group:P-256);

for my $module ( need_plugin('ossl-modules/tpm2.so'), build_dir() . '/curvesmith.so' ) {
    symlink $module, scratch( $module =~ s{.*/}{}rx ) or croak "symlink: $!";
}

# A sample, with replace_ecx and more text. Only the TPM at $socket is ever used.
sub with_tpm {
    my ( $name, $more ) = @_;
    my $text = slurp( sample( $name, trace => 'yes', replace_ecx => 'yes' )->{config} ) . ( $more // q{} );
    return {
        config => spew( scratch(), $text ),
        env    => { OPENSSL_MODULES => scratch(q{}), TPM2OPENSSL_TCTI => "swtpm:path=$socket" },
    };
}

my $with = with_tpm('tpm2.cnf');

# The same TPM starts afresh for each subtest, since no resource manager frees its few slots.
sub tpm_subtest {
    my ( $name, $code ) = @_;
    my $tpm = start(
        $stock, $swtpm, qw(socket --tpm2),
        '--flags'    => 'not-need-init,startup-clear',
        '--tpmstate' => 'dir=' . scratch(q{}),
        '--server'   => "type=unixio,path=$socket",
        '--ctrl'     => "type=unixio,path=$socket.ctrl",
    );
    wait_until( $tpm, sub { IO::Socket::UNIX->new( Peer => $socket ) ? 1 : undef } );
    subtest $name => $code;
    stop_server($tpm);
    return;
}

sub saved {
    my @argv = @_;
    return spew( scratch(), printed( openssl(@argv) ) );
}

my ( $key, $public, $cert );

tpm_subtest 'making a key' => sub {
    $key = saved( $with, 'genpkey', @IN_TPM, @P256 );
    like slurp($key), qr/\A-----BEGIN[ ]TSS2[ ]PRIVATE[ ]KEY/x, 'on request, it is in the TPM';
    $public = public_key( $with, $key );

    my $made = openssl( $with, qw(genpkey -algorithm EC -pkeyopt group:P-384) );
    like $made->{out}, qr/\A-----BEGIN[ ]PRIVATE[ ]KEY/x, 'otherwise it is a software key';
    ours $made, qw(secp384r1 keygen);
};

tpm_subtest 'signing' => sub {
    my $signature = saved( $with, qw(pkeyutl -sign -inkey), $key, '-in', $message );
    succeeds openssl( $stock, qw(pkeyutl -verify -pubin -inkey),
        $public, '-in', $message, '-sigfile', $signature ),
      'pkeyutl';

    $signature = saved( $with, qw(dgst -sha256 -sign), $key, $message );
    succeeds openssl( $stock, qw(dgst -sha256 -verify), $public, '-signature', $signature,
        $message ),
      'dgst';

    $cert = saved( $with, qw(req -x509 -subj /CN=localhost -key), $key );
    succeeds openssl( $stock, qw(verify -check_ss_sig -CAfile), $cert, $cert ), 'req';
};

tpm_subtest 'a TLS server' => sub {
    for my $version (qw(-tls1_3 -tls1_2)) {
        my $client = handshake( [ $with, qw(-groups P-384 -key), $key, '-cert', $cert ],
            [ $stock, $version, qw(-groups P-384:P-256 -verify_return_error -CAfile), $cert ] );

        succeeds $client, "the TPM signs for $version";
        ours $client->{server}, qw(secp384r1 keygen derive);

        $client = handshake( [ $with, '-key', $key, '-cert', $cert ],
            [ $stock, $version, qw(-verify_return_error -CAfile), $cert ] );
        succeeds $client, '... also with the default groups';
        ours $client->{server}, qw(X25519 keygen derive);
    }
};

tpm_subtest 'key agreement' => sub {
    my $peer = make_key( $stock, 'EC:P-256' );
    alike openssl( $with, qw(pkeyutl -derive -propquery ?provider=tpm2 -inkey),
        $key, '-peerkey', public_key( $stock, $peer ) ),
      openssl( $stock, qw(pkeyutl -derive -inkey), $peer, '-peerkey', $public ),
      'in the TPM, on request';
};

tpm_subtest 'software keys' => sub {
    my %queries = ( brainpoolP256r1 => [], secp384r1 => [qw(-propquery -tpm2.signature)] );

    for my $curve ( sort keys %queries ) {
        my $own    = make_key( $stock, "EC:$curve" );
        my @derive = ( qw(pkeyutl -derive -inkey), $own, '-peerkey', public_key( $stock, $own ) );
        my $agreed = openssl( $with, @derive );
        alike $agreed, openssl( $stock, @derive ), "$curve: a secret";
        ours $agreed, $curve, 'derive';

        my @dgst   = ( 'dgst', @{ $queries{$curve} } );
        my $signed = openssl( $with, @dgst, '-sign', $own, $message );
        my @verify =
          ( @dgst, '-prverify', $own, '-signature', spew( scratch(), printed($signed) ) );
        ours $signed,                                                          $curve, 'sign';
        ours succeeds( openssl( $with, @verify, $message ), "$curve: @dgst" ), $curve, 'verify';
    }
    my @sign = ( qw(pkeyutl -sign -rawin -in), $message, '-inkey', make_key( $stock, 'ED25519' ) );
    my $signed = openssl( $with, @sign );
    alike $signed, openssl( $stock, @sign ), 'ED25519: a signature';
    ours $signed, qw(ED25519 sign);

    refuses openssl( $with, qw(dgst -sign), make_key( $stock, 'EC:P-384' ), $message ), 1,
      qr/tpm2.*cannot[ ]sign/x, q{without the query, one on a curve of the TPM's cannot sign};
};

tpm_subtest 'doctor' => sub {
    my $report = printed curvesmith( $with, 'doctor' );
    like $report, qr/^all[ ]is[ ]well$/mx,                            'accepts the sample';
    like $report, qr/^signatures:[ ]tpm2[ ]first.*'provider=tpm2'/mx, 'and says how to make a key';

    my $added = with_tpm( 'replace-ec.cnf', "[providers]\ntpm2 = tpm\n[tpm]\nactivate = 1\n" );
    like printed( curvesmith( $added, 'doctor' ) ),
      qr/^warning:[ ]curvesmith[ ]outranks[ ]tpm2,.*'provider=tpm2'/mx,
      'warns of replace-ec.cnf with tpm2';
    like printed( openssl( $added, 'genpkey', @P256 ) ), qr/\A-----BEGIN[ ]PRIVATE[ ]KEY/x,
      'under which a new key is indeed a software key';

    my ($version) = captured(
        printed( openssl( $added, qw(list -providers) ) ),
        qr/^[ ]+tpm2\n.*\n[ ]+version:[ ](\d+[.]\d+)/mx
    );
    my $signed = openssl( $added, qw(dgst -sign), $key, $message );
    return succeeds $signed, "and tpm2-openssl $version signs" if $version !~ /\A1[.][01]\z/x;
    refuses $signed, 1, qr/private[ ]key/x, "and tpm2-openssl $version cannot sign";
};

subtest 'without the TPM' => sub {
    refuses openssl( $with, qw(dgst -sign), $key, $message ), 1, qr/Could[ ]not[ ](?:read|find)/x,
      'its key is of no use';
    refuses openssl( $with, 'genpkey', @IN_TPM, @P256 ), 1, qr/unsupported/x,
      'a request for one gives no software key';
    like curvesmith( $with, 'doctor' )->{out}, qr/^warning:[ ]tpm2[ ]did[ ]not[ ]load/mx,
      'and doctor says so';
};

done_testing;
