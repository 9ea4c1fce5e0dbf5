//! Who is asking. Only the engine can make the proof that an agent, a call or a customer carries.

mod cache;
mod proofs;

use std::sync::Arc;

pub(crate) use cache::ActorCache;
pub(crate) use proofs::bad_token;
pub use proofs::{bad_key, dead_link};
use settlemate_domain::audit::{CUSTOMER, OWNER, SYSTEM};
use settlemate_domain::books::Customer;
use settlemate_domain::id::{CallId, CustomerId};
use settlemate_domain::user::{Role, User};
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::{BusinessSnapshot, Db, Store};

#[derive(Clone, Debug)]
pub enum Actor {
    /// Someone signed in to the dashboard.
    User(User),
    /// Whoever holds `ADMIN_KEY`.
    AdminKey,
    /// Whoever can run commands on the data folder.
    CommandLine,
    /// An agent that has shown its key.
    Agent(AgentProof),
    /// An agent on a phone call.
    OnCall(CallProof),
    /// An agent on a voice request that has no call token, as in the demo.
    WithoutToken(Arc<CallScope>),
    /// A customer on their own page.
    Customer(LinkProof),
    /// SettleMate itself, within a grant: the autopilot, or an agent's request that the owner has approved.
    Delegate(Delegation),
    System,
}

/// The link that a customer showed. Each transaction checks it again.
#[derive(Clone, Debug)]
pub struct LinkProof {
    pub(crate) customer_id: CustomerId,
    pub(crate) token_hash: String,
}

#[derive(Clone, Debug)]
pub struct Delegation {
    agent_id: String,
}

/// The call whose token was shown. Each transaction reads the call again, so its end takes effect at once.
#[derive(Clone, Debug)]
pub struct CallProof {
    pub(crate) call_id: CallId,
    pub(crate) agent_id: String,
    pub(crate) customer_id: Option<CustomerId>,
}

/// The grant that a call without a token acts under, and the only customers that it may reach.
#[derive(Debug)]
pub struct CallScope {
    pub(crate) agent_id: String,
    pub(crate) customers: Vec<Customer>,
    /// The customer whom a request is about if it names no other.
    pub(crate) target_id: Option<CustomerId>,
}

/// The key that an agent showed. Each transaction checks it again, so replacing a key takes effect at once.
#[derive(Clone, Debug)]
pub struct AgentProof {
    pub(crate) agent_id: String,
    pub(crate) key_hash: String,
}

impl Actor {
    pub(crate) fn delegate(agent_id: &str) -> Self {
        Self::Delegate(Delegation { agent_id: agent_id.to_owned() })
    }

    /// The `agentId` that the books and the audit log know this actor by.
    pub fn id(&self) -> &str {
        match self {
            Self::User(_) | Self::AdminKey | Self::CommandLine => OWNER,
            Self::Agent(proof) => &proof.agent_id,
            Self::OnCall(proof) => &proof.agent_id,
            Self::WithoutToken(scope) => &scope.agent_id,
            Self::Customer(_) => CUSTOMER,
            Self::Delegate(delegation) => &delegation.agent_id,
            Self::System => SYSTEM,
        }
    }

    pub fn user(&self) -> Option<&User> {
        if let Self::User(user) = self { Some(user) } else { None }
    }

    /// The customer whom this actor's call is with.
    pub(crate) fn customer_called(&self) -> Option<&str> {
        match self {
            Self::OnCall(proof) => proof.customer_id.as_deref(),
            Self::WithoutToken(scope) => scope.target_id.as_deref(),
            _ => None,
        }
    }

    /// The name for the audit log. It is `None` for SettleMate itself, and for an agent, whose name is in its grant.
    pub(crate) fn name(&self) -> Option<String> {
        match self {
            Self::User(user) => Some(user.name.clone()),
            Self::AdminKey => Some("The admin key".to_owned()),
            Self::CommandLine => Some("The command line".to_owned()),
            Self::Agent(_) | Self::OnCall(_) | Self::WithoutToken(_) | Self::Delegate(_) | Self::System => None,
            Self::Customer(_) => Some("The customer".to_owned()),
        }
    }

    /// Whether a grant limits this actor.
    pub(crate) fn is_agent(&self) -> bool {
        match self {
            Self::Agent(_) | Self::OnCall(_) | Self::WithoutToken(_) | Self::Delegate(_) => true,
            Self::User(_) | Self::AdminKey | Self::CommandLine | Self::Customer(_) | Self::System => false,
        }
    }

    pub(crate) fn may_read_books(&self) -> Result<(), Error> {
        if self.is_agent() {
            return Err(Error::new(ErrorCode::Forbidden, "An agent reaches the books only through its tools."));
        }
        if let Self::Customer(_) = self {
            return Err(Error::new(ErrorCode::Forbidden, "A customer reaches only their own account."));
        }
        Ok(())
    }

    /// A read connection and a snapshot of the business, if this actor may read the books.
    pub(crate) async fn read(&self, store: &Store) -> crate::Result<(Db, BusinessSnapshot)> {
        self.may_read_books()?;
        Ok(store.read_with_snapshot().await?)
    }

    /// As [`Actor::read`], for a short look-up. See [`Store::read_briefly`].
    pub(crate) async fn read_briefly(&self, store: &Store) -> crate::Result<(Db, BusinessSnapshot)> {
        self.may_read_books()?;
        Ok(store.read_briefly_with_snapshot().await?)
    }

    /// Refuses a person whose role is less than `role`. The admin key and commands count as an owner.
    pub(crate) fn may_act_as(&self, role: Role) -> Result<(), Error> {
        let who = if role == Role::Owner { "an owner" } else { "an owner or a bookkeeper" };
        match self.user() {
            Some(user) if user.role < role => Err(Error::new(ErrorCode::Forbidden, format!("Only {who} can do that."))),
            _ => self.may_read_books(),
        }
    }
}
