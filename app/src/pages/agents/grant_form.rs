//! The fields of a grant, which adding an agent and changing one share.

use jiff::civil::Date;
use leptos::prelude::*;
use settlemate_domain::{Cents, Tool};

use crate::format::{capitalised, typed_dollars};
use crate::forms::{Choice, Entry, Field, Select, Ticks};

pub struct Terms {
    pub name: String,
    pub tools: Vec<Tool>,
    pub per_debit: Cents,
    pub daily: Cents,
    pub monthly: Option<Cents>,
    pub last_day: Option<Date>,
    pub asks_owner: bool,
    pub takes_authorities: bool,
}

pub fn fields(
    Terms { name, tools, per_debit, daily, monthly, last_day, asks_owner, takes_authorities }: Terms,
) -> impl IntoView {
    // An agent may always see its own limits.
    let mut offered: Vec<Tool> = Tool::grantable().filter(|tool| *tool != Tool::GetAgentLimits).collect();
    offered.sort_by_key(|tool| match tool {
        Tool::ListOverdue | Tool::CheckPaymentStatus | Tool::FindPayer | Tool::ExplainInvoice => 0,
        Tool::CreatePayer | Tool::CreateInvoice => 2,
        _ => 1,
    });
    let choices = offered.into_iter().map(|tool| Choice::new(tool.as_str(), capitalised(tool.action()))).collect();
    let ticked = tools.iter().map(Tool::to_string).collect();
    view! {
        <Field name="name" label="Name" value=name hint="The audit log calls it this." />
        <Ticks name="allowedTools" label="It may" choices=choices ticked=ticked />
        <div class="pair">
            <Field
                name="maxPerTransaction"
                label="Most for one debit"
                entry=Entry::Dollars
                value=typed_dollars(Some(per_debit))
            />
            <Field
                name="maxDaily"
                label="Most in a day"
                entry=Entry::Dollars
                value=typed_dollars(Some(daily))
                hint="A plan counts in full when it is set up."
            />
            <Field
                name="maxMonthly"
                label="Most in a month"
                entry=Entry::Dollars
                value=typed_dollars(monthly)
                optional=true
            />
            <Field
                name="expiresAt"
                label="Last day"
                entry=Entry::Date
                value=last_day.map(|day| day.to_string()).unwrap_or_default()
                optional=true
            />
        </div>
        <Select
            name="askOwner"
            label="When a request is over a limit"
            value=asks_owner.to_string()
            choices=Choice::list(&[("false", "Decline it"), ("true", "Decline it, and ask me")])
        />
        <Select
            name="takesAuthorities"
            label="When it adds a bank account"
            value=takes_authorities.to_string()
            choices=Choice::list(&[("false", "The customer confirms it by link"), ("true", "Take its word that they agreed")])
        />
    }
}
