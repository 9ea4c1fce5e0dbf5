//! Invitations, resets, the second factor and sessions.

use jiff::SignedDuration;

use crate::support::process::{done, on, until};
use crate::support::*;

on_both_databases!(
    an_invitation_comes_by_e_mail_and_works_once,
    an_invitation_never_sets_a_known_persons_password,
    a_reset_link_works_once_and_ends_every_session,
    one_businesss_mail_server_never_carries_the_way_into_another,
    a_code_is_needed_and_works_once,
    guessing_a_code_is_throttled,
    sessions_are_listed_and_ended,
    a_role_changes_at_once_and_a_business_keeps_an_owner,
    a_used_set_up_link_says_to_sign_in,
);

const NEW_PASSWORD: &str = "a brand new password";

fn token_in(text: &str) -> String {
    text.split_once("token=").unwrap().1.split_whitespace().next().unwrap().to_owned()
}

async fn join(browser: &mut Browser, token: &str, password: &str) -> u16 {
    let form = [("command", "join"), ("token", token), ("name", "Test joiner"), ("password", password)];
    let reply = browser.post(&format!("/join?token={token}"), &form).await;
    browser.keep(&reply);
    reply.status
}

async fn ask_for_reset(world: &World, email: &str) -> Reply {
    Browser::stranger(world).post("/forgot", &[("command", "ask_for_reset"), ("email", email)]).await
}

async fn an_invitation_comes_by_e_mail_and_works_once(world: &mut World) {
    let (mail, owner) = (world.connect_messaging().await, Browser::signed_in(world, "owner").await);
    let invite = async |email: &str| {
        owner.post("/settings", &[("command", "invite"), ("email", email), ("role", "bookkeeper")]).await;
        token_in(&mail.last().body)
    };
    let (replaced, token) = (invite("Books@Example.com").await, invite("books@example.com").await);
    let (withdrawn, late) = (invite("gone@example.com").await, invite("late@example.com").await);
    owner.post("/settings", &[("command", "withdraw_invitation"), ("email", "gone@example.com")]).await;
    let mut joiner = Browser::stranger(world);

    assert_eq!(join(&mut joiner, &token, "short").await, 422);
    assert_eq!(join(&mut joiner, &token, NEW_PASSWORD).await, 303);

    assert!(joiner.get("/customers/new").await.html().contains("Test joiner"));
    assert_eq!(joiner.sign_in("books@example.com", NEW_PASSWORD, "").await.status, 303);
    world.skip(SignedDuration::from_hours(7 * 24 + 1)).await;
    for dead in [replaced, token, withdrawn, late] {
        assert_eq!(join(&mut Browser::stranger(world), &dead, NEW_PASSWORD).await, 403);
    }
}

async fn an_invitation_never_sets_a_known_persons_password(world: &mut World) {
    world.add_person("known@example.com", "owner").await;
    world.add_business("Second Sparks").await;
    let link =
        world.post("invitations", json!({ "email": "known@example.com", "role": "viewer" })).await["link"].clone();
    let (token, mut browser) = (token_in(text(&link)), Browser::stranger(world));

    assert_eq!(join(&mut browser, &token, NEW_PASSWORD).await, 422);
    assert_eq!(browser.sign_in("known@example.com", NEW_PASSWORD, "").await.status, 401);

    assert_eq!(join(&mut browser, &token, PASSWORD).await, 303);
    assert!(browser.get("/").await.html().contains("Second Sparks"));
}

async fn a_reset_link_works_once_and_ends_every_session(world: &mut World) {
    let (mail, before) = (world.connect_messaging().await, Browser::signed_in(world, "owner").await);

    let (known, unknown) =
        (ask_for_reset(world, "Owner@example.com").await, ask_for_reset(world, "x@example.com").await);

    assert_eq!((known.status, known.header("set-cookie")), (unknown.status, unknown.header("set-cookie")));
    until("the e-mail", async || !mail.letters().is_empty()).await;
    let (token, mut browser) = (token_in(&mail.last().body), Browser::stranger(world));
    let form = [("command", "reset_password"), ("token", &token), ("password", NEW_PASSWORD)];
    browser.keep(&browser.post("/reset", &form).await);
    assert_eq!((browser.get("/").await.status, before.get("/").await.status), (200, 303));
    assert_eq!(browser.post("/reset", &form).await.status, 403);
    assert_eq!(browser.sign_in("owner@example.com", PASSWORD, "").await.status, 401);
    assert_eq!(mail.letters().len(), 1);
}

async fn one_businesss_mail_server_never_carries_the_way_into_another(world: &mut World) {
    world.add_person("host@example.com", "owner").await;
    world.add_person("shared@example.com", "bookkeeper").await;
    world.add_business("Second Sparks").await;
    world.add_person("shared@example.com", "bookkeeper").await;
    world.add_person("local@example.com", "viewer").await;
    let (mail, url) = Mailbox::listen(&world.simulator).await;
    let port: u16 = url.rsplit_once(':').unwrap().1.parse().unwrap();
    world.put("connections/mail", json!({ "host": "127.0.0.1", "port": port, "from": "a@example.com" })).await;

    for email in ["shared@example.com", "host@example.com", "local@example.com"] {
        ask_for_reset(world, email).await;
    }

    // A server finishes what it has in hand before it stops.
    world.restart().await;
    assert_eq!(Vec::from_iter(mail.letters().into_iter().flat_map(|it| it.recipients)), ["local@example.com"]);
}

