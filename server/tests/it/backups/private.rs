//! Only their owner can read the data files.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use super::*;

fn open_to_all(path: &Path) {
    fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
}

fn is_private(path: &Path) -> bool {
    path.metadata().unwrap().permissions().mode() & 0o077 == 0
}

/// Returns how many files and folders it looked at.
fn check_all_inside(folder: &Path) -> usize {
    let check = |name: String| {
        assert!(is_private(&folder.join(&name)), "{name}");
        1 + check_all_inside(&folder.join(name))
    };
    names_in(folder).into_iter().map(check).sum()
}

#[test]
fn the_demo_and_its_backups_are_private_in_a_folder_that_was_not() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("settlemate-demo");
    fs::create_dir(&data).unwrap();
    open_to_all(&data);

    let _demo = Running::start(&mut settlemate(folder.path(), &["demo", "--no-history"]));
    done(&mut settlemate(folder.path(), &["backup", "--demo"]));
    done(&mut settlemate(folder.path(), &["backup", "--demo", "copy.db"]));
    done(&mut settlemate(folder.path(), &["restore", "copy.db"]));

    assert_eq!(check_all_inside(folder.path()), 16, "{:?}", names_in(&data));
}

#[tokio::test]
async fn a_database_is_private_in_a_folder_that_has_other_uses() {
    let database = Database::new(Backend::Sqlite).await;
    let folder = database.folder.path();
    open_to_all(folder);
    drop(Running::start(&mut on(&database, &["serve"])));
    assert_eq!(check_all_inside(folder), 8);
    fs::remove_dir_all(folder.join("settlemate-data")).unwrap();
    names_in(folder).iter().for_each(|name| open_to_all(&folder.join(name)));
    fs::write(folder.join("notes.txt"), "").unwrap();

    let _server = Running::start(&mut settlemate(folder, &["serve", "--data", "."]));

    fs::remove_file(folder.join("notes.txt")).unwrap();
    assert!(check_all_inside(folder) == 7 && !is_private(folder));
}
