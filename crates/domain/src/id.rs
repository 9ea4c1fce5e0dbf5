//! A type of id for each kind of record, so that an invoice's cannot be passed for a customer's.
//!
//! An id reads as text anywhere. Text becomes an id only through `from` or `into`, where a reader can see it happen.

use std::fmt;
use std::ops::Deref;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($name:ident),+) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
        #[schemars(inline)]
        pub struct $name(String);

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }

        impl From<String> for $name {
            fn from(text: String) -> Self {
                Self(text)
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(text.to_owned())
            }
        }

        impl From<$name> for String {
            fn from(id: $name) -> Self {
                id.0
            }
        }
    )+};
}

ids!(CustomerId, InvoiceId, PaymentId, PlanId, AuthorityId, RequestId, ReversalId, BankLineId);
ids!(ApprovalId, BusinessId, CallId, MessageId, UserId);

impl BusinessId {
    /// The business that a server starts with, and that its own settings are for.
    pub fn first() -> Self {
        "first".into()
    }

    /// The business that gave out a key or a link. See [`crate::business::Business::tagged`].
    pub fn of_credential(credential: &str) -> Self {
        credential.rsplit_once('-').map_or_else(Self::first, |(_, id)| id.into())
    }
}
