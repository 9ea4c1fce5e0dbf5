//! Credit notes. What is unapplied of one is a payment in our books, so it lowers what can be collected.

use std::collections::BTreeMap;

use settlemate_domain::Cents;
use settlemate_domain::books::{PaymentKind, number_key};
use settlemate_domain::schedule::Debit;
use settlemate_store::{CreditNote, Tx};

use super::age::Age;
use super::plan::{CreditChange, CreditHolder, Planner};
use super::summary::List;
use crate::Result;
use crate::ledger::{self, present};

impl Planner<'_> {
    /// Returns our unapplied credits that the file does not have.
    pub(super) async fn match_credits(&mut self, age: Age) -> Result<Vec<CreditNote>> {
        let known = self.db.credit_notes().await?.into_iter();
        let mut known: BTreeMap<(String, String), CreditNote> =
            known.map(|note| ((note.customer_id.clone(), note.number.clone()), note)).collect();
        let export = self.export;
        let listed: Vec<Option<CreditNote>> = (export.credits.iter())
            .map(|credit| known.remove(&(self.customer_id(credit.customer)?.to_owned(), credit.number.clone())))
            .collect();
        for (credit, ours) in export.credits.iter().zip(listed) {
            let ours = ours.or_else(|| respelled(&mut known, self.customer_id(credit.customer)?, &credit.number));
            let (was, is) = (ours.as_ref().map(|ours| ours.remaining_cents), credit.remaining);
            let (subject, less_owed) =
                (self.subject(credit.line, &credit.number, credit.customer), is - was.unwrap_or_default());
            match was {
                Some(was) if was == is => continue,
                None if is == Cents::ZERO => {}
                _ if less_owed.is_positive() && age != Age::Current => {
                    self.preview.add(List::Held, subject, -less_owed, || {
                        "This credit may have been used since the file was exported.".to_owned()
                    });
                    if !self.decisions.is_current {
                        continue;
                    }
                }
                None => self
                    .preview
                    .add(List::New, subject, -is, || "A credit, which goes to the oldest invoices.".to_owned()),
                Some(was) => self.preview.add(List::Changed, subject, -less_owed, || {
                    format!("This credit had {was} unapplied, and now has {is}.")
                }),
            }
            let number = ours.map_or_else(|| credit.number.clone(), |ours| ours.number);
            self.plan.credits.push(CreditChange {
                customer: CreditHolder::Listed(credit.customer),
                number,
                remaining: is,
            });
        }
        Ok(known.into_values().filter(|note| note.remaining_cents.is_positive()).collect())
    }
}

/// Takes the customer's credit whose number differs only in case or leading zeros.
fn respelled(
    known: &mut BTreeMap<(String, String), CreditNote>,
    customer_id: &str,
    number: &str,
) -> Option<CreditNote> {
    let mut theirs =
        known.range((customer_id.to_owned(), String::new())..).take_while(|((id, _), _)| id == customer_id);
    let wanted = number_key(number);
    let key = theirs.find(|((_, ours), _)| number_key(ours) == wanted)?.0.clone();
    known.remove(&key)
}

/// The new payment is put against invoices once they have all been changed.
pub(super) async fn restate(tx: &mut Tx, customer_id: &str, number: &str, remaining: Cents) -> Result<()> {
    if let Some(CreditNote { payment_id: Some(id), .. }) = tx.credit_note(customer_id, number).await? {
        let old = present(tx.payment(&id).await?)?;
        ledger::cancel(tx, &old, "The credit note was used or voided in the accounts").await?;
    }
    let mut payment_id: Option<String> = None;
    if remaining.is_positive() {
        let (debit, description) = (Debit { date: tx.today(), amount: remaining }, format!("Credit {number}"));
        let mut payment = ledger::paid(tx, customer_id, PaymentKind::Credit, debit, &description);
        ledger::add_payment(tx, &mut payment, &mut []).await?;
        payment_id = Some(payment.id);
    }
    let note = CreditNote {
        customer_id: customer_id.to_owned(),
        number: number.to_owned(),
        remaining_cents: remaining,
        payment_id,
    };
    Ok(tx.save_credit_note(&note).await?)
}
