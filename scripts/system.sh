# shellcheck shell=bash disable=SC2034
# The system packages that the project needs, and how they are installed. The other scripts source this.

BUILD_PACKAGES=(build-essential pkg-config clang libclang-dev libopencv-dev libavformat-dev libswscale-dev
    libasound2-dev libheif-dev)
# Later releases keep the decoder for an iPhone's photos in a package of its own.
if apt-cache show libheif-plugin-libde265 &>/dev/null; then
    BUILD_PACKAGES+=(libheif-plugin-libde265)
fi
# The window loads these as it starts, so no linker knows of them.
WINDOW_PACKAGES=(libegl1 libfontconfig1 libgl1 libgl1-mesa-dri libwayland-client0 libwayland-egl1 libx11-6 libx11-xcb1
    libxcursor1 libxi6 libxkbcommon0 libxkbcommon-x11-0)
# SQLite is compiled for the browser too.
PAGE_PACKAGES=(build-essential clang llvm python3)
TEST_PACKAGES=(ffmpeg fonts-dejavu-core imagemagick poppler-utils python3 shellcheck)

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "This needs root, and there is no sudo. As root, run: $*" >&2
        return 1
    fi
}

# Installs those of the given packages that are missing. Standard output is left to the program.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed. See docs/install.md if the build fails." >&2
        return
    fi
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f='${db:Status-Abbrev}' "$package" 2>/dev/null) == *?i\ * ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    # One unreachable source of other software shouldn't stop this.
    as_root apt-get update -qq >&2 || true
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}" </dev/null >&2
}

need_rust() {
    command -v cargo >/dev/null || PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    command -v cargo >/dev/null && return
    echo "Sonor is built with Rust, which is not installed. Get it from https://rustup.rs, then try again." >&2
    return 1
}

# Builds the program, and prints where it is.
build_sonor() {
    need_rust || return
    install_packages "${BUILD_PACKAGES[@]}" || return
    [[ -x ${CARGO_TARGET_DIR:-target}/release/sonor ]] || echo "Building Sonor. The first time takes a while." >&2
    cargo build --release --locked >&2 || return
    realpath "${CARGO_TARGET_DIR:-target}/release/sonor"
}

# Makes a Python environment in the given folder, with the given packages.
need_python() {
    if [[ ! -x $1/bin/pip ]]; then
        install_packages python3-venv
        python3 -m venv "$1"
    fi
    "$1/bin/python" -m pip install --quiet --disable-pip-version-check "${@:2}" >&2
}

# Runs a cargo command on the page's program. Where rustup can't add the browser as a target, conda-forge has it.
for_browser() (
    local target=wasm32-unknown-unknown tools
    tools=$(realpath -m "${CARGO_TARGET_DIR:-target}/browser-rust")
    if [[ ! -d $tools/bin && ! -d $(rustc --print sysroot)/lib/rustlib/$target ]] && ! rustup target add $target >&2; then
        command -v micromamba >/dev/null || { echo "Install Rust's $target target, then try again." >&2 && exit 1; }
        micromamba create --yes --quiet --prefix "$tools" --channel conda-forge --no-deps \
            rust{,-std-$target,"-std-$(rustc --print host-tuple)"}=1.96.0 >&2
    fi
    [[ ! -d $tools/bin ]] || PATH=$tools/bin:$PATH
    cargo "$1" --locked --package sonor-web --target $target "${@:2}"
)

# Installs the page's linters and what drives a browser for its benchmark, and puts them on the path.
need_node() {
    command -v npm >/dev/null || install_packages nodejs npm
    npm install --silent --no-package-lock --prefix web >&2
    PATH=$PWD/web/node_modules/.bin:$PATH
}
