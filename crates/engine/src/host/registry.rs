//! The database's businesses, as a command sees them too: making, opening, replacing and restoring their books.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use jiff::Timestamp;
use settlemate_domain::business::Business;
use settlemate_domain::connection::Service;
use settlemate_domain::id::{BusinessId, UserId};
use settlemate_domain::user::User;
use settlemate_store::directory::{Directory, Listing, Person, Token};
use settlemate_store::{Clock, Contents, CrashHook, Database, Location, Store, Tx, make_folder};

use crate::background::OneAtATime;
use crate::connections::Saved;
use crate::ids::new_id;
use crate::{Actor, Engine, Result};

pub struct Registry {
    pub(crate) database: Database,
    pub(crate) directory: Directory,
    backups: PathBuf,
    /// Allows one password hash at a time, since each takes 19 MB and a core.
    pub(super) hashing: OneAtATime,
}

/// What new books take from the ones that they replace, so that neither a restore nor going live lets anyone back in.
#[derive(Clone)]
pub(super) struct Carried {
    members: Vec<User>,
    connections: Vec<(Service, Saved)>,
}

impl Carried {
    pub async fn from(store: &Store) -> Result<Self> {
        let (mut db, mut connections) = (store.read().await?, Vec::<(Service, Saved)>::new());
        for &service in Service::ALL {
            connections.push((service, Saved::load(&mut db, service).await?));
        }
        Ok(Self { members: db.users().await?, connections })
    }

    pub async fn put_in(&self, tx: &mut Tx) -> Result<()> {
        for stale in tx.users().await? {
            tx.remove_user(&stale.id).await?;
        }
        for member in &self.members {
            tx.save_user(member).await?;
        }
        for (service, saved) in &self.connections {
            saved.save(tx, *service).await?;
        }
        Ok(tx.forget_first_release_sign_ins().await?)
    }
}

impl Registry {
    /// `root` is the place that the settings name, and `backups` the folder for backups.
    pub async fn open(root: &Location, backups: PathBuf) -> anyhow::Result<Self> {
        let database = Database::at(root)?;
        let directory = Directory::open(&database).await?;
        Ok(Self { database, directory, backups, hashing: OneAtATime::default() })
    }

    pub async fn listings(&self) -> Result<Vec<Listing>> {
        Ok(self.directory.read().await?.listings().await?)
    }

    pub fn location(&self, listing: &Listing) -> settlemate_store::Result<Location> {
        self.database.root().books(listing.books.as_deref())
    }

    pub fn backups_folder(&self, listing: &Listing) -> PathBuf {
        listing.backups_folder(&self.backups)
    }

    /// Backs the books up before any migration. Only the root's are created: any other that is missing has been lost.
    pub(super) async fn open_books(
        &self,
        listing: &Listing,
        clock: Clock,
        crash_hook: Option<CrashHook>,
    ) -> anyhow::Result<Store> {
        let location = self.location(listing)?;
        let is_up_to_date = match listing.books {
            Some(_) => self.database.is_up_to_date(&location).await?.context("its books are missing")?,
            None => false,
        };
        if !is_up_to_date {
            announce_backup(location.back_up_before_migration(&self.backups_folder(listing)).await?);
            self.database.migrate(&location).await?;
        }
        Ok(Store::open_in(&self.database, &location, clock, crash_hook)?)
    }

    /// A business's engine for a command, with no connections. Shut it down afterwards.
    pub async fn open_for_command(&self, listing: &Listing) -> anyhow::Result<Engine> {
        let store = self.open_books(listing, Clock::system(), None).await?;
        self.list_members(listing, &store).await?;
        Ok(Engine::new(store))
    }

    /// Lists the members of books that the directory has not met: the first release's, with their passwords and
    /// sessions, or a backup's. The first owners of a server are its hosts.
    pub(super) async fn list_members(&self, listing: &Listing, store: &Store) -> Result<()> {
        let (mut db, snapshot) = store.read_with_snapshot().await?;
        let identity = Some(snapshot.business.identity.unwrap_or_default());
        let has_old_sign_ins = db.has_first_release_sign_ins().await?;
        if listing.identity != identity {
            let (people, sessions) = (db.members_as_people().await?, db.first_release_sessions().await?);
            drop(db);
            self.list_people(Listing { identity, ..listing.clone() }, people, sessions).await?;
        }
        if has_old_sign_ins {
            store.write(async |tx: &mut Tx| tx.forget_first_release_sign_ins().await).await?;
        }
        Ok(())
    }

