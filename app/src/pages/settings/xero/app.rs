//! The owner's own Xero app, and its webhook.

use leptos::prelude::*;
use settlemate_domain::accounting::LinkSetup;

use crate::components::{Badge, Card, Snippet, Tone};
use crate::forms::{Choice, Command, Entry, Field, Form, Select};

pub fn card(setup: &LinkSetup) -> AnyView {
    let kinds = Choice::list(&[("false", "Web app or PKCE app"), ("true", "Custom connection")]);
    let (redirect_url, client_id) = (setup.redirect_url.clone(), setup.client_id.clone().unwrap_or_default());
    let is_custom = setup.is_custom.to_string();
    view! {
        <Card title="Your Xero app" about="Make one under My Apps at developer.xero.com. A web app is free for up to five organisations.">
            <Form command=Command::SaveXeroApp button="Save the app">
                <Snippet label="Redirect URI, to give Xero" text=redirect_url />
                <Select name="isCustom" label="Kind of app" choices=kinds value=is_custom />
                <Field name="clientId" label="Client id" value=client_id />
                <Field name="clientSecret" label="Client secret" entry=Entry::NewPassword optional=true hint="A PKCE app has none. It is kept encrypted, and never shown again." />
            </Form>
        </Card>
    }
    .into_any()
}

pub fn webhook(setup: &LinkSetup) -> AnyView {
    let look = if setup.has_webhook_key { (Tone::Good, "Key saved") } else { (Tone::Plain, "Optional") };
    let (badge, url) = (view! { <Badge look=look /> }.into_any(), setup.webhook_url.clone());
    view! {
        <Card title="Webhook" aside=badge about="With one, changes arrive within seconds. Without, Xero is read every half hour.">
            <Form command=Command::SaveXeroWebhook button="Save the key">
                <Snippet label="Delivery URL, to give Xero" text=url />
                <Field name="webhookKey" label="Webhook key" entry=Entry::NewPassword hint="From your app's Webhooks page in Xero." />
            </Form>
        </Card>
    }
    .into_any()
}
