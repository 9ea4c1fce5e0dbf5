//! Xero's OAuth. Any client id and secret will do, and signing in shows no page.

use std::collections::HashMap;

use axum::extract::Query;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{delete, get, post};
use axum::{Form, Json, Router};
use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use url::Url;

use super::TENANT_ID;
use super::gate::{Access, denied};
use crate::books::Books;
use crate::model::new_id;
use crate::model::xero::{Grant, Record};
use crate::simulator::Simulator;

pub const OTHER_TENANT_ID: &str = "5e771e00-0000-4000-a000-000000000002";
const CODE_LASTS: SignedDuration = SignedDuration::from_mins(5);
const ACCESS_LASTS: SignedDuration = SignedDuration::from_mins(30);
const REFRESH_LASTS: SignedDuration = SignedDuration::from_hours(60 * 24);
/// How long a refresh token still works once it has been used.
const GRACE: SignedDuration = SignedDuration::from_mins(30);

type Fields = HashMap<String, String>;

/// An authorisation code, with what it was asked for with.
pub struct Code {
    asked: Fields,
    expires_at: Timestamp,
}

pub fn routes() -> Router<Simulator> {
    let routes = Router::new()
        .route("/xero/identity/connect/authorize", get(authorise))
        .route("/xero/connect/token", post(token))
        .route("/xero/connect/revocation", post(revoke));
    ["/connections", "/Connections"].into_iter().fold(routes, |routes, path| {
        routes.route(path, get(connections)).route(&format!("{path}/{{id}}"), delete(disconnect))
    })
}

fn field<'a>(fields: &'a Fields, name: &str) -> &'a str {
    fields.get(name).map_or("", String::as_str)
}

async fn authorise(simulator: Simulator, Query(asked): Query<Fields>) -> Response {
    let is_allowed =
        |url: &Url| url.scheme() == "https" || (url.scheme() == "http" && url.host_str() == Some("localhost"));
    let Some(mut redirect) = Url::parse(field(&asked, "redirect_uri")).ok().filter(is_allowed) else {
        return (StatusCode::BAD_REQUEST, "Invalid redirect_uri: use https, or http://localhost").into_response();
    };
    let code = new_id("code");
    redirect.query_pairs_mut().extend_pairs([("code", code.as_str()), ("state", field(&asked, "state"))]);
    simulator.transact(|books| books.xero_gate.codes.insert(code, Code { asked, expires_at: books.now + CODE_LASTS }));
    Redirect::to(redirect.as_str()).into_response()
}

/// The client's id, and whether it gave a secret.
fn client(headers: &HeaderMap, form: &Fields) -> (String, bool) {
    let basic = || {
        let encoded = headers.get(header::AUTHORIZATION)?.to_str().ok()?.strip_prefix("Basic ")?;
        let credentials = String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok()?;
        credentials.split_once(':').map(|(id, secret)| (id.to_owned(), !secret.is_empty()))
    };
    basic().unwrap_or_else(|| (field(form, "client_id").to_owned(), !field(form, "client_secret").is_empty()))
}

async fn token(simulator: Simulator, headers: HeaderMap, Form(form): Form<Fields>) -> Response {
    let (client_id, has_secret) = client(&headers, &form);
    match simulator.transact(|books| grant(books, client_id, has_secret, &form)) {
        Ok(tokens) => Json(tokens).into_response(),
        Err(error) => (StatusCode::BAD_REQUEST, Json(json!({ "error": error }))).into_response(),
    }
}

