//! Refunding a payment through Pinch, or reversing one that was recorded by hand.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use settlemate_domain::books::{Customer, Payment};

use super::subject::form_page;
use crate::Problem;
use crate::components::{Address, loaded};
use crate::format::{customer_path, short_date, typed_dollars};
use crate::forms::{Choice, Command, Entry, Field, Form, Hidden, IDEMPOTENCY_KEY, Select};

const AFTERWARDS: &[(&str, &str)] = &[("false", "Stay closed"), ("true", "Are owing again")];

#[server(prefix = "/ui", endpoint = "payment", input = Json)]
pub async fn load_payment(address: Address) -> Result<(Payment, Customer, String), Problem> {
    crate::server::signed_in(|caller| async move {
        let payment = caller.engine.books.payment(&caller.actor, &address.record_id()).await?;
        let customer = caller.engine.books.customer_details(&caller.actor, &payment.customer_id).await?;
        Ok((payment, customer, crate::server::form_key()))
    })
    .await
}

pub fn about(payment: &Payment) -> String {
    format!("{} of {}, {}", payment.kind.label(), payment.amount_cents, short_date(payment.debit_date))
}

#[component]
pub fn RefundOrReverse() -> impl IntoView {
    loaded(load_payment, |(payment, customer, once)| {
        let about = about(&payment);
        let cancel = customer_path(&customer.id);
        if payment.pinch_id.is_none() {
            let body = view! {
                <div class="card">
                    <Form command=Command::ReversePayment button="Reverse it" cancel=cancel>
                        <Hidden name="paymentId" value=payment.id />
                        <Field name="reason" label="Why" hint="The entry stays on record, and what it paid is owing again." />
                    </Form>
                </div>
            };
            return form_page("Reverse an entry", &about, &customer, body);
        }
        let hint = format!("Up to {}. {} of it is on no invoice.", payment.value(), payment.unallocated_cents);
        let body = view! {
            <div class="card">
                <Form command=Command::Refund button="Review the refund" cancel=cancel>
                    <Hidden name="paymentId" value=payment.id />
                    <Hidden name=IDEMPOTENCY_KEY value=once />
                    <Field name="amount" label="Amount" entry=Entry::Dollars value=typed_dollars(Some(payment.unallocated_cents)) hint=hint />
                    <Select name="reopen" label="Invoices that the money paid" choices=Choice::list(AFTERWARDS) />
                    <Field name="reason" label="Why" hint="Pinch gets this too." />
                </Form>
            </div>
        };
        form_page("Refund", &about, &customer, body)
    })
}
