//! The owner's view of calls.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use settlemate_domain::Error;
use settlemate_domain::audit::AuditEntry;
use settlemate_domain::call::{CallRow, Turn};
use settlemate_domain::fields::{Arguments, Kind, optional};
use settlemate_domain::page::Page;

use crate::owner::{Listing, known_customer, listing};
use crate::{Actor, Engine, Result};

#[derive(Serialize, JsonSchema)]
pub struct CallDetail {
    #[serde(flatten)]
    pub row: CallRow,
    pub transcript: Vec<Turn>,
    /// What the agent did and was refused, from the audit log.
    pub entries: Vec<AuditEntry>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Filter {
    payer_id: Option<String>,
}

impl Engine {
    /// Latest first.
    pub async fn calls(&self, actor: &Actor, arguments: &Arguments) -> Result<Page<CallRow>> {
        let (mut db, _) = self.books(actor).await?;
        let Listing::<Filter> { filter, page } = listing(&[optional("payerId", Kind::Id)], arguments)?;
        let customer_id = known_customer(&mut db, filter.payer_id).await?;
        Ok(db.call_page(customer_id.as_deref(), &page).await?)
    }

    pub async fn call(&self, actor: &Actor, id: &str) -> Result<CallDetail> {
        let (mut db, _) = self.books(actor).await?;
        let (row, transcript) = db.call_with_transcript(id).await?.ok_or_else(|| Error::not_found("call"))?;
        Ok(CallDetail { entries: db.entries_during(&row.call).await?, row, transcript })
    }
}
