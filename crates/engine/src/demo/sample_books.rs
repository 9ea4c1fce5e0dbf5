//! What the demo's Books section starts with: a part payment, an overpayment and a bank statement.

use serde_json::json;
use settlemate_domain::Cents;
use settlemate_domain::books::Customer;
use settlemate_domain::json::object;

use crate::books::customers::ListCustomers;
use crate::books::invoices::ListInvoices;
use crate::books::payments::RecordPayment;
use crate::collecting::payouts::ListPayouts;
use crate::ledger::present;
use crate::{Actor, Engine, Result};

impl Engine {
    pub(super) async fn sample_named(&self, name: &str) -> Result<Customer> {
        let found = self.call::<ListCustomers>(&Actor::System, &object(json!({ "search": name }))).await?.payers.pop();
        Ok(present(found)?.customer)
    }

    pub(super) async fn leave_sample_books(&self) -> Result<()> {
        let (owner, today) = (&Actor::System, self.books.business(&Actor::System).await?.1.today);
        let find = async |name: &str| self.sample_named(name).await;
        let (joiner, cafe, club) = (find("Tallowwood").await?, find("Kookaburra").await?, find("Paperbark").await?);
        for (payer, kind, amount) in
            [(&joiner, "cash", Cents(15_000)), (&cafe, "transfer", cafe.balance_cents + Cents(4_500))]
        {
            self.call::<RecordPayment>(
                owner,
                &object(json!({ "payerId": payer.id, "kind": kind, "amountCents": amount })),
            )
            .await?;
        }

        let unpaid = self.call::<ListInvoices>(owner, &object(json!({ "payerId": club.id, "open": true }))).await?;
        let invoice = present(unpaid.page.invoices.first())?;
        let mut credits = vec![
            (today, invoice.balance_cents, format!("Direct Credit PAPERBARK BOWLIN {}", invoice.number)),
            (today, Cents(1_207), "Credit interest".to_owned()),
        ];
        let payouts = self.call::<ListPayouts>(owner, &object(json!({ "limit": 3 }))).await?.payouts;
        credits.extend(
            payouts.into_iter().map(|payout| (payout.date, payout.amount_cents, "Direct Credit PINCH".to_owned())),
        );
        let rows = credits
            .iter()
            .map(|(date, amount, text)| format!("{},{},{text}\n", date.strftime("%d/%m/%Y"), amount.plain()));
        self.books.add_statement(owner, "sample.csv".to_owned(), rows.collect::<String>().into_bytes()).await.map(drop)
    }
}
