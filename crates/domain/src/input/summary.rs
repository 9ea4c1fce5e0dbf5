//! What the audit log keeps of a field.

use serde_json::Value;

use super::rule::{Format, Rule};
use crate::sensitive::mask_digit_runs;

const MAX_MASKED_CHARS: usize = 100;
const MAX_ID_CHARS: usize = 64;
const MAX_LISTED_ITEMS: usize = 20;

/// The value to audit for one field, if any. `clean` is `None` for a refused value, which has its digits masked
/// whatever its field, since a model can put an account number anywhere.
pub(super) fn of(rule: &Rule, sent: &Value, clean: Option<&Value>) -> Option<Value> {
    Some(match (rule.format, clean) {
        (Format::Password | Format::Answer | Format::Cursor | Format::Prose, _) => return None,
        (Format::Bsb | Format::AccountNumber | Format::NumberToDial | Format::AccountName, Some(clean)) => {
            masked(clean)
        }
        (_, Some(Value::Array(ids))) if rule.holds_ids() => shortened(ids),
        (_, Some(id)) if rule.holds_ids() => masked_unless_id(id),
        (_, Some(clean)) => clean.clone(),
        (_, None) => masked(sent),
    })
}

/// Masks long numbers unless the text looks like an id of ours or Pinch's: a prefix, an underscore and one word.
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
