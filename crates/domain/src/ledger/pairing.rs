//! Finds which of the linked accounts' receipts are payments that are here already, so that none counts twice.
//!
//! A receipt is paired by its reference, or else by its amount and date. Where that is unclear the owner is asked, and
//! until they answer both count, which is the smaller debt.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::RangeInclusive;

use jiff::civil::Date;
use sha2::{Digest, Sha256};

use super::book::{Book, PaymentAt};
use super::linked::Linked;
use super::{LineKind, QuestionLine};
use crate::Cents;
use crate::accounting::{Link, Mirror, Receipt, RecordKind};
use crate::books::{Claim, PaymentKind};
use crate::calendar::days_between;

/// The days from a payment to its receipt. A debit may have been entered on the day that Pinch paid it out.
const NEAR: RangeInclusive<i64> = -5..=10;
/// The same, for a receipt that is worth asking about.
const POSSIBLE: RangeInclusive<i64> = -5..=31;

/// For each receipt in turn, the payments here that it is, and how much of it each is.
pub(super) type Attribution = Vec<Vec<(PaymentAt, Cents)>>;

/// A payment that did not come from the accounts, with any goodwill for its refunds.
struct Held {
    lead: PaymentAt,
    members: Vec<PaymentAt>,
    origin: Origin,
    /// How much of it the accounts have.
    shown: Cents,
    /// How much of that is an overpayment which SettleMate entered.
    overpaid: Cents,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    /// Recorded by the owner, or from a bank statement.
    Recorded,
    /// Collected by Pinch before the link.
    Earlier,
    /// Collected since, so that SettleMate enters it in the accounts itself.
    Posted,
}

/// A receipt that no payment here accounts for.
struct Candidate<'a> {
    index: usize,
    receipt: &'a Receipt<'a>,
    /// The part that is still unaccounted for.
    left: Cents,
    /// Whether this is the first that has been seen of it.
    is_new: bool,
}

