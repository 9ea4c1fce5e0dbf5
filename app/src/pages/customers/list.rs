//! Every customer, searched, sorted and a page at a time.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use settlemate_domain::Cents;
use settlemate_domain::report::CustomerRow;
use settlemate_domain::user::Role;
use settlemate_domain::words::counted;

use crate::components::{Address, Badge, Empty, FormLink, PageHeader, Paged, Pager, Tabs, Tone, loaded};
use crate::format::{customer_path, phone};
use crate::forms::{Hidden, Search};
use crate::{Problem, Values};

const ORDERS: &[(&str, &str)] = &[("balance", "Owing most"), ("name", "A to Z")];
const SHOWN: &[(&str, &str)] = &[("", "Current"), ("archived", "Archived")];

#[server(prefix = "/ui", endpoint = "customers", input = Json)]
async fn load_customers(address: Address) -> Result<(Values, Paged<CustomerRow>), Problem> {
    use settlemate_engine::books::customers::ListCustomers;
    crate::server::signed_in(|caller| async move {
        let query = address.values();
        let paging = crate::server::Paging::new(&query, 25);
        let sort = if query.get("sort") == "name" { "name" } else { "balance" };
        let archived = if query.get("show") == "archived" { "true" } else { "" };
        let arguments = paging.query(&[("search", query.get("search")), ("sort", sort), ("archived", archived)]);
        Ok((query.without(&["page"]), paging.of(caller.call::<ListCustomers>(&arguments).await?)))
    })
    .await
}

#[component]
pub fn List() -> impl IntoView {
    loaded(load_customers, draw)
}

fn draw((query, Paged { items, place }): (Values, Paged<CustomerRow>)) -> AnyView {
    let (search, sort) = (query.get("search").to_owned(), query.get("sort").to_owned());
    let count = counted(place.count, "customer") + if search.is_empty() { "" } else { " found" };
    let list = match (items.is_empty(), search.is_empty()) {
        (false, _) => table(items),
        (true, true) if query.get("show") == "archived" => view! { <Empty title="No one is archived" /> }.into_any(),
        (true, true) => {
            view! { <Empty title="No customers yet" text="Add one, or import your invoices and they come too." /> }
                .into_any()
        }
        (true, false) => {
            view! { <Empty title="No one matches" text="Try part of a name, or a whole invoice number." /> }.into_any()
        }
    };
    view! {
        <PageHeader title="Customers" about=count>
            <FormLink role=Role::Bookkeeper href="/customers/new" label="Add a customer" class="button button-primary" />
        </PageHeader>
        <div class="card">
            <div class="mb-5 flex flex-wrap items-center justify-between gap-3">
                <Search label="Search customers" value=search>
                    <Hidden name="sort" value=sort />
                </Search>
                <div class="flex flex-wrap gap-2">
                    <Tabs label="Customers shown" query=query.without(&["search"]) name="show" choices=SHOWN />
                    <Tabs label="Order" query=query name="sort" choices=ORDERS />
                </div>
            </div>
            {list}
            <Pager label="customers" place=place />
        </div>
    }
    .into_any()
}

fn table(rows: Vec<CustomerRow>) -> AnyView {
    let row = |CustomerRow { customer, overdue_cents }: CustomerRow| {
        let figure = |amount: Cents, class: &'static str, when_some: &'static str| {
            let tone = if amount.is_positive() { when_some } else { "text-muted" };
            view! { <td class=format!("{class} {tone}")>{amount.to_string()}</td> }
        };
        let is_archived = customer.is_archived && !customer.balance_cents.is_positive();
        let contact =
            customer.email.or(customer.mobile.as_deref().map(phone)).unwrap_or_else(|| "No contact details".to_owned());
        view! {
            <tr>
                <td class="w-full sm:max-w-0">
                    <a class="mr-2 font-medium wrap-anywhere after:absolute after:inset-0" href=customer_path(&customer.id)>
                        {customer.name}
                    </a>
                    {customer.hold_reason.map(|_| view! { <Badge look=(Tone::Warning, "On hold") /> })}
                    {is_archived.then(|| view! { <Badge look=(Tone::Plain, "Archived") /> })}
                    <p class="truncate text-small text-muted max-sm:hidden">{contact}</p>
                </td>
                {figure(overdue_cents, "figure", "font-medium")}
                {figure(customer.balance_cents - customer.collectable_cents, "figure max-md:hidden md:pl-10", "")}
                {figure(customer.balance_cents, "figure md:pl-10", "")}
            </tr>
        }
    };
    view! {
        <table class="ledger">
            <thead>
                <tr>
                    <th class="text-left">"Customer"</th>
                    <th class="figure">"Overdue"</th>
                    <th class="figure max-md:hidden">"Being collected, or in doubt"</th>
                    <th class="figure">"Owing"</th>
                </tr>
            </thead>
            <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}
