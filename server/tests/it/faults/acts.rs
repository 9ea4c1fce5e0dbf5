//! What agents, the owner and customers do. Each act can be sent again, as a client does when it gets no answer.

use settlemate_connectors::pinch::Event;
use settlemate_domain::calendar::add_days;
use settlemate_domain::json::object;
use settlemate_domain::{ErrorCode, Refusal, Tool};
use settlemate_engine::Actor;
use settlemate_engine::books::customers::{ShowCustomer, UpdateCustomer};
use settlemate_engine::books::import::Decisions;
use settlemate_engine::books::invoices::{RaiseInvoice, VoidInvoice};
use settlemate_engine::books::payments::RecordPayment;
use settlemate_engine::collecting::authorities::{RecordAuthority, WithdrawAuthority};
use settlemate_engine::collecting::cancel_debit::CancelDebit;
use settlemate_engine::collecting::refund::Refund;
use settlemate_engine::people::grants::UpdateGrant;
use settlemate_engine::portal::checkout::StartCheckout;
use settlemate_simulator::Card;

use super::model;
use super::model::Ask;
use super::run::Run;
use crate::support::exports::reading;
use crate::support::*;

const OWNER: &Actor = &Actor::AdminKey;
pub const OVERDUE: &str = "2027-02-15";

#[derive(Clone, Debug)]
pub enum Act {
    /// Becomes an [`Act::Ask`], sent `copies` times at once.
    Collect(Collect),
    Ask(usize),
    Read {
        agent: usize,
        customer: usize,
        tool: Tool,
    },
    CancelPlan {
        agent: usize,
        customer: usize,
    },
    CancelDebit {
        pinch_id: String,
    },
    Invoice {
        customer: usize,
        cents: i64,
        number: usize,
    },
    Void {
        customer: usize,
        invoice_id: String,
        cents: i64,
    },
    Transfer {
        customer: usize,
        cents: i64,
        number: usize,
    },
    Refund {
        pinch_id: String,
        cents: i64,
        reopens: bool,
        number: usize,
    },
    Hold {
        customer: usize,
        is_on: bool,
    },
    Withdraw {
        customer: usize,
    },
    Authorise {
        customer: usize,
    },
    Pause {
        agent: usize,
        is_on: bool,
    },
    /// The file, and each customer's transfers that it allows for.
    Import {
        csv: String,
        transfers: Vec<(usize, i64)>,
    },
    PayByCard {
        customer: usize,
        cents: i64,
        comes_back: bool,
    },
    Webhook(axum::body::Bytes),
}

#[derive(Clone, Debug)]
pub struct Collect {
    pub agent: Option<usize>,
    pub customer: usize,
    pub tool: Tool,
    pub amount: Amount,
    pub days_ahead: i16,
    pub instalments: usize,
    /// Such as `#insufficient-funds`.
    pub fate: &'static str,
    pub has_key: bool,
    pub copies: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Amount {
    Cents(i64),
    /// These are looked up first.
    Balance,
    Collectable,
    Overdue,
}

/// The server died before it answered.
struct NoAnswer;

impl Run {
    /// An act that gets no answer is kept, to be sent again.
    pub async fn perform(&self, act: Act) {
        if Box::pin(self.attempt(&act)).await.is_err() {
            self.unanswered.borrow_mut().push(act);
        }
    }

    /// One operation. `None` is a refusal.
    async fn call<T>(
        &self,
        name: &'static str,
        call: impl Future<Output = Result<T, Refusal>>,
    ) -> Result<Option<T>, NoAnswer> {
        Ok(self.call_for_reason(name, call).await?.ok())
    }

