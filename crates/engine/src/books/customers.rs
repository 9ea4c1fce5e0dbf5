//! The owner's operations on customers: listing, adding, changing, putting on hold and merging them.

use jiff::civil::Date;
use settlemate_domain::books::{AlertKind, Customer, CustomerFilter};
use settlemate_domain::contact::State;
use settlemate_domain::id::CustomerId;
use settlemate_domain::input::{Email, Phone, Postcode, StateName, Text, one_of, patched};
use settlemate_domain::ledger::Question;
use settlemate_domain::page::{Page, PageRequest};
use settlemate_domain::report::{CustomerAccount, CustomerRow};
use settlemate_domain::user::Role;
use settlemate_domain::{Error, input, page, replies};
use settlemate_store::{Db, Tx};

use super::Books;
use crate::attempt::{Access, Attempt};
use crate::ledger::{Origin, new_customer, present};
use crate::lookups::known_customer;
use crate::operation::{Operation, Route};
use crate::{Result, idempotency, ledger};

/// A page of customers, each with what is overdue.
pub(crate) async fn customer_rows(
    db: &mut Db,
    filter: &CustomerFilter,
    scope: Option<&str>,
    today: Date,
    request: &PageRequest,
) -> Result<Page<CustomerRow>> {
    let page = db.customer_page(filter, scope, request).await?;
    let ids: Vec<&CustomerId> = page.items.iter().map(|customer| &customer.id).collect();
    let overdue = db.overdue_by_customer(&ids, today).await?;
    Ok(page.map(|customer| {
        let overdue_cents = overdue.get(&customer.id).copied().unwrap_or_default();
        CustomerRow { customer, overdue_cents }
    }))
}

input! {
    /// List customers.
    pub struct ListCustomers {
        #[serde(flatten)]
        pub filter: CustomerFilter,
        #[serde(flatten)]
        pub page: PageRequest,
    }
}

page! {
    pub struct Customers { payers: Vec<CustomerRow> }
}

impl Operation for ListCustomers {
    type Area = Books;
    type Output = Customers;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/payers");

    async fn run(self, books: &Books, _: &Attempt) -> Result<Customers> {
        let (mut db, snapshot) = books.store.read_with_snapshot().await?;
        let Self { filter, page } = self;
        Ok(customer_rows(&mut db, &filter, None, snapshot.moment.today, &page).await?.into())
    }
}

input! {
    /// Show a customer's account.
    pub struct ShowCustomer {
        pub payer_id: CustomerId,
    }
}

impl Operation for ShowCustomer {
    type Area = Books;
    type Output = CustomerAccount;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/payers/{payerId}");

