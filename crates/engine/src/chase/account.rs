//! The owner's view of how one customer is chased, and their exemptions.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use settlemate_domain::Error;
use settlemate_domain::books::{AlertKind, Customer};
use settlemate_domain::chase::{Channel, Preferences, Verdict};
use settlemate_domain::fields::{Arguments, Field, Kind, optional, required};
use settlemate_store::Tx;

use super::autopilot::{Pilot, day_ahead};
use crate::attempt::{Action, Attempt};
use crate::{Actor, Engine, Result};

pub(crate) const FROM_HOUR: Field = optional("contactFromHour", Kind::Whole(0, 20))
    .about("They are contacted only from this hour of their day. 0 is any.");
pub(crate) const UNTIL_HOUR: Field =
    optional("contactUntilHour", Kind::Whole(10, 24)).about("And until this one. 24 is any.");
pub const UPDATE_CHASE: &[Field] = &[
    required("payerId", Kind::Id),
    optional("isExempt", Kind::Flag).about("The autopilot leaves them alone."),
    optional("refusedChannels", Kind::SomeOf(Channel::WORDS)).about("The ways that they do not want to be contacted."),
    FROM_HOUR,
    UNTIL_HOUR,
    optional("restart", Kind::Flag).about("The autopilot starts again from its first step."),
];
pub const EXEMPT_INVOICE: &[Field] = &[required("invoiceId", Kind::Id), required("isExempt", Kind::Flag)];

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChaseStanding {
    pub is_exempt: bool,
    pub exempt_invoice_ids: Vec<String>,
    #[serde(flatten)]
    pub preferences: Preferences,
    /// What the autopilot does about them today, or would if it were on.
    pub today: Verdict,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ChaseChange {
    payer_id: String,
    is_exempt: Option<bool>,
    refused_channels: Option<Vec<Channel>>,
    contact_from_hour: Option<i64>,
    contact_until_hour: Option<i64>,
    #[serde(default)]
    restart: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Exemption {
    invoice_id: String,
    is_exempt: bool,
}

/// The customer with the hours that they have asked for. One that is left out stays as it was.
pub(crate) fn with_hours(customer: Customer, from: Option<i64>, until: Option<i64>) -> Result<Customer> {
    let (from, until) = (from.or(customer.contact_from_hour), until.or(customer.contact_until_hour));
    if from.zip(until).is_some_and(|(from, until)| until <= from) {
        return Err(Error::invalid_field(UNTIL_HOUR.name, "must be later than the first hour").into());
    }
    let (contact_from_hour, contact_until_hour) = (from.filter(|hour| *hour > 0), until.filter(|hour| *hour < 24));
    Ok(Customer { contact_from_hour, contact_until_hour, ..customer })
}

impl Engine {
    pub async fn chase_standing(&self, actor: &Actor, payer_id: &str) -> Result<ChaseStanding> {
        let (mut db, head) = self.books(actor).await?;
        let customer = db.customer(payer_id).await?.ok_or_else(|| Error::not_found("customer"))?;
        let (debtor, (moment, until)) = (db.debtor(&customer.id, head.moment).await?, day_ahead(&head, 0)?);
        Ok(ChaseStanding {
            today: Pilot::load(&mut db, &head, self.has_phone()).await?.foresee(&debtor, moment, until)?,
            exempt_invoice_ids: db.exempt_invoices(&customer.id).await?,
            is_exempt: debtor.is_exempt,
            preferences: debtor.preferences,
        })
    }

    pub async fn update_chase(&self, actor: &Actor, arguments: &Arguments) -> Result<ChaseStanding> {
        let update = async |tx: &mut Tx, attempt: &mut Attempt, change: &ChaseChange| {
            let customer = attempt.customer(tx, &change.payer_id).await?;
            let id = customer.id.clone();
            tx.save_customer(&with_hours(customer, change.contact_from_hour, change.contact_until_hour)?).await?;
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
        let id = self.attempt(actor, Action::Owner("admin_update_chase", UPDATE_CHASE), arguments, update).await?;
        self.chase_standing(actor, &id).await
    }

    /// An exempt invoice is left out of what the autopilot counts and says. It stays owing.
    pub async fn exempt_invoice(&self, actor: &Actor, arguments: &Arguments) -> Result<ChaseStanding> {
        let exempt = async |tx: &mut Tx, attempt: &mut Attempt, exemption: &Exemption| {
            let found = tx.invoice(&exemption.invoice_id).await?;
            let invoice = attempt.admit_to(tx, "invoice", found, |invoice| &invoice.customer_id).await?;
            attempt.note("number", &invoice.number);
            tx.exempt_invoice(&invoice.id, exemption.is_exempt).await?;
            Ok(invoice.customer_id)
        };
        let id = self.attempt(actor, Action::Owner("admin_exempt_invoice", EXEMPT_INVOICE), arguments, exempt).await?;
        self.chase_standing(actor, &id).await
    }
}
