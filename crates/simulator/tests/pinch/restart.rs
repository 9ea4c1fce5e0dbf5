use std::fs;
use std::path::{Path, PathBuf};

use settlemate_connectors::pinch::PaymentStatus;
use settlemate_connectors::sms::SmsError;
use settlemate_domain::Cents;
use settlemate_simulator::{Card, Options, Simulator};

use crate::links::new_link;
use crate::refunds::refund_of;
use crate::rig::*;
use crate::texts::{CUSTOMER, sms};

/// A copy of a running simulator's file, with `tail` added: what a killed process leaves behind.
fn crash_image(file: &Path, tail: &str) -> PathBuf {
    let image = file.with_extension("crashed");
    fs::write(&image, fs::read_to_string(file).unwrap() + tail).unwrap();
    image
}

#[tokio::test]
async fn everything_carries_on_after_a_crash_in_the_middle_of_a_line() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("demo/pinch.jsonl");
    let before = Rig::with(Options { state_file: Some(file.clone()), ..starting_today() }).await;
    before.simulator.configure(|settings| settings.paid_out_reads_transferred = true);
    let order = before.order(25_000);
    let id = before.pinch.create_payment(&order).await.unwrap().id;
    before.simulator.dishonour(&before.debit(100).await, "invalid-account").await.unwrap();
    before.end_of(5, 4).await;
    let stopped_at = before.simulator.now();

    let state_file = Some(crash_image(&file, r#"[{"payment":{"id":"pmt_"#));
    // Twice, so that the second start reads what the first compacted.
    drop(Simulator::new(Options { state_file: state_file.clone(), ..starting_today() }).unwrap());
    let after = Rig::with(Options { state_file, start: None }).await;

    assert!((-1..600).contains(&after.simulator.now().duration_since(stopped_at).as_secs()));
    assert_eq!(after.simulator.payments(), before.simulator.payments());
    assert_eq!(after.simulator.settings(), before.simulator.settings());
    assert_eq!(after.events("payment-created").await, before.events("payment-created").await);
    assert_eq!(after.pinch.create_payment(&order).await.unwrap().id, id);
    assert_eq!(after.pinch.payer_payments(&before.payer_id).await.unwrap().len(), 2);
    after.end_of(5, 10).await;
    assert_eq!(after.status(&id).await, PaymentStatus::Settled);
    assert_eq!(after.pinch.transfers().await.unwrap()[0].amount, Cents(25_000 - 280 - 500));
}

#[tokio::test]
async fn refunds_links_and_a_stop_outlive_a_crash() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("pinch.jsonl");
    let before = Rig::with(Options { state_file: Some(file.clone()), ..starting_today() }).await;
    let link = before.pinch.create_payment_link(&new_link(&before)).await.unwrap();
    let request = refund_of(&before.simulator.pay_link(&link.id, Card::Approved).await.unwrap().payment_id, 200);
    let refund = before.pinch.create_refund(&request).await.unwrap();
    before.simulator.text_back(CUSTOMER, "STOP").await;

    let after = Rig::with(Options { state_file: Some(crash_image(&file, "")), start: None }).await;
    assert_eq!(after.simulator.links(), before.simulator.links());
    assert_eq!(after.pinch.create_refund(&request).await, Ok(refund));
    assert_eq!(sms(&after).send(CUSTOMER, "Hi").await, Err(SmsError::Unsubscribed));
    after.end_of(5, 10).await;
    assert_eq!(after.pinch.transfers().await.unwrap()[0].amount, Cents(1_245 - 61 - 200));
}

#[tokio::test]
async fn replies_carry_the_account_number_and_the_file_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("pinch.jsonl");
    let rig = Rig::with(Options { state_file: Some(file.clone()), ..starting_today() }).await;
    let (_, payment) = rig.get(&format!("/test/payments/{}", rig.debit(100).await)).await;
    assert_eq!(payment["attempts"][0]["source"]["bankAccountNumber"], ACCOUNT_NUMBER);
    let saved = fs::read_to_string(file).unwrap();
    assert!(saved.contains(r#""bsb":"000000","account_number":"000000645""#) && !saved.contains(ACCOUNT_NUMBER));
}

#[test]
fn a_damaged_file_is_reported_and_left_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "[]\nnonsense\n[]\n").unwrap();
    let error = Simulator::new(Options { state_file: Some(file.path().into()), start: None }).err().unwrap();
    assert!(error.to_string().starts_with("line 2 of"), "{error}");
    assert_eq!(fs::read_to_string(&file).unwrap(), "[]\nnonsense\n[]\n");
}

/// The file has every kind of record.
#[tokio::test]
async fn a_file_from_the_first_release_still_opens() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, include_str!("first-release.jsonl")).unwrap();
    let rig = Rig::with(Options { state_file: Some(file.path().into()), start: None }).await;
    let statuses: Vec<String> = rig.simulator.every_payment().into_iter().map(|payment| payment.status).collect();
    assert_eq!(statuses, ["settled", "dishonoured", "cancelled", "settled"]);
    assert_eq!(rig.pinch.payment_by_nonce("n25000").await.unwrap().unwrap().amount, Cents(25_000));
    assert_eq!(rig.pinch.transfers().await.unwrap()[0].amount, Cents(26_000 - 320 - 500 - 300));
    assert_eq!(rig.simulator.subscriptions()[0].status, "complete");
    assert_eq!((rig.simulator.refunds().len(), rig.simulator.links().len()), (1, 1));
    assert_eq!((rig.simulator.voice_counts().agents, rig.simulator.calls().len()), (1, 1));
    assert_eq!(sms(&rig).send(CUSTOMER, "Hi").await, Err(SmsError::Unsubscribed));
}
