//! Puts our copy of a customer's documents to the ledger, and works out what differs and what to write back.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use serde_json::json;
use settlemate_connectors::accounting::AccountingSystem;
use settlemate_domain::accounting::{
    Action, Collection, Difference, Mirror, RecordKind, Write, difference, next_writes,
};
use settlemate_domain::books::{
    AlertKind, Claim, Customer, Payment, PaymentKind, Reversal, ReversalKind, ReversalState,
};
use settlemate_domain::calendar::add_days;
use settlemate_domain::id::{CustomerId, InvoiceId, PaymentId};
use settlemate_domain::ledger::{Accounts, Event, LineKind, Posting, QuestionLine, post};
use settlemate_domain::{Cents, ErrorCode};
use settlemate_store::Tx;
use settlemate_store::accounting::{Mark, StoredWrite, WriteState};

use super::connection::Connection;
use super::sync::Round;
use super::{Step, Stop, identity};
use crate::attempt::system_entry;
use crate::ledger::present;
use crate::{Result, ledger};

/// About how much one transaction takes in, so that no caller waits long behind it.
const CONTACTS_AT_ONCE: i64 = 50;
const DOCUMENTS_AT_ONCE: i64 = 200;
/// With Pinch's own link on, how many days after a payout or a refund it has had its chance to post it.
const PINCHS_DAYS: i16 = 2;

/// What comparing some customers found.
#[derive(Default)]
pub(super) struct Compared {
    /// Each customer's next write, with Pinch's id for the payment that it is for.
    pub writes: HashMap<CustomerId, (String, Write)>,
    /// The customers who could not be compared yet. They stay in the queue.
    pub waiting: HashSet<CustomerId>,
}

/// What is known of some customers' payments through Pinch.
struct Records {
    /// Pinch's id for each payment, or for the one that it came out of.
    pinch_ids: HashMap<PaymentId, String>,
    reversals: HashMap<PaymentId, Vec<Reversal>>,
    marks: HashMap<String, Mark>,
    writes: Vec<StoredWrite>,
}

impl Records {
    async fn load(tx: &mut Tx, accounts: &HashMap<CustomerId, Accounts>) -> Result<Self> {
        let mut pinch_ids: HashMap<PaymentId, String> = HashMap::new();
        for payment in accounts.values().flat_map(|account| &account.payments) {
            let (mut pinch_id, mut origin_id) = (payment.pinch_id.clone(), payment.origin_id.clone());
            while let (None, Some(id)) = (&pinch_id, &origin_id) {
                (pinch_id, origin_id) = tx.payment(id).await?.map(|it| (it.pinch_id, it.origin_id)).unwrap_or_default();
            }
            pinch_ids.extend(pinch_id.map(|pinch_id| (payment.id.clone(), pinch_id)));
        }
        let mut reversals: HashMap<PaymentId, Vec<Reversal>> = HashMap::new();
        for reversal in tx.reversals_of(&Vec::from_iter(pinch_ids.keys())).await? {
            reversals.entry(reversal.payment_id.clone()).or_default().push(reversal);
        }
        let marks = tx.marks(&Vec::from_iter(pinch_ids.values().map(String::as_str))).await?;
        let writes = tx.accounting_writes(&Vec::from_iter(accounts.keys().map(|id| &**id))).await?;
        Ok(Self { pinch_ids, reversals, marks, writes })
    }

    fn reversals_of<'a>(&'a self, collection: &'a Collection) -> impl Iterator<Item = &'a Reversal> {
        let all = collection.payment_ids.iter().filter_map(|id| self.reversals.get(id)).flatten();
        all.filter(|reversal| reversal.state != ReversalState::Failed)
    }

