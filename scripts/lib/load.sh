# shellcheck shell=bash
# The ways to load a path and time it. Each checks every reply, and prints one row.

# ONLY is a pattern that a row's label must match. /health is always run, because the rest are a share of it.
is_wanted() {
  [[ $1 == /health || $1 =~ ${ONLY:-.} ]]
}

load_heading() {
  printf '\n%-52s %9s %9s %8s %8s %5s\n' "$1" "a second" "of health" "p50 ms" "p99 ms" MB
}

# load_row LABEL RATE P50 P99
load_row() {
  [[ $1 != /health ]] || HEALTH=$2
  printf '%-52s %9d %8d%% %8s %8s %5d\n' "$1" "$2" $((100 * $2 / ${HEALTH:-$2})) "$3" "$4" $(($(ps -o rss= -p "$SERVER") / 1024))
}

# run_wrk CONNECTIONS DURATION PATH EXPECTED HEADER [BODY [FILE]]. Run it in a subshell.
run_wrk() {
  exec wrk --threads 1 --connections "$1" --duration "$2" --timeout 60s --script "$ROOT/bench/load.lua" \
    --header "Content-Type: application/json" --header "X-Voice-Secret: $VOICE_SECRET" \
    --header "Connection: ${KEEP:-keep-alive}" --header "$5" "$URL/$3" -- "$4" ${6:+"$6" "${7:-payers.txt}"}
}

# load LABEL PATH EXPECTED HEADER [BODY [FILE]]: at 32 connections unless told. See bench/load.lua for the last two.
load() {
  is_wanted "$1" || return 0
  local rate p50 p99 wrong example
  read -r _ rate p50 p99 _ wrong example < <(run_wrk "${CONNECTIONS:-32}" "${SECONDS_EACH:-5}s" "${@:2}" | grep '^result')
  ((wrong == 0)) || die "$1: $wrong replies were wrong or missing. $example $(tail -n 3 server.log)"
  load_row "$1" "$rate" "$p50" "$p99"
}

rpc() {
  printf '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"%s","arguments":{%s}}}' "$1" "$2"
}

# tool "NAME, note" EXPECTED ARGUMENTS [FILE]
tool() {
  load "MCP $1" mcp "$2" "Authorization: Bearer $AGENT_KEY" "$(rpc "${1%%,*}" "$3")" "${4:-}"
}

# The same for a tool that can be called only once for each line of FILE. The replies are left in replies/.
tool_once() {
  is_wanted "MCP $1" || return 0
  local item count=0 body seconds wrong TIMEFORMAT=%3R
  rm -rf replies && mkdir replies
  body=$(rpc "${1%%,*}" "$3")
  while read -r item; do
    ((count++ == 0)) || echo next
    printf 'url = %s/mcp\noauth2-bearer = %s\ndata = %s\noutput = replies/%d\nwrite-out = "%%{time_total}\\n"\n' \
      "$URL" "$AGENT_KEY" "${body//ITEM/$item}" "$count"
  done <"$4" >requests.txt
  seconds=$({ time curl --no-progress-meter --parallel --parallel-immediate --parallel-max 32 --config requests.txt >times.txt; } 2>&1)
  wrong=$(grep -rL -F "$2" replies | head -n 1) || true
  [[ -z $wrong ]] || die "$1: a reply was wrong. $(cat "$wrong")"
  # shellcheck disable=SC2046
  load_row "MCP $1" $(sort -n times.txt | awk -v seconds="$seconds" '{ ms[NR] = 1000 * $1 }
    END { printf "%d %.1f %.1f", NR / seconds, ms[int(NR * 0.5)], ms[int(NR * 0.99)] }')
}

# rest PATH EXPECTED. An id in the path is left out of the label.
rest() {
  SECONDS_EACH=1 load "REST $(sed -E 's/[a-z]+_[0-9a-f]{21}/ID/g' <<<"$1")" "admin/$1" "$2" "Authorization: Bearer $ADMIN_KEY"
}

# voice LABEL PATH EXPECTED [BODY]
voice() {
  load "$1" "voice/$2" "$3" "X-Call-Token: $CALL_TOKEN" "${4:-}"
}

# One request at a time, so that its latency is the time taken to draw the page.
page() {
  CONNECTIONS=1 SECONDS_EACH=1 load "page /$(sed -E 's/[a-z]+_[0-9a-f]{21}/ID/g' <<<"$1")" "$1" "</html>" "Cookie: $COOKIE"
}

job_heading() {
  printf '\n%-52s %9s %9s %8s %8s %8s\n' "$1" seconds "calls/s" "p50 ms" "p99 ms" slowest
}

# timed LABEL COMMAND...
timed() {
  is_wanted "$1" || return 0
  local TIMEFORMAT=%3R
  { time "${@:2}" >output.txt 2>&3; } 3>&2 2>seconds.txt
  printf '%-52s %9s' "$1" "$(<seconds.txt)"
  [[ -n ${CALLER:-} ]] || echo
}

# beside_calls LABEL COMMAND...: times it while four callers each use a voice tool, pausing PAUSE_MS between uses.
beside_calls() {
  is_wanted "$1" || return 0
  local CALLER rate p50 p99 slowest wrong
  PAUSE_MS=${PAUSE_MS-80} run_wrk 4 10m voice/tool '"ok":true' "X-Call-Token: $CALL_TOKEN" '{"tool":"list_overdue"}' >calls.txt &
  CALLER=$!
  sleep 0.1
  timed "$@"
  kill -INT "$CALLER"
  wait "$CALLER"
  read -r _ rate p50 p99 slowest wrong _ < <(grep '^result' calls.txt)
  ((wrong == 0)) || die "$1: $wrong calls were not answered."
  printf ' %9d %8s %8s %8s\n' "$rate" "$p50" "$p99" "$slowest"
}
