//! The business's details, its connections, and who can sign in.

mod business;
mod connections;
mod go_live;
mod people;
mod pinch;
mod sign_in;
mod xero;

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::business::Business;
use settlemate_domain::connection::ConnectionStatus;
use settlemate_domain::contract::ContractCheck;
use settlemate_domain::id::UserId;
use settlemate_domain::user::{Invitation, User};

use crate::components::{Address, PageHeader, Tabs, loaded};
use crate::{Problem, Values};

const TABS: &[(&str, &str)] = &[
    ("", "Business"),
    ("pinch", "Pinch"),
    ("xero", "Xero"),
    ("mail", "E-mail"),
    ("texts", "Texts"),
    ("calls", "Calls"),
    ("live", "Go live"),
    ("people", "People"),
    ("password", "Your sign-in"),
];

#[derive(Clone, Serialize, Deserialize)]
enum Tab {
    Business { business: Box<Business>, last_backup: Option<String> },
    Connection { status: ConnectionStatus, tested: Option<String>, facts: Values, pulled: Option<(i64, i64)> },
    Xero(Box<xero::XeroTab>),
    Live { business: Box<Business>, contract: Vec<ContractCheck>, tried: Option<String> },
    People { users: Vec<User>, invitations: Vec<Invitation>, own_id: UserId },
    SignIn(sign_in::SignInTab),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SettingsPage {
    name: String,
    tab: Tab,
}

#[cfg(feature = "ssr")]
async fn load_tab(caller: crate::server::Caller, name: &str) -> settlemate_engine::Result<Tab> {
    use settlemate_domain::connection::{Service, SetBy};
    use settlemate_engine::accounting::status::ShowAccounting;
    use settlemate_engine::connections::setting_up::ListConnections;

    let (narrator, engine, actor) = (crate::server::Narrator::new(&caller).await?, &caller.engine, &caller.actor);
    let (business, when) = (Box::new(caller.business.clone()), |instant: jiff::Timestamp| narrator.when(instant));
    let mut connections = caller.run(ListConnections {}).await?.connections.into_iter();
    if let Some(status) = connections.find(|status| status.service.as_str() == name) {
        let (mut facts, mut pulled) = (Values::default(), None);
        if status.service == Service::Pinch && status.set_by != SetBy::Nobody {
            let heard = business.pinch_checked_at.map_or_else(|| "Never".to_owned(), when);
            (facts, pulled) =
                (Values::of(&[("Last heard from", &heard)]), Some(engine.collecting.pull_progress(actor).await?));
        }
        return Ok(Tab::Connection { tested: status.test.as_ref().map(|test| when(test.at)), status, facts, pulled });
    }
    Ok(match name {
        "xero" => Tab::Xero(Box::new(xero::XeroTab {
            status: caller.run(ShowAccounting {}).await?,
            setup: engine.accounting.setup(actor).await?,
        })),
        "live" => {
            let contract = engine.books.contract_checks(actor).await?;
            Tab::Live { business, tried: contract.first().map(|check| when(check.checked_at)), contract }
        }
        "people" => Tab::People {
            users: engine.people.users(actor).await?,
            invitations: engine.people.invitations(actor).await?,
            own_id: caller.me.user.id.clone(),
        },
        "password" => Tab::SignIn(sign_in::SignInTab::load(&caller, &narrator).await?),
        _ => Tab::Business { last_backup: business.backed_up_at.map(when), business },
    })
}

#[server(prefix = "/ui", endpoint = "settings", input = Json)]
async fn load_settings(address: Address) -> Result<SettingsPage, Problem> {
    crate::server::signed_in(|caller| async move {
        let name = address.values().get("tab").to_owned();
        Ok(SettingsPage { tab: load_tab(caller, &name).await?, name })
    })
    .await
}

#[component]
pub fn Settings() -> impl IntoView {
    loaded(load_settings, |SettingsPage { name, tab }| {
        let body = match tab {
            Tab::Business { business, last_backup } => {
                (business::card(*business), business::backups(last_backup), business::removal()).into_any()
            }
            Tab::Connection { status, tested, facts, pulled } => {
                (connections::cards(status, tested, facts), pulled.map(pinch::pull)).into_any()
            }
            Tab::Xero(tab) => xero::cards(*tab).into_any(),
            Tab::Live { business, contract, tried } => go_live::cards(&business, contract, tried),
            Tab::People { users, invitations, own_id } => people::cards(users, invitations, &own_id),
            Tab::SignIn(tab) => sign_in::cards(tab),
        };
        view! {
            <PageHeader title="Settings" />
            <Tabs label="Settings" query=Values::of(&[("tab", &name)]) name="tab" choices=TABS />
            <div class="stack mt-5 max-w-xl">{body}</div>
        }
        .into_any()
    })
}
