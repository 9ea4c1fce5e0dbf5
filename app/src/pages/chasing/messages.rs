//! The outbox: every message, with what it said.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::business::Mode;
use settlemate_domain::chase::{MessageRow, MessageState};

use super::ChasingTabs;
use crate::Problem;
use crate::app_state::app_state;
use crate::components::{Address, Badge, Card, Empty, Glyph, Icon, PageHeader, Paged, Pager, Tone, loaded};
use crate::format::{capitalised, customer_path, dotted};

#[derive(Clone, Serialize, Deserialize)]
pub struct MessagesPage {
    /// Each message, with when it was sent or else queued.
    messages: Paged<(MessageRow, String)>,
    /// What the links in a demo's messages start with.
    link_start: String,
}

#[server(prefix = "/ui", endpoint = "messages", input = Json)]
async fn load_messages(address: Address) -> Result<MessagesPage, Problem> {
    use settlemate_engine::chasing::settings::ListMessages;
    crate::server::anyone(|site, headers| async move {
        let caller = site.caller(&headers).await?;
        let (query, narrator) = (address.values(), crate::server::Narrator::new(&caller).await?);
        let paging = crate::server::Paging::new(&query, 20);
        let page = caller.call::<ListMessages>(&paging.query(&[("payerId", query.get("payerId"))])).await?;
        let dated =
            |row: MessageRow| (row.clone(), narrator.when(row.message.sent_at.unwrap_or(row.message.created_at)));
        Ok(MessagesPage { messages: paging.of(page).map(dated), link_start: format!("{}pay/", site.public_url) })
    })
    .await
}

fn entry((MessageRow { message, payer_name }, when): (MessageRow, String), link_start: &str) -> AnyView {
    let look = match message.state {
        MessageState::Queued | MessageState::Sending => (Tone::Accent, "Waiting"),
        MessageState::Sent => (Tone::Good, "Sent"),
        MessageState::Unknown => (Tone::Warning, "Not confirmed"),
        MessageState::Failed => (Tone::Bad, "Not delivered"),
        MessageState::Withdrawn => (Tone::Plain, "Held back"),
    };
    let title = format!("{} to {}", message.kind.title(), payer_name.as_deref().unwrap_or("you"));
    let note =
        dotted([Some(capitalised(message.channel.noun())), Some(when), message.reason.as_deref().map(capitalised)]);
    let body = message
        .body
        .unwrap_or_else(|| "A message is written as it goes, from the books as they stand then.".to_owned());
    let link = body
        .split_whitespace()
        .find(|word| word.starts_with(link_start))
        .filter(|_| app_state().mode == Some(Mode::Demo));
    let link = link.map(|link| view! { <a class="button button-small" rel="external" href=link.to_owned()>"Open the link as the customer"</a> });
    let customer =
        message.customer_id.map(|id| view! { <a class="link" href=customer_path(&id)>"Go to the customer"</a> });
    view! {
        <li>
            <details class="group">
                <summary>
                    <span class="min-w-0 flex-1">
                        <span class="flex flex-wrap items-center gap-x-2 font-medium wrap-anywhere">{title}<Badge look=look /></span>
                        <span class="mt-0.5 block text-small text-muted wrap-anywhere">{note}</span>
                    </span>
                    <Icon glyph=Glyph::Forward class="icon mt-0.5 size-4 text-muted transition group-open:rotate-90" />
                </summary>
                <div class="well mb-3 grid max-w-2xl grid-cols-1 gap-3 wrap-anywhere">
                    <p class="font-medium">{dotted([message.recipient, message.subject])}</p>
                    <p class="whitespace-pre-line">{body}</p>
                    <div class="flex flex-wrap items-center gap-3">{link}{customer}</div>
                </div>
            </details>
        </li>
    }
    .into_any()
}

#[component]
pub fn Messages() -> impl IntoView {
    loaded(load_messages, |MessagesPage { messages: Paged { items, place }, link_start }| {
        let list = if items.is_empty() {
            view! { <Empty title="No messages yet" text="Turn the autopilot on, or send a link from a customer's page." /> }.into_any()
        } else {
            view! { <ol class="timeline">{items.into_iter().map(|row| entry(row, &link_start)).collect_view()}</ol> }
                .into_any()
        };
        let about = match app_state().mode {
            Some(Mode::Demo) => "In the demo they go no further than this page. Open one to follow its link.",
            _ => "Every e-mail and text message, as it was sent. Customers' links are not kept.",
        };
        view! {
            <ChasingTabs />
            <PageHeader title="Messages" about=about />
            <Card title="Outbox">{list}<Pager label="the messages" place=place /></Card>
        }
        .into_any()
    })
}
