//! Reading everything that bears on chasing, for everyone or for one customer, in the same few queries.

use std::collections::HashMap;

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::Customer;
use settlemate_domain::calendar::{Moment, add_days};
use settlemate_domain::call::CallState;
use settlemate_domain::chase::{Bounce, Debtor, Preferences, Progress, PromiseStatus};
use settlemate_domain::contact_rules::{ContactAttempt, LOOK_BACK};
use settlemate_domain::id::{CustomerId, MessageId};

use crate::db::{FromRow, Row, Sql, from_json, from_row, sql};
use crate::invoices::OPEN;
use crate::{Db, Result, StoreError};

/// No bounce or promise older than this can matter.
const LOOK_BACK_DAYS: i16 = 30;

from_row!(Progress { began_on, step_days, stepped_on, is_handed_over });
from_row!(PromiseStatus { id, due_date, amount, is_closed });
from_row!(Bounce {
    payment_id,
    amount,
    unpaid,
    is_instalment,
    released_on,
    may_retry,
    authority_ends_on,
    is_followed_up,
    retry_on
});

impl FromRow for Debtor {
    fn from_row(row: &Row) -> Result<Self> {
        let refused = row.get::<Option<String>>("refused_channels")?.as_deref().map(from_json).transpose()?;
        Ok(Self {
            customer: Customer::from_row(row)?,
            preferences: Preferences {
                refused_channels: refused.unwrap_or_default(),
                has_stopped_sms: row.get("has_stopped_sms")?,
                has_wrong_email: row.get("has_wrong_email")?,
                has_wrong_number: row.get("has_wrong_number")?,
            },
            is_exempt: row.get("is_exempt")?,
            overdue_since: row.get("overdue_since")?,
            arrears: row.get::<Option<Cents>>("arrears")?.unwrap_or_default(),
            arrears_since: row.get("arrears_since")?,
            has_exempt_arrears: row.get::<Option<i64>>("exempt_count")?.is_some_and(|count| count > 0),
            progress: row.get::<Option<Date>>("began_on")?.map(|_| Progress::from_row(row)).transpose()?,
            tries: Vec::new(),
            is_keeping_a_plan: false,
            promise: None,
            bounces: Vec::new(),
            is_paying: false,
            has_unread_reply: false,
        })
    }
}

/// Each customer with their arrears and preferences: everyone who is overdue, or `only` one.
fn accounts(today: Date, only: Option<&str>) -> Sql {
    let select = sql!(
        "SELECT customers.*, overdue_since, arrears, arrears_since, exempt_count, refused_channels, began_on, step_days,
            stepped_on, coalesce(is_exempt, FALSE) AS is_exempt, coalesce(is_handed_over, FALSE) AS is_handed_over,
            stopped_numbers.number IS NOT NULL AS has_stopped_sms,
            EXISTS (SELECT 1 FROM wrong_addresses WHERE customer_id = customers.id AND address = lower(email)) AS has_wrong_email,
            EXISTS (SELECT 1 FROM wrong_addresses WHERE customer_id = customers.id AND address = mobile) AS has_wrong_number
         FROM customers LEFT JOIN (
            SELECT customer_id, min(due_date) AS overdue_since, count(invoice_id) AS exempt_count,
                CAST(sum(CASE WHEN invoice_id IS NULL THEN collectable_cents END) AS BIGINT) AS arrears,
                min(CASE WHEN invoice_id IS NULL THEN due_date END) AS arrears_since
            FROM invoices LEFT JOIN exempt_invoices ON invoice_id = id
            WHERE collectable_cents > 0 AND due_date < $1",
        today
    );
    // Going customer by customer needs no sort, and reads no closed invoice.
    let everyone = " AND customer_id IN (SELECT id FROM customers WHERE balance_cents > 0)";
    let select = select.push(if only.is_some() { "" } else { everyone }).when(" AND customer_id = ", only);
    let select = select.push(OPEN).push(
        " GROUP BY customer_id
         ) AS overdue ON overdue.customer_id = customers.id
         LEFT JOIN chases ON chases.customer_id = customers.id
         LEFT JOIN stopped_numbers ON stopped_numbers.number = mobile",
    );
    select.push(if only.is_some() { " WHERE customers.id = $2" } else { " WHERE overdue_since IS NOT NULL" })
}

/// Each customer's latest promise. `$1` is the message that is being decided on, which must not count against itself.
const PROMISES: &str = "SELECT customer_id, id, due_date, amount_cents AS amount,
    leaves_cents >= (SELECT coalesce(sum(collectable_cents), 0) FROM invoices
        WHERE invoices.customer_id = promises.customer_id AND invoices.created_at <= promises.created_at AND is_open = TRUE)
    OR EXISTS (SELECT 1 FROM messages WHERE about = promises.id AND state <> 'withdrawn' AND id <> $1) AS is_closed
    FROM promises WHERE due_date >= $2
    AND id = (SELECT max(id) FROM promises AS theirs WHERE theirs.customer_id = promises.customer_id)";

