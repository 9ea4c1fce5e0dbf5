//! What the store and the database guarantee by themselves, whatever the engine asks of them.

#![allow(clippy::expect_used, clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]

#[path = "../../../server/tests/it/support/database.rs"]
#[allow(dead_code, reason = "the server's tests share it, and use more of it")]
mod database;

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use database::{Backend, Database};
use futures::future::join_all;
use jiff::{SignedDuration, Timestamp};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use settlemate_domain::audit::{AuditFilter, ChainVerdict, Outcome};
use settlemate_domain::books::{CustomerFilter, InvoiceFilter};
use settlemate_domain::id::{CustomerId, InvoiceId};
use settlemate_domain::page::PageRequest;
use settlemate_domain::{Cents, Grant};
use settlemate_store::{Clock, JobKind, Location, NewAuditEntry, Store, StoreError, Tx};

macro_rules! on {
    ($module:ident, $backend:ident) => {
        on!($module, $backend:
            the_money_rules_are_constraints,
            an_allowance_cannot_pass_the_grant,
            the_audit_log_is_append_only,
            two_stores_keep_one_chain,
            every_filter_pages_as_a_plain_scan_would,
            verifying_finds_what_was_changed_removed_or_added,
            a_failure_in_a_group_undoes_only_itself,
            a_job_is_leased_and_asked_for_again_while_running,
            no_list_shows_an_unfinished_import,
            a_view_has_every_column_of_its_table
        );
    };
    ($module:ident, $backend:ident: $($test:ident),+) => {
        mod $module {
            $(
                #[tokio::test]
                async fn $test() {
                    let database = super::Database::new(super::Backend::$backend).await;
                    let store = super::open(&database).await;
                    super::$test(&database, &store).await;
                    store.close().await;
                }
            )+
        }
    };
}
on!(sqlite, Sqlite);
on!(postgres, Postgres);

async fn open(database: &Database) -> Store {
    let clock = Clock::new(|| "2027-03-15T00:00:00Z".parse().unwrap());
    Store::open(&Location::Url(database.url.clone()), clock).await.unwrap()
}

fn entry(reason: usize) -> NewAuditEntry {
    NewAuditEntry {
        agent_id: "agent".into(),
        actor_name: Some("Zoë\0".into()),
        tool: "charge_now",
        params: Default::default(),
        outcome: Outcome::Declined,
        reason: Some(reason.to_string()),
        amount_cents: Cents(5),
        result_id: None,
        customer_id: None,
    }
}

async fn append(store: &Store, count: usize) {
    let write = |index| {
        store.write(async move |tx: &mut Tx| {
            tx.audit(entry(index));
            Ok::<(), StoreError>(())
        })
    };
    assert!(join_all((0..count).map(write)).await.iter().all(Result::is_ok));
}

async fn verdict(store: &Store) -> ChainVerdict {
    let (mut db, snapshot) = store.read_with_snapshot().await.unwrap();
    db.verify_chain(&snapshot, (0, "")).await.unwrap()
}

