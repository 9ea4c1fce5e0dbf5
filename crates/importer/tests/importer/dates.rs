//! How dates may be written.

use settlemate_importer::{Choices, DateOrder, Export};

use crate::{HEADER, accepted, accepted_with, assert_noted, assert_refused, assert_refused_with, choosing};

fn file(dates: &[&str]) -> String {
    let rows = dates.iter().enumerate().map(|(number, date)| format!("Acme,{number},\"{date}\",10\n"));
    format!("{HEADER}\n{}", rows.collect::<String>())
}

fn due(export: &Export) -> Vec<String> {
    export.invoices.iter().map(|invoice| invoice.due.to_string()).collect()
}

#[test]
fn one_day_has_many_spellings() {
    let spellings = [
        "5/3/2027",
        "05.03.27",
        "05-03-2027 5:30 PM",
        "2027-03-05",
        "2027/3/5 00:00:00",
        "2027-03-05T00:00:00.000Z",
        "2027-03-05T23:00:00+11:00",
        "20270305",
        "05-Mar-27",
        "5MAR2027",
        "Friday, 5th of March 2027",
        "Mar 5, 2027",
    ];
    assert_eq!(due(&accepted(file(&spellings))), ["2027-03-05"; 12]);
}

#[test]
fn an_impossible_day_is_named_and_proves_nothing() {
    assert_eq!(due(&accepted(file(&["05/03/2027", "27/03/2027"]))), ["2027-03-05", "2027-03-27"]);
    let phrases = ["1 row", "Line 4, Due date \"31/02/2027\"", "no such day"];
    assert_refused(file(&["05/03/2027", "27/03/2027", "31/02/2027"]), &phrases);
}

#[test]
fn order_is_settled_for_the_whole_file() {
    let unproven = accepted(file(&["05/03/2027"]));
    assert_eq!(unproven.date_order, DateOrder::DayFirst);
    assert_noted(&unproven, "none proves it");
    let american = accepted(file(&["05/03/2027", "03/27/2027"]));
    assert_eq!(due(&american), ["2027-05-03", "2027-03-27"]);
    assert_noted(&american, "month-first, because line 3");
    assert_refused(file(&["27/03/2027", "03/27/2027"]), &["Line 3", "this is month-first", "line 2"]);
}

#[test]
fn a_given_order_is_kept_or_the_file_is_refused() {
    let month_first = choosing(Choices { date_order: Some("mdy".parse().unwrap()), ..Choices::default() });
    assert_eq!(due(&accepted_with(file(&["05/03/2027", "2027-03-05"]), &month_first)), ["2027-05-03", "2027-03-05"]);
    assert_refused_with(file(&["27/03/2027"]), &month_first, &["Line 2", "this is day-first"]);
}

#[test]
fn a_date_is_never_guessed() {
    for (text, why) in [
        ("", "needs a due date"),
        ("today", "not a date"),
        ("5 March", "not a date"),
        ("March 2027", "not a date"),
        ("5/3/202", "not a date"),
        ("5/3/2027 10:00 or later", "not a date"),
        ("46451", "day number"),
        ("1/1/1970", "the year"),
        ("2027-03-04T14:00:00Z", "UTC"),
    ] {
        assert_refused(file(&[text]), &["Line 2, Due date", why]);
    }
}
