//! The two ways of saying no: a decline by the permissions engine, and an error.

use std::borrow::Cow;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Cents;
use crate::id::ApprovalId;
use crate::json::Instant;

crate::words! {
    /// Why a request was declined, in the order in which a money call checks. The last three are the contact rules'.
    pub enum DeclineReason {
        NoGrant,
        GrantInactive,
        GrantExpired,
        ToolNotAllowed,
        PayerOutOfScope,
        IdentityNotVerified,
        CodeNeeded,
        ExceedsPerTransactionLimit,
        ExceedsDailyLimit,
        ExceedsMonthlyLimit,
        AccountOnHold,
        ExceedsBalance,
        NoAuthority,
        AgreementNeeded,
        StaleBooks,
        NothingOverdue,
        OutsideContactHours,
        ContactLimit,
    }
}

crate::words! {
    pub enum ApprovalState { Pending, Approved, Denied, Expired }
}

/// A request that the rules forbid. `message` is written to be said aloud, and ends with what to do instead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Decline {
    declined: bool,
    pub reason: DeclineReason,
    pub message: String,
    pub tool: Cow<'static, str>,
    #[serde(flatten)]
    pub figures: Box<Figures>,
}

/// The figures behind a decline.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Figures {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit_cents: Option<Cents>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempted_cents: Option<Cents>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spent_today_cents: Option<Cents>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spent_this_month_cents: Option<Cents>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub collectable_cents: Option<Cents>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Instant>")]
    pub next_allowed_at: Option<jiff::Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval_id: Option<ApprovalId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval_status: Option<crate::approval::ApprovalState>,
}

impl Decline {
    pub fn new(reason: DeclineReason, tool: impl Into<&'static str>, message: impl Into<String>) -> Self {
        Self {
            declined: true,
            reason,
            message: message.into(),
            tool: Cow::Borrowed(tool.into()),
            figures: Box::default(),
        }
    }

    pub fn with(self, figures: Figures) -> Self {
        Self { figures: Box::new(figures), ..self }
    }
}

crate::words! {
    pub enum ErrorCode {
        InvalidBody,
        InvalidArguments,
        Unauthorized,
        Forbidden,
        NotFound,
        MethodNotAllowed,
        Conflict,
        BodyTooLarge,
        RateLimited,
        SurfaceClosed,
        UnknownTool,
        IdempotencyConflict,
        MissingEmail,
        NoPaymentSource,
        InvalidStartDate,
        PlanTotalMismatch,
        PlanAlreadyActive,
        PlanCreationFailed,
        PossibleDuplicateInvoice,
        PossibleDuplicatePayment,
        DebitAlreadyProcessing,
        IdentityMismatch,
        IdentityLocked,
        NoTargetPayer,
        ElevenlabsCallFailed,
        PinchError,
        OauthFailed,
        NetworkError,
        InternalError,
    }
}

/// A request that could not be carried out. It never holds a trace or a bank number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error, JsonSchema)]
#[error("{message}")]
pub struct Error {
    error: bool,
    pub code: ErrorCode,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub details: Option<Value>,
    /// Set when this is the stored answer to an earlier request with the same key.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    duplicate: bool,
}

/// What is wrong with one field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Issue {
    pub field: String,
    pub problem: String,
}

impl Issue {
    pub fn new(field: &str, problem: impl Into<String>) -> Self {
        Self { field: field.to_owned(), problem: problem.into() }
    }
}

impl fmt::Display for Issue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.field, self.problem)
    }
}

impl Error {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { error: true, code, message: message.into(), details: None, duplicate: false }
    }

    pub fn with(self, details: Value) -> Self {
        Self { details: Some(details), ..self }
    }

    /// The same error with another message.
    pub fn saying(self, message: String) -> Self {
        Self { message, ..self }
    }

    /// Marks the error as the stored answer to an earlier request with the same key.
    pub fn repeated(self) -> Self {
        Self { duplicate: true, ..self }
    }

    pub fn conflict(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Conflict, message)
    }

    pub fn not_found(what: &str) -> Self {
        Self::new(ErrorCode::NotFound, format!("There is no such {what}."))
    }

    pub fn invalid(issues: &[Issue]) -> Self {
        let issues: Vec<String> = issues.iter().map(Issue::to_string).collect();
        Self::new(ErrorCode::InvalidArguments, format!("Invalid arguments. {}.", issues.join("; ")))
            .with(json!({ "issues": issues }))
    }

    pub fn invalid_field(field: &str, problem: impl Into<String>) -> Self {
        Self::invalid(&[Issue::new(field, problem)])
    }

    /// The problems with single fields, for a form to show beside them.
    pub fn issues(&self) -> Vec<Issue> {
        let lines = self.details.as_ref().and_then(|details| details.get("issues")?.as_array());
        let parts = lines.into_iter().flatten().filter_map(|line| line.as_str()?.split_once(": "));
        parts.map(|(field, problem)| Issue::new(field, problem)).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error, JsonSchema)]
#[serde(untagged)]
pub enum Refusal {
    #[error("{}", .0.message)]
    Declined(Decline),
    #[error(transparent)]
    Failed(#[from] Error),
}

impl From<Decline> for Refusal {
    fn from(decline: Decline) -> Self {
        Self::Declined(decline)
    }
}

impl Refusal {
    /// The decline's reason or the error's code.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::Declined(decline) => decline.reason.as_str(),
            Self::Failed(error) => error.code.as_str(),
        }
    }

    pub fn is(&self, code: ErrorCode) -> bool {
        matches!(self, Self::Failed(error) if error.code == code)
    }
}
