//! The plan that a customer has picked, with its Direct Debit Request to agree to.

use leptos::prelude::*;
use settlemate_engine::portal::plan::PlanRequest;
use settlemate_engine::portal::statement::Statement;

use super::shell::{Entry, Visit};
use crate::Values;
use crate::components::{Card, Facts};
use crate::format::short_date;
use crate::forms::IDEMPOTENCY_KEY;
use crate::server::form_key;

/// The HTML of the page on which a customer agrees to a plan.
pub fn plan(visit: &Visit<'_>, statement: &Statement, PlanRequest { offer, terms, seal }: PlanRequest) -> String {
    let debits = offer.debits.iter().map(|debit| (short_date(debit.date), debit.amount.to_string()));
    let schedule = Values(debits.collect()).with("In all", &offer.total().to_string());
    let text = |name: &'static str, label: &'static str| visit.field(Entry { name, label, ..Entry::default() });
    let digits = |name: &'static str, label: &'static str| {
        visit.field(Entry { name, label, keyboard: Some("numeric"), ..Entry::default() })
    };
    let fields = [
        Some(text("accountName", "Name on the account")),
        Some(digits("bsb", "BSB")),
        Some(digits("accountNumber", "Account number")),
        Some(text("givenBy", "Your full name")),
        visit.email_field(statement.customer.email.is_some()),
    ];
    let unticked = visit.issue("agreed").map(|_| view! { <p class="field-issue">"Tick this to go on."</p> });
    let home = visit.home.clone();
    let body = view! {
        <Card title="Payments"><Facts facts=schedule /></Card>
        <Card title="Your bank account">
            <form method="post" class="grid gap-4">
                <input type="hidden" name="plan" value=format!("{}-{}", offer.count, offer.frequency) />
                <input type="hidden" name="startDate" value=offer.start.to_string() />
                <input type="hidden" name="seal" value=seal />
                <input type="hidden" name=IDEMPOTENCY_KEY value=form_key() />
                {fields.into_iter().flatten().collect_view()}
                <p class="well text-small whitespace-pre-line wrap-anywhere">{terms}</p>
                <div>
                    <label class="tick">
                        <input type="checkbox" name="agreed" value="yes" required />
                        <span>"I agree to this Direct Debit Request and its service agreement"</span>
                    </label>
                    {unticked}
                </div>
                <button class="button button-primary">"Start the plan"</button>
                <a class="button" href=home>"Go back"</a>
            </form>
        </Card>
    };
    visit.page(Some(&statement.sender), statement.mode, "Your payment plan", body.into_any())
}
