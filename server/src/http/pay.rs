//! `/pay` and `/paid`: a customer's own pages. The token in the address is the only credential, so there is no cookie
//! for a cross-site request to use. No `GET` changes an account, because mail scanners open every link.

use axum::Router;
use axum::body::Body;
use axum::extract::{Path, RawQuery, State};
use axum::http::{HeaderName, StatusCode, header};
use axum::middleware::map_response;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use settlemate_app::forms::SECRET_FIELDS;
use settlemate_app::server::portal::Visit;
use settlemate_app::server::{form_json, portal, read_form};
use settlemate_app::{Problem, Values};
use settlemate_domain::id::InvoiceId;
use settlemate_domain::{Error, ErrorCode, Refusal};
use settlemate_engine::accounting::copies::{CopyKind, InvoiceCopy};
use settlemate_engine::portal::checkout::StartCheckout;
use settlemate_engine::portal::plan::{PlanChoice, StartOwnPlan};
use settlemate_engine::portal::requests::{
    CancelOwnAuthority, ChooseChannels, ConfirmOwnAuthority, TellBusiness, Unsubscribe,
};
use settlemate_engine::{Actor, Area, Engine, Host, Operation, dead_link};

use super::reply::read_body;
use crate::dashboard::{ASSETS, attachment};

const MAX_BODY_BYTES: usize = 16 << 10;
/// The security headers of every response. `form-action` is left out, because browsers apply it to the redirect to
/// Pinch.
const GUARDS: [(HeaderName, &str); 4] = [
    (header::CACHE_CONTROL, "no-store"),
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; style-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    ),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
];

pub fn router(host: Host) -> Router {
    Router::new()
        .route("/pay/{token}", get(show).post(act))
        .route("/pay/{token}/plan", get(review_plan).post(start_plan))
        .route("/pay/{token}/unsubscribe", get(to_account).post(unsubscribe))
        .route("/pay/{token}/invoices/{id}/pdf", get(async |host, path| invoice_copy(host, path, CopyKind::Pdf).await))
        .route(
            "/pay/{token}/invoices/{id}/online",
            get(async |host, path| invoice_copy(host, path, CopyKind::Online).await),
        )
        .route("/paid/{secret}", get(come_back))
        .layer(map_response(async |response: Response| (GUARDS, response)))
        .with_state(host)
}

/// A refusal that leaves no account page to show, such as a dead link. It is answered with an error page.
struct ErrorPage(Refusal);

impl From<Refusal> for ErrorPage {
    fn from(refusal: Refusal) -> Self {
        Self(refusal)
    }
}

impl IntoResponse for ErrorPage {
    fn into_response(self) -> Response {
        let page = portal::problem(&ASSETS, self.0.is(ErrorCode::NotFound));
        (Problem::from(self.0).status_code(), Html(page)).into_response()
    }
}

type Page = Result<Response, ErrorPage>;

/// A customer whose link is valid, and the query or form that they sent.
struct CustomerRequest {
    engine: Engine,
    actor: Actor,
    home: String,
    values: Values,
}

impl CustomerRequest {
    async fn asking(host: Host, token: &str, query: Option<String>) -> Result<Self, ErrorPage> {
        let engine = host.business_of(token, dead_link).await?;
        let (actor, values) =
            (engine.portal.customer_with_link(token).await?, Values::parse(query.unwrap_or_default().as_bytes()));
        Ok(Self { engine, actor, home: format!("/pay/{token}"), values })
    }

    /// Checks the link, and only then reads the posted form.
    async fn posting(host: Host, token: &str, body: Body) -> Result<Self, ErrorPage> {
        let guest = Self::asking(host, token, None).await?;
        let body = read_body(body, MAX_BODY_BYTES).await.map_err(|refused| refused.0)?;
        Ok(Self { values: Values::parse(&body), ..guest })
    }

    /// The account page, or the plan's if `wants_plan` and it is still on offer.
    async fn draw(self, wants_plan: bool, refusal: Option<Refusal>) -> Page {
        let statement = self.engine.portal.statement(&self.actor).await?;
        let request = wants_plan.then(|| read_form::<PlanChoice>(&self.values)?.request(&statement));
        let refusal = request.clone().and_then(Result::err).or(refusal);
        let status = refusal.clone().map_or(StatusCode::OK, |refusal| Problem::from(refusal).status_code());
        let visit = Visit { assets: &ASSETS, home: self.home, values: self.values.without(SECRET_FIELDS), refusal };
        let page = match request {
            Some(Ok(request)) => portal::plan(&visit, &statement, request),
            _ => portal::account(&visit, &statement, if status.is_success() { self.values.get("done") } else { "" }),
        };
        Ok((status, Html(page)).into_response())
    }

