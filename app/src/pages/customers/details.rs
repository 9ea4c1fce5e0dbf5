//! Adding a customer, changing their details, and holding or archiving their account.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use settlemate_domain::books::Customer;
use settlemate_domain::contact::State;
use settlemate_domain::user::Role;
use strum::VariantArray;

use super::subject::{Subject, form_page, load_subject};
use crate::components::{Address, Card, FormLink, PageHeader, loaded};
use crate::format::customer_path;
use crate::forms::{ActionButton, Choice, Command, Entry, Field, Form, Hidden, IDEMPOTENCY_KEY, Select};
use crate::{Problem, Values};

fn fields(customer: Option<Customer>) -> impl IntoView {
    let text = |read: fn(&Customer) -> Option<String>| customer.as_ref().and_then(read).unwrap_or_default();
    let (name, email) = (text(|it| Some(it.name.clone())), text(|it| it.email.clone()));
    let (mobile, postcode) = (text(|it| it.mobile.clone()), text(|it| it.postcode.clone()));
    let state = text(|it| Some(it.state?.to_string()));
    let states = State::VARIANTS.iter().map(|state| Choice::new(state.to_string(), state.full_name()));
    let states = [Choice::new("", "Not known")].into_iter().chain(states).collect();
    view! {
        <Field name="name" label="Name" value=name hint="A person or a business, as on their invoices." />
        <Field
            name="email"
            label="E-mail"
            entry=Entry::Email
            value=email
            optional=true
            hint="Pinch needs this before it can debit them."
        />
        <Field name="mobile" label="Phone" entry=Entry::Phone value=mobile optional=true />
        <div class="pair">
            <Select name="state" label="State" choices=states value=state optional=true />
            <Field name="postcode" label="Postcode" entry=Entry::Digits value=postcode optional=true />
        </div>
    }
}

#[server(prefix = "/ui", endpoint = "form-key", input = Json)]
async fn load_key(#[server(rename = "address")] _address: Address) -> Result<String, Problem> {
    crate::server::signed_in(|_| async { Ok(crate::server::form_key()) }).await
}

#[component]
pub fn Add() -> impl IntoView {
    loaded(load_key, |once| {
        view! {
            <PageHeader title="Add a customer" back=("/customers".to_owned(), "Customers".to_owned()) />
            <div class="card max-w-xl">
                <Form command=Command::AddCustomer button="Add customer" cancel="/customers">
                    <Hidden name=IDEMPOTENCY_KEY value=once />
                    {fields(None)}
                </Form>
            </div>
        }
        .into_any()
    })
}

#[component]
pub fn Edit() -> impl IntoView {
    loaded(load_subject, |Subject { account, .. }| {
        let (customer, id) = (account.customer.clone(), account.customer.id.clone());
        let hold = customer.hold_reason.is_none().then(|| hold(id.to_string()));
        let tidying = tidying(&customer);
        let body = view! {
            <div class="card">
                <Form command=Command::EditCustomer button="Save" cancel=customer_path(&id)>
                    <Hidden name="payerId" value=id />
                    {fields(Some(customer))}
                </Form>
            </div>
            {hold}
            {tidying}
        };
        form_page("Edit customer", "Changes go to Pinch too.", &account.customer, body)
    })
}

fn hold(id: String) -> impl IntoView {
    view! {
        <Card title="Put the account on hold" about="For a dispute or hardship. No one can collect until you end it.">
            <Form command=Command::HoldAccount button="Put on hold">
                <Hidden name="payerId" value=id />
                <Field name="holdReason" label="Reason" />
            </Form>
        </Card>
    }
}

fn tidying(customer: &Customer) -> AnyView {
    let merge = format!("{}/merge", customer_path(&customer.id));
    let (archived, label) = if customer.is_archived { ("false", "Bring back") } else { ("true", "Archive") };
    let values = Values::of(&[("payerId", &customer.id), ("archived", archived)]);
    view! {
        <Card title="Merge or archive" about="Merge a customer who is here twice. Archive one who owes nothing, to keep them out of your list.">
            <div class="flex flex-wrap gap-2">
                <FormLink role=Role::Bookkeeper href=merge label="Merge with another customer" />
                <ActionButton command=Command::ArchiveCustomer values=values label=label class="button" />
            </div>
        </Card>
    }
    .into_any()
}
