//! Composes a message just before it is sent: whether it should still go, and what it says as the books stand now.

use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp};
use settlemate_connectors::mail::Email;
use settlemate_domain::books::{Authority, AuthorityMethod, Claim, Invoice, Payment, PlanState};
use settlemate_domain::business::Mode;
use settlemate_domain::calendar::{days_between, long_date};
use settlemate_domain::chase::{
    AUTOPILOT, Channel, ChaseAction, Debtor, Draft, Facts, Message, MessageKind, Sender, Verdict, invoice_lines,
    retry_date,
};
use settlemate_domain::contact::is_mobile;
use settlemate_domain::contact_rules::next_open_hour;
use settlemate_domain::decision::OpenInvoice;
use settlemate_domain::id::{CustomerId, PaymentId};
use settlemate_domain::user::Role;
use settlemate_domain::{Cents, Tool};
use settlemate_store::Tx;
use url::Url;

use super::autopilot::Autopilot;
use super::messaging::OutgoingMessage;
use crate::Result;
use crate::call_code::new_code;
use crate::contact::{contact_restriction, zones};
use crate::ids::{digest, new_secret};
use crate::ledger::present;

const LINK_DAYS: i64 = 30;
/// How long a message that the customer asked for may go outside contact hours. After that it waits like any other.
const ANSWER_WITHIN: SignedDuration = SignedDuration::from_mins(30);
/// How often a receipt checks again while the debits that its payment made unnecessary are being cancelled.
const SETTLING: SignedDuration = SignedDuration::from_secs(30);

pub(super) enum Composed {
    /// The message as it is to be stored, what is to be sent, and the hash of its link.
    Ready {
        message: Box<Message>,
        outgoing: OutgoingMessage,
        link: Option<String>,
    },
    NotBefore(Timestamp),
    Withdrawn(String),
}

struct Content {
    amount: Cents,
    date: Date,
    details: String,
    /// The message's link lasts for [`LINK_DAYS`] from this day, so that a plan can be cancelled for as long as it
    /// runs.
    matters_until: Date,
}

/// The content, or why the message should not go.
type Checked = std::result::Result<Content, String>;

