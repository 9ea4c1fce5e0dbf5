//! Customers and their authorities.

use std::collections::BTreeSet;

use settlemate_domain::books::{Authority, Customer, CustomerFilter, CustomerOrder, number_key};
use settlemate_domain::contact::name_key;
use settlemate_domain::id::{AuthorityId, CustomerId};
use settlemate_domain::page::{Page, PageRequest};

use crate::db::{FromRow, Order, Sql, columns, containing, record, sql};
use crate::totals::count_of;
use crate::{Db, Result, Tx};

record!(Customer => "all_customers" {
    id, name, email, mobile, state, postcode, pinch_payer_id, hold_reason, is_demo, balance_cents, collectable_cents,
    identity_waived, identity_failures, has_bank_match, shares_pinch, is_archived, merged_into, contact_from_hour,
    contact_until_hour, created_at
}, name_key = |customer: &Customer| name_key(&customer.name));

record!(Authority => "authorities" {
    id, customer_id, pinch_source_id, account_name, account, supports_realtime, given_by, given_on, method,
    recorded_by, max_debit_cents, ends_on, terms, giver_id, pinch_payer_id, withdrawn_at, withdrawn_reason, created_at,
    bsb, awaits_confirmation
});

/// The condition for being archived. A new debt brings an archived customer back.
const ARCHIVED: &str = "is_archived AND balance_cents = 0";

impl Db {
    /// Pinch's ids for a few of the latest customers whom it knows.
    pub async fn some_pinch_payers(&mut self) -> Result<Vec<String>> {
        self.all(sql!("SELECT pinch_payer_id FROM customers WHERE pinch_payer_id IS NOT NULL ORDER BY id DESC LIMIT 5"))
            .await
    }

    /// A customer, by our id or by Pinch's. One who has been merged into another leads to that one.
    pub async fn customer(&mut self, id: &CustomerId) -> Result<Option<Customer>> {
        let (by_id, by_pinch_id) =
            ("SELECT * FROM customers WHERE id = $1", "SELECT * FROM customers WHERE pinch_payer_id = $1");
        match self.optional(sql!(if id.starts_with("pyr_") { by_pinch_id } else { by_id }, id)).await? {
            Some(Customer { merged_into: Some(id), .. }) => self.optional(sql!(by_id, id)).await,
            found => Ok(found),
        }
    }

    /// Everyone who has one of these names, earliest first.
    pub async fn customers_named(&mut self, names: &[&str]) -> Result<Vec<Customer>> {
        let keys: Vec<String> = BTreeSet::from_iter(names.iter().map(|name| name_key(name))).into_iter().collect();
        self.all_in(sql!("SELECT * FROM customers WHERE merged_into IS NULL AND name_key"), &keys, " ORDER BY id").await
    }

    /// A few others who have this customer's name, e-mail address or phone number.
    pub async fn customers_like(&mut self, customer: &Customer) -> Result<Vec<Customer>> {
        let select = sql!(
            "SELECT * FROM customers WHERE (name_key = $2 OR lower(email) = lower($3) OR mobile = $4)
                AND id <> $1 AND merged_into IS NULL LIMIT 5",
            customer.id,
            name_key(&customer.name),
            customer.email,
            customer.mobile
        );
        self.all(select).await
    }

    /// The demo's customers, in the order in which they were seeded.
    pub async fn demo_customers(&mut self) -> Result<Vec<Customer>> {
        self.all(sql!("SELECT * FROM customers WHERE is_demo ORDER BY id")).await
    }

    pub async fn has_customers(&mut self) -> Result<bool> {
        self.exists(sql!("SELECT 1 FROM customers")).await
    }

