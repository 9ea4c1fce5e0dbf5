use serde_json::json;
use settlemate_connectors::pinch::*;

use crate::rig::*;

#[tokio::test]
async fn payers_are_listed_and_an_update_keeps_what_the_merchant_entered() {
    let rig = Rig::start().await;
    let entered = json!({
        "firstName": "Ana", "emailAddress": "ana@example.com", "companyName": "Ana's Tiles", "postcode": "0800", "state": "NT",
    });
    let id = rig.simulator.add_payer(entered).unwrap();
    rig.pinch.update_payer(&id, &new_payer("Anna")).await.unwrap();
    let payers = rig.pinch.payers().await.unwrap();
    let Payer { first_name, company_name, mobile, postcode, state, .. } = payers[1].clone();
    let details = [first_name, company_name, mobile, postcode, state].map(Option::unwrap);
    assert_eq!(details, ["Anna", "Ana's Tiles", "0491570156", "0800", "NT"]);
}

#[tokio::test]
async fn a_source_is_masked_and_a_final_dishonour_cancels_its_agreement() {
    let rig = Rig::start().await;
    let payer = rig.pinch.payer(&rig.payer_id).await.unwrap();
    assert!(!format!("{payer:?}").contains(ACCOUNT_NUMBER));
    let (source, agreement) = (&payer.sources[0], &payer.agreements[0]);
    assert_eq!((source.masked_account.as_deref(), source.is_authorised), (Some("••••••645"), true));
    assert_eq!(agreement.status.as_deref(), Some("active"));
    assert_eq!(sydney().to_datetime(agreement.confirmed_at.unwrap()).date(), TODAY);

    rig.simulator.dishonour(&rig.debit(100).await, "invalid-account").await.unwrap();
    let payer = rig.pinch.payer(&rig.payer_id).await.unwrap();
    assert_eq!((payer.sources[0].is_authorised, payer.agreements[0].status.as_deref()), (false, Some("cancelled")));
}

#[tokio::test]
async fn waiting_and_attempted_payments_are_listed_apart() {
    let rig = Rig::start().await;
    let bounced = rig.debit(100).await;
    rig.simulator.dishonour(&bounced, "insufficient-funds").await.unwrap();
    let waiting = rig.debit(200).await;
    let scheduled = rig.pinch.scheduled_payments().await.unwrap();
    assert_eq!((scheduled.len(), &scheduled[0].id), (1, &waiting));
    assert_eq!(scheduled[0].description.as_deref(), Some("Invoice 7"));
    let (_, payment) = rig.get(&format!("/test/payments/{waiting}")).await;
    assert_eq!(payment["attempts"][0]["source"]["id"], rig.source_id);
    let processed_since = async |day: &str| rig.get(&format!("/test/payments/processed?startDate={day}")).await.1;
    let page = processed_since("2027-05-03").await;
    assert!(page["totalItems"] == 1 && page["data"][0]["dishonourType"] == "insufficient-funds", "{page}");
    assert_eq!(processed_since("2027-05-04").await["totalItems"], 0);

    rig.pinch.travel_to("2027-05-20T00:00:00Z".parse().unwrap()).await.unwrap();
    assert_eq!(rig.status(&waiting).await, PaymentStatus::Settled);
}
