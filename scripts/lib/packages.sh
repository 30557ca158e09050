# Sourced by the other scripts: the system packages that they need, and how to get them.

SOUND_PACKAGES=(build-essential pkg-config libasound2-dev)
WINDOW_PACKAGES=(libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 libvulkan1 mesa-vulkan-drivers)
WINDOW_TEST_PACKAGES=(xvfb xdotool xclip imagemagick libegl1 libegl-mesa0 libgl1-mesa-dri)

# Installs those of the given Debian packages that are missing. Elsewhere it can only name them.
need_packages() {
    [[ $(uname) == Linux ]] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*" >&2
        return 0
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query --show --showformat '${Status}\n' "$package" 2>/dev/null | grep -q ' installed$' ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing system packages: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}" >&2
}

# Adds Rust's standard library for a target, unless the toolchain on the PATH has it.
need_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]] || rustup target add "$1"
}

if ! command -v cargo >/dev/null; then
    echo "Omenfall is built with Rust 1.95 or later. Get it from https://rustup.rs" >&2
    exit 1
fi
