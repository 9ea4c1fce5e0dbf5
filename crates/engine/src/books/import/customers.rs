//! Who each of an export's customers is here.
//!
//! A customer is known by a name whose contact details do not disagree. An invoice's number never identifies them,
//! because an invoice can be addressed to someone else. Where that is all there is to go by, the owner is asked.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::Customer;
use settlemate_domain::contact::name_key;
use settlemate_domain::id::{CustomerId, InvoiceId};
use settlemate_domain::ledger::{LineKind, QuestionLine};
use settlemate_importer as importer;
use settlemate_importer::Contents;
use settlemate_store::imports::KnownAs;

use super::plan::{Contact, Planner};
use super::summary::{List, Subject};
use crate::Result;
use crate::ids::{digest, new_id};
use crate::ledger::present;

/// The fields of one of our invoices that its row in the export is compared with.
pub(super) struct Found {
    pub id: InvoiceId,
    pub customer_id: CustomerId,
    pub amount: Cents,
    pub due_date: Date,
    pub is_void: bool,
    /// Its total and what was owing, when a file last listed it.
    pub stated: Option<(Cents, Cents)>,
    pub stated_customer_id: Option<CustomerId>,
    pub is_net: bool,
    /// The id and the customer of the invoice that the accounts had this number on, until it was voided here.
    pub void_twin: Option<(InvoiceId, CustomerId)>,
}

/// The customers of ours who have, or have had, the name of one of the export's.
#[derive(Default)]
pub(super) struct Candidates {
    /// Those whose details do not disagree, each with whether they agree.
    possible: BTreeMap<CustomerId, (Customer, bool)>,
    others: Vec<Customer>,
    /// For each possible one, whose name it is: their own, or that of someone who was merged into them.
    name_of: HashMap<CustomerId, Option<CustomerId>>,
}

impl Candidates {
    pub fn ids(&self) -> impl Iterator<Item = &CustomerId> {
        self.possible.keys()
    }

    pub fn has(&self, id: &CustomerId) -> bool {
        self.possible.contains_key(id)
    }

    /// The candidate that the evidence picks out, and whether that is sure. Debts put on the wrong namesake could be
    /// debited from their account, so among several unsure ones only one with no details and no account will do.
    fn best(&self, holders: &BTreeMap<CustomerId, Holding>) -> Option<(&Customer, bool)> {
        let only = |is_wanted: &dyn Fn(&Customer, bool) -> bool| {
            let mut found = self.possible.values().filter(|(customer, agrees)| is_wanted(customer, *agrees));
            found.next().filter(|_| found.next().is_none()).map(|(customer, _)| customer)
        };
        let is_blank = |it: &&Customer| it.email.is_none() && it.mobile.is_none() && it.pinch_payer_id.is_none();
        let sure = only(&|_, agrees| agrees).or_else(|| only(&|customer, _| holders.contains_key(&customer.id)));
        let unsure =
            || only(&|_, _| true).or_else(|| self.possible.values().map(|(customer, _)| customer).find(is_blank));
        sure.map(|customer| (customer, true)).or_else(|| unsure().map(|customer| (customer, false)))
    }
}

/// The invoices that one of our customers has, of those that the export lists under one of its own.
#[derive(Default)]
struct Holding {
    numbers: Vec<String>,
    ids: Vec<InvoiceId>,
    owing: Cents,
}

/// Who owns the invoices that the export lists under a different customer. The key is their present customer's id and
/// the export's customer index; the value is their owner, and the other customer if that is still in question.
pub(super) type Identities = HashMap<(CustomerId, usize), (CustomerId, Option<CustomerId>)>;

/// Whether the contact details agree, or `None` if there are none to compare. E-mail counts for more than phone.
fn agree(email: Option<&str>, mobile: Option<&str>, theirs: &importer::Customer) -> Option<bool> {
    let emails = email.zip(theirs.email.as_deref()).map(|(ours, theirs)| ours.eq_ignore_ascii_case(theirs));
    emails.or(mobile.zip(theirs.phone.as_deref()).map(|(ours, theirs)| ours == theirs))
}