    /// A page of customers. `scope` is an agent's id, and keeps to the customers that its grant lists.
    pub async fn customer_page(
        &mut self,
        filter: &CustomerFilter,
        scope: Option<&str>,
        request: &PageRequest,
    ) -> Result<Page<Customer>> {
        let select = matching(sql!("SELECT * FROM customers WHERE TRUE"), filter, scope);
        let page = if filter.sort == Some(CustomerOrder::Balance) {
            self.page(select, Order::<i64>::descending("balance_cents", "id"), 0, request, Customer::from_row).await?
        } else {
            self.page(select, Order::<String>::ascending("name_key", "id"), 0, request, Customer::from_row).await?
        };
        let count = match (&filter.search, scope) {
            // A search reads every customer, and most fit on one page.
            _ if request.cursor.is_none() && page.next_cursor.is_none() => page.items.len().try_into().unwrap_or(0),
            (None, None) if filter.archived != Some(true) => {
                let archived = sql!("SELECT count(*) FROM customers WHERE ").push(ARCHIVED);
                self.one::<i64>(count_of("customers", None)).await? - self.one::<i64>(archived).await?
            }
            _ => self.one(matching(sql!("SELECT count(*) FROM customers WHERE TRUE"), filter, scope)).await?,
        };
        Ok(Page { count, ..page })
    }

    /// A customer's debit authorities, newest first, withdrawn ones included.
    pub async fn authorities(&mut self, customer_id: &CustomerId) -> Result<Vec<Authority>> {
        self.all(sql!("SELECT * FROM authorities WHERE customer_id = $1 ORDER BY id DESC", customer_id)).await
    }

    pub async fn authority(&mut self, id: &AuthorityId) -> Result<Option<Authority>> {
        self.optional(sql!("SELECT * FROM authorities WHERE id = $1", id)).await
    }
}

fn matching(sql: Sql, filter: &CustomerFilter, scope: Option<&str>) -> Sql {
    let sql = sql.within_grant(" AND id", scope);
    let sql = match (filter.archived, &filter.search) {
        (Some(true), _) => sql.push(" AND ").push(ARCHIVED),
        (Some(false), _) | (None, None) => sql.push(" AND NOT (").push(ARCHIVED).push(")"),
        (None, Some(_)) => sql,
    };
    let Some(search) = &filter.search else { return sql.push(" AND merged_into IS NULL") };
    let pattern = containing(&name_key(search));
    // Each comparison is made for every customer, so those that could match no one are left out.
    let (digits, is_one_word) = (search.replace(' ', ""), !search.contains(' '));
    let is_a_number = digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'+');
    let like = |sql: Sql, start: &'static str, pattern: Option<String>| match pattern {
        Some(pattern) => sql.push(start).bind(pattern).push(" ESCAPE '!'"),
        None => sql,
    };
    let sql = like(sql, " AND (name_key LIKE ", Some(pattern.clone()));
    let sql = like(sql, " OR lower(email) LIKE ", is_one_word.then_some(pattern));
    like(sql, " OR mobile LIKE ", is_a_number.then(|| containing(&digits)))
        .push(" OR id IN (SELECT customer_id FROM invoices WHERE number_key = ")
        .bind(number_key(search))
        .push(")) AND merged_into IS NULL")
}

impl Tx {
    pub async fn add_customers(&mut self, customers: &[Customer]) -> Result<()> {
        self.insert(customers).await
    }

    /// Saves everything but the balances, which follow from the invoices.
    pub async fn save_customer(&mut self, customer: &Customer) -> Result<()> {
        let columns = columns!(customer => name, email, mobile, state, postcode, pinch_payer_id, hold_reason,
            identity_waived, identity_failures, is_archived, contact_from_hour, contact_until_hour;
            name_key = name_key(&customer.name));
        self.update("all_customers", &customer.id, columns).await
    }

    pub async fn add_authority(&mut self, authority: &Authority) -> Result<()> {
        self.insert(&[authority]).await
    }

    pub async fn confirm_authority(&mut self, id: &AuthorityId, given_by: &str) -> Result<()> {
        let update = "UPDATE authorities SET awaits_confirmation = FALSE, given_by = $2, given_on = $3 WHERE id = $1";
        self.change(sql!(update, id, given_by, self.today())).await
    }

    pub async fn mark_authority_withdrawn(&mut self, id: &AuthorityId, reason: &str) -> Result<()> {
        let update =
            "UPDATE authorities SET withdrawn_at = $2, withdrawn_reason = $3 WHERE id = $1 AND withdrawn_at IS NULL";
        self.change(sql!(update, id, self.now(), reason)).await
    }
}
