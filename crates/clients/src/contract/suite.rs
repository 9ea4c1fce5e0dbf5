//! The suite's own payer and clock: creating the payer, moving time on, and cleaning up.

use anyhow::{Context, ensure};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use rand::distr::{Alphanumeric, SampleString};
use settlemate_connectors::pinch::{NewBankAccount, NewPayer, NewPayment, Payment, PaymentStatus, Pinch, PinchError};
use settlemate_domain::Cents;
use settlemate_domain::calendar::add_days;
use settlemate_domain::sensitive::BankNumber;

use crate::Finding;

pub(super) const AMOUNT: Cents = Cents(1_000);
/// No step at the bank should take longer.
const MOST_DAYS: usize = 14;

pub(super) struct Suite<'a> {
    pub pinch: &'a Pinch,
    pub payer_id: String,
    pub source_id: String,
    /// How far Pinch has been moved on.
    now: Timestamp,
    pub zone: TimeZone,
}

pub(super) fn new_nonce() -> String {
    format!("contract_{}", Alphanumeric.sample_string(&mut rand::rng(), 20))
}

impl<'a> Suite<'a> {
    pub async fn open(pinch: &'a Pinch) -> anyhow::Result<(Self, String)> {
        let now = if pinch.is_simulator() { pinch.simulator_now().await? } else { Timestamp::now() };
        let (first_name, email) = ("SettleMate contract suite".to_owned(), "contract@example.com".to_owned());
        let payer_id = pinch.create_payer(&NewPayer { first_name, last_name: None, email, mobile: None }).await?.id;
        let mut suite =
            Self { pinch, payer_id, source_id: String::new(), now, zone: TimeZone::get("Australia/Sydney")? };
        if let Err(error) = suite.save_account().await {
            drop(suite.clean_up().await);
            return Err(error);
        }
        Ok((suite, "A saved account is read back, and comes with an active agreement.".to_owned()))
    }

    async fn save_account(&mut self) -> anyhow::Result<()> {
        let (bsb, account_number) = (BankNumber::new("000000"), BankNumber::new("000000000"));
        let account = NewBankAccount { account_name: "Contract suite".to_owned(), bsb, account_number };
        self.source_id = self.pinch.add_bank_account(&self.payer_id, &account).await?.id;
        let found = self.pinch.sources_for(&self.payer_id, &account).await?;
        ensure!(
            found.iter().any(|source| source.id == self.source_id),
            "The account is not read back as it was saved."
        );
        ensure!(self.is_agreed().await?, "Saving an account made no active agreement.");
        Ok(())
    }

    pub fn tokens(&self) -> anyhow::Result<Finding> {
        Ok(match self.pinch.uses_tokens() {
            true => "The account was saved by its token.".into(),
            false => Finding::Skipped("PINCH_PUBLISHABLE_KEY is not set.".to_owned()),
        })
    }

    pub fn day(&self, days_ahead: i16) -> Date {
        add_days(self.zone.to_datetime(self.now).date(), days_ahead)
    }

    pub fn day_of(&self, payment: &Payment) -> Date {
        payment.transaction_date.day(&self.zone)
    }

    pub fn debit(&self, days_ahead: i16) -> NewPayment {
        NewPayment {
            payer_id: self.payer_id.clone(),
            source_id: self.source_id.clone(),
            amount: AMOUNT,
            description: "Contract suite".to_owned(),
            nonce: new_nonce(),
            date: Some(self.day(days_ahead)),
        }
    }

    pub async fn next_day(&mut self) -> anyhow::Result<()> {
        self.now += SignedDuration::from_hours(24);
        Ok(self.pinch.travel_to(self.now).await?)
    }

    /// Moves on a day at a time until `look` finds something.
    pub async fn wait_for<T>(
        &mut self,
        what: &str,
        look: impl AsyncFn(&Pinch) -> anyhow::Result<Option<T>>,
    ) -> anyhow::Result<T> {
        for _ in 0..MOST_DAYS {
            if let Some(found) = look(self.pinch).await? {
                return Ok(found);
            }
            self.next_day().await?;
        }
        look(self.pinch).await?.with_context(|| format!("{MOST_DAYS} days of time travel passed without {what}."))
    }

    pub async fn waiting(&self) -> anyhow::Result<Vec<Payment>> {
        let mut payments = self.pinch.payer_payments(&self.payer_id).await?;
        payments.retain(|payment| payment.status == PaymentStatus::Scheduled);
        Ok(payments)
    }

    async fn is_agreed(&self) -> anyhow::Result<bool> {
        Ok(self.pinch.payer(&self.payer_id).await?.active_agreements().next().is_some())
    }

    pub async fn withdrawing(&self) -> anyhow::Result<Finding> {
        let (pinch, payer_id) = (self.pinch, &self.payer_id);
        for agreement in pinch.payer(payer_id).await?.active_agreements() {
            pinch.cancel_agreement(&agreement.id).await?;
        }
        ensure!(!self.is_agreed().await?, "A cancelled agreement still reads as active.");
        pinch.make_agreement(payer_id).await?;
        ensure!(self.is_agreed().await?, "A new agreement did not become active.");
        pinch.delete_source(payer_id, &self.source_id).await?;
        ensure!(pinch.payer(payer_id).await?.sources.is_empty(), "A deleted account is still listed.");
        Ok("An agreement can be cancelled and made again, and an account removed.".into())
    }

    pub async fn clean_up(&self) -> anyhow::Result<Finding> {
        for payment in self.waiting().await? {
            self.pinch.delete_payment(&payment.id).await?;
        }
        self.pinch.delete_payer(&self.payer_id).await?;
        let is_gone = matches!(self.pinch.payer(&self.payer_id).await, Err(PinchError::NotFound { .. }));
        ensure!(is_gone, "The payer {} is still there. Delete it in Pinch.", self.payer_id);
        Ok("The suite's payer and its waiting debits are gone.".into())
    }
}
