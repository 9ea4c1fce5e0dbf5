//! How the link to Xero stands: the last sync, what is waiting, and any customer whose balance differs there.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::accounting::{Difference, DifferenceCause, LinkState, LinkStatus};
use settlemate_domain::user::Role;
use settlemate_domain::words::counted;

use super::BooksTabs;
use crate::components::{Address, Callout, Card, FormLink, PageHeader, Stat, Tone, loaded};
use crate::format::{customer_path, dotted, number};
use crate::forms::{ActionButton, Command};
use crate::pages::import::BooksAge;
use crate::{Problem, XERO_SETTINGS_PATH};

#[derive(Clone, Serialize, Deserialize)]
pub struct XeroPage {
    status: LinkStatus,
    last_sync: Option<String>,
    age: Option<BooksAge>,
    simulator_url: Option<String>,
}

#[server(prefix = "/ui", endpoint = "xero", input = Json)]
async fn load_xero(#[server(rename = "address")] _address: Address) -> Result<XeroPage, Problem> {
    use settlemate_engine::accounting::status::ShowAccounting;
    crate::server::signed_in(|caller| async move {
        let (status, narrator) = (caller.run(ShowAccounting {}).await?, crate::server::Narrator::new(&caller).await?);
        Ok(XeroPage {
            last_sync: status.last_sync_at.map(|instant| narrator.when(instant)),
            age: BooksAge::load(&caller).await?,
            simulator_url: caller.engine.accounting.simulator_url(),
            status,
        })
    })
    .await
}

#[component]
pub fn Xero() -> impl IntoView {
    loaded(load_xero, |page| {
        let (state, about) = (page.status.state, page.status.organisation.clone());
        let sync = (state == LinkState::Linked)
            .then(|| view! { <ActionButton command=Command::SyncAccounts label="Sync now" class="button" /> });
        let simulated = page.simulator_url.clone().filter(|_| state == LinkState::Linked).map(|href| {
            view! { <a class="button" href=href target="_blank" rel="external noopener">"Open the simulated Xero"</a> }
        });
        let body = if state >= LinkState::Linked { linked(page) } else { not_linked(state) };
        view! {
            <BooksTabs />
            <PageHeader title="Xero" about=about.unwrap_or_else(|| "Not linked.".to_owned())>{sync}{simulated}</PageHeader>
            <div class="stack">{body}</div>
        }
        .into_any()
    })
}

fn not_linked(state: LinkState) -> AnyView {
    let label = if state == LinkState::NotLinked { "Link Xero" } else { "Finish linking" };
    view! {
        <Card title="No more files" about="Invoices and payments come in by themselves, and what Pinch collects is posted back.">
            <FormLink role=Role::Owner href=XERO_SETTINGS_PATH label=label class="button button-primary" />
        </Card>
    }
    .into_any()
}

fn linked(XeroPage { status, last_sync, age, .. }: XeroPage) -> AnyView {
    let is_lost = status.state == LinkState::Lost;
    let warning = match status.problem {
        Some(problem) => Some(
            view! {
                <Callout tone=if is_lost { Tone::Bad } else { Tone::Warning } text=problem>
                    {is_lost.then(|| view! { <FormLink role=Role::Owner href=XERO_SETTINGS_PATH label="Reconnect" class="button button-small" /> })}
                </Callout>
            }
            .into_any(),
        ),
        None => age.and_then(BooksAge::warning),
    };
    let waiting =
        [(status.waiting_customers, "customer"), (status.waiting_payouts, "payout"), (status.waiting_notes, "note")];
    let waiting_count: i64 = waiting.iter().map(|(count, _)| count).sum();
    let waiting = dotted(waiting.map(|(count, noun)| (count > 0).then(|| counted(count, noun))));
    let differences = match (status.differences.is_empty(), status.waiting_customers) {
        (true, 0) => view! { <Callout tone=Tone::Good text="Every customer's balance agrees with Xero." /> }.into_any(),
        (true, _) => view! { <Callout tone=Tone::Plain text="Balances are still being compared." /> }.into_any(),
        (false, _) => {
            let rows = status.differences.into_iter().map(row).collect_view();
            view! {
                <Card title="Differences" about="How much more each customer owes here than in Xero, and why.">
                    <ul class="rows">{rows}</ul>
                </Card>
            }
            .into_any()
        }
    };
    view! {
        {warning}
        <dl class="stats">
            <Stat label="Last sync" figure=last_sync.unwrap_or_else(|| "Not yet".to_owned()) note="And before each debit" />
            <Stat label="Waiting" figure=number(waiting_count) note=if waiting.is_empty() { "Nothing to send".to_owned() } else { waiting } />
            <Stat label="Difference" figure=status.difference_cents.to_string() note=counted(status.difference_count, "customer") />
        </dl>
        {differences}
    }
    .into_any()
}

fn row(difference: Difference) -> impl IntoView {
    let cause = |DifferenceCause { amount_cents, reason }: DifferenceCause| {
        view! { <li class="flex justify-between gap-3"><span>{reason}</span><span class="shrink-0 tabular-nums">{amount_cents.to_string()}</span></li> }
    };
    let balances = format!("{} here, and {} in Xero", difference.here_cents, difference.accounts_cents);
    view! {
        <li class="wrap-anywhere">
            <p class="flex justify-between gap-3">
                <a class="link" href=customer_path(&difference.customer_id)>{difference.customer_name}</a>
                <span class="shrink-0 font-medium tabular-nums">{difference.amount_cents.to_string()}</span>
            </p>
            <p class="mt-0.5 text-small">{balances}</p>
            <ul class="mt-1 grid gap-y-0.5 text-small text-muted">{difference.causes.into_iter().map(cause).collect_view()}</ul>
        </li>
    }
}
