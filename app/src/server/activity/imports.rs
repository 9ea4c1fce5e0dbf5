//! Sentences for imports.

use super::parts::{Parts, Phrase};

pub(super) fn phrase(parts: &Parts<'_>) -> Phrase {
    let file = Some(parts.text("file", "")).filter(|name| !name.is_empty()).unwrap_or("a file");
    match parts.0.tool.as_str() {
        "admin_import_upload" => Phrase(("upload", "uploaded"), format!("{file} for a preview of its import")),
        "admin_import_columns" => Phrase(("choose", "chose"), format!("the columns of {file}")),
        "admin_import_discard" => Phrase(("discard", "discarded"), format!("the preview of {file}")),
        _ => {
            let invoices = parts.count("newInvoices", "new invoice").unwrap_or_else(|| "invoices".to_owned());
            let count = |name: &str| parts.value(name).and_then(|count| count.as_i64()).filter(|&count| count > 0);
            let others =
                [("nowPaid", "now paid"), ("changed", "changed"), ("closed", "closed"), ("confirmed", "confirmed")];
            let others: Vec<String> =
                others.iter().filter_map(|(name, words)| Some(format!("{} {words}", count(name)?))).collect();
            let others = if others.is_empty() { String::new() } else { format!(" ({})", others.join(", ")) };
            Phrase(("import", "imported"), format!("{invoices} from {file}{others}"))
        }
    }
}
