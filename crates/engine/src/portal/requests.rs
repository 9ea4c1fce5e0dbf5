//! What a customer can ask for: a hold, ending or confirming a direct debit, and how they are contacted.

use settlemate_domain::call::Flag;
use settlemate_domain::chase::{Channel, MessageKind, Sender, ongoing_debit_request};
use settlemate_domain::id::{AuthorityId, CustomerId, InvoiceId};
use settlemate_domain::input::{Note, Text};
use settlemate_domain::{Error, input};
use settlemate_store::{JobKind, Tx};

use super::{Portal, own_account};
use crate::attempt::{Access, Attempt};
use crate::chasing::account::ContactHours;
use crate::ids::digest;
use crate::ledger::present;
use crate::operation::Operation;
use crate::{Actor, Result, ledger};

input! {
    /// Put their account on hold, and tell the owner why.
    pub struct TellBusiness {
        #[schemars(extend("enum" = ["dispute", "already_paid", "hardship", "has_representative", "wrong_person"]))]
        pub reason: Flag,
        pub invoice_id: Option<InvoiceId>,
        pub note: Option<Note<500>>,
    }
}

impl Operation for TellBusiness {
    type Area = Portal;
    type Output = ();
    const ACCESS: Access = Access::Customer("customer_flag");

    async fn run(self, portal: &Portal, attempt: &Attempt) -> Result<()> {
        let customer_id = attempt.commit(&portal.store, self, tell).await?;
        portal.collecting.confirm_stops(&customer_id).await
    }
}

async fn tell(tx: &mut Tx, attempt: &mut Attempt, told: &TellBusiness) -> Result<CustomerId> {
    let customer = own_account(tx, attempt).await?;
    let mut remarks = String::new();
    if let Some(id) = &told.invoice_id {
        let found = tx.invoice(id).await?;
        let invoice = attempt.authorise_for(tx, "invoice", found, |invoice| &invoice.customer_id).await?;
        attempt.note("number", &invoice.number);
        remarks += &format!(" It is about invoice {}.", invoice.number);
    }
    remarks.extend(told.note.as_deref().map(|note| format!(" They wrote: “{note}”")));
    if let (Flag::WrongPerson, Actor::Customer(link)) = (told.reason, &attempt.actor) {
        let address = tx.link_recipient(&link.token_hash).await?;
        tx.add_wrong_address(&customer.id, &address).await?;
    }
    ledger::flag_account(tx, customer, told.reason, &remarks).await
}

input! {
    /// End a direct debit.
    pub struct CancelOwnAuthority {
        pub authority_id: AuthorityId,
    }
}

impl Operation for CancelOwnAuthority {
    type Area = Portal;
    type Output = ();
    const ACCESS: Access = Access::Customer("customer_cancel_authority");

    async fn run(self, portal: &Portal, attempt: &Attempt) -> Result<()> {
        portal.collecting.confirm_stops(&attempt.commit(&portal.store, self, cancel).await?).await
    }
}

async fn cancel(tx: &mut Tx, attempt: &mut Attempt, cancel: &CancelOwnAuthority) -> Result<CustomerId> {
    own_account(tx, attempt).await?;
    let found = tx.authority(&cancel.authority_id).await?;
    let authority = attempt.authorise_for(tx, "authority", found, |authority| &authority.customer_id).await?;
    attempt.note("account", &authority.account);
    if authority.withdrawn_at.is_some() {
        attempt.is_a_repeat_of(&authority.id);
    } else {
        ledger::withdraw_authority(tx, &authority, "Cancelled by the customer").await?;
        ledger::notify(tx, MessageKind::AuthorityCancelled, &authority.customer_id, &authority.id, true).await?;
    }
    Ok(authority.customer_id)
}

input! {
    /// Say yes to an account that an agent added.
    pub struct ConfirmOwnAuthority {
        pub authority_id: AuthorityId,
        pub given_by: Text<100>,
    }
}

