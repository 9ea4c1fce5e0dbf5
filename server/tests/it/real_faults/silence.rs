//! Connections to PostgreSQL that stay open and carry nothing, as behind a firewall that has forgotten them.

use std::sync::{Arc, Mutex};

use tokio::io::copy_bidirectional;
use tokio::net::TcpStream;
use tokio_util::sync::CancellationToken;
use url::Url;

use crate::support::process::{Running, until};
use crate::support::*;

/// Gives the URL to use, and what silences every connection that has been made with it.
async fn behind_a_firewall(database: &Database) -> (Url, Arc<Mutex<CancellationToken>>) {
    let ((listener, _), mut url) = (listen().await, Url::parse(&database.url).unwrap());
    let (real, forget) = (url.socket_addrs(|| None).unwrap()[0], Arc::<Mutex<CancellationToken>>::default());
    url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
    let current = forget.clone();
    tokio::spawn(async move {
        while let Ok((mut client, _)) = listener.accept().await {
            let forgotten = current.lock().unwrap().clone();
            tokio::spawn(async move {
                let mut server = TcpStream::connect(real).await.unwrap();
                if forgotten.run_until_cancelled(copy_bidirectional(&mut client, &mut server)).await.is_none() {
                    drop(server);
                    std::future::pending::<()>().await;
                }
            });
        }
    });
    (url, forget)
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn the_server_reconnects_and_can_still_be_stopped() {
    let world = World::on(Backend::Postgres).await;
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    let (url, forget) = behind_a_firewall(&world.database).await;
    let mut command = world.serve_command();
    let mut server = tokio::task::block_in_place(|| Running::start(command.env("DATABASE_URL", url.as_str())));
    let agent = agent.at(&server.url);
    agent.charge(&payer, 10_000).await;

    std::mem::take(&mut *forget.lock().unwrap()).cancel();
    let charge =
        json!({ "name": "charge_now", "arguments": { "payerId": payer, "amountCents": 5_000, "description": "Work" } });
    let is_made = async || {
        agent.rpc("tools/call", charge.clone()).await.body["result"]["structuredContent"]["status"] == "scheduled"
    };
    until("a charge to be made", is_made).await;
    assert_eq!(world.debit_amounts(), [10_000, 5_000]);

    forget.lock().unwrap().cancel();
    server.ask_to_stop();
    until("the server to stop", async || server.exit_status().is_some()).await;
}
