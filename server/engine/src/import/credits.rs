//! Credit notes. What is unapplied of one is a payment in our books, so it lowers what can be collected.

use settlemate_domain::Cents;
use settlemate_domain::audit::OWNER;
use settlemate_domain::books::{Payment, PaymentKind, PaymentState};
use settlemate_domain::schedule::Debit;
use settlemate_importer::Export;
use settlemate_store::{CreditNote, Tx};

use super::ImportReport;
use crate::Result;
use crate::ids::new_id;
use crate::ledger::{self, present};

pub(super) async fn apply(
    tx: &mut Tx,
    export: &Export,
    customer_ids: &[String],
    report: &mut ImportReport,
) -> Result<()> {
    for credit in &export.credits {
        let customer_id = present(customer_ids.get(credit.customer))?;
        match tx.credit_note(customer_id, &credit.number).await? {
            Some(known) if known.remaining_cents <= credit.remaining => continue,
            Some(CreditNote { payment_id: Some(id), .. }) => {
                let old = present(tx.payment(&id).await?)?;
                ledger::cancel(tx, &old, "The credit note was used or voided in the accounts").await?;
            }
            Some(_) => {}
            None => report.new_credit_cents += credit.remaining,
        }
        let note = CreditNote {
            customer_id: customer_id.clone(),
            number: credit.number.clone(),
            remaining_cents: credit.remaining,
            payment_id: add_credit(tx, customer_id, &credit.number, credit.remaining).await?,
        };
        tx.save_credit_note(&note).await?;
    }
    Ok(())
}

/// It is put against invoices once they have all been imported.
async fn add_credit(tx: &mut Tx, customer_id: &str, number: &str, amount: Cents) -> Result<Option<String>> {
    if !amount.is_positive() {
        return Ok(None);
    }
    let (debit, description) = (Debit { date: tx.today(), amount }, format!("Credit {number}"));
    let held = Payment::new(new_id("pay"), customer_id, OWNER, PaymentKind::Credit, debit, &description, tx.now());
    let mut payment = Payment { state: PaymentState::Settled, ..held };
    ledger::add_payment(tx, &mut payment, &mut []).await?;
    Ok(Some(payment.id))
}