fn shares_a_detail(ours: &Customer, theirs: &importer::Customer) -> bool {
    agree(ours.email.as_deref(), None, theirs) == Some(true)
        || agree(None, ours.mobile.as_deref(), theirs) == Some(true)
}

fn described(name: &str, email: Option<&String>, phone: Option<&String>) -> String {
    email.or(phone).map_or_else(|| name.to_owned(), |detail| format!("{name} ({detail})"))
}

impl Planner<'_> {
    pub(super) async fn candidates(&mut self) -> Result<Vec<Candidates>> {
        let names: Vec<&str> = self.export.customers.iter().map(|customer| customer.name.as_str()).collect();
        let mut by_name: HashMap<String, Vec<KnownAs>> = HashMap::new();
        for known in self.db.known_as(&names).await? {
            by_name.entry(known.name_key.clone()).or_default().push(known);
        }
        let candidates = |theirs: &importer::Customer| {
            let mut found = Candidates::default();
            for KnownAs { email, mobile, merged_from, customer, .. } in
                by_name.get(&name_key(&theirs.name)).into_iter().flatten()
            {
                // A former name with no contact details of its own is compared by the customer's present ones.
                let present = || agree(customer.email.as_deref(), customer.mobile.as_deref(), theirs);
                match agree(email.as_deref(), mobile.as_deref(), theirs).or_else(present) {
                    Some(false) => found.others.push(customer.clone()),
                    agrees => {
                        found.name_of.entry(customer.id.clone()).or_insert_with(|| merged_from.clone());
                        found.possible.entry(customer.id.clone()).or_insert((customer.clone(), false)).1 |=
                            agrees.is_some()
                    }
                }
            }
            found
        };
        Ok(self.export.customers.iter().map(candidates).collect())
    }

    pub(super) async fn identify(&mut self, candidates: &[Candidates], ours: &[Option<Found>]) -> Result<Identities> {
        let export = self.export;
        let mut holders: Vec<BTreeMap<CustomerId, Holding>> = candidates.iter().map(|_| BTreeMap::new()).collect();
        // Whose invoices the export lists as void. These have no debt to ask about, but can still show a new name.
        let mut void_holders: Vec<BTreeSet<&CustomerId>> = candidates.iter().map(|_| BTreeSet::new()).collect();
        for (theirs, ours) in export.invoices.iter().zip(ours) {
            let Some(ours) = ours else { continue };
            if theirs.is_void && !present(candidates.get(theirs.customer))?.has(&ours.customer_id) {
                present(void_holders.get_mut(theirs.customer))?.insert(&ours.customer_id);
            }
            if ours.is_void || theirs.is_void {
                continue;
            }
            let holding = present(holders.get_mut(theirs.customer))?.entry(ours.customer_id.clone()).or_default();
            if !present(candidates.get(theirs.customer))?.has(&ours.customer_id) {
                holding.numbers.push(theirs.number.clone());
                holding.ids.push(ours.id.clone());
                holding.owing += theirs.owing;
            }
        }
        let strangers = holders.iter().flatten().filter(|(_, holding)| !holding.ids.is_empty()).map(|(id, _)| id);
        let strangers = strangers.chain(void_holders.iter().flatten().copied());
        let strangers = self.db.customers_by_id(&Vec::from_iter(strangers.collect::<BTreeSet<&CustomerId>>())).await?;

        let best: Vec<Option<(&Customer, bool)>> =
            candidates.iter().zip(&holders).map(|(it, holders)| it.best(holders)).collect();
        let mut picks: HashMap<&CustomerId, usize> = HashMap::new();
        best.iter().flatten().for_each(|(customer, _)| *picks.entry(&customer.id).or_default() += 1);
        let mut taken: HashSet<CustomerId> = picks.keys().map(|&id| id.to_owned()).collect();
        for (index, (theirs, best)) in export.customers.iter().zip(&best).enumerate() {
            let (candidates, holders) = (present(candidates.get(index))?, present(holders.get(index))?);
            let same = best.filter(|(customer, is_sure)| *is_sure || picks.get(&customer.id) == Some(&1));
            let known_by: Vec<&Customer> = match export.contents {
                Contents::Contacts => candidates.others.iter().collect(),
                _ if holders.is_empty() => {
                    present(void_holders.get(index))?.iter().filter_map(|&id| strangers.get(id)).collect()
                }
                _ => holders.keys().filter_map(|id| strangers.get(id)).collect(),
            };
            let id = match (same, known_by.as_slice()) {
                (Some((ours, _)), _) => Some(self.update(ours, theirs, false)),
                (None, [ours]) if shares_a_detail(ours, theirs) && taken.insert(ours.id.clone()) => {
                    Some(self.update(ours, theirs, true))
                }
                (None, _) => None,
            };
            if id.is_none() && export.contents == Contents::Contacts {
                // A list of contacts has suppliers in it too.
                let reason = if candidates.others.is_empty() {
                    "Not a customer here."
                } else {
                    "The customer of this name has other contact details here, which are kept."
                };
                self.preview.add(
                    List::Skipped,
                    Subject { line: None, number: "", customer: &theirs.name },
                    Cents::ZERO,
                    || reason.to_owned(),
                );
            }
            self.plan.contacts.push(Contact {
                is_new: id.is_none(),
                merged_from: id.as_ref().and_then(|id| candidates.name_of.get(id).cloned().flatten()),
                id: id.unwrap_or_else(|| new_id("cus")),
                is_needed: false,
            });
        }
        if export.contents == Contents::Contacts && self.plan.contacts.iter().all(|contact| contact.is_new) {
            let warning = "None of these contacts is a customer here. Import the invoices first, and then this file.";
            self.preview.summary.warnings.push(warning.to_owned());
        }
        self.ask_about_identities(holders, &strangers, taken)
    }

    /// Asks about each customer whose invoices the export has under someone else, or acts on the answer.
    fn ask_about_identities(
        &mut self,
        holders: Vec<BTreeMap<CustomerId, Holding>>,
        strangers: &HashMap<CustomerId, Customer>,
        mut taken: HashSet<CustomerId>,
    ) -> Result<Identities> {
        let (mut identities, mut lines) = (Identities::new(), Vec::<(usize, QuestionLine)>::new());
        for (index, (theirs, holders)) in self.export.customers.iter().zip(holders).enumerate() {
            for (id, holding) in holders.into_iter().filter(|(_, holding)| !holding.ids.is_empty()) {
                let (holder, contact) = (present(strangers.get(&id))?, present(self.plan.contacts.get(index))?);
                let (other, is_new) = (contact.id.clone(), contact.is_new && !contact.is_needed);
                if other == id {
                    continue;
                }
                let line = self.identity_line(holder, theirs, contact, &holding);
                let (owner, in_question) = match self.decisions.answers.to(line.kind, &line.id) {
                    Some(true) if is_new => {
                        match taken.insert(id.clone()) {
                            true => drop(self.update(holder, theirs, true)),
                            false => self.plan.other_names.push((index, id.clone())),
                        }
                        *present(self.plan.contacts.get_mut(index))? = Contact { id: id.clone(), ..Contact::default() };
                        (id.clone(), None)
                    }
                    Some(true) => {
                        let (from, into) = (self.plan.merged(&id).to_owned(), self.need(index)?);
                        let into = self.plan.merged(&into).to_owned();
                        self.plan.merges.extend((from != into).then_some((from, into)));
                        (other, None)
                    }
                    Some(false) => {
                        let to = self.need(index)?;
                        self.plan.readdressed.entry((id.clone(), to)).or_default().extend(holding.ids);
                        (id.clone(), None)
                    }
                    None => {
                        lines.push((index, line));
                        (id.clone(), Some(other))
                    }
                };
                identities.insert((id, index), (owner, in_question));
            }
        }
        let merged: Vec<CustomerId> =
            self.plan.contacts.iter().map(|contact| self.plan.merged(&contact.id).to_owned()).collect();
        self.plan.contacts.iter_mut().zip(merged).for_each(|(contact, id)| contact.id = id);
        for (index, mut line) in lines {
            (line.customer_id, line.subject) =
                (self.plan.merged(&line.customer_id).to_owned(), self.need(index)?.into());
            let in_question =
                identities.iter_mut().filter(|((_, contact), (_, other))| *contact == index && other.is_some());
            in_question.for_each(|(_, (_, other))| *other = Some(line.subject_id()));
            self.extract(&line.customer_id.clone()).identities.push(line);
        }
        Ok(identities)
    }

    fn identity_line(
        &self,
        ours: &Customer,
        theirs: &importer::Customer,
        contact: &Contact,
        holding: &Holding,
    ) -> QuestionLine {
        let (old, new) = (
            described(&ours.name, ours.email.as_ref(), ours.mobile.as_ref()),
            described(&theirs.name, theirs.email.as_ref(), theirs.phone.as_ref()),
        );
        let invoices = match holding.numbers.as_slice() {
            [first, _, ..] => format!("invoice {first} and {} more", holding.numbers.len() - 1),
            numbers => format!("invoice {}", numbers.concat()),
        };
        let statement = format!(
            "{old} is the same customer as {new}, whom the file has {invoices} under. If not, it moves to them."
        );
        let kind = if contact.is_new { LineKind::Renamed } else { LineKind::Merged };
        // A new customer has no lasting id until the import, so the line goes by how the file names them.
        let id = format!("identity.{}.{:.16}", ours.id, digest(&new));
        QuestionLine { id, ..QuestionLine::new(kind, &ours.id, &contact.id, holding.owing, self.as_at(), statement) }
    }

    /// Plans to give a customer the export's details, and returns their id. Only blanks are filled in, unless
    /// `has_changed` says that the details have changed in the accounts.
    fn update(&mut self, ours: &Customer, theirs: &importer::Customer, has_changed: bool) -> CustomerId {
        let mut after = with_blanks_filled(ours.clone(), theirs);
        if has_changed {
            after.name.clone_from(&theirs.name);
            after.email = theirs.email.clone().or(after.email);
            after.mobile = theirs.phone.clone().or(after.mobile);
        }
        let subject = Subject { line: None, number: "", customer: &theirs.name };
        if after != *ours {
            self.preview.add(List::Changed, subject, Cents::ZERO, || changes(ours, &after));
            self.plan.updated.push((ours.clone(), after));
        } else if self.export.contents == Contents::Contacts && theirs.phone.is_some() && theirs.phone != ours.mobile {
            self.preview
                .add(List::Skipped, subject, Cents::ZERO, || "Has another phone here, which is kept.".to_owned());
        }
        ours.id.clone()
    }
}

