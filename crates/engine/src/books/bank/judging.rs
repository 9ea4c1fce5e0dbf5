//! Runs the matcher over the bank lines that the owner has not yet decided, and saves its suggestions.

use jiff::civil::Date;
use settlemate_domain::books::{AlertKind, BankLine, BankLineState};
use settlemate_domain::calendar::{add_days, long_date};
use settlemate_store::Tx;

use super::matching::{BANKED_WITHIN_DAYS, DAYS_APART, Matcher, OpenItems};
use crate::background::{Next, off_thread};
use crate::books::Books;
use crate::ledger::present;
use crate::{Result, ledger};

/// How long before a credit an invoice that is now closed may have fallen due.
const PAID_LATE_BY_DAYS: i16 = 180;
/// The age past which a line is no longer matched again, unless it is waiting for the owner.
const JUDGED_AGAIN_FOR_DAYS: i16 = 120;
const PAYERS_REMEMBERED_FOR_DAYS: i16 = 730;
const SAVED_AT_ONCE: usize = 50;

/// A line's new match (several lines if it was split), and the line as it was before.
type Judged = (Vec<BankLine>, BankLine);

/// Whether a match is unchanged. The customer's name is ignored, since a new match has only their id.
fn is_judged_alike(after: &BankLine, before: &BankLine) -> bool {
    BankLine { customer_name: before.customer_name.clone(), ..after.clone() } == *before
}

/// Saves a line's new match, unless the line has changed since it was read.
async fn save(tx: &mut Tx, before: &BankLine, parts: &[BankLine]) -> Result<()> {
    if present(tx.bank_line(&before.id).await?)? != *before {
        return Ok(());
    }
    if let [_, others @ ..] = parts
        && !others.is_empty()
    {
        tx.add_bank_lines(others).await?;
        // The owner may have recorded one of the parts.
        ledger::match_again(tx).await?;
    }
    for part in parts {
        save_part(tx, &if part.id == before.id { before.clone() } else { part.undecided() }, part).await?;
    }
    Ok(())
}

async fn save_part(tx: &mut Tx, before: &BankLine, line: &BankLine) -> Result<()> {
    let line = &if line.state == BankLineState::Recorded { super::link_payment(tx, line).await? } else { line.clone() };
    super::save_line(tx, before, line).await?;
    let Some(customer_id) = line.customer_id.as_ref().filter(|_| line.state == BankLineState::Likely) else {
        return Ok(());
    };
    let mut waiting = tx.pending_payments(customer_id).await?;
    waiting.retain(|payment| payment.state.is_waiting() && payment.cancel_reason.is_none());
    let Some(next) = waiting.last() else { return Ok(()) };
    let message = format!(
        "They seem to have transferred {}, and a debit of {} is set for {}. Confirm the transfer under Books, Bank, \
         and any debit that would take too much is cancelled.",
        line.amount_cents,
        next.amount_cents,
        long_date(next.debit_date)
    );
    ledger::alert(tx, AlertKind::BankMatch, &line.id, Some(customer_id), message).await
}

impl Books {
    pub(crate) async fn match_bank(&self) -> Result<Next> {
        self.match_lines(None).await.map(|_| Next::Done)
    }

    /// Matches the open lines again, outside any write transaction, and returns them. `back_to` includes older lines.
    pub(super) async fn match_lines(&self, back_to: Option<Date>) -> Result<Vec<BankLine>> {
        let (mut db, snapshot) = self.store.read_with_snapshot().await?;
        let recent = add_days(snapshot.moment.today, -JUDGED_AGAIN_FOR_DAYS);
        let lines = db.open_bank_lines(back_to.map_or(recent, |day| day.min(recent))).await?;
        let Some(first) = lines.first().map(|line| line.date) else { return Ok(lines) };
        let before = |days: i16| add_days(first, -days);
        let open_items = OpenItems {
            customers: db.customer_names().await?,
            invoices: db.matchable_invoices(before(PAID_LATE_BY_DAYS)).await?,
            payouts: db.payouts_since(before(DAYS_APART)).await?,
            by_hand: db.recorded_by_hand(before(BANKED_WITHIN_DAYS.try_into().unwrap_or_default()), None).await?,
            receipts: db.unidentified_since(first).await?,
            confirmed: db.confirmed_payers(before(PAYERS_REMEMBERED_FOR_DAYS)).await?,
        };
        drop(db);
        let judge = move || {
            let mut matcher = Matcher::new(&lines, open_items);
            lines.into_iter().map(|line| (matcher.judge(&line), line)).collect::<Vec<Judged>>()
        };
        let judged = off_thread(judge).await?;

        let is_changed =
            |(after, before): &&Judged| !matches!(after.as_slice(), [after] if is_judged_alike(after, before));
        for some in Vec::from_iter(judged.iter().filter(is_changed)).chunks(SAVED_AT_ONCE) {
            let some: Vec<Judged> = some.iter().map(|&pair| pair.clone()).collect();
            let write = async move |tx: &mut Tx| -> Result<()> {
                for (after, before) in &some {
                    save(tx, before, after).await?;
                }
                Ok(())
            };
            self.store.write(write).await?;
        }
        Ok(judged.into_iter().flat_map(|(after, _)| after).collect())
    }
}
