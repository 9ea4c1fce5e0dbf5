//! Aged receivables by customer, as at any day.

use jiff::civil::Date;
use serde::Deserialize;
use settlemate_domain::ageing::{AgedCustomer, AgedDebt};
use settlemate_domain::fields::{self, Arguments, Field, Kind, optional};

use crate::{Actor, Engine, Result};

pub const AS_AT: &[Field] = &[optional("asAt", Kind::Date).about("Today, unless given.")];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Day {
    as_at: Option<Date>,
}

pub struct AgedReceivables {
    pub as_at: Date,
    /// Those who owed anything or were in credit, by name.
    pub customers: Vec<AgedCustomer>,
    pub total: AgedDebt,
}

impl Engine {
    pub async fn aged_receivables(&self, actor: &Actor, arguments: &Arguments) -> Result<AgedReceivables> {
        let (mut db, head) = self.books(actor).await?;
        let as_at = fields::read::<Day>(AS_AT, arguments)?.as_at.unwrap_or(head.moment.today);
        let (mut customers, mut total) = (Vec::<AgedCustomer>::new(), AgedDebt::default());
        for shares in db.aged_shares(as_at).await?.chunk_by(|first, next| first.customer_id == next.customer_id) {
            let mut debt = AgedDebt::default();
            for share in shares {
                for sum in [&mut debt, &mut total] {
                    sum.add(share.total_cents, share.due_date.map(|due| (due, share.unpaid_cents)), as_at);
                }
            }
            let theirs = shares.first().filter(|_| debt != AgedDebt::default());
            customers.extend(theirs.map(|it| AgedCustomer {
                payer_id: it.customer_id.clone(),
                payer_name: it.name.clone(),
                debt,
            }));
        }
        Ok(AgedReceivables { as_at, customers, total })
    }
}
