//! Money, plans, limits and masking.

use jiff::Timestamp;
use jiff::civil::{Date, date};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use settlemate_domain::books::{Allocation, Authority, Customer};
use settlemate_domain::calendar::add_days;
use settlemate_domain::decision::{
    Account, Consent, DebitRequest, DebitRequestKind, LaterDebit, OpenInvoice, check_account, exceeded_limits,
};
use settlemate_domain::grant::Spend;
use settlemate_domain::input::{AccountName, AccountNumber, Bsb, Input, Parsed, Password, Unknown};
use settlemate_domain::json::{Day, object};
use settlemate_domain::schedule::{Debit, Frequency, instalments};
use settlemate_domain::{Cents, DeclineReason, Grant};

const TODAY: Date = date(2027, 3, 1);

settlemate_domain::input! {
    struct EveryKind {
        bsb: Option<Bsb>,
        account_number: Option<AccountNumber>,
        account_name: Option<AccountName>,
        id: Option<String>,
        ids: Option<Vec<String>>,
        #[schemars(with = "Option<Day>")]
        date: Option<Date>,
        flag: Option<bool>,
        password: Option<Password>,
    }
}

fn request(kind: DebitRequestKind, amounts: &[i64]) -> DebitRequest {
    let debits = amounts.iter().map(|amount| Debit { date: TODAY, amount: Cents(*amount) }).collect();
    DebitRequest { kind, debits, invoice_ids: Vec::new(), source_id: None }
}

