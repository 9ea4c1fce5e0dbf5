//! Money that came another way, refunds, the bank, payouts and the reconciler over the live books.

mod bank;
mod by_hand;
mod existing_pinch;
mod payouts;
mod reconciliation;
mod refunds;

use reqwest::Method;

use crate::support::*;

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

impl World {
    async fn upload(&self, path: &str, parts: &[(&str, &str, &[u8])]) -> Reply {
        Reply::to(with_files(self.http.post(format!("{}/admin/{path}", self.url)).bearer_auth(ADMIN_KEY), parts)).await
    }

    /// The status and the message of a refusal.
    async fn refused(&self, path: &str, body: Value) -> String {
        let reply = self.admin(Method::POST, path, body).await;
        format!("{} {}", reply.status, text(&reply.body["message"]))
    }

    async fn named(&self, name: &str) -> String {
        text(&self.post("payers", json!({ "name": name, "email": "accounts@example.com" })).await["payerId"]).to_owned()
    }

    async fn numbered(&self, payer: &str, number: &str, cents: i64) -> String {
        let invoice = json!({ "payerId": payer, "number": number, "amountCents": cents, "dueDate": "2027-02-15", "description": "Work" });
        text(&self.post("invoices", invoice).await["invoiceId"]).to_owned()
    }

    async fn record(&self, payer: &str, kind: &str, cents: i64, invoices: &[&str]) -> String {
        let entry = json!({ "payerId": payer, "kind": kind, "amountCents": cents, "invoiceIds": invoices });
        text(&self.post("payments", entry).await["id"]).to_owned()
    }

    async fn balances(&self, payer: &str) -> Vec<i64> {
        let invoices = self.get(&format!("invoices?payerId={payer}")).await;
        invoices["invoices"].as_array().unwrap().iter().map(|row| row["balanceCents"].as_i64().unwrap()).collect()
    }

    /// A debit for all of a new customer's debt, paid out. Gives the customer and the payment.
    async fn paid_out(&self, cents: i64) -> (String, String) {
        let payer = self.debtor(cents).await;
        let charge = self.agent().await.charge(&payer, cents).await;
        self.wait_days(7).await;
        (payer, text(&charge["paymentId"]).to_owned())
    }
}

fn csv(reply: &Reply) -> Vec<std::collections::HashMap<String, String>> {
    csv::Reader::from_reader(reply.html().as_bytes()).deserialize().map(Result::unwrap).collect()
}
