//! What we assume of Xero. It writes, so it runs only on a Demo Company.

use anyhow::{Context, bail, ensure};
use jiff::civil::Date;
use settlemate_connectors::accounting::{AccountingError, AccountingSystem, Priority, Trace};
use settlemate_connectors::xero::{App, Session, Xero};
use settlemate_domain::Cents;
use settlemate_domain::accounting::{AccountClass, Action, ChartAccount, Document, PostingAccounts, RecordKind, Write};

use super::suite::new_nonce;
use crate::{Checklist, Finding};

const CLEARING: &str = "SettleMate Clearing";
const DOLLAR: Cents = Cents(100);

/// Checks Xero, if `app` is a custom connection. It leaves a contact, and a few dollars' worth of entries.
pub async fn try_xero(checks: &mut Checklist, xero: &Xero, app: Option<App>, today: Date) {
    let Some(app) = app.filter(|app| app.is_custom) else {
        return checks.note("Xero", Ok(Finding::Skipped("No custom connection to a Demo Company is set.".to_owned())));
    };
    let Some(suite) = checks.need("Xero", Suite::open(xero, &app, today).await) else { return };
    let Some((contact_id, invoice_id)) = checks.need("Xero's invoices", suite.invoices().await) else { return };
    checks.note("Xero's payments", suite.payments(&contact_id, &invoice_id).await);
    checks.note("Xero's credit", suite.credit(&contact_id).await);
    checks.note("Xero's payouts", suite.payouts().await);
    checks.note("Xero's copies", suite.copies(&invoice_id).await);
}

struct Suite {
    session: Session,
    accounts: PostingAccounts,
    today: Date,
    reference: String,
}

impl Suite {
    async fn open(xero: &Xero, app: &App, today: Date) -> anyhow::Result<(Self, String)> {
        let session = xero.session(xero.custom_token(app).await?.access, None, Priority::Urgent);
        let organisation = session.organisation().await?;
        ensure!(organisation.is_demo, "{} is not a Demo Company, so nothing was tried.", organisation.name);
        let chart = session.chart().await?;
        let first = |class: AccountClass| chart.iter().find(|it| it.class == class && it.name != CLEARING).cloned();
        let clearing: ChartAccount = match chart.iter().find(|it| it.name == CLEARING) {
            Some(found) => found.clone(),
            None => session.add_account(CLEARING, AccountClass::Bank).await?,
        };
        let [bank, fees, refunds] = [AccountClass::Bank, AccountClass::Expense, AccountClass::Revenue].map(first);
        let accounts = PostingAccounts { clearing: Some(clearing), bank, fees, refunds };
        let reference = format!("pmt_{}", new_nonce().replace(|it: char| !it.is_ascii_alphanumeric(), ""));
        Ok((Self { session, accounts, today, reference }, format!("{} has a clearing account.", organisation.name)))
    }

    fn write(&self, action: Action, amount: Cents) -> Write {
        Write { action, amount, date: self.today, reference: self.reference.clone() }
    }

    async fn post(&self, action: Action, amount: Cents) -> Result<Option<Trace>, AccountingError> {
        self.session.post(&self.write(action, amount), &self.accounts, &new_nonce()).await
    }

    /// Makes a record, checks that a search by its reference finds it, and gives its id.
    async fn make(&self, action: Action, amount: Cents) -> anyhow::Result<String> {
        let write = self.write(action.clone(), amount);
        let made = self.post(action, amount).await?.context("Xero gave no id")?;
        let is_found = self.session.find(&write).await?.iter().any(|found| found.id == made.id);
        ensure!(is_found, "After asking Xero to {}, it could not be found by its reference.", write.in_words());
        Ok(made.id)
    }

    async fn document(&self, kind: RecordKind, id: &str) -> anyhow::Result<Document> {
        self.session.records(kind, &[id.to_owned()]).await?.documents.pop().context("It could not be read by its id.")
    }

