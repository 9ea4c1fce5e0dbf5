//! Recording money that came another way, a credit note or a write-off.

use leptos::prelude::*;

use super::subject::{form_page, load_subject};
use crate::components::loaded;
use crate::format::customer_path;
use crate::forms::{Choice, Command, Entry, Field, Form, Hidden, IDEMPOTENCY_KEY, Select};

const KINDS: &[(&str, &str)] =
    &[("transfer", "Bank transfer"), ("cash", "Cash or cheque"), ("credit", "Credit note"), ("write_off", "Write-off")];

#[component]
pub fn RecordPayment() -> impl IntoView {
    loaded(load_subject, |subject| {
        let customer = subject.account.customer.clone();
        let (id, owing) = (customer.id.clone(), format!("They owe {}.", customer.balance_cents));
        let body = view! {
            <div class="card">
                <Form command=Command::RecordPayment button="Record it" cancel=customer_path(&id)>
                    <Hidden name="payerId" value=id />
                    <Hidden name=IDEMPOTENCY_KEY value=subject.once.clone() />
                    <Select name="kind" label="What it is" choices=Choice::list(KINDS) />
                    <div class="pair">
                        <Field name="amount" label="Amount" entry=Entry::Dollars hint=owing />
                        <Field name="date" label="Date" entry=Entry::Date value=subject.today.to_string() />
                    </div>
                    {subject.invoice_field()}
                    <Field name="description" label="Reference" optional=true />
                </Form>
            </div>
        };
        form_page(
            "Record a payment",
            "Any waiting debit that would then take too much is lowered or stopped.",
            &customer,
            body,
        )
    })
}
