//! Confirming a link, and the choices that go with it.

use settlemate_connectors::accounting::AccountingSystem;
use settlemate_domain::accounting::{AccountClass, ChartAccount, LinkState, PostingAccounts};
use settlemate_domain::books::AlertKind;
use settlemate_domain::business::Business;
use settlemate_domain::{Error, input};
use settlemate_store::{JobKind, Tx};

use super::connection::Connection;
use super::sync::Round;
use super::{Accounting, Step, comparing, identity};
use crate::attempt::{Access, Attempt};
use crate::operation::Operation;
use crate::{Result, ledger};

const CLEARING: &str = "SettleMate Clearing";
const FEES: &str = "SettleMate Payment Fees";
const REFUNDS: &str = "SettleMate Refunds";
/// How the name that Pinch's own link gives its clearing account begins.
const PINCHS_CLEARING: &str = "Pinch Payments Clearing";
const AUTO_DEBIT: &str = "Pinch's own link to Xero is on. If its \"Monitor for auto-debit\" is on too, it can debit an \
                          invoice that SettleMate is collecting. Turn that off in Pinch.";

fn named(chart: &[ChartAccount], start: &str) -> Option<ChartAccount> {
    chart.iter().find(|account| account.name.to_lowercase().starts_with(&start.to_lowercase())).cloned()
}

/// The accounts to offer at first, and whether Pinch's own link seems to be on. A bank is offered only if there is no
/// other that it could be.
pub(super) fn suggest(chart: &[ChartAccount]) -> (PostingAccounts, bool) {
    let of_class = |class: AccountClass| Vec::from_iter(chart.iter().filter(|it| it.class == class).cloned());
    let (mut banks, expenses, revenue) =
        (of_class(AccountClass::Bank), of_class(AccountClass::Expense), of_class(AccountClass::Revenue));
    let pinchs = named(chart, PINCHS_CLEARING);
    let clearing = pinchs.clone().or_else(|| named(&banks, CLEARING));
    banks.retain(|bank| !bank.name.to_lowercase().contains("clearing"));
    let accounts = PostingAccounts {
        clearing,
        bank: banks.pop().filter(|_| banks.is_empty()),
        fees: named(&expenses, FEES).or_else(|| named(&expenses, "Bank Fees")),
        refunds: named(&revenue, REFUNDS).or_else(|| named(&revenue, "Sales")),
    };
    (accounts, pinchs.is_some())
}

input! {
    /// Link the organisation that was previewed, or change the choices of a link.
    pub struct ConfirmLink {
        /// Each of these three is made, if it is left out.
        pub clearing_id: Option<String>,
        pub fees_id: Option<String>,
        pub refunds_id: Option<String>,
        pub bank_id: Option<String>,
        /// Whether Pinch's own link to Xero is on.
        pub pinch_posts: bool,
        /// Whether agents and the voice service may see what comes from Xero.
        pub shares_with_agents: bool,
        /// Whether to post what Pinch collected and paid out before the link, where Xero lacks it.
        #[serde(default)]
        pub posts_earlier: bool,
    }
}

impl Operation for ConfirmLink {
    type Area = Accounting;
    type Output = ();
    const ACCESS: Access = Access::Owner("admin_confirm_link");

    async fn run(self, accounting: &Accounting, attempt: &Attempt) -> Result<()> {
        let confirm = async |tx: &mut Tx, attempt: &mut Attempt, choices: &Self| {
            let mut connection = Connection::load(tx).await?;
            if connection.state < LinkState::Previewing {
                return Err(Error::conflict("Xero has to be connected and read first.").into());
            }
            attempt.note("name", connection.organisation.as_ref().map_or("", |it| &it.name));
            (connection.accounts, connection.pinch_posts) = (choices.accounts(&connection.chart)?, choices.pinch_posts);
            link(tx, &mut connection, choices.shares_with_agents, choices.posts_earlier).await?;
            connection.epoch += 1;
            connection.save(tx).await
        };
        attempt.commit(&accounting.store, self, confirm).await?;
        accounting.sync_briefly().await;
        Ok(())
    }
}

