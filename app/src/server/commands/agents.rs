//! Agents' grants and keys.

use jiff::civil::Date;
use serde_json::{Value, json};
use settlemate_domain::calendar::add_days;
use settlemate_domain::grant::{AgentName, ids_like};
use settlemate_domain::{Error, ErrorCode, Grant};
use settlemate_engine::books::settings::UpdateSettings;
use settlemate_engine::people::grants::{CreateGrant, GrantWithKey, RemoveGrant, ReplaceKey, ShowGrant, UpdateGrant};
use settlemate_engine::{Result, new_secret};

use super::confirming::{ConfirmWhen, agreed, confirmation, warning};
use super::input::Input;
use super::outcome::{done, done_at};
use crate::forms::{NewKey, Outcome};
use crate::server::Site;

/// Leaves room for a number within the 64 characters of an id.
const LONGEST_ID: usize = 58;

/// An agent's id, made from its name (`Phone collector` is `phone-collector`) so that sending the form twice makes one
/// agent. It gets a number if a removed agent had it.
fn id_for(name: &str, agents: &[AgentName]) -> String {
    let words: Vec<&str> = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let id = if words.is_empty() { new_secret("agent-") } else { words.join("-").to_ascii_lowercase() };
    let id: String = id.chars().take(LONGEST_ID).collect();
    let is_spent = |id: &str| agents.iter().any(|agent| agent.is_removed && agent.agent_id == id);
    ids_like(&id).find(|id| !is_spent(id)).unwrap_or_default()
}

async fn grant(input: &Input) -> Result<Grant> {
    Ok(input.caller.run(ShowGrant { agent_id: input.text("agentId").to_owned() }).await?.grant)
}

/// Sets `expiresAt` to the end of the last day that was typed. If that day is still `before`, the grant keeps its exact
/// time.
fn set_expiry(input: &mut Input, before: Option<Date>) -> Result<()> {
    let wrong = |problem: &str| Error::invalid_field("expiresAt", problem);
    let expiry: Value = match input.text("expiresAt") {
        "" => Value::Null,
        text => match text.parse::<Date>().map_err(|_| wrong("must be a real date"))? {
            day if Some(day) == before => Value::Null,
            day if day < input.caller.moment.today => return Err(wrong("cannot be in the past").into()),
            day => {
                let end = add_days(day, 1).to_zoned_datetime(input.caller.zone()?);
                end.map_err(|_| wrong("is too far ahead"))?.timestamp().to_string().into()
            }
        },
    };
    input.set("expiresAt", expiry);
    Ok(())
}

fn shown_once(site: &Site, GrantWithKey { grant, agent_key }: GrantWithKey) -> Outcome {
    let mcp_url = format!("{}/mcp", site.public_url.as_str().trim_end_matches('/'));
    Outcome::Key(NewKey { agent_id: grant.agent_id, agent_name: grant.name, key: agent_key, mcp_url })
}

pub async fn add(mut input: Input, site: &Site) -> Result<Outcome> {
    let agents = input.engine().people.agent_names(input.actor()).await?;
    input.set("agentId", id_for(input.text("name"), &agents));
    input.gather("allowedTools");
    set_expiry(&mut input, None)?;
    if input.text("scope") != "all" {
        input.gather("payerIds");
    }
    match input.run::<CreateGrant>().await {
        Err(refusal) if refusal.is(ErrorCode::Conflict) => {
            Err(Error::invalid_field("name", "is too like the name of another agent").into())
        }
        created => Ok(shown_once(site, created?)),
    }
}

pub async fn edit(mut input: Input) -> Result<Outcome> {
    input.require(&["name", "maxPerTransaction", "maxDaily"])?;
    input.clear_blanks(&["maxMonthlyCents", "expiresAt"]);
    let before = grant(&input).await?;
    input.gather_changes("allowedTools", &before.allowed_tools);
    if input.is_changed("expiresAt") {
        let last_day = input.caller.last_day(&before)?;
        set_expiry(&mut input, last_day)?;
    }
    let grant = input.run::<UpdateGrant>().await?.grant;
    done_at("/agents", format!("The changes to {} apply from its next request.", grant.name))
}

pub async fn pause(input: Input) -> Result<Outcome> {
    let grant = input.run::<UpdateGrant>().await?.grant;
    done(format!("{} is {}.", grant.name, if grant.active { "no longer paused" } else { "paused" }))
}

/// Changes which customers an agent can reach. Removing the last one leaves it with none, never with all.
pub async fn scope(mut input: Input) -> Result<Outcome> {
    let Grant { name, payer_ids, .. } = grant(&input).await?;
    let mut chosen = payer_ids.unwrap_or_default();
    chosen.retain(|id| *id != input.id("payerId"));
    let notice = match input.text("change") {
        "all" => return open_scope(input, &name).await,
        "add" => {
            chosen.push(input.id("payerId"));
            format!("{name} can now reach that customer.")
        }
        "remove" => format!("{name} can no longer reach that customer."),
        _ => format!("{name} can now reach only the customers that you choose."),
    };
    input.set("payerIds", json!(chosen));
    input.run::<UpdateGrant>().await?;
    done(notice)
}

async fn open_scope(mut input: Input, name: &str) -> Result<Outcome> {
    let consequence = "Its list of chosen customers is forgotten.";
    let question =
        confirmation("Let this agent reach every customer?", &[("Agent", name)], consequence, "Allow everyone");
    input.clear_blanks(&["payerIds"]);
    agreed!(input, UpdateGrant, ConfirmWhen::Always, async { Ok(question) });
    done(format!("{name} can now reach every customer."))
}

pub async fn replace_key(input: Input, site: &Site) -> Result<Outcome> {
    let question = async {
        let consequence = "The old key stops working at once, so the agent can do nothing until it has the new one.";
        Ok(warning("Replace this key?", &[("Agent", &grant(&input).await?.name)], consequence, "Replace the key"))
    };
    Ok(shown_once(site, agreed!(input, ReplaceKey, ConfirmWhen::Always, question)))
}

pub async fn remove(input: Input) -> Result<Outcome> {
    let question = async {
        let consequence = "Its key stops working at once, and this cannot be undone. Debits and plans that it has \
                           already arranged still go ahead, and its history is kept.";
        Ok(warning("Remove this agent?", &[("Agent", &grant(&input).await?.name)], consequence, "Remove the agent"))
    };
    let removed = agreed!(input, RemoveGrant, ConfirmWhen::Always, question);
    done_at("/agents", format!("{} has been removed.", removed.name))
}

pub async fn stop_all(input: Input) -> Result<Outcome> {
    let business = input.run::<UpdateSettings>().await?.settings;
    done(if business.agents_stopped {
        "Done. Debits and plans that were already arranged still go ahead."
    } else {
        "Agents can work again."
    })
}
