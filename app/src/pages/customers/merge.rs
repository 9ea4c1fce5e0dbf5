//! Merging a duplicate customer: choosing which other customer to merge them into.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::books::Customer;

use super::subject::form_page;
use crate::components::{Address, Card, Row, loaded, rows_or};
use crate::format::{customer_path, dotted, phone};
use crate::forms::{ActionButton, Command, Search};
use crate::{Problem, Values};

#[derive(Clone, Serialize, Deserialize)]
pub struct MergePage {
    customer: Customer,
    similar: Vec<Customer>,
    search: String,
    found: Vec<Customer>,
    has_more: bool,
}

#[server(prefix = "/ui", endpoint = "merge", input = Json)]
async fn load_merge(address: Address) -> Result<MergePage, Problem> {
    crate::server::signed_in(|caller| async move {
        let customer = caller.engine.books.customer_details(&caller.actor, &address.record_id()).await?;
        let similar = caller.engine.books.similar_customers(&caller.actor, &customer).await?;
        let search = address.values().get("search").trim().to_owned();
        let page = if search.is_empty() { None } else { Some(caller.find_customers(&search).await?) };
        let has_more = page.as_ref().is_some_and(|page| page.next_cursor.is_some());
        let found = page.into_iter().flat_map(|page| page.items).filter(|other| other.id != customer.id).collect();
        Ok(MergePage { customer, similar, search, found, has_more })
    })
    .await
}

fn choices(id: &str, others: Vec<Customer>) -> AnyView {
    let row = |other: Customer| {
        let note =
            dotted([other.email, other.mobile.as_deref().map(phone), Some(format!("Owes {}", other.balance_cents))]);
        let (values, name) = (Values::of(&[("payerId", id), ("intoPayerId", &other.id)]), other.name.clone());
        view! {
            <Row title=other.name href=customer_path(&other.id) note=note>
                <ActionButton command=Command::MergeCustomers values=values label="Merge into" about=name />
            </Row>
        }
    };
    rows_or("No one else matches", others.into_iter().map(row))
}

#[component]
pub fn Merge() -> impl IntoView {
    loaded(load_merge, |MergePage { customer, similar, search, found, has_more }| {
        let similar = (!similar.is_empty()).then(|| {
            let rows = choices(&customer.id, similar);
            view! { <Card title="Likely the same" about="They have the same name, e-mail address or phone number.">{rows}</Card> }
        });
        let found = (!search.is_empty()).then(|| view! { <div class="mt-4">{choices(&customer.id, found)}</div> });
        let more = has_more
            .then(|| view! { <p class="mt-4 text-small text-muted">"There are more. Type more of the name."</p> });
        let body = view! {
            {similar}
            <Card title="Find the other customer"><Search label="Search customers" value=search />{found}{more}</Card>
        };
        form_page(
            "Merge customers",
            "The customer that you choose stays, and takes over this account.",
            &customer,
            body,
        )
    })
}
