//! Which customer and invoices a bank credit is for, by number, name and amount. It only suggests.

mod recorded;
mod sharing;

use std::collections::{BTreeMap, HashMap};

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::{BankLine, BankLineState as State, Payment, Payout};
use settlemate_domain::calendar::days_between;
use settlemate_domain::id::{BankLineId, CustomerId, InvoiceId};
use settlemate_store::{MatchCandidate, Unidentified};

pub(super) use self::recorded::{BANKED_WITHIN_DAYS, days_from};
use super::divided;
use super::text::{Named, is_digits, kept_part, name_words, names, number_key, payer, words};

/// The most days between a payout, or a transfer that the owner typed in, and its line on a statement.
pub(super) const DAYS_APART: i16 = 7;
/// How many of a customer's oldest invoices are tried, in every combination, against an amount.
const COMBINED: usize = 12;
/// The most words in an invoice number, as in `INV-2027-A-14`.
const NUMBER_WORDS: usize = 6;

/// What credits are matched against. Each match uses up what it matched, so two credits never claim one thing.
pub(super) struct Matcher {
    /// The invoices that a credit could be for, oldest first.
    invoices: Vec<MatchCandidate>,
    customers: HashMap<CustomerId, Debtor>,
    /// Indexes into `invoices`, by the whole number and by its last part alone. Like `by_balance`, it has only the keys
    /// that occur in some credit.
    by_number: HashMap<String, Vec<usize>>,
    by_balance: HashMap<Cents, Vec<usize>>,
    /// Customers' ids by the last word of their name, and by what a bank keeps of it.
    by_word: HashMap<String, Vec<CustomerId>>,
    payouts: Vec<Payout>,
    /// The customers that each payer has paid for, other than itself.
    by_payer: HashMap<String, Vec<CustomerId>>,
    /// The payments that the owner recorded for a line, by the line's id.
    recorded: HashMap<BankLineId, Vec<Payment>>,
    /// By customer, money that the imported accounts show as paid and that no known payment explains.
    unidentified: HashMap<CustomerId, Vec<Unidentified>>,
}

/// The records in the books that credits are matched against.
pub(super) struct OpenItems {
    /// Each customer's id and name.
    pub customers: Vec<(CustomerId, String)>,
    pub invoices: Vec<MatchCandidate>,
    pub payouts: Vec<Payout>,
    pub by_hand: Vec<Payment>,
    pub receipts: Vec<Unidentified>,
    /// The text of each credit that the owner has confirmed, and its customer's id.
    pub confirmed: Vec<(String, CustomerId)>,
}

struct Debtor {
    name: String,
    words: Vec<String>,
    invoices: Vec<usize>,
}

/// What a credit's text says of one customer.
#[derive(Default)]
struct Evidence {
    named: Named,
    numbered: Vec<usize>,
    /// Where in the text those numbers end.
    places: Vec<usize>,
    /// Whether an invoice number cannot have matched by chance: it has its letters, or follows "inv".
    is_sure_of_number: bool,
    has_long_number: bool,
}

struct Finding {
    /// The higher, the better the evidence.
    rank: (u8, Named),
    state: State,
    customer_id: CustomerId,
    invoices: Vec<usize>,
    why: String,
}

impl Finding {
    /// Whether the match accounts for the whole amount.
    fn is_exact(&self) -> bool {
        self.rank.0 >= 6
    }
}

fn is_near(first: Date, second: Date) -> bool {
    days_between(first, second).abs() <= DAYS_APART.into()
}

/// The balances that add up to `amount`: a single one, or else a run from the first, or else any combination of the
/// first [`COMBINED`].
fn adding_up(balances: &[(usize, Cents)], amount: Cents) -> Option<Vec<usize>> {
    if let Some((index, _)) = balances.iter().find(|(_, balance)| *balance == amount) {
        return Some(vec![*index]);
    }
    let mut sum = Cents::ZERO;
    let in_a_row = balances.iter().position(|(_, balance)| {
        sum += *balance;
        sum == amount
    });
    if let Some(last) = in_a_row {
        return Some(balances.iter().map(|(index, _)| *index).take(last + 1).collect());
    }
    let picked = |picks: u32| balances.iter().take(COMBINED).zip(0..).filter(move |(_, bit)| picks >> bit & 1 == 1);
    let is_it = |picks: &u32| picked(*picks).map(|((_, balance), _)| *balance).sum::<Cents>() == amount;
    let picks = (1..1_u32 << balances.len().min(COMBINED)).find(is_it)?;
    Some(picked(picks).map(|((index, _), _)| *index).collect())
}