async fn the_money_rules_are_constraints(database: &Database, _: &Store) {
    let authority = |id: &str, account: &str| {
        format!(
            "INSERT INTO authorities VALUES ('{id}', 'a', 's', 'A', '{account}', FALSE, 'A', '2027-01-01', 'written', 'O', NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, FALSE)"
        )
    };
    let payment = |id: &str, customer: &str, authority: &str, cents: i64| {
        format!(
            "INSERT INTO all_payments (id, customer_id, authority_id, amount_cents, kind, state, unallocated_cents, description,
                debit_date, agent_id, version, created_at)
             VALUES ('{id}', '{customer}', {authority}, {cents}, 'debit', 'held', 0, '', '2027-01-01', 'x', 0, 0)"
        )
    };
    let request = |id: &str, key: &str| {
        format!("INSERT INTO requests VALUES ('{id}', 'x', 't', 'a', 'n', '{key}', 'f', 'done', 0, NULL, NULL, 0)")
    };
    let plan = |id: &str| {
        format!(
            "INSERT INTO plans VALUES ('{id}', 'a', '{id}', 'active', 9, 2, 'weekly', '2027-01-01', '', NULL, NULL, 0)"
        )
    };
    for allowed in [
        "INSERT INTO all_customers (id, name, name_key, is_demo, balance_cents, collectable_cents, created_at)
         VALUES ('a', 'A', 'a', FALSE, 0, 0, 0), ('b', 'B', 'b', FALSE, 0, 0, 0)",
        "INSERT INTO all_invoices (id, number, number_key, customer_id, description, due_date, amount_cents, credited_cents,
            paid_cents, pending_cents, is_void, origin, created_at)
         VALUES ('i', '1', '1', 'a', '', '2027-01-01', 100, 10, 20, 70, FALSE, 'owner', 0)",
        &authority("auth", "•••••678"),
        &payment("p", "a", "'auth'", 5),
        &request("r1", "one"),
        &request("r2", "two"),
        &plan("r1"),
    ] {
        database.execute(allowed).await.unwrap();
    }

    for forbidden in [
        "UPDATE all_invoices SET pending_cents = 71",
        "UPDATE all_invoices SET paid_cents = -1",
        "UPDATE business SET clock_offset_ms = 1, mode = 'live'",
        &authority("whole", "12345678"),
        &payment("none", "a", "NULL", 5),
        &payment("theirs", "b", "'auth'", 5),
        &payment("negative", "a", "'auth'", -5),
        &request("r3", "one"),
        &plan("r2"),
    ] {
        let error = database.execute(forbidden).await.expect_err(forbidden);
        assert_ne!(error.as_database_error().unwrap().kind(), sqlx::error::ErrorKind::Other, "{forbidden}: {error}");
    }
    assert_eq!(database.texts(&["SELECT id || balance_cents FROM customers ORDER BY id"]).await[0], ["a70", "b0"]);
}

async fn an_allowance_cannot_pass_the_grant(database: &Database, store: &Store) {
    let grant: Grant = serde_json::from_value(json!({
        "agentId": "a", "name": "A", "maxPerTransactionCents": 100, "maxDailyCents": 100, "maxMonthlyCents": 150,
        "allowedTools": [], "active": true, "createdAt": Timestamp::UNIX_EPOCH, "updatedAt": Timestamp::UNIX_EPOCH,
    }))
    .unwrap();
    store.write(async move |tx: &mut Tx| tx.save_grant(&grant, "hash").await).await.unwrap();
    let hold = async |cents: i64| {
        store.write(async move |tx: &mut Tx| tx.hold_allowance("a", Cents(cents)).await).await.is_ok()
    };

    assert_eq!([hold(101).await, hold(40).await, hold(61).await], [false, true, false]);
    database
        .execute("INSERT INTO allowances VALUES ('a', '2027-03-01', 90, 100), ('a', '2027-02-28', 90, 100)")
        .await
        .unwrap();
    assert_eq!([hold(21).await, hold(20).await], [false, true]);
}

async fn the_audit_log_is_append_only(database: &Database, store: &Store) {
    append(store, 3).await;
    let wholesale = match database.backend {
        Backend::Sqlite => "INSERT OR REPLACE INTO audit SELECT * FROM audit",
        Backend::Postgres => "TRUNCATE audit",
    };
    for change in ["UPDATE audit SET reason = 'x'", "DELETE FROM audit WHERE seq = 3", wholesale] {
        assert!(database.execute(change).await.unwrap_err().to_string().contains("append-only"), "{change}");
    }
}

