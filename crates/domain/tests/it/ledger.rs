//! The ledger, under any sequence of events.

use jiff::Timestamp;
use jiff::civil::{Date, date};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use settlemate_domain::Cents;
use settlemate_domain::accounting::Link;
use settlemate_domain::books::{Claim, Invoice, Payment, PaymentKind, PaymentState};
use settlemate_domain::ledger::{
    Accounts, Amendment, Answers, Context, CreditKind, Entry, EntryKind, Event, Extract, ListedCredit, ListedInvoice,
    Posting, Refund, RefundTerms, Source, post, verify,
};
use settlemate_domain::schedule::Debit;

pub const TODAY: Date = date(2027, 3, 1);
pub const CUSTOMERS: [&str; 2] = ["cus_a", "cus_b"];

/// The kind of step, the row that it picks, another pick, and tens of dollars.
pub type Step = (u8, usize, usize, i64);

/// Keeps rows as a store would.
#[derive(Default)]
pub struct Books {
    pub rows: Accounts,
    pub links: Vec<Link>,
    is_linked: bool,
    entries: Vec<Entry>,
    refunds: Vec<Refund>,
    serial: usize,
}

fn put<Row>(rows: &mut Vec<Row>, row: Row, is_same: impl Fn(&Row, &Row) -> bool) {
    match rows.iter().position(|old| is_same(old, &row)) {
        Some(at) => rows[at] = row,
        None => rows.push(row),
    }
}

fn pick<Row: Clone>(rows: &[Row], index: usize, is_wanted: impl Fn(&Row) -> bool) -> Option<Row> {
    let wanted: Vec<&Row> = rows.iter().filter(|row| is_wanted(row)).collect();
    wanted.get(index % wanted.len().max(1)).map(|row| (*row).clone())
}

impl Books {
    pub fn linked() -> Self {
        Self { is_linked: true, ..Self::default() }
    }

    fn id(&mut self, prefix: &str) -> String {
        self.serial += 1;
        format!("{prefix}_{:05}", self.serial)
    }

    pub fn post(&mut self, event: Event) -> Option<Posting> {
        let (now, actor, id_seed) = (Timestamp::UNIX_EPOCH, "test".to_owned(), self.id("")[1..].to_owned());
        let context = Context {
            today: TODAY,
            books_as_at: TODAY,
            file_hides_paid: false,
            is_linked: self.is_linked,
            awaits_review: false,
            now,
            actor,
            source: Source::Owner,
            source_id: None,
            id_seed,
        };
        let posting = post(event, self.rows.clone(), &context).ok()?;
        let (rows, saved) = (&mut self.rows, posting.clone());
        saved.invoices.into_iter().for_each(|it| put(&mut rows.invoices, it.after, |a, b| a.id == b.id));
        saved.payments.into_iter().for_each(|it| put(&mut rows.payments, it.after, |a, b| a.id == b.id));
        for share in saved.shares {
            put(&mut rows.shares, share, |a, b| (&a.payment_id, &a.invoice_id) == (&b.payment_id, &b.invoice_id));
        }
        for note in saved.credit_notes {
            put(&mut rows.credit_notes, note, |a, b| (&a.customer_id, &a.number) == (&b.customer_id, &b.number));
        }
        saved.asked.into_iter().for_each(|line| put(&mut rows.questions, line, |a, b| a.id == b.id));
        rows.questions.retain(|line| !saved.closed.contains(&line.id));
        for link in saved.links {
            put(&mut self.links, link, |a, b| (&a.external_id, &a.record_id) == (&b.external_id, &b.record_id));
        }
        self.entries.extend(saved.entries);
        Some(posting)
    }

    fn payment(&mut self, customer: &str, kind: PaymentKind, state: PaymentState, amount: Cents) -> Box<Payment> {
        let id = self.id("pay");
        let new = Payment::new(
            id.clone().into(),
            &customer.into(),
            "admin",
            kind,
            Debit { date: TODAY, amount },
            "",
            Timestamp::UNIX_EPOCH,
        );
        Box::new(Payment { state, entry_key: (state == PaymentState::Settled).then_some(id), ..new })
    }

