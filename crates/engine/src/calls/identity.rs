//! `verify_identity`. The server compares the answer; the model never sees what is on file.

use serde_json::json;
use settlemate_domain::books::{AlertKind, Customer, number_key};
use settlemate_domain::call::IDENTITY_TRIES;
use settlemate_domain::id::{CallId, CustomerId};
use settlemate_domain::input::Answer;
use settlemate_domain::json::Object;
use settlemate_domain::{Cents, Error, ErrorCode, Refusal, Tool, contact, input, replies};
use settlemate_store::Tx;

use super::Calls;
use super::variables::Debt;
use crate::attempt::{Access, Attempt};
use crate::call_code::code_hash;
use crate::operation::Operation;
use crate::{Result, ledger};

input! {
    /// # Check who is on the call
    /// Checks one thing that the person on the call tells you against the business's records. Once it passes, the reply
    /// gives what they owe. Never guess, suggest or complete an answer: they get three tries in all.
    pub struct VerifyIdentity {
        /// The customer's id, from list_overdue or find_payer.
        pub payer_id: CustomerId,
        /// The postcode that they gave, as four digits.
        pub postcode: Option<Answer>,
        /// The e-mail address that they gave.
        pub email_address: Option<Answer>,
        /// The invoice number that they gave, with its letters.
        pub invoice_number: Option<Answer>,
        /// The six digits that they were sent, after a payment was declined with code_needed.
        pub code: Option<Answer>,
    }
}

replies! {
    pub struct Verified { verified: bool, total_overdue_cents: Cents, #[serde(flatten)] variables: Object }
}

impl Operation for VerifyIdentity {
    type Area = Calls;
    type Output = Verified;
    const ACCESS: Access = Access::Tool(Tool::VerifyIdentity);

    async fn run(self, calls: &Calls, attempt: &Attempt) -> Result<Verified> {
        let debt = attempt.commit(&calls.store, self, verify).await??;
        Ok(Verified { verified: true, total_overdue_cents: debt.total, variables: debt.variables() })
    }
}

fn locked() -> Refusal {
    Error::new(ErrorCode::IdentityLocked, "There have been too many wrong answers. Only the business can help now.")
        .into()
}

/// Checks the caller's answers. A wrong one is the inner error, so that the failed try is committed.
async fn verify(tx: &mut Tx, attempt: &mut Attempt, answers: &VerifyIdentity) -> Result<Result<Debt>> {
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
        // While a code is still needed, a right answer that a neighbour could know does not reset the count of failed
        // tries.
        customer.identity_failures = match (is_right, call.needs_code) {
            (true, false) => 0,
            (true, true) => customer.identity_failures,
            (false, _) => customer.identity_failures + 1,
        };
        tx.save_customer(&customer).await?;
        if !is_right {
            let refusal = wrong_answer(tx, &customer).await?;
            attempt.mark_refused(&refusal);
            return Ok(Err(refusal));
        }
        tx.save_call(&call).await?;
    }
    let today = tx.today();
    Ok(Ok(Debt::of(tx, &customer.id, today).await?))
}

/// Whether every answer given is right. If one were enough, a single try could hold three guesses.
async fn are_right(tx: &mut Tx, customer: &Customer, call_id: &CallId, answers: &VerifyIdentity) -> Result<bool> {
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
        checks.push(tx.is_call_code(call_id, &code_hash(call_id, code)).await?);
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
