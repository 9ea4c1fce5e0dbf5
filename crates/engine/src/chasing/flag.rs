//! The `flag_account` tool, with which an agent puts an account on hold and tells the owner why.

use settlemate_domain::call::Flag;
use settlemate_domain::id::CustomerId;
use settlemate_domain::input::Note;
use settlemate_domain::sensitive::mask;
use settlemate_domain::{Tool, input, replies};
use settlemate_store::Tx;

use super::Chasing;
use crate::attempt::{Access, Attempt};
use crate::operation::{Hints, Operation};
use crate::{Result, ledger};

input! {
    /// # Put an account on hold
    /// Use it at once when someone disputes the debt, is in hardship, has already paid, is not the customer, has a
    /// representative, or asks not to be called. It stops the chasing and tells the business. It needs no identity
    /// check.
    pub struct FlagAccount {
        /// The customer's id, from list_overdue or find_payer.
        pub payer_id: CustomerId,
        /// What the customer said.
        pub reason: Flag,
        /// Anything that the business should know, in a sentence.
        pub note: Option<Note<300>>,
    }
}

replies! {
    pub struct Flagged {
        pub ok: bool,
        pub payer_id: CustomerId,
        pub reason: Flag,
        pub on_hold: bool,
        pub summary: String,
    }
}

impl Operation for FlagAccount {
    type Area = Chasing;
    type Output = Flagged;
    const ACCESS: Access = Access::Tool(Tool::FlagAccount);
    const HINTS: Hints = Hints::CHANGES.idempotent();

    async fn run(self, chasing: &Chasing, attempt: &Attempt) -> Result<Flagged> {
        // The result is the same whatever the account held, because whoever asked may not have proved who they are.
        let (payer_id, reason) = attempt.commit(&chasing.store, self, flag).await?;
        let summary = "The account is on hold, and the business has been told.";
        Ok(Flagged { ok: true, payer_id, reason, on_hold: true, summary: summary.to_owned() })
    }
}

async fn flag(tx: &mut Tx, attempt: &mut Attempt, flag: &FlagAccount) -> Result<(CustomerId, Flag)> {
    let customer = attempt.customer(tx, &flag.payer_id).await?;
    let is_called = |number: &&String| attempt.call.as_ref().is_some_and(|call| call.number == mask(number));
    if let Some(number) = customer.mobile.as_ref().filter(is_called).filter(|_| flag.reason == Flag::WrongPerson) {
        tx.add_wrong_address(&customer.id, number).await?;
    }
    let remarks = flag.note.as_deref().map(|note| format!(" The agent noted: “{note}”")).unwrap_or_default();
    Ok((ledger::flag_account(tx, customer, flag.reason, &remarks).await?, flag.reason))
}
