//! The demo's sample business. Its history is made by running the real tools against the simulator, day by day, and not
//! by writing rows.

use jiff::civil::Date;
use serde_json::json;
use settlemate_domain::calendar::add_days;
use settlemate_domain::id::CustomerId;
use settlemate_domain::json::object;
use settlemate_domain::{Cents, Tool};

use crate::books::customers::AddCustomer;
use crate::books::invoices::RaiseInvoice;
use crate::books::settings::UpdateSettings;
use crate::chasing::link::SendPaymentLink;
use crate::collecting::authorities::RecordAuthority;
use crate::collecting::debits::{ChargeNow, CreatePaymentPlan};
use crate::people::grants::{CreateGrant, ReplaceKey, UpdateGrant};
use crate::{Actor, Engine, Result};

/// Each sample customer's name, state and postcode. All are invented.
const CUSTOMERS: [(&str, &str, &str); 12] = [
    ("Banksia Street Bakery", "NSW", "2042"),
    ("Harbourview Strata Plan", "NSW", "2060"),
    ("Wattle Grove Childcare", "NSW", "2173"),
    ("Ironbark Builders", "NSW", "2150"),
    ("Kookaburra Cafe", "NSW", "2204"),
    ("Southern Cross Dental", "ACT", "2601"),
    ("Jacaranda Property Management", "NSW", "2065"),
    ("Redgum Motor Inn", "VIC", "3690"),
    ("Bondi Surf Laundry", "NSW", "2026"),
    ("Mulga Creek Vet Clinic", "QLD", "4350"),
    ("Paperbark Bowling Club", "NSW", "2230"),
    ("Tallowwood Joinery", "NSW", "2444"),
];
const JOBS: [(&str, i64); 7] = [
    ("Blocked drain cleared", 38_500),
    ("Hot water system replaced", 186_000),
    ("Backflow test and report", 24_200),
    ("Burst pipe repaired", 67_100),
    ("Bathroom rough-in", 342_000),
    ("Grease trap serviced", 52_800),
    ("Gas cooktop installed", 91_300),
];
/// Only these first customers have given an authority, so the others' debts age.
const DEBITABLE: usize = 9;
const DAYS_BETWEEN_JOBS: i16 = 2;

impl Engine {
    /// How many days before today the simulator has to start for [`Engine::live_sample_history`].
    pub const SAMPLE_DAYS: i16 = 84;

    /// Makes the sample business, and runs it on the simulator for [`Engine::SAMPLE_DAYS`] days.
    pub async fn live_sample_history(&self) -> Result<()> {
        let owner = &Actor::System;
        let agents = [
            self.sample_agent("Phone collector", 200_000).await?,
            self.sample_agent("Accounts assistant", 100_000).await?,
        ];
        self.call::<UpdateSettings>(owner, &object(json!({ "callAgentId": "phone-collector" }))).await?;
        let mut customers: Vec<CustomerId> = Vec::new();
        for (index, details) in CUSTOMERS.into_iter().enumerate() {
            customers.push(self.sample_customer(index, details).await?);
        }

        let rounds = 0..usize::from((Self::SAMPLE_DAYS / DAYS_BETWEEN_JOBS).unsigned_abs());
        // Five and twelve share no factor, so each customer comes up in turn but not in order.
        let turns = rounds.zip(customers.iter().cycle().step_by(5)).zip(JOBS.into_iter().cycle());
        for (((round, payer_id), (job, cents)), agent) in turns.zip(agents.iter().chain(&agents[..1]).cycle()) {
            let today = self.books.business(owner).await?.1.today;
            let amount = Cents(cents + 1_100 * i64::try_from(round % 5).unwrap_or_default());
            let invoice = json!({
                "payerId": payer_id,
                "number": format!("S-{}", 2001 + round),
                "amountCents": amount,
                "description": job,
                "dueDate": add_days(today, if round >= 39 { 14 } else { -10 }),
            });
            let invoice = self.call::<RaiseInvoice>(owner, &object(invoice)).await?.invoice;
            if round < 39 {
                self.sample_collection(agent, round, &invoice, today).await;
            }
            self.pass_days(DAYS_BETWEEN_JOBS.into()).await?;
        }
        Ok(())
    }

