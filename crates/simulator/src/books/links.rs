//! Payment links, and the card payments made through them.

use jiff::Timestamp;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use settlemate_domain::Cents;
use url::Url;

use super::table::new_id;
use super::{Books, Payment, Status};
use crate::ControlError;
use crate::refusal::{Refusal, ensure, given, required};

#[derive(Clone, Serialize, Deserialize)]
pub struct Link {
    pub id: String,
    pub payer_id: String,
    pub amount: Cents,
    pub description: String,
    pub methods: Vec<String>,
    pub return_url: String,
    pub expires_at: Option<Timestamp>,
    pub metadata: Option<String>,
    /// The payment that succeeded. A declined card leaves the link open.
    pub payment_id: Option<String>,
    pub is_deleted: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LinkRequest {
    payer_id: Option<String>,
    amount: Option<i32>,
    description: Option<String>,
    allowed_payment_methods: Option<Vec<String>>,
    surcharge_payment_methods: Option<Vec<IgnoredAny>>,
    return_url: Option<String>,
    link_expiry_date: Option<Timestamp>,
    metadata: Option<String>,
}

/// What the bank says to the card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Card {
    #[default]
    Approved,
    Declined,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LinkPayment {
    pub payment_id: String,
    /// Where the payer's browser is sent.
    pub return_url: String,
}

impl Books {
    pub fn create_link(&mut self, request: LinkRequest) -> Result<Link, Refusal> {
        if request.surcharge_payment_methods.is_some_and(|methods| !methods.is_empty()) {
            return Err(Refusal::not_simulated("SurchargePaymentMethods"));
        }
        let link = Link {
            id: new_id("plk"),
            payer_id: self.payer(&required("PayerId", request.payer_id)?)?.id.clone(),
            amount: Cents(request.amount.unwrap_or_default().into()),
            description: required("Description", request.description)?,
            methods: request.allowed_payment_methods.unwrap_or_default(),
            return_url: required("ReturnUrl", request.return_url)?,
            expires_at: request.link_expiry_date,
            metadata: given(request.metadata),
            payment_id: None,
            is_deleted: false,
        };
        ensure(link.amount.is_positive(), "Amount", "'Amount' must be greater than 0.")?;
        let takes_cards = link.methods.iter().any(|method| method == "credit-card");
        ensure(takes_cards, "AllowedPaymentMethods", "The simulator's links must allow credit-card.")?;
        let is_web = Url::parse(&link.return_url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
        ensure(is_web, "ReturnUrl", "'ReturnUrl' must be an absolute URL.")?;
        self.links.put(link.id.clone(), link.clone());
        Ok(link)
    }

    pub fn link(&self, id: &str) -> Result<&Link, Refusal> {
        self.links.get(id).filter(|link| !link.is_deleted).ok_or_else(|| Refusal::not_found("a payment link", id))
    }

    pub fn delete_link(&mut self, id: &str) -> Result<(), Refusal> {
        let deleted = Link { is_deleted: true, ..self.link(id)?.clone() };
        self.links.put(id.to_owned(), deleted);
        Ok(())
    }

    pub fn payable_link(&self, id: &str) -> Result<&Link, ControlError> {
        let link = self.link(id).map_err(|_| ControlError::NoSuch("payment link", id.to_owned()))?;
        if link.payment_id.is_some() {
            Err(ControlError::NotPossible("the link has been paid"))
        } else if link.expires_at.is_some_and(|end| end <= self.now) {
            Err(ControlError::NotPossible("the link has expired"))
        } else {
            Ok(link)
        }
    }

    pub fn pay_link(&mut self, id: &str, card: Card) -> Result<LinkPayment, ControlError> {
        let link = self.payable_link(id)?.clone();
        let mut return_url = Url::parse(&link.return_url).map_err(|_| ControlError::NotPossible("no way back"))?;
        let payment = Payment::new(link.payer_id, new_id("src"), link.amount, link.description, self.today());
        let payment_id = payment.id.clone();
        let decline = (card == Card::Declined).then_some("insufficient-funds");
        let row = self.take_now(Payment { is_card: true, metadata: link.metadata, ..payment }, decline);
        if self.payments.at(row).is_some_and(|payment| payment.attempt.status == Status::Approved)
            && let Some(link) = self.links.edit(id)
        {
            link.payment_id = Some(payment_id.clone());
        }
        return_url.query_pairs_mut().append_pair("paymentLinkId", id).append_pair("paymentId", &payment_id);
        Ok(LinkPayment { payment_id, return_url: return_url.into() })
    }
}
