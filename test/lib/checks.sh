# shellcheck shell=bash
# Runs tests for test/run, test/ct/run and .ci/run, and keeps the list of those that were skipped.
# Source it from the project's root.
. tool/setup.sh

# The outermost script prints the list as it exits, and removes $scratch.
if [ -z "${CURVESMITH_SCRATCH:-}" ]; then
    CURVESMITH_SCRATCH=$(mktemp -d)
    export CURVESMITH_SCRATCH
    trap finish_checks EXIT
fi
scratch=$CURVESMITH_SCRATCH

# skipped WHAT
skipped() {
    echo "$1" >>"$scratch/skipped"
}

list_skipped() {
    [ -s "$scratch/skipped" ] || return 0
    step "Skipped"
    sort -u "$scratch/skipped"
}

finish_checks() {
    list_skipped
    rm -rf "$scratch"
}

# unit_tests FOLDER [CTEST_OPTION...]
unit_tests() {
    local status=0

    ctest --test-dir "$1" --parallel "$(nproc)" --output-on-failure --no-tests=error "${@:2}" ||
        status=$?
    test/lib/skips "$1" "$1/Testing/Temporary/LastTest.log" >>"$scratch/skipped"
    return "$status"
}

# recipes FOLDER [FILE...]: with the program that $OPENSSL names, or else the system's.
recipes() {
    local title tap status=0 files=("${@:2}")

    title="$("${OPENSSL:-openssl}" version | cut -d' ' -f1-2) on $1"
    tap=$(mktemp -d -p "$scratch")
    step "Recipes with $title"
    CURVESMITH_BUILD=$1 PERL_TEST_HARNESS_DUMP_TAP=$tap \
        prove -j "$(nproc)" -I test/lib "${files[@]:-test/recipes}" || status=$?
    test/lib/skips "$title" "$tap"/test/recipes/* >>"$scratch/skipped"
    return "$status"
}
