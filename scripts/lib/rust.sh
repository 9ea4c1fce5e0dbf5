# shellcheck shell=bash
# Rust with the WASM target, and the programs that turn its output into a site.

# The oldest that builds cargo-leptos. conda-forge has its compiler and WASM library as a matched pair.
RUST_VERSION=1.96.0
CARGO_LEPTOS_VERSION=0.3.11
WASM_TARGET=wasm32-unknown-unknown
RUSTUP_SECONDS=${SETTLEMATE_RUSTUP_SECONDS:-60}

rust_is_recent() { version_at_least "$(version_of rustc)" "$RUST_VERSION"; }

rust_is_ready() {
  have cargo && rust_is_recent && [[ -d $(rustc --print target-libdir --target "$WASM_TARGET") ]]
}

# Leaves the user's default toolchain as it is.
try_rustup() {
  have rustup || return 1
  if rust_is_recent; then
    say "adding the WASM target with rustup (at most $RUSTUP_SECONDS s)"
    within "$RUSTUP_SECONDS" rustup target add "$WASM_TARGET" >&2 && rust_is_ready
    return
  fi
  RUSTUP_AUTO_INSTALL=0 RUSTUP_TOOLCHAIN=$RUST_VERSION rust_is_ready || {
    say "installing Rust $RUST_VERSION with rustup (at most $RUSTUP_SECONDS s)"
    within "$RUSTUP_SECONDS" rustup toolchain install "$RUST_VERSION" --no-self-update --profile minimal \
      --component clippy,rustfmt --target "$WASM_TARGET" >&2
  } || return 1
  export RUSTUP_TOOLCHAIN=$RUST_VERSION
  prefer_path "$(dirname "$(rustup which rustc)")"
  rust_is_ready
}

ensure_rust() {
  # rustup's folder is not on PATH until the user's next shell.
  have rustup || prefer_path "${CARGO_HOME:-$HOME/.cargo}/bin"
  rust_is_ready && return
  if PATH=$CACHE/rust/bin:$PATH rust_is_ready; then
    prefer_path "$CACHE/rust/bin"
    return
  fi
  try_rustup && return
  conda_install "$CACHE/rust" "rust=$RUST_VERSION" "rust-std-$WASM_TARGET=$RUST_VERSION" binaryen &&
    rust_is_ready && return
  die "the build needs Rust $RUST_VERSION with the $WASM_TARGET target. Install rustup (https://rustup.rs) or" \
    "micromamba, and run this again. On a slow connection, give rustup longer with SETTLEMATE_RUSTUP_SECONDS=600."
}

# SQLite, ring and mimalloc are C.
ensure_c_compiler() {
  [[ -n $(version_of cc) ]] && have make && return
  apt_install build-essential && return
  die "the build needs a C compiler and make (apt install build-essential, or xcode-select --install)."
}

# ensure_cargo_tool PROGRAM CRATE VERSION
ensure_cargo_tool() {
  local program=$1 crate=$2 version=$3
  [[ $(version_of "$program") == "$version" ]] && return
  say "building $crate $version, once; this takes a few minutes"
  # Unoptimised is fast enough to run and much faster to build. From /, the project's cargo settings do not apply.
  (cd / && unset CARGO_TARGET_DIR && CARGO_PROFILE_DEV_DEBUG=false \
    cargo install --debug --locked --force --root "$CACHE/cargo" --version "$version" --bin "$program" "$crate") ||
    die "could not build $crate $version; cargo's message is above."
}

ensure_site_tools() {
  mkdir -p "$CACHE/cargo/bin"
  prefer_path "$CACHE/cargo/bin"
  # The program and the library must be the same version.
  local bindgen_version
  bindgen_version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/^version = "\(.*\)"$/\1/p;}' "$ROOT/Cargo.lock")
  ensure_cargo_tool wasm-bindgen wasm-bindgen-cli "$bindgen_version"
  ensure_cargo_tool cargo-leptos cargo-leptos "$CARGO_LEPTOS_VERSION"
}

# Only release builds use it.
ensure_wasm_opt() {
  prefer_path "$CACHE/binaryen/bin"
  have wasm-opt || conda_install "$CACHE/binaryen" binaryen ||
    say "wasm-opt is missing, so cargo-leptos will download it"
}

ensure_rust_linters() {
  cargo clippy --version >/dev/null 2>&1 && cargo fmt --version >/dev/null 2>&1 && return
  have rustup && within "$RUSTUP_SECONDS" rustup component add clippy rustfmt >&2 && return
  die "the checks need clippy and rustfmt (rustup component add clippy rustfmt)."
}