fn changes(before: &Customer, after: &Customer) -> String {
    let state = |customer: &Customer| customer.state.map(|state| state.to_string());
    let details = [
        ("name", Some(before.name.clone()), Some(after.name.clone())),
        ("phone", before.mobile.clone(), after.mobile.clone()),
        ("e-mail", before.email.clone(), after.email.clone()),
        ("state", state(before), state(after)),
        ("postcode", before.postcode.clone(), after.postcode.clone()),
    ];
    let (mut added, mut said) = (Vec::<String>::new(), Vec::<String>::new());
    for (label, before, after) in details {
        match (before, after) {
            (None, Some(new)) => added.push(format!("{label} {new}")),
            (Some(old), Some(new)) if old != new => said.push(format!("Their {label} changes from {old} to {new}.")),
            _ => {}
        }
    }
    said.extend((!added.is_empty()).then(|| format!("Adds {}.", added.join(", "))));
    said.join(" ")
}

pub(super) fn with_blanks_filled(ours: Customer, theirs: &importer::Customer) -> Customer {
    Customer {
        email: ours.email.or_else(|| theirs.email.clone()),
        mobile: ours.mobile.or_else(|| theirs.phone.clone()),
        state: ours.state.or(theirs.state),
        postcode: ours.postcode.or_else(|| theirs.postcode.clone()),
        ..ours
    }
}
