//! One customer: what they owe, what is collecting it, and everything that has happened.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::books::{Customer, InvoiceRow, Payment, Reversal};
use settlemate_domain::calendar::long_date;
use settlemate_domain::report::CustomerAccount;

use super::records;
use crate::components::{
    Activity, ActivityList, Address, Callout, Card, Empty, OwnerLink, PageHeader, Paged, Pager, Stat, Tone, loaded,
};
use crate::format::{customer_path, dotted, phone};
use crate::forms::{ActionButton, Command};
use crate::pages::calls::{PhoneCard, Reachable};
use crate::pages::chasing::{ChaseCard, Chased};
use crate::{Problem, Values};

#[derive(Clone, Serialize, Deserialize)]
pub struct AccountPage {
    today: jiff::civil::Date,
    query: Values,
    account: CustomerAccount,
    invoices: Paged<InvoiceRow>,
    payments: Paged<Payment>,
    reversals: Vec<Reversal>,
    timeline: Paged<Activity>,
    reachable: Reachable,
    chased: Chased,
}

#[server(prefix = "/ui", endpoint = "customer", input = Json)]
async fn load_account(address: Address) -> Result<AccountPage, Problem> {
    crate::server::signed_in(|caller| async move {
        let (engine, actor, query) = (&caller.engine, &caller.actor, address.values());
        let account = engine.customer(actor, &address.id).await?;
        let [invoices, payments, timeline] =
            ["invoices", "payments", "timeline"].map(|name| crate::server::Paging::named(name, &query, 10));
        let theirs = ("payerId", account.customer.id.as_str());
        let open = ("open", if query.get("show") == "all" { "" } else { "true" });
        let narrator = crate::server::Narrator::new(&caller).await?;
        let entries = engine.audit_log(actor, &timeline.arguments(&[theirs])).await?;
        let paid = engine.payments(actor, &payments.arguments(&[theirs])).await?;
        Ok(AccountPage {
            today: caller.moment.today,
            reachable: Reachable::load(&caller, &narrator, &account.customer.id).await?,
            chased: Chased::load(&caller, &narrator, &account.customer).await?,
            query: query.without(&["invoices"]),
            invoices: invoices.of(engine.invoices(actor, &invoices.arguments(&[theirs, open])).await?.0),
            reversals: engine.reversals(actor, &paid.items).await?,
            payments: payments.of(paid),
            timeline: timeline.of(entries.map(|entry| narrator.activity(entry))),
            account,
        })
    })
    .await
}

#[component]
pub fn Account() -> impl IntoView {
    loaded(load_account, draw)
}

fn header(customer: &Customer) -> impl IntoView + use<> {
    let place = [customer.state.map(|state| state.to_string()), customer.postcode.clone()];
    let place = place.into_iter().flatten().collect::<Vec<String>>().join(" ");
    let contact = dotted([customer.email.clone(), customer.mobile.as_deref().map(phone), Some(place)]);
    let path = customer_path(&customer.id);
    view! {
        <PageHeader
            title=customer.name.clone()
            about=if contact.is_empty() { "No contact details".to_owned() } else { contact }
            back=("/customers".to_owned(), "Customers".to_owned())
        >
            <OwnerLink href=format!("{path}/charge") label="Charge" class="button button-primary" />
            <OwnerLink href=format!("{path}/plan") label="Set up a plan" />
            <OwnerLink href=format!("{path}/edit") label="Edit" />
        </PageHeader>
    }
}

fn draw(
    AccountPage { today, query, account, invoices, payments, reversals, timeline, reachable, chased }: AccountPage,
) -> AnyView {
    let CustomerAccount {
        customer,
        overdue_cents,
        credit_cents,
        authorities,
        found_accounts,
        plans,
        latest_promise,
        ..
    } = account;
    let phone = view! { <PhoneCard customer=customer.clone() reachable=reachable /> };
    let reminders = view! { <ChaseCard id=customer.id.clone() chased=chased /> };
    let (header, id) = (header(&customer), customer.id);
    let hold = customer.hold_reason.map(|reason| {
        let values = Values::of(&[("payerId", &id)]);
        view! {
            <Callout tone=Tone::Warning text=format!("On hold, so nothing can be collected: {reason}")>
                <ActionButton command=Command::ReleaseAccount values=values label="End the hold" />
            </Callout>
        }
    });
    let bank_match = customer.has_bank_match.then(|| {
        let text = "A bank transfer looks like theirs. They are not chased or debited until you confirm or ignore it.";
        view! { <Callout tone=Tone::Warning text=text><a class="button button-small" href="/books/bank">"See it"</a></Callout> }
    });
    let credit = credit_cents.is_positive().then(|| {
        let text = format!("{credit_cents} in credit. It goes towards their next invoice.");
        view! { <Callout tone=Tone::Accent text=text /> }
    });
    let promise =
        latest_promise.filter(|promise| promise.due_date >= today && overdue_cents.is_positive()).map(|promise| {
            let text =
                format!("They have promised to pay {} by {}.", promise.amount_cents, long_date(promise.due_date));
            view! { <Callout tone=Tone::Accent text=text /> }
        });
    let history = if timeline.items.is_empty() {
        view! { <Empty title="Nothing has happened yet" /> }.into_any()
    } else {
        view! { <ActivityList entries=timeline.items /> }.into_any()
    };
    let in_audit = view! { <a class="link" href=Values::of(&[("payerId", &id)]).link("/audit")>"Filter or export"</a> };
    let (invoices, payments) =
        (records::invoices(&id, query, invoices), super::payments::card(&id, payments, &reversals));
    let (plans, authorities) = (records::plans(plans), records::authorities(&id, today, authorities, found_accounts));
    view! {
        {header}
        <div class="stack">
            {hold}
            {bank_match}
            {credit}
            {promise}
            <dl class="stats">
                <Stat label="Owing" figure=customer.balance_cents.to_string() note="On every unpaid invoice" />
                <Stat label="Overdue" figure=overdue_cents.to_string() note="Late, and not being collected" />
                <Stat
                    label="Being collected"
                    figure=(customer.balance_cents - customer.collectable_cents).to_string()
                    note="Scheduled, or with the bank"
                />
            </dl>
            <div class="grid grid-cols-1 gap-5 xl:grid-cols-2">{reminders}{phone}</div>
            <div class="grid grid-cols-1 gap-5 xl:grid-cols-[3fr_2fr]">
                <div class="stack">{invoices}{payments}{plans}{authorities}</div>
                <div class="stack">
                    <Card title="Timeline" aside=in_audit.into_any()>
                        {history}
                        <Pager label="the timeline" place=timeline.place keeps_scroll=true />
                    </Card>
                </div>
            </div>
        </div>
    }
    .into_any()
}
