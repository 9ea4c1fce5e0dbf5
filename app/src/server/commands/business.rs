//! The business's details, real debits, its alerts and the demo's clock.

use settlemate_domain::calendar::long_date;
use settlemate_domain::words::counted;
use settlemate_domain::{Cents, contract};
use settlemate_engine::Result;
use settlemate_engine::books::reports::DismissAlert;
use settlemate_engine::books::settings::UpdateSettings;
use settlemate_engine::collecting::live::ConfirmLive;
use settlemate_engine::demo::clock::AdvanceClock;

use super::confirming::{ConfirmWhen, agreed, warning};
use super::input::Input;
use super::outcome::done;
use crate::forms::Outcome;

pub async fn save(mut input: Input) -> Result<Outcome> {
    input.clear_blanks(&["abn", "email", "phone", "debitUserId"]);
    input.require(&["name", "pinchRetryDays"])?;
    input.run::<UpdateSettings>().await?;
    done("Your business details are saved.")
}

pub async fn confirm_live(input: Input) -> Result<Outcome> {
    let question = async {
        let grants = input.engine().people.grants(input.actor()).await?;
        let daily_limits = grants.iter().filter(|(grant, _)| grant.active).map(|(grant, _)| grant.max_daily_cents);
        let (agents, most) = (daily_limits.clone().count(), daily_limits.sum::<Cents>().to_string());
        let facts = [
            ("Business", input.caller.business.name.as_deref().unwrap_or("Not named yet")),
            ("At work", &counted(agents, "agent")),
            ("Their daily limits add up to", &most),
            ("Contract suite", &contract::summary(&input.engine().books.contract_checks(input.actor()).await?)),
        ];
        let consequence = "From now on, a debit by you, an agent or a customer's plan takes real money from a real \
                           bank account. Check first that the invoices here are up to date.";
        Ok(warning("Turn on real debits?", &facts, consequence, "Turn on real debits"))
    };
    agreed!(input, ConfirmLive, ConfirmWhen::Always, question);
    done("Real debits are on.")
}

pub async fn advance_days(input: Input) -> Result<Outcome> {
    let moment = input.run::<AdvanceClock>().await?;
    done(format!("It is now {}.", long_date(moment.today)))
}

pub async fn dismiss_alert(input: Input) -> Result<Outcome> {
    input.run::<DismissAlert>().await?;
    done("That is off your list.")
}
