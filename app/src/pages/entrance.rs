//! The pages that someone sees without being signed in.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use leptos_meta::Title;
use leptos_router::hooks::use_query_map;
use serde::{Deserialize, Serialize};
use settlemate_domain::user::SHORTEST_PASSWORD;

use crate::components::{Address, Failure, Logo, NoticeBar, loaded};
use crate::forms::{Command, Entry, Field, Form, Hidden};
use crate::{FORGOT_PATH, Problem, SIGN_IN_PATH};

#[component]
fn SignedOutLayout(children: Children) -> impl IntoView {
    view! {
        <main id="content" class="mx-auto max-w-md px-4 py-10 sm:py-24">
            <p class="mb-7 flex items-center justify-center gap-2.5 text-xl font-semibold tracking-tight">
                <Logo />
                "SettleMate"
            </p>
            <NoticeBar />
            {children()}
        </main>
    }
}

#[component]
pub fn NewPassword(label: &'static str) -> impl IntoView {
    let hint = format!("At least {SHORTEST_PASSWORD} characters. A few words together work well.");
    view! { <Field name="password" label=label entry=Entry::NewPassword hint=hint /> }
}

#[component]
pub fn CodeField(hint: &'static str) -> impl IntoView {
    view! { <Field name="code" label="Code" entry=Entry::OneTimeCode hint=hint /> }
}

#[component]
fn Sheet(#[prop(into)] title: String, #[prop(into)] about: String, children: Children) -> impl IntoView {
    view! {
        <Title text=title.clone() />
        <div class="card sm:p-8">
            <h1 class="text-xl font-semibold wrap-anywhere">{title}</h1>
            <p class="mt-1 mb-5 text-muted wrap-anywhere">{about}</p>
            {children()}
        </div>
    }
}

fn aside(href: &'static str, label: &'static str) -> impl IntoView {
    view! { <p class="mt-5 text-center"><a class="link" href=href>{label}</a></p> }
}

#[component]
pub fn SignIn() -> impl IntoView {
    let next = use_query_map().with_untracked(|query| query.get("next")).unwrap_or_default();
    view! {
        <Title text="Sign in" />
        <SignedOutLayout>
            <div class="card sm:p-8">
                <h1 class="mb-5 text-xl font-semibold">"Sign in"</h1>
                <Form command=Command::SignIn button="Sign in">
                    <Hidden name="next" value=next />
                    <Field name="email" label="E-mail" entry=Entry::Username />
                    <Field name="password" label="Password" entry=Entry::Password />
                </Form>
            </div>
            {aside(FORGOT_PATH, "Forgotten your password?")}
        </SignedOutLayout>
    }
}

#[component]
pub fn ShowCode() -> impl IntoView {
    let next = use_query_map().with_untracked(|query| query.get("next")).unwrap_or_default();
    view! {
        <SignedOutLayout>
            <Sheet title="Enter your code" about="Open the authenticator app on your phone.">
                <Form command=Command::ShowCode button="Sign in">
                    <Hidden name="next" value=next />
                    <CodeField hint="Lost your phone? A recovery code works here too." />
                </Form>
            </Sheet>
            {aside(SIGN_IN_PATH, "Start again")}
        </SignedOutLayout>
    }
}

#[component]
pub fn Forgot() -> impl IntoView {
    view! {
        <SignedOutLayout>
            <Sheet title="Reset your password" about="We e-mail you a link. If none comes, whoever runs this server can give you a new password.">
                <Form command=Command::AskForReset button="Send the link">
                    <Field name="email" label="E-mail" entry=Entry::Username />
                </Form>
            </Sheet>
            {aside(SIGN_IN_PATH, "Back to sign-in")}
        </SignedOutLayout>
    }
}

#[server(prefix = "/ui", endpoint = "reset", input = Json)]
async fn load_reset(address: Address) -> Result<String, Problem> {
    crate::server::anyone(|site, _| async move {
        let token = address.values().get("token").to_owned();
        site.host.check_reset_link(&token).await.map(|()| token)
    })
    .await
}

#[component]
pub fn Reset() -> impl IntoView {
    let form = |token: String| {
        view! {
            <Sheet title="Choose a new password" about="This signs you out everywhere else.">
                <Form command=Command::ResetPassword button="Save and sign in">
                    <Hidden name="token" value=token />
                    <NewPassword label="New password" />
                </Form>
            </Sheet>
        }
        .into_any()
    };
    view! { <SignedOutLayout>{loaded(load_reset, form)}</SignedOutLayout> }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct JoinPage {
    token: String,
    business: String,
    about: String,
    is_known: bool,
}

#[server(prefix = "/ui", endpoint = "join", input = Json)]
async fn load_join(address: Address) -> Result<JoinPage, Problem> {
    crate::server::anyone(|site, _| async move {
        let token = address.values().get("token").to_owned();
        let invited = site.host.invited(&token).await?;
        let about =
            format!("This invitation is for {}. Your role: {}.", invited.invitation.email, invited.invitation.role);
        let business = invited.business_name.unwrap_or_else(|| "this business".to_owned());
        Ok(JoinPage { token, business, about, is_known: invited.is_known })
    })
    .await
}

#[component]
pub fn Join() -> impl IntoView {
    let form = |JoinPage { token, business, about, is_known }: JoinPage| {
        let fields = move || {
            match is_known {
            true => view! { <Field name="password" label="Password" entry=Entry::Password hint="The one that you already use here." /> }.into_any(),
            false => view! { <Field name="name" label="Your name" /><NewPassword label="Choose a password" /> }.into_any(),
        }
        };
        view! {
            <Sheet title=format!("Join {business}") about=about>
                <Form command=Command::Join button="Join">
                    <Hidden name="token" value=token />
                    {fields()}
                </Form>
            </Sheet>
            {is_known.then(|| aside(FORGOT_PATH, "Forgotten your password?"))}
        }
        .into_any()
    };
    view! { <SignedOutLayout>{loaded(load_join, form)}</SignedOutLayout> }
}

/// Checks the set-up link's token, which is the only credential here, and returns it.
#[server(prefix = "/ui", endpoint = "setup", input = Json)]
async fn load_setup(address: Address) -> Result<String, Problem> {
    crate::server::anyone(|site, _| async move {
        let token = address.values().get("token").to_owned();
        site.host.check_setup_token(&token).await?;
        Ok(token)
    })
    .await
}

#[component]
pub fn SetUp() -> impl IntoView {
    let form = |token: String| {
        view! {
            <Sheet title="Welcome" about="Create the owner's sign-in. This link works once.">
                <Form command=Command::SetUp button="Create my sign-in">
                    <Hidden name="token" value=token />
                    <Field name="name" label="Your name" />
                    <Field name="email" label="E-mail" entry=Entry::Username />
                    <NewPassword label="Password" />
                </Form>
            </Sheet>
        }
        .into_any()
    };
    view! { <SignedOutLayout>{loaded(load_setup, form)}</SignedOutLayout> }
}

#[component]
pub fn NotFound() -> impl IntoView {
    let problem = Problem { status: 404, message: "There is no page at this address.".to_owned() };
    view! { <SignedOutLayout><Failure problem=problem /></SignedOutLayout> }
}
