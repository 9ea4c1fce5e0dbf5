//! Keeps what Pinch may debit in line with the authorities here. Others can debit through Pinch too, such as its own
//! link to Xero, so an authority that has ended here has to end there.

use serde_json::json;
use settlemate_connectors::pinch::{Payer, PinchError, Source};
use settlemate_domain::books::{AlertKind, Authority};
use settlemate_domain::calendar::add_days;
use settlemate_domain::id::CustomerId;
use settlemate_store::Tx;

use super::Collecting;
use super::upstream::upstream;
use crate::attempt::system_entry;
use crate::background::Next;
use crate::ledger::present;
use crate::{Result, ledger};

const GONE: &str = "Pinch no longer has the account";

impl Collecting {
    pub(crate) async fn sync_agreement(&self, customer_id: &CustomerId) -> Result<Next> {
        let (mut db, snapshot) = self.store.read_with_snapshot().await?;
        let customer = present(db.customer(customer_id).await?)?;
        let authorities = db.authorities(&customer.id).await?;
        drop(db);
        self.confirm_stops(&customer.id).await?;
        let pending = self.store.read().await?.pending_payments(&customer.id).await?;
        let is_in_use = |it: &Authority| {
            pending.iter().any(|debit| debit.state.is_waiting() && debit.authority_id.as_ref() == Some(&it.id))
        };
        // Wait for a withdrawn account's debits to stop first: Pinch takes a debit whose account has gone from the
        // payer's next account.
        if authorities.iter().any(|it| it.withdrawn_at.is_some() && is_in_use(it)) {
            return Ok(Next::Later);
        }

        let payer_of = |it: &Authority| it.pinch_payer_id.clone().or_else(|| customer.pinch_payer_id.clone());
        let mut by_payer: Vec<&Authority> = authorities.iter().collect();
        by_payer.sort_by_key(|it| payer_of(it));
        for theirs in by_payer.chunk_by(|one, other| payer_of(one) == payer_of(other)) {
            let payer_id = present(theirs.first().and_then(|it| payer_of(it)))?;
            let payer = self.pinch()?.payer(&payer_id).await.map_err(upstream)?;
            self.withdraw_those_gone(&payer, theirs).await?;
            let may_debit = |it: &Authority| it.is_in_force(snapshot.moment.today) || is_in_use(it);
            self.bring_into_line(&payer, theirs, may_debit).await?;
        }
        let ends =
            authorities.iter().filter(|it| it.is_in_force(snapshot.moment.today)).filter_map(|it| it.ends_on).min();
        let day_after = ends.and_then(|day| snapshot.zone.to_timestamp(add_days(day, 1).into()).ok());
        Ok(day_after.map_or(Next::Done, Next::At))
    }

    /// Deletes a payer's withdrawn accounts at Pinch, and makes or cancels their agreement. The agreement covers the
    /// whole payer, so it stands while any account may be debited or is unknown to us.
    async fn bring_into_line(
        &self,
        payer: &Payer,
        authorities: &[&Authority],
        may_debit: impl Fn(&Authority) -> bool,
    ) -> Result<()> {
        let (pinch, mut is_ours_to_debit, mut has_others) = (self.pinch()?, false, false);
        for Source { id, .. } in &payer.sources {
            let over_it: Vec<&Authority> = authorities.iter().copied().filter(|it| it.pinch_source_id == *id).collect();
            has_others |= over_it.is_empty();
            is_ours_to_debit |= over_it.iter().any(|it| may_debit(it));
            if !over_it.is_empty() && over_it.iter().all(|it| it.withdrawn_at.is_some()) {
                match pinch.delete_source(&payer.id, id).await {
                    Err(PinchError::NotFound { .. }) => {}
                    deleted => deleted.map_err(upstream)?,
                }
            }
        }
        if is_ours_to_debit && payer.active_agreements().next().is_none() {
            pinch.make_agreement(&payer.id).await.map_err(upstream)?;
        }
        for agreement in payer.active_agreements().filter(|_| !is_ours_to_debit && !has_others) {
            pinch.cancel_agreement(&agreement.id).await.map_err(upstream)?;
        }
        Ok(())
    }

    /// Withdraws the authority for each account that Pinch no longer has: one that was removed there, or withdrawn
    /// after the backup that these books came from.
    async fn withdraw_those_gone(&self, payer: &Payer, authorities: &[&Authority]) -> Result<()> {
        let is_gone =
            |it: &&&Authority| it.withdrawn_at.is_none() && payer.sources.iter().all(|at| at.id != it.pinch_source_id);
        for authority in authorities.iter().filter(is_gone).map(|&it| it.clone()) {
            let withdraw = async move |tx: &mut Tx| -> Result<()> {
                let Authority { id, customer_id, account, .. } = &authority;
                ledger::withdraw_authority(tx, &authority, GONE).await?;
                tx.audit(system_entry(
                    "authority_withdrawn",
                    Some(customer_id),
                    json!({ "account": account, "reason": GONE }),
                ));
                let message = format!("Pinch no longer has their account {account}, so its authority is withdrawn.");
                ledger::alert(tx, AlertKind::DiffersAtPinch, id, Some(customer_id), message).await
            };
            self.store.write(withdraw).await?;
        }
        Ok(())
    }
}
