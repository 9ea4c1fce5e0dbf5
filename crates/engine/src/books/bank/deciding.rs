//! The owner's decision on a bank credit: confirming it as a customer's payment, or dismissing it.

use std::collections::BTreeSet;

use futures::future::join_all;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;
use settlemate_domain::books::{BankLine, BankLineState, LikelyCredits, Payment};
use settlemate_domain::id::{BankLineId, CustomerId, InvoiceId};
use settlemate_domain::ledger::{Answers, Event, LineKind, Source};
use settlemate_domain::{Cents, Error, ErrorCode, input};
use settlemate_store::Tx;

use super::matching::days_from;
use super::{as_transfer, divided, save_line, unlink_payment};
use crate::attempt::{Access, Attempt};
use crate::books::Books;
use crate::ledger::{Origin, match_again, present};
use crate::operation::{Operation, Route};
use crate::{Actor, Result, ledger};

/// How many confirmations run together: enough to share a commit, without keeping other callers waiting.
const CONFIRMED_AT_ONCE: usize = 32;

input! {
    /// Record a credit as a customer's transfer.
    #[derive(Default)]
    pub struct ConfirmBankLine {
        pub line_id: BankLineId,
        /// Leave out, with invoiceIds, to take the suggestion.
        pub payer_id: Option<CustomerId>,
        /// By id or number. Several customers' invoices each get what is owing.
        #[serde(default)]
        pub invoice_ids: Vec<String>,
        /// For only part of the credit. The rest becomes another line.
        pub amount_cents: Option<Cents>,
        /// True if it is another payment than the one that the books seem to have.
        #[serde(default)]
        pub is_separate: bool,
    }
}

/// A credit that is divided makes a payment for each customer. Only the first goes out as JSON.
#[derive(Serialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, description = "")]
pub struct ConfirmedCredit {
    first: Payment,
    #[serde(skip)]
    pub payments: Vec<Payment>,
}

impl Operation for ConfirmBankLine {
    type Area = Books;
    type Output = ConfirmedCredit;
    const ACCESS: Access = Access::Bookkeeper("admin_confirm_bank_line");
    const ROUTE: Route = Route::Post("/bank/lines/{lineId}/confirm");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<ConfirmedCredit> {
        let payments = attempt.commit(&books.store, self, confirm).await?;
        for payment in &payments {
            books.collecting.confirm_stops(&payment.customer_id).await?;
        }
        Ok(ConfirmedCredit { first: present(payments.first())?.clone(), payments })
    }
}

async fn line_to_decide(tx: &mut Tx, attempt: &mut Attempt, id: &BankLineId) -> Result<BankLine> {
    let line = tx.bank_line(id).await?.ok_or_else(|| Error::not_found("bank line"))?;
    attempt.entry.amount_cents = line.amount_cents;
    attempt.entry.result_id = Some(line.id.to_string());
    Ok(line)
}

/// A decision for each customer whose invoices are named, with their share of the money.
async fn shares(tx: &mut Tx, line: &BankLine, decision: &ConfirmBankLine) -> Result<Vec<(ConfirmBankLine, Cents)>> {
    let amount = decision.amount_cents.unwrap_or(line.amount_cents);
    if amount > line.amount_cents {
        return Err(
            Error::invalid_field("amountCents", format!("is more than the credit of {}", line.amount_cents)).into()
        );
    }
    let (mut shares, mut named) = (Vec::<(ConfirmBankLine, Cents)>::new(), BTreeSet::<InvoiceId>::new());
    for name in decision.invoice_ids.iter().filter(|_| decision.payer_id.is_none() && decision.invoice_ids.len() > 1) {
        // If a number is not that of exactly one invoice, the credit is not split: the first invoice decides the
        // customer.
        let Ok([invoice]) = <[_; 1]>::try_from(ledger::invoices_by_id_or_number(tx, name).await?) else {
            return Ok(vec![(decision.clone(), amount)]);
        };
        let (payer_id, owing) = (Some(invoice.customer_id.clone()), invoice.balance());
        match shares.iter_mut().find(|(theirs, _)| theirs.payer_id == payer_id) {
            _ if !named.insert(invoice.id.clone()) => {}
            Some((theirs, share)) => {
                theirs.invoice_ids.push(invoice.id.into());
                *share += owing;
            }
            None => shares
                .push((ConfirmBankLine { payer_id, invoice_ids: vec![invoice.id.into()], ..decision.clone() }, owing)),
        }
    }
    let owing: Cents = shares.iter().map(|&(_, share)| share).sum();
    if shares.len() < 2 {
        Ok(vec![(decision.clone(), amount)])
    } else if owing > amount || shares.iter().any(|(_, share)| !share.is_positive()) {
        let problem = format!(
            "are several customers' with {owing} owing, so it is not clear who paid what of {amount}. Match one customer at a time, and give their amount"
        );
        Err(Error::invalid_field("invoiceIds", problem).into())
    } else {
        Ok(shares)
    }
}

