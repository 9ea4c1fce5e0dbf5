//! The product through its real router, database and Pinch client, against the simulator.

#![allow(clippy::expect_used, clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]

#[macro_use]
mod support;

mod agents;
mod approvals;
mod authority;
mod autopilot;
mod backups;
mod books;
mod business_phone;
mod businesses;
mod calls;
mod clock;
mod cluster;
mod command_line;
mod commands;
mod confirming;
mod connections;
mod contracts;
mod customer_page;
mod dashboard;
mod dashboard_access;
mod dates;
mod faults;
mod import_files;
mod import_page;
mod imports;
mod ledger;
mod limits;
mod live_mode;
mod mcp;
mod monitoring;
mod old_decisions;
mod outbox;
mod outcomes;
mod paying_online;
mod people;
mod plans;
mod real_faults;
mod reconciler;
mod removed_agents;
mod repeats;
mod replacing;
mod rest;
mod season;
mod signing_in;
mod stopping;
mod strangers;
mod unknown;
mod voice;
mod webhooks;
mod xero;
