//! Works out what an import would do, from reads alone.

use std::collections::HashSet;

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::Customer;
use settlemate_importer::{Contents, Export};
use settlemate_store::imports::Imported;
use settlemate_store::{Db, Head};

use super::age::{Age, Evidence};
use super::summary::{List, Preview, Subject};
use crate::{Engine, Result};

/// What only the owner can say of a file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Decisions {
    /// Whether to close what an open-items report no longer lists. `None` follows the preview's proposal.
    pub closes: Option<bool>,
    /// The file is up to date and allows for the payments here, so what is held back may be applied.
    pub is_current: bool,
}

/// What the accounts say of an invoice that is here. What follows from it is worked out again when it is written.
#[derive(Clone, Copy)]
pub(super) enum News {
    Owes { owing: Cents, due: Option<Date>, is_confirmed: bool },
    Unlisted,
}

pub(super) struct CreditChange {
    pub customer: CreditHolder,
    pub number: String,
    pub remaining: Cents,
}

pub(super) enum CreditHolder {
    /// An index into the export's customers.
    Listed(usize),
    Ours(String),
}

#[derive(Default)]
pub(super) struct Plan {
    /// Ours for each of the export's customers, if they are here.
    pub customer_ids: Vec<Option<String>>,
    /// Customers of ours, with the blanks that the export fills.
    pub filled: Vec<Customer>,
    /// Indexes into the export's invoices.
    pub added: Vec<usize>,
    pub news: Vec<(String, News)>,
    pub credits: Vec<CreditChange>,
    /// The export's own date, which payments after it cannot be in.
    pub dated: Option<Date>,
    /// The day that it brings the books to.
    pub day: Option<Date>,
    pub newest_invoice: Option<Date>,
}

impl Plan {
    /// Whether each of the export's customers has to be added.
    pub fn new_customers(&self, export: &Export) -> Vec<bool> {
        let invoiced =
            self.added.iter().filter_map(|&index| export.invoices.get(index)).map(|invoice| invoice.customer);
        let credited = self.credits.iter().filter_map(|credit| match credit.customer {
            CreditHolder::Listed(customer) => Some(customer),
            CreditHolder::Ours(_) => None,
        });
        let needed: HashSet<usize> = invoiced.chain(credited).collect();
        self.customer_ids.iter().enumerate().map(|(index, id)| id.is_none() && needed.contains(&index)).collect()
    }
}

pub(super) struct Planner<'a> {
    pub db: Db,
    pub head: Head,
    pub export: &'a Export,
    pub decisions: Decisions,
    pub evidence: Evidence,
    pub preview: Preview,
    pub plan: Plan,
    /// The ids of our invoices that an open-items report lists.
    pub listed: HashSet<String>,
}

impl<'a> Planner<'a> {
    pub fn subject(&self, line: u64, number: &'a str, customer: usize) -> Subject<'a> {
        let customer = self.export.customers.get(customer).map_or("", |customer| &customer.name);
        Subject { line: Some(line), number, customer }
    }

    pub fn customer_id(&self, customer: usize) -> Option<&str> {
        self.plan.customer_ids.get(customer)?.as_deref()
    }

    async fn plan_money(&mut self, books: &Imported) -> Result<()> {
        let (export, today) = (self.export, self.head.moment.today);
        self.evidence.dated = export.as_at.filter(|&day| day <= today);
        self.evidence.newest_invoice =
            export.invoices.iter().filter_map(|invoice| invoice.issued).filter(|&day| day <= today).max();
        self.plan.dated = self.evidence.dated;

        // A report's date alone can show it to be old, before any row is compared.
        let unknown = self.match_invoices(self.evidence.age(books) == Age::Current).await?;
        let age = self.evidence.age(books);
        self.preview.summary.warnings.extend(age.warning());
        self.add_invoices(&unknown, age);
        let unlisted_credits = self.match_credits(age).await?;
        if let (Contents::OpenItems { has_end }, Age::Current | Age::Doubtful) = (export.contents, age) {
            self.propose_closing(has_end, age, unlisted_credits).await?;
        }

        self.plan.day = self.evidence.day(age, self.decisions.is_current, today);
        self.plan.newest_invoice = self.evidence.newest_invoice;
        let summary = &mut self.preview.summary;
        summary.as_at = books.as_at.max(self.plan.day);
        summary.is_current = self.decisions.is_current;
        summary.asks_if_current =
            summary.tally(List::Held).count > 0 || (self.evidence.dated.is_none() && summary.as_at < Some(today));
        Ok(())
    }
}

impl Engine {
    pub(super) async fn plan_import(&self, export: &Export, decisions: Decisions) -> Result<(Preview, Plan)> {
        let (mut db, head) = self.store().read_with_head().await?;
        let books = db.imported().await?;
        let (evidence, plan, listed) = Default::default();
        let mut planner = Planner { db, head, export, decisions, evidence, preview: Preview::of(export), plan, listed };
        planner.match_customers().await?;
        if export.contents != Contents::Contacts {
            planner.plan_money(&books).await?;
        }
        let Planner { mut preview, plan, .. } = planner;
        preview.summary.new_customers = plan.new_customers(export).into_iter().map(i64::from).sum();
        Ok((preview, plan))
    }
}