/// Each run of words that could be an invoice number, and where it starts.
fn numbers_in(text: &[String]) -> impl Iterator<Item = (usize, &[String])> {
    let runs = (1..=NUMBER_WORDS).flat_map(|length| text.windows(length).enumerate());
    runs.filter(|(_, run)| run.iter().any(|word| is_digits(word)))
}

impl Matcher {
    /// Indexes the books for matching `lines`.
    pub fn new(
        lines: &[BankLine],
        OpenItems { customers, invoices, payouts, by_hand, receipts, confirmed }: OpenItems,
    ) -> Self {
        let debtor =
            |(id, name): (CustomerId, String)| (id, Debtor { words: name_words(&name), name, invoices: Vec::new() });
        let mut customers: HashMap<CustomerId, Debtor> = customers.into_iter().map(debtor).collect();
        let mut by_word: HashMap<String, Vec<CustomerId>> = HashMap::new();
        for (id, debtor) in &customers {
            for key in debtor.words.last().cloned().into_iter().chain([kept_part(&debtor.words)]) {
                by_word.entry(key).or_default().push(id.clone());
            }
        }
        let (mut by_number, mut by_balance) =
            (HashMap::<String, Vec<usize>>::new(), HashMap::<Cents, Vec<usize>>::new());
        for line in lines {
            by_number.extend(numbers_in(&words(&line.description)).map(|(_, run)| (number_key(run), Vec::new())));
            by_balance.insert(line.amount_cents, Vec::new());
        }
        for (index, invoice) in invoices.iter().enumerate() {
            let number = words(&invoice.number);
            by_number.entry(number_key(&number)).and_modify(|found| found.push(index));
            if let [_, .., last] = number.as_slice() {
                by_number.entry(number_key(std::slice::from_ref(last))).and_modify(|found| found.push(index));
            }
            by_balance.entry(invoice.balance_cents).and_modify(|found| found.push(index));
            customers.entry(invoice.customer_id.clone()).and_modify(|debtor| debtor.invoices.push(index));
        }
        let mut unidentified: HashMap<CustomerId, Vec<Unidentified>> = HashMap::new();
        receipts
            .into_iter()
            .for_each(|receipt| unidentified.entry(receipt.customer_id.clone()).or_default().push(receipt));
        let mut by_payer: HashMap<String, Vec<CustomerId>> = HashMap::new();
        for (text, id) in confirmed {
            let is_another = customers.get(&id).is_some_and(|it| names(&name_words(&text), &it.words) == Named::No);
            if let Some(ids) = payer(&text).filter(|_| is_another).map(|payer| by_payer.entry(payer).or_default())
                && !ids.contains(&id)
            {
                ids.push(id);
            }
        }
        let recorded = HashMap::new();
        let matcher =
            Self { invoices, customers, by_number, by_balance, by_word, payouts, by_payer, recorded, unidentified };
        Self { recorded: matcher.pair_with_recorded(lines, &by_hand), ..matcher }
    }

    /// The customers whom a line could be from, with the best evidence last.
    fn findings(&self, line: &BankLine) -> Vec<Finding> {
        self.weigh_all(line, &self.evidence(line))
    }

    fn weigh_all(&self, line: &BankLine, evidence: &BTreeMap<&CustomerId, Evidence>) -> Vec<Finding> {
        let mut findings: Vec<Finding> = evidence.iter().filter_map(|(id, it)| self.weigh(line, id, it)).collect();
        findings.sort_by_key(|finding| finding.rank);
        findings
    }

    /// Matches a line, and returns it with its suggestion. A line that is several payments becomes a line for each.
    pub fn judge(&mut self, line: &BankLine) -> Vec<BankLine> {
        let evidence = self.evidence(line);
        let findings = self.weigh_all(line, &evidence);
        let shares = if findings.iter().any(Finding::is_exact) { Vec::new() } else { self.shares(line, &evidence) };
        let is_a_customers = !shares.is_empty() || findings.iter().any(|finding| finding.state == State::Likely);
        if let Some((payout_id, why)) = self.payout(line, is_a_customers) {
            return vec![BankLine { state: State::Payout, why: why.to_owned(), payout_id, ..line.undecided() }];
        }
        if let Some(payments) = self.recorded.remove(&line.id) {
            let parts = divided(line, &Vec::from_iter(payments.iter().map(|payment| payment.amount_cents)));
            let recorded = |(part, payment): (BankLine, Payment)| BankLine {
                state: State::Recorded,
                why: format!("It is {}, which you recorded.", payment.in_words()),
                customer_id: Some(payment.customer_id),
                recorded_as: Some(payment.id),
                ..part
            };
            return parts.into_iter().zip(payments).map(recorded).collect();
        }
        if shares.is_empty() {
            return vec![self.suggest(line, findings)];
        }
        let (customer_ids, amounts): (Vec<CustomerId>, Vec<Cents>) = shares.into_iter().unzip();
        let judge_part = |(part, customer_id): (BankLine, CustomerId)| {
            let part = BankLine { customer_id: Some(customer_id), ..part };
            self.suggest(&part, self.findings(&part))
        };
        divided(line, &amounts).into_iter().zip(customer_ids).map(judge_part).collect()
    }

