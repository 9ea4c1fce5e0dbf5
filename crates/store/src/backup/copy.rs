//! Copies every table from one kind of database to the other. The catalogues say what there is, so nothing is listed
//! here. Rows travel as JSON arrays, which both databases write and read by themselves.

use tokio::sync::mpsc;

use crate::db::{Db, Row, Sql, sql, values};
use crate::schema::Schema;
use crate::{Result, Unusable};

const BATCH_BYTES: usize = 1 << 20;
const ROWS_READ_AHEAD: usize = 256;

/// Each column that is not generated, with its type.
const SQLITE_COLUMNS: &str = "SELECT name, type FROM pragma_table_xinfo($1) WHERE hidden = 0 ORDER BY name";
const POSTGRES_COLUMNS: &str = "SELECT attname::text, format_type(atttypid, atttypmod) FROM pg_attribute
    WHERE attrelid = to_regclass(quote_ident($1)) AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    ORDER BY attname";

/// How to take away, and put back, what would get in the way of loading these tables. Triggers would count each row
/// into the running totals a second time, foreign keys would dictate an order, and indexes are quicker to build last.
const SQLITE_OBSTACLES: &str = "SELECT format('DROP %s \"%w\"', type, name), sql FROM sqlite_schema
    WHERE type IN ('index', 'trigger') AND sql IS NOT NULL AND tbl_name IN (SELECT value FROM json_each($1))
    ORDER BY rowid DESC";
const POSTGRES_OBSTACLES: &str = "
    WITH ours AS (SELECT to_regclass(quote_ident(value)) AS id FROM json_array_elements_text($1::json))
    SELECT take_away, put_back FROM (
        SELECT 1, format('ALTER TABLE %s DROP CONSTRAINT %I', id, conname),
            format('ALTER TABLE %s ADD CONSTRAINT %I %s', id, conname, pg_get_constraintdef(oid))
        FROM ours JOIN pg_constraint ON conrelid = id WHERE contype = 'f'
        UNION ALL SELECT 2, format('DROP INDEX %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
        FROM ours JOIN pg_index ON indrelid = id WHERE indexrelid NOT IN (SELECT conindid FROM pg_constraint)
        UNION ALL SELECT 3, format('ALTER TABLE %s DISABLE TRIGGER USER', id),
            format('ALTER TABLE %s ENABLE TRIGGER USER; ANALYZE %1$s', id)
        FROM ours WHERE id IS NOT NULL
    ) AS obstacles (turn, take_away, put_back) ORDER BY turn";

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// Replaces the rows of `to`, which has had the same migrations. The caller holds a transaction on each.
pub(super) async fn copy_tables(from: &mut Db, to: &mut Db, schema: &Schema) -> Result<()> {
    // The file's list, since a PostgreSQL schema may hold other programs' tables too.
    let mut tables = if from.is_sqlite() { from.tables().await? } else { to.tables().await? };
    tables.retain(|table| table != schema.table);
    let names = serde_json::json!(tables).to_string();
    let obstacles: Vec<(String, String)> =
        to.all(sql!(to.dialect(SQLITE_OBSTACLES, POSTGRES_OBSTACLES), names)).await?;
    for (take_away, _) in &obstacles {
        to.script(take_away).await?;
    }
    for table in &tables {
        copy_table(from, to, table).await?;
    }
    for (_, put_back) in obstacles.iter().rev() {
        to.script(put_back).await?;
    }
    Ok(())
}

async fn copy_table(from: &mut Db, to: &mut Db, name: &str) -> Result<()> {
    let theirs: Vec<(String, String)> = from.all(sql!(from.dialect(SQLITE_COLUMNS, POSTGRES_COLUMNS), name)).await?;
    let columns: Vec<(String, String)> = to.all(sql!(to.dialect(SQLITE_COLUMNS, POSTGRES_COLUMNS), name)).await?;
    if !theirs.iter().map(|(name, _)| name).eq(columns.iter().map(|(name, _)| name)) {
        return Err(Unusable::OtherColumns(name.to_owned()).into());
    }
    let table = quoted(name);
    let list = columns.iter().map(|(name, _)| quoted(name)).collect::<Vec<String>>().join(", ");
    let field = |(index, (_, kind)): (usize, &(String, String))| format!("CAST(value ->> {index} AS {kind})");
    let fields = columns.iter().enumerate().map(field).collect::<Vec<String>>().join(", ");
    let select =
        format!("SELECT CAST({}({list}) AS TEXT) FROM {table}", from.dialect("json_array", "json_build_array"));
    let elements = to.dialect("jsonb_each($1)", "jsonb_array_elements($1::jsonb)");
    let insert = format!("INSERT INTO {table} ({list}) SELECT {fields} FROM {elements}");

    to.script(format!("DELETE FROM {table}")).await?;
    let (sender, rows) = mpsc::channel(ROWS_READ_AHEAD);
    tokio::try_join!(from.stream(select, sender), insert_rows(to, &insert, rows))?;

    let count = Sql { text: format!("SELECT count(*) FROM {table}").into(), values: Vec::new() };
    let (expected, copied): (i64, i64) = (from.one(count.clone()).await?, to.one(count).await?);
    if expected == copied { Ok(()) } else { Err(Unusable::RowsLost(name.to_owned(), expected, copied).into()) }
}

/// Runs `insert` on each batch of the rows, as one JSON array.
async fn insert_rows(to: &mut Db, insert: &str, mut rows: mpsc::Receiver<Row>) -> Result<()> {
    let mut batch = String::new();
    loop {
        let row = rows.recv().await;
        if !batch.is_empty() && (row.is_none() || batch.len() >= BATCH_BYTES) {
            batch.push(']');
            to.run(Sql { text: insert.to_owned().into(), values: values![batch] }).await?;
            batch.clear();
        }
        let Some(row) = row else { return Ok(()) };
        batch.push(if batch.is_empty() { '[' } else { ',' });
        batch.push_str(row.text(0)?.unwrap_or_default());
    }
}
