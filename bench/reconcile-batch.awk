# Writes a seeded batch for the reconciler, in which about one invoice in four is not reconciled.
#   awk -v folder=F -v invoices=N -v format=json|jsonl|csv -f reconcile-batch.awk
# Prints how many invoices should come out reconciled.

# The same numbers from every awk, which rand() does not give.
function random(below) {
  seed = seed * 48271 % 2147483647
  return seed % below
}

# put(FILE, NAMES, VALUES), with the values apart by commas.
function put(name, names, values,    path, keys, cells, count, at, record) {
  path = folder "/" name "." format
  if (format == "csv") {
    if (!written[name]++) print names >path
    print values >path
    return
  }
  count = split(names, keys, ",")
  split(values, cells, ",")
  for (at = 1; at <= count; at++) record = record (at == 1 ? "{" : ", ") "\"" keys[at] "\": \"" cells[at] "\""
  if (format == "jsonl") print record "}" >path
  else printf "%s%s}", (written[name]++ ? ", " : "{\"" name "\": ["), record >path
}

function id(n) { return sprintf("inv-%08x-%d", n * 7919 % 2147483647, n) }
function due(n) { return 1000 + n * 7717 % 499000000 }
function amount(millionths) { return sprintf("%d.%06d", millionths / 1000000, millionths % 1000000) }
function time(day) { return sprintf("2026-07-%02dT%02d:%02d:%02dZ", day, random(24), random(60), random(60)) }

function new_hash(    text) {
  for (text = "0x"; length(text) < 66;) text = text sprintf("%08x", random(2147483647))
  return text
}

function pay(invoice, millionths, asset, network, hash, day) {
  put("payments", "payment_id,invoice_id,amount,asset,network,tx_hash,paid_at",
    sprintf("pay-%08d,%s,%s,%s,%s,%s,%s", ++receipts, invoice, amount(millionths), asset, network, hash, time(day)))
}

BEGIN {
  seed = 1
  for (n = 0; n < invoices; n++)
    put("invoices", "invoice_id,buyer,amount_due,asset,network,issued_at,expires_at",
      id(n) ",agent://buyer-" random(5000) "," amount(due(n)) ",USDC,base," time(1) "," time(8))

  # Stepping by a prime visits every invoice once, far from the order of the file.
  for (step = 0; step < invoices; step++) {
    n = step * 15485863 % invoices
    fate = random(40)
    if (fate == 0) continue
    hash = new_hash()
    paid = due(n) + (fate == 1 ? -500 : fate == 2 ? 500 : fate == 3 ? -1 : 0)
    pay(fate == 4 ? "gone-" n : id(n), paid, fate == 5 ? "DAI" : "USDC", fate == 6 ? "polygon" : "base", hash, fate == 7 ? 9 : 3)
    if (fate == 3) pay(id(n), 1, "USDC", "eip155:8453", new_hash(), 4)
    if (fate == 8) pay(id(n), paid, "USDC", "base", hash, 4)
    put("service_calls", "call_id,invoice_id,status,completed_at",
      sprintf("call-%08d,%s,%s,%s", n, id(n), fate == 9 ? "failed" : "delivered", time(5)))
    reconciled += (fate == 3 || fate > 9)
  }

  if (format == "json") for (name in written) print "]}" >(folder "/" name ".json")
  print reconciled
}
