//! Payouts: read from Pinch, and checked item by item against the books.

use serde_json::json;
use settlemate_connectors::pinch::{Transfer, TransferItem};
use settlemate_domain::books::{
    InTheBooks, Payout, PayoutDetail, PayoutItem, PayoutItemKind, PayoutSum, Resolution, ReversalKind,
};
use settlemate_domain::calendar::add_days;
use settlemate_domain::page::PageRequest;
use settlemate_domain::{Cents, Error, input, page};
use settlemate_store::{Db, JobKind, NewPayoutItem, Tx};

use super::Collecting;
use super::upstream::upstream;
use crate::attempt::{Access, Attempt};
use crate::background::Next;
use crate::ids::Fingerprints;
use crate::ledger::present;
use crate::operation::{Operation, Route};
use crate::{Result, ledger};

/// How far back a payout is looked for, if no event told of it.
const LOOK_BACK_DAYS: i16 = 35;

/// The transfer's items, and its fees that Pinch gives only in the summary.
fn items_of(transfer: &Transfer, mut items: Vec<TransferItem>) -> Vec<NewPayoutItem> {
    let is_itemised =
        |name: &str| items.iter().any(|item| PayoutItemKind::key(&item.kind) == PayoutItemKind::key(name));
    let fees = transfer.summary.iter().filter(|group| {
        PayoutItemKind::of(&group.name) == PayoutItemKind::Fee
            && group.total != Cents::ZERO
            && !is_itemised(&group.name)
    });
    let fees: Vec<TransferItem> = fees
        .map(|group| TransferItem {
            id: None,
            kind: group.name.clone(),
            gross: group.gross,
            fees: group.fees,
            total: group.total,
        })
        .collect();
    items.extend(fees);
    let mut fingerprints = Fingerprints::default();
    let item = |item: TransferItem| NewPayoutItem {
        id: format!("{}.{:.16}", transfer.id, fingerprints.of(&json!([item.id, item.kind, item.total]))),
        payout_id: transfer.id.clone(),
        kind: item.kind,
        pinch_id: item.id,
        gross_cents: item.gross,
        fees_cents: item.fees,
        total_cents: item.total,
    };
    items.into_iter().map(item).collect()
}

pub(crate) async fn detail(db: &mut Db, id: &str) -> Result<Option<PayoutDetail>> {
    let found = db.payout_items(id).await?;
    checked(db, id, found).await
}

async fn checked(db: &mut Db, id: &str, found: Vec<(PayoutItem, Option<Cents>)>) -> Result<Option<PayoutDetail>> {
    let Some(payout) = db.payout(id).await? else { return Ok(None) };
    let mut items: Vec<PayoutItem> = Vec::new();
    for (item, amount) in found {
        let refunded = item.payment_id.as_ref().filter(|_| PayoutItemKind::of(&item.kind) == PayoutItemKind::Refund);
        let refunds = db.reversals_of(refunded.as_slice()).await?.into_iter();
        let refunds = refunds.filter(|it| it.kind == ReversalKind::Refund).map(|it| it.amount_cents).collect();
        items.push(PayoutItem { problem: item.check(&InTheBooks { amount, refunds }), ..item });
    }
    let exceptions = items.iter().filter(|item| item.problem.is_some()).map(|item| item.id.as_str());
    let resolutions = db.resolutions(&exceptions.chain([id]).collect::<Vec<&str>>()).await?;
    let current = |subject: &str, at_stake: Cents| -> Option<Resolution> {
        resolutions.get(subject)?.iter().rfind(|resolution| resolution.at_stake_cents == at_stake).cloned()
    };
    for item in &mut items {
        item.resolution = current(&item.id, item.at_stake());
    }
    items.sort_by_key(|item| (item.problem.is_none(), item.resolution.is_some()));
    let (problem, at_stake) = payout.problem().unzip();
    let resolution = at_stake.and_then(|at_stake| current(id, at_stake));
    Ok(Some(PayoutDetail { sum: PayoutSum::of(&items), payout, problem, resolution, items }))
}

