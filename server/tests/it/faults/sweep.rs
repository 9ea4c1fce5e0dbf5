//! Crashes the server before and after every commit of each money flow in turn, its jobs' commits included.

use settlemate_domain::Tool;
use settlemate_store::CommitPoint;

use super::acts::{Act, Amount, Collect};
use super::model::{Habit, is_live};
use super::run::Run;
use crate::support::*;

const DEBT: i64 = 60_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flow {
    Charge,
    ChargeWithNoKey,
    Realtime,
    Replace,
    /// Pinch refuses the new debit, and the old one is put back.
    FailToReplace,
    Plan,
    CancelPlan,
    CancelDebit,
    CreateInvoice,
    Refund,
    /// It halves a debit.
    PayByCard,
    /// It lowers a debit.
    Import,
}

macro_rules! sweeps {
    ($($test:ident: $flow:ident),+ $(,)?) => {
        sweeps!(@on sqlite, Sqlite, $($test: $flow),+);
        sweeps!(@on postgres, Postgres, $($test: $flow),+);
    };
    (@on $module:ident, $backend:ident, $($test:ident: $flow:ident),+) => {
        mod $module {
            $(
                #[tokio::test]
                async fn $test() {
                    Box::pin(super::sweep(super::Backend::$backend, super::Flow::$flow)).await;
                }
            )+
        }
    };
}

sweeps!(
    a_charge: Charge,
    a_charge_with_no_key: ChargeWithNoKey,
    a_realtime_charge: Realtime,
    replacing_a_debit: Replace,
    failing_to_replace_a_debit: FailToReplace,
    a_plan: Plan,
    cancelling_a_plan: CancelPlan,
    cancelling_a_debit: CancelDebit,
    an_agents_invoice: CreateInvoice,
    a_refund: Refund,
    a_card_payment: PayByCard,
    an_import: Import,
);

async fn sweep(backend: Backend, flow: Flow) {
    let mut run = Run::on(backend).await;
    let mailbox = if flow == Flow::PayByCard { Some(run.world.connect_messaging().await) } else { None };
    run.add_agent(DEBT, 1_000 * DEBT, 1_000 * DEBT).await;
    let mut crashes: Vec<(usize, (u32, CommitPoint))> = Vec::new();
    'commits: for commit in 0.. {
        for point in [CommitPoint::Before, CommitPoint::After] {
            let habit = match flow {
                Flow::Import => Habit::Imported,
                Flow::Refund => Habit::Refunded,
                _ => Habit::Plain,
            };
            let is_realtime = matches!(flow, Flow::Realtime | Flow::Refund);
            let customer = run.add_customer(habit, DEBT, is_realtime, mailbox.as_ref()).await;
            let act = prepare(&run, flow, customer).await;
            let whole_flow = async {
                run.perform(act).await;
                run.run_jobs().await;
            };
            run.round(Some((commit, point)), whole_flow).await;
            if !run.world.has_crashed() {
                break 'commits;
            }
            run.recover(None).await;
            run.world.simulator.clear_faults();
            crashes.push((customer, (commit, point)));
        }
    }
    println!("{flow:?}: {} crashes", crashes.len());
    assert!(crashes.len() >= 4, "every flow commits at least twice");

    run.calm_down().await;
    for (customer, crash) in crashes {
        let live: Vec<i64> = debits(&run, customer).iter().map(|debit| debit.amount.0).collect();
        let refunds = run.world.simulator.refunds();
        let refunded =
            refunds.iter().filter(|refund| debits(&run, customer).iter().any(|it| it.id == refund.payment_id));
        assert_eq!(refunded.count(), usize::from(flow == Flow::Refund), "{crash:?}");
        let expected: &[&[i64]] = match flow {
            Flow::Charge | Flow::ChargeWithNoKey | Flow::Realtime | Flow::Replace | Flow::Refund => &[&[DEBT]],
            Flow::CreateInvoice => &[&[DEBT / 2]],
            // The refusal is used up by one send, so after a crash the next may get through.
            Flow::FailToReplace => &[&[DEBT / 2], &[DEBT]],
            // A subscription is never sent twice, so one that may have been sent is given up.
            Flow::Plan if crash == (1, CommitPoint::After) => &[&[]],
            Flow::Plan | Flow::PayByCard => &[&[DEBT / 2, DEBT / 2]],
            Flow::CancelPlan | Flow::CancelDebit => &[&[]],
            Flow::Import => &[&[DEBT - 101]],
        };
        assert!(expected.contains(&live.as_slice()), "{crash:?} left {live:?}");
    }
    run.finish().await;
}

fn debits(run: &Run, customer: usize) -> Vec<settlemate_simulator::PaymentRecord> {
    let mut debits = run.world.simulator.payments();
    debits.retain(|debit| debit.payer_id == run.model.borrow().customers[customer].pinch_id && is_live(debit));
    debits
}

/// Does what comes before the flow, and returns the act that starts it.
async fn prepare(run: &Run, flow: Flow, customer: usize) -> Act {
    let collect = |tool: Tool, cents: i64| {
        Act::Collect(Collect {
            agent: Some(0),
            customer,
            tool,
            amount: Amount::Cents(cents),
            days_ahead: 7,
            instalments: if tool == Tool::CreatePaymentPlan { 2 } else { 1 },
            fate: "",
            has_key: flow != Flow::ChargeWithNoKey,
            copies: 1,
        })
    };
    let before = match flow {
        Flow::Replace | Flow::FailToReplace | Flow::CancelDebit => vec![collect(Tool::SchedulePayment, DEBT / 2)],
        Flow::CancelPlan => vec![collect(Tool::CreatePaymentPlan, DEBT)],
        Flow::Refund => vec![collect(Tool::ChargeNow, DEBT)],
        Flow::PayByCard => vec![collect(Tool::SchedulePayment, DEBT)],
        Flow::Import => vec![run.accounts(), collect(Tool::SchedulePayment, DEBT)],
        _ => Vec::new(),
    };
    for act in before {
        run.perform(act).await;
    }
    run.run_jobs().await;
    if flow == Flow::FailToReplace {
        run.world.simulator.inject(Fault::post("payments", Effect::Status(400)).exact());
    }
    let pinch_id = || debits(run, customer)[0].id.clone();
    match flow {
        Flow::Charge | Flow::ChargeWithNoKey | Flow::Realtime | Flow::Replace | Flow::FailToReplace => {
            collect(Tool::ChargeNow, DEBT)
        }
        Flow::Plan => collect(Tool::CreatePaymentPlan, DEBT),
        Flow::CreateInvoice => collect(Tool::CreateInvoice, DEBT / 2),
        Flow::CancelPlan => Act::CancelPlan { agent: 0, customer },
        Flow::CancelDebit => Act::CancelDebit { pinch_id: pinch_id() },
        Flow::Refund => Act::Refund { pinch_id: pinch_id(), cents: DEBT / 2, reopens: false, number: customer },
        Flow::PayByCard => Act::PayByCard { customer, cents: DEBT / 2, comes_back: true },
        Flow::Import => {
            run.model.borrow_mut().customers[customer].transferred_in_accounts = 101;
            run.accounts()
        }
    }
}
