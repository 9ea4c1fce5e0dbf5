//! A browser with no scripts: it keeps a cookie and posts forms.

use reqwest::{Method, RequestBuilder};
use settlemate_domain::input::Input;
use settlemate_domain::json::object;
use settlemate_engine::host::joining::NewUser;

use super::{Reply, World, json};

pub const PASSWORD: &str = "a long enough password";

pub type Form<'a> = [(&'a str, &'a str)];

#[derive(Clone)]
pub struct Browser {
    pub url: String,
    pub cookie: String,
    http: reqwest::Client,
}

pub struct Authenticator(totp_rs::Totp);

impl Authenticator {
    pub fn code(&self, world: &World) -> String {
        self.0.generate(world.engine.clock().real().as_second().unsigned_abs()).to_string()
    }
}

impl World {
    pub async fn add_person(&self, email: &str, role: &str) {
        let user =
            NewUser::read(&object(json!({ "name": format!("Test {role}"), "email": email, "password": PASSWORD })));
        let business = self.business.as_deref().unwrap_or("first").into();
        self.host.add_person(&business, user.unwrap(), role.parse().unwrap()).await.unwrap();
    }
}

impl Reply {
    /// The text of the page's last block that can be copied.
    pub fn snippet(&self) -> &str {
        let block = self.html().rsplit_once("<pre").expect("nothing to copy").1.split_once('>').unwrap().1;
        block.split_once('<').unwrap().0
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn html(&self) -> &str {
        self.body.as_str().unwrap()
    }

    /// The value of the page's first field of this name.
    pub fn field(&self, name: &str) -> &str {
        let after_name = self.html().split_once(&format!("name=\"{name}\"")).unwrap_or_else(|| panic!("no {name}")).1;
        after_name.split_once("value=\"").unwrap().1.split_once('"').unwrap().0
    }
}

impl Browser {
    pub fn stranger(world: &World) -> Self {
        Self { url: world.url.clone(), cookie: String::new(), http: world.http.clone() }
    }

    /// A new user called `Test <role>`, at `<role>@example.com`.
    pub async fn signed_in(world: &World, role: &str) -> Self {
        Self::signed_in_as(world, &format!("{role}@example.com"), role).await
    }

    /// Someone who is added to the world's present business, and may be in others already.
    pub async fn signed_in_as(world: &World, email: &str, role: &str) -> Self {
        world.add_person(email, role).await;
        let mut browser = Self::stranger(world);
        browser.keep(&browser.sign_in(email, PASSWORD, "").await);
        browser.cookie = browser.cookie.split("; ").find(|it| it.contains("session")).unwrap().to_owned();
        browser
    }

    /// Takes the cookies that a reply sets.
    pub fn keep(&mut self, reply: &Reply) {
        let set = reply.headers.get_all("set-cookie").iter().map(|it| it.to_str().unwrap().split(';').next().unwrap());
        let all = self.cookie.split("; ").chain(set).filter_map(|cookie| cookie.split_once('='));
        let jar: std::collections::BTreeMap<&str, &str> = all.collect();
        self.cookie = Vec::from_iter(jar.iter().map(|(name, value)| format!("{name}={value}"))).join("; ");
    }

    pub async fn choose(&mut self, business: &str) {
        self.keep(&self.get(&format!("/?business={business}")).await);
    }

    /// Sends a form, and says yes if it asks.
    pub async fn confirm(&self, form: &Form<'_>) -> Reply {
        let question = self.post("/settings", form).await;
        if question.status != 200 {
            return question;
        }
        let seal = question.field("confirmed").replace("&amp;", "&").replace("&quot;", "\"");
        self.post("/settings", &[form, &[("confirmed", &seal)]].concat()).await
    }

    /// Pairs an authenticator app. Returns it, and the recovery codes.
    pub async fn add_authenticator(&self, world: &World) -> (Authenticator, Vec<String>) {
        let begun = self.post("/settings", &[("command", "begin_authenticator"), ("currentPassword", PASSWORD)]).await;
        assert_eq!(begun.status, 303);
        let secret = self.get("/settings?tab=password").await.snippet().to_owned();
        let app = Authenticator(
            totp_rs::Builder::new().with_secret(totp_rs::Secret::try_from_base32(secret).unwrap()).build().unwrap(),
        );
        let shown = self.post("/settings", &[("command", "confirm_authenticator"), ("code", &app.code(world))]).await;
        (app, shown.snippet().lines().map(str::to_owned).collect())
    }

    pub async fn sign_in(&self, email: &str, password: &str, next: &str) -> Reply {
        self.post("/sign-in", &[("command", "sign_in"), ("email", email), ("password", password), ("next", next)]).await
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}{path}", self.url)).header("cookie", &self.cookie)
    }

    pub async fn get(&self, path: &str) -> Reply {
        Reply::to(self.request(Method::GET, path).header("accept", "text/html")).await
    }

    pub async fn post(&self, path: &str, form: &Form<'_>) -> Reply {
        Reply::to(self.request(Method::POST, path).form(form)).await
    }

    /// The same form, as the WASM sends it.
    pub async fn submit(&self, form: &Form<'_>) -> Reply {
        Reply::to(self.request(Method::POST, "/ui/submit").json(&json!({ "values": form }))).await
    }
}
