//! The Approvals page: agents' requests that are over their limits, for the owner to approve or deny.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::approval::{Approval, ApprovalState};
use settlemate_domain::{DeclineReason, Tool};

use super::ChasingTabs;
use crate::components::{Address, Card, Empty, PageHeader, Paged, Pager, Row, Tabs, Tone, loaded};
use crate::format::{customer_path, dotted, short_date};
use crate::forms::{ActionButton, Command};
use crate::{Problem, Values};

const SHOWN: &[(&str, &str)] = &[("", "Waiting"), ("all", "All")];

#[derive(Clone, Serialize, Deserialize)]
pub struct ApprovalsPage {
    show: String,
    /// Each approval, with when it was requested.
    approvals: Paged<(Approval, String)>,
}

#[server(prefix = "/ui", endpoint = "approvals", input = Json)]
async fn load_approvals(address: Address) -> Result<ApprovalsPage, Problem> {
    use settlemate_engine::collecting::approvals::ListApprovals;
    crate::server::signed_in(|caller| async move {
        let (query, narrator) = (address.values(), crate::server::Narrator::new(&caller).await?);
        let paging = crate::server::Paging::new(&query, 20);
        let status = ("status", if query.get("show") == "all" { "" } else { "pending" });
        let page = caller.call::<ListApprovals>(&paging.query(&[status])).await?;
        let dated = |approval: Approval| (approval.clone(), narrator.when(approval.created_at));
        Ok(ApprovalsPage { show: query.get("show").to_owned(), approvals: paging.of(page).map(dated) })
    })
    .await
}

/// Describes exactly what approving the request would do, and which limits it is over.
fn request(approval: &Approval) -> String {
    let value = |name: &str| approval.arguments.get(name);
    let text = |name: &str| value(name).and_then(|value| value.as_str()).unwrap_or_default();
    let day = |name: &str| text(name).parse().map(short_date).unwrap_or_default();
    let action = match approval.tool {
        Tool::SchedulePayment => format!("debit it on {}", day("date")),
        Tool::CreateInvoice => format!("raise a new invoice, and debit it on {}", day("dueDate")),
        Tool::CreatePaymentPlan => {
            let count = value("instalments").and_then(|count| count.as_i64()).unwrap_or_default();
            format!("debit it in {count} {} instalments from {}", text("frequency"), day("startDate"))
        }
        _ => "debit it now".to_owned(),
    };
    let limit = |limit: &DeclineReason| match limit {
        DeclineReason::ExceedsDailyLimit => "a day",
        DeclineReason::ExceedsMonthlyLimit => "a month",
        _ => "one debit",
    };
    let limits = approval.limits.iter().map(limit).collect::<Vec<&str>>().join(" and for ");
    format!(
        "{} asks to {action}, for “{}”. That is over its limit for {limits}",
        approval.agent_name,
        text("description")
    )
}

fn row((approval, when): (Approval, String)) -> AnyView {
    let badge = match approval.state {
        ApprovalState::Pending => (Tone::Warning, "Waiting"),
        ApprovalState::Approved => (Tone::Good, "Approved"),
        ApprovalState::Denied => (Tone::Plain, "Denied"),
        ApprovalState::Expired => (Tone::Plain, "Expired"),
    };
    let note = dotted([Some(request(&approval)), Some(when), approval.decided_by.map(|by| format!("Decided by {by}"))]);
    let (values, about) = (
        Values::of(&[("approvalId", &approval.id)]),
        format!("{} from {}", approval.amount_cents, approval.customer_name),
    );
    let buttons = (approval.state == ApprovalState::Pending).then(|| {
        view! {
            <ActionButton command=Command::Approve values=values.clone() label="Approve" about=about.clone() class="button button-primary" />
            <ActionButton command=Command::Deny values=values label="Deny" about=about class="button" />
        }
    });
    let (href, amount) = (customer_path(&approval.customer_id), approval.amount_cents.to_string());
    view! { <Row title=approval.customer_name href=href note=note badge=badge amount=amount>{buttons}</Row> }.into_any()
}

#[component]
pub fn Approvals() -> impl IntoView {
    loaded(load_approvals, |ApprovalsPage { show, approvals: Paged { items, place } }| {
        let rows = if items.is_empty() {
            let text = "An agent asks you only if you have chosen that on its page, under Agents.";
            view! { <Empty title="Nothing is waiting" text=text /> }.into_any()
        } else {
            view! { <ul class="rows">{items.into_iter().map(row).collect_view()}</ul> }.into_any()
        };
        let tabs =
            view! { <Tabs label="Requests shown" query=Values::of(&[("show", &show)]) name="show" choices=SHOWN /> };
        view! {
            <ChasingTabs />
            <PageHeader title="Approvals" about="A yes runs that one request at once, after every other check. A request lapses after two days." />
            <Card title="Requests" aside=tabs.into_any()>{rows}<Pager label="the requests" place=place /></Card>
        }
        .into_any()
    })
}
