//! A call to the Accounting API, the reading of its fields, and how it is refused.

use std::collections::HashMap;

use axum::http::StatusCode;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;
use serde_json::{Value, json};

#[derive(Default)]
pub struct Call {
    pub method: String,
    pub path: Vec<String>,
    /// By names in lower case.
    pub query: HashMap<String, String>,
    pub modified_since: Option<Timestamp>,
    pub body: Value,
}

impl Call {
    /// `target` is the path under `/api.xro/2.0/`, with any query.
    pub fn new(method: &str, target: &str, body: Value) -> Self {
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let pairs = url::form_urlencoded::parse(query.as_bytes());
        Self {
            method: method.to_uppercase(),
            path: path.split('/').filter(|segment| !segment.is_empty()).map(str::to_owned).collect(),
            query: pairs.map(|(name, value)| (name.to_lowercase(), value.into_owned())).collect(),
            modified_since: None,
            body,
        }
    }

    pub fn is_set(&self, name: &str) -> bool {
        self.query.get(name).is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }
}

#[derive(Clone, Debug)]
pub enum Refusal {
    Invalid(String),
    /// A filter or an order that cannot be read, or that finds too much.
    BadQuery(String),
    NotFound,
}

pub type Answer<T = Value> = Result<T, Refusal>;

pub fn invalid<T>(message: &str) -> Answer<T> {
    Err(Refusal::Invalid(message.to_owned()))
}

pub fn ensure(holds: bool, message: &str) -> Answer<()> {
    if holds { Ok(()) } else { invalid(message) }
}

impl Refusal {
    pub fn reply(&self) -> (StatusCode, Value) {
        match self {
            Self::Invalid(message) => (
                StatusCode::BAD_REQUEST,
                json!({
                    "ErrorNumber": 10, "Type": "ValidationException", "Message": "A validation exception occurred",
                    "Elements": [{ "ValidationErrors": [{ "Message": message }] }],
                }),
            ),
            Self::BadQuery(message) => (
                StatusCode::BAD_REQUEST,
                json!({ "ErrorNumber": 16, "Type": "QueryParseException", "Message": message }),
            ),
            Self::NotFound => (StatusCode::NOT_FOUND, json!("The resource you're looking for cannot be found")),
        }
    }
}

/// A number, which may be written as text.
pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|number| number.abs() < 1e12)
}

pub fn to_cents(dollars: f64) -> i64 {
    (dollars * 100.0).round() as i64
}

/// The `Amount` of a payment, an allocation or a transfer.
pub fn amount(item: &Value) -> Answer<i64> {
    let cents = number(&item["Amount"]).map(to_cents).filter(|cents| *cents > 0);
    cents.map_or_else(|| invalid("The amount must be greater than zero"), Ok)
}

/// A date, if there is one, as `2027-03-01`, with a time after it, or as `/Date(…)/`.
pub fn date(value: &Value) -> Answer<Option<Date>> {
    let Some(text) = value.as_str() else { return Ok(None) };
    let from_milliseconds = || {
        let digits = text.strip_prefix("/Date(")?.trim_end_matches(")/").trim_end_matches("+0000");
        Some(Offset::UTC.to_datetime(Timestamp::from_millisecond(digits.parse().ok()?).ok()?).date())
    };
    let day = text.get(..10).and_then(|day| day.parse().ok()).or_else(from_milliseconds);
    day.map_or_else(|| invalid("The date could not be read"), |day| Ok(Some(day)))
}
