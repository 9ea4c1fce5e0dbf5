//! What a customer can see and do from their own link. It reaches their account and no other.

pub mod checkout;
pub mod plan;
pub mod requests;
pub mod statement;

use jiff::SignedDuration;
use settlemate_domain::Error;
use settlemate_domain::books::{Customer, Invoice};
use settlemate_domain::id::InvoiceId;
use settlemate_store::{Store, Tx};

use crate::accounting::Accounting;
use crate::accounting::copies::{CopyKind, InvoiceCopy};
use crate::actor::{LinkProof, dead_link};
use crate::attempt::Attempt;
use crate::background::Tasks;
use crate::chasing::Chasing;
use crate::collecting::Collecting;
use crate::ids::digest;
use crate::throttle::Throttle;
use crate::{Actor, Result};

/// The handle for a customer's own page.
#[derive(Clone)]
pub struct Portal {
    pub(crate) tasks: Tasks,
    pub(crate) store: Store,
    pub(crate) collecting: Collecting,
    /// Used for the public URL that customers' links lead to.
    pub(crate) chasing: Chasing,
    /// Used for copies of invoices.
    pub(crate) accounting: Accounting,
}

/// The limit on a customer's forms. Each one is audited, so without this a link could fill the disk.
const FORMS: Throttle = Throttle {
    most: 30,
    window: SignedDuration::from_hours(1),
    refusal: "That is a lot of tries. Please try again in an hour.",
};

async fn own_account(tx: &mut Tx, attempt: &Attempt) -> Result<Customer> {
    let now = tx.now();
    attempt.actor.linked_customer(tx, now).await
}

/// The customer who is about to pay, unless they are on hold. Pinch needs an e-mail address, so `email` is saved if
/// there is none; one that is on file is never replaced from here.
async fn paying_account(tx: &mut Tx, attempt: &Attempt, email: Option<&str>) -> Result<Customer> {
    let mut customer = own_account(tx, attempt).await?;
    if customer.pause_reason().is_some() {
        return Err(Error::conflict(
            "Your account is on hold while we look into it, so there is nothing to pay for now.",
        )
        .into());
    }
    if customer.email.is_none() {
        customer.email = Some(email.ok_or_else(|| Error::invalid_field("email", "is required"))?.to_owned());
        tx.save_customer(&customer).await?;
    }
    Ok(customer)
}

impl Portal {
    /// The customer whose link has this token. It only reads, so a wrong guess costs one look-up and leaves nothing
    /// behind.
    pub async fn customer_with_link(&self, token: &str) -> Result<Actor> {
        let (token_hash, (mut db, snapshot)) = (digest(token), self.store.read_briefly_with_snapshot().await?);
        let customer = db.customer_with_link(&token_hash, snapshot.moment.now).await?.ok_or_else(dead_link)?;
        Ok(Actor::Customer(LinkProof { customer_id: customer.id, token_hash }))
    }

    /// The linked accounts' copy of one of the customer's own invoices.
    pub async fn invoice_copy(&self, actor: &Actor, invoice_id: &InvoiceId, kind: CopyKind) -> Result<InvoiceCopy> {
        let (mut db, snapshot) = self.store.read_briefly_with_snapshot().await?;
        let customer = actor.linked_customer(&mut db, snapshot.moment.now).await?;
        let is_theirs = |it: &Invoice| it.customer_id == customer.id && it.stated_customer_id.is_none();
        db.invoice(invoice_id).await?.filter(is_theirs).ok_or_else(|| Error::not_found("invoice on your account"))?;
        drop(db);
        self.count_form(actor).await?;
        self.accounting.invoice_copy(invoice_id, kind).await
    }

    pub(crate) async fn count_form(&self, actor: &Actor) -> Result<()> {
        let Actor::Customer(proof) = actor else { return Ok(()) };
        FORMS.count(&self.store, &proof.customer_id).await
    }
}
