//! A business whose accounts are kept by an ordinary bookkeeper, against an independent model of the truth.

mod bookkeeper;
mod checks;
mod owner;
mod truth;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use jiff::civil::Date;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use settlemate_domain::calendar::add_days;
use settlemate_domain::json::object;
use settlemate_domain::{ErrorCode, Refusal, Tool};
use settlemate_engine::Actor;
use settlemate_engine::books::customers::ShowCustomer;
use settlemate_engine::collecting::refund::Refund;

use self::bookkeeper::{Export, amount};
use self::truth::{How, Money, Trader, Truth};
use super::counts::Counts;
use super::model::is_collected;
use crate::support::{Backend, Effect, Fault, World, json, merged};

const OWNER: &Actor = &Actor::AdminKey;
const TRADERS: usize = 8;
const WEEKS: usize = 12;
/// The accounts catch up, and are checked to the cent, this often. The week after is an ordinary one.
const WEEKS_A_MONTH: usize = 4;
const ACTS_A_DAY: usize = 10;

pub struct Business {
    world: World,
    agent: Actor,
    random: StdRng,
    truth: Truth,
    /// What has been refunded of each debit as owing again, and as goodwill.
    refunded: BTreeMap<String, (i64, i64)>,
    files: BTreeMap<usize, checks::File>,
    /// How things stood on each day that a file was exported.
    history: BTreeMap<Date, Rc<Truth>>,
    /// The trader and the total of each invoice that a file has listed.
    billed: BTreeMap<usize, (usize, i64)>,
    banked_to: Date,
    counts: RefCell<Counts>,
    diary: RefCell<Vec<String>>,
}

pub async fn from_seed(backend: Backend, seed: u64) -> Counts {
    let mut business = Business::open(backend, seed).await;
    for week in 0..WEEKS {
        business.week(week % WEEKS_A_MONTH == 0).await;
        if week % WEEKS_A_MONTH == WEEKS_A_MONTH - 1 {
            business.month_end().await;
        }
    }
    business.count("Runs", "seeds");
    let mut counts = business.counts.into_inner();
    counts.add("At Pinch", "debits", business.world.simulator.every_payment().len() as u64);
    business.world.finish().await;
    counts
}

impl Business {
    async fn open(backend: Backend, seed: u64) -> Self {
        let world = World::on(backend).await;
        let agent = world.engine.people.agent_with_key(&world.agent().await.key).await.unwrap();
        let (truth, refunded, files, history, billed, counts, diary) = Default::default();
        let (random, banked_to) = (StdRng::seed_from_u64(seed), Date::ZERO);
        let mut business =
            Self { world, agent, random, truth, refunded, files, history, billed, banked_to, counts, diary };
        for index in 0..TRADERS {
            let (name, email) = (format!("Trader{index}x Plumbing"), format!("trader{index}@example.com"));
            let id = business.world.post("payers", json!({ "name": name, "email": email })).await["payerId"].clone();
            let id = id.as_str().unwrap().to_owned();
            business.world.authorise(&id, json!({})).await;
            let pinch_id = business
                .world
                .engine
                .run(OWNER, ShowCustomer { payer_id: id.as_str().into() })
                .await
                .unwrap()
                .customer
                .pinch_payer_id
                .unwrap();
            business.truth.traders.push(Trader {
                name,
                email,
                id,
                pinch_id,
                merged_into: None,
                gets_goodwill: index % 4 == 0,
            });
            business.truth.bill(index, amount(&mut business.random), business.today());
        }
        business.import(Export::Everything, true).await;
        business
    }

    fn count(&self, group: &'static str, kind: &'static str) {
        self.counts.borrow_mut().add(group, kind, 1);
    }

    fn note(&self, line: String) {
        self.diary.borrow_mut().push(line);
    }

    fn today(&self) -> Date {
        self.world.engine.now().in_tz("Australia/Sydney").unwrap().date()
    }

    /// One operation.
    async fn call<T>(&self, name: &'static str, call: impl Future<Output = Result<T, Refusal>>) -> Result<T, Refusal> {
        self.count("Operations", name);
        let result = Box::pin(call).await;
        assert!(!result.as_ref().is_err_and(|it| it.is(ErrorCode::InternalError)), "nothing fails, but {name} did");
        result
    }

