//! The promises, judged from Pinch's books and the model. SettleMate's own books are only ever the accused.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use settlemate_domain::Tool;
use settlemate_engine::Actor;
use settlemate_engine::books::customers::ShowCustomer;
use settlemate_simulator::{PaymentRecord, RefundRecord, RefundStatus};

use super::model::{Customer, Habit, Model, is_collected, is_live, labelled};
use super::run::Run;

/// Each query finds what should not be left once every debit has run its course.
const LEFTOVERS: [&str; 6] = [
    "SELECT id || ' ' || state FROM payments WHERE is_pending",
    "SELECT id FROM invoices WHERE pending_cents > 0",
    "SELECT id || ' ' || state FROM plans WHERE state IN ('pending', 'active', 'cancelling')",
    "SELECT id || ' ' || step FROM requests WHERE step IN ('replacing', 'sending', 'searching')",
    "SELECT id || ' ' || state FROM reversals WHERE state NOT IN ('completed', 'failed')",
    "SELECT kind || ' ' || subject FROM jobs WHERE failures > 0",
];
const ALLOWED: &str = "SELECT agent_id || ' ' || amount_cents || ' ' || result_id || ' ' || params FROM audit
    WHERE outcome = 'allowed' AND tool IN ('charge_now', 'schedule_payment', 'create_payment_plan', 'create_invoice')";
const DECLINED: &str = "SELECT agent_id FROM audit WHERE outcome = 'declined'";

struct AtPinch {
    payments: Vec<PaymentRecord>,
    refunds: Vec<RefundRecord>,
}

/// One customer's position.
#[derive(Debug)]
struct Debt {
    /// The most that can be left to pay, after every debit that Pinch has taken or may take.
    left: i64,
    /// All that has ever come off it other than by a debit.
    lowered: i64,
}

fn sum<'a>(payments: impl IntoIterator<Item = &'a PaymentRecord>) -> i64 {
    payments.into_iter().map(|payment| payment.amount.0).sum()
}

impl AtPinch {
    fn by_ask(&self) -> BTreeMap<usize, Vec<&PaymentRecord>> {
        let mut by_ask: BTreeMap<usize, Vec<&PaymentRecord>> = BTreeMap::new();
        for payment in &self.payments {
            match labelled(&payment.description) {
                Some(number) => by_ask.entry(number).or_default().push(payment),
                None => assert!(payment.description.starts_with("Payment to"), "no one asked for {payment:?}"),
            }
        }
        by_ask
    }

    fn of(&self, customer: &Customer) -> Vec<&PaymentRecord> {
        self.payments.iter().filter(|payment| payment.payer_id == customer.pinch_id).collect()
    }

    fn debt(&self, model: &Model, customer: &Customer) -> Debt {
        let theirs = self.of(customer);
        // An agent's invoice stands if its debit was ever set up.
        let asks: BTreeSet<usize> = theirs.iter().filter_map(|payment| labelled(&payment.description)).collect();
        let raised = asks.iter().map(|number| &model.asks[*number]).filter(|ask| ask.tool == Tool::CreateInvoice);
        let billed = customer.billed - customer.voided + raised.map(|ask| ask.total).sum::<i64>();
        let by_card = sum(theirs.iter().copied().filter(|payment| labelled(&payment.description).is_none()));

        let (mut refunded, mut lowered) = (0, customer.transferred + customer.voided + by_card);
        for refund in self.refunds.iter().filter(|refund| theirs.iter().any(|it| it.id == refund.payment_id)) {
            // Any refund may be of money that was being held for them, which they no longer have here.
            if refund.status == RefundStatus::Failed {
                lowered += refund.amount.0;
            } else if refund.reason.starts_with("Reopened") || customer.transferred > 0 {
                refunded += refund.amount.0;
            }
        }
        let taken = sum(theirs.into_iter().filter(|payment| is_live(payment)));
        Debt { left: billed + refunded - customer.transferred - taken, lowered }
    }

    fn check_requests(&self, model: &Model) {
        for (number, payments) in self.by_ask() {
            let ask = &model.asks[number];
            let live: Vec<&PaymentRecord> = payments.into_iter().filter(|payment| is_live(payment)).collect();
            let is_once = live.len() <= ask.instalments && sum(live.iter().copied()) <= ask.total;
            assert!(is_once, "nothing moves twice, but {} became {live:#?}", ask.arguments);
            assert!(live.is_empty() || !ask.days.is_empty(), "a refusal moves nothing, but there is {live:#?}");
            let is_as_asked = |payment: &&PaymentRecord| {
                let them = &model.customers[ask.customer];
                payment.payer_id == them.pinch_id && payment.amount.0 <= ask.total
            };
            assert!(
                live.iter().all(is_as_asked),
                "a debit is no more than was asked for, but {} became {live:#?}",
                ask.arguments
            );
        }
        for ask in model.asks.iter().filter(|ask| ask.has_key()) {
            assert!(ask.results.len() <= 1, "a key has one result, but {} had {:?}", ask.arguments, ask.results);
        }
        let reasons: BTreeSet<&String> = self.refunds.iter().map(|refund| &refund.reason).collect();
        assert!(reasons.len() == self.refunds.len(), "nothing moves twice, but the refunds are {:#?}", self.refunds);
    }

