//! Authorities to debit a bank account: taking one, by an agent or by the owner, and withdrawing it.

use jiff::SignedDuration;
use jiff::civil::Date;
use settlemate_connectors::pinch::{NewBankAccount, Source};
use settlemate_domain::books::{Authority, AuthorityMethod, Customer};
use settlemate_domain::decision::check_hold;
use settlemate_domain::id::{AuthorityId, CustomerId};
use settlemate_domain::input::{AccountName, AccountNumber, Bsb, Text};
use settlemate_domain::json::Day;
use settlemate_domain::sensitive::{BankNumber, mask_digit_runs};
use settlemate_domain::{Cents, Error, ErrorCode, Tool, input, replies};
use settlemate_store::Tx;

use super::Collecting;
use super::upstream::pinch_payer;
use crate::attempt::{Access, Attempt, audit_refusal};
use crate::ids::new_id;
use crate::ledger::present;
use crate::operation::{Operation, Route};
use crate::{Result, ledger};

/// The most bank accounts that agents may add in a day. Each one e-mails the customer, and is a record at Pinch.
const ACCOUNTS_A_CUSTOMER: i64 = 5;
const ACCOUNTS_AN_AGENT: i64 = 200;

input! {
    pub struct BankAccount {
        pub account_name: AccountName,
        #[schemars(with = "Bsb")]
        pub bsb: BankNumber,
        #[schemars(with = "AccountNumber")]
        pub account_number: BankNumber,
    }
}

impl From<BankAccount> for NewBankAccount {
    fn from(BankAccount { account_name, bsb, account_number }: BankAccount) -> Self {
        Self { account_name: account_name.0, bsb, account_number }
    }
}

/// An authority's terms, which only the owner can state. An agent's authority covers the customer's invoices, with no
/// other terms.
#[derive(Clone, Default)]
struct Terms {
    given_by: Option<String>,
    given_on: Option<Date>,
    method: Option<AuthorityMethod>,
    max_debit_cents: Option<Cents>,
    ends_on: Option<Date>,
}

#[derive(Clone)]
struct NewAuthority {
    payer_id: CustomerId,
    account: BankAccount,
    terms: Terms,
}

input! {
    /// # Add a bank account
    /// Saves a customer's bank account for direct debits of their invoices. Use it only after they have agreed to that.
    /// If the reply has awaitsConfirmation, they are e-mailed a link and must confirm it first. It moves no money.
    pub struct AddBankAccount {
        /// The customer's id, from list_overdue or find_payer.
        pub payer_id: CustomerId,
        #[serde(flatten)]
        pub account: BankAccount,
    }
}

replies! {
    pub struct AccountAdded {
        pub id: String,
        pub source_id: String,
        pub authority_id: AuthorityId,
        pub payer_id: CustomerId,
        pub account_name: String,
        /// All but the last three digits are masked.
        pub account: String,
        /// The customer has to confirm it from their link before it can be debited.
        pub awaits_confirmation: bool,
        pub summary: &'static str,
    }
}

impl Operation for AddBankAccount {
    type Area = Collecting;
    type Output = AccountAdded;
    const ACCESS: Access = Access::Tool(Tool::AddBankAccount);

    async fn run(self, collecting: &Collecting, attempt: &Attempt) -> Result<AccountAdded> {
        let new = NewAuthority { payer_id: self.payer_id, account: self.account, terms: Terms::default() };
        let authority = collecting.take_authority(attempt, new).await?;
        Ok(AccountAdded {
            id: authority.pinch_source_id.clone(),
            source_id: authority.pinch_source_id,
            authority_id: authority.id,
            payer_id: authority.customer_id,
            account_name: authority.account_name,
            account: authority.account,
            awaits_confirmation: authority.awaits_confirmation,
            summary: match authority.awaits_confirmation {
                true => {
                    "The account is saved. It cannot be debited until the customer confirms it from their own link."
                }
                false => "The account is saved, and can be debited.",
            },
        })
    }
}

input! {
    /// Record an authority to debit.
    pub struct RecordAuthority {
        pub payer_id: CustomerId,
        #[serde(flatten)]
        pub account: BankAccount,
        pub given_by: Text<100>,
        #[schemars(extend("enum" = ["written", "verbal", "online"]))]
        pub method: AuthorityMethod,
        #[schemars(with = "Option<Day>")]
        pub given_on: Option<Date>,
        pub max_debit_cents: Option<Cents>,
        #[schemars(with = "Option<Day>")]
        pub ends_on: Option<Date>,
    }
}

impl Operation for RecordAuthority {
    type Area = Collecting;
    type Output = Authority;
    const ACCESS: Access = Access::Owner("admin_record_authority");
    const ROUTE: Route = Route::Create("/payers/{payerId}/authorities");

