//! What the bookkeeper takes away: the payments export, aged receivables and the list of invoices.

use std::collections::HashMap;

use jiff::civil::{Date, date};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use settlemate_app::{AGED_EXPORT_PATH, INVOICES_EXPORT_PATH, PAYMENTS_EXPORT_PATH};

use super::*;

on_both_databases!(
    a_bounce_after_its_payout_is_a_row_of_the_later_period,
    every_day_adds_up_to_what_was_banked_and_never_changes,
    receivables_are_aged_as_at_any_day,
    invoices_can_be_searched_filtered_and_exported,
);

type Rows = Vec<HashMap<String, String>>;

fn cents(text: &str) -> i64 {
    text.replace('.', "").parse().unwrap()
}

fn shown(rows: &Rows, columns: &[&str]) -> Vec<String> {
    rows.iter().map(|row| columns.iter().map(|&name| row[name].as_str()).collect::<Vec<_>>().join("|")).collect()
}

async fn export(viewer: &Browser, from: Date, to: Date) -> Rows {
    csv(&viewer.get(&format!("{PAYMENTS_EXPORT_PATH}?from={from}&to={to}")).await)
}

async fn a_bounce_after_its_payout_is_a_row_of_the_later_period(world: &mut World) {
    let payer = world.named("Harbour Cafe").await;
    world.authorise(&payer, json!({})).await;
    world.numbered(&payer, "INV-1", 20_000).await;
    world.numbered(&payer, "INV-2", 13_333).await;
    world.agent().await.charge(&payer, 33_333).await;
    world.wait_days(7).await;
    let viewer = Browser::signed_in(world, "viewer").await;
    let columns = ["Type", "Invoice", "Amount", "Fees", "GST on fees", "Net"];
    let first = export(&viewer, date(2027, 3, 1), date(2027, 3, 8)).await;
    // 1% and 30 cents.
    assert_eq!(
        shown(&first, &columns),
        ["Direct debit|INV-1|200.00|3.63|0.33|196.37", "Direct debit|INV-2|133.33|0.00|0.00|133.33"]
    );
    assert_eq!(first[0]["Payout date"], text(&world.get("payouts").await["payouts"][0]["date"]));

    world.simulator.dishonour(&world.debits()[0].id, "blocked-by-bank").await.unwrap();
    world.paid_out(100_000).await;

    assert_eq!(export(&viewer, date(2027, 3, 1), date(2027, 3, 8)).await, first);
    let mut later = export(&viewer, date(2027, 3, 9), date(2027, 3, 31)).await;
    assert_eq!(later.iter().map(|row| cents(&row["Net"])).sum::<i64>(), 100_000 - 500 - 33_333 - 500);
    later.retain(|row| row["Type"] == "Bounce");
    assert_eq!(
        shown(&later, &columns),
        ["Bounce|INV-2|-133.33|5.00|0.45|-138.33", "Bounce|INV-1|-200.00|0.00|0.00|-200.00"]
    );

    let backwards = format!("{PAYMENTS_EXPORT_PATH}?from=2027-03-09&to=2027-03-01");
    assert_eq!(Browser::signed_in(world, "owner").await.get(&backwards).await.status, 400);
}

async fn every_day_adds_up_to_what_was_banked_and_never_changes(world: &mut World) {
    let (mut random, agent) = (StdRng::seed_from_u64(18), world.agent().await);
    let mut viewer = Browser::signed_in(world, "viewer").await;
    let (mut banked, mut days) = (HashMap::<String, i64>::new(), Rows::new());
    let (mut transfers, mut debits, mut invoices) =
        (Vec::<(String, i64)>::new(), Vec::<String>::new(), Vec::<String>::new());
    for day in (1..=28).map(|day| date(2027, 3, day)) {
        let (payer, amount) = (world.debtor(9_000).await, random.random_range(1_000..8_000));
        invoices.push(world.numbered(&payer, &format!("N-{day}"), 5_000).await);
        if random.random() {
            debits.push(text(&agent.charge(&payer, amount + 5_000).await["paymentId"]).to_owned());
        } else {
            transfers.push((world.record(&payer, "transfer", amount + 8_000, &[]).await, amount + 8_000));
            *banked.entry(day.to_string()).or_default() += amount + 8_000;
        }
        match day.day() % 7 {
            1 => drop(world.post(&format!("invoices/{}/void", invoices.remove(0)), json!({})).await),
            3 if !transfers.is_empty() => {
                let (id, amount) = transfers.remove(0);
                world.post(&format!("payments/{id}/reverse"), json!({ "reason": "Typo" })).await;
                *banked.entry(day.to_string()).or_default() -= amount;
            }
            5 if day.day() > 14 => {
                world
                    .post(
                        &format!("payments/{}/refund", debits.remove(0)),
                        json!({ "amountCents": 700, "reason": "Sorry" }),
                    )
                    .await;
            }
            6 => drop(world.record(&payer, "credit", 100, &[]).await),
            _ => {}
        }
        world.wait_days(1).await;
        let session = Browser::stranger(world).sign_in("viewer@example.com", PASSWORD, "").await;
        viewer.cookie = session.header("set-cookie").split_once(';').unwrap().0.to_owned();
        days.extend(export(&viewer, day, day).await);
    }
    for payout in world.all_pages("payouts?", "payouts").await {
        *banked.entry(text(&payout["date"]).to_owned()).or_default() += payout["amountCents"].as_i64().unwrap();
    }

    assert_eq!(export(&viewer, date(2026, 1, 1), date(2027, 3, 28)).await, days);
    for day in (1..=28).map(|day| date(2027, 3, day).to_string()) {
        let net: i64 = days.iter().filter(|row| row["Date"] == day).map(|row| cents(&row["Net"])).sum();
        assert_eq!(net, banked.get(&day).copied().unwrap_or_default(), "{day}");
    }
    for kind in ["Direct debit", "Bank transfer", "Reversal", "Refund", "Credit"] {
        assert!(days.iter().any(|row| row["Type"] == kind), "{kind}");
    }
}

