//! Adding, merging and archiving customers.

use super::*;

on_both_databases!(
    a_customer_who_is_sent_twice_is_added_once,
    after_a_merge_an_authority_covers_only_its_givers_debts,
    debits_that_were_agreed_before_a_merge_still_run,
    a_merge_keeps_the_contact_hours_that_were_asked_for,
    the_old_id_and_the_old_name_lead_to_the_customer_who_remains,
    a_merge_that_cannot_work_is_refused,
    only_a_customer_with_nothing_outstanding_is_archived,
    a_new_invoice_under_the_old_name_needs_its_own_authority,
    a_credit_that_was_imported_for_both_customers_is_asked_about_when_they_are_merged,
);

async fn merge(world: &World, from: &str, into: &str) {
    assert_eq!(world.post(&format!("payers/{from}/merge"), json!({ "intoPayerId": into })).await["payerId"], into);
}

async fn a_customer_who_is_sent_twice_is_added_once(world: &mut World) {
    let details = json!({ "name": "Harbour Cafe", "idempotencyKey": "one" });
    let (first, again) = tokio::join!(world.post("payers", details.clone()), world.post("payers", details));

    assert_eq!((&first["payerId"], &world.get("payers").await["count"]), (&again["payerId"], &json!(1)));
    assert!(world.refused("payers", json!({ "name": "Hill Farm", "idempotencyKey": "one" })).await.starts_with("409"));
    let namesake = world.post("payers", json!({ "name": "HARBOUR CAFE" })).await;
    assert_eq!((&first["similarPayerIds"], &namesake["similarPayerIds"]), (&json!([]), &json!([first["payerId"]])));
}

async fn after_a_merge_an_authority_covers_only_its_givers_debts(world: &mut World) {
    let (agent, from, into) = (world.agent().await, world.customer().await, world.debtor(30_000).await);
    world.invoice(&from, 20_000, "2027-01-15").await;

    merge(world, &from, &into).await;

    assert_eq!(world.owing(&into).await, (50_000, 50_000));
    assert_eq!(agent.charge(&into, 30_001).await["reason"], "no_authority");
    assert_eq!(agent.charge(&into, 30_000).await["status"], "scheduled");
    world.wait_days(7).await;
    assert_eq!(world.balances(&into).await, [20_000, 0]);
    assert_eq!(agent.charge(&into, 20_000).await["reason"], "no_authority");
    world.authorise(&into, json!({})).await;
    assert_eq!(agent.charge(&into, 20_000).await["status"], "scheduled");
}

async fn debits_that_were_agreed_before_a_merge_still_run(world: &mut World) {
    let (agent, from, into) = (world.agent().await, world.debtor(90_000).await, world.customer().await);
    world.invoice(&into, 5_000, "2027-01-15").await;
    agent.schedule(&from, 10_000, "2027-03-08", json!({})).await;
    agent.plan(&from, 75_000, json!({})).await;

    merge(world, &from, &into).await;

    assert_eq!(world.owing(&into).await, (95_000, 10_000));
    assert_eq!(agent.charge(&into, 5_001).await["reason"], "no_authority");
    assert_eq!(agent.charge(&into, 5_000).await["status"], "scheduled");
    world.wait_days(23).await;
    assert_eq!((world.balances(&into).await, world.recovered().await), (vec![5_000, 0], 90_000));
    assert_eq!(world.alerts().await, [""; 0]);
}

async fn a_merge_keeps_the_contact_hours_that_were_asked_for(world: &mut World) {
    for has_hours in [0, 1] {
        let pair = [world.customer().await, world.customer().await];
        world.patch(&format!("payers/{}/chasing", pair[has_hours]), json!({ "contactUntilHour": 17 })).await;

        merge(world, &pair[0], &pair[1]).await;

        assert_eq!(world.get(&format!("payers/{}", pair[1])).await["contactUntilHour"], 17);
    }
}

