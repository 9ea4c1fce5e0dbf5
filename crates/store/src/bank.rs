//! Credits from bank statements, and what they are matched against.

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::{BankLine, BankLineState, LikelyCredits, Payment};
use settlemate_domain::id::{BankLineId, CustomerId, InvoiceId, PaymentId};
use settlemate_domain::page::{Page, PageRequest};

use crate::db::{Order, columns, from_row, into_page, row_struct, sql, values};
use crate::totals::count_in_state;
use crate::{Db, Result, Tx};

/// Invoices are read this many at a time, so that no one statement is long.
const INVOICE_CHUNK: i64 = 2000;
const SELECT: &str = "SELECT *, (SELECT name FROM customers WHERE customers.id = customer_id) AS customer_name
    FROM bank_lines WHERE ";

/// The payments since a day that came another way than through Pinch.
const PAID_ANOTHER_WAY: &str = "SELECT * FROM payments
    WHERE (kind = 'transfer' OR kind = 'cash' OR kind = 'unidentified') AND debit_date >= $1";

row_struct! {
    /// An invoice that a credit could be for.
    pub struct MatchCandidate {
        pub id: InvoiceId,
        pub number: String,
        pub customer_id: CustomerId,
        pub issued_on: Option<Date>,
        pub due_date: Date,
        pub amount_cents: Cents,
        pub balance_cents: Cents,
    }
}

row_struct! {
    /// Money that the accounts showed by `date`, and that no payment here has been found to be.
    pub struct Unidentified {
        pub customer_id: CustomerId,
        /// `None` if it is credit.
        pub invoice_id: Option<InvoiceId>,
        pub date: Date,
        pub amount_cents: Cents,
    }
}

from_row!(LikelyCredits { count, total_cents });

from_row!(BankLine {
    id, date, amount_cents, description, state, why, customer_id, customer_name, payment_id, payout_id, recorded_as,
    part_of, whole_cents
}, row => invoice_ids: row.get::<String>("invoice_ids")?.split_terminator(',').map(InvoiceId::from).collect());

impl Db {
    pub async fn bank_line(&mut self, id: &BankLineId) -> Result<Option<BankLine>> {
        self.optional(sql!(SELECT).push("id = ").bind(id)).await
    }

    /// The line with this id, and the other parts of its credit.
    pub async fn bank_lines_of_credit(&mut self, id: &BankLineId) -> Result<Vec<BankLine>> {
        self.all(sql!(SELECT, id).push("id = $1 OR part_of = $1 ORDER BY id")).await
    }

    /// Oldest first.
    pub async fn likely_bank_lines(&mut self) -> Result<Vec<BankLine>> {
        self.all(sql!(SELECT).push("state = 'likely' ORDER BY date, id")).await
    }

    pub async fn likely_credits(&mut self) -> Result<LikelyCredits> {
        self.one(sql!(
            "SELECT count(*) AS count, CAST(coalesce(sum(amount_cents), 0) AS BIGINT) AS total_cents
             FROM bank_lines WHERE state = 'likely'"
        ))
        .await
    }

    /// The text of each credit since a day that the owner has confirmed, and whose it was.
    pub async fn confirmed_payers(&mut self, since: Date) -> Result<Vec<(String, CustomerId)>> {
        let select =
            "SELECT DISTINCT description, customer_id FROM bank_lines WHERE state = 'confirmed' AND date >= $1";
        self.all(sql!(select, since)).await
    }

    /// The line that a payment was made from, or was found to be.
    pub async fn bank_line_for_payment(&mut self, payment_id: &PaymentId) -> Result<Option<BankLine>> {
        self.optional(sql!(SELECT, payment_id).push("payment_id = $1 OR recorded_as = $1")).await
    }

    /// The lines that wait for the owner, and the other undecided ones from `since` on. Oldest first.
    pub async fn open_bank_lines(&mut self, since: Date) -> Result<Vec<BankLine>> {
        let waiting = sql!(SELECT, since).push("state IN ").list(&[BankLineState::Likely, BankLineState::Possible]);
        let settled = [BankLineState::Unmatched, BankLineState::Recorded, BankLineState::Payout];
        let select = waiting.push(" OR (state IN ").list(&settled);
        self.all(select.push(" AND date >= $1 AND recorded_as IS NULL) ORDER BY date, id")).await
    }

