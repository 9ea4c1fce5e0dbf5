# shellcheck shell=bash
# Finds or installs PostgreSQL, and runs a throwaway server for the tests.

# PostgreSQL refuses to run as root, and the user that root drops to cannot read root's cache folder.
postgres_prefix() {
  if is_root; then echo /var/cache/settlemate/postgres; else echo "$CACHE/postgres"; fi
}

find_postgres() {
  local folder on_path
  on_path=$(command -v initdb || true)
  for folder in "${on_path%/*}" /usr/lib/postgresql/*/bin /opt/homebrew/opt/postgresql*/bin \
    /usr/local/opt/postgresql*/bin "$(postgres_prefix)/bin"; do
    if [[ -x $folder/pg_ctl ]] && as_postgres_user "$folder/postgres" --version >/dev/null 2>&1; then
      POSTGRES_BIN=$folder
      return 0
    fi
  done
  return 1
}

ensure_postgres() {
  find_postgres && return
  # conda-forge comes first because Debian's package also starts a server of its own, at every boot.
  conda_install "$(postgres_prefix)" postgresql && find_postgres && return
  apt_install postgresql && find_postgres && return
  die "the tests need PostgreSQL's server. Install it (apt install postgresql, or brew install postgresql)."
}

# Runs from /, because the current folder may be closed to that user.
as_postgres_user() (
  cd /
  if ! is_root; then
    "$@"
  elif have setpriv; then
    setpriv --reuid "$(id -u nobody)" --regid "$(id -g nobody)" --clear-groups "$@"
  else
    sudo -u nobody "$@"
  fi
)

# start_postgres FSYNC: exports SETTLEMATE_TEST_POSTGRES. The caller arranges for stop_postgres to run on exit.
start_postgres() {
  local password port temporary=${TMPDIR:-/tmp}
  if is_root; then temporary=/tmp; fi
  POSTGRES_FOLDER=$(mktemp -d "$temporary/settlemate-postgres.XXXXXX")
  local log=$POSTGRES_FOLDER/log
  password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  echo "$password" >"$POSTGRES_FOLDER/password"
  : >"$log"
  if is_root; then chown -R nobody "$POSTGRES_FOLDER"; fi

  # A plain password, because SCRAM takes an unoptimised client a long time on every connection.
  LC_ALL=C as_postgres_user "$POSTGRES_BIN/initdb" --pgdata "$POSTGRES_FOLDER/data" --username postgres \
    --auth password --pwfile "$POSTGRES_FOLDER/password" --encoding UTF8 --no-sync >/dev/null ||
    die "PostgreSQL could not make a database in $POSTGRES_FOLDER."
  cat >>"$POSTGRES_FOLDER/data/postgresql.conf" <<SETTINGS
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
max_connections = 300
fsync = $1
SETTINGS

  # Binding is the only sure test of a free port. These are below the range that clients are given.
  for _ in 1 2 3 4 5; do
    port=$((20000 + RANDOM % 12000))
    if LC_ALL=C as_postgres_user "$POSTGRES_BIN/pg_ctl" start --wait --pgdata "$POSTGRES_FOLDER/data" \
      --log "$log" --options "-p $port" >/dev/null 2>&1; then
      export SETTLEMATE_TEST_POSTGRES=postgres://postgres:$password@127.0.0.1:$port/postgres
      return 0
    fi
  done
  cat "$log" >&2
  die "PostgreSQL did not start; its log is above."
}

stop_postgres() {
  [[ -n ${POSTGRES_FOLDER:-} ]] || return 0
  as_postgres_user "$POSTGRES_BIN/pg_ctl" stop --pgdata "$POSTGRES_FOLDER/data" --mode immediate >/dev/null 2>&1 || true
  rm -rf "$POSTGRES_FOLDER"
}
