//! Adding an agent, starting from a preset.

use leptos::prelude::*;
use leptos_router::hooks::use_query_map;
use settlemate_domain::{Cents, Tool};

use super::grant_form::{Terms, fields};
use crate::Values;
use crate::components::{PageHeader, Tabs, afresh};
use crate::forms::{Choice, Command, Form, Select};

const PRESETS: &[(&str, &str)] =
    &[("collections", "Collections"), ("phone", "Phone"), ("read-only", "Read-only"), ("billing", "Billing")];
const SCOPES: &[(&str, &str)] = &[("all", "Every customer"), ("chosen", "Only customers that I choose next")];

/// A preset's description, and the terms that it fills the form with.
fn preset(name: &str) -> (&'static str, Terms) {
    let mut tools = vec![Tool::ListOverdue, Tool::CheckPaymentStatus, Tool::FindPayer, Tool::ExplainInvoice];
    let collecting = [
        Tool::AddBankAccount,
        Tool::ChargeNow,
        Tool::CreatePaymentPlan,
        Tool::CancelPaymentPlan,
        Tool::SchedulePayment,
        Tool::RecordPromiseToPay,
        Tool::SendPaymentLink,
        Tool::FlagAccount,
    ];
    let (purpose, dollars) = match name {
        "read-only" => ("Answers questions about what is overdue. It cannot move money.", (1, 1)),
        "phone" => {
            tools = Tool::FOR_VOICE.to_vec();
            ("Collects on calls. It cannot create a debt or take bank numbers.", (2_000, 10_000))
        }
        "billing" => {
            tools.extend(collecting.into_iter().chain([Tool::CreatePayer, Tool::CreateInvoice]));
            (
                "Collects, and also adds customers and bills new work. It can create a debt and debit it.",
                (2_000, 10_000),
            )
        }
        _ => {
            tools.extend(collecting);
            ("Takes payments and sets up plans, only for what is already owed.", (1_000, 5_000))
        }
    };
    let (per_debit, daily) = (Cents(dollars.0 * 100), Cents(dollars.1 * 100));
    (
        purpose,
        Terms {
            name: String::new(),
            tools,
            per_debit,
            daily,
            monthly: None,
            last_day: None,
            asks_owner: false,
            takes_authorities: false,
        },
    )
}

#[component]
pub fn Add() -> impl IntoView {
    let query = use_query_map();
    let chosen = Memo::new(move |_| query.with(|query| query.get("preset")).unwrap_or_default());
    let form = afresh(move || {
        let (purpose, terms) = preset(&chosen.get());
        view! {
            <Tabs label="Preset" query=Values::of(&[("preset", &chosen.get())]) name="preset" choices=PRESETS />
            <p class="mt-2 mb-5 text-muted">{purpose}</p>
            <Form command=Command::AddAgent button="Add agent" cancel="/agents">
                {fields(terms)}
                <Select name="scope" label="It can reach" choices=Choice::list(SCOPES) />
            </Form>
        }
        .into_any()
    });
    view! {
        <PageHeader
            title="Add an agent"
            about="Start from a preset, then change whatever you like."
            back=("/agents".to_owned(), "Agents".to_owned())
        />
        <div class="card max-w-xl">{form}</div>
    }
}
