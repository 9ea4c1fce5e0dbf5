//! What a form can ask for, and what can come of it.

use serde::{Deserialize, Serialize};

use crate::{Problem, Values};

/// The field that names the command.
pub const COMMAND: &str = "command";
/// The field that holds the seal of the [`Confirmation`] that was agreed to.
pub const CONFIRMED: &str = "confirmed";
/// The field that is set by the button that backs out of a [`Confirmation`].
pub const BACK: &str = "back";
/// The field that makes a form act once, however often it is sent.
pub const ONCE: &str = "idempotencyKey";
/// The field that says who agreed to the replacing of a debit.
pub const AGREED_BY: &str = "agreedBy";
/// The field that says what another one held when its form was drawn.
pub fn shown(name: &str) -> String {
    format!("shown.{name}")
}

/// Fields that the server never sends back.
pub const SECRET_FIELDS: &[&str] = &["password", "currentPassword", "bsb", "accountNumber"];

settlemate_domain::words! {
    pub enum Command {
        SetUp,
        SignIn,
        SignOut,
        ChangePassword,
        AddUser,
        RemoveUser,
        SaveBusiness,
        CheckPinch,
        ConfirmLive,
        AdvanceDays,
        DismissAlert,
        Import,
        ConfirmBooks,
        Answer,
        RecordPayment,
        ReversePayment,
        MovePayment,
        ReturnOverpayment,
        Refund,
        SetAside,
        Resolve,
        ReconcileFiles,
        RemoveReport,
        AddStatement,
        ChooseStatementColumns,
        ConfirmCredit,
        ConfirmLikelyCredits,
        IgnoreCredit,
        PullFromPinch,
        ConfirmAccount,
        AddCustomer,
        EditCustomer,
        MergeCustomers,
        ArchiveCustomer,
        HoldAccount,
        ReleaseAccount,
        RaiseInvoice,
        ChangeInvoice,
        VoidInvoice,
        RecordAuthority,
        WithdrawAuthority,
        Charge,
        CancelDebit,
        StartPlan,
        CancelPlan,
        AddAgent,
        EditAgent,
        PauseAgent,
        ScopeAgent,
        ReplaceKey,
        StopAgents,
        SwitchAutopilot,
        SaveSteps,
        SavePlanTerms,
        SaveTemplate,
        ResetTemplate,
        SendLink,
        ChangeChase,
        SaveChannels,
        ExemptInvoice,
        Approve,
        Deny,
        PlaceCall,
        Practise,
        ChooseCaller,
        SetIdentityCheck,
    }
}

impl Command {
    pub fn of(values: &Values) -> Option<Self> {
        values.get(COMMAND).parse().ok()
    }

    pub fn changes_viewer(self) -> bool {
        matches!(self, Self::SetUp | Self::SignIn | Self::SignOut)
    }

    /// Whether its form shows a record's present values, which someone else may change while it is open.
    pub fn edits(self) -> bool {
        use Command::{
            ChangeInvoice, EditAgent, EditCustomer, SaveBusiness, SaveChannels, SavePlanTerms, SaveSteps, SaveTemplate,
        };
        matches!(
            self,
            ChangeInvoice
                | EditAgent
                | EditCustomer
                | SaveBusiness
                | SaveChannels
                | SavePlanTerms
                | SaveSteps
                | SaveTemplate
        )
    }

    /// Only decides what is offered. The engine decides what is allowed.
    pub fn is_for_owners(self) -> bool {
        !self.changes_viewer() && !matches!(self, Self::ChangePassword | Self::ReconcileFiles)
    }
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Submission {
    /// Without the [`SECRET_FIELDS`].
    pub values: Values,
    pub outcome: Outcome,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// With no `to`, the page stays where it is. With an empty notice, the page speaks for itself.
    Done {
        notice: String,
        to: Option<String>,
    },
    /// `issues` has a sentence for each field that is wrong.
    Refused {
        problem: Problem,
        issues: Values,
    },
    /// Nothing has been done yet.
    Confirm(Confirmation),
    /// The answer to a confirmation was no.
    Withdrawn,
    Key(NewKey),
}

/// What is about to happen, in the server's words and from its own records.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Confirmation {
    pub question: String,
    pub facts: Values,
    /// What else it would do, such as stop a debit.
    pub warnings: Vec<String>,
    pub consequence: String,
    pub button: String,
    pub is_destructive: bool,
}

impl Confirmation {
    const WARNING: &str = "|!";

    /// Sent back with a yes. If the facts have changed since they were shown, it no longer fits and they are shown again.
    pub fn seal(&self) -> String {
        let facts = self.facts.0.iter().fold(self.question.clone(), |seal, (_, fact)| seal + "|" + fact);
        self.warnings.iter().fold(facts, |seal, warning| seal + Self::WARNING + warning)
    }

    /// A form that comes a second time has nothing left to warn of, so its yes still stands, and it is acted on once.
    pub fn is_answered_by(&self, seal: &str) -> bool {
        let rest = seal.strip_prefix(&self.seal());
        rest.is_some_and(|rest| rest.is_empty() || (self.warnings.is_empty() && rest.starts_with(Self::WARNING)))
    }
}

/// An agent's key, the only time that it is seen.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewKey {
    pub agent_id: String,
    pub agent_name: String,
    pub key: String,
    pub mcp_url: String,
}
