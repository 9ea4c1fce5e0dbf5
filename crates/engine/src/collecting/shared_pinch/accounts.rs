//! Bank accounts that Pinch already has. One can be debited only once the owner confirms that they hold an authority.

use settlemate_connectors::pinch::{Payer, Source};
use settlemate_domain::books::{Authority, AuthorityMethod, Customer, FoundAccount};
use settlemate_domain::id::CustomerId;
use settlemate_domain::sensitive::mask_digit_runs;
use settlemate_domain::{Error, input};
use settlemate_store::Tx;

use crate::attempt::{Access, Attempt};
use crate::collecting::Collecting;
use crate::ids::new_id;
use crate::ledger::present;
use crate::operation::{Operation, Route};
use crate::{Result, ledger};

/// Saves a payer's bank accounts. If the owner has vouched for them and there is only one, it gets an authority.
pub(super) async fn save(tx: &mut Tx, customer: &Customer, payer: &Payer, vouched_by: Option<&str>) -> Result<()> {
    // A debit names the customer's own payer, so another's accounts could not be used.
    if customer.pinch_payer_id.as_ref() != Some(&payer.id) {
        return Ok(());
    }
    let (zone, today) = (tx.snapshot().zone.clone(), tx.today());
    let agreement = payer.active_agreements().next();
    let agreed_on = agreement.map(|it| it.confirmed_at.map_or(today, |at| zone.to_datetime(at).date()));
    let found = |source: &Source| {
        Some(FoundAccount {
            pinch_source_id: source.id.clone(),
            customer_id: customer.id.clone(),
            account_name: mask_digit_runs(source.account_name.as_ref().unwrap_or(&customer.name)),
            account: source.masked_account.clone()?,
            agreed_on: agreed_on.filter(|_| source.is_authorised),
        })
    };
    let banks = payer.sources.iter().filter(|source| source.source_type.as_deref() == Some("bank-account"));
    let accounts: Vec<FoundAccount> = banks.filter_map(found).collect();
    tx.replace_found_accounts(&customer.id, &accounts).await?;
    if let (Some(name), [only]) = (vouched_by, accounts.as_slice())
        && only.agreed_on.is_some()
        && tx.authorities(&customer.id).await?.is_empty()
    {
        authorise(tx, only, name).await?;
    }
    Ok(())
}

async fn authorise(tx: &mut Tx, found: &FoundAccount, recorded_by: &str) -> Result<Authority> {
    let authority = Authority {
        id: new_id("auth"),
        customer_id: found.customer_id.clone(),
        pinch_source_id: found.pinch_source_id.clone(),
        account_name: found.account_name.clone(),
        account: found.account.clone(),
        bsb: None,
        awaits_confirmation: false,
        supports_realtime: false,
        given_by: found.account_name.clone(),
        given_on: found.agreed_on.unwrap_or(tx.today()),
        method: AuthorityMethod::Pinch,
        recorded_by: recorded_by.to_owned(),
        max_debit_cents: None,
        ends_on: None,
        terms: None,
        giver_id: None,
        pinch_payer_id: None,
        withdrawn_at: None,
        withdrawn_reason: None,
        created_at: tx.now(),
    };
    ledger::record_authority(tx, &authority, settlemate_domain::audit::OWNER).await?;
    Ok(authority)
}

input! {
    /// Record an authority for a pulled account.
    ///
    /// It is your word that the business holds a Direct Debit Request for it.
    pub struct ConfirmAccount {
        pub payer_id: CustomerId,
        pub source_id: String,
    }
}

impl Operation for ConfirmAccount {
    type Area = Collecting;
    type Output = Authority;
    const ACCESS: Access = Access::Owner("admin_confirm_account");
    const ROUTE: Route = Route::Post("/payers/{payerId}/sources/{sourceId}/confirm");

    async fn run(self, collecting: &Collecting, attempt: &Attempt) -> Result<Authority> {
        let confirm = async |tx: &mut Tx, attempt: &mut Attempt, confirm: &Self| {
            let customer = attempt.customer(tx, &confirm.payer_id).await?;
            let is_it = |id: &String| *id == confirm.source_id;
            let recorded = tx.authorities(&customer.id).await?.into_iter().find(|it| is_it(&it.pinch_source_id));
            if let Some(first) = recorded.filter(|first| first.withdrawn_at.is_none()) {
                attempt.is_a_repeat_of(&first.id);
                return Ok(first);
            }
            let found = tx.found_accounts(&customer.id).await?.into_iter().find(|it| is_it(&it.pinch_source_id));
            let found = found.ok_or_else(|| Error::not_found("bank account"))?;
            if found.agreed_on.is_none() {
                return Err(
                    Error::conflict("Pinch has no agreement in force for that account. Take a new authority.").into()
                );
            }
            authorise(tx, &found, &present(attempt.actor.name())?).await
        };
        attempt.commit(&collecting.store, self, confirm).await
    }
}
