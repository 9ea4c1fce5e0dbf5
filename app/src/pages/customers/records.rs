//! The cards of a customer's page: invoices, plans and authorities.

use jiff::civil::Date;
use leptos::prelude::*;
use settlemate_domain::Cents;
use settlemate_domain::books::{Authority, AuthorityMethod, FoundAccount, InvoiceRow, InvoiceStatus, Plan, PlanState};
use settlemate_domain::id::CustomerId;
use settlemate_domain::user::Role;
use settlemate_domain::words::counted;

use crate::Values;
use crate::components::{Card, FormLink, Paged, Pager, Row, Tabs, Tone, rows_or};
use crate::format::{account_label, account_label_of, customer_path, dotted, short_date};
use crate::forms::{ActionButton, Command};

const SHOWN: &[(&str, &str)] = &[("", "Unpaid"), ("all", "All")];

/// The Invoices card. `is_refunding` means that any amount in doubt is waiting only for a refund to go through.
pub fn invoices(
    customer_id: &CustomerId,
    query: Values,
    Paged { items, place }: Paged<InvoiceRow>,
    is_refunding: bool,
) -> AnyView {
    let nothing = if query.get("show") == "all" { "No invoices yet" } else { "No unpaid invoices" };
    let raise = format!("{}/invoice", customer_path(customer_id));
    let raise =
        view! { <FormLink role=Role::Bookkeeper href=raise label="Raise an invoice" class="button button-small" /> };
    view! {
        <Card title="Invoices" aside=raise.into_any()>
            <div class="mb-3"><Tabs label="Invoices shown" query=query name="show" choices=SHOWN /></div>
            {rows_or(nothing, items.into_iter().map(|it| invoice(it, is_refunding)))}
            <Pager label="invoices" place=place keeps_scroll=true />
        </Card>
    }
    .into_any()
}

fn invoice(invoice: InvoiceRow, is_refunding: bool) -> AnyView {
    let is_open = invoice.balance_cents.is_positive() && !invoice.void;
    let badge = match invoice.status {
        InvoiceStatus::Void => (Tone::Plain, "Void"),
        InvoiceStatus::Paid => (Tone::Good, "Paid"),
        InvoiceStatus::Credited => (Tone::Plain, "Credited"),
        InvoiceStatus::WrittenOff => (Tone::Plain, "Written off"),
        InvoiceStatus::InDoubt if is_refunding => (Tone::Warning, "About to be owed"),
        InvoiceStatus::InDoubt => (Tone::Warning, "In doubt"),
        InvoiceStatus::Open if invoice.overdue => (Tone::Bad, "Overdue"),
        InvoiceStatus::Open if !invoice.collectable_cents.is_positive() => (Tone::Accent, "Being collected"),
        InvoiceStatus::Open => (Tone::Plain, "Not yet due"),
    };
    let is_part_paid = is_open && invoice.balance_cents < invoice.amount_cents;
    let whole = invoice.amount_cents;
    let part = |amount: Cents, how: &str| (amount.is_positive() && amount < whole).then(|| format!("{amount} {how}"));
    let note = dotted([
        Some(invoice.description),
        Some(format!("Due {}", short_date(invoice.due_date))),
        invoice.overdue.then(|| format!("{} late", counted(invoice.days_overdue, "day"))),
        is_part_paid.then(|| format!("{} at first", invoice.amount_cents)),
        part(invoice.paid_cents, "paid"),
        part(invoice.credited_cents, "credited"),
        part(invoice.written_off_cents, "written off"),
        part(invoice.doubt_cents, if is_refunding { "being refunded" } else { "in doubt" }),
    ]);
    let amount = if is_open { invoice.balance_cents } else { invoice.amount_cents };
    let (values, about) = (Values::of(&[("invoiceId", &invoice.invoice_id)]), invoice.number.clone());
    let actions = (!invoice.void).then(|| {
        view! {
            <div class="flex gap-2">
                <FormLink role=Role::Bookkeeper href=format!("/invoices/{}", invoice.invoice_id) label="Change" class="button button-small" />
                <ActionButton command=Command::VoidInvoice values=values label="Void" about=about />
            </div>
        }
    });
    view! { <Row title=invoice.number note=note badge=badge amount=amount.to_string()>{actions}</Row> }.into_any()
}

pub fn plans(plans: Vec<Plan>) -> AnyView {
    view! { <Card title="Payment plans">{rows_or("No plans yet", plans.into_iter().map(plan))}</Card> }.into_any()
}

