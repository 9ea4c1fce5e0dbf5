//! Raising an invoice, and changing one.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use settlemate_domain::books::{Customer, InvoiceRow};
use settlemate_domain::calendar::add_days;

use super::subject::{Subject, form_page, load_subject};
use crate::Problem;
use crate::components::{Address, loaded};
use crate::format::customer_path;
use crate::forms::{Command, Entry, Field, Form, Hidden, IDEMPOTENCY_KEY};

const USUAL_TERMS_DAYS: i16 = 14;

#[component]
pub fn RaiseInvoice() -> impl IntoView {
    loaded(load_subject, |Subject { today, account, once, .. }| {
        let id = account.customer.id.clone();
        let number = format!("SM-{}", once.chars().rev().take(8).collect::<String>().to_ascii_uppercase());
        let due = add_days(today, USUAL_TERMS_DAYS).to_string();
        let body = view! {
            <div class="card">
                <Form command=Command::RaiseInvoice button="Raise invoice" cancel=customer_path(&id)>
                    <Hidden name="payerId" value=id />
                    <Hidden name=IDEMPOTENCY_KEY value=once />
                    <Field name="description" label="What it is for" />
                    <div class="pair">
                        <Field name="amount" label="Amount" entry=Entry::Dollars hint="Including GST." />
                        <Field name="dueDate" label="Due date" entry=Entry::Date value=due />
                    </div>
                    <Field
                        name="number"
                        label="Invoice number"
                        value=number
                        hint="If it is also in your accounting system, use that number, so an import does not add it again."
                    />
                </Form>
            </div>
        };
        form_page("Raise an invoice", "This records a debt. It debits nothing.", &account.customer, body)
    })
}

/// Loads an invoice, its customer, and whether an imported file has listed it.
#[server(prefix = "/ui", endpoint = "invoice", input = Json)]
async fn load_invoice(address: Address) -> Result<(InvoiceRow, Customer, bool), Problem> {
    crate::server::signed_in(|caller| async move {
        let invoice = caller.engine.books.invoice(&caller.actor, &address.record_id()).await?;
        let customer = caller.engine.books.customer_details(&caller.actor, &invoice.customer_id).await?;
        let is_imported = invoice.stated_total_cents.is_some();
        Ok((invoice.row(customer.name.clone(), caller.moment.today), customer, is_imported))
    })
    .await
}

#[component]
pub fn ChangeInvoice() -> impl IntoView {
    loaded(load_invoice, |(invoice, customer, is_imported)| {
        let InvoiceRow { invoice_id, number, description, amount_cents, due_date, .. } = invoice;
        let elsewhere = if is_imported { " It came from your accounts, so change it there too." } else { "" };
        let about = format!("No debit grows with it. One that would take too much is lowered.{elsewhere}");
        let cancel = customer_path(&customer.id);
        let body = view! {
            <div class="card">
                <Form command=Command::ChangeInvoice button="Save" cancel=cancel>
                    <Hidden name="invoiceId" value=invoice_id />
                    <Field name="description" label="What it is for" value=description />
                    <div class="pair">
                        <Field name="amount" label="Amount" entry=Entry::Dollars value=amount_cents.plain() hint="The whole invoice, including GST." />
                        <Field name="dueDate" label="Due date" entry=Entry::Date value=due_date.to_string() />
                    </div>
                    <Field name="number" label="Invoice number" value=number />
                </Form>
            </div>
        };
        form_page("Change an invoice", &about, &customer, body)
    })
}
