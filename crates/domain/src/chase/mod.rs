//! Chasing by message and by autopilot: what the owner has set, what is due, and what it says.

mod debtor;
mod message;
mod offer;
mod planner;
mod settings;
mod template;
mod wording;

pub use debtor::{Bounce, Debtor, Preferences, Progress, PromiseStatus};
pub use message::{Channel, Message, MessageKind, MessageRow, MessageState};
pub use offer::{Offer, PlanTerms, direct_debit_request, ongoing_debit_request};
pub use planner::{ChaseAction, ChaseContext, Forecast, Outlook, Skip, Verdict, plan, retry_date};
pub use settings::{ChasingSettings, MOST_STEPS, Step};
pub use template::{Draft, Facts, LONGEST_SMS, Sender, Template, TemplateRow, invoice_lines};

/// The grant that the autopilot acts under.
pub const AUTOPILOT: &str = "autopilot";
