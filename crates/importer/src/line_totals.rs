//! Invoices' totals, for a file that has only the amounts of their lines.

use std::collections::HashMap;

use settlemate_domain::Cents;

use crate::columns::Columns;
use crate::{Field, ImportError, amount};

#[derive(Default)]
pub struct LineTotals(HashMap<String, Total>);

struct Total {
    sum: Cents,
    /// Exports that were joined end to end may each have the invoice. Only the first counts.
    export: usize,
}

impl LineTotals {
    /// An amount that cannot be read is left out here, and refused with its row.
    pub fn add_up(text: &str, columns: &Columns<'_>, mark: Option<amount::DecimalMark>) -> Result<Self, ImportError> {
        let (mut totals, mut export) = (Self::default(), 0);
        let mut rows = columns.header.rows_below(text);
        while let Some(row) = rows.next_row()? {
            export += usize::from(columns.header.is_repeated_by(&row));
            let number = columns.cell(&row, Field::Number).to_uppercase();
            if let (false, Ok(line)) = (number.is_empty(), amount::read(&columns.cell(&row, Field::Amount), mark)) {
                let total = totals.0.entry(number).or_insert(Total { sum: Cents::ZERO, export });
                if total.export == export {
                    total.sum += line;
                }
            }
        }
        Ok(totals)
    }

    pub fn of(&self, number: &str) -> Option<Cents> {
        (!self.0.is_empty()).then(|| self.0.get(&number.to_uppercase())).flatten().map(|total| total.sum)
    }
}
