# What the scripts share: installing whatever is missing. Sourcing it moves to the root of the checkout.
# shellcheck shell=bash
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/../.."
TARGET=${CARGO_TARGET_DIR:-target}
[[ $TARGET == /* ]] || TARGET=$PWD/$TARGET
RUST_VERSION=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin

has() { command -v "$1" > /dev/null; }
heading() { printf '\n== %s\n' "$*" >&2; }
fail() { echo "error: $*" >&2; exit 2; }

as_root() {
    if [[ $(id -u) == 0 ]]; then "$@"; else sudo "$@"; fi
}

# Installs those of the Debian packages that are missing, so it asks for no password the second time.
need_debian() {
    has apt-get || fail "this needs Debian or Ubuntu, for the packages: $*"
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2> /dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$package")
    done
    [[ ${#missing[@]} == 0 ]] && return
    heading "Installing ${missing[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=600 -o Acquire::Retries=3)
    # One unreachable source fails the update, though the packages may all be in the others.
    as_root "${apt[@]}" update >&2 || true
    as_root "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}

# need_system DEBIAN FEDORA ARCH: one list of packages, as each family of Linux names them.
# shellcheck disable=SC2086 # The lists are split on purpose.
need_system() {
    if [[ $(uname) != Linux ]]; then
        return
    elif has apt-get; then
        need_debian $1
    elif has dnf; then
        rpm -q --whatprovides $2 > /dev/null || as_root dnf install -y $2
    elif has pacman; then
        pacman -T $3 > /dev/null || as_root pacman -S --needed --noconfirm $3
    else
        echo "warning: unknown package manager; make sure that you have what Debian calls: $1" >&2
    fi
}

rust_is_recent() {
    local found
    found=$(rustc --version 2> /dev/null | cut -d ' ' -f 2) || return 1
    [[ $(printf '%s\n' "$RUST_VERSION" "$found" | sort -V | head -n 1) == "$RUST_VERSION" ]]
}

# Leaves the default toolchain alone where there is one.
need_rust() {
    rust_is_recent && return
    heading "Installing Rust $RUST_VERSION"
    if ! has rustup; then
        has curl || need_system "curl ca-certificates" curl curl
        curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs |
            sh -s -- -y --no-modify-path --default-toolchain "$RUST_VERSION" >&2
    fi
    export PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH RUSTUP_TOOLCHAIN=$RUST_VERSION
    rust_is_recent || rustup toolchain install "$RUST_VERSION" >&2
}

# What it takes to build the binaries and open their windows.
need_build_tools() {
    if [[ $(uname) == Darwin ]] && ! xcode-select -p > /dev/null; then
        xcode-select --install
        fail "run this again when the command line tools are installed"
    fi
    need_system \
        "gcc libc6-dev pkg-config libasound2-dev libudev-dev libgl1 libegl1 libgl1-mesa-dri libglx-mesa0
         libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libx11-xcb1" \
        "gcc pkgconf-pkg-config alsa-lib-devel systemd-devel mesa-libGL mesa-libEGL mesa-dri-drivers
         libxkbcommon-x11 libXcursor libXi libXrandr libX11-xcb" \
        "gcc pkgconf alsa-lib systemd-libs mesa libxkbcommon-x11 libxcursor libxi libxrandr"
    need_rust
}

# Some tests open real windows, on a virtual display.
need_test_tools() {
    need_build_tools
    need_system "xvfb xdotool x11-utils" "xorg-x11-server-Xvfb xdotool xwininfo" \
        "xorg-server-xvfb xdotool xorg-xwininfo"
}

# need_conda NAME PACKAGE...: tools that rustup can't supply, from conda-forge, in $TARGET/tools/NAME.
need_conda() {
    local prefix=$TARGET/tools/$1 installer
    shift
    [[ -f $prefix/complete ]] && return
    installer=$(command -v micromamba mamba conda | head -n 1) || true
    [[ -n $installer ]] || fail "rustup could not supply what this needs; install micromamba, to get: $*"
    "$installer" create -q -y -p "$prefix" --override-channels -c conda-forge "$@" >&2
    touch "$prefix/complete"
}

# need_cargo_tool CRATE: a cargo subcommand, in $TARGET/tools unless it is installed already.
need_cargo_tool() {
    PATH=$PATH:$TARGET/tools/bin
    has "$1" || cargo install --locked --debug --root "$TARGET/tools" "$1" >&2
}

# Both binaries, optimised, in $TARGET/release.
build_release() {
    need_build_tools
    cargo build --release --locked --workspace --bins
}

# Sets BACKTICK to a release build, unless it names a binary already.
need_backtick() {
    [[ -n ${BACKTICK:-} ]] || build_release
    BACKTICK=${BACKTICK:-$TARGET/release/backtick}
}
