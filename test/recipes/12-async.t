#!/usr/bin/perl
# `openssl speed -async_jobs` runs each operation in a job, whose stack is only 32 KB.
use strict;
use warnings;

use Test::More;

use Curvesmith qw(:all);

# Each is the name for `speed`, the curve that then runs, and its operations.
my @cases = (
    [qw(ecdsak571 sect571k1 sign verify)],           [qw(ecdhb571 sect571r1 derive)],
    [qw(ecdsabrp512r1 brainpoolP512r1 sign verify)], [qw(ecdhp384 secp384r1 derive)],
    [qw(ed448 ED448 sign verify)],                   [qw(ecdhx448 X448 derive)],
);
my %settings = ( curves => 'oef31m7', replace_ecx => 'yes', trace => 'yes' );

if ( openssl_at_least('3.2') ) {
    push @cases, [qw(oef31m7 oef31m7 keygen sign verify)];
}
else {
    $settings{speed_alias} = 'sect163k1:oef31m7';
    push @cases, [qw(ecdsak163 oef31m7 sign verify)];
}

# They take seconds of the clock whatever the load, so they run together.
my $with = sample( 'replace-ec.cnf', %settings );
my @jobs =
  map { start( $with, openssl_program(), qw(speed -seconds 1 -elapsed -async_jobs 2), $_->[0] ) }
  @cases;

for my $case (@cases) {
    my ( $name, $curve, @operations ) = @{$case};
    my $result = finish( shift @jobs );
    my %traced = map { $_ => traced( $result, $_, $curve ) } @operations;

    $result->{err} =~ s/^curvesmith:[ ]\w+[ ]$curve[ ].*\n//mgx;
    succeeds $result, $name;
    like $result->{out},   qr/[ ][1-9]\d*[.]\d$/mx, '... has a rate';
    unlike $result->{err}, qr/fail|error/ix,        '... and no failure';
    like $traced{$_},      qr/^(?!default)./x,      "... with our $_" for @operations;
}

done_testing;
