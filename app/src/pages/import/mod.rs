//! Importing an accounting export.

use leptos::prelude::*;

#[component]
pub fn Start() -> impl IntoView {}

#[component]
pub fn Preview() -> impl IntoView {}
