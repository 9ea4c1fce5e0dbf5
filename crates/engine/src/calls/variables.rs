//! The dynamic variables that a call starts with. The set never varies, because a missing one kills the call.

use jiff::civil::Date;
use serde_json::json;
use settlemate_domain::Cents;
use settlemate_domain::books::Customer;
use settlemate_domain::calendar::{days_between, full_date};
use settlemate_domain::id::{CallId, CustomerId};
use settlemate_domain::json::{Object, object};
use settlemate_store::{BusinessSnapshot, Db, StoredGrant};

use crate::Result;

const WITHHELD: &str = "withheld until verify_identity passes";
const MAX_VARIABLE_CHARS: usize = 120;

/// What is overdue on one account.
pub(crate) struct Debt {
    pub total: Cents,
    /// The oldest overdue invoice's description and due date.
    pub oldest: Option<(String, Date)>,
    today: Date,
}

impl Debt {
    pub async fn of(db: &mut Db, customer_id: &CustomerId, today: Date) -> Result<Self> {
        let (total, oldest) = db.overdue_of(customer_id, today).await?;
        Ok(Self { total, oldest, today })
    }

    pub fn variables(&self) -> Object {
        let description = match &self.oldest {
            Some((description, _)) if description.is_empty() => "an overdue invoice".to_owned(),
            Some((description, _)) => for_a_prompt(description),
            None => "no overdue invoices".to_owned(),
        };
        object(json!({
            "invoice_description": description,
            "total_overdue": self.total.to_string(),
            "days_overdue": self.oldest.as_ref().map_or(0, |(_, due)| days_between(*due, self.today)),
        }))
    }
}

/// A name or a description goes into the agent's prompt between quotation marks, so it is kept short and loses
/// whatever could close them or name another variable.
pub(crate) fn for_a_prompt(text: &str) -> String {
    let is_plain = |character: &char| !character.is_control() && !"{}\"“”`<>".contains(*character);
    text.chars().filter(is_plain).take(MAX_VARIABLE_CHARS).collect()
}

/// What a call's opening variables are made from.
pub(crate) struct Opening<'a> {
    pub customer: Option<&'a Customer>,
    /// `None` until the identity check has passed.
    pub debt: Option<&'a Debt>,
    pub grant: Option<&'a StoredGrant>,
    pub call_id: &'a CallId,
    pub token: &'a str,
}

impl Opening<'_> {
    pub fn variables(&self, snapshot: &BusinessSnapshot) -> Object {
        let today = snapshot.moment.today;
        let is_live =
            |stored: &&StoredGrant| stored.grant.lapse(snapshot.business.agents_stopped, snapshot.moment.now).is_none();
        let limits =
            |stored: &StoredGrant| (stored.grant.max_per_transaction_cents, stored.grant.remaining_today(stored.spend));
        let (each, left) = self.grant.filter(is_live).map(limits).unwrap_or_default();
        let mut variables = object(json!({
            "payer_name": self.customer.map(|customer| for_a_prompt(&customer.name)).unwrap_or_default(),
            "invoice_description": WITHHELD,
            "total_overdue": WITHHELD,
            "days_overdue": WITHHELD,
            "today_au": full_date(today),
            "agent_limits": format!("up to {each} in one payment, with {left} left today"),
            "attempt_id": self.call_id,
            "secret__call_token": self.token,
        }));
        variables.extend(self.debt.map(Debt::variables).unwrap_or_default());
        variables
    }
}
