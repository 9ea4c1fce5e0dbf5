//! What an export says of debts and of people, and what it leaves in doubt.

use settlemate_domain::Cents;
use settlemate_domain::ledger::LineKind;

use super::*;
use crate::support::exports::report;

on_both_databases!(
    a_namesake_is_another_customer,
    a_namesake_who_is_alone_in_the_export_is_another_too,
    a_new_name_at_the_same_address_is_applied,
    and_so_is_one_whose_old_invoices_are_all_void,
    a_void_number_that_is_used_again_renames_no_one,
    a_new_name_and_address_are_asked_about,
    an_invoice_that_is_someone_elses_moves_without_the_authority,
    two_contacts_that_become_one_are_asked_about,
    a_higher_total_is_applied_and_no_debit_grows,
    a_new_email_address_is_applied_if_the_phone_agrees,
    and_is_otherwise_asked_about,
    an_agent_cannot_debit_on_old_books,
    an_invoice_that_is_left_out_is_in_doubt,
    and_can_be_collected_if_the_file_was_filtered,
    a_total_that_may_be_our_payment_or_theirs_is_a_question,
    and_the_rest_is_owing_if_it_was_ours,
    a_payment_on_other_invoices_in_the_accounts_comes_off_once,
    a_transfer_on_other_invoices_in_the_accounts_needs_no_question,
    an_amount_paid_that_turns_up_on_another_invoice_is_asked_about,
    differences_add_up_to_the_gap_between_the_totals,
    those_who_cannot_be_reached_are_listed,
    money_on_an_invoice_that_a_file_hides_is_not_asked_about_again,
    a_payment_that_was_entered_after_a_report_raises_none_of_its_invoices,
    a_payment_that_a_report_may_have_taken_off_is_asked_about_as_at_that_report,
);

const BISTRO: Contact = ("Harbour Bistro", "bistro@example.com");

async fn a_namesake_is_another_customer(world: &mut World) {
    let (agent, first) = cafe(world, &[(CAFE, "INV-1", 300, 300)]).await;
    let namesake = (CAFE.0, "other@example.com");

    for _ in 0..2 {
        import(world, &[(CAFE, "INV-1", 300, 300), (namesake, "INV-2", 700, 700)]).await;
    }

    let second = id_of(world, namesake).await;
    assert_eq!((world.owing(&first).await, world.owing(&second).await), ((30_000, 30_000), (70_000, 70_000)));
    assert_eq!(agent.charge(&first, 100_000).await["reason"], "exceeds_balance");
    assert_eq!(agent.charge(&second, 70_000).await["reason"], "no_authority");
    assert_eq!(world.get("payers").await["count"], 2);
}

async fn a_namesake_who_is_alone_in_the_export_is_another_too(world: &mut World) {
    let (agent, first) = cafe(world, &[(CAFE, "INV-1", 300, 300)]).await;
    import(world, &[(CAFE, "INV-1", 300, 0)]).await;
    let namesake = (CAFE.0, "other@example.com");

    import(world, &[(namesake, "INV-2", 700, 700)]).await;

    assert_eq!(agent.charge(&first, 70_000).await["reason"], "exceeds_balance");
    assert_eq!(world.owing(&id_of(world, namesake).await).await, (70_000, 70_000));
}

async fn a_new_name_at_the_same_address_is_applied(world: &mut World) {
    let (agent, payer) = cafe(world, &[(CAFE, "INV-1", 300, 300)]).await;
    agent.schedule(&payer, 30_000, "2027-03-10", json!({})).await;
    let renamed = (BISTRO.0, CAFE.1);

    import(world, &[(renamed, "INV-1", 300, 300), (renamed, "INV-2", 50, 50)]).await;

    assert_eq!((id_of(world, renamed).await, world.asked().await), (payer.clone(), vec![]));
    assert_eq!((world.owing(&payer).await, world.debit_amounts()), ((35_000, 5_000), vec![30_000]));
    assert_eq!(world.get("payers").await["count"], 1);
}

