//! Payers and their bank accounts. Account numbers go out, and come back only masked.

use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value, json};
use settlemate_domain::sensitive::{BankNumber, mask};

use super::de::{id, null_as_default, text};
use super::error::require;
use super::{Pinch, PinchError};

const BANK_ACCOUNT: &str = "bank-account";
/// What the merchant may have entered at Pinch, and an update would blank unless it were sent again.
const KEPT_FIELDS: [&str; 8] =
    ["companyName", "companyRegistrationNumber", "streetAddress", "suburb", "postcode", "state", "country", "metadata"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NewPayer {
    pub first_name: String,
    pub last_name: Option<String>,
    #[serde(rename = "emailAddress")]
    pub email: String,
    /// `04…` or `+614…`. Pinch takes only Australian numbers.
    #[serde(skip)]
    pub mobile: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewBankAccount {
    pub account_name: String,
    pub bsb: BankNumber,
    pub account_number: BankNumber,
}

/// A customer as Pinch has them.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Payer {
    #[serde(deserialize_with = "id")]
    pub id: String,
    #[serde(default, deserialize_with = "text")]
    pub first_name: Option<String>,
    #[serde(default, deserialize_with = "text")]
    pub last_name: Option<String>,
    #[serde(default, deserialize_with = "text")]
    pub company_name: Option<String>,
    #[serde(default, rename = "emailAddress", deserialize_with = "text")]
    pub email: Option<String>,
    #[serde(default, rename = "mobileNumber", deserialize_with = "text")]
    pub mobile: Option<String>,
    #[serde(default, deserialize_with = "text")]
    pub postcode: Option<String>,
    /// Free text.
    #[serde(default, deserialize_with = "text")]
    pub state: Option<String>,
    /// The list of payers leaves these out.
    #[serde(default, deserialize_with = "null_as_default")]
    pub sources: Vec<Source>,
    /// The list of payers leaves these out.
    #[serde(default, deserialize_with = "null_as_default")]
    pub agreements: Vec<Agreement>,
}

/// A payer's saved bank account or card.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    #[serde(deserialize_with = "id")]
    pub id: String,
    /// `bank-account` or `credit-card`.
    #[serde(default, deserialize_with = "text")]
    pub source_type: Option<String>,
    #[serde(default, rename = "bankAccountName", deserialize_with = "text")]
    pub account_name: Option<String>,
    /// Such as `•••••678`.
    #[serde(default, rename = "bankAccountNumber", deserialize_with = "masked")]
    pub masked_account: Option<String>,
    /// This and `supports_realtime` are false where Pinch does not say, which is everywhere but on a fetched payer.
    #[serde(default, deserialize_with = "null_as_default")]
    pub is_authorised: bool,
    #[serde(default, deserialize_with = "null_as_default")]
    pub supports_realtime: bool,
}

/// A Direct Debit Request. Pinch makes an active one for any payer saved with an account, so it proves no consent.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Agreement {
    #[serde(deserialize_with = "id")]
    pub id: String,
    /// Such as `active` or `cancelled`.
    #[serde(default, deserialize_with = "text")]
    pub status: Option<String>,
    #[serde(default, rename = "confirmedDateUtc", deserialize_with = "super::dates::optional_utc")]
    pub confirmed_at: Option<Timestamp>,
}

impl Payer {
    pub fn active_agreements(&self) -> impl Iterator<Item = &Agreement> {
        self.agreements.iter().filter(|agreement| agreement.status.as_deref() == Some("active"))
    }
}

fn masked<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Ok(text(deserializer)?.as_deref().map(mask))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PayerRequest<'a> {
    #[serde(flatten)]
    kept: Map<String, Value>,
    #[serde(flatten)]
    payer: &'a NewPayer,
    mobile_number: Option<String>,
}

#[derive(Deserialize)]
struct Tokenised {
    token: String,
}

impl Pinch {
    pub async fn create_payer(&self, payer: &NewPayer) -> Result<Payer, PinchError> {
        self.save_payer(Map::new(), payer).await
    }

