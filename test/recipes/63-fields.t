#!/usr/bin/env perl
# `curvesmith fields` against Bailey's tables, recomputed, and Schroeppel's trinomials.
use strict;
use warnings;

use Test::More;

use Curvesmith          qw(:all);
use Curvesmith::Command qw(:all);

my $tables = slurp( project_dir() . '/test/data/oef-counts.txt' );

sub rows {
    my ($kind) = @_;
    return map { [split] } captured( $tables, qr/^$kind[ ](.*)$/mx );
}

# An empty list is an answer, but a failure is none.
sub fields {
    my @argv   = @_;
    my $result = curvesmith( 'fields', @argv );
    return $result->{ok} ? $result->{out} : printed($result);
}

subtest 'pseudo-Mersenne primes' => sub {
    for my $row ( rows('primes') ) {
        my ( $n, $minus, $plus ) = @{$row};
        is fields( qw(primes --count --bits), $n ),           $minus + $plus . "\n", "n = $n";
        is fields( qw(primes --bits),         $n ) =~ tr/-//, $minus, '... by sign' if $n <= 32;
    }
    is fields(qw(primes --bits 4)), "p = 2^4 + 1 = 0x11\np = 2^4 - 3 = 0xd\np = 2^4 + 3 = 0x13\n",
      'by growing c';

    # Past 52 bits the sieve does not decide alone.
    my $first =
      run( 'sh', '-c', '"$0" fields primes --bits 64 | head -n 5', build_dir() . '/curvesmith' );
    is "@{[ $first->{out} =~ /-[ ](\d+)/gx ]}", '59 83 95 179 189', 'the largest primes of 64 bits';
};

subtest 'Type I' => sub {
    for my $row ( rows('type1') ) {
        my ( $n, $p, $m, $omega ) = @{$row};
        like fields( qw(oef --type 1 --bits), $n ),
          qr/0x$p,[ ]m[ ]=[ ]$m,[ ]omega[ ]=[ ]$omega$/mx, "0x$p, $m";
    }
    is fields(qw(oef --type 1 --bits 32)), q{}, 'none without a prime next to 2^n';
};

subtest 'Type II' => sub {
    my %listed;
    for my $row ( rows('type2') ) {
        my ( $n, @expected ) = @{$row};
        my $text = fields( qw(oef --type 2 --bits), $n );
        my %count;
        while ( $text =~ /0x(\w+),[ ]m[ ]=[ ](\d+),[ ]omega[ ]=[ ]2$/mgx ) {
            $listed{"$1 $2"} = ++$count{$2};
        }
        is_deeply \%count, { map { split /:/x } @expected }, "n = $n";
    }
    my @printed = grep { /\A\w{1,10}[ ]/x }
      slurp( project_dir() . '/test/data/oef-fields.txt' ) =~ /^(\w+[ ]\d+)[ ]2$/mgx;
    cmp_ok scalar @printed, '>', 190, 'Table A.6 has rows';
    is_deeply [ grep { !$listed{$_} } @printed ], [], '... and all are found';
    is_deeply [ grep { $listed{$_} } 'fb 25', 'f1 25', '101 32' ], [],
      '... but for its three wrong ones';
};

subtest 'options' => sub {
    is fields(qw(oef --bits 25 --type 2 --degree 6 --count)), "84\n", '--degree and --count';
    is fields(qw(oef --bits 61 --type 1 --order 300:310)),
      "p = 2^61 - 1 = 0x1fffffffffffffff, m = 5, omega = 3\n", '--order';
    like fields(qw(oef --bits 32 --degree 5)),
      qr/\Ap[ ]=[ ]2\^32[ ]-[ ]5[ ].*omega[ ]=[ ]2$ .* omega[ ]=[ ]3$/msx,
      'any omega without --type';
    like curvesmith(qw(fields oef --bits 61 --degree 5))->{err}, qr/--order[ ]widens/x,
      'a hint for an empty range';
    refuses curvesmith( 'fields', split q{ } ), 2, qr/Usage/x, "fields $_"
      for 'oef', 'oef --bits 65', 'oef --bits 1e1', 'oef --bits 8 --type 3',
      'oef --bits 8 --degree 33', 'oef --bits 8 --order 9:8',
      'primes --bits 8 --degree 2', 'binary --degree 577', 'ternary';
};

subtest 'binary' => sub {
    my %found = map { $_ => fields( qw(binary --degree), $_ ) } 100 .. 199, 223, 255, 283, 571;
    is scalar( grep { $found{$_} =~ /\A(?:\d+,[ ]){4}0\n\z/x } 100 .. 199 ), 43,
      '43 degrees from 100 to 199 have no trinomial';
    is $found{155}, "155, 62, 0\n155, 93, 0\n", '155 has two';
    my %recommended = ( 127 => 63, 140 => 65, 172 => 81, 191 => 71, 223 => 91, 255 => 82 );
    like $found{$_}, qr/^$_,[ ]$recommended{$_},[ ]0$/mx, "Schroeppel's choice for $_"
      for sort keys %recommended;
    is join( q{}, @found{ 163, 283, 571 } ),
      "163, 7, 6, 3, 0\n283, 12, 7, 5, 0\n571, 10, 5, 2, 0\n", q{NIST's pentanomials};
};

done_testing;
