//! What the audit log keeps of a request's arguments.

use serde_json::Value;

use super::{Arguments, Field, Kind};
use crate::sensitive::mask_digit_runs;

const MAX_MASKED_CHARS: usize = 100;
const MAX_ID_CHARS: usize = 64;
const MAX_LISTED_ITEMS: usize = 20;

/// The declared arguments, of bounded size and with bank numbers masked. A value that is refused has its digits
/// masked whatever its field, since a model can put an account number anywhere.
pub fn summarise(fields: &[Field], arguments: &Arguments) -> Arguments {
    let entry = |field: &Field| {
        let value = field.value_in(arguments)?;
        let summary = match (field.kind, field.kind.clean(value)) {
            (Kind::Password | Kind::Answer | Kind::Cursor | Kind::Prose(_), _) => return None,
            (Kind::Bsb | Kind::AccountNumber | Kind::NumberToDial | Kind::AccountName, Ok(clean)) => masked(&clean),
            (Kind::Id, Ok(clean)) => masked_unless_id(&clean),
            (Kind::Ids, Ok(Value::Array(ids))) => shortened(&ids),
            (_, Ok(clean)) => clean,
            (_, Err(_)) => masked(value),
        };
        Some((field.name.to_owned(), summary))
    };
    fields.iter().filter_map(entry).collect()
}

/// Our ids and Pinch's are a prefix, an underscore and one word.
fn masked_unless_id(value: &Value) -> Value {
    let text = value.as_str().unwrap_or_default();
    let is_id = text.split_once('_').is_some_and(|(prefix, rest)| {
        prefix.bytes().all(|byte| byte.is_ascii_lowercase())
            && rest.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && rest.len() > 10
    });
    let start: String = text.chars().take(MAX_ID_CHARS).collect();
    if is_id { start.into() } else { mask_digit_runs(&start).into() }
}

fn shortened(ids: &[Value]) -> Value {
    let more = ids.len().checked_sub(MAX_LISTED_ITEMS).filter(|more| *more > 0);
    let listed = ids.iter().take(MAX_LISTED_ITEMS).map(masked_unless_id);
    listed.chain(more.map(|more| format!("and {more} more").into())).collect()
}

fn masked(value: &Value) -> Value {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let start: String = text.chars().take(MAX_MASKED_CHARS).collect();
    mask_digit_runs(&start).into()
}
