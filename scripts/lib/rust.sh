# shellcheck shell=bash
# Rust with the WASM target, and the programs that turn its output into a site.

OLDEST_RUST=1.100
CARGO_LEPTOS_VERSION=0.3.11
WASM_TARGET=wasm32-unknown-unknown
RUSTUP_SECONDS=${SETTLEMATE_RUSTUP_SECONDS:-60}

ensure_rust() {
  # rustup's folder is not on PATH until the user's next shell.
  have rustup || prefer_path "${CARGO_HOME:-$HOME/.cargo}/bin"
  have cargo && version_at_least "$(version_of rustc)" "$OLDEST_RUST" && return
  die "the build needs Rust $OLDEST_RUST or later. Install it (https://rustup.rs), or run rustup update."
}

ensure_wasm_target() {
  [[ -d $(rustc --print target-libdir --target "$WASM_TARGET") ]] && return
  say "adding the WASM target with rustup (at most $RUSTUP_SECONDS s)"
  have rustup && within "$RUSTUP_SECONDS" rustup target add "$WASM_TARGET" >&2 && return
  die "the build needs Rust's WASM target (rustup target add $WASM_TARGET)." \
    "On a slow connection, give rustup longer with SETTLEMATE_RUSTUP_SECONDS=600."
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
