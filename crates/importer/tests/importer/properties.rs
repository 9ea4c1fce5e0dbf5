//! What holds for generated, shuffled and damaged files.

use std::collections::HashSet;

use jiff::ToSpan;
use jiff::civil::date;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use settlemate_domain::Cents;
use settlemate_importer::{Options, read};

use crate::{SAMPLE, accepted};

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(2027),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_is_read_back(
        invoices in prop::collection::vec(("Co [A-Za-zé,;|\"']{1,12}", 0..9_000i32, 1..=Cents::MAX.0), 1..12),
        separator in select(&b",;\t|"[..]),
        date_format in select(&["%d/%m/%Y", "%-d.%-m.%y", "%Y-%m-%d", "%-d %b %Y", "%B %-d, %Y 09:30"][..]),
        money_format in 0..3,
    ) {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        writer.write_record(["Customer", "Invoice number", "Due date", "Amount"]).unwrap();
        let mut written = Vec::new();
        for (index, (name, days, cents)) in invoices.into_iter().enumerate() {
            let (number, due, total) = (format!("{index:05}"), date(2010, 1, 1) + days.days(), Cents(cents));
            let amount = match money_format {
                0 => total.to_string(),
                1 => format!("{}00", total.plain()),
                _ => total.plain().replace('.', ","),
            };
            writer.write_record([&name, &number, &due.strftime(date_format).to_string(), &amount]).unwrap();
            written.push((name.to_lowercase(), number, due, total));
        }
        let export = accepted(writer.into_inner().unwrap());
        let name = |customer: usize| export.customers[customer].name.to_lowercase();
        let read = export.invoices.iter().map(|row| (name(row.customer), row.number.clone(), row.due, row.owing));
        prop_assert_eq!(read.collect::<Vec<_>>(), written);
    }

    #[test]
    fn the_order_of_rows_changes_no_debt(rows in Just(SAMPLE.lines().skip(1).collect::<Vec<_>>()).prop_shuffle()) {
        let debts = |file: &str| {
            let invoices = accepted(file).invoices.into_iter();
            invoices.map(|invoice| (invoice.number, invoice.due, invoice.owing)).collect::<HashSet<_>>()
        };
        let shuffled = format!("{}\n{}", SAMPLE.lines().next().unwrap(), rows.join("\n"));
        prop_assert_eq!(debts(&shuffled), debts(SAMPLE));
    }

    #[test]
    fn a_damaged_file_is_refused_or_keeps_the_promises(
        edits in prop::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), select(&b"\",\n-.09"[..])]), 1..4),
    ) {
        let mut bytes = SAMPLE.as_bytes().to_vec();
        for (place, byte) in edits {
            *place.get_mut(&mut bytes) = byte;
        }
        match read(&bytes, &Options::default()) {
            Err(error) => prop_assert!(error.to_string().chars().all(|c| c == '\n' || !c.is_control())),
            Ok(export) => {
                let mut numbers = HashSet::new();
                for invoice in &export.invoices {
                    prop_assert!(numbers.insert(&invoice.number) && invoice.customer < export.customers.len());
                    prop_assert!(invoice.total.is_positive() && invoice.total <= Cents::MAX);
                    prop_assert!(Cents::ZERO <= invoice.owing && invoice.owing <= invoice.total);
                }
                prop_assert!(export.credits.iter().all(|credit| credit.remaining >= Cents::ZERO));
            }
        }
    }
}
