//! The HTML around the app, and the content security policy that names its scripts.

use http::{HeaderValue, header};
use leptos::nonce::use_nonce;
use leptos::prelude::*;
use leptos_axum::ResponseOptions;
use leptos_meta::MetaTags;

use crate::App;

const ICON: &str = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'%3E\
    %3Crect width='32' height='32' rx='8' fill='%23554ee6'/%3E%3Cpath d='m9 16.5 5 5 9-10' fill='none' stroke='white' \
    stroke-width='3.5' stroke-linecap='round' stroke-linejoin='round'/%3E%3C/svg%3E";

/// The whole HTML document. `assets` is the folder that holds the stylesheet, and the WASM with its loader. A build
/// that has no WASM serves the pages as plain forms.
pub fn document(assets: &str, has_wasm: bool) -> impl IntoView + use<> {
    let nonce = use_nonce().map(|nonce| nonce.to_string()).unwrap_or_default();
    let policy = format!(
        "default-src 'none'; script-src 'nonce-{nonce}' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data:; \
         connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    );
    if let (Some(response), Ok(policy)) = (use_context::<ResponseOptions>(), HeaderValue::try_from(policy)) {
        response.insert_header(header::CONTENT_SECURITY_POLICY, policy);
    }
    let (loader, wasm) = (format!("{assets}/settlemate.js"), format!("{assets}/settlemate.wasm"));
    let start =
        format!("import init, {{ hydrate }} from {loader:?}; await init({{ module_or_path: {wasm:?} }}); hydrate();");
    let script = has_wasm.then(|| view! { <script type="module" nonce=nonce inner_html=start></script> });
    view! {
        <!DOCTYPE html>
        <html lang="en-AU">
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover" />
                <meta name="robots" content="noindex" />
                <link rel="icon" href=ICON />
                <link rel="stylesheet" href=format!("{assets}/settlemate.css") />
                {script}
                <MetaTags />
            </head>
            <body>
                <App />
            </body>
        </html>
    }
}
