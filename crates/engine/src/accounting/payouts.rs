//! Posts each payout's fees and its transfer to the bank, which empty the clearing account of its payments.

use settlemate_connectors::accounting::AccountingSystem;
use settlemate_domain::Cents;
use settlemate_domain::accounting::{Action, Write};
use settlemate_domain::books::{AlertKind, PayoutItem, PayoutItemKind, PayoutSum};
use settlemate_domain::calendar::long_date;
use settlemate_store::Tx;
use settlemate_store::accounting::{StoredWrite, WriteState};

use super::Step;
use super::connection::Connection;
use super::sync::Round;
use super::writing::journal;
use crate::ledger::present;
use crate::{Result, ledger};

/// The payout's next write, if it has one and nothing stands in its way. One that has no more is closed.
async fn next_write(tx: &mut Tx, connection: &Connection, id: &str) -> Result<Option<StoredWrite>> {
    if connection.pinch_posts {
        return Ok(tx.close_mark(id).await.map(|()| None)?);
    }
    let (payout, written) = (present(tx.payout(id).await?)?, tx.accounting_writes(&[id]).await?);
    let is_in_question = payout.exceptions > 0
        || written.iter().any(|it| it.state == WriteState::Refused)
        || tx.has_unclear_receipts().await?;
    if is_in_question || connection.accounts.bank.is_none() || tx.snapshot().business.awaits_review {
        return Ok(None);
    }
    // Only what SettleMate put into the clearing account is taken out of it.
    let mut items: Vec<PayoutItem> = tx.payout_items(id).await?.into_iter().map(|(item, _)| item).collect();
    let left =
        tx.payments_left_to_bookkeeper(&Vec::from_iter(items.iter().filter_map(|it| it.payment_id.as_ref()))).await?;
    let is_ours = |item: &PayoutItem| item.payment_id.as_ref().is_some_and(|id| !left.contains(id));
    let has_ours = items.iter().any(is_ours);
    items.retain(|item| is_ours(item) || (has_ours && PayoutItemKind::of(&item.kind) == PayoutItemKind::Fee));
    let (fees, total): (Cents, Cents) = (PayoutSum::of(&items).fees_cents, items.iter().map(|it| it.total_cents).sum());

    for (action, amount) in [(Action::Fees, fees), (Action::Transfer, total)] {
        let is_done = written.iter().any(|it| it.state == WriteState::Done && it.write.action == action);
        if amount != Cents::ZERO && !is_done {
            let write = Write { action, amount, date: payout.date, reference: id.to_owned() };
            return journal(tx, connection, id, (id.to_owned(), write)).await.map(Some);
        }
    }
    tx.close_mark(id).await?;
    if total != payout.amount_cents {
        let message = format!(
            "Pinch's payout of {} of {} has {} that SettleMate did not post to Xero, such as payments from before the \
             link. Enter that there yourself.",
            payout.amount_cents,
            long_date(payout.date),
            payout.amount_cents - total
        );
        ledger::alert(tx, AlertKind::AccountingLink, id, None, message).await?;
    }
    Ok(None)
}

impl<System: AccountingSystem> Round<'_, System> {
    pub(super) async fn post_payouts(&mut self) -> Step<()> {
        let ids = self.store().read().await?.unposted_payouts().await?;
        for id in ids {
            loop {
                self.read_organisation().await?;
                let id = id.clone();
                let plan = async move |tx: &mut Tx, connection: &mut Connection| next_write(tx, connection, &id).await;
                let Some(stored) = self.commit(plan).await? else { break };
                self.send(stored).await?;
            }
        }
        Ok(())
    }
}
