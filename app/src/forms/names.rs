//! The names and values of the fields that a page and its command both have to know.

use settlemate_domain::chase::MOST_STEPS;

use crate::Values;

/// Goes before a line's id, in the name of its field.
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

/// A field's value is one of these two, or a column's place in the list.
pub const AUTOMATIC: &str = "";

pub const NO_COLUMN: &str = "none";

pub const SHEET: &str = "sheet";

pub const DATE_ORDER: &str = "dateOrder";

pub const TERMS: &str = "terms";

/// The field for each status that the owner may explain, in the outline's order.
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

/// The field that names one which has to be answered.
pub const ASKED: &str = "asked";

/// The field that keeps what a whole report no longer lists.
pub const KEEP: &str = "keep";

/// The field that says which step a form is. One without it carries a file.
pub const STEP: &str = "step";

settlemate_domain::words! {
    pub enum Step { Columns, Commit, Discard }
}

/// The ids of the lines that a form answers, and whether each is true.
#[cfg(feature = "ssr")]
pub fn answers(values: &Values) -> std::collections::BTreeMap<String, bool> {
    let given = values.0.iter().filter(|(_, answer)| [YES, NO].contains(&answer.as_str()));
    given.filter_map(|(name, answer)| Some((name.strip_prefix(ANSWER)?.to_owned(), answer == YES))).collect()
}
