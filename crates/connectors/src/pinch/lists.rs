//! Reads a list to its end. A list that cannot be finished is an error, never a shorter list.

use std::collections::HashSet;

use reqwest::Method;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use url::Url;

use super::reply::Reply;
use super::{Pinch, PinchError};

/// The most that Pinch allows.
const PAGE_SIZE: usize = 500;
const MOST_PAGES: u32 = 4_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Envelope<T> {
    total_pages: u32,
    data: Vec<T>,
}

impl Pinch {
    /// Every record of a list whose path has no id in it, each once.
    pub(super) async fn list<T: DeserializeOwned>(
        &self,
        path: &[&str],
        id: fn(&T) -> &str,
    ) -> Result<Vec<T>, PinchError> {
        Ok(without_repeats(self.every_page(self.url(path)?, Reply::success).await?, id))
    }

    /// `check` is `Reply::found` where the path holds an id, and `Reply::success` otherwise.
    pub(super) async fn every_page<T: DeserializeOwned>(
        &self,
        url: Url,
        check: fn(Reply) -> Result<Reply, PinchError>,
    ) -> Result<Vec<T>, PinchError> {
        let mut items = Vec::new();
        for page in 1..=MOST_PAGES {
            let mut url = url.clone();
            url.query_pairs_mut().extend_pairs([("page", page.to_string()), ("pageSize", PAGE_SIZE.to_string())]);
            let reply = check(self.send(Method::GET, &url, None).await?)?;
            let (data, is_last) = if reply.body.trim_ascii_start().starts_with(b"[") {
                let data: Vec<T> = reply.json()?;
                let is_last = data.len() < PAGE_SIZE;
                (data, is_last)
            } else {
                let envelope: Envelope<T> = reply.json()?;
                (envelope.data, page >= envelope.total_pages)
            };
            items.extend(data);
            if is_last {
                return Ok(items);
            }
        }
        Err(PinchError::unknown(format!("the list did not end after {MOST_PAGES} pages")))
    }
}

/// Drops repeats: a record added while we page pushes another onto the next page, where we meet it again.
pub(super) fn without_repeats<T>(mut items: Vec<T>, id: impl Fn(&T) -> &str) -> Vec<T> {
    let mut seen = HashSet::new();
    items.retain(|item| seen.insert(id(item).to_owned()));
    items
}