    /// The first twelve kinds need no file, and the first nine forgive nothing.
    fn event(&mut self, (kind, index, other, tens): Step) -> Option<Event> {
        let (customer, amount, is_odd) = (CUSTOMERS[index % 2], Cents(tens * 1_000), other % 2 == 1);
        let invoice = pick(&self.rows.invoices, other, |it| !it.is_void);
        let debit = pick(&self.rows.payments, index, |it| it.kind == PaymentKind::Instalment);
        let received = |payment, invoice_ids| Event::Received { payment, invoice_ids, is_from_bank: is_odd };
        Some(match kind {
            0 | 1 => {
                let id = self.id("inv");
                Event::Invoiced(
                    Invoice::new(
                        id.clone().into(),
                        id,
                        &customer.into(),
                        TODAY,
                        amount + amount,
                        Timestamp::UNIX_EPOCH,
                    )
                    .into(),
                )
            }
            2 if is_odd => Event::Voided { invoice_id: invoice?.id },
            2 => Event::Amended(Amendment { invoice_id: invoice?.id, amount: Some(amount), ..Amendment::default() }),
            3 => received(self.payment(customer, PaymentKind::Transfer, PaymentState::Settled, amount), Vec::new()),
            4 => {
                let invoice = invoice.filter(|it| it.collectable() >= amount)?;
                let mut payment =
                    self.payment(&invoice.customer_id, PaymentKind::Instalment, PaymentState::Scheduled, amount);
                payment.plan_id = is_odd.then(|| invoice.customer_id.to_string().into());
                Event::DebitFound { payment, invoice_ids: vec![invoice.id] }
            }
            5 | 6 => {
                let before = debit?;
                let after = match (before.state, other % 4) {
                    (PaymentState::Cancelled, _) => return None,
                    (PaymentState::Scheduled, 0) if before.wanted() == Cents::ZERO => {
                        Payment { state: PaymentState::Cancelled, ..before.clone() }
                    }
                    (PaymentState::Scheduled, 0) => {
                        Payment { amount_cents: before.wanted(), lower_to_cents: None, ..before.clone() }
                    }
                    (PaymentState::Scheduled, _) => Payment { state: PaymentState::Processing, ..before.clone() },
                    (_, 0) => Payment {
                        state: PaymentState::Dishonoured,
                        retry_until: (tens % 2 == 0).then_some(Timestamp::MAX),
                        ..before.clone()
                    },
                    _ => Payment { state: PaymentState::Approved, retry_until: None, ..before.clone() },
                };
                Event::DebitChanged { before: before.into(), after: after.into() }
            }
            7 => {
                let payment =
                    pick(&self.rows.payments, index, |it| it.entry_key.is_some() && it.claim() == Claim::Paid)?;
                Event::Reversed { payment_id: payment.id, reason: String::new(), is_still_paid: false }
            }
            8 if index % 3 == 0 && !self.refunds.is_empty() => {
                Event::RefundEnded { refund: self.refunds.swap_remove(other % self.refunds.len()), has_failed: is_odd }
            }
            8 | 9 => {
                let payment = debit.filter(|it| it.claim() == Claim::Paid && it.value().is_positive())?;
                let terms =
                    if kind == 8 { RefundTerms::OwingAgain } else { RefundTerms::Goodwill(self.id("pay").into()) };
                let refund = Refund {
                    amount: amount.min(payment.value()),
                    payment_id: payment.id,
                    reason: String::new(),
                    terms,
                };
                Event::RefundMade(self.refunds.push_mut(refund).clone())
            }
            10 => {
                let kind = if is_odd { PaymentKind::WriteOff } else { PaymentKind::Credit };
                received(self.payment(customer, kind, PaymentState::Settled, amount), Vec::new())
            }
            11 => match tens % 4 {
                0 => Event::Readdressed { invoice_ids: vec![invoice?.id], customer_id: customer.into() },
                1 if index % 5 == 0 => {
                    Event::Merged { from_id: customer.into(), into_id: CUSTOMERS[1 - index % 2].into() }
                }
                _ => {
                    let payment = pick(&self.rows.payments, index, |it| it.claim() == Claim::Paid)?;
                    Event::PaymentMoved {
                        payment_id: payment.id,
                        invoice_ids: vec![invoice?.id],
                        amount: is_odd.then_some(amount),
                    }
                }
            },
            12 | 13 => {
                let (invoice, mut extract) = invoice.map(|it| (it.clone(), Extract::new(&it.customer_id, TODAY)))?;
                let (total, owing) = (invoice.amount_cents, amount.min(invoice.amount_cents));
                match index % 4 {
                    0 if invoice.stated_owing_cents > Some(Cents::ZERO) => extract.left_out.push(invoice.id),
                    1 => extract.credits.push(ListedCredit {
                        number: "CN-1".into(),
                        remaining: amount,
                        kind: if is_odd { CreditKind::Payment } else { CreditKind::CreditNote },
                    }),
                    _ => extract.invoices.push(ListedInvoice {
                        invoice_id: invoice.id,
                        total,
                        is_net: false,
                        owing,
                        due_date: None,
                        listed_under: None,
                    }),
                }
                Event::Extracted(extract.into())
            }
            _ => {
                let line = pick(&self.rows.questions, index, |_| true)?;
                Event::Answered {
                    customer_id: line.customer_id,
                    answers: Answers { by_id: [(line.id, is_odd)].into(), ..Answers::default() },
                }
            }
        })
    }

    fn of(&self, customer: &str) -> (Accounts, Vec<Entry>) {
        let (mut account, mut entries) = (self.rows.clone(), self.entries.clone());
        account.invoices.retain(|it| *it.customer_id == *customer);
        account.payments.retain(|it| *it.customer_id == *customer);
        account.shares.retain(|share| account.payments.iter().any(|it| it.id == share.payment_id));
        entries.retain(|it| *it.customer_id == *customer);
        (account, entries)
    }

