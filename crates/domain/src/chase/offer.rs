//! The plans that a customer may choose for themselves, and the Direct Debit Request that goes with one.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Sender;
use crate::calendar::{add_days, long_date};
use crate::schedule::{Debit, FEWEST_INSTALMENTS, Frequency, instalments};
use crate::{Cents, Error};

/// How long after its last instalment an authority lasts, so that a bounced one can be tried again.
const DAYS_FOR_RETRIES: i16 = 30;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PlanTerms {
    /// With none, no plan is offered.
    pub plan_frequencies: Vec<Frequency>,
    pub most_instalments: i64,
    pub least_instalment_cents: Cents,
    pub latest_start_days: i16,
}

/// One plan that a customer may choose, with its debits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub count: i64,
    pub frequency: Frequency,
    pub start: Date,
    pub debits: Vec<Debit>,
}

impl PlanTerms {
    /// Every number of instalments and frequency that suits `total`.
    pub fn choices(&self, total: Cents) -> Vec<(i64, Frequency)> {
        let counts = (FEWEST_INSTALMENTS..=self.most_instalments)
            .filter(|count| total.0 / count >= self.least_instalment_cents.0.max(1));
        counts.flat_map(|count| self.plan_frequencies.iter().map(move |frequency| (count, *frequency))).collect()
    }

    /// The first and last days on which a plan may start. The first is tomorrow, so that there is time to think again.
    pub fn start_days(&self, today: Date) -> (Date, Date) {
        (add_days(today, 1), add_days(today, self.latest_start_days))
    }

    /// Builds the chosen plan, or refuses a choice or a start date outside these terms.
    pub fn offer(&self, total: Cents, choice: (i64, Frequency), start: Date, today: Date) -> Result<Offer, Error> {
        if !self.choices(total).contains(&choice) {
            return Err(Error::invalid_field("plan", "is not one of the plans on offer"));
        }
        let (first, last) = self.start_days(today);
        if !(first..=last).contains(&start) {
            let problem = format!("must be from {} to {}", long_date(first), long_date(last));
            return Err(Error::invalid_field("startDate", problem));
        }
        let (count, frequency) = choice;
        Ok(Offer { count, frequency, start, debits: instalments(total, count, frequency, start)? })
    }
}

impl Offer {
    pub fn total(&self) -> Cents {
        self.debits.iter().map(|debit| debit.amount).sum()
    }

    /// The last instalment. It takes the spare cents, so it is also the largest.
    pub fn last(&self) -> Debit {
        self.debits.last().copied().unwrap_or(Debit { date: self.start, amount: Cents::ZERO })
    }

    pub fn authority_ends(&self) -> Date {
        add_days(self.last().date, DAYS_FOR_RETRIES)
    }
}

/// The Direct Debit Request that a customer agrees to for one plan. It is kept with the authority exactly as shown.
pub fn direct_debit_request(sender: &Sender, customer: &str, offer: &Offer) -> String {
    let schedule: Vec<String> =
        offer.debits.iter().map(|debit| format!("{} on {}", debit.amount, long_date(debit.date))).collect();
    let (name, business, total) = (&sender.name, sender.with_abn(), offer.total());
    let debit_user = debit_user(sender);
    format!(
        "Direct Debit Request\n\n\
         I ask and authorise {debit_user} to debit these amounts from the account that I give, on behalf of {business}, \
         through the Bulk Electronic Clearing System. They come to {total}, and pay the invoices of {customer}.\n\n{}\n\n\
         Service agreement\n\n\
         1. A debit that falls on a day when banks are closed is made on the next business day.\n\
         2. Nothing else will be debited under this request, and {name} adds no fee or interest. It ends on {}.\n\
         3. If a debit is returned unpaid, it may be tried again before then. My bank may charge me for it.\n\
         4. {name} will give me 14 days' notice of any change.\n\
         5. I can stop a debit or cancel this request at any time: on my account page, through {name}, or through \
         my bank. A debit that has gone to the bank can no longer be stopped, and what I owe stays owing.\n\
         6. If I think that a debit is wrong, I can take it up with {name} or with my bank.\n\
         7. My account details go to Pinch Payments, and are used only for these debits and any claim about them.\n\
         8. I am entitled to operate this account, and it allows direct debits. This request will be confirmed to me \
         by e-mail.",
        schedule.join("\n"),
        long_date(offer.authority_ends()),
    )
}

/// The Direct Debit Request for an account that may be debited for any of a customer's invoices.
pub fn ongoing_debit_request(sender: &Sender, customer: &str) -> String {
    let (name, business) = (&sender.name, sender.with_abn());
    let debit_user = debit_user(sender);
    format!(
        "Direct Debit Request\n\n\
         I ask and authorise {debit_user} to debit this account for the invoices of {customer}, on behalf of {business}, \
         through the Bulk Electronic Clearing System.\n\n\
         I can stop a debit or cancel this request at any time: on my account page, through {name}, or through my bank. \
         If I think that a debit is wrong, I can take it up with {name} or with my bank. I am entitled to operate this \
         account, and it allows direct debits."
    )
}

/// Who makes the debits, as a Direct Debit Request has to name them.
fn debit_user(sender: &Sender) -> String {
    let id = sender.debit_user_id.as_ref().map(|id| format!(" (debit user ID {id})"));
    format!("Pinch Payments{}", id.unwrap_or_default())
}
