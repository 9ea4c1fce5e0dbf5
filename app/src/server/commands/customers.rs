//! Customers, their invoices and their authorities.

use settlemate_domain::Error;
use settlemate_engine::Result;

use super::input::{Input, warning};
use super::{done, done_at};
use crate::format::customer_path;
use crate::forms::Outcome;

pub async fn add(input: Input) -> Result<Outcome> {
    let customer = input.engine().create_customer(input.actor(), &input.arguments).await?;
    done_at(customer_path(&customer.id), format!("{} is now a customer.", customer.name))
}

pub async fn edit(mut input: Input) -> Result<Outcome> {
    input.clear_blanks(&["email", "mobile", "state", "postcode"]);
    input.require(&["name"])?;
    let customer = input.engine().update_customer(input.actor(), &input.arguments).await?;
    done_at(customer_path(&customer.id), "Their details are saved.")
}

pub async fn hold(input: Input) -> Result<Outcome> {
    input.require(&["holdReason"])?;
    let question = async {
        let customer = input.engine().customer_details(input.actor(), input.text("payerId")).await?;
        let facts = [("Customer", customer.name.as_str()), ("Reason", input.text("holdReason"))];
        let consequence = "Their waiting debits and their plan are cancelled, and do not come back when the hold ends.";
        Ok(warning("Put this account on hold?", &facts, consequence, "Put it on hold"))
    };
    if let Some(question) = input.ask(question).await? {
        return Ok(question);
    }
    let customer = input.engine().update_customer(input.actor(), &input.arguments).await?;
    done_at(customer_path(&customer.id), "The account is on hold.")
}

pub async fn release(mut input: Input) -> Result<Outcome> {
    input.clear_blanks(&["holdReason"]);
    input.engine().update_customer(input.actor(), &input.arguments).await?;
    done("The hold has ended, so what they owe can be collected again.")
}

pub async fn raise_invoice(input: Input) -> Result<Outcome> {
    // The number is what makes a second click raise no second invoice.
    input.require(&["number"])?;
    let invoice = input.engine().raise_invoice(input.actor(), &input.arguments).await?;
    let notice =
        format!("Invoice {} for {} is raised. Nothing has been debited.", invoice.number, invoice.amount_cents);
    done_at(customer_path(&invoice.payer_id), notice)
}

pub async fn void_invoice(input: Input) -> Result<Outcome> {
    let question = async {
        let invoice = input.engine().invoice(input.actor(), input.text("invoiceId")).await?;
        let customer = input.engine().customer_details(input.actor(), &invoice.customer_id).await?;
        let amount = invoice.amount_cents.to_string();
        let facts = [("Customer", customer.name.as_str()), ("Invoice", &invoice.number), ("Amount", &amount)];
        let consequence = "It will owe nothing, and debits that are waiting to pay it are stopped. Money already paid \
             stays on it, so if you raise it again, raise only what is unpaid. This cannot be undone.";
        Ok(warning("Void this invoice?", &facts, consequence, "Void the invoice"))
    };
    if let Some(question) = input.ask(question).await? {
        return Ok(question);
    }
    let invoice = input.engine().void_invoice(input.actor(), &input.arguments).await?;
    done(format!("Invoice {} is void.", invoice.number))
}

pub async fn record_authority(input: Input) -> Result<Outcome> {
    let authority = input.engine().record_authority(input.actor(), &input.arguments).await?;
    let notice = format!("The authority for account {} is recorded. Nothing has been debited.", authority.account);
    done_at(customer_path(&authority.customer_id), notice)
}

pub async fn withdraw_authority(input: Input) -> Result<Outcome> {
    let question = async {
        let account = input.engine().customer(input.actor(), input.text("payerId")).await?;
        let authority = account.authorities.iter().find(|authority| authority.id == input.text("authorityId"));
        let authority = authority.ok_or_else(|| Error::not_found("authority"))?;
        let facts = [("Customer", account.customer.name.as_str()), ("Account", &authority.account)];
        let consequence = "Debits and plans that are waiting under it are cancelled.";
        Ok(warning("Withdraw this authority?", &facts, consequence, "Withdraw it"))
    };
    if let Some(question) = input.ask(question).await? {
        return Ok(question);
    }
    let authority = input.engine().withdraw_authority(input.actor(), &input.arguments).await?;
    done(format!("The authority for account {} is withdrawn.", authority.account))
}
