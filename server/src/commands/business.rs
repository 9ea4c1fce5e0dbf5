//! `settlemate business`: lists the server's businesses, and says who may add one.

use clap::Subcommand;
use settlemate_engine::Actor;
use settlemate_engine::host::Registry;

use crate::settings::Books;

#[derive(Subcommand)]
pub enum Business {
    /// Print each business's id, mode and name
    List {
        #[command(flatten)]
        books: Books,
    },
    /// Let someone who can sign in add businesses
    Host {
        /// The address that they sign in with
        email: String,
        /// Take that right away instead
        #[arg(long)]
        remove: bool,
        #[command(flatten)]
        books: Books,
    },
}

impl Business {
    pub async fn run(self) -> anyhow::Result<()> {
        let (Self::List { books } | Self::Host { books, .. }) = &self;
        let registry = books.registry().await?;
        let done = match &self {
            Self::List { .. } => list(&registry).await,
            Self::Host { email, remove, .. } => {
                let may = if *remove { "may no longer" } else { "may now" };
                registry.set_host(email, !remove).await.map(|()| println!("{email} {may} add businesses."))
            }
        };
        registry.close().await;
        done
    }
}

async fn list(registry: &Registry) -> anyhow::Result<()> {
    for listing in registry.listings().await? {
        let describe = async {
            let engine = registry.open_for_command(&listing).await?;
            let found = engine.books.business(&Actor::CommandLine).await;
            engine.shut_down().await;
            let (business, _) = found?;
            let mode = business.mode.map_or("new", |mode| mode.as_str());
            anyhow::Ok(format!("{mode:<9}  {}", business.name.as_deref().unwrap_or("Not named")))
        };
        let line = describe.await.unwrap_or_else(|error| format!("cannot be opened: {error:#}"));
        println!("{:<12}  {line}", listing.id);
    }
    Ok(())
}
