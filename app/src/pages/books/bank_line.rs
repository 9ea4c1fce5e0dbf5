//! Matching a bank credit by hand to a customer and their invoices.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::books::{BankLine, InvoiceRow};
use settlemate_domain::id::CustomerId;

use crate::Problem;
use crate::components::{Address, Empty, PageHeader, loaded};
use crate::format::{BANK_PATH, short_date, typed_dollars};
use crate::forms::{Choice, Command, Entry, Field, Form, Hidden, Search, Select, Ticks};

#[derive(Clone, Serialize, Deserialize)]
pub struct Matching {
    line: BankLine,
    search: String,
    /// The ids and names of the customers that were found, and their unpaid invoices.
    customers: Vec<(CustomerId, String)>,
    invoices: Vec<InvoiceRow>,
}

/// Loads the credit, and customers to match it to. With no search, those are the suggested customer and then the ones
/// who owe most.
#[server(prefix = "/ui", endpoint = "bank-line", input = Json)]
async fn load_line(address: Address) -> Result<Matching, Problem> {
    use settlemate_engine::books::customers::ListCustomers;
    use settlemate_engine::books::invoices::ListInvoices;
    const TERMS: usize = 10;
    const CUSTOMERS_A_TERM: usize = 8;
    const INVOICES_A_CUSTOMER: usize = 100;
    crate::server::signed_in(|caller| async move {
        let (engine, actor, search) = (&caller.engine, &caller.actor, address.values().get("search").trim().to_owned());
        let asking = |size: usize, filters: &[(&str, &str)]| {
            crate::server::Paging::new(&Default::default(), size).query(filters)
        };
        let line = engine.books.bank_line(actor, &address.record_id()).await?;
        let suggested = line.customer_id.clone().zip(line.customer_name.clone()).filter(|_| search.is_empty());
        let (mut customers, mut invoices) = (Vec::from_iter(suggested), Vec::<InvoiceRow>::new());
        for term in search.split(',').map(str::trim).filter(|term| !term.is_empty() || search.is_empty()).take(TERMS) {
            for row in caller
                .call::<ListCustomers>(&asking(CUSTOMERS_A_TERM, &[("search", term), ("sort", "balance")]))
                .await?
                .payers
            {
                if customers.iter().all(|(id, _)| *id != row.customer.id) {
                    customers.push((row.customer.id, row.customer.name));
                }
            }
        }
        for (id, _) in &customers {
            let unpaid = asking(INVOICES_A_CUSTOMER, &[("payerId", id), ("open", "true")]);
            invoices.extend(caller.call::<ListInvoices>(&unpaid).await?.page.invoices);
        }
        Ok(Matching { line, search, customers, invoices })
    })
    .await
}

fn form(Matching { line, customers, invoices, .. }: Matching) -> AnyView {
    let tick = |it: InvoiceRow| {
        Choice::new(it.invoice_id, format!("{} · {} · {}", it.number, it.payer_name, it.balance_cents))
    };
    let (has_invoices, ticks) = (!invoices.is_empty(), Vec::from_iter(invoices.into_iter().map(tick)));
    let customers = customers.into_iter().map(|(id, name)| Choice::new(id, name));
    let payers: Vec<Choice> = [Choice::new("", "Whoever's invoices are ticked")].into_iter().chain(customers).collect();
    let BankLine { id, invoice_ids, amount_cents, .. } = line;
    view! {
        <Form command=Command::ConfirmCredit button="Record the payment" cancel=BANK_PATH>
            <Hidden name="lineId" value=id />
            {has_invoices.then(|| view! { <Ticks name="invoiceIds" label="Invoices that it pays" choices=ticks ticked=invoice_ids.into_iter().map(String::from).collect() /> })}
            <div class="grid gap-5 sm:grid-cols-2">
                <Select
                    name="payerId"
                    label="Customer"
                    choices=payers
                    hint=Some("With no invoice ticked, it pays their oldest, or waits as credit.".to_owned())
                />
                <Field
                    name="amount"
                    label="Amount"
                    entry=Entry::Dollars
                    value=typed_dollars(Some(amount_cents))
                    hint="If you lower it, the rest is left to be matched."
                />
            </div>
            <Ticks
                name="isSeparate"
                label="If the books have a payment like it"
                choices=Choice::list(&[("true", "It is another payment")])
                ticked=Vec::new()
            />
        </Form>
    }
    .into_any()
}

#[component]
pub fn AssignCredit() -> impl IntoView {
    loaded(load_line, |matching| {
        let (line, search) = (&matching.line, matching.search.clone());
        let (title, about) =
            (format!("Match {}", line.amount_cents), format!("{} · {}", short_date(line.date), line.description));
        let body = match matching.customers.is_empty() {
            true => view! { <Empty title="No one matches" text="Try part of a name, or a whole invoice number." /> }
                .into_any(),
            false => form(matching),
        };
        view! {
            <PageHeader title=title about=about back=(BANK_PATH.to_owned(), "Bank".to_owned()) />
            <div class="card max-w-3xl">
                <Search label="Search customers and invoices" value=search />
                <p class="field-hint mb-5">"For several customers, put commas between them."</p>
                {body}
            </div>
        }
        .into_any()
    })
}
