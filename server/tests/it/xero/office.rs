//! A bookkeeper at work in the simulated Xero, and an owner linking it.

use reqwest::Method;

use crate::support::{Browser, Reply, Value, World, json, merged, text};

pub const CLEARING: &str = "SettleMate Clearing";
pub const BANK: &str = "Business Bank Account";
pub const API: &str = "/api.xro/2.0/";

pub fn cents(dollars: &Value) -> i64 {
    (dollars.as_f64().unwrap_or_else(|| panic!("{dollars} is no amount")) * 100.0).round() as i64
}

pub fn lines(cents: i64) -> Value {
    json!([{ "Description": "Work", "UnitAmount": cents as f64 / 100.0, "AccountCode": "200" }])
}

/// A customer in both systems, with an authority and one invoice.
pub struct Debtor {
    pub payer: String,
    pub contact: String,
    pub invoice: String,
}

impl World {
    /// Adds a record to a list, and gives its id.
    pub fn xero_add(&self, list: &str, record: Value) -> String {
        let reply = self.simulator.xero("PUT", list, record).unwrap();
        text(&reply[list][0][format!("{}ID", list.trim_end_matches('s'))]).to_owned()
    }

    pub fn xero_edit(&self, path: &str, change: Value) {
        self.simulator.xero("POST", path, change).unwrap();
    }

    pub fn xero_one(&self, list: &str, id: &str) -> Value {
        self.simulator.xero("GET", &format!("{list}/{id}"), Value::Null).unwrap()[list][0].clone()
    }

    /// A whole list, without what is deleted or void.
    pub fn xero_all(&self, list: &str) -> Vec<Value> {
        let mut all = self.simulator.xero("GET", list, Value::Null).unwrap()[list].as_array().unwrap().clone();
        all.retain(|it| it["Status"] != "DELETED" && it["Status"] != "VOIDED");
        all
    }

    pub fn xero_contact(&self, name: &str) -> String {
        let email = format!("{}@example.com", name.to_lowercase().replace(' ', "."));
        self.xero_add("Contacts", json!({ "Name": name, "EmailAddress": email }))
    }

    pub fn xero_bill(&self, contact: &str, number: &str, cents: i64) -> String {
        self.xero_bill_with(contact, number, cents, json!({}))
    }

    pub fn xero_bill_with(&self, contact: &str, number: &str, cents: i64, more: Value) -> String {
        let invoice = json!({
            "Type": "ACCREC", "Status": "AUTHORISED", "Contact": { "ContactID": contact }, "InvoiceNumber": number,
            "Date": "2027-02-01", "DueDate": "2027-02-15", "LineAmountTypes": "Inclusive", "LineItems": lines(cents),
        });
        self.xero_add("Invoices", merged(invoice, more))
    }

    pub fn xero_pay(&self, invoice: &str, cents: i64) -> String {
        self.xero_pay_with(invoice, cents, json!({}))
    }

    pub fn xero_pay_with(&self, invoice: &str, cents: i64, more: Value) -> String {
        let payment = json!({ "Invoice": { "InvoiceID": invoice }, "Account": { "Code": "090" }, "Amount": cents as f64 / 100.0 });
        self.xero_add("Payments", merged(payment, more))
    }

    pub fn xero_delete_payment(&self, id: &str) {
        self.xero_edit(&format!("Payments/{id}"), json!({ "Status": "DELETED" }));
    }

    pub fn xero_credit(&self, contact: &str, cents: i64) -> String {
        let note = json!({
            "Type": "ACCRECCREDIT", "Status": "AUTHORISED", "Contact": { "ContactID": contact },
            "LineAmountTypes": "Inclusive", "LineItems": lines(cents),
        });
        self.xero_add("CreditNotes", note)
    }

    /// An `OVERPAYMENT` or a `PREPAYMENT`.
    pub fn xero_receive(&self, kind: &str, contact: &str, cents: i64) {
        let received = json!({
            "Type": format!("RECEIVE-{kind}"), "Contact": { "ContactID": contact }, "BankAccount": { "Code": "090" },
            "LineAmountTypes": "NoTax", "LineItems": lines(cents),
        });
        self.xero_add("BankTransactions", received);
    }

    pub fn xero_allocate(&self, credit_path: &str, invoice: &str, cents: i64) {
        let allocation = json!({ "Invoice": { "InvoiceID": invoice }, "Amount": cents as f64 / 100.0 });
        self.simulator.xero("PUT", &format!("{credit_path}/Allocations"), allocation).unwrap();
    }

