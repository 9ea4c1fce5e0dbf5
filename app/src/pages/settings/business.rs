//! The business's details, its backups, and removing it.

use leptos::prelude::*;
use settlemate_domain::business::Business;
use settlemate_domain::user::Role;

use crate::BACKUP_PATH;
use crate::app_state::app_state;
use crate::components::{Card, Download, Facts};
use crate::forms::{Choice, Command, Entry, Field, Form, Select};
use crate::values::Values;

const ZONES: &[(&str, &str)] = &[
    ("Australia/Sydney", "Sydney and Canberra"),
    ("Australia/Melbourne", "Melbourne"),
    ("Australia/Brisbane", "Brisbane"),
    ("Australia/Adelaide", "Adelaide"),
    ("Australia/Perth", "Perth"),
    ("Australia/Hobart", "Hobart"),
    ("Australia/Darwin", "Darwin"),
    ("Australia/Broken_Hill", "Broken Hill"),
    ("Australia/Lord_Howe", "Lord Howe Island"),
];

pub fn card(Business { name, abn, email, phone, time_zone, pinch_retry_days, debit_user_id, .. }: Business) -> AnyView {
    let mut zones = Choice::list(ZONES);
    // Offer the current time zone even if it is not listed, so that saving this form does not lose it.
    if !ZONES.iter().any(|(zone, _)| *zone == time_zone) {
        zones.push(Choice::new(&time_zone, &time_zone));
    }
    let [name, abn, email, phone, debit_user_id] =
        [name, abn, email, phone, debit_user_id].map(Option::unwrap_or_default);
    view! {
        <Card title="Business details">
            <Form command=Command::SaveBusiness button="Save">
                <Field name="name" label="Business name" value=name />
                <div class="pair">
                    <Field name="abn" label="ABN" entry=Entry::Digits value=abn optional=true />
                    <Field name="phone" label="Phone" entry=Entry::Phone value=phone optional=true />
                </div>
                <Field name="email" label="E-mail" entry=Entry::Email value=email optional=true />
                <Select name="timeZone" label="Time zone" choices=zones value=time_zone />
                <Field
                    name="pinchRetryDays"
                    label="Days that Pinch retries a dishonoured debit"
                    entry=Entry::Digits
                    value=pinch_retry_days.to_string()
                    hint="Match your setting at Pinch. No one can collect that amount again until these days are up."
                />
                <Field
                    name="debitUserId"
                    label="Pinch's debit user ID"
                    entry=Entry::Digits
                    value=debit_user_id
                    optional=true
                    hint="Six digits, on Pinch's own Direct Debit Request. Your customers' requests quote it."
                />
            </Form>
        </Card>
    }
    .into_any()
}

pub fn backups(latest: Option<String>) -> AnyView {
    let about = "The server takes one each day and checks it. Keep a copy off that machine too.";
    let facts = Values::of(&[("Last good backup", latest.as_deref().unwrap_or("None yet"))]);
    let download = app_state().has_role(Role::Owner).then(|| {
        view! { <div class="mt-4"><Download href=BACKUP_PATH.to_owned() label="Download the whole business" /></div> }
    });
    view! { <Card title="Backups" about=about><Facts facts=facts />{download}</Card> }.into_any()
}

pub fn removal() -> AnyView {
    let about =
        "Its books, keys and links are deleted, and only a last backup stays on the server. Download a copy first.";
    let card = app_state().may(Command::RemoveBusiness).then(|| {
        view! {
            <details class="card">
                <summary class="cursor-pointer font-semibold">"Remove this business"</summary>
                <p class="mt-2 mb-5 text-muted">{about}</p>
                <Form command=Command::RemoveBusiness button="Remove it for good">
                    <Field name="name" label="Type its name to confirm" />
                </Form>
            </details>
        }
    });
    card.into_any()
}