    /// Latest first.
    pub async fn bank_line_page(&mut self, states: &[BankLineState], request: &PageRequest) -> Result<Page<BankLine>> {
        let (mut lines, mut count) = (Vec::<BankLine>::new(), 0);
        // The index is in order only within a state.
        for state in BankLineState::ALL.iter().filter(|state| states.contains(state)) {
            let in_state: i64 = self.one(count_in_state("bank_lines", state)).await?;
            if in_state > 0 {
                let select = sql!(SELECT).push("state = ").bind(state);
                lines.extend(self.all(select.page(&Order::<Date>::descending("date", "id"), request)?).await?);
                count += in_state;
            }
        }
        lines.sort_by(|one, other| (other.date, &other.id).cmp(&(one.date, &one.id)));
        Ok(into_page(lines, count, request, |line: &BankLine| (line.date, line.id.clone())))
    }

    /// Every invoice with a balance, and the rest that fell due since `since`. Oldest first.
    pub async fn matchable_invoices(&mut self, since: Date) -> Result<Vec<MatchCandidate>> {
        let mut found: Vec<MatchCandidate> = Vec::new();
        loop {
            let (due, id) = found.last().map_or((Date::ZERO, ""), |last| (last.due_date, &last.id));
            let select = sql!(
                "SELECT id, number, customer_id, issued_on, due_date, amount_cents, balance_cents
                 FROM invoices WHERE (due_date, id) > ($1, $2) AND NOT is_void AND (balance_cents > 0 OR due_date >= $3)",
                due,
                id,
                since,
            );
            let select = select.push(" ORDER BY due_date, id LIMIT ").bind(INVOICE_CHUNK);
            let chunk: Vec<MatchCandidate> = self.all(select).await?;
            if chunk.is_empty() {
                return Ok(found);
            }
            found.extend(chunk);
        }
    }

    /// Every customer's id and name.
    pub async fn customer_names(&mut self) -> Result<Vec<(CustomerId, String)>> {
        self.all(sql!("SELECT id, name FROM customers WHERE merged_into IS NULL")).await
    }

    /// Transfers, cash and cheques that the owner recorded, and that no line of a statement has been found to be.
    pub async fn recorded_by_hand(&mut self, since: Date, customer_id: Option<&CustomerId>) -> Result<Vec<Payment>> {
        let select = sql!(PAID_ANOTHER_WAY, since).push(
            " AND kind <> 'unidentified' AND state = 'settled'
              AND NOT EXISTS (SELECT 1 FROM bank_lines WHERE payment_id = payments.id)
              AND NOT EXISTS (SELECT 1 FROM bank_lines WHERE recorded_as = payments.id)",
        );
        self.all(select.when(" AND customer_id = ", customer_id).push(" ORDER BY debit_date, id")).await
    }

    pub async fn unidentified_since(&mut self, since: Date) -> Result<Vec<Unidentified>> {
        let select = sql!("WITH receipts AS (", since).push(PAID_ANOTHER_WAY).push(" AND kind = 'unidentified'");
        self.all(select.push(
            ") SELECT customer_id, invoice_id, debit_date AS date, allocations.amount_cents
               FROM receipts JOIN allocations ON payment_id = id WHERE allocations.amount_cents > 0
               UNION ALL SELECT customer_id, NULL, debit_date, unallocated_cents FROM receipts WHERE unallocated_cents > 0",
        ))
        .await
    }
}

impl Tx {
    /// Adds lines as unmatched.
    pub async fn add_bank_lines(&mut self, lines: &[BankLine]) -> Result<()> {
        let insert = sql!("INSERT INTO bank_lines (id, date, amount_cents, description, state, why, invoice_ids)");
        self.change_many(insert, "", lines, |it| {
            values![it.id, it.date, it.amount_cents, it.description, "unmatched", "", ""]
        })
        .await
    }

    /// Saves a line's match. A likely match pauses its customer, so the old and the new customer are both updated.
    pub async fn save_bank_line(&mut self, before: &BankLine, line: &BankLine) -> Result<()> {
        let columns = columns!(line => state, why, customer_id, payment_id, payout_id, recorded_as, amount_cents,
            part_of, whole_cents; invoice_ids = Vec::from_iter(line.invoice_ids.iter().map(|id| &**id)).join(","));
        self.update("bank_lines", &line.id, columns).await?;
        for side in [before, line].into_iter().filter(|side| side.state == BankLineState::Likely) {
            let update = "UPDATE all_customers SET has_bank_match =
                EXISTS (SELECT 1 FROM bank_lines WHERE customer_id = $1 AND state = 'likely') WHERE id = $1";
            self.change(sql!(update, side.customer_id)).await?;
        }
        Ok(())
    }
}
