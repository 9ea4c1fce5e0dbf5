//! What Pinch has paid out, and the export for the bookkeeper.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use settlemate_domain::books::Payout;
use settlemate_domain::words::counted;

use super::BooksTabs;
use crate::components::{Address, Card, Empty, PageHeader, Paged, Pager, Row, Tone, loaded};
use crate::format::{dotted, payout_path, short_date};
use crate::{PAYMENTS_EXPORT_PATH, Problem};

#[server(prefix = "/ui", endpoint = "payouts", input = Json)]
async fn load_payouts(address: Address) -> Result<Paged<Payout>, Problem> {
    use settlemate_engine::collecting::payouts::ListPayouts;
    crate::server::signed_in(|caller| async move {
        let paging = crate::server::Paging::new(&address.values(), 20);
        paging.list::<ListPayouts, _>(&caller, &[]).await
    })
    .await
}

pub(super) fn look(payout: &Payout) -> (Tone, &'static str) {
    if payout.exceptions > 0 { (Tone::Warning, "Needs you") } else { (Tone::Good, "Explained") }
}

pub(super) fn banked(payout: &Payout) -> Option<String> {
    payout.banked_on.map(|day| format!("On your statement of {}", short_date(day)))
}

fn row(payout: Payout) -> impl IntoView {
    let exceptions = (payout.exceptions > 0).then(|| counted(payout.exceptions, "exception"));
    let note = dotted([exceptions, Some(format!("{} in fees", payout.fees_cents)), banked(&payout)]);
    let href = payout_path(&payout.id);
    view! { <Row title=short_date(payout.date) href=href note=note badge=look(&payout) amount=payout.amount_cents.to_string() /> }
}

/// The export's From and To fields. The browser refuses a period that runs backwards; without WASM the server does.
fn period() -> impl IntoView {
    let from: RwSignal<Option<String>> = RwSignal::new(None);
    view! {
        <div class="pair">
            <label class="min-w-0">
                <span class="field-label">"From"</span>
                <input class="input" type="date" name="from" on:input=move |event| from.set(Some(event_target_value(&event))) />
            </label>
            <label class="min-w-0">
                <span class="field-label">"To"</span>
                <input class="input" type="date" name="to" min=move || from.get() />
            </label>
        </div>
    }
}

#[component]
pub fn Payouts() -> impl IntoView {
    loaded(load_payouts, |Paged { items, place }| {
        let list = if items.is_empty() {
            view! { <Empty title="No payouts yet" text="Pinch pays out four or five days after a debit." /> }.into_any()
        } else {
            view! { <ul class="rows">{items.into_iter().map(row).collect_view()}</ul> }.into_any()
        };
        view! {
            <BooksTabs />
            <PageHeader title="Payouts" about="Why each deposit from Pinch is the amount that it is." />
            <div class="grid grid-cols-1 items-start gap-5 xl:grid-cols-[3fr_2fr]">
                <Card title="From Pinch">{list}<Pager label="payouts" place=place /></Card>
                <Card title="For your bookkeeper" about="Every payment, refund and fee, adding up to what was banked. Leave the dates blank for all of them.">
                    <form method="get" action=PAYMENTS_EXPORT_PATH>
                        {period()}
                        <div class="form-actions"><button class="button">"Export payments and fees"</button></div>
                    </form>
                </Card>
            </div>
        }
        .into_any()
    })
}