    async fn list_people(&self, listing: Listing, people: Vec<Person>, sessions: Vec<Token>) -> Result<()> {
        let mut tx = self.directory.write().await?;
        // Another server may have done this, and someone signed out, since the listing was read.
        if tx
            .listing(&listing.id)
            .await?
            .is_none_or(|now| now.books != listing.books || now.identity == listing.identity)
        {
            return Ok(());
        }
        let needs_host = listing.id == BusinessId::first() && !tx.has_host().await?;
        for member in people {
            let known = tx.person_with_email(&member.email).await?;
            // A new id, since one in a backup from elsewhere could be anyone's here.
            let id: UserId = known.as_ref().map_or_else(|| new_id("user"), |known| known.id.clone());
            if known.is_none() {
                let theirs = sessions.iter().filter(|session| session.person_id.as_ref() == Some(&member.id));
                tx.save_person(&Person { id: id.clone(), is_host: member.is_host && needs_host, ..member.clone() })
                    .await?;
                for session in theirs {
                    tx.add_token(&Token { person_id: Some(id.clone()), ..session.clone() }).await?;
                }
            }
            tx.add_membership(&id, &listing.id).await?;
        }
        tx.save_listing(&listing).await?;
        Ok(tx.commit().await?)
    }

    /// A listing for books that are yet to be made: in place of `old`'s, or else a new business's.
    pub(super) fn new_listing(old: Option<&Listing>) -> Listing {
        Listing {
            id: old.map_or_else(|| format!("biz_{:08x}", rand::random::<u32>()).into(), |old| old.id.clone()),
            books: Some(format!("{:016x}", rand::random::<u64>())),
            identity: None,
            created_at: old.map_or_else(Timestamp::now, |old| old.created_at),
        }
    }

    /// Makes empty books, which nothing serves until they are listed.
    pub(super) async fn make_books(&self, listing: &Listing, clock: Clock) -> Result<Store> {
        let location = self.location(listing)?;
        location.make_room().await?;
        self.database.migrate(&location).await?;
        Ok(Store::open_in(&self.database, &location, clock, None)?)
    }

    /// Lists new books, and retires those of `old` so that no server goes on writing to them.
    pub(super) async fn list(&self, listing: &Listing, old: Option<(&Listing, &Store)>) -> Result<()> {
        let mut tx = self.directory.write().await?;
        if tx.listing(&listing.id).await?.map(|now| now.books) != old.map(|(old, _)| old.books.clone()) {
            return Err(settlemate_store::StoreError::Retired.into());
        }
        tx.save_listing(listing).await?;
        tx.commit().await?;
        if let Some((_, store)) = old { retire(store).await } else { Ok(()) }
    }

    /// Restores a backup in place of a business's books, or else as a new business. Returns its id.
    pub async fn restore(&self, backup: &Path, old: Option<&Listing>) -> anyhow::Result<(BusinessId, Contents)> {
        let mut listings = self.listings().await?;
        listings.retain(|listing| old.is_none_or(|old| old.id != listing.id));
        let old_store = match old {
            // Books that cannot be opened are the usual reason for a restore.
            Some(old) => self.open_books(old, Clock::system(), None).await.ok(),
            None => None,
        };
        let carried = match &old_store {
            Some(store) => Carried::from(store).await.ok(),
            None => None,
        };
        let mut listing = Self::new_listing(old);
        // The directory's own list of members then stands, and the backup's adds no one.
        listing.identity = old.and_then(|old| old.identity.clone());
        let amend = async |store: Store| -> anyhow::Result<()> {
            let identity = store.read_with_snapshot().await?.1.business.identity;
            if let Some(twin) = listings.iter().find(|it| it.identity.is_some() && it.identity == identity) {
                bail!("it is a backup of the business {}. Give that with --business", twin.id);
            }
            let is_theirs = old.is_none() || identity.is_none() || identity == listing.identity;
            ensure!(is_theirs, "it is a backup of other books. Restore it as a new business with --add");
            if let Some(carried) = carried {
                store.write(async move |tx: &mut Tx| carried.put_in(tx).await).await?;
            }
            Ok(Engine::new(store).books.note_restore(&Actor::CommandLine).await?)
        };
        let location = self.location(&listing)?;
        make_folder(&self.backups)?;
        location.make_room().await?;
        let contents = match location.restore(backup, &self.backups, amend).await {
            Ok(contents) => contents,
            Err(error) => return location.erase().await.map_err(Into::into).and(Err(error)),
        };
        let mut tx = self.directory.write().await?;
        tx.save_listing(&listing).await?;
        tx.commit().await?;
        if let Some(store) = old_store {
            // If they cannot be written to, a server cannot write to them either.
            drop(retire(&store).await);
            store.close().await;
        }
        self.open_for_command(&listing).await?.shut_down().await;
        Ok((listing.id, contents))
    }

    pub async fn close(&self) {
        self.directory.close().await;
        self.database.close().await;
    }
}

/// Tells whoever started the program where the backup from before a migration is, if one was taken.
pub fn announce_backup(file: Option<PathBuf>) {
    if let Some(file) = file {
        eprintln!("The database needs migrating. It is backed up in {}", file.display());
    }
}

pub(super) async fn retire(store: &Store) -> Result<()> {
    let retire =
        async |tx: &mut Tx| tx.save_business(&Business { is_retired: true, ..tx.snapshot().business.clone() }).await;
    Ok(store.write(retire).await?)
}
