//! `seed` and `reset`, which make the demo grant and the three demo customers, and touch nothing else.

use serde_json::json;
use settlemate_domain::audit::DEMO_AGENT;
use settlemate_domain::books::{Customer, InvoiceFilter, InvoiceOrigin, InvoiceRow, Payment, PaymentState};
use settlemate_domain::business::Mode;
use settlemate_domain::calendar::add_days;
use settlemate_domain::id::CustomerId;
use settlemate_domain::json::object;
use settlemate_domain::ledger::{Amendment, Event, Source};
use settlemate_domain::page::{MAX_LIMIT, PageRequest};
use settlemate_domain::{Cents, Error, ErrorCode, Grant, Refusal, Tool, input, replies};
use settlemate_store::Tx;

use crate::attempt::{Access, Attempt};
use crate::collecting::authorities::RecordAuthority;
use crate::ledger::{NewInvoice, Origin, new_customer, present};
use crate::operation::{Operation, Route};
use crate::people::grants::{add_own_grant, blank_grant};
use crate::{Actor, Engine, Result, ledger};

struct DemoPayer {
    name: &'static str,
    email: &'static str,
    mobile: &'static str,
    account: [&'static str; 3],
    /// Cents, days late, and the job.
    invoices: &'static [(i64, i16, &'static str)],
}

const PAYERS: [DemoPayer; 3] = [
    DemoPayer {
        name: "Dazza Fittings",
        email: "dazza@example.com",
        mobile: "0400000001",
        account: ["Dazza's Plumbing", "062-000", "12345678"],
        invoices: &[(45_000, 14, "Hot water unit"), (12_000, 5, "Call-out and washer")],
    },
    DemoPayer {
        name: "Shazza Sparks",
        email: "shazza@example.com",
        mobile: "0400000002",
        account: ["Shazza Electrical", "062-001", "23456789"],
        invoices: &[(88_000, 21, "Switchboard")],
    },
    DemoPayer {
        name: "Bluey Groundworks",
        email: "bluey@example.com",
        mobile: "0400000003",
        account: ["Bluey Landscaping", "062-002", "34567890"],
        invoices: &[(32_000, 9, "Retaining wall deposit"), (15_050, 2, "Turf")],
    },
];

struct SeededPayer {
    customer: Customer,
    is_reused: bool,
    stopped: Vec<Payment>,
}

input! {
    /// Make the demo grant and customers, except in live mode.
    pub struct Seed {}
}

replies! {
    pub struct Seeded {
        seeded: bool,
        /// Null if it has been removed.
        grant: Option<Grant>,
        /// Only the first time.
        pub agent_key: Option<String>,
        payers: Vec<DemoCustomer>,
        invoices: Vec<InvoiceRow>,
        note: &'static str,
    }

    struct DemoCustomer {
        payer_id: CustomerId,
        name: String,
        reused: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        account: Option<String>,
        /// Why they could not be given a bank account.
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<Refusal>,
    }
}

impl Operation for Seed {
    type Area = Engine;
    type Output = Seeded;
    const ACCESS: Access = Access::Owner("admin_seed");
    const ROUTE: Route = Route::Create("/seed");

    async fn run(self, engine: &Engine, attempt: &Attempt) -> Result<Seeded> {
        let seed = async |tx: &mut Tx, _: &mut Attempt, _: &Self| {
            let payers = demo_payers(tx, false).await?;
            if let Some(stored) = tx.grant(DEMO_AGENT).await? {
                return Ok((payers, Some(stored.grant.clone()), None));
            }
            if tx.is_agent_removed(DEMO_AGENT).await? {
                return Ok((payers, None, None));
            }
            let grant = Grant {
                name: "Demo Voice Agent".to_owned(),
                max_per_transaction_cents: Cents(200_000),
                max_daily_cents: Cents(500_000),
                allowed_tools: Tool::grantable().collect(),
                ..blank_grant(DEMO_AGENT, tx.now())
            };
            let made = add_own_grant(tx, grant).await?;
            Ok((payers, Some(made.grant), Some(made.agent_key)))
        };
        let (seeded, grant, key) = attempt.commit(&engine.store, self, seed).await?;
        let (payers, invoices) = engine.finish_seeding(&attempt.actor, &seeded).await?;
        let note = match key {
            Some(_) => "Keep agentKey now: it is not shown again.",
            None if grant.is_none() => "The demo grant has been removed, and is not made again.",
            None => "The demo grant was there already. POST grants/demo-agent/key gives it a new key.",
        };
        Ok(Seeded { seeded: true, grant, agent_key: key, payers, invoices, note })
    }
}

input! {
    /// Start the demo customers' accounts again, except in live mode.
    ///
    /// It cancels their waiting debits, raises their invoices afresh, and clears the demo grant's spend.
    pub struct Reset {}
}

replies! {
    #[schemars(rename = "Reset")]
    pub struct WasReset {
        reset: bool,
        payments_deleted: u64,
        delete_summary: Vec<DeletedDebits>,
        payers: Vec<DemoCustomer>,
        invoices: Vec<InvoiceRow>,
    }
    struct DeletedDebits { payer_id: CustomerId, deleted: u64 }
}

impl Operation for Reset {
    type Area = Engine;
    type Output = WasReset;
    const ACCESS: Access = Access::Owner("admin_reset");
    const ROUTE: Route = Route::Post("/reset");

