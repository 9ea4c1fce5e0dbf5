//! The people who sign in: the first owner, sessions, passwords and further users.

mod passwords;
mod sessions;
mod users;

pub(crate) use sessions::sign_in_limiter;
pub use sessions::{BROWSER_KNOWN_FOR, SESSION_LIFETIME, Session};
