//! Aged receivables by customer, as at any day.

use jiff::civil::Date;
use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use settlemate_domain::Cents;
use settlemate_domain::ageing::{AGE_BANDS, AgedCustomer, AgedDebt};

use super::BooksTabs;
use crate::components::{Address, Download, Empty, PageHeader, Paged, Pager, loaded};
use crate::format::{customer_path, short_date};
use crate::forms::{Entry, Field, QueryForm};
use crate::{AGED_EXPORT_PATH, Problem, Values};

#[server(prefix = "/ui", endpoint = "aged", input = Json)]
async fn load_aged(address: Address) -> Result<(Date, Paged<AgedCustomer>, AgedDebt), Problem> {
    use settlemate_engine::books::ageing::AgeReceivables;
    crate::server::signed_in(|caller| async move {
        let query = address.values();
        let asked = [("asAt".to_owned(), query.get("asAt").into())].into_iter().collect();
        let report = caller.call::<AgeReceivables>(&asked).await?;
        Ok((report.as_at, crate::server::Paging::new(&query, 50).of_all(&report.customers), report.total))
    })
    .await
}

/// One row of the table. A phone has no room for the age bands' columns, so there they go under the name.
fn row(name: AnyView, debt: &AgedDebt) -> AnyView {
    let amounts = || debt.bands_cents.into_iter().chain([-debt.credit_cents]);
    let cell = |amount: Cents| {
        let text = if amount == Cents::ZERO { String::new() } else { amount.to_string() };
        view! { <td class="figure max-lg:hidden">{text}</td> }
    };
    let named = AGE_BANDS.iter().map(|band| band.name).chain(["Credit"]).zip(amounts());
    let parts = named.filter(|(_, amount)| *amount != Cents::ZERO).map(|(name, amount)| format!("{name}: {amount}"));
    let (parts, cells, total) =
        (Vec::from_iter(parts).join(" · "), amounts().map(cell).collect_view(), debt.total_cents.to_string());
    view! {
        <tr>
            <td class="w-full sm:max-w-0 font-medium wrap-anywhere">
                {name}
                <p class="text-small font-normal text-muted lg:hidden">{parts}</p>
            </td>
            {cells}
            <td class="figure font-medium">{total}</td>
        </tr>
    }
    .into_any()
}

fn table(customers: Vec<AgedCustomer>, total: &AgedDebt) -> AnyView {
    let heading = |name: &'static str| view! { <th class="figure max-lg:hidden">{name}</th> };
    let headings = AGE_BANDS.iter().map(|band| band.name).chain(["Credit"]).map(heading).collect_view();
    let customer = |AgedCustomer { payer_id, payer_name, debt }: AgedCustomer| {
        row(view! { <a class="link" href=customer_path(&payer_id)>{payer_name}</a> }.into_any(), &debt)
    };
    view! {
        <table class="ledger">
            <thead><tr><th class="text-left">"Customer"</th>{headings}<th class="figure">"Total"</th></tr></thead>
            <tbody>{row("All customers".into_any(), total)}{customers.into_iter().map(customer).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

#[component]
pub fn AgedReceivables() -> impl IntoView {
    loaded(load_aged, |(as_at, Paged { items, place }, total)| {
        let list = if items.is_empty() {
            view! { <Empty title="Nothing was owing" /> }.into_any()
        } else {
            table(items, &total)
        };
        let export = Values::of(&[("asAt", &as_at.to_string())]).link(AGED_EXPORT_PATH);
        view! {
            <BooksTabs />
            <PageHeader title="Aged receivables" about=format!("What was owing at the end of {}, by days overdue.", short_date(as_at))>
                <Download href=export label="Export CSV" />
            </PageHeader>
            <section class="card min-w-0" aria-label="Aged receivables">
                <QueryForm label="Choose a day" class="mb-4 flex flex-wrap items-end gap-3">
                    <Field name="asAt" label="As at" entry=Entry::Date value=as_at.to_string() />
                    <button class="button">"Show"</button>
                </QueryForm>
                {list}
                <Pager label="customers" place=place />
            </section>
        }
        .into_any()
    })
}
