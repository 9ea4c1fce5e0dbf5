//! What we assume of ElevenLabs and Twilio. These only read, so no one is rung or texted.

use anyhow::ensure;
use jiff::Timestamp;
use settlemate_connectors::elevenlabs::ElevenLabs;
use settlemate_connectors::sms::Sms;

use super::suite::new_nonce;
use crate::{Checklist, Finding};

fn not_set_up(what: &str) -> anyhow::Result<Finding> {
    Ok(Finding::Skipped(format!("{what} are not set up.")))
}

/// Checks ElevenLabs. `agent` is the client, with the id of our agent.
pub async fn try_elevenlabs(checks: &mut Checklist, agent: Option<(ElevenLabs, &str)>) {
    let Some((client, agent_id)) = agent else { return checks.note("ElevenLabs", not_set_up("Calls")) };
    let privacy = async {
        let is_private = client.agent_is_private(agent_id).await?;
        ensure!(is_private, "The agent keeps audio, or anyone can talk to it.\nRun settlemate voice setup.");
        Ok("The agent keeps no audio, and only SettleMate can start its calls.".into())
    };
    checks.note("Call privacy", privacy.await);
    let finding = async {
        ensure!(client.find_conversation(&new_nonce()).await?.is_none(), "A call that was never placed was found.");
        Ok("Calls can be searched by our own id.".into())
    };
    checks.note("Finding a call", finding.await);
}

/// Checks Twilio, if texts are set up.
pub async fn try_twilio(checks: &mut Checklist, sms: Option<&Sms>) {
    let Some(sms) = sms else { return checks.note("Twilio", not_set_up("Texts")) };
    let log = sms.received(Timestamp::now()).await.map(|_| "Incoming texts can be read from a date.".into());
    checks.note("Reading texts", log.map_err(Into::into));
    checks.note("Replies", replies_reach_us(sms).await);
}

/// Checks that a customer's reply, such as STOP, can get back to SettleMate.
pub async fn replies_reach_us(sms: &Sms) -> anyhow::Result<Finding> {
    sms.check_sender().await?;
    let is_ours = sms.number_taken_by_elevenlabs().await?.is_none();
    ensure!(
        is_ours,
        "ElevenLabs has taken your number's incoming texts, STOP among them.\nRun settlemate voice setup."
    );
    Ok("Texts come from a number, whose replies ElevenLabs does not take.".into())
}