/// Records a bank line as paid, split between customers if need be. Returns a payment for each customer.
async fn confirm(tx: &mut Tx, attempt: &mut Attempt, decision: &ConfirmBankLine) -> Result<Vec<Payment>> {
    let line = line_to_decide(tx, attempt, &decision.line_id).await?;
    if line.state == BankLineState::Returned {
        return keep(tx, attempt, &line).await.map(|payment| vec![payment]);
    }
    let is_spoken_for = line.payment_id.is_some() || line.payout_id.is_some();
    let shares = if is_spoken_for { Vec::new() } else { shares(tx, &line, decision).await? };
    if shares.first().is_none_or(|&(_, share)| share == line.amount_cents) {
        return confirm_whole(tx, attempt, &line, decision).await.map(|payment| vec![payment]);
    }
    unlink_payment(tx, &Origin::of(attempt).through(Source::Bank, &line.id), &line).await?;
    let mut amounts: Vec<Cents> = shares.iter().map(|&(_, share)| share).collect();
    attempt.entry.amount_cents = amounts.iter().copied().sum();
    let rest = line.amount_cents - attempt.entry.amount_cents;
    amounts.extend(rest.is_positive().then_some(rest));
    let parts = divided(&line, &amounts);
    tx.add_bank_lines(parts.get(1..).unwrap_or_default()).await?;
    for part in &parts {
        save_line(tx, if part.id == line.id { &line } else { part }, part).await?;
    }
    let mut payments: Vec<Payment> = Vec::new();
    for (part, (decision, share)) in parts.iter().zip(&shares) {
        // Unless the owner names a customer or invoices, each part follows the suggestion for the whole credit.
        let part =
            BankLine { customer_id: line.customer_id.clone(), invoice_ids: line.invoice_ids.clone(), ..part.clone() };
        let payment = payments.push_mut(confirm_whole(tx, attempt, &part, decision).await?);
        let name = present(tx.customer(&payment.customer_id).await?)?.name;
        tx.warnings.push(format!("{share} of it is recorded for {name}."));
    }
    tx.warnings.extend(rest.is_positive().then(|| format!("The other {rest} is left to be matched.")));
    Ok(payments)
}

/// Keeps a payment that the bank seemed to have reversed, because the owner says that the reversal was of another.
async fn keep(tx: &mut Tx, attempt: &mut Attempt, line: &BankLine) -> Result<Payment> {
    let payment = ledger::current(tx, present(line.recorded_as.as_ref())?).await?;
    attempt.customer(tx, &payment.customer_id).await?;
    tx.warnings.push("The bank seems to have taken it back, but it goes on counting as paid.".to_owned());
    let (state, payment_id) = (BankLineState::Confirmed, Some(payment.id.clone()));
    save_line(tx, line, &BankLine { state, why: String::new(), payment_id, recorded_as: None, ..line.clone() }).await?;
    Ok(payment)
}

