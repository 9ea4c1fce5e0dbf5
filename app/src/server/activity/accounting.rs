//! Sentences for the link to Xero.

use super::parts::{Parts, Phrase, SIGN, Verb};

const SAVE: Verb = ("save", "saved");

pub(super) fn phrase(parts: &Parts<'_>) -> Option<Phrase> {
    let organisation = parts.text("name", "an organisation");
    let of_customer = parts.0.payer_name.as_ref().map(|name| format!(" for {name}")).unwrap_or_default();
    let (verb, rest) = match parts.0.tool.as_str() {
        "admin_save_xero_app" => (SAVE, "the details of a Xero app".to_owned()),
        "admin_save_xero_webhook" => (SAVE, "the key of Xero's webhook".to_owned()),
        "admin_begin_xero_sign_in" => (("start", "started"), "signing in to Xero".to_owned()),
        "xero_signed_in" => (SIGN, format!("in to Xero for {}", parts.text("by", "an owner"))),
        "admin_choose_organisation" => (("choose", "chose"), format!("{organisation} in Xero")),
        "admin_confirm_link" => (("confirm", "confirmed"), format!("the link to {organisation} in Xero")),
        "admin_disconnect_xero" => (("disconnect", "disconnected"), "Xero".to_owned()),
        "admin_sync_accounts" => (("sync", "synced"), "with Xero".to_owned()),
        "accounts_read" => (("take in", "took in"), format!("changes from Xero{of_customer}")),
        "accounts_written" => {
            (("ask", "asked"), format!("Xero to {}{of_customer}", parts.text("what", "make a change")))
        }
        _ => return None,
    };
    Some(Phrase(verb, rest))
}
