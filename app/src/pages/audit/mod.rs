//! The audit log as a timeline, with new entries arriving as they are written.

mod chain;
mod filters;

pub use chain::Check;
use filters::Filters;
use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use leptos::task::spawn_local;
use serde::{Deserialize, Serialize};

use self::chain::entry_count;
use crate::components::{
    Activity, ActivityList, Address, Download, Empty, PageHeader, Paged, Pager, Tone, afresh, loaded,
};
use crate::{AUDIT_EXPORT_PATH, LIVE_AUDIT_PATH, Problem, browser};

#[derive(Clone, Serialize, Deserialize)]
pub struct AuditPage {
    address: Address,
    filters: Filters,
    /// `None` while the customer filter matches several customers, or none.
    entries: Option<Paged<Activity>>,
    is_first_page: bool,
    /// The number of the latest entry in the whole log, from before the page was read.
    latest: i64,
}

#[server(prefix = "/ui", endpoint = "audit", input = Json)]
async fn load_audit(address: Address) -> Result<AuditPage, Problem> {
    use settlemate_engine::books::audit::ReadAuditLog;
    crate::server::signed_in(|caller| async move {
        let latest = caller.engine.books.latest_audit_seq(&caller.actor).await?;
        let narrator = crate::server::Narrator::new(&caller).await?;
        let filters = Filters::load(&caller, &narrator, address.values()).await?;
        let query = filters.query.with("page", address.values().get("page"));
        let mut entries = None;
        if filters.candidates.is_none() {
            let paging = crate::server::Paging::new(&query, 30);
            let arguments = paging.query(&crate::server::audit_filters(&query));
            let page = caller.call::<ReadAuditLog>(&arguments).await?;
            entries = Some(paging.of(page.page).map(|entry| narrator.activity(entry)));
        }
        Ok(AuditPage { is_first_page: query.get("page").is_empty(), address, filters, entries, latest })
    })
    .await
}

#[component]
pub fn Timeline() -> impl IntoView {
    loaded(load_audit, draw)
}

fn draw(AuditPage { address, filters, entries, is_first_page, latest }: AuditPage) -> AnyView {
    let href = filters.query.link(AUDIT_EXPORT_PATH);
    let export = entries.is_some().then(|| view! { <Download href=href label="Export CSV" /> });
    let list = entries.map(|entries| {
        let entries = RwSignal::new(entries);
        list(entries, is_first_page.then(|| follow(address, latest, entries)))
    });
    view! {
        <PageHeader title="Audit log" about="Everything that anyone did or tried to do.">
            <chain::ChainStatus />
            {export}
        </PageHeader>
        <div class="stack">{filters.form()}{list}</div>
    }
    .into_any()
}

/// Reloads the entries whenever the log has grown. The signal says whether live updates are working.
fn follow(address: Address, latest: i64, entries: RwSignal<Paged<Activity>>) -> RwSignal<bool> {
    let (is_live, shown) = (RwSignal::new(false), StoredValue::new(latest));
    let refresh = move |address: Address| async move {
        // The page may have gone by now, or a later reply may have come first.
        match load_audit(address).await {
            Ok(AuditPage { entries: Some(newer), latest, .. }) if shown.try_get_value() < Some(latest) => {
                shown.try_set_value(latest);
                entries.try_set(newer);
            }
            Ok(_) => {}
            Err(_) => _ = is_live.try_set(false),
        }
    };
    Effect::new(move || {
        let address = address.clone();
        browser::listen(LIVE_AUDIT_PATH, move |message| {
            let latest: Option<i64> = message.and_then(|message| message.parse().ok());
            is_live.set(latest.is_some());
            if latest > Some(shown.get_value()) {
                spawn_local(refresh(address.clone()));
            }
        });
    });
    is_live
}

fn list(entries: RwSignal<Paged<Activity>>, is_live: Option<RwSignal<bool>>) -> impl IntoView {
    let place = Memo::new(move |_| entries.with(|entries| entries.place.clone()));
    let live = is_live.map(|is_live| {
        view! {
            <p class="needs-wasm flex gap-1.5">
                <span class=move || if is_live.get() { Tone::Good } else { Tone::Plain }.on("dot")></span>
                {move || if is_live.get() { "Updating live" } else { "Not updating" }}
            </p>
        }
    });
    let nothing = move || (place.get().count == 0).then(|| view! { <Empty title="Nothing matches these filters" /> });
    view! {
        <section class="card" aria-label="Entries">
            <div class="mb-2 flex justify-between gap-3 text-small text-muted">
                <p>{move || entry_count(place.get().count)}</p>
                {live}
            </div>
            {nothing}
            <ActivityList entries=Signal::derive(move || entries.with(|entries| entries.items.clone())) />
            {afresh(move || view! { <Pager label="the audit log" place=place.get() /> }.into_any())}
        </section>
    }
}
