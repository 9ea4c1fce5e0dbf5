//! Sentences for messages, the autopilot, approvals and what customers do on their own page.

use settlemate_domain::chase::{Channel, MessageKind};

use super::parts::{CHANGE, EXEMPT, PUT, Parts, Phrase};
use crate::format::spaced;

/// `reminder by e-mail`.
fn message(parts: &Parts<'_>) -> String {
    let kind = parts.text("kind", "").parse().map_or("message", MessageKind::title).to_lowercase();
    format!("{kind} by {}", parts.text("channel", "").parse().map_or("e-mail", Channel::noun))
}

pub(super) fn message_news(parts: &Parts<'_>) -> String {
    let news = match parts.text("status", "") {
        "sent" => "was sent",
        "unknown" => "may not have gone",
        "withdrawn" => "was held back",
        _ => "did not go",
    };
    let why = parts.0.reason.as_ref().map(|why| format!(" ({why})")).unwrap_or_default();
    format!("The {} to {} {news}{why}.", message(parts), parts.0.payer_name.as_deref().unwrap_or("you"))
}

pub(super) fn phrase(parts: &Parts<'_>) -> Option<Phrase> {
    let (customer, invoice) = (parts.customer(), parts.invoice());
    let request =
        || format!("{}'s request{} from {customer}", parts.text("agentName", "an agent"), parts.amount(" for "));
    let (verb, rest) = match (parts.0.tool.as_str(), parts.flag("isExempt")) {
        ("autopilot_message", _) => (("queue", "queued"), format!("the {} to {customer}", message(parts))),
        ("autopilot_handed_over", _) => (("hand", "handed"), format!("{customer} over to you")),
        ("admin_approve", _) => (("approve", "approved"), request()),
        ("admin_deny", _) => (("deny", "denied"), request()),
        ("admin_update_chasing", _) => match parts.flag("isOn") {
            Some(is_on) => (("turn", "turned"), format!("the autopilot {}", if is_on { "on" } else { "off" })),
            None => (CHANGE, "the settings for chasing".to_owned()),
        },
        ("admin_save_template", _) => {
            (CHANGE, format!("the wording of the {} message", spaced(parts.text("kind", "a"))))
        }
        ("admin_update_chase", Some(true)) => (EXEMPT, format!("{customer} from the autopilot")),
        ("admin_update_chase", _) => (CHANGE, format!("how {customer} is chased")),
        ("admin_exempt_invoice", Some(true)) => (EXEMPT, format!("{invoice} from the autopilot")),
        ("admin_exempt_invoice", _) => (("end", "ended"), format!("the exemption of {invoice}")),
        ("customer_flag", _) => (PUT, format!("their account on hold ({})", spaced(parts.text("reason", "no reason")))),
        ("customer_checkout", _) => (("open", "opened"), format!("the payment page{}", parts.amount(" for "))),
        ("customer_paid", _) => (("pay", "paid"), format!("by card{}", parts.amount(": "))),
        ("customer_give_authority", _) => (("agree", "agreed"), format!("to direct debits{}", parts.amount(" of "))),
        ("customer_confirm_authority", _) => (("confirm", "confirmed"), "their direct debit".to_owned()),
        ("customer_cancel_authority", _) => (("cancel", "cancelled"), "their direct debit".to_owned()),
        ("customer_choose_channels", _) => (("choose", "chose"), "how to be contacted".to_owned()),
        ("customer_unsubscribe", _) => (("opt", "opted"), "out of e-mail".to_owned()),
        ("customer_stop_texts", _) => (("opt", "opted"), "out of text messages".to_owned()),
        ("customer_start_texts", _) => (("allow", "allowed"), "text messages again".to_owned()),
        ("customer_reply", _) => (("reply", "replied"), "by text message".to_owned()),
        _ => return None,
    };
    Some(Phrase(verb, rest))
}