async fn every_filter_pages_as_a_plain_scan_would(database: &Database, _: &Store) {
    let (mut random, day) = (StdRng::seed_from_u64(7), Arc::new(AtomicI64::new(0)));
    let start: Timestamp = "2027-03-15T00:00:00Z".parse().unwrap();
    let (today, date) = (day.clone(), |day: i64| jiff::civil::date(2027, 3, 15 + day as i8));
    let clock = Clock::new(move || start + SignedDuration::from_hours(24 * today.load(Ordering::SeqCst)));
    let store = Store::open(&Location::Url(database.url.clone()), clock).await.unwrap();
    let (agents, outcomes) = (["a", "b", "c"], [Outcome::Allowed, Outcome::Declined, Outcome::Error]);
    let payers = [None, Some("x".to_owned()), Some("y".to_owned())];
    // The first of each is the commonest by far.
    let pick = |random: &mut StdRng| [0, 0, 0, 0, 0, 0, 1, 1, 1, 2][random.random_range(0..10)];
    let mut log = Vec::new();
    for size in [1, 254, 1, 3, 600, 40, 125, 90] {
        day.store(random.random_range(0..4), Ordering::SeqCst);
        let group = Vec::from_iter((0..size).map(|_| NewAuditEntry {
            agent_id: agents[pick(&mut random)].into(),
            outcome: outcomes[pick(&mut random)],
            customer_id: payers[2 - pick(&mut random)].clone().map(Into::into),
            ..entry(0)
        }));
        log.extend(group.iter().map(|entry| (entry.clone(), date(day.load(Ordering::SeqCst)))));
        let write = async move |tx: &mut Tx| {
            group.iter().for_each(|it| tx.audit(it.clone()));
            Ok::<(), StoreError>(())
        };
        store.write(write).await.unwrap();

        for _ in 0..25 {
            let filter = AuditFilter {
                agent_id: agents.get(random.random_range(0..6)).map(|id| (*id).into()),
                outcome: outcomes.get(random.random_range(0..6)).copied(),
                payer_id: payers[random.random_range(0..3)].clone().map(Into::into),
                from: random.random_bool(0.3).then(|| date(random.random_range(0..4))),
                to: random.random_bool(0.3).then(|| date(random.random_range(0..4))),
            };
            let matches = |(entry, day): &(NewAuditEntry, _)| {
                filter.agent_id.as_ref().is_none_or(|id| *id == entry.agent_id)
                    && filter.outcome.is_none_or(|outcome| outcome == entry.outcome)
                    && (filter.payer_id.is_none() || filter.payer_id == entry.customer_id)
                    && filter.from.is_none_or(|from| from <= *day)
                    && filter.to.is_none_or(|to| to >= *day)
            };
            let mut expected = Vec::from_iter(log.iter().zip(1..).filter(|(it, _)| matches(it)).map(|(_, seq)| seq));
            expected.reverse();
            let (mut request, mut found) = (PageRequest::first(60), Vec::<i64>::new());
            loop {
                let page = store.read_briefly().await.unwrap().audit_page(&filter, &request).await.unwrap();
                assert_eq!(page.count, expected.len() as i64, "{filter:?}");
                found.extend(page.items.iter().map(|entry| entry.seq));
                request.cursor = page.next_cursor;
                if request.cursor.is_none() {
                    break;
                }
            }
            assert_eq!(found, expected, "{filter:?}");
        }
    }
    store.close().await;
}

async fn two_stores_keep_one_chain(database: &Database, store: &Store) {
    let other = open(database).await;
    tokio::join!(append(store, 700), append(&other, 700));
    assert!(matches!(verdict(&other).await, ChainVerdict::Intact { entries: 1400, .. }));
    other.close().await;
}

async fn verifying_finds_what_was_changed_removed_or_added(database: &Database, store: &Store) {
    append(store, 10).await;
    database.unguard_audit().await;

    for (tampering, at) in [
        (
            "INSERT INTO audit VALUES (11, 0, '2027-01-01', 'a', NULL, 't', '{}', 'allowed', NULL, 0, NULL, NULL, '')",
            11,
        ),
        ("DELETE FROM audit WHERE seq >= 10", 10),
        ("DELETE FROM audit WHERE seq = 7", 7),
        ("UPDATE audit SET outcome = 'allowed' WHERE seq = 4", 4),
        ("UPDATE audit SET actor_name = NULL WHERE seq = 1", 1),
    ] {
        database.execute(tampering).await.unwrap();
        assert!(matches!(verdict(store).await, ChainVerdict::Broken { seq, .. } if seq == at), "{tampering}");
    }
}

