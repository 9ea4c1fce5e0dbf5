//! New customers.

use jiff::Timestamp;
use settlemate_domain::Cents;
use settlemate_domain::books::Customer;

use crate::ids::new_id;

/// A customer with a name and nothing else. Their Pinch payer is made when they first give a bank account.
pub(crate) fn new_customer(name: &str, now: Timestamp) -> Customer {
    Customer {
        id: new_id("cus"),
        name: name.to_owned(),
        email: None,
        mobile: None,
        state: None,
        postcode: None,
        pinch_payer_id: None,
        hold_reason: None,
        has_bank_match: false,
        shares_pinch: false,
        is_demo: false,
        is_archived: false,
        merged_into: None,
        identity_waived: false,
        identity_failures: 0,
        contact_from_hour: None,
        contact_until_hour: None,
        balance_cents: Cents::ZERO,
        collectable_cents: Cents::ZERO,
        created_at: now,
    }
}
