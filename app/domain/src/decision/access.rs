//! May this agent use this tool on this customer?

use jiff::Timestamp;

use crate::{Decline, DeclineReason, Grant, Tool};

/// Whose account a request touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach<'a> {
    /// No one's in particular.
    Nobody,
    Customer(&'a str),
    /// A customer who is not in the books. A grant with a scope gets the same answer as for someone else's
    /// customer, so it cannot learn who exists.
    Stranger,
}

#[derive(Clone, Copy, Debug)]
pub struct Access<'a> {
    pub grant: Option<&'a Grant>,
    pub agents_stopped: bool,
    pub now: Timestamp,
    pub tool: Tool,
    pub reach: Reach<'a>,
    /// False only on a phone call whose customer has not yet passed the identity check.
    pub identity_verified: bool,
}

/// The checks that do not depend on the tool or the customer.
pub fn check_standing<'a>(access: &Access<'a>) -> Result<&'a Grant, Decline> {
    let decline = |reason: DeclineReason, why: &str| {
        Decline::new(reason, access.tool, format!("{why} Please contact the business directly."))
    };
    let grant = access.grant.ok_or_else(|| decline(DeclineReason::NoGrant, "I have no permission to act here."))?;
    if !grant.active || access.agents_stopped {
        return Err(decline(DeclineReason::GrantInactive, "The business has paused me for now."));
    }
    if grant.has_expired(access.now) {
        return Err(decline(DeclineReason::GrantExpired, "My permission to act for the business has expired."));
    }
    Ok(grant)
}

pub fn check_access(access: &Access<'_>) -> Result<(), Decline> {
    let grant = check_standing(access)?;
    let tool = access.tool;
    if !grant.allows(tool) {
        let message = format!("I'm not allowed to {}. The business can do that directly.", tool.action());
        return Err(Decline::new(DeclineReason::ToolNotAllowed, tool, message));
    }
    let is_in_scope = grant.payer_ids.as_ref().is_none_or(|scope| match access.reach {
        Reach::Nobody => true,
        Reach::Customer(id) => scope.iter().any(|allowed| allowed == id),
        Reach::Stranger => false,
    });
    if !is_in_scope {
        let message = "I'm not allowed to act on that customer's account. The business can help with it directly.";
        return Err(Decline::new(DeclineReason::PayerOutOfScope, tool, message));
    }
    if !access.identity_verified {
        let message = "I need to confirm who I'm speaking with first.";
        return Err(Decline::new(DeclineReason::IdentityNotVerified, tool, message));
    }
    Ok(())
}
