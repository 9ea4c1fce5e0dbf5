//! Works out what an import would do, from reads alone.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use jiff::civil::Date;
use settlemate_domain::books::{Customer, Invoice, InvoiceOrigin};
use settlemate_domain::calendar::Moment;
use settlemate_domain::id::{CustomerId, InvoiceId};
use settlemate_domain::ledger::{Answers, Extract, LineKind, QuestionLine};
use settlemate_importer as importer;
use settlemate_importer::{Contents, Export};
use settlemate_store::imports::Imported;
use settlemate_store::{BusinessSnapshot, Db};

use super::age::{Age, Evidence};
use super::summary::{List, Preview, Subject};
use crate::Result;
use crate::books::Books;
use crate::ids::new_id;
use crate::ledger::{NewInvoice, present};

/// What only the owner can say of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decisions {
    /// Whether invoices that the file leaves out are no longer owing. With `None`, a complete report closes them, and
    /// any other file raises a question.
    pub closes: Option<bool>,
    /// The file was exported today, however old it looks.
    pub is_current: bool,
    /// The owner's answers to the questions that the preview asks.
    pub answers: Answers,
}

/// The customer in our books that one of the export's customers is, or will become.
#[derive(Default)]
pub(super) struct Contact {
    pub id: CustomerId,
    /// Set if the file names someone who was merged into this customer. Only that someone's authority covers the new
    /// invoices.
    pub merged_from: Option<CustomerId>,
    pub is_new: bool,
    /// Whether the file has anything to record for them. A new customer is added only if so.
    pub is_needed: bool,
}

#[derive(Default)]
pub(super) struct Plan {
    /// An id that sorts before that of every row that the import adds.
    pub staged_from: String,
    /// One for each of the export's customers, in its order.
    pub contacts: Vec<Contact>,
    /// Customers of ours, before and after the export's details.
    pub updated: Vec<(Customer, Customer)>,
    /// Each of the export's customers whom the owner has said is a customer that it also lists, with that one's id.
    pub other_names: Vec<(usize, CustomerId)>,
    /// The ids of a customer and of the one that they become.
    pub merges: Vec<(CustomerId, CustomerId)>,
    /// Invoices that move, by the ids of the customer that they leave and the one that they go to.
    pub readdressed: BTreeMap<(CustomerId, CustomerId), Vec<InvoiceId>>,
    /// For each of the export's invoices that is here, its id and its customer's.
    pub found: Vec<Option<(InvoiceId, CustomerId)>>,
    /// Indexes of the export's new invoices that no money here can affect, and so can be written before the commit.
    pub staged: Vec<usize>,
    /// Indexes of the export's new invoices that are held back because the file looks old.
    pub held: Vec<usize>,
    /// The file's other changes, by customer, to be posted to the ledger.
    pub extracts: BTreeMap<CustomerId, Extract>,
    pub answers: Arc<Answers>,
    /// The file lists only unpaid invoices.
    pub hides_paid: bool,
    /// The day that the import brings the books to.
    pub day: Option<Date>,
    pub newest_invoice: Option<Date>,
}

pub(super) struct Planner<'a> {
    pub db: Db,
    pub snapshot: BusinessSnapshot,
    pub export: &'a Export,
    pub decisions: &'a Decisions,
    pub evidence: Evidence,
    pub preview: Preview,
    pub plan: Plan,
    /// The file's row for each invoice that an extract changes or adds, by its id.
    pub rows: HashMap<InvoiceId, Subject<'a>>,
}

/// The invoice that a row stands for, with what the row states of it.
pub(super) fn new_invoice(theirs: &importer::Invoice, contact: &Contact, moment: Moment, as_at: Date) -> Invoice {
    let invoice = NewInvoice {
        customer_id: &contact.id,
        number: Some(&theirs.number),
        description: &theirs.description,
        due_date: theirs.due,
        amount: theirs.total,
        origin: InvoiceOrigin::Import,
    };
    Invoice {
        issued_on: theirs.issued,
        merged_from: contact.merged_from.clone(),
        is_void: theirs.is_void,
        stated_total_cents: Some(if theirs.is_void { theirs.owing } else { theirs.total }),
        stated_owing_cents: Some(theirs.owing),
        net_as_at: (!theirs.total_is_stated).then_some(as_at),
        ..invoice.issued(moment)
    }
}

