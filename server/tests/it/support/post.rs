//! A mail server that keeps what it is given, and a customer who follows the link in a message.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use jiff::Timestamp;
use mailparse::MailHeaderMap;
use settlemate_connectors::mail::{MailConfig, Mailer};
use settlemate_connectors::sms::{Sms, SmsConfig};
use settlemate_engine::chasing::Mail;
use settlemate_simulator::Simulator;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use super::{Reply, Value, World, json};

#[derive(Clone, Debug)]
pub struct Letter {
    /// By the simulator's clock.
    pub at: Timestamp,
    pub recipients: Vec<String>,
    pub headers: Vec<String>,
    pub subject: String,
    pub body: String,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mood {
    #[default]
    Takes,
    Busy,
    Refuses,
    /// Keeps the message, and hangs up without saying so.
    HangsUp,
    /// Never says a word.
    Silent,
}

#[derive(Clone, Default)]
pub struct Mailbox(Arc<Mutex<(Mood, Vec<Letter>)>>);

impl Mailbox {
    /// Returns its address too.
    pub async fn listen(clock: &Simulator) -> (Self, String) {
        let (mailbox, listener) = (Self::default(), TcpListener::bind("127.0.0.1:0").await.unwrap());
        let (url, sink, clock) = (format!("smtp://{}", listener.local_addr().unwrap()), mailbox.clone(), clock.clone());
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(sink.clone().serve_connection(stream, clock.clone()));
            }
        });
        (mailbox, url)
    }

    pub fn letters(&self) -> Vec<Letter> {
        self.letters_after(0)
    }

    pub fn letters_after(&self, seen: usize) -> Vec<Letter> {
        self.0.lock().unwrap().1[seen..].to_vec()
    }

    pub fn subjects(&self) -> Vec<String> {
        self.letters().into_iter().map(|letter| letter.subject).collect()
    }

    pub fn last(&self) -> Letter {
        self.letters().pop().expect("no e-mail has come")
    }

    pub fn set_mood(&self, mood: Mood) {
        self.0.lock().unwrap().0 = mood;
    }

    async fn serve_connection(self, stream: TcpStream, clock: Simulator) -> std::io::Result<()> {
        stream.set_nodelay(true)?;
        let (reader, mut writer) = stream.into_split();
        let (mut lines, mut recipients, mood) = (BufReader::new(reader).lines(), Vec::new(), self.0.lock().unwrap().0);
        while self.0.lock().unwrap().0 == Mood::Silent {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        writer.write_all(b"220 sink\r\n").await?;
        while let Some(line) = lines.next_line().await? {
            recipients.extend(line.strip_prefix("RCPT TO:").map(|to| to.trim_matches(['<', '>']).to_owned()));
            let answer = match (line.get(..4).unwrap(), mood) {
                ("RCPT", Mood::Busy) => "451 try later",
                ("RCPT", Mood::Refuses) => "550 no such mailbox",
                ("DATA", _) => {
                    writer.write_all(b"354 go on\r\n").await?;
                    let mut raw = String::new();
                    while let Some(line) = lines.next_line().await?.filter(|line| line != ".") {
                        raw += &format!("{}\r\n", line.strip_prefix('.').unwrap_or(&line));
                    }
                    let mail = mailparse::parse_mail(raw.as_bytes()).unwrap();
                    self.0.lock().unwrap().1.push(Letter {
                        at: clock.now(),
                        recipients: recipients.clone(),
                        headers: mail.headers.iter().map(|header| header.get_key()).collect(),
                        subject: mail.headers.get_first_value("Subject").unwrap(),
                        body: mail.get_body().unwrap().replace('\r', ""),
                    });
                    if mood == Mood::HangsUp {
                        return Ok(());
                    }
                    "250 kept"
                }
                _ => "250 fine",
            };
            writer.write_all(format!("{answer}\r\n").as_bytes()).await?;
        }
        Ok(())
    }
}

/// A browser with no scripts, on a customer's page.
#[derive(Clone)]
pub struct Visitor {
    pub url: String,
    pub http: reqwest::Client,
}

impl Visitor {
    pub fn token(&self) -> &str {
        self.url.rsplit_once('/').unwrap().1
    }

