//! A connection to Pinch, mail, texts or calls: how it stands, its test, and the form that sets it up.

use leptos::prelude::*;
use settlemate_domain::connection::{ConnectionStatus, Service, SetBy};

use crate::Values;
use crate::components::{Badge, Callout, Card, Facts, Tone};
use crate::forms::{ActionButton, Command, Entry, Field, Form};

const KEPT: &str = "Kept encrypted, and never shown again.";

fn look(status: &ConnectionStatus) -> (Tone, &'static str) {
    match (status.set_by, &status.test) {
        (SetBy::Nobody, _) => (Tone::Plain, "Not connected"),
        (_, Some(test)) if test.works => (Tone::Good, "Working"),
        (_, Some(_)) => (Tone::Bad, "Not working"),
        (_, None) => (Tone::Warning, "Not tested"),
    }
}

/// `tested` is when the latest test was, in words. `facts` are any more to show.
pub fn cards(status: ConnectionStatus, tested: Option<String>, mut facts: Values) -> AnyView {
    let (title, about) = match status.service {
        Service::Pinch => ("Pinch Payments", "Makes the direct debits and pays you."),
        Service::Mail => ("E-mail", "Reminders, receipts and invitations go through your own mail server."),
        Service::Texts => ("Text messages", "Optional. Sent through your Twilio account, with replies read back."),
        Service::Calls => ("Calls", "Optional. An AI agent in your ElevenLabs account rings customers for you."),
    };
    let set_by = match status.set_by {
        SetBy::Server => Some("The server's settings"),
        SetBy::Simulator => Some("The simulator, until you connect your own"),
        SetBy::Business | SetBy::Nobody => None,
    };
    let more = [("Set by", set_by), ("Last tested", tested.as_deref())];
    facts.0.extend(more.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?.to_owned()))));
    let badge = view! { <Badge look=look(&status) /> }.into_any();
    let result = status.test.clone().map(|test| {
        view! { <Callout tone=if test.works { Tone::Good } else { Tone::Bad } text=test.detail /> }
    });
    let (values, is_own) = (Values::of(&[("service", status.service.as_str())]), status.set_by == SetBy::Business);
    let form = (status.set_by != SetBy::Server).then(|| form(status.service, &Values(status.settings), is_own));
    if status.set_by == SetBy::Nobody {
        return view! { <Card title=title about=about aside=badge>{form}</Card> }.into_any();
    }
    let end = is_own.then(|| {
        view! { <ActionButton command=Command::Disconnect values=values.clone() label="Disconnect" class="button" /> }
    });
    let form =
        form.map(|form| view! { <Card title=if is_own { "Change it" } else { "Connect your own" }>{form}</Card> });
    view! {
        <Card title=title about=about aside=badge>
            <div class="stack">
                <Facts facts=facts />
                {result}
                <div class="flex flex-wrap gap-2">
                    <ActionButton command=Command::TestConnection values=values label="Test the connection" class="button" />
                    {end}
                </div>
            </div>
        </Card>
        {form}
    }
    .into_any()
}

#[component]
pub fn PinchKeys(#[prop(optional, into)] application_id: String) -> impl IntoView {
    view! {
        <Field name="applicationId" label="Application id" value=application_id placeholder="app_…" hint="From API Keys, in Pinch's developer portal." />
        <Field name="secretKey" label="Secret key" entry=Entry::NewPassword hint=KEPT />
        <Field name="publishableKey" label="Publishable key" optional=true placeholder="pk_…" hint="With it, bank numbers go to Pinch as tokens." />
    }
}

fn form(service: Service, saved: &Values, is_own: bool) -> AnyView {
    let (saved, button) = (saved.clone(), if is_own { "Test and save" } else { "Test and connect" });
    let (command, fields): (Command, fn(&Values) -> AnyView) = match service {
        Service::Pinch => (Command::ConnectPinch, pinch_fields),
        Service::Mail => (Command::ConnectMail, mail_fields),
        Service::Texts => (Command::ConnectTexts, text_fields),
        Service::Calls => (Command::ConnectCalls, call_fields),
    };
    view! { <Form command=command button=button>{fields(&saved)}</Form> }.into_any()
}

fn pinch_fields(saved: &Values) -> AnyView {
    view! { <PinchKeys application_id=saved.get("applicationId").to_owned() /> }.into_any()
}

fn mail_fields(saved: &Values) -> AnyView {
    let [from, host, port, username] = ["from", "host", "port", "username"].map(|name| saved.get(name).to_owned());
    view! {
        <Field name="from" label="Send from" entry=Entry::Email value=from hint="The address that your customers see." />
        <div class="pair">
            <Field name="host" label="Mail server" value=host hint="Such as smtp.gmail.com or smtp.office365.com." />
            <Field name="port" label="Port" entry=Entry::Digits value=port optional=true placeholder="587" />
        </div>
        <Field name="username" label="User name" value=username optional=true hint="If it is not the address above." />
        <Field name="password" label="Password" entry=Entry::NewPassword optional=true hint=format!("Gmail and Microsoft 365 need an app password. {KEPT}") />
    }
    .into_any()
}

fn text_fields(saved: &Values) -> AnyView {
    let [account_sid, from] = ["accountSid", "from"].map(|name| saved.get(name).to_owned());
    view! {
        <Field name="accountSid" label="Account SID" value=account_sid placeholder="AC…" hint="On the first page of Twilio's console." />
        <Field name="authToken" label="Auth token" entry=Entry::NewPassword hint=KEPT />
        <Field name="from" label="Send from" value=from hint="Your Twilio mobile number, or a Messaging Service (MG…)." />
        <Field name="signingKey" label="Webhook signing key" entry=Entry::NewPassword optional=true hint="Only if you have set one up in Twilio." />
    }
    .into_any()
}

fn call_fields(saved: &Values) -> AnyView {
    let [number_id, transfer_to] = ["phoneNumberId", "transferTo"].map(|name| saved.get(name).to_owned());
    view! {
        <Field name="apiKey" label="ElevenLabs API key" entry=Entry::NewPassword hint=KEPT />
        <Field name="phoneNumberId" label="Phone number id" value=number_id placeholder="phnum_…" hint="Import your Twilio number in ElevenLabs, and copy its id." />
        <Field name="transferTo" label="Hand callers over to" entry=Entry::Phone value=transfer_to optional=true hint="If it is not your business's phone." />
    }
    .into_any()
}
