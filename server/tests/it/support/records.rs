//! The owner keeping the books, over REST.

use reqwest::Method;

use super::{Reply, Value, World, json, with_files};

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

impl World {
    pub async fn upload(&self, path: &str, parts: &[(&str, &str, &[u8])]) -> Reply {
        Reply::to(with_files(self.admin_request(Method::POST, path), parts)).await
    }

    /// The status and the message of a refusal.
    pub async fn refused(&self, path: &str, body: Value) -> String {
        let reply = self.admin(Method::POST, path, body).await;
        format!("{} {}", reply.status, text(&reply.body["message"]))
    }

    pub async fn named(&self, name: &str) -> String {
        text(&self.post("payers", json!({ "name": name, "email": "accounts@example.com" })).await["payerId"]).to_owned()
    }

    pub async fn numbered(&self, payer: &str, number: &str, cents: i64) -> String {
        let invoice = json!({ "payerId": payer, "number": number, "amountCents": cents, "dueDate": "2027-02-15", "description": "Work" });
        text(&self.post("invoices", invoice).await["invoiceId"]).to_owned()
    }

    pub async fn record(&self, payer: &str, kind: &str, cents: i64, invoices: &[&str]) -> String {
        let entry = json!({ "payerId": payer, "kind": kind, "amountCents": cents, "invoiceIds": invoices });
        text(&self.post("payments", entry).await["id"]).to_owned()
    }

    pub async fn balances(&self, payer: &str) -> Vec<i64> {
        let invoices = self.get(&format!("invoices?payerId={payer}")).await;
        invoices["invoices"].as_array().unwrap().iter().map(|row| row["balanceCents"].as_i64().unwrap()).collect()
    }

    /// A debit for all of a new customer's debt, paid out. Gives the customer and the payment.
    pub async fn paid_out(&self, cents: i64) -> (String, String) {
        let payer = self.debtor(cents).await;
        let charge = self.agent().await.charge(&payer, cents).await;
        self.wait_days(7).await;
        (payer, text(&charge["paymentId"]).to_owned())
    }

    /// Rows of the day in March, cents and text, as CBA writes them.
    pub async fn add_statement(&self, rows: &[(u8, i64, &str)]) -> Value {
        let row = |(day, cents, text): &(u8, i64, &str)| {
            format!("{day:02}/03/2027,\"{:+.2}\",\"{text}\",\"+1,000.00\"\n", *cents as f64 / 100.0)
        };
        let reply = self
            .upload("bank/statements", &[("file", "cba.csv", rows.iter().map(row).collect::<String>().as_bytes())])
            .await;
        assert_eq!(reply.status, 200, "{}", reply.body);
        reply.body
    }

    /// Oldest first.
    pub async fn bank_lines(&self) -> Vec<Value> {
        self.all_pages("bank/lines?", "lines").await.into_iter().rev().collect()
    }

    pub async fn question_lines(&self) -> Vec<Value> {
        let questions = self.get("questions?limit=500").await;
        questions["questions"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|it| it["lines"].as_array().unwrap().clone())
            .collect()
    }

    /// The open lines, as `kind cents`.
    pub async fn asked(&self) -> Vec<String> {
        self.question_lines().await.iter().map(|it| format!("{} {}", text(&it["kind"]), it["amountCents"])).collect()
    }

    /// Says whether each open line is true, in the order of [`Self::asked`].
    pub async fn answer(&self, answers: &[bool]) {
        let lines = self.question_lines().await;
        assert_eq!(lines.len(), answers.len(), "{lines:?}");
        let ids =
            |said: bool| Vec::from_iter(lines.iter().zip(answers).filter(|it| *it.1 == said).map(|it| &it.0["lineId"]));
        if !lines.is_empty() {
            self.post("questions/answer", json!({ "yes": ids(true), "no": ids(false) })).await;
        }
    }
}
