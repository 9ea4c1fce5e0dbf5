//! The settings that connect each kind of MCP client to an agent's key.

use leptos::prelude::*;

use crate::components::Snippet;

/// The client, where the text goes, and the text.
fn recipes(mcp_url: &str, key: &str) -> [(&'static str, &'static str, String); 5] {
    let header = format!("Authorization: Bearer {key}");
    let desktop = format!(
        r#""command": "/path/to/settlemate",
      "args": ["mcp", "--url", "{mcp_url}"],
      "env": {{ "SETTLEMATE_AGENT_KEY": "{key}" }}"#
    );
    let other = format!(
        r#""type": "http",
      "url": "{mcp_url}",
      "headers": {{ "Authorization": "Bearer {key}" }}"#
    );
    let servers =
        |entry: String| format!("{{\n  \"mcpServers\": {{\n    \"settlemate\": {{\n      {entry}\n    }}\n  }}\n}}");
    [
        (
            "Claude Code",
            "Run in a terminal",
            format!("claude mcp add --transport http settlemate {mcp_url} --header \"{header}\""),
        ),
        ("Claude Desktop", "Add to claude_desktop_config.json, with the program's path", servers(desktop)),
        (
            "Codex",
            "Run in the terminal that starts Codex",
            format!(
                "export SETTLEMATE_AGENT_KEY={key}\n\
                 codex mcp add settlemate --url {mcp_url} --bearer-token-env-var SETTLEMATE_AGENT_KEY"
            ),
        ),
        (
            "ElevenLabs",
            "Add as an MCP server. It needs an https address",
            format!(
                "Server type: Streamable HTTP\nServer URL: {mcp_url}\nSecret token: {key}\nTool approval: No approval"
            ),
        ),
        ("Another client", "Settings for an MCP client", servers(other)),
    ]
}

#[component]
pub fn Connect(mcp_url: String, agent_key: String) -> impl IntoView {
    let recipe = |(client, label, text): (&'static str, &'static str, String)| {
        let caution = (client == "ElevenLabs").then_some(
            "For calls to customers, run settlemate voice setup instead. Over MCP, an agent is not tied to the \
             customer on the line and does not check who they are.",
        );
        view! {
            <details class="border-t border-line py-2.5" name="client">
                <summary class="cursor-pointer font-medium">{client}</summary>
                <div class="mt-2 grid gap-2">
                    <Snippet label=label text=text />
                    {caution.map(|caution| view! { <p class="text-muted">{caution}</p> })}
                </div>
            </details>
        }
    };
    view! {
        <div class="min-w-0">
            <h3 class="mb-2 font-medium">"Connect it to"</h3>
            {recipes(&mcp_url, &agent_key).map(recipe).into_iter().collect_view()}
        </div>
    }
}