pub(super) async fn compose(tx: &mut Tx, message: &Message, public_url: &Url, has_phone: bool) -> Result<Composed> {
    let withdrawn = |why: &str| Ok(Composed::Withdrawn(why.to_owned()));
    let snapshot = tx.snapshot().clone();
    let sender = Sender::of(&snapshot.business);
    let Some(customer_id) = &message.customer_id else {
        let draft = Draft { subject: present(message.subject.clone())?, body: present(message.body.clone())? };
        let outgoing = OutgoingMessage::Email(Box::new(email(message, present(message.recipient.as_deref())?, draft)));
        return Ok(Composed::Ready { message: Box::new(message.clone()), outgoing, link: None });
    };
    let Some(sender) = sender else { return withdrawn("The business has no name to send it under") };
    let debtor = tx.debtor_without(customer_id, snapshot.moment, &message.id).await?;
    // The law asks for these in writing, whatever else the customer has turned off.
    let is_required = matches!(message.kind, MessageKind::AuthorityConfirmed | MessageKind::AuthorityCancelled);
    let address = if is_required && !debtor.preferences.has_wrong_email {
        debtor.customer.address(message.channel)
    } else {
        debtor.address(message.channel)
    };
    let Some(to) = address else { return withdrawn("They can no longer be reached that way") };

    let is_fresh = tx.now() < message.created_at + ANSWER_WITHIN;
    let is_answer = message.is_asked_for && is_fresh;
    let opening = next_open_hour(&debtor.customer, &zones(&debtor.customer)?, tx.now());
    if !is_answer && opening > tx.now() {
        return Ok(Composed::NotBefore(opening));
    }
    if message.kind == MessageKind::Receipt && is_fresh && is_cancelling(tx, customer_id).await? {
        return Ok(Composed::NotBefore(tx.now() + SETTLING));
    }
    let token = tx.snapshot().business.tagged(new_secret(""));
    let link = format!("{public_url}pay/{token}");
    let checked = match debtor.customer.hold_reason.as_deref() {
        Some(why) if !message.is_asked_for => Err(format!("The account is on hold: {why}")),
        _ if message.kind == MessageKind::Code => code(tx, message).await?,
        _ if message.kind.is_chasing() => chase(tx, message, &debtor, has_phone, &link).await?,
        _ => record(tx, message, &debtor).await?,
    };
    let Content { amount, date, details, matters_until } = match checked {
        Ok(content) => content,
        Err(why) => return withdrawn(why.trim_end_matches('.')),
    };

    let days = LINK_DAYS + days_between(tx.today(), matters_until).max(0);
    tx.add_link(&digest(&token), customer_id, to, tx.now() + SignedDuration::from_hours(24 * days)).await?;
    let facts = Facts { name: debtor.customer.name.clone(), amount, date, details, link: link.clone() };
    let mut draft = tx.template(message.kind).await?.draft(message.channel, &sender, &facts);
    let (mut to, mut channel) = (to.to_owned(), message.channel);
    if snapshot.business.mode == Some(Mode::Sandbox) {
        let Some(owner) = owners_address(tx).await? else {
            return withdrawn("A test has no address of yours to go to");
        };
        draft.subject = format!("[Test] {}", if channel == Channel::Sms { "A text message" } else { &draft.subject });
        draft.body.insert_str(0, &format!("[Test] In live mode this would go to {to}.\n\n"));
        (channel, to) = owner;
    }
    let secret = if message.kind == MessageKind::Code { &facts.details } else { &token };
    let kept =
        if snapshot.business.mode == Some(Mode::Demo) { draft.body.clone() } else { draft.body.replace(secret, "…") };
    let kept = Message {
        recipient: Some(to.clone()),
        subject: Some(draft.subject.clone()).filter(|subject| !subject.is_empty()),
        body: Some(kept),
        ..message.clone()
    };
    let outgoing = match channel {
        Channel::Email => OutgoingMessage::Email(Box::new(Email {
            from_name: Some(sender.name),
            reply_to: sender.email,
            unsubscribe_url: format!("{link}/unsubscribe").parse().ok().filter(|_| message.kind.is_chasing()),
            ..email(message, &to, draft)
        })),
        _ => OutgoingMessage::Text { to, body: draft.body },
    };
    Ok(Composed::Ready { message: Box::new(kept), outgoing, link: Some(digest(&token)) })
}

/// The owner's channel and address. A sandbox sends every message there, since its customers are real people.
async fn owners_address(tx: &mut Tx) -> Result<Option<(Channel, String)>> {
    let business = tx.snapshot().business.clone();
    if !tx.chasing().await?.has_mail {
        return Ok(business.phone.filter(|number| is_mobile(number)).map(|number| (Channel::Sms, number)));
    }
    let owner = tx.users().await?.into_iter().find(|user| user.role == Role::Owner);
    Ok(owner.map(|owner| owner.email).or(business.email).map(|address| (Channel::Email, address)))
}

fn email(message: &Message, to: &str, Draft { subject, body }: Draft) -> Email {
    Email { id: message.id.to_string(), to: to.to_owned(), subject, text: body, ..Email::default() }
}

async fn is_cancelling(tx: &mut Tx, customer_id: &CustomerId) -> Result<bool> {
    let pending = tx.pending_payments(customer_id).await?;
    Ok(pending.iter().any(|payment| payment.state.is_waiting() && payment.cancel_reason.is_some()))
}

/// The reason, if there is one, why this request for money would not be queued now.
async fn recheck(tx: &mut Tx, message: &Message, debtor: &Debtor, has_phone: bool) -> Result<Option<String>> {
    let snapshot = tx.snapshot().clone();
    if message.kind != MessageKind::PaymentLink {
        let Message { kind, channel, about, step_days, .. } = message.clone();
        return Ok(match Autopilot::load(tx, &snapshot, has_phone).await?.verdict_now(debtor)? {
            Verdict::Act { action, .. } if action == (ChaseAction::Send { kind, channel, about, step_days }) => None,
            Verdict::Act { .. } => Some("Another step took its place".to_owned()),
            Verdict::Wait { because, .. } => Some(because),
        });
    }
    if tx.is_agent_removed(&message.agent_id).await? {
        return Ok(Some("The agent that asked for it was removed".to_owned()));
    }
    let grant = tx.grant(&message.agent_id).await?;
    if grant.is_some_and(|stored| stored.grant.lapse(snapshot.business.agents_stopped, snapshot.moment.now).is_some()) {
        return Ok(Some("The agent that asked for it was stopped".to_owned()));
    }
    Ok(match message.is_asked_for {
        true => debtor.customer.pause_reason().map(str::to_owned),
        false => contact_restriction(debtor, &snapshot, Tool::SendPaymentLink.as_str())?.map(|decline| decline.message),
    })
}

