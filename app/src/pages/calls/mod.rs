//! Phone calls: the list, one call, and the card on a customer's page that places them.

mod card;
mod detail;
mod line;
mod list;

pub use card::{CallStatus, PhoneCard};
pub use detail::Detail;
pub use list::List;
