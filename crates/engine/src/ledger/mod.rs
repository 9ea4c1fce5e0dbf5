//! Changes to the books that keep invoices, payments and allowances in step. Each runs inside the caller's
//! transaction.

mod account;
mod bounce;
mod customers;
mod invoices;
mod link;
mod merge;
mod messages;
mod naming;
mod observe;
mod payments;
mod posting;
mod stop;
mod transition;

pub(crate) use account::{flag_account, record_authority};
pub(crate) use bounce::{RETRY_KEY, may_be_retried};
pub(crate) use customers::new_customer;
pub(crate) use invoices::NewInvoice;
pub(crate) use link::{leave_note, owned_by_accounts, tell_accounts};
pub(crate) use merge::{change_customer, merge};
pub(crate) use messages::{new_message, notify, queue};
pub(crate) use naming::{invoice_by_id_or_number, invoices_by_id_or_number, invoices_named};
pub(crate) use observe::observe;
pub(crate) use payments::{end_refund, new_reversal, paid, receive, refund};
pub(crate) use posting::{Origin, current, post, preview_posting, save};
use settlemate_domain::books::{Alert, AlertKind};
use settlemate_domain::id::CustomerId;
use settlemate_store::{JobKind, StoreError, Tx};
pub(crate) use stop::{describe_cut, stop_collecting, stop_payment, stop_plan, withdraw_authority};
pub(crate) use transition::{cancel, move_to};

use crate::Result;
use crate::ids::new_id;

/// Unwraps a value that must be there, such as a row that a foreign key refers to. A missing one is an internal error.
pub(crate) fn present<T>(row: Option<T>) -> Result<T> {
    row.ok_or_else(|| StoreError::Missing.into())
}

/// Tells the owner, once for each subject and kind.
pub(crate) async fn alert(
    tx: &mut Tx,
    kind: AlertKind,
    subject: &str,
    customer_id: Option<&CustomerId>,
    message: String,
) -> Result<()> {
    let alert = Alert {
        id: new_id("alert"),
        kind,
        subject: subject.to_owned(),
        customer_id: customer_id.cloned(),
        customer_name: None,
        message,
        created_at: tx.now(),
    };
    Ok(tx.add_alert(&alert).await?)
}

/// Queues the job that matches the open bank lines again, because the books have changed.
pub(crate) async fn match_again(tx: &mut Tx) -> Result<()> {
    Ok(tx.enqueue_now(JobKind::MatchBank, "").await?)
}
