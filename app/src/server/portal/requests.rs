//! The forms on a customer's page that move no money.

use leptos::prelude::*;
use settlemate_domain::books::{Authority, InvoiceRow};
use settlemate_domain::chase::{Channel, ongoing_debit_request};
use settlemate_engine::portal::statement::Statement;

use super::shell::{Entry, Visit, action, choice};
use crate::components::Card;
use crate::format::{account_label, capitalised, contact_hours, short_date};
use crate::forms::shown;

const REASONS: [(&str, &str); 5] = [
    ("already_paid", "I have already paid"),
    ("dispute", "I dispute an invoice"),
    ("hardship", "I am in financial hardship"),
    ("has_representative", "Someone else is acting for me"),
    ("wrong_person", "This is not my account"),
];

fn folded(title: &'static str, is_open: bool, body: AnyView) -> AnyView {
    view! {
        <details class="card" open=is_open>
            <summary class="-m-4 cursor-pointer p-4 text-base font-semibold">{title}</summary>
            <div class="mt-5">{body}</div>
        </details>
    }
    .into_any()
}

pub(super) fn authorities(visit: &Visit<'_>, statement: &Statement) -> AnyView {
    let row = |authority: &Authority| {
        let terms = authority
            .terms
            .clone()
            .map(|terms| view! { <p class="well text-small whitespace-pre-line wrap-anywhere">{terms}</p> });
        view! {
            <li>
                <p class="font-medium wrap-anywhere">{account_label(authority)}</p>
                <p class="text-small text-muted">{format!("Given on {}", short_date(authority.given_on))}</p>
                <details>
                    <summary class="link cursor-pointer py-3">"See or cancel this direct debit"</summary>
                    <form method="post" action=visit.home.clone() class="grid gap-3">
                        {action("cancel")}
                        <input type="hidden" name="authorityId" value=authority.id.to_string() />
                        {terms}
                        <p>"Cancelling stops every debit from this account that has not gone to the bank. What you owe stays owing."</p>
                        <button class="button button-danger">"Cancel the direct debit"</button>
                    </form>
                </details>
            </li>
        }
    };
    let rows = statement.authorities.iter().map(row).collect_view();
    view! { <Card title="Your direct debit"><ul class="rows">{rows}</ul></Card> }.into_any()
}

pub(super) fn unconfirmed(visit: &Visit<'_>, statement: &Statement, authority: &Authority) -> AnyView {
    let about =
        format!("We have been given account {}. Nothing is debited from it until you say so.", authority.account);
    let terms = ongoing_debit_request(&statement.sender, &statement.customer.name);
    let name = visit.field(Entry { name: "givenBy", label: "Your full name", ..Entry::default() });
    let (home, id) = (visit.home.clone(), authority.id.clone());
    let forms = view! {
        <form method="post" action=home.clone() class="grid gap-4">
            {action("confirm")}
            <input type="hidden" name="authorityId" value=id.to_string() />
            <p class="well text-small whitespace-pre-line wrap-anywhere">{terms}</p>
            {name}
            <button class="button button-primary">"Confirm the direct debit"</button>
        </form>
        <form method="post" action=home class="mt-3 grid">
            {action("cancel")}
            <input type="hidden" name="authorityId" value=id.to_string() />
            <button class="button">"Do not use this account"</button>
        </form>
    };
    view! { <Card title="Confirm your direct debit" about=about>{forms}</Card> }.into_any()
}

/// A select for the customer's earliest or latest contact hour. What it showed is sent back too, so that leaving it
/// alone changes nothing.
fn hour(name: &'static str, label: &'static str, choices: Vec<(i64, String)>, chosen: Option<i64>) -> AnyView {
    let chosen = chosen.or(choices.first().map(|(hour, _)| *hour));
    let option =
        |(hour, label): (i64, String)| view! { <option value=hour selected={Some(hour) == chosen}>{label}</option> };
    view! {
        <div>
            <label class="field-label" for=name>{label}</label>
            <select class="input" id=name name=name>{choices.into_iter().map(option).collect_view()}</select>
            <input type="hidden" name=shown(name) value=chosen />
        </div>
    }
    .into_any()
}

pub(super) fn tell(visit: &Visit<'_>, statement: &Statement) -> AnyView {
    let reason = |(value, label): (&str, &str)| {
        choice("radio", "reason", value.to_owned(), label.to_owned(), visit.values.get("reason") == value)
    };
    let invoice = |invoice: &InvoiceRow| {
        let is_chosen = visit.values.get("invoiceId") == &*invoice.invoice_id;
        view! { <option value=invoice.invoice_id.to_string() selected=is_chosen>{format!("Invoice {}", invoice.number)}</option> }
    };
    let note = Entry { name: "note", label: "What should we know? (optional)", is_optional: true, ..Entry::default() };
    let form = view! {
        <form method="post" action=visit.home.clone() class="grid gap-4">
            {action("tell")}
            <fieldset class="min-w-0"><legend class="field-label">"What has happened?"</legend>{REASONS.map(reason)}</fieldset>
            <div>
                <label class="field-label" for="invoice">"Which invoice?"</label>
                <select class="input" id="invoice" name="invoiceId">
                    <option value="">"The whole account"</option>
                    {statement.invoices.items.iter().map(invoice).collect_view()}
                </select>
            </div>
            {visit.field(note)}
            <p class="text-muted">
                "We stop reminding you until a person has looked into it. If you have paid, dispute an invoice or are \
                 in hardship, we also cancel any debit that is waiting."
            </p>
            <button class="button">"Tell us"</button>
        </form>
    };
    folded("Already paid, or something wrong?", visit.values.get("action") == "tell", form.into_any())
}

pub(super) fn contact(visit: &Visit<'_>, Statement { preferences, customer, .. }: &Statement) -> AnyView {
    let tick = |channel: &Channel| {
        let is_allowed = !preferences.refused_channels.contains(channel);
        choice("checkbox", "channels", channel.to_string(), capitalised(channel.noun()), is_allowed)
    };
    let stopped = preferences.has_stopped_sms.then(|| {
        view! { <p class="field-hint">"You replied STOP, so we send no text messages until you reply START."</p> }
    });
    let allowed = Channel::ALL.iter().filter(|channel| !preferences.refused_channels.contains(channel));
    let allowed: String = allowed.map(|channel| format!("{channel},")).chain([",".to_owned()]).collect();
    let [from_hours, until_hours] = contact_hours();
    let form = view! {
        <form method="post" action=visit.home.clone() class="grid gap-4">
            {action("contact")}
            <input type="hidden" name="shownChannels" value=allowed />
            <fieldset class="min-w-0">
                <legend class="field-label">"We may contact you by"</legend>
                {Channel::ALL.iter().map(tick).collect_view()}
                {stopped}
            </fieldset>
            <div class="pair">
                {hour("contactFromHour", "Not before", from_hours, customer.contact_from_hour)}
                {hour("contactUntilHour", "Not after", until_hours, customer.contact_until_hour)}
            </div>
            <button class="button">"Save my choice"</button>
        </form>
    };
    folded("How we contact you", false, form.into_any())
}
