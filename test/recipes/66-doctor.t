#!/usr/bin/env perl
# `curvesmith doctor` on sound configurations, and on each kind of broken one.
use strict;
use warnings;

use Test::More;

use Curvesmith          qw(:all);
use Curvesmith::Command qw(:all);

my $plain = slurp( config() );

sub finds {
    my ( $path, $problem, $name ) = @_;
    my $result = curvesmith( 'doctor', $path );
    return ok( $result->{status} == 1 && $result->{out} =~ /^problem:[ ].*$problem/mx, $name )
      || diag $result->{out}, $result->{err};
}

sub edited {
    my ( $pattern, $replacement ) = @_;
    return spew( scratch(), $plain =~ s/$pattern/$replacement/rx );
}

subtest 'a sound configuration' => sub {
    my $path = config(
        backend            => 'portable',
        replace_ec         => 'yes',
        curves             => 'gls254',
        'gls254.tls_group' => '0xfe10',
        curve_files        => example_curve('frp256v1')
    );
    my $report =
      succeeds( curvesmith( { config => $path }, 'doctor' ), 'is found by OPENSSL_CONF' )->{out};
    like $report, qr{^module:[ ]/.*/curvesmith[.]so$}mx,            'the module';
    like $report, qr/^setting:[ ]replace_ec[ ]=[ ]yes$/mx,          'the settings';
    like $report, qr/^backend:[ ]portable$/mx,                      'the backend';
    like $report, qr/^key[ ]types:[ ]gls254,[ ]FRP256v1$/mx,        'the key types';
    like $report, qr/^replaced[ ]curves:.*sect283k1.*FRP256v1/mx,   'the replaced curves';
    like $report, qr/^curves[ ]left[ ]to[ ]OpenSSL:.*prime256v1/mx, 'and those that are not';

    succeeds curvesmith( { env => { OPENSSL_MODULES => build_dir() } }, 'doctor', $_ ),
      s{.*/}{conf/}rx
      for glob project_dir() . '/conf/*.cnf';
    succeeds curvesmith( 'doctor', edited( qr/^curvesmith[ ]=/mx, 'fast =' ) ),
      'the provider under another name';
};

subtest 'settings' => sub {
    finds config( replace_EC => 'yes' ), qr/did[ ]you[ ]mean[ ]replace_ec/x,
      'a key in the wrong case';
    finds config( curve_file => '/a' ),   qr/did[ ]you[ ]mean[ ]curve_files/x, 'a misspelt key';
    finds config( colour     => 'blue' ), qr/colour:[ ]unknown[ ]key/x,        'an unknown key';
    finds config( 'gls254.tls_grup' => 65_040 ), qr/mean[ ]gls254[.]tls_group/x,
      'a misspelt code point';
    finds config( 'gls255.tls_group' => 65_040 ),  qr/no[ ]key[ ]type/x,     'one of no key type';
    finds config( backend            => 'turbo' ), qr/backend[ ]=[ ]turbo/x, 'a bad value';
    finds config( curves             => 'providers' ), qr/name[ ]of[ ]a[ ]section/x,
      'a value that OpenSSL drops';
};

subtest 'curve files' => sub {
    my $text = slurp( example_curve('binary241') );
    finds config( curve_files => scratch('absent') ), qr/absent.*cannot[ ]open/x, 'a missing one';
    finds config( curve_files => curve_file( $text, "order = 1\n" ) ), qr/order:[ ]unknown[ ]key/x,
      'bad syntax';
    finds config( curve_files => curve_file( without( $text, 'h' ), "h = 2\n" ) ),
      qr/h:[ ]wrong[ ]cofactor/x, 'a failed proof';
};

subtest 'loading' => sub {
    finds edited( qr/^default[ ]=.*\n/mx, q{} ), qr/default[ ]provider[ ]is[ ]not/x,
      'no default provider';
    finds edited( qr/curvesmith[.]so/x,      'gone.so' ), qr/gone[.]so.*No[ ]such/x, 'no module';
    finds edited( qr/[.]so"\n\Kactivate.*/x, q{} ),   qr/activate[ ]=[ ]1/x,    'no activation';
    finds edited( qr/^curvesmith[ ]=.*\n/mx, q{} ),   qr/does[ ]not[ ]list/x,   'not listed';
    finds edited( qr/^openssl_conf.*\n/mx,   q{} ),   qr/no[ ]openssl_conf/x,   'no openssl_conf';
    finds edited( qr/=[ ]default_provider/x, '= x' ), qr/no[ ]such[ ]section/x, 'a missing section';
    finds config( properties => 'provider=curvesmith' ), qr/question[ ]mark/x,
      'a property that is not optional';
    finds config( replace_ec => 'yes', properties => '?provider=default' ),
      qr/another[ ]provider's[ ]EC/x, 'replace_ec without effect';
    refuses curvesmith( 'doctor', spew( scratch(), "a = 1\n[b\n" ) ), 1,
      qr/:2:[ ]OpenSSL[ ]cannot[ ]parse/x, 'bad syntax';
    refuses curvesmith( 'doctor', scratch('absent') ), 1, qr/cannot[ ]read/x, 'no file';
};

done_testing;
