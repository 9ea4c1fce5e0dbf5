//! The most that a file may hold.

use settlemate_tables::Limits;

pub const MAX_FILE_BYTES: usize = 128 << 20;
pub const MAX_ROWS: u64 = 1_000_000;
pub const MAX_COLUMNS: u32 = 1_000;
pub const MAX_ROW_BYTES: usize = 256 << 10;
/// The most that a spreadsheet's cell holds.
pub const MAX_CELL_CHARS: usize = 32_767;
pub const MAX_NAME_CHARS: usize = 200;
pub const MAX_NUMBER_CHARS: usize = 255;
/// Longer descriptions are cut.
pub const MAX_DESCRIPTION_CHARS: usize = 500;
/// The longest payment terms.
pub const MAX_TERMS_DAYS: i16 = 999;
/// A column with more unfamiliar words than this does not hold statuses at all.
pub const MAX_UNKNOWN_STATUSES: usize = 12;

pub const LIMITS: Limits = Limits { rows: MAX_ROWS, row_bytes: MAX_ROW_BYTES, cell_chars: MAX_CELL_CHARS };
