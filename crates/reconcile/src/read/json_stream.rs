//! Steps through the outer levels of a JSON document that is too large to parse at once.

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::window::Window;
use crate::error::{Location, Problem};

const MAX_VALUE_BYTES: usize = 256 << 20;

/// The value at the start of `text`, and its length.
pub fn first_value<'a, T: Deserialize<'a>>(text: &'a str) -> serde_json::Result<(T, usize)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    // With no value at all, this is how to get the parser's own end-of-text error.
    let value = values.next().unwrap_or_else(|| serde_json::from_str(""))?;
    Ok((value, values.byte_offset()))
}

/// The parser's message without its position, which counts from the start of the value rather than of the file.
pub fn describe(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(message, _)| message);
    match error {
        _ if error.is_eof() => CUT_SHORT.to_owned(),
        _ if error.is_data() => message.to_owned(),
        _ => format!("this is not valid JSON: {message}"),
    }
}

pub fn too_long(limit: usize) -> String {
    format!("a record is longer than the limit of {} MB", limit >> 20)
}

pub const CUT_SHORT: &str = "the JSON ends too soon. The file may be cut short, or still being written";

impl Window<'_> {
    /// The rest, without a trailing number that may go on in the next block. The parser then reports the end of the
    /// text, and never a shorter or a broken number.
    pub fn json(&self) -> &str {
        if self.is_at_end() {
            return self.rest();
        }
        self.rest().trim_end_matches(|c: char| c.is_ascii_digit() || matches!(c, '-' | '+' | '.' | 'e' | 'E'))
    }

    pub fn value<T: DeserializeOwned>(&mut self) -> Result<T, Problem> {
        loop {
            match first_value(self.json()) {
                Ok((value, length)) => {
                    self.advance(length);
                    return Ok(value);
                }
                Err(error) if error.is_eof() && !self.is_at_end() => self.widen(MAX_VALUE_BYTES)?,
                Err(error) => return Err(self.location(error.line().saturating_sub(1)).problem(describe(&error))),
            }
        }
    }

    /// Makes room for a value that does not fit in the rest.
    pub fn widen(&mut self, limit: usize) -> Result<(), Problem> {
        if self.rest().len() > limit {
            return Err(self.location(0).problem(too_long(limit)));
        }
        self.fill(self.rest().len() * 2 + 1)
    }

    /// Steps over white space, and then over `byte` if that is next.
    pub fn take(&mut self, byte: u8) -> Result<bool, Problem> {
        let is_next = self.first_byte()? == Some(byte);
        self.advance(self.rest().len() - self.rest().trim_ascii_start().len() + usize::from(is_next));
        Ok(is_next)
    }

    pub fn require(&mut self, byte: u8) -> Result<(), Problem> {
        match self.take(byte)? {
            true => Ok(()),
            false if self.rest().is_empty() => Err(self.location(0).problem(CUT_SHORT)),
            false => Err(self.location(0).problem(format!("this is not valid JSON: expected `{}`", char::from(byte)))),
        }
    }

    pub fn require_end(&mut self) -> Result<(), Problem> {
        match self.first_byte()? {
            None => Ok(()),
            Some(_) => Err(Problem::new("this is not valid JSON: there is more text after its end")),
        }
    }

    /// From the start of an object, to the value of `key`.
    pub fn enter_member(&mut self, key: &str) -> Result<(), Problem> {
        if self.take(b'{')? && !self.take(b'}')? && (self.member_is(key)? || self.next_member(key)?) {
            return Ok(());
        }
        Err(Problem::new(format!("the file has no \"{key}\"")))
    }

    /// From the end of one member, to the value of `key` or else past the end of the object.
    pub fn next_member(&mut self, key: &str) -> Result<bool, Problem> {
        while self.take(b',')? {
            if self.member_is(key)? {
                return Ok(true);
            }
        }
        self.require(b'}').map(|()| false)
    }

    /// Steps to the member's value if it is the one wanted, and over it if not.
    fn member_is(&mut self, key: &str) -> Result<bool, Problem> {
        let is_wanted = self.value::<String>()? == key;
        self.require(b':')?;
        if !is_wanted {
            self.skip_value()?;
        }
        Ok(is_wanted)
    }

    /// A list is skipped an item at a time, since one file may hold invoices, payments and calls together.
    fn skip_value(&mut self) -> Result<(), Problem> {
        if !self.take(b'[')? {
            return self.value().map(|IgnoredAny| ());
        }
        if self.take(b']')? {
            return Ok(());
        }
        loop {
            self.value::<IgnoredAny>()?;
            if !self.take(b',')? {
                return self.require(b']');
            }
        }
    }

    fn location(&self, lines_below: usize) -> Location {
        Location::on_line(self.line_at(0) + lines_below)
    }
}
