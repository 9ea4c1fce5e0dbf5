//! The things that an agent can be allowed to do.

crate::words! {
    pub enum Tool {
        CreatePayer,
        AddBankAccount,
        CreateInvoice,
        ChargeNow,
        CreatePaymentPlan,
        CancelPaymentPlan,
        CheckPaymentStatus,
        ListOverdue,
        GetAgentLimits,
        FindPayer,
        ExplainInvoice,
        SchedulePayment,
        RecordPromiseToPay,
        FlagAccount,
        VerifyIdentity,
        SendPaymentLink,
    }
}

impl Tool {
    /// The tools for a phone agent, which should neither create debts nor take bank numbers by voice.
    pub const FOR_VOICE: &[Self] = &[
        Self::ListOverdue,
        Self::ChargeNow,
        Self::SchedulePayment,
        Self::CreatePaymentPlan,
        Self::CancelPaymentPlan,
        Self::CheckPaymentStatus,
        Self::RecordPromiseToPay,
        Self::FlagAccount,
        Self::SendPaymentLink,
    ];

    /// The tools that a grant can list. The identity check belongs to a call, not to a grant.
    pub fn grantable() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|tool| *tool != Self::VerifyIdentity)
    }

    /// What a grant allows when it names no tools. Creating a debt is left out: the owner must ask for that.
    pub fn granted_by_default() -> Vec<Self> {
        Self::grantable().filter(|tool| *tool != Self::CreateInvoice).collect()
    }

    /// Completes "This agent may …".
    pub fn action(self) -> &'static str {
        match self {
            Self::CreatePayer => "add customers",
            Self::AddBankAccount => "add bank accounts",
            Self::CreateInvoice => "raise invoices",
            Self::ChargeNow => "take payments",
            Self::CreatePaymentPlan => "set up payment plans",
            Self::CancelPaymentPlan => "cancel payment plans",
            Self::CheckPaymentStatus => "check payments",
            Self::ListOverdue => "see overdue invoices",
            Self::GetAgentLimits => "see its own limits",
            Self::ExplainInvoice => "see how an invoice stands",
            Self::FindPayer => "look customers up",
            Self::SchedulePayment => "schedule payments",
            Self::RecordPromiseToPay => "record promises to pay",
            Self::FlagAccount => "put accounts on hold",
            Self::SendPaymentLink => "send payment links",
            Self::VerifyIdentity => "check a caller's identity",
        }
    }
}
