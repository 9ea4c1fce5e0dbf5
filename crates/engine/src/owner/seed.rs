//! `seed` and `reset`, which make the demo grant and the three demo customers, and touch nothing else.

use serde_json::{Value, json};
use settlemate_domain::books::{Customer, InvoiceFilter, InvoiceOrigin, InvoiceRow, Payment, PaymentState};
use settlemate_domain::business::Mode;
use settlemate_domain::calendar::add_days;
use settlemate_domain::fields::{Arguments, arguments};
use settlemate_domain::ledger::{Amendment, Event, Source};
use settlemate_domain::page::{MAX_LIMIT, PageRequest};
use settlemate_domain::{Cents, Error, ErrorCode, Grant, Tool};
use settlemate_store::Tx;

use super::grants::{blank_grant, save_with_new_key};
use crate::attempt::{Action, Attempt, NoArguments};
use crate::ledger::{self, NewInvoice, Origin, new_customer, present};
use crate::{Actor, Engine, Result};

pub const DEMO_AGENT: &str = "demo-agent";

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

struct Seeded {
    customer: Customer,
    is_reused: bool,
    stopped: Vec<Payment>,
}

impl Engine {
    pub async fn seed(&self, actor: &Actor) -> Result<Value> {
        let seed = async |tx: &mut Tx, _: &mut Attempt, _: &NoArguments| {
            let payers = demo_payers(tx, false).await?;
            if let Some(stored) = tx.grant(DEMO_AGENT).await? {
                return Ok((payers, stored.grant.clone(), None));
            }
            let grant = Grant {
                name: "Demo Voice Agent".to_owned(),
                max_per_transaction_cents: Cents(200_000),
                max_daily_cents: Cents(500_000),
                allowed_tools: Tool::grantable().collect(),
                ..blank_grant(DEMO_AGENT, tx.now())
            };
            let made = save_with_new_key(tx, grant).await?;
            Ok((payers, made.grant, Some(made.agent_key)))
        };
        let (seeded, grant, key) =
            self.attempt(actor, Action::Owner("admin_seed", &[]), &Arguments::new(), seed).await?;
        let (payers, invoices) = self.finish_seeding(actor, &seeded).await?;
        let note = match key {
            Some(_) => "Keep agentKey now: it is not shown again.",
            None => "The demo grant was there already. POST grants/demo-agent/key gives it a new key.",
        };
        Ok(
            json!({ "seeded": true, "grant": grant, "agentKey": key, "payers": payers, "invoices": invoices, "note": note }),
        )
    }

    /// Cancels the demo customers' waiting debits, raises their invoices afresh, and clears the demo grant's spend.
    pub async fn reset(&self, actor: &Actor) -> Result<Value> {
        let reset = async |tx: &mut Tx, _: &mut Attempt, _: &NoArguments| {
            let payers = demo_payers(tx, true).await?;
            tx.clear_allowance(DEMO_AGENT).await?;
            Ok(payers)
        };
        let seeded = self.attempt(actor, Action::Owner("admin_reset", &[]), &Arguments::new(), reset).await?;
        let mut deleted: Vec<(&str, usize)> = Vec::new();
        for Seeded { customer, stopped, .. } in &seeded {
            self.confirm_stops(&customer.id).await?;
            let mut db = self.store().read().await?;
            let mut count = 0;
            for payment in stopped {
                count += usize::from(present(db.payment(&payment.id).await?)?.state == PaymentState::Cancelled);
            }
            deleted.push((&customer.id, count));
        }
        let (payers, invoices) = self.finish_seeding(actor, &seeded).await?;
        Ok(json!({
            "reset": true,
            "paymentsDeleted": deleted.iter().map(|(_, count)| count).sum::<usize>(),
            "deleteSummary": deleted.iter().map(|(id, count)| json!({ "payerId": id, "deleted": count })).collect::<Value>(),
            "payers": payers,
            "invoices": invoices,
        }))
    }

    /// Gives each demo customer a bank account if they lack one, and lists them with their unpaid invoices.
    async fn finish_seeding(&self, actor: &Actor, seeded: &[Seeded]) -> Result<(Vec<Value>, Vec<InvoiceRow>)> {
        let (mut payers, mut invoices): (Vec<Value>, Vec<InvoiceRow>) = (Vec::new(), Vec::new());
        for (Seeded { customer, is_reused, .. }, demo) in seeded.iter().zip(&PAYERS) {
            let (mut db, head) = self.books(actor).await?;
            let filter =
                InvoiceFilter { payer_id: Some(customer.id.clone()), open: Some(true), ..InvoiceFilter::default() };
            let (page, _) = db.invoice_page(&filter, None, head.moment.today, &PageRequest::first(MAX_LIMIT)).await?;
            invoices.extend(page.items.into_iter().filter(|invoice| !invoice.void));
            let standing = db.authorities(&customer.id).await?.into_iter().find(|found| found.withdrawn_at.is_none());
            drop(db);

            let [account_name, bsb, number] = demo.account;
            let account = arguments(json!({
                "payerId": customer.id,
                "accountName": account_name,
                "bsb": bsb,
                "accountNumber": number,
                "givenBy": demo.name,
                "method": "written",
            }));
            let authority = match standing {
                Some(authority) => Ok(authority),
                None => self.record_authority(actor, &account).await,
            };
            let mut row = arguments(json!({ "payerId": customer.id, "name": customer.name, "reused": is_reused }));
            match authority {
                Ok(authority) => row.insert("account".to_owned(), authority.account.into()),
                Err(refusal) => row.insert("error".to_owned(), json!(refusal)),
            };
            payers.push(row.into());
        }
        Ok((payers, invoices))
    }
}

/// Makes the demo customers that are missing. `afresh` also starts the others' accounts again.
async fn demo_payers(tx: &mut Tx, afresh: bool) -> Result<Vec<Seeded>> {
    if tx.head().business.mode == Some(Mode::Live) {
        return Err(Error::new(ErrorCode::Forbidden, "Demo data cannot be made or reset in live mode.").into());
    }
    let (mut seeded, origin) = (Vec::<Seeded>::new(), Origin::system(Source::Owner));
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
            let invoice = invoice.issued(tx.head().moment);
            ledger::post(tx, &origin, &customer.id, Event::Invoiced(invoice.into())).await?;
        }
        seeded.push(Seeded { customer, is_reused, stopped });
    }
    Ok(seeded)
}
