//! Matches an export's invoices to ours, and says what has become of each.

use std::collections::{HashMap, HashSet};

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::{Invoice, number_key};
use settlemate_domain::calendar::long_date;
use settlemate_domain::contact::name_key;
use settlemate_importer::{self as importer, Contents, Why};
use settlemate_store::imports::Tracked;

use super::age::Age;
use super::balance::{Paid, Standing};
use super::conflict;
use super::plan::{News, Planner};
use super::summary::{List, Subject};
use crate::Result;
use crate::ledger::present;

/// Invoices are matched this many at a time, which bounds the memory that a large file takes.
const BATCH: usize = 2048;

/// The file's numbers, each with our id for its customer.
type Claims<'a> = HashSet<(String, &'a str)>;

impl<'a> Planner<'a> {
    /// Returns the indexes of those that are not here.
    pub(super) async fn match_invoices(&mut self, may_restore: bool) -> Result<Vec<usize>> {
        let (export, ids) = (self.export, self.plan.customer_ids.clone());
        let id_of = |theirs: &importer::Invoice| ids.get(theirs.customer).and_then(Option::as_deref);
        let claims: Claims<'_> = export
            .invoices
            .iter()
            .filter_map(|theirs| id_of(theirs).map(|id| (theirs.number.to_lowercase(), id)))
            .collect();
        let mut unknown: Vec<usize> = Vec::new();
        for (first, batch) in (0..).step_by(BATCH).zip(export.invoices.chunks(BATCH)) {
            let alike = self.alike(batch.iter().map(|theirs| theirs.number.as_str()).collect()).await?;
            for (index, theirs) in (first..).zip(batch) {
                let alike = alike.get(&number_key(&theirs.number)).map_or(&[][..], Vec::as_slice);
                match same_invoice(theirs, id_of(theirs), alike, &claims) {
                    Some(ours)
                        if Some(ours.invoice.customer_id.as_str()) != id_of(theirs) && theirs.owing.is_positive() =>
                    {
                        return Err(self.changed_hands(theirs, &ours.invoice).await?);
                    }
                    Some(ours) => {
                        let due = Some(theirs.due).filter(|&due| due > ours.invoice.due_date && !theirs.due_is_assumed);
                        let subject = self.subject(theirs.line, &theirs.number, theirs.customer);
                        self.compare(subject, ours, theirs.owing, due, may_restore);
                    }
                    None => {
                        let day = theirs.owing.is_positive().then(|| theirs.issued.unwrap_or(theirs.due));
                        self.evidence.oldest_unknown = self.evidence.oldest_unknown.into_iter().chain(day).min();
                        unknown.push(index);
                    }
                }
            }
        }
        self.match_skipped(&claims).await?;
        Ok(unknown)
    }

    async fn alike(&mut self, numbers: Vec<&str>) -> Result<HashMap<String, Vec<Tracked>>> {
        let mut by_key: HashMap<String, Vec<Tracked>> = HashMap::new();
        for ours in self.db.tracked_numbered(&numbers).await? {
            by_key.entry(number_key(&ours.invoice.number)).or_default().push(ours);
        }
        Ok(by_key)
    }

    /// A row that is not an invoice may still say that one of ours owes nothing.
    async fn match_skipped(&mut self, claims: &Claims<'_>) -> Result<()> {
        let export = self.export;
        for batch in export.skipped.chunks(BATCH) {
            let closed = batch.iter().filter(|row| row.why == Why::OwesNothing && !row.number.is_empty());
            let alike = self.alike(closed.map(|row| row.number.as_str()).collect()).await?;
            for row in batch {
                let subject = Subject { line: Some(row.line), number: &row.number, customer: &row.customer };
                let is_named = |ours: &&Tracked| {
                    ours.stated.is_some()
                        && ours.invoice.number.eq_ignore_ascii_case(&row.number)
                        && !is_claimed(ours, claims)
                };
                let named = alike.get(&number_key(&row.number)).filter(|_| row.why == Why::OwesNothing);
                let mut named: Vec<&Tracked> = named.into_iter().flatten().filter(is_named).collect();
                if named.len() > 1 {
                    named = self.of_customer(named, &row.customer).await?;
                }
                match named.first() {
                    Some(ours) if !self.listed.contains(&ours.invoice.id) => {
                        self.listed.insert(ours.invoice.id.clone());
                        self.compare(subject, ours, Cents::ZERO, None, false);
                    }
                    _ => self.preview.add(List::Skipped, subject, Cents::ZERO, || sentence(&row.reason)),
                }
            }
        }
        Ok(())
    }

