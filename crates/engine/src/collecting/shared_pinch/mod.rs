//! A Pinch account that the business was using before SettleMate, and may still use beside it.

pub mod accounts;
mod adopt;
mod payers;
mod restored;

pub(crate) use adopt::{adopt, void_superseded};
pub(crate) use restored::catch_up_from;
use serde::Serialize;
use settlemate_connectors::pinch;
use settlemate_domain::books::{Claim, Payment, PaymentKind};
use settlemate_domain::id::{CustomerId, PaymentId, RequestId};
use settlemate_domain::ledger::Event;
use settlemate_domain::{Error, input};
use settlemate_store::{JobKind, Tx};

use self::payers::LINKED_AT_ONCE;
use super::Collecting;
use super::money::{Found, Order};
use super::upstream::upstream;
use crate::attempt::{Access, Attempt, audit_refusal};
use crate::background::Next;
use crate::ledger::Origin;
use crate::operation::{Operation, Route};
use crate::{Actor, Result, ledger};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PullReport {
    pub payers: i64,
    pub new_customers: i64,
}

input! {
    /// Pull in the payers, accounts and debits that Pinch already has.
    ///
    /// It only reads from Pinch, and can be repeated.
    pub struct PullFromPinch {
        /// True if the business holds a Direct Debit Request from each payer whose agreement is active in Pinch.
        #[serde(default)]
        pub has_authorities: bool,
    }
}

impl Operation for PullFromPinch {
    type Area = Collecting;
    type Output = PullReport;
    const ACCESS: Access = Access::Owner("admin_pull_pinch");
    const ROUTE: Route = Route::Post("/pinch/pull");

    async fn run(self, collecting: &Collecting, attempt: &Attempt) -> Result<PullReport> {
        let admit = async |_: &mut Tx, attempt: &mut Attempt, pull: &Self| {
            Ok((attempt.actor.name().filter(|_| pull.has_authorities), attempt.entry.clone()))
        };
        let (vouched_by, entry) = attempt.commit(&collecting.store, self, admit).await?;

        match collecting.link_payers(vouched_by).await {
            Ok(report) => Ok(report),
            Err(refusal) => Err(audit_refusal(&collecting.store, entry, refusal).await),
        }
    }
}

input! {
    /// Say that a pulled debit is not for these invoices.
    pub struct SetAside {
        pub payment_id: PaymentId,
    }
}

impl Operation for SetAside {
    type Area = Collecting;
    type Output = Payment;
    const ACCESS: Access = Access::Owner("admin_set_aside");
    const ROUTE: Route = Route::Post("/payments/{paymentId}/set-aside");

    async fn run(self, collecting: &Collecting, attempt: &Attempt) -> Result<Payment> {
        attempt.commit(&collecting.store, self, set_aside).await
    }
}

async fn set_aside(tx: &mut Tx, attempt: &mut Attempt, asked: &SetAside) -> Result<Payment> {
    let found = tx.payment(&asked.payment_id).await?;
    let payment = attempt.authorise_for(tx, "payment", found, |payment| &payment.customer_id).await?;
    (attempt.entry.amount_cents, attempt.entry.result_id) = (payment.amount_cents, Some(payment.id.to_string()));
    if payment.kind != PaymentKind::External || payment.claim() == Claim::Released {
        return Err(Error::conflict("Only a live payment that was set up in Pinch can be set aside.").into());
    }
    let amount = if payment.claim() == Claim::Paid { payment.value() } else { payment.expected() };
    let event = Event::SetAside { payment_id: payment.id.clone(), amount };
    ledger::post(tx, &Origin::of(attempt), &payment.customer_id, event).await?;
    ledger::current(tx, &payment.id).await
}

