//! The wording of each message, with a preview that follows what is typed.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::chase::{MessageKind, Sender, Template, TemplateRow};

use super::ChasingTabs;
use crate::components::{Address, Card, PageHeader, loaded};
use crate::forms::{ActionButton, Command, Field, Form, Hidden, TextArea, form_scope};
use crate::{Problem, Values};

#[derive(Clone, Serialize, Deserialize)]
pub struct TemplatesPage {
    chosen: TemplateRow,
    sender: Sender,
}

#[server(prefix = "/ui", endpoint = "templates", input = Json)]
async fn load_templates(address: Address) -> Result<TemplatesPage, Problem> {
    use settlemate_engine::chasing::settings::PreviewTemplate;
    crate::server::signed_in(|caller| async move {
        let kind = address.values().all("kind").next().unwrap_or(MessageKind::Reminder.as_str()).to_owned();
        let unchanged = settlemate_domain::json::object(serde_json::json!({ "kind": kind }));
        let chosen = caller.call::<PreviewTemplate>(&unchanged).await?;
        Ok(TemplatesPage { chosen, sender: Sender::for_preview(&caller.business) })
    })
    .await
}

#[component]
fn Preview(kind: MessageKind, saved: Template, sender: Sender) -> impl IntoView {
    let scope = form_scope();
    let preview = move || {
        let typed = |values: Values| {
            let [subject, email, sms] = ["subject", "email", "sms"].map(|name| values.get(name).to_owned());
            Template { subject, email, sms }
        };
        let template = scope.typed().map_or_else(|| saved.clone(), typed);
        let TemplateRow { email_preview, sms_preview, .. } = template.previewed(kind, &sender);
        view! {
            <div class="well"><p class="mb-2 font-medium">{email_preview.subject}</p><p class="whitespace-pre-line">{email_preview.body}</p></div>
            {sms_preview.map(|text| view! { <p class="well">{text}</p> })}
        }
    };
    view! {
        <section class="grid grid-cols-1 content-start gap-3 wrap-anywhere" aria-label="Preview">
            <p class="font-medium">"Preview, for a made-up customer"</p>
            {preview}
        </section>
    }
}

fn draw(TemplatesPage { chosen: TemplateRow { kind, template, is_edited, .. }, sender }: TemplatesPage) -> AnyView {
    let link = |other: MessageKind| {
        let href = Values::of(&[("kind", other.as_str())]).link("/chasing/templates");
        view! { <a href=href data-noscroll aria-current=(other == kind).then_some("true")>{other.title()}</a> }
    };
    let names: Vec<String> = Template::placeholders(kind).iter().map(|name| format!("{{{name}}}")).collect();
    let hint = format!("You can use {}. Your business's details are added at the end.", names.join(" "));
    let reset = is_edited.then(|| {
        let values = Values::of(&[("kind", kind.as_str()), ("reset", "true")]);
        view! { <ActionButton command=Command::ResetTemplate values=values label="Use the standard wording" /> }
    });
    let (saved, Template { subject, email, sms }) = (template.clone(), template);
    view! {
        <ChasingTabs />
        <PageHeader title="Templates" about="Keep to the facts. A threat, a fee that was not agreed or an advertisement can break the law." />
        <nav class="tabs mb-5 max-w-full flex-wrap" aria-label="Messages">{MessageKind::to_customers().map(link).collect_view()}</nav>
        <Card title=kind.title() aside=reset.into_any()>
            <Form command=Command::SaveTemplate button="Save">
                <Hidden name="kind" value=kind.as_str() />
                <div class="grid grid-cols-1 gap-5 xl:grid-cols-2">
                    <div class="stack">
                        <Field name="subject" label="Subject" value=subject />
                        <TextArea name="email" label="E-mail" rows=12 value=email hint=hint />
                        {kind.is_chasing().then(|| {
                            let hint = "Anyone near the phone may see it. Your name and how to opt out are added.";
                            view! { <TextArea name="sms" label="Text message" rows=3 value=sms hint=hint /> }
                        })}
                    </div>
                    <Preview kind=kind saved=saved sender=sender />
                </div>
            </Form>
        </Card>
    }
    .into_any()
}

#[component]
pub fn Templates() -> impl IntoView {
    loaded(load_templates, draw)
}
