//! What an import would do, or did, in the words that the dashboard and the command line both show.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use settlemate_domain::Cents;
use settlemate_domain::calendar::long_date;
use settlemate_domain::ledger::{DebitCut, QuestionLine};
use settlemate_domain::money::grouped;
use settlemate_domain::report::Tally;
use settlemate_domain::words::counted;
use settlemate_importer::{Contents, Export, SkipReason};

/// The most lines that one list keeps. Its count and sum cover all of them.
pub const MAX_LINES: usize = 10_000;

/// The most lines of questions that a preview asks. The rest wait under Books.
pub const MAX_QUESTION_LINES: usize = 1_000;

settlemate_domain::words! {
    pub enum List {
        New,
        Changed,
        Paid,
        /// Open here, and missing from a list of what is unpaid.
        Unlisted,
        /// What would raise a debt, from a file that looks old.
        Held,
        Skipped,
        /// Waiting debits that are stopped or lowered.
        Debits,
        /// Customers whose balance here is not the file's, once it is imported.
        Differences,
        Unreachable,
    }
}

impl List {
    pub fn title(self) -> &'static str {
        match self {
            Self::New => "New",
            Self::Changed => "Changed",
            Self::Paid => "Now paid",
            Self::Unlisted => "No longer listed",
            Self::Held => "Held back",
            Self::Skipped => "Skipped",
            Self::Debits => "Debits stopped or lowered",
            Self::Differences => "Differences from the file",
            Self::Unreachable => "Cannot be reached",
        }
    }
}

/// One item in one of an import's lists.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// The line's number in the file.
    pub line: Option<u64>,
    pub number: String,
    pub customer: String,
    /// What it adds to the customer's debt.
    pub cents: Cents,
    pub reason: String,
}

/// An import's counts, totals, questions and warnings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// Facts about the file, as labels and values.
    pub facts: Vec<(String, String)>,
    /// What the file has owing less its credits, to compare with the accounting system.
    pub owing: Cents,
    pub tallies: BTreeMap<List, Tally>,
    pub new_customers: i64,
    pub new_invoices: i64,
    pub unchanged: i64,
    /// Invoices that owe nothing and were never here. They are kept, so that an older export cannot bring them in.
    pub already_paid: i64,
    /// The question lines that are left to answer. `question_count` also covers those that were not kept.
    #[serde(default)]
    pub questions: Vec<QuestionLine>,
    #[serde(default)]
    pub question_count: i64,
    /// What is owing here less credit, once the file is imported. The differences lead to it from `owing`.
    pub owing_here: Option<Cents>,
    /// Whether an open-items report leaves anything out, and whether that is closed.
    pub asks_to_close: bool,
    pub closes: bool,
    /// Whether the [`List::Held`] are applied.
    pub is_current: bool,
    /// Whether the owner's word that the file is current would change anything.
    pub asks_if_current: bool,
    /// The day that the books are right for afterwards.
    pub as_at: Option<Date>,
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
    /// A hash of the preview's lines, which differs if any line does.
    pub(super) seal: u64,
}

impl Summary {
    pub fn tally(&self, list: List) -> Tally {
        self.tallies.get(&list).copied().unwrap_or_default()
    }

    /// The preview's hash. It is sent back with a commit, to say which preview was agreed to.
    pub fn seal(&self) -> String {
        format!("{:x}", self.seal)
    }

    /// How many lines a list has, what they do to the debts, and whether they are applied.
    pub fn about(&self, list: List, is_done: bool) -> String {
        let Tally { count, cents } = self.tally(list);
        let effect = match cents {
            Cents::ZERO => String::new(),
            _ if list == List::Differences => {
                format!(", {} {} here", cents.abs(), if cents.is_positive() { "more" } else { "less" })
            }
            Cents(1..) => format!(", {cents} more owing"),
            _ => format!(", {} less owing", cents.abs()),
        };
        let outcome = match (list, is_done) {
            (List::Unlisted, true) if self.closes => " (closed)",
            (List::Unlisted, true) => " (left open, unless an answer closed it)",
            (List::Unlisted, false) => " if closed",
            (List::Held, true) if self.is_current => " (applied)",
            (List::Held, true) => " (not applied)",
            (List::Held, false) => " if applied",
            _ => "",
        };
        format!("{}{effect}{outcome}", counted(count, "item"))
    }

