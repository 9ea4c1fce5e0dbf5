//! The ledger, following linked accounts through any bookkeeping.

use jiff::Timestamp;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use settlemate_domain::Cents;
use settlemate_domain::accounting::{Allocation, Document, Mirror, RecordKind, Settlement};
use settlemate_domain::ledger::Event;

use super::ledger::{Books, CUSTOMERS, Step, TODAY, net, steps};

/// Does one thing that a bookkeeper could, and returns how much more it leaves owing.
fn keep_books(documents: &mut Vec<Document>, serial: usize, (kind, index, other, tens): Step) -> Option<i64> {
    let (id, amount) = (format!("record-{serial:03}"), Cents(tens * 1_000));
    let sign = |it: &Document| if it.is_invoice() { 1 } else { -1 };
    if kind < 3 {
        let kind =
            [RecordKind::Invoice, RecordKind::Invoice, [RecordKind::CreditNote, RecordKind::Overpayment][other % 2]]
                [usize::from(kind)];
        let new = Document {
            number: id.clone(),
            id,
            kind,
            contact_id: "contact".to_owned(),
            reference: String::new(),
            issued_on: TODAY,
            due_date: TODAY,
            total_cents: amount,
            open_cents: amount,
            payments: Vec::new(),
            allocations: Vec::new(),
            updated_at: Timestamp::UNIX_EPOCH,
        };
        return Some(sign(documents.push_mut(new)) * amount.0);
    }
    let (index, other) = (index.checked_rem(documents.len())?, other % documents.len());
    let (document, is_untouched) =
        (&mut documents[index], |it: &Document| it.open_cents == it.total_cents && !it.is_void());
    let (sign, before) = (sign(document), document.open_cents);
    match kind {
        3 | 4 if is_untouched(document) => {
            let total = if kind == 3 { amount } else { Cents::ZERO };
            (document.total_cents, document.open_cents) = (total, total);
        }
        5 | 6 if before.is_positive() => {
            let amount = document.open_cents.take(amount);
            document.payments.push(Settlement { id, date: TODAY, amount, reference: String::new() });
        }
        7 => document.open_cents += document.payments.pop()?.amount,
        8 | 9 => {
            let [invoice, credit] = documents.get_disjoint_mut([index, other]).ok()?;
            let amount = amount.min(invoice.open_cents).min(credit.open_cents);
            (invoice.is_invoice() && !credit.is_invoice() && amount.is_positive()).then_some(())?;
            let to =
                |it: &Document| Allocation { id: Some(id.clone()), kind: it.kind, document_id: it.id.clone(), amount };
            let (to_invoice, to_credit) = (to(invoice), to(credit));
            for (document, allocation) in [(invoice, to_credit), (credit, to_invoice)] {
                document.open_cents -= amount;
                document.allocations.push(allocation);
            }
            return None;
        }
        10 => {
            let undone = document.allocations.last()?.id.clone();
            for document in documents {
                document.open_cents +=
                    document.allocations.extract_if(.., |it| it.id == undone).map(|it| it.amount).sum();
            }
            return None;
        }
        _ => {}
    }
    Some(sign * (document.open_cents - before).0)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_balance_is_the_accounts_however_seldom_they_are_read(steps in steps(11)) {
        let (mut books, mut documents, mut owed) = (Books::linked(), Vec::new(), 0);
        for (serial, step) in steps.into_iter().enumerate() {
            owed += keep_books(&mut documents, serial, step).unwrap_or_default();
            if step.1 % 3 == 0 {
                let read = |books: &mut Books| {
                    let (documents, links) = (documents.clone(), books.links.clone());
                    let mirror = Mirror { customer_id: CUSTOMERS[0].into(), documents, links, ..Mirror::default() };
                    books.post(Event::Mirrored(mirror.into())).unwrap()
                };
                read(&mut books);
                books.check(CUSTOMERS[0]);
                prop_assert_eq!((net(&books.rows), books.rows.questions.len()), (owed, 0));
                prop_assert_eq!(read(&mut books).entries, Vec::new());
            }
        }
    }
}
