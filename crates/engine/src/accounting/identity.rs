//! Which customer each contact is, and which invoice each document is.
//!
//! Once a record is linked it is known by its id. Before then the rules are an import's: a name whose contact details
//! do not disagree, and an invoice's number, which never identifies its customer.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use settlemate_domain::accounting::{Contact, Document, Link, Mirror};
use settlemate_domain::books::{Customer, Invoice, number_key};
use settlemate_domain::contact::name_key;
use settlemate_domain::id::{CustomerId, InvoiceId};
use settlemate_domain::ledger::{Event, LineKind, QuestionLine, Source};
use settlemate_domain::{Cents, ErrorCode};
use settlemate_store::Tx;
use settlemate_store::accounting::{Misplaced, StoredContact};
use settlemate_store::imports::KnownAs;

use crate::ledger::{Origin, new_customer, present};
use crate::{Result, ledger};

pub(super) fn origin() -> Origin {
    Origin::named("Xero", Source::Accounts)
}

/// Whether contact details agree, or `None` if there are none to compare. E-mail counts for more than phone.
pub(super) fn agree(email: Option<&str>, mobile: Option<&str>, theirs: &Contact) -> Option<bool> {
    let emails = email.zip(theirs.email.as_deref()).map(|(ours, theirs)| ours.eq_ignore_ascii_case(theirs));
    emails.or(mobile.zip(theirs.phone.as_deref()).map(|(ours, theirs)| ours == theirs))
}

/// [`identify`], for those of these contacts that have changed. Returns the customers of them all.
pub(super) async fn identify_some(tx: &mut Tx, contact_ids: &[&str]) -> Result<BTreeSet<CustomerId>> {
    let mut changed = tx.accounting_contacts(contact_ids).await?;
    changed.retain(|contact| contact.is_changed);
    identify(tx, changed).await?;
    Ok(tx.accounting_contacts(contact_ids).await?.into_iter().filter_map(|contact| contact.customer_id).collect())
}

/// Finds or adds the customer of each contact that has documents, passes on its details, and queues the customer.
pub(super) async fn identify(tx: &mut Tx, contacts: Vec<StoredContact>) -> Result<()> {
    let strangers = contacts.iter().filter(|it| it.customer_id.is_none() && it.has_documents);
    let names: Vec<&str> = strangers.map(|it| it.contact.name.as_str()).collect();
    let known = if names.is_empty() { Vec::new() } else { tx.known_as(&names).await? };
    for id in contacts.iter().map(|it| it.contact.id.as_str()) {
        // A merge among these may have given it a customer since it was read.
        let stored = present(tx.accounting_contacts(&[id]).await?.pop())?;
        let customer = match &stored.customer_id {
            Some(id) => tx.customer(id).await?,
            None => find_customer(tx, &stored, &known).await?,
        };
        tx.settle_contact(id, customer.as_ref().map(|customer| &customer.id)).await?;
        let Some(customer) = customer else { continue };
        match &stored.contact.merged_into {
            Some(into) => follow_merge(tx, &customer, into).await?,
            None => {
                let applied = stored.applied.as_ref().filter(|_| stored.customer_id.is_some());
                take_details(tx, &customer, applied, &stored.contact).await?;
            }
        }
        tx.queue_customers(&[&customer.id], false).await?;
    }
    Ok(())
}

async fn find_customer(tx: &mut Tx, stored: &StoredContact, known: &[KnownAs]) -> Result<Option<Customer>> {
    let contact = &stored.contact;
    if let Some(customer) = tx.customer(&contact.code.clone().unwrap_or_default().into()).await? {
        return Ok(Some(customer));
    } else if !stored.has_documents {
        return Ok(None);
    }
    let (key, holders) = (name_key(&contact.name), tx.holders_of(&contact.id).await?);
    // Each candidate, with whether they hold its invoices and whether their details agree.
    let mut candidates: Vec<((bool, bool), CustomerId)> = Vec::new();
    for KnownAs { email, mobile, customer, .. } in known.iter().filter(|known| known.name_key == key) {
        let present = || agree(customer.email.as_deref(), customer.mobile.as_deref(), contact);
        let agrees = agree(email.as_deref(), mobile.as_deref(), contact).or_else(present);
        if agrees != Some(false) {
            candidates.push(((holders.contains(&customer.id), agrees.is_some()), customer.id.clone()));
        }
    }
    for id in &holders {
        let holder = present(tx.customer(id).await?)?;
        let details = [agree(holder.email.as_deref(), None, contact), agree(None, holder.mobile.as_deref(), contact)];
        candidates.extend(details.contains(&Some(true)).then_some(((true, true), holder.id)));
    }
    let taken = tx.contacts_of(&Vec::from_iter(candidates.iter().map(|(_, id)| id))).await?;
    let is_taken = |id: &CustomerId| {
        taken
            .iter()
            .any(|it| it.customer_id.as_ref() == Some(id) && it.contact.merged_into.as_ref() != Some(&contact.id))
    };
    candidates.retain(|(_, id)| !is_taken(id));
    let best = candidates.iter().map(|(evidence, _)| *evidence).max();
    let best: BTreeSet<&CustomerId> = candidates.iter().filter(|(it, _)| Some(*it) == best).map(|(_, id)| id).collect();
    if let (Some(only), 1) = (best.first(), best.len()) {
        return Ok(tx.customer(only).await?);
    }
    let new = with_details(new_customer(&contact.name, tx.now()), None, contact);
    tx.add_customers(std::slice::from_ref(&new)).await?;
    Ok(Some(new))
}

