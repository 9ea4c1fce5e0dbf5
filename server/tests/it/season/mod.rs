//! Ninety days of the autopilot, over Easter and the end of summer time, with customers of every kind in every state.
//!
//! `SEASON_CUSTOMERS` and `SEASON_SEED` change the run.

mod checker;
mod people;

use std::collections::BTreeMap;

use checker::{Checker, Event};
use jiff::{SignedDuration, Timestamp};
use people::Person;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::*;

const DAYS: i64 = 90;
/// The server is down on these days.
const OUTAGE: std::ops::Range<i64> = 44..53;
/// Minutes after midnight UTC. They fall just outside or just inside someone's hours, in summer or in winter.
const EDGES: [i64; 12] = [580, 605, 635, 665, 785, 1225, 1235, 1285, 1315, 1345, 1375, 1405];

struct Season {
    world: World,
    mail: Mailbox,
    agent: Agent,
    people: Vec<Person>,
    checker: Checker,
    dice: StdRng,
    /// How many letters, texts and calls have been read, and the debits that the bank has decided on.
    read: [usize; 3],
    decided: Vec<String>,
}

impl Season {
    /// Runs the jobs, and lets the customers and the checker see what came of them.
    async fn run(&mut self) {
        loop {
            self.world.run_jobs().await;
            self.checker.look_at_pinch(&self.world).await;
            let now = self.world.simulator.now();
            let (letters, texts) =
                (self.mail.letters_after(self.read[0]), self.world.simulator.texts().split_off(self.read[1]));
            let calls = self.world.simulator.calls().split_off(self.read[2]);
            self.read = [self.read[0] + letters.len(), self.read[1] + texts.len(), self.read[2] + calls.len()];
            let letters = letters.into_iter().map(|it| (it.at, it.recipients.concat(), Some(it.subject), it.body));
            for (at, to, subject, body) in letters.chain(texts.into_iter().map(|it| (it.at, it.to, None, it.body))) {
                let who = self.checker.message(at, &to, subject.as_deref(), &body);
                self.people[who].receive(&self.world, &body, &mut self.dice);
            }
            for call in &calls {
                let result =
                    *["answered", "answered", "voicemail", "no_answer", "busy"].choose(&mut self.dice).unwrap();
                let who = self.checker.call(now, &call.to_number, result);
                if result == "answered" {
                    let line = self.world.line(call.variables.clone().into(), &call.conversation_id);
                    let said = self.people[who].talk(&line, now).await;
                    self.checker.note(who, now, said);
                }
                self.world.simulator.end_call(&call.conversation_id, result, &[], "A call.").await.unwrap();
            }
            if calls.is_empty() {
                return;
            }
            self.world.skip(SignedDuration::from_secs(61)).await;
        }
    }

    /// The bank fails some of the debits that reach it.
    async fn bank(&mut self) {
        for debit in self.world.simulator.payments() {
            if debit.status == "processing" && !self.decided.contains(&debit.id) {
                let codes = [
                    "insufficient-funds",
                    "insufficient-funds",
                    "temporary-problem",
                    "technical-error",
                    "invalid-account",
                ];
                if self.dice.random_bool(0.3) {
                    let code = codes.choose(&mut self.dice).unwrap();
                    self.world.simulator.dishonour(&debit.id, code).await.unwrap();
                    self.checker.bounced(&debit.id, code);
                }
                self.decided.push(debit.id);
            }
        }
    }

    /// An eager agent and an eager owner keep on at the same few customers.
    async fn pester(&mut self) {
        let person = &self.people[self.dice.random_range(0..self.people.len().div_ceil(25))];
        if self.dice.random_bool(0.7) {
            self.agent.call("send_payment_link", json!({ "payerId": person.id })).await;
        } else {
            self.world.dial(&person.id, &self.agent).await;
        }
    }

    async fn tick(&mut self, at: Timestamp) {
        self.world.skip(at.duration_since(self.world.engine.now()).max(SignedDuration::ZERO)).await;
        self.bank().await;
        self.pester().await;
        self.run().await;
        let mut has_acted = false;
        for (who, person) in self.people.iter_mut().enumerate() {
            let now = self.world.simulator.now();
            let did: Vec<Event> = person.act(&self.world, self.checker.unclaimed(who), now, &mut self.dice).await;
            has_acted |= !did.is_empty();
            self.checker.note(who, now, did);
        }
        if has_acted {
            self.world.skip(SignedDuration::from_secs(61)).await;
            self.run().await;
        }
        self.checker.count_the_money();
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn ninety_days_break_no_rule() {
    let (count, mut dice) = (setting("SEASON_CUSTOMERS", 81), StdRng::seed_from_u64(setting("SEASON_SEED", 1)));
    let mut world = World::on(Backend::Sqlite).await;
    let (mail, agent, start) = (world.connect_messaging().await, world.agent().await, world.engine.now());
    world.patch("settings", json!({ "pinchRetryDays": 0 })).await;
    world.patch("chasing", json!({ "isOn": true })).await;
    let (mut people, mut checker) = (Vec::<Person>::new(), Checker::default());
    for number in 0..count.try_into().unwrap() {
        let person = Person::new(&world, number, start, &mut dice).await;
        checker.meet(person.state, &person.email, &person.mobile);
        people.push(person);
    }

    let mut season = Season { world, mail, agent, people, checker, dice, read: [0; 3], decided: Vec::new() };
    let midnight: Timestamp = "2027-03-01T00:00:00Z".parse().unwrap();
    for day in (0..DAYS).filter(|day| !OUTAGE.contains(day)) {
        if day == OUTAGE.end {
            season.world.restart().await;
            season.agent = season.agent.at(&season.world.url);
        }
        // On some days the first look comes late, so that steps are waiting as hours end and begin.
        let mut minutes: Vec<i64> = EDGES.sample(&mut season.dice, 2).copied().collect();
        minutes.push(season.dice.random_range(60..1200));
        minutes.sort();
        for minute in minutes {
            season.tick(midnight + SignedDuration::from_mins(day * 24 * 60 + minute)).await;
        }
    }

    let Season { world, checker, .. } = season;
    let seen: &BTreeMap<&str, usize> = &checker.seen;
    println!("{count} customers: {seen:?}");
    assert!(checker.breaches.is_empty(), "{:#?}", checker.breaches);
    for what in [
        "e-mail",
        "text",
        "call",
        "card",
        "plan",
        "bounce",
        "retry",
        "transfer",
        "hold",
        "stop",
        "promise",
        "at the limit",
    ] {
        assert!(seen.contains_key(what), "the run never saw: {what}");
    }
    world.finish().await;
}
