//! The page that a customer's link opens: what they owe, and the ways to pay it.

use leptos::prelude::*;
use settlemate_domain::Cents;
use settlemate_domain::books::{InvoiceRow, Payment, PaymentState};
use settlemate_domain::schedule::Frequency;
use settlemate_engine::portal::statement::Statement;

use super::requests;
use super::shell::{Entry, Visit, action, choice};
use crate::components::{Callout, Card, Row, Tone};
use crate::format::{dotted, short_date};

/// The notice for the last form, which `done` names. It only chooses among fixed texts, so a link can put no words on
/// the page.
fn news(done: &str, statement: &Statement) -> Option<(Tone, &'static str)> {
    let is_unconfirmed = |payment: &Payment| matches!(payment.state, PaymentState::Held | PaymentState::Unknown);
    let has_plan = statement.pending.iter().any(|payment| payment.plan_id.is_some());
    Some(match done {
        "plan" if statement.pending.iter().any(is_unconfirmed) => (
            Tone::Warning,
            "Your plan is not confirmed yet. We will e-mail you when it is, so please do not pay again.",
        ),
        "plan" if has_plan => (Tone::Good, "Your plan is set up. We are e-mailing you its terms."),
        "cancel" if statement.pending.iter().any(|it| it.state.is_waiting() && it.cancel_reason.is_some()) => (
            Tone::Warning,
            "Your direct debit is cancelled. We are stopping the debits below, and each goes from the list once it is stopped.",
        ),
        "confirm" => (Tone::Good, "Your direct debit is confirmed. We are e-mailing you a copy."),
        "cancel" => {
            (Tone::Good, "Your direct debit is cancelled. A debit that has gone to the bank may still be taken.")
        }
        "no-copy" => (Tone::Warning, "That invoice cannot be fetched just now. Please try again later."),
        "tell" => (Tone::Good, "Thank you for telling us."),
        "contact" => (Tone::Good, "Your choice is saved."),
        _ => return None,
    })
}

/// The HTML of a customer's account page. `done` names the form that has just succeeded, if any.
pub fn account(visit: &Visit<'_>, statement: &Statement, done: &str) -> String {
    let customer = &statement.customer;
    let news =
        news(done, statement).map(|(tone, text)| view! { <div role="status"><Callout tone=tone text=text /></div> });
    let hold = customer.pause_reason().map(|_| {
        view! { <Callout tone=Tone::Warning text="Your account is on hold while we look into it. You need do nothing for now." /> }
    });
    let owed = customer.balance_cents - statement.doubt;
    let coming = owed - customer.collectable_cents;
    let note = dotted([
        coming.is_positive().then(|| format!("{coming} of it is being collected by direct debit")),
        statement
            .doubt
            .is_positive()
            .then(|| format!("We are checking {} against our records, so please do not pay it", statement.doubt)),
        statement.credit.is_positive().then(|| format!("We hold {} for you", statement.credit)),
    ]);
    let owing = view! {
        <section class="card" aria-label="Balance">
            <p class="text-muted wrap-anywhere">{customer.name.clone()}</p>
            <p class="text-3xl font-semibold tracking-tight tabular-nums">
                {if owed.is_positive() { owed.to_string() } else { "Nothing to pay".to_owned() }}
            </p>
            <p class="text-small text-muted">{note}</p>
            {invoices(&visit.home, statement)}
        </section>
    };
    let cards = [
        statement.unconfirmed.first().map(|authority| requests::unconfirmed(visit, statement, authority)),
        statement.payable.is_positive().then(|| card(visit, statement)),
        statement.plan_total.map(|total| plans(visit, statement, total)),
        (!statement.pending.is_empty()).then(|| debits(&statement.pending)),
        (!statement.authorities.is_empty()).then(|| requests::authorities(visit, statement)),
        Some(requests::tell(visit, statement)),
        Some(requests::contact(visit, statement)),
    ];
    let body = view! { {news} {hold} {owing} {cards.into_iter().flatten().collect_view()} };
    visit.page(Some(&statement.sender), statement.mode, "Your account", body.into_any())
}

