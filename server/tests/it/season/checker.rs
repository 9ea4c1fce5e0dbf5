//! The rules, stated afresh. Nothing here uses SettleMate's code or reads its books: it knows what the customers did,
//! and what the mail server and the stand-ins for Twilio, ElevenLabs and Pinch saw.

use std::collections::{BTreeMap, HashMap};

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::Offset;
use settlemate_simulator::PaymentRecord;

use crate::support::{Reply, World};

/// Good Friday, Easter Monday and Anzac Day.
const HOLIDAYS: [&str; 3] = ["2027-03-26", "2027-03-29", "2027-04-25"];
const DAY: i64 = 86_400;
/// A message this soon after a customer's own act is an answer to it.
const ANSWER_SECONDS: i64 = 600;

/// Clocks went back at 3 am on 4 April 2027, in the states that have summer time.
fn local(state: &str, at: Timestamp) -> DateTime {
    let (standard, has_summer) = match state {
        "WA" => (480, false),
        "NT" => (570, false),
        "SA" => (570, true),
        "QLD" => (600, false),
        _ => (600, true),
    };
    let read = |minutes: i32| Offset::from_seconds(60 * minutes).unwrap().to_datetime(at);
    let is_summer = has_summer && read(standard + 60) < "2027-04-04T03:00".parse().unwrap();
    read(if is_summer { standard + 60 } else { standard })
}

pub fn sydney_day(at: Timestamp) -> Date {
    local("NSW", at).date()
}

fn is_open(state: &str, at: Timestamp) -> bool {
    if state.is_empty() {
        return ["NSW", "QLD", "SA", "NT", "WA"].iter().all(|state| is_open(state, at));
    }
    let clock = local(state, at);
    let opens = if clock.weekday().to_monday_zero_offset() < 5 { (7, 30) } else { (9, 0) };
    (opens..(21, 0)).contains(&(clock.hour(), clock.minute())) && !HOLIDAYS.contains(&clock.date().to_string().as_str())
}

/// What a customer did, or had done to them, outside any service.
pub enum Event {
    Invoiced(i64, Date),
    Transferred(i64),
    PaidByCard,
    TookAPlan,
    AskedForALink,
    Promised(Date),
    Objected,
    Refused(&'static str),
}

#[derive(Default)]
struct Account {
    state: &'static str,
    invoices: Vec<(i64, Date)>,
    transferred: i64,
    at_pinch: Vec<PaymentRecord>,
    /// Each try, and whether it reached them.
    tries: Vec<(Timestamp, bool)>,
    /// Messages that named a day for another debit.
    notices: Vec<(Timestamp, String)>,
    acted_at: Option<Timestamp>,
    is_owed_a_link: bool,
    promised_by: Option<Date>,
    has_objected: bool,
    refused: Vec<&'static str>,
}

impl Account {
    fn paid(&self, statuses: &[&str]) -> i64 {
        let counted = self.at_pinch.iter().filter(|payment| statuses.contains(&payment.status.as_str()));
        self.transferred + counted.map(|payment| payment.amount.0).sum::<i64>()
    }

    fn invoiced(&self) -> i64 {
        self.invoices.iter().map(|(cents, _)| cents).sum()
    }

    /// Paid, or arranged to be.
    fn covered(&self) -> i64 {
        self.paid(&["scheduled", "processing", "approved", "settled"])
    }

    fn is_keeping_a_plan(&self) -> bool {
        let has = |plan: &Option<String>, status: &str| {
            self.at_pinch.iter().any(|it| it.subscription_id == *plan && it.status == status)
        };
        let mut plans = self.at_pinch.iter().map(|payment| &payment.subscription_id).filter(|plan| plan.is_some());
        plans.any(|plan| has(plan, "scheduled") && !has(plan, "dishonoured"))
    }
}

#[derive(Default)]
pub struct Checker {
    accounts: Vec<Account>,
    /// By e-mail address, number and Pinch's payer id.
    known: HashMap<String, usize>,
    codes: HashMap<String, &'static str>,
    pub breaches: Vec<String>,
    pub seen: BTreeMap<&'static str, usize>,
}

/// Every amount after `: $`, which is how an invoice's line ends.
fn invoice_amounts(body: &str) -> i64 {
    let amounts = body.lines().filter(|line| line.starts_with("Invoice ")).filter_map(|line| line.rsplit_once(": $"));
    amounts.map(|(_, amount)| amount.replace([',', '.'], "").parse::<i64>().unwrap()).sum()
}

impl Checker {
    pub fn meet(&mut self, state: &'static str, email: &str, mobile: &str) {
        self.known.extend([email, mobile].map(|address| (address.to_owned(), self.accounts.len())));
        self.accounts.push(Account { state, ..Account::default() });
    }

