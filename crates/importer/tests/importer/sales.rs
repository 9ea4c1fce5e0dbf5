//! MYOB's sales export.

use crate::{accepted, assert_noted, assert_refused, debts};

fn myob(rows: &str) -> String {
    let header = "Co./Last Name,First Name,Inclusive,Invoice No.,Date,Description,Total,Tax Amount,Freight Amount,\
                  Freight Tax Amount,Sale Status,Terms - Payment is Due,           - Balance Due Days,Amount Paid,Card Number";
    format!("{{}}\r\n{header}\r\n{}\r\n", rows.replace('\n', "\r\n"))
}

const PIPE: &str =
    "Acme,,,00000007,1/07/2026,Pipe\\r\\n20mm,\"$1,000.00\",$100.00,$10.00,$1.00,I,2,14,$200.00,4111111111111111";

#[test]
fn lines_add_up_while_freight_and_payments_count_once() {
    let export = accepted(myob(&format!(
        "{PIPE}\n{PIPE}\n\nNguyen,Thi,X,00000008,15/07/2026,Tap,$55.00,$5.00,$.00,$.00,I,5,31,$.00,\n\n\
         Acme,,X,00000009,16/07/2026,Return,-$22.00,-$2.00,$.00,$.00,I,0,0,$.00,\n\n\
         Acme,,X,00000010,16/07/2026,Boiler,$900.00,$81.82,$.00,$.00,Q,0,0,$.00,"
    )));
    assert_eq!(debts(&export), ["Acme 00000007 2026-07-15 $2,011.00", "Nguyen, Thi 00000008 2026-08-31 $55.00"]);
    assert_eq!((export.invoices[0].description.as_str(), export.credits[0].remaining.0), ("Pipe 20mm", 2_200));
    assert_eq!(export.skipped[0].reason, "a quote, not an invoice");
    assert!(!format!("{export:?}").contains("4111"));
}

#[test]
fn a_number_in_a_later_block_is_another_sale_unless_the_block_is_the_same() {
    let twice = accepted(myob(&format!("{PIPE}\n\n{PIPE}")));
    assert_eq!(debts(&twice), ["Acme 00000007 2026-07-15 $911.00"]);
    assert_noted(&twice, "counted once");
    let backorder = "Acme,,X,00000007,9/07/2026,Elbow,$11.00,$1.00,$.00,$.00,I,2,14,$1.00,";
    assert_eq!(debts(&accepted(myob(&format!("{PIPE}\n\n{backorder}")))), ["Acme 00000007 2026-07-23 $921.00"]);
}

#[test]
fn the_older_layout_has_totals_with_tax() {
    let file = "Co./Last Name\tInvoice #\tDate\tTotal\tInc-Tax Total\tSale Status\tTerms - Payment is Due\t - Balance Due Days\tAmount Paid\n\
                Acme\t7\t13/07/2026\t$100.00\t$110.00\tI\t4\t10\t$0.00\n";
    assert_eq!(debts(&accepted(file)), ["Acme 7 2026-08-10 $110.00"]);
}

#[test]
fn what_cannot_say_what_is_owing_is_refused() {
    let chosen = "{}\nDate,Co./Last Name,Quantity,Price,Invoice No.\n1/07/2026,Acme,1,$5.00,7\n";
    assert_refused(chosen, &["lacks these columns: Total, Inclusive, Tax Amount, Sale Status, Amount Paid"]);
    assert_refused(myob(&format!("{PIPE}\n{}", PIPE.replace("$200", "$300"))), &["Line 4", "another amount paid"]);
    assert_refused(myob(&PIPE.replace(",I,", ",Z,")), &["not I, O or Q"]);
}
