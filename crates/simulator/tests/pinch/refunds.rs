use settlemate_connectors::pinch::*;
use settlemate_domain::Cents;
use settlemate_simulator::{Effect, ExtraTransferItem, Fault};

use crate::rig::*;

pub fn refund_of(payment_id: &str, cents: i64) -> NewRefund {
    let nonce = rand::random::<u128>().to_string();
    NewRefund { payment_id: payment_id.into(), amount: Cents(cents), reason: "Paid twice".into(), nonce }
}

/// A rig on 9 May, with a debit of $250 paid out.
async fn paid_out() -> (Rig, String) {
    let rig = Rig::start().await;
    let id = rig.debit(25_000).await;
    rig.end_of(5, 9).await;
    (rig, id)
}

async fn latest_transfer(rig: &Rig) -> (Transfer, Vec<(String, i64)>) {
    let id = rig.pinch.transfers().await.unwrap().remove(0).id;
    let items = rig.pinch.transfer_items(&id).await.unwrap();
    (rig.pinch.transfer(&id).await.unwrap(), items.into_iter().map(|item| (item.kind, item.total.0)).collect())
}

#[tokio::test]
async fn a_refund_whose_reply_is_lost_is_made_once() {
    let (rig, id) = paid_out().await;
    let request = refund_of(&id, 5_000);
    assert_eq!(rig.pinch.refund_by_nonce(&request.nonce).await, Ok(None));
    rig.simulator.inject(Fault::post("refunds", Effect::HandleThenHangUp).exact());
    assert_eq!(class(rig.pinch.create_refund(&request).await), "unknown");
    let refund = rig.pinch.create_refund(&request).await.unwrap();
    assert_eq!((&refund.status, &refund.payment_id), (&RefundStatus::Pending, &None));
    assert_eq!(rig.pinch.refund_by_nonce(&request.nonce).await, Ok(Some(refund)));
    assert_eq!(class(rig.pinch.create_refund(&NewRefund { amount: Cents(1), ..request }).await), "unknown");
    assert_eq!(rig.simulator.refunds().len(), 1);
}

#[tokio::test]
async fn refunds_stop_at_what_was_collected_and_a_failed_one_frees_its_share() {
    let (rig, id) = paid_out().await;
    assert_eq!(class(rig.pinch.create_refund(&refund_of(&rig.debit(100).await, 100)).await), "rejected");
    let first = rig.pinch.create_refund(&refund_of(&id, 20_000)).await.unwrap().id;
    assert_eq!(class(rig.pinch.create_refund(&refund_of(&id, 5_001)).await), "rejected");
    rig.simulator.fail_refund(&first).await.unwrap();
    let second = rig.pinch.create_refund(&refund_of(&id, 25_000)).await.unwrap().id;
    rig.end_of(5, 20).await;
    assert_eq!(rig.pinch.refund(&first).await.unwrap().status, RefundStatus::Failed);
    assert_eq!(rig.pinch.refund(&second).await.unwrap().status, RefundStatus::Completed);
    assert!(rig.simulator.fail_refund(&second).await.is_err());
    assert_eq!(class(rig.pinch.refund("ref_none").await), "not found");
    let updates = rig.events("refund-updated").await;
    assert_eq!((updates.len(), &updates[0].refund_ids, &updates[0].payment_ids), (3, &vec![first], &vec![id]));
}

#[tokio::test]
async fn a_whole_refund_before_payout_returns_the_payment_unless_it_fails() {
    let rig = Rig::start().await;
    let (returned, kept) = (rig.debit(1_000).await, rig.debit(2_000).await);
    rig.end_of(5, 5).await;
    rig.pinch.create_refund(&refund_of(&returned, 1_000)).await.unwrap();
    rig.simulator.fail_refund(&rig.pinch.create_refund(&refund_of(&kept, 2_000)).await.unwrap().id).await.unwrap();
    rig.end_of(5, 20).await;
    assert_eq!(rig.status(&returned).await, PaymentStatus::Returned);
    assert_eq!(latest_transfer(&rig).await.1, [("Settlement".into(), 1_950)]);
}

#[tokio::test]
async fn a_transfer_deducts_refunds_as_items_and_its_fee_only_in_the_summary() {
    let (rig, id) = paid_out().await;
    rig.simulator.configure(|settings| settings.transfer_fee = Cents(100));
    let refund = rig.pinch.create_refund(&refund_of(&id, 500)).await.unwrap();
    rig.debit(2_000).await;
    rig.end_of(5, 16).await;
    let (transfer, items) = latest_transfer(&rig).await;
    assert_eq!(items, [("Settlement".into(), 1_950), ("Refund".into(), -500)]);
    assert_eq!((transfer.amount, transfer.fees), (Cents(1_350), Some(Cents(150))));
    let groups: Vec<_> = transfer.summary.iter().map(|group| (group.name.as_str(), group.total.0)).collect();
    assert_eq!(groups[3..], [("Transfer Fee", -100), ("Refunds", -500)]);
    assert_eq!(transfer.reference.as_ref(), Some(&transfer.id));
    assert_eq!(rig.get(&format!("/test/refunds/{}", refund.id)).await.1["transferId"], transfer.id);
}

#[tokio::test]
async fn one_transfer_can_be_given_an_odd_item_and_a_wrong_sum() {
    let rig = Rig::start().await;
    rig.simulator.configure(|settings| {
        settings.next_transfer_item = Some(ExtraTransferItem { kind: "Reserve".into(), gross: Cents(-300) });
        settings.next_transfer_error = Cents(7);
    });
    for (day, amount, count) in [(9, 1_657, 2), (16, 1_950, 1)] {
        rig.debit(2_000).await;
        rig.end_of(5, day).await;
        let (transfer, items) = latest_transfer(&rig).await;
        assert_eq!((transfer.amount.0, items.len()), (amount, count));
        assert_eq!(items.contains(&("Reserve".into(), -300)), count == 2);
    }
}
