use jiff::ToSpan;
use settlemate_connectors::pinch::*;
use settlemate_domain::Cents;
use settlemate_simulator::{Card, ControlError};

use crate::rig::*;

pub fn new_link(rig: &Rig) -> NewPaymentLink {
    NewPaymentLink {
        payer_id: rig.payer_id.clone(),
        amount: Cents(1_245),
        description: "Invoice <b>7</b>".into(),
        methods: vec![PaymentMethod::CreditCard],
        return_url: format!("{}/back?from=here", rig.url),
        expires_at: Some(rig.simulator.now() + 48.hours()),
        metadata: Metadata::default().with("link", "ours"),
    }
}

#[tokio::test]
async fn the_page_takes_one_payment_and_sends_the_payer_back() {
    let rig = Rig::start().await;
    let link = rig.pinch.create_payment_link(&new_link(&rig)).await.unwrap();
    let page = browser().get(&link.url).send().await.unwrap().text().await.unwrap();
    assert!(page.contains("Simulated") && page.contains("$12.45") && page.contains("Invoice &lt;b&gt;7"), "{page}");
    assert!(rig.simulator.payments().is_empty());

    let pay = || browser().post(&link.url).form(&[("card", "approved")]).send();
    let arrived = pay().await.unwrap().url().clone();
    let id = rig.simulator.payments().remove(0).id;
    assert_eq!(arrived.query().unwrap(), format!("from=here&paymentLinkId={}&paymentId={id}", link.id));
    let payment = rig.pinch.payment(&id).await.unwrap();
    assert_eq!((payment.status, payment.metadata.get("link")), (PaymentStatus::Approved, Some("ours")));
    let (_, written) = rig.get(&format!("/test/payments/{id}")).await;
    assert!(written["totalFee"] == 61 && written["sourceType"] == "credit-card", "{written}");
    assert_eq!(rig.events("realtime-payment").await[0].payment_ids, [id]);
    assert_eq!(pay().await.unwrap().status(), 409);
}

#[tokio::test]
async fn a_declined_card_costs_nothing_and_leaves_the_link_open() {
    let rig = Rig::start().await;
    let link = rig.pinch.create_payment_link(&new_link(&rig)).await.unwrap();
    let declined = rig.simulator.pay_link(&link.id, Card::Declined).await.unwrap().payment_id;
    assert_eq!(rig.status(&declined).await, PaymentStatus::Dishonoured);
    let paid = rig.simulator.pay_link(&link.id, Card::Approved).await.unwrap().payment_id;
    assert_eq!(rig.simulator.links()[0].payment_id, Some(paid));
    rig.end_of(5, 9).await;
    assert_eq!(rig.pinch.transfers().await.unwrap()[0].amount, Cents(1_184));
}

#[tokio::test]
async fn a_deleted_or_expired_link_cannot_be_paid() {
    let rig = Rig::start().await;
    let deleted = rig.pinch.create_payment_link(&new_link(&rig)).await.unwrap();
    let expiring = rig.pinch.create_payment_link(&new_link(&rig)).await.unwrap();
    let path = format!("/test/payment-links/{}", deleted.id);
    assert_eq!(rig.get(&path).await.1["amountInCents"], 1_245);
    rig.pinch.delete_payment_link(&deleted.id).await.unwrap();
    assert_eq!(rig.get(&path).await.0, 400);
    assert_eq!(class(rig.pinch.delete_payment_link(&deleted.id).await), "not found");
    assert_eq!(browser().get(&deleted.url).send().await.unwrap().status(), 404);
    let (_, left) = rig.get(&format!("/test/payment-links/payer/{}", rig.payer_id)).await;
    assert!(left["totalItems"] == 1 && left["data"][0]["id"] == expiring.id, "{left}");
    rig.end_of(5, 5).await;
    let late = rig.simulator.pay_link(&expiring.id, Card::Approved).await;
    assert_eq!(late, Err(ControlError::NotPossible("the link has expired")));
}
