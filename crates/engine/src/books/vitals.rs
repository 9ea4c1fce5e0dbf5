//! Health figures for whoever runs the server.

use jiff::SignedDuration;
use settlemate_domain::audit::Outcome;
use settlemate_domain::books::PaymentState;
use settlemate_domain::report::Tally;
use settlemate_store::Tx;

use super::Books;
use crate::{Actor, Result};

pub struct Vitals {
    /// A count for every state, so that one with no payments is a zero and not a gap. Likewise every audit outcome.
    pub payments: Vec<(PaymentState, i64)>,
    pub audit_entries: Vec<(Outcome, i64)>,
    pub alerts: i64,
    pub job_lag: SignedDuration,
    /// The time since Pinch's events were last polled, or `None` if they never have been.
    pub pinch_silence: Option<SignedDuration>,
}

impl Books {
    pub async fn vitals(&self, actor: &Actor) -> Result<Vitals> {
        let (mut db, snapshot) = actor.read(&self.store).await?;
        let (now, totals) = (snapshot.moment.now, db.payment_totals(None).await?);
        let entries = db.audit_counts().await?;
        Ok(Vitals {
            payments: PaymentState::ALL
                .iter()
                .map(|&state| (state, Tally::of_payments(&totals, &[state]).count))
                .collect(),
            audit_entries: Outcome::ALL.iter().map(|it| (*it, entries.get(it).copied().unwrap_or_default())).collect(),
            alerts: db.waiting_alerts().await?,
            job_lag: now.duration_since(db.next_job_at().await?.map_or(now, |at| at.min(now))),
            pinch_silence: snapshot.business.pinch_checked_at.map(|at| now.duration_since(at)),
        })
    }

    /// Checks that the database takes writes, and so that a change could be audited, by committing one that means
    /// nothing.
    pub async fn try_writing(&self) -> Result<()> {
        Ok(self.store.write(async |tx: &mut Tx| tx.probe().await).await?)
    }
}
