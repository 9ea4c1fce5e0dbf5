//! Every agent, and the switch that stops them all.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use settlemate_domain::id::CustomerId;
use settlemate_domain::user::Role;
use settlemate_domain::words::counted;

use super::status::Agent;
use crate::components::{Address, Badge, Callout, Empty, Facts, FormLink, PageHeader, Paged, Pager, Tone, loaded};
use crate::format::{agent_path, short_date};
use crate::forms::{ActionButton, Command};
use crate::{Problem, Values};

/// A page of agents, and whether every agent is stopped.
#[server(prefix = "/ui", endpoint = "agents", input = Json)]
async fn load_agents(address: Address) -> Result<(Paged<Agent>, bool), Problem> {
    crate::server::signed_in(|caller| async move {
        let grants = caller.engine.people.grants(&caller.actor).await?;
        let agents: Vec<Agent> =
            grants.into_iter().map(|grant| Agent::new(&caller, grant)).collect::<Result<_, _>>()?;
        let paging = crate::server::Paging::new(&address.values(), 20);
        Ok((paging.of_all(&agents), caller.business.agents_stopped))
    })
    .await
}

#[component]
pub fn List() -> impl IntoView {
    loaded(load_agents, draw)
}

fn switch(stopped: &str, label: &'static str, class: &'static str) -> impl IntoView + use<> {
    let values = Values::of(&[("agentsStopped", stopped)]);
    view! { <ActionButton command=Command::StopAgents values=values label=label class=class /> }
}

fn draw((Paged { items, place }, are_stopped): (Paged<Agent>, bool)) -> AnyView {
    let stop = (!are_stopped && place.count > 0)
        .then(|| switch("true", "Stop all agents", "button text-danger dark:text-rose-300"));
    let stopped = are_stopped.then(|| {
        view! {
            <Callout tone=Tone::Warning text="Every agent is stopped. Whatever they ask for is declined.">
                {switch("false", "Let them work again", "button button-small")}
            </Callout>
        }
    });
    let list = if items.is_empty() {
        let text = "An agent is an AI assistant that collects for you, within limits that it cannot change.";
        view! { <Empty title="No agents yet" text=text /> }.into_any()
    } else {
        view! { <div class="grid grid-cols-1 gap-5 md:grid-cols-2">{items.into_iter().map(card).collect_view()}</div> }
            .into_any()
    };
    view! {
        <PageHeader title="Agents" about="What each may do, and how much it has debited.">
            <FormLink role=Role::Owner href="/agents/new" label="Add an agent" class="button button-primary" />
            {stop}
        </PageHeader>
        <div class="stack">{stopped}{list}</div>
        <Pager label="agents" place=place />
    }
    .into_any()
}

fn card(agent: Agent) -> impl IntoView {
    let grant = &agent.grant;
    let count = |ids: &Vec<CustomerId>| counted(ids.len(), "chosen customer");
    let facts = Values::of(&[
        ("Most for one debit", &grant.max_per_transaction_cents.to_string()),
        ("Can reach", &grant.payer_ids.as_ref().map_or("Every customer".to_owned(), count)),
        ("Last day", &agent.last_day.map_or("None".to_owned(), short_date)),
    ]);
    let (name, path) = (grant.name.clone(), agent_path(&grant.agent_id));
    let activity = Values::of(&[("agentId", &grant.agent_id)]).link("/audit");
    view! {
        <section class="card flex flex-col gap-4" aria-label=name.clone()>
            <div class="flex items-start justify-between gap-3">
                <h2 class="text-base font-semibold wrap-anywhere">{name.clone()}</h2>
                <Badge look=agent.look() />
            </div>
            {agent.usage()}
            <Facts facts=facts />
            <div class="mt-auto flex flex-wrap gap-2 border-t border-line pt-4">
                <a class="button button-small" href=path>"Limits and key"</a>
                <a class="button button-small mr-auto" href=activity>"Activity"</a>
                {agent.pause_button("button button-small")}
            </div>
        </section>
    }
}
