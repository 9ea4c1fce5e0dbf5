//! A quick path for the usual JSON record: flat, with no escapes or exponents.
//!
//! It gives up on anything else, valid or not. `serde_json` then reads that record, and describes any error.

use super::row::Row;

/// Fills `row` from the record at the start of `text`, and gives the record's length.
pub fn record<'a>(text: &'a str, row: &mut Row<'a>) -> Option<usize> {
    let mut scanner = Scanner { bytes: text.as_bytes(), at: 0 };
    let mut token = scanner.token().filter(|&token| token == b'{')?;
    while token != b'}' {
        scanner.token().filter(|&token| token == b'"')?;
        let start = scanner.at;
        scanner.close_string()?;
        let key = text.get(start..scanner.at - 1)?;
        scanner.token().filter(|&token| token == b':')?;
        let start = scanner.value()?;
        if let Ok(field) = key.parse()
            && row.set(field, text.get(start..scanner.at)?).is_some()
        {
            return None;
        }
        token = scanner.token().filter(|&token| token == b',' || token == b'}')?;
    }
    Some(scanner.at)
}

struct Scanner<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Scanner<'_> {
    /// Takes the next byte that is not white space.
    #[inline(always)]
    fn token(&mut self) -> Option<u8> {
        loop {
            let byte = *self.bytes.get(self.at)?;
            self.at += 1;
            if !matches!(byte, b' ' | b'\n' | b'\r' | b'\t') {
                return Some(byte);
            }
        }
    }

    /// Takes a value, and says where it started.
    #[inline(always)]
    fn value(&mut self) -> Option<usize> {
        let first = self.token()?;
        let start = self.at - 1;
        match first {
            b'"' => self.close_string()?,
            b'0'..=b'9' => {
                if first != b'0' {
                    self.digits();
                }
                if self.word(b".").is_some() && self.digits() == 0 {
                    return None;
                }
            }
            b'n' => self.word(b"ull")?,
            b't' => self.word(b"rue")?,
            b'f' => self.word(b"alse")?,
            _ => return None,
        }
        Some(start)
    }

    fn word(&mut self, word: &[u8]) -> Option<()> {
        self.bytes.get(self.at..)?.starts_with(word).then(|| self.at += word.len())
    }

    fn digits(&mut self) -> usize {
        let count = self.bytes.iter().skip(self.at).take_while(|byte| byte.is_ascii_digit()).count();
        self.at += count;
        count
    }

    /// Steps past the closing quote, eight bytes at a time.
    #[inline(always)]
    fn close_string(&mut self) -> Option<()> {
        const EACH: u64 = u64::MAX / 255;
        // The lowest byte of `word` that is below `limit` gets its top bit set, and no byte before it does.
        let below = |word: u64, limit: u8| word.wrapping_sub(EACH * u64::from(limit)) & !word & (EACH << 7);
        let equal = |word: u64, byte: u8| below(word ^ (EACH * u64::from(byte)), 1);
        loop {
            let word = u64::from_le_bytes(*self.bytes.get(self.at..)?.first_chunk()?);
            let special = equal(word, b'"') | equal(word, b'\\') | below(word, b' ');
            if special != 0 {
                self.at += special.trailing_zeros() as usize / 8 + 1;
                return (self.bytes.get(self.at - 1) == Some(&b'"')).then_some(());
            }
            self.at += 8;
        }
    }
}
