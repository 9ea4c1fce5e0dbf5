use jiff::civil::date;
use settlemate_connectors::pinch::PaymentStatus::*;
use settlemate_connectors::pinch::{NewPayment, TransferItem};
use settlemate_domain::Cents;
use settlemate_simulator::{ControlError, Reattempts};

use crate::rig::*;

async fn failing_debit(rig: &Rig, code: &str) -> String {
    let order = NewPayment { description: format!("Invoice #7 #{code}"), ..rig.order(57_000) };
    rig.pinch.create_payment(&order).await.unwrap().id
}

#[tokio::test]
async fn a_debit_settles_in_four_business_days_net_of_its_fee() {
    let rig = Rig::start().await;
    let thursday = NewPayment { date: Some(date(2027, 5, 6)), ..rig.order(25_000) };
    let id = rig.pinch.create_payment(&thursday).await.unwrap().id;
    for (day, status) in
        [(5, Scheduled), (6, Processing), (9, Processing), (10, Approved), (11, Approved), (12, Settled)]
    {
        rig.end_of(5, day).await;
        assert_eq!(rig.status(&id).await, status, "{day} May");
    }
    let payment = rig.pinch.payment(&id).await.unwrap();
    assert_eq!(payment.transfer_date.unwrap().day(&sydney()), date(2027, 5, 12));
    assert_eq!(rig.get(&format!("/test/payments/{id}")).await.1["totalFee"], 280);
    for kind in ["payment-created", "scheduled-process", "bank-results"] {
        assert_eq!(rig.events(kind).await[0].payment_ids, [id.as_str()], "{kind}");
    }

    let event = rig.events("transfer").await.remove(0);
    assert!(event.payment_ids.is_empty());
    let transfer = rig.pinch.transfer(&event.transfer_ids[0]).await.unwrap();
    assert_eq!((transfer.amount, transfer.fees), (Cents(24_720), Some(Cents(280))));
    assert_eq!(rig.get(&format!("/test/transfers/{}", transfer.id)).await.1["summary"][0]["count"], 1);
    let (gross, fees, total) = (Cents(25_000), Cents(280), Cents(24_720));
    let item = TransferItem { id: Some(id.clone()), kind: "Settlement".into(), gross, fees, total };
    assert_eq!(rig.pinch.transfer_items(&transfer.id).await.unwrap(), [item]);

    rig.simulator.configure(|settings| settings.paid_out_reads_transferred = true);
    assert_eq!((rig.simulator.payments()[0].status.as_str(), rig.status(&id).await), ("transferred", Settled));
}

#[tokio::test]
async fn a_code_in_the_description_or_first_name_forces_a_dishonour() {
    let rig = Rig::start().await;
    let by_description = failing_debit(&rig, "insufficient-funds").await;
    let by_name = rig.debit(100).await;
    rig.pinch.update_payer(&rig.payer_id, &new_payer("Zoë #invalid-account")).await.unwrap();
    rig.end_of(5, 31).await;
    for (id, code, is_retryable) in [(by_description, "insufficient-funds", true), (by_name, "invalid-account", false)]
    {
        let dishonour = rig.pinch.payment(&id).await.unwrap().dishonour.unwrap();
        assert_eq!((dishonour.code.as_str(), dishonour.is_retryable()), (code, is_retryable));
        assert_eq!(dishonour.at.unwrap().day(&sydney()), date(2027, 5, 5));
    }
    assert_eq!(rig.pinch.transfers().await.unwrap(), []);
}

#[tokio::test]
async fn a_dishonour_after_payout_comes_out_of_the_next_transfer_once() {
    let rig = Rig::start().await;
    let id = rig.debit(25_000).await;
    rig.end_of(5, 9).await;
    rig.simulator.dishonour(&id, "blocked-by-bank").await.unwrap();
    assert_eq!(rig.status(&id).await, Dishonoured);
    assert_eq!(rig.events("bank-results").await.len(), 2);
    for day in [16, 23] {
        rig.debit(10_000).await;
        rig.end_of(5, day).await;
    }
    let transfers = rig.pinch.transfers().await.unwrap();
    let amounts: Vec<_> = transfers.iter().map(|transfer| (transfer.amount.0, transfer.status.as_str())).collect();
    assert_eq!(amounts, [(9_870, "complete"), (9_870 - 25_500, "negative-balance"), (24_720, "complete")]);
}

