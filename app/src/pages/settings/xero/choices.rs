//! What a link would bring in, and the choices that go with it.

use leptos::prelude::*;
use settlemate_domain::accounting::{AccountClass, ChartAccount, LinkPreview, LinkSetup};
use settlemate_domain::business::Mode;
use settlemate_domain::words::counted;

use crate::Values;
use crate::app_state::app_state;
use crate::components::{Card, Facts};
use crate::format::number;
use crate::forms::{Choice, Command, Form, Select, Ticks};

pub fn preview(preview: LinkPreview) -> AnyView {
    let absent = match preview.absent {
        0 => "None".to_owned(),
        count => format!("{}. You will be asked about them", counted(count, "unpaid invoice")),
    };
    let facts = Values::of(&[
        ("Customers", &number(preview.customers)),
        ("Owing", &format!("{} on {}", preview.owing_cents, counted(preview.open_invoices, "invoice"))),
        ("Unallocated credit", &preview.credit_cents.to_string()),
        ("Here already", &format!("{}, which will not be doubled", counted(preview.adopted, "invoice"))),
        ("Here but not in Xero", &absent),
    ]);
    view! { <Facts facts=facts /> }.into_any()
}

/// A choice of account, from those in the chart of these classes. `blank` says what choosing none does.
fn account_choices(chart: &[ChartAccount], classes: &[AccountClass], blank: &str) -> Vec<Choice> {
    let choice = |it: &ChartAccount| {
        Choice::new(&it.id, it.code.as_ref().map_or(it.name.clone(), |code| format!("{} ({code})", it.name)))
    };
    [Choice::new("", blank)]
        .into_iter()
        .chain(chart.iter().filter(|it| classes.contains(&it.class)).map(choice))
        .collect()
}

fn accounts(LinkSetup { chart, accounts, .. }: LinkSetup) -> impl IntoView {
    use AccountClass::{Bank, Expense, Revenue, TakesPayments};
    const NEW: &str = "Make a new account";
    let choices = |classes: &[AccountClass], blank: &str| account_choices(&chart, classes, blank);
    let select = |name: &'static str, label: &'static str, choices: Vec<Choice>, chosen: Option<ChartAccount>| {
        view! { <Select name=name label=label choices=choices value=chosen.map(|it| it.id).unwrap_or_default() /> }
    };
    [
        select("bankId", "Pinch pays out to", choices(&[Bank], "Choose one"), accounts.bank),
        select(
            "clearingId",
            "Payments wait for their payout in",
            choices(&[Bank, TakesPayments], NEW),
            accounts.clearing,
        ),
        select("feesId", "Pinch's fees go to", choices(&[Expense], NEW), accounts.fees),
        select("refundsId", "Goodwill refunds come out of", choices(&[Revenue], NEW), accounts.refunds),
    ]
}

pub fn card(setup: &LinkSetup) -> AnyView {
    let button = if setup.preview.is_some() { "Link Xero" } else { "Save" };
    let earlier = setup.preview.as_ref().map(|preview| preview.earlier_payments).filter(|&count| count > 0);
    // The demo's Xero has no one's data in it.
    let shares = setup.shares_with_agents || (setup.preview.is_some() && app_state().mode == Some(Mode::Demo));
    let (pinch_posts, setup) = (setup.pinch_posts.to_string(), setup.clone());
    let earlier = move || {
        earlier.map(|count| {
            let choice = Choice::new(
                "true",
                format!("Post those of Pinch's {} that Xero lacks", counted(count, "earlier payment")),
            );
            view! { <Ticks name="postsEarlier" label="From before the link" choices=vec![choice] ticked=Vec::new() /> }
        })
    };
    view! {
        <Card title="Accounts and choices">
            <Form command=Command::ConfirmLink button=button>
                {accounts(setup)}
                <Select
                    name="pinchPosts"
                    label="Is Pinch's own link to Xero on?"
                    choices=Choice::list(&[("false", "No"), ("true", "Yes")])
                    value=pinch_posts
                    hint=Some("If it is, SettleMate posts nothing that it does. Turn off its auto-debit, which can collect the same invoice.".to_owned())
                />
                <Select
                    name="sharesWithAgents"
                    label="May AI agents and the voice service see Xero's data?"
                    choices=Choice::list(&[("false", "No: only messages and the dashboard"), ("true", "Yes")])
                    value=shares.to_string()
                    hint=Some("They see customers' names, contact details and invoices. Without this they are refused, and no calls are made.".to_owned())
                />
                {earlier()}
            </Form>
        </Card>
    }
    .into_any()
}
