//! Importing, and importing again.

use settlemate_domain::{Cents, Refusal};
use settlemate_engine::Actor;
use settlemate_engine::books::import::{Decisions, List, Summary};

use crate::support::exports::{many, reading, report};
use crate::support::*;

on_both_databases!(
    importing_twice_changes_nothing_and_never_debits,
    an_invoice_paid_elsewhere_lowers_its_debit_and_stays_paid,
    our_own_payment_counts_once_whenever_the_accounts_catch_up,
    a_credit_note_lowers_what_can_be_collected_and_counts_once,
    lost_leading_zeros_make_no_second_debt,
    a_namesake_with_another_email_does_not_get_the_debt,
    an_older_export_cannot_bring_in_a_paid_invoice,
    our_payment_and_a_transfer_in_one_week_wait_for_the_owners_word,
    a_bounce_that_the_accounts_have_not_reversed_is_not_debited_again,
    a_transfer_cannot_hide_in_the_reversal_of_a_bounce,
    nor_behind_an_earlier_bounce_that_they_never_entered,
    a_bounce_does_not_reopen_what_a_transfer_also_paid,
    nor_once_the_accounts_have_both_and_show_nothing_owing,
    a_credit_moves_on_when_its_invoice_is_paid_in_full,
    a_report_closes_what_it_no_longer_lists,
    a_report_closes_only_what_it_could_have_listed,
    a_report_that_looks_filtered_closes_nothing_unless_told_to,
    an_old_file_adds_no_debt_and_does_not_freshen_the_books,
    contacts_fill_in_phones_and_add_no_one,
    nothing_of_an_import_shows_until_all_of_it_does,
);

fn current() -> Decisions {
    Decisions { is_current: true, ..Decisions::default() }
}

/// Rows of name, number, total and amount due.
fn sheet(rows: &[(&str, &str, i64, i64)]) -> String {
    let row = |(name, number, total, due): &(&str, &str, i64, i64)| {
        format!("{name},cafe@example.com,{number},15/02/2027,{total},{due}\n")
    };
    format!("Customer,Email,Invoice Number,Due Date,Amount,Amount Due\n{}", rows.iter().map(row).collect::<String>())
}

async fn import(world: &World, rows: &[(&str, &str, i64, i64)]) -> Result<Summary, Refusal> {
    world.import(&sheet(rows)).await
}

async fn cafe(world: &World, rows: &[(&str, &str, i64, i64)]) -> (Agent, String) {
    import(world, rows).await.unwrap();
    let payer = world.get("payers?search=cafe").await["payers"][0]["payerId"].as_str().unwrap().to_owned();
    world.authorise(&payer, json!({})).await;
    (world.agent().await, payer)
}

async fn importing_twice_changes_nothing_and_never_debits(world: &mut World) {
    let rows = [("Cafe", "007", 570, 450), ("CAFE", "8", 100, 0), ("Deli", "9", 30, 30)];
    let (_, payer) = cafe(world, &rows).await;
    let before = world.get("invoices").await;

    let again = import(world, &rows).await.unwrap();
    assert_eq!((again.unchanged, again.tallies.len()), (3, 0));

    world.wait_days(3).await;
    assert_eq!(
        (&before["totalBalanceCents"], &world.get("invoices").await["count"]),
        (&json!(48_000), &before["count"])
    );
    assert_eq!((world.owing(&payer).await, world.debit_amounts()), ((45_000, 45_000), vec![]));
}

async fn an_invoice_paid_elsewhere_lowers_its_debit_and_stays_paid(world: &mut World) {
    let (agent, payer) = cafe(world, &[("Cafe", "1", 600, 600)]).await;
    agent.plan(&payer, 60_000, json!({})).await;

    assert_eq!(import(world, &[("Cafe", "1", 600, 100)]).await.unwrap().tally(List::Changed).cents, Cents(-50_000));
    world.run_jobs().await;

    assert_eq!((world.debit_amounts(), world.owing(&payer).await), (vec![10_000], (10_000, 0)));
    assert_eq!(world.alerts().await, ["debit_cancelled", "debit_lowered"]);
    let old_export = import(world, &[("Cafe", "1", 600, 600)]).await.unwrap();
    assert!(old_export.warnings[0].contains("looks older"));
    assert_eq!((world.owing(&payer).await, world.asked().await), ((10_000, 0), vec!["never_paid 50000".to_owned()]));
}

