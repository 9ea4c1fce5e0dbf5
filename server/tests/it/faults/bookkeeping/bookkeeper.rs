//! A bookkeeper who enters things late and out of order, puts them on the wrong invoice, and changes their mind.

use jiff::civil::Date;
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::truth::{Bill, How, Money, Posting, Truth, number};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Export {
    Everything,
    UnpaidOnly,
    /// Everything, for every other trader.
    Filtered(usize),
    /// An aged report, which gives no totals.
    Report,
}

impl Export {
    pub fn covers(self, trader: usize) -> bool {
        !matches!(self, Self::Filtered(half) if trader % 2 != half)
    }

    pub fn lists(self, truth: &Truth, invoice: usize) -> bool {
        self.covers(truth.invoices[invoice].trader)
            && (truth.due(invoice) > 0 || !matches!(self, Self::UnpaidOnly | Self::Report))
    }
}

/// Few amounts, so that different payments and invoices are often equal.
pub fn amount(random: &mut StdRng) -> i64 {
    match random.random_ratio(3, 4) {
        true => *[10_000, 24_200, 30_000, 45_000, 50_000].choose(random).unwrap(),
        false => random.random_range(5_000..90_000),
    }
}

fn dollars(cents: i64) -> String {
    format!("{}{}.{:02}", if cents < 0 { "-" } else { "" }, cents.abs() / 100, cents.abs() % 100)
}

impl Truth {
    pub fn bill(&mut self, trader: usize, total: i64, issued: Date) {
        self.invoices.push(Bill { trader, total, issued, is_void: false });
    }

    /// Puts `cents` of some money on a trader's open invoices in any order, and leaves the rest unapplied.
    fn apply(&mut self, money: usize, trader: usize, mut cents: i64, random: &mut StdRng) {
        let mut invoices = self.invoices_of(trader);
        invoices.shuffle(random);
        if let How::Transfer { invoice: named, .. } = self.money[money].how {
            invoices.sort_by_key(|&invoice| Some(invoice) != named);
        }
        for invoice in invoices.into_iter().map(Some).chain([None]) {
            let part = invoice.map_or(cents, |invoice| cents.min(self.due(invoice)));
            self.postings.extend((part > 0).then_some(Posting { money, trader, invoice, cents: part }));
            cents -= part;
        }
    }

    /// Brings the accounts into line with one payment, or with its bounce or refund.
    pub fn enter(&mut self, money: usize, random: &mut StdRng) {
        let Money { trader, kept, .. } = self.money[money];
        self.postings.retain(|it| it.money != money || it.trader == trader);
        let mut over = self.entered(money) - kept.max(0);
        self.apply(money, trader, (-over).max(0), random);
        for posting in self.postings.iter_mut().rev().filter(|it| it.money == money) {
            let part = over.clamp(0, posting.cents);
            (posting.cents, over) = (posting.cents - part, over - part);
        }
        self.postings.retain(|posting| posting.cents > 0);
    }

    pub fn apply_credits(&mut self, trader: usize, random: &mut StdRng) {
        let unapplied: Vec<Posting> =
            self.postings.extract_if(.., |it| it.trader == trader && it.invoice.is_none()).collect();
        unapplied.into_iter().for_each(|it| self.apply(it.money, trader, it.cents, random));
    }

