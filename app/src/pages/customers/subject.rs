//! What the forms about one customer share: their data, and the page around them.

use jiff::civil::Date;
use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::books::{Customer, InvoiceRow};
use settlemate_domain::page::Page;
use settlemate_domain::report::CustomerAccount;

use crate::Problem;
use crate::components::{Address, PageHeader};
use crate::format::customer_path;

#[derive(Clone, Serialize, Deserialize)]
pub struct Subject {
    pub today: Date,
    pub account: CustomerAccount,
    /// The oldest.
    pub unpaid: Page<InvoiceRow>,
    /// Random, and new each time that a form is drawn.
    pub once: String,
}

#[server(prefix = "/ui", endpoint = "customer-form", input = Json)]
pub async fn load_subject(address: Address) -> Result<Subject, Problem> {
    crate::server::signed_in(|caller| async move {
        let account = caller.engine.customer(&caller.actor, &address.id).await?;
        let unpaid = settlemate_domain::fields::arguments(serde_json::json!({ "payerId": address.id, "open": true }));
        let (unpaid, _) = caller.engine.invoices(&caller.actor, &unpaid).await?;
        Ok(Subject { today: caller.moment.today, account, unpaid, once: settlemate_engine::new_secret("form_") })
    })
    .await
}

pub fn form_page(title: &'static str, about: &str, customer: &Customer, body: impl IntoView + 'static) -> AnyView {
    view! {
        <PageHeader title=title about=about back=(customer_path(&customer.id), customer.name.clone()) />
        <div class="stack max-w-xl">{body}</div>
    }
    .into_any()
}