    fn count(&mut self, what: &'static str) {
        *self.seen.entry(what).or_default() += 1;
    }

    fn require(&mut self, who: usize, at: Timestamp, rules: &[(bool, &str)]) {
        let broken = rules.iter().filter(|(is_kept, _)| !is_kept);
        self.breaches.extend(broken.map(|(_, rule)| format!("customer {who} at {at}: {rule}")));
    }

    pub fn note(&mut self, who: usize, at: Timestamp, events: Vec<Event>) {
        for event in events {
            let account = &mut self.accounts[who];
            if matches!(event, Event::PaidByCard | Event::TookAPlan | Event::AskedForALink) {
                account.acted_at = Some(at);
            }
            match event {
                Event::Invoiced(cents, due) => account.invoices.push((cents, due)),
                Event::Transferred(cents) => account.transferred += cents,
                Event::AskedForALink => account.is_owed_a_link = true,
                Event::Promised(day) => account.promised_by = Some(day),
                Event::Objected => account.has_objected = true,
                Event::Refused(channel) => account.refused.push(channel),
                Event::PaidByCard | Event::TookAPlan => {}
            }
            self.count(match event {
                Event::Invoiced(..) => "invoice",
                Event::Transferred(_) => "transfer",
                Event::PaidByCard => "card",
                Event::TookAPlan => "plan",
                Event::AskedForALink => "link on a call",
                Event::Promised(_) => "promise",
                Event::Objected => "hold",
                Event::Refused(_) => "stop",
            });
        }
    }

    pub fn bounced(&mut self, payment_id: &str, code: &'static str) {
        self.codes.insert(payment_id.to_owned(), code);
        self.count("bounce");
    }

    pub fn unclaimed(&self, who: usize) -> i64 {
        self.accounts[who].invoiced() - self.accounts[who].paid(&["processing", "approved", "settled"])
    }

    pub async fn look_at_pinch(&mut self, world: &World) {
        let before: Vec<Vec<PaymentRecord>> =
            self.accounts.iter_mut().map(|it| std::mem::take(&mut it.at_pinch)).collect();
        for payment in world.simulator.payments() {
            if !self.known.contains_key(&payment.payer_id) {
                let payer = world.http.get(format!("{}/test/payers/{}", world.simulator_url, payment.payer_id));
                let payer = Reply::to(payer.bearer_auth(token(world).await)).await.body;
                self.known.insert(payment.payer_id.clone(), self.known[payer["emailAddress"].as_str().unwrap()]);
            }
            let who = self.known[&payment.payer_id];
            let is_new = before[who].iter().all(|old| old.id != payment.id);
            if is_new && payment.subscription_id.is_none() && payment.status == "scheduled" {
                self.retry(who, world.simulator.now(), &payment);
            }
            self.accounts[who].at_pinch.push(payment);
        }
    }

    /// No one but the autopilot makes a single debit in this run, so each one is a retry.
    fn retry(&mut self, who: usize, at: Timestamp, debit: &PaymentRecord) {
        let account = &mut self.accounts[who];
        let amount = format!("{}.{:02}", debit.amount.0 / 100, debit.amount.0 % 100);
        let is_notice = |(told, body): &(Timestamp, String)| {
            at.as_second() - told.as_second() >= DAY && body.replace(',', "").contains(&amount)
        };
        let notice = account.notices.iter().position(is_notice).map(|place| account.notices.remove(place));
        let may_follow = |failed: &PaymentRecord| {
            let is_retryable =
                |code: &&str| ["insufficient-funds", "temporary-problem", "technical-error"].contains(code);
            (failed.amount, &failed.source_id) == (debit.amount, &debit.source_id)
                && self.codes.get(&failed.id).is_some_and(is_retryable)
        };
        let rules = [
            (notice.is_some(), "a debit was retried without a day's notice"),
            (account.at_pinch.iter().any(may_follow), "a debit follows no failure that can be retried"),
            (!account.has_objected, "a debit was retried after they objected"),
        ];
        self.require(who, at, &rules);
        self.count("retry");
    }

    /// `subject` is `None` for a text. Returns who it went to.
    pub fn message(&mut self, at: Timestamp, to: &str, subject: Option<&str>, body: &str) -> usize {
        let (who, channel) = (self.known[to], if subject.is_some() { "e-mail" } else { "text" });
        let account = &mut self.accounts[who];
        let is_answer = account.acted_at.is_some_and(|acted| at.as_second() - acted.as_second() < ANSWER_SECONDS);
        let is_record = subject
            .is_some_and(|it| ["receipt", "direct debit request", "arrangement"].iter().any(|word| it.contains(word)));
        if is_record || (is_answer && std::mem::take(&mut account.is_owed_a_link)) {
            let is_open = is_answer || is_open(account.state, at);
            self.require(who, at, &[(is_open, "a receipt or a confirmation went out of hours")]);
            self.count("answer or receipt");
            return who;
        }
        if body.contains("try") && body.contains("again on") {
            account.notices.push((at, body.to_owned()));
        }
        let is_owed = invoice_amounts(body) <= account.invoiced() - account.covered();
        self.require(who, at, &[(is_owed, "a message asks for more than is owed")]);
        self.contact(who, at, channel, true);
        who
    }