    fn suggest(&mut self, line: &BankLine, mut findings: Vec<Finding>) -> BankLine {
        let blank = line.undecided();
        // A credit that names one customer and another's invoice is never marked as recorded without the owner
        // confirming it.
        if let [others @ .., best] = findings.as_mut_slice()
            && (best.state, best.rank.1) == (State::Recorded, Named::No)
            && others.iter().any(|other| other.rank.1 > Named::Partly)
        {
            best.state = State::Possible;
        }
        let finding = match (findings.pop(), findings.pop()) {
            (Some(best), Some(next)) if best.rank == next.rank => {
                let [best, next] = [best, next].map(|it| self.customers.get(&it.customer_id).map_or("", |it| &it.name));
                return BankLine {
                    state: State::Unmatched,
                    why: format!("It could be from {best} or {next}."),
                    ..blank
                };
            }
            (best, _) => best.or_else(|| self.by_amount_alone(line)),
        };
        let Some(Finding { state, customer_id, invoices, why, .. }) = finding else {
            return BankLine { state: State::Unmatched, why: "No invoice or customer fits it.".to_owned(), ..blank };
        };
        let invoice_ids: Vec<InvoiceId> = self.each(&invoices).map(|(_, invoice)| invoice.id.clone()).collect();
        match state {
            State::Likely => self.use_up(&invoices, line.amount_cents),
            State::Recorded => self.use_up_unidentified(&customer_id, &invoice_ids, line),
            _ => {}
        }
        BankLine { state, why, customer_id: Some(customer_id), invoice_ids, ..blank }
    }

