//! Voiding an invoice frees its money and its number.

use super::*;

on_both_databases!(
    money_follows_an_invoice_that_the_accounts_reissue,
    a_debit_with_the_bank_reserves_the_invoice_that_is_raised_again,
    the_money_on_a_paid_duplicate_is_credit,
    a_void_undoes_its_write_off,
    a_voided_number_can_be_used_again,
);

async fn money_follows_an_invoice_that_the_accounts_reissue(world: &mut World) {
    let (agent, payer) = cafe(world, &[(CAFE, "INV-1", 1_000, 1_000)]).await;
    agent.charge(&payer, 100_000).await;
    world.wait_days(5).await;

    import(world, &[(CAFE, "INV-1", 1_000, VOIDED), (CAFE, "INV-2", 1_000, 1_000)]).await;

    assert_eq!(invoices(world, &payer).await, ["INV-1 void 0", "INV-2 paid 0"]);
    assert_eq!(agent.charge(&payer, 100_000).await["reason"], "exceeds_balance");
    assert_eq!((account(world, &payer).await, world.debit_amounts()), ([0, 0, 0], vec![100_000]));
    assert_eq!((world.asked().await, world.alerts().await), (vec![], vec![]));
}

async fn a_debit_with_the_bank_reserves_the_invoice_that_is_raised_again(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.customer().await);
    world.authorise(&payer, json!({})).await;
    let first = world.numbered(&payer, "INV-1", 45_000).await;
    let charge = agent.charge(&payer, 45_000).await;
    world.wait_days(1).await;
    assert_eq!(agent.status(&charge).await, "processing");

    void(world, &first).await;
    assert_eq!((account(world, &payer).await, world.alerts().await), ([0, 0, 0], vec!["overpaid".to_owned()]));
    world.numbered(&payer, "INV-2", 45_000).await;

    assert_eq!((account(world, &payer).await, world.alerts().await), ([45_000, 0, 0], vec![]));
    assert_eq!(agent.charge(&payer, 45_000).await["reason"], "exceeds_balance");
    world.wait_days(6).await;
    assert_eq!(invoices(world, &payer).await, ["INV-1 void 0", "INV-2 paid 0"]);
    assert_eq!((account(world, &payer).await, world.debit_amounts()), ([0, 0, 0], vec![45_000]));
}

async fn the_money_on_a_paid_duplicate_is_credit(world: &mut World) {
    let payer = world.customer().await;
    world.numbered(&payer, "INV-1", 40_000).await;
    let duplicate = world.numbered(&payer, "INV-2", 40_000).await;
    world.record(&payer, "transfer", 80_000, &[]).await;

    void(world, &duplicate).await;
    assert_eq!(account(world, &payer).await, [0, 0, 40_000]);

    world.numbered(&payer, "INV-3", 55_000).await;
    assert_eq!(account(world, &payer).await, [15_000, 15_000, 0]);
}

async fn a_void_undoes_its_write_off(world: &mut World) {
    let payer = world.customer().await;
    let invoice = world.numbered(&payer, "INV-1", 40_000).await;
    world.record(&payer, "cash", 15_000, &[]).await;
    world.record(&payer, "write_off", 25_000, &[]).await;
    assert_eq!(invoices(world, &payer).await, ["INV-1 written_off 0"]);

    void(world, &invoice).await;

    assert_eq!(account(world, &payer).await, [0, 0, 15_000]);
}

async fn a_voided_number_can_be_used_again(world: &mut World) {
    let payer = world.customer().await;
    for cents in [10_000, 20_000] {
        void(world, &world.numbered(&payer, "INV-1", cents).await).await;
    }

    world.numbered(&payer, "INV-1", 30_000).await;
    world.record(&payer, "cash", 5_000, &["INV-1"]).await;

    assert_eq!(invoices(world, &payer).await, ["INV-1 void 0", "INV-1 void 0", "INV-1 open 25000"]);
    import(world, &[(CAFE, "INV-9", 60, 60)]).await;
    import(world, &[(CAFE, "INV-9", 60, VOIDED)]).await;
    world.import_as_current(&export(&[(CAFE, "INV-9", 75, 75)])).await;
    assert_eq!(invoices(world, &id_of(world, CAFE).await).await, ["INV-9 void 0", "INV-9 open 7500"]);
}
