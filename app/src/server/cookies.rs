//! The cookies: the session, the mark of a browser that has signed in, and the notice that a redirect carries to the next page.

use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use http::{HeaderMap, HeaderValue, header};
use settlemate_engine::people::sessions::{BROWSER_KNOWN_FOR, SESSION_LIFETIME, Session};

use crate::Values;

const SESSION: &str = "settlemate_session";
const BROWSER: &str = "settlemate_browser";
const NOTICE: &str = "settlemate_notice";

/// Reads the dashboard's cookies from requests, and makes their `Set-Cookie` values.
#[derive(Clone, Copy)]
pub struct Jar {
    pub is_https: bool,
}

impl Jar {
    /// The cookie's full name. Over HTTPS, the `__Host-` prefix keeps a neighbouring subdomain from setting it.
    fn name(self, name: &str) -> String {
        if self.is_https { format!("__Host-{name}") } else { name.to_owned() }
    }

    fn read(self, headers: &HeaderMap, name: &str) -> Option<String> {
        let lines = headers.get_all(header::COOKIE).into_iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
        let name = self.name(name);
        let found = lines.flat_map(Cookie::split_parse).flatten().find(|cookie| cookie.name() == name);
        found.map(|cookie| cookie.value().to_owned())
    }

    /// A `Set-Cookie` value. With no `value`, it removes the cookie.
    fn write(self, name: &str, value: Option<String>, lifetime: Duration) -> Option<HeaderValue> {
        let lifetime = if value.is_some() { lifetime } else { Duration::ZERO };
        let cookie = Cookie::build((self.name(name), value.unwrap_or_default()))
            .path("/")
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(self.is_https)
            .max_age(lifetime);
        cookie.to_string().try_into().ok()
    }

    pub fn session(self, headers: &HeaderMap) -> Option<String> {
        self.read(headers, SESSION)
    }

    /// The token that marks a browser which has signed in before.
    pub fn browser(self, headers: &HeaderMap) -> Option<String> {
        self.read(headers, BROWSER)
    }

    pub fn start_session(self, Session { token, browser_token, .. }: Session) -> Vec<HeaderValue> {
        let cookies = [(SESSION, token, SESSION_LIFETIME), (BROWSER, browser_token, BROWSER_KNOWN_FOR)].into_iter();
        cookies
            .filter_map(|(name, token, life)| self.write(name, Some(token), Duration::seconds(life.as_secs())))
            .collect()
    }

    pub fn end_session(self) -> Vec<HeaderValue> {
        Vec::from_iter(self.write(SESSION, None, Duration::ZERO))
    }

    pub fn notice(self, headers: &HeaderMap) -> Option<String> {
        Some(Values::parse(self.read(headers, NOTICE)?.as_bytes()).0.pop()?.0)
    }

    /// The cookie that carries a notice across a redirect. `None` removes it.
    pub fn set_notice(self, notice: Option<&str>) -> Option<HeaderValue> {
        let encoded = notice.map(|notice| url::form_urlencoded::byte_serialize(notice.as_bytes()).collect());
        self.write(NOTICE, encoded, Duration::MINUTE)
    }
}
