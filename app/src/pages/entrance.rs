//! The pages that someone sees without being signed in.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use leptos_meta::Title;
use leptos_router::hooks::use_query_map;
use settlemate_domain::user::SHORTEST_PASSWORD;

use crate::Problem;
use crate::components::{Address, Failure, Logo, NoticeBar, loaded};
use crate::forms::{Command, Entry, Field, Form, Hidden};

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
            <p class="mt-5 px-2 text-center text-small text-muted">
                "Forgotten your password? Whoever runs SettleMate for you can give you a new one with "
                <code class="whitespace-nowrap">"settlemate password reset"</code>
                ". The first owner uses the link that it prints when it starts."
            </p>
        </SignedOutLayout>
    }
}

/// Checks the set-up link's token, which is the only credential here, and returns it.
#[server(prefix = "/ui", endpoint = "setup", input = Json)]
async fn load_setup(address: Address) -> Result<String, Problem> {
    crate::server::anyone(|site, _| async move {
        let token = address.values().get("token").to_owned();
        site.engine.people.check_setup_token(&token).await?;
        Ok(token)
    })
    .await
}

#[component]
pub fn SetUp() -> impl IntoView {
    let form = |token: String| {
        view! {
            <Title text="Welcome" />
            <div class="card sm:p-8">
                <h1 class="text-xl font-semibold">"Welcome"</h1>
                <p class="mt-1 mb-5 text-muted">"Create the owner's sign-in. This link works once."</p>
                <Form command=Command::SetUp button="Create my sign-in">
                    <Hidden name="token" value=token />
                    <Field name="name" label="Your name" />
                    <Field name="email" label="E-mail" entry=Entry::Username />
                    <NewPassword label="Password" />
                </Form>
            </div>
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
