//! `/mcp`: checks the agent's key, then hands the request to rmcp. There are no sessions, so a client may call a
//! tool with or without `initialize`.

mod batch;
mod catalogue;
mod handler;

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderValue, header};
use axum::response::Response;
use axum::routing::any;
use handler::Tools;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use settlemate_domain::ErrorCode;
use settlemate_engine::{Actor, Engine, Host, bad_key};

use super::reply::{Refused, read_body};
use super::secrets::bearer;

const MAX_BODY_BYTES: usize = 256 << 10;
const LOOPBACK_HOSTS: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];

/// The agent that a request is from, and its business.
#[derive(Clone)]
struct Agent {
    engine: Engine,
    actor: Actor,
}

struct Mcp {
    host: Host,
    service: StreamableHttpService<Tools, NeverSessionManager>,
}

pub fn router(host: Host) -> Router {
    let public_url = &host.hosting.public_url;
    let (scheme, name) = (public_url.scheme(), public_url.host_str().unwrap_or_default());
    let port = public_url.port_or_known_default().unwrap_or_default();
    // Allow loopback origins on any port, since the public address's port need not be the one that we listen on.
    let loopback_origins = LOOPBACK_HOSTS.map(|host| format!("http://{host}:*"));
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_allowed_hosts(LOOPBACK_HOSTS.into_iter().chain([name]))
        .with_allowed_origins(loopback_origins.into_iter().chain([format!("{scheme}://{name}:{port}")]));
    let service = StreamableHttpService::new(|| Ok(Tools), Arc::default(), config);
    let serve = any(serve).with_state(Arc::new(Mcp { host, service }));
    Router::new().route("/mcp", serve.clone()).route("/mcp/", serve.clone()).route("/mcp/{*rest}", serve)
}

async fn serve(State(mcp): State<Arc<Mcp>>, request: Request) -> Result<Response, Refused> {
    let (mut parts, body) = request.into_parts();
    let key = bearer(&parts.headers);
    let key =
        key.ok_or_else(|| Refused::new(ErrorCode::Unauthorized, "Send an agent key as Authorization: Bearer <key>."))?;
    let engine = mcp.host.business_of(key, bad_key).await?;
    let actor = engine.people.agent_with_key(key).await?;
    if names_another_agent(&parts, &actor) {
        return Err(engine.refuse_impersonation(&actor).await.into());
    }
    // rmcp insists on both headers, which a bare `curl -d` does not send. Every reply is JSON, and no browser can
    // add the key to a cross-site form, so nothing is lost by supplying them.
    parts.headers.insert(header::ACCEPT, HeaderValue::from_static("application/json, text/event-stream"));
    parts.headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    parts.extensions.insert(Agent { engine, actor });
    mcp.answer(parts, read_body(body, MAX_BODY_BYTES).await?).await
}

/// Whether the query or a header names an agent other than the key's. Older clients name themselves there, which proves
/// nothing but must not be false.
fn names_another_agent(parts: &Parts, actor: &Actor) -> bool {
    let query = url::form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes());
    let mut in_query = query.filter(|(name, _)| name == "agentId");
    let mut in_headers = parts.headers.get_all("x-agent-id").iter();
    in_query.any(|(_, id)| id != actor.id()) || in_headers.any(|id| id != actor.id())
}