    async fn run(self, books: &Books, _: &Attempt) -> Result<CustomerAccount> {
        let (mut db, snapshot) = books.store.read_with_snapshot().await?;
        let customer = known_customer(&mut db, &self.payer_id).await?;
        let (overdue_cents, _) = db.overdue_of(&customer.id, snapshot.moment.today).await?;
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

input! {
    /// Add a customer.
    pub struct AddCustomer {
        pub name: Text<200>,
        pub email: Option<Email>,
        pub mobile: Option<Phone>,
        #[schemars(with = "Option<StateName>")]
        pub state: Option<State>,
        pub postcode: Option<Postcode>,
        /// Sending the same key again does nothing more.
        pub idempotency_key: Option<String>,
    }
}

replies! {
    pub struct AddedCustomer {
        #[serde(flatten)]
        pub customer: Customer,
        /// Others with the same name, e-mail address or phone number, who may be the same customer.
        similar_payer_ids: Vec<CustomerId>,
    }
}

impl Operation for AddCustomer {
    type Area = Books;
    type Output = AddedCustomer;
    const ACCESS: Access = Access::Bookkeeper("admin_create_payer");
    const ROUTE: Route = Route::Create("/payers");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<AddedCustomer> {
        let add = async |tx: &mut Tx, attempt: &mut Attempt, new: &Self| {
            let Self { name, email, mobile, state, postcode, idempotency_key } = new.clone();
            let (email, mobile, postcode) =
                (email.map(String::from), mobile.map(String::from), postcode.map(String::from));
            let mut customer = Customer { email, mobile, state, postcode, ..new_customer(&name, tx.now()) };
            match idempotency::earlier(tx, attempt, idempotency_key.as_deref(), &customer.id).await? {
                Some(first) => customer = attempt.customer(tx, &first.into()).await?,
                None => {
                    tx.add_customers(std::slice::from_ref(&customer)).await?;
                    attempt.made_customer(&customer.id);
                }
            }
            let mut similar_payer_ids: Vec<CustomerId> = Vec::new();
            for other in tx.customers_like(&customer).await? {
                let details = other.email.or(other.mobile).map(|details| format!(" ({details})")).unwrap_or_default();
                let warning = format!("{}{details} is here already, and may be the same customer.", other.name);
                tx.warnings.extend((!attempt.is_repeat()).then_some(warning));
                similar_payer_ids.push(other.id);
            }
            Ok(AddedCustomer { customer, similar_payer_ids })
        };
        attempt.commit(&books.store, self, add).await
    }
}

input! {
    /// Change a customer, archive them, or put them on hold.
    ///
    /// A hold also stops the debits and plans that are waiting.
    pub struct UpdateCustomer {
        pub payer_id: CustomerId,
        pub name: Option<Text<200>>,
        pub email: Option<Email>,
        pub mobile: Option<Phone>,
        #[schemars(with = "Option<StateName>")]
        pub state: Option<State>,
        pub postcode: Option<Postcode>,
        pub hold_reason: Option<Text<200>>,
        pub identity_waived: Option<bool>,
        #[serde(default)]
        pub reset_identity_tries: bool,
        /// Only a customer who owes nothing and has no credit can be archived.
        pub archived: Option<bool>,
        /// The fields to remove.
        #[serde(default)]
        #[schemars(extend("items" = one_of(&["email", "mobile", "state", "postcode", "holdReason"])))]
        pub clear: Vec<String>,
    }
}

impl Operation for UpdateCustomer {
    type Area = Books;
    type Output = Customer;
    const ACCESS: Access = Access::Bookkeeper("admin_update_payer");
    const ROUTE: Route = Route::Patch("/payers/{payerId}");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<Customer> {
        let update = async |tx: &mut Tx, attempt: &mut Attempt, change: &Self| {
            let old = attempt.customer(tx, &change.payer_id).await?;
            let customer = change.clone().applied_to(old.clone());
            // Each of these lets an agent or the autopilot debit someone whom it could not.
            let ends_hold = old.hold_reason.is_some() && customer.hold_reason.is_none();
            if ends_hold || change.identity_waived.is_some() || change.reset_identity_tries {
                attempt.actor.may_act_as(Role::Owner)?;
            }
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
        let (customer, has_jobs) = attempt.commit(&books.store, self, update).await?;
        if has_jobs {
            books.collecting.confirm_stops(&customer.id).await?;
        }
        present(books.store.read().await?.customer(&customer.id).await?)
    }
}

impl UpdateCustomer {
    fn applied_to(self, old: Customer) -> Customer {
        Customer {
            name: self.name.map_or(old.name, String::from),
            email: patched(old.email, self.email, &self.clear, "email"),
            mobile: patched(old.mobile, self.mobile, &self.clear, "mobile"),
            state: patched(old.state, self.state, &self.clear, "state"),
            postcode: patched(old.postcode, self.postcode, &self.clear, "postcode"),
            hold_reason: patched(old.hold_reason, self.hold_reason, &self.clear, "holdReason"),
            identity_waived: self.identity_waived.unwrap_or(old.identity_waived),
            is_archived: self.archived.unwrap_or(old.is_archived),
            identity_failures: if self.reset_identity_tries { 0 } else { old.identity_failures },
            ..old
        }
    }
}

input! {
    /// Merge a customer into another.
    ///
    /// It gives the customer who remains, and cannot be undone.
    pub struct MergeCustomers {
        pub payer_id: CustomerId,
        /// The customer who remains.
        pub into_payer_id: CustomerId,
    }
}

impl Operation for MergeCustomers {
    type Area = Books;
    type Output = Customer;
    const ACCESS: Access = Access::Bookkeeper("admin_merge_payers");
    const ROUTE: Route = Route::Post("/payers/{payerId}/merge");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<Customer> {
        let merge = async |tx: &mut Tx, attempt: &mut Attempt, merge: &Self| {
            let (from, into) =
                (attempt.customer(tx, &merge.payer_id).await?, attempt.customer(tx, &merge.into_payer_id).await?);
            if merge.payer_id == merge.into_payer_id {
                return Err(Error::invalid_field("intoPayerId", "must be another customer").into());
            }
            attempt.entry.result_id = Some(into.id.to_string());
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
            ledger::match_again(tx).await.map(|()| into.id)
        };
        let id = attempt.commit(&books.store, self, merge).await?;
        books.collecting.confirm_stops(&id).await?;
        present(books.store.read().await?.customer(&id).await?)
    }
}