    async fn invoices(&self) -> anyhow::Result<((String, String), String)> {
        let name = format!("SettleMate test {}", self.reference);
        let contact_id = self.make(Action::AddContact { name, email: None }, Cents::ZERO).await?;
        let bill = Action::Bill { contact_id: contact_id.clone(), number: self.reference.clone() };
        let invoice_id = self.make(bill, DOLLAR + DOLLAR).await?;
        Ok(((contact_id, invoice_id), "A contact's unpaid invoices can be read.".to_owned()))
    }

    async fn payments(&self, contact_id: &str, invoice_id: &str) -> anyhow::Result<Finding> {
        let pay = Action::Pay { invoice_id: invoice_id.to_owned() };
        let (write, key) = (self.write(pay.clone(), DOLLAR), new_nonce());
        let made = self.session.post(&write, &self.accounts, &key).await?.context("Xero gave no id")?;
        self.session.post(&write, &self.accounts, &key).await?;
        ensure!(self.session.find(&write).await?.len() == 1, "A repeat with the same key did not leave one payment.");
        let listed = self.session.documents_of(RecordKind::Invoice, &[contact_id.to_owned()]).await?;
        let shows_it =
            |it: &Document| it.open_cents == DOLLAR && it.payments.iter().any(|it| it.reference == self.reference);
        ensure!(listed.iter().any(shows_it), "A list of invoices does not show a payment with its reference.");
        match self.post(pay, DOLLAR + DOLLAR).await {
            Err(AccountingError::Refused(_)) => {}
            other => bail!("A payment of more than is due was not refused: {other:?}"),
        }
        let (kind, document_id) = (RecordKind::Invoice, invoice_id.to_owned());
        self.post(Action::DeletePayment { kind, document_id, payment_id: made.id }, DOLLAR).await?;
        let invoice = self.document(kind, invoice_id).await?;
        ensure!(
            invoice.payments.is_empty() && invoice.open_cents == invoice.total_cents,
            "A deleted payment still counts."
        );
        Ok("A payment is made once, found by its reference, capped at what is due, and can be deleted.".into())
    }

    async fn credit(&self, contact_id: &str) -> anyhow::Result<Finding> {
        let contact_id = contact_id.to_owned();
        let overpay = Action::Overpay { contact_id: contact_id.clone() };
        for (kind, action) in
            [(RecordKind::Overpayment, overpay), (RecordKind::CreditNote, Action::Credit { contact_id })]
        {
            let id = self.make(action, DOLLAR).await?;
            self.make(Action::Refund { kind, document_id: id.clone() }, DOLLAR).await?;
            let credit = self.document(kind, &id).await?;
            ensure!(
                (credit.paid(), credit.open_cents) == (DOLLAR, Cents::ZERO),
                "A {} does not show its refund.",
                kind.noun()
            );
        }
        Ok("Overpayments and credit notes are found by their references, and show their refunds.".into())
    }

    async fn payouts(&self) -> anyhow::Result<Finding> {
        self.make(Action::Fees, DOLLAR).await?;
        self.make(Action::Transfer, -(DOLLAR + DOLLAR)).await?;
        Ok("Fees and transfers are found by their references.".into())
    }

    async fn copies(&self, invoice_id: &str) -> anyhow::Result<Finding> {
        let note =
            self.write(Action::Note { invoice_id: invoice_id.to_owned(), text: self.reference.clone() }, Cents::ZERO);
        self.session.post(&note, &self.accounts, &new_nonce()).await?;
        ensure!(self.session.find(&note).await?.len() == 1, "A note is not in its invoice's history.");
        self.session.invoice_pdf(invoice_id).await?;
        self.session.invoice_link(invoice_id).await?;
        self.post(Action::Void { kind: RecordKind::Invoice, document_id: invoice_id.to_owned() }, Cents::ZERO).await?;
        ensure!(self.document(RecordKind::Invoice, invoice_id).await?.is_void(), "A voided invoice is still owing.");
        Ok("An invoice takes a note, has a PDF and a link, and can be voided.".into())
    }
}
