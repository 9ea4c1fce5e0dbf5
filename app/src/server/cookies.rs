//! The cookies: the session, the mark of a browser that has signed in, the business that it has chosen, and the notice
//! that a redirect carries to the next page.

use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use http::{HeaderMap, HeaderValue, header};
use jiff::SignedDuration;
use settlemate_domain::id::BusinessId;
use settlemate_engine::host::sessions::{BROWSER_KNOWN_FOR, Browser, SESSION_LIFETIME, Session};

use crate::{BUSINESS_COOKIE, Values};

const SESSION: &str = "settlemate_session";
const BROWSER: &str = "settlemate_browser";
const NOTICE: &str = "settlemate_notice";

/// What a `User-Agent` has in it, and what people call that. The first that matches is right.
const BROWSERS: [(&str, &str); 6] = [
    ("Edg", "Edge"),
    ("Firefox", "Firefox"),
    ("FxiOS", "Firefox"),
    ("Chrome", "Chrome"),
    ("CriOS", "Chrome"),
    ("Safari", "Safari"),
];
const SYSTEMS: [(&str, &str); 6] = [
    ("iPhone", "iPhone"),
    ("iPad", "iPad"),
    ("Android", "Android"),
    ("Windows", "Windows"),
    ("Mac", "Mac"),
    ("Linux", "Linux"),
];

/// Such as "Safari on iPhone", to tell a person's sessions apart.
fn device(headers: &HeaderMap) -> String {
    let agent = headers.get(header::USER_AGENT).and_then(|agent| agent.to_str().ok()).unwrap_or_default();
    let known =
        [BROWSERS, SYSTEMS].into_iter().filter_map(|names| names.into_iter().find(|(sign, _)| agent.contains(sign)));
    known.map(|(_, name)| name).collect::<Vec<&str>>().join(" on ")
}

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
            .http_only(name != BUSINESS_COOKIE)
            .same_site(SameSite::Lax)
            .secure(self.is_https)
            .max_age(lifetime);
        cookie.to_string().try_into().ok()
    }

    pub fn browser(self, headers: &HeaderMap) -> Browser {
        Browser {
            session: self.read(headers, SESSION),
            mark: self.read(headers, BROWSER),
            business: self.read(headers, BUSINESS_COOKIE).map(Into::into),
            device: device(headers),
        }
    }

    pub fn start_session(self, session: Session) -> Vec<HeaderValue> {
        let cookie = |name: &str, value: String, life: SignedDuration| {
            self.write(name, Some(value), Duration::seconds(life.as_secs()))
        };
        let cookies = match session {
            Session::Whole { token, mark, business } => {
                vec![
                    cookie(SESSION, token, SESSION_LIFETIME),
                    cookie(BROWSER, mark, BROWSER_KNOWN_FOR),
                    self.choose_business(&business),
                ]
            }
            Session::AwaitsCode { token } => vec![cookie(SESSION, token, SESSION_LIFETIME)],
        };
        cookies.into_iter().flatten().collect()
    }

    /// It is only a preference: each request checks that the person is in that business.
    pub fn choose_business(self, id: &BusinessId) -> Option<HeaderValue> {
        let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        self.write(BUSINESS_COOKIE, is_plain.then(|| id.to_string()), Duration::seconds(BROWSER_KNOWN_FOR.as_secs()))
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
