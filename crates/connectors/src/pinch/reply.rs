//! Reads an HTTP reply. Bodies can hold whole account numbers, so none outlives its request or enters an error.

use reqwest::{RequestBuilder, StatusCode};
use serde::de::DeserializeOwned;
use serde_json::Value;
use settlemate_domain::sensitive::mask_digit_runs;

use super::PinchError;
use crate::http::{exchange, parse};

const LONGEST_MESSAGE: usize = 500;

pub(super) struct Reply {
    pub status: StatusCode,
    pub body: Vec<u8>,
}

impl Reply {
    pub async fn to(request: RequestBuilder) -> Result<Self, PinchError> {
        let (status, body) = exchange(request).await?;
        Ok(Self { status, body })
    }

    /// Turns any status but 2xx into an error.
    pub fn success(self) -> Result<Self, PinchError> {
        let status = self.status.as_u16();
        match status {
            200..=299 => Ok(self),
            429 => Err(PinchError::NotSent { cause: "Pinch is limiting our requests (429)".into() }),
            // A conflict can be an earlier copy of this request, still being worked on.
            400..=499 if !matches!(status, 408 | 409) => Err(PinchError::Rejected { status, message: self.message() }),
            _ => Err(PinchError::unknown(format!("Pinch answered {}", self.status))),
        }
    }

    /// Like `success`, for a GET or DELETE by id, where an unknown id is `NotFound`.
    pub fn found(self) -> Result<Self, PinchError> {
        if self.is_empty_404() {
            return Err(PinchError::NotFound { message: "the id is unknown".into() });
        }
        self.success().map_err(|error| match error {
            PinchError::Rejected { status: 400, message } if says_not_found(&message) => {
                PinchError::NotFound { message }
            }
            other => other,
        })
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T, PinchError> {
        Ok(parse(&self.body)?)
    }

    pub fn is_empty_404(&self) -> bool {
        self.status == StatusCode::NOT_FOUND && self.body.trim_ascii().is_empty()
    }

    /// A repeated nonce is a 403 that carries the first record, wrapped or bare. This errs towards yes, because a
    /// replay taken for a bad token would report a real debit as "nothing was done".
    pub fn is_nonce_replay(&self) -> bool {
        let has = |text: &str| self.body.windows(text.len()).any(|part| part.eq_ignore_ascii_case(text.as_bytes()));
        self.status == StatusCode::FORBIDDEN && (has("\"isNonceReplay\"") || has("\"pmt_") || has("\"ref_"))
    }

    /// What Pinch says is wrong, from any of its error shapes.
    pub fn message(&self) -> String {
        let body: Value = serde_json::from_slice(&self.body).unwrap_or_default();
        let list = body.get("errorMessages").or_else(|| body.get("errors")).unwrap_or(&body);
        let problems = list.as_array().map_or(std::slice::from_ref(&body), Vec::as_slice);
        let messages: Vec<&str> = problems
            .iter()
            .filter_map(|problem| {
                ["errorMessage", "message", "error"].iter().find_map(|key| problem.get(key)?.as_str())
            })
            .collect();
        if messages.is_empty() {
            return self.status.canonical_reason().unwrap_or("no reason given").to_owned();
        }
        mask_digit_runs(&messages.join("; ")).chars().take(LONGEST_MESSAGE).collect()
    }
}

fn says_not_found(message: &str) -> bool {
    let message = message.to_lowercase();
    ["not found", "could not find", "can't find"].iter().any(|phrase| message.contains(phrase))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pinch::de::Reference;

    fn reply(status: u16, body: &str) -> Reply {
        Reply { status: StatusCode::from_u16(status).unwrap(), body: body.into() }
    }

    #[test]
    fn reads_each_error_shape() {
        for body in [
            r#"[{"propertyName":"A","errorMessage":"one"},{"errorMessage":"two"}]"#,
            r#"{"errorMessages":[{"errorMessage":"one"},{"errorMessage":"two"}],"successful":false}"#,
            r#"{"errors":[{"errorMessage":"one"},{"errorMessage":"two"}],"inlineErrors":{"errors":[]}}"#,
            r#"{"errors":[{"message":"one","field":"a"},{"message":"two","field":"b"}]}"#,
        ] {
            let expected = PinchError::Rejected { status: 400, message: "one; two".into() };
            assert_eq!(reply(400, body).success().err(), Some(expected), "{body}");
        }
    }

    #[test]
    fn no_error_holds_an_account_number() {
        let quoted = reply(400, r#"[{"errorMessage":"87654321 is closed","attemptedValue":"87654321"}]"#);
        assert_eq!(quoted.message(), "•••••321 is closed");
        assert_eq!(reply(400, "<p>87654321</p>").message(), "Bad Request");
        let unreadable = reply(200, r#"{"id":87654321}"#).json::<Reference>().err().unwrap();
        assert!(!unreadable.to_string().contains("87654321"), "{unreadable}");
    }

    #[test]
    fn only_a_definite_refusal_is_rejected() {
        for status in [302, 408, 409, 500, 503, 504] {
            assert!(matches!(reply(status, "").success(), Err(PinchError::Unknown { .. })), "{status}");
        }
        assert!(matches!(reply(429, "").success(), Err(PinchError::NotSent { .. })));
    }

    #[test]
    fn not_found_needs_pinch_to_say_so() {
        for text in ["Payment pmt_a not found", "Could not find a plan", "Can't find payer"] {
            let body = format!(r#"[{{"errorMessage":"{text}"}}]"#);
            assert!(matches!(reply(400, &body).found(), Err(PinchError::NotFound { .. })), "{text}");
        }
        assert!(matches!(reply(404, "").found(), Err(PinchError::NotFound { .. })));
        assert!(matches!(reply(404, "<h1>Not Found</h1>").found(), Err(PinchError::Rejected { .. })));
        assert!(matches!(reply(400, r#"[{"errorMessage":"Too late"}]"#).found(), Err(PinchError::Rejected { .. })));
    }
}
