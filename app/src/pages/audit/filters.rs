//! The audit log's filters, which live in the URL.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use settlemate_domain::audit::{CUSTOMER, OWNER, Outcome, PINCH, SYSTEM};
use settlemate_domain::books::Customer;
use settlemate_domain::page::Page;

use crate::Values;
use crate::components::{Card, Empty, Row, outcome_look};
use crate::format::number;
use crate::forms::{Choice, Entry, Field, Hidden, QueryForm, Select};

const OTHER_ACTORS: &[(&str, &str)] =
    &[("", "Anyone"), (OWNER, "You and your staff"), (CUSTOMER, "Customers"), (SYSTEM, "SettleMate"), (PINCH, "Pinch")];

#[derive(Clone, Serialize, Deserialize)]
pub struct Filters {
    /// The page's query without its paging, and with the customer's id once one customer has been identified.
    pub query: Values,
    agents: Vec<(String, String)>,
    /// Set if what was typed for the customer fits several, or none.
    pub candidates: Option<Page<Customer>>,
}

#[cfg(feature = "ssr")]
impl Filters {
    /// Reads the filters from the query. A link gives the customer as `payerId`, and the form sends that back with
    /// `customer`, the text of its box. The id is kept while that text is still their name; other text is searched for.
    pub async fn load(
        caller: &crate::server::Caller,
        narrator: &crate::server::Narrator,
        query: Values,
    ) -> settlemate_engine::Result<Self> {
        let typed = query.get("customer").trim();
        let was_emptied = typed.is_empty() && !query.get("shown").is_empty();
        let mut customer = match query.get("payerId") {
            id if id.is_empty() || was_emptied => None,
            id => Some(caller.engine.books.customer_details(&caller.actor, &id.into()).await?),
        };
        let mut candidates = None;
        if !typed.is_empty() && customer.as_ref().is_none_or(|customer| customer.name != typed) {
            let found = caller.find_customers(typed).await?;
            customer = found.items.first().filter(|_| found.count == 1).cloned();
            candidates = customer.is_none().then_some(found);
        }
        let (id, name) = customer.as_ref().map_or(("", typed), |customer| (&customer.id, &customer.name));
        let agents = narrator.agents.iter().map(|(id, agent)| {
            (id.clone(), if agent.is_removed { format!("{} (removed)", agent.name) } else { agent.name.clone() })
        });
        Ok(Self {
            query: query.without(&["page", "shown"]).with("payerId", id).with("customer", name),
            agents: agents.collect(),
            candidates,
        })
    }
}

impl Filters {
    pub fn form(self) -> AnyView {
        let Self { query, agents, candidates } = self;
        let mut actors = Choice::list(OTHER_ACTORS);
        actors.extend(agents.into_iter().map(|(id, name)| Choice::new(id, name)));
        let outcomes = Outcome::ALL.iter().map(|outcome| Choice::new(outcome.as_str(), outcome_look(*outcome).1));
        let outcomes = [Choice::new("", "Any")].into_iter().chain(outcomes).collect();
        let [agent, id, customer, outcome, from, to] =
            ["agentId", "payerId", "customer", "outcome", "from", "to"].map(|name| query.get(name).to_owned());
        let is_filtered = [&agent, &customer, &outcome, &from, &to].iter().any(|value| !value.is_empty());
        let candidates = candidates.map(|found| choose_customer(&query, found));
        view! {
            <details class="card filters" open=is_filtered>
                <summary>"Filters"</summary>
                <QueryForm label="Filters" class="grid grid-cols-2 items-end gap-3 md:grid-cols-3 xl:grid-cols-6">
                    <Select name="agentId" label="Who" choices=actors value=agent />
                    <Select name="outcome" label="Outcome" choices=outcomes value=outcome />
                    <div class="max-md:col-span-2">
                        <Field name="customer" label="Customer" value=customer placeholder="Anyone" />
                        <Hidden name="shown" value=if id.is_empty() { "" } else { "yes" } />
                        <Hidden name="payerId" value=id />
                    </div>
                    <Field name="from" label="From" entry=Entry::Date value=from />
                    <Field name="to" label="To" entry=Entry::Date value=to />
                    <div class="flex gap-2 *:flex-1 max-md:col-span-2">
                        <button class="button">"Apply"</button>
                        {is_filtered.then(|| view! { <a class="button" href="/audit">"Clear"</a> })}
                    </div>
                </QueryForm>
            </details>
            {candidates}
        }
        .into_any()
    }
}

fn choose_customer(query: &Values, Page { items, count, .. }: Page<Customer>) -> AnyView {
    if items.is_empty() {
        return view! { <Empty title="No customer matches" text="Try part of their name." /> }.into_any();
    }
    let about = format!("Showing {} of {} that match", items.len(), number(count));
    let row = |customer: Customer| {
        let href = query.without(&["customer"]).with("payerId", &customer.id).link("/audit");
        view! { <Row title=customer.name href=href note=format!("{} owing", customer.balance_cents) /> }
    };
    let rows = items.into_iter().map(row).collect_view();
    view! { <Card title="Which customer?" about=about><ul class="rows">{rows}</ul></Card> }.into_any()
}
