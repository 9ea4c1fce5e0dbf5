//! One agent: its limits, its customers and its key.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use settlemate_domain::chase::AUTOPILOT;

use super::grant_form::{Terms, fields};
use super::scope::Scope;
use super::status::Agent;
use crate::app_state::app_state;
use crate::components::{Address, Card, PageHeader, loaded};
use crate::forms::{ActionButton, Command, Form, Hidden};
use crate::{Problem, Values};

#[server(prefix = "/ui", endpoint = "agent", input = Json)]
async fn load_agent(address: Address) -> Result<(Agent, Option<Scope>), Problem> {
    use settlemate_engine::people::grants::ShowGrant;
    crate::server::signed_in(|caller| async move {
        let found = caller.run(ShowGrant { agent_id: address.id.clone() }).await.map_err(|refusal| {
            let is_missing = refusal.is(settlemate_domain::ErrorCode::NotFound);
            if is_missing { settlemate_domain::Error::not_found("agent").into() } else { refusal }
        });
        let agent = Agent::new(&caller, found?.into())?;
        let scope = Scope::load(&caller, &agent.grant, &address.values()).await?;
        Ok((agent, scope))
    })
    .await
}

#[component]
pub fn Manage() -> impl IntoView {
    loaded(load_agent, draw)
}

fn draw((agent, scope): (Agent, Option<Scope>)) -> AnyView {
    let (look, usage, pause) = (agent.look(), agent.usage(), agent.pause_button("button"));
    let (grant, id) = (agent.grant.clone(), agent.grant.agent_id);
    let terms = Terms {
        name: grant.name.clone(),
        tools: grant.allowed_tools,
        per_debit: grant.max_per_transaction_cents,
        daily: grant.max_daily_cents,
        monthly: grant.max_monthly_cents,
        last_day: agent.last_day,
        asks_owner: grant.ask_owner,
        takes_authorities: grant.takes_authorities,
    };
    let (this, scope) = (Values::of(&[("agentId", &id)]), super::scope::card(&id, scope));
    let activity = this.link("/audit");
    let removal = (id != AUTOPILOT && app_state().may(Command::RemoveAgent)).then(|| {
        let values = this.clone();
        view! {
            <Card title="Remove" about="Ends its key for good, and takes it off your list. Its history is kept.">
                <ActionButton
                    command=Command::RemoveAgent
                    values=values
                    label="Remove agent"
                    class="button text-danger dark:text-rose-300"
                />
            </Card>
        }
    });
    view! {
        <PageHeader title=grant.name badge=Some(look) back=("/agents".to_owned(), "Agents".to_owned())>
            <a class="button" href=activity>"Activity"</a>
            {pause}
        </PageHeader>
        <div class="grid grid-cols-1 items-start gap-5 xl:grid-cols-[3fr_2fr]">
            <Card title="Limits">
                <Form command=Command::EditAgent button="Save">
                    <Hidden name="agentId" value=id />
                    {fields(terms)}
                </Form>
            </Card>
            <div class="stack">
                <Card title="Used so far">{usage}</Card>
                {scope}
                <Card title="Key" about="It was shown once, when it was made. Replace it if it is lost or has been seen.">
                    <ActionButton command=Command::ReplaceKey values=this label="Replace key" class="button" />
                </Card>
                {removal}
            </div>
        </div>
    }
    .into_any()
}
