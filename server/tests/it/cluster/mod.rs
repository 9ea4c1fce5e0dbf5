//! Three real servers on one PostgreSQL database, behind one address.

mod proxy;

use futures::future::join_all;
use jiff::SignedDuration;
use proxy::Proxy;
use reqwest::Method;
use settlemate_app::LIVE_AUDIT_PATH;

use crate::support::process::{Running, until};
use crate::support::*;

struct Cluster {
    /// Its requests go through the proxy. Its own engine only checks the books.
    world: World,
    proxy: Proxy,
    servers: Vec<Running>,
    mail: Mailbox,
}

impl Cluster {
    /// All three start at once, on an empty database.
    async fn start() -> Self {
        let (mut world, proxy) = (World::on(Backend::Postgres).await, Proxy::start().await);
        let (mail, smtp_url) = Mailbox::listen(&world.simulator).await;
        // The test's own server is a fourth, so it too must be able to send messages.
        world.connect_messaging().await;
        world.database = Database::new(Backend::Postgres).await;
        let starting = [(); 3].map(|()| {
            let mut command = world.serve_command();
            command.envs([
                ("SETTLEMATE_CLOCK", world.simulator.now().to_string().as_str()),
                ("SMTP_URL", &smtp_url),
                ("MAIL_FROM", "accounts@example.com"),
                ("TWILIO_ACCOUNT_SID", "ACtest"),
                ("TWILIO_AUTH_TOKEN", "test-token"),
                ("TWILIO_FROM", "+61491570156"),
            ]);
            // Each keeps its own public address, since that is how the test learns its port.
            tokio::task::spawn_blocking(move || Running::start(&mut command))
        });
        let servers = join_all(starting).await.into_iter().map(Result::unwrap).collect();
        world.restart().await;
        (world.url, world.http) = (proxy.url.clone(), proxy::client());
        let cluster = Self { world, proxy, servers, mail };
        cluster.route();
        cluster.world.patch("settings", json!({ "name": "Test Plumbing" })).await;
        cluster
    }

    fn route(&self) {
        self.proxy.route_to(self.servers.iter().map(|server| server.url.replace("http://", "")));
    }

    /// Moves every server's clock, and leaves them to find the jobs that fall due.
    async fn skip_minutes(&self, minutes: i64) {
        let skip = format!("UPDATE business SET clock_offset_ms = clock_offset_ms + {}", minutes * 60_000);
        self.world.database.execute(&skip).await.unwrap();
        self.world.latest_entry().await;
        self.world.skip(SignedDuration::ZERO).await;
    }

    async fn until_none(&self, query: &str) {
        until(query, async || self.world.database.column(query).await.is_empty()).await;
    }

    /// Checks the one audit chain, and the books against Pinch's.
    async fn finish(self) {
        drop(self.servers);
        self.world.finish().await;
    }
}