async fn our_own_payment_counts_once_whenever_the_accounts_catch_up(world: &mut World) {
    let (agent, payer) = cafe(world, &[("Cafe", "1", 1_000, 1_000)]).await;
    agent.charge(&payer, 50_000).await;
    world.wait_days(5).await;

    // Not yet in the accounts; then $300 by transfer; then ours too; then the rest.
    for (due, has_ours, balance) in
        [(1_000, None, 50_000), (700, Some(false), 20_000), (200, Some(true), 20_000), (0, None, 0), (0, None, 0)]
    {
        import(world, &[("Cafe", "1", 1_000, due)]).await.unwrap();
        world.answer(has_ours.as_slice()).await;
        assert_eq!(world.owing(&payer).await, (balance, balance), "with {due} due");
    }
    assert_eq!(world.recovered().await, 50_000);
}

async fn a_credit_note_lowers_what_can_be_collected_and_counts_once(world: &mut World) {
    let (agent, payer) = cafe(world, &[("Cafe", "1", 600, 600)]).await;
    agent.charge(&payer, 60_000).await;
    let with_credit = [("Cafe", "1", 600, 600), ("Cafe", "CN-1", -50, -50)];

    for rows in [with_credit, with_credit, [("Cafe", "1", 600, 550), ("Cafe", "CN-1", -50, 0)], with_credit] {
        import(world, &rows).await.unwrap();
        world.run_jobs().await;
        assert_eq!((world.owing(&payer).await, world.debit_amounts()), ((55_000, 0), vec![55_000]));
    }
    assert_eq!(world.recovered().await, 0);
}

async fn lost_leading_zeros_make_no_second_debt(world: &mut World) {
    let (_, payer) = cafe(world, &[("Cafe", "00042", 600, 600), ("Cafe", "inv-1", 5, 5)]).await;

    import(world, &[("Cafe", "42", 600, 600), ("Cafe", "INV-1", 5, 5)]).await.unwrap();

    assert_eq!(world.owing(&payer).await.0, 60_500);
}

async fn a_namesake_with_another_email_does_not_get_the_debt(world: &mut World) {
    let same = world.post("payers", json!({ "name": "Cafe" })).await;
    let other = world.post("payers", json!({ "name": "Deli", "email": "other@example.com" })).await;

    for _ in 0..2 {
        import(world, &[("Cafe", "1", 600, 600), ("Deli", "2", 10, 10)]).await.unwrap();
    }

    assert_eq!(world.owing(same["payerId"].as_str().unwrap()).await.0, 60_000);
    assert_eq!(world.owing(other["payerId"].as_str().unwrap()).await.0, 0);
    assert_eq!(world.get("payers").await["count"], 3);
}

async fn an_older_export_cannot_bring_in_a_paid_invoice(world: &mut World) {
    import(world, &[("Cafe", "1", 600, 0)]).await.unwrap();

    import(world, &[("Cafe", "1", 600, 600)]).await.unwrap();

    assert_eq!(world.get("invoices").await["totalBalanceCents"], 0);
}

async fn our_payment_and_a_transfer_in_one_week_wait_for_the_owners_word(world: &mut World) {
    let (agent, payer) = cafe(world, &[("Cafe", "1", 1_000, 1_000)]).await;
    agent.charge(&payer, 10_000).await;
    world.wait_days(5).await;
    let file = sheet(&[("Cafe", "1", 1_000, 600)]);

    // $400 has come off, which may or may not include our $100.
    world.import(&file).await.unwrap();
    assert_eq!((world.owing(&payer).await, world.asked().await), ((60_000, 50_000), vec!["included 10000".to_owned()]));
    world.answer(&[true]).await;
    assert_eq!(world.owing(&payer).await, (60_000, 60_000));

    for file in [&file, &sheet(&[("Cafe", "1", 1_000, 1_000)]), &file] {
        world.import_deciding(file, current()).await.unwrap();
        assert_eq!(world.owing(&payer).await.0, 60_000);
    }
}

