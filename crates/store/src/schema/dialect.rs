//! Turns a migration that is written once into each database's own SQL. `migrations/README.md` gives the rules.

const SQLITE_ONLY: &str = "-- SQLite only:";
const POSTGRES_ONLY: &str = "-- PostgreSQL only:";
const BOTH: &str = "-- Both:";

pub(super) fn for_sqlite(script: &str) -> String {
    lines(script).filter(|(section, _)| *section != POSTGRES_ONLY).map(|(_, line)| line).collect()
}

pub(super) fn for_postgres(script: &str) -> String {
    let mut sql = String::new();
    // The name and the first line of the trigger that is being read. PostgreSQL wants its body in a function.
    let mut trigger: Option<(&str, &str)> = None;
    for (section, line) in lines(script) {
        match section {
            SQLITE_ONLY => {}
            POSTGRES_ONLY => sql += line,
            _ if let Some(rest) = line.strip_prefix("CREATE TRIGGER ") => {
                let name = rest.split(' ').next().unwrap_or_default();
                sql += &format!("CREATE OR REPLACE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN\n");
                trigger = Some((name, line.trim_end().trim_end_matches("BEGIN")));
            }
            _ if let Some((name, create)) = trigger.take_if(|_| line.trim_end() == "END;") => {
                sql += &format!("RETURN NULL; END $$;\n{create} EXECUTE FUNCTION {name}();\n");
            }
            _ => sql += &with_postgres_types(line),
        }
    }
    sql
}

/// Each line, with the heading of the section that it is in.
fn lines(script: &str) -> impl Iterator<Item = (&'static str, &str)> {
    script.split_inclusive('\n').scan(BOTH, |section, line| {
        *section = [SQLITE_ONLY, POSTGRES_ONLY, BOTH].into_iter().find(|it| line.starts_with(it)).unwrap_or(section);
        Some((*section, line))
    })
}

/// Integers have 64 bits and text sorts by its bytes, as on SQLite. A cast takes no collation.
fn with_postgres_types(line: &str) -> String {
    let line = line.replace(" INTEGER", " BIGINT").replace(" WITHOUT ROWID", "");
    line.replace(" TEXT", " TEXT COLLATE \"C\"").replace(" AS TEXT COLLATE \"C\"", " AS TEXT")
}