impl Book<'_> {
    /// Pairs the receipts, asks about those that are unclear, and notes how much of each payment the accounts count.
    pub(super) fn attribute(
        &mut self,
        mirror: &Mirror,
        receipts: &[Receipt<'_>],
        linked: &Linked<'_>,
        was_asked: &HashSet<String>,
    ) -> Attribution {
        let mut held = self.held(mirror);
        let mut by_id: HashMap<String, usize> = HashMap::new();
        for (index, Held { members, .. }) in held.iter().enumerate() {
            by_id.extend(members.iter().map(|&at| (self.payment(at).id.to_string(), index)));
        }
        let seen: HashSet<&str> = mirror.links.iter().map(|link| link.external_id.as_str()).collect();
        let (mut attribution, mut candidates) = (Attribution::new(), Vec::<Candidate<'_>>::new());
        for (index, receipt) in receipts.iter().enumerate() {
            let (parts, mut left) = (attribution.push_mut(Vec::new()), receipt.amount);
            for (id, amount) in &receipt.ours {
                let Some(held) = by_id.get(&**id).and_then(|&index| held.get_mut(index)) else { continue };
                // What the owner has reversed here is still money if the accounts have it. A bounced debit is not.
                let most = self.payment(held.lead).received_cents - held.shown;
                let part = left.take(if held.origin == Origin::Recorded { most.min(*amount) } else { *amount });
                held.shown += part;
                if receipt.is_referenced && receipt.document.kind == RecordKind::Overpayment {
                    held.overpaid += part;
                }
                parts.push((held.lead, part));
            }
            if left.is_positive() && receipt.is_itemised() {
                candidates.push(Candidate { index, receipt, left, is_new: !seen.contains(receipt.id.as_str()) });
            }
        }

        let decided: HashSet<(&str, &str)> =
            mirror.links.iter().map(|link| (link.external_id.as_str(), link.record_id.as_str())).collect();
        let pairing = Pairing { linked, decided, was_asked };
        for held in &mut held {
            for position in pairing.sure(self, held, &candidates) {
                let Some(Candidate { index, receipt, left, .. }) = candidates.get_mut(position) else { continue };
                let (part, id) = (std::mem::take(left), self.payment(held.lead).id.clone());
                self.link(receipt.document, &receipt.id, &id, part);
                held.shown += part;
                attribution.get_mut(*index).into_iter().for_each(|parts| parts.push((held.lead, part)));
            }
        }
        for held in &held {
            let line = pairing.unclear(self, held, &candidates);
            self.questions.extend(line);
            self.count(held);
        }
        attribution
    }

    /// The payments that did not come from the accounts, earliest first.
    fn held(&self, mirror: &Mirror) -> Vec<Held> {
        let all = self.payments_where(|payment| !payment.is_from_accounts());
        let mut rest: HashMap<&str, PaymentAt> = all.iter().map(|&at| (&*self.payment(at).id, at)).collect();
        let new = |members: Vec<PaymentAt>, origin: Origin| {
            Some(Held { lead: *members.first()?, members, origin, shown: Cents::ZERO, overpaid: Cents::ZERO })
        };
        let mut held: Vec<Held> = Vec::new();
        for collection in &mirror.collections {
            let members = collection.payment_ids.iter().filter_map(|id| rest.remove(&**id)).collect();
            held.extend(new(members, if collection.is_earlier { Origin::Earlier } else { Origin::Posted }));
        }
        held.extend(rest.into_values().filter_map(|at| new(vec![at], Origin::Recorded)));
        held.sort_by_key(|held| (self.payment(held.lead).debit_date, held.lead));
        held
    }

    /// What the accounts lack of a payment.
    fn lacking(&self, held: &Held) -> Cents {
        held.members.iter().map(|&at| self.payment(at).value()).sum::<Cents>() - held.shown
    }

    fn count(&mut self, held: &Held) {
        let mut left = held.shown;
        for &at in &held.members {
            let payment = self.payment_mut(at);
            (payment.counted_cents, payment.unreversed_cents) = (left.take(payment.value()), Cents::ZERO);
            payment.shown_on = None;
        }
        self.payment_mut(held.lead).unreversed_cents = left;
    }

    /// Records the answer about a receipt, which the next mirror then follows.
    pub(super) fn settle_same_money(&mut self, line: &QuestionLine, is_same: bool) {
        if let [record_id, document_id, external_id] = Vec::from_iter(line.subject.split(' ')).as_slice() {
            self.links.push(Link {
                document_id: (*document_id).to_owned(),
                external_id: (*external_id).to_owned(),
                record_id: (*record_id).to_owned(),
                paired_cents: if is_same { line.amount_cents } else { Cents::ZERO },
            });
        }
    }
}

struct Pairing<'a> {
    linked: &'a Linked<'a>,
    /// The ids of each receipt and payment that have been paired, or said to be different.
    decided: HashSet<(&'a str, &'a str)>,
    was_asked: &'a HashSet<String>,
}