    async fn run<Op: Operation<Area: Area>>(&self) -> settlemate_engine::Result<Op::Output> {
        let mut json = form_json::<Op>(&self.values);
        json.insert("channels".to_owned(), self.values.all("channels").collect());
        self.engine.call::<Op>(&self.actor, &json).await
    }

    fn done(&self, action: &str) -> String {
        format!("{}?done={action}", self.home)
    }
}

async fn show(State(host): State<Host>, Path(token): Path<String>, RawQuery(query): RawQuery) -> Page {
    let guest = CustomerRequest::asking(host, &token, query).await?;
    CustomerRequest { values: Values::of(&[("done", guest.values.get("done"))]), ..guest }.draw(false, None).await
}

async fn act(State(host): State<Host>, Path(token): Path<String>, body: Body) -> Page {
    let guest = CustomerRequest::posting(host, &token, body).await?;
    let next = match guest.values.get("action") {
        "pay" => guest.run::<StartCheckout>().await,
        "tell" => guest.run::<TellBusiness>().await.map(|()| guest.done("tell")),
        "cancel" => guest.run::<CancelOwnAuthority>().await.map(|()| guest.done("cancel")),
        "confirm" => guest.run::<ConfirmOwnAuthority>().await.map(|()| guest.done("confirm")),
        "contact" => guest.run::<ChooseChannels>().await.map(|()| guest.done("contact")),
        _ => Err(Error::invalid_field("action", "is not one of this page's").into()),
    };
    match next {
        Ok(address) => Ok(Redirect::to(&address).into_response()),
        Err(refusal) => guest.draw(false, Some(refusal)).await,
    }
}

async fn review_plan(State(host): State<Host>, Path(token): Path<String>, RawQuery(query): RawQuery) -> Page {
    let guest = CustomerRequest::asking(host, &token, query).await?;
    let chosen = ["plan", "startDate"].map(|name| (name, guest.values.get(name)));
    CustomerRequest { values: Values::of(&chosen), ..guest }.draw(true, None).await
}

async fn start_plan(State(host): State<Host>, Path(token): Path<String>, body: Body) -> Page {
    let guest = CustomerRequest::posting(host, &token, body).await?;
    match guest.run::<StartOwnPlan>().await {
        Ok(()) => Ok(Redirect::to(&guest.done("plan")).into_response()),
        Err(refusal) => guest.draw(true, Some(refusal)).await,
    }
}

/// The linked accounts' copy of an invoice. If it cannot be had, the account page says so.
async fn invoice_copy(State(host): State<Host>, Path((token, id)): Path<(String, InvoiceId)>, kind: CopyKind) -> Page {
    let guest = CustomerRequest::asking(host, &token, None).await?;
    match guest.engine.portal.invoice_copy(&guest.actor, &id, kind).await {
        Ok(InvoiceCopy::Pdf(bytes)) => Ok(attachment("application/pdf", "invoice.pdf", bytes.into())),
        Ok(InvoiceCopy::Online(address)) => Ok(Redirect::to(&address).into_response()),
        Err(refusal) if refusal.is(ErrorCode::NotFound) => Err(refusal.into()),
        Err(_) => Ok(Redirect::to(&guest.done("no-copy")).into_response()),
    }
}

async fn to_account(State(host): State<Host>, Path(token): Path<String>) -> Page {
    Ok(Redirect::to(&CustomerRequest::asking(host, &token, None).await?.home).into_response())
}

/// One-click unsubscribe (RFC 8058). A mail program posts here, and must not be redirected.
async fn unsubscribe(State(host): State<Host>, Path(token): Path<String>) -> Page {
    let engine = host.business_of(&token, dead_link).await?;
    engine.run(&engine.portal.customer_with_link(&token).await?, Unsubscribe {}).await?;
    Ok(StatusCode::OK.into_response())
}

async fn come_back(State(host): State<Host>, Path(secret): Path<String>) -> Page {
    let engine = host.business_of(&secret, dead_link).await?;
    Ok(Html(portal::returned(&ASSETS, engine.portal.return_from_checkout(&secret).await?)).into_response())
}