async fn and_so_is_one_whose_old_invoices_are_all_void(world: &mut World) {
    let (_, payer) = cafe(world, &[(CAFE, "INV-1", 450, 450)]).await;
    world.import_as_current(&with_overpayment(&[(CAFE, "INV-1", 450, VOIDED)], 450)).await;
    let renamed = (BISTRO.0, CAFE.1);

    let rows = [(renamed, "INV-1", 450, VOIDED), (renamed, "INV-2", 500, 500)];
    world.import_as_current(&with_overpayment(&rows, 450)).await;

    assert_eq!((account(world, &payer).await, world.asked().await), ([5_000, 5_000, 0], vec![]));
    assert_eq!((id_of(world, renamed).await, &world.get("payers").await["count"]), (payer, &json!(1)));
}

async fn a_void_number_that_is_used_again_renames_no_one(world: &mut World) {
    let (_, payer) = cafe(world, &[(CAFE, "INV-1", 450, 450)]).await;
    import(world, &[(CAFE, "INV-1", 450, VOIDED)]).await;
    let landlord = (BISTRO.0, CAFE.1);

    world.import_as_current(&export(&[(landlord, "INV-1", 450, 450)])).await;

    let other = id_of(world, landlord).await;
    assert_eq!((world.owing(&payer).await, world.owing(&other).await), ((0, 0), (45_000, 45_000)));
}

/// The cafe's $300 invoice is now under the bistro, which has a new one for $50.
async fn under_the_bistro(world: &World) -> (Agent, String) {
    let (agent, payer) = cafe(world, &[(CAFE, "INV-1", 300, 300)]).await;
    import(world, &[(BISTRO, "INV-1", 300, 300), (BISTRO, "INV-2", 50, 50), (DELI, "INV-3", 20, 20)]).await;
    assert_eq!((world.asked().await, world.total_owing().await), (vec!["renamed 30000".to_owned()], 37_000));
    assert_eq!(world.owing(&payer).await, (30_000, 0));
    (agent, payer)
}

async fn a_new_name_and_address_are_asked_about(world: &mut World) {
    let (agent, payer) = under_the_bistro(world).await;

    world.answer(&[true]).await;

    assert_eq!((id_of(world, BISTRO).await, world.owing(&payer).await), (payer.clone(), (35_000, 35_000)));
    assert_eq!(agent.charge(&payer, 35_000).await["status"], "scheduled");
    import(world, &[(BISTRO, "INV-1", 300, 300), (BISTRO, "INV-2", 50, 50), (DELI, "INV-3", 20, 20)]).await;
    assert_eq!((world.asked().await, world.total_owing().await), (vec![], 37_000));
}

async fn an_invoice_that_is_someone_elses_moves_without_the_authority(world: &mut World) {
    let (agent, payer) = under_the_bistro(world).await;

    world.answer(&[false]).await;

    let bistro = id_of(world, BISTRO).await;
    assert_eq!((world.owing(&payer).await, world.owing(&bistro).await), ((0, 0), (35_000, 35_000)));
    assert_eq!(agent.charge(&bistro, 30_000).await["reason"], "no_authority");
    assert_eq!(world.asked().await, [""; 0]);
}

async fn two_contacts_that_become_one_are_asked_about(world: &mut World) {
    let (agent, payer) = cafe(world, &[(CAFE, "INV-1", 300, 300), (DELI, "INV-2", 200, 200)]).await;
    let merged = [(CAFE, "INV-1", 300, 300), (CAFE, "INV-2", 200, 200)];
    let mut decisions = Decisions::default();
    let asked = preview(world, &merged).await.summary.questions;
    assert_eq!(Vec::from_iter(asked.iter().map(|it| (it.kind, it.amount_cents))), [(LineKind::Merged, Cents(20_000))]);

    decisions.answers.by_id.insert(asked[0].id.clone(), true);
    world.import_deciding(&export(&merged), decisions).await.unwrap();

    assert_eq!((world.owing(&payer).await, world.asked().await), ((50_000, 50_000), vec![]));
    assert_eq!(world.get("payers").await["count"], 1);
    assert_eq!(agent.charge(&payer, 50_000).await["reason"], "no_authority");
    assert_eq!(agent.charge(&payer, 30_000).await["status"], "scheduled");
}