/// A customer with whatever has changed in their contact since `applied`. At first only blanks are filled in, so a
/// detail that was entered here stands until the accounts change it.
fn with_details(ours: Customer, applied: Option<&Contact>, theirs: &Contact) -> Customer {
    fn pick<T: Clone + PartialEq>(ours: Option<T>, was: Option<&Option<T>>, is: &Option<T>) -> Option<T> {
        match was {
            Some(was) if was != is && (is.is_some() || *was == ours) => is.clone(),
            Some(_) => ours,
            None => ours.or_else(|| is.clone()),
        }
    }
    let is_renamed = applied.is_none_or(|was| was.name != theirs.name) && !theirs.name.is_empty();
    let is_archiving_new = applied.map_or(theirs.is_archived, |was| was.is_archived != theirs.is_archived);
    Customer {
        name: if is_renamed { theirs.name.clone() } else { ours.name.clone() },
        email: pick(ours.email.clone(), applied.map(|was| &was.email), &theirs.email),
        mobile: pick(ours.mobile.clone(), applied.map(|was| &was.phone), &theirs.phone),
        state: pick(ours.state, applied.map(|was| &was.state), &theirs.state),
        postcode: pick(ours.postcode.clone(), applied.map(|was| &was.postcode), &theirs.postcode),
        is_archived: if is_archiving_new { theirs.is_archived } else { ours.is_archived },
        ..ours
    }
}

async fn take_details(tx: &mut Tx, ours: &Customer, applied: Option<&Contact>, theirs: &Contact) -> Result<()> {
    let after = with_details(ours.clone(), applied, theirs);
    if after == *ours { Ok(()) } else { ledger::change_customer(tx, ours, &after).await }
}

/// Merges a customer as their contact was. If that cannot be done yet, their invoices become a question.
async fn follow_merge(tx: &mut Tx, from: &Customer, into_contact: &str) -> Result<()> {
    let Some(into) = tx.accounting_contacts(&[into_contact]).await?.pop() else { return Ok(()) };
    let into = match &into.customer_id {
        Some(id) => present(tx.customer(id).await?)?,
        None => {
            let new = with_details(new_customer(&into.contact.name, tx.now()), None, &into.contact);
            let customer = find_customer(tx, &into, &[]).await?;
            if customer.is_none() {
                tx.add_customers(std::slice::from_ref(&new)).await?;
            }
            let customer = customer.unwrap_or(new);
            tx.settle_contact(into_contact, Some(&customer.id)).await?;
            customer
        }
    };
    if into.id == from.id {
        return Ok(());
    }
    tx.queue_customers(&[&into.id], false).await?;
    match ledger::merge(tx, &origin(), from, &into, false).await {
        Err(refusal) if refusal.is(ErrorCode::Conflict) => Ok(()),
        merged => merged,
    }
}

/// Puts invoices in doubt, and asks whether their holder is the customer that the accounts have them under.
async fn ask_who(
    tx: &mut Tx,
    holder: &CustomerId,
    owner: &CustomerId,
    invoices: Vec<(InvoiceId, String)>,
) -> Result<()> {
    let (old, new) = (present(tx.customer(holder).await?)?, present(tx.customer(owner).await?)?);
    let described =
        |it: &Customer| it.email.as_ref().map_or_else(|| it.name.clone(), |email| format!("{} ({email})", it.name));
    let (invoice_ids, numbers): (Vec<InvoiceId>, Vec<String>) = invoices.into_iter().unzip();
    let more = if numbers.len() > 1 { format!(" and {} more", numbers.len() - 1) } else { String::new() };
    let statement = format!(
        "{} is the same customer as {}, whom your accounts have invoice {}{more} under. If not, it moves to them.",
        described(&old),
        described(&new),
        present(numbers.first())?
    );
    let is_new_name = tx.contacts_of(&[holder]).await?.is_empty() && tx.authorities(owner).await?.is_empty();
    let kind = if is_new_name { LineKind::Renamed } else { LineKind::Merged };
    let line = QuestionLine::new(kind, holder, owner, Cents::ZERO, tx.today(), statement);
    let line = QuestionLine { id: format!("identity.{holder}.{owner}"), ..line };
    ledger::post(tx, &origin(), holder, Event::ListedElsewhere { invoice_ids, line: line.into() }).await?;
    Ok(tx.queue_customers(&[holder], false).await?)
}