fn count(answers: &[Value], name: &str, value: impl Into<Value>) -> usize {
    let value = value.into();
    answers.iter().filter(|answer| answer[name] == value).count()
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn limits_hold_across_servers() {
    let cluster = Cluster::start().await;
    let world = &cluster.world;
    let (capped, agent) = (
        world.agent_with(json!({ "maxDailyCents": 50_000, "maxPerTransactionCents": 10_000 })).await,
        world.agent().await,
    );
    let (rich, poor) = (world.debtor(1_000_000).await, world.debtor(30_000).await);
    let race = async |agent: &Agent, payer: &str, keys: usize| {
        let key = |number: usize| json!({ "idempotencyKey": format!("{payer}-{}", number % keys) });
        join_all((0..18).map(|number| agent.charge_with(payer, 10_000, key(number)))).await
    };

    let (over_limit, over_balance, repeats) =
        tokio::join!(race(&capped, &rich, 18), race(&agent, &poor, 18), race(&agent, &rich, 1));

    assert_eq!(
        (count(&over_limit, "status", "scheduled"), count(&over_limit, "reason", "exceeds_daily_limit")),
        (5, 13)
    );
    assert_eq!(
        (count(&over_balance, "status", "scheduled"), count(&over_balance, "reason", "exceeds_balance")),
        (3, 15)
    );
    assert_eq!(
        (count(&repeats, "paymentId", repeats[0]["paymentId"].clone()), count(&repeats, "duplicate", true)),
        (18, 17)
    );
    assert_eq!(world.debit_amounts(), [10_000; 9]);
    assert_eq!((world.audited(&capped.id).await.len(), world.audited(&agent.id).await.len()), (18, 36));

    // Every server has just seen the old key.
    join_all((0..3).map(|_| agent.spent_today())).await;
    world.post(&format!("grants/{}/key", agent.id), json!({})).await;
    let charge =
        json!({ "name": "charge_now", "arguments": { "payerId": rich, "amountCents": 100, "description": "Repairs" } });
    for reply in join_all((0..3).map(|_| agent.rpc("tools/call", charge.clone()))).await {
        assert!(reply.body.to_string().contains("not a current agent key"), "{}", reply.body);
    }
    cluster.finish().await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_browser_sees_one_server() {
    let mut cluster = Cluster::start().await;
    let links: Vec<String> = cluster.servers.iter_mut().map(|server| server.text_after("setup?token=")).collect();
    let (world, mut owner) = (&cluster.world, Browser::stranger(&cluster.world));

    let set_up = async |token: &String| {
        let person = [("name", "Owner"), ("email", "owner@example.com"), ("password", PASSWORD)];
        owner.post("/setup", &[&[("command", "set_up"), ("token", token)], person.as_slice()].concat()).await
    };
    let mut replies = join_all(links.iter().map(set_up)).await;
    replies.sort_by_key(|reply| reply.status);
    assert_eq!(replies.iter().map(|reply| reply.status).collect::<Vec<u16>>(), [303, 403, 403]);
    owner.cookie = replies[0].header("set-cookie").split_once(';').unwrap().0.to_owned();

    let mut streams =
        join_all((0..3).map(|_| async { owner.request(Method::GET, LIVE_AUDIT_PATH).send().await.unwrap() })).await;
    for stream in &mut streams {
        stream.chunk().await.unwrap().unwrap();
    }
    let payer = world.late_payer(45_000, "2027-02-15").await;
    let latest = format!("data: {}\n", world.latest_entry().await);
    for stream in &mut streams {
        until("a live update", async || {
            String::from_utf8_lossy(&stream.chunk().await.unwrap().unwrap()).contains(&latest)
        })
        .await;
    }

    let stranger = Browser::stranger(world);
    let guesses = join_all((0..15).map(|_| stranger.sign_in("owner@example.com", "a wrong guess", ""))).await;
    let statuses = |replies: &[Reply], status: u16| replies.iter().filter(|reply| reply.status == status).count();
    assert_eq!((statuses(&guesses, 401), statuses(&guesses, 429)), (10, 5));

    world.post(&format!("payers/{payer}/link"), json!({})).await;
    until("the link is sent", async || !cluster.mail.letters().is_empty()).await;
    let visitor = world.visitor(&cluster.mail.last().body);
    let forms = join_all((0..36).map(|_| visitor.post("", &[("action", "tell"), ("reason", "nonsense")]))).await;
    assert_eq!(statuses(&forms, 429), 6);

    owner.post("/", &[("command", "sign_out")]).await;
    assert_eq!(statuses(&join_all((0..3).map(|_| owner.get("/"))).await, 303), 3);
    cluster.finish().await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn work_is_done_once_though_a_server_is_killed() {
    let mut cluster = Cluster::start().await;
    // Their state is given before their authority, whose confirmation would otherwise wait until Perth is up.
    let (agent, payer) = (cluster.world.agent().await, cluster.world.late_payer(30_000, "2027-02-15").await);
    cluster.world.authorise(&payer, json!({})).await;
    let late = join_all((0..12).map(|_| cluster.world.late_payer(45_000, "2027-02-27"))).await;
    join_all(
        late.iter().take(6).map(async |payer| cluster.world.post(&format!("payers/{payer}/link"), json!({})).await),
    )
    .await;
    cluster.until_none("SELECT id FROM messages WHERE state <> 'sent'").await;

    let doomed = cluster.servers.pop().unwrap();
    cluster.route();
    let (world, at_doomed) = (&cluster.world, agent.at(&doomed.url));
    world.simulator.inject(Fault::post("payments", Effect::DelayReply(600_000)).exact());
    tokio::select! {
        _ = at_doomed.charge(&payer, 30_000) => panic!("Pinch has not answered yet"),
        () = world.pinch_has_received("POST", "payments", 1) => drop(doomed),
    }
    world.simulator.finish_delayed_requests().await;

    assert_eq!(world.agent().await.charge(&payer, 30_000).await["reason"], "exceeds_balance");
    cluster.skip_minutes(6).await;
    cluster.until_none("SELECT id FROM payments WHERE state <> 'scheduled'").await;
    assert_eq!(agent.charge(&payer, 30_000).await["duplicate"], true);
    assert_eq!((world.debit_amounts(), world.simulator.request_count("POST", "payments")), (vec![30_000], 2));

    world.patch("chasing", json!({ "isOn": true })).await;
    cluster.skip_minutes(24 * 60).await;
    let recipients =
        || -> Vec<String> { cluster.mail.letters().into_iter().flat_map(|letter| letter.recipients).collect() };
    let has_had_one = |payer: &String| recipients().contains(&format!("{payer}@example.com"));
    until("everyone has had an e-mail", async || late.iter().all(has_had_one)).await;
    cluster.until_none("SELECT id FROM messages WHERE state IN ('queued', 'sending')").await;
    let mut sent = world.database.column("SELECT recipient FROM messages WHERE state = 'sent'").await;
    let mut received = recipients();
    sent.sort();
    received.sort();
    assert_eq!(sent, received);
    for payer in &late[6..] {
        assert_eq!(world.messages(payer).await, ["reminder email sent"]);
    }
    cluster.finish().await;
}