    async fn of_customer<'t>(&mut self, invoices: Vec<&'t Tracked>, name: &str) -> Result<Vec<&'t Tracked>> {
        let mut theirs: Vec<&Tracked> = Vec::new();
        for ours in invoices {
            let customer = present(self.db.customer(&ours.invoice.customer_id).await?)?;
            theirs.extend((name_key(&customer.name) == name_key(name)).then_some(ours));
        }
        Ok(theirs)
    }

    /// `due` is a later due date.
    fn compare(&mut self, subject: Subject<'_>, ours: &Tracked, owing: Cents, due: Option<Date>, may_restore: bool) {
        self.evidence.overlaps = true;
        if matches!(self.export.contents, Contents::OpenItems { .. }) {
            self.listed.insert(ours.invoice.id.clone());
        }
        if ours.invoice.is_void {
            return match owing.is_positive() {
                true => self.preview.add(List::Skipped, subject, Cents::ZERO, || "It was voided here.".to_owned()),
                false => self.preview.summary.unchanged += 1,
            };
        }
        let (before, paid) = (Standing::of(ours), Paid::of(ours, self.plan.dated));
        let after = before.following(owing, &paid);
        let restored = if may_restore { after.confirmed(owing, &paid).balance - after.balance } else { Cents::ZERO };
        let (lowered, fall) = (before.balance - after.balance, before.stated - after.stated);
        let was_closed_unlisted =
            before.balance == Cents::ZERO && before.doubted.is_positive() && ours.shares.is_empty();
        self.evidence.has_fall |= fall.is_positive();
        self.evidence.has_rise |= owing > after.stated || (was_closed_unlisted && owing.is_positive());

        if lowered.is_positive() || fall.is_positive() || due.is_some() {
            let list = if lowered.is_positive() && after.balance == Cents::ZERO { List::Paid } else { List::Changed };
            let stops = self.count_stop(&ours.invoice, lowered);
            self.preview.add(list, subject, -lowered, || describe(before, after, due) + stops);
        } else if restored == Cents::ZERO && (owing > after.stated || (was_closed_unlisted && owing.is_positive())) {
            self.preview.add(List::Skipped, subject, Cents::ZERO, || {
                format!(
                    "The file shows {owing} owing, but it had come down to {}. An import never raises a balance.",
                    after.balance
                )
            });
        } else if restored == Cents::ZERO {
            self.preview.summary.unchanged += 1;
        }
        if restored.is_positive() {
            self.preview.add(List::Held, subject, restored, || {
                let cause = match (was_closed_unlisted, paid.by_then.is_empty()) {
                    (true, _) => "was taken off when the accounts seemed to have closed it",
                    (false, true) => "was taken off for a payment that has since failed",
                    (false, false) => "was paid through SettleMate, and may have been counted twice",
                };
                format!("The file shows {owing} owing and SettleMate {}: {restored} {cause}.", after.balance)
            });
        }
        let is_confirmed = restored.is_positive() && self.decisions.is_current;
        if after != before || ours.stated.is_none() || due.is_some() || is_confirmed {
            self.plan.news.push((ours.invoice.id.clone(), News::Owes { owing, due, is_confirmed }));
        }
    }

    /// What to add to a line's reason, if lowering the invoice leaves no room for a debit.
    pub(super) fn count_stop(&mut self, invoice: &Invoice, lowered: Cents) -> &'static str {
        let stops = invoice.pending_cents.is_positive() && lowered > invoice.collectable();
        self.preview.summary.stops += i64::from(stops);
        if stops { " Its debit or plan is stopped, unless the bank already has it." } else { "" }
    }

    pub(super) fn add_invoices(&mut self, unknown: &[usize], age: Age) {
        let export = self.export;
        for (index, theirs) in unknown.iter().filter_map(|&index| Some((index, export.invoices.get(index)?))) {
            let subject = self.subject(theirs.line, &theirs.number, theirs.customer);
            if theirs.owing == Cents::ZERO {
                self.preview.summary.already_paid += 1;
            } else if age == Age::Current {
                self.preview.add(List::New, subject, theirs.owing, || format!("Due {}.", long_date(theirs.due)));
            } else {
                let reason = || "It is not here, and may have been paid since this file was exported.".to_owned();
                self.preview.add(List::Held, subject, theirs.owing, reason);
                if !self.decisions.is_current {
                    continue;
                }
            }
            self.preview.summary.new_invoices += i64::from(theirs.owing.is_positive());
            self.plan.added.push(index);
        }
    }

    async fn changed_hands(
        &mut self,
        theirs: &importer::Invoice,
        ours: &Invoice,
    ) -> Result<settlemate_domain::Refusal> {
        let our_name = present(self.db.customer(&ours.customer_id).await?)?.name;
        let their_name = &present(self.export.customers.get(theirs.customer))?.name;
        Ok(conflict(format!(
            "Line {}: invoice {} is for \"{their_name}\" in the file, but for \"{our_name}\" in SettleMate. Nothing was \
             imported. If they are one customer, make the names agree; if not, void the invoice in SettleMate.",
            theirs.line, theirs.number
        )))
    }
}

