//! What we assume of debits that have not yet gone to the bank.

use anyhow::{Context, bail, ensure};
use jiff::tz::TimeZone;
use settlemate_connectors::pinch::{
    Metadata, NewInstalment, NewPaymentLink, NewPlan, NewSubscription, Payment, PaymentChange, PaymentMethod,
    PaymentStatus, PinchError,
};
use settlemate_domain::Cents;

use super::suite::{AMOUNT, Suite, new_nonce};
use crate::Finding;

/// In days. It is later than the suite travels, however often it has been run on one sandbox this year.
const AHEAD: i16 = 300;
const LOWERED: Cents = Cents(600);

impl Suite<'_> {
    pub async fn dates(&self) -> anyhow::Result<Finding> {
        let dated = self.pinch.create_payment(&self.debit(AHEAD)).await?.transaction_date;
        for zone in ["Australia/Sydney", "Australia/Brisbane", "Australia/Adelaide", "Australia/Perth"] {
            let day = dated.day(&TimeZone::get(zone)?);
            ensure!(day == self.day(AHEAD), "A debit for {} reads as {day} in {zone}.", self.day(AHEAD));
        }
        Ok("A debit reads as its own day, from Sydney to Perth.".into())
    }

    pub async fn nonces(&self) -> anyhow::Result<Finding> {
        let (pinch, debit) = (self.pinch, self.debit(AHEAD));
        ensure!(pinch.payment_by_nonce(&debit.nonce).await?.is_none(), "A new nonce found a payment.");
        let (first, second) = (pinch.create_payment(&debit).await?, pinch.create_payment(&debit).await?);
        ensure!(first.id == second.id, "One nonce made two debits.");
        let found = pinch.payment_by_nonce(&debit.nonce).await?;
        ensure!(found.is_some_and(|it| it.id == first.id), "A nonce did not find its debit.");
        Ok("A debit that is sent twice is made once, and is found by its nonce.".into())
    }

    async fn lower(&self, debit: &Payment) -> anyhow::Result<Payment> {
        let (payer_id, source_id) = (self.payer_id.clone(), self.source_id.clone());
        let change = PaymentChange {
            payer_id,
            source_id,
            amount: LOWERED,
            description: "Lowered".into(),
            date: self.day_of(debit),
        };
        self.pinch.update_payment(&debit.id, &change).await?;
        let lowered = self.pinch.payment(&debit.id).await?;
        ensure!(lowered.amount == LOWERED, "A debit that was lowered to {LOWERED} reads as {}.", lowered.amount);
        Ok(lowered)
    }

    async fn cancel(&self, id: &str) -> anyhow::Result<()> {
        self.pinch.delete_payment(id).await?;
        match self.pinch.payment(id).await {
            Err(PinchError::NotFound { .. }) | Ok(Payment { status: PaymentStatus::Cancelled, .. }) => Ok(()),
            Ok(payment) => bail!("A deleted debit reads as {:?}.", payment.status),
            Err(error) => Err(error.into()),
        }
    }

    pub async fn lowering(&self) -> anyhow::Result<Finding> {
        self.lower(&self.pinch.create_payment(&self.debit(AHEAD)).await?).await?;
        Ok("A waiting debit can be lowered, and keeps its id.".into())
    }

    pub async fn cancelling(&self) -> anyhow::Result<Finding> {
        self.cancel(&self.pinch.create_payment(&self.debit(AHEAD)).await?.id).await?;
        Ok("A waiting debit can be deleted, and then reads as gone.".into())
    }

    async fn instalments(&self, subscription_id: &str) -> anyhow::Result<Vec<Payment>> {
        let mut instalments = self.waiting().await?;
        instalments.retain(|payment| payment.subscription_id.as_deref() == Some(subscription_id));
        instalments.sort_by_key(|payment| self.day_of(payment));
        Ok(instalments)
    }

    pub async fn plans(&self) -> anyhow::Result<Finding> {
        let (pinch, name, offsets) = (self.pinch, new_nonce(), [0_i16, 7, 14]);
        let instalment = |days: i16| NewInstalment {
            amount: AMOUNT,
            days_after_start: days.into(),
            description: "Instalment".to_owned(),
        };
        let plan_id =
            pinch.create_plan(&NewPlan { name: name.clone(), instalments: offsets.map(instalment).into() }).await?;
        let (payer_id, source_id) = (self.payer_id.clone(), self.source_id.clone());
        let subscription = NewSubscription { plan_id, payer_id, source_id, start_date: self.day(AHEAD) };
        let id = pinch.create_subscription(&subscription).await?.id;
        let listed = pinch.payer_subscriptions(&self.payer_id).await?;
        ensure!(listed.iter().any(|it| it.plan_name.as_ref() == Some(&name)), "A plan is not listed by its name.");

        let instalments = self.instalments(&id).await?;
        let days = instalments.iter().map(|payment| self.day_of(payment));
        ensure!(days.eq(offsets.map(|days| self.day(AHEAD + days))), "A plan's instalments are not on their days.");
        let (first, last) = instalments.first().zip(instalments.last()).context("A plan has no instalments.")?;
        ensure!(self.lower(first).await?.subscription_id.as_ref() == Some(&id), "A lowered instalment left its plan.");
        self.cancel(&last.id).await?;
        ensure!(self.instalments(&id).await?.len() == 2, "Deleting one instalment changed the others.");
        pinch.delete_subscription(&id).await?;
        ensure!(self.instalments(&id).await?.is_empty(), "A cancelled plan still has instalments waiting.");
        Ok("Instalments fall on their days. One can be lowered or deleted, and the rest cancelled.".into())
    }

    pub async fn links(&self) -> anyhow::Result<Finding> {
        let link = NewPaymentLink {
            payer_id: self.payer_id.clone(),
            amount: AMOUNT,
            description: "Contract suite".to_owned(),
            methods: vec![PaymentMethod::CreditCard],
            return_url: "https://example.com/".to_owned(),
            expires_at: None,
            metadata: Metadata::default(),
        };
        self.pinch.delete_payment_link(&self.pinch.create_payment_link(&link).await?.id).await?;
        Ok("A link can be made and deleted.".into())
    }
}
