//! MYOB's quoting and customer cards.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use settlemate_importer::Contents;

use crate::{HEADER, accepted, assert_refused, debts, owing};

const SALES: &str = "{}\r\nCo./Last Name,First Name,Inclusive,Invoice No.,Date,Description,Price,Total,Tax Amount,\
                     Sale Status,Terms - Payment is Due, - Balance Due Days,Amount Paid\r\n";

/// As MYOB writes it: in quotation marks if it has a comma, with nothing inside escaped.
fn sale(number: usize, description: &str, dollars: i64) -> String {
    let cell = |text: String| if text.contains(',') { format!("\"{text}\"") } else { text };
    let total = cell(settlemate_domain::Cents(dollars * 100).to_string());
    format!(
        "Cafe {number},,X,{number},1/12/2026,{},{total},{total},$0.00,I,2,14,$0.00\r\n\r\n",
        cell(description.into())
    )
}

#[test]
fn inch_marks_never_merge_two_sales() {
    let export = accepted([SALES, &sale(1, "Valve, brass, 1\"", 88), &sale(2, "Copper pipe 2\"", 990)].concat());
    assert_eq!(debts(&export), ["Cafe 1 1 2026-12-15 $88.00", "Cafe 2 2 2026-12-15 $990.00"]);
    assert_eq!(export.invoices[0].description, "Valve, brass, 1\"");

    let export = accepted([SALES, &sale(1, "Trap, 4\", chrome", 1_320), &sale(2, "Flange, steel, 3\"", 275)].concat());
    assert_eq!((owing(&export), export.invoices[1].line), (vec![132_000, 27_500], 5));
    assert_eq!(export.invoices[0].description, "Trap, 4\", chrome");
}

#[test]
fn inch_marks_that_merge_rows_of_any_other_file_refuse_it() {
    let file =
        format!("Description,{HEADER}\n\"Valve, 1\"\",Tern Bay,1,1/12/2026,88\nPipe 2\",Quarry Road,2,1/12/2026,990\n");
    assert_refused(file, &["Line 2", "rows run together"]);
}

#[test]
fn cards_give_contact_details_under_the_names_that_reports_use() {
    let export = accepted(
        "{}\r\nCo./Last Name,First Name,Card ID,Card Status,Addr 1 - State,Addr 1 - Postcode,Addr 1 - Phone No. 1,\
         Addr 1 - Fax No.,Addr 1 - Email\r\nWattle Joinery,,C1,N,VIC,3550,0491 570 157,,accounts@wattle.example\r\n\
         Raman,Priya,*None,N,NSW,2800,0491 570 158,,\r\n",
    );
    let details = export.customers.iter().map(|it| (it.name.as_str(), it.phone.as_deref(), it.postcode.as_deref()));
    let expected =
        [("Wattle Joinery", Some("0491570157"), Some("3550")), ("Raman, Priya", Some("0491570158"), Some("2800"))];
    assert_eq!((export.contents, details.collect::<Vec<_>>()), (Contents::Contacts, expected.into()));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_description_leaves_every_sale_its_own_amount(
        sales in prop::collection::vec(("Pipe(, [a-z]{1,4}| [1-9]\"|, [1-9]\"){0,4}", 1..5_000_i64), 1..6),
    ) {
        let rows = sales.iter().enumerate().map(|(index, (text, dollars))| sale(index + 1, text, *dollars));
        let export = accepted(SALES.to_owned() + &rows.collect::<String>());
        prop_assert_eq!(owing(&export), sales.iter().map(|(_, dollars)| dollars * 100).collect::<Vec<_>>());
    }
}
