//! The names and values of the fields that a page and its command both have to know.

use settlemate_domain::chase::MOST_STEPS;

/// The prefix of an answer's field name. The id of the question's line follows it.
pub const ANSWER: &str = "answer.";

pub const YES: &str = "yes";

pub const NO: &str = "no";

/// Each step's label, and the names of its channel and its days.
pub const STEP_FIELDS: [(&str, &str, &str); MOST_STEPS] = [
    ("Step 1", "channel1", "days1"),
    ("Step 2", "channel2", "days2"),
    ("Step 3", "channel3", "days3"),
    ("Step 4", "channel4", "days4"),
    ("Step 5", "channel5", "days5"),
    ("Step 6", "channel6", "days6"),
];

/// A column field's value is `AUTOMATIC` (match by name), `NO_COLUMN`, or the column's index.
pub const AUTOMATIC: &str = "";

pub const NO_COLUMN: &str = "none";

pub const SHEET: &str = "sheet";

pub const DATE_ORDER: &str = "dateOrder";

pub const TERMS: &str = "terms";

/// The field for each unfamiliar status that the owner may explain, in the order of the file's `Outline`.
pub const STATUSES: [&str; 12] = [
    "meaning0",
    "meaning1",
    "meaning2",
    "meaning3",
    "meaning4",
    "meaning5",
    "meaning6",
    "meaning7",
    "meaning8",
    "meaning9",
    "meaning10",
    "meaning11",
];

/// The field that says whether the file was exported today.
pub const TODAY: &str = "exportedToday";

/// The hidden field whose value names a field that must be answered.
pub const ASKED: &str = "asked";

/// The tick box that keeps invoices owing although a whole report no longer lists them.
pub const KEEP: &str = "keep";

/// The field that says which step of an import a form is. A form without it is the upload.
pub const STEP: &str = "step";

settlemate_domain::words! {
    pub enum Step { Columns, Commit, Discard }
}

/// The ids of the lines that a form answers, and whether each is true.
#[cfg(feature = "ssr")]
pub fn answers(values: &crate::Values) -> std::collections::BTreeMap<String, bool> {
    let given = values.0.iter().filter(|(_, answer)| [YES, NO].contains(&answer.as_str()));
    given.filter_map(|(name, answer)| Some((name.strip_prefix(ANSWER)?.to_owned(), answer == YES))).collect()
}
