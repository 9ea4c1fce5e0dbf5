//! Finds and counts the reconciliation table's rows without reading all of history. The reconciler judges each row that
//! is shown.

use std::collections::HashMap;

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::{BookStatus, BooksSummary, Invoice, Payment, Resolution};
use settlemate_domain::page::{Page, PageRequest};

use crate::db::{FromRow, LIST_CHUNK, Sql, cursor_position, into_page, record, sql};
use crate::invoices::OPEN;
use crate::{Db, Result, StoreError, Tx};

record!(Resolution => "resolutions" { id, subject, at_stake_cents, action, note, resolved_by, resolved_on });

/// The table's sections, in order. Each is a status, and whether its rows need a person.
const SECTIONS: [(BookStatus, bool); 8] = [
    (BookStatus::Overpaid, true),
    (BookStatus::Orphan, true),
    (BookStatus::Underpaid, true),
    (BookStatus::Overpaid, false),
    (BookStatus::Orphan, false),
    (BookStatus::Underpaid, false),
    (BookStatus::Unpaid, false),
    (BookStatus::Reconciled, false),
];

/// Payments with money over, each with the latest paid invoice that it has covered.
const EXCESS: &str = "SELECT *, (
        SELECT invoice_id FROM allocations JOIN invoices ON invoices.id = invoice_id
        WHERE payment_id = payments.id AND balance_cents = 0 AND NOT is_void AND invoices.customer_id = payments.customer_id
        ORDER BY due_date DESC, invoice_id DESC LIMIT 1
    ) AS invoice_id
    FROM payments WHERE unallocated_cents > 0 AND (state = 'approved' OR state = 'settled')";
const IS_RESOLVED: &str = "EXISTS (SELECT 1 FROM resolutions WHERE subject = section.id AND at_stake_cents = at_stake)";

/// A section's rows, as `id`, `date` and `at_stake`.
fn section(select: &'static str, (status, needs_person): (BookStatus, bool)) -> Sql {
    const INVOICES: &str =
        "SELECT id, due_date AS date, balance_cents AS at_stake, collectable_cents FROM invoices WHERE TRUE";
    let sql = sql!(select).push(" FROM (");
    let rows = match status {
        BookStatus::Overpaid => sql
            .push("SELECT invoice_id AS id, (SELECT due_date FROM invoices WHERE invoices.id = invoice_id) AS date,")
            .push(" sum(unallocated_cents) AS at_stake FROM (")
            .push(EXCESS)
            .push(") AS excess WHERE invoice_id IS NOT NULL GROUP BY invoice_id"),
        BookStatus::Orphan => sql
            .push("SELECT id, debit_date AS date, unallocated_cents AS at_stake FROM (")
            .push(EXCESS)
            .push(") AS excess WHERE invoice_id IS NULL"),
        BookStatus::Underpaid => sql.push(INVOICES).push(" AND balance_cents > 0 AND balance_cents < amount_cents"),
        BookStatus::Unpaid => sql.push(INVOICES).push(OPEN).push(" AND balance_cents = amount_cents"),
        BookStatus::Reconciled => sql
            .push(INVOICES)
            .push(" AND balance_cents = 0 AND id NOT IN (SELECT coalesce(invoice_id, '') FROM (")
            .push(EXCESS)
            .push(") AS excess)"),
    };
    let rows = rows.push(") AS section WHERE ");
    let rows = rows.push(if needs_person { "NOT (" } else { "(" });
    match status {
        BookStatus::Overpaid | BookStatus::Orphan => rows.push(IS_RESOLVED),
        BookStatus::Underpaid => rows.push("collectable_cents = 0 OR ").push(IS_RESOLVED),
        BookStatus::Unpaid | BookStatus::Reconciled => rows.push("TRUE"),
    }
    .push(")")
}

/// What the reconciler needs to judge some rows of the table.
#[derive(Default)]
pub struct Evidence {
    pub invoices: HashMap<String, Invoice>,
    /// By invoice, oldest first: each payment that has covered it, and for how much.
    pub shares: HashMap<String, Vec<(Payment, Cents)>>,
    /// By row: the payments that have money over.
    pub excess: HashMap<String, Vec<Payment>>,
    /// By subject, oldest first.
    pub resolutions: HashMap<String, Vec<Resolution>>,
    pub names: HashMap<String, String>,
}

impl Db {
    /// The summary, and how many rows each section has.
    async fn section_counts(&mut self) -> Result<(BooksSummary, Vec<i64>)> {
        let totals = sql!(
            "SELECT CAST(coalesce(sum(count), 0) AS BIGINT) AS invoices,
                CAST(coalesce(sum(CASE WHEN standing = 'closed' THEN count END), 0) AS BIGINT) AS closed,
                CAST(coalesce(sum(balance_cents), 0) AS BIGINT) AS owed,
                (SELECT count(*) FROM payouts WHERE urgency > 'a') AS payouts
             FROM invoice_totals"
        );
        let totals = self.rows(totals).await?.pop().ok_or(StoreError::Missing)?;
        let (invoices, closed): (i64, i64) = (totals.get("invoices")?, totals.get("closed")?);
        let mut summary = BooksSummary {
            owed_cents: totals.get("owed")?,
            payouts_with_exceptions: totals.get("payouts")?,
            ..BooksSummary::default()
        };
        let mut counts: Vec<i64> = Vec::new();
        for (status, needs_person) in SECTIONS {
            let counted = |status: BookStatus| summary.by_status.get(status.as_str()).copied().unwrap_or_default();
            let count = match status {
                BookStatus::Unpaid => invoices - closed - counted(BookStatus::Underpaid),
                BookStatus::Reconciled => closed - counted(BookStatus::Overpaid),
                _ => {
                    let sums = "SELECT count(*) AS count, CAST(coalesce(sum(at_stake), 0) AS BIGINT) AS at_stake";
                    let (count, at_stake): (i64, Cents) = self.one(section(sums, (status, needs_person))).await?;
                    if status != BookStatus::Underpaid {
                        summary.held_cents += at_stake;
                    }
                    count
                }
            };
            *summary.by_status.entry(status.to_string()).or_default() += count;
            summary.needs_person += if needs_person { count } else { 0 };
            counts.push(count);
        }
        Ok((summary, counts))
    }

