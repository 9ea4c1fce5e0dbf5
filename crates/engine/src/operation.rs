//! What an operation is: one struct that holds its input, with its output, who may call it, and its work.
//!
//! Its MCP tool, voice tool, REST route, OpenAPI entry, form parsing and audit entry all follow from that. To add one,
//! declare it in its area, and name it in [`crate::catalogue`].

use settlemate_domain::input::Input;

use crate::attempt::{Access, Attempt};
use crate::{Actor, Result};

/// Something that a caller can ask SettleMate to do. The implementing struct is its input.
pub trait Operation: Input {
    /// The handle of the area that the operation runs on.
    type Area: Sync;
    type Output: Send + 'static;
    const ACCESS: Access;
    const ROUTE: Route = Route::None;
    /// What MCP clients are told about the operation. Only a tool needs these.
    const HINTS: Hints = Hints::CHANGES;

    /// Does the work. A read has been authorised already; a change must go through `Attempt::commit`, which authorises
    /// and audits it.
    fn run(self, area: &Self::Area, attempt: &Attempt) -> impl Future<Output = Result<Self::Output>> + Send;
}

/// Where an operation is under `/admin`. Each `{name}` in the path is a field of its input.
#[derive(Clone, Copy)]
pub enum Route {
    None,
    Get(&'static str),
    Post(&'static str),
    /// A `POST` that answers 201.
    Create(&'static str),
    Put(&'static str),
    Patch(&'static str),
}

/// What a client may assume of a tool when it decides whether to ask its user first.
#[derive(Clone, Copy)]
pub struct Hints {
    pub is_read_only: bool,
    /// The tool may move money, stop a debit or contact someone.
    pub is_consequential: bool,
    pub is_idempotent: bool,
}

impl Hints {
    /// The default: the tool may have consequences, and is not safe to repeat.
    pub const CHANGES: Self = Self { is_read_only: false, is_consequential: true, is_idempotent: false };
    /// The tool only adds to our own records.
    pub const NOTES: Self = Self { is_consequential: false, ..Self::CHANGES };
    pub const READS: Self = Self { is_read_only: true, ..Self::NOTES }.idempotent();

    pub const fn idempotent(self) -> Self {
        Self { is_idempotent: true, ..self }
    }
}

impl Attempt {
    /// An attempt at an operation whose input SettleMate has made itself.
    pub(crate) fn of<Op: Operation>(actor: &Actor, input: &Op) -> Self {
        Self::with_params(actor, Op::ACCESS, Op::parse(&input.to_json()).summary)
    }

    /// A follow-on attempt at another operation, by `actor`. It is a dry run if this one is.
    pub(crate) fn handed_to<Op: Operation>(&self, actor: &Actor, input: &Op) -> Self {
        Self { dry_run: self.dry_run.clone(), ..Self::of(actor, input) }
    }
}