    fn check_limits(&self, model: &Model) {
        let (mut days, mut months) = (BTreeMap::<(usize, Date), i64>::new(), BTreeMap::<(usize, Date), i64>::new());
        for (number, payments) in self.by_ask() {
            let ask = &model.asks[number];
            let Some(index) = ask.agent else { continue };
            let agent = &model.agents[index];
            let is_small = |payment: &&PaymentRecord| payment.amount.0 <= agent.per_transaction;
            assert!(payments.iter().all(is_small), "no limit is passed, but {payments:#?} is over the one for a debit");
            // One that got no answer on two days could have been allowed on either.
            let Some(day) = ask.days.first().filter(|_| ask.days.len() == 1) else { continue };
            // A payment that is refunded whole before its payout gives its allowance back.
            let is_refunded = |it: &PaymentRecord| self.refunds.iter().any(|refund| refund.payment_id == it.id);
            let spent = sum(payments.into_iter().filter(|it| is_live(it) && !is_refunded(it)));
            for (totals, period, limit) in
                [(&mut days, *day, agent.daily), (&mut months, day.first_of_month(), agent.monthly)]
            {
                let total = totals.entry((index, period)).or_default();
                *total += spent;
                assert!(*total <= limit, "no limit is passed, but agent {index} has {total} of {limit} from {period}");
            }
        }
    }
}

impl Run {
    fn at_pinch(&self) -> AtPinch {
        AtPinch { payments: self.world.simulator.every_payment(), refunds: self.world.simulator.refunds() }
    }

    /// For a moment when SettleMate has had the time to finish everything.
    pub fn check_pinchs_books(&self) {
        let (at_pinch, mut model) = (self.at_pinch(), self.model.borrow_mut());
        at_pinch.check_requests(&model);
        at_pinch.check_limits(&model);
        for index in 0..model.customers.len() {
            let debt = at_pinch.debt(&model, &model.customers[index]);
            let them = &mut model.customers[index];
            let (theirs, excess) = (at_pinch.of(them), (-debt.left).max(0));
            let story = || format!("{} {:?}, who has {debt:?} after {theirs:#?}", them.id, them.habit);
            // Money that comes another way can overtake a debit that the bank already has. Nothing else excuses one.
            let excused = them.last_excess + debt.lowered - them.last_lowered;
            assert!(excess <= excused, "no one is debited more than they owe, but there is {}", story());

            let waiting: Vec<_> = theirs.iter().filter(|payment| payment.status == "scheduled").collect();
            assert!(
                waiting.is_empty() || excess == 0,
                "a debit that would take too much stops, but not for {}",
                story()
            );
            let is_barred = them.held.is_on || them.withdrawn.is_on;
            assert!(waiting.is_empty() || !is_barred, "a hold or a withdrawal stops debits, but not for {}", story());
            let is_cancelled = waiting.iter().any(|payment| self.cancelled.borrow().contains(&payment.id));
            assert!(!is_cancelled, "a cancelled debit stops, but not for {}", story());
            them.collected = sum(theirs.into_iter().filter(|payment| is_collected(payment)));
            (them.last_excess, them.last_lowered) = (excess, debt.lowered);
        }
        let errors = self.counts.borrow().of("Internal errors");
        assert!(errors == 0, "only a crash causes an internal error, but there were {errors}");
    }

    /// For the end, when every debit has run its course.
    pub async fn check_our_books(&self) {
        let left = self.world.database.texts(&LEFTOVERS).await;
        assert!(left.iter().all(Vec::is_empty), "no hold is left, but there is {left:?}");
        self.check_audit().await;

        let (at_pinch, model) = (self.at_pinch(), self.model.take());
        for them in &model.customers {
            let account = self
                .world
                .engine
                .run(&Actor::AdminKey, ShowCustomer { payer_id: them.id.as_str().into() })
                .await
                .unwrap();
            let (ours, debt) = (account.customer.balance_cents.0 - account.credit_cents.0, at_pinch.debt(&model, them));
            let is_right = match them.habit {
                Habit::Plain | Habit::Voided => ours == debt.left,
                // No one answers questions here, or says what a refund forgave. The bookkeeper's simulation does.
                Habit::Refunded | Habit::Imported => ours - account.doubt_cents.0 <= debt.left.max(0),
            };
            let (id, habit, theirs) = (&them.id, them.habit, at_pinch.of(them));
            assert!(
                is_right,
                "a balance is what is owed, but {id} {habit:?} has {ours} for {debt:?} after {theirs:#?}"
            );
        }
    }

    async fn check_audit(&self) {
        let [allowed, declined] = &self.world.database.texts(&[ALLOWED, DECLINED]).await[..] else { unreachable!() };
        let (at_pinch, model) = (self.at_pinch(), self.model.borrow());
        let mut entries: BTreeMap<usize, Vec<&String>> = BTreeMap::new();
        allowed.iter().for_each(|entry| entries.entry(labelled(entry).unwrap()).or_default().push(entry));
        let debited = at_pinch.by_ask();
        for (number, ask) in model.asks.iter().enumerate() {
            let asker = ask.agent.map_or(Actor::AdminKey.id(), |agent| model.agents[agent].actor.id());
            let result = ask.results.first().filter(|_| ask.has_key());
            let start = format!("{asker} {} {}", ask.total, result.map_or("", String::as_str));
            let entries = entries.remove(&number).unwrap_or_default();
            let is_audited = entries.iter().any(|entry| entry.starts_with(&start));
            let must_be = result.is_some() || debited.contains_key(&number);
            assert!(is_audited || !must_be, "every debit is audited, but {} has {entries:?}", ask.arguments);
            assert!(entries.len() <= 1 || !ask.has_key(), "a key is allowed once, but there are {entries:?}");
        }
        for agent in &model.agents {
            let (audited, told) = (declined.iter().filter(|id| *id == agent.actor.id()).count() as u64, agent.declines);
            assert!(
                (told..=told + agent.unanswered).contains(&audited),
                "every decline is audited, but {audited} of {told} are"
            );
        }
    }
}
