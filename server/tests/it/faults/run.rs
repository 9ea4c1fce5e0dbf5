//! One run: a business, its agents and its customers, through rounds of acts that all happen at once.

use std::cell::{Cell, RefCell};

use futures::future::join_all;
use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, time};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use settlemate_domain::Tool;
use settlemate_domain::json::object;
use settlemate_engine::Actor;
use settlemate_engine::books::customers::{AddCustomer, ShowCustomer};
use settlemate_engine::people::grants::CreateGrant;
use settlemate_store::CommitPoint;

use super::acts::Act;
use super::counts::Counts;
use super::model::{Agent, Customer, Habit, Model, Switch};
use super::weather;
use super::weather::Relay;
use crate::support::{Backend, Mailbox, World, json};

const ROUNDS: usize = 16;
const CHOICES_A_ROUND: usize = 64;
const HABITS: [Habit; 6] =
    [Habit::Plain, Habit::Imported, Habit::Refunded, Habit::Plain, Habit::Imported, Habit::Voided];
const CUSTOMERS: usize = 12;
const JUMPS_IN_MINUTES: [i64; 8] = [3, 3, 40, 600, 600, 1_500, 3_000, 6_000];
/// Longer than a job's lease, and than its longest wait between tries.
const JOBS_WAIT: i64 = 6;
/// Longer than a request that cannot be sent again is looked for.
const SEARCH: i64 = 31;

pub struct Run {
    pub world: World,
    pub model: RefCell<Model>,
    pub unanswered: RefCell<Vec<Act>>,
    /// Pinch's ids for the debits whose cancellation was acknowledged.
    pub cancelled: RefCell<Vec<String>>,
    pub counts: RefCell<Counts>,
    pub relay: Relay,
    serial: Cell<usize>,
}

pub async fn from_seed(backend: Backend, seed: u64) -> Counts {
    // Each part has its own stream, so that what one happens to meet does not shift the others' choices.
    let mut seeds = StdRng::seed_from_u64(seed);
    let mut stream = || StdRng::seed_from_u64(seeds.random());
    let (mut run, mut random) = (Run::on(backend).await, stream());
    run.open_for_business(&mut random).await;

    for round in 0..ROUNDS {
        let at_pinch = run.world.simulator.payments();
        let mut acts: Vec<Act> = (0..CHOICES_A_ROUND).filter_map(|_| run.choose(&mut stream(), &at_pinch)).collect();
        acts.extend(run.webhooks(&mut stream()));
        acts.shuffle(&mut stream());
        run.spoil_requests(&mut random);
        run.reverse_something(&mut stream(), &at_pinch).await;

        let crash = crash_point(&mut random, 12);
        run.round(crash, run.all_at_once(acts)).await;
        run.recover(crash_point(&mut random, 8)).await;
        // Resends overtake the requests that are still travelling.
        run.round(None, run.wait(1)).await;
        run.world.simulator.finish_delayed_requests().await;

        if round % 4 == 3 {
            run.calm_down().await;
        }
        let crash = crash_point(&mut random, 30);
        run.round(crash, run.jump(&mut random)).await;
        run.recover(None).await;
        run.world.simulator.finish_delayed_requests().await;
        run.world.simulator.clear_faults();
    }
    run.count("Runs", "seeds");
    run.finish().await
}

fn crash_point(random: &mut StdRng, commits: u32) -> Option<(u32, CommitPoint)> {
    let point = (random.random_range(0..commits), *[CommitPoint::Before, CommitPoint::After].choose(random).unwrap());
    random.random_ratio(1, 6).then_some(point)
}

impl Run {
    pub async fn on(backend: Backend) -> Self {
        let (model, unanswered, cancelled, counts, relay, serial) = Default::default();
        Self { world: World::on(backend).await, model, unanswered, cancelled, counts, relay, serial }
    }

    pub fn count(&self, group: &'static str, kind: &'static str) {
        self.counts.borrow_mut().add(group, kind, 1);
    }

    pub fn serial(&self) -> usize {
        self.serial.replace(self.serial.get() + 1)
    }

    fn in_sydney(&self) -> DateTime {
        self.world.engine.now().in_tz("Australia/Sydney").unwrap().datetime()
    }

    pub fn today(&self) -> Date {
        self.in_sydney().date()
    }

    async fn open_for_business(&mut self, random: &mut StdRng) {
        self.world.simulator.configure(|settings| weather::vary(settings, random));
        if random.random_ratio(2, 3) {
            self.relay.listen(&self.world).await;
        }
        let mailbox = if random.random_ratio(1, 4) { Some(self.world.connect_messaging().await) } else { None };
        for _ in 0..4 {
            let daily = random.random_range(40_000..200_000);
            self.add_agent(random.random_range(20_000..100_000), daily, daily * random.random_range(2..6)).await;
        }
        for (index, habit) in HABITS.into_iter().cycle().take(CUSTOMERS).enumerate() {
            let cents = random.random_range(20_000..60_000) * if habit == Habit::Imported { 3 } else { 1 };
            self.add_customer(habit, cents, index % 5 == 0, mailbox.as_ref().filter(|_| habit == Habit::Plain)).await;
        }
        self.perform(self.accounts()).await;
    }