/// Recent bounces. Cancelling a plan also ends the retries of its instalments, and the retries of those.
const BOUNCES: &str = "SELECT payments.customer_id, payment_id, payments.amount_cents AS amount, released_on,
    kind = 'instalment' AS is_instalment, ends_on AS authority_ends_on,
    may_retry AND withdrawn_at IS NULL AND cancel_reason IS NULL AND ((kind <> 'instalment' AND failures = 1) OR coalesce(
        (SELECT state FROM plans WHERE plans.customer_id = payments.customer_id ORDER BY id DESC LIMIT 1), ''
    ) NOT IN ('cancelling', 'cancelled')) AS may_retry,
    (SELECT CAST(coalesce(sum(collectable_cents), 0) AS BIGINT) FROM allocations JOIN invoices ON id = invoice_id
        WHERE allocations.payment_id = payments.id AND id NOT IN (SELECT invoice_id FROM exempt_invoices)) AS unpaid,
    EXISTS (SELECT 1 FROM messages WHERE about = payments.id AND kind <> 'receipt' AND state <> 'withdrawn'
        AND id <> $1) AS is_followed_up,
    (SELECT retry_on FROM messages WHERE about = payments.id AND kind = 'retry_notice' AND state <> 'withdrawn'
        AND state = 'sent') AS retry_on
    FROM bounces JOIN payments ON payments.id = payment_id JOIN authorities ON authorities.id = authority_id
    WHERE released_on >= $2 AND state = 'dishonoured' AND NOT is_pending";

const KEPT_PLANS: &str = "SELECT customer_id FROM plans
    WHERE (state = 'pending' OR state = 'active' OR state = 'cancelling')
    AND NOT EXISTS (SELECT 1 FROM payments WHERE request_id = plans.request_id AND state = 'dishonoured')";

impl Db {
    /// Everyone who has something overdue.
    pub async fn debtors(&mut self, moment: Moment) -> Result<Vec<Debtor>> {
        self.read_debtors(moment, None, "").await
    }

    /// One customer, overdue or not.
    pub async fn debtor(&mut self, customer_id: &CustomerId, moment: Moment) -> Result<Debtor> {
        self.debtor_without(customer_id, moment, &MessageId::default()).await
    }

    /// One customer, as they would be if this message had not been queued.
    pub async fn debtor_without(
        &mut self,
        customer_id: &CustomerId,
        moment: Moment,
        message_id: &MessageId,
    ) -> Result<Debtor> {
        self.read_debtors(moment, Some(customer_id), message_id).await?.pop().ok_or(StoreError::Missing)
    }

    async fn read_debtors(&mut self, moment: Moment, only: Option<&str>, without: &str) -> Result<Vec<Debtor>> {
        let (since, since_day) = (moment.now - LOOK_BACK, add_days(moment.today, -LOOK_BACK_DAYS));
        let theirs = |sql: Sql| sql.when(" AND customer_id = ", only);
        let mut debtors: Vec<Debtor> = self.all(accounts(moment.today, only)).await?;
        let calls = sql!(
            "SELECT customer_id, started_at, state FROM calls
             WHERE NOT is_inbound AND state <> 'not_placed' AND started_at > $1",
            since
        );
        let messages = sql!(
            "SELECT customer_id, CASE WHEN state = 'sent' OR state = 'unknown' THEN sent_at ELSE $1 END AS at
             FROM messages WHERE is_contact AND state <> 'withdrawn' AND state <> 'failed'
             AND (sent_at > $2 OR sent_at IS NULL) AND id <> $3",
            moment.now,
            since,
            without
        );
        let promises = sql!(PROMISES, without, since_day);
        let bounces =
            sql!(BOUNCES, without, since_day).when(" AND payments.customer_id = ", only).push(" ORDER BY payment_id");
        let checkouts = sql!("SELECT customer_id FROM checkouts WHERE closed_at IS NULL AND paid_cents = 0");
        let replies = sql!("SELECT customer_id FROM alerts WHERE NOT is_dismissed AND kind = 'customer_replied'");

        let places: HashMap<CustomerId, usize> =
            debtors.iter().map(|debtor| debtor.customer.id.clone()).zip(0..).collect();
        let mut add = |rows: &[Row], change: fn(&mut Debtor, &Row) -> Result<()>| -> Result<()> {
            for row in rows {
                let place = places.get(&row.get::<CustomerId>("customer_id")?);
                place.and_then(|place| debtors.get_mut(*place)).map_or(Ok(()), |debtor| change(debtor, row))?;
            }
            Ok(())
        };
        add(&self.rows(theirs(calls)).await?, |debtor, row| {
            let is_contact = row.get::<CallState>("state")?.is_contact();
            row.get("started_at").map(|at| debtor.tries.push(ContactAttempt { at, is_contact }))
        })?;
        add(&self.rows(theirs(messages)).await?, |debtor, row| {
            row.get("at").map(|at| debtor.tries.push(ContactAttempt { at, is_contact: true }))
        })?;
        add(&self.rows(theirs(promises)).await?, |debtor, row| {
            PromiseStatus::from_row(row).map(|promise| debtor.promise = Some(promise))
        })?;
        add(&self.rows(bounces).await?, |debtor, row| {
            Bounce::from_row(row).map(|bounce| debtor.bounces.extend(bounce.unpaid.is_positive().then_some(bounce)))
        })?;
        add(&self.rows(theirs(sql!(KEPT_PLANS))).await?, |debtor, _| set(&mut debtor.is_keeping_a_plan))?;
        add(&self.rows(theirs(checkouts)).await?, |debtor, _| set(&mut debtor.is_paying))?;
        add(&self.rows(theirs(replies)).await?, |debtor, _| set(&mut debtor.has_unread_reply))?;
        Ok(debtors)
    }
}

fn set(flag: &mut bool) -> Result<()> {
    *flag = true;
    Ok(())
}
