//! What someone with no key can make the server hold or store, and what a noisy agent can keep from a call.

use std::time::Duration;

use futures::future::join_all;
use reqwest::Method;
use settlemate::http::connections;
use settlemate::http::connections::ConnectionLimits;
use settlemate_store::{Clock, Location, Store};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::support::*;

on_both_databases!(
    a_stranger_leaves_nothing_in_the_audit_log,
    a_flood_of_sign_ins_is_cut_short,
    counts_of_strangers_tries_are_dropped,
    unsigned_webhooks_share_a_little_memory,
    a_call_has_connections_of_its_own,
);

async fn a_stranger_leaves_nothing_in_the_audit_log(world: &mut World) {
    let before = world.latest_entry().await;
    let body =
        json!({ "tool": "charge_now", "agentId": "demo-agent", "jsonrpc": "2.0", "id": 1, "method": "tools/call" });
    let paths = "mcp voice/tool voice/init admin/seed api/grants webhooks/pinch webhooks/elevenlabs webhooks/twilio \
                 pay/x pay/x/plan pay/x/unsubscribe paid/x ui/submit setup metrics";
    for path in paths.split(' ') {
        for method in [Method::GET, Method::POST] {
            let request = world.http.request(method, format!("{}/{path}", world.url)).bearer_auth("sm_agent_guess");
            let reply = Reply::to(request.header("x-voice-secret", "guess").json(&body)).await;
            assert!(reply.status >= 300 && reply.status != 500, "{path}: {}", reply.status);
        }
    }
    assert_eq!(world.latest_entry().await, before);
    assert!(world.database.column("SELECT id FROM events UNION ALL SELECT id FROM calls").await.is_empty());
}

async fn a_flood_of_sign_ins_is_cut_short(world: &mut World) {
    let (stranger, emails) = (Browser::stranger(world), Vec::from_iter((0..120).map(|n| format!("{n}@example.com"))));

    let replies = join_all(emails.iter().map(|email| stranger.sign_in(email, "a guess at a password", ""))).await;

    let tried = replies.iter().filter(|reply| reply.status != 429).count();
    assert!(tried < emails.len());
    assert_eq!(world.database.directory_column("SELECT subject FROM directory_attempts").await.len(), tried);
}

async fn counts_of_strangers_tries_are_dropped(world: &mut World) {
    let stranger = Browser::stranger(world);
    for number in 0..3 {
        stranger.sign_in(&format!("nobody{number}@example.com"), "a wrong guess", "").await;
    }
    assert_eq!(world.database.directory_column("SELECT subject FROM directory_attempts").await.len(), 3);

    world.wait_minutes(16).await;
    stranger.sign_in("nobody@example.com", "a wrong guess", "").await;

    assert_eq!(world.database.directory_column("SELECT subject FROM directory_attempts").await.len(), 1);
}

async fn opened(url: &str, sent: &str) -> TcpStream {
    let mut stream = TcpStream::connect(url.trim_start_matches("http://")).await.unwrap();
    stream.write_all(sent.as_bytes()).await.unwrap();
    stream
}

/// The start of the reply, or nothing if the server hangs up.
async fn heard(stream: &mut TcpStream) -> String {
    let mut bytes = [0; 12];
    let read = tokio::time::timeout(Duration::from_secs(120), stream.read(&mut bytes)).await.unwrap();
    String::from_utf8_lossy(&bytes[..read.unwrap_or(0)]).into_owned()
}

async fn unsigned_webhooks_share_a_little_memory(world: &mut World) {
    let head = "POST /webhooks/pinch HTTP/1.1\r\nhost: a\r\npinch-signature: t=1,v2=0\r\n\
                expect: 100-continue\r\ncontent-length: 8388608\r\n\r\n";
    let (mut streams, mut answers) = (Vec::new(), Vec::new());
    for _ in 0..5 {
        streams.push(opened(&world.url, head).await);
        answers.push(heard(streams.last_mut().unwrap()).await);
    }
    assert_eq!(answers, ["HTTP/1.1 100", "HTTP/1.1 100", "HTTP/1.1 100", "HTTP/1.1 100", "HTTP/1.1 429"]);

    let body = r#"{"id":"evt_1","type":"payer-created"}"#;
    let signature = sign("v2", body, world.engine.now().as_second());
    let real = world.http.post(format!("{}/webhooks/pinch", world.url)).header("pinch-signature", signature);
    assert_eq!(Reply::to(real.body(body)).await.status, 200);
}

async fn a_call_has_connections_of_its_own(world: &mut World) {
    let line = world.ring(&world.reachable(30_000).await, &world.agent().await).await.verified().await;
    let store = Store::open(&Location::Url(world.database.url.clone()), Clock::system()).await.unwrap();
    let engine = settlemate_engine::Engine::new(store.clone());
    let mut held = Vec::new();
    for _ in 0..4 {
        held.push(store.read().await.unwrap());
    }
    assert!(tokio::time::timeout(Duration::from_millis(500), store.read()).await.is_err(), "a connection is left");

    for tool in ["list_overdue", "get_agent_limits"] {
        let spoken = engine.voice_tool(Some(&line.token), None, tool, Default::default()).await;
        assert!(spoken.outcome.is_ok(), "{tool}: {}", spoken.speech);
    }
    drop(held);
    engine.shut_down().await;
}

async fn serving(limits: ConnectionLimits) -> String {
    let (listener, url) = listen().await;
    let routes = axum::Router::new().fallback(async |_: axum::body::Bytes| "ok");
    tokio::spawn(connections::serve(listener, routes, limits, Default::default()));
    url
}

const REQUEST: &str = "GET / HTTP/1.1\r\nhost: a\r\n\r\n";

#[tokio::test]
async fn slow_and_oversized_headers_end_the_connection() {
    let url = serving(ConnectionLimits { head_time: Duration::from_millis(200), ..Default::default() }).await;
    assert_eq!(heard(&mut opened(&url, "GET / HTTP/1.1\r\nhost").await).await, "");

    let whole = format!("GET / HTTP/1.1\r\nhost: {}\r\n\r\n", "a".repeat(40_000));
    assert_eq!(heard(&mut opened(&serving(Default::default()).await, &whole).await).await, "HTTP/1.1 431");
    let long = format!("GET / HTTP/1.1\r\nhost: {}", "a".repeat(32 << 10));
    assert_eq!(heard(&mut opened(&serving(Default::default()).await, &long).await).await, "HTTP/1.1 431");
}

#[tokio::test]
async fn idle_connections_make_way_and_busy_ones_finish() {
    let url = serving(ConnectionLimits { kept: 4, head_time: Duration::from_secs(3600), ..Default::default() }).await;
    let mut busy =
        opened(&url, "POST / HTTP/1.1\r\nhost: a\r\nexpect: 100-continue\r\ncontent-length: 1\r\n\r\n").await;
    busy.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).await.unwrap();
    let mut idle = Vec::new();
    for sent in ["GET / HTTP/1.1\r\nhost", ""].repeat(6) {
        idle.push(opened(&url, sent).await);
    }

    assert_eq!(heard(&mut opened(&url, REQUEST).await).await, "HTTP/1.1 200");
    assert_eq!(heard(&mut idle[0]).await, "");
    busy.write_all(b"1").await.unwrap();
    assert_eq!(heard(&mut busy).await, "HTTP/1.1 200");
}
