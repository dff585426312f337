package Curvesmith;

# What the recipes share: running programs, writing configurations, and skipping with a reason.
# CURVESMITH_BUILD names the build folder, and OPENSSL the openssl program.

use strict;
use warnings;

use Carp           qw(croak);
use Cwd            qw(abs_path);
use Exporter       qw(import);
use File::Basename qw(dirname);
use File::Spec;
use File::Temp qw(tempdir);
use POSIX      qw(_exit mkfifo O_RDWR);
use Test::More;

our @EXPORT_OK = qw(
  build_dir config finish is_release_build key_types make_key need need_shared openssl
  openssl_at_least openssl_program project_dir public_key run sample scratch slurp spew start
  succeeds traced vectors
);
our %EXPORT_TAGS = ( all => \@EXPORT_OK );

my $SECONDS_MAX = 60;
my $PROJECT     = abs_path( dirname(__FILE__) . '/../..' );
my $BUILD       = File::Spec->rel2abs( $ENV{CURVESMITH_BUILD} // "$PROJECT/build" );
my $SCRATCH     = tempdir( 'curvesmith-XXXXXX', TMPDIR => 1, CLEANUP => 1 );
my $serial      = 0;

sub project_dir     { return $PROJECT }
sub build_dir       { return $BUILD }
sub openssl_program { return $ENV{OPENSSL} // 'openssl' }

sub is_release_build {
    return slurp("$BUILD/CMakeCache.txt") =~ /^CMAKE_BUILD_TYPE:STRING=Release$/mx;
}

# A path in a folder that goes when the recipe ends. Without a name, a new one.
sub scratch {
    my ($name) = @_;
    return "$SCRATCH/" . ( $name // 'file' . $serial++ );
}

sub slurp {
    my ($path) = @_;
    open my $file, '<:raw', $path or croak "$path: $!";
    my $content = do { local $/ = undef; <$file> };
    close $file or croak "$path: $!";
    return $content;
}

# Returns the path.
sub spew {
    my ( $path, $content ) = @_;
    open my $file, '>:raw', $path or croak "$path: $!";
    print {$file} $content or croak "$path: $!";
    close $file            or croak "$path: $!";
    return $path;
}

# Starts a program, without a shell. An optional first argument has `config` (by default the
# build's openssl.cnf), `env`, and `stdin` (text) or `typed` (a short text after which the input
# stays open). The job has its `pid` and the paths `out` and `err`.
sub start {
    my @argv    = @_;
    my %options = ref $argv[0] ? %{ shift @argv } : ();
    my %job     = ( command => "@argv", map { $_ => spew( scratch(), q{} ) } qw(out err) );
    my $input   = defined $options{stdin} ? spew( scratch(), $options{stdin} ) : File::Spec->devnull;

    if ( defined $options{typed} ) {
        mkfifo( $input = scratch(), oct 600 ) or croak "mkfifo: $!";
        sysopen $job{keyboard}, $input, O_RDWR or croak "$input: $!";
        syswrite $job{keyboard}, $options{typed};
    }
    $job{pid} = fork // croak "fork: $!";
    return \%job if $job{pid};

    local %ENV =
      ( %ENV, OPENSSL_CONF => $options{config} // "$BUILD/openssl.cnf", %{ $options{env} // {} } );
    open STDIN,  '<', $input    or _exit(126);
    open STDOUT, '>', $job{out} or _exit(126);
    open STDERR, '>', $job{err} or _exit(126);
    alarm $SECONDS_MAX;
    exec { $argv[0] } @argv or _exit(127);
}

# Waits for a job. The result has `ok`, `status` (128 plus the signal, after one), `out` and `err`.
sub finish {
    my ($job) = @_;
    waitpid $job->{pid}, 0;
    my $status = $? & 127 ? 128 + ( $? & 127 ) : $? >> 8;
    return {
        ok      => $status == 0,
        status  => $status,
        command => $job->{command},
        map { $_ => slurp( $job->{$_} ) } qw(out err),
    };
}

sub run {
    my @argv = @_;
    return finish( start(@argv) );
}

sub openssl {
    my @argv = @_;
    return run( ref $argv[0] ? shift @argv : (), openssl_program(), @argv );
}

# A test that a program succeeded. Shows its messages if not, and returns the result.
sub succeeds {
    my ( $result, $name ) = @_;
    my $builder = Test::More->builder;
    $builder->ok( $result->{ok}, $name )
      or $builder->diag("$result->{command}\nstatus $result->{status}\n$result->{err}");
    return $result;
}

# The path of a copy of the build's openssl.cnf with these settings of the provider. Three keys are
# not settings: `properties` (default_properties), `tls` (a hash for system_default) and `first`
# (list this provider before the default one). `replace_ec => 'yes'` brings its property line.
sub config {
    my %settings = @_;
    my ( $properties, $tls, $first ) = delete @settings{qw(properties tls first)};
    my $text = slurp("$BUILD/openssl.cnf");

    $properties //= '?provider=curvesmith' if ( $settings{replace_ec} // q{} ) eq 'yes';
    $text =~ s/^(default[ ]=.*\n)(curvesmith[ ]=.*\n)/$2$1/mx if $first;
    $text .= "[curvesmith_provider]\n" . _lines( \%settings );
    $text .= "[openssl_init]\nalg_section = algorithms\n"
      . "[algorithms]\ndefault_properties = $properties\n"
      if $properties;
    $text .= "[openssl_init]\nssl_conf = ssl\n[ssl]\nsystem_default = tls\n[tls]\n" . _lines($tls)
      if $tls;
    return spew( scratch(), $text );
}

sub _lines {
    my ($pairs) = @_;
    return join q{}, map { "$_ = $pairs->{$_}\n" } sort keys %{$pairs};
}

# Options that run a program under a sample of conf/, which finds the module by OPENSSL_MODULES. The
# sample is included as it stands, and the settings are added to it.
sub sample {
    my ( $name, %settings ) = @_;
    my $text = ".include $PROJECT/conf/$name\n[curvesmith_provider]\n" . _lines( \%settings );
    return { config => spew( scratch(), $text ), env => { OPENSSL_MODULES => $BUILD } };
}

# The backend that the trace names for an operation on a curve, or the empty string.
sub traced {
    my ( $result, $operation, $curve ) = @_;
    return $result->{err} =~ /^curvesmith:[ ]$operation[ ]\Q$curve\E[ ](\S+)$/mx ? $1 : q{};
}

my $version;

sub openssl_at_least {
    my ($wanted) = @_;
    $version //= openssl('version')->{out};
    my ( $have, $want ) = map { /(\d+)[.](\d+)/x ? 1000 * $1 + $2 : croak "no version in '$_'" }
      $version, $wanted;
    return $have >= $want;
}

# Skips the rest of a recipe or subtest that has not begun, or fails it when CI is set.
sub _lack {
    my ($reason) = @_;
    croak "$reason, and CI is set" if $ENV{CI};
    return plan skip_all => $reason;
}

# The path of a program.
sub need {
    my ($program) = @_;
    my ($path) = grep { -f && -x } map { "$_/$program" } File::Spec->path, '/usr/sbin';
    return $path // _lack("$program is not installed");
}

# The path of a file or folder in ../shared.
sub need_shared {
    my ($name) = @_;
    my $path = "$PROJECT/../shared/$name";
    return -e $path ? $path : _lack("../shared/$name is absent");
}

# The names of the built-in curves, without the MODP groups.
sub key_types {
    return grep { !/^modp/x } map { m{([^/]+)[.]txt$}x } glob "$PROJECT/test/data/vectors/*.txt";
}

# The lines of one kind in a curve's vectors, each as an array of its columns.
sub vectors {
    my ( $curve, $kind ) = @_;
    return map { [split] } slurp("$PROJECT/test/data/vectors/$curve.txt") =~ /^\Q$kind\E[ ](.*)$/mgx;
}

sub _output_of {
    my @argv   = @_;
    my $path   = scratch();
    my $result = openssl( @argv, '-out', $path );
    croak "$result->{command}: $result->{err}" if !$result->{ok};
    return $path;
}

# The path of a new private key. `EC:NAME` gives an EC key. Options go first, as for start().
sub make_key {
    my @argv = @_;
    my ( $algorithm, $group ) = split /:/x, pop @argv;
    return _output_of( @argv, 'genpkey', '-algorithm', $algorithm,
        $group ? ( '-pkeyopt', "group:$group" ) : () );
}

sub public_key {
    my @argv = @_;
    my $key  = pop @argv;
    return _output_of( @argv, qw(pkey -pubout -in), $key );
}

1;
