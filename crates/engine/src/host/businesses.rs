//! Adding and removing a business.

use std::fs::File;
use std::sync::atomic::Ordering;

use settlemate_domain::business::{Business, Mode};
use settlemate_domain::id::BusinessId;
use settlemate_domain::input::{Input, Text};
use settlemate_domain::json::Object;
use settlemate_domain::user::{Role, User};
use settlemate_domain::{Error, ErrorCode, input};
use settlemate_store::directory::Listing;
use settlemate_store::{Tx, make_folder};

use super::registry::retire;
use super::{Host, Registry, no_such_business};
use crate::attempt::{Access, Attempt};
use crate::background::off_runtime;
use crate::connections::pinch::check_nothing_in_flight;
use crate::{Actor, Engine, Result};

const MOST_BUSINESSES: u32 = 10_000;

input! {
    /// Add a business, with books of its own.
    pub struct AddBusiness {
        pub name: Text<200>,
    }

    /// Remove the business that X-Business names. Its last backup stays on the server.
    pub struct RemoveBusiness {
        /// The business's name, typed again.
        pub name: Text<200>,
    }
}

impl Host {
    /// Adds a business in the sandbox, or on the simulator. A host who adds one is its owner.
    pub async fn add_business(&self, actor: &Actor, json: &Object) -> Result<BusinessId> {
        let person = match actor {
            Actor::User(user) => self.registry.directory.read().await?.person_with_email(&user.email).await?,
            _ => None,
        };
        if !matches!(actor, Actor::AdminKey) && !person.as_ref().is_some_and(|person| person.is_host) {
            return Err(Error::new(ErrorCode::Forbidden, "Only this server's host can add a business.").into());
        }
        let parsed = AddBusiness::parse(json);
        let (new, attempt) =
            (parsed.input?, Attempt::with_params(actor, Access::Personal("admin_add_business"), parsed.summary));
        if self.business_count() >= MOST_BUSINESSES {
            return Err(Error::conflict(format!("One server holds at most {MOST_BUSINESSES} businesses.")).into());
        }
        let mode = if self.hosting.mode.is_simulated() { Mode::Simulator } else { Mode::Sandbox };
        let name = async move |tx: &mut Tx, attempt: &mut Attempt, new: &AddBusiness| {
            let (name, mode) = (Some(new.name.to_string()), Some(mode));
            tx.save_business(&Business { name, mode, ..tx.snapshot().business.clone() }).await?;
            if let Some(user) = attempt.actor.user() {
                tx.save_user(&User { role: Role::Owner, created_at: tx.now(), ..user.clone() }).await?;
            }
            Ok(())
        };
        let host = self.clone();
        let add = async move {
            let listing = Registry::new_listing(None);
            let store = host.registry.make_books(&listing, host.hosting.clock.another()).await?;
            let named = attempt.commit(&store, new, name).await;
            store.close().await;
            named?;
            host.registry.list(&listing, None).await?;
            host.count.fetch_add(1, Ordering::Relaxed);
            host.business(&listing.id).await.map(|_| listing.id)
        };
        self.tasks.detach(Box::pin(add)).await
    }

    pub(super) async fn listing_of(&self, engine: &Engine) -> Result<Listing> {
        let id = engine.books.business(&Actor::System).await?.0.id();
        let place = self.places.read().get(&id).cloned();
        let open = place.as_deref().and_then(|place| place.get()).filter(|open| open.engine.is(engine));
        open.map(|open| open.listing.clone()).ok_or_else(no_such_business)
    }

    /// Takes a last backup, which stays on the server, and then deletes the business.
    pub async fn remove_business(&self, engine: &Engine, actor: &Actor, json: &Object) -> Result<()> {
        let parsed = RemoveBusiness::parse(json);
        let attempt = Attempt::with_params(actor, Access::Owner("admin_remove_business"), parsed.summary);
        let is_last = self.registry.listings().await?.len() == 1;
        let stop = async move |tx: &mut Tx, _: &mut Attempt, (): &()| {
            let (typed, business) = (parsed.input.clone()?.name, tx.snapshot().business.clone());
            if business.name.as_deref().is_some_and(|name| name.to_lowercase() != typed.to_lowercase()) {
                return Err(Error::invalid_field("name", "is not this business's name").into());
            }
            if is_last {
                return Err(Error::conflict("A server's last business cannot be removed.").into());
            }
            check_nothing_in_flight(tx).await?;
            Ok(tx.save_business(&Business { agents_stopped: true, ..business }).await?)
        };
        attempt.commit(&engine.store, (), stop).await?;
        let (host, engine) = (self.clone(), engine.clone());
        self.tasks.detach(Box::pin(async move { host.back_up_and_delete(&engine).await })).await
    }

    async fn back_up_and_delete(&self, engine: &Engine) -> Result<()> {
        let listing = self.listing_of(engine).await?;
        let (location, folder) = (self.registry.location(&listing)?, self.registry.backups_folder(&listing));
        make_folder(&folder)?;
        let name = self.hosting.clock.real().strftime("removed-%Y%m%dT%H%M%SZ.db").to_string();
        let books = location.clone();
        off_runtime(async move || books.back_up(&folder.join(name)).await.map(drop)).await??;
        // A customer may have started a plan while the backup was being taken.
        let shut_out = async |tx: &mut Tx| -> Result<()> {
            check_nothing_in_flight(tx).await?;
            Ok(tx.end_every_credential().await?)
        };
        engine.store.write(shut_out).await?;
        let mut tx = self.registry.directory.write().await?;
        tx.remove_listing(&listing.id).await?;
        tx.commit().await?;
        retire(&engine.store).await?;
        self.close(&listing.id, engine);
        engine.shut_down().await;
        // The root stays, retired, since the server's settings name it.
        if listing.books.is_some() { Ok(location.erase().await?) } else { Ok(()) }
    }

    /// A backup of the business, for its owner to take away. The file has no name, and goes when it is closed.
    pub async fn export_business(&self, engine: &Engine, actor: &Actor) -> Result<File> {
        let nothing = async |_: &mut Tx, _: &mut Attempt, (): &()| Ok(());
        Attempt::new(actor, Access::Owner("admin_export_business")).commit(&engine.store, (), nothing).await?;
        let (listing, _turn) = (self.listing_of(engine).await?, engine.upload_turn().await);
        let (location, folder) = (self.registry.location(&listing)?, self.registry.backups_folder(&listing));
        Ok(off_runtime(async move || location.back_up_unnamed(&folder).await).await??)
    }
}
