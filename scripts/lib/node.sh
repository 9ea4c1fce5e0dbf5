# shellcheck shell=bash
# Node and the npm packages: Tailwind for every build, and the browser tests' tools.

OLDEST_NODE=26

ensure_node() {
  have npm && version_at_least "$(version_of node)" "$OLDEST_NODE" && return
  die "the build needs Node.js $OLDEST_NODE or later, with npm. Install it (https://nodejs.org, or brew install node)."
}

ensure_npm_packages() {
  local installed=$ROOT/node_modules/.installed-lock.json
  if ! cmp -s "$ROOT/package-lock.json" "$installed"; then
    say "installing npm packages"
    # Each native part comes prebuilt in a package of its own, so no install script needs to run.
    (cd "$ROOT" && npm ci --include=dev --ignore-scripts --no-audit --no-fund >&2) ||
      die "npm could not install the packages; its message is above."
    cp "$ROOT/package-lock.json" "$installed"
  fi
  prefer_path "$ROOT/node_modules/.bin"
}
