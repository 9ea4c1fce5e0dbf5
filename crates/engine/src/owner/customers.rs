//! Customers, holds and authorities.

use jiff::civil::Date;
use serde::Deserialize;
use settlemate_domain::Error;
use settlemate_domain::books::{AlertKind, Authority, Customer, CustomerFilter, CustomerOrder};
use settlemate_domain::contact::State;
use settlemate_domain::fields::{Arguments, Field, Kind, optional, required};
use settlemate_domain::ledger::Question;
use settlemate_domain::page::{Page, PageRequest};
use settlemate_domain::report::{CustomerAccount, CustomerRow};
use settlemate_store::{Db, Tx};

use super::{Listing, listing, patched};
use crate::attempt::{Action, Attempt};
use crate::entries::KEY;
use crate::ledger::{self, Origin, new_customer, present};
use crate::{Actor, Engine, Result, creations};

const PAYER: Field = required("payerId", Kind::Id);
const NAME: Field = required("name", Kind::Text(200));
const EMAIL: Field = optional("email", Kind::Email);
const MOBILE: Field = optional("mobile", Kind::Phone);
const STATE: Field = optional("state", Kind::State);
const POSTCODE: Field = optional("postcode", Kind::Postcode);
const HOLD: Field = optional("holdReason", Kind::Text(200));