async fn a_higher_total_is_applied_and_no_debit_grows(world: &mut World) {
    let (agent, payer) = cafe(world, &[(CAFE, "INV-1", 1_000, 1_000)]).await;
    agent.schedule(&payer, 100_000, "2027-03-10", json!({})).await;

    import(world, &[(CAFE, "INV-1", 1_200, 1_200)]).await;

    assert_eq!((world.owing(&payer).await, world.debit_amounts()), ((120_000, 20_000), vec![100_000]));
    let lower = [(CAFE, "INV-1", 900, 900)];
    let foreseen = preview(world, &lower).await;
    assert_eq!(
        reasons(&foreseen, List::Debits),
        ["The debit of $1,000.00 that is set for 10 March 2027 is being lowered to $900.00."]
    );
    import(world, &lower).await;
    assert_eq!((world.owing(&payer).await, world.debit_amounts()), ((90_000, 0), vec![90_000]));
}

async fn a_new_email_address_is_applied_if_the_phone_agrees(world: &mut World) {
    for email in [CAFE.1, "new@example.com"] {
        let header = "Customer,Email,Mobile,Invoice Number,Due Date,Amount";
        world.import(&format!("{header}\nHarbour Cafe,{email},0491570156,INV-1,15/02/2027,300\n")).await.unwrap();
    }

    let payer = id_of(world, (CAFE.0, "new@example.com")).await;
    assert_eq!((world.owing(&payer).await, world.asked().await), ((30_000, 30_000), vec![]));
    assert_eq!(world.get("payers").await["count"], 1);
}

async fn and_is_otherwise_asked_about(world: &mut World) {
    let (_, payer) = cafe(world, &[(CAFE, "INV-1", 300, 300)]).await;
    let moved = (CAFE.0, "new@example.com");

    import(world, &[(moved, "INV-1", 300, 300)]).await;
    assert_eq!((world.owing(&payer).await, world.asked().await), ((30_000, 0), vec!["renamed 30000".to_owned()]));
    world.answer(&[true]).await;

    assert_eq!((id_of(world, moved).await, world.owing(&payer).await), (payer, (30_000, 30_000)));
    assert_eq!(world.get("payers").await["count"], 1);
}

async fn an_agent_cannot_debit_on_old_books(world: &mut World) {
    let (agent, payer) = cafe(world, &[(CAFE, "INV-1", 300, 300)]).await;
    let raised_here = world.debtor(5_000).await;
    world.wait_minutes(60 * 24 * 60).await;

    assert_eq!(agent.charge(&payer, 30_000).await["reason"], "stale_books");
    assert_eq!(agent.plan(&payer, 30_000, json!({ "startDate": "2027-05-03" })).await["reason"], "stale_books");
    assert_eq!(agent.charge(&raised_here, 5_000).await["status"], "scheduled");
    assert_eq!(world.debit_amounts(), [5_000]);

    world.post("books/confirm", json!({})).await;
    world.wait_days(6).await;
    assert_eq!(agent.charge(&payer, 10_000).await["status"], "scheduled");
    world.wait_days(2).await;
    assert_eq!(agent.charge(&payer, 20_000).await["reason"], "stale_books");
}

