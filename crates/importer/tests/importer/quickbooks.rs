//! QuickBooks' reports and jobs.

use crate::{accepted, assert_refused, debts};

const AGEING: &str = ",Date,Transaction type,No.,Customer full name,Email,Due date,Amount,Open balance\n";

#[test]
fn the_desktop_report_is_read() {
    let export = accepted(
        ",Type,Date,Num,P. O. #,Name,Terms,Due Date,Aging,Open Balance\n1 - 30,,,,,,,,,\n\
         ,Invoice,24/11/2026,501,PO-88,Tern Bay,Net 14,08/12/2026,8,550.00\n\
         ,Credit Memo,30/11/2026,502,,Tern Bay,,30/11/2026,16,-50.00\nTotal 1 - 30,,,,,,,,,500.00\n\
         > 90,,,,,,,,,\nTotal > 90,,,,,,,,,\nTOTAL,,,,,,,,,500.00\n",
    );
    assert_eq!(debts(&export), ["Tern Bay 501 2026-12-08 $550.00"]);
    assert_eq!((export.credits[0].remaining.0, export.stated_total.unwrap().0), (5_000, 50_000));
}

#[test]
fn a_customers_jobs_are_one_account() {
    let file = |own: &str| {
        format!(
            "{AGEING},20/11/2026,Invoice,701,Ironbark:Lot 4,four@example.com,04/12/2026,400,400\n\
             ,23/11/2026,Invoice,702,Ironbark:Stage 2:Lot 7,seven@example.com,07/12/2026,300,300\n\
             ,10/12/2026,Payment,,Ironbark,{own},,-600,-600\nTOTAL,,,,,,,100,100\n"
        )
    };
    for (own, expected) in [("office@example.com", Some("office@example.com")), ("", None)] {
        let export = accepted(file(own));
        let customers: Vec<_> = export.customers.iter().map(|it| (it.name.as_str(), it.email.as_deref())).collect();
        assert_eq!((customers, export.credits[0].customer), (vec![("Ironbark", expected)], 0));
        assert_eq!(export.invoices[1].description, "Stage 2:Lot 7");
    }
}

#[test]
fn a_summary_or_a_pdf_is_told_what_to_export() {
    for header in ["Contact,Current,< 1 Month,1 Month,Older,Total", ",Current,1 - 30,31 - 60,91 and over,Total"] {
        assert_refused(format!("Aged Receivables\n{header}\nTern Bay,0,550,0,0,550\n"), &["Aged Receivables Detail"]);
    }
    assert_refused("%PDF-1.7", &["a PDF", "Aged Receivables Detail"]);
}
