//! Charging a customer.

use leptos::prelude::*;

use super::subject::{form_page, load_subject};
use crate::components::loaded;
use crate::format::customer_path;
use crate::forms::{Command, Entry, Field, Form};
use crate::pages::import::BooksAge;

#[component]
pub fn Charge() -> impl IntoView {
    loaded(load_subject, |subject| {
        let (customer, age) = (subject.account.customer.clone(), subject.age);
        let body = subject.obstacle().unwrap_or_else(|| {
            view! {
                <div class="card">
                    <Form command=Command::Charge button="Review the debit" cancel=customer_path(&customer.id)>
                        <Field
                            name="amount"
                            label="Amount"
                            entry=Entry::Dollars
                            value=subject.suggested_amount()
                            hint=subject.amount_hint()
                        />
                        {subject.debit_fields()}
                    </Form>
                </div>
            }
            .into_any()
        });
        let body = (age.and_then(BooksAge::warning), body);
        form_page("Charge", "One direct debit, today. You confirm it before it is sent.", &customer, body)
    })
}
