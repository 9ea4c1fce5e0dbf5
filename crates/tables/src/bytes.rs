//! Detects a file's format and text encoding from its first bytes.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// A kind of file that people send in place of a table of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryFormat {
    /// Includes XLSX workbooks.
    Zip,
    /// An XLS workbook, or any with a password.
    OlderWorkbook,
    Pdf,
    Gzip,
}

impl BinaryFormat {
    /// The format whose magic number starts `bytes`, if any.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'P', b'K', 3, 4, ..] => Some(Self::Zip),
            [0xD0, 0xCF, 0x11, 0xE0, ..] => Some(Self::OlderWorkbook),
            [b'%', b'P', b'D', b'F', b'-', ..] => Some(Self::Pdf),
            [0x1F, 0x8B, ..] => Some(Self::Gzip),
            _ => None,
        }
    }
}

/// The encoding of a file that starts with these bytes. A decoder lets a byte order mark overrule it.
pub fn detect_encoding(start: &[u8], is_whole: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // ASCII tells the detector nothing, and it is slow.
    let cells = if start.is_ascii() { &[][..] } else { start }.split_inclusive(|&byte| byte == b',' || byte == b'\n');
    for cell in cells.filter(|cell| !cell.is_ascii()) {
        detector.feed(cell, false);
    }
    detector.feed(&[], is_whole);
    detector.guess(Some(b"au"), Utf8Detection::Allow)
}
