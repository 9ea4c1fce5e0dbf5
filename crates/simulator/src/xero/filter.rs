//! The `where` of a list: comparisons of a field with a value, joined by `AND` and `OR`.

use std::cmp::Ordering;

use jiff::civil::Date;

use super::request::{Answer, Refusal, to_cents};

const DEEPEST: usize = 8;

/// What a field holds. Text is compared without its case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Text(String),
    Cents(i64),
    Day(Date),
}

impl Field {
    pub fn text(text: &str) -> Self {
        Self::Text(text.to_lowercase())
    }
}

pub enum Filter {
    Any(Vec<Filter>),
    All(Vec<Filter>),
    /// A field's name in lower case, how it may compare with the value, and the value.
    Is(String, &'static [Ordering], Field),
}

fn unreadable<T>(text: &str) -> Answer<T> {
    Err(Refusal::BadQuery(format!("The where clause could not be read at '{text}'")))
}

impl Filter {
    pub fn parse(mut text: &str) -> Answer<Self> {
        let filter = if text.trim().is_empty() { Self::All(Vec::new()) } else { Self::any(&mut text, 0)? };
        if text.trim().is_empty() { Ok(filter) } else { unreadable(text) }
    }

    fn any(text: &mut &str, depth: usize) -> Answer<Self> {
        let mut any: Vec<Self> = Vec::new();
        while any.is_empty() || eat(text, "OR ") || eat(text, "||") {
            let mut all: Vec<Self> = Vec::new();
            while all.is_empty() || eat(text, "AND ") || eat(text, "&&") {
                all.push(Self::one(text, depth)?);
            }
            any.push(Self::All(all));
        }
        Ok(Self::Any(any))
    }

    fn one(text: &mut &str, depth: usize) -> Answer<Self> {
        use Ordering::{Equal, Greater, Less};
        if depth < DEEPEST && eat(text, "(") {
            let inner = Self::any(text, depth + 1)?;
            return if eat(text, ")") { Ok(inner) } else { unreadable(text) };
        }
        let name = until(text, |it| !it.is_ascii_alphanumeric() && it != '.').to_lowercase();
        let operators: [(&str, &'static [Ordering]); 7] = [
            ("==", &[Equal]),
            ("!=", &[Less, Greater]),
            (">=", &[Greater, Equal]),
            ("<=", &[Less, Equal]),
            ("=", &[Equal]),
            (">", &[Greater]),
            ("<", &[Less]),
        ];
        let operator = operators.into_iter().find(|(sign, _)| eat(text, sign));
        operator
            .zip(value(text))
            .map_or_else(|| unreadable(text), |((_, orders), value)| Ok(Self::Is(name, orders, value)))
    }

    /// `field` gives a record's field by its name, or `None` if it has no such field.
    pub fn matches(&self, field: &impl Fn(&str) -> Option<Field>) -> Answer<bool> {
        match self {
            Self::Any(any) => any.iter().try_fold(false, |so_far, it| Ok(so_far || it.matches(field)?)),
            Self::All(all) => all.iter().try_fold(true, |so_far, it| Ok(so_far && it.matches(field)?)),
            Self::Is(name, orders, value) => match field(name) {
                Some(found) => Ok(orders.contains(&found.cmp(value))),
                None => Err(Refusal::BadQuery(format!("No property or field '{name}' exists"))),
            },
        }
    }
}

/// Takes `start` off the front of the text, if it is there in any case.
fn eat(text: &mut &str, start: &str) -> bool {
    let split = text.trim_start().split_at_checked(start.len()).filter(|(front, _)| front.eq_ignore_ascii_case(start));
    split.map(|(_, rest)| *text = rest).is_some()
}

fn until<'a>(text: &mut &'a str, is_end: impl Fn(char) -> bool) -> &'a str {
    let trimmed = text.trim_start();
    let (taken, rest) = trimmed.split_at(trimmed.find(is_end).unwrap_or(trimmed.len()));
    *text = rest;
    taken
}

fn value(text: &mut &str) -> Option<Field> {
    if eat(text, "guid(") {
        return value(text).filter(|_| eat(text, ")"));
    } else if eat(text, "DateTime(") {
        let mut parts = until(text, |it| it == ')').split(',').map(|part| part.trim().parse::<i16>().ok());
        let (year, month, day) = (parts.next()??, parts.next()??, parts.next()??);
        return Date::new(year, month.try_into().ok()?, day.try_into().ok()?)
            .ok()
            .filter(|_| eat(text, ")"))
            .map(Field::Day);
    } else if eat(text, "\"") {
        let (quoted, rest) = text.split_once('"')?;
        *text = rest;
        return Some(Field::text(quoted));
    }
    match until(text, |it| it.is_whitespace() || ")&|".contains(it)).to_lowercase().as_str() {
        word @ ("true" | "false") => Some(Field::text(word)),
        number => number.parse().ok().map(to_cents).map(Field::Cents),
    }
}
