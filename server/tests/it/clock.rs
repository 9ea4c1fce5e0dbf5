//! Moving a simulated business's clock when its simulator stops answering.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use axum::http::StatusCode;
use axum::routing::get;
use axum::{Json, Router};
use reqwest::Method;
use settlemate_connectors::pinch::{Endpoint, Pinch, PinchConfig};

use crate::support::*;

on_both_databases!(the_reply_and_the_log_say_how_far_the_clock_moved);

/// A client of a simulator that has only a clock, and is down whenever `steps` has run out.
async fn failing_simulator(world: &World, steps: Arc<AtomicI64>) -> Pinch {
    let now = world.simulator.now();
    let answer = move |cost: i64| {
        let steps = steps.clone();
        move || {
            let is_up = steps.fetch_sub(cost, Ordering::SeqCst) > 0;
            std::future::ready(is_up.then(|| Json(json!({ "now": now }))).ok_or(StatusCode::SERVICE_UNAVAILABLE))
        }
    };
    let (listener, url) = listen().await;
    let routes = Router::new().route("/simulator/clock", get(answer(0)).post(answer(1)));
    tokio::spawn(axum::serve(listener, routes).into_future());
    Pinch::new(PinchConfig {
        publishable_key: None,
        endpoint: Endpoint::Simulator(url.parse().unwrap()),
        application_id: "app_test".into(),
        secret_key: "secret".into(),
        timeout: Duration::from_secs(60),
    })
    .unwrap()
}

async fn the_reply_and_the_log_say_how_far_the_clock_moved(world: &mut World) {
    let steps: Arc<AtomicI64> = Arc::default();
    let failing = failing_simulator(world, steps.clone()).await;
    world.settings.services.pinch = Some(failing);
    world.restart().await;

    for (steps_left, today, said) in [(0, "2027-03-01", "It is still"), (2, "2027-03-03", "stopped after 2 days")] {
        steps.store(steps_left, Ordering::SeqCst);
        let reply = world.admin(Method::POST, "clock", json!({ "days": 7 })).await;
        assert!(text(&reply.body["message"]).contains(said), "{}", reply.body);
        assert_eq!(world.get("settings").await["today"], today);
    }

    assert_eq!(world.audited("admin").await, ["admin_advance_clock error network_error"; 2]);
    let log = Browser::signed_in(world, "owner").await.get("/audit").await;
    assert!(log.html().contains("tried to move the clock on 7 days, but"));
    assert!(log.html().contains("tried to move the clock on 7 days and moved it 2 days, but"));
    world.settings.services.pinch = Some(world.pinch.clone());
    world.restart().await;
}
