//! A customer's word: that something is wrong, that a direct debit should end, or how to contact them.

use serde::Deserialize;
use settlemate_domain::Error;
use settlemate_domain::call::Flag;
use settlemate_domain::chase::{Channel, MessageKind, Sender, standing_request};
use settlemate_domain::fields::{Arguments, Field, Kind, optional, required};
use settlemate_store::{JobKind, Tx};

use super::own_account;
use crate::attempt::{Action, Attempt, NoArguments};
use crate::chase::account::{FROM_HOUR, UNTIL_HOUR, with_hours};
use crate::ids::digest;
use crate::ledger::present;
use crate::{Actor, Engine, Result, ledger};

const TELL: &[Field] = &[
    required("reason", Kind::OneOf(&["dispute", "already_paid", "hardship", "has_representative", "wrong_person"])),
    optional("invoiceId", Kind::Id),
    optional("note", Kind::Note(500)),
];
const CANCEL: &[Field] = &[required("authorityId", Kind::Id)];
const CONFIRM: &[Field] = &[required("authorityId", Kind::Id), required("givenBy", Kind::Text(100))];
const CONTACT: &[Field] = &[
    required("channels", Kind::SomeOf(Channel::WORDS)),
    // Those that their page showed as allowed. A box that they left alone changes nothing.
    optional("shownChannels", Kind::SomeOf(Channel::WORDS)),
    FROM_HOUR,
    UNTIL_HOUR,
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Told {
    reason: Flag,
    invoice_id: Option<String>,
    note: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Cancel {
    authority_id: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Confirm {
    authority_id: String,
    given_by: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Contact {
    channels: Vec<Channel>,
    shown_channels: Option<Vec<Channel>>,
    contact_from_hour: Option<i64>,
    contact_until_hour: Option<i64>,
}

async fn tell(tx: &mut Tx, attempt: &mut Attempt, told: &Told) -> Result<String> {
    let customer = own_account(tx, attempt).await?;
    let mut remarks = String::new();
    if let Some(id) = &told.invoice_id {
        let found = tx.invoice(id).await?;
        let invoice = attempt.admit_to(tx, "invoice", found, |invoice| &invoice.customer_id).await?;
        attempt.note("number", &invoice.number);
        remarks += &format!(" It is about invoice {}.", invoice.number);
    }
    remarks.extend(told.note.as_ref().map(|note| format!(" They wrote: “{note}”")));
    if let (Flag::WrongPerson, Actor::Customer(link)) = (told.reason, &attempt.actor) {
        let address = tx.link_recipient(&link.token_hash).await?;
        tx.add_wrong_address(&customer.id, &address).await?;
    }
    ledger::flag_account(tx, customer, told.reason, &remarks).await
}

async fn cancel(tx: &mut Tx, attempt: &mut Attempt, cancel: &Cancel) -> Result<String> {
    own_account(tx, attempt).await?;
    let found = tx.authority(&cancel.authority_id).await?;
    let authority = attempt.admit_to(tx, "authority", found, |authority| &authority.customer_id).await?;
    attempt.note("account", &authority.account);
    if authority.withdrawn_at.is_some() {
        attempt.is_a_repeat_of(&authority.id);
    } else {
        ledger::withdraw_authority(tx, &authority, "Cancelled by the customer").await?;
        ledger::notify(tx, MessageKind::AuthorityCancelled, &authority.customer_id, &authority.id, true).await?;
    }
    Ok(authority.customer_id)
}

async fn confirm(tx: &mut Tx, attempt: &mut Attempt, confirm: &Confirm) -> Result<String> {
    let customer = own_account(tx, attempt).await?;
    let found = tx.authority(&confirm.authority_id).await?;
    let authority = attempt.admit_to(tx, "authority", found, |authority| &authority.customer_id).await?;
    attempt.note("account", &authority.account);
    if authority.withdrawn_at.is_some() {
        return Err(Error::conflict("That direct debit has been cancelled.").into());
    } else if authority.awaits_confirmation {
        // So that the chain vouches for the words that were agreed to.
        attempt
            .note("termsHash", &digest(&standing_request(&present(Sender::of(&tx.head().business))?, &customer.name)));
        tx.confirm_authority(&authority.id, &confirm.given_by).await?;
        tx.enqueue_now(JobKind::SyncAgreement, &customer.id).await?;
        ledger::notify(tx, MessageKind::AuthorityConfirmed, &customer.id, &authority.id, true).await?;
    } else {
        attempt.is_a_repeat_of(&authority.id);
    }
    Ok(customer.id)
}

impl Engine {
    /// Their yes to an account that an agent added.
    pub async fn confirm_own_authority(&self, actor: &Actor, arguments: &Arguments) -> Result<()> {
        self.count_form(actor).await?;
        let action = Action::Customer("customer_confirm_authority", CONFIRM);
        let customer_id = self.attempt(actor, action, arguments, confirm).await?;
        // Now, so that a debit can follow at once. Its job keeps trying if this does not get through.
        drop(Box::pin(self.sync_agreement(&customer_id)).await);
        Ok(())
    }

    /// Puts their account on hold, and tells the owner why.
    pub async fn tell_business(&self, actor: &Actor, arguments: &Arguments) -> Result<()> {
        self.count_form(actor).await?;
        let customer_id = self.attempt(actor, Action::Customer("customer_flag", TELL), arguments, tell).await?;
        self.confirm_stops(&customer_id).await
    }

    pub async fn cancel_own_authority(&self, actor: &Actor, arguments: &Arguments) -> Result<()> {
        self.count_form(actor).await?;
        let action = Action::Customer("customer_cancel_authority", CANCEL);
        self.confirm_stops(&self.attempt(actor, action, arguments, cancel).await?).await
    }

    /// `channels` are those that they allow.
    pub async fn choose_channels(&self, actor: &Actor, arguments: &Arguments) -> Result<()> {
        self.count_form(actor).await?;
        let choose = async |tx: &mut Tx, attempt: &mut Attempt, contact: &Contact| {
            let customer = own_account(tx, attempt).await?;
            let moment = tx.head().moment;
            let before = tx.debtor(&customer.id, moment).await?.preferences.refused_channels;
            let is_refused = |channel: &Channel| match &contact.shown_channels {
                Some(shown) if shown.contains(channel) == contact.channels.contains(channel) => {
                    before.contains(channel)
                }
                _ => !contact.channels.contains(channel),
            };
            let refused: Vec<Channel> = Channel::ALL.iter().copied().filter(is_refused).collect();
            tx.save_customer(&with_hours(customer.clone(), contact.contact_from_hour, contact.contact_until_hour)?)
                .await?;
            Ok(tx.save_refused_channels(&customer.id, &refused).await?)
        };
        self.attempt(actor, Action::Customer("customer_choose_channels", CONTACT), arguments, choose).await
    }

    /// What a mail program's own Unsubscribe button does.
    pub async fn unsubscribe(&self, actor: &Actor) -> Result<()> {
        self.count_form(actor).await?;
        let refuse = async |tx: &mut Tx, attempt: &mut Attempt, _: &NoArguments| {
            let (customer, moment) = (own_account(tx, attempt).await?, tx.head().moment);
            let mut refused = tx.debtor(&customer.id, moment).await?.preferences.refused_channels;
            refused.retain(|channel| *channel != Channel::Email);
            refused.push(Channel::Email);
            Ok(tx.save_refused_channels(&customer.id, &refused).await?)
        };
        self.attempt(actor, Action::Customer("customer_unsubscribe", &[]), &Arguments::new(), refuse).await
    }
}