    async fn call_for_reason<T>(
        &self,
        name: &'static str,
        call: impl Future<Output = Result<T, Refusal>>,
    ) -> Result<Result<T, Refusal>, NoAnswer> {
        if self.world.has_crashed() {
            return Err(NoAnswer);
        }
        self.count("Operations", name);
        match Box::pin(call).await {
            Err(refusal) if refusal.is(ErrorCode::InternalError) => {
                if !self.world.has_crashed() {
                    println!("{name} met an internal error");
                    self.count("Internal errors", name);
                }
                Err(NoAnswer)
            }
            answer => Ok(answer),
        }
    }

    /// For what SettleMate has no reason to refuse.
    async fn insist<T>(
        &self,
        name: &'static str,
        call: impl Future<Output = Result<T, Refusal>>,
    ) -> Result<T, NoAnswer> {
        Ok(self.call_for_reason(name, call).await?.unwrap_or_else(|refusal| panic!("{name} was refused: {refusal}")))
    }

    fn payer(&self, customer: usize) -> String {
        self.model.borrow().customers[customer].id.clone()
    }

    fn actor(&self, agent: Option<usize>) -> Actor {
        agent.map_or(OWNER.clone(), |agent| self.model.borrow().agents[agent].actor.clone())
    }

    async fn account(&self, customer: usize) -> Result<settlemate_domain::report::CustomerAccount, NoAnswer> {
        self.insist(
            "look at an account",
            self.world.engine.run(OWNER, ShowCustomer { payer_id: self.payer(customer).as_str().into() }),
        )
        .await
    }

    async fn tool(&self, agent: Option<usize>, tool: Tool, asked: Value) -> Result<Result<Value, Refusal>, NoAnswer> {
        let actor = self.actor(agent);
        let answer =
            self.call_for_reason(tool.as_str(), self.world.engine.call_tool(&actor, tool, object(asked))).await;
        if let Some(agent) = agent {
            let agent = &mut self.model.borrow_mut().agents[agent];
            agent.declines += u64::from(matches!(answer, Ok(Err(Refusal::Declined(_)))));
            agent.unanswered += u64::from(answer.is_err());
        }
        answer
    }

