//! Importing from the dashboard.

use reqwest::Method;

use crate::support::exports::{many, report};
use crate::support::*;

on_both_databases!(
    a_preview_changes_nothing_and_is_imported_once,
    columns_are_chosen_once_and_unread_ones_are_never_stored,
    another_server_keeps_the_choices_and_asks_for_the_file,
    another_server_keeps_the_choice_of_sheet,
    a_preview_that_the_books_have_overtaken_is_shown_again,
    a_preview_that_was_discarded_or_left_cannot_be_imported,
    a_file_that_cannot_be_read_says_why,
    an_unknown_status_is_asked_about_once,
);

const UNFAMILIAR: &str = "Who,Ref,By,Sum,Bank\nCafe,007,15/02/2027,10,55512345678\n";
const COLUMNS: [(&str, &str); 4] = [("customer", "0"), ("number", "1"), ("due-date", "2"), ("amount", "3")];

async fn upload(browser: &Browser, file: impl AsRef<[u8]>) -> Reply {
    let parts = [("command", "", b"import".as_slice()), ("file", "debts.csv", file.as_ref())];
    Reply::to(with_files(browser.request(Method::POST, "/books/import"), &parts)).await
}

/// The page that a form led to, once any import on it has ended.
async fn follow(browser: &Browser, reply: &Reply) -> Reply {
    assert_eq!(reply.status, 303, "{}", reply.body);
    let mut page = None;
    let has_ended = async || !page.insert(browser.get(reply.header("location")).await).html().contains("% done");
    process::until("the import's end", has_ended).await;
    page.unwrap()
}

async fn preview(browser: &Browser, file: impl AsRef<[u8]>) -> Reply {
    follow(browser, &upload(browser, file).await).await
}

async fn send(browser: &Browser, page: &Reply, step: &str, fields: &[(&str, &str)]) -> Reply {
    let form = [("command", "import"), ("step", step), ("importId", page.field("importId"))];
    browser.post(&format!("/books/import/{}", page.field("importId")), &[&form, fields].concat()).await
}

async fn commit(browser: &Browser, page: &Reply) -> Reply {
    send(browser, page, "commit", &[("seal", page.field("seal"))]).await
}

async fn a_preview_changes_nothing_and_is_imported_once(world: &mut World) {
    let (owner, viewer) = (Browser::signed_in(world, "owner").await, Browser::signed_in(world, "viewer").await);
    let page = preview(&owner, many(1_005)).await;
    assert!(page.html().contains("1,005 items, $10,050.00 more owing") && page.html().contains("1–10 of 1,005"));
    let last = owner.get(&format!("/books/import/{}?new=1000", page.field("importId"))).await;
    assert!(last.html().contains("INV-1004") && !last.html().contains("INV-999"));
    assert_eq!((commit(&viewer, &page).await.status, upload(&viewer, "a,b").await.status), (403, 403));
    assert_eq!(world.total_owing().await, 0);

    let (first, second) = tokio::join!(commit(&owner, &page), commit(&owner, &page));

    for reply in [first, second] {
        assert!(follow(&owner, &reply).await.html().contains("What changed"));
    }
    assert_eq!(world.total_owing().await, 1_005_000);
    let audited: Vec<String> =
        world.audited("admin").await.into_iter().filter(|entry| entry.starts_with("admin_import")).collect();
    let refused = ["admin_import error forbidden", "admin_import_upload error forbidden"];
    assert_eq!(audited, ["admin_import_upload allowed", refused[0], refused[1], "admin_import allowed"]);
    assert!(viewer.get("/books/import").await.html().contains("1,005 new"));
    world.wait_days(8).await;
    assert!(owner.get("/").await.html().contains("as at 1 March 2027, 8 days ago"));
    assert_eq!(
        world.database.column("SELECT DISTINCT name FROM import_parts ORDER BY name").await,
        ["new", "unreachable"]
    );
}

async fn columns_are_chosen_once_and_unread_ones_are_never_stored(world: &mut World) {
    let owner = Browser::signed_in(world, "owner").await;
    let unread = preview(&owner, UNFAMILIAR).await;
    assert!(unread.html().contains("Choose the column"));

    let page = follow(&owner, &send(&owner, &unread, "columns", &COLUMNS).await).await;

    assert!(page.html().contains("007 · Cafe"));
    let stored = [
        "SELECT body FROM import_parts",
        "SELECT outline || coalesce(summary, '') || coalesce(problem, '') FROM imports",
        "SELECT signature || choices FROM import_choices",
        "SELECT params FROM audit",
    ];
    assert!(!world.database.texts(&stored).await.concat().concat().contains("55512345678"));
    assert!(preview(&owner, UNFAMILIAR.replace("007", "008")).await.html().contains("008 · Cafe"));
}

