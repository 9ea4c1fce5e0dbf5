//! Everything that an entry records, as labels and values.

use serde_json::Value;
use settlemate_domain::Cents;
use settlemate_domain::audit::AuditEntry;

use super::Narrator;
use crate::Values;
use crate::format::{capitalised, number, short_date, spaced};

impl Narrator {
    pub(super) fn details(&self, entry: &AuditEntry) -> Values {
        let local = self.local(entry.ts);
        let mut details = Values::of(&[
            ("When", &format!("{}, {}", short_date(local.date()), local.strftime("%-I:%M:%S %P"))),
            ("Who", self.who(entry)),
            ("Outcome", self.outcome(entry)),
        ]);
        let known = [
            ("Reason", entry.reason.as_deref().map(|reason| capitalised(&spaced(reason)))),
            ("Customer", entry.payer_name.clone()),
            ("Amount", entry.amount_cents.is_positive().then(|| entry.amount_cents.to_string())),
        ];
        details.0.extend(known.into_iter().filter_map(|(label, value)| Some((label.to_owned(), value?))));
        for (name, value) in entry.params_summary.as_object().into_iter().flatten() {
            let detail = (label(name), written(name, value));
            let is_named_above = name == "payerId" && entry.payer_name.is_some();
            if !is_named_above && !detail.1.is_empty() && !details.0.contains(&detail) {
                details.0.push(detail);
            }
        }
        details.0.extend(entry.result_id.clone().map(|id| ("Reference".to_owned(), id)));
        details.with("Entry", &number(entry.seq)).with("Fingerprint", &entry.hash)
    }
}

/// A parameter's name as a label: `maxDailyCents` is `Max daily`.
fn label(name: &str) -> String {
    let mut words = String::new();
    for letter in name.trim_end_matches("Cents").chars() {
        words.extend(letter.is_ascii_uppercase().then_some(' '));
        words.push(letter.to_ascii_lowercase());
    }
    capitalised(&words.replace("payer", "customer"))
}

fn written(name: &str, value: &Value) -> String {
    match (value, value.as_i64()) {
        (_, Some(cents)) if name.ends_with("Cents") => Cents(cents).to_string(),
        (Value::Null, _) => String::new(),
        (Value::Bool(flag), _) => if *flag { "Yes" } else { "No" }.to_owned(),
        (Value::String(text), _) => text.clone(),
        (Value::Array(items), _) => items.iter().map(|item| written(name, item)).collect::<Vec<String>>().join(", "),
        (other, _) => other.to_string(),
    }
}
