//! Changes to what may be done with a customer's account: a new authority, and a hold.

use serde_json::json;
use settlemate_domain::audit::CUSTOMER;
use settlemate_domain::books::{AlertKind, Authority, AuthorityMethod, Customer};
use settlemate_domain::call::Flag;
use settlemate_domain::chase::MessageKind;
use settlemate_domain::id::CustomerId;
use settlemate_store::{JobKind, NewAuditEntry, Tx};

use super::{alert, notify, stop_collecting};
use crate::Result;
use crate::attempt::system_entry;

/// Records an authority, and e-mails the customer a confirmation or a request to confirm it.
pub(crate) async fn record_authority(tx: &mut Tx, authority: &Authority, taken_by: &str) -> Result<()> {
    let has_others = !tx.authorities(&authority.customer_id).await?.is_empty();
    tx.add_authority(authority).await?;
    // Pinch makes an agreement with a payer's first account, which is right only for an open-ended authority in force.
    if has_others || authority.awaits_confirmation || authority.ends_on.is_some() {
        tx.enqueue_now(JobKind::SyncAgreement, &authority.customer_id).await?;
    }
    let params = json!({
        "account": authority.account, "givenBy": authority.given_by, "method": authority.method, "takenBy": taken_by,
        "awaitsConfirmation": authority.awaits_confirmation,
        // So that the audit log's hash chain proves which words were agreed to.
        "termsHash": authority.terms.as_deref().map(crate::ids::digest),
    });
    let entry = system_entry("authority_recorded", Some(&authority.customer_id), params);
    tx.audit(NewAuditEntry { result_id: Some(authority.id.to_string()), ..entry });
    // An authority that Pinch already had was confirmed when it was given.
    if authority.method == AuthorityMethod::Pinch {
        return Ok(());
    }
    let kind =
        if authority.awaits_confirmation { MessageKind::AuthorityRequested } else { MessageKind::AuthorityConfirmed };
    notify(tx, kind, &authority.customer_id, &authority.id, taken_by == CUSTOMER).await
}

/// Puts the account on hold, and tells the owner why, with `remarks` after. Returns the customer's id.
pub(crate) async fn flag_account(tx: &mut Tx, mut customer: Customer, flag: Flag, remarks: &str) -> Result<CustomerId> {
    let reason = flag.hold_reason();
    customer.hold_reason.get_or_insert_with(|| reason.to_owned());
    tx.save_customer(&customer).await?;
    if flag == Flag::WrongPerson {
        tx.end_links(&customer.id).await?;
    }
    let mut message = format!("{reason}, so their account is on hold.");
    let stopping = if flag.stops_debits() { stop_collecting(tx, &customer.id, reason).await? } else { Vec::new() };
    if stopping.iter().any(|payment| payment.state.is_waiting()) {
        message +=
            " SettleMate is stopping their waiting debits. Each shows as cancelled once Pinch has confirmed that.";
    }
    if stopping.iter().any(|payment| payment.retry_until.is_some()) {
        message += " Pinch may still try a debit again that bounced. Refund it if it is taken.";
    }
    // The alert is raised afresh, since the owner may have dismissed an earlier one.
    let subject = format!("{}:{flag}", customer.id);
    tx.clear_alert(AlertKind::AccountFlagged, &subject).await?;
    alert(tx, AlertKind::AccountFlagged, &subject, Some(&customer.id), message + remarks).await?;
    Ok(customer.id)
}
