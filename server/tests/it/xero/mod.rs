//! The live link to Xero, against the simulator's.

mod connecting;
mod debits;
mod office;
mod pairing;
mod posting;
mod reading;
mod scale;
mod season;
