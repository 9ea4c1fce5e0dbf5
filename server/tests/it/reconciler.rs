//! The reconciler's commands, through the real binary.

mod files;
mod folder;
mod review;
mod service;
