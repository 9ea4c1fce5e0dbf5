//! Money that both systems know of is counted once.

use super::office::CLEARING;
use crate::support::{World, json, text};

on_both_databases!(
    our_payment_deleted_in_xero_is_only_unallocated,
    a_transfer_recorded_in_both_is_one_payment,
    an_unclear_pair_is_asked_about,
    nothing_from_before_the_link_is_posted_unless_ticked,
    what_came_before_the_link_is_posted_if_ticked_and_missing,
    with_pinchs_own_link_nothing_is_posted_twice,
);

async fn our_payment_deleted_in_xero_is_only_unallocated(world: &mut World) {
    let (debtor, _) = world.linked_debtor(50_000).await;
    world.collect(&debtor, 50_000).await;
    world.xero_delete_payment(text(&world.xero_all("Payments")[1]["PaymentID"]));
    world.poll_xero().await;
    assert_eq!((world.net_owing(&debtor.payer).await, world.owing(&debtor.payer).await.1), (0, 0));
    world.xero_edit(&format!("Invoices/{}", debtor.invoice), json!({ "Status": "VOIDED" }));
    world.xero_bill(&debtor.contact, "INV-2", 45_000);
    world.poll_xero().await;
    assert_eq!((world.net_owing(&debtor.payer).await, world.xero_owing(&debtor.contact)), (-5_000, -5_000));
    assert_eq!(world.simulator.xero_balance(CLEARING), Some(0));
    world.assert_agrees_with_xero().await;
}

async fn a_transfer_recorded_in_both_is_one_payment(world: &mut World) {
    let (debtor, _) = world.linked_debtor(50_000).await;
    world.record(&debtor.payer, "transfer", 20_000, &[]).await;
    world.poll_xero().await;
    assert_eq!(world.get("accounting").await["differenceCents"], -20_000);
    world.wait_days(2).await;
    world.xero_pay(&debtor.invoice, 20_000);
    world.poll_xero().await;
    assert_eq!(world.owing(&debtor.payer).await, (30_000, 30_000));
    world.assert_agrees_with_xero().await;
}

async fn an_unclear_pair_is_asked_about(world: &mut World) {
    let (debtor, _) = world.linked_debtor(50_000).await;
    world.record(&debtor.payer, "transfer", 20_000, &[]).await;
    world.wait_days(20).await;
    world.xero_pay(&debtor.invoice, 20_000);
    world.poll_xero().await;
    assert_eq!(
        (world.asked().await, world.owing(&debtor.payer).await.1),
        (vec!["same_money 20000".to_owned()], 10_000)
    );
    world.answer(&[true]).await;
    world.poll_xero().await;
    assert_eq!(world.owing(&debtor.payer).await, (30_000, 30_000));
    world.assert_agrees_with_xero().await;
}

/// Two customers were debited before the link, and the bookkeeper entered only the first. Gives the second's invoice.
async fn collected_earlier(world: &World) -> String {
    let (agent, mut invoice) = (world.agent().await, String::new());
    for (name, number, cents) in [("Entered", "INV-1", 30_000), ("Missing", "INV-2", 20_000)] {
        let payer = world.post("payers", json!({ "name": name, "email": format!("{name}@example.com") })).await;
        world.authorise(text(&payer["payerId"]), json!({})).await;
        world.numbered(text(&payer["payerId"]), number, cents).await;
        agent.charge(text(&payer["payerId"]), cents).await;
        invoice = world.xero_bill(&world.xero_contact(name), number, cents);
    }
    world.wait_days(7).await;
    world.xero_pay(text(&world.xero_one("Invoices", "INV-1")["InvoiceID"]), 30_000);
    invoice
}

async fn nothing_from_before_the_link_is_posted_unless_ticked(world: &mut World) {
    collected_earlier(world).await;
    world.link_xero().await;
    world.settle().await;
    assert_eq!(
        (world.xero_payments(), world.xero_all("BankTransfers").len(), world.total_owing().await),
        (vec![30_000], 0, 0)
    );
    let status = world.get("accounting").await;
    assert_eq!(json!([status["differences"][0]["payerName"], status["differenceCents"]]), json!(["Missing", -20_000]));
}

async fn what_came_before_the_link_is_posted_if_ticked_and_missing(world: &mut World) {
    let invoice = collected_earlier(world).await;
    world.confirm_xero(&world.connect_xero().await, &[("postsEarlier", "true")]).await;
    world.settle().await;
    assert_eq!((world.xero_payments(), world.xero_due(&invoice)), (vec![30_000, 20_000], 0));
    assert_eq!(world.simulator.xero_balance(CLEARING), Some(0));
    world.assert_agrees_with_xero().await;
}

async fn with_pinchs_own_link_nothing_is_posted_twice(world: &mut World) {
    let (debtor, owner) = world.linked_debtor(50_000).await;
    let clearing = world
        .xero_add("Accounts", json!({ "Name": "Pinch Payments Clearing", "Type": "BANK", "BankAccountNumber": "1" }));
    world.wait_days(1).await;
    let reply = world.confirm_xero(&owner, &[("pinchPosts", "true"), ("clearingId", &clearing)]).await;
    assert_eq!((reply.status, world.alerts().await), (303, vec!["accounting_link".to_owned()]));
    // Pinch's link is given its turn, and here does not take it.
    world.collect(&debtor, 20_000).await;
    assert_eq!(world.xero_payments(), [1_000]);
    world.settle().await;
    assert_eq!((world.xero_payments(), world.xero_all("BankTransfers").len()), (vec![1_000, 20_000], 0));
    assert_eq!(world.net_owing(&debtor.payer).await, 30_000);
    world.assert_agrees_with_xero().await;
}
