//! Who the dashboard lets in, and what it lets them do.

use reqwest::Method;
use settlemate_app::forms::Command;
use settlemate_app::{
    AGED_EXPORT_PATH, AUDIT_EXPORT_PATH, App, FILES_REPORT_PATH, INVOICES_EXPORT_PATH, LIVE_AUDIT_PATH,
    PAYMENTS_EXPORT_PATH, RECONCILIATION_EXPORT_PATH,
};
use settlemate_domain::user::Role;

use crate::support::*;

on_both_databases!(
    a_stranger_is_refused_by_every_page_and_server_function,
    each_form_is_refused_to_a_stranger_and_to_a_lesser_role,
    another_site_cannot_send_a_form,
    guessing_a_password_is_throttled,
    signing_in_leads_only_to_this_site,
    signing_out_ends_the_session_and_its_live_stream,
    cookies_and_headers_are_strict,
);

async fn a_stranger_is_refused_by_every_page_and_server_function(world: &mut World) {
    let payer = world.debtor(12_345).await;
    world.agent_with(json!({ "agentId": payer })).await;
    let owner = Browser::signed_in(world, "owner").await;
    let call = world.ring(&world.reachable(100).await, &world.agent().await).await.id;
    let pages = leptos_axum::generate_route_list(App);
    let functions: Vec<&str> = leptos::server_fn::axum::server_fn_paths().map(|(path, _)| path).collect();
    assert!(pages.len() > 15 && functions.len() > 10);

    for cookie in [String::new(), "settlemate_session=0123456789abcdef".to_owned()] {
        let mut stranger = Browser::stranger(world);
        stranger.cookie = cookie;
        for path in
            pages.iter().map(|page| page.path().replace("calls/{id}", &format!("calls/{call}")).replace("{id}", &payer))
        {
            let reply = stranger.get(&path).await;
            match path.as_str() {
                "/sign-in" | "/sign-in/code" | "/forgot" => assert_eq!(reply.status, 200),
                "/setup" | "/reset" | "/join" => assert_eq!(reply.status, 403),
                _ => {
                    assert!(reply.status == 303 && reply.header("location").starts_with("/sign-in"), "{path}");
                    let names_another_record = path.contains(&payer)
                        && ["/books", "/invoices", "/payments"].iter().any(|it| path.starts_with(it));
                    let status = owner.get(&path).await.status;
                    assert!(status == 200 || (names_another_record && status == 404), "{path}: {status}");
                }
            }
        }
        let body = json!({ "address": { "id": payer, "query": "" }, "values": [] });
        for path in &functions {
            let reply = Reply::to(stranger.request(Method::POST, path).bearer_auth(ADMIN_KEY).json(&body)).await;
            assert_eq!(
                reply.status,
                if ["/ui/setup", "/ui/reset", "/ui/join"].contains(path) { 403 } else { 401 },
                "{path}: {}",
                reply.body
            );
        }
        for path in [
            AUDIT_EXPORT_PATH,
            LIVE_AUDIT_PATH,
            RECONCILIATION_EXPORT_PATH,
            PAYMENTS_EXPORT_PATH,
            FILES_REPORT_PATH,
            AGED_EXPORT_PATH,
            INVOICES_EXPORT_PATH,
            settlemate_app::BACKUP_PATH,
        ] {
            assert_eq!(stranger.get(path).await.status, 401, "{path}");
        }
        // These reach the app without matching a route, so only the page's own check stands in the way.
        for path in ["/customers//", "//customers"] {
            assert!(!stranger.get(path).await.html().contains("123.45"), "{path}");
        }
    }
}

async fn each_form_is_refused_to_a_stranger_and_to_a_lesser_role(world: &mut World) {
    let (payer, agent, stranger) = (world.debtor(50_000).await, world.agent().await, Browser::stranger(world));
    world.patch(&format!("payers/{payer}"), json!({ "holdReason": "Disputed" })).await;
    let (viewer, bookkeeper) =
        (Browser::signed_in(world, "viewer").await, Browser::signed_in(world, "bookkeeper").await);
    let start = world.latest_entry().await;

    for command in Command::ALL.iter().filter(|it| ![Command::SignIn, Command::AskForReset].contains(it)) {
        let form = [
            ("command", command.as_str()),
            ("payerId", &payer),
            ("agentId", &agent.id),
            ("amount", "100"),
            ("identityWaived", "true"),
        ];
        let before = world.latest_entry().await;
        let (posted, submitted) = (stranger.post("/sign-in", &form).await, stranger.submit(&form).await);
        let needs_link = [Command::SetUp, Command::Join, Command::ResetPassword].contains(command);
        assert_eq!((posted.status, submitted.status), if needs_link { (403, 403) } else { (303, 401) }, "{command}");
        assert_eq!(world.latest_entry().await, before, "{command}");

        for (_, browser) in
            [(Role::Viewer, &viewer), (Role::Bookkeeper, &bookkeeper)].iter().filter(|it| it.0 < command.least_role())
        {
            let before = world.latest_entry().await;
            let (posted, submitted) = (browser.post("/", &form).await, browser.submit(&form).await);
            assert_eq!((posted.status, submitted.status), (403, 403), "{command}");
            assert_eq!(world.latest_entry().await, before + 2, "{command}");
        }
    }
    let log = world.get(&format!("audit?limit={}", world.latest_entry().await - start)).await;
    assert!(log["entries"].as_array().unwrap().iter().all(|entry| entry["reason"] == "forbidden"));
    assert!(world.debits().is_empty());
    // The audit page has words of its own for each of those commands.
    assert!(!viewer.get(AUDIT_EXPORT_PATH).await.html().contains("tried to do"));
}

