//! The top of a customer's page: what stands in the way of collecting, their figures, and their questions.

use jiff::civil::Date;
use leptos::prelude::*;
use settlemate_domain::Cents;
use settlemate_domain::calendar::long_date;
use settlemate_domain::report::CustomerAccount;

use crate::Values;
use crate::components::{Callout, Card, Stat, Tone};
use crate::forms::{ActionButton, Command, Form, Hidden, Questions};

pub fn callouts(account: &CustomerAccount, today: Date) -> AnyView {
    let CustomerAccount { customer, credit_cents, overdue_cents, latest_promise, .. } = account;
    let theirs = Values::of(&[("payerId", &customer.id)]);
    let archived = (customer.is_archived && !customer.balance_cents.is_positive()).then(|| {
        let values = theirs.with("archived", "false");
        view! {
            <Callout tone=Tone::Plain text="Archived, so they are left out of your list of customers.">
                <ActionButton command=Command::ArchiveCustomer values=values label="Bring back" />
            </Callout>
        }
    });
    let hold = customer.hold_reason.as_ref().map(|reason| {
        view! {
            <Callout tone=Tone::Warning text=format!("On hold, so nothing can be collected: {reason}")>
                <ActionButton command=Command::ReleaseAccount values=theirs label="End the hold" />
            </Callout>
        }
    });
    let bank_match = customer.has_bank_match.then(|| {
        let text = "A bank transfer looks like theirs. They are not chased or debited until you confirm or ignore it.";
        view! { <Callout tone=Tone::Warning text=text><a class="button button-small" href="/books/bank">"See it"</a></Callout> }
    });
    let credit = credit_cents.is_positive().then(|| {
        let text = format!("{credit_cents} in credit. It goes towards their next invoice.");
        view! { <Callout tone=Tone::Accent text=text /> }
    });
    let promise = latest_promise.as_ref().filter(|promise| promise.due_date >= today && overdue_cents.is_positive());
    let promise = promise.map(|promise| {
        let text = format!("They have promised to pay {} by {}.", promise.amount_cents, long_date(promise.due_date));
        view! { <Callout tone=Tone::Accent text=text /> }
    });
    (archived, hold, bank_match, credit, promise).into_any()
}

pub fn figures(account: &CustomerAccount) -> AnyView {
    let (owing, overdue) = (account.customer.balance_cents, account.overdue_cents);
    let collecting = owing - account.customer.collectable_cents - account.doubt_cents;
    let refunding = account.about_to_be_owed_cents;
    let stat = |label: &'static str, amount: Cents, note: &'static str| {
        amount.is_positive().then(|| view! { <Stat label=label figure=amount.to_string() note=note /> })
    };
    let doubt = stat("In doubt", account.doubt_cents - refunding, "Not collected until you answer");
    let refunding = stat("About to be owed", refunding, "Can be collected once the refund has gone through");
    let waiting = (doubt.is_some() || refunding.is_some()).then(|| view! { <dl class="stats">{doubt}{refunding}</dl> });
    view! {
        <dl class="stats">
            <Stat label="Owing" figure=owing.to_string() note="On every unpaid invoice" />
            <Stat label="Overdue" figure=overdue.to_string() note="Late, and not being collected" />
            <Stat label="Being collected" figure=collecting.to_string() note="Scheduled, or with the bank" />
        </dl>
        {waiting}
    }
    .into_any()
}

pub fn questions(account: &CustomerAccount, query: Values) -> Option<AnyView> {
    let (id, questions) = (account.customer.id.clone(), account.questions.clone());
    (!questions.is_empty()).then(|| {
        view! {
            <Card title="Questions">
                <Form command=Command::Answer button="Save answers">
                    <Hidden name="payerId" value=id />
                    <Questions questions=questions query=query />
                </Form>
            </Card>
        }
        .into_any()
    })
}
