//! How one customer is chased: the card on their page, and the page of their exemptions.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::books::{Customer, InvoiceRow};
use settlemate_domain::chase::{Channel, Preferences};
use settlemate_domain::id::InvoiceId;
use settlemate_domain::user::Role;

use crate::components::{Address, Card, FormLink, PageHeader, Paged, Pager, Row, Tone, loaded, rows_or};
use crate::format::{capitalised, customer_path, dotted, short_date};
use crate::forms::{ActionButton, Choice, Command, Form, Hidden, Select, Ticks};
use crate::{Problem, Values};

#[derive(Clone, Serialize, Deserialize)]
pub struct Chased {
    /// What the autopilot would do about this customer today, as a sentence.
    today: String,
    is_handed_over: bool,
    is_exempt: bool,
    exempt_invoice_ids: Vec<InvoiceId>,
    preferences: Preferences,
    can_send_link: bool,
}

#[cfg(feature = "ssr")]
impl Chased {
    pub async fn load(
        caller: &crate::server::Caller,
        narrator: &crate::server::Narrator,
        customer: &Customer,
    ) -> settlemate_engine::Result<Self> {
        use settlemate_domain::chase::{Skip, Verdict};
        use settlemate_engine::chasing::account::ShowChase;
        use settlemate_engine::chasing::settings::ShowChasing;
        let status = caller.run(ShowChase { payer_id: customer.id.clone() }).await?;
        let chasing = caller.run(ShowChasing {}).await?;
        let is_open = |channel: &Channel| {
            chasing.can_send(*channel) && customer.address(*channel).is_some() && !status.preferences.refuses(*channel)
        };
        let lead = if chasing.is_on { "Autopilot" } else { "Autopilot, if it were on" };
        Ok(Self {
            today: format!("{lead}: {}", super::autopilot::in_words(&status.today, narrator)),
            is_handed_over: matches!(status.today, Verdict::Wait { skipped: Skip::HandedOver, .. }),
            can_send_link: customer.collectable_cents.is_positive() && Channel::ALL.iter().any(is_open),
            is_exempt: status.is_exempt,
            exempt_invoice_ids: status.exempt_invoice_ids,
            preferences: status.preferences,
        })
    }
}

