//! Text messages, through Twilio's Messages API. Every failure says whether the text may have gone.

mod client;
mod error;
mod inbound;
mod sender;
mod texts;

pub use client::{Sms, SmsConfig};
pub use error::SmsError;
pub use inbound::{InboundText, Keyword, SIGNATURE_HEADER};
pub use texts::{Text, TextStatus};
