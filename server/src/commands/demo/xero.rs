//! Gives the simulated Xero the demo's unpaid invoices and credit, as a bookkeeper would have entered them.

use anyhow::Context;
use serde_json::{Value, json};
use settlemate_domain::Cents;
use settlemate_domain::books::{Claim, Customer, Invoice, Payment};
use settlemate_domain::ledger::{Accounts, Share};
use settlemate_engine::Engine;
use settlemate_simulator::Simulator;

/// Does nothing if the simulated Xero has contacts already.
pub async fn fill(engine: &Engine, simulator: &Simulator) -> anyhow::Result<()> {
    if simulator.xero("GET", "Contacts", Value::Null)?.pointer("/Contacts/0").is_none() {
        for (customer, account) in engine.sample_accounts().await? {
            Bookkeeper::new(simulator, &customer)?.enter(&account)?;
        }
    }
    Ok(())
}

/// Enters one customer's account.
struct Bookkeeper<'a> {
    simulator: &'a Simulator,
    contact: Value,
}

/// Adds a record to a list such as `Invoices`, and gives it back as saved.
fn add(simulator: &Simulator, list: &str, record: Value) -> anyhow::Result<Value> {
    let reply = simulator.xero("PUT", list, record)?;
    reply.pointer(&format!("/{list}/0")).cloned().with_context(|| format!("the simulator added nothing to {list}"))
}

fn lines(description: &str, amount: Cents) -> Value {
    json!([{ "Description": description, "UnitAmount": amount.plain(), "AccountCode": "200" }])
}

impl<'a> Bookkeeper<'a> {
    fn new(simulator: &'a Simulator, customer: &Customer) -> anyhow::Result<Self> {
        let contact = json!({ "Name": customer.name, "ContactNumber": customer.id, "EmailAddress": customer.email });
        Ok(Self { simulator, contact: json!({ "ContactID": add(simulator, "Contacts", contact)?.get("ContactID") }) })
    }

    /// Enters the unpaid invoices, and any others that share a payment with them or with credit.
    fn enter(&self, Accounts { invoices, payments, shares, .. }: &Accounts) -> anyhow::Result<()> {
        let is_unpaid =
            |share: &Share| invoices.iter().any(|it| it.id == share.invoice_id && it.balance().is_positive());
        let is_needed = |it: &&Payment| {
            it.credit().is_positive() || shares.iter().any(|share| share.payment_id == it.id && is_unpaid(share))
        };
        let paid = || payments.iter().filter(|payment| payment.claim() == Claim::Paid);
        for invoice in invoices {
            let on_it = |payment: &'_ Payment| {
                let share = shares.iter().find(|it| it.payment_id == payment.id && it.invoice_id == invoice.id);
                share.map(|share| share.amount_cents).filter(|amount| amount.is_positive())
            };
            if invoice.balance().is_positive() || paid().filter(is_needed).any(|payment| on_it(payment).is_some()) {
                let id = self.raise(invoice)?;
                for (payment, amount) in paid().filter_map(|payment| Some((payment, on_it(payment)?))) {
                    self.pay(&id, payment, amount)?;
                }
            }
        }
        paid().filter(|payment| payment.credit().is_positive()).try_for_each(|payment| self.overpay(payment))
    }

    fn raise(&self, invoice: &Invoice) -> anyhow::Result<Value> {
        let raised = json!({
            "Type": "ACCREC", "Status": "AUTHORISED", "Contact": self.contact, "InvoiceNumber": invoice.number,
            "Reference": invoice.description, "Date": invoice.issued_on.unwrap_or(invoice.due_date),
            "DueDate": invoice.due_date, "LineAmountTypes": "Inclusive", "LineItems": lines("Work done", invoice.amount_cents),
        });
        Ok(json!({ "InvoiceID": add(self.simulator, "Invoices", raised)?.get("InvoiceID") }))
    }

    fn pay(&self, invoice: &Value, payment: &Payment, amount: Cents) -> anyhow::Result<()> {
        let paid = json!({
            "Invoice": invoice, "Account": { "Code": "090" }, "Amount": amount.plain(), "Date": payment.debit_date,
            "Reference": payment.pinch_id,
        });
        add(self.simulator, "Payments", paid).map(drop)
    }

    fn overpay(&self, payment: &Payment) -> anyhow::Result<()> {
        let overpaid = json!({
            "Type": "RECEIVE-OVERPAYMENT", "Contact": self.contact, "BankAccount": { "Code": "090" },
            "Date": payment.debit_date, "LineAmountTypes": "NoTax", "LineItems": lines("Overpayment", payment.credit()),
        });
        add(self.simulator, "BankTransactions", overpaid).map(drop)
    }
}
