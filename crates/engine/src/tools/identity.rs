//! `verify_identity`. The server compares the answer; the model never sees what is on file.

use serde::Deserialize;
use serde_json::{Value, json};
use settlemate_domain::books::{AlertKind, Customer, number_key};
use settlemate_domain::call::IDENTITY_TRIES;
use settlemate_domain::fields::Arguments;
use settlemate_domain::{Error, ErrorCode, Refusal, Tool, contact};
use settlemate_store::Tx;

use crate::attempt::{Action, Attempt};
use crate::voice::Debt;
use crate::{Actor, Engine, Result, ledger};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Answers {
    payer_id: String,
    postcode: Option<String>,
    email_address: Option<String>,
    invoice_number: Option<String>,
    code: Option<String>,
}

impl Engine {
    pub(super) async fn verify_identity(&self, actor: &Actor, arguments: &Arguments) -> Result<Value> {
        let debt = self.attempt(actor, Action::Tool(Tool::VerifyIdentity), arguments, verify).await??;
        let mut result = debt.variables();
        result.extend([("verified".to_owned(), json!(true)), ("totalOverdueCents".to_owned(), json!(debt.total))]);
        Ok(result.into())
    }
}

fn locked() -> Refusal {
    Error::new(ErrorCode::IdentityLocked, "There have been too many wrong answers. Only the business can help now.")
        .into()
}

/// A wrong answer is the inner error, so that its try is committed.
async fn verify(tx: &mut Tx, attempt: &mut Attempt, answers: &Answers) -> Result<Result<Debt>> {
    let mut customer = attempt.customer(tx, &answers.payer_id).await?;
    if let Some(mut call) =
        attempt.call.clone().filter(|call| !call.is_verified || (call.needs_code && answers.code.is_some()))
    {
        if customer.identity_failures >= IDENTITY_TRIES {
            return Err(locked());
        }
        let is_right = are_right(tx, &customer, &call.id, answers).await?;
        call.is_verified = is_right;
        call.needs_code &= answers.code.is_none();
        // While a code is still needed, an answer that a neighbour knows buys no more guesses at it.
        customer.identity_failures = match (is_right, call.needs_code) {
            (true, false) => 0,
            (true, true) => customer.identity_failures,
            (false, _) => customer.identity_failures + 1,
        };
        tx.save_customer(&customer).await?;
        if !is_right {
            let refusal = wrong_answer(tx, &customer).await?;
            attempt.ends_in(&refusal);
            return Ok(Err(refusal));
        }
        tx.save_call(&call).await?;
    }
    let today = tx.today();
    Ok(Ok(Debt::of(tx, &customer.id, today).await?))
}

/// Every answer given has to be right, or one try could hold three guesses.
async fn are_right(tx: &mut Tx, customer: &Customer, call_id: &str, answers: &Answers) -> Result<bool> {
    let compact = |text: &str| text.replace(char::is_whitespace, "").to_lowercase();
    let as_said = |number: &str| number_key(&number.replace(|character: char| !character.is_alphanumeric(), ""));
    let mut checks: Vec<bool> = Vec::new();
    if let Some(postcode) = &answers.postcode {
        checks.push(customer.postcode.is_some() && customer.postcode == contact::postcode(&compact(postcode)));
    }
    if let Some(email) = &answers.email_address {
        checks.push(customer.email.as_deref().map(compact) == Some(compact(email)));
    }
    if let Some(number) = answers.invoice_number.as_deref().map(as_said) {
        let invoices = tx.open_invoices(&customer.id).await?;
        checks.push(!number.is_empty() && invoices.iter().any(|invoice| as_said(&invoice.number) == number));
    }
    if let Some(code) = &answers.code {
        checks.push(tx.is_call_code(call_id, &crate::voice::code_hash(call_id, code)).await?);
    }
    if checks.is_empty() {
        return Err(Error::invalid_field("postcode", "or emailAddress or invoiceNumber is required").into());
    }
    Ok(checks.into_iter().all(|is_right| is_right))
}

async fn wrong_answer(tx: &mut Tx, customer: &Customer) -> Result<Refusal> {
    let tries_left = IDENTITY_TRIES - customer.identity_failures;
    if tries_left > 0 {
        let error = Error::new(ErrorCode::IdentityMismatch, "That does not match what is on file.");
        return Ok(error.with(json!({ "triesLeft": tries_left })).into());
    }
    let message = "Someone failed the identity check three times, so no agent will discuss this account by phone. \
                   Check their details, then allow more tries.";
    ledger::alert(tx, AlertKind::IdentityLocked, &customer.id, Some(&customer.id), message.to_owned()).await?;
    Ok(locked())
}
