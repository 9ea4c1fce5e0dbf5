//! One's own sign-in: the authenticator, the password and the sessions. They are the same in every business.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use settlemate_domain::words::counted;

use crate::Values;
use crate::components::{Badge, Card, Row, Snippet, Tone};
use crate::forms::{ActionButton, Command, Entry, Field, Form};
use crate::pages::entrance::{CodeField, NewPassword};

#[derive(Clone, Serialize, Deserialize)]
pub struct SignInTab {
    authenticator: Authenticator,
    sessions: Vec<SessionRow>,
}

#[derive(Clone, Serialize, Deserialize)]
enum Authenticator {
    None,
    Pairing { secret: String, link: String, qr_svg: String },
    InForce { recovery_codes: usize },
}

#[derive(Clone, Serialize, Deserialize)]
struct SessionRow {
    id: String,
    device: String,
    started: String,
    is_this_one: bool,
}

#[cfg(feature = "ssr")]
impl SignInTab {
    pub async fn load(
        caller: &crate::server::Caller,
        narrator: &crate::server::Narrator,
    ) -> settlemate_engine::Result<Self> {
        let (host, me) = (&caller.host, &caller.me);
        let authenticator = match host.pairing(me) {
            Some(it) => Authenticator::Pairing { secret: it.secret, link: it.link, qr_svg: it.qr_svg },
            None if me.has_second_factor() => {
                Authenticator::InForce { recovery_codes: host.recovery_codes_left(me).await? }
            }
            None => Authenticator::None,
        };
        let sessions = host.sessions(me, &caller.browser).await?.into_iter().map(|session| SessionRow {
            started: narrator.when(session.started_at),
            id: session.id,
            device: session.device,
            is_this_one: session.is_this_one,
        });
        Ok(Self { authenticator, sessions: sessions.collect() })
    }
}

#[component]
fn CurrentPassword() -> impl IntoView {
    view! { <Field name="currentPassword" label="Current password" entry=Entry::Password /> }
}

fn authenticator(state: Authenticator) -> AnyView {
    let is_on = matches!(state, Authenticator::InForce { .. });
    let badge = view! { <Badge look=if is_on { (Tone::Good, "On") } else { (Tone::Warning, "Off") } /> }.into_any();
    let body = match state {
        Authenticator::None => {
            view! { <Form command=Command::BeginAuthenticator button="Add an authenticator"><CurrentPassword /></Form> }.into_any()
        }
        Authenticator::Pairing { secret, link, qr_svg } => view! {
            <Form command=Command::ConfirmAuthenticator button="Turn it on">
                <p>"Scan this with your authenticator app. On this phone, "<a class="link underline" rel="external" href=link>"open it in the app"</a>"."</p>
                <div class="qr-code" role="img" aria-label="The QR code for your authenticator app" inner_html=qr_svg></div>
                <Snippet label="Or type this key" text=secret />
                <CodeField hint="The six digits that the app now shows." />
            </Form>
        }
        .into_any(),
        Authenticator::InForce { recovery_codes } => {
            let form = |summary: &'static str, command: Command, button: &'static str| {
                view! {
                    <details>
                        <summary class="link cursor-pointer py-1">{summary}</summary>
                        <div class="mt-3">
                            <Form command=command button=button>
                                <CurrentPassword />
                                <CodeField hint="From your app, or a recovery code." />
                            </Form>
                        </div>
                    </details>
                }
            };
            view! {
                <div class="grid gap-3">
                    <p>{format!("You have {} left.", counted(recovery_codes, "recovery code"))}</p>
                    {form("Get new recovery codes", Command::NewRecoveryCodes, "Replace my recovery codes")}
                    {form("Remove it, or move to a new phone", Command::RemoveAuthenticator, "Remove my authenticator")}
                </div>
            }
            .into_any()
        }
    };
    view! {
        <Card title="Authenticator app" about="A code from your phone as well as your password. An owner needs one to go live." aside=badge>
            {body}
        </Card>
    }
    .into_any()
}

fn session(SessionRow { id, device, started, is_this_one }: SessionRow) -> AnyView {
    let (title, note) =
        (if device.is_empty() { "A browser".to_owned() } else { device }, format!("Signed in {started}"));
    if is_this_one {
        return view! { <Row title=title note=note badge=(Tone::Accent, "This one") /> }.into_any();
    }
    let (values, about) = (Values::of(&[("sessionId", &id)]), title.clone());
    view! { <Row title=title note=note><ActionButton command=Command::EndSessions values=values label="Sign out" about=about /></Row> }
        .into_any()
}

pub fn cards(SignInTab { authenticator: state, sessions }: SignInTab) -> AnyView {
    let all = (sessions.len() > 2).then(|| {
        view! { <div class="mt-4"><ActionButton command=Command::EndSessions label="Sign out everywhere else" /></div> }
    });
    view! {
        {authenticator(state)}
        <Card title="Where you are signed in">
            <ul class="rows">{sessions.into_iter().map(session).collect_view()}</ul>
            {all}
        </Card>
        <Card title="Change your password" about="This signs you out everywhere else.">
            <Form command=Command::ChangePassword button="Change password">
                <CurrentPassword />
                <NewPassword label="New password" />
            </Form>
        </Card>
    }
    .into_any()
}