impl<'a> Planner<'a> {
    pub fn subject(&self, line: u64, number: &'a str, customer: usize) -> Subject<'a> {
        let customer = self.export.customers.get(customer).map_or("", |customer| &customer.name);
        Subject { line: Some(line), number, customer }
    }

    /// The id of one of the export's customers, who is added if they are not here.
    pub fn need(&mut self, contact: usize) -> Result<CustomerId> {
        let contact = present(self.plan.contacts.get_mut(contact))?;
        contact.is_needed = true;
        Ok(contact.id.clone())
    }

    /// The file's date, or else today: an undated file may include any payment up to now.
    pub fn as_at(&self) -> Date {
        self.evidence.dated.unwrap_or(self.snapshot.moment.today)
    }

    pub fn extract(&mut self, customer_id: &CustomerId) -> &mut Extract {
        let as_at = self.as_at();
        self.plan.extracts.entry(customer_id.to_owned()).or_insert_with(|| Extract::new(customer_id, as_at))
    }

    async fn plan_all(&mut self, books: &Imported) -> Result<()> {
        let (export, today) = (self.export, self.snapshot.moment.today);
        self.evidence.dated = export.as_at.filter(|&day| day <= today);
        self.evidence.newest_invoice =
            export.invoices.iter().filter_map(|invoice| invoice.issued).filter(|&day| day <= today).max();

        let candidates = self.candidates().await?;
        let ours = self.find_invoices(&candidates).await?;
        let identities = self.identify(&candidates, &ours).await?;
        if export.contents == Contents::Contacts {
            return Ok(());
        }
        self.weigh_evidence(&ours).await?;
        let age = self.evidence.age(books);
        self.plan.hides_paid = !self.lists_closed();
        self.preview.summary.warnings.extend(age.warning());
        let listed = self.plan_invoices(ours, &identities, age).await?;
        let unlisted_credits = self.plan_credits(age).await?;
        let covers_all = matches!(age, Age::Before(_)) || self.plan_unlisted(&listed, &unlisted_credits).await?;
        self.plan.day = self
            .evidence
            .day(age, self.decisions.is_current, today)
            .filter(|_| covers_all || self.decisions.is_current);
        self.plan.newest_invoice = self.evidence.newest_invoice;
        let asked = self.db.all_question_lines().await?;
        let mut waiting = if self.plan.day.is_some() { self.db.customers_with_unreversed().await? } else { Vec::new() };
        waiting.extend(self.db.customers_in_excess().await?);
        if self.snapshot.business.import_hides_paid {
            waiting.extend(self.db.customers_overcounted().await?);
        }
        waiting.extend(
            unlisted_credits.iter().map(|credit| credit.customer_id.clone()).filter(|_| self.plan.day.is_some()),
        );
        waiting.extend(asked.iter().map(|line| line.customer_id.clone()));
        self.look_again_at(waiting);
        self.keep_left_out(&asked, &listed);
        for credit in unlisted_credits.into_iter().filter(|_| self.decisions.closes != Some(false)) {
            self.plan.extracts.entry(credit.customer_id).and_modify(|it| it.left_out_credits.push(credit.number));
        }

        let summary = &mut self.preview.summary;
        summary.as_at = books.as_at.max(self.plan.day);
        summary.is_current = self.decisions.is_current;
        summary.asks_if_current =
            summary.tally(List::Held).count > 0 || (self.evidence.dated.is_none() && summary.as_at < Some(today));
        self.preview_effects().await
    }

    /// Has the ledger review those of these customers that the file names, even if their rows are unchanged: a new file
    /// affects questions, credit, bounces that the accounts had missed, and money that an earlier file may have hidden.
    fn look_again_at(&mut self, mut customer_ids: Vec<CustomerId>) {
        let in_file: HashSet<&CustomerId> = self.plan.contacts.iter().map(|contact| &contact.id).collect();
        customer_ids.retain(|id| in_file.contains(id));
        for id in &customer_ids {
            self.extract(id);
        }
    }

    /// An invoice that an earlier file left out stays in doubt until one lists it.
    fn keep_left_out(&mut self, asked: &[QuestionLine], listed: &HashSet<InvoiceId>) {
        for line in asked.iter().filter(|line| line.kind == LineKind::LeftOut && !listed.contains(&line.subject_id())) {
            let customer_id = self.plan.merged(&line.customer_id).to_owned();
            if let Some(extract) =
                self.plan.extracts.get_mut(&customer_id).filter(|it| !it.left_out.contains(&line.subject_id()))
            {
                extract.left_out.push(line.subject_id());
            }
        }
    }
}

impl Plan {
    /// The id that a customer has once the plan's merges are made.
    pub fn merged<'a>(&'a self, mut id: &'a CustomerId) -> &'a CustomerId {
        while let Some((_, into)) = self.merges.iter().find(|(from, _)| from == id) {
            id = into;
        }
        id
    }
}

impl Books {
    pub(super) async fn plan_import(&self, export: &Export, decisions: &Decisions) -> Result<(Preview, Plan)> {
        let (mut db, snapshot) = self.store.read_with_snapshot().await?;
        super::check_not_linked(&snapshot.business)?;
        let books = db.imported().await?;
        let plan = Plan {
            staged_from: new_id(""),
            answers: decisions.answers.clone().into(),
            hides_paid: snapshot.business.import_hides_paid,
            ..Plan::default()
        };
        let (evidence, rows) = Default::default();
        let mut planner =
            Planner { db, snapshot, export, decisions, evidence, preview: Preview::of(export), plan, rows };
        planner.plan_all(&books).await?;
        let Planner { mut preview, plan, .. } = planner;
        preview.summary.new_customers = plan.contacts.iter().map(|it| i64::from(it.is_new && it.is_needed)).sum();
        Ok((preview, plan))
    }
}