async fn a_bounce_that_the_accounts_have_not_reversed_is_not_debited_again(world: &mut World) {
    let (agent, payer) = cafe(world, &[("Cafe", "1", 1_000, 1_000)]).await;
    agent.charge(&payer, 40_000).await;
    world.wait_days(5).await;
    import(world, &[("Cafe", "1", 1_000, 600)]).await.unwrap();
    world.answer(&[true]).await;
    world.simulator.dishonour(&world.debits()[0].id, "invalid-account").await.unwrap();
    world.wait_days(10).await;
    assert_eq!(world.owing(&payer).await.0, 100_000);

    // Their $400 may be a transfer that happened to equal our debit.
    world.import_as_current(&sheet(&[("Cafe", "1", 1_000, 600)])).await;
    assert_eq!(world.asked().await, ["still_counted 40000"]);
    assert_eq!(world.owing(&payer).await, (100_000, 60_000));
    world.import_deciding(&sheet(&[("Cafe", "1", 1_000, 1_000)]), current()).await.unwrap();
    assert_eq!((world.owing(&payer).await, world.asked().await), ((100_000, 100_000), vec![]));
    import(world, &[("Cafe", "1", 1_000, 700)]).await.unwrap();
    assert_eq!(world.owing(&payer).await, (70_000, 70_000));
}

async fn a_transfer_cannot_hide_in_the_reversal_of_a_bounce(world: &mut World) {
    let (agent, payer) = cafe(world, &[("Cafe", "1", 1_000, 1_000)]).await;
    agent.charge(&payer, 10_000).await;
    world.wait_days(5).await;
    import(world, &[("Cafe", "1", 1_000, 900)]).await.unwrap();
    world.answer(&[true]).await;
    agent.charge(&payer, 20_000).await;
    world.wait_days(5).await;
    world.simulator.dishonour(&world.debits()[0].id, "invalid-account").await.unwrap();
    world.wait_minutes(3).await;

    // They have reversed the $100 and had $51 by transfer, and still lack our $200.
    import(world, &[("Cafe", "1", 1_000, 949)]).await.unwrap();
    assert_eq!(world.owing(&payer).await, (80_000, 74_900));
    world.answer(&[false, false]).await;
    assert_eq!(world.owing(&payer).await, (74_900, 74_900));
    world.import_deciding(&sheet(&[("Cafe", "1", 1_000, 749)]), current()).await.unwrap();
    world.answer(&[true]).await;
    assert_eq!(world.owing(&payer).await, (74_900, 74_900));
}

async fn nor_behind_an_earlier_bounce_that_they_never_entered(world: &mut World) {
    let (agent, payer) = cafe(world, &[("Cafe", "1", 1_000, 1_000)]).await;
    for cents in [50_000, 20_000, 10_000] {
        agent.charge(&payer, cents).await;
    }
    world.wait_days(5).await;
    import(world, &[("Cafe", "1", 1_000, 500)]).await.unwrap();
    world.answer(&[true, false, false]).await;
    for debit in world.debits()[..2].iter().rev() {
        world.simulator.dishonour(&debit.id, "invalid-account").await.unwrap();
        world.wait_minutes(3).await;
    }

    // They have reversed the $500 and had $51 by transfer, and still lack our $100.
    import(world, &[("Cafe", "1", 1_000, 949)]).await.unwrap();
    assert_eq!(world.owing(&payer).await, (90_000, 84_900));
    world.answer(&[false; 3]).await;
    assert_eq!(world.owing(&payer).await, (84_900, 84_900));
}

async fn a_bounce_does_not_reopen_what_a_transfer_also_paid(world: &mut World) {
    bounce_after_a_transfer(world, &[700]).await;
}

async fn nor_once_the_accounts_have_both_and_show_nothing_owing(world: &mut World) {
    bounce_after_a_transfer(world, &[700, 0]).await;
}

async fn bounce_after_a_transfer(world: &mut World, shown_owing: &[i64]) {
    let (agent, payer) = cafe(world, &[("Cafe", "1", 1_000, 1_000)]).await;
    agent.charge(&payer, 100_000).await;
    world.wait_days(5).await;
    for owing in shown_owing {
        import(world, &[("Cafe", "1", 1_000, *owing)]).await.unwrap();
    }

    world.simulator.dishonour(&world.debits()[0].id, "invalid-account").await.unwrap();
    world.wait_minutes(3).await;

    assert_eq!(world.owing(&payer).await, (100_000, shown_owing.last().unwrap() * 100));
    world.import_deciding(&sheet(&[("Cafe", "1", 1_000, 700)]), current()).await.unwrap();
    assert_eq!(world.owing(&payer).await, (100_000, 70_000));
    world.answer(&[false]).await;
    assert_eq!(world.owing(&payer).await, (70_000, 70_000));
}