    /// Does one of the things that an ordinary week does not bring, and names it.
    pub fn tinker(&mut self, today: Date, random: &mut StdRng) -> Option<&'static str> {
        let (trader, other) = (*self.survivors().choose(random)?, *self.survivors().choose(random)?);
        let (invoice, money) =
            (*self.invoices_of(trader).choose(random)?, self.money_of(trader).choose(random).copied());
        let (is_fixed, paid) = (self.traders[trader].gets_goodwill, self.invoices[invoice].total - self.due(invoice));
        Some(match random.random_range(0..20) {
            0..=3 if !is_fixed => {
                // Its payments come off, and are entered again some day.
                self.postings.retain(|it| it.invoice != Some(invoice));
                self.invoices[invoice].is_void = true;
                if random.random() {
                    return Some("void");
                }
                self.bill(trader, self.invoices[invoice].total, today);
                "void and reissue"
            }
            4..=6 if !is_fixed => {
                self.invoices[invoice].total = amount(random).max(paid);
                "edit a total"
            }
            7..=9 => {
                self.postings.retain(|it| Some(it.money) != money);
                self.enter(money?, random);
                "move a payment"
            }
            10..=11 => {
                let money = money.filter(|&it| other != trader && self.posted(|posting| posting.money == it) == 0)?;
                self.apply(money, other, self.money[money].kept.max(0), random);
                "enter a payment for the wrong customer"
            }
            12..=13 => {
                self.money.push(Money { trader, date: today, how: How::CreditNote, kept: amount(random) / 10 });
                self.postings.push(Posting {
                    money: self.money.len() - 1,
                    trader,
                    invoice: None,
                    cents: self.money.last()?.kept,
                });
                "credit note"
            }
            14..=15 => {
                self.traders[trader].name = format!("Trader{trader}x{} Plumbing", random.random_range(0..1_000_000));
                "rename"
            }
            16 => {
                self.traders[trader].email =
                    format!("trader{trader}.{}@example.com", random.random_range(0..1_000_000));
                "change an address"
            }
            17..=18 if other != trader && paid == 0 && !is_fixed && self.invoices_of(trader).len() > 1 => {
                self.invoices[invoice].trader = other;
                "re-address"
            }
            19 if other != trader && is_fixed == self.traders[other].gets_goodwill && self.survivors().len() > 6 => {
                let traders = self.invoices.iter_mut().map(|it| &mut it.trader);
                let traders = traders.chain(self.money.iter_mut().map(|it| &mut it.trader));
                let traders = traders.chain(self.postings.iter_mut().map(|it| &mut it.trader));
                traders.filter(|it| **it == trader).for_each(|it| *it = other);
                self.traders[trader].merged_into = Some(other);
                "merge"
            }
            _ => return None,
        })
    }

    pub fn export(&self, export: Export, today: Date) -> String {
        let day = |date: Date| date.strftime("%d/%m/%Y").to_string();
        let mut rows: Vec<(usize, String, Date, i64, i64, &str, &str)> = Vec::new();
        for (index, bill) in self.invoices.iter().enumerate().filter(|(index, _)| export.lists(self, *index)) {
            let due = self.due(index);
            let status = if bill.is_void {
                "Voided"
            } else if due == 0 {
                "Paid"
            } else {
                "Awaiting Payment"
            };
            rows.push((bill.trader, number(index), bill.issued, bill.total, due, status, "Invoice"));
        }
        for (index, money) in self.money.iter().enumerate() {
            for trader in self.survivors().into_iter().filter(|&trader| export.covers(trader)) {
                let unapplied = self.posted(|it| (it.money, it.trader, it.invoice) == (index, trader, None));
                let kind = if money.how == How::CreditNote { "Credit note" } else { "Overpayment" };
                let row = (
                    trader,
                    format!("CR-{index}-{trader}"),
                    money.date,
                    -unapplied,
                    -unapplied,
                    "Awaiting Payment",
                    kind,
                );
                rows.extend((unapplied > 0).then_some(row));
            }
        }
        rows.sort_by_key(|row| row.0);
        let sum = dollars(rows.iter().map(|row| row.4).sum());
        let line = |(trader, number, issued, total, due, status, kind): (usize, String, Date, i64, i64, &str, &str)| {
            let (trader, issued, total, due) = (&self.traders[trader], day(issued), dollars(total), dollars(due));
            match export {
                Export::Report => format!("{},{issued},{issued},{number},{due},{due}\n", trader.name),
                _ => format!(
                    "{},{},{number},{issued},{issued},{total},{due},{status},{kind}\n",
                    trader.name, trader.email
                ),
            }
        };
        let rows: String = rows.into_iter().map(line).collect();
        match export {
            Export::Report => format!(
                "Aged Receivables Detail\nAs at {}\nContact,Invoice Date,Due Date,Invoice Number,Older,Total\n{rows}Total,,,,,{sum}\n",
                today.strftime("%-d %B %Y")
            ),
            _ => format!("Customer,Email,Invoice Number,Invoice Date,Due Date,Amount,Amount Due,Status,Type\n{rows}"),
        }
    }

    /// The bank's statement of every transfer since `since`.
    pub fn statement(&self, since: Date) -> String {
        let line = |(index, money): (usize, &Money)| {
            let How::Transfer { invoice, .. } = money.how else { return None };
            let (name, named) = (&self.traders[money.trader].name, invoice.map(number).unwrap_or_default());
            Some(format!(
                "{},{},{name} {named} {}\n",
                money.date.strftime("%d/%m/%Y"),
                dollars(money.kept),
                label(index)
            ))
        };
        self.money.iter().enumerate().filter(|(_, money)| money.date >= since).filter_map(line).collect()
    }
}

/// Text by which a transfer is traced, with no digits for an invoice number to be found in.
pub fn label(money: usize) -> String {
    format!("ref{}", money.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect::<String>())
}

pub fn labelled(text: &str) -> Option<usize> {
    text.rsplit_once("ref")?.1.bytes().map(|letter| char::from(letter - b'a' + b'0')).collect::<String>().parse().ok()
}
