//! Every call, and the choice of which agent makes them.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::user::Role;

use super::line::{CallLine, rows};
use crate::Problem;
use crate::components::{Address, Card, Empty, FormLink, PageHeader, Paged, Pager, loaded};
use crate::forms::{Choice, Command, Form, Select};
use crate::pages::chasing::ChasingTabs;

#[derive(Clone, Serialize, Deserialize)]
pub struct CallsPage {
    calls: Paged<CallLine>,
    /// Ids and names.
    agents: Vec<(String, String)>,
    call_agent_id: Option<String>,
    has_phone: bool,
}

#[server(prefix = "/ui", endpoint = "calls", input = Json)]
async fn load_calls(address: Address) -> Result<CallsPage, Problem> {
    use settlemate_engine::calls::records::ListCalls;
    crate::server::signed_in(|caller| async move {
        let narrator = crate::server::Narrator::new(&caller).await?;
        let paging = crate::server::Paging::new(&address.values(), 20);
        let calls = caller.call::<ListCalls>(&paging.query(&[])).await?;
        Ok(CallsPage {
            calls: paging.of(calls).map(|row| CallLine::of(row, &narrator)),
            agents: narrator
                .agents
                .into_iter()
                .filter(|(_, it)| !it.is_removed)
                .map(|(id, it)| (id, it.name))
                .collect(),
            has_phone: caller.engine.calls.has_phone(),
            call_agent_id: caller.business.call_agent_id,
        })
    })
    .await
}

#[component]
pub fn List() -> impl IntoView {
    loaded(load_calls, draw)
}

fn draw(CallsPage { calls, agents, call_agent_id, has_phone }: CallsPage) -> AnyView {
    let list = if calls.items.is_empty() {
        view! { <Empty title="No calls yet" text="Open a customer who is overdue, and press Call." /> }.into_any()
    } else {
        rows(calls.items)
    };
    let agents = agents.into_iter().map(|(id, name)| Choice::new(id, name));
    let agents = [Choice::new("", "No one yet")].into_iter().chain(agents).collect();
    let set_up = (!has_phone).then(|| {
        view! {
            <Card title="Connect ElevenLabs" about="No call can be placed until you do.">
                <FormLink role=Role::Owner href="/settings?tab=calls" label="Connect calls" />
            </Card>
        }
    });
    view! {
        <ChasingTabs />
        <PageHeader title="Calls" about="An AI agent rings your customers, checks who it has reached, and agrees a payment." />
        <div class="grid grid-cols-1 gap-5 xl:grid-cols-[3fr_2fr]">
            <div class="stack">
                <Card title="Recent calls">{list}<Pager label="the calls" place=calls.place /></Card>
            </div>
            <div class="stack">
                {set_up}
                <Card title="Who makes calls" about="Every call keeps to this agent's limits.">
                    <Form command=Command::ChooseCaller button="Save">
                        <Select name="callAgentId" label="Agent" choices=agents value=call_agent_id.unwrap_or_default() />
                    </Form>
                    <a class="link mt-4 inline-block" href="/agents/new?preset=phone">"Add a phone agent"</a>
                </Card>
            </div>
        </div>
    }
    .into_any()
}