    pub fn xero_due(&self, invoice: &str) -> i64 {
        cents(&self.xero_one("Invoices", invoice)["AmountDue"])
    }

    pub fn xero_payments(&self) -> Vec<i64> {
        self.xero_all("Payments").iter().map(|it| cents(&it["Amount"])).collect()
    }

    /// What a contact owes in Xero, less their unallocated credit.
    pub fn xero_owing(&self, contact: &str) -> i64 {
        let sum = |list: &str, field: &str| -> i64 {
            let theirs = self.xero_all(list).into_iter().filter(|it| it["Contact"]["ContactID"] == contact);
            theirs.map(|it| cents(&it[field])).sum()
        };
        sum("Invoices", "AmountDue")
            - ["CreditNotes", "Overpayments", "Prepayments"].map(|it| sum(it, "RemainingCredit")).iter().sum::<i64>()
    }

    /// What a customer owes here, less their credit.
    pub async fn net_owing(&self, payer: &str) -> i64 {
        let account = self.get(&format!("payers/{payer}")).await;
        account["balanceCents"].as_i64().unwrap() - account["creditCents"].as_i64().unwrap()
    }

    pub async fn payer_named(&self, name: &str) -> String {
        let found = self.get(&format!("payers?search={name}")).await;
        assert_eq!(found["payers"].as_array().unwrap().len(), 1, "{found}");
        text(&found["payers"][0]["payerId"]).to_owned()
    }

    /// Follows the redirects from Connect, and gives the last.
    pub async fn sign_in_to_xero(&self, owner: &Browser) -> Reply {
        let mut reply = owner.get("/xero/connect").await;
        while reply.header("location").starts_with("http") {
            reply = Reply::to(self.http.request(Method::GET, reply.header("location"))).await;
        }
        assert_eq!(reply.header("location"), "/settings?tab=xero", "{}", reply.body);
        reply
    }

    /// Saves an app and signs in, which leaves the preview showing.
    pub async fn connect_xero(&self) -> Browser {
        let owner = Browser::signed_in(self, "owner").await;
        let app = [("command", "save_xero_app"), ("clientId", "ABC123"), ("clientSecret", "app-secret-0123456789")];
        assert_eq!(owner.post("/settings", &app).await.status, 303);
        self.sign_in_to_xero(&owner).await;
        self.wait_minutes(1).await;
        owner
    }

    /// Confirms the preview with these choices, and the usual ones for the rest.
    pub async fn confirm_xero(&self, owner: &Browser, choices: &[(&str, &str)]) -> Reply {
        let account = |name: &str| {
            self.xero_all("Accounts").into_iter().find(|it| it["Name"] == name).unwrap()["AccountID"].clone()
        };
        let (bank, fees, sales) = (account(BANK), account("Bank Fees"), account("Sales"));
        let usual = [
            ("command", "confirm_link"),
            ("bankId", text(&bank)),
            ("feesId", text(&fees)),
            ("refundsId", text(&sales)),
            ("pinchPosts", "false"),
            ("sharesWithAgents", "true"),
        ];
        let reply = owner.post("/settings", &[choices, &usual].concat()).await;
        self.wait_minutes(1).await;
        reply
    }

    pub async fn link_xero(&self) -> Browser {
        let owner = self.connect_xero().await;
        let reply = self.confirm_xero(&owner, &[]).await;
        assert_eq!(reply.status, 303, "{}", reply.body);
        owner
    }

    /// Lets the next poll come, and the writes that follow it.
    pub async fn poll_xero(&self) {
        for minutes in [31, 2, 2] {
            self.wait_minutes(minutes).await;
        }
    }

    /// Links Xero, whose bookkeeper has just entered a payment, with one customer who owes this.
    pub async fn linked_debtor(&self, cents: i64) -> (Debtor, Browser) {
        self.xero_pay(&self.xero_bill(&self.xero_contact("Prompt Payer"), "INV-0", 1_000), 1_000);
        let contact = self.xero_contact("Slow Builder");
        let invoice = self.xero_bill(&contact, "INV-1", cents);
        let owner = self.link_xero().await;
        let payer = self.payer_named("Slow").await;
        self.authorise(&payer, json!({})).await;
        (Debtor { payer, contact, invoice }, owner)
    }

    pub async fn assert_agrees_with_xero(&self) {
        let status = self.get("accounting").await;
        let seen = ["state", "problem", "waitingCustomers", "waitingPayouts", "differences"].map(|name| &status[name]);
        assert_eq!(json!(seen), json!(["linked", null, 0, 0, []]));
        assert_eq!(self.asked().await, [""; 0]);
    }
}
