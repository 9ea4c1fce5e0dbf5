//! A plan that a customer chooses for themselves, with the Direct Debit Request that they give for it.

use jiff::civil::Date;
use serde::Deserialize;
use serde_json::json;
use settlemate_connectors::pinch::{NewBankAccount, Source};
use settlemate_domain::audit::CUSTOMER;
use settlemate_domain::books::{Authority, AuthorityMethod, Customer};
use settlemate_domain::chase::{MessageKind, Offer, direct_debit_request};
use settlemate_domain::fields::{self, Arguments, Field, Kind, arguments, optional, required};
use settlemate_domain::schedule::Frequency;
use settlemate_domain::sensitive::{BankNumber, mask_digit_runs};
use settlemate_domain::{Error, ErrorCode, Tool};
use settlemate_store::{JobKind, Tx};

use super::paying_account;
use super::statement::{Statement, statement};
use crate::attempt::{Action, Attempt, system_entry};
use crate::ids::digest;
use crate::money::Leave;
use crate::{Actor, Engine, Result, ledger};

const PLAN: Field = required("plan", Kind::Slug);
const START: Field = required("startDate", Kind::Date);
const AGREE: &[Field] = &[
    PLAN,
    START,
    required("seal", Kind::Answer),
    required("idempotencyKey", Kind::Answer),
    required("givenBy", Kind::Text(100)),
    required("accountName", Kind::AccountName),
    required("bsb", Kind::Bsb),
    required("accountNumber", Kind::AccountNumber),
    required("agreed", Kind::OneOf(&["yes"])),
    optional("email", Kind::Email),
];

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Choice {
    /// Such as `3-weekly`.
    plan: String,
    start_date: Date,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Agreement {
    #[serde(flatten)]
    choice: Choice,
    seal: String,
    idempotency_key: String,
    given_by: String,
    account_name: String,
    bsb: BankNumber,
    account_number: BankNumber,
    email: Option<String>,
}

/// A plan, and the words that the customer is asked to agree to.
#[derive(Clone)]
pub struct PlanRequest {
    pub offer: Offer,
    pub terms: String,
    /// Sent back with their yes. If the terms have changed since they were shown, it no longer fits.
    pub seal: String,
}

impl Choice {
    fn request(&self, statement: &Statement) -> Result<PlanRequest> {
        let total = statement
            .plan_total
            .ok_or_else(|| Error::conflict("A new plan cannot be set up on your account just now."))?;
        let read = |(count, frequency): (&str, &str)| Some((count.parse().ok()?, frequency.parse().ok()?));
        let choice = self.plan.split_once('-').and_then(read).unwrap_or((0, Frequency::Weekly));
        let offer = statement.plan_terms.offer(total, choice, self.start_date, statement.today)?;
        let terms = direct_debit_request(&statement.sender, &statement.customer.name, &offer);
        Ok(PlanRequest { seal: digest(&terms), offer, terms })
    }
}

/// A form that every check allows.
#[derive(Clone)]
struct Cleared {
    attempt: Attempt,
    customer: Customer,
    agreement: Agreement,
    request: PlanRequest,
    /// It follows from the form's key, so one form gives one authority. It is also the plan's key.
    authority_id: String,
}

enum Checked {
    New(Box<Cleared>),
    /// The form has been sent before, and made this request.
    Repeat(String),
}

async fn check(tx: &mut Tx, attempt: &mut Attempt, agreement: &Agreement, has_pinch: bool) -> Result<Checked> {
    let (customer, head) = (paying_account(tx, attempt, agreement.email.as_ref()).await?, tx.head().clone());
    let authority_id = format!("auth_{:.32}", digest(&format!("{} {}", customer.id, agreement.idempotency_key)));
    if let Some(request) = tx.request_with_key(CUSTOMER, &authority_id).await? {
        attempt.is_a_repeat_of(&authority_id);
        return Ok(Checked::Repeat(request.id));
    }
    let request = agreement.choice.request(&statement(tx, &head, customer.clone(), has_pinch).await?)?;
    if request.seal != agreement.seal {
        return Err(
            Error::conflict("Your account has changed, so nothing was set up. Please read the new amounts.").into()
        );
    }
    attempt.entry.amount_cents = request.offer.total();
    let (attempt, agreement) = (attempt.clone(), agreement.clone());
    Ok(Checked::New(Box::new(Cleared { attempt, customer, agreement, request, authority_id })))
}

async fn record(tx: &mut Tx, cleared: &Cleared, source: &Source) -> Result<Authority> {
    let Cleared { attempt, agreement, request, authority_id, .. } = cleared;
    let customer = paying_account(tx, attempt, None).await?;
    if let Some(first) = tx.authority(authority_id).await? {
        let is_same = first.terms.as_ref() == Some(&request.terms);
        return is_same
            .then_some(first)
            .ok_or_else(|| Error::conflict("This form has been sent with another plan.").into());
    }
    let authority = Authority {
        id: authority_id.clone(),
        customer_id: customer.id,
        pinch_source_id: source.id.clone(),
        account_name: mask_digit_runs(&agreement.account_name),
        account: agreement.account_number.masked(),
        bsb: Some(agreement.bsb.masked()),
        awaits_confirmation: false,
        supports_realtime: source.supports_realtime,
        given_by: mask_digit_runs(&agreement.given_by),
        given_on: tx.today(),
        method: AuthorityMethod::Online,
        recorded_by: "The customer".to_owned(),
        max_debit_cents: Some(request.offer.last().amount),
        ends_on: Some(request.offer.authority_ends()),
        terms: Some(request.terms.clone()),
        giver_id: None,
        pinch_payer_id: None,
        withdrawn_at: None,
        withdrawn_reason: None,
        created_at: tx.now(),
    };
    ledger::record_authority(tx, &authority, CUSTOMER).await?;
    Ok(authority)
}

/// Only this one ends. Another over the same account may be behind the plan that got in first.
async fn end_unused(tx: &mut Tx, authority: &Authority) -> Result<()> {
    let pending = tx.pending_payments(&authority.customer_id).await?;
    if pending.iter().any(|payment| payment.authority_id.as_ref() == Some(&authority.id)) {
        return Ok(());
    }
    tx.mark_authority_withdrawn(&authority.id, "Its plan could not be set up").await?;
    tx.enqueue_now(JobKind::SyncAgreement, &authority.customer_id).await?;
    let params = json!({ "account": authority.account, "reason": "Its plan could not be set up" });
    tx.audit(system_entry("authority_withdrawn", Some(&authority.customer_id), params));
    ledger::notify(tx, MessageKind::AuthorityCancelled, &authority.customer_id, &authority.id, true).await
}

impl Statement {
    /// The plan that `arguments` choose, if it is on offer.
    pub fn plan_request(&self, arguments: &Arguments) -> Result<PlanRequest> {
        fields::read::<Choice>(&[PLAN, START], arguments)?.request(self)
    }
}

impl Engine {
    /// Sending the same form again sets up nothing more.
    pub async fn start_own_plan(&self, actor: &Actor, arguments: &Arguments) -> Result<()> {
        self.count_form(actor).await?;
        let (engine, actor, arguments) = (self.clone(), actor.clone(), arguments.clone());
        self.detached(async move {
            let has_pinch = engine.has_pinch();
            let work = async move |tx: &mut Tx, attempt: &mut Attempt, agreement: &Agreement| {
                check(tx, attempt, agreement, has_pinch).await
            };
            match engine.attempt(&actor, Action::Customer("customer_give_authority", AGREE), &arguments, work).await? {
                Checked::New(cleared) => Box::pin(engine.set_up(&actor, *cleared)).await,
                Checked::Repeat(request_id) => engine.outcome_of(&request_id).await.map(drop),
            }
        })
        .await
    }

    async fn set_up(&self, actor: &Actor, cleared: Cleared) -> Result<()> {
        let (entry, offer) = (cleared.attempt.entry.clone(), cleared.request.offer.clone());
        let recorded = async {
            let Agreement { account_name, bsb, account_number, .. } = cleared.agreement.clone();
            let account = NewBankAccount { account_name, bsb, account_number };
            let source = self.save_at_pinch(cleared.customer.clone(), &account).await?;
            self.store().write(async move |tx: &mut Tx| record(tx, &cleared, &source).await).await
        };
        let authority = match recorded.await {
            Ok(authority) => authority,
            Err(refusal) => return Err(self.audit_refusal(entry, refusal).await),
        };
        let plan = arguments(json!({
            "payerId": authority.customer_id,
            "totalAmountCents": offer.total(),
            "instalments": offer.count,
            "frequency": offer.frequency,
            "startDate": offer.start,
            "description": "Payment plan",
            "sourceId": authority.pinch_source_id,
            "idempotencyKey": authority.id,
        }));
        match self.collect_with(actor, Tool::CreatePaymentPlan, &plan, Leave::Authority(authority.id.clone())).await {
            Err(refusal) if !refusal.is(ErrorCode::InternalError) => {
                self.store().write(async move |tx: &mut Tx| end_unused(tx, &authority).await).await?;
                Err(refusal)
            }
            outcome => outcome.map(drop),
        }
    }
}
