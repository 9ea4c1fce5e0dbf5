//! Getting in and out, and changing one's own sign-in.

use http::{HeaderMap, HeaderValue};
use settlemate_engine::Result;
use settlemate_engine::host::sessions::Session;

use super::input::Input;
use super::outcome::{done, done_at};
use super::read_form;
use crate::forms::{Outcome, ShownOnce};
use crate::server::Site;
use crate::{CODE_PATH, OWN_SIGN_IN_PATH, SIGN_IN_PATH, Values};

/// A form from someone who need not be signed in, and the cookies that its answer will set.
pub struct Entrance<'a> {
    pub site: &'a Site,
    pub headers: &'a HeaderMap,
    pub values: &'a Values,
    pub cookies: &'a mut Vec<HeaderValue>,
}

/// `next` if it is a path on this site, or else `/`. A browser reads `//` and `/\` as the start of another site.
fn local(next: &str) -> &str {
    let is_plain = next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    if is_plain && next.starts_with('/') && !next.starts_with("//") { next } else { "/" }
}

impl Entrance<'_> {
    /// Gives the browser its session, and sends it on, by way of the page for a code if that is still needed.
    fn enter(self, session: Session) -> Result<Outcome> {
        let next = local(self.values.get("next"));
        let to = match session {
            Session::Whole { .. } => next.to_owned(),
            Session::AwaitsCode { .. } => Values::of(&[("next", next)]).link(CODE_PATH),
        };
        *self.cookies = self.site.jar().start_session(session);
        done_at(to, "")
    }

    pub async fn sign_in(self) -> Result<Outcome> {
        let session = self.site.host.sign_in(read_form(self.values)?, &self.site.jar().browser(self.headers)).await?;
        self.enter(session)
    }

    pub async fn show_code(self) -> Result<Outcome> {
        let (host, browser) = (&self.site.host, self.site.jar().browser(self.headers));
        host.check_half_session(&browser).await?;
        let session = host.finish_signing_in(read_form(self.values)?, &browser).await?;
        self.enter(session)
    }

    /// Here and below, the token is checked first, so that a stranger is not told what is wrong with their form.
    pub async fn set_up(self) -> Result<Outcome> {
        let (host, token) = (&self.site.host, self.values.get("token"));
        host.check_setup_token(token).await?;
        let session =
            host.create_first_owner(token, read_form(self.values)?, &self.site.jar().browser(self.headers)).await?;
        self.enter(session)
    }

    pub async fn join(self) -> Result<Outcome> {
        self.site.host.invited(self.values.get("token")).await?;
        let session = self.site.host.join(read_form(self.values)?, &self.site.jar().browser(self.headers)).await?;
        self.enter(session)
    }

    pub async fn reset_password(self) -> Result<Outcome> {
        self.site.host.check_reset_link(self.values.get("token")).await?;
        let session =
            self.site.host.reset_password(read_form(self.values)?, &self.site.jar().browser(self.headers)).await?;
        self.enter(session)
    }

    pub async fn ask_for_reset(self) -> Result<Outcome> {
        self.site.host.ask_for_reset(read_form(self.values)?).await?;
        done("If that address can sign in here and e-mail is connected, a link is on its way. It works for an hour.")
    }

    pub async fn sign_out(self, Input { caller, .. }: Input) -> Result<Outcome> {
        caller.host.sign_out(&caller.me, &caller.browser).await?;
        *self.cookies = self.site.jar().end_session();
        done_at(SIGN_IN_PATH, "")
    }

    pub async fn change_password(self, Input { caller, .. }: Input) -> Result<Outcome> {
        let session = caller.host.change_password(&caller.me, read_form(self.values)?, &caller.browser).await?;
        *self.cookies = self.site.jar().start_session(session);
        done("Your password is changed, and you are signed out everywhere else.")
    }
}

pub async fn end_sessions(Input { caller, values, .. }: Input) -> Result<Outcome> {
    let id = Some(values.get("sessionId")).filter(|id| !id.is_empty());
    caller.host.end_sessions(&caller.me, &caller.browser, id).await?;
    done(if id.is_some() { "That browser is signed out." } else { "You are signed out everywhere else." })
}

pub async fn begin_authenticator(Input { caller, values, .. }: Input) -> Result<Outcome> {
    caller.host.begin_authenticator(&caller.me, read_form(&values)?, &caller.browser).await?;
    done("")
}

fn recovery_codes(codes: &[String]) -> Result<Outcome> {
    Ok(Outcome::Shown(ShownOnce {
        title: "Your recovery codes".to_owned(),
        about: "Each gets you in once if you lose your phone. They are shown only now, so keep them somewhere safe."
            .to_owned(),
        text: codes.join("\n"),
        to: OWN_SIGN_IN_PATH.to_owned(),
    }))
}

pub async fn confirm_authenticator(Input { caller, values, .. }: Input) -> Result<Outcome> {
    recovery_codes(&caller.host.confirm_authenticator(&caller.me, read_form(&values)?, &caller.browser).await?)
}

pub async fn new_recovery_codes(Input { caller, values, .. }: Input) -> Result<Outcome> {
    recovery_codes(&caller.host.new_recovery_codes(&caller.me, read_form(&values)?, &caller.browser).await?)
}

pub async fn remove_authenticator(Input { caller, values, .. }: Input) -> Result<Outcome> {
    caller.host.remove_authenticator(&caller.me, read_form(&values)?, &caller.browser).await?;
    done("Your authenticator is removed, with its recovery codes.")
}
