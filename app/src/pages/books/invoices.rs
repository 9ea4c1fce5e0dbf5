//! Every invoice, searched and filtered.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use settlemate_domain::Cents;
use settlemate_domain::ageing::AGE_BANDS;
use settlemate_domain::books::InvoiceRow;
use settlemate_domain::words::counted;

use super::BooksTabs;
use crate::components::{Address, Download, PageHeader, Paged, Pager, Row, Tabs, Tone, loaded, rows_or};
use crate::format::{customer_path, dotted, short_date};
use crate::forms::{Choice, Field, Hidden, QueryForm, Select};
use crate::{INVOICES_EXPORT_PATH, Problem, Values};

const SHOWN: &[(&str, &str)] = &[("", "Unpaid"), ("collectable", "To collect"), ("closed", "Closed"), ("all", "All")];

/// The filters of the list and of its export, as the engine names them.
#[cfg(feature = "ssr")]
pub fn invoice_filters(query: &Values, today: jiff::civil::Date) -> Values {
    let shown = match query.get("show") {
        "collectable" => ("collectable", "true"),
        "closed" => ("open", "false"),
        "all" => ("open", ""),
        _ => ("open", "true"),
    };
    let band = query.get("age").parse().ok().and_then(|index: usize| AGE_BANDS.get(index));
    let days = band.map(|band| band.due_dates(today)).unwrap_or_default();
    let [from, to] = days.map(|day| day.map(|day| day.to_string()).unwrap_or_default());
    Values::of(&[shown, ("search", query.get("search")), ("dueFrom", &from), ("dueTo", &to)])
}

#[server(prefix = "/ui", endpoint = "invoices", input = Json)]
async fn load_invoices(address: Address) -> Result<(Values, Paged<InvoiceRow>, Cents), Problem> {
    use settlemate_engine::books::invoices::ListInvoices;
    crate::server::signed_in(|caller| async move {
        let query = address.values();
        let (paging, filters) = (crate::server::Paging::new(&query, 25), invoice_filters(&query, caller.moment.today));
        let list = caller.call::<ListInvoices>(&paging.query(&filters.pairs())).await?;
        let total =
            if query.get("show") == "collectable" { list.total_collectable_cents } else { list.total_balance_cents };
        Ok((query.without(&["page"]), paging.of(list.page), total))
    })
    .await
}

fn row(invoice: InvoiceRow) -> impl IntoView {
    let badge = match invoice {
        InvoiceRow { void: true, .. } => (Tone::Plain, "Void"),
        InvoiceRow { balance_cents: Cents::ZERO, .. } => (Tone::Good, "Closed"),
        InvoiceRow { overdue: true, .. } => (Tone::Warning, "Overdue"),
        _ if invoice.doubt_cents.is_positive() => (Tone::Plain, "In doubt"),
        InvoiceRow { collectable_cents: Cents::ZERO, .. } => (Tone::Accent, "Being collected"),
        _ => (Tone::Plain, "Not yet due"),
    };
    let whole = (invoice.balance_cents != invoice.amount_cents).then(|| format!("Was for {}", invoice.amount_cents));
    let description = Some(invoice.description).filter(|text| !text.is_empty());
    let note = dotted([Some(format!("Due {}", short_date(invoice.due_date))), whole, description]);
    let (title, href) = (format!("{} · {}", invoice.number, invoice.payer_name), customer_path(&invoice.payer_id));
    view! { <Row title=title href=href note=note badge=badge amount=invoice.balance_cents.to_string() /> }
}

#[component]
pub fn Invoices() -> impl IntoView {
    loaded(load_invoices, |(query, Paged { items, place }, total)| {
        let [search, age, show] = ["search", "age", "show"].map(|name| query.get(name).to_owned());
        let about = format!(
            "{}, with {total} {}",
            counted(place.count, "invoice"),
            if show == "collectable" { "to collect" } else { "owing" }
        );
        let bands = AGE_BANDS.iter().enumerate().map(|(index, band)| Choice::new(index.to_string(), band.name));
        let ages: Vec<Choice> = [Choice::new("", "Any")].into_iter().chain(bands).collect();
        let (list, export) =
            (rows_or("No invoices like that", items.into_iter().map(row)), query.link(INVOICES_EXPORT_PATH));
        view! {
            <BooksTabs />
            <PageHeader title="Invoices" about=about><Download href=export label="Export CSV" /></PageHeader>
            <section class="card min-w-0" aria-label="Invoices">
                <QueryForm label="Search invoices" class="mb-4 grid items-end gap-3 sm:grid-cols-[2fr_1fr_auto]">
                    <Field name="search" label="Number, customer or description" value=search />
                    <Select name="age" label="Overdue by" choices=ages value=age />
                    <Hidden name="show" value=show />
                    <button class="button">"Search"</button>
                </QueryForm>
                <div class="mb-4"><Tabs label="Invoices shown" query=query name="show" choices=SHOWN /></div>
                {list}
                <Pager label="invoices" place=place />
            </section>
        }
        .into_any()
    })
}
