//! Statuses that the owner must explain.

use settlemate_importer::{Choices, Options, StatusMeaning, read};

use crate::{accepted, accepted_with, choosing, owing};

const HEADER: &str = "Client Name,Invoice Number,Due Date,Amount,Balance,Status\n";

#[test]
fn a_status_makes_no_difference_where_nothing_is_due() {
    let file = format!(
        "{HEADER}Tern,1,2026-12-08,550,550,Sent\nTern,2,2026-12-08,242,0,Reversed\nTern,3,2026-12-08,9,0.00,Archived\n"
    );
    assert_eq!(owing(&accepted(file)), [55_000, 0, 0]);
}

#[test]
fn each_unknown_status_is_asked_about_once() {
    let file = format!(
        "{HEADER}Tern,1,2026-12-08,1,1,In dispute\nTern,2,2026-12-08,2,2,IN DISPUTE\nTern,3,2026-12-08,3,3,Bad debt\n"
    );
    let error = read(file.as_bytes(), &Options::default()).unwrap_err();
    assert_eq!(error.unknown_statuses(), ["In dispute", "Bad debt"]);

    let statuses = vec![("in dispute".to_owned(), StatusMeaning::Owed), ("Bad debt".to_owned(), StatusMeaning::Paid)];
    assert_eq!(owing(&accepted_with(file, &choosing(Choices { statuses, ..Choices::default() }))), [100, 200, 0]);
}
