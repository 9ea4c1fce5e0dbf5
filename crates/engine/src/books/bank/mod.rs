//! Bank statements: SettleMate suggests what each credit is, and the owner decides.

pub mod columns;
pub mod deciding;
mod judging;
mod matching;
mod recognising;
pub mod statement;
mod text;

use settlemate_domain::books::{AlertKind, BankLine, BankLineState, Claim, LikelyCredits, Payment, PaymentKind};
use settlemate_domain::id::{BankLineId, CustomerId, InvoiceId, PaymentId};
use settlemate_domain::ledger::{Event, Posting, Source};
use settlemate_domain::page::PageRequest;
use settlemate_domain::schedule::Debit;
use settlemate_domain::{Cents, Error, input, page};
use settlemate_store::Tx;

use crate::attempt::{Access, Attempt};
use crate::books::Books;
use crate::ids::new_id;
use crate::ledger::{Origin, match_again, present};
use crate::operation::{Operation, Route};
use crate::{Actor, Result, ledger};

async fn save_line(tx: &mut Tx, before: &BankLine, line: &BankLine) -> Result<()> {
    match before.state {
        BankLineState::Likely => tx.clear_alert(AlertKind::BankMatch, &line.id).await?,
        BankLineState::Returned => tx.clear_alert(AlertKind::BankReversal, &line.id).await?,
        _ => {}
    }
    Ok(tx.save_bank_line(before, line).await?)
}

/// Updates the bank line of a payment that has been reversed. Unless the bank took the money back, it did arrive, so
/// the owner is asked again whose it is.
pub(crate) async fn reopen_line_behind(tx: &mut Tx, payment_id: &PaymentId) -> Result<()> {
    if let Some(line) = tx.bank_line_for_payment(payment_id).await? {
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

/// The id and ledger event that record a line as a customer's transfer. The payment's key starts with the line's id.
fn as_transfer(
    tx: &Tx,
    line: &BankLine,
    customer_id: &CustomerId,
    invoice_ids: Vec<InvoiceId>,
    is_from_bank: bool,
) -> (PaymentId, Event) {
    let debit = Debit { date: line.date, amount: line.amount_cents };
    let payment = ledger::paid(tx, customer_id, PaymentKind::Transfer, debit, &line.description);
    let payment = Payment { entry_key: Some(format!("{} {}", line.id, payment.id)), ..payment };
    (payment.id.clone(), Event::Received { payment: payment.into(), invoice_ids, is_from_bank })
}

/// Ties a line that is in the books already to its payment, so that no other line can be taken for that one. If the
/// accounts showed it, the line takes the place of their unidentified money, which changes no balance.
async fn link_payment(tx: &mut Tx, line: &BankLine) -> Result<BankLine> {
    let customer_id = present(line.customer_id.as_ref())?;
    let why = "It may be money that is in the books already.".to_owned();
    let overtaken = BankLine { state: BankLineState::Likely, why, recorded_as: None, ..line.clone() };
    if let Some(id) = &line.recorded_as {
        let is_free =
            tx.bank_line_for_payment(id).await?.is_none() && ledger::current(tx, id).await?.claim() == Claim::Paid;
        return Ok(if is_free { line.clone() } else { overtaken });
    }
    let (id, event) = as_transfer(tx, line, customer_id, line.invoice_ids.clone(), true);
    let origin = Origin::system(Source::Bank).through(Source::Bank, &line.id);
    let posting = ledger::preview_posting(tx, &origin, customer_id, event).await.ok();
    let is_no_new_money =
        |it: &Posting| it.entries.iter().map(|it| it.kind.effect(it.amount_cents)).sum::<Cents>() == Cents::ZERO;
    let Some(mut posting) = posting.filter(is_no_new_money) else { return Ok(overtaken) };
    ledger::save(tx, &mut posting).await?;
    Ok(BankLine { recorded_as: Some(id), ..line.clone() })
}

/// Undoes [`link_payment`], for a line that the owner says is something else.
async fn unlink_payment(tx: &mut Tx, origin: &Origin, line: &BankLine) -> Result<()> {
    let Some(payment) = tx.payment(&line.recorded_as.clone().unwrap_or_default()).await? else { return Ok(()) };
    if payment.entry_key.is_some_and(|key| key.starts_with(&*line.id)) {
        let reason = "The line of the statement is another payment".to_owned();
        let event = Event::Reversed { payment_id: payment.id, reason, is_still_paid: true };
        ledger::post(tx, origin, &payment.customer_id, event).await?;
    }
    Ok(())
}

/// Splits a line into an unmatched line for each amount. The first keeps the line's id.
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

input! {
    /// List the credits from statements, latest first.
    pub struct ListBankLines {
        #[serde(default)]
        pub status: Vec<BankLineState>,
        #[serde(flatten)]
        pub page: PageRequest,
    }
}

page! {
    pub struct BankLines { lines: Vec<BankLine> }
}

impl Operation for ListBankLines {
    type Area = Books;
    type Output = BankLines;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/bank/lines");

    async fn run(self, books: &Books, _: &Attempt) -> Result<BankLines> {
        let mut db = books.store.read().await?;
        let Self { status, page } = self;
        let states = if status.is_empty() { BankLineState::ALL } else { &status };
        Ok(db.bank_line_page(states, &page).await?.into())
    }
}

impl Books {
    /// The count and total of the bank credits that have a likely match.
    pub async fn likely_credits(&self, actor: &Actor) -> Result<LikelyCredits> {
        Ok(actor.read(&self.store).await?.0.likely_credits().await?)
    }

    pub async fn bank_line(&self, actor: &Actor, id: &BankLineId) -> Result<BankLine> {
        Ok(actor.read(&self.store).await?.0.bank_line(id).await?.ok_or_else(|| Error::not_found("bank line"))?)
    }
}
