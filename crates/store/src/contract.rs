//! The latest run of the contract suite.

use settlemate_domain::contract::ContractCheck;

use crate::db::{record, sql};
use crate::{Db, Result, Tx};

record!(ContractCheck => "contract_checks" { seq, name, verdict, detail, mode, checked_at });

impl Db {
    pub async fn contract_checks(&mut self) -> Result<Vec<ContractCheck>> {
        self.all(sql!("SELECT * FROM contract_checks ORDER BY seq")).await
    }
}

impl Tx {
    pub async fn replace_contract_checks(&mut self, checks: &[ContractCheck]) -> Result<()> {
        self.change(sql!("DELETE FROM contract_checks")).await?;
        self.insert(checks).await
    }
}
