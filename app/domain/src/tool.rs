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
    }
}

impl Tool {
    /// What a grant allows when it names no tools. Creating a debt is left out: the owner must ask for that.
    pub fn granted_by_default() -> Vec<Self> {
        Self::ALL.iter().copied().filter(|tool| *tool != Self::CreateInvoice).collect()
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
        }
    }
}
