//! The business's details, its connections, and who can sign in.

mod business;
mod go_live;
mod people;
mod pinch;
mod xero;

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::business::Business;
use settlemate_domain::contract::ContractCheck;
use settlemate_domain::id::UserId;
use settlemate_domain::user::User;

use crate::components::{Address, PageHeader, Tabs, loaded};
use crate::{Problem, Values};

const TABS: &[(&str, &str)] = &[
    ("", "Business"),
    ("pinch", "Pinch"),
    ("xero", "Xero"),
    ("live", "Go live"),
    ("people", "People"),
    ("password", "Password"),
];

#[derive(Clone, Serialize, Deserialize)]
pub struct SettingsPage {
    tab: String,
    business: Business,
    has_pinch_keys: bool,
    last_heard_from_pinch: Option<String>,
    last_backup: Option<String>,
    contract: Vec<ContractCheck>,
    contract_tried: Option<String>,
    pulled: (i64, i64),
    /// Loaded only for its own tab.
    xero: Option<xero::XeroTab>,
    users: Vec<User>,
    own_id: UserId,
}

#[server(prefix = "/ui", endpoint = "settings", input = Json)]
async fn load_settings(address: Address) -> Result<SettingsPage, Problem> {
    crate::server::signed_in(|caller| async move {
        let narrator = crate::server::Narrator::new(&caller).await?;
        let contract = caller.engine.books.contract_checks(&caller.actor).await?;
        let xero = match address.values().get("tab") {
            "xero" => Some(xero::XeroTab {
                status: caller.run(settlemate_engine::accounting::status::ShowAccounting {}).await?,
                setup: caller.engine.accounting.setup(&caller.actor).await?,
            }),
            _ => None,
        };
        Ok(SettingsPage {
            xero,
            last_backup: caller.business.backed_up_at.map(|instant| narrator.when(instant)),
            contract_tried: contract.first().map(|check| narrator.when(check.checked_at)),
            contract,
            tab: address.values().get("tab").to_owned(),
            has_pinch_keys: caller.engine.collecting.has_pinch(),
            last_heard_from_pinch: caller.business.pinch_checked_at.map(|instant| narrator.when(instant)),
            pulled: caller.engine.collecting.pull_progress(&caller.actor).await?,
            users: caller.engine.people.users(&caller.actor).await?,
            business: caller.business,
            own_id: caller.user.id,
        })
    })
    .await
}

#[component]
pub fn Settings() -> impl IntoView {
    loaded(load_settings, |page| {
        let body = match page.tab.as_str() {
            "pinch" => {
                let pull = page.has_pinch_keys.then(|| pinch::pull(page.pulled));
                (pinch::card(page.has_pinch_keys, page.last_heard_from_pinch), pull).into_any()
            }
            "xero" => page.xero.map(xero::cards).into_any(),
            "live" => go_live::cards(&page.business, page.contract, page.contract_tried),
            "people" => people::cards(page.users, &page.own_id),
            "password" => people::password(),
            _ => (business::card(page.business), business::backups(page.last_backup)).into_any(),
        };
        view! {
            <PageHeader title="Settings" />
            <Tabs label="Settings" query=Values::of(&[("tab", &page.tab)]) name="tab" choices=TABS />
            <div class="stack mt-5 max-w-xl">{body}</div>
        }
        .into_any()
    })
}
