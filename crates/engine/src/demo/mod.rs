//! The demo and the simulator's clock. They use the other areas as any caller would, and no area knows of them.

pub mod calls;
pub mod clock;
mod sample;
mod sample_accounts;
mod sample_books;
pub mod seed;
