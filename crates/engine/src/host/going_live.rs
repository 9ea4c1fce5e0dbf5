//! From the sandbox to live. The business gets new books, so that test money and real money never meet.

use settlemate_domain::business::{Business, Mode};
use settlemate_domain::chase::{ChasingSettings, MessageKind, Template};
use settlemate_domain::connection::Service;
use settlemate_domain::input::Input;
use settlemate_domain::json::Object;
use settlemate_domain::user::Role;
use settlemate_domain::{Error, input};
use settlemate_store::Tx;

use super::registry::Carried;
use super::{Host, Registry};
use crate::attempt::{Access, Attempt};
use crate::connections::Saved;
use crate::connections::pinch::ConnectPinch;
use crate::connections::setting_up::Trial;
use crate::{Actor, Engine, Result};

const ACTION: Access = Access::Owner("admin_go_live");

input! {
    /// Leave the sandbox, with Pinch's live keys.
    pub struct GoLive {
        #[serde(flatten)]
        pub keys: ConnectPinch,
    }
}

/// What live books start with. It has no customer, invoice, payment or agent.
#[derive(Clone)]
struct Kept {
    business: Business,
    carried: Carried,
    chasing: ChasingSettings,
    templates: Vec<(MessageKind, Template)>,
    pinch: Saved,
}

impl Kept {
    async fn put_in(&self, tx: &mut Tx) -> Result<()> {
        let Business { mode, name, abn, email, phone, time_zone, pinch_retry_days, debit_user_id, .. } =
            self.business.clone();
        let blank = tx.snapshot().business.clone();
        tx.save_business(&Business {
            mode,
            name,
            abn,
            email,
            phone,
            time_zone,
            pinch_retry_days,
            debit_user_id,
            ..blank
        })
        .await?;
        self.carried.put_in(tx).await?;
        self.pinch.save(tx, Service::Pinch).await?;
        for (kind, template) in &self.templates {
            tx.save_template(*kind, Some(template)).await?;
        }
        Ok(tx.save_chasing(&ChasingSettings { is_on: false, ..self.chasing.clone() }).await?)
    }
}

impl Host {
    /// Refuses, and audits it, unless `actor` could take this business live now.
    pub async fn check_going_live(&self, engine: &Engine, actor: &Actor) -> Result<()> {
        let attempt = Attempt::new(actor, ACTION);
        attempt.require(&engine.store, Role::Owner).await?;
        let check = async {
            match engine.books.mode().await? {
                Some(Mode::Live) => Err(Error::conflict("This business is live already.").into()),
                Some(Mode::Demo) => Err(Error::conflict("The demo cannot go live. Run settlemate serve.").into()),
                _ => engine.check_second_factor(actor).await,
            }
        };
        match check.await {
            Ok(()) => Ok(()),
            Err(refusal) => Err(attempt.refuse(&engine.store, refusal).await),
        }
    }

    /// Replaces the sandbox's books with live ones, and keeps the old ones retired. On a simulator it is a rehearsal.
    pub async fn go_live(&self, engine: &Engine, actor: &Actor, json: &Object) -> Result<()> {
        self.check_going_live(engine, actor).await?;
        let (host, engine, attempt, input) =
            (self.clone(), engine.clone(), Attempt::new(actor, ACTION), GoLive::read(json));
        let go = async move {
            match host.what_to_keep(&engine, &attempt, input).await {
                Ok(kept) => host.replace_books(&engine, &attempt, kept).await,
                Err(refusal) => Err(attempt.refuse(&engine.store, refusal).await),
            }
        };
        self.tasks.detach(Box::pin(go)).await
    }

    async fn what_to_keep(
        &self,
        engine: &Engine,
        attempt: &Attempt,
        input: std::result::Result<GoLive, Error>,
    ) -> Result<Kept> {
        let trial = engine.trial(attempt).await?;
        let mode = trial.business.mode.filter(|mode| mode.is_simulated()).or(Some(Mode::Live));
        let trial = Trial { business: Business { mode, ..trial.business }, ..trial };
        let pinch = trial.saved(input?.keys.prove(&trial, &[]).await?)?;
        let carried = Carried::from(&engine.store).await?;
        let mut db = engine.store.read().await?;
        let (chasing, templates) = (db.chasing().await?, db.edited_templates().await?);
        Ok(Kept { business: trial.business, carried, chasing, templates, pinch })
    }

    async fn replace_books(&self, engine: &Engine, attempt: &Attempt, kept: Kept) -> Result<()> {
        let old = self.listing_of(engine).await?;
        let new = Registry::new_listing(Some(&old));
        let store = self.registry.make_books(&new, self.hosting.clock.another()).await?;
        let filled =
            attempt.commit(&store, kept, async |tx: &mut Tx, _: &mut Attempt, kept: &Kept| kept.put_in(tx).await).await;
        store.close().await;
        filled?;
        attempt.commit(&engine.store, (), async |_: &mut Tx, _: &mut Attempt, (): &()| Ok(())).await?;
        self.registry.list(&new, Some((&old, &engine.store))).await?;
        self.close(&old.id, engine);
        self.business(&new.id).await?.follow_simulator_clock().await
    }
}