    /// Leaves the owner something to do: a request to approve, a payment link if the hour allows one, and bank lines.
    pub async fn leave_sample_work(&self) -> Result<()> {
        let (owner, today) = (&Actor::System, self.books.business(&Actor::System).await?.1.today);
        let (builder, vet) = (self.sample_named("Ironbark").await?.id, self.sample_named("Mulga").await?.id);
        let job = json!({
            "payerId": builder, "number": "S-2100", "amountCents": 148_500, "description": "Stormwater line relaid",
            "dueDate": add_days(today, -2),
        });
        self.call::<RaiseInvoice>(owner, &object(job.clone())).await?;
        let assistant = object(json!({ "agentId": "accounts-assistant", "askOwner": true }));
        self.call::<UpdateGrant>(owner, &assistant).await?;
        let assistant =
            self.people.agent_with_key(&self.call::<ReplaceKey>(owner, &assistant).await?.agent_key).await?;
        let _ = self.call::<ChargeNow>(&assistant, &object(job)).await;
        let _ = self.run(&assistant, SendPaymentLink { payer_id: vet, channel: None }).await;
        self.leave_sample_books().await
    }

    async fn sample_agent(&self, name: &str, limit: i64) -> Result<Actor> {
        let grant = json!({
            "agentId": name.to_lowercase().replace(' ', "-"),
            "name": name,
            "maxPerTransactionCents": limit,
            "maxDailyCents": 3 * limit,
            "allowedTools": Tool::FOR_VOICE,
        });
        self.people.agent_with_key(&self.call::<CreateGrant>(&Actor::System, &object(grant)).await?.agent_key).await
    }

    async fn sample_customer(&self, index: usize, (name, state, postcode): (&str, &str, &str)) -> Result<CustomerId> {
        let email = format!("{}@example.com", name.to_lowercase().replace(' ', "."));
        let details = json!({
            "name": name,
            "email": email,
            "mobile": format!("04000001{index:02}"),
            "state": state,
            "postcode": postcode,
        });
        let id = self.call::<AddCustomer>(&Actor::System, &object(details)).await?.customer.id;
        if index < DEBITABLE {
            let authority = json!({
                "payerId": id,
                "accountName": name,
                "bsb": "000-000",
                "accountNumber": format!("00000{}", 410 + 37 * index),
                "givenBy": name,
                "method": "written",
            });
            self.call::<RecordAuthority>(&Actor::System, &object(authority)).await?;
        }
        Ok(id)
    }

    /// Has an agent try to collect an invoice. Some tries are declined, which belongs in the history too.
    async fn sample_collection(
        &self,
        agent: &Actor,
        round: usize,
        invoice: &settlemate_domain::books::InvoiceRow,
        today: Date,
    ) {
        // Pinch's sandbox and our simulator bounce a debit whose description holds a dishonour code.
        let bounce = if round == 17 || round == 36 { " #insufficient-funds" } else { "" };
        let request = json!({
            "payerId": invoice.payer_id,
            "invoiceIds": [invoice.invoice_id],
            "description": format!("{}{bounce}", invoice.description),
            "amountCents": invoice.amount_cents,
            "totalAmountCents": invoice.amount_cents,
            "instalments": 4,
            "frequency": "weekly",
            "startDate": add_days(today, 1),
        });
        match invoice.amount_cents > Cents(150_000) {
            true => drop(self.call::<CreatePaymentPlan>(agent, &object(request)).await),
            false => drop(self.call::<ChargeNow>(agent, &object(request)).await),
        }
    }
}
