//! The dashboard's pages, with a module for each section.

pub mod agents;
pub mod audit;
pub mod books;
pub mod businesses;
pub mod calls;
pub mod chasing;
pub mod customers;
pub mod entrance;
pub mod import;
pub mod overview;
pub mod settings;
