//! Payouts to the merchant.

use serde::Deserialize;
use settlemate_domain::Cents;

use super::de::{id, null_as_default, text};
use super::reply::Reply;
use super::{Pinch, PinchDate, PinchError};

/// A payout to the merchant's bank account.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Transfer {
    #[serde(deserialize_with = "id")]
    pub id: String,
    #[serde(rename = "transferDate")]
    pub date: PinchDate,
    /// Net of fees and of payments that failed after an earlier payout, so it can be negative.
    pub amount: Cents,
    /// Lists leave this out.
    #[serde(rename = "totalFees")]
    pub fees: Option<Cents>,
    /// Such as `processing`, `complete` or `negative-balance`.
    pub status: String,
    /// The text on the merchant's bank statement.
    #[serde(default, deserialize_with = "text")]
    pub reference: Option<String>,
    /// Lists leave this out. The group `Transfer Fee` has no items, so the items can add up to more than `amount`.
    #[serde(default, deserialize_with = "null_as_default")]
    pub summary: Vec<TransferGroup>,
}

/// The total of one kind of item, in a transfer's summary.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct TransferGroup {
    pub name: String,
    pub gross: Cents,
    pub fees: Cents,
    pub total: Cents,
}

/// One line of a transfer.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct TransferItem {
    /// The payment's id, for the kind `Settlement`. Pinch does not document the other kinds.
    pub id: Option<String>,
    #[serde(rename = "type")]
    pub kind: String,
    pub gross: Cents,
    pub fees: Cents,
    pub total: Cents,
}

impl Pinch {
    pub async fn transfer(&self, id: &str) -> Result<Transfer, PinchError> {
        self.get_by_id(&["transfers", id]).await
    }

    pub async fn transfers(&self) -> Result<Vec<Transfer>, PinchError> {
        self.list(&["transfers"], |transfer: &Transfer| &transfer.id).await
    }

    pub async fn transfer_items(&self, id: &str) -> Result<Vec<TransferItem>, PinchError> {
        self.every_page(self.url(&["transfers", "items", id])?, Reply::found).await
    }
}