#[component]
pub fn ChaseCard(id: String, chased: Chased) -> impl IntoView {
    let theirs = Values::of(&[("payerId", &id)]);
    let send = chased.can_send_link.then(|| {
        view! { <ActionButton command=Command::SendLink values=theirs.clone() label="Send a payment link" class="button" /> }
    });
    let restart = chased.is_handed_over.then(|| {
        view! { <ActionButton command=Command::ChangeChase values=theirs.with("restart", "true") label="Start again" /> }
    });
    let refused: Vec<&str> =
        Channel::ALL.iter().filter(|it| chased.preferences.refuses(**it)).map(|it| it.noun()).collect();
    let refused = (!refused.is_empty())
        .then(|| view! { <p class="mb-3">{format!("They have opted out of: {}.", refused.join(", "))}</p> });
    let (messages, settings) = (theirs.link("/chasing/messages"), format!("{}/chasing", customer_path(&id)));
    view! {
        <Card title="Reminders" about=chased.today>
            {refused}
            <div class="flex flex-wrap items-center gap-3">
                {send}
                {restart}
                <FormLink role=Role::Owner href=settings label="Exemptions and contact" class="link" />
                <a class="link" href=messages>"Their messages"</a>
            </div>
        </Card>
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ChasePage {
    customer: Customer,
    chased: Chased,
    invoices: Paged<InvoiceRow>,
}

#[server(prefix = "/ui", endpoint = "customer-chasing", input = Json)]
async fn load_chase(address: Address) -> Result<ChasePage, Problem> {
    use settlemate_engine::books::invoices::ListInvoices;
    crate::server::signed_in(|caller| async move {
        let customer = caller.engine.books.customer_details(&caller.actor, &address.record_id()).await?;
        let paging = crate::server::Paging::new(&address.values(), 20);
        let unpaid = paging.query(&[("payerId", &customer.id), ("open", "true")]);
        Ok(ChasePage {
            chased: Chased::load(&caller, &crate::server::Narrator::new(&caller).await?, &customer).await?,
            invoices: paging.of(caller.call::<ListInvoices>(&unpaid).await?.page),
            customer,
        })
    })
    .await
}

/// The button that exempts something, or ends its exemption.
fn switch(command: Command, (name, id): (&str, &str), is_exempt: bool, about: String) -> AnyView {
    let values = Values::of(&[(name, id), ("isExempt", if is_exempt { "false" } else { "true" })]);
    let label = if is_exempt { "Chase again" } else { "Exempt" };
    view! { <ActionButton command=command values=values label=label about=about /> }.into_any()
}

fn draw(ChasePage { customer, chased, invoices: Paged { items, place } }: ChasePage) -> AnyView {
    let row = |invoice: InvoiceRow| {
        let is_exempt = chased.exempt_invoice_ids.contains(&invoice.invoice_id);
        let button =
            switch(Command::ExemptInvoice, ("invoiceId", &invoice.invoice_id), is_exempt, invoice.number.clone());
        let note = dotted([Some(invoice.description), Some(format!("Due {}", short_date(invoice.due_date)))]);
        let badge = if is_exempt { (Tone::Warning, "Exempt") } else { (Tone::Plain, "Chased") };
        view! { <Row title=invoice.number note=note badge=badge amount=invoice.balance_cents.to_string()>{button}</Row> }
    };
    let rows = rows_or("No unpaid invoices", items.into_iter().map(row));
    let whole = switch(Command::ChangeChase, ("payerId", &customer.id), chased.is_exempt, customer.name.clone());
    let about = if chased.is_exempt {
        "The autopilot leaves this customer alone."
    } else {
        "Exempt the customer, or single invoices."
    };
    let channels: Vec<Choice> =
        Channel::ALL.iter().map(|it| Choice::new(it.as_str(), capitalised(it.noun()))).collect();
    let refused: Vec<String> = chased.preferences.refused_channels.iter().map(Channel::to_string).collect();
    let stopped = chased.preferences.has_stopped_sms.then(|| {
        view! { <p class="text-muted">"They have replied STOP. Only their own START allows text messages again."</p> }
    });
    let wrong =
        [("e-mail address", chased.preferences.has_wrong_email), ("phone number", chased.preferences.has_wrong_number)];
    let wrong = wrong.map(|(what, is_wrong)| {
        let text = format!("Whoever has the {what} on file says that this is not their account. Put in the right one.");
        is_wrong.then(|| view! { <p class="text-muted">{text}</p> })
    });
    let choices = |hours: Vec<(i64, String)>| {
        Vec::from_iter(hours.into_iter().map(|(hour, label)| Choice::new(hour.to_string(), label)))
    };
    let [from_hours, until_hours] = crate::format::contact_hours();
    let (from, until) =
        (customer.contact_from_hour.unwrap_or(0).to_string(), customer.contact_until_hour.unwrap_or(24).to_string());
    let back = (customer_path(&customer.id), customer.name);
    view! {
        <PageHeader title="Exemptions and contact" back=back />
        <div class="stack max-w-xl">
            <Card title="Exemptions" about=about aside=whole>{rows}<Pager label="invoices" place=place /></Card>
            <Card title="Contact" about="These bind you and every agent. The customer can change them on their own page.">
                <Form command=Command::SaveChannels button="Save">
                    <Hidden name="payerId" value=customer.id />
                    <Ticks name="refusedChannels" label="Never contact them by" choices=channels ticked=refused />
                    {stopped}
                    {wrong}
                    <div class="pair">
                        <Select name="contactFromHour" label="Not before" choices=choices(from_hours) value=from />
                        <Select name="contactUntilHour" label="Not after" choices=choices(until_hours) value=until />
                    </div>
                </Form>
            </Card>
        </div>
    }
    .into_any()
}

#[component]
pub fn CustomerChasing() -> impl IntoView {
    loaded(load_chase, draw)
}
