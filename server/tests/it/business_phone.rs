//! The business's own number, which may be of a kind that no customer's can be.

use reqwest::Method;

use crate::support::*;

on_both_databases!(a_business_may_have_a_13_1300_or_1800_number, customers_are_given_the_number);

async fn a_business_may_have_a_13_1300_or_1800_number(world: &mut World) {
    for (typed, kept) in [("1300 975 707", "1300975707"), ("+61 1800 160 401", "1800160401"), ("13 20 00", "132000")] {
        assert_eq!(world.patch("settings", json!({ "phone": typed })).await["settings"]["phone"], kept);
        let customer = world.admin(Method::POST, "payers", json!({ "name": "Corner Cafe", "mobile": typed })).await;
        assert_eq!(customer.status, 400, "{typed}");
    }
    assert_eq!(world.admin(Method::PATCH, "settings", json!({ "phone": "1300 975" })).await.status, 400);
}

async fn customers_are_given_the_number(world: &mut World) {
    let mailbox = world.connect_messaging().await;
    world.patch("settings", json!({ "phone": "1300 975 707" })).await;
    let payer = world.late_payer(10_000, "2027-02-01").await;

    world.invite(&payer, &mailbox).await;

    assert!(mailbox.last().body.contains("1300975707"));
}
