//! What SettleMate may take, judged from the evidence that it was given, and what it must end up with.

use std::rc::Rc;

use jiff::civil::Date;
use settlemate_domain::books::Payment;
use settlemate_domain::json::object;
use settlemate_engine::books::customers::ShowCustomer;
use settlemate_engine::books::payments::ListCustomerPayments;

use super::bookkeeper::Export;
use super::truth::{How, Truth};
use super::{Business, OWNER};
use crate::support::json;

/// The latest file that had a trader in it.
pub struct File {
    pub truth: Rc<Truth>,
    pub date: Date,
}

impl Business {
    pub fn take_as_evidence(&mut self, export: Export) {
        let truth = Rc::new(self.truth.clone());
        self.history.insert(self.today(), truth.clone());
        for trader in truth.survivors().into_iter().filter(|&trader| export.covers(trader)) {
            self.files.insert(trader, File { truth: truth.clone(), date: self.today() });
        }
        for (index, bill) in truth.invoices.iter().enumerate() {
            let total = if bill.is_void { 0 } else { bill.total };
            if export == Export::Report {
                // It gives no totals, so the owner's answers about it may bring in any invoice as it really is.
                let known = self.billed.get(&index).map_or(0, |(_, total)| *total);
                self.billed.insert(index, (bill.trader, known.max(total)));
            } else if export.lists(&truth, index) {
                self.billed.insert(index, (bill.trader, total));
            }
        }
    }

    pub async fn account(&self, trader: usize) -> settlemate_domain::report::CustomerAccount {
        self.call(
            "look at an account",
            self.world.engine.run(OWNER, ShowCustomer { payer_id: self.truth.traders[trader].id.as_str().into() }),
        )
        .await
        .unwrap()
    }

    /// The most that is owed by the invoices that SettleMate has seen, less the money that it has taken or been told of.
    fn allowed_by_own_records(&self, trader: usize) -> i64 {
        let billed =
            self.billed.values().filter(|(whose, _)| self.truth.survivor(*whose) == trader).map(|(_, total)| total);
        let money = self.truth.money_of(trader).into_iter().map(|it| &self.truth.money[it]);
        let known = money.filter(|money| matches!(money.how, How::Debit(_) | How::Transfer { is_told: true, .. }));
        billed.sum::<i64>() - known.map(|money| money.kept).sum::<i64>()
    }

    /// The most that is owed by the latest file, given what has been paid or has bounced since it was exported.
    fn allowed_by_file(&self, trader: usize) -> i64 {
        let File { truth: then, date } = &self.files[&trader];
        let since = |money: usize| {
            let (now, was) = (&self.truth.money[money], then.money.get(money));
            match now.how {
                How::Debit(_) if let Some(was) = was => (now.kept - then.entered(money).max(was.kept)).min(0),
                How::Debit(_) => now.kept,
                How::Transfer { is_told: true, .. } if now.date > *date => now.kept,
                _ => 0,
            }
        };
        then.shown(trader) - self.truth.money_of(trader).into_iter().map(since).sum::<i64>()
    }

    /// What is waiting at Pinch, with all that an agent could add to it, is within every piece of evidence.
    pub async fn check_evidence(&self) {
        let at_pinch = self.world.simulator.payments();
        for trader in self.truth.survivors() {
            let is_theirs = |payer: &String| {
                self.truth.survivor(self.truth.traders.iter().position(|it| it.pinch_id == *payer).unwrap()) == trader
            };
            let sum = |status: &str| -> i64 {
                at_pinch.iter().filter(|it| it.status == status && is_theirs(&it.payer_id)).map(|it| it.amount.0).sum()
            };
            let asked = sum("scheduled") + self.account(trader).await.customer.collectable_cents.0;
            for (evidence, allowed) in
                [("our own records", self.allowed_by_own_records(trader)), ("the file", self.allowed_by_file(trader))]
            {
                let allowed = (allowed - sum("processing")).max(0);
                assert!(
                    asked <= allowed,
                    "no one is debited more than the evidence allows, but {asked} is over {allowed} by {evidence} for {}",
                    self.story(trader).await
                );
            }
        }
    }

    /// After a full export, for each trader whose accounts have caught up and who has no question open.
    pub async fn check_caught_up(&self) {
        for trader in self.truth.survivors().into_iter().filter(|&trader| self.truth.is_caught_up(trader)) {
            if self.account(trader).await.questions.is_empty() {
                self.check_exact([trader]).await;
            }
        }
    }

    /// For when the accounts have caught up, and every question has been answered.
    pub async fn check_exact(&self, traders: impl IntoIterator<Item = usize>) {
        for trader in traders {
            let (account, truth) = (self.account(trader).await, self.truth.owes(trader));
            let ours = (account.customer.balance_cents.0, account.credit_cents.0);
            let is_exact = ours == (truth.max(0), (-truth).max(0)) && account.questions.is_empty();
            assert!(
                is_exact,
                "every account equals the truth, but {ours:?} is not {truth} for {}",
                self.story(trader).await
            );
            self.count("Checks", "an account was exact");
        }
    }

    /// All that bears on one trader, for whoever has to find out what went wrong.
    async fn story(&self, trader: usize) -> String {
        let (id, mark) = (self.account(trader).await.customer.id, format!("Trader{trader}x"));
        let payments = self
            .world
            .engine
            .call::<ListCustomerPayments>(OWNER, &object(json!({ "payerId": id })))
            .await
            .unwrap()
            .payments;
        let diary = self.diary.borrow();
        let is_theirs = |line: &&str| {
            line.contains(&mark) || line.contains(&*id) || !(line.contains("Trader") || line.contains("cus_"))
        };
        let told: Vec<&str> = diary.iter().flat_map(|note| note.lines()).filter(is_theirs).collect();
        let payment = |it: &Payment| {
            let amounts = [it.amount_cents, it.value(), it.counted_cents, it.unreversed_cents].map(|cents| cents.0);
            format!("{} {} {} {amounts:?} {}\n", it.debit_date, it.kind, it.state, it.description)
        };
        format!("{id}:\n{}\n{}", told.join("\n"), payments.iter().map(payment).collect::<String>())
    }
}