async fn the_old_id_and_the_old_name_lead_to_the_customer_who_remains(world: &mut World) {
    let (_, into) = cafe(world, &[(CAFE, "INV-1", 300, 300), (DELI, "INV-2", 200, 200)]).await;
    let from = id_of(world, DELI).await;
    world.record(&from, "transfer", 25_000, &[]).await;

    for _ in 0..2 {
        merge(world, &from, &into).await;
    }
    assert_eq!(world.get(&format!("payers/{from}")).await["payerId"], into);
    assert_eq!(account(world, &into).await, [25_000, 25_000, 0]);
    world.numbered(&from, "HERE-1", 1_000).await;
    import(world, &[(CAFE, "INV-1", 300, 250), (DELI, "INV-2", 200, 0), (DELI, "INV-3", 40, 40)]).await;

    assert_eq!((account(world, &into).await, world.asked().await), ([30_000, 30_000, 0], vec![]));
    assert_eq!((id_of(world, CAFE).await, &world.get("payers").await["count"]), (into.clone(), &json!(1)));
    assert_eq!(statement(world, &from).await.last().unwrap()["balanceCents"], 30_000);
}

async fn a_merge_that_cannot_work_is_refused(world: &mut World) {
    let (agent, from, into) = (world.agent().await, world.debtor(30_000).await, world.debtor(30_000).await);
    for payer in [&from, &into] {
        agent.plan(payer, 30_000, json!({})).await;
    }

    let path = format!("payers/{from}/merge");
    assert!(
        world
            .refused(&path, json!({ "intoPayerId": into }))
            .await
            .starts_with("409 Both customers have a payment plan")
    );
    assert!(world.refused(&path, json!({ "intoPayerId": from })).await.starts_with("400"));
    assert_eq!((world.owing(&from).await, world.owing(&into).await), ((30_000, 0), (30_000, 0)));
}

async fn only_a_customer_with_nothing_outstanding_is_archived(world: &mut World) {
    let payer = world.debtor(30_000).await;
    let path = format!("payers/{payer}");
    let archive =
        async |archived: bool| world.admin(Method::PATCH, &path, json!({ "archived": archived })).await.status;
    let listed = async || {
        (
            world.all_pages("payers?", "payers").await.len(),
            world.all_pages("payers?archived=true&", "payers").await.len(),
        )
    };
    assert_eq!(archive(true).await, 409);
    let payment = world.record(&payer, "transfer", 31_000, &[]).await;
    assert_eq!(archive(true).await, 409);
    world.post(&format!("payments/{payment}/return"), json!({ "reason": "Overpaid" })).await;

    assert_eq!((archive(true).await, listed().await), (200, (0, 1)));
    assert_eq!((archive(false).await, listed().await), (200, (1, 0)));

    // A debt is never hidden.
    archive(true).await;
    world.invoice(&payer, 500, "2027-03-10").await;
    assert_eq!(listed().await, (1, 0));
}

async fn a_new_invoice_under_the_old_name_needs_its_own_authority(world: &mut World) {
    let (agent, into) = cafe(world, &[(CAFE, "INV-1", 300, 300), (DELI, "INV-2", 200, 0)]).await;
    merge(world, &id_of(world, DELI).await, &into).await;

    import(
        world,
        &[(CAFE, "INV-1", 300, 300), (DELI, "INV-2", 200, 0), (DELI, "INV-3", 40, 40), (CAFE, "INV-4", 7, 7)],
    )
    .await;

    assert_eq!(agent.charge(&into, 30_701).await["reason"], "no_authority");
    assert_eq!(agent.charge(&into, 30_700).await["status"], "scheduled");
}

async fn a_credit_that_was_imported_for_both_customers_is_asked_about_when_they_are_merged(world: &mut World) {
    let (_, into) = cafe(world, &[(CAFE, "INV-1", 450, 0)]).await;
    world.import_as_current(&with_overpayment(&[(CAFE, "INV-1", 450, 0)], 100)).await;
    // The cafe has a new name and address, and nothing in this file says so.
    let renamed = with_overpayment(&[(DELI, "INV-2", 300, 300)], 100);
    world.import_as_current(&renamed).await;

    merge(world, &id_of(world, DELI).await, &into).await;

    assert_eq!(world.asked().await, ["never_paid 10000"]);
    assert_eq!(account(world, &into).await, [10_000, 10_000, 0]);
    world.answer(&[true]).await;
    world.import_as_current(&renamed).await;
    assert_eq!((account(world, &into).await, world.asked().await), ([20_000, 20_000, 0], vec![]));
}
