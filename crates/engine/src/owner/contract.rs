//! Keeping what the contract suite found, for whoever decides to go live.

use settlemate_domain::contract::{ContractCheck, summary};
use settlemate_domain::fields::Arguments;
use settlemate_store::Tx;

use crate::attempt::{Action, Attempt, NoArguments};
use crate::{Actor, Engine, Result};

impl Engine {
    pub async fn contract_checks(&self, actor: &Actor) -> Result<Vec<ContractCheck>> {
        Ok(self.books_briefly(actor).await?.0.contract_checks().await?)
    }

    pub async fn note_contract_run(&self, actor: &Actor, checks: Vec<ContractCheck>) -> Result<()> {
        let note = async move |tx: &mut Tx, attempt: &mut Attempt, _: &NoArguments| {
            attempt.note("result", &summary(&checks));
            Ok(tx.replace_contract_checks(&checks).await?)
        };
        self.attempt(actor, Action::Owner("admin_run_contract", &[]), &Arguments::new(), note).await
    }
}