async fn confirm_whole(
    tx: &mut Tx,
    attempt: &mut Attempt,
    line: &BankLine,
    decision: &ConfirmBankLine,
) -> Result<Payment> {
    let (payer_id, invoice_ids) = match (&decision.payer_id, decision.invoice_ids.first()) {
        (Some(payer_id), _) => (Some(payer_id.clone()), decision.invoice_ids.clone()),
        (None, Some(first)) => (
            Some(ledger::invoice_by_id_or_number(tx, first, "invoiceIds").await?.customer_id),
            decision.invoice_ids.clone(),
        ),
        (None, None) => (line.customer_id.clone(), line.invoice_ids.iter().map(InvoiceId::to_string).collect()),
    };
    let unsaid = || Error::invalid_field("invoiceIds", "is required");
    let customer = attempt.customer(tx, &payer_id.ok_or_else(unsaid)?).await?;
    if let Some(payment_id) = &line.payment_id {
        if line.customer_id.as_ref() != Some(&customer.id) {
            return Err(Error::conflict(
                "That credit is already recorded for another customer. Reverse it there first.",
            )
            .into());
        }
        attempt.is_a_repeat_of(payment_id);
        return present(tx.payment(payment_id).await?);
    }
    if line.payout_id.is_some() {
        return Err(
            Error::conflict("That credit is a payout from Pinch, whose payments are in the books already.").into()
        );
    }
    let invoices = ledger::invoices_named(tx, &customer.id, &invoice_ids).await?;
    if let Some(position) = invoices.iter().position(|invoice| invoice.customer_id != customer.id) {
        let problem = format!("item {} is not one of this customer's invoices", position + 1);
        return Err(Error::invalid_field("invoiceIds", problem).into());
    }
    let recorded = match &line.recorded_as {
        _ if decision.is_separate => None,
        Some(id) => tx.payment(id).await?.filter(|payment| payment.customer_id == customer.id),
        None => {
            let by_hand = tx.recorded_by_hand(Date::ZERO, Some(&customer.id)).await?.into_iter();
            by_hand.filter(|it| days_from(it, line).is_some()).min_by_key(|it| days_from(it, line))
        }
    };
    let payment = match recorded {
        Some(payment) => {
            tx.warnings
                .push(format!("It is in the books already, as {}, so nothing more comes off.", payment.in_words()));
            payment
        }
        None => {
            let origin = Origin::of(attempt).through(Source::Bank, &line.id);
            unlink_payment(tx, &origin, line).await?;
            let invoice_ids = invoices.into_iter().map(|invoice| invoice.id).collect();
            let (id, event) = as_transfer(tx, line, &customer.id, invoice_ids, !decision.is_separate);
            ledger::post(tx, &origin, &customer.id, event).await?;
            if decision.is_separate {
                let mut answers = Answers::default();
                answers.by_id.insert(LineKind::SamePayment.line_id(&id), false);
                ledger::post(tx, &origin, &customer.id, Event::Answered { customer_id: customer.id.clone(), answers })
                    .await?;
            }
            ledger::current(tx, &id).await?
        }
    };
    let confirmed = BankLine {
        state: BankLineState::Confirmed,
        why: String::new(),
        customer_id: Some(customer.id),
        invoice_ids: tx.allocations(&payment.id).await?.into_iter().map(|share| share.invoice_id).collect(),
        payment_id: Some(payment.id.clone()),
        recorded_as: None,
        ..line.clone()
    };
    save_line(tx, line, &confirmed).await?;
    // Accepting a suggestion affects no other line, since the matcher gave each its own invoices.
    if (line.state, &line.invoice_ids) != (BankLineState::Likely, &confirmed.invoice_ids) {
        match_again(tx).await?;
    }
    attempt.entry.result_id = Some(payment.id.to_string());
    Ok(payment)
}

input! {
    /// Say that a credit pays no invoice here.
    ///
    /// It can still be confirmed later.
    pub struct DismissBankLine {
        pub line_id: BankLineId,
    }
}

