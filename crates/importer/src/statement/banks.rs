//! The banks' layouts, as data, and finding which one a file has. Every column name here is a `text::key`.

use crate::amount;
use crate::date::Written;
use crate::header::{ROWS_SEARCHED, column_key};
use crate::table::{Position, Row, Rows, SEPARATORS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Date,
    /// Negative for money out.
    Amount,
    Debit,
    Credit,
    Description,
    Balance,
    Account,
}

use Part::{Account, Amount, Balance, Credit, Date, Debit, Description};

struct Named {
    bank: &'static str,
    needed: &'static [(Part, &'static str)],
    optional: &'static [(Part, &'static str)],
    /// Whether a column that is not listed rules the layout out: it might be what says "debit".
    is_exact: bool,
}

const NAMED: [Named; 4] = [
    Named {
        bank: "NAB",
        needed: &[(Date, "date"), (Amount, "amount"), (Description, "transactiondetails")],
        optional: &[(Balance, "balance"), (Account, "accountnumber")],
        is_exact: false,
    },
    Named {
        bank: "Westpac",
        needed: &[(Date, "date"), (Debit, "debitamount"), (Credit, "creditamount"), (Description, "narrative")],
        optional: &[(Balance, "balance"), (Account, "bankaccount")],
        is_exact: false,
    },
    // What people type above a file that came without column names.
    Named {
        bank: "Bank",
        needed: &[(Date, "date"), (Amount, "amount"), (Description, "description")],
        optional: &[(Balance, "balance")],
        is_exact: true,
    },
    Named {
        bank: "Bank",
        needed: &[(Date, "date"), (Debit, "debit"), (Credit, "credit"), (Description, "description")],
        optional: &[(Balance, "balance")],
        is_exact: true,
    },
];

/// Files without column names: the first whose columns all fit.
const UNNAMED: [(&str, &[Part]); 2] =
    [("CBA", &[Date, Amount, Description, Balance]), ("ANZ", &[Date, Amount, Description])];

/// Where a file keeps each part.
pub struct Shape {
    pub bank: &'static str,
    pub separator: u8,
    /// Where the transactions start.
    pub start: Position,
    /// The column names, if the file has them.
    pub keys: Vec<String>,
    positions: Vec<(Part, usize)>,
}

impl Shape {
    pub fn find(text: &str) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            let (mut rows, mut start) = (Rows::new(text, separator, Position::START), Position::START);
            for _ in 0..ROWS_SEARCHED {
                let row = rows.next_row().ok()??;
                if let Some(shape) = Self::named(&row, separator).or_else(|| Self::unnamed(&row, separator, start)) {
                    return Some(shape);
                }
                // These are the names of another layout, or a transaction that fits none.
                if row.filled_cells().count() >= 3 {
                    return None;
                }
                start = row.end;
            }
            None
        })
    }

    fn named(row: &Row<'_, '_>, separator: u8) -> Option<Self> {
        let keys: Vec<String> = row.cells().map(|name| column_key(&name)).collect();
        let find = |&(part, name): &(Part, &str)| keys.iter().position(|key| key == name).map(|index| (part, index));
        let (bank, positions) = NAMED.iter().find_map(|layout| {
            let mut positions = layout.needed.iter().map(find).collect::<Option<Vec<_>>>()?;
            positions.extend(layout.optional.iter().filter_map(find));
            (!layout.is_exact || positions.len() == row.filled_cells().count()).then_some((layout.bank, positions))
        })?;
        Some(Self { bank, separator, start: row.end, keys, positions })
    }

    fn unnamed(row: &Row<'_, '_>, separator: u8, start: Position) -> Option<Self> {
        let fits = |(index, part): (usize, &Part)| match part {
            Date => Written::read(&row.cell(index)).is_ok(),
            Description => index < row.width(),
            _ => amount::read(&row.cell(index), amount::proven_mark(&row.cell(index))).is_ok(),
        };
        let (bank, parts) = UNNAMED.into_iter().find(|(_, parts)| parts.iter().enumerate().all(fits))?;
        Some(Self { bank, separator, start, keys: Vec::new(), positions: parts.iter().copied().zip(0..).collect() })
    }

    pub fn position(&self, wanted: Part) -> Option<usize> {
        self.positions.iter().find(|(part, _)| *part == wanted).map(|&(_, index)| index)
    }

    /// How many columns the layout accounts for.
    pub fn width(&self) -> usize {
        self.keys.len().max(self.positions.len())
    }
}