    fn collections(&self, customer_id: &CustomerId, account: &Accounts) -> Vec<Collection> {
        let mut payments: Vec<&Payment> = account.payments.iter().collect();
        payments.sort_by_key(|it| (it.kind == PaymentKind::Goodwill, it.claim() != Claim::Paid, &it.id));
        let mut found: BTreeMap<&str, Collection> = BTreeMap::new();
        for (payment, pinch_id) in payments.into_iter().filter_map(|it| Some((it, self.pinch_ids.get(&it.id)?))) {
            found.entry(pinch_id).or_default().payment_ids.push(payment.id.clone());
        }
        for stored in self.writes.iter().filter(|it| it.state == WriteState::Done && it.subject == **customer_id) {
            let collection = stored.pinch_id.as_deref().and_then(|id| found.get_mut(id));
            collection.into_iter().for_each(|collection| collection.written.push(stored.write.clone()));
        }
        let complete = |(pinch_id, it): (&str, Collection)| {
            let sum = |kind: ReversalKind| {
                self.reversals_of(&it).filter(|it| it.kind == kind).map(|it| it.amount_cents).sum()
            };
            let (refunded, returned): (Cents, Cents) = (sum(ReversalKind::Refund), sum(ReversalKind::RefundElsewhere));
            let is_earlier = self.marks.get(pinch_id).is_some_and(|mark| mark.is_earlier);
            Collection { pinch_id: pinch_id.to_owned(), refunded, returned, is_earlier, ..it }
        };
        let mut collections: Vec<Collection> = found.into_iter().map(complete).collect();
        collections.sort_by(|one, other| one.payment_ids.cmp(&other.payment_ids));
        collections
    }

    /// Whether a collection is ours to post, and its refunds are certain.
    fn may_post(&self, tx: &Tx, connection: &Connection, collection: &Collection, lead: &Payment) -> bool {
        let is_uncertain = |it: &Reversal| matches!(it.state, ReversalState::Held | ReversalState::Unknown);
        let long_ago = add_days(tx.today(), -PINCHS_DAYS);
        let pinch_has_had_its_turn = lead.claim() != Claim::Paid
            || ((lead.pinch_id.is_none() || lead.settled_on.is_some_and(|day| day <= long_ago))
                && self.reversals_of(collection).all(|reversal| reversal.made_on <= long_ago));
        // Restored books may lack refunds that were posted, and would undo them.
        !tx.snapshot().business.awaits_review
            && !self.marks.get(&collection.pinch_id).is_some_and(|mark| mark.is_closed)
            && !self.reversals_of(collection).any(is_uncertain)
            && (!connection.pinch_posts || pinch_has_had_its_turn)
    }
}

async fn load_mirrors(tx: &mut Tx, ids: &[&CustomerId]) -> Result<BTreeMap<CustomerId, Mirror>> {
    let blank = |&id: &&CustomerId| (id.clone(), Mirror { customer_id: id.clone(), ..Mirror::default() });
    let mut mirrors: BTreeMap<CustomerId, Mirror> = ids.iter().map(blank).collect();
    let mut contacts = tx.contacts_of(ids).await?;
    contacts.sort_by_key(|it| (it.contact.merged_into.is_some(), it.contact.is_archived));
    for (customer_id, contact) in contacts.into_iter().filter_map(|it| Some((it.customer_id?, it.contact))) {
        present(mirrors.get_mut(&customer_id))?.contact_id.get_or_insert(contact.id);
    }
    for (customer_id, document) in tx.documents_of(ids).await? {
        present(mirrors.get_mut(&customer_id))?.documents.push(document);
    }
    for (customer_id, link) in tx.links_of(ids).await? {
        present(mirrors.get_mut(&customer_id))?.links.push(link);
    }
    Ok(mirrors)
}