    pub fn check(&self, customer: &str) {
        let (account, entries) = self.of(customer);
        assert_eq!(verify(&account, &entries), [""; 0]);
        let sum = |kinds: &[EntryKind]| -> i64 {
            entries.iter().filter(|it| kinds.contains(&it.kind)).map(|it| it.amount_cents.0).sum()
        };
        let up = sum(&[
            EntryKind::Invoiced,
            EntryKind::Adjusted,
            EntryKind::Returned,
            EntryKind::Refunded,
            EntryKind::Moved,
        ]);
        let down = sum(&[EntryKind::Voided, EntryKind::Credited, EntryKind::WrittenOff, EntryKind::Received]);
        assert_eq!(up - down, net(&account));

        let amounts = |it: &Invoice| {
            [it.paid_cents, it.credited_cents, it.written_off_cents, it.pending_cents, it.doubt_cents, it.collectable()]
        };
        assert!(account.invoices.iter().flat_map(amounts).all(|amount| amount.0 >= 0), "{:#?}", account.invoices);
        assert!(account.shares.iter().all(|share| share.amount_cents.0 >= 0));
        for payment in &account.payments {
            let amounts = [payment.value(), payment.unallocated_cents, payment.counted_cents, payment.unreversed_cents];
            assert!(
                amounts.iter().all(|amount| amount.0 >= 0) && payment.unallocated_cents <= payment.amount_cents,
                "{payment:#?}"
            );
        }
        // Whatever is still to be taken, or can be asked for, fits beside what cannot be stopped and what is in doubt.
        let pending = || account.payments.iter().filter(|it| it.claim() == Claim::Pending);
        let waiting: i64 = pending().filter(|it| it.state == PaymentState::Scheduled).map(|it| it.wanted().0).sum();
        let unstoppable: i64 =
            pending().filter(|it| it.state != PaymentState::Scheduled).map(|it| it.amount_cents.0).sum();
        let doubt: i64 =
            self.rows.questions.iter().filter(|it| *it.customer_id == *customer).map(|it| it.doubt_cents.0).sum();
        let collectable: i64 = account.invoices.iter().map(|it| it.collectable().0).sum();
        assert!(waiting + collectable <= (net(&account) - unstoppable - doubt).max(0), "{account:#?}");
    }
}

pub fn net(account: &Accounts) -> i64 {
    let credit =
        account.payments.iter().filter(|it| it.state == PaymentState::Approved || it.state == PaymentState::Settled);
    account.invoices.iter().map(|it| it.balance().0).sum::<i64>() - credit.map(|it| it.unallocated_cents.0).sum::<i64>()
}

/// What an event adds to all that is owed, by arithmetic alone.
fn effect(event: &Event, rows: &Accounts) -> i64 {
    let billed =
        |id: &settlemate_domain::id::InvoiceId| rows.invoices.iter().find(|it| it.id == *id).unwrap().amount_cents.0;
    let taken = |debit: &Payment| if debit.state == PaymentState::Approved { debit.amount_cents.0 } else { 0 };
    match event {
        Event::Invoiced(invoice) => invoice.amount_cents.0,
        Event::Amended(change) => change.amount.unwrap().0 - billed(&change.invoice_id),
        Event::Voided { invoice_id } => -billed(invoice_id),
        Event::Received { payment, .. } => -payment.amount_cents.0,
        Event::DebitChanged { before, after } => taken(before) - taken(after),
        Event::Reversed { payment_id, .. } => {
            rows.payments.iter().find(|it| it.id == *payment_id).unwrap().amount_cents.0
        }
        Event::RefundMade(refund) => refund.amount.0,
        Event::RefundEnded { refund, has_failed: true } => -refund.amount.0,
        _ => 0,
    }
}

pub fn steps(kinds: u8) -> impl Strategy<Value = Vec<Step>> {
    prop::collection::vec((0..kinds, 0..60_usize, 0..60_usize, 1..12_i64), 1..60)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_owed_is_what_was_billed_less_what_was_kept(steps in steps(9)) {
        let (mut books, mut owed) = (Books::default(), 0);
        for step in steps {
            let Some(event) = books.event(step) else { continue };
            let change = effect(&event, &books.rows);
            owed += books.post(event).map_or(0, |_| change);
            prop_assert_eq!(net(&books.rows), owed);
        }
    }

    #[test]
    fn every_account_adds_up_and_no_debit_outgrows_it(steps in steps(15)) {
        let mut books = Books::default();
        for step in steps {
            let Some(event) = books.event(step) else { continue };
            let wanted: Vec<Cents> = books.rows.payments.iter().map(Payment::wanted).collect();
            books.post(event);
            CUSTOMERS.into_iter().for_each(|customer| books.check(customer));
            prop_assert!(books.rows.payments.iter().zip(wanted).all(|(payment, before)| payment.wanted() <= before));
            let again = books.post(Event::Reviewed).unwrap();
            prop_assert_eq!((again.entries, again.debit_cuts), (Vec::new(), Vec::new()));
        }
    }
}
