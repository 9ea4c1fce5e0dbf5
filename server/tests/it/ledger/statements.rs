//! One payment, as the bank, the accounts and the owner each report it.

use super::*;

on_both_databases!(
    what_an_export_shows_as_paid_explains_one_transfer_only,
    a_transfer_that_the_export_showed_is_in_the_books_already,
    the_transfer_for_a_paid_invoice_is_not_offered_for_its_twin,
    an_overpayment_in_the_export_is_the_credit_that_is_here,
    a_cheque_and_its_deposit_count_once,
    a_strangers_transfer_is_not_a_customers_recorded_one,
    the_owner_can_say_that_a_line_is_another_payment,
    of_two_equal_lines_the_nearer_is_the_recorded_one,
);

async fn statuses(world: &World) -> Vec<String> {
    world.bank_lines().await.iter().map(|line| text(&line["status"]).to_owned()).collect()
}

async fn confirm(world: &World, index: usize, details: Value) {
    world.post(&format!("bank/lines/{}/confirm", text(&world.bank_lines().await[index]["lineId"])), details).await;
    world.run_jobs().await;
}

async fn what_an_export_shows_as_paid_explains_one_transfer_only(world: &mut World) {
    world.wait_days(2).await;
    let (agent, payer) = cafe(world, &[(CAFE, "INV-1", 1_200, 1_100)]).await;
    world.wait_days(2).await;

    world.add_statement(&[1, 2, 4].map(|day| (day, 10_000, "HARBOUR CAFE INV-1"))).await;
    assert_eq!(statuses(world).await, ["recorded", "likely", "likely"]);
    assert_eq!(agent.charge(&payer, 110_000).await["reason"], "account_on_hold");
    for index in [1, 2] {
        confirm(world, index, json!({})).await;
    }

    assert_eq!((account(world, &payer).await, world.asked().await), ([90_000, 90_000, 0], vec![]));
    import(world, &[(CAFE, "INV-1", 1_200, 900)]).await;
    assert_eq!((account(world, &payer).await, world.asked().await), ([90_000, 90_000, 0], vec![]));
}

async fn a_transfer_that_the_export_showed_is_in_the_books_already(world: &mut World) {
    let (_, payer) = cafe(world, &[(CAFE, "INV-1", 660, 360)]).await;

    world.add_statement(&[(1, 30_000, "HARBOUR CAFE")]).await;
    assert_eq!(statuses(world).await, ["recorded"]);
    confirm(world, 0, json!({})).await;

    assert_eq!((account(world, &payer).await, world.asked().await), ([36_000, 36_000, 0], vec![]));
}

async fn the_transfer_for_a_paid_invoice_is_not_offered_for_its_twin(world: &mut World) {
    let (_, payer) = cafe(world, &[(CAFE, "INV-1", 242, 242), (CAFE, "INV-2", 242, 242)]).await;
    import(world, &[(CAFE, "INV-1", 242, 0), (CAFE, "INV-2", 242, 242)]).await;

    world.add_statement(&[(1, 24_200, "HARBOUR CAFE")]).await;
    assert_eq!(statuses(world).await, ["recorded"]);
    confirm(world, 0, json!({})).await;

    assert_eq!(invoices(world, &payer).await, ["INV-1 paid 0", "INV-2 open 24200"]);
    assert_eq!(account(world, &payer).await, [24_200, 24_200, 0]);
}

async fn an_overpayment_in_the_export_is_the_credit_that_is_here(world: &mut World) {
    let (_, payer) = cafe(world, &[(CAFE, "INV-1", 400, 400)]).await;
    world.add_statement(&[(1, 45_000, "HARBOUR CAFE INV-1")]).await;
    confirm(world, 0, json!({})).await;
    assert_eq!(account(world, &payer).await, [0, 0, 5_000]);

    let file = "Customer,Email,Type,Invoice Number,Due Date,Amount,Amount Due\n\
                Harbour Cafe,cafe@example.com,Sales invoice,INV-1,15/02/2027,400,0\n\
                Harbour Cafe,cafe@example.com,Sales overpayment,OP-1,01/03/2027,-50,-50\n";
    for _ in 0..2 {
        assert_eq!(world.import(file).await.unwrap().tally(List::Differences).count, 0);
        assert_eq!((account(world, &payer).await, world.asked().await), ([0, 0, 5_000], vec![]));
    }
}

async fn a_cheque_and_its_deposit_count_once(world: &mut World) {
    let payer = world.named("Harbour Cafe").await;
    world.numbered(&payer, "INV-1", 90_000).await;
    world.record(&payer, "cash", 30_000, &[]).await;
    world.wait_days(10).await;

    world.add_statement(&[(10, 30_000, "Cheque deposit")]).await;
    assert_eq!(statuses(world).await, ["recorded"]);
    confirm(world, 0, json!({ "payerId": payer })).await;
    assert_eq!(world.owing(&payer).await, (60_000, 60_000));

    // The cheque is spoken for, so another deposit is other money.
    world.add_statement(&[(11, 30_000, "Cheque deposit")]).await;
    confirm(world, 1, json!({ "payerId": payer })).await;
    assert_eq!(world.owing(&payer).await, (30_000, 30_000));
}

async fn a_strangers_transfer_is_not_a_customers_recorded_one(world: &mut World) {
    let (payer, other) = (world.named("Harbour Cafe").await, world.named("Hill Farm").await);
    world.numbered(&payer, "INV-1", 90_000).await;
    world.numbered(&other, "INV-2", 60_000).await;
    world.record(&payer, "transfer", 25_000, &[]).await;

    world.add_statement(&[(1, 25_000, "Transfer from J CITIZEN")]).await;
    assert_eq!(statuses(world).await, ["unmatched"]);
    confirm(world, 0, json!({ "payerId": other })).await;

    assert_eq!((world.owing(&payer).await, world.owing(&other).await), ((65_000, 65_000), (35_000, 35_000)));
}

async fn the_owner_can_say_that_a_line_is_another_payment(world: &mut World) {
    let (_, payer) = cafe(world, &[(CAFE, "INV-1", 660, 360)]).await;
    world.add_statement(&[(1, 30_000, "HARBOUR CAFE")]).await;

    confirm(world, 0, json!({ "isSeparate": true })).await;

    assert_eq!((account(world, &payer).await, world.asked().await), ([6_000, 6_000, 0], vec![]));
    import(world, &[(CAFE, "INV-1", 660, 60)]).await;
    assert_eq!((account(world, &payer).await, world.asked().await), ([6_000, 6_000, 0], vec![]));
}

async fn of_two_equal_lines_the_nearer_is_the_recorded_one(world: &mut World) {
    let payer = world.named("Harbour Cafe").await;
    world.numbered(&payer, "INV-1", 200_000).await;
    world.wait_days(4).await;
    world.record(&payer, "transfer", 50_000, &[]).await;

    world.add_statement(&[1, 5].map(|day| (day, 50_000, "HARBOUR CAFE"))).await;

    assert_eq!(statuses(world).await, ["likely", "recorded"]);
}
