//! Connecting to Pinch.

use secrecy::ExposeSecret;
use serde::{Deserialize, Serialize};
use settlemate_connectors::pinch::{Endpoint, Pinch, PinchConfig, PinchError};
use settlemate_domain::business::Mode;
use settlemate_domain::connection::{ConnectionStatus, Service};
use settlemate_domain::input::Password;
use settlemate_domain::report::Tally;
use settlemate_domain::{Error, ErrorCode, Refusal, input};
use settlemate_store::Db;

use super::setting_up::{Proven, Trial, failure, unusable};
use super::{SERVICE_TIMEOUT, Services};
use crate::attempt::{Access, Attempt};
use crate::books::reports::IN_FLIGHT;
use crate::host::Hosting;
use crate::operation::{Operation, Route};
use crate::{Engine, Result};

input! {
    /// Connect to Pinch, and register its webhook. The keys are tried first, and are never shown again.
    pub struct ConnectPinch {
        /// It starts with app_.
        pub application_id: Password,
        pub secret_key: Password,
        /// With it, bank numbers are sent as tokens.
        pub publishable_key: Option<Password>,
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct PinchSecrets {
    keys: ConnectPinch,
    webhook_secret: Option<String>,
}

impl PinchSecrets {
    pub(super) fn clients(self, hosting: &Hosting, mode: Option<Mode>) -> Result<Services> {
        let (pinch, pinch_webhook_secret) = (self.keys.client(hosting, mode)?, self.webhook_secret.map(Into::into));
        Ok(Services { pinch: Some(pinch), pinch_webhook_secret, ..Services::default() })
    }
}

impl ConnectPinch {
    fn client(&self, hosting: &Hosting, mode: Option<Mode>) -> Result<Pinch> {
        let real = if mode == Some(Mode::Live) { Endpoint::Live } else { Endpoint::Sandbox };
        let config = PinchConfig {
            endpoint: hosting.simulator.clone().map_or(real, Endpoint::Simulator),
            application_id: self.application_id.trim().to_owned(),
            secret_key: self.secret_key.trim().into(),
            publishable_key: self.publishable_key.as_ref().map(|key| key.trim().to_owned()),
            timeout: SERVICE_TIMEOUT,
        };
        Pinch::new(config).map_err(unusable)
    }

    /// Tries the keys for books that know these payers at Pinch, and registers the webhook.
    pub(crate) async fn prove(self, trial: &Trial<'_>, known_payers: &[String]) -> Result<Proven<PinchSecrets>> {
        let pinch = self.client(trial.hosting, trial.business.mode)?;
        let mut detail = test(trial, &pinch).await?;
        check_same_merchant(&pinch, known_payers).await?;
        let webhook = match trial.address("webhooks/pinch") {
            Some(address) => pinch.register_webhook(address.as_str()).await.map_err(|error| error.to_string()),
            None => Err("this server has no https address".to_owned()),
        };
        detail += &match &webhook {
            Ok(_) => " Its webhook is registered.".to_owned(),
            Err(why) => format!(" It has no webhook ({why}), so it is asked for news every two minutes."),
        };
        let settings = vec![("applicationId", self.application_id.trim().to_owned())];
        let webhook_secret = webhook.ok().map(|webhook| webhook.secret.expose_secret().to_owned());
        Ok(Proven { secrets: PinchSecrets { keys: self, webhook_secret }, settings, detail })
    }
}

fn unreachable(error: PinchError) -> Refusal {
    failure(ErrorCode::NetworkError, error, "Try again in a few minutes.")
}

pub(super) async fn test(trial: &Trial<'_>, pinch: &Pinch) -> Result<String> {
    let kind = if trial.business.mode == Some(Mode::Live) { "live" } else { "test" };
    match pinch.check_auth().await {
        Ok(()) => Ok("Pinch accepts the keys.".to_owned()),
        Err(error @ (PinchError::Auth { status: Some(400..=499), .. } | PinchError::Rejected { .. })) => {
            let fix = format!("Copy the application id and the {kind} secret key from Pinch's developer portal again.");
            Err(failure(ErrorCode::OauthFailed, error, &fix))
        }
        Err(error) => Err(unreachable(error)),
    }
}

/// Another merchant's keys would find none of our debits, which would then be taken for deleted and collected again.
async fn check_same_merchant(pinch: &Pinch, known_payers: &[String]) -> Result<()> {
    for id in known_payers {
        match pinch.payer(id).await {
            Ok(_) => return Ok(()),
            Err(PinchError::NotFound { .. }) => {}
            Err(error) => return Err(unreachable(error)),
        }
    }
    let message = "Those keys are for another Pinch account: it has none of this business's payers. Give the keys of \
                   the same account, or add another business for this one.";
    known_payers.is_empty().ok_or_else(|| Error::conflict(message).into())
}

pub(crate) async fn check_nothing_in_flight(db: &mut Db) -> Result<()> {
    let Tally { count, cents } = Tally::of_payments(&db.payment_totals(None).await?, &IN_FLIGHT);
    let message =
        format!("{cents} is still on its way through Pinch. Cancel those debits, or wait until they are paid out.");
    (count == 0).ok_or_else(|| Error::conflict(message).into())
}

impl Operation for ConnectPinch {
    type Area = Engine;
    type Output = ConnectionStatus;
    const ACCESS: Access = Access::Owner("admin_connect_pinch");
    const ROUTE: Route = Route::Put("/connections/pinch");

    async fn run(self, engine: &Engine, attempt: &Attempt) -> Result<ConnectionStatus> {
        let trial = engine.trial(attempt).await?;
        let known_payers = engine.store.read().await?.some_pinch_payers().await?;
        let status = engine.connect(attempt, &trial, Service::Pinch, self.prove(&trial, &known_payers)).await?;
        engine.follow_simulator_clock().await.and(Ok(status))
    }
}
