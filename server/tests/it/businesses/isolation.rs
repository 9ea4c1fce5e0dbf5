//! Every route, tool, form, stream and download, tried with each credential of another business. The lists come from
//! the program itself, so whatever is added later is walked too.

use reqwest::Method;
use settlemate_app::forms::Command;
use settlemate_app::{App, LIVE_AUDIT_PATH};
use settlemate_domain::Tool;

use crate::support::*;

on_both_databases!(nothing_of_one_business_is_found_with_anothers_credentials);

const DOWNLOADS: [&str; 7] = [
    settlemate_app::AUDIT_EXPORT_PATH,
    settlemate_app::RECONCILIATION_EXPORT_PATH,
    settlemate_app::PAYMENTS_EXPORT_PATH,
    settlemate_app::AGED_EXPORT_PATH,
    settlemate_app::INVOICES_EXPORT_PATH,
    settlemate_app::FILES_REPORT_PATH,
    settlemate_app::BACKUP_PATH,
];
/// What only the victim's books hold.
const MARKS: [&str; 4] = ["Zebedee", "zebedee", "73519", "735.19"];

/// A business with a record of each kind, and each kind of credential.
struct Tenant {
    id: String,
    /// The ids of its records, each under the names that an input could give it.
    records: Vec<(&'static str, String)>,
    agent: Agent,
    owner: Browser,
    link: String,
    voice_secret: String,
    call_token: String,
}

async fn fill(world: &World, name: &str, cents: i64) -> Tenant {
    let (mailbox, url) = Mailbox::listen(&world.simulator).await;
    let port: u16 = url.rsplit_once(':').unwrap().1.parse().unwrap();
    world.patch("settings", json!({ "name": name })).await;
    world.put("connections/mail", json!({ "host": "127.0.0.1", "port": port, "from": "a@example.com" })).await;
    if world.business.is_some() {
        world.put("connections/calls", json!({ "apiKey": "key", "phoneNumberId": "phnum_test" })).await;
    }
    let (agent, payer) = (world.agent_with(json!({ "name": name })).await, world.reachable(cents).await);
    world.patch(&format!("payers/{payer}"), json!({ "name": name })).await;
    let payment = agent.schedule(&payer, 1_000, "2027-03-20", json!({})).await["paymentId"].clone();
    let call = world.ring(&payer, &agent).await;
    // Another customer, since one is not contacted twice in a day.
    let link = world.invite(&world.late_payer(cents, "2027-02-15").await, &mailbox).await.token().to_owned();
    let owner = Browser::signed_in_as(world, &format!("{name}@example.com").to_lowercase(), "owner").await;
    let user = world.engine.people.users(&settlemate_engine::Actor::System).await.unwrap().remove(0).id;
    let invoice = world.get("invoices").await["invoices"][0]["invoiceId"].clone();
    let records = vec![
        ("payerId", payer),
        ("invoiceId", text(&invoice).to_owned()),
        ("paymentId", text(&payment).to_owned()),
        ("agentId", agent.id.clone()),
        ("callId", call.id),
        ("userId", user.to_string()),
    ];
    let voice_secret = secrecy::ExposeSecret::expose_secret(&world.engine.voice_secret().unwrap()).to_owned();
    let id = world.business.clone().unwrap_or_else(|| "first".to_owned());
    Tenant { id, records, agent, owner, link, voice_secret, call_token: call.token }
}

#[track_caller]
fn finds_nothing(what: &str, reply: &Reply) {
    let seen = reply.body.to_string();
    assert!(reply.status != 500, "{what}: {seen}");
    // Random hex can hold any run of digits.
    let words = || seen.split(|it: char| !it.is_ascii_alphanumeric() && it != '.');
    assert!(
        !MARKS.iter().any(|mark| words().any(|word| word.trim_end_matches('.') == *mark)),
        "{what} shows the other business"
    );
}

fn prefix(tenant: &Tenant) -> String {
    if tenant.id == "first" { String::new() } else { format!("/b/{}", tenant.id) }
}

/// A credential of `from`'s, relabelled as if it were `to`'s.
fn relabelled(credential: &str, to: &Tenant) -> String {
    format!("{}-{}", credential.split('-').next().unwrap(), to.id)
}

async fn walk_the_api(world: &World, intruder: &Tenant, victim: &Tenant) {
    let named = victim.records.iter().map(|(name, id)| ((*name).to_owned(), json!(id)));
    let body =
        merged(named.collect(), json!({ "amountCents": 100, "description": "x", "reason": "dispute", "search": "Z" }));
    let document = Reply::to(world.http.get(format!("{}/openapi.json", world.url))).await.body;
    let mut walked = 0;
    for (path, methods) in document["paths"].as_object().unwrap() {
        let path =
            victim.records.iter().fold(path.clone(), |path, (name, id)| path.replace(&format!("{{{name}}}"), id));
        let is_admin = path.starts_with("/admin");
        let address = format!("{}{}{path}", world.url, if is_admin { String::new() } else { prefix(victim) });
        for method in methods.as_object().unwrap().keys().filter(|_| !["/health", "/ready"].contains(&path.as_str())) {
            let request = || world.http.request(method.to_uppercase().parse().unwrap(), &address).json(&body);
            for key in [&intruder.agent.key, &intruder.link, &intruder.call_token, &intruder.voice_secret] {
                let request = request()
                    .bearer_auth(key)
                    .header("x-business", &victim.id)
                    .header("cookie", &intruder.owner.cookie);
                let request = request.header("x-voice-secret", &intruder.voice_secret).header("x-call-token", key);
                assert_eq!(Reply::to(request).await.status, 401, "{method} {path}");
            }
            // The admin key in the intruder's business, with the victim's ids.
            if is_admin && path.contains('_') {
                finds_nothing(
                    &path,
                    &Reply::to(request().bearer_auth(ADMIN_KEY).header("x-business", &intruder.id)).await,
                );
            }
            walked += 1;
        }
    }
    assert!(walked > 70, "{walked}");

    for tool in Tool::WORDS {
        for arguments in victim.records.iter().map(|(name, id)| json!({ *name: id })).chain([body.clone(), json!({})]) {
            let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": tool, "arguments": arguments } });
            finds_nothing(
                tool,
                &Reply::to(intruder.agent.request().header("x-business", &victim.id).json(&call)).await,
            );
            for token in [&intruder.call_token, &victim.call_token] {
                let request = world.http.post(format!("{}{}/voice/tool", world.url, prefix(intruder)));
                let request = request.header("x-voice-secret", &intruder.voice_secret).header("x-call-token", token);
                finds_nothing(tool, &Reply::to(request.json(&json!({ "tool": tool, "params": arguments }))).await);
            }
        }
    }
    let forged = Agent { key: relabelled(&intruder.agent.key, victim), ..intruder.agent.clone() };
    assert_eq!(forged.rpc("tools/list", json!({})).await.status, 401);
    for ending in ["", "/plan", &format!("/invoices/{}/pdf", victim.records[1].1)] {
        finds_nothing(ending, &world.visitor(&format!("/pay/{}", intruder.link)).get(ending).await);
        let forged = world.visitor(&format!("/pay/{}", relabelled(&intruder.link, victim)));
        assert_eq!(forged.get(ending).await.status, 404);
    }
}

async fn walk_the_dashboard(world: &World, intruder: &Tenant, victim: &Tenant) {
    let mut browser = intruder.owner.clone();
    browser.choose(&victim.id).await;
    for page in leptos_axum::generate_route_list(App) {
        let ids = victim.records.iter().take(if page.path().contains("{id}") { usize::MAX } else { 1 });
        for path in ids.map(|(_, id)| page.path().replace("{id}", id)) {
            finds_nothing(&path, &browser.get(&path).await);
        }
    }
    for (path, _) in leptos::server_fn::axum::server_fn_paths() {
        for (name, id) in &victim.records {
            let body = json!({ "address": { "id": id, "query": format!("{name}={id}&business={}", victim.id) }, "values": [] });
            finds_nothing(
                path,
                &Reply::to(browser.request(Method::POST, path).header("x-business", &victim.id).json(&body)).await,
            );
        }
    }
    for path in DOWNLOADS {
        finds_nothing(path, &browser.get(path).await);
    }
    let mut live = browser.request(Method::GET, LIVE_AUDIT_PATH).send().await.unwrap();
    let own = world.host.business(&intruder.id.as_str().into()).await.unwrap();
    let latest = own.books.latest_audit_seq(&settlemate_engine::Actor::System).await.unwrap();
    assert_eq!(live.chunk().await.unwrap().unwrap(), format!("data: {latest}\n\n"));

    let harms_itself = [Command::SignOut, Command::AdvanceDays, Command::PullFromPinch];
    for command in Command::ALL.iter().filter(|command| !harms_itself.contains(command)) {
        let mut form = Vec::from_iter(victim.records.iter().map(|(name, id)| (*name, id.as_str())));
        form.extend([("command", command.as_str()), ("amount", "1"), ("role", "viewer")]);
        finds_nothing(command.as_str(), &browser.submit(&form).await);
        form.push(("inBusiness", &victim.id));
        finds_nothing(command.as_str(), &browser.post("/", &form).await);
    }
}

async fn nothing_of_one_business_is_found_with_anothers_credentials(world: &mut World) {
    let first = fill(world, "First", 10_000).await;
    world.add_business("Second").await;
    let second = fill(world, "Second", 20_000).await;
    world.add_business("Third").await;
    let third = fill(world, "Zebedee", 73_519).await;
    assert!(third.owner.get("/customers").await.html().contains("$735.19"), "the marks are there to be found");
    let before = world.latest_entry().await;

    for intruder in [&first, &second] {
        walk_the_api(world, intruder, &third).await;
        walk_the_dashboard(world, intruder, &third).await;
    }
    assert_eq!(world.latest_entry().await, before);

    // The first business's credentials and addresses have no label, so it is tried as the victim too.
    world.switch_to("first").await;
    world.patch("settings", json!({ "name": "Zebedee" })).await;
    world.patch(&format!("payers/{}", first.records[0].1), json!({ "name": "Zebedee" })).await;
    let before = world.latest_entry().await;
    walk_the_api(world, &second, &first).await;
    walk_the_dashboard(world, &second, &first).await;
    assert_eq!((world.latest_entry().await, world.debit_amounts()), (before, vec![1_000; 3]));
}