impl Operation for ConfirmOwnAuthority {
    type Area = Portal;
    type Output = ();
    const ACCESS: Access = Access::Customer("customer_confirm_authority");

    async fn run(self, portal: &Portal, attempt: &Attempt) -> Result<()> {
        let customer_id = attempt.commit(&portal.store, self, confirm).await?;
        // Update Pinch now, so that a debit can follow at once. If that fails, the job keeps trying.
        drop(Box::pin(portal.collecting.sync_agreement(&customer_id)).await);
        Ok(())
    }
}

async fn confirm(tx: &mut Tx, attempt: &mut Attempt, confirm: &ConfirmOwnAuthority) -> Result<CustomerId> {
    let customer = own_account(tx, attempt).await?;
    let found = tx.authority(&confirm.authority_id).await?;
    let authority = attempt.authorise_for(tx, "authority", found, |authority| &authority.customer_id).await?;
    attempt.note("account", &authority.account);
    if authority.withdrawn_at.is_some() {
        return Err(Error::conflict("That direct debit has been cancelled.").into());
    } else if authority.awaits_confirmation {
        // So that the audit log's hash chain proves which words were agreed to.
        attempt.note(
            "termsHash",
            &digest(&ongoing_debit_request(&present(Sender::of(&tx.snapshot().business))?, &customer.name)),
        );
        tx.confirm_authority(&authority.id, &confirm.given_by).await?;
        tx.enqueue_now(JobKind::SyncAgreement, &customer.id).await?;
        ledger::notify(tx, MessageKind::AuthorityConfirmed, &customer.id, &authority.id, true).await?;
    } else {
        attempt.is_a_repeat_of(&authority.id);
    }
    Ok(customer.id)
}

input! {
    /// Say how and when they may be contacted.
    pub struct ChooseChannels {
        /// Those that they allow.
        pub channels: Vec<Channel>,
        /// Those that their page showed as allowed. A box that they left alone changes nothing.
        pub shown_channels: Option<Vec<Channel>>,
        #[serde(flatten)]
        pub hours: ContactHours,
    }
}

impl Operation for ChooseChannels {
    type Area = Portal;
    type Output = ();
    const ACCESS: Access = Access::Customer("customer_choose_channels");

    async fn run(self, portal: &Portal, attempt: &Attempt) -> Result<()> {
        let choose = async |tx: &mut Tx, attempt: &mut Attempt, contact: &Self| {
            let customer = own_account(tx, attempt).await?;
            let moment = tx.snapshot().moment;
            let before = tx.debtor(&customer.id, moment).await?.preferences.refused_channels;
            let is_refused = |channel: &Channel| match &contact.shown_channels {
                Some(shown) if shown.contains(channel) == contact.channels.contains(channel) => {
                    before.contains(channel)
                }
                _ => !contact.channels.contains(channel),
            };
            let refused: Vec<Channel> = Channel::ALL.iter().copied().filter(is_refused).collect();
            tx.save_customer(&contact.hours.applied_to(customer.clone())?).await?;
            Ok(tx.save_refused_channels(&customer.id, &refused).await?)
        };
        attempt.commit(&portal.store, self, choose).await
    }
}

input! {
    /// What a mail program's own Unsubscribe button does.
    pub struct Unsubscribe {}
}

impl Operation for Unsubscribe {
    type Area = Portal;
    type Output = ();
    const ACCESS: Access = Access::Customer("customer_unsubscribe");

    async fn run(self, portal: &Portal, attempt: &Attempt) -> Result<()> {
        let refuse = async |tx: &mut Tx, attempt: &mut Attempt, _: &Self| {
            let (customer, moment) = (own_account(tx, attempt).await?, tx.snapshot().moment);
            let mut refused = tx.debtor(&customer.id, moment).await?.preferences.refused_channels;
            refused.retain(|channel| *channel != Channel::Email);
            refused.push(Channel::Email);
            Ok(tx.save_refused_channels(&customer.id, &refused).await?)
        };
        attempt.commit(&portal.store, self, refuse).await
    }
}