/// It is 1 March 2027.
async fn three_invoices(world: &World) -> String {
    let file = "Customer,Invoice number,Invoice date,Due date,Amount,Description\nHill Farm,H-1,01/11/2026,30/11/2026,100,Pump\n\
                Hill Farm,H-2,01/01/2027,30/01/2027,200,100% copper\nBay Cafe,B-1,20/02/2027,01/03/2027,400,Pump\n";
    world.import(file).await.unwrap();
    text(&world.get("invoices?search=H-1").await["invoices"][0]["payerId"]).to_owned()
}

async fn receivables_are_aged_as_at_any_day(world: &mut World) {
    let farm = three_invoices(world).await;
    let late_entry = json!({ "payerId": farm, "kind": "transfer", "amountCents": 4_000, "date": "2027-02-10" });
    world.post("payments", late_entry).await;
    world.wait_days(1).await;
    world.record(&farm, "transfer", 27_000, &[]).await;

    let viewer = Browser::signed_in(world, "viewer").await;
    for (day, expected) in [
        ("2026-10-31", vec![]),
        ("2027-01-30", vec!["Hill Farm|200.00|0.00|0.00|100.00|0.00|0.00|300.00"]),
        ("2027-02-10", vec!["Hill Farm|0.00|200.00|0.00|60.00|0.00|0.00|260.00"]),
        (
            "2027-03-01",
            vec![
                "Bay Cafe|400.00|0.00|0.00|0.00|0.00|0.00|400.00",
                "Hill Farm|0.00|200.00|0.00|0.00|60.00|0.00|260.00",
            ],
        ),
        (
            "",
            vec!["Bay Cafe|0.00|400.00|0.00|0.00|0.00|0.00|400.00", "Hill Farm|0.00|0.00|0.00|0.00|0.00|-10.00|-10.00"],
        ),
    ] {
        let rows = csv(&viewer.get(&format!("{AGED_EXPORT_PATH}?asAt={day}")).await);
        let columns =
            ["Customer", "Not yet due", "1–30 days", "31–60 days", "61–90 days", "Over 90 days", "Credit", "Total"];
        assert_eq!(shown(&rows, &columns), expected, "{day}");
    }
    let total = json!({ "bandsCents": [0, 40_000, 0, 0, 0], "creditCents": 1_000, "totalCents": 39_000 });
    assert_eq!(world.get("aged-receivables").await["total"], total);
}

async fn invoices_can_be_searched_filtered_and_exported(world: &mut World) {
    let farm = three_invoices(world).await;
    world.record(&farm, "cash", 10_000, &[]).await;
    let viewer = Browser::signed_in(world, "viewer").await;
    for (query, expected) in [
        ("", "H-2 B-1"),
        ("show=all&search=pump", "H-1 B-1"),
        ("show=all&search=hill", "H-1 H-2"),
        ("search=%25", "H-2"),
        ("show=closed", "H-1"),
        ("show=collectable&age=0", "B-1"),
        ("show=all&age=1", "H-2"),
        ("show=all&age=4", "H-1"),
    ] {
        let rows = csv(&viewer.get(&format!("{INVOICES_EXPORT_PATH}?{query}")).await);
        assert_eq!(rows.iter().map(|row| row["Invoice"].as_str()).collect::<Vec<_>>().join(" "), expected, "{query}");
    }
    assert_eq!(world.get("invoices?search=pump&open=true").await["totalBalanceCents"], 40_000);
}
