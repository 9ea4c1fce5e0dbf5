# shellcheck shell=bash
# What every script needs: where things are, messages, and the ways to install something.
# Written for bash 3.2, which is what macOS has.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/settlemate
export ROOT CACHE

say() { printf 'settlemate: %s\n' "$*" >&2; }

die() {
  say "$@"
  exit 1
}

have() { command -v "$1" >/dev/null 2>&1; }

is_root() { [[ $(id -u) == 0 ]]; }

# Puts a folder first on PATH, if it exists.
prefer_path() {
  if [[ -d $1 && $PATH != "$1:"* ]]; then export PATH=$1:$PATH; fi
}

# version_at_least HAVE WANT
version_at_least() {
  [[ -n $1 && $(printf '%s\n' "$1" "$2" | sort -t. -k1,1n -k2,2n -k3,3n | head -n 1) == "$2" ]]
}

# The first version number that a program prints for --version; nothing if it is missing or broken.
version_of() {
  local output
  output=$("$1" --version 2>/dev/null) || return 0
  if [[ $output =~ [0-9]+(\.[0-9]+)+ ]]; then echo "${BASH_REMATCH[0]}"; fi
}

# within SECONDS COMMAND...: macOS has no `timeout`, but it has perl.
within() {
  if have timeout; then timeout "$@"; else perl -e 'alarm shift; exec @ARGV or exit 127' "$@"; fi
}

# Fails where there is no apt, or no way to be root.
apt_install() {
  have apt-get || return 1
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if ! is_root; then
    have sudo && { [[ -t 0 ]] || sudo -n true 2>/dev/null; } || return 1
    as_root=(sudo "${as_root[@]}")
  fi
  say "installing $* with apt"
  # One unreachable source fails the update, yet the others may have the package.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@" >&2
}

# Slim images come without it.
ensure_ps() {
  have ps || apt_install procps || die "this needs ps (apt install procps)."
}

# conda_install PREFIX PACKAGE...: makes PREFIX afresh from conda-forge, and puts it on PATH.
conda_install() {
  local prefix=$1 client
  shift
  for client in micromamba mamba conda; do
    have "$client" || continue
    say "installing $* from conda-forge into $prefix"
    rm -rf "$prefix"
    if "$client" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2; then
      prefer_path "$prefix/bin"
      return 0
    fi
    rm -rf "$prefix"
  done
  return 1
}
