//! One mechanism for every form. A form names a [`Command`] and posts to its own page, which is drawn again with the
//! [`Outcome`]; once the WASM has arrived, the same values go to [`submit`] and the same outcome is drawn in place.
//! Either way, what was typed travels only in the bodies of that request and its reply.

mod command;
mod connect;
mod draft;
mod fields;
mod form;
pub(crate) mod names;
mod prompt;
mod questions;
mod submit;
mod upload;

pub use command::*;
pub(crate) use draft::Drafts;
pub(crate) use fields::{Choice, Entry, Field, FileField, Hidden, Radios, Select, TextArea, Ticks};
pub(crate) use form::{ActionButton, Form, QueryForm, Search, form_scope};
pub(crate) use prompt::Prompt;
pub(crate) use questions::Questions;
pub use submit::submit;
pub(crate) use upload::UploadForm;
