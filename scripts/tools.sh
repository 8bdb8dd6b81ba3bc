# Sourced by the other scripts. Each need_* function puts a tool on the PATH, installing it first if it is missing.
# Nothing is installed in the checkout, but for the browser tests' node_modules.

cd "$(dirname "${BASH_SOURCE[0]}")/.."
cache=${XDG_CACHE_HOME:-$HOME/.cache}/arcscope
mkdir -p "$cache"
[ ! -d "$HOME/.cargo/bin" ] || PATH=$PATH:$HOME/.cargo/bin

have() { command -v "$1" >/dev/null; }

# The programs that run in the browser, one a line.
browser_programs() { sed -n 's/.*data-bin="\([^"]*\)".*/\1/p' index.html; }

give_up() {
  echo "arcscope: $*" >&2
  exit 1
}

# from_conda NAME PACKAGE...: uses the environment NAME, making it first if there is a micromamba.
from_conda() {
  local prefix=$cache/$1
  shift
  if [ ! -e "$prefix/.complete" ]; then
    have micromamba || return 1
    echo "Installing $*" >&2
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 || return 1
    touch "$prefix/.complete"
  fi
  PATH=$prefix/bin:$PATH
}

# from_cargo FOLDER PROGRAM CRATE VERSION [OPTION...]
from_cargo() {
  local prefix=$cache/$1-$4 program=$2 crate=$3 version=$4
  shift 4
  if [ ! -x "$prefix/bin/$program" ]; then
    echo "Building $crate $version, which takes a few minutes, once" >&2
    # Lightly optimised, since building these takes far longer than all their runs.
    CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 \
      cargo install --quiet --locked --root "$prefix" --version "$version" "$@" "$crate" >&2 || return 1
  fi
  PATH=$prefix/bin:$PATH
}

# binaryen_release VERSION: its makers' own build.
binaryen_release() {
  local name=binaryen-version_$1 system=linux
  [ "$(uname -s)" != Darwin ] || system=macos
  if [ ! -e "$cache/$name/.complete" ]; then
    echo "Downloading binaryen $1" >&2
    curl --fail --silent --show-error --location --connect-timeout 20 \
      "https://github.com/WebAssembly/binaryen/releases/download/version_$1/$name-$(uname -m)-$system.tar.gz" |
      tar -xzf - -C "$cache" && "$cache/$name/bin/wasm-opt" --version >/dev/null || return 1
    touch "$cache/$name/.complete"
  fi
  PATH=$cache/$name/bin:$PATH
}

# binaryen_from_npm VERSION: the same in JavaScript, which is far slower and has no wasm-split.
binaryen_from_npm() {
  local prefix=$cache/binaryen-js-$1
  [ -x "$prefix/node_modules/.bin/wasm-opt" ] ||
    { have npm && npm install --prefix "$prefix" --silent --no-audit --no-fund "binaryen@$1.0.0" >&2; } || return 1
  PATH=$prefix/node_modules/.bin:$PATH
}

from_apt() {
  [ "$(id -u)" = 0 ] && have apt-get || return 1
  echo "Installing $*" >&2
  apt-get -qq update >&2 && DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "$@" >/dev/null
}

rust_is_recent() {
  have cargo && [ "$(rustc --version 2>/dev/null | cut -d. -f2)" -ge 100 ] 2>/dev/null
}

rust_has_wasm() {
  [ -d "$(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown" ]
}

need_rust() {
  rust_is_recent && rust_has_wasm && return
  rust_is_recent && have rustup && rustup target add wasm32-unknown-unknown && return
  if have rustup && rustup toolchain install 1.100 --target wasm32-unknown-unknown --no-self-update; then
    export RUSTUP_TOOLCHAIN=1.100
    return
  fi
  from_conda rust-1.100 rust=1.100 rust-std-wasm32-unknown-unknown=1.100 ||
    give_up "install Rust 1.100 or later with rustup (https://rustup.rs), then run this again"
}

need_wasm_bindgen() {
  need_rust
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] ||
    from_cargo wasm-bindgen wasm-bindgen wasm-bindgen-cli "$version" --bin wasm-bindgen ||
    give_up "could not build wasm-bindgen-cli $version; it needs a C compiler"
}

# Older ones, such as Debian 12's and the wasm-opt crate's, cannot read wasm-bindgen's tables or damage them.
wasm_opt_is_recent() {
  [ "$(wasm-opt --version 2>/dev/null | cut -d' ' -f3)" -ge 117 ] 2>/dev/null
}

# scripts/split needs this very version.
binaryen_can_split() {
  wasm-split --version 2>/dev/null | grep -Eq 'version 121\b'
}

trunk_is_recent() {
  [ "$(trunk --version 2>/dev/null | cut -d. -f2)" -ge 21 ] 2>/dev/null
}

# Trunk would download wasm-opt by itself; the scripts run it offline and bring their own.
need_trunk() {
  trunk_is_recent && binaryen_can_split && return
  from_conda trunk-0.21.14 trunk=0.21.14 binaryen=121 && return
  trunk_is_recent || from_cargo trunk trunk trunk 0.21.14 || give_up "install Trunk 0.21 (https://trunkrs.dev)"
  binaryen_can_split || binaryen_release 121 || wasm_opt_is_recent || binaryen_from_npm 121 ||
    give_up "install binaryen 117 or later"
}

# exec_trunk build|serve [OPTION...]
exec_trunk() {
  need_trunk
  RUSTC_WRAPPER=$PWD/scripts/rustc exec trunk "$@" --release --offline --locked
}

need_node() {
  [ "$(node --print 'parseInt(process.versions.node)' 2>/dev/null)" -ge 26 ] 2>/dev/null && have npm ||
    from_conda node-26 nodejs=26 || give_up "install Node.js 26 or later, with npm"
  if ! cmp -s tests/browser/package-lock.json tests/browser/node_modules/.installed; then
    npm ci --prefix tests/browser --silent --no-audit --no-fund >&2
    cp tests/browser/package-lock.json tests/browser/node_modules/.installed
  fi
}

need_chromium() {
  [ -n "${ARCSCOPE_CHROMIUM:-}" ] || have chromium || have chromium-browser || have google-chrome || from_apt chromium ||
    give_up "install Chromium or Chrome, or set ARCSCOPE_CHROMIUM to its path"
}

# Fails, without ending the script, where there is none to be had.
want_firefox() {
  have firefox-esr || have firefox || from_apt firefox-esr
}

# The official engine and scorer, which judge ours, and the Python linters.
need_python() {
  local prefix
  prefix=$cache/python-$(cksum <tests/requirements.txt | cut -d' ' -f1)
  if [ -z "${ARCSCOPE_PYTHON:-}" ] && [ ! -e "$prefix/.complete" ]; then
    # In a subshell, so that the conda environment does not stay on the PATH.
    (
      python3.12 -c '' 2>/dev/null || from_conda python-3.12 python=3.12 pip ||
        give_up "install Python 3.12, or set ARCSCOPE_PYTHON to one that has the packages in tests/requirements.txt"
      echo "Installing the official engine and the Python linters" >&2
      python3.12 -m venv --clear "$prefix"
      "$prefix/bin/python" -m pip install --quiet --requirement tests/requirements.txt >&2
    )
    touch "$prefix/.complete"
  fi
  export ARCSCOPE_PYTHON=${ARCSCOPE_PYTHON:-$prefix/bin/python}
}
