//! Bank statements: SettleMate suggests what each credit is, and the owner decides.

mod columns;
mod deciding;
mod judging;
mod matching;
mod recognising;
mod statement;
mod text;

pub use columns::{AskedColumns, CHOOSE_COLUMNS};
pub use deciding::{CONFIRM_BANK_LINE, CONFIRM_LIKELY};
use serde::Deserialize;
use settlemate_domain::books::{AlertKind, BankLine, BankLineState, Claim, LikelyCredits, Payment, PaymentKind};
use settlemate_domain::fields::{Arguments, Field, Kind, optional};
use settlemate_domain::ledger::{Event, Posting, Source};
use settlemate_domain::page::Page;
use settlemate_domain::schedule::Debit;
use settlemate_domain::{Cents, Error};
use settlemate_store::{JobKind, Tx};
pub use statement::StatementOutcome;

use crate::ids::new_id;
use crate::ledger::{self, Origin, present};
use crate::owner::{Listing, listing};
use crate::{Actor, Engine, Result};

pub const BANK_LINE_FILTERS: &[Field] = &[optional("status", Kind::SomeOf(BankLineState::WORDS))];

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
    match before.state {
        BankLineState::Likely => tx.clear_alert(AlertKind::BankMatch, &line.id).await?,
        BankLineState::Returned => tx.clear_alert(AlertKind::BankReversal, &line.id).await?,
        _ => {}
    }
    Ok(tx.save_bank_line(before, line).await?)
}

/// Unless the bank took it back, the money did arrive, whoever it was wrongly put down to, so it is asked about again.
pub(crate) async fn reopen_line_behind(tx: &mut Tx, payment_id: &str) -> Result<()> {
    if let Some(line) = tx.bank_line_behind(payment_id).await? {
        let (state, why) = match line.state {
            BankLineState::Returned => {
                (BankLineState::Reversed, "The bank took it back, and its payment is reversed.".to_owned())
            }
            _ => (BankLineState::Possible, line.why.clone()),
        };
        save_line(tx, &line, &BankLine { state, why, payment_id: None, recorded_as: None, ..line.clone() }).await?;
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

/// A line for each amount, taken for nothing yet. The first keeps the line's id.
fn divided(line: &BankLine, amounts: &[Cents]) -> Vec<BankLine> {
    if let [_] = amounts {
        return vec![line.undecided()];
    }
    let part = |(index, &amount_cents): (usize, &Cents)| BankLine {
        id: if index == 0 { line.id.clone() } else { new_id("line") },
        amount_cents,
        part_of: line.part_of.clone().or_else(|| Some(line.id.clone())),
        whole_cents: line.whole_cents.or(Some(line.amount_cents)),
        ..line.undecided()
    };
    amounts.iter().enumerate().map(part).collect()
}

impl Engine {
    pub async fn likely_credits(&self, actor: &Actor) -> Result<LikelyCredits> {
        Ok(self.books(actor).await?.0.likely_credits().await?)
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
