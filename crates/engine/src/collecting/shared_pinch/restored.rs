//! Catching up after a restore: finding at Pinch the payers and debits that SettleMate made after the backup.

use jiff::civil::Date;
use settlemate_domain::calendar::add_days;
use settlemate_store::{JobKind, Tx};

use super::payers;
use super::payers::LINKED_AT_ONCE;
use crate::Result;
use crate::background::Next;
use crate::collecting::Collecting;
use crate::collecting::upstream::upstream;

/// The subject of the job that looks for payers who were made after the backup.
pub(super) const LOST_PAYERS: &str = "lost";
/// How far past a restore a debit's date may be, for one that is paid out before a server looks. A debit that is still
/// waiting is found whatever its date.
const DAYS_AFTER_RESTORE: i16 = 60;

pub(crate) async fn catch_up_from(tx: &mut Tx, known_to: Date) -> Result<()> {
    let last_day = add_days(tx.today().max(known_to), DAYS_AFTER_RESTORE);
    tx.record_restore_gap(known_to..=last_day).await?;
    tx.enqueue_shared_payers().await?;
    Ok(tx.enqueue_now(JobKind::ReadPayer, LOST_PAYERS).await?)
}

impl Collecting {
    /// Links the payers that were made after the backup. Otherwise a customer who first paid since then could give
    /// their account again and pay twice.
    pub(super) async fn find_lost_payers(&self) -> Result<Next> {
        if !self.has_pinch() {
            return Ok(Next::Later);
        }
        for part in self.pinch()?.payers().await.map_err(upstream)?.chunks(LINKED_AT_ONCE) {
            let part = part.to_vec();
            let relink = async move |tx: &mut Tx| -> Result<()> {
                for payer in &part {
                    payers::relink(tx, payer).await?;
                }
                Ok(())
            };
            self.store.write(relink).await?;
        }
        Ok(Next::Done)
    }
}
