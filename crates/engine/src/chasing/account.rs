//! The owner's view of how one customer is chased, and their exemptions.

use schemars::JsonSchema;
use serde::Serialize;
use settlemate_domain::books::{AlertKind, Customer};
use settlemate_domain::chase::{Channel, Preferences, Verdict};
use settlemate_domain::id::{CustomerId, InvoiceId};
use settlemate_domain::{Error, input};
use settlemate_store::Tx;

use super::Chasing;
use super::autopilot::{Autopilot, day_ahead};
use crate::Result;
use crate::attempt::{Access, Attempt};
use crate::lookups::known_customer;
use crate::operation::{Operation, Route};

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "ChaseStanding")]
pub struct ChaseStatus {
    pub is_exempt: bool,
    pub exempt_invoice_ids: Vec<InvoiceId>,
    #[serde(flatten)]
    pub preferences: Preferences,
    /// What the autopilot does about them today, or would if it were on.
    pub today: Verdict,
}

input! {
    pub struct ContactHours {
        /// They are contacted only from this hour of their day. 0 is any.
        #[schemars(range(min = 0, max = 20))]
        pub contact_from_hour: Option<i64>,
        /// And until this one. 24 is any.
        #[schemars(range(min = 10, max = 24))]
        pub contact_until_hour: Option<i64>,
    }
}

impl ContactHours {
    /// An hour that is left out stays as it was.
    pub(crate) fn applied_to(&self, customer: Customer) -> Result<Customer> {
        let from = self.contact_from_hour.or(customer.contact_from_hour);
        let until = self.contact_until_hour.or(customer.contact_until_hour);
        if from.zip(until).is_some_and(|(from, until)| until <= from) {
            return Err(Error::invalid_field("contactUntilHour", "must be later than the first hour").into());
        }
        let (contact_from_hour, contact_until_hour) = (from.filter(|hour| *hour > 0), until.filter(|hour| *hour < 24));
        Ok(Customer { contact_from_hour, contact_until_hour, ..customer })
    }
}

input! {
    /// Show how a customer is chased.
    pub struct ShowChase {
        pub payer_id: CustomerId,
    }
}

impl Operation for ShowChase {
    type Area = Chasing;
    type Output = ChaseStatus;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/payers/{payerId}/chasing");

    async fn run(self, chasing: &Chasing, _: &Attempt) -> Result<ChaseStatus> {
        let (mut db, snapshot) = chasing.store.read_with_snapshot().await?;
        let customer = known_customer(&mut db, &self.payer_id).await?;
        let (debtor, (moment, until)) = (db.debtor(&customer.id, snapshot.moment).await?, day_ahead(&snapshot, 0)?);
        Ok(ChaseStatus {
            today: Autopilot::load(&mut db, &snapshot, chasing.calls.has_phone())
                .await?
                .plan_for(&debtor, moment, until)?,
            exempt_invoice_ids: db.exempt_invoices(&customer.id).await?,
            is_exempt: debtor.is_exempt,
            preferences: debtor.preferences,
        })
    }
}

input! {
    /// Exempt a customer, or change how they are contacted.
    pub struct UpdateChase {
        pub payer_id: CustomerId,
        /// The autopilot leaves them alone.
        pub is_exempt: Option<bool>,
        /// The ways that they do not want to be contacted.
        pub refused_channels: Option<Vec<Channel>>,
        #[serde(flatten)]
        pub hours: ContactHours,
        /// The autopilot starts again from its first step.
        #[serde(default)]
        pub restart: bool,
    }
}

impl Operation for UpdateChase {
    type Area = Chasing;
    type Output = ChaseStatus;
    const ACCESS: Access = Access::Owner("admin_update_chase");
    const ROUTE: Route = Route::Patch("/payers/{payerId}/chasing");

    async fn run(self, chasing: &Chasing, attempt: &Attempt) -> Result<ChaseStatus> {
        let update = async |tx: &mut Tx, attempt: &mut Attempt, change: &Self| {
            let customer = attempt.customer(tx, &change.payer_id).await?;
            let id = customer.id.clone();
            tx.save_customer(&change.hours.applied_to(customer)?).await?;
            if let Some(is_exempt) = change.is_exempt {
                tx.exempt_customer(&id, is_exempt).await?;
            }
            if let Some(channels) = &change.refused_channels {
                tx.save_refused_channels(&id, channels).await?;
            }
            if change.restart {
                tx.save_progress(&id, None).await?;
                tx.clear_alert(AlertKind::HandedOver, &id).await?;
            }
            Ok(id)
        };
        let payer_id = attempt.commit(&chasing.store, self, update).await?;
        ShowChase { payer_id }.run(chasing, attempt).await
    }
}

input! {
    /// Exempt an invoice.
    ///
    /// It is left out of what the autopilot counts and says, and stays owing.
    pub struct ExemptInvoice {
        pub invoice_id: InvoiceId,
        pub is_exempt: bool,
    }
}

impl Operation for ExemptInvoice {
    type Area = Chasing;
    type Output = ChaseStatus;
    const ACCESS: Access = Access::Owner("admin_exempt_invoice");
    const ROUTE: Route = Route::Patch("/invoices/{invoiceId}/chasing");

    async fn run(self, chasing: &Chasing, attempt: &Attempt) -> Result<ChaseStatus> {
        let exempt = async |tx: &mut Tx, attempt: &mut Attempt, exemption: &Self| {
            let found = tx.invoice(&exemption.invoice_id).await?;
            let invoice = attempt.authorise_for(tx, "invoice", found, |invoice| &invoice.customer_id).await?;
            attempt.note("number", &invoice.number);
            tx.exempt_invoice(&invoice.id, exemption.is_exempt).await?;
            Ok(invoice.customer_id)
        };
        let payer_id = attempt.commit(&chasing.store, self, exempt).await?;
        ShowChase { payer_id }.run(chasing, attempt).await
    }
}