/// The cafe's $500 invoice, which has a debit waiting, is missing from a list of unpaid ones.
async fn left_out(world: &World) -> (Agent, String) {
    let (agent, payer) = cafe(world, &[(CAFE, "INV-1", 500, 500), (DELI, "INV-2", 80, 80)]).await;
    agent.schedule(&payer, 50_000, "2027-03-03", json!({})).await;
    let rest = [(DELI, "INV-2", 80, 80)];
    let foreseen = preview(world, &rest).await;
    assert!(
        reasons(&foreseen, List::Debits)[0]
            .starts_with("The debit of $500.00 that is set for 3 March 2027 is being stopped.")
    );

    import(world, &rest).await;
    world.wait_days(4).await;

    assert_eq!((world.asked().await, world.debit_amounts()), (vec!["left_out 50000".to_owned()], vec![]));
    assert_eq!(invoices(world, &payer).await, ["INV-1 in_doubt 50000"]);
    assert_eq!(agent.charge(&payer, 100).await["reason"], "exceeds_balance");
    (agent, payer)
}

async fn an_invoice_that_is_left_out_is_in_doubt(world: &mut World) {
    let (_, payer) = left_out(world).await;

    world.answer(&[true]).await;

    assert_eq!((account(world, &payer).await, world.asked().await), ([0, 0, 0], vec![]));
}

async fn an_amount_paid_that_turns_up_on_another_invoice_is_asked_about(world: &mut World) {
    let other = (DELI, "INV-3", 80, 80);
    let (_, payer) = cafe(world, &[(CAFE, "INV-1", 450, 450), other]).await;
    world.record(&payer, "credit", 5_000, &[]).await;
    world.record(&payer, "transfer", 40_000, &[]).await;
    import(world, &[(CAFE, "INV-2", 500, 500), other]).await;
    let is_so = Vec::from_iter(world.asked().await.iter().map(|line| line.starts_with("left_out")));
    world.answer(&is_so).await;
    assert_eq!(account(world, &payer).await, [5_000, 5_000, 0]);

    // The invoice had been voided, and both have since been entered on the new one.
    import(world, &[(CAFE, "INV-1", 450, VOIDED), (CAFE, "INV-2", 500, 50), other]).await;

    assert_eq!(world.asked().await, ["same_payment 5000", "same_payment 40000"]);
    world.answer(&[true, true]).await;
    assert_eq!(account(world, &payer).await, [5_000, 5_000, 0]);
}

async fn and_can_be_collected_if_the_file_was_filtered(world: &mut World) {
    let (agent, payer) = left_out(world).await;

    world.answer(&[false]).await;

    assert_eq!(account(world, &payer).await, [50_000, 50_000, 0]);
    assert_eq!(agent.charge(&payer, 50_000).await["status"], "scheduled");
}

/// We have collected $500 of $1,000, and the accounts show $500 due.
async fn half_paid(world: &World) -> String {
    let (agent, payer) = cafe(world, &[(CAFE, "INV-1", 1_000, 1_000)]).await;
    agent.charge(&payer, 50_000).await;
    world.wait_days(5).await;

    for _ in 0..2 {
        import(world, &[(CAFE, "INV-1", 1_000, 500)]).await;
        assert_eq!(world.asked().await, ["included 50000"]);
        assert_eq!(account(world, &payer).await, [50_000, 0, 0]);
    }
    assert_eq!(agent.charge(&payer, 100).await["reason"], "exceeds_balance");
    payer
}

async fn a_total_that_may_be_our_payment_or_theirs_is_a_question(world: &mut World) {
    let payer = half_paid(world).await;

    world.answer(&[false]).await;
    assert_eq!(account(world, &payer).await, [0, 0, 0]);

    import(world, &[(CAFE, "INV-1", 1_000, 0)]).await;
    world.answer(&[true]).await;
    assert_eq!((account(world, &payer).await, world.debit_amounts()), ([0, 0, 0], vec![50_000]));
}

