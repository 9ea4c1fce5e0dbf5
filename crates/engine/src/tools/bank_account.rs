//! `add_bank_account`, and the recording of an authority that the owner's own version shares.

use jiff::SignedDuration;
use jiff::civil::Date;
use serde::Deserialize;
use serde_json::{Value, json};
use settlemate_connectors::pinch::{NewBankAccount, Source};
use settlemate_domain::books::{Authority, AuthorityMethod, Customer};
use settlemate_domain::decision::check_hold;
use settlemate_domain::fields::Arguments;
use settlemate_domain::sensitive::{BankNumber, mask_digit_runs};
use settlemate_domain::{Cents, Error, ErrorCode, Tool};
use settlemate_store::Tx;

use super::results::AccountAdded;
use crate::attempt::{Action, Attempt};
use crate::ids::new_id;
use crate::upstream::pinch_payer;
use crate::{Actor, Engine, Result, ledger};

/// In a day. Each account that an agent adds e-mails the customer, and is a record at Pinch.
const ACCOUNTS_A_CUSTOMER: i64 = 5;
const ACCOUNTS_AN_AGENT: i64 = 200;

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
struct BankAccount {
    payer_id: String,
    account_name: String,
    bsb: BankNumber,
    account_number: BankNumber,
    #[serde(flatten)]
    terms: Terms,
}

/// Only the owner can state these. An agent's authority is for the customer's invoices, with no other terms.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Terms {
    given_by: Option<String>,
    given_on: Option<Date>,
    method: Option<AuthorityMethod>,
    max_debit_cents: Option<Cents>,
    ends_on: Option<Date>,
}

impl Engine {
    pub(super) async fn add_bank_account(&self, actor: &Actor, arguments: &Arguments) -> Result<Value> {
        let authority = self.take_authority(actor, Action::Tool(Tool::AddBankAccount), arguments).await?;
        Ok(json!(AccountAdded {
            id: authority.pinch_source_id.clone(),
            source_id: authority.pinch_source_id,
            authority_id: authority.id,
            payer_id: authority.customer_id,
            account_name: authority.account_name,
            account: authority.account,
            awaits_confirmation: authority.awaits_confirmation,
            summary: match authority.awaits_confirmation {
                true =>
                    "The account is saved. It cannot be debited until the customer confirms it from their own link.",
                false => "The account is saved, and can be debited.",
            },
        }))
    }

    /// The attempt is audited before Pinch hears of it, and its outcome after.
    pub(crate) async fn take_authority(
        &self,
        actor: &Actor,
        action: Action,
        arguments: &Arguments,
    ) -> Result<Authority> {
        let (attempt, customer, account) = self.attempt(actor, action, arguments, check).await?;
        let entry = attempt.entry.clone();
        let recorded = async {
            let BankAccount { account_name, bsb, account_number, .. } = account.clone();
            let source = self.save_at_pinch(customer, &NewBankAccount { account_name, bsb, account_number }).await?;
            self.store().write(async move |tx: &mut Tx| record(tx, attempt.clone(), &account, &source).await).await
        };
        match recorded.await {
            Ok(authority) => Ok(authority),
            Err(refusal) => Err(self.audit_refusal(entry, refusal).await),
        }
    }
}

async fn admit(tx: &mut Tx, attempt: &mut Attempt, account: &BankAccount) -> Result<Customer> {
    let customer = attempt.customer(tx, &account.payer_id).await?;
    if attempt.actor.is_agent() {
        check_hold(&customer, Tool::AddBankAccount)?;
    }
    Ok(customer)
}

async fn check(tx: &mut Tx, attempt: &mut Attempt, account: &BankAccount) -> Result<(Attempt, Customer, BankAccount)> {
    let customer = admit(tx, attempt, account).await?;
    if account.terms.given_on.is_some_and(|day| day > tx.today()) {
        return Err(Error::invalid_field("givenOn", "cannot be in the future").into());
    }
    if account.terms.ends_on.is_some_and(|day| day < tx.today()) {
        return Err(Error::invalid_field("endsOn", "cannot be in the past").into());
    }
    if customer.pinch_payer_id.is_none() {
        pinch_payer(&customer)?;
    }
    if attempt.actor.is_agent() {
        let agent_id = attempt.actor.id();
        for (subject, most) in [(customer.id.as_str(), ACCOUNTS_A_CUSTOMER), (agent_id, ACCOUNTS_AN_AGENT)] {
            if tx.count_attempt(&format!("accounts {subject}"), SignedDuration::from_hours(24)).await? > most {
                let message = "Too many bank accounts have been added today. The business can add this one directly.";
                return Err(Error::new(ErrorCode::RateLimited, message).into());
            }
        }
    }
    Ok((attempt.clone(), customer, account.clone()))
}

async fn record(tx: &mut Tx, mut attempt: Attempt, account: &BankAccount, source: &Source) -> Result<Authority> {
    // The grant, the call or the account may have changed while Pinch was answering.
    attempt.call = None;
    let customer = admit(tx, &mut attempt, account).await?;
    let account_name = mask_digit_runs(&account.account_name);
    let terms = account.terms.clone();
    let is_agent = attempt.actor.is_agent();
    let is_trusted = !is_agent || ledger::present(tx.grant(attempt.actor.id()).await?)?.grant.takes_authorities;
    let (today, mut known) = (tx.today(), tx.authorities(&customer.id).await?);
    known.retain(|it| it.pinch_source_id == source.id && it.terms.is_none() && it.giver_id.is_none());
    let is_as_good =
        |it: &Authority| it.is_in_force(today) || (!is_trusted && it.withdrawn_at.is_none() && it.awaits_confirmation);
    if let Some(first) = known.into_iter().find(is_as_good).filter(|_| is_agent) {
        return Ok(first);
    }
    let authority = Authority {
        id: new_id("auth"),
        customer_id: customer.id,
        pinch_source_id: source.id.clone(),
        account: account.account_number.masked(),
        bsb: Some(account.bsb.masked()),
        awaits_confirmation: !is_trusted,
        supports_realtime: source.supports_realtime,
        given_by: terms.given_by.unwrap_or_else(|| account_name.clone()),
        account_name,
        given_on: terms.given_on.unwrap_or(tx.today()),
        method: terms.method.unwrap_or(AuthorityMethod::Agent),
        recorded_by: attempt.entry.actor_name.clone().unwrap_or_else(|| "SettleMate".to_owned()),
        max_debit_cents: terms.max_debit_cents,
        ends_on: terms.ends_on,
        terms: None,
        giver_id: None,
        pinch_payer_id: None,
        withdrawn_at: None,
        withdrawn_reason: None,
        created_at: tx.now(),
    };
    ledger::record_authority(tx, &authority, attempt.actor.id()).await?;
    Ok(authority)
}