fn plan(plan: Plan) -> AnyView {
    let badge = match plan.state {
        PlanState::Pending => (Tone::Warning, "Not confirmed"),
        PlanState::Active => (Tone::Accent, "Running"),
        PlanState::Cancelling => (Tone::Warning, "Being cancelled"),
        PlanState::Cancelled => (Tone::Plain, "Cancelled"),
        PlanState::Complete if plan.bounced_cents.is_positive() => (Tone::Bad, "Ended short"),
        PlanState::Complete => (Tone::Good, "Finished"),
        PlanState::Failed => (Tone::Bad, "Never started"),
    };
    let title = format!("{} {} debits", plan.instalments, plan.frequency);
    let note = dotted([
        Some(plan.description),
        Some(format!("From {}", short_date(plan.start_date))),
        plan.bounced_cents.is_positive().then(|| format!("{} bounced", plan.bounced_cents)),
    ]);
    let total = plan.total_cents.to_string();
    let values = Values::of(&[("payerId", &plan.customer_id), ("subscriptionId", &plan.id)]);
    let cancel = matches!(plan.state, PlanState::Pending | PlanState::Active).then(|| {
        view! { <ActionButton command=Command::CancelPlan values=values label="Cancel" about=format!("plan of {total}") /> }
    });
    view! { <Row title=title note=note badge=badge amount=total>{cancel}</Row> }.into_any()
}

pub fn authorities(
    customer_id: &CustomerId,
    today: Date,
    authorities: Vec<Authority>,
    found: Vec<FoundAccount>,
) -> AnyView {
    let record = format!("{}/authority", customer_path(customer_id));
    let record =
        view! { <FormLink role=Role::Owner href=record label="Record an authority" class="button button-small" /> };
    let rows =
        authorities.into_iter().map(move |found| authority(today, found)).chain(found.into_iter().map(found_account));
    view! {
        <Card title="Debit authorities" aside=record.into_any()>
            {rows_or("No authority yet, so they cannot be debited", rows)}
        </Card>
    }
    .into_any()
}

fn authority(today: Date, authority: Authority) -> AnyView {
    let how = match authority.method {
        AuthorityMethod::Written => "in writing".to_owned(),
        AuthorityMethod::Verbal => "by voice".to_owned(),
        AuthorityMethod::Online => "online".to_owned(),
        AuthorityMethod::Pinch => "through Pinch".to_owned(),
        AuthorityMethod::Agent => format!("to {}", authority.recorded_by),
    };
    let badge = match (authority.withdrawn_at, authority.ends_on) {
        (Some(_), _) => (Tone::Plain, "Withdrawn"),
        (_, Some(end)) if end < today => (Tone::Plain, "Ended"),
        _ if authority.awaits_confirmation => (Tone::Warning, "Awaiting the customer"),
        _ if authority.giver_id.is_some() => (Tone::Warning, "Limited"),
        _ => (Tone::Good, "In force"),
    };
    let title = account_label(&authority);
    let limit = (authority.giver_id.is_some() && authority.is_in_force(today))
        .then_some("Since a merge, it covers only the debts of the customer who gave it, until it is given again");
    let note = dotted([
        authority.bsb.as_ref().map(|bsb| format!("BSB {bsb}")),
        // Two accounts can look alike when they are masked.
        Some(format!("Ref. {}", authority.pinch_source_id.chars().rev().take(4).collect::<String>().to_uppercase())),
        Some(format!("Given {how} by {} on {}", authority.given_by, short_date(authority.given_on))),
        authority.max_debit_cents.map(|most| format!("Up to {most} a debit")),
        authority.ends_on.map(|end| format!("Until {}", short_date(end))),
        limit.map(str::to_owned),
        authority.withdrawn_reason,
    ]);
    let values = Values::of(&[("payerId", &authority.customer_id), ("authorityId", &authority.id)]);
    let withdraw = authority.withdrawn_at.is_none().then(|| {
        view! { <ActionButton command=Command::WithdrawAuthority values=values label="Withdraw" about=authority.account /> }
    });
    view! { <Row title=title note=note badge=badge>{withdraw}</Row> }.into_any()
}

fn found_account(found: FoundAccount) -> AnyView {
    let values = Values::of(&[("payerId", &found.customer_id), ("sourceId", &found.pinch_source_id)]);
    let title = account_label_of(&found.account_name, &found.account);
    let note = found
        .agreed_on
        .map_or("In Pinch, with no agreement in force".to_owned(), |day| format!("In Pinch since {}", short_date(day)));
    let confirm = found.agreed_on.map(|_| {
        view! { <ActionButton command=Command::ConfirmAccount values=values label="Confirm" about=found.account /> }
    });
    view! { <Row title=title note=note badge=(Tone::Warning, "No authority yet")>{confirm}</Row> }.into_any()
}
