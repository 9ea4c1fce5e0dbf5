//! May this agent use this tool on this customer?

use jiff::Timestamp;

use crate::grant::Lapse;
use crate::id::CustomerId;
use crate::{Decline, DeclineReason, Grant, Tool};

/// Whose account a request touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach<'a> {
    /// No customer's account.
    Nobody,
    /// Every customer whom the grant covers, as in a list.
    Everyone,
    Customer(&'a CustomerId),
    /// A customer who is not in the books. A grant with a scope gets the same answer as for someone else's
    /// customer, so it cannot learn who exists.
    Stranger,
}

/// An agent's attempt to use a tool, with the facts that [`check_access`] needs.
#[derive(Clone, Copy, Debug)]
pub struct AccessRequest<'a> {
    pub grant: Option<&'a Grant>,
    pub agents_stopped: bool,
    pub now: Timestamp,
    pub tool: Tool,
    pub reach: Reach<'a>,
    pub call: Option<OnCall>,
}

/// What being on a phone call adds to the decision.
#[derive(Clone, Copy, Debug)]
pub struct OnCall {
    /// Whether the request reaches the customer on this call.
    pub is_with_them: bool,
    pub is_verified: bool,
}

/// Returns the grant if there is one and it is neither paused nor expired. No tool or customer comes into it.
pub fn check_grant<'a>(access: &AccessRequest<'a>) -> Result<&'a Grant, Decline> {
    let decline = |reason: DeclineReason, why: &str| {
        Decline::new(reason, access.tool, format!("{why} Please contact the business directly."))
    };
    let grant = access.grant.ok_or_else(|| decline(DeclineReason::NoGrant, "I have no permission to act here."))?;
    match grant.lapse(access.agents_stopped, access.now) {
        Some(Lapse::Paused) => Err(decline(DeclineReason::GrantInactive, "The business has paused me for now.")),
        Some(Lapse::Expired) => {
            Err(decline(DeclineReason::GrantExpired, "My permission to act for the business has expired."))
        }
        None => Ok(grant),
    }
}

/// Checks the grant, the tool, the customer and, on a call, that their identity has been verified.
pub fn check_access(access: &AccessRequest<'_>) -> Result<(), Decline> {
    let tool = access.tool;
    // Anyone who answers may ask for the calls to stop, whatever has become of the grant.
    let is_always_open = access.call.is_some() && tool == Tool::FlagAccount;
    let grant = if is_always_open { None } else { Some(check_grant(access)?) };
    let is_allowed = match (tool, access.call) {
        (Tool::VerifyIdentity, call) => call.is_some(),
        (Tool::FindPayer, Some(_)) => false,
        _ => grant.is_none_or(|grant| grant.allows(tool)),
    };
    if !is_allowed {
        let message = format!("I'm not allowed to {}. The business can do that directly.", tool.action());
        return Err(Decline::new(DeclineReason::ToolNotAllowed, tool, message));
    }
    if access.reach == Reach::Nobody {
        return Ok(());
    }

    let is_in_grant = grant.is_none_or(|grant| match access.reach {
        Reach::Nobody | Reach::Everyone => true,
        Reach::Customer(id) => grant.reaches(id),
        Reach::Stranger => grant.payer_ids.is_none(),
    });
    if !is_in_grant || access.call.is_some_and(|call| !call.is_with_them) {
        let message = "I'm not allowed to act on that customer's account. The business can help with it directly.";
        return Err(Decline::new(DeclineReason::PayerOutOfScope, tool, message));
    }
    if access.call.is_some_and(|call| !call.is_verified) && !matches!(tool, Tool::VerifyIdentity | Tool::FlagAccount) {
        let message = "I need to confirm who I'm speaking with first.";
        return Err(Decline::new(DeclineReason::IdentityNotVerified, tool, message));
    }
    Ok(())
}
