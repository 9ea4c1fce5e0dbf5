//! Linking Xero, a step at a time: the app, signing in, the organisation, and the preview.

mod app;
mod choices;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use settlemate_domain::accounting::{LinkSetup, LinkState, LinkStatus, Progress, Tenant};
use settlemate_domain::user::Role;

use crate::XERO_CONNECT_PATH;
use crate::app_state::app_state;
use crate::components::{Badge, Callout, Card, Tone};
use crate::format::{XERO_PATH, number};
use crate::forms::{ActionButton, Choice, Command, Form, Radios};

#[derive(Clone, Serialize, Deserialize)]
pub struct XeroTab {
    pub status: LinkStatus,
    pub setup: LinkSetup,
}

pub fn cards(XeroTab { status, setup }: XeroTab) -> AnyView {
    let state = status.state;
    let has_sign_in = setup.client_id.is_some() && !setup.is_custom && app_state().has_role(Role::Owner);
    let connect = |label: &'static str| {
        has_sign_in
            .then(|| view! { <a class="button button-primary" href=XERO_CONNECT_PATH rel="external">{label}</a> })
            .into_any()
    };
    let (look, step) = match state {
        LinkState::NotLinked => ((Tone::Plain, "Not linked"), connect("Connect to Xero")),
        LinkState::ChoosingOrganisation => ((Tone::Accent, "Choose one"), organisations(&setup.tenants)),
        LinkState::Reading => ((Tone::Accent, "Reading"), reading(status.progress)),
        LinkState::Previewing => {
            ((Tone::Accent, "Not linked yet"), setup.preview.clone().map(choices::preview).into_any())
        }
        LinkState::Linked if status.problem.is_some() => ((Tone::Warning, "Not syncing"), connect("Reconnect")),
        LinkState::Linked => (
            (Tone::Good, "Linked"),
            view! { <a class="link underline" href=XERO_PATH>"See the last sync"</a> }.into_any(),
        ),
        LinkState::Lost => ((Tone::Bad, "Connection lost"), connect("Reconnect")),
    };
    let about = status.organisation.unwrap_or_else(|| {
        "Invoices and payments come in by themselves, and what Pinch collects is posted back. You see a preview first.".to_owned()
    });
    let is_app_open = !setup.is_set_by_server && (state == LinkState::NotLinked || status.problem.is_some());
    let problem = status.problem.map(|text| view! { <Callout tone=Tone::Warning text=text /> });
    let choices = matches!(state, LinkState::Previewing | LinkState::Linked).then(|| choices::card(&setup));

    let (app, webhook) =
        (is_app_open.then(|| app::card(&setup)), (state == LinkState::Linked).then(|| app::webhook(&setup)));
    let end = (state != LinkState::NotLinked && !(setup.is_set_by_server && setup.is_custom)).then(|| {
        let label = if state >= LinkState::Linked { "Disconnect" } else { "Start again" };
        view! { <ActionButton command=Command::DisconnectXero label=label class="button" /> }
    });
    let badge = view! { <Badge look=look /> }.into_any();
    view! {
        <Card title="Xero" about=about aside=badge><div class="stack">{problem}<div>{step}</div></div></Card>
        {choices}
        {app}
        {webhook}
        {end}
    }
    .into_any()
}

fn organisations(tenants: &[Tenant]) -> AnyView {
    let choices = Vec::from_iter(tenants.iter().map(|tenant| Choice::new(&tenant.id, &tenant.name)));
    view! {
        <Form command=Command::ChooseOrganisation button="Read it">
            <Radios name="tenantId" label="Organisation" choices=choices hint="Nothing changes until you confirm the preview." />
        </Form>
    }
    .into_any()
}

fn reading(progress: Option<Progress>) -> AnyView {
    let text = progress.map_or("Starting.".to_owned(), |Progress { list, left, read }| {
        format!("{} records read, with {} {list} to go.", number(read), number(left))
    });
    view! {
        <p class="mb-3" role="status">{text}" You can leave this page meanwhile."</p>
        <ActionButton command=Command::SyncAccounts label="Check again" class="button" />
    }
    .into_any()
}