async fn chase(tx: &mut Tx, message: &Message, debtor: &Debtor, has_phone: bool, link: &str) -> Result<Checked> {
    if let Some(why) = recheck(tx, message, debtor, has_phone).await? {
        return Ok(Err(why));
    }
    let (today, customer_id) = (tx.today(), &debtor.customer.id);
    let mut invoices: Vec<OpenInvoice> = tx.open_invoices(customer_id).await?;
    invoices.retain(|invoice| invoice.collectable.is_positive());
    if message.agent_id == AUTOPILOT && message.kind != MessageKind::PaymentLink {
        let exempt = tx.exempt_invoices(customer_id).await?;
        invoices.retain(|invoice| invoice.due_date < today && !exempt.contains(&invoice.id));
    }
    let Some(oldest) = invoices.first() else { return Ok(Err("Nothing is left to pay".to_owned())) };
    let (amount, date) = match (message.kind, &message.about.clone().map(PaymentId::from), &debtor.promise) {
        (MessageKind::BrokenPromise, _, Some(promise)) => (promise.amount, promise.due_date),
        (MessageKind::Bounced | MessageKind::BrokenPlan, Some(id), _) => {
            present(tx.payment(id).await?).map(|payment| (payment.amount_cents, payment.debit_date))?
        }
        (MessageKind::RetryNotice, Some(id), _) => {
            tx.set_retry(id, Some(retry_date(today))).await?;
            (present(tx.payment(id).await?)?.amount_cents, retry_date(today))
        }
        _ => (invoices.iter().map(|invoice| invoice.collectable).sum(), oldest.due_date),
    };
    let has_copies = tx.snapshot().business.is_linked && message.channel == Channel::Email;
    let copies = tx.invoice_documents(&Vec::from_iter(invoices.iter().filter(|_| has_copies).map(|it| &it.id))).await?;
    let copy = |it: &OpenInvoice| copies.contains_key(&it.id).then(|| format!("{link}/invoices/{}/pdf", it.id));
    Ok(Ok(Content { amount, date, details: invoice_lines(&invoices, copy), matters_until: today }))
}

async fn code(tx: &mut Tx, message: &Message) -> Result<Checked> {
    let call = present(tx.call(&present(message.about.as_deref())?.into()).await?)?;
    if call.state.has_ended() || tx.now() >= call.open_until {
        return Ok(Err("The call has ended".to_owned()));
    }
    let (details, today) = (new_code(tx, &call.id).await?, tx.today());
    Ok(Ok(Content { amount: Cents::ZERO, date: today, details, matters_until: today }))
}