/// Whether the file has a row with just this number and customer.
fn is_claimed(Tracked { invoice, .. }: &Tracked, claims: &Claims<'_>) -> bool {
    claims.contains(&(invoice.number.to_lowercase(), invoice.customer_id.as_str()))
}

/// Ours with the same number or, where a spreadsheet has dropped leading zeros, the same customer and total or date.
fn same_invoice<'t>(
    theirs: &importer::Invoice,
    customer_id: Option<&str>,
    alike: &'t [Tracked],
    claims: &Claims<'_>,
) -> Option<&'t Tracked> {
    let is_their_customer = |ours: &Tracked| Some(ours.invoice.customer_id.as_str()) == customer_id;
    let exact = || alike.iter().filter(|ours| ours.invoice.number.to_lowercase() == theirs.number.to_lowercase());
    let lost_zeros = |ours: &&Tracked| {
        let Invoice { amount_cents, due_date, issued_on, .. } = ours.invoice;
        let is_same_debt = amount_cents == theirs.total
            || due_date == theirs.due
            || (issued_on.is_some() && issued_on == theirs.issued);
        is_their_customer(ours) && is_same_debt && !is_claimed(ours, claims)
    };
    (exact().find(|ours| is_their_customer(ours)))
        .or_else(|| exact().find(|ours| !ours.invoice.is_void && !is_claimed(ours, claims)))
        .or_else(|| alike.iter().find(lost_zeros))
}

fn describe(before: Standing, after: Standing, due: Option<Date>) -> String {
    let (lowered, fall) = (before.balance - after.balance, before.stated - after.stated);
    let money = match (lowered.is_positive(), after.balance.is_positive()) {
        (true, true) => Some(format!("Down from {} to {}.", before.balance, after.balance)),
        (true, false) => {
            Some(format!("Down from {} to nothing: paid, credited or voided in the accounts.", before.balance))
        }
        (false, _) if fall.is_positive() => {
            Some(format!("The accounts now show {fall} that was already counted here."))
        }
        (false, _) => None,
    };
    let date = due.map(|due| format!("Now due {}.", long_date(due)));
    money.into_iter().chain(date).collect::<Vec<String>>().join(" ")
}

fn sentence(reason: &str) -> String {
    let mut characters = reason.chars();
    characters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(characters).chain(['.']).collect()
}