pub(crate) async fn count_exceptions(tx: &mut Tx, id: &str) -> Result<()> {
    let doubtful = tx.doubtful_payout_items(id).await?;
    let detail = present(checked(tx, id, doubtful).await?)?;
    let all = detail
        .items
        .iter()
        .map(|item| (&item.problem, &item.resolution))
        .chain([(&detail.problem, &detail.resolution)]);
    let open = all.filter(|(problem, resolution)| problem.is_some() && resolution.is_none()).count();
    ledger::tell_accounts(tx, []).await?;
    Ok(tx.set_payout_exceptions(id, open.try_into().unwrap_or_default()).await?)
}

/// Recounts the exceptions of each payout that names this payment or refund, once the books have learned of it.
pub(crate) async fn check_again(tx: &mut Tx, pinch_id: &str) -> Result<()> {
    for id in tx.payouts_with(pinch_id).await? {
        count_exceptions(tx, &id).await?;
    }
    Ok(())
}

input! {
    /// List Pinch's payouts, those with exceptions first.
    pub struct ListPayouts {
        #[serde(flatten)]
        pub page: PageRequest,
    }
}

page! {
    pub struct Payouts { payouts: Vec<Payout> }
}

impl Operation for ListPayouts {
    type Area = Collecting;
    type Output = Payouts;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/payouts");

    async fn run(self, collecting: &Collecting, _: &Attempt) -> Result<Payouts> {
        Ok(collecting.store.read().await?.payout_page(&self.page).await?.into())
    }
}

input! {
    /// Explain one payout, item by item.
    pub struct ShowPayout {
        pub payout_id: String,
    }
}

impl Operation for ShowPayout {
    type Area = Collecting;
    type Output = PayoutDetail;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/payouts/{payoutId}");

    async fn run(self, collecting: &Collecting, _: &Attempt) -> Result<PayoutDetail> {
        Ok(detail(&mut collecting.store.read().await?, &self.payout_id)
            .await?
            .ok_or_else(|| Error::not_found("payout"))?)
    }
}

impl Collecting {
    /// Reads a payout from Pinch, and returns the ids of the payments and refunds in it.
    pub(crate) async fn read_payout(&self, id: &str) -> Result<Vec<String>> {
        let pinch = self.pinch()?;
        let transfer = pinch.transfer(id).await.map_err(upstream)?;
        let items = items_of(&transfer, pinch.transfer_items(id).await.map_err(upstream)?);
        let named = items.iter().filter_map(|item| item.pinch_id.clone());
        let named = named.filter(|id| id.starts_with("pmt_") || id.starts_with("ref_")).collect();
        let save = async move |tx: &mut Tx| -> Result<()> {
            let payout = Payout {
                id: transfer.id.clone(),
                date: transfer.date.day(&tx.snapshot().zone),
                status: transfer.status.clone(),
                reference: transfer.reference.clone(),
                amount_cents: transfer.amount,
                fees_cents: transfer.fees.unwrap_or_else(|| items.iter().map(|item| item.fees_cents).sum()),
                items_cents: items.iter().map(|item| item.total_cents).sum(),
                exceptions: 0,
                banked_on: None,
            };
            tx.save_payout(&payout, &items).await?;
            count_exceptions(tx, &payout.id).await?;
            ledger::match_again(tx).await
        };
        self.store.write(save).await.map(|()| named)
    }

    /// The job that compares recent payouts with Pinch's list, since Pinch sends no event when one fails. The list has
    /// no date filter and no stated order, so all of it is read: one request for each 500 payouts.
    pub(crate) async fn sweep_payouts(&self) -> Result<Next> {
        let listed = self.pinch()?.transfers().await.map_err(upstream)?;
        let enqueue = async move |tx: &mut Tx| -> Result<Next> {
            let (since, zone) = (add_days(tx.today(), -LOOK_BACK_DAYS), tx.snapshot().zone.clone());
            let known = tx.payouts_since(since).await?;
            for transfer in listed.iter().filter(|transfer| transfer.date.day(&zone) >= since) {
                let is_same = |ours: &Payout| {
                    (&ours.id, &ours.status, ours.amount_cents) == (&transfer.id, &transfer.status, transfer.amount)
                };
                if !known.iter().any(is_same) {
                    tx.enqueue_now(JobKind::ReadPayout, &transfer.id).await?;
                }
            }
            Ok(Next::Done)
        };
        self.store.write(enqueue).await
    }
}
