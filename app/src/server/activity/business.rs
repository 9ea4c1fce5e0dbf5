//! Sentences for people, customers, agents, calls and settings.

use settlemate_domain::Tool;
use settlemate_domain::audit::Outcome;
use settlemate_domain::connection::Service;

use super::parts::{ADD, CANCEL, CHANGE, PUT, Parts, Phrase, RAISE, RECORD, RESET, SET_UP, SIGN, Verb, WITHDRAW};

const CONNECT: Verb = ("connect", "connected");

fn service(parts: &Parts<'_>) -> &'static str {
    parts.text("service", "").parse().map_or("a service", Service::name)
}

pub(super) fn phrase(parts: &Parts<'_>) -> Option<Phrase> {
    let (customer, agent) = (parts.customer(), parts.text("agentName", "an agent"));
    let (verb, rest) = match parts.0.tool.as_str() {
        "sign_in" => (SIGN, "in".to_owned()),
        "sign_out" => (SIGN, "out".to_owned()),
        "first_owner_created" => (SET_UP, "SettleMate as its first owner".to_owned()),
        "change_password" => (CHANGE, "their password".to_owned()),
        "admin_reset_password" => (RESET, format!("the password of {}", parts.text("email", "someone"))),
        "admin_add_user" => (ADD, format!("{} as {}", parts.text("name", "someone"), parts.text("role", "a user"))),
        "reset_password" => (RESET, "their password, by e-mail".to_owned()),
        "end_sessions" => (SIGN, "out in another browser".to_owned()),
        "add_authenticator" => (ADD, "an authenticator to their sign-in".to_owned()),
        "remove_authenticator" => (("remove", "removed"), "their authenticator".to_owned()),
        "new_recovery_codes" => (("replace", "replaced"), "their recovery codes".to_owned()),
        "join" => (("join", "joined"), format!("the business as {}", parts.text("role", "a member"))),
        "admin_invite" => {
            (("invite", "invited"), format!("{} as {}", parts.text("email", "someone"), parts.text("role", "a member")))
        }
        "admin_withdraw_invitation" => (WITHDRAW, format!("the invitation to {}", parts.text("email", "someone"))),
        "admin_change_role" => {
            (CHANGE, format!("the role of {} to {}", parts.text("name", "someone"), parts.text("role", "another")))
        }
        "admin_remove_user" => (("remove", "removed"), parts.text("name", "someone").to_owned()),

        "admin_create_payer" => (ADD, parts.new_customer()),
        "account_held" => (PUT, format!("{customer} on hold")),
        "admin_update_payer" if parts.value("holdReason").is_some() => (PUT, format!("{customer} on hold")),
        "admin_update_payer" if parts.clears("holdReason") => (("end", "ended"), format!("the hold on {customer}")),
        "admin_update_payer" if parts.flag("identityWaived") == Some(true) => {
            (("waive", "waived"), format!("the identity check for {customer}"))
        }
        "admin_update_payer" if parts.flag("archived") == Some(true) => (("archive", "archived"), customer.to_owned()),
        "admin_update_payer" if parts.flag("archived") == Some(false) => {
            (("bring", "brought"), format!("{customer} back from the archive"))
        }
        "admin_merge_payers" => {
            (("merge", "merged"), format!("{} into {customer}", parts.text("name", "another customer")))
        }
        "admin_update_payer" => (CHANGE, format!("the details of {customer}")),
        "admin_record_authority" => return Some(super::tools::phrase(Tool::AddBankAccount, parts)),
        "authority_recorded" => (RECORD, format!("an authority to debit {customer}")),
        "admin_withdraw_authority" | "authority_withdrawn" => (WITHDRAW, format!("an authority to debit {customer}")),
        "admin_create_invoice" => (RAISE, format!("{}{} to {customer}", parts.invoice(), parts.amount(" for "))),
        "admin_update_invoice" => {
            let (old, new) = (parts.text("oldNumber", ""), parts.text("number", ""));
            let invoice = if old.is_empty() { parts.invoice() } else { format!("invoice {old}") };
            let renumbered =
                if old.is_empty() || new.is_empty() || new == old { String::new() } else { format!(", as {new}") };
            (CHANGE, format!("{invoice} of {customer}{}{renumbered}", parts.amount(" to be for ")))
        }
        "admin_void_invoice" => (("void", "voided"), format!("{} to {customer}", parts.invoice())),
        "admin_cancel_payment" => (CANCEL, format!("a debit{} from {customer}", parts.amount(" of "))),

        "admin_create_grant" => (ADD, format!("{} as an agent", parts.text("name", "someone"))),
        "admin_update_grant" => match parts.flag("active") {
            Some(false) => (("pause", "paused"), agent.to_owned()),
            Some(true) => (("resume", "resumed"), agent.to_owned()),
            None => (CHANGE, format!("what {agent} may do")),
        },
        "admin_replace_key" => (("replace", "replaced"), format!("the key of {agent}")),
        "admin_remove_grant" => (("remove", "removed"), agent.to_owned()),
        "claimed_another_agent" => (("act", "acted"), "as another agent".to_owned()),
        "unknown_tool" => (("use", "used"), format!("“{}”", parts.text("name", "a tool"))),

        "admin_update_settings" => match parts.flag("agentsStopped") {
            Some(true) => (("stop", "stopped"), "every agent".to_owned()),
            Some(false) => (("let", "let"), "agents work again".to_owned()),
            None => (CHANGE, "the business's details".to_owned()),
        },
        "admin_trigger_call" => (("start", "started"), format!("a call to {customer}")),
        "rate_limited" => (("make", "made"), format!("{} calls too quickly", parts.text("count", "some"))),
        "call_received" => {
            (("take", "took"), format!("a call from {}", parts.0.payer_name.as_deref().unwrap_or("an unknown number")))
        }
        "admin_practise" => (("play", "played"), "the customer on a practice call".to_owned()),
        "admin_set_target" => (("choose", "chose"), format!("{customer} for the demo's voice routes")),
        "admin_add_business" => (ADD, "this business".to_owned()),
        "admin_remove_business" => (("remove", "removed"), "this business".to_owned()),
        "admin_export_business" => (("download", "downloaded"), "the whole business".to_owned()),
        "admin_go_live" => (("leave", "left"), "the sandbox for live books".to_owned()),
        "admin_connect_pinch" => (CONNECT, "Pinch".to_owned()),
        "admin_connect_mail" => (CONNECT, "a mail server".to_owned()),
        "admin_connect_texts" => (CONNECT, "Twilio, for text messages".to_owned()),
        "admin_connect_calls" => (CONNECT, "ElevenLabs, for calls".to_owned()),
        "admin_test_connection" => (("test", "tested"), format!("the connection for {}", service(parts))),
        "admin_disconnect" => (("disconnect", "disconnected"), service(parts).to_owned()),
        "admin_check_pinch" => (("test", "tested"), "the connection to Pinch".to_owned()),
        "admin_run_contract" => (("run", "ran"), format!("the contract suite: {}", parts.text("result", "no result"))),
        "admin_confirm_live" => (("turn on", "turned on"), "real debits".to_owned()),
        "admin_dismiss_alert" => (("dismiss", "dismissed"), "an alert".to_owned()),
        "admin_advance_clock" => (("move", "moved"), clock_move(parts)),
        "admin_seed" => (SET_UP, "the demo's customers".to_owned()),
        "admin_reset" => (RESET, "the demo's customers".to_owned()),
        _ => return None,
    };
    Some(Phrase(verb, rest))
}

/// How far the clock was to go and, if it stopped on the way, how far it went.
fn clock_move(parts: &Parts<'_>) -> String {
    let asked = format!("the clock on {}", parts.count("days", "day").as_deref().unwrap_or("to a later time"));
    let was_cut_short = parts.0.outcome == Outcome::Error && parts.value("daysMoved").is_some_and(|days| *days != 0);
    match parts.count("daysMoved", "day") {
        Some(moved) if was_cut_short => format!("{asked} and moved it {moved}"),
        _ => asked,
    }
}