    /// Replaces the name, e-mail address and mobile number, and keeps the rest.
    pub async fn update_payer(&self, id: &str, payer: &NewPayer) -> Result<Payer, PinchError> {
        require("payer id", id)?;
        let mut kept: Map<String, Value> = self.get_by_id(&["payers", id]).await?;
        kept.retain(|name, _| KEPT_FIELDS.contains(&name.as_str()));
        kept.insert("id".into(), id.into());
        self.save_payer(kept, payer).await
    }

    pub async fn payers(&self) -> Result<Vec<Payer>, PinchError> {
        self.list(&["payers"], |payer: &Payer| &payer.id).await
    }

    pub async fn payer(&self, id: &str) -> Result<Payer, PinchError> {
        self.get_by_id(&["payers", id]).await
    }

    pub async fn add_bank_account(&self, payer_id: &str, account: &NewBankAccount) -> Result<Source, PinchError> {
        let (name, bsb, number) = (&account.account_name, account.bsb.expose(), account.account_number.expose());
        let source = match self.publishable_key.as_deref() {
            Some(key) => {
                let request = json!({
                    "publishableKey": key, "sourceType": BANK_ACCOUNT,
                    "bankAccountName": name, "bankAccountRouting": bsb, "bankAccountNumber": number,
                });
                let Tokenised { token } = self.post(&["tokens"], &request).await?;
                json!({ "sourceType": BANK_ACCOUNT, "token": token })
            }
            None => json!({
                "sourceType": BANK_ACCOUNT, "bankAccountName": name, "bankAccountBsb": bsb, "bankAccountNumber": number,
            }),
        };
        self.post(&["payers", payer_id, "sources"], &source).await
    }

    /// Whether a bank account is exchanged for a token before it is saved, which needs the publishable key.
    pub fn uses_tokens(&self) -> bool {
        self.publishable_key.is_some()
    }

    pub async fn delete_payer(&self, id: &str) -> Result<(), PinchError> {
        self.delete_by_id(&["payers", id]).await
    }

    /// The payer's sources that have this BSB and account number. The whole numbers are compared, and not kept.
    pub async fn sources_for(&self, payer_id: &str, account: &NewBankAccount) -> Result<Vec<Source>, PinchError> {
        let payer: Value = self.get_by_id(&["payers", payer_id]).await?;
        let is_it = |source: &&Value| {
            let has = |name: &str, ours: &BankNumber| source.get(name).and_then(Value::as_str) == Some(ours.expose());
            has("bankAccountBsb", &account.bsb) && has("bankAccountNumber", &account.account_number)
        };
        let sources = payer.get("sources").and_then(Value::as_array).into_iter().flatten();
        Ok(sources.filter(is_it).filter_map(|source| Source::deserialize(source).ok()).collect())
    }

    pub async fn delete_source(&self, payer_id: &str, source_id: &str) -> Result<(), PinchError> {
        self.delete_by_id(&["payers", payer_id, "sources", source_id]).await
    }

    /// Records the payer's consent, which Pinch confirms to them by e-mail.
    pub async fn make_agreement(&self, payer_id: &str) -> Result<(), PinchError> {
        let made: Agreement = self.post(&["agreements"], &json!({ "payerId": payer_id })).await?;
        self.post_for_reply(&["agreements", "authorise"], &json!({ "agreementId": made.id })).await?.success().map(drop)
    }

    /// None of the payer's accounts can be debited after this.
    pub async fn cancel_agreement(&self, id: &str) -> Result<(), PinchError> {
        self.post_for_reply(&["agreements", "cancel"], &json!({ "agreementId": id })).await?.success().map(drop)
    }

    async fn save_payer(&self, kept: Map<String, Value>, payer: &NewPayer) -> Result<Payer, PinchError> {
        let mobile_number = payer.mobile.as_deref().map(without_country_code);
        self.post(&["payers"], &PayerRequest { kept, payer, mobile_number }).await
    }
}

fn without_country_code(mobile: &str) -> String {
    mobile.strip_prefix("+61").map_or_else(|| mobile.to_owned(), |rest| format!("0{}", rest.trim_start()))
}
