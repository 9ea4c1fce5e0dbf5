//! The ledger as the bookkeeper enters it: a line for each allocation, dated so that a period adds up to what was banked.
//!
//! Money through Pinch is dated by its payout, and anything else by the day that it was entered. Neither date can
//! move, and a correction is a line of its own, so a past period stays as it was.

use std::collections::HashMap;
use std::ops::Range;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use settlemate_domain::Cents;
use settlemate_domain::books::{PaymentKind, PayoutItemKind};
use settlemate_domain::id::InvoiceId;
use settlemate_domain::ledger::{EntryKind, Source};
use settlemate_store::{PaidOutItem, PaymentEntry, PayoutDifference};

/// The digits at the end of an entry's id that count the entries of one event.
const COUNTER_DIGITS: usize = 6;

/// One line of the cashbook.
#[derive(Clone, Debug, Default)]
pub struct CashLine {
    pub id: String,
    pub date: Date,
    pub kind: String,
    pub customer: String,
    /// Empty for money that is on no invoice.
    pub invoice: String,
    pub description: String,
    /// The day that the customer paid.
    pub paid_on: Option<Date>,
    pub amount: Cents,
    /// With GST. An item's fees are on its first line.
    pub fees: Cents,
    /// The line's effect on the bank account.
    pub net: Cents,
    pub payout_id: Option<String>,
    pub pinch_id: Option<String>,
}

impl CashLine {
    /// The GST in the fees. Pinch's fees include it at 10%.
    pub fn gst_on_fees(&self) -> Cents {
        Cents((self.fees.0 + 5 * self.fees.0.signum()) / 11)
    }
}

/// What one event did to one payment.
struct Step<'a> {
    /// The entry that best describes the event: one that moves cash, if there is one.
    lead: &'a PaymentEntry,
    day: Date,
    /// The change in what the payment is worth, and how much of that is money that came or went.
    value: Cents,
    cash: Cents,
    /// The net amount allocated to each invoice, with one of that invoice's entries.
    allocations: Vec<(&'a PaymentEntry, Cents)>,
}

fn is_cash(kind: EntryKind) -> bool {
    matches!(kind, EntryKind::Received | EntryKind::Returned | EntryKind::Refunded)
}

fn is_one_event(first: &PaymentEntry, next: &PaymentEntry) -> bool {
    match first.source {
        // The opening entries are a payment as it stood, and each of its refunds.
        Source::Upgrade => {
            next.source == Source::Upgrade && first.kind != EntryKind::Refunded && next.kind != EntryKind::Refunded
        }
        _ => first.id.get(..first.id.len() - COUNTER_DIGITS).is_some_and(|event| next.id.starts_with(event)),
    }
}

impl<'a> Step<'a> {
    fn of(entries: &'a [PaymentEntry], zone: &TimeZone) -> Option<Self> {
        let worth = |entry: &PaymentEntry| -entry.kind.effect(entry.amount_cents);
        let lead = entries.iter().min_by_key(|entry| (!is_cash(entry.kind), worth(entry) == Cents::ZERO))?;
        let (mut allocations, mut places) = (Vec::<(&PaymentEntry, Cents)>::new(), HashMap::<&InvoiceId, usize>::new());
        for (entry, invoice_id) in entries.iter().filter_map(|entry| Some((entry, entry.invoice_id.as_ref()?))) {
            let change = if entry.kind == EntryKind::Unallocated { -entry.amount_cents } else { entry.amount_cents };
            let place = *places.entry(invoice_id).or_insert(allocations.len());
            match allocations.get_mut(place) {
                Some((_, sum)) => *sum += change,
                None => allocations.push((entry, change)),
            }
        }
        allocations.retain(|(_, sum)| *sum != Cents::ZERO);
        let cash = entries.iter().filter(|entry| is_cash(entry.kind)).map(worth).sum();
        let (day, value) = (zone.to_datetime(lead.created_at).date(), entries.iter().map(worth).sum());
        Some(Self { lead, day, value, cash, allocations })
    }

    /// Whether the owner matched a payout's unknown payment to an invoice. The payout's own line already has the money.
    fn is_a_match(&self) -> bool {
        (self.lead.payment_kind, self.lead.kind, self.lead.source)
            == (PaymentKind::External, EntryKind::Received, Source::Owner)
    }

    fn awaits_a_payout(&self) -> bool {
        let is_direct = self.lead.payment_kind.is_direct() || self.lead.payment_kind == PaymentKind::Moved;
        self.cash != Cents::ZERO && !is_direct && !self.lead.is_sent_directly && !self.is_a_match()
    }

    fn is_behind(&self, item: &PaidOutItem) -> bool {
        self.awaits_a_payout()
            && match PayoutItemKind::of(&item.kind) {
                PayoutItemKind::Settlement => self.lead.kind == EntryKind::Received,
                PayoutItemKind::Dishonour => self.lead.kind == EntryKind::Returned && gross(item) != Cents::ZERO,
                PayoutItemKind::Refund => {
                    (self.lead.kind, self.cash) == (EntryKind::Refunded, gross(item))
                        && item.refunded_at.is_none_or(|at| at == self.lead.created_at)
                }
                PayoutItemKind::Fee | PayoutItemKind::Unfamiliar => false,
            }
    }

