# shellcheck shell=bash
# What the tests of other people's clients need: Python's MCP client and schemathesis.

OLDEST_PYTHON=3.11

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