async fn a_failure_in_a_group_undoes_only_itself(database: &Database, store: &Store) {
    let write = |index: usize| {
        store.write(async move |tx: &mut Tx| {
            let now = tx.now();
            tx.audit(entry(index));
            tx.enqueue(JobKind::SyncPlan, &index.to_string(), now, None).await?;
            match index {
                2 => Err(StoreError::Missing),
                4 => tx.set_clock(Timestamp::UNIX_EPOCH).await,
                6 => tx.add_bounce(&"none".into(), 1, false).await,
                7 => panic!("on purpose"),
                _ => Ok(()),
            }
        })
    };
    // Stamped live, so the database refuses a moved clock.
    database.execute("UPDATE business SET mode = 'live'").await.unwrap();

    let results: Vec<bool> = join_all((0..9).map(write)).await.iter().map(Result::is_ok).collect();

    assert_eq!(results, [true, true, false, true, false, true, false, false, true]);
    let kept =
        database.texts(&["SELECT reason FROM audit ORDER BY seq", "SELECT subject FROM jobs ORDER BY subject"]).await;
    assert_eq!(kept, [["0", "1", "3", "5", "8"]; 2]);
    assert!(matches!(verdict(store).await, ChainVerdict::Intact { entries: 5, .. }));
    assert_eq!(
        store.read().await.unwrap().audit_page(&AuditFilter::default(), &PageRequest::first(1)).await.unwrap().count,
        5
    );
}

async fn a_job_is_leased_and_asked_for_again_while_running(_: &Database, store: &Store) {
    let now = store.clock().now();
    let enqueue = || store.write(async move |tx: &mut Tx| tx.enqueue(JobKind::SyncPayment, "p", now, None).await);
    let claim = async || {
        store
            .write(async |tx: &mut Tx| {
                tx.claim_jobs(JobKind::SyncPayment.queue(), 10, "2100-01-01T00:00:00Z".parse().unwrap()).await
            })
            .await
            .unwrap()
    };
    let finish = |job| store.write(async move |tx: &mut Tx| tx.finish_job(&job).await);
    enqueue().await.unwrap();
    enqueue().await.unwrap();

    let mut first = claim().await;
    assert_eq!((first.len(), claim().await.len()), (1, 0));
    enqueue().await.unwrap();
    finish(first.remove(0)).await.unwrap();
    finish(claim().await.remove(0)).await.unwrap();

    assert_eq!(store.read().await.unwrap().next_job_at().await.unwrap(), None);
}

/// What some ways of reading customers, invoices and payments find.
async fn every_list(store: &Store) -> Vec<(&'static str, String)> {
    let (mut db, snapshot) = store.read_with_snapshot().await.unwrap();
    let (moment, today, page) = (snapshot.moment, snapshot.moment.today, &PageRequest::default());
    let search = |text: &str| CustomerFilter { search: Some(text.into()), ..CustomerFilter::default() };
    let of_a = InvoiceFilter { payer_id: Some("a".into()), ..InvoiceFilter::default() };
    macro_rules! found {
        ($($list:expr),+ $(,)?) => { vec![$((stringify!($list), format!("{:?}", $list.await.unwrap()))),+] };
    }
    let mut lists = found![
        db.customer_page(&CustomerFilter::default(), None, page),
        db.customer_page(&search("bo"), None, page),
        db.customer_page(&search("7"), None, page),
        db.customers_named(&["Bo"]),
        db.customer_names(),
        db.customers_with_email("bo@example.com"),
        db.customers_with_number("0400000001"),
        db.invoice(&"i".into()),
        db.invoices_numbered(&["7"]),
        db.open_invoices(&"a".into()),
        db.all_invoices(&"a".into()),
        db.invoice_page(&InvoiceFilter::default(), None, today, page),
        db.invoice_totals(&of_a, None, today),
        db.overdue_of(&"a".into(), today),
        db.overdue_by_customer(&[&"a".into()], today),
        db.matchable_invoices(today),
        db.owing_in_accounts_after(&InvoiceId::default()),
        db.customer_ids_after(&CustomerId::default()),
        db.debtors(moment),
        db.customer(&"b".into()),
        db.credit(&"a".into()),
        db.all_payments(&"a".into()),
        db.payment_page(&"a".into(), page),
        db.allocations(&"p".into()),
        db.accounts(&[&"a".into()]),
    ];
    lists.push((
        "account_front",
        format!("{:?}", db.debit_context(&"a".into(), today).await.unwrap().oldest_collectable),
    ));
    lists.push(("known_as", db.known_as(&["Bo"]).await.unwrap().len().to_string()));
    lists
}

