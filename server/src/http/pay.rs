//! `/pay` and `/paid`: a customer's own pages. The token in the address is the only credential, so there is no cookie
//! for another site to ride on, and no `GET` changes an account: mail scanners open every link.

use axum::Router;
use axum::body::Body;
use axum::extract::{Path, RawQuery, State};
use axum::http::{HeaderName, StatusCode, header};
use axum::middleware::map_response;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use settlemate_app::forms::SECRET_FIELDS;
use settlemate_app::server::form_arguments;
use settlemate_app::server::portal::{self, Visit};
use settlemate_app::{Problem, Values};
use settlemate_domain::{Error, ErrorCode, Refusal};
use settlemate_engine::{Actor, Engine};

use super::reply::read_body;
use crate::dashboard::ASSETS;

const MAX_BODY_BYTES: usize = 16 << 10;
/// `form-action` is left out, because browsers apply it to the redirect to Pinch.
const GUARDS: [(HeaderName, &str); 4] = [
    (header::CACHE_CONTROL, "no-store"),
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; style-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    ),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
];

pub fn router(engine: Engine) -> Router {
    Router::new()
        .route("/pay/{token}", get(show).post(act))
        .route("/pay/{token}/plan", get(review_plan).post(start_plan))
        .route("/pay/{token}/unsubscribe", get(to_account).post(unsubscribe))
        .route("/paid/{secret}", get(come_back))
        .layer(map_response(async |response: Response| (GUARDS, response)))
        .with_state(engine)
}

/// No page of theirs can be shown.
struct Shut(Refusal);

impl From<Refusal> for Shut {
    fn from(refusal: Refusal) -> Self {
        Self(refusal)
    }
}

impl IntoResponse for Shut {
    fn into_response(self) -> Response {
        let page = portal::problem(&ASSETS, self.0.is(ErrorCode::NotFound));
        (Problem::from(self.0).status_code(), Html(page)).into_response()
    }
}

type Page = Result<Response, Shut>;

/// Someone whose link works, and what they have sent.
struct Guest {
    engine: Engine,
    actor: Actor,
    home: String,
    values: Values,
}

impl Guest {
    async fn asking(engine: Engine, token: &str, query: Option<String>) -> Result<Self, Shut> {
        let (actor, values) =
            (engine.customer_with_link(token).await?, Values::parse(query.unwrap_or_default().as_bytes()));
        Ok(Self { engine, actor, home: format!("/pay/{token}"), values })
    }

    /// The body is read only once the link has been checked.
    async fn posting(engine: Engine, token: &str, body: Body) -> Result<Self, Shut> {
        let guest = Self::asking(engine, token, None).await?;
        let body = read_body(body, MAX_BODY_BYTES).await.map_err(|refused| refused.0)?;
        Ok(Self { values: Values::parse(&body), ..guest })
    }

    /// The account page, or the plan's if `wants_plan` and it is still on offer.
    async fn draw(self, wants_plan: bool, refusal: Option<Refusal>) -> Page {
        let statement = self.engine.statement(&self.actor).await?;
        let request = wants_plan.then(|| statement.plan_request(&form_arguments(&self.values)));
        let refusal = request.clone().and_then(Result::err).or(refusal);
        let status = refusal.clone().map_or(StatusCode::OK, |refusal| Problem::from(refusal).status_code());
        let visit = Visit { assets: &ASSETS, home: self.home, values: self.values.without(SECRET_FIELDS), refusal };
        let page = match request {
            Some(Ok(request)) => portal::plan(&visit, &statement, request),
            _ => portal::account(&visit, &statement, if status.is_success() { self.values.get("done") } else { "" }),
        };
        Ok((status, Html(page)).into_response())
    }

    fn done(&self, action: &str) -> String {
        format!("{}?done={action}", self.home)
    }
}

async fn show(State(engine): State<Engine>, Path(token): Path<String>, RawQuery(query): RawQuery) -> Page {
    let guest = Guest::asking(engine, &token, query).await?;
    Guest { values: Values::of(&[("done", guest.values.get("done"))]), ..guest }.draw(false, None).await
}

async fn act(State(engine): State<Engine>, Path(token): Path<String>, body: Body) -> Page {
    let guest = Guest::posting(engine, &token, body).await?;
    let (Guest { engine, actor, values, .. }, mut arguments) = (&guest, form_arguments(&guest.values));
    arguments.insert("channels".to_owned(), values.all("channels").collect());
    let next = match values.get("action") {
        "pay" => engine.start_checkout(actor, &arguments).await,
        "tell" => engine.tell_business(actor, &arguments).await.map(|()| guest.done("tell")),
        "cancel" => engine.cancel_own_authority(actor, &arguments).await.map(|()| guest.done("cancel")),
        "confirm" => engine.confirm_own_authority(actor, &arguments).await.map(|()| guest.done("confirm")),
        "contact" => engine.choose_channels(actor, &arguments).await.map(|()| guest.done("contact")),
        _ => Err(Error::invalid_field("action", "is not one of this page's").into()),
    };
    match next {
        Ok(address) => Ok(Redirect::to(&address).into_response()),
        Err(refusal) => guest.draw(false, Some(refusal)).await,
    }
}

async fn review_plan(State(engine): State<Engine>, Path(token): Path<String>, RawQuery(query): RawQuery) -> Page {
    let guest = Guest::asking(engine, &token, query).await?;
    let chosen = ["plan", "startDate"].map(|name| (name, guest.values.get(name)));
    Guest { values: Values::of(&chosen), ..guest }.draw(true, None).await
}

async fn start_plan(State(engine): State<Engine>, Path(token): Path<String>, body: Body) -> Page {
    let guest = Guest::posting(engine, &token, body).await?;
    match guest.engine.start_own_plan(&guest.actor, &form_arguments(&guest.values)).await {
        Ok(()) => Ok(Redirect::to(&guest.done("plan")).into_response()),
        Err(refusal) => guest.draw(true, Some(refusal)).await,
    }
}

async fn to_account(State(engine): State<Engine>, Path(token): Path<String>) -> Page {
    Ok(Redirect::to(&Guest::asking(engine, &token, None).await?.home).into_response())
}

/// RFC 8058: a mail program posts here, and is not to be redirected.
async fn unsubscribe(State(engine): State<Engine>, Path(token): Path<String>) -> Page {
    engine.unsubscribe(&engine.customer_with_link(&token).await?).await?;
    Ok(StatusCode::OK.into_response())
}

async fn come_back(State(engine): State<Engine>, Path(secret): Path<String>) -> Page {
    Ok(Html(portal::returned(&ASSETS, engine.return_from_checkout(&secret).await?)).into_response())
}