async fn and_the_rest_is_owing_if_it_was_ours(world: &mut World) {
    let payer = half_paid(world).await;
    let id = world.question_lines().await[0]["lineId"].clone();

    world.answer(&[true]).await;

    assert!(world.refused("questions/answer", json!({ "no": [id] })).await.starts_with("409"));
    import(world, &[(CAFE, "INV-1", 1_000, 500)]).await;
    assert_eq!((account(world, &payer).await, world.asked().await), ([50_000, 50_000, 0], vec![]));
}

const UNPAID: [Row; 3] = [(CAFE, "INV-2001", 300, 300), (CAFE, "INV-2002", 400, 400), (CAFE, "INV-2077", 495, 495)];
const LATEST_PAID: [Row; 3] = [UNPAID[0], UNPAID[1], (CAFE, "INV-2077", 495, 0)];
const AS_IN_THE_ACCOUNTS: [&str; 3] = ["INV-2001 open 30000", "INV-2002 open 40000", "INV-2077 paid 0"];

async fn a_payment_on_other_invoices_in_the_accounts_comes_off_once(world: &mut World) {
    let (agent, payer) = cafe(world, &UNPAID).await;
    agent.charge(&payer, 49_500).await;
    world.wait_days(5).await;
    assert_eq!(world.balances(&payer).await, [0, 20_500, 49_500]);
    let asked = preview(world, &LATEST_PAID).await.summary.questions;
    assert_eq!(
        Vec::from_iter(asked.iter().map(|it| (it.kind, it.amount_cents))),
        [(LineKind::Included, Cents(49_500))]
    );

    let mut decisions = Decisions::default();
    decisions.answers.by_id.insert(asked[0].id.clone(), true);
    world.import_deciding(&export(&LATEST_PAID), decisions).await.unwrap();

    assert_eq!(invoices(world, &payer).await, AS_IN_THE_ACCOUNTS);
    assert_eq!((account(world, &payer).await, world.asked().await), ([70_000, 70_000, 0], vec![]));
}

async fn a_transfer_on_other_invoices_in_the_accounts_needs_no_question(world: &mut World) {
    let (_, payer) = cafe(world, &UNPAID).await;
    world.record(&payer, "transfer", 49_500, &[]).await;

    import(world, &LATEST_PAID).await;

    assert_eq!(invoices(world, &payer).await, AS_IN_THE_ACCOUNTS);
    assert_eq!((account(world, &payer).await, world.asked().await), ([70_000, 70_000, 0], vec![]));
}

async fn differences_add_up_to_the_gap_between_the_totals(world: &mut World) {
    let rows = [(CAFE, "INV-1", 1_000, 1_000), (DELI, "INV-2", 200, 200), (BISTRO, "INV-3", 70, 70)];
    let (agent, payer) = cafe(world, &rows).await;
    agent.charge(&payer, 25_000).await;
    world.wait_days(5).await;
    world.numbered(&payer, "HERE-1", 4_000).await;
    void(world, &invoice_id(world, "INV-2").await).await;
    world.numbered(&world.named("Hill Farm").await, "HERE-2", 900).await;

    let done = world
        .engine
        .books
        .import(&Actor::CommandLine, reading(&export(&rows)), Decisions::default(), |_| ())
        .await
        .unwrap();

    let mut lines =
        Vec::from_iter(done.lines[&List::Differences].iter().map(|it| (&*it.customer, it.cents.0, &*it.reason)));
    lines.sort_unstable();
    let of_the_cafe = "$40.00 more here: Invoice HERE-1 was raised here, and is not in the file. $250.00 less here: \
                       Your accounts are not known to have the direct debit of $250.00 of 1 March 2027.";
    assert_eq!(
        lines,
        [
            ("Corner Deli", -20_000, "$200.00 less here: Invoice INV-2 was voided here."),
            ("Harbour Cafe", -21_000, of_the_cafe),
            ("Hill Farm", 900, "They are not in the file."),
        ]
    );
    let summary = done.summary;
    assert_eq!((summary.owing, summary.tally(List::Differences).cents), (Cents(127_000), Cents(-40_100)));
    assert_eq!((summary.owing_here, world.total_owing().await), (Some(Cents(86_900)), 86_900));
}

