//! Aged receivables by customer, as at any day.

use jiff::civil::Date;
use settlemate_domain::ageing::{AgedCustomer, AgedDebt};
use settlemate_domain::json::Day;
use settlemate_domain::{input, replies};

use super::Books;
use crate::Result;
use crate::attempt::{Access, Attempt};
use crate::operation::{Operation, Route};

input! {
    /// What each customer owed at the end of a day, by age.
    pub struct AgeReceivables {
        /// Today, unless given.
        #[schemars(with = "Option<Day>")]
        pub as_at: Option<Date>,
    }
}

replies! {
    #[schemars(rename = "Aged")]
    pub struct AgedReceivables {
        #[schemars(with = "Day")]
        pub as_at: Date,
        /// Those who owed anything or were in credit, by name.
        pub customers: Vec<AgedCustomer>,
        pub total: AgedDebt,
    }
}

impl Operation for AgeReceivables {
    type Area = Books;
    type Output = AgedReceivables;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/aged-receivables");

    async fn run(self, books: &Books, _: &Attempt) -> Result<AgedReceivables> {
        let (mut db, snapshot) = books.store.read_with_snapshot().await?;
        let as_at = self.as_at.unwrap_or(snapshot.moment.today);
        let (mut customers, mut total) = (Vec::<AgedCustomer>::new(), AgedDebt::default());
        for shares in db.aged_balances(as_at).await?.chunk_by(|first, next| first.customer_id == next.customer_id) {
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
