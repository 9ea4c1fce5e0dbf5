//! A file that is waiting for the owner to choose its columns.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

const KEPT_FOR: Duration = Duration::from_secs(30 * 60);

/// The latest file and an id for it, so that it can be read with other columns. It may hold bank and card numbers,
/// so it is only ever in memory.
#[derive(Clone, Default)]
pub(crate) struct Upload(Arc<Mutex<Option<(String, Bytes)>>>);

pub(crate) type Bytes = Arc<Vec<u8>>;

impl Upload {
    pub fn keep(&self, id: &str, bytes: Bytes) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some((id.to_owned(), bytes));
        let (upload, id) = (self.clone(), id.to_owned());
        tokio::spawn(async move {
            tokio::time::sleep(KEPT_FOR).await;
            upload.take(&id);
        });
    }

    pub fn take(&self, id: &str) -> Option<Bytes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take_if(|(kept, _)| kept == id).map(|(_, bytes)| bytes)
    }
}
