//! Customers and their authorities.

use settlemate_domain::Error;
use settlemate_domain::books::Customer;
use settlemate_engine::Result;
use settlemate_engine::books::customers::{AddCustomer, MergeCustomers, ShowCustomer, UpdateCustomer};
use settlemate_engine::collecting::authorities::{RecordAuthority, WithdrawAuthority};

use super::confirming::{ConfirmWhen, agreed, confirmation, warning};
use super::input::Input;
use super::outcome::{done, done_at};
use crate::format::{customer_path, dotted};
use crate::forms::Outcome;

pub async fn add(input: Input) -> Result<Outcome> {
    let question = async {
        let consequence =
            "If they are the same, go back and use the customer who is here. You can also merge them later.";
        Ok(confirmation("Add another customer?", &[("Name", input.text("name"))], consequence, "Add them anyway"))
    };
    let customer = agreed!(input, AddCustomer, ConfirmWhen::IfWarned, question).customer;
    done_at(customer_path(&customer.id), format!("{} is now a customer.", customer.name))
}

pub async fn edit(mut input: Input) -> Result<Outcome> {
    input.clear_blanks(&["email", "mobile", "state", "postcode"]);
    input.require(&["name"])?;
    let customer = input.run::<UpdateCustomer>().await?;
    done_at(customer_path(&customer.id), "Their details are saved.")
}

pub async fn hold(input: Input) -> Result<Outcome> {
    input.require(&["holdReason"])?;
    let question = async {
        let customer = input.engine().books.customer_details(input.actor(), &input.id("payerId")).await?;
        let facts = [("Customer", customer.name.as_str()), ("Reason", input.text("holdReason"))];
        let consequence =
            "SettleMate has Pinch stop their waiting debits and their plan, which do not come back when the hold ends.";
        Ok(warning("Put this account on hold?", &facts, consequence, "Put it on hold"))
    };
    let customer = agreed!(input, UpdateCustomer, ConfirmWhen::Always, question);
    done_at(customer_path(&customer.id), "The account is on hold.")
}

pub async fn release(mut input: Input) -> Result<Outcome> {
    input.clear_blanks(&["holdReason"]);
    input.run::<UpdateCustomer>().await?;
    done("The hold has ended, so what they owe can be collected again.")
}

pub async fn merge(input: Input) -> Result<Outcome> {
    let (engine, actor) = (input.engine(), input.actor());
    let from = engine.books.customer_details(actor, &input.id("payerId")).await;
    let into = engine.books.customer_details(actor, &input.id("intoPayerId")).await;
    // If both ids already lead to the same customer, the form has been sent twice.
    let is_repeat = matches!((&from, &into), (Ok(from), Ok(into)) if from.id == into.id);
    let question = async {
        let (from, into) = (from?, into?);
        let described = |it: &Customer| dotted([Some(it.name.clone()), it.email.clone().or(it.mobile.clone())]);
        let (goes, stays) = (described(&from), described(&into));
        let (one, other) = (from.balance_cents.to_string(), into.balance_cents.to_string());
        let facts = [("Goes", goes.as_str()), ("They owe", &one), ("Stays", &stays), ("They owe", &other)];
        let consequence = "Their invoices, payments and history become one account. This cannot be undone.";
        Ok(warning(&format!("Merge {} into {}?", from.name, into.name), &facts, consequence, "Merge them"))
    };
    let customer = agreed!(input, MergeCustomers, ConfirmWhen::only_if(!is_repeat), question);
    done_at(
        customer_path(&customer.id),
        format!("They are merged. {} now owes {}.", customer.name, customer.balance_cents),
    )
}

pub async fn archive(input: Input) -> Result<Outcome> {
    let customer = input.run::<UpdateCustomer>().await?;
    let news = if customer.is_archived { "is archived" } else { "is back in your list of customers" };
    done_at(customer_path(&customer.id), format!("{} {news}.", customer.name))
}

pub async fn record_authority(input: Input) -> Result<Outcome> {
    let authority = input.run::<RecordAuthority>().await?;
    let notice = format!("The authority for account {} is recorded. Nothing has been debited.", authority.account);
    done_at(customer_path(&authority.customer_id), notice)
}

pub async fn withdraw_authority(input: Input) -> Result<Outcome> {
    let question = async {
        let account = input.caller.run(ShowCustomer { payer_id: input.id("payerId") }).await?;
        let authority = account.authorities.iter().find(|authority| authority.id == input.id("authorityId"));
        let authority = authority.ok_or_else(|| Error::not_found("authority"))?;
        let facts = [("Customer", account.customer.name.as_str()), ("Account", &authority.account)];
        let consequence =
            "SettleMate has Pinch stop the debits and plans that are waiting under it, and remove the account.";
        Ok(warning("Withdraw this authority?", &facts, consequence, "Withdraw it"))
    };
    let authority = agreed!(input, WithdrawAuthority, ConfirmWhen::Always, question);
    done(format!("The authority for account {} is withdrawn.", authority.account))
}
