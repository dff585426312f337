package Curvesmith::Sides;

# Commands with and without a setting under which we stand in for OpenSSL.

use strict;
use warnings;

use Exporter qw(import);

use Curvesmith qw(:all);

our @EXPORT_OK   = qw(both_ways same sides);
our %EXPORT_TAGS = ( all => \@EXPORT_OK );

my ( $with, $without );

# Takes the options of our side, as for start(). Returns them, and those of OpenSSL's.
sub sides {
    ($with) = @_;
    $without = { config => config( curves => 'none' ) };
    return ( $with, $without );
}

# A test that a command succeeds, and prints the same with and without. Returns the first result.
sub same {
    my ( $name, @args )   = @_;
    my ( $ours, $theirs ) = map { openssl( $_, @args ) } $with, $without;
    alike $ours, $theirs, $name;
    return $ours;
}

# Runs `make` on one side, and `check` on the other with the path of its output. Both ways round.
sub both_ways {
    my ( $name, $make, $check ) = @_;
    my @results;
    for my $sides ( [ $with, $without ], [ $without, $with ] ) {
        my $made = openssl( $sides->[0], @{$make} );
        push @results, $made,
          succeeds openssl( $sides->[1], @{$check}, spew( scratch(), $made->{out} ) ), $name;
    }
    return @results[ 0, 3 ];    # the two that ran with the provider
}

1;
