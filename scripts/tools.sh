# shellcheck shell=bash
# Finds or installs the tools that the other scripts need. They source it from the project's root.
# Whatever it installs, apart from system packages, goes in one folder outside the checkout.

TOOLS=${PAIZHUO_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/paizhuo/tools}
PYTHON_TOOLS=$TOOLS/python
PATH=$TOOLS/bin:$PATH:${CARGO_HOME:-$HOME/.cargo}/bin:/usr/sbin
export PATH

WASM_TARGET=wasm32-unknown-unknown

say() { printf '==> %s\n' "$*" >&2; }
die() { printf 'error: %s\n' "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }

# within SECONDS COMMAND…: some downloads hang where they should fail, and macOS has no `timeout`.
within() { perl -e 'alarm shift; exec @ARGV or die "$ARGV[0]: $!\n"' "$@"; }

# at_least HAVE WANT: compares two dotted versions.
at_least() { [ "$(printf '%s\n%s\n' "$1" "$2" | sort -t. -k1,1n -k2,2n -k3,3n | head -n 1)" = "$2" ]; }

# version PROGRAM: the first number that it prints for --version, or 0.
version() { "$1" --version 2>/dev/null | grep -oE '[0-9]+(\.[0-9]+)*' | head -n 1 | grep . || echo 0; }

from_conda() {
  has micromamba || return 1
  say "Installing $* from conda-forge into $TOOLS"
  # This marks the folder as an environment, even if cargo has put something there first.
  mkdir -p "$TOOLS/conda-meta" && touch "$TOOLS/conda-meta/history"
  micromamba install --quiet --yes --prefix "$TOOLS" --override-channels --channel conda-forge "$@" && hash -r
}

# from_system "DEBIAN PACKAGES" "HOMEBREW ARGUMENTS"
from_system() {
  local sudo=''
  if has apt-get; then
    if [ "$(id -u)" != 0 ]; then has sudo && sudo=sudo || return 1; fi
    say "Installing $1 with apt-get"
    # shellcheck disable=SC2086 # A list of words.
    $sudo apt-get update -qq && $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $1 >/dev/null
  elif has brew && [ -n "${2:-}" ]; then
    say "Installing $2 with Homebrew"
    # shellcheck disable=SC2086 # A list of words.
    brew install $2
  else
    return 1
  fi
}

# from_crates CRATE VERSION ARGUMENTS…: lightly optimised, which builds much sooner and runs fast enough.
from_crates() {
  say "Building $1 into $TOOLS, which takes a few minutes"
  within 3600 cargo install --quiet --debug --force --root "$TOOLS" \
    --config profile.dev.opt-level=1 --config profile.dev.debug=false --config profile.dev.debug-assertions=false \
    "$1" --version "${@:2}" && hash -r
}

# has_rust [TARGET]
has_rust() {
  at_least "$(version rustc)" "$RUST_VERSION" && [ -d "$(rustc --print target-libdir ${1:+--target "$1"})" ]
}

from_rustup() {
  has rustup || return 1
  if ! at_least "$(version rustc)" "$RUST_VERSION"; then
    say "Updating Rust with rustup"
    within 600 rustup update stable || return 1
  fi
  [ -z "${1:-}" ] || { say "Installing Rust's $1 target with rustup" && within 180 rustup target add "$1"; }
}

# need_rust [TARGET]
need_rust() {
  RUST_VERSION=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
  { has cc && has c++; } || from_system build-essential || die "Install a C and C++ compiler. On macOS: xcode-select --install"
  has_rust "$@" || from_conda rust=1.96.0 rust-std-$WASM_TARGET=1.96.0 || from_rustup "$@" || true
  has_rust "$@" || die "Install Rust $RUST_VERSION or newer from https://rustup.rs${1:+, then run: rustup target add $1}"
  # conda-forge's Rust would link with its own compiler, and tie the binary to the tools folder.
  export "CARGO_TARGET_$(rustc -vV | sed -n 's/^host: //p' | tr 'a-z-' 'A-Z_')_LINKER=cc"
}

# need_component rustfmt|clippy PROGRAM
need_component() {
  cargo "$2" --version >/dev/null 2>&1 && return
  say "Installing $1 with rustup"
  within 180 rustup component add "$1" || die "Install $1: rustup component add $1"
}

has_wasm_clang() { clang --print-targets 2>/dev/null | grep wasm32 >/dev/null && has llvm-ar; }

# QuickJS is C, and the page has a copy of it. Apple's own Clang cannot make wasm.
need_wasm_clang() {
  has_wasm_clang || from_system "clang llvm" llvm || from_conda clang llvm-tools || true
  if ! has_wasm_clang && has brew; then PATH=$(brew --prefix llvm)/bin:$PATH; fi
  has_wasm_clang || die "Install Clang and LLVM, with their wasm32 target"
}

# For a debug build of the page.
need_page_tools() {
  local bindgen
  bindgen=$(grep -A 1 '^name = "wasm-bindgen"$' Cargo.lock | sed -n 's/^version = "\(.*\)"/\1/p')
  need_rust $WASM_TARGET
  need_wasm_clang
  # Without --locked a tool gets the newest of each dependency, with which Trunk does not compile.
  at_least "$(version trunk)" 0.21 || from_conda trunk=0.21.14 || from_crates trunk 0.21.14 --locked ||
    die "Install Trunk: cargo install --locked trunk --version 0.21.14"
  # A registry's mirror may lack one of the versions that this one locks.
  [ "$(version wasm-bindgen)" = "$bindgen" ] || from_crates wasm-bindgen-cli "$bindgen" --bin wasm-bindgen --no-default-features --locked ||
    from_crates wasm-bindgen-cli "$bindgen" --bin wasm-bindgen --no-default-features ||
    die "Install wasm-bindgen: cargo install --locked wasm-bindgen-cli --version $bindgen"
}

need_build_tools() {
  need_page_tools
  at_least "$(version wasm-opt)" 116 || from_conda binaryen=121 || from_crates wasm-opt 0.116.1 --locked ||
    die "Install wasm-opt 116 or newer, from Binaryen or with: cargo install --locked wasm-opt --version 0.116.1"
}

has_chromium() {
  [ -n "${CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome ||
    [ -d /Applications/Chromium.app ] || [ -d "/Applications/Google Chrome.app" ]
}

# macOS has Safari's own driver.
has_webkit() { has safaridriver || { has WebKitWebDriver && has xvfb-run && has xauth; }; }

# $1 is a folder with a package-lock.json, and $2 says what is in that.
need_node_packages() {
  at_least "$(version node)" 20.19 || from_conda nodejs=22 || from_system "nodejs npm" node || true
  at_least "$(version node)" 20.19 || die "Install Node.js 20.19 or newer from https://nodejs.org"
  if ! [ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ]; then
    say "Installing $2 into $1/node_modules"
    npm ci --prefix "$1" --loglevel error
  fi
}

need_club_packages() {
  need_node_packages examples/club "the Standard Webhooks library"
}

need_node_tools() {
  need_node_packages e2e "Playwright and the JavaScript linters"
  need_club_packages
}

need_browsers() {
  has_chromium || from_system "chromium fonts-noto-cjk" "--cask google-chrome" ||
    die "Install Chromium or Chrome, or set CHROMIUM to its path"
  has_webkit || from_system "webkit2gtk-driver xvfb xauth" ||
    die "Install WebKitGTK's WebKitWebDriver, with xvfb-run and xauth"
}

# What the server's tests start, or do to a server.
need_server_test_tools() {
  need_services
  has pgbouncer || from_system pgbouncer pgbouncer || die "Install PgBouncer"
  has faketime || from_system faketime libfaketime || die "Install faketime"
  [ "$(uname)" != Linux ] || has prlimit || from_system util-linux || die "Install prlimit, from util-linux"
}

# Prints the folder of PostgreSQL's server programs, which Debian and Homebrew keep off the path.
postgres_folder() {
  local found
  for found in /usr/lib/postgresql/*/bin/postgres "$(command -v postgres)" {/opt/homebrew,/usr/local}/opt/postgresql@17/bin/postgres; do
    if at_least "$(version "$found")" 14; then dirname "$found" && return; fi
  done
  return 1
}

need_nginx() { has nginx || from_system nginx nginx || from_conda nginx || die "Install nginx 1.20 or newer"; }

need_services() {
  postgres_folder >/dev/null || from_system postgresql postgresql@17 || from_conda postgresql ||
    die "Install PostgreSQL 14 or newer"
  has nats-server || from_system nats-server nats-server || from_conda nats-server ||
    die "Install nats-server from https://nats.io"
  need_nginx
}

has_python() { at_least "$(version python3)" 3.10 && python3 -c 'import ensurepip' 2>/dev/null; }

# The pinned packages, in an environment of their own, which keeps a copy of the list that it was made from.
need_python_tools() {
  local pins=examples/requirements-dev.txt
  if cmp -s $pins "$PYTHON_TOOLS/pins.txt" && [ -x "$PYTHON_TOOLS/bin/python" ]; then return; fi
  has_python || from_conda python=3.12 || from_system "python3 python3-venv" python || true
  has_python || die "Install Python 3.10 or newer, with its venv module"
  say "Installing ruff, mypy and jsonschema into $PYTHON_TOOLS"
  python3 -m venv --clear "$PYTHON_TOOLS"
  within 600 "$PYTHON_TOOLS/bin/pip" install --quiet --disable-pip-version-check --requirement $pins
  cp $pins "$PYTHON_TOOLS/pins.txt"
}

# Builds the release binary, with the page inside, and sets BINARY to its path.
build_release() {
  say "Building the server and its page"
  cargo build --release --locked --package paizhuo
  # shellcheck disable=SC2034 # For the caller.
  BINARY=${CARGO_TARGET_DIR:-$PWD/target}/release/paizhuo
}