async fn a_credit_moves_on_when_its_invoice_is_paid_in_full(world: &mut World) {
    let (_, payer) = cafe(world, &[("Cafe", "1", 50, 50), ("Cafe", "2", 300, 300), ("Cafe", "007", -50, -50)]).await;

    import(world, &[("Cafe", "1", 50, 0), ("Cafe", "2", 300, 300), ("Cafe", "7", -50, -50)]).await.unwrap();

    assert_eq!(world.owing(&payer).await, (25_000, 25_000));
}

async fn a_report_closes_what_it_no_longer_lists(world: &mut World) {
    let (agent, payer) = cafe(world, &[("Cafe", "1", 600, 600)]).await;
    let (paid, kept) = (("Cafe", "1", "15/02/2027", 600), ("Deli", "2", "16/02/2027", 90));
    world.import(&report("20/02/2027", &[paid, kept, ("Deli", "CN-1", "16/02/2027", -20)])).await.unwrap();
    agent.plan(&payer, 60_000, json!({})).await;
    let later = report("27/02/2027", &[("Deli", "2", "16/02/2027", 70)]);

    let closed = world.import(&later).await.unwrap();
    world.run_jobs().await;

    assert_eq!((closed.closes, closed.tally(List::Unlisted).count, closed.tally(List::Debits).count), (true, 2, 3));
    assert_eq!((world.total_owing().await, world.debit_amounts()), (7_000, vec![]));
    assert_eq!(
        (world.alerts().await, world.books_as_at().await.as_str()),
        (vec!["debit_cancelled".to_owned()], "2027-03-01")
    );
    // Not even the owner's word lets an earlier report bring it back.
    world.import_deciding(&report("20/02/2027", &[paid, kept]), current()).await.unwrap();
    assert_eq!(world.total_owing().await, 7_000);
}

async fn a_report_closes_only_what_it_could_have_listed(world: &mut World) {
    let (old, kept) = (("Cafe", "1", "01/02/2027", 10), ("Cafe", "2", "02/02/2027", 20));
    world.import(&report("25/02/2027", &[old, kept])).await.unwrap();
    let (business, _) = world.engine.books.business(&Actor::System).await.unwrap();
    assert_eq!(business.imported_at, Some("2027-02-25T13:00:00Z".parse().unwrap()));
    world.debtor(40_000).await;

    let earlier = world.import(&report("10/02/2027", &[kept])).await.unwrap();
    assert!(!earlier.asks_to_close && earlier.warnings[0].contains("older than the books"));
    world.import(&report("26/02/2027", &[old, kept, ("Cafe", "3", "15/04/2027", 5)])).await.unwrap();
    let foreign = report("26/02/2027", &[old, kept])
        .replace("Older,", "Currency,")
        .replace(",10,", ",USD,")
        .replace(",20,", ",AUD,");
    assert!(!world.import(&foreign.replace("Currency,Total", "Currency,Total,Older")).await.unwrap().asks_to_close);
    let declined = Decisions { closes: Some(false), ..Decisions::default() };
    world.import_deciding(&report("27/02/2027", &[kept]), declined).await.unwrap();
    assert_eq!(world.total_owing().await, 43_500);

    world.import(&report("27/02/2027", &[kept])).await.unwrap();
    assert_eq!(world.total_owing().await, 42_500);
}

async fn a_report_that_looks_filtered_closes_nothing_unless_told_to(world: &mut World) {
    let all = ["A", "B", "C", "D"].map(|name| (name, name, "01/02/2027", 10));
    world.import(&report("20/02/2027", &all)).await.unwrap();
    let (one_customer, whole) = (report("21/02/2027", &all[..1]), report("21/02/2027", &all));

    for (file, why) in [
        (one_customer.as_str(), "one customer only"),
        (whole.split_once("D,01").unwrap().0, "does not end with its total"),
    ] {
        let summary = world.import(file).await.unwrap();
        assert!(summary.asks_to_close && summary.warnings[0].contains(why), "{summary:?}");
        assert_eq!(world.total_owing().await, 4_000);
    }

    world.import_deciding(&one_customer, Decisions { closes: Some(true), ..Decisions::default() }).await.unwrap();
    world.import(&whole).await.unwrap();
    assert_eq!((world.total_owing().await, world.asked().await), (1_000, vec!["never_paid 1000".to_owned(); 3]));
    world.answer(&[true; 3]).await;
    assert_eq!(world.total_owing().await, 4_000);
}

