//! The routes that are about the server's businesses, and not within one.

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::StatusCode;
use jiff::Timestamp;
use settlemate_domain::id::BusinessId;
use settlemate_domain::json::Instant;
use settlemate_domain::replies;
use settlemate_engine::{Actor, Host};

use super::{Chosen, MAX_BODY_BYTES};
use crate::http::reply::{Refused, json_object, read_body};

pub const PATH: &str = "/businesses";
pub const REMOVAL: &str = "/businesses/remove";

replies! {
    pub struct Added { business_id: BusinessId }
    pub struct Listed { business_id: BusinessId, #[schemars(with = "Option<Instant>")] added_at: Option<Timestamp> }
    pub struct Businesses { businesses: Vec<Listed> }
    pub struct Removed { removed: bool }
}

pub(super) async fn add(State(host): State<Host>, body: Body) -> Result<(StatusCode, Json<Added>), Refused> {
    let json = json_object(&read_body(body, MAX_BODY_BYTES).await?)?;
    Ok((StatusCode::CREATED, Json(Added { business_id: host.add_business(&Actor::AdminKey, &json).await? })))
}

pub(super) async fn list(State(host): State<Host>) -> Result<Json<Businesses>, Refused> {
    let listed = host.registry.listings().await?.into_iter().map(|listing| Listed {
        added_at: (listing.id != BusinessId::first()).then_some(listing.created_at),
        business_id: listing.id,
    });
    Ok(Json(Businesses { businesses: listed.collect() }))
}

pub(super) async fn remove(
    State(host): State<Host>,
    Chosen(engine): Chosen,
    body: Body,
) -> Result<Json<Removed>, Refused> {
    let json = json_object(&read_body(body, MAX_BODY_BYTES).await?)?;
    host.remove_business(&engine, &Actor::AdminKey, &json).await?;
    Ok(Json(Removed { removed: true }))
}
