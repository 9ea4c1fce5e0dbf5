# shellcheck shell=bash
# Set-up and the build, which demo, test and package share.

source "$ROOT/scripts/lib/rust.sh"
source "$ROOT/scripts/lib/node.sh"

set_up_build() {
  ensure_c_compiler
  ensure_rust
  ensure_wasm_target
  ensure_site_tools
  ensure_node
  ensure_npm_packages
  # Always set, and absolute, so that the server is where build says it is whatever cargo's own settings are.
  CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$ROOT/target}
  [[ $CARGO_TARGET_DIR == /* ]] || CARGO_TARGET_DIR=$PWD/$CARGO_TARGET_DIR
  export CARGO_TARGET_DIR
}

# build debug|release: exports SETTLEMATE_BIN.
build() {
  local profile=$1 site_flags=(--frontend-only --lib-cargo-args=--locked) server_flags=(--locked --package settlemate)
  if [[ $profile == release ]]; then
    ensure_wasm_opt
    site_flags+=(--release --precompress)
    server_flags+=(--release)
  fi
  (
    cd "$ROOT" || exit
    # The server embeds target/site as it compiles, so the site comes first. Cargo cannot see files being added there.
    cargo-leptos build "${site_flags[@]}" && touch server/src/lib.rs && cargo build "${server_flags[@]}"
  ) >&2 || die "the build failed; the reason is above."
  export SETTLEMATE_BIN=$CARGO_TARGET_DIR/$profile/settlemate
}

# Builds one, unless SETTLEMATE_BIN names one. Either way, that then works from any folder.
use_release_build() {
  if [[ -z ${SETTLEMATE_BIN:-} ]]; then
    set_up_build
    build release
  elif [[ $SETTLEMATE_BIN == [!/]*/* ]]; then
    SETTLEMATE_BIN=$PWD/$SETTLEMATE_BIN
  fi
}
