//! Many businesses on one server.

mod isolation;
mod lifecycle;
mod neighbours;
mod working;