async fn another_site_cannot_send_a_form(world: &mut World) {
    let owner = Browser::signed_in(world, "owner").await;
    let form = [("command", "stop_agents"), ("agentsStopped", "true")];
    let before = world.latest_entry().await;
    for (name, value) in [("sec-fetch-site", "cross-site"), ("sec-fetch-site", "same-site"), ("origin", "null")] {
        let post = |path: &str| owner.request(Method::POST, path).header(name, value);
        assert_eq!(Reply::to(post("/agents").form(&form)).await.status, 403);
        assert_eq!(Reply::to(post("/ui/submit").json(&json!({ "values": form }))).await.status, 403);
    }
    assert_eq!(owner.get("/agents?command=stop_agents&agentsStopped=true").await.status, 200);
    assert_eq!(world.latest_entry().await, before);
    let own = owner.request(Method::POST, "/agents").header("origin", &world.url).form(&form);
    assert_eq!(Reply::to(own).await.status, 303);
}

async fn guessing_a_password_is_throttled(world: &mut World) {
    Browser::signed_in(world, "owner").await;
    let guesser = Browser::stranger(world);
    for _ in 0..10 {
        let reply = guesser.sign_in("owner@example.com", "a wrong guess", "").await;
        assert_eq!((reply.status, reply.field("email")), (401, "owner@example.com"));
        assert!(!reply.html().contains("a wrong guess"));
    }
    assert_eq!(guesser.sign_in("owner@example.com", PASSWORD, "").await.status, 429);
    world.wait_minutes(16).await;
    assert_eq!(guesser.sign_in("owner@example.com", PASSWORD, "").await.status, 303);
}

async fn signing_in_leads_only_to_this_site(world: &mut World) {
    let browser = Browser::signed_in(world, "owner").await;
    for (next, expected) in [
        ("/audit?outcome=declined", "/audit?outcome=declined"),
        ("https://example.com", "/"),
        ("//example.com", "/"),
        ("/\\example.com", "/"),
        ("/\t/example.com", "/"),
    ] {
        assert_eq!(browser.sign_in("owner@example.com", PASSWORD, next).await.header("location"), expected);
    }
}

async fn signing_out_ends_the_session_and_its_live_stream(world: &mut World) {
    let owner = Browser::signed_in(world, "owner").await;
    let mut live = owner.request(Method::GET, LIVE_AUDIT_PATH).send().await.unwrap();
    assert_eq!(live.chunk().await.unwrap().unwrap(), format!("data: {}\n\n", world.latest_entry().await));
    assert!(owner.post("/", &[("command", "sign_out")]).await.header("set-cookie").contains("Max-Age=0"));
    assert_eq!(live.chunk().await.unwrap(), None);
    assert_eq!(owner.get("/").await.status, 303);

    let bookkeeper = Browser::signed_in(world, "bookkeeper").await;
    let mut live = bookkeeper.request(Method::GET, LIVE_AUDIT_PATH).send().await.unwrap();
    live.chunk().await.unwrap();
    world.restart().await;
    assert_eq!(live.chunk().await.unwrap(), None);
}

async fn cookies_and_headers_are_strict(world: &mut World) {
    let mut browser = Browser::signed_in(world, "owner").await;
    let (page, again) = (browser.get("/").await, browser.get("/").await);
    assert_eq!((page.header("cache-control"), page.header("referrer-policy")), ("no-store", "strict-origin"));
    let policy = page.header("content-security-policy");
    let nonce = policy.split_once("'nonce-").unwrap().1.split_once('\'').unwrap().0;
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe-inline"));
    assert_eq!(page.html().matches("<script").count(), page.html().matches(&format!("nonce=\"{nonce}\"")).count());
    assert_ne!(policy, again.header("content-security-policy"));
    let token = browser.cookie.split_once('=').unwrap().1;
    assert!(!world.database.directory_column("SELECT token_hash FROM directory_tokens").await.concat().contains(token));

    world.settings.public_url = Some("https://settlemate.example");
    browser.url = world.second_server().await;
    let behind_https = browser.sign_in("owner@example.com", PASSWORD, "").await;
    for part in ["__Host-settlemate_session=", "; HttpOnly", "; SameSite=Lax", "; Secure"] {
        assert!(behind_https.header("set-cookie").contains(part), "{part}");
    }
}
