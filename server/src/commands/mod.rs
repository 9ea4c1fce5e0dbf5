//! One module for each command.

pub mod a2a;
pub mod audit;
pub mod backup;
pub mod books;
pub mod business;
pub mod connect;
mod contract;
pub mod demo;
pub mod doctor;
pub mod help;
pub mod import;
pub mod password;
pub mod reconciler;
pub mod sandbox;
pub mod serve;
pub mod simulator;
pub mod voice;
pub mod webhook;
