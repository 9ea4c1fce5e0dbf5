//! "Today" is the business's day.

use crate::support::*;

on_both_databases!(month_ends, summer_time, pinchs_dates, dates_have_bounds, the_zone_is_the_businesss_own);

async fn month_ends(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(100_000).await);
    world.skip_to("2028-01-20T00:00:00Z").await;

    let plan = agent.plan(&payer, 100_000, json!({ "frequency": "monthly", "startDate": "2028-01-31" })).await;

    let expected = ["2028-01-31 33333", "2028-02-29 33333", "2028-03-31 33334"];
    let ours = plan["schedule"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| format!("{} {}", row["date"].as_str().unwrap(), row["amountCents"]));
    assert_eq!(ours.collect::<Vec<_>>(), expected);
    assert_eq!(
        world.debits().iter().map(|debit| format!("{} {}", debit.date, debit.amount.0)).collect::<Vec<_>>(),
        expected
    );
}

async fn summer_time(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(60_000).await);
    world.skip_to("2027-10-03T12:30:00Z").await;
    agent.charge(&payer, 1_000).await;
    world.skip_to("2027-10-03T13:30:00Z").await;

    let past = agent.plan(&payer, 59_000, json!({ "startDate": "2027-10-03" })).await;
    assert_eq!((&past["code"], &past["details"]["today"]), (&json!("invalid_start_date"), &json!("2027-10-04")));
    assert_eq!(agent.charge(&payer, 2_000).await["debitDate"], "2027-10-04");
    assert_eq!(agent.spent_today().await, 2_000);
}

async fn pinchs_dates(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(1).await);

    let debit = agent.bill(&payer, 5_000, "2027-05-05").await;

    let at_pinch = world.pinch.payment(debit["pinchPaymentId"].as_str().unwrap()).await.unwrap();
    assert_eq!(
        at_pinch.transaction_date.day(&jiff::tz::TimeZone::get("Australia/Perth").unwrap()).to_string(),
        "2027-05-05"
    );
    assert_eq!(debit["debitDate"], "2027-05-05");
}

async fn dates_have_bounds(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);

    for start in ["2027-02-28", "2027-05-01"] {
        assert_eq!(agent.plan(&payer, 30_000, json!({ "startDate": start })).await["code"], "invalid_start_date");
    }
    for due in ["2027-02-28", "2028-03-01", "2027-02-31", "10/03/2027", "2027-03-10T00:00:00Z", "tomorrow"] {
        assert!(
            agent.bill(&payer, 5_000, due).await["details"]["issues"][0].as_str().unwrap().starts_with("dueDate: ")
        );
    }
    assert_eq!(agent.plan(&payer, 30_000, json!({ "startDate": "2027-04-30" })).await["status"], "active");
}

async fn the_zone_is_the_businesss_own(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.customer().await);
    world.invoice(&payer, 100, "2027-03-01").await;
    world.skip_to("2027-03-01T14:00:00Z").await;
    assert_eq!(agent.call("list_overdue", json!({})).await["count"], 1);

    assert_eq!(world.admin(reqwest::Method::PATCH, "settings", json!({ "timeZone": "Perth" })).await.status, 400);
    world.patch("settings", json!({ "timeZone": "australia/perth" })).await;

    let overdue = agent.call("list_overdue", json!({})).await;
    assert_eq!((&overdue["asOf"], &overdue["count"]), (&json!("2027-03-01"), &json!(0)));
}
