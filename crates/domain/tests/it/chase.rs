//! Templates, and the plans that a customer is offered.

use jiff::civil::date;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use settlemate_domain::Cents;
use settlemate_domain::chase::{Channel, ChasingSettings, Facts, MessageKind, Sender, Template, direct_debit_request};

fn sender() -> Sender {
    Sender { name: "Test Plumbing".into(), abn: None, phone: None, email: None, debit_user_id: None }
}

#[test]
fn the_standard_wording_passes_its_own_checks() {
    for kind in MessageKind::to_customers() {
        assert_eq!(Template::standard(kind).check(kind), Ok(()), "{kind}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_name_adds_no_line_and_no_link(name in r"(\{link\}|\{details\}|[{}\r\n\x00\u{2028}a :]){0,30}") {
        let template = Template { subject: "For {name}".into(), email: "{name} {link}".into(), sms: "{name} {link}".into() };
        let facts = Facts { name, amount: Cents(1), date: date(2027, 3, 1), details: "x\ny".into(), link: "LINK".into() };
        for (channel, lines) in [(Channel::Email, 3), (Channel::Sms, 1)] {
            let draft = template.draft(channel, &sender(), &facts);
            prop_assert!(!draft.subject.contains(char::is_control) && !draft.subject.contains("LINK"));
            prop_assert_eq!((draft.body.lines().count(), draft.body.matches("LINK").count()), (lines, 1));
        }
    }

    #[test]
    fn every_offer_adds_up_within_the_owners_terms_and_is_spelled_out(total in 1..500_000_i64) {
        let (terms, today, total) = (ChasingSettings::default().plans, date(2027, 3, 1), Cents(total));
        prop_assert_eq!(terms.choices(total).is_empty(), total < Cents(10_000));
        for choice in terms.choices(total) {
            let offer = terms.offer(total, choice, date(2027, 3, 2), today).unwrap();
            let words = direct_debit_request(&sender(), "Sam", &offer);
            prop_assert_eq!(offer.total(), total);
            for debit in &offer.debits {
                prop_assert!((terms.least_instalment_cents..=offer.last().amount).contains(&debit.amount));
                let line = format!("{} on {}", debit.amount, debit.date.strftime("%-d %B %Y"));
                prop_assert!(words.contains(&line) && debit.date < offer.authority_ends());
            }
        }
    }
}
