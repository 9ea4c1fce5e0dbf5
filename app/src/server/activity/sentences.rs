//! A sentence for each kind of entry.

use settlemate_domain::Tool;
use settlemate_domain::audit::{AuditEntry, Outcome};

use super::parts::{Parts, Phrase};
use super::reasons::because;
use super::{books, business, chasing, imports, tools};
use crate::format::spaced;

pub fn sentence(who: &str, entry: &AuditEntry) -> String {
    let parts = Parts(entry);
    if entry.tool.ends_with("payment_status") && entry.tool != Tool::CheckPaymentStatus.as_str() {
        return payment_news(&parts);
    }
    if entry.tool == "message_status" {
        return chasing::message_news(&parts);
    }
    if entry.tool == "call_ended" {
        return call_news(&parts);
    }
    let Phrase((to_do, did), rest) = phrase(&parts);
    match entry.outcome {
        Outcome::Declined | Outcome::Error => {
            format!("{who} tried to {to_do} {rest}, but {}.", because(entry.reason.as_deref().unwrap_or_default()))
        }
        Outcome::DuplicateSuppressed => format!("{who} asked again to {to_do} {rest}. Nothing more was done."),
        _ => format!("{who} {did} {rest}."),
    }
}

fn phrase(parts: &Parts<'_>) -> Phrase {
    let name = parts.0.tool.as_str();
    if let Ok(tool) = name.parse() {
        return tools::phrase(tool, parts);
    }
    if name.starts_with("admin_import") {
        return imports::phrase(parts);
    }
    let known = books::phrase(parts).or_else(|| chasing::phrase(parts)).or_else(|| business::phrase(parts));
    let known = known.or_else(|| super::accounting::phrase(parts));
    // An unknown kind of entry was written by a later version, so show its name.
    known.unwrap_or_else(|| Phrase(("do", "did"), format!("“{}”", spaced(name.trim_start_matches("admin_")))))
}

fn payment_news(parts: &Parts<'_>) -> String {
    let kind = match parts.text("kind", "") {
        "instalment" => "An instalment",
        "credit" => "A credit",
        "link" => "A card payment",
        "write_off" => "A write-off",
        "transfer" | "cash" | "external" => "A payment",
        _ => "A debit",
    };
    let reason = parts.0.reason.as_deref().map(|reason| format!(": {}", spaced(reason).to_lowercase()));
    let news = match parts.text("status", "") {
        "held" | "unknown" => "is not confirmed yet".to_owned(),
        "scheduled" => "is scheduled".to_owned(),
        "processing" => "went to the bank".to_owned(),
        "approved" => "cleared".to_owned(),
        "settled" => "was paid out to you".to_owned(),
        "dishonoured" if parts.text("previousStatus", "") == "dishonoured" => {
            "will not be tried again by Pinch, so it can be collected another way".to_owned()
        }
        status => format!("was {status}{}", reason.unwrap_or_default()),
    };
    format!("{kind}{} from {} {news}.", parts.amount(" of "), parts.customer())
}

fn call_news(parts: &Parts<'_>) -> String {
    let news = match parts.text("status", "") {
        "voicemail" => "went to voicemail",
        "busy" => "found the line busy",
        "no_answer" => "was not answered",
        "failed" => "failed",
        _ => "ended",
    };
    let who = parts.0.payer_name.as_deref().unwrap_or("an unknown caller");
    format!("A call with {who} {news}. {}", parts.text("summary", "")).trim_end().to_owned()
}
