# shellcheck shell=bash
# What tool/demo, test/run and .ci/run share. Source it from the project's root.

# shellcheck disable=SC2034 # for the scripts that source this
BUILD_PACKAGES=(gcc libc6-dev make cmake libssl-dev openssl)

step() {
    printf '\n== %s\n' "$*"
}

# Installs those of these Debian packages that are missing. Without root, lists them and exits.
install_packages() {
    local package missing=()

    if ! command -v dpkg-query >/dev/null; then
        echo "This system has no Debian packages. Going on, trusting that it has the like of: $*" >&2
        return
    fi
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) = installed* ]] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" != 0 ]; then
        echo "Some packages are missing. Install them, then run this again:" >&2
        echo "    sudo apt-get install ${missing[*]}" >&2
        exit 1
    fi
    step "Installing missing packages: ${missing[*]}"
    quietly apt-get update
    DEBIAN_FRONTEND=noninteractive quietly apt-get install -y --no-install-recommends "${missing[@]}"
}

# Shows a command's output only if it fails.
quietly() {
    local output

    output=$("$@" 2>&1) || {
        printf '%s\n' "$output" >&2
        return 1
    }
}

# build FOLDER [CMAKE_OPTION...] [-- TARGET...]
build() {
    local folder=$1 options=()

    shift
    while [ $# -gt 0 ] && [ "$1" != -- ]; do
        options+=("$1")
        shift
    done
    quietly cmake -S . -B "$folder" "${options[@]}"
    quietly cmake --build "$folder" --parallel "$(nproc)" ${2:+--target "${@:2}"}
}