    pub fn call(&mut self, at: Timestamp, to: &str, result: &str) -> usize {
        let who = self.known[to];
        self.contact(who, at, "call", ["answered", "voicemail"].contains(&result));
        who
    }

    fn contact(&mut self, who: usize, at: Timestamp, channel: &'static str, has_reached: bool) {
        let account = &self.accounts[who];
        let within = |days: i64| {
            account
                .tries
                .iter()
                .filter(|(then, reached)| *reached && at.as_second() - then.as_second() < days * DAY)
                .count()
        };
        let (week, month, today) = (within(7), within(30), sydney_day(at));
        let is_same_day =
            |(then, _): &(Timestamp, bool)| local(account.state, *then).date() == local(account.state, at).date();
        let has_fallen_due = account.invoices.iter().any(|(_, due)| *due < today);
        let rules = [
            (is_open(account.state, at), "contact out of hours, or on a holiday"),
            (week < 3, "a fourth contact in a week"),
            (month < 10, "an eleventh contact in a month"),
            (!account.tries.iter().any(is_same_day), "a second try in a day"),
            (!account.has_objected, "contact after a dispute, hardship or a claim to have paid"),
            (!account.refused.contains(&channel), "contact in a way that they refused"),
            (account.promised_by.is_none_or(|day| day < today), "contact while a promise stands"),
            (!account.is_keeping_a_plan(), "contact while a plan is kept"),
            (
                has_fallen_due && account.covered() < account.invoiced(),
                "contact about a debt that is paid, arranged or not due",
            ),
        ];
        self.require(who, at, &rules);
        self.accounts[who].tries.push((at, has_reached));
        self.count(channel);
        if has_reached && (week == 2 || month == 9) {
            self.count("at the limit");
        }
    }

    /// Once SettleMate has caught up, no one has paid, or is set to pay, more than they were invoiced.
    pub fn count_the_money(&mut self) {
        for (who, account) in self.accounts.iter().enumerate() {
            let breach = format!("customer {who}: over-collection");
            if account.covered() > account.invoiced() && !self.breaches.contains(&breach) {
                self.breaches.push(breach);
            }
        }
    }
}

async fn token(world: &World) -> String {
    let request =
        world.http.post(format!("{}/connect/token", world.simulator_url)).basic_auth("app_checker", Some("secret"));
    let reply = Reply::to(request.form(&[("grant_type", "client_credentials"), ("scope", "api1")])).await;
    reply.body["access_token"].as_str().unwrap().to_owned()
}

#[test]
fn the_checker_finds_each_kind_of_breach() {
    let found = |state: &'static str, events: Vec<Event>, times: &[&str], body: &str| {
        let mut checker = Checker::default();
        checker.meet(state, "to", "+61");
        checker.note(0, Timestamp::UNIX_EPOCH, vec![Event::Invoiced(10_000, "2027-02-01".parse().unwrap())]);
        checker.note(0, Timestamp::UNIX_EPOCH, events);
        for time in times {
            checker.message(format!("2027-{time}Z").parse().unwrap(), "to", Some("Your account"), body);
        }
        checker.count_the_money();
        checker.breaches.len()
    };
    let (noon, fine) = (["03-02T01:00"], "Invoice 1, due 1 February 2027: $100.00");
    assert_eq!(found("NSW", vec![], &["03-01T20:30", "04-04T21:30"], fine), 0);
    assert_eq!(found("NSW", vec![], &["03-26T01:00", "04-04T20:30"], fine), 2);
    assert_eq!(found("", vec![], &["03-01T20:30"], fine), 1);
    assert_eq!(found("NSW", vec![], &["03-02T01:00", "03-02T02:00", "03-03T01:00", "03-04T01:00"], fine), 2);
    assert_eq!(found("NSW", vec![Event::Transferred(1)], &noon, fine), 1);
    assert_eq!(found("NSW", vec![Event::Transferred(10_001)], &[], fine), 1);
    for event in [Event::Objected, Event::Refused("e-mail"), Event::Promised("2027-03-02".parse().unwrap())] {
        assert_eq!(found("NSW", vec![event], &noon, fine), 1);
    }
}
