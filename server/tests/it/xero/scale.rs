//! Xero's limits on calls, for a business with many invoices.

use settlemate_store::CommitPoint;

use crate::support::{World, setting};

on_both_databases!(a_day_of_many_invoices_stays_inside_the_free_tier);

/// `SETTLEMATE_TEST_INVOICES` sets how many.
async fn a_day_of_many_invoices_stays_inside_the_free_tier(world: &mut World) {
    let count = setting("SETTLEMATE_TEST_INVOICES", 2_000) as i64;
    let contacts = Vec::from_iter((0..count / 10).map(|index| world.xero_contact(&format!("Customer {index}"))));
    let bill = |index: i64| world.xero_bill(&contacts[index as usize / 10], &format!("INV-{index}"), 10_000 + index);
    let invoices = Vec::from_iter((0..count).map(bill));
    let owner = world.connect_xero().await;
    world.confirm_xero(&owner, &[]).await;
    world.skip(jiff::SignedDuration::from_mins(31)).await;
    let _ = world.crashing(Some((3, CommitPoint::After)), world.engine.run_due_jobs()).await;
    world.restart().await;
    for half_hour in 0..48 {
        world.xero_pay(&invoices[half_hour * 7], 100);
        world.wait_minutes(30).await;
    }
    world.poll_xero().await;
    assert_eq!(world.total_owing().await, count * 10_000 + count * (count - 1) / 2 - 4_800);
    world.assert_agrees_with_xero().await;
    let (answered, limited) = world.simulator.xero_calls();
    println!("{answered} calls");
    assert!(answered < 500 && limited == 0, "{answered} calls, and {limited} over a limit");
}