/// Moves these customers' invoices to whomever the accounts now have them under. Returns the customers who have one
/// under a contact that is not known yet, and so cannot be compared.
pub(super) async fn readdress(tx: &mut Tx, customer_ids: &[&CustomerId]) -> Result<HashSet<CustomerId>> {
    let (mut moves, mut waiting) =
        (BTreeMap::<(CustomerId, CustomerId, String), Vec<(InvoiceId, String)>>::new(), HashSet::new());
    for Misplaced { invoice_id, number, holder_id, stated_customer_id, contact_id, owner_id } in
        tx.misplaced_invoices(customer_ids).await?
    {
        match owner_id {
            None => drop(waiting.insert(holder_id)),
            Some(owner_id) if stated_customer_id.as_ref() == Some(&owner_id) => {}
            Some(owner_id) => moves.entry((holder_id, owner_id, contact_id)).or_default().push((invoice_id, number)),
        }
    }
    for ((holder, owner, contact_id), invoices) in moves {
        let contacts = tx.contacts_of(&[&holder]).await?;
        if contacts.is_empty() || contacts.iter().any(|it| it.contact.merged_into.as_ref() == Some(&contact_id)) {
            ask_who(tx, &holder, &owner, invoices).await?;
        } else {
            let invoice_ids = invoices.into_iter().map(|(id, _)| id).collect();
            ledger::post(tx, &origin(), &holder, Event::Readdressed { invoice_ids, customer_id: owner.clone() })
                .await?;
            tx.queue_customers(&[&owner], false).await?;
        }
    }
    Ok(waiting)
}

/// Links each new document to the invoice that is here already under its number, so that none is doubled.
pub(super) async fn adopt(tx: &mut Tx, mirrors: &mut BTreeMap<CustomerId, Mirror>) -> Result<()> {
    let mut new: Vec<(&CustomerId, &Document)> = Vec::new();
    for (customer_id, mirror) in &*mirrors {
        let linked = mirror.invoice_ids();
        let unlinked = mirror.documents.iter().filter(|it| it.is_invoice() && !linked.contains_key(it.id.as_str()));
        new.extend(unlinked.map(|document| (customer_id, document)));
    }
    if new.is_empty() {
        return Ok(());
    }
    let mut ours = tx.renumbered_invoices().await?;
    ours.extend(tx.invoices_numbered(&Vec::from_iter(new.iter().map(|(_, it)| it.number.as_str()))).await?);
    let mut taken: HashSet<InvoiceId> =
        tx.invoice_documents(&Vec::from_iter(ours.iter().map(|it| &it.id))).await?.into_keys().collect();
    let mut by_number: HashMap<String, Vec<&Invoice>> = HashMap::new();
    ours.iter().for_each(|invoice| by_number.entry(number_key(&invoice.number)).or_default().push(invoice));

    // A number that was voided and used again belongs to the live document.
    new.sort_by_key(|(_, document)| document.is_void());
    let (mut links, mut elsewhere) = (Vec::<(CustomerId, Link)>::new(), BTreeMap::new());
    for (customer_id, document) in new {
        let could_be_it = |it: &&&Invoice| {
            let is_imported = it.stated_total_cents > Some(Cents::ZERO);
            match (it.customer_id == *customer_id, it.is_void || document.is_void()) {
                _ if taken.contains(&it.id) => false,
                (true, is_void) => !is_void || is_imported,
                (false, is_void) => !is_void && (is_imported || it.amount_cents == document.total_cents),
            }
        };
        let alike = by_number.get(&number_key(&document.number)).into_iter().flatten().filter(could_be_it);
        let Some(invoice) =
            alike.min_by_key(|it| (it.customer_id != *customer_id, it.is_void, it.number != document.number))
        else {
            continue;
        };
        taken.insert(invoice.id.clone());
        if invoice.customer_id != *customer_id {
            let moved: &mut Vec<(InvoiceId, String)> =
                elsewhere.entry((invoice.customer_id.clone(), customer_id.clone())).or_default();
            moved.push((invoice.id.clone(), invoice.number.clone()));
        }
        let (document_id, record_id) = (document.id.clone(), invoice.id.to_string());
        let link = Link { external_id: document_id.clone(), document_id, record_id, paired_cents: Cents::ZERO };
        links.push((customer_id.clone(), link));
    }
    tx.save_links(&Vec::from_iter(links.iter().map(|(_, link)| link.clone()))).await?;
    for (customer_id, link) in links {
        present(mirrors.get_mut(&customer_id))?.links.push(link);
    }
    for ((holder, owner), invoices) in elsewhere {
        ask_who(tx, &holder, &owner, invoices).await?;
    }
    Ok(())
}
