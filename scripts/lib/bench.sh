# shellcheck shell=bash
# What scripts/bench is made of.

DEBITABLE=200

# Waits for a server to print its address, and prints that.
address_in() {
  for _ in $(seq 200); do
    grep -o -m 1 'http://127.0.0.1:[0-9]*' "$1" | head -n 1 | grep . && return
    sleep 0.05
  done
  die "a server did not start: $(cat "$1")"
}

stop_servers() {
  kill "${SERVER:-}" "${SIMULATOR:-}" 2>/dev/null || true
  wait
  rm -rf "$WORK"
}

start_servers() {
  # Beside the build rather than in a temporary folder, which may be in memory and make every commit free.
  mkdir -p "$ROOT/target"
  WORK=$(mktemp -d "$ROOT/target/bench.XXXXXX")
  trap stop_servers EXIT
  cd "$WORK" || exit
  export ADMIN_KEY=benchmark-admin-key SETTLEMATE_DATA=$WORK/data SETTLEMATE_AGENT_RATE=1000000
  export VOICE_SECRET=benchmark-voice-secret ELEVENLABS_AGENT_ID=agent ELEVENLABS_PHONE_NUMBER_ID=number
  # Noon on a Monday in Sydney, when a call is allowed.
  export SETTLEMATE_CLOCK=2027-03-01T01:00:00Z
  touch simulator.log server.log
  "$SETTLEMATE_BIN" simulator --addr 127.0.0.1:0 >simulator.log 2>&1 &
  SIMULATOR=$!
  SIMULATOR_URL=$(address_in simulator.log)
  "$SETTLEMATE_BIN" serve --addr 127.0.0.1:0 --simulator-url "$SIMULATOR_URL" >server.log 2>&1 &
  SERVER=$!
  URL=$(address_in server.log)
}

admin() {
  curl --silent --show-error --fail --header "Authorization: Bearer $ADMIN_KEY" "$URL/admin/$1" "${@:2}"
}

# Every value of a JSON field, one to a line.
field() {
  grep -o "\"$1\":\"*[^\",}]*" | sed 's/.*:"*//'
}

timed() {
  local TIMEFORMAT="$1: %2R s"
  time "${@:2}" >/dev/null
}

make_business() {
  awk -v customers="$1" -v invoices="$2" 'BEGIN {
    print "Customer,Email,Invoice Number,Due Date,Amount,Description"
    for (n = 0; n < invoices; n++) {
      c = n % customers
      printf "Customer %d,c%d@example.com,INV-%06d,%d/%d/2026,%d.50,Repairs\n", c, c, n, 1 + n % 28, 1 + n % 11, 100 + n % 900
    }
  }' >invoices.csv
  timed "import of $2 invoices" "$SETTLEMATE_BIN" import invoices.csv
  admin "payers?limit=$DEBITABLE" | field payerId >payers.txt
  local payer account='{"accountName":"A","bsb":"000000","accountNumber":"0000","givenBy":"A","method":"written"}'
  while read -r payer; do
    admin "payers/$payer/authorities" --data "$account" >/dev/null
  done <payers.txt
  local grant='{"agentId":"bench","name":"Benchmark","maxPerTransactionCents":200000,"maxDailyCents":1000000000}'
  AGENT_KEY=$(admin grants --data "$grant" | field agentKey)
  admin seed --request POST >/dev/null
  admin settings --request PATCH --data '{"callAgentId":"bench"}' >/dev/null

  payer=$(head -n 1 payers.txt)
  admin "payers/$payer" --request PATCH --data '{"mobile":"0400000900","state":"NSW","identityWaived":true}' >/dev/null
  local owner='command=set_up&name=Owner&email=owner@example.com&password=benchmark-password'
  COOKIE=$(curl --silent --include --data "$owner&token=$(sed -n 's/.*token=//p' server.log)" "$URL/setup" |
    grep -o 'settlemate_session=[0-9a-f]*')
}

# load LABEL PATH EXPECTED [HEADER [BODY]]: one run, at 32 connections unless told. The first is what the others are a share of.
load() {
  local result rate p50 p99 wrong memory
  result=$(wrk --threads 1 --connections "${CONNECTIONS:-32}" --duration "${SECONDS_EACH:-10}s" --timeout 10s --script "$ROOT/bench/load.lua" \
    --header "Content-Type: application/json" --header "X-Voice-Secret: $VOICE_SECRET" \
    --header "${4:-Accept: */*}" "$URL/$2" -- "$3" ${5:+"$5" payers.txt} | grep '^result')
  read -r _ rate p50 p99 wrong <<<"$result"
  ((wrong == 0)) || die "$1: $wrong replies were wrong or missing. $(tail -n 3 server.log)"
  [[ $2 != health ]] || HEALTH=$rate
  memory=$(ps -o rss= -p "$SERVER")
  printf '%-40s %9d %8d%% %8s %8s %7d\n' "$1" "$rate" $((100 * rate / ${HEALTH:-$rate})) "$p50" "$p99" $((memory / 1024))
}

tool() {
  load "$1" mcp "$2" "Authorization: Bearer $AGENT_KEY" '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{'"$3"'}}'
}

rest() {
  load "$1" "admin/$3" "\"$2\":[{" "Authorization: Bearer $ADMIN_KEY"
}

# voice LABEL PATH EXPECTED BODY, on a call that is placed the first time it is needed.
voice() {
  if [[ -z ${CALL_TOKEN:-} ]]; then
    admin call --data "{\"payerId\":\"$(head -n 1 payers.txt)\"}" >/dev/null
    CALL_TOKEN=$(curl --silent "$SIMULATOR_URL/simulator/voice/calls" | field secret__call_token)
  fi
  load "$1" "voice/$2" "$3" "X-Call-Token: $CALL_TOKEN" "$4"
}

# One request at a time, so that its latency is the time taken to draw the page.
page() {
  CONNECTIONS=1 SECONDS_EACH=2 load "page /$1" "$2" "</html>" "Cookie: $COOKIE"
}
