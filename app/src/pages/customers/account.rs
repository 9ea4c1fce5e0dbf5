//! One customer: what they owe, what is collecting it, and everything that has happened.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::accounting::Person;
use settlemate_domain::books::{Customer, InvoiceRow, Payment, Reversal};
use settlemate_domain::ledger::StatementLine;
use settlemate_domain::report::CustomerAccount;
use settlemate_domain::user::Role;

use super::{records, status};
use crate::components::{
    Activity, ActivityList, Address, Callout, Card, Empty, FormLink, PageHeader, Paged, Pager, Row, Tone, loaded,
};
use crate::format::{customer_path, dotted, phone};
use crate::pages::calls::{CallStatus, PhoneCard};
use crate::pages::chasing::{ChaseCard, Chased};
use crate::{Problem, Values};

#[derive(Clone, Serialize, Deserialize)]
pub struct AccountPage {
    today: jiff::civil::Date,
    query: Values,
    /// Whether the URL names a customer who has since been merged into this one.
    is_merged: bool,
    account: CustomerAccount,
    invoices: Paged<InvoiceRow>,
    payments: Paged<Payment>,
    reversals: Vec<Reversal>,
    statement: Paged<StatementLine>,
    timeline: Paged<Activity>,
    reachable: CallStatus,
    chased: Chased,
    /// The other people that the linked accounts list for them.
    people: Vec<Person>,
}

#[server(prefix = "/ui", endpoint = "customer", input = Json)]
async fn load_account(address: Address) -> Result<AccountPage, Problem> {
    use settlemate_engine::books::audit::ReadAuditLog;
    use settlemate_engine::books::customers::ShowCustomer;
    use settlemate_engine::books::invoices::ListInvoices;
    use settlemate_engine::books::payments::ListCustomerPayments;
    use settlemate_engine::books::statement::ShowStatement;
    crate::server::signed_in(|caller| async move {
        let (engine, actor, query) = (&caller.engine, &caller.actor, address.values());
        let account = caller.run(ShowCustomer { payer_id: address.record_id() }).await?;
        let [invoices, payments, statement, timeline] = ["invoices", "payments", "statement", "timeline"]
            .map(|name| crate::server::Paging::named(name, &query, 10));
        let theirs = ("payerId", &*account.customer.id);
        let open = ("open", if query.get("show") == "all" { "" } else { "true" });
        let narrator = crate::server::Narrator::new(&caller).await?;
        let entries = caller.call::<ReadAuditLog>(&timeline.query(&[theirs])).await?;
        let paid = caller.call::<ListCustomerPayments>(&payments.query(&[theirs])).await?;
        Ok(AccountPage {
            today: caller.moment.today,
            reachable: CallStatus::load(&caller, &narrator, &account.customer.id).await?,
            chased: Chased::load(&caller, &narrator, &account.customer).await?,
            people: engine.accounting.people_at(actor, &account.customer.id).await?,
            query: query.without(&["invoices"]),
            invoices: invoices.of(caller.call::<ListInvoices>(&invoices.query(&[theirs, open])).await?.page),
            reversals: engine.books.reversals(actor, &paid.payments).await?,
            payments: payments.of(paid),
            statement: statement.list::<ShowStatement, _>(&caller, &[theirs]).await?,
            is_merged: address.id != *account.customer.id && !address.id.starts_with("pyr_"),
            timeline: timeline.of(entries.page).map(|entry| narrator.activity(entry)),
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
            <FormLink role=Role::Owner href=format!("{path}/charge") label="Charge" class="button button-primary" />
            <FormLink role=Role::Owner href=format!("{path}/plan") label="Set up a plan" />
            <FormLink role=Role::Bookkeeper href=format!("{path}/edit") label="Edit" />
        </PageHeader>
    }
}

fn other_people(people: Vec<Person>) -> Option<AnyView> {
    let row = |person: Person| {
        let note = dotted([person.email, person.gets_invoices.then(|| "Copied on Xero's invoices".to_owned())]);
        view! { <Row title=person.name note=note /> }
    };
    let (is_empty, rows) = (people.is_empty(), people.into_iter().map(row).collect_view());
    (!is_empty).then(|| view! { <Card title="Other people in Xero"><ul class="rows">{rows}</ul></Card> }.into_any())
}

fn draw(page: AccountPage) -> AnyView {
    let AccountPage {
        today,
        query,
        is_merged,
        account,
        invoices,
        payments,
        reversals,
        statement,
        timeline,
        reachable,
        chased,
        people,
    } = page;
    let merged = is_merged.then(|| {
        let text = format!("The customer at this address was merged into {}.", account.customer.name);
        view! { <Callout tone=Tone::Plain text=text /> }
    });
    let status =
        (status::callouts(&account, today), status::figures(&account), status::questions(&account, query.clone()));
    let is_refunding = account.questions.is_empty() && account.about_to_be_owed_cents.is_positive();
    let CustomerAccount { customer, authorities, found_accounts, plans, .. } = account;
    let phone = view! { <PhoneCard customer=customer.clone() reachable=reachable /> };
    let reminders = view! { <ChaseCard id=customer.id.to_string() chased=chased /> };
    let (header, id, statement) = (header(&customer), customer.id, super::statement::card(statement));
    let history = if timeline.items.is_empty() {
        view! { <Empty title="Nothing has happened yet" /> }.into_any()
    } else {
        view! { <ActivityList entries=timeline.items /> }.into_any()
    };
    let in_audit = view! { <a class="link" href=Values::of(&[("payerId", &id)]).link("/audit")>"Filter or export"</a> };
    let (invoices, payments) =
        (records::invoices(&id, query, invoices, is_refunding), super::payments::card(&id, payments, &reversals));
    let (plans, authorities) = (records::plans(plans), records::authorities(&id, today, authorities, found_accounts));
    view! {
        {header}
        <div class="stack">
            {merged}
            {status}
            <div class="grid grid-cols-1 gap-5 xl:grid-cols-2">{reminders}{phone}</div>
            <div class="grid grid-cols-1 gap-5 xl:grid-cols-[3fr_2fr]">
                <div class="stack">{invoices}{payments}{statement}{plans}{authorities}</div>
                <div class="stack">
                    {other_people(people)}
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
