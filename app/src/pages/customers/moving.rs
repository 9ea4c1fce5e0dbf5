//! Moving a payment to other invoices, and recording that an overpayment was sent back.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use settlemate_domain::books::Payment;

use super::subject::{Subject, form_page};
use super::take_back::{about, load_payment};
use crate::Problem;
use crate::components::{Address, Card, Row, loaded, rows_or};
use crate::format::{customer_path, typed_dollars};
use crate::forms::{Command, Entry, Field, Form, Hidden, IDEMPOTENCY_KEY};

#[server(prefix = "/ui", endpoint = "payment-move", input = Json)]
async fn load_move(address: Address) -> Result<(Payment, Subject), Problem> {
    crate::server::signed_in(|caller| async move {
        let payment = caller.engine.books.payment(&caller.actor, &address.record_id()).await?;
        let subject = Subject::load(&caller, &payment.customer_id).await?;
        Ok((payment, subject))
    })
    .await
}

#[component]
pub fn MovePayment() -> impl IntoView {
    loaded(load_move, |(payment, Subject { account, unpaid, once, .. })| {
        let (about, cancel, left) = (about(&payment), customer_path(&account.customer.id), payment.value());
        let unpaid = unpaid.items.into_iter().map(|invoice| {
            view! { <Row title=invoice.number note=invoice.description amount=invoice.balance_cents.to_string() /> }
        });
        let unpaid = rows_or("No unpaid invoices", unpaid);
        let body = view! {
            <div class="card">
                <Form command=Command::MovePayment button="Move it" cancel=cancel>
                    <Hidden name="paymentId" value=payment.id />
                    <Hidden name=IDEMPOTENCY_KEY value=once />
                    <Field
                        name="invoiceIds"
                        label="Invoice numbers"
                        hint="With commas between them. They can be another customer's."
                    />
                    <Field
                        name="amount"
                        label="Amount"
                        entry=Entry::Dollars
                        value=typed_dollars(Some(left))
                        hint=format!("Up to {left}. What it paid before is owing again.")
                    />
                </Form>
            </div>
            <Card title="Their unpaid invoices">{unpaid}</Card>
        };
        form_page("Move a payment", &about, &account.customer, body)
    })
}

#[component]
pub fn ReturnOverpayment() -> impl IntoView {
    loaded(load_payment, |(payment, customer, once)| {
        let (about, cancel, credit) = (about(&payment), customer_path(&customer.id), payment.credit());
        let body = view! {
            <div class="card">
                <Form command=Command::ReturnOverpayment button="Record it" cancel=cancel>
                    <Hidden name="paymentId" value=payment.id />
                    <Hidden name=IDEMPOTENCY_KEY value=once />
                    <Field
                        name="amount"
                        label="Amount"
                        entry=Entry::Dollars
                        value=typed_dollars(Some(credit))
                        hint=format!("{credit} was overpaid. This sends no money: it records what you have sent.")
                    />
                    <Field name="reason" label="How you sent it" />
                </Form>
            </div>
        };
        form_page("Record a returned overpayment", &about, &customer, body)
    })
}