pub const CREATE: &[Field] = &[NAME, EMAIL, MOBILE, STATE, POSTCODE, KEY];
pub const MERGE: &[Field] = &[PAYER, required("intoPayerId", Kind::Id).about("The customer who remains.")];
pub const UPDATE: &[Field] = &[
    PAYER,
    NAME.made_optional(),
    EMAIL,
    MOBILE,
    STATE,
    POSTCODE,
    HOLD,
    optional("identityWaived", Kind::Flag),
    optional("resetIdentityTries", Kind::Flag),
    optional("archived", Kind::Flag).about("Only a customer who owes nothing and has no credit can be archived."),
    optional("clear", Kind::SomeOf(&[EMAIL.name, MOBILE.name, STATE.name, POSTCODE.name, HOLD.name])),
];
pub const RECORD_AUTHORITY: &[Field] = &[
    PAYER,
    required("accountName", Kind::AccountName),
    required("bsb", Kind::Bsb),
    required("accountNumber", Kind::AccountNumber),
    required("givenBy", Kind::Text(100)),
    required("method", Kind::OneOf(&["written", "verbal", "online"])),
    optional("givenOn", Kind::Date),
    optional("maxDebitCents", Kind::Cents),
    optional("endsOn", Kind::Date),
];
pub const WITHDRAW: &[Field] = &[required("authorityId", Kind::Id), optional("reason", Kind::Text(200))];
pub const FILTERS: &[Field] = &[
    optional("search", Kind::Id),
    optional("sort", Kind::OneOf(CustomerOrder::WORDS)),
    optional("archived", Kind::Flag),
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CustomerChange {
    #[serde(default)]
    payer_id: String,
    name: Option<String>,
    email: Option<String>,
    mobile: Option<String>,
    state: Option<State>,
    postcode: Option<String>,
    hold_reason: Option<String>,
    identity_waived: Option<bool>,
    archived: Option<bool>,
    idempotency_key: Option<String>,
    #[serde(default)]
    reset_identity_tries: bool,
    #[serde(default)]
    clear: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Withdraw {
    authority_id: String,
    reason: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Merge {
    payer_id: String,
    into_payer_id: String,
}

impl CustomerChange {
    fn applied_to(&self, old: Customer) -> Customer {
        Customer {
            name: self.name.clone().unwrap_or(old.name),
            email: patched(old.email, &self.email, &self.clear, EMAIL.name),
            mobile: patched(old.mobile, &self.mobile, &self.clear, MOBILE.name),
            state: patched(old.state, &self.state, &self.clear, STATE.name),
            postcode: patched(old.postcode, &self.postcode, &self.clear, POSTCODE.name),
            hold_reason: patched(old.hold_reason, &self.hold_reason, &self.clear, HOLD.name),
            identity_waived: self.identity_waived.unwrap_or(old.identity_waived),
            is_archived: self.archived.unwrap_or(old.is_archived),
            identity_failures: if self.reset_identity_tries { 0 } else { old.identity_failures },
            ..old
        }
    }
}

/// A page of customers, each with what is overdue.
pub(crate) async fn customer_rows(
    db: &mut Db,
    filter: &CustomerFilter,
    scope: Option<&str>,
    today: Date,
    request: &PageRequest,
) -> Result<Page<CustomerRow>> {
    let page = db.customer_page(filter, scope, request).await?;
    let ids: Vec<&str> = page.items.iter().map(|customer| customer.id.as_str()).collect();
    let overdue = db.overdue_by_customer(&ids, today).await?;
    Ok(page.map(|customer| {
        let overdue_cents = overdue.get(&customer.id).copied().unwrap_or_default();
        CustomerRow { customer, overdue_cents }
    }))
}

impl Engine {
    pub async fn create_customer(&self, actor: &Actor, arguments: &Arguments) -> Result<Customer> {
        let create = async |tx: &mut Tx, attempt: &mut Attempt, change: &CustomerChange| {
            let customer = change.applied_to(new_customer("", tx.now()));
            if let Some(first) =
                creations::earlier(tx, attempt, change.idempotency_key.as_deref(), &customer.id).await?
            {
                return attempt.customer(tx, &first).await;
            }
            for other in tx.customers_like(&customer).await? {
                let details = other.email.or(other.mobile).map(|details| format!(" ({details})")).unwrap_or_default();
                tx.warnings.push(format!("{}{details} is here already, and may be the same customer.", other.name));
            }
            tx.add_customers(std::slice::from_ref(&customer)).await?;
            attempt.made_customer(&customer.id);
            Ok(customer)
        };
        self.attempt(actor, Action::Owner("admin_create_payer", CREATE), arguments, create).await
    }

    /// Putting an account on hold, as for a dispute, also stops the debits and plans that are waiting.
    pub async fn update_customer(&self, actor: &Actor, arguments: &Arguments) -> Result<Customer> {
        let update = async |tx: &mut Tx, attempt: &mut Attempt, change: &CustomerChange| {
            let old = attempt.customer(tx, &change.payer_id).await?;
            let customer = change.applied_to(old.clone());
            if change.archived == Some(true) {
                let is_busy = !tx.pending_payments(&old.id).await?.is_empty();
                if is_busy || (old.balance_cents + tx.credit(&old.id).await?).is_positive() {
                    let message =
                        "Only a customer who owes nothing, has no credit and has no debit on its way can be archived.";
                    return Err(Error::conflict(message).into());
                }
            }
            ledger::change_customer(tx, &old, &customer).await?;
            let mut has_jobs = false;
            if change.reset_identity_tries {
                tx.clear_alert(AlertKind::IdentityLocked, &customer.id).await?;
            }
            if customer.hold_reason.is_some() && customer.hold_reason != old.hold_reason {
                has_jobs = !ledger::stop_collecting(tx, &customer.id, "The account was put on hold").await?.is_empty();
            }
            Ok((customer, has_jobs))
        };
        let (customer, has_jobs) =
            self.attempt(actor, Action::Owner("admin_update_payer", UPDATE), arguments, update).await?;
        if has_jobs {
            self.confirm_stops(&customer.id).await?;
        }
        present(self.store().read().await?.customer(&customer.id).await?)
    }

    /// The others who have this customer's name, e-mail address or phone number.
    pub async fn similar_customers(&self, actor: &Actor, customer: &Customer) -> Result<Vec<Customer>> {
        Ok(self.books(actor).await?.0.customers_like(customer).await?)
    }

    /// Returns the customer who remains. A merge cannot be undone.
    pub async fn merge_customers(&self, actor: &Actor, arguments: &Arguments) -> Result<Customer> {
        let merge = async |tx: &mut Tx, attempt: &mut Attempt, merge: &Merge| {
            let (from, into) =
                (attempt.customer(tx, &merge.payer_id).await?, attempt.customer(tx, &merge.into_payer_id).await?);
            if merge.payer_id == merge.into_payer_id {
                return Err(Error::invalid_field("intoPayerId", "must be another customer").into());
            }
            attempt.entry.result_id = Some(into.id.clone());
            if from.id == into.id {
                attempt.is_a_repeat_of(&into.id);
                return Ok(into.id);
            }
            attempt.note("name", &from.name);
            for customer in [&from, &into] {
                if tx.authorities(&customer.id).await?.iter().any(|authority| authority.withdrawn_at.is_none()) {
                    let name = &customer.name;
                    tx.warnings.push(format!(
                        "The authority of {name} covers only their own debts, until they give it again."
                    ));
                }
            }
            ledger::merge(tx, &Origin::of(attempt), &from, &into, false).await?;
            crate::bank::match_again(tx).await.map(|()| into.id)
        };
        let id = self.attempt(actor, Action::Owner("admin_merge_payers", MERGE), arguments, merge).await?;
        self.confirm_stops(&id).await?;
        present(self.store().read().await?.customer(&id).await?)
    }

    pub async fn record_authority(&self, actor: &Actor, arguments: &Arguments) -> Result<Authority> {
        let (engine, actor, arguments) = (self.clone(), actor.clone(), arguments.clone());
        let action = Action::Owner("admin_record_authority", RECORD_AUTHORITY);
        self.detached(async move { engine.take_authority(&actor, action, &arguments).await }).await
    }

    pub async fn withdraw_authority(&self, actor: &Actor, arguments: &Arguments) -> Result<Authority> {
        let withdraw = async |tx: &mut Tx, attempt: &mut Attempt, withdraw: &Withdraw| {
            let found = tx.authority(&withdraw.authority_id).await?;
            let authority = attempt.admit_to(tx, "authority", found, |authority| &authority.customer_id).await?;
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
        let authority =
            self.attempt(actor, Action::Owner("admin_withdraw_authority", WITHDRAW), arguments, withdraw).await?;
        self.confirm_stops(&authority.customer_id).await?;
        Ok(authority)
    }

    pub async fn customers(&self, actor: &Actor, arguments: &Arguments) -> Result<Page<CustomerRow>> {
        let (mut db, head) = self.books(actor).await?;
        let Listing::<CustomerFilter> { filter, page } = listing(FILTERS, arguments)?;
        customer_rows(&mut db, &filter, None, head.moment.today, &page).await
    }

    pub async fn customer(&self, actor: &Actor, id: &str) -> Result<CustomerAccount> {
        let (mut db, head) = self.books(actor).await?;
        let customer = db.customer(id).await?.ok_or_else(|| Error::not_found("customer"))?;
        let (overdue_cents, _) = db.overdue_of(&customer.id, head.moment.today).await?;
        Ok(CustomerAccount {
            overdue_cents,
            credit_cents: db.credit(&customer.id).await?,
            doubt_cents: db.doubt(Some(&customer.id)).await?,
            about_to_be_owed_cents: db.being_refunded(&customer.id).await?.min(customer.balance_cents),
            questions: Question::group(&db.question_lines_of(&customer.id).await?),
            authorities: db.authorities(&customer.id).await?,
            found_accounts: db.found_accounts(&customer.id).await?,
            latest_promise: db.latest_promise(&customer.id).await?,
            plans: db.plans(&customer.id).await?,
            customer,
        })
    }
}
