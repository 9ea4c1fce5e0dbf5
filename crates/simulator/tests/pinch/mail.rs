//! The mail client, against an SMTP server that fails on cue.

use std::time::Duration;

use settlemate_connectors::mail::*;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::task::JoinHandle;

use crate::rig::listen;

/// Answers the line that starts with `cue` with `answer`, or hangs up if that is empty. Gives all that it heard.
async fn server(cue: &'static str, answer: &'static str, option: &str) -> (Mailer, JoinHandle<String>) {
    let (listener, _) = listen().await;
    let url = format!("smtp://me%40x:p%2Fw@{}{option}", listener.local_addr().unwrap());
    let heard = tokio::spawn(async move {
        let (reader, mut writer) = listener.accept().await.unwrap().0.into_split();
        let (mut lines, mut heard, mut in_data) = (BufReader::new(reader).lines(), String::new(), false);
        writer.write_all(b"220 hello\r\n").await.unwrap();
        while let Ok(Some(line)) = lines.next_line().await {
            heard += &format!("{line}\n");
            let reply = match line.as_str() {
                _ if in_data && line != "." => continue,
                _ if line.starts_with(cue) => answer,
                "DATA" => "354 go on",
                _ if line.starts_with("EHLO") => "250-hello\r\n250 AUTH PLAIN",
                _ if line.starts_with("AUTH") => "235 welcome",
                _ => "250 ok",
            };
            in_data = line == "DATA";
            if reply.is_empty() || writer.write_all(format!("{reply}\r\n").as_bytes()).await.is_err() {
                break;
            }
        }
        heard
    });
    let config = MailConfig { url: url.into(), from: "accounts@example.com".into(), timeout: Duration::from_secs(60) };
    (Mailer::new(config).unwrap(), heard)
}

fn email() -> Email {
    Email {
        id: "msg_1".into(),
        to: "zoe@example.com".into(),
        from_name: Some("Tiles\r\nBcc: a@example.com".into()),
        reply_to: Some("owner@example.com".into()),
        subject: "Due\r\nBcc: b@example.com".into(),
        text: "Hello\n.\nZoë".into(),
        unsubscribe_url: "https://example.com/c/a/stop".parse().ok(),
    }
}

#[tokio::test]
async fn a_message_has_our_headers_and_no_others() {
    let (mailer, heard) = server("QUIT", "221 bye", "").await;
    mailer.send(&email()).await.unwrap();
    let heard = heard.await.unwrap();
    for line in [
        "EHLO example.com",
        "AUTH PLAIN AG1lQHgAcC93",
        "Message-ID: <msg_1@example.com>",
        "Reply-To: owner@example.com",
        "List-Unsubscribe: <https://example.com/c/a/stop>",
        "List-Unsubscribe-Post: List-Unsubscribe=One-Click",
    ] {
        assert!(heard.lines().any(|it| it == line), "{line} in {heard}");
    }
    assert!(!heard.contains("\nBcc") && heard.matches("RCPT TO").count() == 1, "{heard}");
    let two = Email { to: "a@example.com, b@example.com".into(), ..email() };
    assert!(matches!(mailer.send(&two).await, Err(MailError::Permanent(_))));
}

#[tokio::test]
async fn each_failure_says_whether_the_message_may_have_gone() {
    for (cue, answer, expected) in [
        ("EHLO", "", "Transient"),
        ("AUTH", "535 wrong password", "Transient"),
        ("MAIL", "530 sign in first", "Transient"),
        ("AUTH", "535 5.7.139 basic authentication is disabled", "Microsoft 365"),
        ("RCPT", "", "Transient"),
        ("DATA", "", "Transient"),
        ("RCPT", "451 try later", "Transient"),
        ("RCPT", "550 no such mailbox", "Permanent"),
        (".", "554 looks like spam", "Permanent"),
        (".", "", "Unknown"),
        ("QUIT", "", "Ok"),
    ] {
        let result = server(cue, answer, "").await.0.send(&email()).await;
        assert!(format!("{result:?}").contains(expected), "{cue} {answer}: {result:?}");
    }
}

#[tokio::test]
async fn the_password_is_not_sent_where_tls_is_required_and_not_offered() {
    assert_eq!(server("QUIT", "221 bye", "").await.0.check().await, Ok(()));
    let (mailer, heard) = server("QUIT", "221 bye", "?tls=required").await;
    assert!(mailer.check().await.unwrap_err().to_string().contains("STARTTLS"));
    assert!(!heard.await.unwrap().contains("AUTH"));
}
