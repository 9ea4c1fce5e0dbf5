//! Raising an invoice.

use leptos::prelude::*;
use settlemate_domain::calendar::add_days;

use super::subject::{Subject, form_page, load_subject};
use crate::components::loaded;
use crate::format::customer_path;
use crate::forms::{Command, Entry, Field, Form, Hidden};

const USUAL_TERMS_DAYS: i16 = 14;

#[component]
pub fn RaiseInvoice() -> impl IntoView {
    loaded(load_subject, |Subject { today, account, once, .. }| {
        let id = account.customer.id.clone();
        let number = format!("SM-{}", once.chars().rev().take(8).collect::<String>().to_ascii_uppercase());
        let due = add_days(today, USUAL_TERMS_DAYS).to_string();
        let body = view! {
            <div class="card">
                <Form command=Command::RaiseInvoice button="Raise invoice" cancel=customer_path(&id)>
                    <Hidden name="payerId" value=id />
                    <Field name="description" label="What it is for" />
                    <div class="pair">
                        <Field name="amount" label="Amount" entry=Entry::Dollars hint="Including GST." />
                        <Field name="dueDate" label="Due date" entry=Entry::Date value=due />
                    </div>
                    <Field
                        name="number"
                        label="Invoice number"
                        value=number
                        hint="If it is also in your accounting system, use that number, so an import does not add it again."
                    />
                </Form>
            </div>
        };
        form_page("Raise an invoice", "This records a debt. It debits nothing.", &account.customer, body)
    })
}
