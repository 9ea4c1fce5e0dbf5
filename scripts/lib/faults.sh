# shellcheck shell=bash
# The faults that scripts/plant-faults plants.

# Runs COMMAND for each fault with its name, its file under crates/, an expression there, what takes that expression's
# place, and the tests that must then fail. A rule that is checked in two places takes two lines with one name.
each_fault() {
  local money=engine/src/collecting/money ledger=domain/src/ledger decision=domain/src/decision
  local promises=the_promises_hold books=the_books_are_exact

  "$1" no-nonce $money/send.rs 'order.request.nonce.clone()' 'crate::ids::new_id("req")' $promises
  "$1" no-deduplication $money/hold.rs 'instruction.idempotency_key.map(str::to_owned)' 'None' $promises
  "$1" no-allowance-hold $money/hold.rs 'tx.hold_allowance(actor.id(), requested.total()).await?' '' $promises
  "$1" no-balance-hold $money/hold.rs 'tx.add_debit(&payment, &reserved).await?' 'tx.add_debit(&payment, &[]).await?' $promises

  "$1" void-strands-money $ledger/invoices.rs '-self.invoice(at).balance()' 'Cents::ZERO' \
    money_follows_an_invoice the_money_on_a_paid_duplicate $books
  "$1" banked-debit-reserves-nothing $ledger/settle.rs 'self.reserve_for_unstoppable(&debits, &open)' '' \
    a_debit_with_the_bank_reserves $books
  "$1" namesakes-are-one engine/src/books/import/customers.rs 'agree(email.as_deref(), mobile.as_deref(), theirs).or_else(present)' \
    'None' a_namesake_who_is_alone
  "$1" rename-ignored engine/src/books/import/customers.rs 'after.name.clone_from(&theirs.name)' '' a_new_name_at_the_same_address
  "$1" total-ignored $ledger/extract.rs 'is_new_total.then_some(listed.total)' 'None' a_higher_total_is_applied $books
  "$1" never-stale $money/hold.rs 'tx.snapshot().business.has_fresh_books(tx.now())' 'true' an_agent_cannot_debit_on_old_books
  "$1" left-out-ignored $ledger/extract.rs 'left_out.push(at)' '' an_invoice_that_is_left_out $books
  "$1" no-doubt $ledger/settle.rs 'self.make_room(at, amount, true)' 'Cents::ZERO' a_total_that_may_be_our_payment $books
  "$1" total-explains-every-line engine/src/books/bank/mod.rs 'posting.filter(is_no_new_money)' 'posting'
  "$1" total-explains-every-line engine/src/books/bank/matching/mod.rs 'self.use_up_unidentified(&customer_id, &invoice_ids, line)' '' \
    what_an_export_shows_as_paid
  "$1" bank-line-counts-twice $ledger/receipts.rs 'it.last_shown() >= *debit_date' 'false' a_transfer_that_the_export_showed $books
  "$1" twin-is-offered engine/src/books/bank/matching/mod.rs 'adding_up(&shown, amount).or_else(|| adding_up(&shown, amount - spare))' \
    'None' the_transfer_for_a_paid_invoice
  "$1" overpayment-is-new-credit $ledger/extract.rs 'kind == CreditKind::Payment' 'false' an_overpayment_in_the_export
  "$1" deposit-counts-twice engine/src/books/bank/matching/recorded.rs 'payment.amount_cents == line.amount_cents' 'false' a_cheque_and_its_deposit $books
  "$1" collection-counts-twice $ledger/totals.rs 'self.uncertain_lines(at, as_at)' 'Vec::new()' a_payment_on_other_invoices $books
  "$1" goodwill-outlives-bounce $ledger/refunds.rs '-self.payment(at).value()' 'Cents::ZERO' a_bounce_after_a_goodwill $books
  "$1" moved-money-outlives-bounce $ledger/refunds.rs 'self.move_back(moved, short.take(self.payment(moved).received_cents))' '' \
    a_bounce_reopens_the_other
  "$1" bounce-is-always-owing engine/src/ledger/bounce.rs 'present(tx.customer(&payment.customer_id).await?)?.balance_cents.is_positive()' \
    'true' a_transfer_after_a_bounce
  "$1" refund-is-not-shown $ledger/refunds.rs 'self.payment_mut(at).refunding_cents += amount' '' a_refund_that_is_owing_again
  "$1" always-replaces $decision/replacement.rs 'total <= free' 'false' two_debits_that_both_fit
  "$1" plan-only-for-overdue $decision/account.rs '[false, true]' '[false, false]' a_plan_can_be_for_what_is_not_yet_due
  "$1" debit-is-never-lowered $ledger/settle.rs 'is_scheduled && payment.authority_id.is_some()' 'false' a_small_transfer_lowers
  "$1" debit-runs-on $ledger/settle.rs 'reserved >= from' 'true' lowering_an_invoice_lowers_its_debit $books
  "$1" key-is-forgotten engine/src/idempotency.rs 'tx.add_creation(record).await?' '' \
    an_invoice_that_is_sent_twice a_customer_who_is_sent_twice
}
