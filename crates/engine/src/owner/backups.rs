//! What the books must note when they have been restored or moved.

use settlemate_domain::books::AlertKind;
use settlemate_domain::business::Business;
use settlemate_domain::calendar::full_date;
use settlemate_domain::chase::Chasing;
use settlemate_domain::fields::Arguments;
use settlemate_store::Tx;

use crate::attempt::{Action, Attempt, NoArguments};
use crate::ids::new_id;
use crate::{Actor, Engine, Result, ledger, shared_pinch};

async fn note_restore(tx: &mut Tx, attempt: &mut Attempt, _: &NoArguments) -> Result<()> {
    let known_to = tx.last_audited_day().await?.unwrap_or(tx.today());
    attempt.note("knownTo", &known_to.to_string());
    let business = Business { agents_stopped: true, ..tx.head().business.clone() };
    tx.save_business(&business).await?;
    let chasing = Chasing { is_on: false, ..tx.chasing().await? };
    tx.save_chasing(&chasing).await?;
    shared_pinch::catch_up_from(tx, known_to).await?;
    let message = format!(
        "These books were restored from a backup that ends on {}, so agents and the autopilot are stopped. Later \
         payments are read back from Pinch. Before you start them again, import your latest invoices and bank \
         statement, pull in from Pinch, and redo any later holds, disputes, withdrawn authorities, \
         opt-outs, and changes to agents, keys and users.",
        full_date(known_to)
    );
    ledger::alert(tx, AlertKind::Restored, &new_id("restore"), None, message).await
}

impl Engine {
    /// A backup knows nothing of what was done after it, so nothing is collected by itself until the owner has looked.
    pub async fn note_restore(&self, actor: &Actor) -> Result<()> {
        self.attempt(actor, Action::Owner("admin_restore", &[]), &Arguments::new(), note_restore).await
    }

    pub async fn note_move(&self, actor: &Actor) -> Result<()> {
        let nothing = async |_: &mut Tx, _: &mut Attempt, _: &NoArguments| Ok(());
        self.attempt(actor, Action::Owner("admin_move", &[]), &Arguments::new(), nothing).await
    }
}
