//! Commands for reconciliation, and for pulling in the payers and accounts that Pinch already has.

use settlemate_domain::Error;
use settlemate_domain::books::Payout;
use settlemate_domain::words::counted;
use settlemate_engine::Result;
use settlemate_engine::books::customers::ShowCustomer;
use settlemate_engine::books::reconciling::kept::RemoveReport;
use settlemate_engine::books::reconciling::resolve::Resolve;
use settlemate_engine::collecting::shared_pinch::PullFromPinch;
use settlemate_engine::collecting::shared_pinch::accounts::ConfirmAccount;

use super::confirming::{ConfirmWhen, agreed, confirmation, warning};
use super::input::Input;
use super::outcome::{done, done_at};
use crate::Values;
use crate::format::{account_label_of, payout_path};
use crate::forms::Outcome;
use crate::server::billing_files;

pub async fn resolve(input: Input) -> Result<Outcome> {
    let question = async {
        let facts = [("Amount", &*input.dollars("atStake")), ("Note", input.text("note"))];
        Ok(confirmation("Resolve this?", &facts, "Your note goes in the audit log.", "Resolve it"))
    };
    let resolution = agreed!(input, Resolve, ConfirmWhen::IfWarned, question);
    done_at(Payout::id_in(&resolution.subject).map_or("/books".to_owned(), payout_path), "That is resolved.")
}

pub async fn reconcile_files(mut input: Input) -> Result<Outcome> {
    let files = billing_files(std::mem::take(&mut input.files));
    done_at(
        Values::of(&[("report", &input.engine().books.check_files(input.actor(), files).await?)]).link("/books/files"),
        "",
    )
}

pub async fn remove_report(input: Input) -> Result<Outcome> {
    let consequence = "It cannot be brought back, and later checks will not know of the transfers that it credited.";
    agreed!(input, RemoveReport, ConfirmWhen::Always, async {
        Ok(warning("Remove this report?", &[], consequence, "Remove it"))
    });
    done_at("/books/files", "The report is removed.")
}

pub async fn pull_from_pinch(input: Input) -> Result<Outcome> {
    let report = input.run::<PullFromPinch>().await?;
    let (payers, new) = (counted(report.payers, "payer"), counted(report.new_customers, "new customer"));
    done(format!("Pinch has {payers}, which made {new}. Their accounts and payments are being read now."))
}

pub async fn confirm_account(input: Input) -> Result<Outcome> {
    let question = async {
        let account = input.caller.run(ShowCustomer { payer_id: input.id("payerId") }).await?;
        let found = account.found_accounts.iter().find(|found| found.pinch_source_id == input.text("sourceId"));
        let found = found.ok_or_else(|| Error::not_found("bank account"))?;
        let label = account_label_of(&found.account_name, &found.account);
        let facts = [("Customer", account.customer.name.as_str()), ("Account", &label)];
        let consequence = "Your answer is recorded as the authority, and agents can then debit it.";
        let question = "Do you hold their Direct Debit Request for this account?";
        Ok(confirmation(question, &facts, consequence, "Yes, I hold it"))
    };
    agreed!(input, ConfirmAccount, ConfirmWhen::Always, question);
    done("The authority is recorded.")
}
