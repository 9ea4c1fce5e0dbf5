//! An owner who imports, uploads statements, and answers every question truthfully.

use std::collections::BTreeMap;

use rand::RngExt;
use settlemate_domain::Tool;
use settlemate_domain::books::{BankLineState, Customer};
use settlemate_domain::id::PaymentId;
use settlemate_domain::json::object;
use settlemate_domain::ledger::{Answers, LineKind, Question, QuestionKind, QuestionLine};
use settlemate_engine::books::bank::ListBankLines;
use settlemate_engine::books::bank::deciding::ConfirmBankLine;
use settlemate_engine::books::customers::{ListCustomers, MergeCustomers, ShowCustomer};
use settlemate_engine::books::import::{Decisions, List};
use settlemate_engine::books::payments::RecordPayment;
use settlemate_engine::books::questions::{AnswerQuestions, ListQuestions};

use super::bookkeeper::{Export, label, labelled};
use super::truth::{How, Truth, number};
use super::{Business, OWNER};
use crate::support::exports::reading;
use crate::support::json;

impl Business {
    fn trader_with(&self, id: &str) -> usize {
        self.truth
            .survivor(self.truth.traders.iter().position(|trader| trader.id == id).expect("one record for a trader"))
    }

    /// The money that a payment of SettleMate's stands for.
    async fn money_behind(&self, id: &PaymentId) -> Option<usize> {
        let mut payment = self.call("look at a payment", self.world.engine.books.payment(OWNER, id)).await.unwrap();
        while let Some(origin) = &payment.origin_id {
            payment = self.call("look at a payment", self.world.engine.books.payment(OWNER, origin)).await.unwrap();
        }
        match payment.pinch_id {
            Some(pinch_id) => self.truth.money.iter().position(|money| money.how == How::Debit(pinch_id.clone())),
            None => labelled(&payment.description),
        }
    }

    /// `None` where the owner cannot tell yet. `then` is how things stood when the trader's latest file was exported,
    /// or an earlier one if the line asks whether that one had allowed for a payment.
    async fn truthfully(&self, line: &QuestionLine) -> Option<bool> {
        let trader = self.trader_with(&line.customer_id);
        let latest = &self.files[&trader];
        let is_earlier = line.kind == LineKind::SamePayment && line.as_at < latest.date;
        let earlier = self.history.range(..=line.as_at).next_back().filter(|_| is_earlier);
        let then: &Truth = earlier.map_or(&latest.truth, |(_, truth)| truth);
        Some(match line.kind {
            LineKind::Renamed | LineKind::Merged => {
                line.statement.contains(&format!("as {} (", self.truth.traders[trader].name))
            }
            LineKind::LeftOut => {
                then.due(
                    (0..then.invoices.len()).find(|&it| line.statement.contains(&format!("{},", number(it)))).unwrap(),
                ) == 0
            }
            LineKind::CreditUsed => {
                !then.export(Export::Everything, line.as_at).contains(&format!(",{},", line.subject))
            }
            LineKind::NeverPaid => return then.is_caught_up(trader).then_some(true),
            kind => {
                let money = self.money_behind(&line.subject_id()).await.filter(|&money| money < then.money.len());
                let Some(money) = money else { return Some(false) };
                let (entered, kept) = (then.entered(money), |truth: &Truth| truth.money[money].kept.max(0));
                let (part, whole) = match kind {
                    LineKind::StillCounted => (entered - kept(&self.truth), line.amount_cents.0),
                    _ => (entered, kept(then)),
                };
                // Voiding an invoice can leave a part of a payment in the accounts.
                return (part <= 0 || part >= whole).then_some(part > 0);
            }
        })
    }

    async fn answers(&self, lines: &[QuestionLine]) -> BTreeMap<String, bool> {
        let mut answers = BTreeMap::new();
        for line in lines {
            let answer = self.truthfully(line).await;
            self.note(format!("  {answer:?} {} {} (doubt {})", line.customer_id, line.statement, line.doubt_cents));
            answer.inspect(|_| self.count("Lines answered", line.kind.as_str()));
            answers.extend(answer.map(|answer| (line.id.clone(), answer)));
        }
        answers
    }

    /// Answers the open lines of one question or of all, and returns how many questions that was.
    pub async fn answer(&self, only: Option<QuestionKind>) -> usize {
        let engine = &self.world.engine;
        let mut lines = self
            .call("list questions", engine.call::<ListQuestions>(OWNER, &object(json!({ "limit": 500 }))))
            .await
            .unwrap()
            .into_lines()
            .items;
        lines.retain(|line| only.is_none_or(|kind| line.kind.question() == kind));
        let answers = self.answers(&lines).await;
        lines.retain(|line| answers.contains_key(&line.id));
        let said = |word: bool| Vec::from_iter(answers.iter().filter(|(_, answer)| **answer == word).map(|(id, _)| id));
        if !answers.is_empty() {
            let asked = object(json!({ "yes": said(true), "no": said(false) }));
            self.call("answer", engine.call::<AnswerQuestions>(OWNER, &asked)).await.unwrap();
        }
        Question::group(&lines).len()
    }

