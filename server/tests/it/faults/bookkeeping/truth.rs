//! What really happened, and what the bookkeeper has made of it so far. Nothing here comes from SettleMate.

use jiff::civil::Date;

#[derive(Clone, Default)]
pub struct Truth {
    pub traders: Vec<Trader>,
    pub invoices: Vec<Bill>,
    pub money: Vec<Money>,
    /// What has been entered in the accounts.
    pub postings: Vec<Posting>,
}

#[derive(Clone)]
pub struct Trader {
    pub name: String,
    pub email: String,
    /// SettleMate's id, and Pinch's.
    pub id: String,
    pub pinch_id: String,
    pub merged_into: Option<usize>,
    /// Goodwill is given only to those whose invoices are never voided or lowered, which would undo it.
    pub gets_goodwill: bool,
}

#[derive(Clone)]
pub struct Bill {
    pub trader: usize,
    pub total: i64,
    pub issued: Date,
    pub is_void: bool,
}

#[derive(Clone)]
pub struct Money {
    pub trader: usize,
    pub date: Date,
    pub how: How,
    /// What the business has of it now, as far as invoices go. It is negative if a refund outlived a bounce.
    pub kept: i64,
}

#[derive(Clone, PartialEq)]
pub enum How {
    /// With the invoice that its text names, and whether SettleMate has been told of it.
    Transfer {
        invoice: Option<usize>,
        is_told: bool,
    },
    /// With Pinch's id.
    Debit(String),
    CreditNote,
}

#[derive(Clone)]
pub struct Posting {
    pub money: usize,
    /// It is not always the one who paid.
    pub trader: usize,
    /// `None` while it is unapplied.
    pub invoice: Option<usize>,
    pub cents: i64,
}

pub fn number(invoice: usize) -> String {
    format!("INV-{}", 1_000 + invoice)
}

impl Truth {
    /// Whom a trader has become.
    pub fn survivor(&self, trader: usize) -> usize {
        self.traders[trader].merged_into.map_or(trader, |into| self.survivor(into))
    }

    pub fn survivors(&self) -> Vec<usize> {
        (0..self.traders.len()).filter(|&trader| self.traders[trader].merged_into.is_none()).collect()
    }

    /// Their invoices that are not void.
    pub fn invoices_of(&self, trader: usize) -> Vec<usize> {
        (0..self.invoices.len())
            .filter(|&it| self.invoices[it].trader == trader && !self.invoices[it].is_void)
            .collect()
    }

    pub fn money_of(&self, trader: usize) -> Vec<usize> {
        (0..self.money.len()).filter(|&it| self.money[it].trader == trader).collect()
    }

    /// What a trader really owes, less their credit.
    pub fn owes(&self, trader: usize) -> i64 {
        let billed: i64 = self.invoices_of(trader).into_iter().map(|it| self.invoices[it].total).sum();
        billed - self.money_of(trader).into_iter().map(|it| self.money[it].kept).sum::<i64>()
    }

    pub fn posted(&self, is_wanted: impl Fn(&Posting) -> bool) -> i64 {
        self.postings.iter().filter(|posting| is_wanted(posting)).map(|posting| posting.cents).sum()
    }

    /// What the accounts have of some money, under the trader who paid it.
    pub fn entered(&self, money: usize) -> i64 {
        self.posted(|it| it.money == money && it.trader == self.money[money].trader)
    }

    /// What the accounts show as owing on an invoice.
    pub fn due(&self, invoice: usize) -> i64 {
        let bill = &self.invoices[invoice];
        if bill.is_void { 0 } else { bill.total - self.posted(|it| it.invoice == Some(invoice)) }
    }

    /// What the accounts show as owing by a trader, less their credit.
    pub fn shown(&self, trader: usize) -> i64 {
        let due: i64 = self.invoices_of(trader).into_iter().map(|it| self.due(it)).sum();
        due - self.posted(|it| it.trader == trader && it.invoice.is_none())
    }

    /// Whether the accounts have all that a trader has paid, and nothing else.
    pub fn is_caught_up(&self, trader: usize) -> bool {
        let has_stray = self.postings.iter().any(|it| it.trader == trader && self.money[it.money].trader != trader);
        !has_stray && self.money_of(trader).into_iter().all(|it| self.entered(it) == self.money[it].kept.max(0))
    }
}
