use jiff::civil::{Date, date};
use settlemate_connectors::pinch::*;
use settlemate_domain::Cents;
use settlemate_simulator::{Effect, Fault};

use crate::rig::*;

async fn planned(rig: &Rig, start_date: Date, parts: &[(i64, i32)]) -> NewSubscription {
    let instalment = |&(cents, days_after_start)| NewInstalment {
        amount: Cents(cents),
        days_after_start,
        description: "Part".into(),
    };
    let plan = NewPlan { name: "Plan".into(), instalments: parts.iter().map(instalment).collect() };
    let plan_id = rig.pinch.create_plan(&plan).await.unwrap();
    NewSubscription { plan_id, payer_id: rig.payer_id.clone(), source_id: rig.source_id.clone(), start_date }
}

async fn subscribe(rig: &Rig, start_date: Date, parts: &[(i64, i32)]) -> String {
    rig.pinch.create_subscription(&planned(rig, start_date, parts).await).await.unwrap().id
}

#[tokio::test]
async fn instalments_fall_on_the_days_we_ask_for() {
    let rig = Rig::start().await;
    let id = subscribe(&rig, date(2028, 1, 31), &[(33_333, 0), (33_333, 29), (33_334, 60)]).await;
    let payments = rig.pinch.payer_payments(&rig.payer_id).await.unwrap();
    assert!(payments.iter().all(|payment| payment.subscription_id.as_ref() == Some(&id)));
    let mut parts: Vec<_> = payments.iter().map(|it| (it.transaction_date.day(&sydney()), it.amount.0)).collect();
    parts.sort();
    assert_eq!(parts, [(date(2028, 1, 31), 33_333), (date(2028, 2, 29), 33_333), (date(2028, 3, 31), 33_334)]);
}

#[tokio::test]
async fn a_failed_instalment_leaves_the_rest_and_can_still_complete_the_plan() {
    let rig = Rig::start().await;
    let id = subscribe(&rig, TODAY, &[(100, 0), (200, 7)]).await;
    let status = async || rig.pinch.subscription(&id).await.unwrap().status;
    assert_eq!(status().await, SubscriptionStatus::Active);
    let first = rig.simulator.payments().remove(0).id;
    rig.simulator.dishonour(&first, "insufficient-funds").await.unwrap();
    rig.end_of(5, 20).await;
    assert_eq!((status().await, rig.simulator.payments()[1].status.as_str()), (SubscriptionStatus::Failed, "settled"));

    rig.simulator.reattempt(&first).await.unwrap();
    rig.end_of(5, 31).await;
    assert_eq!(status().await, SubscriptionStatus::Complete);
    assert_eq!(rig.events("subscription-complete").await[0].subscription_ids, [id.as_str()]);
}

#[tokio::test]
async fn cancelling_removes_only_the_instalments_that_wait() {
    let rig = Rig::start().await;
    let id = subscribe(&rig, TODAY, &[(100, 0), (200, 7)]).await;
    rig.end_of(5, 3).await;
    rig.pinch.delete_subscription(&id).await.unwrap();
    rig.end_of(5, 31).await;
    let left: Vec<_> = rig.simulator.payments().into_iter().map(|payment| (payment.amount.0, payment.status)).collect();
    assert_eq!(left, [(100, "settled".to_owned())]);
    assert_eq!(rig.pinch.subscription(&id).await.unwrap().status, SubscriptionStatus::Cancelled);
    assert_eq!(rig.simulator.subscriptions(), []);
}

#[tokio::test]
async fn a_plan_runs_on_and_completes_with_one_instalment_lowered_and_one_deleted() {
    let rig = Rig::start().await;
    let id = subscribe(&rig, TODAY, &[(100, 0), (200, 7), (300, 14)]).await;
    let ids: Vec<String> = rig.simulator.payments().into_iter().map(|payment| payment.id).collect();
    let lowered = rig.pinch.update_payment(&ids[2], &rig.change(250, date(2027, 5, 17))).await.unwrap();
    assert_eq!((&lowered.id, lowered.subscription_id.as_ref()), (&ids[2], Some(&id)));
    rig.pinch.delete_payment(&ids[1]).await.unwrap();
    rig.end_of(5, 14).await;
    assert_eq!(rig.pinch.subscription(&id).await.unwrap().status, SubscriptionStatus::Active);

    rig.end_of(5, 31).await;
    assert_eq!(rig.simulator.payments().iter().map(|payment| payment.amount.0).collect::<Vec<_>>(), [100, 250]);
    assert_eq!(rig.pinch.subscription(&id).await.unwrap().status, SubscriptionStatus::Complete);
    assert_eq!(rig.events("subscription-complete").await.len(), 1);
}

#[tokio::test]
async fn deleting_the_last_instalment_that_waits_completes_the_plan_once() {
    let rig = Rig::start().await;
    rig.simulator.configure(|settings| settings.deleted_reads_cancelled = true);
    let id = subscribe(&rig, TODAY, &[(100, 0), (200, 14)]).await;
    rig.end_of(5, 14).await;
    let last = rig.simulator.payments().remove(1).id;
    for _ in 0..2 {
        rig.pinch.delete_payment(&last).await.unwrap();
    }
    assert_eq!(rig.pinch.subscription(&id).await.unwrap().status, SubscriptionStatus::Complete);
    assert_eq!(rig.events("subscription-complete").await.len(), 1);
}

#[tokio::test]
async fn a_subscription_whose_reply_was_lost_is_found_on_a_later_page() {
    let rig = Rig::start().await;
    let earlier = planned(&rig, TODAY, &[(100, 0)]).await;
    for _ in 0..500 {
        rig.pinch.create_subscription(&earlier).await.unwrap();
    }
    let lost = planned(&rig, TODAY, &[(30_000, 0)]).await;
    rig.simulator.inject(Fault::post("subscriptions", Effect::HandleThenHangUp));
    assert_eq!(class(rig.pinch.create_subscription(&lost).await), "unknown");
    let found = rig.pinch.payer_subscriptions(&rig.payer_id).await.unwrap();
    assert_eq!((found.len(), found.iter().filter(|it| it.plan_id == lost.plan_id).count()), (501, 1));
}

#[tokio::test]
async fn a_refused_subscription_schedules_nothing() {
    let rig = Rig::start().await;
    let too_large = planned(&rig, TODAY, &[(100, 0), (1_000_001, 7)]).await;
    assert_eq!(class(rig.pinch.create_subscription(&too_large).await), "rejected");
    assert_eq!((rig.simulator.payments(), rig.simulator.subscriptions()), (vec![], vec![]));
}
