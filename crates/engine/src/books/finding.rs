//! The tools with which an agent finds debts and debtors.

use jiff::civil::Date;
use serde_json::json;
use settlemate_domain::books::{CustomerFilter, InvoiceFilter, InvoiceRow};
use settlemate_domain::decision::Reach;
use settlemate_domain::id::CustomerId;
use settlemate_domain::json::Day;
use settlemate_domain::page::PageRequest;
use settlemate_domain::report::CustomerRow;
use settlemate_domain::{Cents, Tool, input, page, replies};
use settlemate_store::Tx;

use super::Books;
use super::customers::customer_rows;
use crate::Result;
use crate::attempt::{Access, Attempt};
use crate::operation::{Hints, Operation};

async fn is_scoped(tx: &mut Tx, attempt: &Attempt) -> Result<bool> {
    Ok(tx.grant(attempt.actor.id()).await?.is_some_and(|stored| stored.grant.payer_ids.is_some()))
}

input! {
    /// # List overdue invoices
    /// Lists invoices that are past due and that nothing is collecting yet, oldest first. The count and total cover
    /// every page. Collect no more than an invoice's collectableCents.
    pub struct ListOverdue {
        /// One customer's id. Leave out for every customer that you may see.
        pub payer_id: Option<CustomerId>,
        #[serde(flatten)]
        pub page: PageRequest,
    }
}

replies! {
    pub struct Overdue {
        /// On every page, as is the total.
        pub count: i64,
        #[schemars(extend("type" = ["string", "object"]))]
        pub scope: serde_json::Value,
        #[schemars(with = "Day")]
        pub as_of: Date,
        pub total_overdue_cents: Cents,
        pub total_overdue_display: String,
        pub overdue: Vec<InvoiceRow>,
        pub next_cursor: Option<String>,
    }
}

impl Operation for ListOverdue {
    type Area = Books;
    type Output = Overdue;
    const ACCESS: Access = Access::Tool(Tool::ListOverdue);
    const HINTS: Hints = Hints::READS;

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<Overdue> {
        // The list is read after its audit entry is committed, so that a long page keeps no write waiting.
        let admit = async |tx: &mut Tx, attempt: &mut Attempt, list: &Self| {
            let payer_id = match &list.payer_id {
                Some(id) => Some(attempt.customer(tx, id).await?.id),
                None => attempt.authorise(tx, Reach::Everyone).await.map(|()| None)?,
            };
            Ok((payer_id, is_scoped(tx, attempt).await?, list.page.clone(), tx.today()))
        };
        let (payer_id, is_scoped, request, today) = attempt.commit(&books.store, self, admit).await?;

        let scope = payer_id.as_ref().map_or(json!("all-scheduled"), |id| json!({ "payerId": id }));
        let filter = InvoiceFilter { payer_id, overdue: Some(true), ..InvoiceFilter::default() };
        // A grant can list a thousand customers, whose invoices would all have to be summed.
        let is_long = is_scoped && filter.payer_id.is_none();
        let mut db = if is_long { books.store.read().await } else { books.store.read_briefly().await }?;
        let (page, totals) = db.invoice_page(&filter, is_scoped.then(|| attempt.actor.id()), today, &request).await?;
        Ok(Overdue {
            count: page.count,
            scope,
            as_of: today,
            total_overdue_cents: totals.collectable_cents,
            total_overdue_display: totals.collectable_cents.to_string(),
            overdue: page.items,
            next_cursor: page.next_cursor,
        })
    }
}

input! {
    /// # Find a customer
    /// Finds customers, with what each has overdue. If more than one matches, ask which is meant before you act.
    pub struct FindPayer {
        /// Part of a name, e-mail address or phone number, or a whole invoice number.
        pub query: String,
        #[serde(flatten)]
        pub page: PageRequest,
    }
}

page! {
    pub struct PayersFound { payers: Vec<PayerFound> }
}

replies! {
    pub struct PayerFound {
        pub payer_id: CustomerId,
        pub name: String,
        pub total_overdue_cents: Cents,
        pub total_overdue_display: String,
        /// Nothing can be collected from them for now.
        pub on_hold: bool,
    }
}

impl Operation for FindPayer {
    type Area = Books;
    type Output = PayersFound;
    const ACCESS: Access = Access::Tool(Tool::FindPayer);
    const HINTS: Hints = Hints::READS;

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<PayersFound> {
        let admit = async |tx: &mut Tx, attempt: &mut Attempt, find: &Self| {
            attempt.authorise(tx, Reach::Everyone).await?;
            Ok((find.clone(), is_scoped(tx, attempt).await?, tx.today()))
        };
        let (find, is_scoped, today) = attempt.commit(&books.store, self, admit).await?;
        let filter = CustomerFilter { search: Some(find.query), sort: None, archived: None };
        let page = customer_rows(
            &mut books.store.read().await?,
            &filter,
            is_scoped.then(|| attempt.actor.id()),
            today,
            &find.page,
        )
        .await?;
        let page = page.map(|row: CustomerRow| PayerFound {
            on_hold: row.customer.pause_reason().is_some(),
            payer_id: row.customer.id,
            name: row.customer.name,
            total_overdue_cents: row.overdue_cents,
            total_overdue_display: row.overdue_cents.to_string(),
        });
        Ok(page.into())
    }
}
