//! `settlemate doctor --contract`: tests what SettleMate assumes of Pinch, Xero, ElevenLabs and Twilio.

use std::process::ExitCode;

use anyhow::{Context, ensure};
use jiff::Timestamp;
use settlemate_clients::{Checklist, contract};
use settlemate_domain::business::Mode;
use settlemate_domain::contract::{ContractCheck, Verdict};
use settlemate_engine::Actor;
use settlemate_store::Clock;

use crate::settings::{Books, MessageSettings, PinchSettings, VoiceSettings, XeroApp, given, xero_client};

/// Pinch's retry period to assume when there are no books: the same as new books start with.
const USUAL_RETRY_DAYS: i64 = 7;

/// Runs the contract suite, and records the result in `books` if they exist, whatever their mode.
pub async fn run(
    books: &Books,
    pinch: &PinchSettings,
    xero_app: &XeroApp,
    voice: &VoiceSettings,
    messages: &MessageSettings,
) -> anyhow::Result<ExitCode> {
    let (simulator, (mode, pinch)) = (&pinch.simulator_url, pinch.connect()?);
    ensure!(mode != Mode::Live, "the contract suite makes debits, so it never runs live. Set PINCH_MODE=sandbox");
    let pinch = pinch.context("set PINCH_APPLICATION_ID and PINCH_SECRET_KEY first")?;
    let agent = voice.client(simulator.clone())?.zip(given(&voice.elevenlabs_agent_id));
    let (xero, xero_app) = (xero_client(Clock::system(), simulator.clone())?, xero_app.app()?);
    let sms = messages.sms(simulator.clone())?;
    let engine = if books.are_missing().await { None } else { Some(books.open().await?) };
    let retry_days = match &engine {
        Some(engine) => engine.books.business(&Actor::CommandLine).await?.0.pinch_retry_days,
        None => USUAL_RETRY_DAYS,
    };

    let mut checks = Checklist::default();
    contract::try_pinch(&mut checks, &pinch, retry_days).await;
    contract::try_xero(&mut checks, &xero, xero_app, Clock::system().today()).await;
    contract::try_elevenlabs(&mut checks, agent).await;
    contract::try_twilio(&mut checks, sms.as_ref()).await;

    if let Some(engine) = engine {
        let checked_at = Timestamp::now();
        let kept = |(seq, (name, verdict, detail)): (i64, (String, Verdict, String))| ContractCheck {
            seq,
            name,
            verdict,
            detail,
            mode,
            checked_at,
        };
        let noted = engine
            .books
            .note_contract_run(&Actor::CommandLine, (1..).zip(checks.lines.clone()).map(kept).collect())
            .await;
        engine.shut_down().await;
        noted?;
    }
    Ok(checks.finish())
}