fn invoices(home: &str, Statement { invoices, copies, .. }: &Statement) -> Option<AnyView> {
    let row = |invoice: &InvoiceRow| {
        let note = dotted([
            Some(invoice.description.clone()),
            Some(format!("Due {}", short_date(invoice.due_date))),
            invoice.doubt_cents.is_positive().then(|| format!("{} is being checked", invoice.doubt_cents)),
        ]);
        let amount = (invoice.balance_cents - invoice.doubt_cents).to_string();
        let link = |(kind, label): (&str, &'static str)| {
            let (href, spoken) = (
                format!("{home}/invoices/{}/{kind}", invoice.invoice_id),
                format!("{label}: invoice {}", invoice.number),
            );
            view! { <a class="link underline" href=href aria-label=spoken>{label}</a> }
        };
        let links = copies.contains(&invoice.invoice_id).then(|| {
            view! { <span class="flex gap-4 text-small">{[("online", "View"), ("pdf", "PDF")].map(link)}</span> }
        });
        view! { <Row title=format!("Invoice {}", invoice.number) note=note amount=amount>{links}</Row> }
    };
    let more = invoices.next_cursor.as_ref().map(|_| {
        view! { <li class="text-muted">{format!("These are the oldest of {} unpaid invoices.", invoices.count)}</li> }
    });
    let rows = invoices.items.iter().map(row).collect_view();
    (invoices.count > 0).then(|| view! { <ul class="rows mt-4">{rows}{more}</ul> }.into_any())
}

fn card(visit: &Visit<'_>, Statement { customer, payable, .. }: &Statement) -> AnyView {
    let free = customer.collectable_cents;
    let warning = (free < *payable).then(|| {
        let paying = if free.is_positive() { format!("Paying more than {free}") } else { "Paying now".to_owned() };
        view! { <p class="field-hint">{format!("{paying} lowers or stops the direct debits below. Whatever is left stays owing.")}</p> }
    });
    let amount = visit.field(Entry {
        name: "amount",
        label: "Amount, in dollars",
        value: if free.is_positive() { free } else { *payable }.plain(),
        keyboard: Some("decimal"),
        ..Entry::default()
    });
    let (email, home) = (visit.email_field(customer.email.is_some()), visit.home.clone());
    view! {
        <Card title="Pay by card" about="All of it or part, on Pinch Payments' secure page. We never see your card.">
            <form method="post" action=home class="grid gap-4">
                {action("pay")}
                <div>{amount}{warning}</div>
                {email}
                <button class="button button-primary">"Continue to payment"</button>
            </form>
        </Card>
    }
    .into_any()
}

fn plans(visit: &Visit<'_>, statement: &Statement, total: Cents) -> AnyView {
    let option = |(count, frequency): (i64, Frequency)| {
        let about = if total.0 % count == 0 { "" } else { "about " };
        let (value, label) = (
            format!("{count}-{frequency}"),
            format!("{count} {frequency} payments of {about}{}", Cents(total.0 / count)),
        );
        choice("radio", "plan", value.clone(), label, visit.values.get("plan") == value)
    };
    let options = statement.plan_terms.choices(total).into_iter().map(option).collect_view();
    let (first, last) = statement.plan_terms.start_days(statement.today);
    let start = visit.field(Entry {
        name: "startDate",
        label: "First payment",
        value: first.to_string(),
        kind: Some("date"),
        range: Some((first.to_string(), last.to_string())),
        ..Entry::default()
    });
    let (about, address) =
        (format!("Spread {total} over direct debits, with no fee or interest."), format!("{}/plan", visit.home));
    view! {
        <Card title="Pay over time" about=about>
            <form method="get" action=address class="grid gap-4">
                <fieldset class="min-w-0"><legend class="field-label">"Choose one that you can afford"</legend>{options}</fieldset>
                {start}
                <button class="button">"Review this plan"</button>
            </form>
        </Card>
    }
    .into_any()
}

fn debits(pending: &[Payment]) -> AnyView {
    let row = |payment: &Payment| {
        let note = match payment.state {
            PaymentState::Processing => "With your bank",
            PaymentState::Dishonoured => "Your bank did not pay it. It may be tried again.",
            _ if payment.cancel_reason.is_some() => "Being cancelled",
            _ if payment.lower_to_cents.is_some() => "Being lowered",
            PaymentState::Scheduled => "Scheduled",
            _ => "Being set up",
        };
        view! { <Row title=short_date(payment.debit_date) note=note.to_owned() amount=payment.amount_cents.to_string() /> }
    };
    let rows = pending.iter().map(row).collect_view();
    view! { <Card title="Coming debits"><ul class="rows">{rows}</ul></Card> }.into_any()
}
