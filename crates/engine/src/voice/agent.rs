//! The ElevenLabs agent, as it should be: our prompt, and our tools.

use secrecy::SecretString;
use settlemate_connectors::elevenlabs::{AgentSetup, AgentTool};
use settlemate_domain::{Error, Tool};
use url::Url;

use crate::calls::variables::for_a_prompt;
use crate::{Actor, Engine, Result, catalogue};

const PROMPT: &str = include_str!("prompt.txt");
/// Arguments that the model is not offered. The call's token says who the customer is, and a model that chose its own
/// idempotency keys would make each retry look new.
const NOT_FOR_THE_MODEL: [&str; 5] = ["payerId", "idempotencyKey", "sourceId", "limit", "cursor"];

fn tool(tool: Tool) -> Result<AgentTool> {
    let input = catalogue::tool(tool)?.input;
    Ok(AgentTool {
        name: tool.to_string(),
        description: input.description.clone(),
        schema: input.flat_schema(&NOT_FOR_THE_MODEL),
    })
}

impl Engine {
    /// The agent for this business, with no id, phone number or hand-over number yet. One that will ring real
    /// people has to be able to say who it is calling for.
    pub async fn voice_agent(
        &self,
        actor: &Actor,
        public_url: Url,
        voice_secret: SecretString,
        is_simulated: bool,
    ) -> Result<AgentSetup> {
        let (business, _) = self.books.business(actor).await?;
        let unnamed = || Error::conflict("The agent says who it calls for, so give the business's name first.");
        let name =
            for_a_prompt(business.name.as_deref().or(is_simulated.then_some("a sample business")).ok_or_else(unnamed)?);
        let call_back = business.phone.as_ref().map(|phone| format!(" on {phone}")).unwrap_or_default();
        Ok(AgentSetup {
            // Businesses may share an ElevenLabs account, where an agent is found by its name.
            name: business.hosted_as.map_or_else(|| "SettleMate".to_owned(), |id| format!("SettleMate {id}")),
            agent_id: None,
            phone_number_id: None,
            prompt: PROMPT.replace("BUSINESS", &name),
            first_message: format!(
                "Hello, this is an AI assistant for {name}. What we say is recorded in writing, and may be shared with \
                 ElevenLabs and its language model providers. Is it all right to go on?"
            ),
            voicemail_message: format!(
                "Hello, this is an AI assistant for {name}. Please call us back{call_back} when you can. Thank you."
            ),
            time_zone: business.time_zone,
            transfer_number: None,
            public_url,
            voice_secret,
            tools: Tool::FOR_VOICE.iter().copied().chain([Tool::VerifyIdentity]).map(tool).collect::<Result<_>>()?,
        })
    }
}
