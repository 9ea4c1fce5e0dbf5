//! Bank statements: SettleMate suggests what each credit is, and the owner decides.

mod matching;
mod statement;
mod text;

use serde::Deserialize;
use settlemate_domain::Error;
use settlemate_domain::books::{AlertKind, BankLine, BankLineState, Payment, PaymentKind};
use settlemate_domain::fields::{Arguments, Field, Kind, optional, required};
use settlemate_domain::page::Page;
use settlemate_domain::schedule::Debit;
use settlemate_store::{JobKind, Tx};

use crate::attempt::{Action, Attempt};
use crate::ledger::{self, present};
use crate::owner::{Listing, listing};
use crate::{Actor, Engine, Result};

const LINE: Field = required("lineId", Kind::Id);
pub const CONFIRM_BANK_LINE: &[Field] = &[
    LINE,
    optional("payerId", Kind::Id).about("Leave out, with invoiceIds, to take the suggestion."),
    optional("invoiceIds", Kind::Ids).about("By id or number."),
];
const DISMISS_BANK_LINE: &[Field] = &[LINE];
pub const BANK_LINE_FILTERS: &[Field] = &[optional("status", Kind::SomeOf(BankLineState::WORDS))];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Decision {
    line_id: String,
    payer_id: Option<String>,
    #[serde(default)]
    invoice_ids: Vec<String>,
}

#[derive(Deserialize)]
struct Filter {
    #[serde(default)]
    status: Vec<BankLineState>,
}

/// Asks for the open lines to be judged again, because the books have changed under them.
pub(crate) async fn match_again(tx: &mut Tx) -> Result<()> {
    Ok(tx.enqueue_now(JobKind::MatchBank, "").await?)
}

async fn save_line(tx: &mut Tx, before: &BankLine, line: &BankLine) -> Result<()> {
    if before.state == BankLineState::Likely {
        tx.clear_alert(AlertKind::BankMatch, &line.id).await?;
    }
    Ok(tx.save_bank_line(before, line).await?)
}

/// The money did arrive, whoever it was wrongly put down to, so its line is asked about again.
pub(crate) async fn reopen_line_behind(tx: &mut Tx, payment_id: &str) -> Result<()> {
    if let Some(line) = tx.bank_line_behind(payment_id).await? {
        save_line(tx, &line, &BankLine { state: BankLineState::Possible, payment_id: None, ..line.clone() }).await?;
    }
    match_again(tx).await
}

async fn line_to_decide(tx: &mut Tx, attempt: &mut Attempt, id: &str) -> Result<BankLine> {
    let line = tx.bank_line(id).await?.ok_or_else(|| Error::not_found("bank line"))?;
    attempt.entry.amount_cents = line.amount_cents;
    attempt.entry.result_id = Some(line.id.clone());
    Ok(line)
}

async fn confirm(tx: &mut Tx, attempt: &mut Attempt, decision: &Decision) -> Result<Payment> {
    let line = line_to_decide(tx, attempt, &decision.line_id).await?;
    let (payer_id, invoice_ids) = match (&decision.payer_id, decision.invoice_ids.first()) {
        (Some(payer_id), _) => (Some(payer_id.clone()), &decision.invoice_ids),
        (None, Some(first)) => {
            (Some(ledger::invoice_called(tx, first, "invoiceIds").await?.customer_id), &decision.invoice_ids)
        }
        (None, None) => (line.customer_id.clone(), &line.invoice_ids),
    };
    let unsaid = || Error::invalid_field("invoiceIds", "is required");
    let customer = attempt.customer(tx, &payer_id.ok_or_else(unsaid)?).await?;
    if let Some(payment_id) = &line.payment_id {
        if line.customer_id.as_ref() != Some(&customer.id) {
            return Err(Error::conflict(
                "That credit is already recorded for another customer. Reverse it there first.",
            )
            .into());
        }
        attempt.is_a_repeat_of(payment_id);
        return present(tx.payment(payment_id).await?);
    }
    if line.payout_id.is_some() {
        return Err(
            Error::conflict("That credit is a payout from Pinch, whose payments are in the books already.").into()
        );
    }
    let debit = Debit { date: line.date, amount: line.amount_cents };
    let mut payment = ledger::paid(tx, &customer.id, PaymentKind::Transfer, debit, &line.description);
    payment.entry_key = Some(payment.id.clone());
    let payment = ledger::receive(tx, payment, invoice_ids).await?;
    let confirmed = BankLine {
        state: BankLineState::Confirmed,
        why: String::new(),
        customer_id: Some(customer.id),
        invoice_ids: tx.allocations(&payment.id).await?.into_iter().map(|share| share.invoice_id).collect(),
        payment_id: Some(payment.id.clone()),
        ..line.clone()
    };
    save_line(tx, &line, &confirmed).await?;
    // Taking a suggestion changes no other, since each has already been left its own invoices.
    if (line.state, &line.invoice_ids) != (BankLineState::Likely, &confirmed.invoice_ids) {
        match_again(tx).await?;
    }
    attempt.entry.result_id = Some(payment.id.clone());
    Ok(payment)
}

async fn dismiss(tx: &mut Tx, attempt: &mut Attempt, decision: &Decision) -> Result<BankLine> {
    let line = line_to_decide(tx, attempt, &decision.line_id).await?;
    attempt.entry.customer_id.clone_from(&line.customer_id);
    if line.payment_id.is_some() {
        return Err(Error::conflict("That credit is recorded as a payment. Reverse the payment first.").into());
    }
    let dismissed = BankLine {
        state: BankLineState::Dismissed,
        why: String::new(),
        customer_id: None,
        customer_name: None,
        invoice_ids: Vec::new(),
        payout_id: None,
        ..line.clone()
    };
    save_line(tx, &line, &dismissed).await?;
    if line.state == BankLineState::Likely {
        match_again(tx).await?;
    }
    Ok(dismissed)
}

impl Engine {
    /// Records a credit as a customer's transfer.
    pub async fn confirm_bank_line(&self, actor: &Actor, arguments: &Arguments) -> Result<Payment> {
        let action = Action::Owner("admin_confirm_bank_line", CONFIRM_BANK_LINE);
        let payment = self.attempt(actor, action, arguments, confirm).await?;
        self.confirm_stops(&payment.customer_id).await?;
        Ok(payment)
    }

    /// Says that a credit pays no invoice here. It can still be confirmed later.
    pub async fn dismiss_bank_line(&self, actor: &Actor, arguments: &Arguments) -> Result<BankLine> {
        self.attempt(actor, Action::Owner("admin_dismiss_bank_line", DISMISS_BANK_LINE), arguments, dismiss).await
    }

    pub async fn bank_lines(&self, actor: &Actor, arguments: &Arguments) -> Result<Page<BankLine>> {
        let (mut db, _) = self.books(actor).await?;
        let Listing::<Filter> { filter, page } = listing(BANK_LINE_FILTERS, arguments)?;
        let states = if filter.status.is_empty() { BankLineState::ALL } else { &filter.status };
        Ok(db.bank_line_page(states, &page).await?)
    }

    pub async fn bank_line(&self, actor: &Actor, id: &str) -> Result<BankLine> {
        Ok(self.books(actor).await?.0.bank_line(id).await?.ok_or_else(|| Error::not_found("bank line"))?)
    }
}
