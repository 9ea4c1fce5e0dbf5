# shellcheck shell=bash
# The servers and the business that the benchmarks load.

source "$ROOT/scripts/lib/build.sh"
source "$ROOT/scripts/lib/load.sh"

DEBITABLE=200

prepare_benchmark() {
  have wrk || apt_install wrk || die "the benchmark needs wrk (apt install wrk, or brew install wrk)."
  ensure_ps
  use_release_build
  # The caller's own settings would put made-up customers in real books, and write to them through a real mail server.
  unset DATABASE_URL SMTP_URL MAIL_FROM SETTLEMATE_PUBLIC_URL "${!PINCH_@}" "${!ELEVENLABS_@}" "${!TWILIO_@}"
}

# Waits for a server to print its address, and prints that.
address_in() {
  for _ in $(seq 5000); do
    grep -o -m 1 'http://127.0.0.1:[0-9]*' "$1" | head -n 1 | grep . && return
    sleep 0.002
  done
  die "a server did not start: $(cat "$1")"
}

start_server() {
  : >server.log
  "$SETTLEMATE_BIN" serve --backups 0 --addr 127.0.0.1:0 --simulator-url "$SIMULATOR_URL" >server.log 2>&1 &
  SERVER=$!
  URL=$(address_in server.log)
  curl --silent --fail "$URL/health" >/dev/null
}

stop_server() {
  kill "$SERVER"
  wait "$SERVER"
  # The clock goes on from where it was.
  unset SETTLEMATE_CLOCK
}

stop_servers() {
  # shellcheck disable=SC2046
  kill $(jobs -p) 2>/dev/null || true
  wait
  rm -rf "$WORK"
}

# The caller arranges for stop_servers to run on exit.
start_servers() {
  # Beside the build rather than in a temporary folder, which may be in memory and make every commit free.
  mkdir -p "$ROOT/target"
  WORK=$(mktemp -d "$ROOT/target/bench.XXXXXX")
  cd "$WORK" || exit
  export ADMIN_KEY=benchmark-admin-key SETTLEMATE_DATA=$WORK/data SETTLEMATE_AGENT_RATE=1000000
  export VOICE_SECRET=benchmark-voice-secret ELEVENLABS_AGENT_ID=agent ELEVENLABS_PHONE_NUMBER_ID=number
  export PINCH_WEBHOOK_SECRET=benchmark-webhook-secret
  # Noon on a Monday in Sydney, when a call is allowed.
  export SETTLEMATE_CLOCK=2027-03-01T01:00:00Z
  : >simulator.log
  "$SETTLEMATE_BIN" simulator --addr 127.0.0.1:0 >simulator.log 2>&1 &
  SIMULATOR_URL=$(address_in simulator.log)
  start_server
}

admin() {
  curl --silent --show-error --fail --header "Authorization: Bearer $ADMIN_KEY" "$URL/admin/$1" "${@:2}"
}

as_owner() {
  curl --silent --show-error --fail --cookie "$COOKIE" "$@"
}

# Every value of a JSON field, one to a line.
field() {
  grep -o "\"$1\":\"*[^\",}]*" | sed 's/.*:"*//'
}

