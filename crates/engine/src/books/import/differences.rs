//! After an import: each customer whose balance here is not the file's, and why; and those who cannot be reached.

use std::collections::{BTreeMap, HashMap, HashSet};

use settlemate_domain::Cents;
use settlemate_domain::id::{CustomerId, InvoiceId};
use settlemate_domain::ledger::{Accounts, Cause, causes};
use settlemate_importer::Export;
use settlemate_store::Db;

use super::effects::CUSTOMERS_AT_ONCE;
use super::plan::Plan;
use super::summary::{List, Preview, Subject};
use crate::Result;
use crate::ledger::present;

/// The most causes that a customer's line names. The rest are summed.
const CAUSES_NAMED: usize = 6;

/// What the file has under one customer.
#[derive(Default)]
struct Filed<'a> {
    name: &'a str,
    /// What they owe, less their credits and without what is `held`.
    owing: Cents,
    held: Cents,
    /// Indexes into the export's invoices.
    rows: Vec<usize>,
}

fn filed<'a>(export: &'a Export, plan: &'a Plan) -> Result<BTreeMap<&'a CustomerId, Filed<'a>>> {
    let mut filed: BTreeMap<&CustomerId, Filed<'_>> = BTreeMap::new();
    for (contact, theirs) in plan.contacts.iter().zip(&export.customers) {
        filed.entry(&contact.id).or_default().name = &theirs.name;
    }
    let readdressed: HashSet<&InvoiceId> = plan.readdressed.values().flatten().collect();
    for (index, (row, found)) in export.invoices.iter().zip(&plan.found).enumerate() {
        let listed_under = &present(plan.contacts.get(row.customer))?.id;
        let theirs = filed
            .entry(
                found
                    .as_ref()
                    .filter(|(id, _)| !readdressed.contains(id))
                    .map_or(listed_under, |(_, customer_id)| customer_id),
            )
            .or_default();
        if plan.held.binary_search(&index).is_ok() {
            theirs.held += row.owing;
        } else {
            theirs.owing += row.owing;
            theirs.rows.push(index);
        }
    }
    for credit in &export.credits {
        filed.entry(&present(plan.contacts.get(credit.customer))?.id).or_default().owing -= credit.remaining;
    }
    Ok(filed)
}

pub(super) async fn list(db: &mut Db, export: &Export, plan: &Plan, preview: &mut Preview) -> Result<()> {
    let (filed, mut here) = (filed(export, plan)?, db.debtors_and_creditors().await?);
    here.sort_unstable_by(|one, other| one.name.cmp(&other.name));
    let asked: HashSet<CustomerId> = db.all_question_lines().await?.into_iter().map(|line| line.customer_id).collect();
    let subject = |customer| Subject { line: None, number: "", customer };
    for debtor in &here {
        if !filed.contains_key(&debtor.id) {
            let question = if asked.contains(&debtor.id) { " A question about them is waiting." } else { "" };
            let reason = || format!("They are not in the file.{question}");
            preview.add(List::Differences, subject(&debtor.name), debtor.net, reason);
        }
        if debtor.net.is_positive() && !debtor.can_be_reached {
            let reason = || format!("They owe {}, and have no e-mail address or phone number.", debtor.net);
            preview.add(List::Unreachable, subject(&debtor.name), Cents::ZERO, reason);
        }
    }
    let nets: HashMap<&CustomerId, Cents> = here.iter().map(|debtor| (&debtor.id, debtor.net)).collect();
    let differs = |(id, filed): &(&&CustomerId, &Filed<'_>)| {
        nets.get(**id).copied().unwrap_or_default() != filed.owing + filed.held
    };
    let differing: Vec<&CustomerId> = filed.iter().filter(differs).map(|(id, _)| *id).collect();
    for ids in differing.chunks(CUSTOMERS_AT_ONCE) {
        let (mut accounts, customers) = (db.accounts(ids).await?, db.customers_by_id(ids).await?);
        for &id in ids {
            let (filed, account) = (present(filed.get(id))?, accounts.remove(id).unwrap_or_default());
            let causes = explain(export, plan, filed, &account)?;
            let name = customers.get(id).map_or(filed.name, |customer| &customer.name);
            let subject = Subject { line: None, number: "", customer: name };
            preview
                .add(List::Differences, subject, causes.iter().map(|cause| cause.amount).sum(), || in_words(&causes));
        }
    }
    preview.summary.owing_here = Some(preview.summary.owing + preview.summary.tally(List::Differences).cents);
    Ok(())
}

fn explain(export: &Export, plan: &Plan, filed: &Filed<'_>, account: &Accounts) -> Result<Vec<Cause>> {
    let live = account.invoices.iter().filter(|invoice| !invoice.is_void);
    let by_number: HashMap<&String, &InvoiceId> = live.map(|invoice| (&invoice.number, &invoice.id)).collect();
    let mut listed: HashMap<InvoiceId, Cents> = HashMap::new();
    for &index in &filed.rows {
        let (row, found) = (present(export.invoices.get(index))?, present(plan.found.get(index))?);
        let id = found.as_ref().map(|(id, _)| id).or_else(|| by_number.get(&row.number).copied());
        listed.extend(id.map(|id| (id.clone(), row.owing)));
    }
    let mut causes = causes(account, &listed, filed.owing);
    let reason = "New invoices were held back, because the file looks old.".to_owned();
    causes.extend(filed.held.is_positive().then_some(Cause { amount: -filed.held, reason }));
    Ok(causes)
}

fn in_words(causes: &[Cause]) -> String {
    let (named, rest) = causes.split_at(causes.len().min(CAUSES_NAMED));
    let rest = (!rest.is_empty()).then(|| Cause {
        amount: rest.iter().map(|it| it.amount).sum(),
        reason: format!("{} other causes.", rest.len()),
    });
    let sentence = |Cause { amount, reason }: &Cause| {
        format!("{} {} here: {reason}", amount.abs(), if amount.is_positive() { "more" } else { "less" })
    };
    Vec::from_iter(named.iter().chain(&rest).map(sentence)).join(" ")
}