    /// Returns how many questions its preview asked, if they were answered there.
    pub async fn import(&mut self, export: Export, answers_in_preview: bool) -> usize {
        let (csv, today) = (self.truth.export(export, self.today()), self.today());
        if !(0..self.truth.invoices.len()).any(|invoice| export.lists(&self.truth, invoice)) {
            return 0;
        }
        self.note(format!("import {export:?} on {today}\n{csv}"));
        self.count("Imports", export.name());
        self.take_as_evidence(export);
        let (engine, mut decisions) = (&self.world.engine, Decisions { is_current: true, ..Decisions::default() });
        let mut questions = 0;
        if answers_in_preview {
            let preview = self
                .call("preview", engine.books.preview_import(OWNER, &reading(&csv).export, decisions.clone()))
                .await;
            let mut lines = preview.unwrap().summary.questions;
            decisions.answers = Answers { by_id: self.answers(&lines).await, ..Answers::default() };
            lines.retain(|line| decisions.answers.by_id.contains_key(&line.id));
            questions = Question::group(&lines).len();
        }
        let summary =
            self.call("import", engine.books.import(OWNER, reading(&csv), decisions, |_| ())).await.unwrap().summary;
        // A rename that waits would leave the model with two records for one trader.
        self.answer(Some(QuestionKind::Identity)).await;

        let mut here = 0;
        for record in self.records().await {
            let account = self
                .call("look at an account", engine.run(OWNER, ShowCustomer { payer_id: record.id.clone() }))
                .await
                .unwrap();
            here += account.customer.balance_cents.0 - account.credit_cents.0;
        }
        let gap = summary.tally(List::Differences).cents.0;
        assert!(
            here - summary.owing.0 == gap,
            "the differences add up, but {gap} is not {here} less {}:\n{}",
            summary.owing,
            self.diary.borrow().join("\n")
        );
        self.merge_the_rest().await;
        if export == Export::Everything {
            self.check_caught_up().await;
        }
        questions
    }

    async fn records(&self) -> Vec<Customer> {
        let page = self
            .call("list customers", self.world.engine.call::<ListCustomers>(OWNER, &object(json!({}))))
            .await
            .unwrap();
        page.payers.into_iter().map(|row| row.customer).collect()
    }

    /// A file cannot show that a customer with no invoices has been merged or renamed, so the owner says so.
    async fn merge_the_rest(&self) {
        for record in self.records().await {
            let trader =
                self.truth.survivor(record.name.split_at("Trader".len()).1.split_once('x').unwrap().0.parse().unwrap());
            if self.account(trader).await.customer.id != record.id {
                let asked = object(json!({ "payerId": record.id, "intoPayerId": self.truth.traders[trader].id }));
                self.call("merge", self.world.engine.call::<MergeCustomers>(OWNER, &asked)).await.unwrap();
            }
        }
    }

    /// Two customers who both have a plan cannot be merged.
    pub async fn end_plans_of_the_merged(&self) {
        self.world.simulator.clear_faults();
        for trader in self.truth.traders.iter().filter(|trader| trader.merged_into.is_some()) {
            let account =
                self.world.engine.run(OWNER, ShowCustomer { payer_id: trader.id.as_str().into() }).await.unwrap();
            for plan in account.plans.iter().filter(|plan| plan.state.is_live() && *plan.customer_id == *trader.id) {
                let asked = object(json!({ "subscriptionId": plan.id }));
                self.call("cancel a plan", self.world.engine.call_tool(OWNER, Tool::CancelPaymentPlan, asked))
                    .await
                    .unwrap();
            }
        }
    }

    fn tell(&mut self, money: usize) {
        if let How::Transfer { is_told, .. } = &mut self.truth.money[money].how {
            *is_told = true;
        }
    }

    /// Types in a transfer that has just arrived.
    pub async fn record(&mut self, money: usize) {
        let (it, engine) = (&self.truth.money[money], &self.world.engine);
        let asked = json!({
            "payerId": self.truth.traders[it.trader].id, "kind": "transfer", "amountCents": it.kept, "date": it.date,
            "description": label(money),
        });
        self.note(format!("record {asked}"));
        self.call("record a transfer", engine.call::<RecordPayment>(OWNER, &object(asked))).await.unwrap();
        self.tell(money);
    }

    /// Uploads the statement, and confirms each credit that is not in the books already.
    pub async fn bank(&mut self) {
        let (statement, engine) = (self.truth.statement(self.banked_to), self.world.engine.clone());
        self.banked_to = self.today().tomorrow().unwrap();
        if statement.is_empty() {
            return;
        }
        self.world.run_jobs().await;
        self.note(format!("statement\n{statement}"));
        self.call(
            "add a statement",
            engine.books.add_statement(OWNER, "bank.csv".into(), statement.clone().into_bytes()),
        )
        .await
        .unwrap();
        let waiting =
            object(json!({ "status": [BankLineState::Likely, BankLineState::Possible, BankLineState::Unmatched] }));
        while let Some(line) =
            self.call("list credits", engine.call::<ListBankLines>(OWNER, &waiting)).await.unwrap().lines.pop()
        {
            let id = &self.truth.traders[self.truth.money[labelled(&line.description).unwrap()].trader].id;
            let is_suggested =
                line.customer_id.as_deref().is_some_and(|it| self.trader_with(it) == self.trader_with(id));
            let asked = match is_suggested && self.random.random_ratio(4, 5) {
                true => json!({ "lineId": line.id }),
                false => json!({ "lineId": line.id, "payerId": id }),
            };
            self.note(format!("confirm {asked} {} ({})", line.description, line.why));
            self.call("confirm a credit", engine.call::<ConfirmBankLine>(OWNER, &object(asked))).await.unwrap();
            self.world.run_jobs().await;
        }
        statement.lines().for_each(|line| self.tell(labelled(line).unwrap()));
    }
}

impl Export {
    fn name(self) -> &'static str {
        match self {
            Self::Everything => "everything",
            Self::UnpaidOnly => "unpaid only",
            Self::Filtered(_) => "filtered",
            Self::Report => "aged report",
        }
    }
}