impl Collecting {
    async fn link_payers(&self, vouched_by: Option<String>) -> Result<PullReport> {
        let listed = self.pinch()?.payers().await.map_err(upstream)?;
        let mut report = PullReport::default();
        for part in listed.chunks(LINKED_AT_ONCE) {
            let (part, vouched_by) = (part.to_vec(), vouched_by.clone());
            let link = async move |tx: &mut Tx| -> Result<PullReport> {
                let (mut report, now) = (report, tx.now());
                for payer in &part {
                    report.payers += 1;
                    report.new_customers += i64::from(payers::link(tx, payer).await?);
                    tx.enqueue(JobKind::ReadPayer, &payer.id, now, vouched_by.as_deref()).await?;
                }
                tx.enqueue_now(JobKind::SweepPayouts, "").await?;
                Ok(report)
            };
            report = self.store.write(link).await?;
        }
        Ok(report)
    }

    /// How many payers have been pulled, and how many of those are still to be read.
    pub async fn pull_progress(&self, actor: &Actor) -> Result<(i64, i64)> {
        Ok(actor.read(&self.store).await?.0.pull_progress().await?)
    }

    /// The job that takes in a payer's accounts and payments from Pinch. `id` is a payer's, or that of a payment which
    /// the books do not have.
    pub(crate) async fn read_payer(&self, id: &str, vouched_by: Option<&str>) -> Result<Next> {
        if id == restored::LOST_PAYERS {
            return self.find_lost_payers().await;
        }
        let pinch = self.pinch()?;
        let read = async {
            let payer_id = if id.starts_with("pmt_") {
                pinch.payment(id).await?.payer_id.unwrap_or_default()
            } else {
                id.to_owned()
            };
            Ok((pinch.payer(&payer_id).await?, pinch.payer_payments(&payer_id).await?))
        };
        let (payer, payments) = match read.await {
            Err(pinch::PinchError::NotFound { .. }) => return Ok(Next::Done),
            read => read.map_err(upstream)?,
        };
        let Some(customer) = self.store.read().await?.customer_sharing(&payer.id).await? else {
            return Ok(Next::Done);
        };
        let (payments, vouched_by) =
            (self.without_our_own(&customer.id, payments, &RequestId::default()).await?, vouched_by.map(str::to_owned));
        let write = async move |tx: &mut Tx| -> Result<Next> {
            let Some(customer) = tx.customer_sharing(&payer.id).await? else { return Ok(Next::Done) };
            accounts::save(tx, &customer, &payer, vouched_by.as_deref()).await?;
            adopt(tx, &customer.id, &payments).await?;
            Ok(Next::Done)
        };
        self.store.write(write).await
    }

    /// The payments that Pinch has for a customer, under any of their payers. `unsent` is a request that has not gone
    /// to Pinch, and so is not looked for.
    pub(crate) async fn payments_at_pinch(
        &self,
        customer_id: &CustomerId,
        unsent: &RequestId,
    ) -> Result<Vec<pinch::Payment>> {
        let mut payments: Vec<pinch::Payment> = Vec::new();
        let payer_ids = self.store.read().await?.shared_payers(customer_id).await?;
        for payer_id in payer_ids {
            match self.pinch()?.payer_payments(&payer_id).await {
                Err(pinch::PinchError::NotFound { .. }) => {}
                found => payments.extend(found.map_err(upstream)?),
            }
        }
        self.without_our_own(customer_id, payments, unsent).await
    }

    /// Takes out of a list from Pinch the payments of any request here that has not yet learned their ids.
    async fn without_our_own(
        &self,
        customer_id: &CustomerId,
        mut listed: Vec<pinch::Payment>,
        unsent: &RequestId,
    ) -> Result<Vec<pinch::Payment>> {
        let unconfirmed = self.store.read().await?.unconfirmed_requests(customer_id).await?;
        for request_id in unconfirmed.iter().filter(|id| *id != unsent) {
            let order = Order::load(&mut self.store.read().await?, request_id).await?;
            match self.look_for(&order).await? {
                Some(Found::Debit(ours)) => listed.retain(|payment| payment.id != ours.id),
                Some(Found::Subscription(ours)) => listed.retain(|it| it.subscription_id.as_ref() != Some(&ours.id)),
                None => {}
            }
        }
        Ok(listed)
    }
}
