//! SQLite's files on disk: keeping them private, and refusing to open or overwrite the wrong one.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use crate::{Result, StoreError, Unusable};

const OWNER_ONLY: u32 = 0o600;

/// Adds the path to an error.
pub(crate) fn naming(path: &Path) -> impl Fn(io::Error) -> StoreError {
    move |error| Unusable::File(path.to_owned(), error).into()
}

/// A database's file, and those that SQLite keeps beside it.
fn with_companions(file: &Path) -> [PathBuf; 4] {
    ["", "-wal", "-shm", "-journal"].map(|ending| {
        let mut name = file.as_os_str().to_owned();
        name.push(ending);
        name.into()
    })
}

/// Makes a folder that only its owner can enter, unless it is there.
pub fn make_folder(folder: &Path) -> Result<()> {
    DirBuilder::new().mode(0o700).recursive(true).create(folder).map_err(naming(folder))
}

pub(crate) fn remove_with_companions(file: &Path) -> Result<()> {
    let found = with_companions(file).into_iter().filter(|path| path.exists());
    found.into_iter().try_for_each(|path| fs::remove_file(&path).map_err(naming(&path)))
}

/// Creates the file if need be, since SQLite gives its mode to the companions that it makes. One that exists is never
/// opened here: closing it would drop SQLite's locks on it.
pub(crate) fn make_private(file: &Path) -> Result<()> {
    if !file.exists() {
        File::options().append(true).create(true).mode(OWNER_ONLY).open(file).map_err(naming(file))?;
    }
    for path in with_companions(&file.canonicalize().map_err(naming(file))?) {
        if path.metadata().is_ok_and(|found| found.is_file() && found.permissions().mode() & 0o077 != 0) {
            match fs::set_permissions(&path, Permissions::from_mode(OWNER_ONLY)) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                changed => changed.map_err(naming(&path))?,
            }
        }
    }
    Ok(())
}

/// SQLite would take an empty file for new books, and delete the log that holds what is left of the old ones.
pub(crate) fn check_not_emptied(file: &Path) -> Result<()> {
    let [size, log_size, ..] = with_companions(file).map(|path| path.metadata().map_or(0, |found| found.len()));
    if size == 0 && log_size > 0 { Err(Unusable::Emptied.into()) } else { Ok(()) }
}

/// Locks a database's folder. Closing a handle on the file itself would drop SQLite's locks on it.
pub(crate) fn lock_folder_of(file: &Path) -> Result<File> {
    let folder = folder_of(file);
    File::open(folder).and_then(|handle| handle.lock().map(|()| handle)).map_err(naming(folder))
}

/// Refuses a name that is taken. A log that was left behind counts, because SQLite would apply it to the new file.
pub(crate) fn check_vacant(file: &Path) -> Result<()> {
    let taken = with_companions(file).into_iter().find(|path| path.symlink_metadata().is_ok());
    taken.map_or(Ok(()), |path| Err(Unusable::Exists(path).into()))
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
