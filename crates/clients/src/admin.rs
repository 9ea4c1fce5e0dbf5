//! The REST routes, with `ADMIN_KEY`.

use anyhow::{Context, bail, ensure};
use jiff::SignedDuration;
use reqwest::{Method, StatusCode};
use secrecy::{ExposeSecret, SecretString};
use serde_json::{Map, Value, json};
use settlemate_domain::business::Mode;
use settlemate_domain::calendar::Moment;
use settlemate_domain::grant::ids_like;

use crate::Server;
use crate::json::text;
use crate::mcp::Mcp;
use crate::server::Reply;

/// A grant that is left behind by a crash lapses by itself.
const GRANT_LASTS: SignedDuration = SignedDuration::from_hours(1);
const MOST_IDS_TRIED: usize = 100;

pub struct Admin {
    pub server: Server,
    key: SecretString,
    pub mode: Mode,
    /// The business's time at signing in.
    pub moment: Moment,
}

async fn send(server: &Server, key: &SecretString, method: Method, path: &str, body: &Value) -> anyhow::Result<Reply> {
    let request = server.request(method, &format!("admin/{path}")).bearer_auth(key.expose_secret());
    server.send(if body.is_null() { request } else { request.json(body) }).await
}

impl Admin {
    pub async fn sign_in(server: Server, key: SecretString) -> anyhow::Result<Self> {
        let reply = send(&server, &key, Method::GET, "settings", &Value::Null).await?;
        ensure!(reply.status != StatusCode::UNAUTHORIZED, "ADMIN_KEY is not the one that the server was started with");
        let settings = reply.success()?;
        let mode = text(&settings, "/settings/mode").parse().context("the server does not say which mode it is in")?;
        Ok(Self { server, key, mode, moment: serde_json::from_value(settings)? })
    }

    pub async fn get(&self, path: &str) -> anyhow::Result<Value> {
        self.call(Method::GET, path, &Value::Null).await
    }

    pub async fn post(&self, path: &str) -> anyhow::Result<Value> {
        self.call(Method::POST, path, &Value::Null).await
    }

    async fn call(&self, method: Method, path: &str, body: &Value) -> anyhow::Result<Value> {
        send(&self.server, &self.key, method, path, body).await?.success().with_context(|| format!("/admin/{path}"))
    }

    /// Grants `terms` with a new key, and gives the id that has them. That is `id` or, if its agent has been removed,
    /// `id-2` and so on.
    pub async fn grant(&self, id: &str, terms: Value) -> anyhow::Result<(String, Mcp)> {
        for id in ids_like(id).take(MOST_IDS_TRIED) {
            if let Some(agent) = self.grant_unless_removed(&id, terms.clone()).await? {
                return Ok((id, agent));
            }
        }
        bail!("{MOST_IDS_TRIED} agents with ids like {id} have been removed")
    }

    /// Grants `terms` to `id` with a new key, in place of any earlier grant to it.
    async fn grant_unless_removed(&self, id: &str, terms: Value) -> anyhow::Result<Option<Mcp>> {
        let mut grant: Map<String, Value> = serde_json::from_value(terms)?;
        grant.insert("agentId".into(), json!(id));
        grant.insert("active".into(), json!(true));
        grant.insert("expiresAt".into(), json!(self.moment.now + GRANT_LASTS));
        let grant = Value::from(grant);
        let created = send(&self.server, &self.key, Method::POST, "grants", &grant).await?;
        let with_key = if created.status == StatusCode::CONFLICT {
            let found = send(&self.server, &self.key, Method::GET, &format!("grants/{id}"), &Value::Null).await?;
            if found.status == StatusCode::NOT_FOUND {
                return Ok(None);
            }
            // The key first, so that the old one never has the new terms.
            let with_key = self.post(&format!("grants/{id}/key")).await?;
            self.call(Method::PATCH, &format!("grants/{id}"), &grant).await?;
            with_key
        } else {
            created.success()?
        };
        Ok(Some(Mcp::new(self.server.clone(), text(&with_key, "/agentKey").into())))
    }

    pub async fn pause(&self, id: &str) -> anyhow::Result<()> {
        self.call(Method::PATCH, &format!("grants/{id}"), &json!({ "active": false })).await.map(drop)
    }
}
