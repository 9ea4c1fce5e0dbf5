# shellcheck shell=bash
# What the tests of other people's clients need: Python's MCP client and schemathesis, and the conformance suite's Node.

OLDEST_PYTHON=3.11
CONFORMANCE_NODE_VERSION=22

# Exports CONFORMANCE_NODE, and leaves PATH alone.
ensure_conformance_node() {
  local own=$CACHE/node$CONFORMANCE_NODE_VERSION
  CONFORMANCE_NODE=$(command -v node)
  if ! version_at_least "$(version_of node)" "$CONFORMANCE_NODE_VERSION"; then
    CONFORMANCE_NODE=$own/bin/node
    [[ -n $(version_of "$CONFORMANCE_NODE") ]] || (conda_install "$own" "nodejs=$CONFORMANCE_NODE_VERSION") ||
      die "MCP's conformance suite needs Node.js $CONFORMANCE_NODE_VERSION or later. Install it (https://nodejs.org)."
  fi
  export CONFORMANCE_NODE
}

# make_venv PYTHON FOLDER. Debian's Python comes without venv.
make_venv() {
  version_at_least "$(version_of "$1")" "$OLDEST_PYTHON" && "$1" -m venv --clear "$2" >/dev/null 2>&1
}

# Exports CLIENTS_PYTHON.
ensure_python_clients() {
  local wanted=$ROOT/end2end/python/requirements.txt venv=$CACHE/python-clients
  export CLIENTS_PYTHON=$venv/bin/python
  cmp -s "$wanted" "$venv/installed.txt" && [[ -n $(version_of "$CLIENTS_PYTHON") ]] && return
  make_venv python3 "$venv" ||
    { (conda_install "$CACHE/python" "python=3.13") && make_venv "$CACHE/python/bin/python" "$venv"; } ||
    { apt_install python3-venv && make_venv /usr/bin/python3 "$venv"; } ||
    die "the tests need Python $OLDEST_PYTHON or later, with venv (apt install python3-venv, or brew install python)."
  say "installing Python packages"
  "$CLIENTS_PYTHON" -m pip install --quiet --disable-pip-version-check --no-deps --requirement "$wanted" >&2 ||
    die "pip could not install the packages; its message is above."
  cp "$wanted" "$venv/installed.txt"
}