    fn each<'a>(&'a self, indexes: &'a [usize]) -> impl Iterator<Item = (usize, &'a MatchCandidate)> + Clone {
        indexes.iter().filter_map(|index| Some((*index, self.invoices.get(*index)?)))
    }

    fn use_up(&mut self, indexes: &[usize], mut amount: Cents) {
        for index in indexes {
            if let Some(invoice) = self.invoices.get_mut(*index) {
                let share = amount.min(invoice.balance_cents);
                invoice.balance_cents -= share;
                amount -= share;
            }
        }
    }

    fn use_up_unidentified(&mut self, customer_id: &CustomerId, invoice_ids: &[InvoiceId], line: &BankLine) {
        let mut amount = line.amount_cents;
        let theirs = self.unidentified.get_mut(customer_id).into_iter().flatten().filter(|it| it.date >= line.date);
        let (placed, spare): (Vec<&mut Unidentified>, Vec<&mut Unidentified>) =
            theirs.partition(|it| it.invoice_id.is_some());
        let placed = placed.into_iter().filter(|it| it.invoice_id.as_ref().is_some_and(|id| invoice_ids.contains(id)));
        placed.chain(spare).for_each(|receipt| amount -= receipt.amount_cents.take(amount));
    }

    /// The unidentified money that the accounts have shown as paid since this line's date: the amount on each of these
    /// invoices that has any, and the amount that is on no invoice.
    fn shown(&self, line: &BankLine, customer_id: &CustomerId, indexes: &[usize]) -> (Vec<(usize, Cents)>, Cents) {
        let mut by_invoice: HashMap<Option<&InvoiceId>, Cents> = HashMap::new();
        for receipt in self.unidentified.get(customer_id).into_iter().flatten().filter(|it| it.date >= line.date) {
            *by_invoice.entry(receipt.invoice_id.as_ref()).or_default() += receipt.amount_cents;
        }
        let shown = self.each(indexes).filter_map(|(index, it)| Some((index, *by_invoice.get(&Some(&it.id))?)));
        (shown.filter(|(_, amount)| amount.is_positive()).collect(), by_invoice.get(&None).copied().unwrap_or_default())
    }

    fn payout(&mut self, line: &BankLine, is_a_customers: bool) -> Option<(Option<String>, &'static str)> {
        let text = words(&line.description);
        let says_pinch = text.iter().any(|word| matches!(word.as_str(), "pinch" | "getpinch"));
        let quotes = |payout: &Payout| {
            let reference = words(payout.reference.as_deref().unwrap_or_default()).concat();
            !reference.is_empty() && text.concat().contains(&reference)
        };
        let is_it = |payout: &Payout| {
            payout.amount_cents == line.amount_cents && payout.date <= line.date && is_near(payout.date, line.date)
        };
        match self.payouts.iter().position(|payout| is_it(payout) && (says_pinch || quotes(payout) || !is_a_customers))
        {
            Some(at) => {
                Some((Some(self.payouts.remove(at).id), "It is a payout from Pinch, whose payments are in the books."))
            }
            None if says_pinch && !is_a_customers => {
                Some((None, "It is from Pinch, but SettleMate has no payout of that amount and date."))
            }
            _ => None,
        }
    }

    fn evidence(&self, line: &BankLine) -> BTreeMap<&CustomerId, Evidence> {
        let mut found: BTreeMap<&CustomerId, Evidence> = BTreeMap::new();
        let text = words(&line.description);
        for (start, run) in numbers_in(&text) {
            let before = start.checked_sub(1).and_then(|before| text.get(before));
            let is_sure = run.len() > 1 || before.is_some_and(|word| matches!(word.as_str(), "inv" | "invoice"));
            for (index, invoice) in self.each(self.by_number.get(&number_key(run)).map_or(&[], Vec::as_slice)) {
                let evidence = found.entry(&invoice.customer_id).or_default();
                evidence.is_sure_of_number |= is_sure;
                evidence.has_long_number |= run.concat().len() >= 3;
                evidence.numbered.push(index);
                evidence.places.push(start + run.len());
            }
        }
        let text = name_words(&line.description);
        let starts = (0..text.len()).filter_map(|start| text.get(start..)).map(kept_part);
        for id in text.iter().cloned().chain(starts).filter_map(|key| self.by_word.get(&key)).flatten() {
            let named = self.customers.get(id).map_or(Named::No, |debtor| names(&text, &debtor.words));
            if named != Named::No {
                found.entry(id).or_default().named = named;
            }
        }
        // The customers that this payer has paid for before count only if the text identifies no customer.
        let is_said =
            self.by_payer.is_empty() || found.values().any(|it| it.is_sure_of_number || it.named > Named::Partly);
        let paid_for = (!is_said).then(|| self.by_payer.get(&payer(&line.description)?)).flatten();
        for id in paid_for.into_iter().flatten() {
            let evidence = found.entry(id).or_default();
            evidence.named = evidence.named.max(Named::Remembered);
        }
        // A part of a split credit stays with the customer that it was split off for.
        let own = line.customer_id.as_ref().filter(|id| line.part_of.is_some() && found.contains_key(id));
        found.retain(|id, _| own.is_none_or(|own| own == *id));
        for evidence in found.values_mut() {
            evidence.numbered.sort_unstable();
            evidence.numbered.dedup();
            evidence.places.sort_unstable();
            evidence.places.dedup();
        }
        found
    }

    fn weigh(&self, line: &BankLine, customer_id: &CustomerId, evidence: &Evidence) -> Option<Finding> {
        let (amount, is_named) = (line.amount_cents, evidence.named != Named::No);
        let found = |rank: u8, state: State, invoices: Vec<usize>, why: String| {
            Some(Finding { rank: (rank, evidence.named), state, customer_id: customer_id.to_owned(), invoices, why })
        };
        let is_open = |(_, invoice): &(usize, &MatchCandidate)| invoice.balance_cents.is_positive();
        let is_sure = evidence.is_sure_of_number || is_named;

        let numbered: Vec<usize> = self.each(&evidence.numbered).filter(is_open).map(|(index, _)| index).collect();
        let recorded = |rank: u8, invoices: Vec<usize>| {
            let place = if invoices.is_empty() { String::new() } else { format!(" on {}", self.listed(&invoices)) };
            found(rank, State::Recorded, invoices, format!("Your accounts already show it as paid{place}."))
        };
        let covering = |(shown, spare): (Vec<(usize, Cents)>, Cents)| {
            let is_enough = shown.iter().map(|(_, part)| *part).sum::<Cents>() + spare >= amount;
            is_enough.then(|| Vec::from_iter(shown.into_iter().map(|(index, _)| index)))
        };
        if let Some(paid) =
            covering(self.shown(line, customer_id, &evidence.numbered)).filter(|it| is_sure && !it.is_empty())
        {
            return recorded(9, paid);
        }
        if let Some(exact) = self.adding_up_to(&numbered, amount).filter(|_| is_sure || evidence.has_long_number) {
            let why = format!("It names {}, and the amount agrees.", self.listed(&exact));
            return found(8, State::Likely, exact, why);
        }
        let paid = self.each(&evidence.numbered).find(|it| !is_open(it)).map(|(_, invoice)| invoice);
        // Nobody pays an invoice before it is written.
        let was_issued = |(_, invoice): &(usize, &MatchCandidate)| invoice.issued_on.is_none_or(|day| day <= line.date);
        let theirs = self.each(&self.customers.get(customer_id)?.invoices);
        let open: Vec<usize> = theirs.clone().filter(is_open).filter(was_issued).map(|(index, _)| index).collect();
        if is_sure && !numbered.is_empty() && (evidence.is_sure_of_number || self.adding_up_to(&open, amount).is_none())
        {
            let owing: Cents = self.each(&numbered).map(|(_, invoice)| invoice.balance_cents).sum();
            let why = format!("It names {}, with {owing} owing.", self.listed(&numbered));
            return found(5, State::Likely, numbered, why);
        }
        if let Some(paid) = paid.filter(|_| evidence.is_sure_of_number) {
            let why = format!("It names invoice {}, which is paid already. They may have paid twice.", paid.number);
            return found(
                4,
                if open.is_empty() { State::Possible } else { State::Likely },
                evidence.numbered.clone(),
                why,
            );
        }
        if !is_named {
            return None;
        }
        let issued: Vec<usize> = theirs.filter(was_issued).map(|(index, _)| index).collect();
        let (mut shown, spare) = self.shown(line, customer_id, &issued);
        shown.reverse();
        // Someone who pays the same each month has many paid invoices that fit. Only the latest can come before an open one.
        let exact = self.adding_up_to(&open, amount);
        let is_paid_alike =
            |(_, it): &(usize, &MatchCandidate)| it.amount_cents == amount && !it.balance_cents.is_positive();
        let latest = self.each(&issued).filter(is_paid_alike).map(|(index, _)| index).last();
        if let Some(latest) = latest.filter(|_| exact.is_some()) {
            shown.retain(|&(index, _)| index >= latest);
        }
        if let Some(paid) = adding_up(&shown, amount).or_else(|| adding_up(&shown, amount - spare)) {
            return recorded(7, paid);
        }
        let name =
            if evidence.named == Named::Remembered { "This payer has paid for them before" } else { "The name agrees" };
        if let Some(exact) = exact {
            let why = format!("{name}, and the amount is that of {}.", self.listed(&exact));
            return found(6, State::Likely, exact, why);
        }
        if let Some(part_paid) = covering(self.shown(line, customer_id, &open)) {
            return recorded(3, part_paid);
        }
        let state = if evidence.named > Named::Partly && !open.is_empty() { State::Likely } else { State::Possible };
        found(
            if open.is_empty() { 1 } else { 2 },
            state,
            Vec::new(),
            format!("{name}, but no invoice has that amount."),
        )
    }

    fn by_amount_alone(&self, line: &BankLine) -> Option<Finding> {
        let fits = |(_, invoice): &(usize, &MatchCandidate)| {
            invoice.balance_cents == line.amount_cents && invoice.issued_on.is_none_or(|day| day <= line.date)
        };
        let mut fitting = self.each(self.by_balance.get(&line.amount_cents)?).filter(fits);
        let (index, invoice) = fitting.next().filter(|_| fitting.next().is_none())?;
        Some(Finding {
            rank: (0, Named::No),
            // Whole dollars agree by chance too often.
            state: if line.amount_cents.0 % 100 == 0 { State::Possible } else { State::Likely },
            customer_id: invoice.customer_id.clone(),
            invoices: vec![index],
            why: format!("Only the amount agrees: it is what is owing on invoice {}, and on no other.", invoice.number),
        })
    }

    fn adding_up_to(&self, indexes: &[usize], amount: Cents) -> Option<Vec<usize>> {
        adding_up(&Vec::from_iter(self.each(indexes).map(|(index, it)| (index, it.balance_cents))), amount)
    }

    fn listed(&self, indexes: &[usize]) -> String {
        let numbers: Vec<&str> = self.each(indexes).map(|(_, invoice)| invoice.number.as_str()).collect();
        match numbers.as_slice() {
            [only] => format!("invoice {only}"),
            [first, .., last] if numbers.len() > 5 => format!("{} invoices, from {first} to {last}", numbers.len()),
            [rest @ .., last] => format!("invoices {} and {last}", rest.join(", ")),
            [] => String::new(),
        }
    }
}
