//! E-mail over SMTP. Every failure says whether the message may have gone.

mod mailer;
mod message;
mod server;

pub use mailer::{MailConfig, MailError, Mailer};
pub use message::Email;
