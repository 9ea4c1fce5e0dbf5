//! What is owed is exact, whatever the bookkeeping.

mod arranging;
mod bounces;
mod correcting;
mod customers;
mod entries;
mod exports;
mod format_1;
mod statements;
mod voids;

use reqwest::Method;
use settlemate_engine::Actor;
use settlemate_engine::books::import::{Decisions, List, Preview, Summary};

use crate::support::exports::reading;
use crate::support::*;

/// A name and an e-mail address.
type Contact = (&'static str, &'static str);
/// An invoice's customer and number, and in dollars its total and what is due.
type Row = (Contact, &'static str, i64, i64);

const CAFE: Contact = ("Harbour Cafe", "cafe@example.com");
const DELI: Contact = ("Corner Deli", "deli@example.com");
/// In place of what is due.
const VOIDED: i64 = i64::MIN;

fn export(rows: &[Row]) -> String {
    let row = |&((name, email), number, total, due): &Row| {
        let status = match due {
            VOIDED => "Voided",
            0 => "Paid",
            _ => "Awaiting Payment",
        };
        let due = if due == VOIDED { 0 } else { due };
        format!("{name},{email},{number},15/02/2027,{total},{due},{status}\n")
    };
    format!(
        "Customer,Email,Invoice Number,Due Date,Amount,Amount Due,Status\n{}",
        String::from_iter(rows.iter().map(row))
    )
}

/// An export of these rows, and of an overpayment of this many dollars by the first row's customer.
fn with_overpayment(rows: &[Row], dollars: i64) -> String {
    let ((name, email), ..) = rows[0];
    let invoices = export(rows).replace('\n', ",Invoice\n").replacen("Status,Invoice", "Status,Type", 1);
    format!("{invoices}{name},{email},OP-1,15/02/2027,-{dollars},-{dollars},Awaiting Payment,Overpayment\n")
}

async fn import(world: &World, rows: &[Row]) -> Summary {
    let summary = world.import(&export(rows)).await.unwrap();
    world.run_jobs().await;
    summary
}

async fn preview(world: &World, rows: &[Row]) -> Preview {
    world
        .engine
        .books
        .preview_import(&Actor::CommandLine, &reading(&export(rows)).export, Decisions::default())
        .await
        .unwrap()
}

fn reasons(preview: &Preview, list: List) -> Vec<&str> {
    preview.lines.get(&list).into_iter().flatten().map(|line| line.reason.as_str()).collect()
}

async fn id_of(world: &World, (name, email): Contact) -> String {
    let payers = world.all_pages("payers?", "payers").await;
    let [found] = Vec::from_iter(payers.iter().filter(|it| it["name"] == name && it["email"] == email))[..] else {
        panic!("not one {name} at {email} in {payers:?}");
    };
    text(&found["payerId"]).to_owned()
}

/// Imports these rows, and gives an agent and the cafe, which can be debited.
async fn cafe(world: &World, rows: &[Row]) -> (Agent, String) {
    import(world, rows).await;
    let payer = id_of(world, CAFE).await;
    world.authorise(&payer, json!({})).await;
    (world.agent().await, payer)
}

/// What is owing, what of that is collectable, and their credit.
async fn account(world: &World, payer: &str) -> [i64; 3] {
    let customer = world.get(&format!("payers/{payer}")).await;
    ["balanceCents", "collectableCents", "creditCents"].map(|name| customer[name].as_i64().unwrap())
}

/// Oldest first, as `number status balance`.
async fn invoices(world: &World, payer: &str) -> Vec<String> {
    let line = |it: &Value| format!("{} {} {}", text(&it["number"]), text(&it["status"]), it["balanceCents"]);
    world.all_pages(&format!("invoices?payerId={payer}&"), "invoices").await.iter().map(line).collect()
}

async fn invoice_id(world: &World, number: &str) -> String {
    let all = world.all_pages("invoices?", "invoices").await;
    text(&all.iter().find(|it| it["number"] == number).unwrap()["invoiceId"]).to_owned()
}

async fn void(world: &World, invoice: &str) {
    world.post(&format!("invoices/{invoice}/void"), json!({})).await;
}

/// As `date cents`, earliest first.
fn debits(world: &World) -> Vec<String> {
    let mut debits = Vec::from_iter(world.debits().iter().map(|debit| format!("{} {}", debit.date, debit.amount.0)));
    debits.sort();
    debits
}

async fn bounce(world: &World) {
    world.simulator.dishonour(&world.debits()[0].id, "invalid-account").await.unwrap();
    world.wait_minutes(3).await;
}

/// The messages of the alerts of one kind.
async fn told(world: &World, kind: &str) -> Vec<String> {
    let alerts = world.all_pages("alerts?", "alerts").await;
    alerts.iter().filter(|it| it["kind"] == kind).map(|it| text(&it["message"]).to_owned()).collect()
}

/// Oldest first.
async fn statement(world: &World, payer: &str) -> Vec<Value> {
    world.all_pages(&format!("payers/{payer}/statement?"), "entries").await.into_iter().rev().collect()
}
