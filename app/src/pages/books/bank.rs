//! The Bank page: uploading a statement, and confirming or ignoring its credits.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use settlemate_domain::books::{BankLine, BankLineState, LikelyCredits};
use settlemate_domain::user::Role;

use super::BooksTabs;
use crate::components::{Address, Badge, Card, FormLink, PageHeader, Paged, Pager, Tabs, Tone, loaded, rows_or};
use crate::format::{BANK_PATH, customer_path, dotted, number, payout_path, short_date};
use crate::forms::{ActionButton, Command, FileField, UploadForm};
use crate::{Problem, Values};

const SHOWN: &[(&str, &str)] = &[("", "To confirm"), ("unmatched", "Not matched"), ("done", "Dealt with")];

#[server(prefix = "/ui", endpoint = "bank", input = Json)]
async fn load_bank(address: Address) -> Result<(Values, Paged<BankLine>, LikelyCredits, Values), Problem> {
    use settlemate_engine::books::bank::ListBankLines;
    crate::server::signed_in(|caller| async move {
        let query = address.values();
        let states = match query.get("show") {
            "unmatched" => "unmatched",
            "done" => "recorded,payout,confirmed,dismissed,reversed",
            _ => "likely,possible,returned",
        };
        let paging = crate::server::Paging::new(&query, 25);
        let lines = caller.call::<ListBankLines>(&paging.query(&[("status", states)])).await?;
        let layouts = caller.engine.books.statement_columns(&caller.actor).await?.into_iter().filter(|it| it.is_chosen);
        let layouts = Values(layouts.map(|it| (it.id, it.file_name)).collect());
        Ok((
            query.without(&["page"]),
            paging.of(lines),
            caller.engine.books.likely_credits(&caller.actor).await?,
            layouts,
        ))
    })
    .await
}

fn look(state: BankLineState) -> (Tone, &'static str) {
    match state {
        BankLineState::Likely => (Tone::Accent, "Likely"),
        BankLineState::Possible => (Tone::Plain, "Possible"),
        BankLineState::Unmatched => (Tone::Plain, "Not matched"),
        BankLineState::Recorded => (Tone::Good, "Already in the books"),
        BankLineState::Payout => (Tone::Good, "Pinch payout"),
        BankLineState::Confirmed => (Tone::Good, "Confirmed"),
        BankLineState::Dismissed => (Tone::Plain, "Ignored"),
        BankLineState::Returned => (Tone::Bad, "Taken back"),
        BankLineState::Reversed => (Tone::Plain, "Reversed"),
    }
}

fn row(line: BankLine) -> impl IntoView {
    let is_suggested = matches!(line.state, BankLineState::Likely | BankLineState::Possible);
    let about = format!("{} on {}", line.amount_cents, short_date(line.date));
    let this = Values::of(&[("lineId", &line.id)]);
    let suggestion = this
        .with("payerId", line.customer_id.as_deref().unwrap_or_default())
        .with("invoiceIds", &Vec::from_iter(line.invoice_ids.iter().map(|id| &**id)).join(","));
    let separate = (line.state == BankLineState::Recorded).then(|| {
        let values = suggestion.with("isSeparate", "true");
        view! { <ActionButton command=Command::ConfirmCredit values=values label="It is another payment" about=about.clone() /> }
    });
    let confirm = is_suggested.then(|| {
        let class = "button button-small button-primary";
        view! { <ActionButton command=Command::ConfirmCredit values=suggestion label="Confirm" about=about.clone() class=class /> }
    });
    let returned = line.recorded_as.as_ref().filter(|_| line.state == BankLineState::Returned).map(|payment_id| {
        let reversal = Values::of(&[("paymentId", payment_id), ("reason", "The bank took it back")]);
        let (kept, class) = (this.clone(), "button button-small button-primary");
        view! {
            <ActionButton command=Command::ReversePayment values=reversal label="Reverse the payment" about=about.clone() class=class />
            <ActionButton command=Command::ConfirmCredit values=kept label="Keep it" about=about.clone() />
        }
    });
    let whole = line.whole_cents.map(|whole| format!("Part of {whole}"));
    let assign = (line.payment_id.is_none() && line.payout_id.is_none() && returned.is_none()).then(|| {
        let label = if is_suggested { "Change" } else { "Match" };
        view! { <FormLink role=Role::Bookkeeper href=format!("/books/bank/{}", line.id) label=label class="button button-small" /> }
    });
    let dismiss = (is_suggested || line.state == BankLineState::Unmatched)
        .then(|| view! { <ActionButton command=Command::IgnoreCredit values=this label="Ignore" about=about /> });
    let customer = line.customer_id.zip(line.customer_name).map(|(id, name)| (customer_path(&id), name));
    let link = customer.or(line.payout_id.map(|id| (payout_path(&id), "See the payout".to_owned())));
    view! {
        <li class="grid gap-x-6 gap-y-2 sm:grid-cols-[1fr_auto] sm:items-center">
            <div class="min-w-0 wrap-anywhere">
                <div class="flex flex-wrap items-center gap-x-2 gap-y-0.5">
                    <span class="font-medium tabular-nums">{line.amount_cents.to_string()}</span>
                    {link.map(|(href, name)| view! { <a class="link" href=href>{name}</a> })}
                    <Badge look=look(line.state) />
                </div>
                <p class="mt-0.5 text-small">{dotted([Some(short_date(line.date)), whole, Some(line.description)])}</p>
                <p class="text-small text-muted">{line.why}</p>
            </div>
            <div class="flex flex-wrap gap-2">{confirm}{returned}{separate}{assign}{dismiss}</div>
        </li>
    }
}

#[component]
pub fn Bank() -> impl IntoView {
    loaded(load_bank, |(query, Paged { items, place }, likely, layouts)| {
        let (seen, label) = (
            Values::of(&[("total", &likely.total_cents.plain())]),
            format!("Confirm all {} likely", number(likely.count)),
        );
        let all = (likely.count > 1)
            .then(|| view! { <ActionButton command=Command::ConfirmLikelyCredits values=seen label=label /> });
        let layout = |(id, name): (String, String)| {
            view! { <a class="link mt-3 block wrap-anywhere" href=format!("{BANK_PATH}/columns/{id}")>{format!("Change the columns for files like {name}")}</a> }
        };
        let layouts = layouts.0.into_iter().map(layout).collect_view();
        let list = rows_or("Nothing here", items.into_iter().map(row));
        view! {
            <BooksTabs />
            <PageHeader title="Bank" about="Find the customers who have paid by transfer, before anyone chases them." />
            <div class="grid grid-cols-1 items-start gap-5 xl:grid-cols-[2fr_1fr]">
                <Card title="Credits" about="A customer with a likely match is not chased or debited until you confirm or ignore it.">
                    <div class="mb-4 flex flex-wrap items-center justify-between gap-3">
                        <Tabs label="Credits shown" query=query name="show" choices=SHOWN />
                        {all}
                    </div>
                    {list}
                    <Pager label="credits" place=place keeps_scroll=true />
                </Card>
                <Card title="Add a statement" about="CSV, XLSX, OFX or QIF, from any bank. Statements may overlap.">
                    <UploadForm command=Command::AddStatement button="Find payments">
                        <FileField name="file" label="Statement" accept=".csv,.tsv,.txt,.xlsx,.ofx,.qfx,.qbo,.qif" hint="Only credits and their reversals are kept." />
                    </UploadForm>
                    {layouts}
                </Card>
            </div>
        }
        .into_any()
    })
}
