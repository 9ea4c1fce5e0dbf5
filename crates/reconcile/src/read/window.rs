//! A sliding window over a file: the part that is in memory, decoded as text.

use std::io::{self, Read};

use encoding_rs::{Decoder, DecoderResult, UTF_8};
use settlemate_tables::{BinaryFormat, detect_encoding};

use crate::error::{Location, Problem};

const BLOCK_BYTES: usize = 128 << 10;

pub struct Window<'a> {
    source: Box<dyn Read + Send + 'a>,
    block: Vec<u8>,
    decoder: Decoder,
    text: String,
    /// How much of `text` has been used.
    used: usize,
    lines_before_text: usize,
    is_at_end: bool,
}

impl<'a> Window<'a> {
    pub fn open(mut source: Box<dyn Read + Send + 'a>) -> Result<Self, Problem> {
        let mut block: Vec<u8> = Vec::with_capacity(BLOCK_BYTES);
        read_block(&mut source, &mut block)?;
        match BinaryFormat::of(&block) {
            Some(BinaryFormat::Pdf) => return Err(Problem::new("this is a PDF. Export the records as CSV or JSON")),
            Some(_) => return Err(Problem::new("this is a workbook or an archive. Save it as CSV UTF-8")),
            None => {}
        }
        // JSON has no legacy encodings. Either way, a byte order mark overrides this.
        let encoding = if looks_like_json(&block) { UTF_8 } else { detect_encoding(&block, block.len() < BLOCK_BYTES) };
        let decoder = encoding.new_decoder();
        let mut window =
            Self { source, block, decoder, text: String::new(), used: 0, lines_before_text: 0, is_at_end: false };
        window.decode_block()?;
        if window.text.contains('\0') {
            return Err(Problem::new("this is not a text file. Save it as UTF-8"));
        }
        Ok(window)
    }

    pub fn rest(&self) -> &str {
        self.text.get(self.used..).unwrap_or_default()
    }

    /// Whether [`rest`](Self::rest) is all that is left of the file.
    pub fn is_at_end(&self) -> bool {
        self.is_at_end
    }

    pub fn advance(&mut self, bytes: usize) {
        self.used += bytes;
    }

    /// Reads on until the rest is at least `bytes` long, or the file ends.
    pub fn fill(&mut self, bytes: usize) -> Result<(), Problem> {
        while self.rest().len() < bytes && !self.is_at_end {
            self.lines_before_text = self.line_at(0) - 1;
            self.text.drain(..std::mem::take(&mut self.used));
            read_block(&mut self.source, &mut self.block)?;
            self.decode_block()?;
        }
        Ok(())
    }

    /// The first byte that is not white space. Nothing is used up.
    pub fn first_byte(&mut self) -> Result<Option<u8>, Problem> {
        while self.rest().trim_ascii_start().is_empty() && !self.is_at_end {
            self.advance(self.rest().len());
            self.fill(1)?;
        }
        Ok(self.rest().trim_ascii_start().bytes().next())
    }

    /// The line of the file at an offset into the rest.
    pub fn line_at(&self, offset: usize) -> usize {
        let before = self.text.as_bytes().get(..self.used + offset).unwrap_or(self.text.as_bytes());
        self.lines_before_text + memchr::memchr_iter(b'\n', before).count() + 1
    }

    fn decode_block(&mut self) -> Result<(), Problem> {
        self.is_at_end = self.block.len() < BLOCK_BYTES;
        self.text.reserve(self.decoder.max_utf8_buffer_length_without_replacement(self.block.len()).unwrap_or(0));
        match self.decoder.decode_to_string_without_replacement(&self.block, &mut self.text, self.is_at_end) {
            (DecoderResult::InputEmpty, _) => Ok(()),
            _ => Err(Location::on_line(self.line_at(self.rest().len()))
                .problem(format!("the text is not valid {}. Save the file as UTF-8", self.decoder.encoding().name()))),
        }
    }
}

/// A CSV file's title may start with a bracket too, but then a word follows it.
pub fn looks_like_json(start: &[u8]) -> bool {
    match start.trim_ascii_start() {
        [b'[', rest @ ..] => !rest.first().is_some_and(u8::is_ascii_uppercase),
        start => start.starts_with(b"{"),
    }
}

fn read_block(source: &mut impl Read, block: &mut Vec<u8>) -> io::Result<usize> {
    block.clear();
    source.take(BLOCK_BYTES as u64).read_to_end(block)
}