/// The content of a receipt or a confirmation.
async fn record(tx: &mut Tx, message: &Message, debtor: &Debtor) -> Result<Checked> {
    let (about, today) = (present(message.about.as_deref())?, tx.today());
    let plan = tx.plan(&about.into()).await?;
    let mut payments: Vec<Payment> = match &plan {
        Some(plan) => tx.request_payments(&plan.request_id).await?,
        None => tx.payment(&about.into()).await?.into_iter().collect(),
    };
    if message.kind == MessageKind::Receipt {
        payments.retain(|payment| payment.claim() == Claim::Paid);
    }
    let amount: Cents = payments.iter().map(|payment| payment.amount_cents).sum();
    let (first, last) = (payments.first().map(|it| it.debit_date), payments.last().map_or(today, |it| it.debit_date));
    Ok(match message.kind {
        MessageKind::Receipt if payments.is_empty() => Err("The payment has since failed".to_owned()),
        MessageKind::Receipt => {
            let details = receipt_lines(tx, &payments, debtor).await?;
            Ok(Content { amount, date: last, details, matters_until: today })
        }
        MessageKind::DebitChanged => {
            let new = present(payments.first())?;
            let line =
                |word: &str, it: &Payment| format!("{word}: {} on {}", it.amount_cents, long_date(it.debit_date));
            let old = tx.payments_replaced_by(present(new.request_id.as_ref())?).await?;
            let details = Vec::from_iter(old.iter().map(|old| line("Cancelled", old)).chain([line("Instead", new)]));
            match new.state.is_waiting() && new.cancel_reason.is_none() && new.debit_date > today {
                true => Ok(Content { amount, date: last, details: details.join("\n"), matters_until: last }),
                false => Err("The debit is no longer to come".to_owned()),
            }
        }
        MessageKind::PlanConfirmed if plan.is_none_or(|plan| plan.state != PlanState::Active) => {
            Err("The plan is no longer running".to_owned())
        }
        MessageKind::PlanConfirmed => {
            let line = |payment: &Payment| format!("{} on {}", payment.amount_cents, long_date(payment.debit_date));
            let details = payments.iter().map(line).collect::<Vec<String>>().join("\n");
            Ok(Content { amount, date: first.unwrap_or(today), details, matters_until: last })
        }
        kind => {
            let authority = present(tx.authority(&about.into()).await?)?;
            // An account name that an agent supplied is never passed on to the customer.
            let (account, given_by) = match authority.method {
                AuthorityMethod::Agent => (format!("Account: {}", authority.account), String::new()),
                _ => (
                    format!("Account: {}, {}", authority.account_name, authority.account),
                    format!("\nGiven by: {}", authority.given_by),
                ),
            };
            let (date, details) = match (kind, authority.withdrawn_at) {
                (MessageKind::AuthorityCancelled, Some(at)) => (tx.snapshot().zone.to_datetime(at).date(), account),
                (MessageKind::AuthorityRequested, None) if authority.awaits_confirmation => (today, account),
                (MessageKind::AuthorityRequested, _) => return Ok(Err("It needs no confirming now".to_owned())),
                _ => (authority.given_on, format!("{account}{given_by}\n\n{}", terms(&authority))),
            };
            let matters_until = authority.terms.and(authority.ends_on).unwrap_or(today);
            Ok(Content { amount, date, details, matters_until })
        }
    })
}

async fn receipt_lines(tx: &mut Tx, payments: &[Payment], debtor: &Debtor) -> Result<String> {
    let mut paid: Vec<OpenInvoice> = Vec::new();
    for payment in payments {
        for share in tx.allocations(&payment.id).await? {
            if let Some(invoice) = paid.iter_mut().find(|invoice| invoice.id == share.invoice_id) {
                invoice.collectable += share.amount_cents;
                continue;
            }
            let invoice = present(tx.invoice(&share.invoice_id).await?)?;
            let (amount, balance, due_date) = (invoice.amount_cents, invoice.balance(), invoice.due_date);
            let collectable = share.amount_cents;
            let (is_imported, Invoice { id, number, merged_from, .. }) =
                (invoice.stated_total_cents.is_some(), invoice);
            paid.push(OpenInvoice { id, number, due_date, amount, balance, collectable, is_imported, merged_from });
        }
    }
    let held: Cents = payments.iter().map(|payment| payment.unallocated_cents).sum();
    let lines = [
        Some(invoice_lines(&paid, |_| None)).filter(|lines| !lines.is_empty()),
        held.is_positive().then(|| format!("Held for you, because it is more than was owing: {held}")),
        Some(format!("\nLeft to pay on your account: {}", debtor.customer.balance_cents)),
    ];
    Ok(lines.into_iter().flatten().collect::<Vec<String>>().join("\n"))
}

/// The exact words of an online authority, or what is recorded of any other.
fn terms(authority: &Authority) -> String {
    authority.terms.clone().unwrap_or_else(|| {
        let most = authority.max_debit_cents.map(|most| format!(", up to {most} at a time")).unwrap_or_default();
        let until = authority.ends_on.map(|end| format!(", until {}", long_date(end))).unwrap_or_default();
        format!(
            "We may debit this account, through Pinch Payments, for your invoices{most}{until}. You can cancel this at \
             any time, through us or through your bank. If you did not agree to it, please tell us at once."
        )
    })
}