async fn another_server_keeps_the_choices_and_asks_for_the_file(world: &mut World) {
    let owner = Browser::signed_in(world, "owner").await;
    let mut elsewhere = owner.clone();
    elsewhere.url = world.second_server().await;
    let unread = preview(&owner, UNFAMILIAR).await;

    assert_eq!(send(&elsewhere, &unread, "columns", &COLUMNS).await.header("location"), "/books/import");

    follow(&elsewhere, &commit(&elsewhere, &preview(&owner, UNFAMILIAR).await).await).await;
    assert_eq!(world.total_owing().await, 1_000);
}

async fn another_server_keeps_the_choice_of_sheet(world: &mut World) {
    let (owner, workbook) = (Browser::signed_in(world, "owner").await, include_bytes!("../data/two-sheets.xlsx"));
    let mut elsewhere = owner.clone();
    elsewhere.url = world.second_server().await;
    let unread = preview(&owner, workbook).await;

    assert_eq!(send(&elsewhere, &unread, "columns", &[("sheet", "South")]).await.header("location"), "/books/import");

    assert!(preview(&owner, workbook).await.html().contains("S-1 · South Cafe"));
    assert!(!preview(&owner, workbook).await.html().contains("South Cafe"));
}

async fn a_preview_that_the_books_have_overtaken_is_shown_again(world: &mut World) {
    let owner = Browser::signed_in(world, "owner").await;
    let rows = [("Cafe", "1", "01/02/2027", 10), ("Deli", "2", "01/02/2027", 20)];
    let stale = preview(&owner, report("27/02/2027", &rows[1..])).await;
    world.import(&report("20/02/2027", &rows)).await.unwrap();

    let again = follow(&owner, &commit(&owner, &stale).await).await;

    assert!(again.html().contains("The books have changed") && again.html().contains("No longer listed"));
    assert_eq!((commit(&owner, &stale).await.status, world.total_owing().await), (422, 3_000));
    follow(&owner, &commit(&owner, &again).await).await;
    assert_eq!(world.total_owing().await, 2_000);
}

async fn a_preview_that_was_discarded_or_left_cannot_be_imported(world: &mut World) {
    let owner = Browser::signed_in(world, "owner").await;
    let (discarded, left) = (preview(&owner, many(1)).await, preview(&owner, many(2)).await);
    send(&owner, &discarded, "discard", &[]).await;
    assert_eq!(commit(&owner, &discarded).await.status, 422);

    world.wait_days(2).await;

    assert_eq!((commit(&owner, &left).await.status, world.total_owing().await), (422, 0));
    assert_eq!(world.database.column("SELECT name FROM import_parts").await, [""; 0]);
}

async fn a_file_that_cannot_be_read_says_why(world: &mut World) {
    let owner = Browser::signed_in(world, "owner").await;

    let template = upload(&owner, "*ContactName,*InvoiceNumber,*DueDate,*UnitAmount\nCafe,1,15/02/2027,5\n").await;
    let bad_row = preview(&owner, many(1).replace("15/02", "31/02")).await;

    assert!(template.status == 422 && template.html().contains("InvoiceAmountDue"));
    assert!(bad_row.html().contains("there is no such day"));
    assert_eq!(owner.post("/books/import", &[("command", "import")]).await.status, 422);
}

async fn an_unknown_status_is_asked_about_once(world: &mut World) {
    let owner = Browser::signed_in(world, "owner").await;
    let file =
        |number: u8| format!("Customer,Invoice number,Due date,Amount,Status\nCafe,{number},15/02/2027,10,On hold\n");
    let page = preview(&owner, file(1)).await;
    assert!(page.html().contains("“On hold” means"));

    let answered = follow(&owner, &send(&owner, &page, "columns", &[("meaning0", "owed")]).await).await;
    follow(&owner, &commit(&owner, &answered).await).await;
    follow(&owner, &commit(&owner, &preview(&owner, file(2)).await).await).await;
    assert_eq!(world.total_owing().await, 2_000);
}