    async fn week(&mut self, is_ordinary: bool) {
        let (mut has_new_names, mut questions) = (false, 0);
        for day in 0..7 {
            for _ in 0..ACTS_A_DAY {
                self.act().await;
            }
            if let Some(deed) = (!is_ordinary).then(|| self.truth.tinker(self.today(), &mut self.random)).flatten() {
                self.count("The bookkeeper", deed);
                self.note(format!("the bookkeeper: {deed}"));
                has_new_names |= matches!(deed, "rename" | "change an address" | "re-address" | "merge");
            }
            // Who is who is settled at once, so that each trader has one record to be checked.
            if std::mem::take(&mut has_new_names) {
                self.end_plans_of_the_merged().await;
                let answers_in_preview = self.random.random();
                self.import(Export::Everything, answers_in_preview).await;
            } else if day == 6 || (!is_ordinary && self.random.random_ratio(1, 5)) {
                questions += self.do_the_books(is_ordinary).await;
            }
            self.next_day().await;
        }
        if is_ordinary {
            questions += self.answer(None).await;
            assert!(
                questions <= 1,
                "an ordinary week brings at most one question, but there were {questions}:\n{}",
                self.diary.borrow().join("\n")
            );
            self.count("Ordinary weeks", if questions == 0 { "no question" } else { "one question" });
        }
    }

    /// Returns how many questions were answered in the preview.
    async fn do_the_books(&mut self, is_ordinary: bool) -> usize {
        let (half, bank_turn) =
            (self.random.random_range(0..2), self.random.random_range(0..if is_ordinary { 2 } else { 3 }));
        let exports =
            [Export::Everything, Export::Everything, Export::Report, Export::UnpaidOnly, Export::Filtered(half)];
        let export = *exports[..if is_ordinary { 4 } else { 5 }].choose(&mut self.random).unwrap();
        if bank_turn == 0 || is_ordinary {
            self.bank().await;
        }
        let answers_in_preview = is_ordinary || self.random.random();
        let questions = self.import(export, answers_in_preview).await;
        if bank_turn == 1 {
            self.bank().await;
        }
        if !is_ordinary && self.random.random() {
            self.answer(None).await;
        }
        questions
    }

    async fn act(&mut self) {
        let (trader, today) = (*self.truth.survivors().choose(&mut self.random).unwrap(), self.today());
        let (choice, random) = (self.random.random_range(0..40), &mut self.random);
        match choice {
            0..=4 => self.truth.bill(trader, amount(random), today),
            5..=7 if self.truth.owes(trader) > 0 && today >= self.banked_to => {
                let invoice =
                    self.truth.invoices_of(trader).into_iter().filter(|&it| self.truth.due(it) > 0).collect::<Vec<_>>();
                let invoice = invoice.choose(random).copied();
                let kept = invoice.filter(|_| random.random()).map_or(amount(random), |it| self.truth.due(it));
                let how = How::Transfer { invoice: invoice.filter(|_| random.random()), is_told: false };
                self.truth.money.push(Money { trader, date: today, how, kept });
                self.count("Customers", "transfer");
                self.note(format!(
                    "Trader{trader}x transfers {kept}, {}",
                    bookkeeper::label(self.truth.money.len() - 1)
                ));
                if self.random.random_ratio(1, 3) {
                    self.record(self.truth.money.len() - 1).await;
                }
            }
            8..=19 => {
                let waiting = self
                    .truth
                    .money_of(trader)
                    .into_iter()
                    .filter(|&it| self.truth.entered(it) != self.truth.money[it].kept.max(0));
                if let Some(&money) = waiting.collect::<Vec<_>>().choose(random) {
                    self.truth.enter(money, random);
                    self.count("The bookkeeper", "enter a payment, a bounce or a refund");
                }
            }
            20 => self.truth.apply_credits(trader, random),
            21..=22 => self.take_back(trader).await,
            23 => drop(self.world.authorise(&self.truth.traders[trader].id, json!({})).await),
            _ => self.collect(trader).await,
        }
    }

