use jiff::civil::date;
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
    assert_eq!((scheduled.len(), &scheduled[0].id, &scheduled[0].source_id), (1, &waiting, &None));
    assert_eq!(scheduled[0].description.as_deref(), Some("Invoice 7"));
    assert_eq!(rig.pinch.payment(&waiting).await.unwrap().source_id.as_ref(), Some(&rig.source_id));
    let processed = rig.pinch.processed_payments(Some(TODAY)).await.unwrap();
    assert_eq!((processed.len(), processed[0].dishonour.as_ref().unwrap().code.as_str()), (1, "insufficient-funds"));
    assert_eq!(rig.pinch.processed_payments(Some(date(2027, 5, 5))).await.unwrap(), []);

    rig.pinch.travel_to("2027-05-20T00:00:00Z".parse().unwrap()).await.unwrap();
    assert_eq!(rig.status(&waiting).await, PaymentStatus::Settled);
}
