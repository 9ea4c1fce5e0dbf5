//! Payers and their bank accounts. Account numbers go out and are never read back.

use serde::{Deserialize, Serialize};
use settlemate_domain::sensitive::BankNumber;

use super::error::require;
use super::reply::{id, null_as_default};
use super::{Pinch, PinchError};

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

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Payer {
    #[serde(deserialize_with = "id")]
    pub id: String,
    #[serde(default, deserialize_with = "null_as_default")]
    pub sources: Vec<Source>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    #[serde(deserialize_with = "id")]
    pub id: String,
    /// False where Pinch does not say, which is everywhere but on a fetched payer.
    #[serde(default, deserialize_with = "null_as_default")]
    pub supports_realtime: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PayerRequest<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    #[serde(flatten)]
    payer: &'a NewPayer,
    mobile_number: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SourceRequest<'a> {
    source_type: &'a str,
    bank_account_name: &'a str,
    bank_account_bsb: &'a str,
    bank_account_number: &'a str,
}

impl Pinch {
    pub async fn create_payer(&self, payer: &NewPayer) -> Result<Payer, PinchError> {
        self.save_payer(None, payer).await
    }

    /// Replaces every field.
    pub async fn update_payer(&self, id: &str, payer: &NewPayer) -> Result<Payer, PinchError> {
        require("payer id", id)?;
        self.save_payer(Some(id), payer).await
    }

    pub async fn payer(&self, id: &str) -> Result<Payer, PinchError> {
        self.get_by_id(&["payers", id]).await
    }

    pub async fn add_bank_account(&self, payer_id: &str, account: &NewBankAccount) -> Result<Source, PinchError> {
        let request = SourceRequest {
            source_type: "bank-account",
            bank_account_name: &account.account_name,
            bank_account_bsb: account.bsb.expose(),
            bank_account_number: account.account_number.expose(),
        };
        self.post(&["payers", payer_id, "sources"], &request).await?.success()?.json()
    }

    async fn save_payer(&self, id: Option<&str>, payer: &NewPayer) -> Result<Payer, PinchError> {
        let mobile_number = payer.mobile.as_deref().map(without_country_code);
        self.post(&["payers"], &PayerRequest { id, payer, mobile_number }).await?.success()?.json()
    }
}

fn without_country_code(mobile: &str) -> String {
    mobile.strip_prefix("+61").map_or_else(|| mobile.to_owned(), |rest| format!("0{}", rest.trim_start()))
}