    pub async fn add_agent(&self, per_transaction: i64, daily: i64, monthly: i64) {
        let id = format!("agent-{}", self.serial());
        let grant = object(json!({
            "agentId": id,
            "name": id,
            "maxPerTransactionCents": per_transaction,
            "maxDailyCents": daily,
            "maxMonthlyCents": monthly,
            "allowedTools": Tool::WORDS,
        }));
        let key = self.world.engine.call::<CreateGrant>(&Actor::AdminKey, &grant).await.unwrap().agent_key;
        let (actor, paused) = (self.world.engine.people.agent_with_key(&key).await.unwrap(), Switch::default());
        let agent = Agent { actor, per_transaction, daily, monthly, paused, declines: 0, unanswered: 0 };
        self.model.borrow_mut().agents.push(agent);
    }

    /// One who owes this much and has given an authority. With a mailbox, they are sent their link.
    pub async fn add_customer(&self, habit: Habit, cents: i64, is_realtime: bool, mailbox: Option<&Mailbox>) -> usize {
        let (engine, customer) = (&self.world.engine, self.model.borrow().customers.len());
        let details =
            json!({ "name": format!("Customer {customer}"), "email": "customer@example.com", "state": "NSW" });
        let id = engine.call::<AddCustomer>(&Actor::AdminKey, &object(details)).await.unwrap().customer.id;
        self.model.borrow_mut().customers.push(Customer { id: id.to_string(), habit, ..Customer::default() });
        self.world.simulator.configure(|settings| settings.bank_supports_realtime = is_realtime);
        self.perform(Act::Authorise { customer }).await;
        self.world.simulator.configure(|settings| settings.bank_supports_realtime = true);
        match habit {
            Habit::Imported => self.model.borrow_mut().customers[customer].billed = cents,
            _ => self.perform(Act::Invoice { customer, cents, number: self.serial() }).await,
        }
        let link = match mailbox {
            Some(mailbox) => engine.portal.customer_with_link(self.world.invite(&id, mailbox).await.token()).await.ok(),
            None => None,
        };
        let pinch_id = engine
            .run(&Actor::AdminKey, ShowCustomer { payer_id: id.clone() })
            .await
            .unwrap()
            .customer
            .pinch_payer_id
            .unwrap();
        let them = &mut self.model.borrow_mut().customers[customer];
        (them.pinch_id, them.link) = (pinch_id, link);
        customer
    }

    pub async fn round(&self, crash: Option<(u32, CommitPoint)>, work: impl Future<Output = ()>) {
        self.world.crashing(crash, Box::pin(work)).await;
        match crash.filter(|_| self.world.has_crashed()) {
            Some((_, CommitPoint::Before)) => self.count("Crashes", "before a commit"),
            Some((_, CommitPoint::After)) => self.count("Crashes", "after a commit"),
            None => {}
        }
    }

    async fn all_at_once(&self, acts: Vec<Act>) {
        tokio::join!(join_all(acts.into_iter().map(|act| self.perform(act))), self.run_jobs());
    }

    pub async fn run_jobs(&self) {
        let ran = self.world.engine.run_due_jobs().await;
        assert!(ran.is_ok() || self.world.has_crashed(), "{ran:?}");
    }

    pub async fn wait(&self, minutes: i64) {
        self.world.skip(SignedDuration::from_mins(minutes)).await;
        self.run_jobs().await;
    }

    /// Restarts a server that has crashed. Callers send again what got no answer, while its jobs take up what it left.
    pub async fn recover(&mut self, mut crash: Option<(u32, CommitPoint)>) {
        let mut may_repeat = true;
        while self.world.has_crashed() {
            self.world.restart().await;
            let mut acts = self.unanswered.take();
            // Without a key a request is a repeat for ten minutes only, which a second crash would outlast.
            acts.retain(
                |act| !matches!(act, Act::Ask(ask) if !may_repeat && !self.model.borrow().asks[*ask].has_key()),
            );
            let again = async {
                tokio::join!(join_all(acts.into_iter().map(|act| self.perform(act))), self.wait(JOBS_WAIT));
            };
            self.round(crash.take(), again).await;
            may_repeat = false;
        }
    }

    /// Never lands near midnight, so that the model knows the day on which each request was decided.
    async fn jump(&self, random: &mut StdRng) {
        if random.random_ratio(1, 10) {
            self.count("Faults", "clock set back");
            return self.world.skip(SignedDuration::from_secs(-50)).await;
        }
        self.count("Faults", "clock jump");
        let minutes = *JUMPS_IN_MINUTES.choose(random).unwrap();
        let lands = self.in_sydney().time().wrapping_add(SignedDuration::from_mins(minutes));
        self.wait(if lands > time(21, 0, 0, 0) || lands < time(2, 0, 0, 0) { minutes + 300 } else { minutes }).await;
    }

    /// Lets SettleMate finish what the faults left undone, and checks.
    pub async fn calm_down(&self) {
        self.world.simulator.clear_faults();
        self.world.simulator.finish_delayed_requests().await;
        for minutes in [JOBS_WAIT, SEARCH, JOBS_WAIT] {
            self.wait(minutes).await;
        }
        self.check_pinchs_books();
    }

    /// Lets every debit run its course, and checks everything.
    pub async fn finish(self) -> Counts {
        self.calm_down().await;
        for days in [20, 40, 1] {
            self.wait(days * 24 * 60).await;
        }
        self.calm_down().await;
        self.check_our_books().await;
        self.count_spoiled_requests();
        let (simulator, mut counts) = (&self.world.simulator, self.counts.into_inner());
        counts.add("At Pinch", "debits", simulator.every_payment().len() as u64);
        counts.add("At Pinch", "refunds", simulator.refunds().len() as u64);
        self.world.finish().await;
        counts
    }
}
