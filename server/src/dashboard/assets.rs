//! Serves the WASM, its loader and the stylesheet, which are embedded in the program.

use std::sync::LazyLock;

use axum::extract::Path;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use rust_embed::{EmbeddedFile, RustEmbed};
use sha2::{Digest, Sha256};

use crate::http::no_such_route;

/// The content encodings, best first, each with the ending of the file that the build compressed.
const ENCODINGS: [(&str, &str); 2] = [("br", ".br"), ("gzip", ".gz")];

#[derive(RustEmbed)]
#[folder = "../target/site/pkg"]
#[allow_missing = true]
struct Built;

/// The only asset of a plain `cargo build`: the stylesheet that `scripts/compile-style` made.
#[derive(RustEmbed)]
#[folder = "../style/compiled"]
struct Plain;

pub static HAS_WASM: LazyLock<bool> = LazyLock::new(|| Built::get("settlemate.wasm").is_some());

fn file(name: &str) -> Option<EmbeddedFile> {
    if *HAS_WASM { Built::get(name) } else { Plain::get(name) }
}

/// The URL path of the assets. It holds a hash of their content, so a browser can cache them for good.
pub static FOLDER: LazyLock<String> = LazyLock::new(|| {
    let hashes = Built::iter().chain(Plain::iter()).filter_map(|name| Some(file(&name)?.metadata.sha256_hash()));
    let digest = hex::encode(hashes.fold(Sha256::new(), Digest::chain_update).finalize());
    format!("/assets/{digest:.16}")
});

fn accepts(headers: &HeaderMap, encoding: &str) -> bool {
    let offers = headers.get_all(header::ACCEPT_ENCODING).into_iter().filter_map(|line| line.to_str().ok());
    offers.flat_map(|line| line.split(',')).any(|offer| {
        let (name, weight) = offer.split_once(';').unwrap_or((offer, ""));
        name.trim() == encoding && weight.trim().strip_prefix("q=").is_none_or(|weight| weight.parse() != Ok(0.0))
    })
}

pub async fn serve(Path((version, name)): Path<(String, String)>, headers: HeaderMap) -> Response {
    let Some(plain) = file(&name).filter(|_| FOLDER.strip_prefix("/assets/") == Some(&version)) else {
        return no_such_route().await;
    };
    let mut accepted = ENCODINGS.into_iter().filter(|(encoding, _)| accepts(&headers, encoding));
    let compressed = accepted.find_map(|(encoding, ending)| Some((encoding, file(&format!("{name}{ending}"))?)));
    let about = [
        (header::CONTENT_TYPE, plain.metadata.mimetype().to_owned()),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable".to_owned()),
        (header::VARY, "accept-encoding".to_owned()),
    ];
    match compressed {
        Some((encoding, file)) => (about, [(header::CONTENT_ENCODING, encoding)], file.data).into_response(),
        None => (about, plain.data).into_response(),
    }
}
