//! What surrounds a customer's page, its fields, and the pages that are only a message.

use leptos::prelude::*;
use settlemate_domain::business::Mode;
use settlemate_domain::chase::Sender;
use settlemate_domain::{ErrorCode, Refusal};
use settlemate_engine::portal::checkout::Returned;

use crate::Values;
use crate::components::{Callout, Tone};
use crate::server::commands::sentence;

/// What is needed to draw a customer's page for one request.
#[derive(Default)]
pub struct Visit<'a> {
    /// The folder that holds the stylesheet.
    pub assets: &'a str,
    /// The account page's own path, which holds its token.
    pub home: String,
    /// What was typed or chosen, without bank numbers.
    pub values: Values,
    pub refusal: Option<Refusal>,
}

/// A text box.
#[derive(Default)]
pub(super) struct Entry {
    pub name: &'static str,
    pub label: &'static str,
    pub value: String,
    /// The input's `type`, if it is not text.
    pub kind: Option<&'static str>,
    pub keyboard: Option<&'static str>,
    pub range: Option<(String, String)>,
    pub is_optional: bool,
}

impl Visit<'_> {
    pub(super) fn issue(&self, name: &str) -> Option<String> {
        let Some(Refusal::Failed(error)) = &self.refusal else { return None };
        error.issues().into_iter().map(sentence).find(|(field, _)| field == name).map(|(_, problem)| problem)
    }

    pub(super) fn field(&self, entry: Entry) -> AnyView {
        let Entry { name, label, value, kind, keyboard, range, is_optional } = entry;
        let value = self.values.all(name).next().map_or(value, str::to_owned);
        let (issue, (least, most), id) = (self.issue(name), range.unzip(), format!("field-{name}"));
        let input = view! {
            <input
                class="input"
                id=id.clone()
                name=name
                type=kind.unwrap_or("text")
                inputmode=keyboard
                autocomplete="off"
                min=least
                max=most
                required=!is_optional
                value=value
                aria-invalid=issue.as_ref().map(|_| "true")
            />
        };
        let issue = issue.map(|issue| view! { <p class="field-issue">{issue}</p> });
        view! { <div><label class="field-label" for=id>{label}</label>{input}{issue}</div> }.into_any()
    }

    /// A field for the customer's e-mail address, if none is on file.
    pub(super) fn email_field(&self, has_email: bool) -> Option<AnyView> {
        let label = "Your e-mail address, for your receipt";
        (!has_email).then(|| self.field(Entry { name: "email", label, kind: Some("email"), ..Entry::default() }))
    }

    fn refusal_text(&self) -> Option<String> {
        Some(match self.refusal.as_ref()? {
            Refusal::Failed(error) if error.code == ErrorCode::InvalidArguments => {
                "Nothing has been done yet. Please check what you have entered.".to_owned()
            }
            Refusal::Failed(error) if [ErrorCode::Conflict, ErrorCode::RateLimited].contains(&error.code) => {
                error.message.clone()
            }
            refusal if refusal.is(ErrorCode::InternalError) => {
                "Something went wrong, and we cannot tell whether that went through. Please look at your account \
                 before you try again."
                    .to_owned()
            }
            // Other refusals are worded for the business, so the customer gets a general message.
            _ => "That could not be done, and nothing will be taken for it. Please check your details and try again, \
                  or contact us."
                .to_owned(),
        })
    }

    pub(super) fn page(
        &self,
        sender: Option<&Sender>,
        mode: Option<Mode>,
        title: &'static str,
        body: AnyView,
    ) -> String {
        let is_real = mode.is_none_or(|mode| mode == Mode::Live);
        let banner = (!is_real)
            .then(|| view! { <aside class=Tone::Accent.on("mode-banner")>"A test. No real money moves."</aside> });
        let refusal =
            self.refusal_text().map(|text| view! { <div role="alert"><Callout tone=Tone::Bad text=text /></div> });
        let name = sender.map(
            |sender| view! { <p class="text-base font-semibold text-accent wrap-anywhere">{sender.name.clone()}</p> },
        );
        let signature = sender.map(|sender| sender.signature().join(" · "));
        let page = view! {
            <html lang="en-AU">
                <head>
                    <meta charset="utf-8" />
                    <meta name="viewport" content="width=device-width, initial-scale=1" />
                    <meta name="robots" content="noindex" />
                    <title>{title}</title>
                    <link rel="icon" href="data:," />
                    <link rel="stylesheet" href=format!("{}/settlemate.css", self.assets) />
                </head>
                <body>
                    {banner}
                    <main class="stack mx-auto max-w-xl px-4 pt-5 pb-12">
                        <header>{name}<h1 class="text-2xl font-semibold tracking-tight">{title}</h1></header>
                        {refusal}
                        {body}
                        <p class="text-center text-small text-muted wrap-anywhere">{signature}</p>
                    </main>
                </body>
            </html>
        };
        format!("<!DOCTYPE html>{}", page.to_html())
    }
}

pub(super) fn action(name: &'static str) -> impl IntoView {
    view! { <input type="hidden" name="action" value=name /> }
}

pub(super) fn choice(kind: &'static str, name: &'static str, value: String, label: String, is_chosen: bool) -> AnyView {
    view! {
        <label class="tick">
            <input type=kind name=name value=value checked=is_chosen required=kind == "radio" />
            <span>{label}</span>
        </label>
    }
    .into_any()
}

fn notice(text: String) -> AnyView {
    view! { <p class="card text-base">{text}</p> }.into_any()
}

/// The error page for a link that does not work, or a page that could not be loaded.
pub fn problem(assets: &str, is_dead_link: bool) -> String {
    let (title, text) = match is_dead_link {
        true => ("This link is no longer in use", "If you need a new one, please ask the business that sent it."),
        false => ("This page could not be loaded", "Please try again in a few minutes."),
    };
    Visit { assets, ..Visit::default() }.page(None, None, title, notice(text.to_owned()))
}

/// The HTML of the page that a customer sees on coming back from Pinch's checkout.
pub fn returned(assets: &str, Returned { sender, mode, paid }: Returned) -> String {
    let (title, text) = match paid {
        Some(paid) if paid.is_positive() => ("Thank you", format!("Your payment of {paid} has been received.")),
        Some(_) => (
            "No payment yet",
            "We have not seen a payment. If you have just paid, reload this page in a minute. Otherwise you can try \
             again from the link that we sent you."
                .to_owned(),
        ),
        None => (
            "We are checking your payment",
            "We could not confirm it just now. If you paid, it will be counted, so please do not pay again.".to_owned(),
        ),
    };
    Visit { assets, ..Visit::default() }.page(Some(&sender), mode, title, notice(text))
}
