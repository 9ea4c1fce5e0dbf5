//! Which business a request is for, where its address or a header says so.

use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::HeaderMap;
use axum::http::request::Parts;
use settlemate_domain::ErrorCode;
use settlemate_domain::id::BusinessId;
use settlemate_engine::{Engine, Host};

use super::Refused;

/// What comes before a business's own `/webhooks` and `/voice`. The first business's have nothing before them.
pub const PREFIX: &str = "/b/{business}";

/// The business that `X-Business` names, or else the first. Check the admin key before asking.
pub async fn chosen(host: &Host, headers: &HeaderMap) -> Result<Engine, Refused> {
    let named = headers.get("x-business").map(|id| String::from_utf8_lossy(id.as_bytes()).trim().into());
    Ok(host.business(&named.unwrap_or_else(BusinessId::first)).await?)
}

/// The business whose address a webhook or a voice request came to. The sender has yet to prove itself, so one that
/// does not exist gets the same answer as a wrong secret.
pub struct Addressed(pub Engine);

impl FromRequestParts<Host> for Addressed {
    type Rejection = Refused;

    async fn from_request_parts(request: &mut Parts, host: &Host) -> Result<Self, Refused> {
        let unknown = || Refused::new(ErrorCode::Unauthorized, "The signature or secret is missing or wrong.");
        let path = RawPathParams::from_request_parts(request, host).await.map_err(|_| unknown())?;
        let named = path.iter().find(|(name, _)| *name == "business").map(|(_, id)| id.into());
        match host.business(&named.unwrap_or_else(BusinessId::first)).await {
            Err(refusal) if refusal.is(ErrorCode::NotFound) => Err(unknown()),
            found => Ok(Self(found?)),
        }
    }
}