#[tokio::test]
async fn pinch_retries_retryable_codes_up_to_the_maximum() {
    let rig = Rig::start().await;
    rig.simulator.configure(|settings| settings.reattempts = Some(Reattempts { after_days: 5, maximum: 2 }));
    let id = failing_debit(&rig, "insufficient-funds").await;
    failing_debit(&rig, "general-decline").await;
    for (day, status) in [(9, Dishonoured), (10, Processing), (12, Dishonoured)] {
        rig.end_of(5, day).await;
        assert_eq!(rig.status(&id).await, status, "{day} May");
    }
    rig.end_of(8, 1).await;
    assert_eq!(rig.simulator.payments().iter().map(|payment| payment.attempts).collect::<Vec<_>>(), [3, 1]);
    let last = rig.pinch.payment(&id).await.unwrap().dishonour.unwrap();
    assert_eq!(last.at.unwrap().day(&sydney()), date(2027, 5, 19));
}

#[tokio::test]
async fn a_dishonoured_payment_can_come_back_to_life() {
    let rig = Rig::start().await;
    let id = failing_debit(&rig, "insufficient-funds").await;
    assert!(matches!(rig.simulator.reattempt(&id).await, Err(ControlError::NotPossible(_))));
    rig.end_of(5, 10).await;
    rig.simulator.reattempt(&id).await.unwrap();
    rig.end_of(5, 20).await;
    let payment = rig.pinch.payment(&id).await.unwrap();
    assert_eq!((payment.status, payment.dishonour), (Settled, None));
}

#[tokio::test]
async fn a_disputed_payment_waits_and_is_paid_out_once() {
    let rig = Rig::start().await;
    let id = rig.debit(100).await;
    rig.end_of(5, 5).await;
    for day in [12, 19] {
        rig.simulator.set_status(&id, "cleared-pending-dispute").await.unwrap();
        rig.end_of(5, day).await;
        assert_eq!(rig.status(&id).await, Disputed);
        rig.simulator.set_status(&id, "settled").await.unwrap();
    }
    assert_eq!(rig.pinch.transfers().await.unwrap().len(), 1);
    rig.simulator.set_status(&id, "returned-without-settlement").await.unwrap();
    assert_eq!(rig.status(&id).await, Returned);
    for kind in ["dispute-created", "dispute-updated", "refund-created"] {
        assert_eq!(rig.events(kind).await[0].payment_ids, [id.as_str()], "{kind}");
    }
}

#[tokio::test]
async fn only_a_waiting_payment_can_be_deleted() {
    let rig = Rig::start().await;
    let (deleted, kept) = (rig.debit(100).await, rig.debit(200).await);
    rig.pinch.delete_payment(&deleted).await.unwrap();
    rig.end_of(5, 3).await;
    assert_eq!(class(rig.pinch.delete_payment(&kept).await), "rejected");
    assert_eq!(class(rig.pinch.delete_payment(&deleted).await), "not found");
    assert_eq!(class(rig.pinch.payment(&deleted).await), "not found");
    assert_eq!(rig.pinch.payer_payments(&rig.payer_id).await.unwrap().len(), 1);

    rig.simulator.configure(|settings| settings.deleted_reads_cancelled = true);
    rig.end_of(5, 20).await;
    assert_eq!(rig.status(&deleted).await, Cancelled);
    assert_eq!(rig.simulator.payments().len(), 1);
}

#[tokio::test]
async fn realtime_needs_a_source_that_supports_it() {
    let rig = Rig::start().await;
    let realtime = || NewPayment { date: None, ..rig.order(100) };
    assert!(!rig.pinch.payer(&rig.payer_id).await.unwrap().sources[0].supports_realtime);
    assert_eq!(class(rig.pinch.create_payment(&realtime()).await), "rejected");

    rig.simulator.configure(|settings| settings.bank_supports_realtime = true);
    assert!(rig.pinch.payer(&rig.payer_id).await.unwrap().sources[0].supports_realtime);
    assert_eq!(rig.pinch.create_payment(&realtime()).await.unwrap().status, Approved);
    let declined = NewPayment { description: "#insufficient-funds".into(), ..realtime() };
    assert_eq!(rig.pinch.create_payment(&declined).await.unwrap().status, Dishonoured);
}

#[tokio::test]
async fn lists_are_read_past_their_first_page() {
    let rig = Rig::start().await;
    for _ in 0..501 {
        let id = rig.debit(1_000).await;
        rig.simulator.set_status(&id, "settled").await.unwrap();
        rig.debit(1_000).await;
    }
    rig.end_of(5, 10).await;
    assert_eq!(rig.pinch.events("payment-created", TODAY).await.unwrap().len(), 1_002);
    assert_eq!(rig.pinch.events("payment-created", date(2027, 5, 5)).await.unwrap(), []);
    let transfers = rig.pinch.transfers().await.unwrap();
    assert_eq!(transfers.len(), 502);
    assert_eq!(rig.pinch.transfer_items(&transfers[0].id).await.unwrap().len(), 501);
    assert_eq!(rig.events("scheduled-process").await.iter().map(|event| event.payment_ids.len()).sum::<usize>(), 501);
}
