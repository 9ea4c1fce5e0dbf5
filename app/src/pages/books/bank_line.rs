//! Saying by hand which invoices a bank credit pays.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use settlemate_domain::books::BankLine;

use crate::Problem;
use crate::components::{Address, PageHeader, loaded};
use crate::format::short_date;
use crate::forms::{Choice, Command, Field, Form, Hidden, Ticks};

const BANK: &str = "/books/bank";

#[server(prefix = "/ui", endpoint = "bank-line", input = Json)]
async fn load_line(address: Address) -> Result<BankLine, Problem> {
    crate::server::signed_in(|caller| async move { caller.engine.bank_line(&caller.actor, &address.id).await }).await
}

#[component]
pub fn AssignCredit() -> impl IntoView {
    loaded(load_line, |line| {
        let about = format!("{} · {}", short_date(line.date), line.description);
        view! {
            <PageHeader title=format!("Match {}", line.amount_cents) about=about back=(BANK.to_owned(), "Bank".to_owned()) />
            <div class="card max-w-xl">
                <Form command=Command::ConfirmCredit button="Record the payment" cancel=BANK>
                    <Hidden name="lineId" value=line.id />
                    <Field
                        name="invoiceIds"
                        label="Invoice numbers"
                        hint="One customer's, with commas between them. Anything over goes to their other invoices."
                    />
                    <Ticks
                        name="isSeparate"
                        label="If the books have a payment like it"
                        choices=Choice::list(&[("true", "It is another payment")])
                        ticked=Vec::new()
                    />
                </Form>
            </div>
        }
        .into_any()
    })
}
