//! Between our terms and Pinch's.

use serde_json::json;
use settlemate_connectors::pinch::{self, NewPayer, PaymentStatus, PinchError};
use settlemate_domain::books::Customer;
use settlemate_domain::chase::Channel;
use settlemate_domain::{Error, ErrorCode, Refusal};

use crate::{Engine, Result};

pub(crate) fn pinch_error(error: &PinchError) -> Error {
    match error {
        PinchError::Rejected { status, message } => {
            Error::new(ErrorCode::PinchError, format!("Pinch refused: {message}"))
                .with(json!({ "status": status, "body": message }))
        }
        PinchError::NotFound { message } => {
            Error::new(ErrorCode::PinchError, format!("Pinch has no such record: {message}"))
                .with(json!({ "status": 404, "body": message }))
        }
        PinchError::Auth { status, message } => {
            Error::new(ErrorCode::OauthFailed, "SettleMate could not sign in to Pinch, so nothing was sent.")
                .with(json!({ "status": status, "body": message }))
        }
        PinchError::NotSent { cause } => {
            Error::new(ErrorCode::NetworkError, "Pinch could not be reached, so nothing was sent. Try again shortly.")
                .with(json!({ "cause": cause }))
        }
        PinchError::Unknown { cause } => {
            Error::new(ErrorCode::NetworkError, "Pinch did not answer. Try again shortly.")
                .with(json!({ "cause": cause }))
        }
    }
}

pub(crate) fn upstream(error: PinchError) -> Refusal {
    pinch_error(&error).into()
}

pub(crate) fn pinch_payer(customer: &Customer) -> Result<NewPayer> {
    let missing = || {
        let message = "This customer has no e-mail address on file, and Pinch needs one before it can debit them. \
                       The business has to add it first.";
        Error::new(ErrorCode::MissingEmail, message).with(json!({ "payerId": customer.id }))
    };
    let (first_name, last_name) = customer.first_and_last_name();
    Ok(NewPayer {
        first_name: first_name.to_owned(),
        last_name: last_name.map(str::to_owned),
        email: customer.email.clone().ok_or_else(missing)?,
        mobile: customer.address(Channel::Sms).map(str::to_owned),
    })
}

impl Engine {
    /// The payment as Pinch has it now, or `None` if it has been cancelled or deleted there.
    pub(crate) async fn look_up(&self, pinch_id: &str, payer_id: &str) -> Result<Option<pinch::Payment>> {
        let pinch = self.pinch()?;
        match pinch.payment(pinch_id).await {
            Ok(payment) => Ok(Some(payment).filter(|payment| payment.status != PaymentStatus::Cancelled)),
            // With another merchant's keys every payment is "not found". Its payer being there rules that out.
            Err(PinchError::NotFound { .. }) => pinch.payer(payer_id).await.map(|_| None).map_err(upstream),
            Err(error) => Err(upstream(error)),
        }
    }
}