async fn no_list_shows_an_unfinished_import(database: &Database, store: &Store) {
    let customer = "INSERT INTO all_customers
        (id, name, name_key, email, mobile, batch, is_demo, balance_cents, collectable_cents, created_at) VALUES";
    // With a balance, so that no list leaves the invoice out because of its customer.
    database.execute(&format!("{customer} ('a', 'Al', 'al', NULL, NULL, 0, FALSE, 100, 100, 0)")).await.unwrap();
    let before = every_list(store).await;

    for staged in [
        &format!("{customer} ('b', 'Bo', 'bo', 'bo@example.com', '0400000001', 1, FALSE, 0, 0, 0)"),
        "INSERT INTO all_invoices (id, number, number_key, customer_id, description, due_date, amount_cents, credited_cents,
            paid_cents, pending_cents, is_void, origin, created_at, batch, stated_total_cents, stated_owing_cents)
         VALUES ('i', '7', '7', 'a', '', '2027-01-01', 100, 0, 0, 0, FALSE, 'import', 0, 1, 100, 100)",
        "INSERT INTO all_payments (id, customer_id, kind, state, amount_cents, unallocated_cents, received_cents,
            description, debit_date, agent_id, version, created_at, batch)
         VALUES ('p', 'a', 'unidentified', 'settled', 30, 10, 30, '', '2027-01-01', 'admin', 0, 0, 1)",
        "INSERT INTO all_allocations VALUES ('p', 'i', 20, 1)",
    ] {
        database.execute(staged).await.unwrap();
    }
    assert_eq!(every_list(store).await, before);

    database.execute("UPDATE imported SET shown_batch = 1").await.unwrap();
    for (shown, hidden) in every_list(store).await.iter().zip(&before) {
        assert_ne!(shown, hidden);
    }
}

/// PostgreSQL fixes a view's columns when it is made, so a migration that adds one has to make the view again.
async fn a_view_has_every_column_of_its_table(database: &Database, _: &Store) {
    let columns = |name: &str| match database.backend {
        Backend::Sqlite => format!("SELECT name FROM pragma_table_xinfo('{name}')"),
        Backend::Postgres => format!(
            "SELECT column_name::text FROM information_schema.columns
             WHERE table_schema = current_schema() AND table_name = '{name}' ORDER BY ordinal_position"
        ),
    };
    for view in ["customers", "invoices", "payments", "allocations", "entries"] {
        let found = database.texts(&[&columns(view), &columns(&format!("all_{view}"))]).await;
        assert!(found[0].contains(&"batch".to_owned()), "{view}");
        assert_eq!(found[0], found[1], "{view}");
    }
}

/// The runtime here has one thread, so the timer could not fire if the read were running on it.
#[tokio::test]
async fn a_long_read_on_sqlite_blocks_nothing_and_stops_when_it_is_dropped() {
    let database = Database::new(Backend::Sqlite).await;
    let store = open(&database).await;
    let endless = "DROP TABLE question_lines; CREATE VIEW question_lines AS
        WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers) SELECT n FROM numbers";
    database.execute(endless).await.unwrap();
    let mut db = store.read().await.unwrap();

    assert!(tokio::time::timeout(Duration::from_millis(500), db.open_question_lines()).await.is_err());

    assert!(!db.has_customers().await.unwrap());
    drop(db);
    store.close().await;
}

#[test]
fn a_sqlite_url_must_name_a_file() {
    let file = |url: &str| Location::Url(url.to_owned()).file().ok().flatten();
    for url in ["sqlite:my books.db", "sqlite://my%20books.db", "sqlite:my books.db?mode=rwc&cache=private"] {
        assert_eq!(file(url), Some("my books.db".into()), "{url}");
    }
    for url in
        ["sqlite:", "sqlite::memory:", "sqlite://:memory:", "sqlite:a?mode=memory", "sqlite:file:a", "sqlite:a?b=c"]
    {
        assert_eq!(file(url), None, "{url}");
    }
}
