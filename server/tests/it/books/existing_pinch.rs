//! A Pinch account that was in use before SettleMate.

use futures::future::join_all;
use settlemate_connectors::pinch::{NewBankAccount, NewPayment};
use settlemate_domain::Cents;
use settlemate_domain::sensitive::BankNumber;

use super::*;

on_both_databases!(
    bounces_are_overdue_and_accounts_wait_for_the_owners_word,
    nothing_is_debited_on_top_of_a_debit_that_pinch_has,
    a_debit_made_in_pinch_a_moment_ago_stops_ours,
    our_own_debits_are_never_taken_for_someone_elses,
    an_imported_debt_is_not_counted_again_as_a_bounce,
    money_towards_a_bounce_follows_the_debt_when_it_is_imported,
    a_paid_bounce_is_not_collected_again_from_an_import,
    a_namesake_with_another_address_is_another_customer,
);

/// A payer whom the business entered in Pinch itself.
pub struct Theirs {
    payer_id: String,
    source_id: String,
}

impl Theirs {
    pub async fn add(world: &World, name: &str, email: &str) -> Self {
        let payer_id = world.simulator.add_payer(json!({ "firstName": name, "emailAddress": email })).unwrap();
        let (bsb, account_number) = (BankNumber::new("062000"), BankNumber::new("87654321"));
        let account = NewBankAccount { account_name: name.into(), bsb, account_number };
        Self { source_id: world.pinch.add_bank_account(&payer_id, &account).await.unwrap().id, payer_id }
    }

    pub async fn debit(&self, world: &World, cents: i64, date: &str, description: &str) -> String {
        let payment = NewPayment {
            payer_id: self.payer_id.clone(),
            source_id: self.source_id.clone(),
            amount: Cents(cents),
            description: description.into(),
            nonce: format!("{}{cents}{date}", self.payer_id),
            date: Some(date.parse().unwrap()),
        };
        world.pinch.create_payment(&payment).await.unwrap().id
    }
}

async fn pull(world: &World, has_authorities: bool) -> Value {
    let report = world.post("pinch/pull", json!({ "hasAuthorities": has_authorities })).await;
    world.run_jobs().await;
    report
}

/// A customer with a debt, whom Pinch has too.
async fn shared(world: &World, cents: i64) -> (String, Theirs) {
    let payer = world.named("Harbour Cafe").await;
    world.numbered(&payer, "INV-1", cents).await;
    (payer, Theirs::add(world, "HARBOUR  cafe", "Accounts@example.com").await)
}

async fn bounces_are_overdue_and_accounts_wait_for_the_owners_word(world: &mut World) {
    let theirs = Theirs::add(world, "Hill Farm", "hill@example.com").await;
    theirs.debit(world, 12_000, "2027-03-01", "Fencing #insufficient-funds").await;
    world.wait_days(14).await;
    assert_eq!(pull(world, false).await, json!({ "payers": 1, "newCustomers": 1 }));
    assert_eq!(pull(world, false).await, json!({ "payers": 1, "newCustomers": 0 }));

    let agent = world.agent().await;
    let overdue = agent.call("list_overdue", json!({})).await;
    assert_eq!((&overdue["count"], &overdue["totalOverdueCents"]), (&json!(1), &json!(12_000)));
    assert_eq!(agent.charge(&theirs.payer_id, 12_000).await["reason"], "no_authority");
    assert_eq!(world.get(&format!("payers/{}", theirs.payer_id)).await["foundAccounts"][0]["account"], "•••••321");
    world.post(&format!("payers/{}/sources/{}/confirm", theirs.payer_id, theirs.source_id), json!({})).await;
    assert_eq!(agent.charge(&theirs.payer_id, 12_000).await["status"], "scheduled");
    assert_eq!((world.pinch.payers().await.unwrap().len(), &world.debits()[0].source_id), (1, &theirs.source_id));
}

async fn nothing_is_debited_on_top_of_a_debit_that_pinch_has(world: &mut World) {
    let (payer, theirs) = shared(world, 50_000).await;
    theirs.debit(world, 30_000, "2027-03-20", "Part").await;
    Theirs::add(world, "Harbour Cafe", "accounts@example.com")
        .await
        .debit(world, 15_000, "2027-03-22", "Entered twice")
        .await;
    assert_eq!(pull(world, true).await["newCustomers"], 0);

    assert_eq!(world.owing(&payer).await, (50_000, 5_000));
    assert_eq!(world.agent().await.charge(&payer, 50_000).await["reason"], "exceeds_balance");
    // Only the owner can say that a debit of theirs should go, or is for something else.
    world.patch(&format!("payers/{payer}"), json!({ "holdReason": "Disputed" })).await;
    world.run_jobs().await;
    assert_eq!((world.debit_amounts(), world.alerts().await.len()), (vec![30_000, 15_000], 2));
    let latest = world.get(&format!("payers/{payer}/payments")).await["payments"][0].clone();
    world.post(&format!("payments/{}/set-aside", text(&latest["id"])), json!({})).await;
    world.wait_days(30).await;
    assert_eq!((world.owing(&payer).await, world.recovered().await), ((20_000, 20_000), 0));
    assert_eq!(world.get("reconciliation").await["summary"]["payoutsWithExceptions"], 0);
}

