//! Changes to the books that keep invoices, payments and allowances in step. Each runs inside the caller's
//! transaction.

mod bounce;
mod cover;
mod customers;
mod displace;
mod invoices;
mod messages;
mod naming;
mod observe;
mod receive;
mod reopen;
mod reverse;
mod standing;
mod stop;
mod transition;

use settlemate_domain::books::{Alert, AlertKind};
use settlemate_store::{StoreError, Tx};

pub(crate) use bounce::RETRY_KEY;
pub(crate) use cover::{add_payment, cover, rebalance, uncover};
pub(crate) use customers::new_customer;
pub(crate) use invoices::{NewInvoice, credit_invoice, retract_invoice, void_invoice};
pub(crate) use messages::{new_message, notify, queue};
pub(crate) use naming::{invoice_called, invoices_called};
pub(crate) use observe::observe;
pub(crate) use receive::receive;
pub(crate) use reopen::divide_into;
pub(crate) use reverse::{new_reversal, paid, refund, set_aside, undo_refund, withdraw_credit};
pub(crate) use standing::{flag_account, record_authority};
pub(crate) use stop::{stop_collecting, stop_payment, stop_plan, withdraw_authority};
pub(crate) use transition::{cancel, move_to, transition};

use crate::Result;
use crate::ids::new_id;

/// For a row that another row refers to, which the database's keys say must be there.
pub(crate) fn present<T>(row: Option<T>) -> Result<T> {
    row.ok_or_else(|| StoreError::Missing.into())
}

/// Tells the owner, once for each subject and kind.
pub(crate) async fn alert(
    tx: &mut Tx,
    kind: AlertKind,
    subject: &str,
    customer_id: Option<&str>,
    message: String,
) -> Result<()> {
    let alert = Alert {
        id: new_id("alert"),
        kind,
        subject: subject.to_owned(),
        customer_id: customer_id.map(str::to_owned),
        customer_name: None,
        message,
        created_at: tx.now(),
    };
    Ok(tx.add_alert(&alert).await?)
}
