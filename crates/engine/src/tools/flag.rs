//! `flag_account`.

use serde::Deserialize;
use serde_json::{Value, json};
use settlemate_domain::Tool;
use settlemate_domain::call::Flag;
use settlemate_domain::fields::Arguments;
use settlemate_domain::sensitive::mask;
use settlemate_store::Tx;

use super::results::Flagged;
use crate::attempt::{Action, Attempt};
use crate::{Actor, Engine, Result, ledger};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FlagAccount {
    payer_id: String,
    reason: Flag,
    note: Option<String>,
}

impl Engine {
    /// The result is the same whatever the account held, because whoever asked may not have proved who they are.
    pub(super) async fn flag_account(&self, actor: &Actor, arguments: &Arguments) -> Result<Value> {
        let (payer_id, reason) = self.attempt(actor, Action::Tool(Tool::FlagAccount), arguments, flag).await?;
        let summary = "The account is on hold, and the business has been told.";
        Ok(json!(Flagged { ok: true, payer_id, reason, on_hold: true, summary: summary.to_owned() }))
    }
}

async fn flag(tx: &mut Tx, attempt: &mut Attempt, flag: &FlagAccount) -> Result<(String, Flag)> {
    let customer = attempt.customer(tx, &flag.payer_id).await?;
    let is_called = |number: &&String| attempt.call.as_ref().is_some_and(|call| call.number == mask(number));
    if let Some(number) = customer.mobile.as_ref().filter(is_called).filter(|_| flag.reason == Flag::WrongPerson) {
        tx.add_wrong_address(&customer.id, number).await?;
    }
    let remarks = flag.note.as_ref().map(|note| format!(" The agent noted: “{note}”")).unwrap_or_default();
    Ok((ledger::flag_account(tx, customer, flag.reason, &remarks).await?, flag.reason))
}
