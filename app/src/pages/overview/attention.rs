//! Alerts, which only the owner can put right: the first few on the overview, and all on a page of their own.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use settlemate_domain::books::{Alert, AlertKind};
use settlemate_domain::page::Page;

use crate::components::{Address, Callout, Card, Empty, PageHeader, Paged, Pager, Row, Tone, loaded};
use crate::format::{customer_path, number};
use crate::forms::{ActionButton, Command};
use crate::{Problem, Values};

const TITLE: &str = "Needs you today";
const ON_THE_OVERVIEW: usize = 3;

fn look(kind: AlertKind) -> (Tone, &'static str) {
    match kind {
        AlertKind::OutcomeUnknown => (Tone::Warning, "Not confirmed"),
        AlertKind::Dishonoured => (Tone::Bad, "Dishonoured"),
        AlertKind::Overpaid => (Tone::Warning, "Overpaid"),
        AlertKind::BankReversal => (Tone::Bad, "Taken back"),
        AlertKind::BankMatch => (Tone::Warning, "May have paid"),
        AlertKind::DebitCancelled => (Tone::Plain, "Stopping a debit"),
        AlertKind::MayBeRetried => (Tone::Warning, "May be retried"),
        AlertKind::ClockWentBack => (Tone::Warning, "Clock changed"),
        AlertKind::BackupFailed => (Tone::Bad, "No backup"),
        AlertKind::DebitLowered => (Tone::Plain, "Lowering a debit"),
        AlertKind::MoneyFound => (Tone::Accent, "Credit found"),
        AlertKind::TooLateToCancel => (Tone::Bad, "Too late to cancel"),
        AlertKind::DiffersAtPinch => (Tone::Warning, "Differs at Pinch"),
        AlertKind::AccountFlagged => (Tone::Warning, "On hold"),
        AlertKind::IdentityLocked => (Tone::Warning, "Failed identity check"),
        AlertKind::HandedOver => (Tone::Accent, "Over to you"),
        AlertKind::MessageFailed => (Tone::Warning, "Not delivered"),
        AlertKind::CustomerReplied => (Tone::Accent, "Replied"),
        AlertKind::Restored => (Tone::Bad, "Restored"),
        AlertKind::AccountingLink => (Tone::Warning, "Link to Xero"),
        AlertKind::PinchUnreachable => (Tone::Bad, "Cannot reach Pinch"),
    }
}

fn rows(alerts: impl Iterator<Item = Alert>) -> AnyView {
    let row = |alert: Alert| {
        let (title, href) = match alert.kind {
            AlertKind::Restored => ("Your books", "/agents"),
            AlertKind::AccountingLink => ("Your accounts", crate::XERO_SETTINGS_PATH),
            AlertKind::ClockWentBack | AlertKind::BackupFailed => ("Your server", "/settings"),
            _ => ("Your Pinch account", "/settings?tab=pinch"),
        };
        let title = alert.customer_name.unwrap_or_else(|| title.to_owned());
        let href = alert.customer_id.map_or_else(|| href.to_owned(), |id| customer_path(&id));
        let values = Values::of(&[("alertId", &alert.id)]);
        view! {
            <Row title=title.clone() href=href note=alert.message badge=look(alert.kind)>
                <ActionButton command=Command::DismissAlert values=values label="Dismiss" about=title />
            </Row>
        }
    };
    view! { <ul class="rows">{alerts.map(row).collect_view()}</ul> }.into_any()
}

pub fn card(Page { items, count, .. }: Page<Alert>) -> AnyView {
    if items.is_empty() {
        return view! { <Callout tone=Tone::Good text="Nothing needs you today." /> }.into_any();
    }
    let all = (items.len() > ON_THE_OVERVIEW)
        .then(|| view! { <a class="link" href="/attention">{format!("See all {}", number(count))}</a> });
    view! { <Card title=TITLE aside=all.into_any()>{rows(items.into_iter().take(ON_THE_OVERVIEW))}</Card> }.into_any()
}

#[server(prefix = "/ui", endpoint = "attention", input = Json)]
async fn load_attention(address: Address) -> Result<Paged<Alert>, Problem> {
    use settlemate_engine::books::reports::ListAlerts;
    crate::server::signed_in(|caller| async move {
        let paging = crate::server::Paging::new(&address.values(), 25);
        paging.list::<ListAlerts, _>(&caller, &[]).await
    })
    .await
}

#[component]
pub fn Attention() -> impl IntoView {
    loaded(load_attention, |Paged { items, place }| {
        let list = if items.is_empty() {
            view! { <Empty title="Nothing needs you today" /> }.into_any()
        } else {
            view! { <Card title="Alerts">{rows(items.into_iter())}</Card> }.into_any()
        };
        view! {
            <PageHeader title=TITLE back=("/".to_owned(), "Overview".to_owned()) />
            {list}
            <Pager label="alerts" place=place />
        }
        .into_any()
    })
}
