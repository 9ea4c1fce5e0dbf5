use std::time::Duration;

use jiff::civil::{Date, date};
use jiff::tz::TimeZone;
use reqwest::Method;
use serde_json::Value;
use settlemate_connectors::pinch::*;
use settlemate_domain::Cents;
use settlemate_domain::sensitive::BankNumber;
use settlemate_simulator::{Options, Simulator};
use tokio::net::TcpListener;

/// A Monday. The clock starts at 10:00, between the two runs.
pub const TODAY: Date = date(2027, 5, 3);
pub const ACCOUNT_NUMBER: &str = "918273645";

/// A simulator with one payer, who has a bank account.
pub struct Rig {
    pub simulator: Simulator,
    pub pinch: Pinch,
    pub url: String,
    pub payer_id: String,
    pub source_id: String,
}

pub fn sydney() -> TimeZone {
    TimeZone::get("Australia/Sydney").unwrap()
}

pub fn starting_today() -> Options {
    Options { start: sydney().to_timestamp(TODAY.at(10, 0, 0, 0)).ok(), ..Options::default() }
}

pub async fn listen() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    (listener, url)
}

pub async fn serve(router: axum::Router) -> String {
    let (listener, url) = listen().await;
    tokio::spawn(axum::serve(listener, router).into_future());
    url
}

pub fn client_with_timeout(url: &str, timeout: Duration) -> Pinch {
    let endpoint = Endpoint::Simulator(url.parse().unwrap());
    Pinch::new(PinchConfig {
        publishable_key: None,
        endpoint,
        application_id: "app_test".into(),
        secret_key: "sk_test".into(),
        timeout,
    })
    .unwrap()
}

pub fn client(url: &str) -> Pinch {
    client_with_timeout(url, Duration::from_secs(60))
}

pub fn browser() -> reqwest::Client {
    reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap()
}

pub fn new_payer(first_name: &str) -> NewPayer {
    let mobile = Some("+61491570156".into());
    NewPayer { first_name: first_name.into(), last_name: None, email: "payer@example.com".into(), mobile }
}

pub fn account(bsb: &str) -> NewBankAccount {
    let account_number = BankNumber::new(ACCOUNT_NUMBER);
    NewBankAccount { account_name: "A Payer".into(), bsb: BankNumber::new(bsb), account_number }
}

impl Rig {
    pub async fn start() -> Self {
        Self::with(starting_today()).await
    }

    pub async fn with(options: Options) -> Self {
        let simulator = Simulator::new(options).unwrap();
        let (listener, url) = listen().await;
        tokio::spawn(simulator.clone().serve(listener));
        let pinch = client(&url);
        let payer_id = pinch.create_payer(&new_payer("Zoë")).await.unwrap().id;
        let source_id = pinch.add_bank_account(&payer_id, &account("062-000")).await.unwrap().id;
        Self { simulator, pinch, url, payer_id, source_id }
    }

    /// Dated today, with a new nonce.
    pub fn order(&self, cents: i64) -> NewPayment {
        NewPayment {
            payer_id: self.payer_id.clone(),
            source_id: self.source_id.clone(),
            amount: Cents(cents),
            description: "Invoice 7".into(),
            nonce: rand::random::<u128>().to_string(),
            date: Some(TODAY),
        }
    }

    pub fn change(&self, cents: i64, date: Date) -> PaymentChange {
        let NewPayment { payer_id, source_id, amount, .. } = self.order(cents);
        PaymentChange { payer_id, source_id, amount, description: "Invoice 7, less a credit".into(), date }
    }

    pub async fn debit(&self, cents: i64) -> String {
        self.pinch.create_payment(&self.order(cents)).await.unwrap().id
    }

    pub async fn status(&self, payment_id: &str) -> PaymentStatus {
        self.pinch.payment(payment_id).await.unwrap().status
    }

    /// Moves to the evening of a day in 2027, after both of its runs.
    pub async fn end_of(&self, month: i8, day: i8) {
        let evening = sydney().to_timestamp(date(2027, month, day).at(20, 0, 0, 0)).unwrap();
        assert!(self.pinch.advance_simulator(evening).await.unwrap() >= evening);
    }

    pub async fn events(&self, event_type: &str) -> Vec<Event> {
        let mut events = Vec::new();
        for summary in self.pinch.events(event_type, TODAY).await.unwrap() {
            events.push(self.pinch.event(&summary.id).await.unwrap());
        }
        events
    }

    /// A signed-in request that does not go through our client.
    pub async fn raw(&self, method: Method, path: &str) -> reqwest::RequestBuilder {
        let http = browser();
        let form = [("grant_type", "client_credentials"), ("client_id", "app_raw"), ("client_secret", "sk")];
        let (_, grant) = reply(http.post(format!("{}/connect/token", self.url)).form(&form)).await;
        http.request(method, format!("{}{path}", self.url)).bearer_auth(grant["access_token"].as_str().unwrap())
    }

    pub async fn get(&self, path: &str) -> (u16, Value) {
        reply(self.raw(Method::GET, path).await).await
    }

    pub async fn send(&self, method: Method, path: &str, body: Value) -> (u16, Value) {
        reply(self.raw(method, path).await.json(&body)).await
    }
}

/// The status and the body, which is null if empty.
pub async fn reply(request: reqwest::RequestBuilder) -> (u16, Value) {
    let response = request.send().await.unwrap();
    let status = response.status().as_u16();
    let body = response.bytes().await.unwrap();
    (status, if body.is_empty() { Value::Null } else { serde_json::from_slice(&body).unwrap() })
}

pub fn class<T>(result: Result<T, PinchError>) -> &'static str {
    match result {
        Ok(_) => "ok",
        Err(PinchError::Rejected { .. }) => "rejected",
        Err(PinchError::NotFound { .. }) => "not found",
        Err(PinchError::Auth { .. }) => "auth",
        Err(PinchError::NotSent { .. }) => "not sent",
        Err(PinchError::Unknown { .. }) => "unknown",
    }
}
