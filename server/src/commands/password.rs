//! `settlemate password`: resets a user's password.

use clap::Subcommand;
use serde_json::json;
use settlemate_domain::json::object;
use settlemate_engine::people::users::ResetPassword;
use settlemate_engine::{Actor, new_secret};

use crate::settings::Books;

const PASSWORD_CHARS: usize = 20;

#[derive(Subcommand)]
pub enum Password {
    /// Give a user a new, random password, and sign them out everywhere
    Reset {
        /// The address that they sign in with
        email: String,
        #[command(flatten)]
        books: Books,
    },
}

impl Password {
    pub async fn run(self) -> anyhow::Result<()> {
        let Self::Reset { email, books } = self;
        let engine = books.open().await?;
        let password: String = new_secret("").chars().take(PASSWORD_CHARS).collect();
        let reset = engine
            .call::<ResetPassword>(&Actor::CommandLine, &object(json!({ "email": email, "password": password })))
            .await;
        engine.shut_down().await;
        println!("The new password for {} is {password}", reset?.email);
        Ok(())
    }
}