async fn a_debit_made_in_pinch_a_moment_ago_stops_ours(world: &mut World) {
    let (payer, theirs) = shared(world, 50_000).await;
    pull(world, true).await;
    let agent = world.agent().await;
    world.simulator.inject(Fault::get("payments/payer", Effect::Status(503)).always());
    assert!(text(&agent.charge(&payer, 50_000).await["message"]).contains("nothing was sent"));
    world.simulator.clear_faults();

    theirs.debit(world, 50_000, "2027-03-03", "From the portal").await;
    assert!(text(&agent.charge(&payer, 50_000).await["message"]).contains("Pinch already has a debit"));
    assert!(agent.plan(&payer, 50_000, json!({})).await["declined"] == true);
    assert_eq!((world.debit_amounts(), agent.spent_today().await), (vec![50_000], 0));
}

async fn our_own_debits_are_never_taken_for_someone_elses(world: &mut World) {
    let (payer, _) = shared(world, 50_000).await;
    pull(world, true).await;
    let agent = world.agent().await;
    world.simulator.inject(Fault::post("payments", Effect::HandleThenHangUp).exact().times(2));
    join_all((0..5).map(|key| agent.charge_with(&payer, 4_000, json!({ "idempotencyKey": key })))).await;
    agent.plan(&payer, 30_000, json!({})).await;
    pull(world, true).await;
    world.wait_days(30).await;

    assert_eq!((world.debits().len(), world.owing(&payer).await, world.recovered().await), (8, (0, 0), 50_000));
}

async fn an_imported_debt_is_not_counted_again_as_a_bounce(world: &mut World) {
    let export = |name: &str| format!("Customer,Invoice number,Due date,Total\n{name},{name} 1,15/02/2027,125.00\n");
    world.import(&export("Before")).await.unwrap();
    for name in ["Before", "After"] {
        Theirs::add(world, name, &format!("{name}@example.com"))
            .await
            .debit(world, 12_000, "2027-03-01", "#blocked-by-bank")
            .await;
    }
    world.wait_days(4).await;
    pull(world, true).await;
    assert_eq!(world.get("invoices").await["totalBalanceCents"], 24_500);
    world.import(&export("After")).await.unwrap();
    world.run_jobs().await;
    assert_eq!(world.get("invoices").await["totalBalanceCents"], 25_000);
}

async fn money_towards_a_bounce_follows_the_debt_when_it_is_imported(world: &mut World) {
    let theirs = Theirs::add(world, "Hill Farm", "hill@example.com").await;
    theirs.debit(world, 12_000, "2027-03-01", "Fencing #insufficient-funds").await;
    world.wait_days(14).await;
    pull(world, true).await;
    world.agent().await.charge(&theirs.payer_id, 5_000).await;
    world.wait_days(14).await;
    theirs.debit(world, 3_000, "2027-04-20", "Part").await;
    pull(world, true).await;
    assert_eq!(world.owing(&theirs.payer_id).await, (7_000, 4_000));

    world.import("Customer,Invoice number,Due date,Total\nHill Farm,INV-1,15/02/2027,125.00\n").await.unwrap();
    assert_eq!(world.owing(&theirs.payer_id).await, (7_500, 4_500));
}

async fn a_paid_bounce_is_not_collected_again_from_an_import(world: &mut World) {
    let (behind, caught_up) = (
        Theirs::add(world, "Hill Farm", "hill@example.com").await,
        Theirs::add(world, "Dale Farm", "dale@example.com").await,
    );
    for theirs in [&behind, &caught_up] {
        theirs.debit(world, 12_000, "2027-03-01", "Fencing #insufficient-funds").await;
    }
    world.wait_days(14).await;
    pull(world, true).await;
    let agent = world.agent().await;
    for theirs in [&behind, &caught_up] {
        agent.charge(&theirs.payer_id, 12_000).await;
    }
    world.wait_days(14).await;

    let export = "Customer,Invoice number,Invoice date,Due date,Total\n\
                  Hill Farm,INV-1,15/01/2027,15/02/2027,120.00\n\
                  Dale Farm,INV-9,20/03/2027,25/03/2027,80.00\n";
    world.import(export).await.unwrap();
    assert_eq!(world.owing(&behind.payer_id).await, (0, 0));
    assert_eq!(world.owing(&caught_up.payer_id).await, (8_000, 8_000));
}

async fn a_namesake_with_another_address_is_another_customer(world: &mut World) {
    let payer = world.named("Sam Lee").await;
    Theirs::add(world, "Sam Lee", "other@example.com").await;
    Theirs::add(world, "Bookkeeping Co", "accounts@example.com").await;
    assert_eq!(pull(world, true).await["newCustomers"], 2);
    assert_eq!(world.get(&format!("payers/{payer}")).await["authorities"], json!([]));
}
