//! Seeded fuzzing of the readers of amounts, times and JSON.

use jiff::Timestamp;
use jiff::tz::Offset;
use proptest::prelude::*;
use serde_json::Value;
use settlemate_reconcile::{Amount, AmountError, UtcTime};

use crate::support::{read, seeded, written};

/// Moves the point through the digits as text, which shares nothing with the parser's arithmetic.
fn plain(whole: &str, places: &str, exponent: i32) -> Result<String, AmountError> {
    let padding = "0".repeat(50);
    let digits = format!("{padding}{whole}{places}{padding}");
    let (whole, places) = digits.split_at((50 + whole.len() as i32 + exponent) as usize);
    match (whole.trim_start_matches('0'), places.trim_end_matches('0')) {
        (whole, _) if whole.len() > 20 => Err(AmountError::TooLarge),
        (_, places) if places.len() > 18 => Err(AmountError::TooFine),
        (whole, places) => Ok(format!("{whole:0>1}.{places}").trim_end_matches('.').to_owned()),
    }
}

#[test]
fn amounts_at_the_edges() {
    let parse = |text: &str| text.parse::<Amount>().map(|amount| amount.to_string());
    let good = [("-0.0", "0"), ("+5", "5"), (".5", "0.5"), ("5.", "5"), (" 7 ", "7"), ("0e99999999999999999999", "0")];
    for (text, value) in good {
        assert_eq!(parse(text).unwrap(), value);
    }
    for text in
        ["", ".", "-", "e5", "1e", "1e+", "NaN", "inf", "0x10", "1,000", "1_000", "$5", "1 000", "١", "1.2.3", "--1"]
    {
        assert_eq!(parse(text), Err(AmountError::NotANumber), "{text}");
    }
    assert_eq!(parse("-1e-30"), Err(AmountError::Negative));
    assert_eq!(parse("1e99999999999999999999"), Err(AmountError::TooLarge));
    assert_eq!(parse("1e-99999999999999999999"), Err(AmountError::TooFine));
}

#[test]
fn times_at_the_edges() {
    let spellings = [
        "2026-07-01T00:00:00Z",
        "2026-07-01 00:00:00+00",
        "2026-07-01t10:00+1000",
        "20260701T000000Z",
        "2026-07-01T00:00:00,000Z",
        "2026-06-30T24:00:00Z",
        "2026-07-01 00:00:00 UTC",
        "2026-07-01 10:00:00 +1000",
        "2026-07-01T00:00:00.000000000000Z",
        "2026-W27-3",
        "2026-182T00:00Z",
    ];
    for text in spellings {
        assert_eq!(UtcTime::parse(text), Some(UtcTime::parse("2026-07-01").unwrap()), "{text}");
    }
    let unreadable = [
        "01/02/2026",
        "2026-02-30",
        "2026-02-30T00:00:00Z",
        "1783029999",
        "2026-07",
        "2026-07-01T10:00[Australia/Sydney]",
        "2026-07-01T24:01",
        "2026-07-01 10:00 AEST",
        "2026-366",
        "2026-W54-1",
    ];
    for text in unreadable {
        assert_eq!(UtcTime::parse(text), None, "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn an_amount_is_its_digits(whole in "[0-9]{1,22}", places in "[0-9]{0,19}0{0,3}", exponent in proptest::option::of(-25..25)) {
        let point = if places.is_empty() { "" } else { "." };
        let text = format!("{whole}{point}{places}{}", exponent.map_or(String::new(), |exponent| format!("e{exponent}")));
        prop_assert_eq!(text.parse::<Amount>().map(|amount| amount.to_string()), plain(&whole, &places, exponent.unwrap_or(0)));
    }

    #[test]
    fn any_text_that_is_an_amount_is_that_number(text in "[-+0-9.eE ]{0,8}|\\PC{0,6}") {
        if let Ok(amount) = text.parse::<Amount>() {
            prop_assert_eq!(amount.to_string().parse::<f64>().unwrap(), text.trim().parse::<f64>().unwrap());
        }
    }

    #[test]
    fn sums_and_differences_are_those_of_whole_wei(a in 0..10u128.pow(37), b in 0..10u128.pow(20)) {
        let wei = |count: u128| format!("{count}e-18").parse::<Amount>().unwrap();
        prop_assert_eq!((wei(a) + wei(b), wei(a).above(wei(b))), (wei(a + b), wei(a.saturating_sub(b))));
    }

    #[test]
    fn a_time_is_one_instant_at_any_offset(second in -4_000_000_000..8_000_000_000i64, nanosecond in prop_oneof![Just(0), 0..1_000_000_000], minutes in -840..840) {
        let instant = Timestamp::new(second, nanosecond).unwrap();
        let elsewhere = instant.display_with_offset(Offset::from_seconds(minutes * 60).unwrap()).to_string();
        prop_assert_eq!(UtcTime::parse(&instant.to_string()), Some(instant.into()));
        prop_assert_eq!(UtcTime::parse(&elsewhere), Some(instant.into()));
    }

    #[test]
    fn a_damaged_time_is_read_as_the_library_reads_it(text in "20[0-9]{2}-[01][0-9]-[0-3][0-9]T[01][0-9]:[0-6][0-9]:[0-6][0-9]Z", at in 0..20usize, stray in "[0-9:a/é]?") {
        let mut text = text;
        text.replace_range(at..at + stray.len().min(1), &stray);
        let expected = text.parse::<Timestamp>().ok().map(UtcTime::from);
        prop_assert!(UtcTime::parse(&text) == expected || !text.ends_with('Z'), "{text}");
    }

    #[test]
    fn no_text_upsets_the_time_parser(text in "[-+0-9:TWZ., é]{0,30}|[-+]?[0-9]{4,6}-(12-31|01-01|W53-7|366)(T2[34]:00(:00)?([-+]25:59)?)?") {
        prop_assert!(UtcTime::parse(&text) <= UtcTime::parse_deadline(&text));
    }

    /// The quick scanner must accept nothing that is not JSON, or the report would not be JSON either.
    #[test]
    fn a_record_is_accepted_only_if_it_is_json(value in r#"[-0-9.e]{1,4}|"[a\\"\tu0é]{0,12}"|nul+|tru?e|false?|[\[\]{}:, "1]{0,5}"#) {
        let payments = format!(r#"[{{"amount": 1, "memo": {value}}}, {{"amount": 2}}]"#);
        let is_json = serde_json::from_str::<serde::de::IgnoredAny>(&payments).is_ok();
        let report = read("[]", &payments, None);
        prop_assert_eq!(report.is_ok(), is_json, "{}", payments);
        if let (Ok(report), Ok(payments)) = (report, serde_json::from_str::<Value>(&payments)) {
            prop_assert_eq!(&serde_json::from_str::<Value>(&written(&report)).unwrap()["orphan_payments"], &payments);
        }
    }
}
