//! Connections, and what adds, replaces or removes a business's books.

use settlemate_domain::connection::{ConnectionStatus, Service};
use settlemate_engine::connections::setting_up::Disconnect;
use settlemate_engine::host::{AddBusiness, GoLive, RemoveBusiness};
use settlemate_engine::{Area, Operation, Result};

use super::confirming::{ConfirmWhen, agreed, warning};
use super::form_json;
use super::input::Input;
use super::outcome::{done, done_at};
use crate::forms::Outcome;
use crate::{CHOOSE_BUSINESS, Values};

/// Connects or tests a service. The page then shows what the test found.
pub async fn connect<Op: Operation<Area: Area, Output = ConnectionStatus>>(input: Input) -> Result<Outcome> {
    let status = input.run::<Op>().await?;
    done(format!("The connection for {} works.", status.service.name()))
}

pub async fn disconnect(input: Input) -> Result<Outcome> {
    let question = async {
        let service = input.read::<Disconnect>()?.service;
        let consequence = match service {
            Service::Pinch => "No payment can be taken, and no late bounce is heard of, until it is connected again.",
            Service::Mail | Service::Texts | Service::Calls => {
                "No customer is contacted this way until it is connected again."
            }
        };
        Ok(warning("Disconnect this?", &[("Connection", service.name())], consequence, "Disconnect"))
    };
    agreed!(input, Disconnect, ConfirmWhen::Always, question);
    done("It is disconnected, and its secrets are forgotten.")
}

pub async fn add_business(Input { caller, values, .. }: Input) -> Result<Outcome> {
    let id = caller.host.add_business(&caller.actor, &form_json::<AddBusiness>(&values)).await?;
    done_at(Values::of(&[(CHOOSE_BUSINESS, &id)]).link("/"), "")
}

pub async fn remove_business(Input { caller, values, .. }: Input) -> Result<Outcome> {
    caller.host.remove_business(&caller.engine, &caller.actor, &form_json::<RemoveBusiness>(&values)).await?;
    done_at("/businesses", "")
}

pub async fn go_live(Input { caller, values, .. }: Input) -> Result<Outcome> {
    caller.host.go_live(&caller.engine, &caller.actor, &form_json::<GoLive>(&values)).await?;
    done_at("/", "")
}
