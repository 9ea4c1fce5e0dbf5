//! What the books must note when they have been backed up, restored or moved.

use settlemate_domain::books::AlertKind;
use settlemate_domain::business::Business;
use settlemate_domain::calendar::full_date;
use settlemate_domain::chase::ChasingSettings;
use settlemate_domain::ledger::Event;
use settlemate_store::Tx;

use super::Books;
use crate::attempt::{Access, Attempt};
use crate::collecting::money::{Order, stop_sending};
use crate::collecting::shared_pinch;
use crate::ids::new_id;
use crate::ledger::Origin;
use crate::{Actor, Result, ledger};

async fn note_restore(tx: &mut Tx, attempt: &mut Attempt, (): &()) -> Result<()> {
    let known_to = tx.last_audited_day().await?.unwrap_or(tx.today());
    attempt.note("knownTo", &known_to.to_string());
    let restored_at = Some(tx.now());
    tx.save_business(&Business {
        agents_stopped: true,
        awaits_review: true,
        restored_at,
        ..tx.snapshot().business.clone()
    })
    .await?;
    tx.end_every_credential().await?;
    for request_id in tx.cancel_unsent_after_restore("it may have gone before these books were restored").await? {
        let order = Order::load(tx, &request_id).await?;
        stop_sending(tx, order).await?;
    }
    let chasing = ChasingSettings { is_on: false, ..tx.chasing().await? };
    tx.save_chasing(&chasing).await?;
    shared_pinch::catch_up_from(tx, known_to).await?;
    let message = format!(
        "These books were restored from a backup that ends on {}, so agents and the autopilot are stopped, and every \
         agent's key and customer's link has ended. Later payments and withdrawn authorities are read back from \
         Pinch. Import your latest invoices and bank statement, pull in from Pinch, and redo any later holds, disputes, \
         opt-outs and changes to agents. Then start agents again. Until you do, no debit is stopped to make room for one \
         that the backup did not know of.",
        full_date(known_to)
    );
    ledger::alert(tx, AlertKind::Restored, &new_id::<String>("restore"), None, message).await
}

/// Stops or lowers the debits that were left standing for the review, and that still do not fit.
pub(super) async fn end_review(tx: &mut Tx, origin: &Origin) -> Result<()> {
    tx.save_business(&Business { awaits_review: false, ..tx.snapshot().business.clone() }).await?;
    if tx.snapshot().business.is_linked {
        tx.queue_differing().await?;
    }
    for customer_id in tx.customers_overbooked().await? {
        ledger::post(tx, origin, &customer_id, Event::Reviewed).await?;
    }
    Ok(())
}

impl Books {
    /// Records a restore from backup. It stops agents and the autopilot until the owner has reviewed the books, because
    /// a backup knows nothing of what was done after it.
    pub async fn note_restore(&self, actor: &Actor) -> Result<()> {
        Attempt::new(actor, Access::Owner("admin_restore")).commit(&self.store, (), note_restore).await
    }

    /// Whether the books have any customers.
    pub async fn has_customers(&self) -> Result<bool> {
        Ok(self.store.read_briefly().await?.has_customers().await?)
    }

    /// Records the outcome of a daily backup. An error is the reason to show the owner.
    pub async fn note_backup(&self, outcome: std::result::Result<(), String>) -> Result<()> {
        let note = async move |tx: &mut Tx| match &outcome {
            Ok(()) => {
                tx.save_business(&Business { backed_up_at: Some(tx.now()), ..tx.snapshot().business.clone() }).await?;
                Ok(tx.clear_alert(AlertKind::BackupFailed, "").await?)
            }
            Err(why) => {
                ledger::alert(tx, AlertKind::BackupFailed, "", None, format!("The daily backup failed: {why}.")).await
            }
        };
        self.store.write(note).await
    }

    /// Audits that the books were moved to another database.
    pub async fn note_move(&self, actor: &Actor) -> Result<()> {
        let nothing = async |_: &mut Tx, _: &mut Attempt, (): &()| Ok(());
        Attempt::new(actor, Access::Owner("admin_move")).commit(&self.store, (), nothing).await
    }
}
