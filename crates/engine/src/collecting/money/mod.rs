//! One money call: decide and hold, call Pinch, settle, and resolve whatever is left unknown.

mod approval_request;
mod hold;
mod instruction;
mod lost;
mod order;
mod overlap;
mod recheck;
mod repeat;
mod replace;
mod resolve;
mod send;
mod settle;

use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub(crate) use approval_request::{decide, usable_approval};
pub(crate) use instruction::{Instruction, Override};
use jiff::civil::Date;
pub(crate) use order::{Order, Receipt};
pub(crate) use resolve::stop_sending;
pub(crate) use settle::Found;
use settlemate_domain::books::PaymentState;
use settlemate_domain::id::{CustomerId, RequestId};
use settlemate_domain::{Decline, DeclineReason};
use settlemate_store::{Step, Tx};

use self::hold::{Held, HoldContext};
use self::order::Target;
use super::Collecting;
use crate::Result;
use crate::attempt::Attempt;
use crate::operation::Operation;

/// How long a repeat waits for the first request to get its answer.
const REPEAT_WAIT: Duration = Duration::from_secs(15);
const REPEAT_POLL: Duration = Duration::from_millis(50);

const JUST_CHANGED: &str = "This account has just changed in the business's records, so it may have been paid and I \
                            can't debit it yet. Please try again in a few minutes.";

/// A tool that debits.
pub(crate) trait MoneyTool: Operation {
    fn instruction(&self, today: Date) -> Result<Instruction<'_>>;
}

impl Collecting {
    pub(crate) async fn collect<Op: MoneyTool>(
        &self,
        attempt: &Attempt,
        input: Op,
        overrides: Override,
    ) -> Result<Receipt> {
        let mut lost: Result<Option<lost::Lost>> = Ok(None);
        if self.was_restored.load(Ordering::Relaxed)
            && let Ok(instruction) = input.instruction(self.store.clock().today())
        {
            lost = Box::pin(self.find_lost(&attempt.actor, &instruction)).await;
        }
        let context = HoldContext { pinch: self.pinch().map(drop), arguments: input.to_json(), overrides, lost };
        let call = Arc::new((input, context));
        // With linked accounts, a request that would be allowed is undone, and decided again once they have been read.
        // So one that is declined anyway costs no call to them.
        let to_read: Arc<OnceLock<CustomerId>> = Arc::default();
        let (noted, is_dry_run) = (to_read.clone(), attempt.dry_run.is_some());
        let first = async move |tx: &mut Tx, attempt: &mut Attempt, call: &Arc<(Op, HoldContext)>| {
            let decided = hold::decide_and_hold(tx, attempt, &call.0.instruction(tx.today())?, &call.1).await?;
            if let (Ok(Held::New(order, _)), true) = (&decided, tx.snapshot().business.is_linked && !is_dry_run) {
                noted.get_or_init(|| order.request.customer_id.clone());
                attempt.dry_run = Some(Arc::default());
            }
            Ok(decided)
        };
        let decided = match (attempt.commit(&self.store, call.clone(), first).await, to_read.get()) {
            (Err(_), Some(customer_id)) => Box::pin(self.read_and_decide(attempt, call, customer_id)).await,
            (decided, _) => decided,
        };
        self.complete_request(decided??).await
    }

    async fn read_and_decide<Op: MoneyTool>(
        &self,
        attempt: &Attempt,
        call: Arc<(Op, HoldContext)>,
        customer_id: &CustomerId,
    ) -> Result<Result<Held>> {
        let is_current = self.accounting.read_before_debit(customer_id).await?;
        let decide = async move |tx: &mut Tx, attempt: &mut Attempt, call: &Arc<(Op, HoldContext)>| {
            let instruction = call.0.instruction(tx.today())?;
            if !is_current {
                attempt.customer(tx, instruction.payer_id).await?;
                return Err(
                    Decline::new(DeclineReason::StaleBooks, instruction.requested.kind.tool(), JUST_CHANGED).into()
                );
            }
            hold::decide_and_hold(tx, attempt, &instruction, &call.1).await
        };
        attempt.commit(&self.store, call, decide).await
    }

    pub(crate) async fn repeat_request(&self, request_id: &RequestId) -> Result<Receipt> {
        let order = Order::load(&mut self.store.read().await?, request_id).await?;
        self.complete_request(Held::Repeat(order)).await
    }

    async fn complete_request(&self, held: Held) -> Result<Receipt> {
        let (order, is_repeat) = match held {
            Held::New(order, target) => (self.execute(order, &target).await?, false),
            Held::Repeat(order) => (self.wait_for(order).await?, true),
        };
        match order.failure() {
            Some(error) if is_repeat => Err(error.repeated().into()),
            Some(error) => Err(error.into()),
            None => Ok(Receipt { order, is_repeat }),
        }
    }

    async fn execute(&self, order: Order, target: &Target) -> Result<Order> {
        let mut order = if target.is_shared { self.check_external_debits(order).await? } else { order };
        if order.request.step == Step::Replacing {
            order = self.delete_replaced(order).await?;
        }
        if order.request.step == Step::Sending {
            order = self.send(order, target).await?;
        }
        // Restore replaced debits now, not in their job, so that they are in place when the caller hears of the
        // failure.
        for request_id in order.restored_request_ids() {
            let _ = Box::pin(self.resolve_request(&request_id)).await;
        }
        Ok(order)
    }

    async fn wait_for(&self, mut order: Order) -> Result<Order> {
        let deadline = tokio::time::Instant::now() + REPEAT_WAIT;
        // Check the step too: a debit that is being replaced is also held, but its own request has had its answer.
        let is_in_hand = |order: &Order| order.request.step.is_unresolved() && order.is_all(PaymentState::Held);
        while is_in_hand(&order) && tokio::time::Instant::now() < deadline {
            tokio::time::sleep(REPEAT_POLL).await;
            order = Order::load(&mut self.store.read().await?, &order.request.id).await?;
        }
        Ok(order)
    }
}
