//! Files that are replaced whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::mpsc::{self, SyncSender};

use anyhow::Context;

const SYNC_EVERY_BYTES: usize = 16 << 20;

/// Replaces `path` atomically with what `write` writes, making its folder if need be. A link is followed, and an
/// earlier file's permissions are kept.
pub fn replace(path: &Path, write: impl FnOnce(&mut Draft) -> io::Result<()>) -> anyhow::Result<()> {
    try_replace(path, write).with_context(|| format!("{} could not be written", path.display()))
}

fn try_replace(path: &Path, write: impl FnOnce(&mut Draft) -> io::Result<()>) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let earlier = path.metadata().ok();
    let folder = path.parent().filter(|_| earlier.as_ref().is_none_or(fs::Metadata::is_file));
    let folder = folder.ok_or_else(|| io::Error::other("it is not an ordinary file"))?;
    fs::create_dir_all(folder)?;
    let as_umask_allows = Permissions::from_mode(0o666);
    let draft = tempfile::Builder::new().prefix(".settlemate-").permissions(as_umask_allows).tempfile_in(folder)?;
    if let Some(earlier) = earlier {
        draft.as_file().set_permissions(earlier.permissions())?;
    }
    write_durably(draft.as_file(), write)?;
    draft.persist(&path)?;
    Ok(())
}

/// Runs `write` and syncs the file. A second thread syncs as it goes, so that little is left to wait for at the end.
fn write_durably(file: &File, write: impl FnOnce(&mut Draft) -> io::Result<()>) -> io::Result<()> {
    let (sync, requests) = mpsc::sync_channel(1);
    std::thread::scope(|scope| {
        let syncing = scope.spawn(move || requests.iter().try_for_each(|()| file.sync_data()));
        write(&mut Draft { file, unsynced: 0, sync })?;
        syncing.join().map_err(|_| io::Error::other("the thread that syncs the file failed"))?
    })?;
    file.sync_data()
}

pub struct Draft<'a> {
    file: &'a File,
    unsynced: usize,
    sync: SyncSender<()>,
}

impl Write for Draft<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes)?;
        self.unsynced += written;
        if self.unsynced >= SYNC_EVERY_BYTES && self.sync.try_send(()).is_ok() {
            self.unsynced = 0;
        }
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
