//! Recording a customer's authority to be debited.

use leptos::prelude::*;

use super::subject::{form_page, load_subject};
use crate::components::loaded;
use crate::format::customer_path;
use crate::forms::{Choice, Command, Entry, Field, Form, Hidden, Select};

const METHODS: &[(&str, &str)] = &[("written", "A signed form"), ("verbal", "By voice"), ("online", "Online")];

#[component]
pub fn RecordAuthority() -> impl IntoView {
    loaded(load_subject, |subject| {
        let customer = &subject.account.customer;
        let body = if customer.email.is_none() && customer.pinch_payer_id.is_none() {
            subject.warning("Pinch needs this customer's e-mail address first.", "/edit", "Add their e-mail")
        } else {
            form(customer.id.to_string(), subject.today.to_string())
        };
        form_page("Record a debit authority", "Only record one that the customer has given you.", customer, body)
    })
}

fn form(id: String, today: String) -> AnyView {
    view! {
        <div class="card">
            <Form command=Command::RecordAuthority button="Record authority" cancel=customer_path(&id)>
                <Hidden name="payerId" value=id />
                <Field name="accountName" label="Name on the account" />
                <div class="pair">
                    <Field name="bsb" label="BSB" entry=Entry::Digits />
                    <Field
                        name="accountNumber"
                        label="Account number"
                        entry=Entry::Digits
                        hint="SettleMate keeps only the last three digits."
                    />
                </div>
                <Field name="givenBy" label="Who gave it" hint="The person who signed or agreed." />
                <div class="pair">
                    <Select name="method" label="How they gave it" choices=Choice::list(METHODS) />
                    <Field name="givenOn" label="When they gave it" entry=Entry::Date value=today />
                    <Field name="maxDebit" label="Most for one debit" entry=Entry::Dollars optional=true />
                    <Field name="endsOn" label="Last day" entry=Entry::Date optional=true />
                </div>
            </Form>
        </div>
    }
    .into_any()
}
