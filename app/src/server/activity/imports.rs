//! Sentences for imports.

use super::sentences::{Deed, Parts};

pub(super) fn deed(parts: &Parts<'_>) -> Deed {
    let invoices = parts.count("newInvoices", "new invoice").unwrap_or_else(|| "invoices".to_owned());
    Deed(("import", "imported"), format!("{invoices} from {}", parts.text("file", "a file")))
}