/// Compares these customers with our copy of the accounts, and leaves in the queue only those with more to be done.
pub(super) async fn compare(tx: &mut Tx, connection: &Connection, customer_ids: &[&CustomerId]) -> Result<Compared> {
    let waiting = identity::readdress(tx, customer_ids).await?;
    let ids: Vec<&CustomerId> = customer_ids.iter().copied().filter(|id| !waiting.contains(id)).collect();
    let mut mirrors = load_mirrors(tx, &ids).await?;
    identity::adopt(tx, &mut mirrors).await?;
    let mut accounts = tx.accounts(&ids).await?;
    let records = Records::load(tx, &accounts).await?;

    let (mut all, mut differences) = (Posting::default(), Vec::<Difference>::new());
    let (mut rereads, mut plans) =
        (Vec::<(RecordKind, String)>::new(), Vec::<(CustomerId, Vec<(String, Write)>)>::new());
    for (customer_id, mut mirror) in mirrors {
        let mut account = accounts.remove(&customer_id).unwrap_or_default();
        rereads.extend(mirror.out_of_step());
        leave_out_others_invoices(&mut mirror, &account);
        mirror.collections = records.collections(&customer_id, &account);
        mirror.restore_references();
        let mirror = Arc::new(mirror);
        let posting =
            post(Event::Mirrored(mirror.clone()), account.clone(), &identity::origin().context(tx.snapshot()))?;
        let mut mirror = Arc::unwrap_or_clone(mirror);
        account.apply(&posting);
        mirror.links.extend_from_slice(&posting.links);
        differences.extend(difference(&mirror, &account));
        let may_post = |collection: &Collection, lead: &Payment| records.may_post(tx, connection, collection, lead);
        plans.push((customer_id, next_writes(&mirror, &account, tx.today(), may_post)));
        all.append(posting);
    }
    if let Some(first) = all.entries.first() {
        let is_one = all.entries.iter().all(|entry| entry.customer_id == first.customer_id);
        let params = json!({ "entries": all.entries.len() });
        tx.audit(system_entry("accounts_read", is_one.then_some(&first.customer_id), params));
        ledger::match_again(tx).await?;
    }
    ledger::save(tx, &mut all).await?;
    tx.add_rereads(&rereads).await?;
    tx.save_differences(&ids, &differences).await?;
    tx.unqueue_customers(&ids).await?;

    let mut writes: HashMap<CustomerId, (String, Write)> = HashMap::new();
    for (customer_id, plan) in plans {
        let journal = Vec::from_iter(records.writes.iter().filter(|it| it.subject == *customer_id));
        let next = choose_write(tx, &customer_id, plan, &journal).await?;
        writes.extend(next.map(|write| (customer_id, write)));
    }
    tx.queue_customers(&Vec::from_iter(writes.keys()), true).await?;
    Ok(Compared { writes, waiting })
}

/// Leaves out the invoices that another customer still holds, while it is in question whose they are.
fn leave_out_others_invoices(mirror: &mut Mirror, account: &Accounts) {
    let theirs: HashSet<&InvoiceId> = account.invoices.iter().map(|invoice| &invoice.id).collect();
    let others = mirror.invoice_ids().into_iter().filter(|(_, id)| !theirs.contains(id));
    let others: HashSet<String> = others.map(|(document_id, _)| document_id.to_owned()).collect();
    mirror.documents.retain(|document| !others.contains(&document.id));
}

/// The first write of a plan that has not been refused. Whatever in the journal is no longer planned is closed.
async fn choose_write(
    tx: &mut Tx,
    customer_id: &CustomerId,
    mut plan: Vec<(String, Write)>,
    journal: &[&StoredWrite],
) -> Result<Option<(String, Write)>> {
    if plan.iter().any(|(_, write)| write.lacks_contact()) {
        let customer = present(tx.customer(customer_id).await?)?;
        let contact_id = namesake(tx, &customer).await?;
        for (_, write) in plan.iter_mut().filter(|(_, write)| write.lacks_contact()) {
            match &contact_id {
                Some(id) => write.action.contact_id().into_iter().for_each(|blank| blank.clone_from(id)),
                None => {
                    let action = Action::AddContact { name: customer.name.clone(), email: customer.email.clone() };
                    *write =
                        Write { action, amount: Cents::ZERO, date: write.date, reference: customer_id.to_string() };
                }
            }
        }
    }
    for &stored in journal.iter().filter(|it| !plan.iter().any(|(_, write)| write.is_same_as(&it.write))) {
        match stored.state {
            WriteState::Sending => {
                tx.save_accounting_write(&StoredWrite { state: WriteState::Done, ..stored.clone() }).await?;
            }
            WriteState::Rebuffed | WriteState::Refused => forget_refusal(tx, stored).await?,
            WriteState::Waiting | WriteState::Done => {}
        }
    }
    let is_refused =
        |write: &Write| journal.iter().any(|it| it.state == WriteState::Refused && it.write.is_same_as(write));
    Ok(plan.into_iter().find(|(_, write)| !is_refused(write)))
}

/// Gives a customer the contact of their name that is no one's yet, if its details do not disagree.
async fn namesake(tx: &mut Tx, customer: &Customer) -> Result<Option<String>> {
    let found = tx.contacts_named(&customer.name).await?.into_iter().find(|it| {
        let agrees = identity::agree(customer.email.as_deref(), customer.mobile.as_deref(), &it.contact);
        it.customer_id.is_none() && !it.has_documents && !it.contact.is_archived && agrees != Some(false)
    });
    if let Some(found) = &found {
        tx.settle_contact(&found.contact.id, Some(&customer.id)).await?;
    }
    Ok(found.map(|found| found.contact.id))
}