impl Operation for DismissBankLine {
    type Area = Books;
    type Output = BankLine;
    const ACCESS: Access = Access::Bookkeeper("admin_dismiss_bank_line");
    const ROUTE: Route = Route::Post("/bank/lines/{lineId}/dismiss");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<BankLine> {
        attempt.commit(&books.store, self, dismiss).await
    }
}

async fn dismiss(tx: &mut Tx, attempt: &mut Attempt, decision: &DismissBankLine) -> Result<BankLine> {
    let line = line_to_decide(tx, attempt, &decision.line_id).await?;
    attempt.entry.customer_id.clone_from(&line.customer_id);
    if line.payment_id.is_some() || line.state == BankLineState::Returned {
        return Err(Error::conflict("That credit is recorded as a payment. Reverse the payment first.").into());
    }
    unlink_payment(tx, &Origin::of(attempt).through(Source::Bank, &line.id), &line).await?;
    let dismissed = BankLine { state: BankLineState::Dismissed, ..line.undecided() };
    save_line(tx, &line, &dismissed).await?;
    if line.state == BankLineState::Likely {
        match_again(tx).await?;
    }
    Ok(dismissed)
}

input! {
    /// Confirm every likely credit as it is suggested.
    ///
    /// One that changes meanwhile is left.
    pub struct ConfirmLikelyCredits {
        /// The total that you saw. If it has changed, nothing is done.
        #[schemars(range(max = Cents::MAX_TOTAL.0))]
        pub total_cents: Option<Cents>,
    }
}

impl Operation for ConfirmLikelyCredits {
    type Area = Books;
    type Output = LikelyCredits;
    const ACCESS: Access = Access::Bookkeeper("admin_confirm_likely");
    const ROUTE: Route = Route::Post("/bank/confirm-likely");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<LikelyCredits> {
        let list = async |tx: &mut Tx, attempt: &mut Attempt, seen: &Self| {
            let lines = tx.likely_bank_lines().await?;
            let total: Cents = lines.iter().map(|line| line.amount_cents).sum();
            attempt.entry.params.insert("credits".to_owned(), lines.len().into());
            match seen.total_cents {
                Some(seen) if seen != total && !lines.is_empty() => Err(Error::conflict(format!(
                    "The likely credits now come to {total}, so nothing was done. Look again."
                ))
                .into()),
                _ => Ok(lines),
            }
        };
        let lines = attempt.commit(&books.store, self, list).await?;
        let (mut confirmed, mut customers) = (LikelyCredits::default(), BTreeSet::<CustomerId>::new());
        for some in lines.chunks(CONFIRMED_AT_ONCE) {
            for outcome in
                join_all(Vec::from_iter(some.iter().map(|line| books.confirm_as_suggested(&attempt.actor, line)))).await
            {
                match outcome {
                    Ok(payment) => {
                        confirmed.count += 1;
                        confirmed.total_cents += payment.amount_cents;
                        customers.insert(payment.customer_id);
                    }
                    Err(refusal) if refusal.is(ErrorCode::Conflict) => {}
                    Err(refusal) => return Err(refusal),
                }
            }
        }
        for customer_id in &customers {
            books.collecting.confirm_stops(customer_id).await?;
        }
        Ok(confirmed)
    }
}

impl Books {
    async fn confirm_as_suggested(&self, actor: &Actor, seen: &BankLine) -> Result<Payment> {
        let (input, seen) = (ConfirmBankLine { line_id: seen.id.clone(), ..ConfirmBankLine::default() }, seen.clone());
        let confirm = async move |tx: &mut Tx, attempt: &mut Attempt, decision: &ConfirmBankLine| {
            let line = line_to_decide(tx, attempt, &decision.line_id).await?;
            if (line.state, line.amount_cents, &line.customer_id) != (seen.state, seen.amount_cents, &seen.customer_id)
            {
                return Err(Error::conflict("That credit has changed.").into());
            }
            confirm_whole(tx, attempt, &line, decision).await
        };
        Attempt::of(actor, &input).commit(&self.store, input, confirm).await
    }
}
