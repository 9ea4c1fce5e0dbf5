//! Lists with a row for each line item.

use settlemate_importer::{Choices, Options, SkipReason};

use crate::{accepted, accepted_with, assert_refused, choosing, debts, mapping, owing};

const LINES: &str = "Client Name,Invoice #,Date Issued,Invoice Status,Item Description,Line Subtotal,Line Total\n\
                     Tern Bay,301,2026-11-24,sent,Labour,100.00,110.00\n\
                     Quarry Road,302,2026-11-26,paid,Tap,220.00,242.00\n\
                     Tern Bay,301,2026-11-24,sent,Labour,100.00,110.00\n\
                     Tern Bay,301,2026-11-24,sent,Discount,-10.00,-11.00\n\
                     Tern Bay,301,2026-11-24,sent,Thank you,0.00,0.00\n";

fn with_terms(options: Options) -> Options {
    choosing(Choices { terms_days: Some(14), ..options.choices })
}

#[test]
fn a_total_that_each_line_repeats_counts_once() {
    let file = "Invoice Number,Customer Name,Due Date,Item Desc,Item Total,Total,Balance\n\
                301,Tern Bay,2026-12-08,Labour,330.00,550.00,350.00\n301,Tern Bay,2026-12-08,Lid,170.00,550.00,350.00\n";
    let export = accepted(file);
    assert_eq!((owing(&export), export.invoices[0].description.as_str()), (vec![35_000], "Labour; Lid"));
    assert_refused(file.replacen("350.00", "340.00", 1), &["Line 3", "disagrees"]);
}

#[test]
fn lines_with_no_total_add_up() {
    for options in [Options::default(), mapping(&["amount=Line Total"])] {
        let export = accepted_with(LINES, &with_terms(options));
        assert_eq!(debts(&export), ["Tern Bay 301 2026-12-08 $209.00"]);
        assert_eq!((export.credits.len(), export.skipped[0].why), (0, SkipReason::OwesNothing));
    }
}

#[test]
fn an_export_that_is_pasted_in_twice_adds_up_once() {
    assert_eq!(owing(&accepted_with(LINES.repeat(2), &with_terms(Options::default()))), [20_900]);
}
