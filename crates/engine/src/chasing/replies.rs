//! Text messages from customers, by webhook or by poll.

use jiff::{SignedDuration, Timestamp};
use serde_json::json;
use settlemate_connectors::sms::{InboundText, Keyword};
use settlemate_domain::audit::CUSTOMER;
use settlemate_domain::books::AlertKind;
use settlemate_domain::business::Business;
use settlemate_domain::sensitive::mask_spoken_numbers;
use settlemate_domain::{Error, ErrorCode, contact};
use settlemate_store::{BusinessSnapshot, NewAuditEntry, Tx};

use super::Chasing;
use crate::attempt::system_entry;
use crate::background::Next;
use crate::{Result, ledger};

const POLL_EVERY: SignedDuration = SignedDuration::from_mins(10);
/// How far back the first poll looks. Twilio itself refuses to text a number whose STOP is older.
const FIRST_POLL_BACK: SignedDuration = SignedDuration::from_hours(72);
/// Each poll goes back this far before the last, for a text that was slow to be listed.
const OVERLAP: SignedDuration = SignedDuration::from_hours(1);
/// No one is chased unless text replies and Pinch's events have been polled within this time.
const HEARD_WITHIN: SignedDuration = SignedDuration::from_mins(30);
const LONGEST_QUOTE: usize = 300;

impl Chasing {
    /// Takes the form that Twilio posted to `path`, if its signature holds.
    pub async fn receive_text(&self, path: &str, signature: &str, form: &[u8]) -> Result<()> {
        let signed = self.messaging().ok().and_then(|messaging| {
            messaging.sms.as_ref()?.verified_text(
                &messaging.public_url.join(path).ok()?,
                signature,
                form,
                self.store.clock().now(),
            )
        });
        let text = signed.ok_or_else(|| Error::new(ErrorCode::Unauthorized, "The signature is missing or wrong."))?;
        self.store.write(async move |tx: &mut Tx| take(tx, &text).await).await
    }

    pub(crate) async fn poll_texts(&self) -> Result<Next> {
        let Some(sms) = &self.messaging()?.sms else { return Ok(Next::Later) };
        let BusinessSnapshot { business, moment, .. } = self.store.read_briefly_with_snapshot().await?.1;
        let since = business.texts_checked_at.map_or(moment.now - FIRST_POLL_BACK, |at| at.min(moment.now) - OVERLAP);
        let texts = sms.received(since).await;
        let texts = texts.map_err(|error| Error::new(ErrorCode::NetworkError, error.to_string()))?;
        let ids: Vec<&str> = texts.iter().map(|text| text.id.as_str()).collect();
        let known = self.store.read().await?.known_events(&ids).await?;
        for text in texts.into_iter().filter(|text| !known.contains(&text.id)) {
            self.store.write(async move |tx: &mut Tx| take(tx, &text).await).await?;
        }
        let checked = async move |tx: &mut Tx| {
            tx.save_business(&Business { texts_checked_at: Some(moment.now), ..tx.snapshot().business.clone() }).await
        };
        self.store.write(checked).await?;
        Ok(Next::At(self.store.clock().now() + POLL_EVERY))
    }

    /// Whether texts and Pinch's events have been polled recently, as they must be before anyone is chased.
    pub(super) async fn is_caught_up(&self) -> Result<bool> {
        let BusinessSnapshot { business, moment, .. } = self.store.read_briefly_with_snapshot().await?.1;
        let is_recent = |at: Option<Timestamp>| at.is_some_and(|at| at + HEARD_WITHIN > moment.now);
        let has_sms = self.messaging().is_ok_and(|messaging| messaging.sms.is_some());
        Ok((!has_sms || is_recent(business.texts_checked_at))
            && (!self.collecting.has_pinch() || is_recent(business.pinch_checked_at)))
    }
}

async fn take(tx: &mut Tx, text: &InboundText) -> Result<()> {
    let Some(number) = contact::phone(&text.from) else { return Ok(()) };
    if !tx.add_event(&text.id, "text", Some("")).await? {
        return Ok(());
    }
    let keyword = text.keyword();
    if let Some(keyword) = keyword {
        tx.stop_number(&number, keyword == Keyword::Stop).await?;
    }
    let said: String = mask_spoken_numbers(&text.body).chars().take(LONGEST_QUOTE).collect();
    for customer in tx.customers_with_number(&number).await? {
        let tool = match keyword {
            Some(Keyword::Stop) => "customer_stop_texts",
            Some(Keyword::Start) => "customer_start_texts",
            None => "customer_reply",
        };
        let entry = system_entry(tool, Some(&customer.id), json!({ "text": said }));
        tx.audit(NewAuditEntry { agent_id: CUSTOMER.to_owned(), ..entry });
        // "Stop, I have paid" is more than a keyword.
        if keyword.is_none() || said.split_whitespace().count() > 2 {
            let news = format!("They texted: “{said}” The autopilot leaves them alone until you dismiss this.");
            tx.clear_alert(AlertKind::CustomerReplied, &customer.id).await?;
            ledger::alert(tx, AlertKind::CustomerReplied, &customer.id, Some(&customer.id), news).await?;
        }
    }
    Ok(())
}
