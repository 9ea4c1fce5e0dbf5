//! What we assume of debits at the bank, tried by moving the sandbox on in time.

use anyhow::{Context, ensure};
use settlemate_connectors::pinch::{NewPayment, NewRefund, Payment, PaymentStatus, Pinch, PinchError, RefundStatus};
use settlemate_domain::Cents;
use settlemate_domain::words::counted;

use super::suite::{AMOUNT, Suite, new_nonce};
use crate::Finding;

/// How much longer than expected to watch for a re-attempt.
const EXTRA_DAYS: i64 = 14;

impl Suite<'_> {
    async fn wait_until(&mut self, id: &str, status: PaymentStatus) -> anyhow::Result<Payment> {
        let look = async |pinch: &Pinch| Ok(Some(pinch.payment(id).await?).filter(|payment| payment.status == status));
        self.wait_for(&format!("a debit reading as {status:?}"), look).await
    }

    pub async fn collecting(&mut self) -> anyhow::Result<(Payment, String)> {
        let id = self.pinch.create_payment(&self.debit(0)).await?.id;
        let has_gone =
            async |pinch: &Pinch| Ok((pinch.payment(&id).await?.status != PaymentStatus::Scheduled).then_some(()));
        self.wait_for("a debit going to the bank", has_gone).await?;
        let was_refused = matches!(self.pinch.delete_payment(&id).await, Err(PinchError::Rejected { .. }));
        ensure!(was_refused, "Deleting a debit that had gone to the bank was not refused.");
        let settled = self.wait_until(&id, PaymentStatus::Settled).await?;
        Ok((settled, "A debit goes to the bank, can then not be cancelled, and is paid out.".to_owned()))
    }

    pub async fn events(&self, collected: &Payment) -> anyhow::Result<Finding> {
        for summary in self.pinch.events("bank-results", self.day_of(collected)).await? {
            if self.pinch.event(&summary.id).await?.payment_ids.contains(&collected.id) {
                return Ok("The bank's result is listed, and names its debit.".into());
            }
        }
        anyhow::bail!("No bank-results event names the debit.")
    }

    pub async fn payouts(&self, collected: &Payment) -> anyhow::Result<Finding> {
        let first_day = self.day_of(collected);
        for listed in self.pinch.transfers().await?.iter().filter(|it| it.date.day(&self.zone) >= first_day) {
            let items = self.pinch.transfer_items(&listed.id).await?;
            let Some(ours) = items.iter().find(|item| item.id.as_ref() == Some(&collected.id)) else { continue };
            ensure!(ours.kind == "Settlement", "The debit's line in its payout is a {}.", ours.kind);
            ensure!(ours.gross == AMOUNT && ours.total == ours.gross - ours.fees, "The debit's line does not add up.");
            let payout = self.pinch.transfer(&listed.id).await?;
            let total: Cents = payout.summary.iter().map(|group| group.total).sum();
            ensure!(total == payout.amount, "A payout of {} has a summary of {total}.", payout.amount);
            return Ok(format!("A payout lists the debit less its fee of {}, and adds up.", ours.fees).into());
        }
        anyhow::bail!("No payout lists the debit.")
    }

    pub async fn refunds(&mut self, collected: &Payment) -> anyhow::Result<Finding> {
        let (pinch, payment_id) = (self.pinch, collected.id.clone());
        let refund =
            NewRefund { payment_id, amount: Cents(400), reason: "Contract suite".to_owned(), nonce: new_nonce() };
        let (first, second) = (pinch.create_refund(&refund).await?, pinch.create_refund(&refund).await?);
        ensure!(first.id == second.id, "One nonce made two refunds.");
        ensure!(pinch.refund_by_nonce(&refund.nonce).await?.is_some(), "A nonce did not find its refund.");
        let look = async |pinch: &Pinch| {
            Ok(Some(pinch.refund(&first.id).await?).filter(|it| it.status == RefundStatus::Completed))
        };
        let completed = self.wait_for("the refund being completed", look).await?;
        ensure!(completed.payment_id == Some(refund.payment_id), "A refund does not name its payment.");
        Ok("A part refund that is sent twice is made once, and completes.".into())
    }

    /// Gives two debits that have bounced.
    pub async fn bounces(&mut self) -> anyhow::Result<([Payment; 2], String)> {
        let failing = || NewPayment { description: "Contract suite #insufficient-funds".to_owned(), ..self.debit(0) };
        let (one, other) = (self.pinch.create_payment(&failing()).await?, self.pinch.create_payment(&failing()).await?);
        let one = self.wait_until(&one.id, PaymentStatus::Dishonoured).await?;
        let code = &one.dishonour.as_ref().context("A bounce has no reason.")?.code;
        ensure!(code == "insufficient-funds", "A bounce for insufficient funds reads as {code}.");
        let other = self.wait_until(&other.id, PaymentStatus::Dishonoured).await?;
        Ok(([one, other], "A debit that fails reads as dishonoured, with its reason.".to_owned()))
    }

    /// One debit is left alone, and the other is deleted as SettleMate would once it was not owed.
    pub async fn reattempts(&mut self, [left, deleted]: &[Payment; 2], retry_days: i64) -> anyhow::Result<Finding> {
        drop(self.pinch.delete_payment(&deleted.id).await);
        let mut retried_after: Option<i64> = None;
        for days in 1..=retry_days + EXTRA_DAYS {
            self.next_day().await?;
            if self.pinch.payment(&left.id).await?.attempts > left.attempts {
                retried_after = Some(days);
                break;
            }
        }
        let Some(days) = retried_after else { return Ok("Pinch did not try a bounced debit again.".into()) };
        let after = counted(days, "day");
        ensure!(
            days <= retry_days,
            "Pinch tried a bounced debit again after {after}, and Settings allows for {retry_days}.\nRaise that setting."
        );
        let was_retried = self.pinch.payment(&deleted.id).await.is_ok_and(|it| it.attempts > deleted.attempts);
        let deleting = if was_retried { "does not stop that" } else { "stops that" };
        Ok(format!("Pinch tries a bounced debit again after {after}, within your setting. Deleting it {deleting}.")
            .into())
    }
}
