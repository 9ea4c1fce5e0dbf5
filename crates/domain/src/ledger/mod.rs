//! The ledger: what each customer owes, as a list of entries that only grows.
//!
//! [`post`] is the only way in which a balance changes. It is pure, so tools, forms, imports, Pinch and the bank all
//! get the same answer. The amounts on invoices and payments are caches of the entries, which [`verify()`] recomputes.
//!
//! In these modules, "the accounts" is the business's own accounting system, "a file" is an export from it, and "here"
//! is SettleMate. A "line" is one true-or-false [`QuestionLine`] for the owner. An amount is "in doubt" while a line
//! about it is open: it stays in the balance, and is neither chased nor debited.

mod answers;
mod book;
mod debits;
mod differences;
mod entry;
mod event;
mod extract;
mod invoices;
mod linked;
mod moves;
mod pairing;
mod posting;
mod presumptions;
mod question;
mod receipts;
mod refunds;
mod settle;
mod totals;
mod verify;

pub use differences::{Cause, causes};
pub use entry::{Entry, EntryKind, Source, StatementLine};
pub use event::{Event, Refund, RefundTerms};
pub use extract::{CreditKind, Extract, ListedCredit, ListedInvoice};
pub use invoices::Amendment;
pub use posting::{Accounts, Change, Context, CreditNote, DebitCut, Posting, Share};
pub use question::{Answers, LineKind, Question, QuestionKind, QuestionLine};
pub use refunds::refund_debt_id;
pub use verify::verify;

use self::book::Book;
use crate::Error;

/// Works out what `event` does to `accounts`: the entries, the debits to stop or lower, and the questions to ask.
pub fn post(event: Event, accounts: Accounts, context: &Context) -> Result<Posting, Error> {
    let is_self_contained = event.is_self_contained();
    let keeps_debits = context.awaits_review && event.is_news_of_a_debit();
    let mut book = Book::open(accounts, context)?;
    match event {
        Event::Invoiced(invoice) => drop(book.raise(*invoice)),
        Event::Amended(amendment) => book.amend(amendment)?,
        Event::Voided { invoice_id } => book.void(book.find_invoice(&invoice_id)?),
        Event::Superseded { invoice_id } => book.supersede(book.find_invoice(&invoice_id)?),
        Event::Received { payment, invoice_ids, is_from_bank } => book.receive(*payment, &invoice_ids, is_from_bank)?,
        Event::DebitFound { payment, invoice_ids } => book.take_in_debit(*payment, &invoice_ids)?,
        Event::DebitChanged { after, .. } => book.restate_debit(*after)?,
        Event::DebitsReplaced { old_ids, new_ids } => book.transfer_reservations(&old_ids, &new_ids)?,
        Event::DebitPutBack(payment) => book.put_back(*payment)?,
        Event::SetAside { payment_id, amount } => book.set_aside(book.find_payment(&payment_id)?, amount),
        Event::Reversed { payment_id, reason, is_still_paid } => {
            book.reverse(book.find_payment(&payment_id)?, &reason, is_still_paid);
        }
        Event::RefundMade(refund) => book.refund(&refund)?,
        Event::RefundEnded { refund, has_failed } => book.end_refund(&refund, has_failed)?,
        Event::PaymentMoved { payment_id, invoice_ids, amount } => {
            book.move_payment(&payment_id, &invoice_ids, amount)?
        }
        Event::Readdressed { invoice_ids, customer_id } => book.readdress(&invoice_ids, &customer_id)?,
        Event::Merged { from_id, into_id } => book.merge(&from_id, &into_id),
        Event::Extracted(extract) => book.take_in_extract(*extract)?,
        Event::Mirrored(mirror) => book.take_in_mirror(&mirror)?,
        Event::ListedElsewhere { invoice_ids, line } => book.list_elsewhere(&invoice_ids, *line)?,
        Event::Answered { customer_id, answers } => book.answer(&customer_id, &answers),
        Event::Reviewed => {}
    }
    if !is_self_contained {
        book.settle(keeps_debits);
    }
    Ok(book.close())
}
