//! The Phone card on a customer's page: the Call button, or why they cannot be called yet, and their latest calls.

use jiff::Timestamp;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use settlemate_domain::books::Customer;

use super::line::{CallLine, rows};
use crate::Values;
use crate::app_state::app_state;
use crate::components::Card;
use crate::forms::{ActionButton, Command};

#[derive(Clone, Serialize, Deserialize)]
pub struct CallStatus {
    /// `None` if they can be called now.
    why_not: Option<String>,
    next: Option<Timestamp>,
    calls: Vec<CallLine>,
}

#[cfg(feature = "ssr")]
impl CallStatus {
    pub async fn load(
        caller: &crate::server::Caller,
        narrator: &crate::server::Narrator,
        customer_id: &settlemate_domain::id::CustomerId,
    ) -> settlemate_engine::Result<Self> {
        use settlemate_domain::{ErrorCode, Refusal};
        use settlemate_engine::calls::records::ListCalls;

        let (why_not, next) = match caller.engine.calls.check_call(&caller.actor, customer_id).await {
            Ok(()) => (None, None),
            Err(Refusal::Declined(decline)) => {
                let next = decline.figures.next_allowed_at;
                let when = next.map(|next| {
                    narrator.local(next).strftime(" You can next call on %A %-d %B at %-I:%M %P, your time.")
                });
                (Some(format!("{}{}", decline.message, when.map(|when| when.to_string()).unwrap_or_default())), next)
            }
            Err(refusal) if refusal.is(ErrorCode::InvalidArguments) => {
                (Some("They have no phone number on file.".to_owned()), None)
            }
            Err(refusal) if refusal.is(ErrorCode::SurfaceClosed) => {
                (Some("Calls are not set up yet.".to_owned()), None)
            }
            Err(refusal) => return Err(refusal),
        };
        let theirs = settlemate_domain::json::object(serde_json::json!({ "payerId": customer_id, "limit": 3 }));
        let calls = caller.call::<ListCalls>(&theirs).await?.calls;
        Ok(Self { why_not, next, calls: calls.into_iter().map(|row| CallLine::of(row, narrator)).collect() })
    }
}

#[component]
pub fn PhoneCard(customer: Customer, reachable: CallStatus) -> impl IntoView {
    let CallStatus { why_not, next, calls } = reachable;
    let theirs = Values::of(&[("payerId", &customer.id)]);
    let action = match next.filter(|_| app_state().mode.is_some_and(|mode| mode.is_simulated())) {
        Some(next) => {
            let values = Values::of(&[("to", &next.to_string())]);
            view! { <ActionButton command=Command::AdvanceDays values=values label="Move the clock on to then" class="button" /> }.into_any()
        }
        None if why_not.is_none() => {
            view! { <ActionButton command=Command::PlaceCall values=theirs.clone() label="Call" class="button button-primary" /> }.into_any()
        }
        None => ().into_any(),
    };
    let (identity, field, value, label) = if customer.identity_waived {
        ("The agent does not check who answers.", "identityWaived", "false", "Check their identity")
    } else if customer.is_identity_locked() {
        ("The identity check has been failed three times.", "resetIdentityTries", "true", "Allow more tries")
    } else {
        ("The agent checks who answers before it mentions money.", "identityWaived", "true", "Waive the check")
    };
    let about = why_not.unwrap_or_else(|| "An AI agent can ring them now.".to_owned());
    view! {
        <Card title="Phone" about=about aside=action>
            {(!calls.is_empty()).then(|| view! { <div class="mb-3">{rows(calls)}</div> })}
            <div class="flex flex-wrap items-center justify-between gap-2 text-small text-muted">
                <p>{identity}</p>
                <ActionButton command=Command::SetIdentityCheck values=theirs.with(field, value) label=label />
            </div>
        </Card>
    }
}
