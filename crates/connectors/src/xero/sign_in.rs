//! Xero's OAuth: signing in, tokens, and the organisations that a token reaches.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use jiff::{SignedDuration, Timestamp};
use reqwest::StatusCode;
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use settlemate_domain::accounting::Tenant;
use sha2::{Digest, Sha256};
use url::Url;

use super::{Xero, wire};
use crate::accounting::{AccountingError, Result};
use crate::http::{exchange, parse, under};

const SCOPES: &str =
    "accounting.invoices accounting.payments accounting.banktransactions accounting.contacts accounting.settings";

/// An app that is registered with Xero. One with no secret uses PKCE.
#[derive(Clone)]
pub struct App {
    pub client_id: String,
    pub secret: Option<SecretString>,
    /// A custom connection, which has one organisation and needs no sign-in.
    pub is_custom: bool,
}

#[derive(Clone)]
pub struct Tokens {
    pub access: SecretString,
    /// It replaces the one before, which works for only 30 more minutes.
    pub refresh: Option<SecretString>,
    pub expires_at: Timestamp,
}

impl Xero {
    /// Where an owner signs in. `verifier` is a random secret, to be given again with the code.
    pub fn sign_in_url(&self, app: &App, redirect: &Url, state: &str, verifier: &str) -> Url {
        let mut url = self.0.authorise.clone();
        url.query_pairs_mut().extend_pairs([
            ("response_type", "code"),
            ("client_id", &app.client_id),
            ("redirect_uri", redirect.as_str()),
            ("scope", &format!("offline_access {SCOPES}")),
            ("state", state),
        ]);
        if app.secret.is_none() {
            let challenge = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(verifier));
            url.query_pairs_mut().extend_pairs([("code_challenge", &*challenge), ("code_challenge_method", "S256")]);
        }
        url
    }

    pub async fn redeem_code(&self, app: &App, redirect: &Url, code: &str, verifier: &str) -> Result<Tokens> {
        let mut form = vec![("grant_type", "authorization_code"), ("code", code), ("redirect_uri", redirect.as_str())];
        form.extend(app.secret.is_none().then_some(("code_verifier", verifier)));
        self.tokens(app, form).await
    }

    pub async fn refresh(&self, app: &App, token: &SecretString) -> Result<Tokens> {
        self.tokens(app, vec![("grant_type", "refresh_token"), ("refresh_token", token.expose_secret())]).await
    }

    /// A token for a custom connection.
    pub async fn custom_token(&self, app: &App) -> Result<Tokens> {
        self.tokens(app, vec![("grant_type", "client_credentials"), ("scope", SCOPES)]).await
    }

    async fn tokens<'a>(&self, app: &'a App, mut form: Vec<(&str, &'a str)>) -> Result<Tokens> {
        #[derive(Deserialize)]
        struct Grant {
            access_token: String,
            refresh_token: Option<String>,
            expires_in: u32,
        }
        #[derive(Deserialize)]
        struct Denial {
            error: String,
        }
        let (asked_at, mut request) = ((self.0.clock)(), self.0.http.post(self.0.token.clone()));
        match &app.secret {
            Some(secret) => request = request.basic_auth(&app.client_id, Some(secret.expose_secret())),
            None => form.push(("client_id", &app.client_id)),
        }
        let (status, body) = exchange(request.form(&form)).await?;
        if status.is_success() {
            let Grant { access_token, refresh_token, expires_in } = parse(&body)?;
            let expires_at = asked_at + SignedDuration::from_secs(expires_in.into());
            return Ok(Tokens { access: access_token.into(), refresh: refresh_token.map(Into::into), expires_at });
        }
        let is_denied = matches!(status, StatusCode::BAD_REQUEST | StatusCode::UNAUTHORIZED);
        Err(match parse::<Denial>(&body).ok().filter(|_| is_denied).as_ref().map(|denial| denial.error.as_str()) {
            Some("invalid_grant") => AccountingError::Disconnected("Xero no longer accepts the sign-in".to_owned()),
            Some("invalid_scope") => AccountingError::Disconnected("the app lacks a scope in Xero".to_owned()),
            Some(_) => AccountingError::Disconnected("Xero does not accept the app's id and secret".to_owned()),
            None => AccountingError::Unavailable(format!("Xero's sign-in answered {status}")),
        })
    }

    /// The organisations that a sign-in reaches.
    pub async fn tenants(&self, access_token: &SecretString) -> Result<Vec<Tenant>> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Connection {
            id: String,
            tenant_id: String,
            tenant_type: String,
            tenant_name: Option<String>,
        }
        let request = self.0.http.get(under(&self.0.api, &["connections"])).bearer_auth(access_token.expose_secret());
        let connections: Vec<Connection> = parse(&self.send(request).await?)?;
        let tenant = |it: Connection| Tenant {
            id: it.tenant_id,
            name: wire::line(it.tenant_name.as_deref()),
            connection_id: it.id,
        };
        Ok(connections.into_iter().filter(|it| it.tenant_type == "ORGANISATION").map(tenant).collect())
    }

    /// Ends the app's access to one organisation. Revoking the token would end it for all of that user's.
    pub async fn disconnect(&self, access_token: &SecretString, tenant: &Tenant) -> Result<()> {
        let url = under(&self.0.api, &["connections", &tenant.connection_id]);
        self.send(self.0.http.delete(url).bearer_auth(access_token.expose_secret())).await.map(drop)
    }
}
