//! Bank statements: SettleMate suggests what each credit is, and the owner decides.

mod matching;
mod statement;
mod text;

use jiff::civil::Date;
use serde::Deserialize;
use settlemate_domain::books::{AlertKind, BankLine, BankLineState, Claim, Payment, PaymentKind};
use settlemate_domain::fields::{Arguments, Field, Kind, optional, required};
use settlemate_domain::ledger::{Answers, Event, LineKind, Posting, Source};
use settlemate_domain::page::Page;
use settlemate_domain::schedule::Debit;
use settlemate_domain::{Cents, Error};
use settlemate_store::{JobKind, Tx};

use self::matching::days_from;
use crate::attempt::{Action, Attempt};
use crate::ledger::{self, Origin, present};
use crate::owner::{Listing, listing};
use crate::{Actor, Engine, Result};

const LINE: Field = required("lineId", Kind::Id);
pub const CONFIRM_BANK_LINE: &[Field] = &[
    LINE,
    optional("payerId", Kind::Id).about("Leave out, with invoiceIds, to take the suggestion."),
    optional("invoiceIds", Kind::Ids).about("By id or number."),
    optional("isSeparate", Kind::Flag).about("True if it is another payment than the one that the books seem to have."),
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
    #[serde(default)]
    is_separate: bool,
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
        save_line(
            tx,
            &line,
            &BankLine { state: BankLineState::Possible, payment_id: None, recorded_as: None, ..line.clone() },
        )
        .await?;
    }
    match_again(tx).await
}

/// A line as a transfer from a customer. Its key starts with the line's id.
fn as_transfer(
    tx: &Tx,
    line: &BankLine,
    customer_id: &str,
    invoice_ids: Vec<String>,
    is_from_bank: bool,
) -> (String, Event) {
    let debit = Debit { date: line.date, amount: line.amount_cents };
    let payment = ledger::paid(tx, customer_id, PaymentKind::Transfer, debit, &line.description);
    let payment = Payment { entry_key: Some(format!("{} {}", line.id, payment.id)), ..payment };
    (payment.id.clone(), Event::Received { payment: payment.into(), invoice_ids, is_from_bank })
}

/// Ties a line that is in the books already to its payment, so that no other line can be taken for that one. If the
/// accounts showed it, the line takes the place of their unidentified money, which changes no balance.
async fn tie(tx: &mut Tx, line: &BankLine) -> Result<BankLine> {
    let customer_id = present(line.customer_id.as_deref())?;
    let why = "It may be money that is in the books already.".to_owned();
    let overtaken = BankLine { state: BankLineState::Likely, why, recorded_as: None, ..line.clone() };
    if let Some(id) = &line.recorded_as {
        let is_free = tx.bank_line_behind(id).await?.is_none() && ledger::current(tx, id).await?.claim() == Claim::Paid;
        return Ok(if is_free { line.clone() } else { overtaken });
    }
    let (id, event) = as_transfer(tx, line, customer_id, line.invoice_ids.clone(), true);
    let origin = Origin::system(Source::Bank).through(Source::Bank, &line.id);
    let posting = ledger::work_out(tx, &origin, customer_id, event).await.ok();
    let is_no_new_money =
        |it: &Posting| it.entries.iter().map(|it| it.kind.effect(it.amount_cents)).sum::<Cents>() == Cents::ZERO;
    let Some(mut posting) = posting.filter(is_no_new_money) else { return Ok(overtaken) };
    ledger::save(tx, &mut posting).await?;
    Ok(BankLine { recorded_as: Some(id), ..line.clone() })
}

/// Undoes [`tie`], for a line that the owner says is something else.
async fn untie(tx: &mut Tx, origin: &Origin, line: &BankLine) -> Result<()> {
    let Some(payment) = tx.payment(line.recorded_as.as_deref().unwrap_or_default()).await? else { return Ok(()) };
    if payment.entry_key.is_some_and(|key| key.starts_with(&line.id)) {
        let reason = "The line of the statement is another payment".to_owned();
        let event = Event::Reversed { payment_id: payment.id, reason, is_still_paid: true };
        ledger::post(tx, origin, &payment.customer_id, event).await?;
    }
    Ok(())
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
    let invoices = ledger::invoices_named(tx, &customer.id, invoice_ids).await?;
    if let Some(position) = invoices.iter().position(|invoice| invoice.customer_id != customer.id) {
        let problem = format!("item {} is not one of this customer's invoices", position + 1);
        return Err(Error::invalid_field("invoiceIds", problem).into());
    }
    let recorded = match &line.recorded_as {
        _ if decision.is_separate => None,
        Some(id) => tx.payment(id).await?.filter(|payment| payment.customer_id == customer.id),
        None => {
            let by_hand = tx.recorded_by_hand(Date::ZERO, Some(&customer.id)).await?.into_iter();
            by_hand.filter(|it| days_from(it, &line).is_some()).min_by_key(|it| days_from(it, &line))
        }
    };
    let payment = match recorded {
        Some(payment) => {
            tx.warnings
                .push(format!("It is in the books already, as {}, so nothing more comes off.", payment.in_words()));
            payment
        }
        None => {
            let origin = Origin::of(attempt).through(Source::Bank, &line.id);
            untie(tx, &origin, &line).await?;
            let invoice_ids = invoices.into_iter().map(|invoice| invoice.id).collect();
            let (id, event) = as_transfer(tx, &line, &customer.id, invoice_ids, !decision.is_separate);
            ledger::post(tx, &origin, &customer.id, event).await?;
            if decision.is_separate {
                let mut answers = Answers::default();
                answers.by_id.insert(LineKind::SamePayment.line_id(&id), false);
                ledger::post(tx, &origin, &customer.id, Event::Answered { customer_id: customer.id.clone(), answers })
                    .await?;
            }
            ledger::current(tx, &id).await?
        }
    };
    let confirmed = BankLine {
        state: BankLineState::Confirmed,
        why: String::new(),
        customer_id: Some(customer.id),
        invoice_ids: tx.allocations(&payment.id).await?.into_iter().map(|share| share.invoice_id).collect(),
        payment_id: Some(payment.id.clone()),
        recorded_as: None,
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
    untie(tx, &Origin::of(attempt).through(Source::Bank, &line.id), &line).await?;
    let dismissed = BankLine {
        recorded_as: None,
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
