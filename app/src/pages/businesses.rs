//! Every business that a person is in: how each stands, and the way into it.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::business::Mode;
use settlemate_domain::id::BusinessId;
use settlemate_domain::portfolio::{LinkHealth, Standing};
use settlemate_domain::words::counted;

use crate::components::{Address, Badge, Callout, Card, PageHeader, Paged, Pager, Tone, loaded};
use crate::format::{capitalised, dotted};
use crate::forms::{Command, Field, Form};
use crate::{CHOOSE_BUSINESS, Problem, Values};

#[derive(Clone, Serialize, Deserialize)]
pub struct BusinessesPage {
    /// An error says why that business's books cannot be read.
    businesses: Paged<(BusinessId, Result<Standing, String>)>,
    current: BusinessId,
    is_host: bool,
}

#[server(prefix = "/ui", endpoint = "businesses", input = Json)]
async fn load_businesses(address: Address) -> Result<BusinessesPage, Problem> {
    crate::server::signed_in(|caller| async move {
        let Paged { items: ids, place } =
            crate::server::Paging::new(&address.values(), 25).of_all(&caller.me.businesses);
        let standings = caller.host.standings(&caller.me, &ids).await.into_iter();
        let items = standings.map(|(id, standing)| (id, standing.map_err(|why| why.to_string()))).collect();
        Ok(BusinessesPage {
            businesses: Paged { items, place },
            is_host: caller.me.is_host(),
            current: caller.me.business_id,
        })
    })
    .await
}

fn figure(label: &'static str, figure: String) -> impl IntoView {
    view! {
        <div class="min-w-0">
            <dt class="text-small text-muted">{label}</dt>
            <dd class="font-medium tabular-nums wrap-anywhere">{figure}</dd>
        </div>
    }
}

fn link(LinkHealth { name, works }: LinkHealth) -> impl IntoView {
    let (tone, state) = if works { (Tone::Good, "") } else { (Tone::Bad, ": not working") };
    view! { <li class=tone.on("badge")>{capitalised(&name) + state}</li> }
}

fn business(id: &BusinessId, standing: Standing, is_current: bool) -> AnyView {
    let Standing { name, mode, role, overdue, collected, alerts, questions, approvals, links } = standing;
    let some = |count: i64, noun: &str| (count > 0).then(|| counted(count, noun));
    let needs = dotted([some(approvals, "approval"), some(questions, "question"), some(alerts, "alert")]);
    let mode = match mode {
        Some(Mode::Live) => (Tone::Good, "Live"),
        Some(Mode::Sandbox) => (Tone::Warning, "Sandbox"),
        _ => (Tone::Plain, "Simulated"),
    };
    let links = match links.is_empty() {
        true => view! { <li class="text-small text-muted">"Nothing is connected yet"</li> }.into_any(),
        false => links.into_iter().map(link).collect_view().into_any(),
    };
    view! {
        <li class="card grid gap-3">
            <div class="flex flex-wrap items-center gap-x-2 gap-y-1">
                // A fresh page, so that nothing of one business is left in memory for the next.
                <a class="link text-lg font-semibold wrap-anywhere" rel="external" href=Values::of(&[(CHOOSE_BUSINESS, id)]).link("/")>
                    {name.unwrap_or_else(|| "Not named yet".to_owned())}
                </a>
                <Badge look=mode />
                {is_current.then(|| view! { <Badge look=(Tone::Accent, "Open now") /> })}
                <span class="ml-auto text-small text-muted">{capitalised(role.as_str())}</span>
            </div>
            <dl class="grid grid-cols-2 gap-3 sm:grid-cols-3">
                {figure("Overdue", overdue.cents.to_string())}
                {figure("Collected", collected.cents.to_string())}
                {figure("Needs you", if needs.is_empty() { "Nothing".to_owned() } else { needs })}
            </dl>
            <ul class="flex flex-wrap gap-1.5" aria-label="Connections">{links}</ul>
        </li>
    }
    .into_any()
}

#[component]
pub fn Businesses() -> impl IntoView {
    loaded(load_businesses, |BusinessesPage { businesses: Paged { items, place }, current, is_host }| {
        let rows = items.into_iter().map(|(id, standing)| match standing {
            Ok(standing) => business(&id, standing, id == current),
            Err(why) => view! { <li><Callout tone=Tone::Bad text=format!("{id}: {why}") /></li> }.into_any(),
        });
        let rows = rows.collect_view();
        let add = is_host.then(|| {
            view! {
                <div class="mt-5">
                    <Card title="Add a business" about="It gets books of its own, and starts in the sandbox. You are its owner until you invite another.">
                        <Form command=Command::AddBusiness button="Add business">
                            <Field name="name" label="Business name" />
                        </Form>
                    </Card>
                </div>
            }
        });
        view! {
            <PageHeader title="Your businesses" about="Choose one to work in." />
            <div class="max-w-3xl">
                <ul class="grid gap-3">{rows}</ul>
                <Pager label="businesses" place=place />
                {add}
            </div>
        }
        .into_any()
    })
}