    async fn collect(&mut self, trader: usize) {
        let (customer, today) = (self.account(trader).await.customer, self.today());
        let random = &mut self.random;
        let cents = *[customer.collectable_cents.0, customer.balance_cents.0, amount(random)].choose(random).unwrap();
        let tool = *[Tool::ChargeNow, Tool::SchedulePayment, Tool::SchedulePayment, Tool::CreatePaymentPlan]
            .choose(random)
            .unwrap();
        let date = add_days(today, random.random_range(1..15));
        let terms = match tool {
            Tool::ChargeNow => json!({ "amountCents": cents }),
            Tool::SchedulePayment => json!({ "amountCents": cents, "date": date }),
            _ => json!({ "totalAmountCents": cents, "startDate": date, "instalments": 3, "frequency": "weekly" }),
        };
        let asked = json!({
            "payerId": customer.id, "agreedBy": "The customer", "idempotencyKey": random.random::<u64>().to_string(),
            "description": if random.random_ratio(1, 10) { "Plumbing #insufficient-funds" } else { "Plumbing" },
        });
        let answer = self
            .call(tool.as_str(), self.world.engine.call_tool(&self.agent, tool, object(merged(asked, terms))))
            .await;
        self.count("Answers to money calls", answer.as_ref().map_or_else(Refusal::reason, |_| "allowed"));
        if let Ok(result) = answer {
            self.note(format!("Trader{trader}x on {today}: {}", result["summary"]));
        }
    }

    /// A late bounce, or a refund.
    async fn take_back(&mut self, trader: usize) {
        let mut settled = self.world.simulator.payments();
        settled.retain(|it| it.status == "settled" && it.payer_id == self.truth.traders[trader].pinch_id);
        let Some(debit) = settled.choose(&mut self.random) else { return };
        let (engine, cents) = (&self.world.engine, debit.amount.0 / 4);
        let ours =
            self.call("look at a payment", engine.books.payment(OWNER, &debit.id.as_str().into())).await.unwrap();
        // A refund of money that is waiting as credit forgives nothing.
        let is_goodwill = self.truth.traders[trader].gets_goodwill && ours.unallocated_cents.0 == 0;
        if self.random.random() || self.refunded.contains_key(&debit.id) {
            self.world.simulator.dishonour(&debit.id, "insufficient-funds").await.unwrap();
            self.count("Customers", "late bounce");
            self.note(format!("Trader{trader}x: {} bounces late", debit.amount));
        } else {
            let asked = object(
                json!({ "paymentId": debit.id, "amountCents": cents, "reason": "Asked", "reopen": !is_goodwill }),
            );
            if self.call("refund", engine.call::<Refund>(OWNER, &asked)).await.is_ok() {
                self.refunded.insert(debit.id.clone(), if is_goodwill { (0, cents) } else { (cents, 0) });
                self.note(format!("Trader{trader}x: {cents} of {} is refunded, goodwill {is_goodwill}", debit.amount));
            }
        }
        self.world.wait_minutes(3).await;
        self.hear_from_pinch();
    }

    /// Brings the truth into line with what the banks have done.
    fn hear_from_pinch(&mut self) {
        for debit in self.world.simulator.payments() {
            let (how, (reopened, _)) =
                (How::Debit(debit.id.clone()), self.refunded.get(&debit.id).copied().unwrap_or_default());
            let kept = if is_collected(&debit) { debit.amount.0 } else { 0 } - reopened;
            let payer = self.truth.traders.iter().position(|it| it.pinch_id == debit.payer_id).unwrap();
            let (trader, date) = (self.truth.survivor(payer), self.today());
            match self.truth.money.iter_mut().find(|money| money.how == how) {
                Some(money) => money.kept = kept,
                None if kept > 0 => {
                    self.note(format!("Trader{trader}x: {kept} is collected"));
                    self.truth.money.push(Money { trader, date, how, kept });
                }
                None => {}
            }
        }
    }

    /// Sees through what Pinch failed to answer, checks, and lets a day pass. Pinch may then fail again.
    async fn next_day(&mut self) {
        self.world.simulator.clear_faults();
        self.world.wait_minutes(6).await;
        self.hear_from_pinch();
        self.check_evidence().await;
        self.world.wait_minutes(24 * 60 - 6).await;
        self.hear_from_pinch();
        let effect = *[Effect::HangUp, Effect::HandleThenHangUp, Effect::Status(503)].choose(&mut self.random).unwrap();
        match self.random.random_range(0..8) {
            0 => self.world.simulator.inject(Fault::new("POST", "payments", effect)),
            1 => self.world.simulator.inject(Fault::new("DELETE", "", effect)),
            _ => {}
        }
    }

    async fn month_end(&mut self) {
        for money in 0..self.truth.money.len() {
            self.truth.enter(money, &mut self.random);
        }
        self.truth.survivors().into_iter().for_each(|trader| self.truth.apply_credits(trader, &mut self.random));
        self.bank().await;
        self.import(Export::Everything, true).await;
        // An answer may bring one more question.
        self.answer(None).await;
        self.answer(None).await;
        self.check_exact(self.truth.survivors()).await;
        self.next_day().await;
    }
}