fn customer_and_authority() -> (Customer, Authority) {
    let both = json!({
        "payerId": "c", "name": "C", "isDemo": false, "isArchived": false,
        "hasBankMatch": false, "sharesPinch": false, "identityWaived": false, "identityFailures": 0, "balanceCents": 0, "collectableCents": 0,
        "createdAt": Timestamp::UNIX_EPOCH, "authorityId": "a", "sourceId": "s", "awaitsConfirmation": false, "accountName": "C", "account": "•123",
        "supportsRealtime": false, "givenBy": "C", "givenOn": TODAY, "method": "written", "recordedBy": "Owner",
    });
    (serde_json::from_value(both.clone()).unwrap(), serde_json::from_value(both).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Default::default() })]

    #[test]
    fn dollars_read_back_as_they_were_written(cents in 0..=Cents::MAX.0) {
        prop_assert_eq!(Cents::from_dollars(&Cents(cents).to_string()), Some(Cents(cents)));
        prop_assert_eq!(Cents::from_dollars(&Cents(cents).plain()), Some(Cents(cents)));
    }

    #[test]
    fn instalments_add_up_and_move_forward(total in 6..=Cents::MAX.0, count in 2..=6_i64, often in 0..3_usize, start in 0..1500_i16) {
        let start = add_days(TODAY, start);
        let debits = instalments(Cents(total), count, Frequency::ALL[often], start).unwrap();
        let (last, rest) = debits.split_last().unwrap();

        prop_assert_eq!((debits.iter().map(|debit| debit.amount).sum::<Cents>(), debits[0].date), (Cents(total), start));
        prop_assert!(rest.iter().all(|debit| debit.amount == Cents(total / count)) && last.amount.0 - total / count < count);
        prop_assert!(debits.windows(2).all(|pair| add_days(pair[0].date, 7) <= pair[1].date));
    }

    /// The reference spends a cent at a time, and notes every limit that it runs into.
    #[test]
    fn limits_agree_with_a_slow_reference(
        (each, daily, monthly) in (1..30_i64, 1..60_i64, proptest::option::of(1..90_i64)),
        (today, earlier) in (0..40_i64, 0..40_i64),
        amounts in proptest::collection::vec(1..25_i64, 1..4),
    ) {
        let grant: Grant = serde_json::from_value(json!({
            "agentId": "a", "name": "A", "maxPerTransactionCents": each, "maxDailyCents": daily, "maxMonthlyCents": monthly,
            "allowedTools": [], "active": true, "createdAt": Timestamp::UNIX_EPOCH, "updatedAt": Timestamp::UNIX_EPOCH,
        })).unwrap();
        let (mut broken, mut spent) = (Vec::new(), today);
        for cent in amounts.iter().flat_map(|amount| 1..=*amount) {
            spent += 1;
            broken.extend((cent > each).then_some(DeclineReason::ExceedsPerTransactionLimit));
            broken.extend((spent > daily).then_some(DeclineReason::ExceedsDailyLimit));
            broken.extend(monthly.is_some_and(|limit| earlier + spent > limit).then_some(DeclineReason::ExceedsMonthlyLimit));
        }

        let spend = Spend { today: Cents(today), this_month: Cents(today + earlier) };
        let decided = exceeded_limits(&grant, spend, &request(DebitRequestKind::Plan, &amounts)).first().map(|decline| decline.reason);
        prop_assert_eq!(decided, broken.into_iter().min());
    }

    /// Each invoice has a part that is free, and may have a part that a later debit of its own is collecting.
    #[test]
    fn a_clearance_never_takes_more_than_is_owed(
        parts in proptest::collection::vec((0..10_i64, 0..10_i64), 0..5),
        amount in 1..50_i64,
    ) {
        let invoice = |(index, (free, waiting)): (usize, &(i64, i64))| OpenInvoice {
            id: index.to_string().into(), number: index.to_string(), due_date: TODAY,
            amount: Cents(free + waiting), balance: Cents(free + waiting), collectable: Cents(*free),
            is_imported: false, merged_from: None,
        };
        let invoices: Vec<OpenInvoice> = parts.iter().enumerate().map(invoice).collect();
        let debit = |invoice: &OpenInvoice| {
            let amount = invoice.balance - invoice.collectable;
            let allocations = vec![Allocation { invoice_id: invoice.id.clone(), amount_cents: amount }];
            amount.is_positive().then(|| LaterDebit { payment_id: invoice.id.to_string().into(), date: TODAY, amount, allocations })
        };
        let later_debits: Vec<LaterDebit> = invoices.iter().filter_map(debit).collect();
        let (customer, authority) = customer_and_authority();
        let account = Account {
            customer: &customer, invoices: &invoices, later_debits: &later_debits, live_plan_id: None,
            authorities: &[authority], credit: Cents::ZERO, consent: Consent::Agreed,
        };
        let free: i64 = parts.iter().map(|(free, _)| free).sum();
        let sums = parts.iter().fold(vec![0], |sums, (_, waiting)| sums.iter().flat_map(|sum| [*sum, sum + waiting]).collect());
        let could_fit = sums.iter().any(|waiting| (*waiting..=free + waiting).contains(&amount));

        let decided = check_account(&account, &request(DebitRequestKind::Charge, &[amount]), TODAY);

        prop_assert_eq!(decided.is_ok(), could_fit);
        if let Ok(clearance) = decided {
            let taken: Cents = clearance.allocations.iter().map(|allocation| allocation.amount_cents).sum();
            prop_assert_eq!(taken + clearance.replaces.iter().map(|debit| debit.amount).sum(), Cents(amount));
            prop_assert_eq!(clearance.replaces.is_empty(), amount <= free);
            for allocation in &clearance.allocations {
                prop_assert!(allocation.amount_cents <= invoices[allocation.invoice_id.parse::<usize>().unwrap()].collectable);
            }
        }
    }

    #[test]
    fn no_summary_or_error_holds_an_account_number(number in "[1-9][0-9]{6,8}", before in "[^0-9]{0,5}", after in "[^0-9]{0,5}") {
        let text = format!("{before}{number}{after}");
        for field in EveryKind::shape().fields.iter().map(|field| &field.name).chain([&text]) {
            let Parsed { input, summary } = EveryKind::parse_with(&object(json!({ field: text })), Unknown::Refused);
            let kept = json!([summary, input.err()]).to_string();
            prop_assert!(!kept.contains(&number), "{} kept {}", field, kept);
        }
    }
}