impl Pairing<'_> {
    /// The candidates that could be this payment, with their positions and the days from it.
    fn near<'a>(
        &self,
        book: &Book<'_>,
        held: &Held,
        candidates: &'a [Candidate<'a>],
    ) -> Vec<(usize, &'a Candidate<'a>, i64)> {
        let payment = book.payment(held.lead);
        if payment.claim() != Claim::Paid || !(book.lacking(held).is_positive() || held.overpaid.is_positive()) {
            return Vec::new();
        }
        // Money that came with a re-addressed invoice is dated by its move.
        let is_undated = payment.kind == PaymentKind::Moved;
        let days = |it: &Candidate<'_>| if is_undated { 0 } else { days_between(payment.debit_date, it.receipt.date) };
        let fits = |(_, it, days): &(usize, &Candidate<'_>, i64)| {
            it.left.is_positive()
                && POSSIBLE.contains(days)
                && it.receipt.is_money() == payment.kind.is_money()
                && !self.decided.contains(&(it.receipt.id.as_str(), &payment.id))
        };
        let all = candidates.iter().enumerate().map(|(position, it)| (position, it, days(it)));
        let mut near: Vec<(usize, &Candidate<'_>, i64)> = all.filter(fits).collect();
        near.sort_by_key(|&(.., days)| days.abs());
        near
    }

    /// Whether a receipt is on an invoice that the payment is or was on.
    fn shares_an_invoice(&self, book: &Book<'_>, held: &Held, receipt: &Receipt<'_>) -> bool {
        let credited = receipt.document.allocations.iter().map(|allocation| &allocation.document_id);
        let mut invoices = credited.chain([&receipt.document.id]).filter_map(|id| self.linked.get(id.as_str()));
        invoices.any(|invoice| book.invoices_under(held.lead).contains(invoice))
    }

    fn is_its_amount(book: &Book<'_>, held: &Held, amount: Cents) -> bool {
        amount == book.lacking(held) || (held.shown == Cents::ZERO && amount == book.payment(held.lead).received_cents)
    }

    /// The positions of the receipts that are plainly this payment: one of its amount, or those of one day that add up
    /// to it. Which of several equal ones is taken changes no balance.
    fn sure(&self, book: &Book<'_>, held: &Held, candidates: &[Candidate<'_>]) -> Vec<usize> {
        let mut near = self.near(book, held, candidates);
        // SettleMate enters a new collection itself, so a receipt that was there first is other money.
        near.retain(|&(_, it, days)| match held.origin {
            Origin::Posted => it.is_new && days == 0,
            Origin::Recorded | Origin::Earlier => NEAR.contains(&days),
        });
        let mut by_day: BTreeMap<Date, Vec<(usize, &Candidate<'_>, i64)>> = BTreeMap::new();
        near.iter().for_each(|&it| by_day.entry(it.1.receipt.date).or_default().push(it));
        let is_it = |group: &Vec<(usize, &Candidate<'_>, i64)>| {
            Self::is_its_amount(book, held, group.iter().map(|(_, it, _)| it.left).sum())
                && group.iter().any(|&(_, it, days)| days == 0 || self.shares_an_invoice(book, held, it.receipt))
        };
        let mut groups = near.iter().map(|&it| vec![it]).chain(by_day.into_values());
        groups.find(is_it).into_iter().flatten().map(|(position, ..)| position).collect()
    }

    /// The question about the nearest receipt that may be this payment.
    fn unclear(&self, book: &Book<'_>, held: &Held, candidates: &[Candidate<'_>]) -> Option<QuestionLine> {
        let (payment, lacking) = (book.payment(held.lead), book.lacking(held));
        self.near(book, held, candidates).into_iter().find_map(|(_, Candidate { receipt, left, is_new, .. }, days)| {
            let subject = format!("{} {} {}", payment.id, receipt.document.id, receipt.id);
            let id = LineKind::SameMoney.line_id(&format!("{:.16}", hex::encode(Sha256::digest(&subject))));
            let is_its_amount = Self::is_its_amount(book, held, *left);
            let amount = match held.origin {
                Origin::Posted if !is_new && !self.was_asked.contains(&id) => return None,
                Origin::Posted if is_its_amount && NEAR.contains(&days) => *left,
                // Ours was deleted and came back as an overpayment, and the bookkeeper may have entered it again too.
                Origin::Posted if *left == held.overpaid && days == 0 => *left,
                Origin::Recorded | Origin::Earlier if is_its_amount => *left,
                // It may have been entered less its fee, or together with another.
                Origin::Earlier if NEAR.contains(&days) && self.shares_an_invoice(book, held, receipt) => {
                    lacking.min(*left)
                }
                _ => return None,
            };
            let verb = if *left > amount { "includes" } else { "is" };
            let statement = format!("In your accounts, {} {verb} {}.", receipt.in_words(), payment.in_words());
            let today = book.context.today;
            let line = QuestionLine::new(LineKind::SameMoney, &payment.customer_id, &subject, amount, today, statement);
            amount.is_positive().then_some(QuestionLine { id, ..line })
        })
    }
}