    /// What the import comes to, as labels and values.
    pub fn results(&self, is_done: bool) -> Vec<(String, String)> {
        let lists = self.tallies.keys().map(|&list| (list.title().to_owned(), self.about(list, is_done)));
        let counts = [
            ("New customers", self.new_customers),
            ("Unchanged invoices", self.unchanged),
            ("Paid, and never here", self.already_paid),
            ("Lines to answer", self.question_count),
        ];
        let counts = counts.into_iter().filter(|(_, count)| *count > 0);
        let counts = counts.map(|(label, count)| (label.to_owned(), grouped(count.unsigned_abs())));
        let counts = counts.chain(self.owing_here.map(|owing| ("Total owing here".to_owned(), owing.to_string())));
        lists.chain(counts).chain(self.as_at.map(|day| ("Books as at".to_owned(), long_date(day)))).collect()
    }
}

/// An import's summary, with the lines of each list.
#[derive(Default)]
pub struct Preview {
    pub summary: Summary,
    pub lines: BTreeMap<List, Vec<Line>>,
}

/// Whom and what a line is about.
#[derive(Clone, Copy, Hash)]
pub(super) struct Subject<'a> {
    pub line: Option<u64>,
    pub number: &'a str,
    pub customer: &'a str,
}

impl Preview {
    pub(super) fn of(export: &Export) -> Self {
        let invoiced: Cents = export.invoices.iter().map(|invoice| invoice.owing).sum();
        let credited: Cents = export.credits.iter().map(|credit| credit.remaining).sum();
        let foreign = export.skipped.iter().filter(|row| row.why == SkipReason::OtherCurrency).count();
        let (has_money, owing) = (export.contents != Contents::Contacts, invoiced - credited);
        let facts = [
            ("Read as", Some(export.layout.clone())),
            ("Report date", export.as_at.map(long_date)),
            ("Dates", has_money.then(|| export.date_order.to_string())),
            (if has_money { "Customers" } else { "Contacts" }, Some(grouped(export.customers.len() as u64))),
            (
                "Invoices",
                has_money.then(|| format!("{}, with {invoiced} owing", counted(export.invoices.len(), "invoice"))),
            ),
            ("Credits", credited.is_positive().then(|| format!("{credited} unapplied"))),
            ("Other currencies", (foreign > 0).then(|| format!("{}, left out", counted(foreign, "row")))),
            ("Total owing", has_money.then(|| owing.to_string())),
            (
                "The file's own total",
                export.stated_total.map(|stated| match stated == owing {
                    true => format!("{stated}, which agrees"),
                    false => format!("{stated}, with skipped and closed rows"),
                }),
            ),
        ];
        let facts = facts.into_iter().filter_map(|(label, value)| Some((label.to_owned(), value?))).collect();
        Self { summary: Summary { facts, owing, notes: export.notes.clone(), ..Summary::default() }, ..Self::default() }
    }

    pub(super) fn add_cut(&mut self, customer: &str, cut: &DebitCut) {
        let reason = crate::ledger::describe_cut(&cut.payment, cut.from, cut.to);
        let reason = if cut.is_for_doubt {
            format!("{reason} That is because of a question that is not answered.")
        } else {
            reason
        };
        self.add(List::Debits, Subject { line: None, number: "", customer }, Cents::ZERO, || reason);
        self.seal((&cut.payment.id, cut.to));
    }

    pub(super) fn ask(&mut self, customer: &str, line: QuestionLine) {
        self.seal((&line.id, line.amount_cents));
        self.summary.question_count += 1;
        if self.summary.questions.len() < MAX_QUESTION_LINES {
            self.summary.questions.push(QuestionLine { customer_name: Some(customer.to_owned()), ..line });
        }
    }

    /// Drops the forecast debit changes and questions, so that the actual ones can take their place.
    pub(super) fn forget_forecasts(&mut self) {
        self.lines.remove(&List::Debits);
        self.summary.tallies.remove(&List::Debits);
        (self.summary.questions, self.summary.question_count) = (Vec::new(), 0);
    }

    fn seal(&mut self, fact: impl Hash) {
        let mut seal = DefaultHasher::new();
        fact.hash(&mut seal);
        self.summary.seal = self.summary.seal.wrapping_add(seal.finish());
    }

    pub(super) fn add(&mut self, list: List, subject: Subject<'_>, cents: Cents, reason: impl FnOnce() -> String) {
        let tally = self.summary.tallies.entry(list).or_default();
        *tally = Tally { count: tally.count + 1, cents: tally.cents + cents };
        self.seal((list, subject, cents));
        let lines = self.lines.entry(list).or_default();
        if lines.len() < MAX_LINES {
            let Subject { line, number, customer } = subject;
            lines.push(Line {
                line,
                number: number.to_owned(),
                customer: customer.to_owned(),
                cents,
                reason: reason(),
            });
        }
    }
}
