//! A browser with no scripts: it keeps a cookie and posts forms.

use reqwest::{Method, RequestBuilder};
use settlemate_domain::json::object;
use settlemate_engine::Actor;
use settlemate_engine::people::users::AddUser;

use super::{Reply, World, json};

pub const PASSWORD: &str = "a long enough password";

pub type Form<'a> = [(&'a str, &'a str)];

#[derive(Clone)]
pub struct Browser {
    pub url: String,
    pub cookie: String,
    http: reqwest::Client,
}

impl Reply {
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
        let email = format!("{role}@example.com");
        let user = json!({ "name": format!("Test {role}"), "email": email, "password": PASSWORD, "role": role });
        world.engine.call::<AddUser>(&Actor::System, &object(user)).await.unwrap();
        let stranger = Self::stranger(world);
        let reply = stranger.sign_in(&email, PASSWORD, "").await;
        Self { cookie: reply.header("set-cookie").split_once(';').unwrap().0.to_owned(), ..stranger }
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