    async fn run(self, collecting: &Collecting, attempt: &Attempt) -> Result<Authority> {
        let Self { payer_id, account, given_by, method, given_on, max_debit_cents, ends_on } = self;
        let terms = Terms { given_by: Some(given_by.0), given_on, method: Some(method), max_debit_cents, ends_on };
        collecting.take_authority(attempt, NewAuthority { payer_id, account, terms }).await
    }
}

input! {
    /// Withdraw an authority.
    pub struct WithdrawAuthority {
        pub authority_id: AuthorityId,
        pub reason: Option<Text<200>>,
    }
}

impl Operation for WithdrawAuthority {
    type Area = Collecting;
    type Output = Authority;
    const ACCESS: Access = Access::Owner("admin_withdraw_authority");
    const ROUTE: Route = Route::Post("/authorities/{authorityId}/withdraw");

    async fn run(self, collecting: &Collecting, attempt: &Attempt) -> Result<Authority> {
        let withdraw = async |tx: &mut Tx, attempt: &mut Attempt, withdraw: &Self| {
            let found = tx.authority(&withdraw.authority_id).await?;
            let authority = attempt.authorise_for(tx, "authority", found, |authority| &authority.customer_id).await?;
            attempt.note("account", authority.account.as_str());
            if authority.withdrawn_at.is_some() {
                attempt.is_a_repeat_of(&authority.id);
                return Ok(authority);
            }
            ledger::withdraw_authority(
                tx,
                &authority,
                withdraw.reason.as_deref().unwrap_or("Withdrawn by the business"),
            )
            .await?;
            present(tx.authority(&authority.id).await?)
        };
        let authority = attempt.commit(&collecting.store, self, withdraw).await?;
        collecting.confirm_stops(&authority.customer_id).await?;
        Ok(authority)
    }
}

impl Collecting {
    /// Saves a bank account at Pinch and records its authority. The attempt is audited before Pinch is called, and its
    /// outcome after.
    async fn take_authority(&self, attempt: &Attempt, new: NewAuthority) -> Result<Authority> {
        let (attempt, customer, new) = attempt.commit(&self.store, new, check).await?;
        let entry = attempt.entry.clone();
        let recorded = async {
            let source = self.save_at_pinch(customer, &new.account.clone().into()).await?;
            self.store.write(async move |tx: &mut Tx| record(tx, attempt.clone(), &new, &source).await).await
        };
        match recorded.await {
            Ok(authority) => Ok(authority),
            Err(refusal) => Err(audit_refusal(&self.store, entry, refusal).await),
        }
    }
}

async fn admit(tx: &mut Tx, attempt: &mut Attempt, new: &NewAuthority) -> Result<Customer> {
    let customer = attempt.customer(tx, &new.payer_id).await?;
    if attempt.actor.is_agent() {
        check_hold(&customer, Tool::AddBankAccount)?;
    }
    Ok(customer)
}

async fn check(tx: &mut Tx, attempt: &mut Attempt, new: &NewAuthority) -> Result<(Attempt, Customer, NewAuthority)> {
    let customer = admit(tx, attempt, new).await?;
    if new.terms.given_on.is_some_and(|day| day > tx.today()) {
        return Err(Error::invalid_field("givenOn", "cannot be in the future").into());
    }
    if new.terms.ends_on.is_some_and(|day| day < tx.today()) {
        return Err(Error::invalid_field("endsOn", "cannot be in the past").into());
    }
    if customer.pinch_payer_id.is_none() {
        pinch_payer(&customer)?;
    }
    if attempt.actor.is_agent() {
        let agent_id = attempt.actor.id();
        for (subject, most) in [(&*customer.id, ACCOUNTS_A_CUSTOMER), (agent_id, ACCOUNTS_AN_AGENT)] {
            if tx.count_attempt(&format!("accounts {subject}"), SignedDuration::from_hours(24)).await? > most {
                let message = "Too many bank accounts have been added today. The business can add this one directly.";
                return Err(Error::new(ErrorCode::RateLimited, message).into());
            }
        }
    }
    Ok((attempt.clone(), customer, new.clone()))
}

async fn record(tx: &mut Tx, mut attempt: Attempt, new: &NewAuthority, source: &Source) -> Result<Authority> {
    // The grant, the call or the account may have changed while Pinch was answering.
    attempt.call = None;
    let customer = admit(tx, &mut attempt, new).await?;
    let account_name = mask_digit_runs(&new.account.account_name);
    let terms = new.terms.clone();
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
        account: new.account.account_number.masked(),
        bsb: Some(new.account.bsb.masked()),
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
