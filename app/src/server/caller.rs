//! Who a request is from. Server rendering calls a server function's body with no middleware, so each body checks the
//! session itself, through [`signed_in`] or [`anyone`].

use http::request::Parts;
use http::{HeaderMap, StatusCode};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use leptos::prelude::*;
use leptos_axum::ResponseOptions;
use serde_json::json;
use settlemate_domain::books::Customer;
use settlemate_domain::business::{Business, Mode};
use settlemate_domain::calendar::Moment;
use settlemate_domain::json::{Object, object};
use settlemate_domain::page::Page;
use settlemate_domain::{Error, ErrorCode, Grant, Refusal};
use settlemate_engine::books::customers::ListCustomers;
use settlemate_engine::host::sessions::{Browser, SignedIn};
use settlemate_engine::{Actor, Area, Engine, Host, Operation, Result};
use url::Url;

use super::Jar;
use crate::Problem;
use crate::viewer::Viewer;

/// The host and the public address, which every dashboard request needs. The router provides it as context.
#[derive(Clone)]
pub struct Site {
    pub host: Host,
    pub public_url: Url,
}

/// Someone who is signed in, and the business as it stood when they asked.
#[derive(Clone)]
pub struct Caller {
    pub engine: Engine,
    pub actor: Actor,
    pub host: Host,
    pub me: SignedIn,
    pub browser: Browser,
    pub business: Business,
    pub moment: Moment,
    waiting_approvals: i64,
}

impl Site {
    pub fn jar(&self) -> Jar {
        Jar { is_https: self.public_url.scheme() == "https" }
    }

    /// The person whose session cookie is in `headers`, or `Unauthorized`.
    pub async fn caller(&self, headers: &HeaderMap) -> Result<Caller> {
        let browser = self.jar().browser(headers);
        let me = self.host.signed_in(&browser).await?;
        let (engine, actor) = (me.engine.clone(), Actor::User(me.user.clone()));
        let (business, moment) = engine.books.business(&actor).await?;
        let waiting_approvals = engine.collecting.waiting_approvals(&actor).await?;
        Ok(Caller { engine, actor, host: self.host.clone(), me, browser, business, moment, waiting_approvals })
    }

    /// The mode to show someone who is not signed in, if the server has only one business.
    pub async fn mode_for_strangers(&self) -> Option<Mode> {
        let only = self.host.first().await.ok().filter(|_| self.host.business_count() == 1)?;
        only.books.mode().await.ok()?
    }
}

impl Caller {
    pub fn viewer(&self) -> Viewer {
        Viewer {
            name: self.me.user.name.clone(),
            role: self.me.user.role,
            has_second_factor: self.me.has_second_factor(),
            can_switch: self.me.is_host() || self.me.businesses.len() > 1,
            business_id: self.me.business_id.clone(),
            business_name: self.business.name.clone(),
            agents_stopped: self.business.agents_stopped,
            awaits_live_confirmation: self.business.awaits_live_confirmation(),
            waiting_approvals: self.waiting_approvals,
        }
    }

    /// Runs an operation as this caller.
    pub async fn run<Op: Operation<Area: Area>>(&self, input: Op) -> Result<Op::Output> {
        self.engine.run(&self.actor, input).await
    }

    /// Runs an operation as this caller, reading its input from the JSON of a query or a form.
    pub async fn call<Op: Operation<Area: Area>>(&self, json: &Object) -> Result<Op::Output> {
        self.engine.call::<Op>(&self.actor, json).await
    }

    pub(crate) fn zone(&self) -> Result<TimeZone> {
        let unknown = |_| Error::new(ErrorCode::InternalError, "The business's time zone is not known.").into();
        TimeZone::get(&self.business.time_zone).map_err(unknown)
    }

    /// The first few customers who match `search`, for someone to choose from.
    pub(crate) async fn find_customers(&self, search: &str) -> Result<Page<Customer>> {
        let query = object(json!({ "search": search, "limit": 6 }));
        Ok(Page::from(self.call::<ListCustomers>(&query).await?).map(|row| row.customer))
    }

    /// The last of the business's days on which the grant can be used.
    pub(crate) fn last_day(&self, grant: &Grant) -> Result<Option<Date>> {
        let zone = self.zone()?;
        let last_moment = |end: Timestamp| end.checked_sub(SignedDuration::from_nanos(1)).unwrap_or(end);
        Ok(grant.expires_at.map(|end| zone.to_datetime(last_moment(end)).date()))
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let status = match &refusal {
            Refusal::Failed(error) => match error.code {
                ErrorCode::Unauthorized => 401,
                ErrorCode::Forbidden => 403,
                ErrorCode::NotFound => 404,
                ErrorCode::RateLimited => 429,
                ErrorCode::InternalError => 500,
                _ => 422,
            },
            Refusal::Declined(_) => 422,
        };
        Self { status, message: refusal.to_string() }
    }
}

impl Problem {
    pub fn status_code(&self) -> StatusCode {
        StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
    }
}

/// Runs a server function's body without checking the session: `work` must check who is asking.
pub async fn anyone<T, Work>(work: impl FnOnce(Site, HeaderMap) -> Work) -> std::result::Result<T, Problem>
where
    Work: Future<Output = Result<T>>,
{
    let response: Option<ResponseOptions> = use_context();
    let result = match (use_context::<Site>(), use_context::<Parts>()) {
        (Some(site), Some(request)) => work(site, request.headers).await,
        _ => Err(Error::new(ErrorCode::InternalError, "The request did not come through the dashboard.").into()),
    };
    result.map_err(Problem::from).inspect_err(|problem| {
        response.inspect(|response| response.set_status(problem.status_code()));
    })
}

/// Runs a server function's body for someone who is signed in, and refuses anyone else.
pub async fn signed_in<T, Work>(work: impl FnOnce(Caller) -> Work) -> std::result::Result<T, Problem>
where
    Work: Future<Output = Result<T>>,
{
    anyone(|site, headers| async move { work(site.caller(&headers).await?).await }).await
}
