//! The sample business goes from one database to the other and back, and every value is compared.

use std::collections::BTreeMap;

use super::*;

type Tables = BTreeMap<String, Vec<String>>;

/// For each table, a query that gives its rows as the same text on both databases, generated columns included.
async fn row_queries(file: &Database) -> Vec<(String, String)> {
    let queries = "SELECT t.name || ':SELECT ' || group_concat(
            format('coalesce(CAST(CAST(%s AS %s) AS TEXT), ''(null)'')', c.name,
                CASE c.type WHEN 'TEXT' THEN 'TEXT' WHEN 'BOOLEAN' THEN 'INTEGER' ELSE 'BIGINT' END),
            ' || ''|'' || ') || ' FROM ' || t.name
        FROM sqlite_schema t, pragma_table_xinfo(t.name) c
        WHERE t.type = 'table' AND t.name <> '_sqlx_migrations' GROUP BY t.name";
    let split = |line: String| line.split_once(':').map(|(table, query)| (table.into(), query.into())).unwrap();
    file.column(queries).await.into_iter().map(split).collect()
}

async fn rows(database: &Database, queries: &[(String, String)]) -> Tables {
    let mut rows = database.texts(&queries.iter().map(|(_, query)| query.as_str()).collect::<Vec<&str>>()).await;
    rows.iter_mut().for_each(|rows| rows.sort());
    queries.iter().map(|(table, _)| table.clone()).zip(rows).collect()
}

/// Every table, index, constraint and trigger.
async fn schema(database: &Database) -> Vec<String> {
    let select = match database.backend {
        Backend::Sqlite => "SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY 1",
        Backend::Postgres => {
            "SELECT replace(indexdef, schemaname, '') FROM pg_indexes WHERE schemaname = current_schema()
             UNION ALL SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint
                WHERE connamespace = current_schema()::regnamespace
             UNION ALL SELECT tgname || tgenabled::text FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid
                WHERE relnamespace = current_schema()::regnamespace AND NOT tgisinternal ORDER BY 1"
        }
    };
    database.column(select).await
}

#[track_caller]
fn assert_kept(before: &Tables, after: &Tables, grown: &[&str], changed: &[&str]) {
    for (table, rows) in before.iter().filter(|(table, _)| !changed.contains(&table.as_str())) {
        if grown.contains(&table.as_str()) {
            assert!(rows.iter().all(|row| after[table].binary_search(row).is_ok()), "{table}");
        } else {
            assert_eq!(rows, &after[table], "{table}");
        }
    }
}

#[tokio::test]
async fn the_sample_business_is_moved_backed_up_and_restored_whole() {
    let (file, moved) = (Database::new(Backend::Sqlite).await, Database::new(Backend::Postgres).await);
    let here = |arguments: &[&str]| settlemate(file.folder.path(), &[arguments, &["--data", "."]].concat());
    let demo = Running::start(&mut here(&["demo"]));
    done(&mut here(&["import", concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/samples/xero-invoices.csv")]));
    let said = done(&mut here(&["backup"]));
    assert!(said.contains("Sample Plumbing Co (demo mode)") && said.contains("intact up to entry"), "{said}");
    refused(&mut here(&["move", "--to", &moved.url]), "Stop it first");
    drop(demo);
    // More than one batch, the largest integer, and text that JSON has to escape or could be mistaken for.
    let awkward = r#"INSERT INTO import_choices VALUES ('1', '{"a": [1.0]}', 'null', 9223372036854775807),
        ('2', 'é"\u0000\' || char(10, 1, 128512), hex(zeroblob(600000)), -1), ('3', '', '007', 0)"#;
    file.execute(awkward).await.unwrap();
    let queries = row_queries(&file).await;
    let original = rows(&file, &queries).await;
    assert!(original.values().filter(|rows| !rows.is_empty()).count() >= 25);

    done(&mut here(&["move", "--to", &moved.url]));

    let in_postgres = rows(&moved, &queries).await;
    assert_kept(&original, &in_postgres, &["audit"], &["audit_totals", "business"]);
    assert_eq!(in_postgres["audit"].len(), original["audit"].len() + 1);
    let fresh = Database::new(Backend::Postgres).await;
    done(&mut on(&fresh, &["business", "list"]));
    assert_eq!(schema(&moved).await, schema(&fresh).await);
    for command in ["demo --addr 127.0.0.1:0", "serve --addr 127.0.0.1:0", "backup"] {
        refused(&mut here(&command.split(' ').collect::<Vec<&str>>()), "were moved to PostgreSQL");
    }
    refused(&mut here(&["move", "--to", &fresh.url]), "were moved to PostgreSQL");

    let backup = back_up(&moved, "books.db");
    assert_eq!(rows(&in_file(&backup).await, &queries).await, in_postgres);
    for (target, like) in [(Database::new(Backend::Sqlite).await, &file), (fresh, &moved)] {
        done(&mut on(&target, &["restore", &backup]));
        let grown = ["alerts", "audit", "lost_days", "shared_payers"];
        // It also ends what could act by itself.
        let ended = ["approvals", "bounces", "calls", "customer_links", "grants", "jobs", "messages", "users"];
        let changed = [&["audit_totals", "business", "chasing", "all_customers"][..], &ended].concat();
        assert_kept(&in_postgres, &rows(&target, &queries).await, &grown, &changed);
        let balances = ["SELECT id || name || balance_cents || ' ' || collectable_cents FROM customers ORDER BY id"];
        assert_eq!(target.texts(&balances).await, moved.texts(&balances).await);
        assert_eq!(schema(&target).await, schema(like).await);
        done(&mut on(&target, &["audit", "verify"]));
    }
}