    pub async fn get(&self, ending: &str) -> Reply {
        Reply::to(self.http.get(format!("{}{ending}", self.url))).await
    }

    pub async fn post(&self, ending: &str, form: &[(impl serde::Serialize, impl serde::Serialize)]) -> Reply {
        Reply::to(self.http.post(format!("{}{ending}", self.url)).form(form)).await
    }

    pub async fn checkout(&self, dollars: &str) -> Reply {
        self.post("", &[("action", "pay"), ("amount", dollars)]).await
    }

    /// Presses a button on Pinch's page, and returns where that leads.
    pub async fn pay_at(&self, hosted_page: &str, card: &str) -> Reply {
        Reply::to(self.http.post(hosted_page).form(&[("card", card)])).await
    }

    /// Pays by card, and comes back.
    pub async fn pay(&self, dollars: &str) -> Reply {
        let paid = self.pay_at(self.checkout(dollars).await.header("location"), "approved").await;
        Reply::to(self.http.get(paid.header("location"))).await
    }

    /// The Direct Debit Request for a plan, filled in.
    pub async fn plan_form(&self, plan: &str, start: &str) -> Vec<(&'static str, String)> {
        let page = self.get(&format!("/plan?plan={plan}&startDate={start}")).await;
        let hidden = ["plan", "startDate", "seal", "idempotencyKey"].map(|name| (name, page.field(name)));
        let typed = [
            ("accountName", "Test account"),
            ("bsb", "062-000"),
            ("accountNumber", "87654321"),
            ("givenBy", "Sam Test"),
            ("agreed", "yes"),
        ];
        hidden.into_iter().chain(typed).map(|(name, value)| (name, value.to_owned())).collect()
    }
}

impl World {
    /// Names the business, and connects it to a mail server and to the simulator's Twilio.
    pub async fn connect_messaging(&mut self) -> Mailbox {
        self.patch("settings", json!({ "name": "Test Plumbing" })).await;
        let ((mailbox, url), timeout) = (Mailbox::listen(&self.simulator).await, Duration::from_secs(60));
        let mailer = Mailer::new(MailConfig { url: url.into(), from: "accounts@example.com".into(), timeout }).unwrap();
        let sms = Sms::new(SmsConfig {
            signing_key: None,
            simulator: Some(self.simulator_url.parse().unwrap()),
            account_sid: "ACtest".into(),
            auth_token: "test-token".into(),
            from: "+61491570156".into(),
            timeout,
        });
        self.set_services(|services| (services.mail, services.sms) = (Some(Mail::Smtp(mailer)), Some(sms.unwrap())))
            .await;
        mailbox
    }

    /// Follows the link in a message.
    pub fn visitor(&self, text: &str) -> Visitor {
        let token = text.split_once("/pay/").expect("the message has no link").1;
        let token = token.split(|it: char| !it.is_ascii_alphanumeric() && !"-_".contains(it)).next().unwrap();
        Visitor { url: format!("{}/pay/{token}", self.url), http: self.http.clone() }
    }

    /// A customer in Sydney who has given no authority, with one invoice.
    pub async fn late_payer(&self, cents: i64, due: &str) -> String {
        let payer = self.customer().await;
        let details = json!({ "email": format!("{payer}@example.com"), "mobile": "0400 111 222", "state": "NSW", "postcode": "2042" });
        self.patch(&format!("payers/{payer}"), details).await;
        self.invoice(&payer, cents, due).await;
        payer
    }

    /// The owner sends them a link, and they open it.
    pub async fn invite(&self, payer: &str, mailbox: &Mailbox) -> Visitor {
        self.run_jobs().await;
        self.post(&format!("payers/{payer}/link"), json!({})).await;
        self.run_jobs().await;
        self.visitor(&mailbox.last().body)
    }

    /// A customer's messages, oldest first, as `kind channel status`.
    pub async fn messages(&self, payer: &str) -> Vec<String> {
        let line = |it: &Value| ["kind", "channel", "status"].map(|name| it[name].as_str().unwrap()).join(" ");
        self.get(&format!("messages?payerId={payer}")).await["messages"]
            .as_array()
            .unwrap()
            .iter()
            .rev()
            .map(line)
            .collect()
    }
}