    /// The ids of a page of rows: those that need a person first, and the latest first within a status.
    pub async fn reconciled_page(
        &mut self,
        status: Option<BookStatus>,
        needs_person: Option<bool>,
        request: &PageRequest,
    ) -> Result<(Page<String>, BooksSummary)> {
        let (summary, counts) = self.section_counts().await?;
        let is_wanted = |(its_status, its_need): (BookStatus, bool)| {
            status.is_none_or(|it| it == its_status) && needs_person.is_none_or(|it| it == its_need)
        };
        let wanted =
            SECTIONS.into_iter().enumerate().zip(counts).filter(|((_, its), count)| *count > 0 && is_wanted(*its));
        let after = cursor_position::<String, String>(request)?.map(|(key, id)| {
            let (index, date) = key.split_once(' ')?;
            Some((index.parse::<usize>().ok()?, date.parse::<Date>().ok()?, id))
        });
        let after = after.map(|after| after.ok_or(StoreError::BadCursor)).transpose()?;

        let mut rows: Vec<(String, String)> = Vec::new();
        for ((index, its), _) in wanted.clone() {
            let room = request.limit() + 1 - i64::try_from(rows.len()).unwrap_or_default();
            let select = section("SELECT id, date", its);
            let select = match &after {
                _ if room == 0 => break,
                Some((first, ..)) if *first > index => continue,
                Some((first, date, id)) if *first == index => {
                    select.push(" AND (date, id) < (").bind(date).push(", ").bind(id).push(")")
                }
                _ => select,
            };
            for row in self.rows(select.push(" ORDER BY date DESC, id DESC LIMIT ").bind(room)).await? {
                rows.push((format!("{index} {}", row.get::<Date>("date")?), row.get("id")?));
            }
        }
        let count = wanted.map(|(_, count)| count).sum();
        Ok((into_page(rows, count, request, Clone::clone).map(|(_, id)| id), summary))
    }

    /// The evidence for the rows with these ids, which are of invoices or of payments.
    pub async fn evidence(&mut self, ids: &[&str]) -> Result<Evidence> {
        let mut evidence = Evidence { resolutions: self.resolutions(ids).await?, ..Evidence::default() };
        for ids in ids.chunks(LIST_CHUNK) {
            let customers = |sql: Sql| {
                let sql = sql.push("(SELECT customer_id FROM invoices WHERE id IN ").list(ids);
                sql.push(" UNION SELECT customer_id FROM payments WHERE id IN ").list(ids).push(")")
            };
            let shares = sql!(
                "SELECT payments.*, invoice_id, allocations.amount_cents AS share FROM allocations
                 JOIN payments ON payments.id = payment_id WHERE allocations.amount_cents > 0 AND invoice_id IN "
            );
            for invoice in self.all::<Invoice>(sql!("SELECT * FROM invoices WHERE id IN ").list(ids)).await? {
                evidence.invoices.insert(invoice.id.to_string(), invoice);
            }
            for row in self.rows(shares.list(ids).push(" ORDER BY debit_date, payments.id")).await? {
                let share = (Payment::from_row(&row)?, row.get("share")?);
                evidence.shares.entry(row.get("invoice_id")?).or_default().push(share);
            }
            for row in self.rows(customers(sql!(EXCESS).push(" AND customer_id IN ")).push(" ORDER BY id")).await? {
                let payment = Payment::from_row(&row)?;
                let subject = row.get::<Option<String>>("invoice_id")?.unwrap_or_else(|| payment.id.to_string());
                if ids.contains(&subject.as_str()) {
                    evidence.excess.entry(subject).or_default().push(payment);
                }
            }
            evidence.names.extend(
                self.all::<(String, String)>(customers(sql!("SELECT id, name FROM customers WHERE id IN "))).await?,
            );
        }
        Ok(evidence)
    }

    /// What the owner has said of each of these exceptions, oldest first.
    pub async fn resolutions(&mut self, subjects: &[&str]) -> Result<HashMap<String, Vec<Resolution>>> {
        let mut found: HashMap<String, Vec<Resolution>> = HashMap::new();
        let select = sql!("SELECT * FROM resolutions WHERE subject");
        for resolution in self.all_in::<Resolution>(select, subjects, " ORDER BY id").await? {
            found.entry(resolution.subject.clone()).or_default().push(resolution);
        }
        Ok(found)
    }
}

impl Tx {
    pub async fn add_resolution(&mut self, resolution: &Resolution) -> Result<()> {
        self.insert(&[resolution]).await
    }
}
