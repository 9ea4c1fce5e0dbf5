//! Backups that the server takes by itself, and copies that are fit to leave the machine.

pub mod daily;
pub mod encrypted;
