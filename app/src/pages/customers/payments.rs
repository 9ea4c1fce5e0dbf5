//! The card of a customer's payments, with their refunds and reversals.

use leptos::prelude::*;
use settlemate_domain::Cents;
use settlemate_domain::books::{Claim, Payment, PaymentKind, PaymentState, Reversal, ReversalState};
use settlemate_domain::id::CustomerId;
use settlemate_domain::user::Role;

use crate::Values;
use crate::components::{Card, FormLink, Paged, Pager, Row, Tone, payment_look, rows_or};
use crate::format::{capitalised, customer_path, dotted, short_date, spaced};
use crate::forms::{ActionButton, Command};

const SMALL: &str = "button button-small";

pub fn card(customer_id: &CustomerId, Paged { items, place }: Paged<Payment>, reversals: &[Reversal]) -> AnyView {
    let mut rows: Vec<AnyView> = Vec::new();
    for found in items {
        rows.extend(reversals.iter().rev().filter(|it| it.payment_id == found.id).map(reversal));
        rows.push(payment(found));
    }
    let record = view! { <FormLink role=Role::Bookkeeper href=format!("{}/record", customer_path(customer_id)) label="Record a payment" class=SMALL /> };
    view! {
        <Card title="Payments" aside=record.into_any()>
            {rows_or("No payments yet", rows)}
            <Pager label="payments" place=place keeps_scroll=true />
        </Card>
    }
    .into_any()
}

fn look(payment: &Payment) -> (Tone, &'static str) {
    match (payment.pinch_id.is_some(), payment.state) {
        (_, state) if state.is_waiting() && payment.cancel_reason.is_some() => (Tone::Warning, "Being cancelled"),
        (_, state) if state.is_waiting() && payment.lower_to_cents.is_some() => (Tone::Warning, "Being lowered"),
        _ if payment.kind == PaymentKind::Unidentified && !payment.received_cents.is_positive() => {
            (Tone::Plain, "No longer counted")
        }
        (false, PaymentState::Cancelled) if payment.entry_key.is_some() => (Tone::Plain, "Reversed"),
        (false, PaymentState::Settled) if !payment.received_cents.is_positive() => (Tone::Plain, "Undone"),
        (false, PaymentState::Settled) if payment.kind == PaymentKind::WriteOff => (Tone::Plain, "Written off"),
        (false, PaymentState::Settled) if !payment.kind.is_money() => (Tone::Good, "Credited"),
        (false, PaymentState::Settled) => (Tone::Good, "Received"),
        (_, state) => payment_look(state),
    }
}

fn actions(payment: &Payment) -> AnyView {
    let (values, about) = (Values::of(&[("paymentId", &payment.id)]), format!("debit of {}", payment.amount_cents));
    let is_live = payment.claim() != Claim::Released && payment.value().is_positive();
    if payment.is_ours_and_waiting() && payment.plan_id.is_none() && payment.cancel_reason.is_none() {
        return view! { <ActionButton command=Command::CancelDebit values=values label="Cancel" about=about /> }
            .into_any();
    }
    let aside = (is_live && payment.kind == PaymentKind::External)
        .then(|| view! { <ActionButton command=Command::SetAside values=values label="Set aside" about=about /> });
    let label = if payment.pinch_id.is_some() { Some("Refund") } else { payment.entry_key.as_ref().map(|_| "Reverse") };
    let link = |page: &str, label: Option<&'static str>| {
        let href = format!("/payments/{}{page}", payment.id);
        let label = label.filter(|_| is_live && payment.claim() == Claim::Paid)?;
        Some(
            view! { <FormLink role=if label == "Refund" { Role::Owner } else { Role::Bookkeeper } href=href label=label class=SMALL /> },
        )
    };
    let links = (
        link("/return", payment.credit().is_positive().then_some("I sent it back")),
        link("/move", payment.kind.can_move().then_some("Move")),
        link("", label),
    );
    view! { <div class="flex max-w-36 flex-wrap justify-end gap-2 empty:hidden sm:max-w-none">{aside}{links}</div> }
        .into_any()
}

fn payment(payment: Payment) -> AnyView {
    let (badge, actions) = (look(&payment), actions(&payment));
    let is_dishonoured = payment.state == PaymentState::Dishonoured;
    let part = |amount: Cents, fate: &str| amount.is_positive().then(|| format!("{amount} {fate}"));
    let gone = payment.amount_cents - payment.received_cents;
    let gone = match payment.kind {
        PaymentKind::Unidentified => part(gone, "was replaced by a line of a bank statement, or taken back"),
        PaymentKind::Goodwill | PaymentKind::Moved | PaymentKind::WriteOff if payment.received_cents.is_positive() => {
            part(gone, "was undone")
        }
        _ => None,
    };
    let credit = part(payment.credit(), "is credit");
    let note = dotted([
        Some(payment.kind.label().to_owned()),
        Some(payment.description),
        gone,
        credit,
        part(payment.moved_cents, "was moved to another customer"),
        payment
            .lower_to_cents
            .filter(|_| payment.state.is_waiting())
            .map(|amount| format!("Falls to {amount} once Pinch confirms that")),
        payment.set_aside_cents.is_positive().then(|| format!("{} is not for these invoices", payment.set_aside_cents)),
        payment.dishonour_code.filter(|_| is_dishonoured).map(|code| capitalised(&spaced(&code))),
        payment.retry_until.filter(|_| is_dishonoured).map(|_| "Pinch may try it again".to_owned()),
        payment.cancel_reason.filter(|_| payment.state == PaymentState::Cancelled && payment.entry_key.is_none()),
    ]);
    let (title, amount) = (short_date(payment.debit_date), payment.amount_cents.to_string());
    view! { <Row title=title note=note badge=badge amount=amount>{actions}</Row> }.into_any()
}

fn reversal(reversal: &Reversal) -> AnyView {
    let badge = match reversal.state {
        ReversalState::Held | ReversalState::Unknown => (Tone::Warning, "Not confirmed"),
        ReversalState::Accepted => (Tone::Accent, "On its way"),
        ReversalState::Completed => (Tone::Plain, "Done"),
        ReversalState::Failed => (Tone::Bad, "Failed"),
    };
    let note =
        dotted([Some(reversal.kind.label().to_owned()), Some(reversal.reason.clone()), reversal.failure.clone()]);
    view! { <Row title=short_date(reversal.made_on) note=note badge=badge amount=(-reversal.amount_cents).to_string() /> }.into_any()
}
