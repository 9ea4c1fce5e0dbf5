//! The commands that a form can send, their outcomes, and the hidden fields that control them.

use serde::{Deserialize, Serialize};
use settlemate_domain::user::Role;

use crate::{Problem, Values};

/// The field that names the command.
pub const COMMAND: &str = "command";
/// The field that names the business which a form was drawn for. It is acted on in no other.
pub const IN_BUSINESS: &str = "inBusiness";
/// The field that holds the [`Confirmation::seal`] of the confirmation that the person agreed to.
pub const CONFIRMED: &str = "confirmed";
/// The field that is set by the button that backs out of a [`Confirmation`].
pub const BACK: &str = "back";
/// The field that holds the idempotency key, which makes a form act once however often it is sent.
pub const IDEMPOTENCY_KEY: &str = "idempotencyKey";
/// The field that says who agreed to the replacing of a debit.
pub const AGREED_BY: &str = "agreedBy";
/// The name of the hidden field that holds what the field `name` showed when its form was drawn.
pub fn shown(name: &str) -> String {
    format!("shown.{name}")
}

/// Fields that the server never sends back.
pub const SECRET_FIELDS: &[&str] = &[
    "password",
    "currentPassword",
    "bsb",
    "accountNumber",
    "clientSecret",
    "webhookKey",
    "secretKey",
    "authToken",
    "signingKey",
    "apiKey",
    "code",
];

settlemate_domain::words! {
    pub enum Command {
        SetUp,
        SignIn,
        ShowCode,
        Join,
        AskForReset,
        ResetPassword,
        SignOut,
        ChangePassword,
        EndSessions,
        BeginAuthenticator,
        ConfirmAuthenticator,
        NewRecoveryCodes,
        RemoveAuthenticator,
        Invite,
        WithdrawInvitation,
        ChangeRole,
        RemoveUser,
        SaveBusiness,
        AddBusiness,
        RemoveBusiness,
        ConnectPinch,
        ConnectMail,
        ConnectTexts,
        ConnectCalls,
        TestConnection,
        Disconnect,
        GoLive,
        ConfirmLive,
        SaveXeroApp,
        SaveXeroWebhook,
        ChooseOrganisation,
        ConfirmLink,
        SyncAccounts,
        DisconnectXero,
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
        RemoveAgent,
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
    /// The command that a form names, if it is a known one.
    pub fn of(values: &Values) -> Option<Self> {
        values.get(COMMAND).parse().ok()
    }

    /// Whether the command signs someone in or out, or takes them to other books.
    pub fn changes_viewer(self) -> bool {
        use Command::{AddBusiness, GoLive, Join, RemoveBusiness, ResetPassword, SetUp, ShowCode, SignIn, SignOut};
        matches!(
            self,
            SetUp | SignIn | ShowCode | Join | ResetPassword | SignOut | AddBusiness | RemoveBusiness | GoLive
        )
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

    /// The command of the form whose fields this one saves or replaces.
    pub fn form(self) -> Self {
        if self == Self::ResetTemplate { Self::SaveTemplate } else { self }
    }

    /// The least role that is offered this command. This affects only the pages: the engine decides what is allowed.
    pub fn least_role(self) -> Role {
        use Command::*;
        match self {
            SetUp | SignIn | ShowCode | Join | AskForReset | ResetPassword | SignOut | ChangePassword => Role::Viewer,
            EndSessions | BeginAuthenticator | ConfirmAuthenticator | NewRecoveryCodes => Role::Viewer,
            RemoveAuthenticator | AddBusiness | ReconcileFiles => Role::Viewer,
            Import | ConfirmBooks | Answer | SyncAccounts | DismissAlert | Resolve | RemoveReport => Role::Bookkeeper,
            RecordPayment | ReversePayment | MovePayment | ReturnOverpayment => Role::Bookkeeper,
            AddStatement | ChooseStatementColumns | ConfirmCredit | ConfirmLikelyCredits => Role::Bookkeeper,
            IgnoreCredit | AddCustomer | EditCustomer | MergeCustomers | ArchiveCustomer => Role::Bookkeeper,
            HoldAccount | RaiseInvoice | ChangeInvoice | VoidInvoice => Role::Bookkeeper,
            _ => Role::Owner,
        }
    }
}

/// A form that was sent, and its outcome.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Submission {
    /// The form's fields, without the [`SECRET_FIELDS`].
    pub values: Values,
    pub outcome: Outcome,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// The command succeeded. `to` is the page to go to, if any. An empty `notice` shows no message.
    Done { notice: String, to: Option<String> },
    /// The command was refused. `issues` has a sentence for each field that is wrong.
    Refused { problem: Problem, issues: Values },
    /// The command needs confirming. Nothing has been done yet.
    Confirm(Confirmation),
    /// The answer to a confirmation was no.
    Withdrawn,
    /// The command made an agent's key, which is to be shown once.
    Key(NewKey),
    /// The command made some other secret, which is to be shown once.
    Shown(ShownOnce),
}

/// A question to confirm before a command runs, worded by the server from its own records.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Confirmation {
    pub question: String,
    pub facts: Values,
    /// The command's side effects, such as stopping a debit.
    pub warnings: Vec<String>,
    pub consequence: String,
    pub button: String,
    pub is_destructive: bool,
}

impl Confirmation {
    const WARNING: &str = "|!";

    /// The question, facts and warnings as one string, which the form sends back with a yes. If they have changed since
    /// they were shown, it no longer matches and the question is asked again.
    pub fn seal(&self) -> String {
        let facts = self.facts.0.iter().fold(self.question.clone(), |seal, (_, fact)| seal + "|" + fact);
        self.warnings.iter().fold(facts, |seal, warning| seal + Self::WARNING + warning)
    }

    /// Whether `seal` is a yes to this confirmation. It also matches if all the warnings have since gone, as they have
    /// when a form arrives a second time; that form is still acted on only once.
    pub fn is_answered_by(&self, seal: &str) -> bool {
        let rest = seal.strip_prefix(&self.seal());
        rest.is_some_and(|rest| rest.is_empty() || (self.warnings.is_empty() && rest.starts_with(Self::WARNING)))
    }
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShownOnce {
    pub title: String,
    pub about: String,
    pub text: String,
    /// The page to go to afterwards.
    pub to: String,
}

/// An agent's key, the only time that it is seen.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewKey {
    pub agent_id: String,
    pub agent_name: String,
    pub key: String,
    pub mcp_url: String,
}
