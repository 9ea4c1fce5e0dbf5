//! Chooses acts from the seed.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use settlemate_domain::Tool;
use settlemate_simulator::PaymentRecord;

use super::acts::{Act, Amount, Collect};
use super::model::{Customer, Habit, Switch, is_collected};
use super::run::Run;

impl Switch {
    /// Begins a change, unless one is under way, and returns whether it is to on.
    fn flip(&mut self, may_turn_on: bool) -> Option<bool> {
        if self.is_changing {
            return None;
        }
        let turns_on = may_turn_on && !self.is_on;
        *self = Self { is_on: false, is_changing: true };
        Some(turns_on)
    }
}

impl Run {
    /// `None` where the choice does not suit the customer, or finds nothing to act on.
    pub fn choose(&self, random: &mut StdRng, at_pinch: &[PaymentRecord]) -> Option<Act> {
        let (agents, customers) = (self.model.borrow().agents.len(), self.model.borrow().customers.len());
        let (agent, customer) = (random.random_range(0..agents), random.random_range(0..customers));
        let (cents, number) = (random.random_range(300..30_000), self.serial());
        let choice = random.random_range(0..100);
        if choice == 0 {
            return self.export(random);
        }
        let mut model = self.model.borrow_mut();
        // Short pauses, so that most calls get further than the first check.
        if model.agents[agent].paused.is_on && random.random_ratio(1, 8) {
            return Some(Act::Pause { agent, is_on: model.agents[agent].paused.flip(false)? });
        }
        let asks = model.asks.len();
        let them = &mut model.customers[customer];
        let is_billed_here = them.habit != Habit::Imported;
        let theirs = |wanted: fn(&PaymentRecord) -> bool| -> Vec<&PaymentRecord> {
            at_pinch.iter().filter(|payment| payment.payer_id == them.pinch_id && wanted(payment)).collect()
        };
        Some(match choice {
            1..=47 => Act::Collect(collect(random, agent, customer, is_billed_here)),
            48..=55 => {
                Act::Ask(Some(random.random_range(0..=asks)).filter(|ask| *ask < asks && model.asks[*ask].has_key())?)
            }
            56..=63 => Act::Read { agent, customer, tool: *[Tool::ListOverdue, Tool::GetAgentLimits].choose(random)? },
            64..=66 => Act::CancelPlan { agent, customer },
            67..=69 => Act::CancelDebit { pinch_id: theirs(|it| it.status == "scheduled").choose(random)?.id.clone() },
            70..=80 if is_billed_here => Act::Invoice { customer, cents, number },
            81..=84 if is_billed_here => Act::Transfer { customer, cents: cents / 2, number },
            85..=86 if them.habit == Habit::Voided => {
                let at = (0..them.invoices.len()).choose(random)?;
                let (invoice_id, cents) = them.invoices.swap_remove(at);
                Act::Void { customer, invoice_id, cents }
            }
            85..=91 if them.habit == Habit::Refunded => {
                let payment = *theirs(is_collected).choose(random)?;
                let cents = *[payment.amount.0, payment.amount.0 / 2].choose(random)?;
                Act::Refund { pinch_id: payment.id.clone(), cents, reopens: random.random(), number }
            }
            87..=91 if them.link.is_some() => {
                Act::PayByCard { customer, cents: cents / 2, comes_back: random.random() }
            }
            92..=95 => Act::Hold { customer, is_on: them.held.flip(random.random_ratio(1, 6))? },
            96..=98 => match them.withdrawn.flip(random.random_ratio(1, 6))? {
                true => Act::Withdraw { customer },
                false => Act::Authorise { customer },
            },
            99 => Act::Pause { agent, is_on: model.agents[agent].paused.flip(random.random_ratio(1, 4))? },
            _ => return None,
        })
    }

    /// The accounts take in some transfers, catch up with Pinch for some customers, and are exported.
    fn export(&self, random: &mut StdRng) -> Option<Act> {
        if self.model.borrow().is_importing {
            return None;
        }
        for them in self.model.borrow_mut().customers.iter_mut().filter(|them| them.habit == Habit::Imported) {
            // If the last import failed, its transfer must not vanish in an export that shows nothing owing.
            let is_told = them.transferred == them.transferred_in_accounts;
            if random.random() && (is_told || them.billed > them.transferred_in_accounts + them.collected) {
                them.debited_in_accounts = them.collected;
            }
            // No export shows less than nothing owing.
            let transfer = 100 * random.random_range(1..100);
            if random.random_ratio(1, 3) && transfer < them.owing_in_accounts() {
                them.transferred_in_accounts += transfer;
            }
        }
        Some(self.accounts())
    }

    pub fn accounts(&self) -> Act {
        let mut model = self.model.borrow_mut();
        model.is_importing = true;
        let imported = || model.customers.iter().enumerate().filter(|(_, them)| them.habit == Habit::Imported);
        let dollars = |cents: i64| settlemate_domain::Cents(cents).plain();
        let row = |(index, them): (usize, &Customer)| {
            let owing = them.owing_in_accounts();
            format!("Customer {index},A-{index},15/02/2027,{},{}\n", dollars(them.billed), dollars(owing))
        };
        let rows: String = imported().map(row).collect();
        Act::Import {
            csv: format!("Customer,Invoice Number,Due Date,Amount,Amount Due\n{rows}"),
            transfers: imported().map(|(index, them)| (index, them.transferred_in_accounts)).collect(),
        }
    }
}

fn collect(random: &mut StdRng, agent: usize, customer: usize, is_billed_here: bool) -> Collect {
    let some = Amount::Cents(random.random_range(300..12_000));
    let all = *[Amount::Balance, Amount::Collectable].choose(random).unwrap();
    let (tool, amount) = match random.random_range(0..10) {
        0..=2 => (Tool::ChargeNow, some),
        3 => (Tool::ChargeNow, all),
        4 => (Tool::SchedulePayment, some),
        5 => (Tool::SchedulePayment, all),
        6 => (Tool::CreatePaymentPlan, Amount::Overdue),
        7 => (Tool::CreatePaymentPlan, all),
        8 if is_billed_here => (Tool::CreateInvoice, some),
        _ => (Tool::ChargeNow, Amount::Cents(random.random_range(20_000..90_000))),
    };
    let is_plan = tool == Tool::CreatePaymentPlan;
    Collect {
        agent: random.random_ratio(19, 20).then_some(agent),
        customer,
        tool,
        amount,
        days_ahead: random.random_range(1..15),
        instalments: if is_plan { random.random_range(2..=3) } else { 1 },
        fate: match random.random_range(0..40) {
            0..=3 => "#insufficient-funds",
            4 => "#invalid-account",
            _ => "",
        },
        has_key: is_plan || tool == Tool::CreateInvoice || random.random_ratio(4, 5),
        copies: *[1, 1, 1, 1, 2, 3].choose(random).unwrap(),
    }
}
