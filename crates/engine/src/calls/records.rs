//! The owner's view of calls.

use schemars::JsonSchema;
use serde::Serialize;
use settlemate_domain::audit::AuditEntry;
use settlemate_domain::call::{CallRow, Turn};
use settlemate_domain::id::{CallId, CustomerId};
use settlemate_domain::page::PageRequest;
use settlemate_domain::{Error, input, page};

use super::Calls;
use crate::Result;
use crate::attempt::{Access, Attempt};
use crate::lookups::customer_filter;
use crate::operation::{Operation, Route};

#[derive(Serialize, JsonSchema)]
pub struct CallDetail {
    #[serde(flatten)]
    pub row: CallRow,
    pub transcript: Vec<Turn>,
    /// What the agent did and was refused, from the audit log.
    pub entries: Vec<AuditEntry>,
}

input! {
    /// List calls, latest first.
    pub struct ListCalls {
        /// Leave out for every customer.
        pub payer_id: Option<CustomerId>,
        #[serde(flatten)]
        pub page: PageRequest,
    }
}

page! {
    #[schemars(rename = "Calls")]
    pub struct CallPage { calls: Vec<CallRow> }
}

impl Operation for ListCalls {
    type Area = Calls;
    type Output = CallPage;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/calls");

    async fn run(self, calls: &Calls, _: &Attempt) -> Result<CallPage> {
        let mut db = calls.store.read().await?;
        let Self { payer_id, page } = self;
        let customer_id = customer_filter(&mut db, payer_id).await?;
        Ok(db.call_page(customer_id.as_ref(), &page).await?.into())
    }
}

input! {
    /// Show a call, with its transcript.
    pub struct ShowCall {
        pub call_id: CallId,
    }
}

impl Operation for ShowCall {
    type Area = Calls;
    type Output = CallDetail;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/calls/{callId}");

    async fn run(self, calls: &Calls, _: &Attempt) -> Result<CallDetail> {
        let mut db = calls.store.read().await?;
        let (row, transcript) =
            db.call_with_transcript(&self.call_id).await?.ok_or_else(|| Error::not_found("call"))?;
        Ok(CallDetail { entries: db.entries_during(&row.call).await?, row, transcript })
    }
}
