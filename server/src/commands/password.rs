//! `settlemate password`: resets a user's password.

use clap::Subcommand;
use settlemate_engine::new_secret;

use crate::settings::Books;

const PASSWORD_CHARS: usize = 20;

#[derive(Subcommand)]
pub enum Password {
    /// Give a user a new, random password, and sign them out everywhere
    Reset {
        /// The address that they sign in with
        email: String,
        /// Also remove their authenticator and recovery codes, if they have lost both
        #[arg(long)]
        remove_authenticator: bool,
        #[command(flatten)]
        books: Books,
    },
}

impl Password {
    pub async fn run(self) -> anyhow::Result<()> {
        let Self::Reset { email, remove_authenticator, books } = self;
        let registry = books.registry().await?;
        let password: String = new_secret("").chars().take(PASSWORD_CHARS).collect();
        let reset = registry.reset_password(&email, &password, remove_authenticator).await;
        registry.close().await;
        println!("The new password for {} is {password}", reset?);
        Ok(())
    }
}
