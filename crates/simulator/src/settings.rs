//! Behaviour that differs between merchants, or that Pinch leaves undocumented.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use settlemate_domain::Cents;

/// How the simulated services behave. `Simulator::configure` changes them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Settings {
    /// Events raised while this is off are never delivered, and can only be polled.
    pub deliver_webhooks: bool,
    /// How many times each delivery is sent.
    pub webhook_copies: u8,
    /// Delivers a call's events before answering the call.
    pub webhooks_before_reply: bool,
    pub bank_supports_realtime: bool,
    /// Pinch's own retries of a payment that failed with a retryable code.
    pub reattempts: Option<Reattempts>,
    /// Spells a paid-out payment `transferred`, not `settled`.
    pub paid_out_reads_transferred: bool,
    /// Keeps a deleted payment readable as `cancelled`. Otherwise it is not found.
    pub deleted_reads_cancelled: bool,
    /// Answers a bad token with 403, not 401.
    pub bad_token_is_forbidden: bool,
    /// Answers an outbound call with 200 and `success: false`, as when Twilio refuses it.
    pub refuse_calls: bool,
    /// Charged on each transfer. It is in the summary, and is not an item.
    pub transfer_fee: Cents,
    /// Added to the next transfer, then cleared.
    pub next_transfer_item: Option<ExtraTransferItem>,
    /// Added to the next transfer's amount and to nothing that explains it, then cleared.
    pub next_transfer_error: Cents,
    /// Where a customer's text is posted. Without it, replies can only be polled.
    pub sms_webhook: Option<String>,
    /// Signs those posts with this key and SHA-256, in place of the auth token and SHA-1.
    pub sms_signing_key: Option<String>,
    /// A name in every Messaging Service's pool of senders.
    pub sms_sender_name: Option<String>,
    /// The merchant's, at Pinch. One that is not known is taken for Sydney.
    pub time_zone: Option<String>,
    /// Heeds `Time-Travel` on a GET too.
    pub time_travels_on_get: bool,
    pub xero_webhook: Option<XeroWebhook>,
    /// Each app's limits. The free tier's are the default.
    pub xero_calls_per_minute: u32,
    pub xero_calls_per_day: u32,
    /// Nothing can be entered, changed or deleted on or before this day.
    pub xero_lock_date: Option<Date>,
    /// Leaves `UpdatedDateUTC` alone for allocations, merges and deleted payments, for which it is not known to move.
    pub xero_hides_changes: bool,
    /// A sign-in reaches a second organisation, which shows the same records.
    pub xero_has_other_organisation: bool,
}

/// Where Xero's events go, and the key that signs them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct XeroWebhook {
    pub uri: String,
    pub key: String,
}

/// A line in a transfer that belongs to no payment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExtraTransferItem {
    #[serde(rename = "type")]
    pub kind: String,
    pub gross: Cents,
}

/// Pinch's policy for retrying a dishonoured payment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Reattempts {
    /// Calendar days from a dishonour to the next attempt.
    pub after_days: u16,
    /// Attempts after the first.
    pub maximum: u8,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            deliver_webhooks: true,
            webhook_copies: 1,
            webhooks_before_reply: false,
            bank_supports_realtime: false,
            reattempts: None,
            paid_out_reads_transferred: false,
            deleted_reads_cancelled: false,
            bad_token_is_forbidden: false,
            refuse_calls: false,
            transfer_fee: Cents::ZERO,
            next_transfer_item: None,
            next_transfer_error: Cents::ZERO,
            sms_webhook: None,
            sms_signing_key: None,
            sms_sender_name: None,
            time_zone: None,
            time_travels_on_get: true,
            xero_webhook: None,
            xero_calls_per_minute: 60,
            xero_calls_per_day: 1000,
            xero_lock_date: None,
            xero_hides_changes: false,
            xero_has_other_organisation: false,
        }
    }
}
