//! Why a request was refused, as a clause that follows "but" in a sentence.

use settlemate_domain::{DeclineReason, ErrorCode};

pub fn because(reason: &str) -> &'static str {
    match (reason.parse(), reason.parse()) {
        (Ok(decline), _) => declined(decline),
        (_, Ok(error)) => failed(error),
        _ => "it was refused",
    }
}

fn declined(reason: DeclineReason) -> &'static str {
    match reason {
        DeclineReason::NoGrant => "it is not one of your agents",
        DeclineReason::GrantInactive => "it was paused",
        DeclineReason::GrantExpired => "its access had ended",
        DeclineReason::ToolNotAllowed => "it is not allowed to do that",
        DeclineReason::PayerOutOfScope => "that is not one of its customers",
        DeclineReason::CodeNeeded => "the caller had not given the code that was sent to the customer",
        DeclineReason::IdentityNotVerified => "the customer had not proved who they were",
        DeclineReason::ExceedsPerTransactionLimit => "that is over its limit for one debit",
        DeclineReason::ExceedsDailyLimit => "that is over its daily limit",
        DeclineReason::ExceedsMonthlyLimit => "that is over its monthly limit",
        DeclineReason::AccountOnHold => "the account was on hold",
        DeclineReason::ExceedsBalance => "that is more than was left to collect",
        DeclineReason::NothingOverdue => "nothing was overdue",
        DeclineReason::OutsideContactHours => "it was outside calling hours",
        DeclineReason::ContactLimit => "they had been contacted as often as the rules allow",
        DeclineReason::StaleBooks => "your books were more than a week old",
        DeclineReason::AgreementNeeded => "the customer had not agreed to change a debit",
        DeclineReason::NoAuthority => "no debit authority covers it",
    }
}

fn failed(code: ErrorCode) -> &'static str {
    match code {
        ErrorCode::InvalidBody
        | ErrorCode::InvalidArguments
        | ErrorCode::MethodNotAllowed
        | ErrorCode::BodyTooLarge => "the details were not right",
        ErrorCode::Unauthorized => "its key or its call had ended",
        ErrorCode::Forbidden => "that is not allowed",
        ErrorCode::NotFound => "there is no such record",
        ErrorCode::Conflict => "that could not be done as things stood",
        ErrorCode::RateLimited => "there had been too many requests",
        ErrorCode::SurfaceClosed => "the service for that was not connected",
        ErrorCode::UnknownTool => "there is no such tool",
        ErrorCode::IdempotencyConflict => "it repeated an earlier request with other details",
        ErrorCode::MissingEmail => "the customer has no e-mail address",
        ErrorCode::NoPaymentSource => "that is not one of their bank accounts",
        ErrorCode::InvalidStartDate => "it could not start on that day",
        ErrorCode::PlanTotalMismatch => "the total was too far from what is owed",
        ErrorCode::PlanAlreadyActive => "they already had a plan",
        ErrorCode::PossibleDuplicatePayment => "it looked like a request that it had already made",
        ErrorCode::PossibleDuplicateInvoice => "it looked like an invoice that they already have",
        ErrorCode::DebitAlreadyProcessing => "an earlier debit was already with the bank",
        ErrorCode::PinchError | ErrorCode::PlanCreationFailed => "Pinch refused",
        ErrorCode::IdentityMismatch => "the answer was wrong",
        ErrorCode::IdentityLocked => "there had been too many wrong answers",
        ErrorCode::NoTargetPayer => "the caller was not a known customer",
        ErrorCode::ElevenlabsCallFailed => "ElevenLabs refused",
        ErrorCode::OauthFailed => "SettleMate could not sign in to Pinch",
        ErrorCode::NetworkError => "the service for that could not be reached",
        ErrorCode::InternalError => "something went wrong in SettleMate",
    }
}