# make_business CUSTOMERS INVOICES. Those in payers.txt can be debited, and those in others.txt cannot.
make_business() {
  awk -v customers="$1" -v invoices="$2" 'BEGIN {
    print "Customer,Email,Mobile,State,Invoice Number,Due Date,Amount,Description"
    for (n = 0; n < invoices; n++) {
      c = n % customers
      printf "Customer %d,c%d@example.com,04001%05d,NSW,INV-%06d,", c, c, c, n
      printf "%d/%d/2026,%d.50,Repairs\n", 1 + n % 28, 1 + n % 11, 100 + n % 900
    }
  }' >invoices.csv
  "$SETTLEMATE_BIN" import --today invoices.csv >/dev/null
  admin "payers?limit=$((2 * DEBITABLE + 10))" | field payerId >all.txt
  head -n "$DEBITABLE" all.txt >payers.txt
  tail -n +$((DEBITABLE + 1)) all.txt | head -n "$DEBITABLE" >others.txt
  local payer account='{"accountName":"A","bsb":"000000","accountNumber":"0000","givenBy":"A","method":"written"}'
  while read -r payer; do
    admin "payers/$payer/authorities" --data "$account" >/dev/null
  done <payers.txt
  local grant='{"agentId":"bench","name":"Benchmark","maxPerTransactionCents":2000000,"maxDailyCents":2000000000,"takesAuthorities":true}'
  AGENT_KEY=$(admin grants --data "$grant" | field agentKey)
  local tools
  tools=$(admin grants/bench | sed 's/.*"allowedTools":\[\([^]]*\)].*/\1/')
  admin grants/bench --request PATCH --data "{\"allowedTools\":[$tools,\"create_invoice\"]}" >/dev/null
  admin seed --request POST >/dev/null
  admin settings --request PATCH --data '{"callAgentId":"bench","name":"Benchmark"}' >/dev/null

  local owner='command=set_up&name=Owner&email=owner@example.com&password=benchmark-password'
  COOKIE=$(curl --silent --include --data "$owner&token=$(sed -n 's/.*token=//p' server.log)" "$URL/setup" |
    grep -o 'settlemate_session=[0-9a-f]*')
}

# Rings a customer who has not been rung yet, since a call's token lasts only twenty minutes.
place_call() {
  CALLS=$((${CALLS:-0} + 1))
  local payer
  payer=$(tail -n "$CALLS" all.txt | head -n 1)
  admin "payers/$payer" --request PATCH --data '{"identityWaived":true}' >/dev/null
  admin call --data "{\"payerId\":\"$payer\"}" >/dev/null
  CALL_TOKEN=$(curl --silent "$SIMULATOR_URL/simulator/voice/calls" | field secret__call_token | sort | tail -n 1)
}

# xero_export PREFIX INVOICES [EVERY]: all of Xero's columns, a year of invoices in order, and their customers at
# random. One invoice in EVERY has been paid.
xero_export() {
  head -n 1 "$ROOT/docs/samples/xero-invoices.csv"
  awk -v prefix="$1" -v invoices="$2" -v every="${3:-0}" 'BEGIN {
    srand(2027)
    for (n = 0; n < invoices; n++) {
      customer = int(rand() * invoices / 10); day = int(n * 308 / invoices); total = 100 + n % 900
      paid = every && n % every == 0
      printf "%s Trading %d,c%d@example.com,1 High St,,,,Sydney,NSW,2000,Australia,,,,,,,,,%s-%06d,,", prefix, customer, customer, prefix, n
      printf "%d/%d/2026,%d/%d/2026,,", 1 + day % 28, 1 + day / 28, 1 + day % 28, 2 + day / 28
      printf "%d.0000,0.0000,%d.0000,%d.0000,,Repairs and parts,1.0000,%d.0000,,%d.0000,", total, paid * total, !paid * total, total, total
      printf "200,GST on Income,0.0000,,,,,AUD,Sales invoice,Sent,%s\n", paid ? "Paid" : "Awaiting Payment"
    }
  }'
}

# signed_webhooks COUNT: a signature and a body on each line, as Pinch would send them now.
signed_webhooks() {
  perl -MDigest::SHA=hmac_sha256_hex -MTime::Local=timegm -e '
    my ($count, $now) = @ARGV;
    my ($year, $month, $day, $hour, $minute, $second) = $now =~ /(\d+)/g;
    my $at = timegm($second, $minute, $hour, $day, $month - 1, $year);
    for (1 .. $count) {
      my $id = sprintf "%08x%08x", rand 2**32, rand 2**32;
      my $body = qq({"Id":"evt_$id","Type":"bank-results","Data":{"Payments":[{"Id":"pmt_$id","Status":"approved"}]}});
      print "t=$at,v2=", hmac_sha256_hex("$at.$body", $ENV{PINCH_WEBHOOK_SECRET}), " $body\n";
    }' "$1" "$(curl --silent "$URL/health" | sed 's/.*"ts":"//')"
}