async fn forget_refusal(tx: &mut Tx, stored: &StoredWrite) -> Result<()> {
    tx.save_questions(&[], &[LineKind::Refused.line_id(&stored.id)]).await?;
    Ok(tx.drop_accounting_write(&stored.id).await?)
}

/// Acts on answers that concern the link, once the ledger has them. A refused write is tried again, or else left to the
/// bookkeeper.
pub(crate) async fn answered(tx: &mut Tx, lines: &[(&QuestionLine, bool)]) -> Result<()> {
    for &(line, is_so) in lines.iter().filter(|(line, _)| line.kind == LineKind::Refused) {
        let stored = present(tx.accounting_write(&line.subject).await?)?;
        forget_refusal(tx, &stored).await?;
        if !is_so {
            tx.close_mark(present(stored.pinch_id.as_ref())?).await?;
        }
    }
    let mut ids: Vec<&CustomerId> =
        lines.iter().map(|(line, _)| &line.customer_id).filter(|id| !id.is_empty()).collect();
    ids.sort();
    ids.dedup();
    ledger::tell_accounts(tx, ids.iter().copied()).await?;
    let connection = Connection::load(tx).await?;
    if connection.is_linked() { compare(tx, &connection, &ids).await.map(drop) } else { Ok(()) }
}

impl<System: AccountingSystem> Round<'_, System> {
    /// Takes in every contact that has changed, and compares every customer in the queue.
    pub(super) async fn take_in(&mut self) -> Step<()> {
        loop {
            let changed = self.store().read_briefly().await?.changed_contacts(1).await?;
            if changed.is_empty() {
                break;
            }
            let identify = async |tx: &mut Tx, _: &mut Connection| {
                let contacts = tx.changed_contacts(CONTACTS_AT_ONCE).await?;
                identity::identify(tx, contacts).await
            };
            self.commit(identify).await?;
        }
        // Comparing one customer may queue another, so the queue is gone through until only those who wait are left.
        let (mut after, mut waiting, mut is_settled) = (CustomerId::default(), HashSet::<CustomerId>::new(), true);
        loop {
            let queued = self.store().read().await?.queued_customers(false, &after, CONTACTS_AT_ONCE).await?;
            let mut room = DOCUMENTS_AT_ONCE;
            let fitting = queued.into_iter().take_while(|(_, count)| {
                room -= count;
                room + count > 0
            });
            let mut ids: Vec<CustomerId> = fitting.map(|(id, _)| id).collect();
            match ids.last() {
                Some(last) => after.clone_from(last),
                None if is_settled => return Ok(()),
                None => (after, is_settled) = (CustomerId::default(), true),
            }
            ids.retain(|id| !waiting.contains(id));
            if !ids.is_empty() {
                waiting.extend(self.compare_or_report(ids).await?);
                is_settled = false;
            }
        }
    }

    /// Returns those who could not be compared. One customer whose records the ledger refuses holds up no other.
    async fn compare_or_report(&mut self, ids: Vec<CustomerId>) -> Step<HashSet<CustomerId>> {
        let (mut batches, mut waiting) = (vec![ids], HashSet::<CustomerId>::new());
        while let Some(ids) = batches.pop() {
            let batch = ids.clone();
            let work = async move |tx: &mut Tx, connection: &mut Connection| {
                compare(tx, connection, &Vec::from_iter(&batch)).await
            };
            match (self.commit(work).await, ids.as_slice()) {
                (Ok(compared), _) => waiting.extend(compared.waiting),
                (Err(Stop::Books(refusal)), [id]) if !refusal.is(ErrorCode::SurfaceClosed) => {
                    let (id, message) = (id.clone(), format!("Their account in Xero could not be taken in. {refusal}"));
                    waiting.insert(id.clone());
                    self.commit(async move |tx: &mut Tx, _: &mut Connection| {
                        ledger::alert(tx, AlertKind::AccountingLink, &id, Some(&id), message.clone()).await
                    })
                    .await?;
                }
                (Err(Stop::Books(_)), [_, _, ..]) => batches.extend(ids.into_iter().map(|id| vec![id])),
                (Err(stop), _) => return Err(stop),
            }
        }
        Ok(waiting)
    }
}
