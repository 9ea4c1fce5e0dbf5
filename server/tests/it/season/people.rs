//! The customers of the season. They act only through what a real one has: their messages, their page and their phone.

use jiff::{SignedDuration, Timestamp};
use rand::RngExt;
use rand::rngs::StdRng;

use super::checker::{Event, sydney_day};
use crate::support::*;

const STATES: [&str; 9] = ["NSW", "VIC", "QLD", "SA", "WA", "TAS", "NT", "ACT", ""];

#[derive(Clone, Copy, PartialEq)]
enum Habit {
    Ignores,
    Pays,
    PaysInParts,
    TakesAPlan,
    /// Takes a plan, and later pays it off by card or by transfer.
    OvertakesAPlan,
    Transfers,
    Disputes,
    OptsOut,
    Promises,
    PaysAfterACall,
}

use Habit::*;

const HABITS: [Habit; 11] = [
    Ignores,
    Promises,
    Pays,
    PaysInParts,
    TakesAPlan,
    TakesAPlan,
    OvertakesAPlan,
    Transfers,
    Disputes,
    OptsOut,
    PaysAfterACall,
];

pub struct Person {
    pub id: String,
    pub state: &'static str,
    pub email: String,
    pub mobile: String,
    habit: Habit,
    /// When their jobs are done, and so invoiced.
    jobs: Vec<Timestamp>,
    last_message: String,
    acts_at: Option<Timestamp>,
    has_spoken: bool,
}

fn hours(count: i64) -> SignedDuration {
    SignedDuration::from_hours(count)
}

fn day_after(now: Timestamp, days: i64) -> String {
    sydney_day(now + hours(24 * days)).to_string()
}

impl Person {
    pub async fn new(world: &World, number: usize, start: Timestamp, dice: &mut StdRng) -> Self {
        let (state, email, mobile) =
            (STATES[number % 9], format!("c{number}@example.com"), format!("+614000{number:05}"));
        let details = json!({ "name": format!("Customer {number}"), "email": email, "mobile": mobile, "state": state });
        let id = world.post("payers", details).await["payerId"].as_str().unwrap().to_owned();
        let mut jobs: Vec<Timestamp> =
            (0..dice.random_range(1..=3)).map(|_| start + hours(dice.random_range(0..24 * 60))).collect();
        jobs.sort_by(|first, second| second.cmp(first));
        Self {
            id,
            state,
            email,
            mobile,
            habit: HABITS[number % 11],
            jobs,
            last_message: String::new(),
            acts_at: None,
            has_spoken: false,
        }
    }

    pub fn receive(&mut self, world: &World, body: &str, dice: &mut StdRng) {
        self.last_message = body.to_owned();
        let wait = if self.habit == OvertakesAPlan { 24..240 } else { 1..100 };
        self.acts_at.get_or_insert(world.simulator.now() + hours(dice.random_range(wait)));
    }

    pub async fn talk(&mut self, line: &Line, now: Timestamp) -> Vec<Event> {
        assert_eq!(line.outcome("verify_identity", json!({ "emailAddress": self.email })).await, "ok");
        self.has_spoken = true;
        match self.habit {
            Promises => {
                let by = day_after(now, 6);
                assert_eq!(line.outcome("record_promise_to_pay", json!({ "date": by })).await, "ok");
                vec![Event::Promised(by.parse().unwrap())]
            }
            PaysAfterACall => {
                assert_eq!(line.outcome("send_payment_link", json!({})).await, "ok");
                vec![Event::AskedForALink]
            }
            _ => Vec::new(),
        }
    }

    /// `unclaimed` is what they owe that is neither paid nor with the bank.
    pub async fn act(&mut self, world: &World, unclaimed: i64, now: Timestamp, dice: &mut StdRng) -> Vec<Event> {
        if self.jobs.pop_if(|at| *at <= now).is_some() {
            let (cents, due) = (dice.random_range(15_000..150_000), day_after(now, 7));
            world.invoice(&self.id, cents, &due).await;
            return vec![Event::Invoiced(cents, due.parse().unwrap())];
        }
        if self.acts_at.take_if(|at| *at <= now).is_none() || unclaimed <= 0 {
            return Vec::new();
        }
        let visitor = world.visitor(&self.last_message);
        let page = visitor.get("").await;
        let offers = |what: &str| page.html().contains(what);
        let by_card = async |cents: i64| {
            assert!(visitor.pay(&settlemate_domain::Cents(cents).plain()).await.html().contains("has been received"));
            vec![Event::PaidByCard]
        };
        match self.habit {
            Pays => by_card(unclaimed).await,
            PaysAfterACall if self.has_spoken => by_card(unclaimed).await,
            PaysInParts => by_card(unclaimed.min(30_000)).await,
            TakesAPlan | OvertakesAPlan if offers("3-weekly") => {
                assert_eq!(
                    visitor.post("/plan", &visitor.plan_form("3-weekly", &day_after(now, 2)).await).await.status,
                    303
                );
                vec![Event::TookAPlan]
            }
            OvertakesAPlan if dice.random_bool(0.5) => by_card(unclaimed).await,
            OvertakesAPlan | Transfers => {
                let transfer = json!({ "payerId": self.id, "kind": "transfer", "amountCents": unclaimed, "idempotencyKey": now.to_string() + &self.id });
                world.post("payments", transfer).await;
                vec![Event::Transferred(unclaimed)]
            }
            Disputes => {
                let reason = ["dispute", "hardship", "already_paid"][dice.random_range(0..3)];
                assert_eq!(visitor.post("", &[("action", "tell"), ("reason", reason)]).await.status, 303);
                vec![Event::Objected]
            }
            OptsOut if self.last_message.contains("STOP") => {
                world.simulator.text_back(&self.mobile, "STOP").await;
                vec![Event::Refused("text")]
            }
            OptsOut if dice.random_bool(0.5) => {
                visitor.post("", &[("action", "contact"), ("channels", "sms")]).await;
                vec![Event::Refused("e-mail"), Event::Refused("call")]
            }
            _ => Vec::new(),
        }
    }
}
