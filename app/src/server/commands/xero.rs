//! The link to Xero.

use settlemate_domain::accounting::LinkState;
use settlemate_engine::Result;
use settlemate_engine::accounting::connecting::{ChooseOrganisation, DisconnectXero, SaveWebhookKey, SaveXeroApp};
use settlemate_engine::accounting::setting_up::ConfirmLink;
use settlemate_engine::accounting::sync::StartSync;

use super::confirming::{ConfirmWhen, agreed, confirmation, warning};
use super::input::Input;
use super::outcome::{done, done_at};
use crate::XERO_SETTINGS_PATH;
use crate::format::XERO_PATH;
use crate::forms::Outcome;

pub async fn save_app(input: Input) -> Result<Outcome> {
    input.run::<SaveXeroApp>().await?;
    done_at(XERO_SETTINGS_PATH, "Your Xero app is saved.")
}

pub async fn save_webhook(input: Input) -> Result<Outcome> {
    input.run::<SaveWebhookKey>().await?;
    done("The key is saved. Now send the “intent to receive” from Xero.")
}

pub async fn choose_organisation(input: Input) -> Result<Outcome> {
    input.run::<ChooseOrganisation>().await?;
    done("")
}

pub async fn confirm_link(mut input: Input) -> Result<Outcome> {
    let was_linked = input.caller.business.is_linked;
    input.set("postsEarlier", input.is_ticked("postsEarlier", "true"));
    let consequence = "Xero shows less owing than is being debited.";
    agreed!(input, ConfirmLink, ConfirmWhen::IfWarned, async {
        Ok(confirmation("Link Xero?", &[], consequence, "Link Xero"))
    });
    if was_linked { done("Your choices are saved.") } else { done_at(XERO_PATH, "Xero is linked.") }
}

pub async fn sync(input: Input) -> Result<Outcome> {
    let status = input.caller.run(StartSync {}).await?;
    done(match status.problem {
        Some(problem) => problem,
        None if status.state == LinkState::Reading || status.waiting_customers > 0 => {
            "The sync is under way.".to_owned()
        }
        None => "Xero has been read.".to_owned(),
    })
}

pub async fn disconnect(input: Input) -> Result<Outcome> {
    let consequence = "Invoices and payments stay in both places, and neither hears of changes in the other any more.";
    let question = async { Ok(warning("Disconnect Xero?", &[], consequence, "Disconnect")) };
    agreed!(input, DisconnectXero, ConfirmWhen::only_if(input.caller.business.is_linked), question);
    done("Xero is disconnected.")
}
