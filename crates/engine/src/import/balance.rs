//! What an invoice owes, given what the accounts say and what has been paid here. Pure.
//!
//! The accounts hear of our payments late, and an export does not say which they have. When what they show as owing
//! falls by exactly some of the payments that they lacked, they have caught up. Any other fall is taken as further
//! money, because that mistake cannot debit anyone too much; the part that may have been ours is kept as doubt.

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_store::imports::Tracked;

use crate::ledger::divide_into;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Standing {
    /// Before the accounts' unapplied credits, which are not on this invoice there.
    pub balance: Cents,
    /// The least that the accounts have shown as owing, plus what they had entered of payments that then failed.
    pub stated: Cents,
    /// What was taken off the balance to be safe, or would be for a failed payment that the accounts still count.
    pub doubted: Cents,
    /// The accounts have shown more money from elsewhere than the balance had room for. Once they also enter our
    /// payments and show nothing owing, no figure says so any more.
    pub is_overrun: bool,
    /// The balance with nothing taken off.
    most: Cents,
}

/// An invoice's payments here.
#[derive(Default)]
pub(super) struct Paid {
    pub by_then: Vec<Cents>,
    /// Dated after the export, so certainly not in it.
    pub later: Cents,
}

impl Paid {
    pub fn of(ours: &Tracked, as_at: Option<Date>) -> Self {
        let shares = || ours.shares.iter().filter(|share| !share.is_imported);
        let is_later = |day: Date| as_at.is_some_and(|as_at| day > as_at);
        Self {
            by_then: shares().filter(|share| !is_later(share.debit_date)).map(|share| share.cents).collect(),
            later: shares().filter(|share| is_later(share.debit_date)).map(|share| share.cents).sum(),
        }
    }
}

impl Standing {
    pub fn of(Tracked { invoice, stated, doubted, is_overrun, shares }: &Tracked) -> Self {
        let credits: Cents = shares.iter().filter(|share| share.is_imported).map(|share| share.cents).sum();
        let stated = stated.unwrap_or(invoice.amount_cents - invoice.credited_cents);
        let balance = invoice.balance() + credits;
        Self { balance, stated, doubted: *doubted, is_overrun: *is_overrun, most: balance + invoice.credited_cents }
    }

    /// Once the accounts have shown `owing`. The balance never rises, and is never more than that.
    pub fn following(self, owing: Cents, paid: &Paid) -> Self {
        // The accounts may rise as far as our own balance has, when a payment bounces or is refunded.
        let stated = self.stated.max(owing.min(self.balance));
        let fall = floor(stated - owing);
        let all_paid = paid.by_then.iter().copied().sum::<Cents>() + paid.later;
        let lacked = floor(stated - self.balance).min(all_paid);
        let may_be_ours = floor(lacked - paid.later);
        let is_ours =
            fall.is_positive() && (fall == may_be_ours || divide_into(&paid.by_then, all_paid - lacked, fall));

        let (balance, doubted) = if is_ours {
            (self.balance, self.doubted.min(floor(owing - self.balance)))
        } else {
            let doubted = self.doubted.max(may_be_ours.min(self.doubted + fall));
            (floor(self.balance - fall), floor(doubted - floor(fall - self.balance)))
        };
        // Our payments can explain a fall past the balance only if it leaves nothing owing.
        let over = fall - self.balance;
        let is_explained = || is_ours || (owing == Cents::ZERO && divide_into(&paid.by_then, over, Cents::ZERO));
        let is_overrun = self.is_overrun || (over.is_positive() && !is_explained());
        // The accounts count a payment that has failed here. Or they have other money of the same amount.
        let excess = floor(balance - owing);
        Self { balance: balance - excess, stated: stated.min(owing), doubted: doubted + excess, is_overrun, ..self }
    }

    /// Once an open-items report has left it out.
    pub fn unlisted(self) -> Self {
        Self { balance: Cents::ZERO, doubted: self.doubted + self.balance, ..self }
    }

    /// Once the owner has said that `owing` is right, and allows for our payments.
    pub fn confirmed(self, owing: Cents, paid: &Paid) -> Self {
        let restored = self.doubted.min(floor(owing - self.balance - paid.later)).min(self.most - self.balance);
        if restored == Cents::ZERO {
            return self;
        }
        let balance = self.balance + restored;
        let stated = self.stated.max(balance + paid.later);
        Self { balance, stated, doubted: self.doubted - restored, is_overrun: false, ..self }
    }
}

fn floor(cents: Cents) -> Cents {
    cents.max(Cents::ZERO)
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// An invoice of 1,000 with these payments, after the accounts have shown each of `owing`.
    fn after(payments: &[i64], owing: &[i64]) -> (i64, i64) {
        let paid = Paid { by_then: payments.iter().copied().map(Cents).collect(), later: Cents::ZERO };
        let start = Standing {
            balance: Cents(1_000 - payments.iter().sum::<i64>()),
            stated: Cents(1_000),
            doubted: Cents::ZERO,
            is_overrun: false,
            most: Cents(1_000),
        };
        let end = owing.iter().fold(start, |standing, &owing| standing.following(Cents(owing), &paid));
        (end.balance.0, end.doubted.0)
    }

    #[test]
    fn the_accounts_may_catch_up_in_any_order() {
        assert_eq!(after(&[100, 250, 30], &[750, 720, 620]), (620, 0));
        assert_eq!(after(&[100, 250, 30], &[870, 870, 1_000]), (620, 0));
    }

    #[test]
    fn a_payment_explains_one_fall_only() {
        assert_eq!(after(&[100, 250], &[900, 800]), (550, 100));
    }

    #[test]
    fn a_fall_that_may_hide_our_payment_is_taken_whole_and_doubted() {
        assert_eq!(after(&[100], &[600]), (500, 100));
        assert_eq!(after(&[500], &[200]), (0, 200));
        assert_eq!(after(&[100], &[600, 500]), (500, 0));
    }

    /// Transfers are odd and our payments are even and few, so that no transfer is the image of a payment.
    #[test]
    fn the_balance_is_never_more_than_is_truly_owed_and_confirming_makes_it_exact() {
        let mut random = StdRng::seed_from_u64(2027);
        for _ in 0..2_000 {
            let (mut truly, mut accounts, mut unentered) = (Cents(100_000), Cents(100_000), Vec::<Cents>::new());
            let (mut standing, mut paid) = (
                Standing { balance: truly, stated: truly, doubted: Cents::ZERO, is_overrun: false, most: truly },
                Paid::default(),
            );
            for _ in 0..6 {
                if random.random_bool(0.5) {
                    let payment = Cents(2 * random.random_range(1..2_000));
                    (truly, standing.balance) = (truly - payment, standing.balance - payment);
                    paid.by_then.push(payment);
                    unentered.push(payment);
                }
                let transfer = Cents(if random.random_bool(0.3) { 2 * random.random_range(0..2_000) + 1 } else { 0 });
                let entered: Cents = unentered.extract_if(.., |_| random.random_bool(0.5)).sum();
                (truly, accounts) = (truly - transfer, accounts - transfer - entered);
                standing = standing.following(accounts, &paid);
                assert!(
                    standing.balance <= truly && truly <= standing.balance + standing.doubted,
                    "{standing:?} for {truly}"
                );
            }
            let caught_up = standing.following(truly, &paid);
            assert_eq!(caught_up.confirmed(truly, &paid).balance, truly, "{standing:?}");
        }
    }
}
