# shellcheck shell=bash disable=SC2034 # the scripts that source this use the lists
# The Debian 12 packages that the project needs, and a way to get those that are missing.

BUILD_PACKAGES=(
    gcc libc6-dev meson ninja-build pkg-config python3
    libarchive-dev libgnutls28-dev libjansson-dev libmicrohttpd-dev libseccomp-dev libsodium-dev
    libsqlite3-dev libutf8proc-dev libuv1-dev libyaml-dev tzdata
)
# Without these, the build leaves out the Java adapter, the man pages and the unit tests.
OPTIONAL_BUILD_PACKAGES=(default-jdk-headless help2man libcriterion-dev)
TEST_PACKAGES=(
    curl gdb iproute2 openssl r-base-core
    chromium chromium-driver fonts-dejavu-core python3-selenium
    libwrap0 man-db openssh-client parallel rsync strace
    python3-jsonschema python3-numpy python3-pytest python3-pytest-xdist python3-scipy
)
SLOW_PACKAGES=(firefox-esr)
FUZZ_PACKAGES=(clang libclang-rt-dev)
LINT_PACKAGES=(
    checkstyle clang-format clang-tidy flake8 mypy r-cran-lintr shellcheck
    eslint node-js-yaml node-typescript
)

# A pyenv or conda Python earlier on the PATH would not see Debian's modules.
PATH=/usr/bin:$PATH

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt. Make sure that it has the equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    # One unreachable source fails the update, though the others may hold all that is needed.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}"
}

# unpack_server PACKAGE FOLDER: not installed, because that would start it on the machine's ports.
unpack_server() (
    mkdir -p "$2" && cd "$2" || exit
    if ! apt-get download -qq "$1"; then
        apt-get update -qq
        apt-get download -qq "$1" || exit
    fi
    dpkg --extract "$1"_*.deb .
)