impl ConfirmLink {
    fn accounts(&self, chart: &[ChartAccount]) -> Result<PostingAccounts> {
        let find = |field: &str, id: &Option<String>, classes: &[AccountClass]| {
            let found = chart.iter().find(|it| Some(&it.id) == id.as_ref() && classes.contains(&it.class)).cloned();
            let is_needed =
                id.is_some() || (field == "bankId" && !self.pinch_posts) || (field == "clearingId" && self.pinch_posts);
            match found {
                None if id.is_some() => Err(Error::invalid_field(field, "is not an account that can be used for this")),
                None if is_needed => Err(Error::invalid_field(field, "is required")),
                found => Ok(found),
            }
        };
        // A transfer can be made only from a bank account, but with Pinch's link on we make none.
        let clearing: &[AccountClass] =
            if self.pinch_posts { &[AccountClass::Bank, AccountClass::TakesPayments] } else { &[AccountClass::Bank] };
        if self.bank_id.is_some() && self.bank_id == self.clearing_id {
            return Err(Error::invalid_field("clearingId", "cannot be the bank account that payouts go to").into());
        }
        Ok(PostingAccounts {
            clearing: find("clearingId", &self.clearing_id, clearing)?,
            bank: find("bankId", &self.bank_id, &[AccountClass::Bank])?,
            fees: find("feesId", &self.fees_id, &[AccountClass::Expense])?,
            refunds: find("refundsId", &self.refunds_id, &[AccountClass::Revenue])?,
        })
    }
}

/// Puts a link's choices in force, and begins it if it is new. The caller saves the connection.
pub(super) async fn link(tx: &mut Tx, connection: &mut Connection, shares: bool, posts_earlier: bool) -> Result<()> {
    let business = Business { is_linked: true, withholds_from_agents: !shares, ..tx.snapshot().business.clone() };
    tx.save_business(&business).await?;
    if connection.pinch_posts {
        ledger::alert(tx, AlertKind::AccountingLink, "auto-debit", None, AUTO_DEBIT.to_owned()).await?;
    } else {
        tx.clear_alert(AlertKind::AccountingLink, "auto-debit").await?;
    }
    for kind in [JobKind::SyncAccounts, JobKind::CheckDebits] {
        tx.enqueue_now(kind, "").await?;
    }
    if connection.is_linked() {
        return Ok(tx.queue_differing().await?);
    }
    connection.state = LinkState::Linked;
    tx.mark_earlier(posts_earlier).await?;
    tx.queue_everyone().await?;
    // Those with a debit waiting are taken in at once, so that the confirmation names each debit that is stopped.
    let debited = tx.contacts_being_debited().await?;
    let customers = identity::identify_some(tx, &Vec::from_iter(debited.iter().map(String::as_str))).await?;
    comparing::compare(tx, connection, &Vec::from_iter(&customers)).await.map(drop)
}

impl<System: AccountingSystem> Round<'_, System> {
    /// Makes the accounts that the owner left to be made. The chart is read first, in case an earlier try worked.
    pub(super) async fn make_accounts(&mut self) -> Step<()> {
        let PostingAccounts { clearing, fees, refunds, .. } = self.connection.accounts.clone();
        if clearing.is_some() && fees.is_some() && refunds.is_some() {
            return Ok(());
        }
        let mut chart = self.system.chart().await?;
        let mut accounts = [clearing, fees, refunds];
        let wanted = [(CLEARING, AccountClass::Bank), (FEES, AccountClass::Expense), (REFUNDS, AccountClass::Revenue)];
        for (account, (name, class)) in accounts.iter_mut().zip(wanted) {
            if account.is_none() {
                *account = Some(match named(&chart, name).filter(|found| found.class == class) {
                    Some(found) => found,
                    None => chart.push_mut(self.system.add_account(name, class).await?).clone(),
                });
            }
        }
        self.commit(async move |_: &mut Tx, connection: &mut Connection| {
            let [clearing, fees, refunds] = accounts.clone();
            connection.accounts = PostingAccounts { clearing, fees, refunds, bank: connection.accounts.bank.take() };
            connection.chart.clone_from(&chart);
            Ok(())
        })
        .await
    }
}
