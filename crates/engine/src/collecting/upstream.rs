//! Helpers for calling Pinch: translating its errors, and making or finding payers, accounts and payments there.

use serde_json::json;
use settlemate_connectors::pinch;
use settlemate_connectors::pinch::{NewBankAccount, NewPayer, PaymentStatus, PinchError, Source};
use settlemate_domain::books::{Customer, Payment};
use settlemate_domain::chase::Channel;
use settlemate_domain::{Error, ErrorCode, Refusal};
use settlemate_store::Tx;

use super::Collecting;
use crate::Result;
use crate::ledger::present;

/// The name under which a link's metadata holds our checkout's id. Pinch copies it to the link's payment.
pub(crate) const CHECKOUT: &str = "settlemateCheckout";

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

impl Collecting {
    /// Saves a bank account at Pinch. One that is given again keeps its source, so that it is known to be the same one.
    pub(crate) async fn save_at_pinch(&self, customer: Customer, account: &NewBankAccount) -> Result<Source> {
        let mut in_force = self.store.read().await?.authorities(&customer.id).await?;
        in_force.retain(|authority| authority.withdrawn_at.is_none());
        let (pinch, payer_id) = (self.pinch()?, self.payer_at_pinch(customer).await?);
        if !in_force.is_empty() {
            let same = pinch.sources_for(&payer_id, account).await.map_err(upstream)?;
            if let Some(source) =
                same.into_iter().find(|source| in_force.iter().any(|it| it.pinch_source_id == source.id))
            {
                return Ok(source);
            }
        }
        let added = pinch.add_bank_account(&payer_id, account).await.map_err(upstream)?;
        // Only a fetched payer says whether a source can be charged in realtime. Without it, a dated debit is safe.
        let sources = pinch.payer(&payer_id).await.map(|payer| payer.sources).unwrap_or_default();
        Ok(sources.into_iter().find(|source| source.id == added.id).unwrap_or(added))
    }

    /// The id of the customer's Pinch payer, which is made on first need. If two requests each make one, both use the
    /// first to commit.
    pub(crate) async fn payer_at_pinch(&self, customer: Customer) -> Result<String> {
        if let Some(id) = customer.pinch_payer_id {
            return Ok(id);
        }
        let made = self.pinch()?.create_payer(&pinch_payer(&customer)?).await.map_err(upstream)?;
        let link = async move |tx: &mut Tx| {
            let mut customer = present(tx.customer(&customer.id).await?)?;
            let id = customer.pinch_payer_id.get_or_insert_with(|| made.id.clone()).clone();
            tx.save_customer(&customer).await?;
            Ok(id)
        };
        self.store.write(link).await
    }

    /// The description that the payer sees on a debit. Invoice numbers go first, since the payer knows it by them and
    /// the text may be cut short.
    pub(crate) async fn description_for_payer(&self, debit: &Payment) -> Result<String> {
        let mut numbers = self.store.read_briefly().await?.first_invoice_numbers(&debit.id).await?;
        numbers.retain(|number| !debit.description.starts_with(number));
        Ok(if numbers.is_empty() {
            debit.description.clone()
        } else {
            format!("{}: {}", numbers.join(", "), debit.description)
        })
    }

    /// The payment as Pinch has it now, or `None` if it has been cancelled or deleted there.
    pub(crate) async fn look_up(&self, pinch_id: &str, payer_id: &str) -> Result<Option<pinch::Payment>> {
        let pinch = self.pinch()?;
        match pinch.payment(pinch_id).await {
            Ok(payment) => Ok(Some(payment).filter(|payment| payment.status != PaymentStatus::Cancelled)),
            // With another merchant's keys every payment is "not found", so check that its payer exists.
            Err(PinchError::NotFound { .. }) => pinch.payer(payer_id).await.map(|_| None).map_err(upstream),
            Err(error) => Err(upstream(error)),
        }
    }
}
