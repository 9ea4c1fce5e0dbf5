use jiff::civil::date;
use settlemate_connectors::pinch::*;
use settlemate_domain::Cents;
use settlemate_simulator::{Effect, Fault};

use crate::rig::*;

#[tokio::test]
async fn a_changed_debit_keeps_its_id_and_nonce_and_goes_on_its_new_day() {
    let rig = Rig::start().await;
    let order = rig.order(25_000);
    let id = rig.pinch.create_payment(&order).await.unwrap().id;
    let change = rig.change(10_000, date(2027, 5, 6));
    let changed = rig.pinch.update_payment(&id, &change).await.unwrap();
    assert_eq!(
        (&changed.id, changed.amount, changed.transaction_date.day(&sydney())),
        (&id, change.amount, change.date)
    );
    assert_eq!(changed.description, Some(change.description));
    assert_eq!(rig.pinch.payment_by_nonce(&order.nonce).await.unwrap(), Some(changed));
    for (day, status) in [(5, PaymentStatus::Scheduled), (6, PaymentStatus::Processing), (12, PaymentStatus::Settled)] {
        rig.end_of(5, day).await;
        assert_eq!(rig.status(&id).await, status, "{day} May");
    }
    assert_eq!(rig.pinch.transfers().await.unwrap()[0].amount, Cents(9_870));
}

#[tokio::test]
async fn only_a_waiting_debit_can_be_changed() {
    let rig = Rig::start().await;
    let (sent, deleted) = (rig.debit(500).await, rig.debit(600).await);
    rig.pinch.delete_payment(&deleted).await.unwrap();
    rig.end_of(5, 3).await;
    for reads_cancelled in [false, true] {
        rig.simulator.configure(|settings| settings.deleted_reads_cancelled = reads_cancelled);
        for id in [&sent, &deleted, "pmt_unknown"] {
            let refusal = rig.pinch.update_payment(id, &rig.change(100, TODAY)).await;
            assert!(matches!(refusal, Err(PinchError::Rejected { status: 400, .. })), "{refusal:?}");
        }
    }
    assert_eq!(rig.simulator.payments().iter().map(|payment| payment.amount.0).collect::<Vec<_>>(), [500]);
}

#[tokio::test]
async fn a_refused_change_changes_nothing() {
    let rig = Rig::start().await;
    let id = rig.debit(500).await;
    let before = rig.simulator.payments();
    let payer_id = rig.pinch.create_payer(&new_payer("Other")).await.unwrap().id;
    let source_id = rig.pinch.add_bank_account(&payer_id, &account("062-000")).await.unwrap().id;
    let good = rig.change(100, TODAY);
    assert_eq!(class(rig.pinch.update_payment(" ", &good).await), "rejected");
    for change in [
        rig.change(0, TODAY),
        rig.change(1_000_001, TODAY),
        rig.change(100, date(2027, 4, 1)),
        PaymentChange { source_id: source_id.clone(), ..good.clone() },
        PaymentChange { payer_id, source_id, ..good },
    ] {
        assert_eq!(class(rig.pinch.update_payment(&id, &change).await), "rejected", "{change:?}");
    }
    assert_eq!(rig.simulator.payments(), before);
}

#[tokio::test]
async fn a_change_whose_reply_was_lost_can_be_sent_again() {
    let rig = Rig::start().await;
    let (id, change) = (rig.debit(500).await, rig.change(100, TODAY));
    rig.simulator.inject(Fault::post("payments", Effect::HandleThenHangUp));
    assert_eq!(class(rig.pinch.update_payment(&id, &change).await), "unknown");
    assert_eq!(rig.pinch.update_payment(&id, &change).await.unwrap().amount, Cents(100));
    assert_eq!(rig.simulator.payments().len(), 1);
}
