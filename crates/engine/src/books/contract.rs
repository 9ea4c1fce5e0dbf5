//! Stores the results of the contract suite, which checks Pinch's behaviour, for whoever decides to go live.

use settlemate_domain::contract::{ContractCheck, summary};
use settlemate_store::Tx;

use super::Books;
use crate::attempt::{Access, Attempt};
use crate::{Actor, Result};

impl Books {
    pub async fn contract_checks(&self, actor: &Actor) -> Result<Vec<ContractCheck>> {
        Ok(actor.read_briefly(&self.store).await?.0.contract_checks().await?)
    }

    pub async fn note_contract_run(&self, actor: &Actor, checks: Vec<ContractCheck>) -> Result<()> {
        let note = async move |tx: &mut Tx, attempt: &mut Attempt, (): &()| {
            attempt.note("result", &summary(&checks));
            Ok(tx.replace_contract_checks(&checks).await?)
        };
        Attempt::new(actor, Access::Owner("admin_run_contract")).commit(&self.store, (), note).await
    }
}
