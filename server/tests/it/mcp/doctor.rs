//! `settlemate doctor`.

use tokio::io::AsyncWriteExt;

use super::commands::beside;
use crate::support::*;

on_both_databases!(following_its_advice_clears_each_fault);

async fn following_its_advice_clears_each_fault(world: &mut World) {
    let mut settings: Vec<(String, String)> = [
        ("DATABASE_URL", world.database.url.as_str()),
        ("SETTLEMATE_SIMULATOR_URL", &world.simulator_url),
        ("SETTLEMATE_PUBLIC_URL", &world.url),
        ("VOICE_SECRET", VOICE_SECRET),
        ("ELEVENLABS_PHONE_NUMBER_ID", "phnum_test"),
        ("ELEVENLABS_AGENT_ID", ""),
        ("PINCH_WEBHOOK_SECRET", WEBHOOK_SECRET),
    ]
    .map(|(name, value)| (name.to_owned(), value.to_owned()))
    .into();
    let with = async |settings: &[(String, String)], command: &[&str], changes: &[(&str, &str)]| {
        let own = settings.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        beside(world, command, &own.chain(changes.iter().copied()).collect::<Vec<_>>()).await
    };
    let (passed, output) = with(&settings, &["doctor"], &[]).await;
    assert!(
        !passed && output.contains("Pinch has no webhook") && output.contains("settlemate voice setup"),
        "{output}"
    );

    for command in [&["webhook", "register"][..], &["voice", "setup", "--business-name", "Test Plumbing"]] {
        let printed = with(&settings, command, &[]).await.1;
        settings.extend(
            printed.lines().filter_map(|line| line.split_once('=')).map(|(name, value)| (name.into(), value.into())),
        );
    }
    let (passed, output) = with(&settings, &["doctor"], &[]).await;
    assert!(passed && output.contains("8 checks passed, 0 failed, 1 skipped"), "{output}");

    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let smtp_url = format!("smtp://user:hunter2@{}", listener.local_addr().unwrap());
    tokio::spawn(async move { listener.accept().await.unwrap().0.write_all(b"554 go away\r\n").await });
    for (changes, expected) in [
        (&[("ADMIN_KEY", "hunter2")][..], "ADMIN_KEY is too weak"),
        (&[("PINCH_WEBHOOK_SECRET", "whsec_hunter2_0123456789")], "not what Pinch signs with"),
        (&[("SETTLEMATE_PUBLIC_URL", &world.simulator_url)], "tools do not point at"),
        (&[("SETTLEMATE_PUBLIC_URL", "pay.example.invalid")], "must be like https://"),
        (&[("ELEVENLABS_AGENT_ID", "agent_gone")], "Unset ELEVENLABS_AGENT_ID"),
        (&[("PINCH_APPLICATION_ID", "pk_test"), ("PINCH_SECRET_KEY", "hunter2")], "publishable key"),
        (&[("SMTP_URL", &smtp_url), ("MAIL_FROM", "accounts@example.com")], "go away"),
        (&[("DATABASE_URL", "mysql://user:hunter2@")], "FAIL  Database"),
    ] {
        let (passed, output) = with(&settings, &["doctor"], changes).await;
        assert!(!passed && output.contains(expected) && !output.contains("hunter2"), "{changes:?}: {output}");
    }
    world.simulator.inject(Fault::token(Effect::Status(400)));
    assert!(with(&settings, &["doctor"], &[]).await.1.contains("are your simulator ones"));
    // With no simulator and no credentials, it has no client for any service.
    let (passed, output) = beside(world, &["doctor"], &[("DATABASE_URL", &world.database.url)]).await;
    assert!(
        !passed && output.contains("holds simulator data") && output.contains("No payment can be taken"),
        "{output}"
    );
}
