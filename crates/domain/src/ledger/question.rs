//! Questions: what the owner is asked where the evidence allows two readings.

use std::collections::BTreeMap;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cents;
use crate::id::CustomerId;
use crate::json::Day;

crate::words! {
    /// What a question is about: what the accounts show, whether two customers are the same, or a change that the
    /// linked accounts have refused.
    pub enum QuestionKind { Accounts, Identity, Refusals }
}

impl QuestionKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Accounts => "What do your accounts show?",
            Self::Identity => "Are these the same customer?",
            Self::Refusals => "Your accounts refused these. Try again?",
        }
    }
}

crate::words! {
    /// What a line states. The answer says whether that is so, and answers are acted on in this order.
    pub enum LineKind {
        /// The accounts' total does include a transfer that it was presumed to, and not another payment in its place.
        Presumed,
        /// An invoice that a file left out is no longer owing in the accounts.
        LeftOut,
        /// A credit that a file left out has been used or removed in the accounts, and is no longer unapplied.
        CreditUsed,
        /// The accounts' total paid includes something that was collected or credited here.
        Included,
        /// The accounts' total paid still includes money that has since bounced, or gone back.
        StillCounted,
        /// The accounts had already allowed for a payment that was recorded here too, so it has been counted twice.
        SamePayment,
        /// Money that the accounts once showed, and no longer do, was never paid.
        NeverPaid,
        /// A receipt in the linked accounts is a payment that is here already.
        SameMoney,
        /// An imported invoice that the linked accounts do not have is no longer owing.
        Absent,
        /// Whatever made the linked accounts refuse a change has been put right.
        Refused,
        /// A file's new name or address is a customer who is here already.
        Renamed,
        /// Two customers here are one.
        Merged,
    }
}

impl LineKind {
    pub fn question(self) -> QuestionKind {
        match self {
            Self::Renamed | Self::Merged => QuestionKind::Identity,
            Self::Refused => QuestionKind::Refusals,
            _ => QuestionKind::Accounts,
        }
    }

    /// Whether the answer helps to settle how much of a file's total paid is money that SettleMate does not know of.
    pub(super) fn explains_total(self) -> bool {
        matches!(self, Self::LeftOut | Self::CreditUsed | Self::Included | Self::StillCounted)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct QuestionLine {
    /// The same in a preview as after its import.
    #[serde(rename = "lineId")]
    pub id: String,
    /// Blank for a line about a payout.
    #[serde(rename = "payerId")]
    pub customer_id: CustomerId,
    #[serde(rename = "payerName")]
    pub customer_name: Option<String>,
    pub kind: LineKind,
    /// The id of the invoice, the payment or the other customer that it is about, or the number of the credit.
    pub subject: String,
    /// A sentence that is true or false.
    pub statement: String,
    pub amount_cents: Cents,
    /// What it keeps from being collected until it is answered.
    pub doubt_cents: Cents,
    /// The date of the file that it is about.
    #[schemars(with = "Day")]
    pub as_at: Date,
}

impl QuestionLine {
    /// The subject as a typed id. The caller picks the type that suits the line's kind.
    pub fn subject_id<Id: From<String>>(&self) -> Id {
        self.subject.clone().into()
    }

    pub fn new(
        kind: LineKind,
        customer_id: &CustomerId,
        subject: &str,
        amount: Cents,
        as_at: Date,
        statement: String,
    ) -> Self {
        Self {
            id: kind.line_id(subject),
            customer_id: customer_id.to_owned(),
            customer_name: None,
            kind,
            subject: subject.to_owned(),
            statement,
            amount_cents: amount,
            doubt_cents: Cents::ZERO,
            as_at,
        }
    }
}

impl LineKind {
    /// The id of the line of this kind about `subject`.
    pub fn line_id(self, subject: &str) -> String {
        format!("{self}.{subject}")
    }
}

/// Like cases, asked together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    pub kind: QuestionKind,
    pub title: String,
    pub lines: Vec<QuestionLine>,
}

impl Question {
    /// Groups lines into one question for each kind that has any.
    pub fn group(lines: &[QuestionLine]) -> Vec<Self> {
        let question = |&kind: &QuestionKind| {
            let lines: Vec<QuestionLine> = lines.iter().filter(|line| line.kind.question() == kind).cloned().collect();
            (!lines.is_empty()).then(|| Self { kind, title: kind.title().to_owned(), lines })
        };
        QuestionKind::ALL.iter().filter_map(question).collect()
    }
}

/// The owner's yes or no to some question lines. The rest stay open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answers {
    pub by_id: BTreeMap<String, bool>,
    /// The answer for every line of a kind that `by_id` leaves out.
    pub by_kind: BTreeMap<LineKind, bool>,
}

impl Answers {
    /// The answer to one line, if there is one.
    pub fn to(&self, kind: LineKind, line_id: &str) -> Option<bool> {
        self.by_id.get(line_id).or_else(|| self.by_kind.get(&kind)).copied()
    }
}
