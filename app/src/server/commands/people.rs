//! Signing in and out, passwords, and who else can sign in.

use http::{HeaderMap, HeaderValue};
use settlemate_domain::Error;
use settlemate_engine::Result;
use settlemate_engine::people::users::{AddUser, ChangePassword, RemoveUser};

use super::confirming::{ConfirmWhen, agreed, warning};
use super::input::Input;
use super::outcome::{done, done_at};
use super::read_form;
use crate::forms::Outcome;
use crate::server::Site;
use crate::{SIGN_IN_PATH, Values};

/// `next` if it is a path on this site, or else `/`. A browser reads `//` and `/\` as the start of another site.
fn local(next: &str) -> &str {
    let is_plain = next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    if is_plain && next.starts_with('/') && !next.starts_with("//") { next } else { "/" }
}

pub async fn sign_in(
    site: &Site,
    headers: &HeaderMap,
    values: &Values,
    cookies: &mut Vec<HeaderValue>,
) -> Result<Outcome> {
    let session = site.engine.people.sign_in(read_form(values)?, site.jar().browser(headers).as_deref()).await?;
    *cookies = site.jar().start_session(session);
    done_at(local(values.get("next")), "")
}

pub async fn set_up(site: &Site, values: &Values, cookies: &mut Vec<HeaderValue>) -> Result<Outcome> {
    // Check the token first, so that a stranger is not told what is wrong with their form.
    site.engine.people.check_setup_token(values.get("token")).await?;
    let session = site.engine.people.create_first_owner(values.get("token"), read_form(values)?).await?;
    *cookies = site.jar().start_session(session);
    done_at("/", "")
}

pub async fn sign_out(
    input: Input,
    site: &Site,
    headers: &HeaderMap,
    cookies: &mut Vec<HeaderValue>,
) -> Result<Outcome> {
    input.engine().people.sign_out(&site.jar().session(headers).unwrap_or_default()).await?;
    *cookies = site.jar().end_session();
    done_at(SIGN_IN_PATH, "")
}

pub async fn change_password(input: Input, site: &Site, cookies: &mut Vec<HeaderValue>) -> Result<Outcome> {
    let session = input.run::<ChangePassword>().await?;
    *cookies = site.jar().start_session(session);
    done("Your password is changed, and you are signed out everywhere else.")
}

pub async fn add_user(input: Input) -> Result<Outcome> {
    let user = input.run::<AddUser>().await?;
    done(format!("{} can now sign in. Give them their password yourself, and ask them to change it.", user.name))
}

pub async fn remove_user(input: Input) -> Result<Outcome> {
    let question = async {
        let users = input.engine().people.users(input.actor()).await?;
        let user = users.iter().find(|user| user.id == input.id("userId")).ok_or_else(|| Error::not_found("user"))?;
        let consequence = "They are signed out at once. What they did stays in the audit log.";
        Ok(warning("Remove this person?", &[("Name", &user.name), ("E-mail", &user.email)], consequence, "Remove them"))
    };
    agreed!(input, RemoveUser, ConfirmWhen::Always, question);
    done("They can no longer sign in.")
}
