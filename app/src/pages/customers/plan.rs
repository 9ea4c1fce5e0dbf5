//! Setting up a payment plan, with its instalments shown as the form is filled in.

use leptos::prelude::*;
use settlemate_domain::Cents;
use settlemate_domain::calendar::add_days;
use settlemate_domain::schedule::{Debit, FEWEST_INSTALMENTS, Frequency, MOST_INSTALMENTS, instalments};

use super::subject::{Subject, form_page, load_subject};
use crate::Values;
use crate::components::{Facts, afresh, loaded};
use crate::format::{capitalised, customer_path, short_date};
use crate::forms::{Choice, Command, Entry, Field, Form, Select, form_scope};
use crate::pages::import::BooksAge;

#[component]
pub fn StartPlan() -> impl IntoView {
    loaded(load_subject, |subject| {
        let (customer, age) = (subject.account.customer.clone(), subject.age);
        let has_plan = subject.account.plans.iter().any(|plan| plan.state.is_live());
        let second_plan =
            || subject.warning("They already have a plan. Cancel it before setting up another.", "", "See it");
        let body = has_plan.then(second_plan).or_else(|| subject.obstacle()).unwrap_or_else(|| form(subject));
        let body = (age.and_then(BooksAge::warning), body);
        form_page("Set up a plan", "Spread what they owe over several direct debits.", &customer, body)
    })
}

fn form(subject: Subject) -> AnyView {
    let (total, start) = (subject.suggested_amount(), add_days(subject.today, 1).to_string());
    let (count, frequency) = ("4", Frequency::Fortnightly.as_str());
    let suggested =
        Values::of(&[("totalAmount", &total), ("instalments", count), ("frequency", frequency), ("startDate", &start)]);
    let counts = (FEWEST_INSTALMENTS..=MOST_INSTALMENTS).map(|n| Choice::new(n.to_string(), n.to_string())).collect();
    let frequencies = Frequency::ALL.iter().map(|it| Choice::new(it.as_str(), capitalised(it.as_str()))).collect();
    view! {
        <div class="card">
            <Form command=Command::StartPlan button="Review the plan" cancel=customer_path(&subject.account.customer.id)>
                <Field name="totalAmount" label="Total" entry=Entry::Dollars value=total hint=subject.amount_hint() />
                <div class="grid grid-cols-2 gap-5 sm:grid-cols-3 max-sm:*:last:col-span-2">
                    <Select name="instalments" label="Instalments" choices=counts value=count />
                    <Select name="frequency" label="How often" choices=frequencies value=frequency />
                    <Field name="startDate" label="First debit" entry=Entry::Date value=start />
                </div>
                <Preview suggested=suggested />
                {subject.debit_fields()}
            </Form>
        </div>
    }
    .into_any()
}

/// The instalments that the form's values would give, from the same function that the engine uses.
fn schedule(values: &Values) -> Option<Vec<Debit>> {
    let total = Cents::from_dollars(values.get("totalAmount"))?;
    let (count, frequency) = (values.get("instalments").parse().ok()?, values.get("frequency").parse().ok()?);
    instalments(total, count, frequency, values.get("startDate").parse().ok()?).ok()
}

#[component]
fn Preview(suggested: Values) -> impl IntoView {
    let scope = form_scope();
    let debits = Memo::new(move |_| schedule(&scope.typed().unwrap_or(suggested.clone())));
    let list = afresh(move || match debits.get() {
        Some(debits) => {
            let rows = debits.iter().map(|debit| (short_date(debit.date), debit.amount.to_string()));
            view! { <Facts facts=Values(rows.collect()) /> }.into_any()
        }
        None => view! { <p class="text-muted">"Fill in the total and the first day to see them."</p> }.into_any(),
    });
    // Hidden without WASM, when it could not follow the fields. The confirmation lists the instalments anyway.
    view! {
        <section class="well needs-wasm" aria-label="The debits" aria-live="polite">
            <h2 class="mb-2 font-medium">"The debits"</h2>
            {list}
        </section>
    }
}
