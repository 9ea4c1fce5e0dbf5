//! Who is asking.

use settlemate_domain::audit::{OWNER, SYSTEM};
use settlemate_domain::user::{Role, User};
use settlemate_domain::{Error, ErrorCode};

#[derive(Clone, Debug)]
pub enum Actor {
    /// Someone signed in to the dashboard.
    User(User),
    /// Whoever holds `ADMIN_KEY`.
    AdminKey,
    /// Whoever can run commands on the data folder.
    CommandLine,
    /// Only [`crate::Engine::agent_with_key`] can make one.
    Agent(AgentProof),
    System,
}

/// The key that an agent showed. Each transaction checks it again, so replacing a key takes effect at once.
#[derive(Clone, Debug)]
pub struct AgentProof {
    pub(crate) agent_id: String,
    pub(crate) key_hash: String,
}

impl Actor {
    /// The `agentId` that the books and the audit log know this actor by.
    pub fn id(&self) -> &str {
        match self {
            Self::User(_) | Self::AdminKey | Self::CommandLine => OWNER,
            Self::Agent(proof) => &proof.agent_id,
            Self::System => SYSTEM,
        }
    }

    /// An agent's name is in its grant.
    pub(crate) fn name(&self) -> Option<String> {
        match self {
            Self::User(user) => Some(user.name.clone()),
            Self::AdminKey => Some("The admin key".to_owned()),
            Self::CommandLine => Some("The command line".to_owned()),
            Self::Agent(_) | Self::System => None,
        }
    }

    pub(crate) fn may_read_books(&self) -> Result<(), Error> {
        match self {
            Self::Agent(_) => {
                Err(Error::new(ErrorCode::Forbidden, "An agent reaches the books only through its tools."))
            }
            Self::User(_) | Self::AdminKey | Self::CommandLine | Self::System => Ok(()),
        }
    }

    pub(crate) fn may_change_books(&self) -> Result<(), Error> {
        match self {
            Self::User(User { role: Role::Bookkeeper, .. }) => {
                Err(Error::new(ErrorCode::Forbidden, "Only an owner can make changes."))
            }
            _ => self.may_read_books(),
        }
    }
}
