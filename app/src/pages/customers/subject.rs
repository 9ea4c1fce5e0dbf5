//! What the forms about one customer share: their data, their fields and the page around them.

use jiff::civil::Date;
use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::books::{Authority, Customer, InvoiceRow};
use settlemate_domain::page::Page;
use settlemate_domain::report::CustomerAccount;
use settlemate_domain::user::Role;

use crate::Problem;
use crate::app_state::app_state;
use crate::components::{Address, Callout, FormLink, PageHeader, Tone};
use crate::format::{account_label, customer_path, number, typed_dollars};
use crate::forms::{AGREED_BY, Choice, Field, Hidden, IDEMPOTENCY_KEY, Outcome, Select, form_scope};
use crate::pages::import::BooksAge;

#[derive(Clone, Serialize, Deserialize)]
pub struct Subject {
    pub today: Date,
    pub account: CustomerAccount,
    /// The first page of their unpaid invoices, oldest first.
    pub unpaid: Page<InvoiceRow>,
    pub age: Option<BooksAge>,
    /// The form's idempotency key: random, and new each time that a form is drawn.
    pub once: String,
}

#[server(prefix = "/ui", endpoint = "customer-form", input = Json)]
pub async fn load_subject(address: Address) -> Result<Subject, Problem> {
    crate::server::signed_in(|caller| async move { Subject::load(&caller, &address.id).await }).await
}

impl Subject {
    #[cfg(feature = "ssr")]
    pub async fn load(caller: &crate::server::Caller, id: &str) -> settlemate_engine::Result<Self> {
        use settlemate_engine::books::customers::ShowCustomer;
        use settlemate_engine::books::invoices::ListInvoices;
        let account = caller.run(ShowCustomer { payer_id: id.into() }).await?;
        let unpaid = settlemate_domain::json::object(serde_json::json!({ "payerId": id, "open": true }));
        let unpaid: Page<InvoiceRow> = caller.call::<ListInvoices>(&unpaid).await?.page.into();
        let age = BooksAge::load(caller).await?;
        Ok(Self { today: caller.moment.today, account, unpaid, age, once: crate::server::form_key() })
    }

    fn standing_authorities(&self) -> impl Iterator<Item = &Authority> {
        let stands = |it: &&Authority| it.terms.is_none() && it.is_in_force(self.today);
        self.account.authorities.iter().filter(stands)
    }

    /// A warning to show in place of a debit form, if the customer cannot be debited. The engine would refuse it too.
    pub fn obstacle(&self) -> Option<AnyView> {
        let customer = &self.account.customer;
        let (text, page, label) = if customer.pause_reason().is_some() {
            ("This account is on hold, so nothing can be collected.", "", "See the hold")
        } else if !customer.balance_cents.is_positive() {
            ("This customer owes nothing.", "/invoice", "Raise an invoice")
        } else if customer.balance_cents == self.account.doubt_cents {
            ("All that they owe is in doubt, so none of it can be collected yet.", "", "See why")
        } else if self.standing_authorities().next().is_none() {
            ("This customer has not given an authority to debit them.", "/authority", "Record an authority")
        } else {
            return None;
        };
        Some(self.warning(text, page, label))
    }

    pub fn warning(&self, text: &'static str, page: &str, label: &'static str) -> AnyView {
        let href = customer_path(&self.account.customer.id) + page;
        view! {
            <Callout tone=Tone::Warning text=text>
                <FormLink role=Role::Owner href=href label=label class="button button-small" />
            </Callout>
        }
        .into_any()
    }

    /// The amount that a debit form starts with: only what is overdue, so that accepting it never debits anything
    /// early.
    pub fn suggested_amount(&self) -> String {
        typed_dollars(Some(self.account.overdue_cents))
    }

    pub fn amount_hint(&self) -> String {
        let (overdue, collectable) = (self.account.overdue_cents, self.account.customer.collectable_cents);
        format!("{overdue} is overdue, of {collectable} left to collect.")
    }

    pub fn invoice_field(&self) -> impl IntoView + use<> {
        let invoice = |it: &InvoiceRow| Choice::new(&*it.invoice_id, format!("{} · {}", it.number, it.balance_cents));
        let invoices =
            [Choice::new("", "Oldest first")].into_iter().chain(self.unpaid.items.iter().map(invoice)).collect();
        let more = self.unpaid.next_cursor.as_ref().map(|_| {
            format!("These are the oldest {} of {} unpaid.", self.unpaid.items.len(), number(self.unpaid.count))
        });
        view! { <Select name="invoiceIds" label="Invoice to pay" choices=invoices hint=more /> }
    }

    /// The fields that a charge and a plan share: the invoice, the bank account and the description.
    pub fn debit_fields(&self) -> impl IntoView + use<> {
        let accounts =
            self.standing_authorities().map(|it| Choice::new(&it.pinch_source_id, account_label(it))).collect();
        view! {
            <Hidden name="payerId" value=self.account.customer.id.clone() />
            <Hidden name=IDEMPOTENCY_KEY value=self.once.clone() />
            {self.invoice_field()}
            <Select name="sourceId" label="Account to debit" choices=accounts />
            <Field name="description" label="Description" value="Invoice payment" hint="The customer can see this." />
            <Agreement />
        }
    }
}

/// The "Who agreed" field. It is hidden until the request turns out to need the customer's agreement.
#[component]
fn Agreement() -> impl IntoView {
    let (app_state, scope) = (app_state(), form_scope());
    let is_needed = move || {
        app_state.sent(scope.command?, |sent| {
            let is_asked =
                matches!(&sent.outcome, Outcome::Refused { issues, .. } if !issues.get(AGREED_BY).is_empty());
            (is_asked || !sent.values.get(AGREED_BY).is_empty()).then_some(())
        })
    };
    view! {
        <div hidden=move || is_needed().is_none()>
            <Field name=AGREED_BY label="Who agreed, and how" hint="Such as “The manager, by phone today”. It goes in the audit log." />
        </div>
    }
}

pub fn form_page(title: &'static str, about: &str, customer: &Customer, body: impl IntoView + 'static) -> AnyView {
    view! {
        <PageHeader title=title about=about back=(customer_path(&customer.id), customer.name.clone()) />
        <div class="stack max-w-xl">{body}</div>
    }
    .into_any()
}
