//! The server's daily backups, and encryption for copies that leave the machine.

pub mod daily;
pub mod encrypted;
