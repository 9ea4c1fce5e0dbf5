//! A plan that a customer chooses for themselves, with the Direct Debit Request that they give for it.

use jiff::civil::Date;
use serde_json::json;
use settlemate_connectors::pinch::{NewBankAccount, Source};
use settlemate_domain::audit::CUSTOMER;
use settlemate_domain::books::{Authority, AuthorityMethod, Customer};
use settlemate_domain::chase::{MessageKind, Offer, direct_debit_request};
use settlemate_domain::id::{AuthorityId, RequestId};
use settlemate_domain::input::{Answer, Email, Slug, Text};
use settlemate_domain::json::Day;
use settlemate_domain::schedule::Frequency;
use settlemate_domain::sensitive::mask_digit_runs;
use settlemate_domain::{Error, ErrorCode, input};
use settlemate_store::{JobKind, Tx};

use super::statement::{Statement, statement};
use super::{Portal, paying_account};
use crate::attempt::{Access, Attempt, audit_refusal, system_entry};
use crate::collecting::authorities::BankAccount;
use crate::collecting::debits::{CreatePaymentPlan, DebitDetails, Debts};
use crate::collecting::money::Override;
use crate::ids::digest;
use crate::operation::Operation;
use crate::{Actor, Result, ledger};

input! {
    pub struct PlanChoice {
        /// Such as `3-weekly`.
        pub plan: Slug,
        #[schemars(with = "Day")]
        pub start_date: Date,
    }
}

/// A plan, and the words that the customer is asked to agree to.
#[derive(Clone)]
pub struct PlanRequest {
    pub offer: Offer,
    pub terms: String,
    /// A hash of the terms, sent back with the customer's agreement, to detect a change since they were shown.
    pub seal: String,
}

impl PlanChoice {
    /// The chosen plan and its terms, if it is on offer.
    pub fn request(&self, statement: &Statement) -> Result<PlanRequest> {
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
    agreement: StartOwnPlan,
    request: PlanRequest,
    /// Derived from the form's idempotency key, so one form gives one authority. It is also the plan's idempotency key.
    authority_id: AuthorityId,
}

enum Checked {
    New(Box<Cleared>),
    /// The form has been sent before, and made this request.
    Repeat(RequestId),
}

input! {
    /// Agree to a plan. Sending the same form again sets up nothing more.
    pub struct StartOwnPlan {
        #[serde(flatten)]
        pub choice: PlanChoice,
        pub seal: Answer,
        pub idempotency_key: Answer,
        pub given_by: Text<100>,
        #[serde(flatten)]
        pub account: BankAccount,
        #[schemars(extend("enum" = ["yes"]))]
        pub agreed: String,
        pub email: Option<Email>,
    }
}

impl Operation for StartOwnPlan {
    type Area = Portal;
    type Output = ();
    const ACCESS: Access = Access::Customer("customer_give_authority");

    async fn run(self, portal: &Portal, attempt: &Attempt) -> Result<()> {
        let has_pinch = portal.collecting.has_pinch();
        let work = async move |tx: &mut Tx, attempt: &mut Attempt, agreement: &Self| {
            check(tx, attempt, agreement, has_pinch).await
        };
        match attempt.commit(&portal.store, self, work).await? {
            Checked::New(cleared) => Box::pin(portal.set_up(&attempt.actor, *cleared)).await,
            Checked::Repeat(request_id) => portal.collecting.repeat_request(&request_id).await.map(drop),
        }
    }
}

async fn check(tx: &mut Tx, attempt: &mut Attempt, agreement: &StartOwnPlan, has_pinch: bool) -> Result<Checked> {
    let (customer, snapshot) = (paying_account(tx, attempt, agreement.email.as_deref()).await?, tx.snapshot().clone());
    let authority_id: AuthorityId =
        format!("auth_{:.32}", digest(&format!("{} {}", customer.id, agreement.idempotency_key.0))).into();
    if let Some(request) = tx.request_with_key(CUSTOMER, &authority_id).await? {
        attempt.is_a_repeat_of(&authority_id);
        return Ok(Checked::Repeat(request.id));
    }
    let request = agreement.choice.request(&statement(tx, &snapshot, customer.clone(), has_pinch).await?)?;
    if request.seal != *agreement.seal {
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
        account_name: mask_digit_runs(&agreement.account.account_name),
        account: agreement.account.account_number.masked(),
        bsb: Some(agreement.account.bsb.masked()),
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

/// Withdraws an authority whose plan could not be set up. Others over the same account stay, since one may be behind a
/// plan that got in first.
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

impl Portal {
    async fn set_up(&self, actor: &Actor, cleared: Cleared) -> Result<()> {
        let (entry, offer) = (cleared.attempt.entry.clone(), cleared.request.offer.clone());
        let recorded = async {
            let account: NewBankAccount = cleared.agreement.account.clone().into();
            let source = self.collecting.save_at_pinch(cleared.customer.clone(), &account).await?;
            self.store.write(async move |tx: &mut Tx| record(tx, &cleared, &source).await).await
        };
        let authority = match recorded.await {
            Ok(authority) => authority,
            Err(refusal) => return Err(audit_refusal(&self.store, entry, refusal).await),
        };
        let details = DebitDetails {
            payer_id: authority.customer_id.clone(),
            description: Text("Payment plan".to_owned()),
            source_id: Some(authority.pinch_source_id.clone()),
            idempotency_key: Some(authority.id.to_string()),
        };
        let (total_amount_cents, Offer { count: instalments, frequency, start: start_date, .. }) =
            (offer.total(), offer);
        let plan = CreatePaymentPlan {
            total_amount_cents,
            instalments,
            frequency,
            start_date,
            details,
            debts: Debts::default(),
        };
        match self.collecting.collect(&Attempt::of(actor, &plan), plan, Override::Authority(authority.id.clone())).await
        {
            Err(refusal) if !refusal.is(ErrorCode::InternalError) => {
                self.store.write(async move |tx: &mut Tx| end_unused(tx, &authority).await).await?;
                Err(refusal)
            }
            outcome => outcome.map(drop),
        }
    }
}