fn grant(books: &mut Books, client_id: String, has_secret: bool, form: &Fields) -> Result<Value, &'static str> {
    let (now, kind) = (books.now, field(form, "grant_type"));
    let scopes = match kind {
        _ if client_id.is_empty() => return Err("invalid_client"),
        "client_credentials" if has_secret => field(form, "scope").to_owned(),
        "client_credentials" => return Err("invalid_client"),
        "authorization_code" => {
            let Code { asked, expires_at } =
                books.xero_gate.codes.remove(field(form, "code")).ok_or("invalid_grant")?;
            let proof = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(field(form, "code_verifier")));
            let is_proven = asked.get("code_challenge").map_or(has_secret, |challenge| *challenge == proof);
            let is_same = (field(&asked, "client_id"), field(&asked, "redirect_uri"))
                == (&client_id, field(form, "redirect_uri"));
            (is_proven && is_same && now < expires_at).ok_or("invalid_grant")?;
            // Signing in again supersedes the earlier tokens.
            books.end_xero_access(Some(&client_id));
            field(&asked, "scope").to_owned()
        }
        "refresh_token" => {
            let grant = books.xero.grants.edit(field(form, "refresh_token"));
            let grant = grant.filter(|it| it.client_id == client_id && now < it.expires_at).ok_or("invalid_grant")?;
            grant.expires_at = grant.expires_at.min(now + GRACE);
            grant.scopes.clone()
        }
        _ => return Err("unsupported_grant_type"),
    };
    let (access_token, is_custom) = (new_id("access"), kind == "client_credentials");
    let mut reply = json!({
        "access_token": access_token, "token_type": "Bearer", "expires_in": ACCESS_LASTS.as_secs(), "scope": scopes,
    });
    if let Some(fields) = reply.as_object_mut().filter(|_| !is_custom && scopes.contains("offline_access")) {
        let grant = Grant {
            id: new_id("refresh"),
            client_id: client_id.clone(),
            scopes: scopes.clone(),
            expires_at: now + REFRESH_LASTS,
        };
        fields.insert("refresh_token".to_owned(), grant.id.clone().into());
        books.xero.put(Record::Grant(grant));
    }
    books.xero_gate.tokens.retain(|_, access| now < access.expires_at);
    books
        .xero_gate
        .tokens
        .insert(access_token, Access { client_id, scopes, is_custom, expires_at: now + ACCESS_LASTS });
    Ok(reply)
}

impl Books {
    /// Ends the tokens of one app, or of all.
    pub(super) fn end_xero_access(&mut self, client_id: Option<&str>) {
        let (now, is_ended) = (self.now, |id: &str| client_id.is_none_or(|client_id| client_id == id));
        self.xero_gate.tokens.retain(|_, access| !is_ended(&access.client_id));
        let live: Vec<Grant> =
            self.xero.grants.iter().filter(|it| now < it.expires_at && is_ended(&it.client_id)).cloned().collect();
        live.into_iter().for_each(|grant| self.xero.put(Record::Grant(Grant { expires_at: now, ..grant })));
    }
}

async fn revoke(simulator: Simulator, headers: HeaderMap, Form(form): Form<Fields>) {
    simulator.transact(|books| books.end_xero_access(Some(&client(&headers, &form).0)));
}

async fn connections(simulator: Simulator, headers: HeaderMap) -> Response {
    simulator.transact(|books| {
        if books.xero_gate.access(&headers, books.now).is_none() {
            return denied(StatusCode::UNAUTHORIZED);
        }
        let other = books.settings.xero_has_other_organisation.then_some((OTHER_TENANT_ID, "Other Company"));
        let connection = |(id, name): (&str, &str)| {
            json!({ "id": id, "tenantId": id, "authEventId": id, "tenantType": "ORGANISATION", "tenantName": name })
        };
        Json(Vec::from_iter([(TENANT_ID, "Simulated Company")].into_iter().chain(other).map(connection))).into_response()
    })
}

async fn disconnect(simulator: Simulator, headers: HeaderMap) -> Response {
    simulator.transact(|books| match books.xero_gate.access(&headers, books.now).cloned() {
        Some(access) => {
            books.end_xero_access(Some(&access.client_id));
            StatusCode::NO_CONTENT.into_response()
        }
        None => denied(StatusCode::UNAUTHORIZED),
    })
}
