//! The business's details, its connection to Pinch, its alerts and the demo's clock.

use settlemate_domain::calendar::long_date;
use settlemate_engine::Result;

use super::done;
use super::input::Input;
use crate::forms::Outcome;

pub async fn save(mut input: Input) -> Result<Outcome> {
    input.clear_blanks(&["abn", "email", "phone"]);
    input.require(&["name", "pinchRetryDays"])?;
    input.engine().update_business(input.actor(), &input.arguments).await?;
    done("Your business details are saved.")
}

pub async fn check_pinch(input: Input) -> Result<Outcome> {
    input.engine().check_pinch(input.actor()).await?;
    done("Pinch accepted SettleMate's keys. The connection works.")
}

pub async fn advance_days(input: Input) -> Result<Outcome> {
    let moment = input.engine().advance_days(input.actor(), &input.arguments).await?;
    done(format!("It is now {}.", long_date(moment.today)))
}

pub async fn dismiss_alert(input: Input) -> Result<Outcome> {
    input.engine().dismiss_alert(input.actor(), &input.arguments).await?;
    done("That is off your list.")
}
