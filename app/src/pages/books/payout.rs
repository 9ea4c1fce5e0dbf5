//! One payout: its totals, and each of its items.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use settlemate_domain::Cents;
use settlemate_domain::books::{PayoutDetail, PayoutItem};
use settlemate_domain::user::Role;

use super::payouts::{banked, look};
use crate::components::{Address, Callout, Card, Facts, FormLink, PageHeader, Paged, Pager, Row, Tone, loaded};
use crate::format::{customer_path, dotted, resolution, short_date};
use crate::{Problem, Values};

#[server(prefix = "/ui", endpoint = "payout", input = Json)]
async fn load_payout(address: Address) -> Result<(PayoutDetail, Paged<PayoutItem>), Problem> {
    use settlemate_engine::collecting::payouts::ShowPayout;
    crate::server::signed_in(|caller| async move {
        let mut detail = caller.run(ShowPayout { payout_id: address.id.clone() }).await?;
        let paging = crate::server::Paging::new(&address.values(), 50);
        let items = paging.of_all(&std::mem::take(&mut detail.items));
        Ok((detail, items))
    })
    .await
}

fn resolve(id: &str) -> impl IntoView + use<> {
    view! { <FormLink role=Role::Bookkeeper href=format!("/books/resolve/{id}") label="Resolve" class="button button-small" /> }
}

fn item(item: PayoutItem) -> AnyView {
    let is_open = item.problem.is_some() && item.resolution.is_none();
    let sum = (item.fees_cents != Cents::ZERO && item.gross_cents != Cents::ZERO)
        .then(|| format!("{} less {} in fees", item.gross_cents, item.fees_cents));
    let (kind, unnamed) =
        (item.customer_name.as_ref().map(|_| item.kind.clone()), item.pinch_id.filter(|_| item.payment_id.is_none()));
    let note = dotted([kind, sum, unnamed, item.problem, item.resolution.as_ref().map(resolution)]);
    let (title, amount) = (item.customer_name.unwrap_or(item.kind), item.total_cents.to_string());
    let action = is_open.then(|| resolve(&item.id));
    view! {
        <Row
            title=title
            note=note
            amount=amount
            nostrip:href=item.customer_id.as_deref().map(customer_path)
            nostrip:badge=is_open.then_some((Tone::Warning, "Needs you"))
        >
            {action}
        </Row>
    }
    .into_any()
}

#[component]
pub fn PayoutPage() -> impl IntoView {
    loaded(load_payout, |(PayoutDetail { payout, sum, problem, resolution: resolved, .. }, items)| {
        let lines = [
            ("Payments", sum.payments_cents),
            ("Bounced after payout", sum.dishonours_cents),
            ("Refunds", sum.refunds_cents),
            ("Other", sum.other_cents),
            ("Pinch's fees", -sum.fees_cents),
            ("Unexplained", payout.amount_cents - payout.items_cents),
        ];
        let lines = lines.into_iter().filter(|(_, amount)| *amount != Cents::ZERO);
        let facts = Values(lines.map(|(name, amount)| (name.to_owned(), amount.to_string())).collect());
        let problem = problem.map(|problem| match resolved {
            Some(said) => {
                view! { <Callout tone=Tone::Plain text=format!("{problem} {}", resolution(&said)) /> }.into_any()
            }
            None => {
                let action = resolve(&payout.id);
                view! { <Callout tone=Tone::Warning text=problem>{action}</Callout> }.into_any()
            }
        });
        let (title, badge) = (format!("Payout of {}", short_date(payout.date)), look(&payout));
        let about = dotted([banked(&payout), payout.reference.or(Some(payout.id))]);
        let total = Values::of(&[("Paid to you", &payout.amount_cents.to_string())]);
        view! {
            <PageHeader title=title about=about badge=Some(badge) back=("/books/payouts".to_owned(), "Payouts".to_owned()) />
            <div class="stack">
                {problem}
                <div class="grid grid-cols-1 items-start gap-5 xl:grid-cols-[2fr_3fr]">
                    <Card title="The sum">
                        <Facts facts=facts />
                        <div class="mt-3 border-t border-line pt-3"><Facts facts=total /></div>
                    </Card>
                    <Card title="Items">
                        <ul class="rows">{items.items.into_iter().map(item).collect_view()}</ul>
                        <Pager label="items" place=items.place keeps_scroll=true />
                    </Card>
                </div>
            </div>
        }
        .into_any()
    })
}