    async fn run(self, engine: &Engine, attempt: &Attempt) -> Result<WasReset> {
        let reset = async |tx: &mut Tx, _: &mut Attempt, _: &Self| {
            let payers = demo_payers(tx, true).await?;
            tx.clear_allowance(DEMO_AGENT).await?;
            Ok(payers)
        };
        let seeded = attempt.commit(&engine.store, self, reset).await?;
        let mut delete_summary: Vec<DeletedDebits> = Vec::new();
        for SeededPayer { customer, stopped, .. } in &seeded {
            engine.collecting.confirm_stops(&customer.id).await?;
            let mut db = engine.store.read().await?;
            let mut count = 0;
            for payment in stopped {
                count += u64::from(present(db.payment(&payment.id).await?)?.state == PaymentState::Cancelled);
            }
            delete_summary.push(DeletedDebits { payer_id: customer.id.clone(), deleted: count });
        }
        let (payers, invoices) = engine.finish_seeding(&attempt.actor, &seeded).await?;
        let payments_deleted = delete_summary.iter().map(|debits| debits.deleted).sum();
        Ok(WasReset { reset: true, payments_deleted, delete_summary, payers, invoices })
    }
}

impl Engine {
    /// Gives each demo customer a bank account if they lack one, and lists them with their unpaid invoices.
    async fn finish_seeding(
        &self,
        actor: &Actor,
        seeded: &[SeededPayer],
    ) -> Result<(Vec<DemoCustomer>, Vec<InvoiceRow>)> {
        let (mut payers, mut invoices): (Vec<DemoCustomer>, Vec<InvoiceRow>) = (Vec::new(), Vec::new());
        for (SeededPayer { customer, is_reused, .. }, demo) in seeded.iter().zip(&PAYERS) {
            let (mut db, snapshot) = actor.read(&self.store).await?;
            let filter =
                InvoiceFilter { payer_id: Some(customer.id.clone()), open: Some(true), ..InvoiceFilter::default() };
            let (page, _) =
                db.invoice_page(&filter, None, snapshot.moment.today, &PageRequest::first(MAX_LIMIT)).await?;
            invoices.extend(page.items.into_iter().filter(|invoice| !invoice.void));
            let in_force = db.authorities(&customer.id).await?.into_iter().find(|found| found.withdrawn_at.is_none());
            drop(db);

            let [account_name, bsb, number] = demo.account;
            let account = object(json!({
                "payerId": customer.id,
                "accountName": account_name,
                "bsb": bsb,
                "accountNumber": number,
                "givenBy": demo.name,
                "method": "written",
            }));
            let authority = match in_force {
                Some(authority) => Ok(authority),
                None => self.call::<RecordAuthority>(actor, &account).await,
            };
            let (account, error) = (authority.as_ref().ok().map(|it| it.account.clone()), authority.err());
            payers.push(DemoCustomer {
                payer_id: customer.id.clone(),
                name: customer.name.clone(),
                reused: *is_reused,
                account,
                error,
            });
        }
        Ok((payers, invoices))
    }
}

/// Makes the demo customers that are missing. `afresh` also starts the others' accounts again.
async fn demo_payers(tx: &mut Tx, afresh: bool) -> Result<Vec<SeededPayer>> {
    if tx.snapshot().business.mode == Some(Mode::Live) {
        return Err(Error::new(ErrorCode::Forbidden, "Demo data cannot be made or reset in live mode.").into());
    }
    let (mut seeded, origin) = (Vec::<SeededPayer>::new(), Origin::system(Source::Owner));
    for demo in &PAYERS {
        let existing = tx.customers_named(&[demo.name]).await?.into_iter().find(|found| found.is_demo);
        let is_reused = existing.is_some();
        let (email, mobile) = (Some(demo.email.to_owned()), Some(demo.mobile.to_owned()));
        let new =
            || Customer { email, mobile, is_demo: true, identity_waived: true, ..new_customer(demo.name, tx.now()) };
        let mut customer = existing.unwrap_or_else(new);
        let mut stopped: Vec<Payment> = Vec::new();
        if !is_reused {
            tx.add_customers(std::slice::from_ref(&customer)).await?;
        } else if afresh {
            (customer.hold_reason, customer.identity_failures) = (None, 0);
            tx.save_customer(&customer).await?;
            stopped = ledger::stop_collecting(tx, &customer.id, "The demo was reset").await?;
            for open in tx.open_invoices(&customer.id).await? {
                // What was paid before the reset must not pay the invoices that follow it.
                let paid = open.amount - open.balance;
                let lowered = Amendment { invoice_id: open.id.clone(), amount: Some(paid), ..Amendment::default() };
                let event =
                    if paid.is_positive() { Event::Amended(lowered) } else { Event::Voided { invoice_id: open.id } };
                ledger::post(tx, &origin, &customer.id, event).await?;
            }
        }
        for (cents, days_late, job) in demo.invoices.iter().filter(|_| afresh || !is_reused) {
            let invoice = NewInvoice {
                customer_id: &customer.id,
                number: None,
                description: job,
                due_date: add_days(tx.today(), -days_late),
                amount: Cents(*cents),
                origin: InvoiceOrigin::Owner,
            };
            let invoice = invoice.issued(tx.snapshot().moment);
            ledger::post(tx, &origin, &customer.id, Event::Invoiced(invoice.into())).await?;
        }
        seeded.push(SeededPayer { customer, is_reused, stopped });
    }
    Ok(seeded)
}
