//! The business's connections to Pinch, mail, texts and calls. Each is set up and tested in the browser, and is in
//! force without a restart. The server's own settings come first.

mod calls;
mod mail;
pub mod pinch;
mod saved;
mod services;
pub mod setting_up;
mod texts;

pub use calls::ConnectCalls;
pub use mail::ConnectMail;
pub(crate) use saved::Saved;
pub(crate) use services::InForce;
pub use services::{SERVICE_TIMEOUT, Services};
pub use texts::ConnectTexts;
