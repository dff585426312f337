#!/usr/bin/perl
# The recipes' own checks fail when there is nothing to compare.
use strict;
use warnings;

use Test2::API qw(intercept);
use Test::More;

use Curvesmith qw(:all);

my $spoke   = run(qw(echo a));
my $mute    = run('true');
my $failed  = run( 'sh', '-c', 'echo a; echo why >&2; exit 1' );
my $warned  = run( 'sh', '-c', 'echo why >&2' );
my $crashed = run( 'sh', '-c', 'kill -KILL $$' );

sub passes {
    my ( $check, @args ) = @_;
    my $events = intercept { $check->(@args) };
    my ($verdict) = grep { $_->{assert} } map { $_->facet_data } @{$events};
    return $verdict->{assert}{pass} ? 'passes' : 'fails';
}

my @cases = (
    [ passes => 'equal outputs',          \&alike,   $spoke,  $spoke ],
    [ passes => 'an output and its text', \&alike,   $spoke,  "a\n" ],
    [ fails  => 'different texts',        \&alike,   'a',     'b' ],
    [ fails  => 'two missing values',     \&alike,   undef,   undef ],
    [ fails  => 'two empty outputs',      \&alike,   $mute,   $mute ],
    [ fails  => 'a failure on the left',  \&alike,   $failed, $spoke ],
    [ fails  => 'a failure on the right', \&alike,   $spoke,  $failed ],
    [ passes => 'a quiet success',        \&silent,  $spoke ],
    [ fails  => 'a quiet crash',          \&silent,  $crashed ],
    [ fails  => 'a message',              \&silent,  $warned ],
    [ passes => 'a refusal',              \&refuses, $failed,  1, qr/why/x ],
    [ fails  => 'another reason',         \&refuses, $failed,  1, qr/how/x ],
    [ fails  => 'a crash for a refusal',  \&refuses, $crashed, 1, qr/\A/x ],
);
for my $case (@cases) {
    my ( $verdict, $name, @call ) = @{$case};
    is passes( @call, $name ), $verdict, "$name: $verdict";
}

sub error_of {
    my ($code) = @_;
    return eval { $code->(); 1 } ? 'none' : $@;
}

like error_of( sub { printed($_) } ), qr/no[ ]output/x, "printed: $_->{command}" for $mute, $failed;
like error_of( sub { captured( 'a', qr/(b)/x ) } ),       qr/nothing[ ]matches/x, 'captured';
like error_of( sub { vectors( 'gls254', 'nonesuch' ) } ), qr/nothing[ ]matches/x, 'vectors';

done_testing;
