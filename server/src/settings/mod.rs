//! Settings that several commands share.

mod books;
mod env_file;
mod listening;
mod messages;
mod services;
mod xero;

pub use books::{Books, DEMO_FOLDER, Database, Place, make_private, open_folder};
pub use env_file::load_env_file;
pub use listening::{Listening, listen};
pub use messages::{MessageSettings, simulator_sms};
use secrecy::SecretString;
pub use services::{PinchSettings, VoiceSettings, simulator_client, simulator_voice};
pub use xero::{AccountingSettings, XeroApp, xero_client};

const SHORTEST_SECRET: usize = 16;
const FEWEST_DIFFERENT_CHARACTERS: usize = 6;

/// A setting's trimmed value. One that is set but blank counts as not set.
pub fn given(value: &Option<String>) -> Option<&str> {
    value.as_deref().map(str::trim).filter(|value| !value.is_empty())
}

/// The secret in the setting `name`, or a message saying that it is missing or too weak.
pub fn strong_secret(name: &str, value: &Option<String>) -> Result<SecretString, String> {
    let secret = given(value).ok_or_else(|| format!("{name} is not set"))?;
    let different = std::collections::HashSet::<char>::from_iter(secret.chars()).len();
    if secret.len() < SHORTEST_SECRET || different < FEWEST_DIFFERENT_CHARACTERS {
        return Err(format!("{name} is too weak: use at least {SHORTEST_SECRET} random characters"));
    }
    Ok(secret.into())
}
