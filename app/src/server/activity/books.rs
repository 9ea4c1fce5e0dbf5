//! Sentences for entries by hand, refunds, the bank and the reconciler.

use serde_json::Value;
use settlemate_domain::Cents;

use super::parts::{FIND, Parts, Phrase, RECORD};
use crate::format::spaced;

pub(super) fn phrase(parts: &Parts<'_>) -> Option<Phrase> {
    let (customer, of) = (parts.customer(), parts.amount(" of "));
    let (verb, rest) = match parts.0.tool.as_str() {
        "admin_record_payment" => {
            let what = match parts.text("kind", "") {
                "transfer" => "a transfer",
                "cash" => "a cash payment",
                "credit" => "a credit note",
                "write_off" => "a write-off",
                _ => "a payment",
            };
            (RECORD, format!("{what}{of} for {customer}"))
        }
        "admin_reverse_payment" => (("reverse", "reversed"), format!("an entry{of} for {customer}")),
        "admin_move_payment" => (
            ("move", "moved"),
            format!("a payment{of} from {customer} to {}", parts.invoice().replace("an invoice", "other invoices")),
        ),
        "admin_return_overpayment" => (RECORD, format!("that an overpayment{of} was sent back to {customer}")),
        "admin_answer" => {
            let about = parts.0.payer_name.as_ref().map(|name| format!(" about {name}")).unwrap_or_default();
            (
                ("answer", "answered"),
                parts.count("answered", "question").unwrap_or_else(|| "questions".to_owned()) + &about,
            )
        }
        "admin_confirm_books" => (("confirm", "confirmed"), "that the books are still right".to_owned()),
        "debit_lowered" => {
            let before = parts.value("previousAmountCents").and_then(Value::as_i64);
            let before = before.map(|cents| format!(" of {}", Cents(cents))).unwrap_or_default();
            (("lower", "lowered"), format!("a debit{before} from {customer}{}", parts.amount(" to ")))
        }
        "admin_refund" => (("refund", "refunded"), format!("{customer}{}", parts.amount(" "))),
        "refund_status" => {
            let status = spaced(parts.text("status", "changed"));
            (("see", "saw"), format!("that a refund{of} to {customer} was {}", status.replace("failed", "not made")))
        }
        "admin_set_aside" => (("set", "set"), format!("aside a payment{of} from {customer}")),
        "admin_add_statement" => {
            let credits = parts.count("newCredits", "new credit").unwrap_or_else(|| "credits".to_owned());
            (("read", "read"), format!("{credits} from {}", parts.text("file", "a statement")))
        }
        "admin_confirm_bank_line" => (("confirm", "confirmed"), format!("a transfer{of} from {customer}")),
        "admin_confirm_likely" => (
            ("confirm", "confirmed"),
            parts.count("credits", "likely credit").unwrap_or_else(|| "the likely credits".to_owned()),
        ),
        "admin_statement_columns" => {
            (("choose", "chose"), format!("the columns of {}", parts.text("file", "a statement")))
        }
        "admin_remove_report" => (("remove", "removed"), "a report on uploaded files".to_owned()),
        "admin_dismiss_bank_line" => (("ignore", "ignored"), format!("a bank credit{of}")),
        "admin_resolve" => {
            let verb = match parts.text("action", "") {
                "match" => ("match", "matched"),
                "refunded" => ("mark as refunded", "marked as refunded"),
                _ => ("accept", "accepted"),
            };
            let note = parts.value("note").map(|_| format!(" (“{}”)", parts.text("note", ""))).unwrap_or_default();
            (verb, format!("an exception{of}{note}"))
        }
        "reconcile_files" => {
            let invoices = parts.count("invoices", "invoice").unwrap_or_else(|| "invoices".to_owned());
            (("reconcile", "reconciled"), format!("{invoices} from uploaded files"))
        }
        "admin_pull_pinch" => (("pull", "pulled"), "in what Pinch already has".to_owned()),
        "admin_confirm_account" => (("vouch", "vouched"), format!("for an authority to debit {customer}")),
        "admin_restore" => (("restore", "restored"), "the books from a backup, which stopped every agent".to_owned()),
        "admin_move" => (("move", "moved"), "the books to PostgreSQL".to_owned()),
        "payer_linked" => (FIND, format!("{customer} in Pinch")),
        "payment_found" => (FIND, format!("a payment{of} from {customer} that was set up in Pinch")),
        _ => return None,
    };
    Some(Phrase(verb, rest))
}
