//! Raising, changing and voiding invoices.

use settlemate_engine::Result;
use settlemate_engine::books::invoices::{AmendInvoice, RaiseInvoice, VoidInvoice};

use super::confirming::{ConfirmWhen, agreed, confirmation, warning};
use super::input::Input;
use super::outcome::{done, done_at};
use crate::format::customer_path;
use crate::forms::Outcome;

pub async fn raise(input: Input) -> Result<Outcome> {
    input.require(&["number"])?;
    let invoice = input.run::<RaiseInvoice>().await?.invoice;
    let notice =
        format!("Invoice {} for {} is raised. Nothing has been debited.", invoice.number, invoice.amount_cents);
    done_at(customer_path(&invoice.payer_id), notice)
}

pub async fn change(input: Input) -> Result<Outcome> {
    input.require(&["amount", "dueDate", "number"])?;
    let question = async {
        let invoice = input.engine().books.invoice(input.actor(), &input.id("invoiceId")).await?;
        let (name, amount) = (input.customer_name(&invoice.customer_id).await?, input.dollars("amount"));
        let facts = [("Customer", name.as_str()), ("Invoice", input.text("number")), ("New amount", &amount)];
        let consequence = "A debit that is stopped or lowered stays that way, even if you change the invoice back.";
        Ok(confirmation("Change this invoice?", &facts, consequence, "Change the invoice"))
    };
    let invoice = agreed!(input, AmendInvoice, ConfirmWhen::IfWarned, question).invoice;
    let notice = format!("Invoice {} is changed, and has {} owing.", invoice.number, invoice.balance_cents);
    done_at(customer_path(&invoice.payer_id), notice)
}

pub async fn void(input: Input) -> Result<Outcome> {
    let question = async {
        let invoice = input.engine().books.invoice(input.actor(), &input.id("invoiceId")).await?;
        let (name, amount) = (input.customer_name(&invoice.customer_id).await?, invoice.amount_cents.to_string());
        let facts = [("Customer", name.as_str()), ("Invoice", &invoice.number), ("Amount", &amount)];
        let consequence = "It will owe nothing, and its number can be used again. This cannot be undone.";
        Ok(warning("Void this invoice?", &facts, consequence, "Void the invoice"))
    };
    let invoice = agreed!(input, VoidInvoice, ConfirmWhen::Always, question).invoice;
    done(format!("Invoice {} is void.", invoice.number))
}