    async fn attempt(&self, act: &Act) -> Result<(), NoAnswer> {
        let engine = &self.world.engine;
        match *act {
            Act::Collect(ref collect) => {
                let number = self.new_ask(collect).await?;
                futures::future::join_all((0..collect.copies).map(|_| self.perform(Act::Ask(number)))).await;
            }
            Act::Ask(number) => self.ask(number).await?,
            Act::Read { agent, customer, tool } => {
                let asked =
                    if tool == Tool::ListOverdue { json!({ "payerId": self.payer(customer) }) } else { json!({}) };
                drop(self.tool(Some(agent), tool, asked).await?);
            }
            Act::CancelPlan { agent, customer } => {
                if let Some(plan) = self.account(customer).await?.plans.first() {
                    drop(self.tool(Some(agent), Tool::CancelPaymentPlan, json!({ "subscriptionId": plan.id })).await?);
                }
            }
            Act::CancelDebit { ref pinch_id } => {
                let asked = object(json!({ "paymentId": pinch_id }));
                if self.call("cancel a debit", engine.call::<CancelDebit>(OWNER, &asked)).await?.is_some() {
                    self.cancelled.borrow_mut().push(pinch_id.clone());
                }
            }
            Act::Invoice { customer, cents, number } => {
                let asked = object(json!({
                    "payerId": self.payer(customer),
                    "amountCents": cents,
                    "dueDate": OVERDUE,
                    "description": "Old work",
                    "number": format!("INV-{number}"),
                }));
                let invoice = self.insist("raise an invoice", engine.call::<RaiseInvoice>(OWNER, &asked)).await?;
                let customer = &mut self.model.borrow_mut().customers[customer];
                customer.billed += cents;
                customer.invoices.push((invoice.invoice.invoice_id.into(), cents));
            }
            Act::Void { customer, ref invoice_id, cents } => {
                let asked = object(json!({ "invoiceId": invoice_id }));
                self.insist("void an invoice", engine.call::<VoidInvoice>(OWNER, &asked)).await?;
                self.model.borrow_mut().customers[customer].voided += cents;
            }
            Act::Transfer { customer, cents, number } => {
                let asked = object(json!({
                    "payerId": self.payer(customer),
                    "kind": "transfer",
                    "amountCents": cents,
                    "idempotencyKey": format!("transfer-{number}"),
                }));
                self.insist("record a transfer", engine.call::<RecordPayment>(OWNER, &asked)).await?;
                self.model.borrow_mut().customers[customer].transferred += cents;
            }
            Act::Refund { ref pinch_id, cents, reopens, number } => {
                let asked = object(json!({
                    "paymentId": pinch_id,
                    "amountCents": cents,
                    "reason": format!("{} {number}", if reopens { "Reopened" } else { "Forgiven" }),
                    "reopen": reopens,
                    "idempotencyKey": format!("refund-{number}"),
                }));
                self.call("refund", engine.call::<Refund>(OWNER, &asked)).await?;
            }
            Act::Hold { customer, is_on } => {
                let asked = object(match is_on {
                    true => json!({ "payerId": self.payer(customer), "holdReason": "Disputed" }),
                    false => json!({ "payerId": self.payer(customer), "clear": ["holdReason"] }),
                });
                self.insist("hold or release an account", engine.call::<UpdateCustomer>(OWNER, &asked)).await?;
                self.model.borrow_mut().customers[customer].held = model::Switch { is_on, is_changing: false };
            }
            Act::Withdraw { customer } => {
                let authorities = self.account(customer).await?.authorities;
                if let Some(standing) = authorities.iter().find(|authority| authority.withdrawn_at.is_none()) {
                    let asked = object(json!({ "authorityId": standing.id }));
                    self.insist("withdraw an authority", engine.call::<WithdrawAuthority>(OWNER, &asked)).await?;
                }
                self.model.borrow_mut().customers[customer].withdrawn =
                    model::Switch { is_on: true, is_changing: false };
            }
            Act::Authorise { customer } => {
                let asked = object(json!({
                    "payerId": self.payer(customer),
                    "accountName": "Test account",
                    "bsb": "062-000",
                    "accountNumber": "12345678",
                    "givenBy": "The customer",
                    "method": "written",
                }));
                self.call("record an authority", engine.call::<RecordAuthority>(OWNER, &asked)).await?;
                self.model.borrow_mut().customers[customer].withdrawn = model::Switch::default();
            }
            Act::Pause { agent, is_on } => {
                let asked = object(json!({ "agentId": self.actor(Some(agent)).id(), "active": !is_on }));
                self.insist("pause or resume an agent", engine.call::<UpdateGrant>(OWNER, &asked)).await?;
                self.model.borrow_mut().agents[agent].paused = model::Switch { is_on, is_changing: false };
            }
            Act::Import { ref csv, ref transfers } => {
                let import = engine.books.import(
                    OWNER,
                    reading(csv),
                    Decisions { is_current: true, ..Decisions::default() },
                    |_| (),
                );
                // A jump of the clock can make an import seem to have died.
                let is_done = self.call("import", import).await?.is_some();
                let mut model = self.model.borrow_mut();
                model.is_importing = false;
                for (customer, cents) in transfers.iter().filter(|_| is_done) {
                    model.customers[*customer].transferred = *cents;
                }
            }
            Act::PayByCard { customer, cents, comes_back } => self.pay_by_card(customer, cents, comes_back).await?,
            Act::Webhook(ref body) => {
                self.insist("webhook", engine.collecting.receive_event(Event::from_webhook(body).unwrap())).await?;
            }
        }
        Ok(())
    }

