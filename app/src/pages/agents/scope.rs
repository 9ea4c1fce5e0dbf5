//! Choosing the customers that an agent can reach.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use settlemate_domain::books::Customer;
use settlemate_domain::user::Role;

use crate::Values;
use crate::app_state::app_state;
use crate::components::{Card, Empty, Paged, Pager, Row};
use crate::format::{customer_path, number};
use crate::forms::{ActionButton, Command, Search};

#[derive(Clone, Serialize, Deserialize)]
pub struct Scope {
    chosen: Paged<Customer>,
    search: String,
    /// The first customers that match the search, each with whether they are chosen already.
    found: Vec<(Customer, bool)>,
    matches: i64,
}

#[cfg(feature = "ssr")]
impl Scope {
    /// Loads the chosen customers and any search results. `None` for an agent that can reach everyone.
    pub async fn load(
        caller: &crate::server::Caller,
        grant: &settlemate_domain::Grant,
        query: &Values,
    ) -> settlemate_engine::Result<Option<Self>> {
        let Some(ids) = &grant.payer_ids else { return Ok(None) };
        let Paged { items, place } = crate::server::Paging::new(query, 10).of_all(ids);
        let mut chosen = Paged { items: Vec::new(), place };
        for id in items {
            chosen.items.push(caller.engine.books.customer_details(&caller.actor, &id).await?);
        }
        let mut scope = Self { chosen, search: query.get("search").trim().to_owned(), found: Vec::new(), matches: 0 };
        if !scope.search.is_empty() {
            let found = caller.find_customers(&scope.search).await?;
            scope.matches = found.count;
            scope.found = found.items.into_iter().map(|it| (it.clone(), ids.contains(&it.id))).collect();
        }
        Ok(Some(scope))
    }
}

fn change(agent_id: &str, change: &str, label: &'static str) -> impl IntoView + use<> {
    let values = Values::of(&[("agentId", agent_id), ("change", change)]);
    view! { <ActionButton command=Command::ScopeAgent values=values label=label class="button" /> }
}

fn rows(agent_id: &str, customers: impl Iterator<Item = (Customer, bool)>) -> AnyView {
    let row = |(customer, is_chosen): (Customer, bool)| {
        let (change, label) = if is_chosen { ("remove", "Remove") } else { ("add", "Add") };
        let values = Values::of(&[("agentId", agent_id), ("change", change), ("payerId", &customer.id)]);
        let note = format!("{} owing", customer.balance_cents);
        view! {
            <Row title=customer.name.clone() href=customer_path(&customer.id) note=note>
                <ActionButton command=Command::ScopeAgent values=values label=label about=customer.name />
            </Row>
        }
    };
    view! { <ul class="rows">{customers.map(row).collect_view()}</ul> }.into_any()
}

pub fn card(agent_id: &str, scope: Option<Scope>) -> AnyView {
    let Some(Scope { chosen, search, found, matches }) = scope else {
        let narrow = change(agent_id, "chosen", "Limit it to chosen customers");
        return view! { <Card title="Customers" about="It can reach every customer.">{narrow}</Card> }.into_any();
    };
    let list = if chosen.items.is_empty() {
        view! { <Empty title="No one chosen yet" /> }.into_any()
    } else {
        rows(agent_id, chosen.items.into_iter().map(|customer| (customer, true)))
    };
    let results = (!search.is_empty()).then(|| {
        let summary = format!("Showing {} of {} found", found.len(), number(matches));
        let rows = rows(agent_id, found.into_iter());
        view! { <section aria-label="Search results"><p class="mb-2 text-small text-muted">{summary}</p>{rows}</section> }
    });
    let widen = change(agent_id, "all", "Allow every customer");
    let finder = app_state().has_role(Role::Owner).then(|| {
        view! {
            <div class="mt-5 grid grid-cols-1 gap-4">
                <Search label="Find a customer to add" value=search />
                {results}
                {widen}
            </div>
        }
    });
    view! {
        <Card title="Customers" about="It can reach only these.">
            {list}
            <Pager label="chosen customers" place=chosen.place keeps_scroll=true />
            {finder}
        </Card>
    }
    .into_any()
}
