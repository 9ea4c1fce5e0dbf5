//! Pulling in what a business already has in Pinch.

use leptos::prelude::*;
use settlemate_domain::words::counted;

use crate::components::Card;
use crate::forms::{Choice, Command, Form, Select};

pub fn pull((pulled, waiting): (i64, i64)) -> AnyView {
    let progress = match (pulled, waiting) {
        (0, _) => None,
        (_, 0) => Some(format!("{} pulled in, and kept up to date.", counted(pulled, "payer"))),
        _ => Some(format!("{} pulled in. {waiting} still to read.", counted(pulled, "payer"))),
    };
    let choices =
        Choice::list(&[("false", "I will confirm each one"), ("true", "I hold one for every active agreement")]);
    view! {
        <Card
            title="Already using Pinch?"
            about="Pull in its payers, bank accounts, waiting debits and bounced payments. Nothing in Pinch is changed."
        >
            {progress.map(|text| view! { <p class="mb-4 font-medium">{text}</p> })}
            <Form command=Command::PullFromPinch button="Pull in from Pinch">
                <Select
                    name="hasAuthorities"
                    label="Direct Debit Requests"
                    choices=choices
                    hint=Some("An account is debited only once you have said that you hold its request.".to_owned())
                />
            </Form>
        </Card>
    }
    .into_any()
}