    async fn new_ask(&self, collect: &Collect) -> Result<usize, NoAnswer> {
        let Collect { agent, customer, tool, instalments, .. } = *collect;
        let total = match collect.amount {
            Amount::Cents(cents) => cents,
            Amount::Balance => self.account(customer).await?.customer.balance_cents.0,
            Amount::Collectable => self.account(customer).await?.customer.collectable_cents.0,
            Amount::Overdue => self.account(customer).await?.overdue_cents.0,
        };
        let mut model = self.model.borrow_mut();
        let (number, total) = (model.asks.len(), total.max(300));
        let date = add_days(self.today(), collect.days_ahead);
        let mut asked = match tool {
            Tool::CreatePaymentPlan => {
                json!({ "totalAmountCents": total, "instalments": instalments, "frequency": "weekly", "startDate": date })
            }
            Tool::SchedulePayment => json!({ "amountCents": total, "date": date }),
            Tool::CreateInvoice => json!({ "amountCents": total, "dueDate": date }),
            _ => json!({ "amountCents": total }),
        };
        asked["payerId"] = json!(model.customers[customer].id);
        asked["description"] = json!(format!("{} {}", model::label(number), collect.fate).trim());
        if tool != Tool::CreateInvoice {
            asked["agreedBy"] = json!("The customer");
        }
        if collect.has_key {
            asked["idempotencyKey"] = json!(format!("ask-{number}"));
        }
        let (results, days) = Default::default();
        model.asks.push(Ask { agent, customer, tool, arguments: asked, total, instalments, results, days });
        Ok(number)
    }

    async fn ask(&self, number: usize) -> Result<(), NoAnswer> {
        let (agent, tool, asked, is_barred) = {
            let model = self.model.borrow();
            let (ask, customer) = (&model.asks[number], &model.customers[model.asks[number].customer]);
            let is_paused = ask.agent.is_some_and(|agent| model.agents[agent].paused.is_on);
            (ask.agent, ask.tool, ask.arguments.clone(), is_paused || customer.held.is_on || customer.withdrawn.is_on)
        };
        let (today, answer) = (self.today(), self.tool(agent, tool, asked).await);
        let ask = &mut self.model.borrow_mut().asks[number];
        let (outcome, may_be_new) = match &answer {
            Ok(Ok(result)) => {
                let is_new = result["duplicate"] != true;
                assert!(!(is_new && is_barred), "a pause, a hold or a withdrawal stops new debits, but not {result}");
                let id = if tool == Tool::CreatePaymentPlan { &result["planId"] } else { &result["paymentId"] };
                ask.results.insert(id.as_str().unwrap().to_owned());
                let outcome = match (is_new, result["status"] == "unknown", result["replaced"].is_object()) {
                    (false, ..) => "a repeat",
                    (_, true, _) => "allowed, outcome unknown",
                    (.., true) => "allowed, replacing a debit",
                    _ => "allowed",
                };
                (outcome, is_new)
            }
            Ok(Err(Refusal::Declined(decline))) => (decline.reason.as_str(), false),
            Ok(Err(Refusal::Failed(_))) => ("an error or a clarification", false),
            Err(NoAnswer) => ("none, because of a crash", true),
        };
        self.count("Answers to money calls", outcome);
        ask.days.extend(may_be_new.then_some(today));
        answer.map(drop)
    }

    async fn pay_by_card(&self, customer: usize, cents: i64, comes_back: bool) -> Result<(), NoAnswer> {
        let (engine, link) = (&self.world.engine, self.model.borrow().customers[customer].link.clone().unwrap());
        let asked = object(json!({ "amountCents": cents }));
        let Some(page) = self.call("start a card payment", engine.call::<StartCheckout>(&link, &asked)).await? else {
            return Ok(());
        };
        let paid = self.world.simulator.pay_link(page.rsplit_once('/').unwrap().1, Card::Approved).await;
        if let Some(paid) = paid.ok().filter(|_| comes_back) {
            let secret = paid.return_url.split_once("/paid/").unwrap().1.split('?').next().unwrap();
            // Someone who has paid does not pay again because the way back is broken.
            let _ = self.call("come back from a card payment", engine.portal.return_from_checkout(secret)).await;
        }
        Ok(())
    }
}
