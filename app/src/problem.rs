//! Why a page could not be loaded, or a form could not be sent.

use leptos::server_fn::codec::JsonEncoding;
use leptos::server_fn::error::{FromServerFnError, ServerFnErrorErr};
use serde::{Deserialize, Serialize};

/// An error to show to a person.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// The HTTP status.
    pub status: u16,
    pub message: String,
}

impl Problem {
    /// On the server, sets the current response's status to this problem's.
    pub(crate) fn answered(self) -> Self {
        #[cfg(feature = "ssr")]
        leptos::prelude::with_context(|response: &leptos_axum::ResponseOptions| {
            response.set_status(self.status_code())
        });
        self
    }
}

impl FromServerFnError for Problem {
    type Encoder = JsonEncoding;

    fn from_server_fn_error(error: ServerFnErrorErr) -> Self {
        // Answer a malformed request with 400. Leptos would answer 500, and anyone could then fill the log with
        // failures.
        if cfg!(feature = "ssr") && matches!(error, ServerFnErrorErr::Args(_) | ServerFnErrorErr::Deserialization(_)) {
            return Self { status: 400, message: "That is not one of SettleMate's forms.".to_owned() }.answered();
        }
        Self { status: 503, message: "SettleMate did not answer. Check your connection.".to_owned() }
    }
}