async fn those_who_cannot_be_reached_are_listed(world: &mut World) {
    let rows = [(CAFE, "INV-1", 10, 10), (("Hill Farm", ""), "INV-2", 20, 20), (("Paid Up", ""), "INV-3", 30, 0)];

    let done = world
        .engine
        .books
        .import(&Actor::CommandLine, reading(&export(&rows)), Decisions::default(), |_| ())
        .await
        .unwrap();

    assert_eq!(Vec::from_iter(done.lines[&List::Unreachable].iter().map(|it| &it.customer)), ["Hill Farm"]);
    assert_eq!(reasons(&done, List::Unreachable), ["They owe $20.00, and have no e-mail address or phone number."]);
}

async fn money_on_an_invoice_that_a_file_hides_is_not_asked_about_again(world: &mut World) {
    let (agent, payer) = cafe(world, &[(CAFE, "INV-1", 900, 850)]).await;
    world.wait_days(1).await;
    agent.charge(&payer, 30_000).await;
    world.wait_days(5).await;

    // The accounts have $100 of it on this invoice, and $200 on one that was raised and paid since the last file.
    import(world, &[(CAFE, "INV-1", 900, 750)]).await;
    world.answer(&[true]).await;
    assert_eq!((account(world, &payer).await, world.asked().await), ([60_000, 60_000, 0], vec![]));

    import(world, &[(CAFE, "INV-1", 900, 750), (CAFE, "INV-2", 200, 0)]).await;
    assert_eq!((account(world, &payer).await, world.asked().await), ([75_000, 75_000, 0], vec![]));
}

async fn a_payment_that_was_entered_after_a_report_raises_none_of_its_invoices(world: &mut World) {
    let unpaid = (CAFE, "INV-1", 500, 500);
    let (agent, payer) = cafe(world, &[unpaid]).await;
    agent.charge(&payer, 50_000).await;
    world.wait_days(5).await;
    let rows = [(CAFE.0, "INV-1", "15/02/2027", 500), (CAFE.0, "INV-2", "05/03/2027", 100)];
    world.import_as_current(&report("6 March 2027", &rows)).await;
    world.wait_days(2).await;

    // The debit is now entered: $100 on the report's new invoice, and $400 on one that no file has listed.
    for _ in 0..2 {
        world.import_as_current(&export(&[unpaid])).await;
        world.answer(&vec![true; world.asked().await.len()]).await;
        assert_eq!(account(world, &payer).await, [10_000, 10_000, 0]);
    }

    world.import_as_current(&export(&[unpaid, (CAFE, "INV-2", 100, 0), (CAFE, "INV-3", 400, 0)])).await;
    world.answer(&[true]).await;
    assert_eq!((account(world, &payer).await, world.asked().await), ([50_000, 50_000, 0], vec![]));
}

async fn a_payment_that_a_report_may_have_taken_off_is_asked_about_as_at_that_report(world: &mut World) {
    world.wait_days(5).await;
    let payer = world.named(CAFE.0).await;
    for day in ["6 March 2027", "13 March 2027"] {
        world.import_as_current(&report(day, &[(CAFE.0, "INV-1", "15/02/2027", 380)])).await;
        world.wait_days(7).await;
    }

    let transfer = json!({ "payerId": payer, "kind": "transfer", "amountCents": 30_000, "date": "2027-03-02" });
    world.post("payments", transfer).await;

    assert_eq!(
        world.question_lines().await[0]["statement"],
        "On 6 March 2027, your accounts had already allowed for the transfer of $300.00 of 2 March 2027, so it has been \
         counted twice."
    );
    assert_eq!(account(world, &payer).await, [8_000, 8_000, 0]);
    world.answer(&[true]).await;
    assert_eq!(account(world, &payer).await, [38_000, 38_000, 0]);
}