async fn an_old_file_adds_no_debt_and_does_not_freshen_the_books(world: &mut World) {
    let unpaid = |rows: &str| format!("Customer,Invoice Number,Invoice Date,Due Date,Amount\n{rows}");
    let (paid_since, kept) = ("Cafe,1,01/02/2027,15/02/2027,10\n", "Cafe,2,02/02/2027,16/02/2027,20\n");
    let latest = unpaid(&format!("{kept}Cafe,3,20/02/2027,27/02/2027,40\n"));
    world.import(&latest).await.unwrap();
    world.wait_days(9).await;

    let earlier_report = report("10/02/2027", &[("Cafe", "1", "01/02/2027", 10)]);
    for file in [unpaid(&format!("{paid_since}{kept}")), earlier_report, latest] {
        world.import(&file).await.unwrap();
        assert_eq!((world.total_owing().await, world.books_as_at().await.as_str()), (6_000, "2027-03-01"), "{file}");
    }

    // A file of new invoices says nothing of the others.
    let (older, newer) = ("Cafe,3,20/02/2027,27/02/2027,40\n", "Cafe,4,09/03/2027,16/03/2027,80\n");
    world.import(&unpaid(newer)).await.unwrap();
    assert_eq!((world.total_owing().await, world.books_as_at().await.as_str()), (14_000, "2027-03-01"));
    world.import(&unpaid(&format!("{kept}{older}{newer}Cafe,5,10/03/2027,17/03/2027,5\n"))).await.unwrap();
    assert_eq!((world.total_owing().await, world.books_as_at().await.as_str()), (14_500, "2027-03-10"));
}

async fn contacts_fill_in_phones_and_add_no_one(world: &mut World) {
    let (_, payer) = cafe(world, &[("Cafe", "1", 600, 600)]).await;
    let contacts = |mobile: &str| {
        format!("*ContactName,EmailAddress,MobileNumber,DDINumber\nCAFE,,{mobile},\nSupplier,,0491570158,\n")
    };

    for mobile in ["0491 570 156", "0491 570 157"] {
        world.import(&contacts(mobile)).await.unwrap();
    }

    let payers = world.get("payers").await;
    let cafe = &payers["payers"][0];
    assert_eq!((&payers["count"], &cafe["payerId"]), (&json!(1), &json!(payer)));
    assert_eq!((&cafe["mobile"], &cafe["email"]), (&json!("0491570156"), &json!("cafe@example.com")));
}

async fn nothing_of_an_import_shows_until_all_of_it_does(world: &mut World) {
    let (agent, payer) = cafe(world, &[("Cafe", "1", 600, 600)]).await;
    let file = many(3_000).replacen("Customer 0,", "Cafe,1,15/02/2027,0\nCafe,", 1);
    let (progress, mut watched) = tokio::sync::watch::channel(0);
    let report = move |percent| progress.send(percent).unwrap();
    let mut import =
        Box::pin(world.engine.books.import(&Actor::CommandLine, reading(&file), Decisions::default(), report));

    // The import goes no further while nothing polls it.
    tokio::select! {
        biased;
        _ = watched.wait_for(|&percent| percent > 20) => {}
        _ = &mut import => panic!("it should take several transactions"),
    }
    assert_ne!(world.database.column("SELECT id FROM all_invoices WHERE number = 'INV-0'").await, [""; 0]);
    let (invoices, own) = (world.get("invoices").await, world.get(&format!("invoices?payerId={payer}")).await);
    assert_eq!(
        (invoices["invoices"].as_array().unwrap().len(), &invoices["count"], &own["count"]),
        (1, &json!(1), &json!(1))
    );
    assert_eq!(world.get("payers").await["count"], 1);
    assert_eq!(agent.charge(&payer, 61_000).await["reason"], "exceeds_balance");
    agent.charge(&payer, 60_000).await;

    import.await.unwrap();
    world.run_jobs().await;
    assert_eq!((world.total_owing().await, world.owing(&payer).await), (3_000_000, (1_000, 1_000)));
    assert_eq!(world.debit_amounts(), [0; 0]);
}
