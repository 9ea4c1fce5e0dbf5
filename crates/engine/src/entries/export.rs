//! Payments, reversals and fees, as lines for the bookkeeper.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use settlemate_domain::Cents;
use settlemate_domain::books::{PaymentKind, ReversalKind};
use settlemate_domain::fields::{Arguments, Field, Kind, optional};
use settlemate_domain::page::Page;
use settlemate_store::EntryRow;

use crate::owner::{Listing, listing};
use crate::{Actor, Engine, Result};

const FILTERS: &[Field] = &[optional("from", Kind::Date), optional("to", Kind::Date)];

#[derive(Deserialize)]
struct Period {
    from: Option<Date>,
    to: Option<Date>,
}

#[derive(Clone, Debug, Serialize)]
pub struct EntryLine {
    pub id: String,
    pub date: Date,
    pub kind: String,
    pub status: String,
    pub customer: String,
    pub invoices: String,
    pub description: String,
    /// Negative for a reversal, and nothing for a debit that bounced.
    pub amount: Cents,
    /// `None` until Pinch has paid it out.
    pub fees: Option<Cents>,
    /// What it does to the bank account. `None` if that is not known yet, or if it is not money.
    pub net: Option<Cents>,
    pub payouts: String,
    pub pinch_id: String,
}

fn line(row: EntryRow) -> EntryLine {
    let payment = row.kind.parse::<PaymentKind>().ok().filter(|_| row.id.starts_with("pay_"));
    let reversal = row.kind.parse::<ReversalKind>().ok().filter(|_| row.id.starts_with("rev_"));
    let fees = row.fees_cents.or(row.pinch_id.is_none().then_some(Cents::ZERO));
    let is_reversed = row.state == "cancelled" && row.pinch_id.is_none();
    let is_money =
        payment.is_none_or(PaymentKind::is_money) && !is_reversed && reversal != Some(ReversalKind::Correction);
    EntryLine {
        kind: payment.map(PaymentKind::label).or(reversal.map(ReversalKind::label)).map_or(row.kind, str::to_owned),
        status: if is_reversed { "reversed".to_owned() } else { row.state },
        net: fees.filter(|_| is_money).map(|fees| row.amount_cents - fees),
        id: row.id,
        date: row.date,
        customer: row.customer_name.unwrap_or_default(),
        invoices: row.invoices.unwrap_or_default(),
        description: row.description,
        amount: row.amount_cents,
        fees,
        payouts: row.payout_id.unwrap_or_default(),
        pinch_id: row.pinch_id.unwrap_or_default(),
    }
}

impl Engine {
    /// Payments, then reversals, then whatever else Pinch put in its payouts.
    pub async fn entry_lines(&self, actor: &Actor, arguments: &Arguments) -> Result<Page<EntryLine>> {
        let (mut db, _) = self.books(actor).await?;
        let Listing::<Period> { filter, page } = listing(FILTERS, arguments)?;
        Ok(db.entry_rows(filter.from, filter.to, &page).await?.map(line))
    }
}