/// Signs in with the password, and then the code. Returns whether that let them in.
async fn gets_in(world: &World, code: &str) -> bool {
    let mut browser = Browser::stranger(world);
    let halfway = browser.sign_in("owner@example.com", PASSWORD, "/audit").await;
    browser.keep(&halfway);
    assert_eq!((halfway.header("location"), browser.get("/").await.status), ("/sign-in/code?next=%2Faudit", 303));
    browser.keep(&browser.post("/sign-in/code", &[("command", "show_code"), ("code", code)]).await);
    browser.get("/").await.status == 200
}

async fn a_code_is_needed_and_works_once(world: &mut World) {
    let owner = Browser::signed_in(world, "owner").await;
    let earlier = Browser::signed_in(world, "owner").await;

    let (app, recovery) = owner.add_authenticator(world).await;

    assert_eq!((recovery.len(), earlier.get("/").await.status), (10, 303));
    world.skip(SignedDuration::from_mins(2)).await;
    let code = app.code(world);
    let typed = recovery[0].to_uppercase().replace('-', " ");
    for (shown, is_right) in [("12345", false), (&code, true), (&code, false), (&typed, true), (&typed, false)] {
        assert_eq!(gets_in(world, shown).await, is_right, "{shown}");
    }
    assert!(owner.get("/settings?tab=password").await.html().contains("9 recovery codes"));

    let printed = done(&mut on(&world.database, &["password", "reset", "owner@example.com", "--remove-authenticator"]));
    let password = printed.split_once(" is ").unwrap().1.trim();
    assert_eq!(Browser::stranger(world).sign_in("owner@example.com", password, "").await.header("location"), "/");
}

async fn guessing_a_code_is_throttled(world: &mut World) {
    let (app, _) = Browser::signed_in(world, "owner").await.add_authenticator(world).await;
    world.skip(SignedDuration::from_mins(2)).await;

    for _ in 0..10 {
        assert!(!gets_in(world, "12345").await);
    }

    assert!(!gets_in(world, &app.code(world)).await);
    world.skip(SignedDuration::from_mins(16)).await;
    assert!(gets_in(world, &app.code(world)).await);
}

async fn sessions_are_listed_and_ended(world: &mut World) {
    let (owner, viewer) = (Browser::signed_in(world, "owner").await, Browser::signed_in(world, "viewer").await);
    let (older, newer) = (Browser::signed_in(world, "owner").await, Browser::signed_in(world, "owner").await);
    let page = owner.get("/settings?tab=password").await;
    let end = [("command", "end_sessions"), ("sessionId", page.field("sessionId"))];
    let open = async || [&owner, &older, &newer].map(|it| it.get("/"));
    let statuses = async || Vec::from_iter(futures::future::join_all(open().await).await.iter().map(|it| it.status));

    viewer.post("/settings", &end).await;
    assert_eq!(statuses().await, [200, 200, 200]);
    owner.post("/settings", &end).await;
    assert_eq!(statuses().await, [200, 200, 303]);
    owner.post("/settings", &end[..1]).await;
    assert_eq!(statuses().await, [200, 303, 303]);
}

async fn a_role_changes_at_once_and_a_business_keeps_an_owner(world: &mut World) {
    let (owner, viewer) = (Browser::signed_in(world, "owner").await, Browser::signed_in(world, "viewer").await);
    let ids = world.database.column("SELECT id FROM members ORDER BY email").await;
    let role = async |id: &str, role: &str| {
        owner.confirm(&[("command", "change_role"), ("userId", id), ("role", role)]).await.status
    };
    let add = [("command", "add_customer"), ("name", "Cafe")];

    assert_eq!((role(&ids[0], "viewer").await, viewer.post("/", &add).await.status), (422, 403));
    assert_eq!((role(&ids[1], "bookkeeper").await, viewer.post("/", &add).await.status), (303, 303));

    assert_eq!(owner.confirm(&[("command", "remove_user"), ("userId", &ids[1])]).await.status, 303);
    assert_eq!(
        (viewer.get("/").await.status, viewer.sign_in("viewer@example.com", PASSWORD, "").await.status),
        (303, 401)
    );
}

async fn a_used_set_up_link_says_to_sign_in(world: &mut World) {
    let (token, stranger) = (world.host.new_setup_token().await.unwrap().unwrap(), Browser::stranger(world));
    assert!(stranger.get("/setup?token=wrong").await.html().contains("prints a new one"));

    let form =
        [("command", "set_up"), ("token", &token), ("name", "O"), ("email", "o@example.com"), ("password", PASSWORD)];
    assert_eq!(stranger.post("/setup", &form).await.status, 303);

    let page = stranger.get(&format!("/setup?token={token}")).await;
    assert!(
        page.status == 403 && page.html().contains("ask an owner to invite you") && !page.html().contains("prints")
    );
}