    fn kind(&self) -> &'static str {
        match self.lead.kind {
            EntryKind::Allocated | EntryKind::Unallocated => "Reallocation",
            _ if self.is_a_match() => "Reallocation",
            EntryKind::Moved => "Move between customers",
            EntryKind::Adjusted => "Set aside",
            EntryKind::Refunded => "Refund",
            _ if self.awaits_a_payout() && self.cash < Cents::ZERO => "Bounce",
            _ if self.value < Cents::ZERO => "Reversal",
            _ => self.lead.payment_kind.label(),
        }
    }

    /// The step's lines, which come to `total`. Money that is on no invoice has a line of its own.
    fn lines(&self, total: Cents) -> Vec<CashLine> {
        let line = |entry: &PaymentEntry, invoice: Option<&String>, amount: Cents| CashLine {
            id: entry.id.clone(),
            date: self.day,
            kind: self.kind().to_owned(),
            customer: entry.customer_name.clone(),
            invoice: invoice.cloned().unwrap_or_default(),
            description: self.lead.note.clone().unwrap_or_else(|| entry.description.clone()),
            paid_on: Some(entry.paid_on),
            amount,
            pinch_id: entry.pinch_id.clone(),
            ..CashLine::default()
        };
        let rest = total - self.allocations.iter().map(|&(_, amount)| amount).sum();
        let allocated = self.allocations.iter().map(|&(entry, amount)| line(entry, entry.number.as_ref(), amount));
        allocated.chain((rest != Cents::ZERO).then(|| line(self.lead, None, rest))).collect()
    }

    /// The lines of a step that is not part of a payout.
    fn own_lines(&self) -> Vec<CashLine> {
        match self.cash {
            _ if self.is_a_match() => self.lines(Cents::ZERO),
            Cents::ZERO => self.lines(self.value),
            cash => self.lines(cash).into_iter().map(|line| CashLine { net: line.amount, ..line }).collect(),
        }
    }
}

fn gross(item: &PaidOutItem) -> Cents {
    item.total_cents + item.fees_cents
}

fn item_lines(item: &PaidOutItem, steps: &[Step<'_>]) -> Vec<CashLine> {
    // The latest step up to the payout's date, or else the first: we may hear of a payment just after its payout.
    let behind = || steps.iter().filter(|step| step.is_behind(item));
    let step = behind().rfind(|step| step.day <= item.date).or_else(|| behind().next());
    let mut lines = step.map(|step| step.lines(gross(item))).unwrap_or_default();
    if lines.is_empty() {
        let kind = match PayoutItemKind::of(&item.kind) {
            PayoutItemKind::Dishonour => "Bounce".to_owned(),
            _ => item.kind.clone(),
        };
        let customer = item.customer_name.clone().filter(|_| !steps.iter().any(Step::is_a_match)).unwrap_or_default();
        lines.push(CashLine { id: item.id.clone(), kind, customer, amount: gross(item), ..CashLine::default() });
    }
    let mut fees = item.fees_cents;
    let paid_out = |line: CashLine| {
        let (fees, payout_id) = (std::mem::take(&mut fees), Some(item.payout_id.clone()));
        CashLine { date: item.date, fees, net: line.amount - fees, payout_id, pinch_id: item.pinch_id.clone(), ..line }
    };
    lines.into_iter().map(paid_out).collect()
}

fn difference_line(PayoutDifference { payout_id, date, amount_cents, is_return }: &PayoutDifference) -> CashLine {
    let kind = match (is_return, amount_cents.is_positive()) {
        (false, _) => "Unexplained",
        (true, false) => "Payout failed",
        (true, true) => "Payout made after all",
    };
    let (id, amount, payout_id) = (payout_id.clone(), *amount_cents, Some(payout_id.clone()));
    CashLine { id, date: *date, kind: kind.to_owned(), amount, net: amount, payout_id, ..CashLine::default() }
}

/// The cashbook's lines for these days, in order. `entries` are by payment, oldest first.
pub fn lines(
    entries: &[PaymentEntry],
    items: &[PaidOutItem],
    differences: &[PayoutDifference],
    days: &Range<Date>,
    zone: &TimeZone,
) -> Vec<CashLine> {
    let (mut lines, mut by_payment) = (Vec::<CashLine>::new(), HashMap::<&str, Vec<Step<'_>>>::new());
    for event in entries.chunk_by(|first, next| first.payment_id == next.payment_id && is_one_event(first, next)) {
        let Some(step) = Step::of(event, zone) else { continue };
        if days.contains(&step.day) && !step.awaits_a_payout() {
            lines.extend(step.own_lines());
        }
        by_payment.entry(&step.lead.payment_id).or_default().push(step);
    }
    for item in items {
        let steps = item.payment_id.as_deref().and_then(|id| by_payment.get(id));
        lines.extend(item_lines(item, steps.map_or(&[], Vec::as_slice)));
    }
    lines.extend(differences.iter().map(difference_line));
    lines.sort_by(|first, next| (first.date, &first.payout_id).cmp(&(next.date, &next.payout_id)));
    lines
}
