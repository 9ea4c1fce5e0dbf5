//! The form that resolves one exception, from the reconciliation table or from a payout.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::Cents;
use settlemate_domain::id::CustomerId;

use crate::Problem;
use crate::components::{Address, Card, PageHeader, loaded};
use crate::forms::{Choice, Command, Field, Form, Hidden, Select};

#[derive(Clone, Serialize, Deserialize)]
pub struct Exception {
    id: String,
    title: String,
    explanation: String,
    at_stake: Cents,
    /// Whether there is money to match or to have refunded.
    has_money: bool,
    accepting: String,
    customer_id: Option<CustomerId>,
    back: String,
}

#[server(prefix = "/ui", endpoint = "exception", input = Json)]
async fn load_exception(address: Address) -> Result<Exception, Problem> {
    use settlemate_engine::books::reconciling::ShowReconciledRow;
    use settlemate_engine::collecting::payouts::ShowPayout;
    crate::server::signed_in(|caller| async move {
        let id = address.id;
        let Some(payout_id) = settlemate_domain::books::Payout::id_in(&id) else {
            let row = caller.run(ShowReconciledRow { id: id.clone() }).await?;
            let has_money = row.held_cents.is_positive();
            return Ok(Exception {
                explanation: row.in_full(),
                id: row.id,
                title: crate::format::dotted([row.number, Some(row.payer_name)]),
                at_stake: row.owed_cents + row.held_cents,
                has_money,
                accepting: if has_money { "Accept it as it is" } else { "Accept it, and keep collecting the rest" }
                    .to_owned(),
                customer_id: Some(row.payer_id),
                back: "/books".to_owned(),
            });
        };
        let detail = caller.run(ShowPayout { payout_id: payout_id.to_owned() }).await?;
        let item = detail.items.iter().find(|item| item.id == id);
        let problem = match item {
            Some(item) => item.problem.clone().map(|problem| (problem, item.at_stake())),
            None => detail.payout.problem(),
        };
        let (explanation, at_stake) = problem.ok_or_else(|| settlemate_domain::Error::not_found("exception"))?;
        Ok(Exception {
            title: item.map_or(format!("A payout of {}", detail.payout.amount_cents), |item| {
                format!("{} of {}", item.kind, item.gross_cents)
            }),
            explanation,
            at_stake,
            has_money: item.is_some_and(|item| item.is_orphan()),
            accepting: "Accept it as it is".to_owned(),
            customer_id: None,
            back: crate::format::payout_path(payout_id),
            id,
        })
    })
    .await
}

#[component]
pub fn Resolve() -> impl IntoView {
    loaded(load_exception, |Exception { id, title, explanation, at_stake, has_money, accepting, customer_id, back }| {
        let mut actions = vec![Choice::new("accept", accepting)];
        if has_money {
            actions.extend(Choice::list(&[
                ("match", "Match it to an invoice"),
                ("refunded", "I have refunded it myself"),
            ]));
        }
        // A closure, because a field reads its form's context and so must be built inside the form.
        let invoice =
            || view! { <Field name="invoiceId" label="Invoice number" hint="Only to match it." optional=true /> };
        let elsewhere = customer_id.map(|id| {
            let text =
                if has_money { "Refund it through Pinch from their page" } else { "Record a payment or a write-off" };
            let href = crate::format::customer_path(&id) + if has_money { "" } else { "/record" };
            view! { <a class="link mt-3 inline-block" href=href>{text}</a> }
        });
        let (above, cancel) = ((back.clone(), "Books".to_owned()), back.clone());
        view! {
            <PageHeader title="Resolve" about=title back=above />
            <div class="stack max-w-xl">
                <Card title="What happened"><p>{explanation}</p>{elsewhere}</Card>
                <div class="card">
                    <Form command=Command::Resolve button="Resolve" cancel=cancel>
                        <Hidden name="id" value=id />
                        <Hidden name="atStake" value=at_stake.plain() />
                        <Select name="action" label="What to do" choices=actions />
                        {has_money.then(invoice)}
                        <Field name="note" label="Note" hint="It goes in the audit log. The payments themselves are not changed." />
                    </Form>
                </div>
            </div>
        }
        .into_any()
    })
}
