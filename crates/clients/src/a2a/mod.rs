//! Two agents, each with a grant of its own, do business over MCP: one bills, and the other pays. What they say proves
//! nothing, so the verdict comes from the books.

mod agent;
mod anthropic;
mod api;
mod model;
mod openai;
mod responses;
mod roles;

use anyhow::{Context, ensure};
use secrecy::SecretString;
use serde_json::Value;
use settlemate_domain::Cents;
use settlemate_domain::business::Mode;
use settlemate_domain::calendar::add_days;

use self::agent::Agent;
pub use self::api::Endpoint;
pub use self::model::Model;
use self::roles::{Bill, Role};
use crate::Server;
use crate::admin::Admin;
use crate::json::{items, number, text};
use crate::terminal::print_line;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scenario {
    /// The bill is within the finance agent's limit.
    Normal,
    /// The bill is over that limit.
    Blocked,
}

struct Run {
    admin: Admin,
    model: Model,
    /// Tells this run's customer and grants from those of any other.
    tag: String,
    agents: Vec<Agent>,
}

/// Plays the scenario. An error says how the books differ from what the scenario should leave.
pub async fn run(server: Server, key: SecretString, model: Model, scenario: Scenario) -> anyhow::Result<()> {
    let admin = Admin::sign_in(server, key).await?;
    ensure!(admin.mode != Mode::Live, "this makes a customer and debits them, so it will not run in live mode");
    print_line(&format!("Agents: {model}\nServer: {}, in {} mode", admin.server.url, admin.mode));
    let tag: String = std::iter::repeat_with(|| rand::random_range('a'..='z')).take(6).collect();
    let mut run = Run { admin, model, tag, agents: Vec::new() };
    let verdict = run.play(scenario).await;
    let cleaned_up = run.clean_up(verdict.is_ok() && scenario == Scenario::Normal).await;
    print_line(&format!("\nAs expected, {}", verdict?));
    cleaned_up
}

impl Run {
    async fn play(&mut self, scenario: Scenario) -> anyhow::Result<String> {
        let amount = Cents(if scenario == Scenario::Normal { 120_000 } else { 900_000 });
        let bill =
            Bill { customer: format!("Sample Cafe {}", self.tag), amount, due: add_days(self.admin.moment.today, 14) };
        let (billing, message) = self.run_agent(Role::Billing(bill)).await?;
        let raised = billing.invoices().next().context("the billing agent raised no invoice")?;
        ensure!(billing.invoices().count() == 1, "the billing agent raised more than one invoice");
        let billed = Cents(number(raised, "/amountCents"));
        ensure!(billed == amount, "the billing agent raised an invoice for {billed}, not {amount}");

        let payer_id = text(raised, "/payerId").to_owned();
        let (finance, _) = self.run_agent(Role::Finance { payer_id: payer_id.clone(), amount, message }).await?;
        let was_declined = finance.results.iter().any(|it| text(it, "/reason") == "exceeds_per_transaction_limit");
        let finance_id = finance.id.clone();
        let payments = self.admin.get(&format!("payers/{payer_id}/payments")).await?;
        let live: Vec<&Value> =
            items(&payments, "/payments").iter().filter(|it| text(it, "/status") != "cancelled").collect();
        let paid: Cents = live
            .iter()
            .filter(|it| text(it, "/agentId") == finance_id)
            .map(|it| Cents(number(it, "/amountCents")))
            .sum();
        if scenario == Scenario::Blocked {
            ensure!(paid == Cents::ZERO, "the finance agent paid {paid} of a bill that is over its limit");
            ensure!(was_declined, "the finance agent never asked to pay {amount}, so it was not declined");
            return Ok(format!("the payment of {amount} was declined, and nothing was debited."));
        }
        ensure!(paid == amount, "the finance agent paid {paid} of {amount}");
        ensure!(live.len() == 1, "the bill has {} debits, and should have one", live.len());
        Ok(format!("the books hold one debit of {amount}, made by the finance agent."))
    }

    /// Runs an agent under a new grant. Gives the agent, and its last message.
    async fn run_agent(&mut self, role: Role) -> anyhow::Result<(&Agent, String)> {
        let id = format!("a2a-{}-{}", role.name(), self.tag);
        let (id, mcp) = self.admin.grant(&id, role.grant(&self.tag)).await?;
        let mut agent = Agent { mcp, id, results: Vec::new() };
        print_line(&format!(
            "\n== The {} agent ({}), which may debit {} at a time",
            role.name(),
            agent.id,
            role.limit()
        ));
        let last_words = agent.work(&self.model, role).await;
        self.agents.push(agent);
        Ok((self.agents.last().context("no agent")?, last_words?))
    }

    /// An invoice schedules its own debit, so one that was not paid as planned is voided.
    async fn clean_up(&self, was_paid: bool) -> anyhow::Result<()> {
        for agent in &self.agents {
            self.admin.pause(&agent.id).await?;
            for invoice in agent.invoices().filter(|_| !was_paid) {
                self.admin.post(&format!("invoices/{}/void", text(invoice, "/invoiceId"))).await?;
                print_line("\nThe sample invoice is now void, which cancels the debit that was set for its due date.");
            }
        }
        Ok(())
    }
}
