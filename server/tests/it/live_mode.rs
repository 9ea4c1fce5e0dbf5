//! Live mode's one extra step. The books are stamped live, and still talk to the simulator.

use jiff::Timestamp;
use settlemate_engine::Actor;
use settlemate_engine::collecting::live::ConfirmLive;

use crate::support::*;

on_both_databases!(nothing_is_debited_until_an_owner_confirms, only_live_books_can_be_confirmed);

const ASKED: &str = "until an owner turns on real debits";

async fn stamp_live(world: &mut World) {
    world.settings.mode = settlemate_domain::business::Mode::Live;
    let ahead = world.engine.now().duration_since(Timestamp::now());
    world.database.execute("UPDATE business SET mode = 'live', clock_offset_ms = 0").await.unwrap();
    world.engine.books.mode().await.unwrap();
    world.skip(ahead).await;
}

async fn nothing_is_debited_until_an_owner_confirms(world: &mut World) {
    stamp_live(world).await;
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    let (owner, bookkeeper) = (Browser::signed_in(world, "owner").await, Browser::signed_in(world, "bookkeeper").await);

    for refused in [
        agent.charge(&payer, 30_000).await,
        agent.plan(&payer, 30_000, json!({})).await,
        agent.bill(&payer, 5_000, "2027-03-10").await,
    ] {
        assert_eq!(refused["code"], "surface_closed", "{refused}");
    }
    assert_eq!(world.audited(&agent.id).await[0], "charge_now error surface_closed");
    assert!(owner.get("/customers").await.html().contains(ASKED));

    let form = [("command", "confirm_live")];
    assert!(world.engine.run(&Actor::AdminKey, ConfirmLive {}).await.is_err());
    assert_eq!(bookkeeper.post("/", &form).await.status, 403);
    world.patch("settings", json!({ "liveConfirmedAt": "2027-03-01T00:00:00Z" })).await;
    let unprotected = owner.post("/", &form).await;
    assert!(unprotected.status == 422 && unprotected.html().contains("Add an authenticator app first"));
    assert!(owner.get("/customers").await.html().contains("Your password alone can debit"));
    owner.add_authenticator(world).await;
    assert!(!owner.get("/customers").await.html().contains("Your password alone can debit"));
    let question = owner.post("/", &form).await;
    assert!(question.html().contains("$100,000.00"));
    assert_eq!(agent.charge(&payer, 30_000).await["code"], "surface_closed");
    assert_eq!((world.debits().len(), agent.spent_today().await, world.owing(&payer).await), (0, 0, (30_000, 30_000)));

    assert_eq!(owner.post("/", &[form[0], ("confirmed", question.field("confirmed"))]).await.status, 303);

    assert!(!owner.get("/customers").await.html().contains(ASKED));
    assert_eq!(world.audited("admin").await.last().unwrap(), "admin_confirm_live allowed");
    world.restart().await;
    assert_eq!(agent.at(&world.url).charge(&payer, 30_000).await["status"], "scheduled");
}

async fn only_live_books_can_be_confirmed(world: &mut World) {
    let (owner, form) = (Browser::signed_in(world, "owner").await, [("command", "confirm_live")]);
    assert!(!owner.get("/").await.html().contains(ASKED));

    assert_eq!(owner.post("/", &form).await.status, 422);
    assert_eq!(world.get("settings").await["liveConfirmedAt"], Value::Null);
}
