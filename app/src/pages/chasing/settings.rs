//! The autopilot's steps, and the terms of the plans that customers may choose.

use leptos::prelude::*;
use settlemate_domain::chase::{Channel, ChasingSettings, PlanTerms};
use settlemate_domain::schedule::Frequency;

use crate::components::Card;
use crate::format::{capitalised, typed_dollars};
use crate::forms::names::STEP_FIELDS;
use crate::forms::{Choice, Command, Entry, Field, Form, Select, Ticks};

pub fn steps(chasing: &ChasingSettings) -> AnyView {
    // The steps that there are, and room for one more.
    let steps = chasing.steps.iter().map(|step| (step.channel.to_string(), step.days.to_string()));
    let row = |((label, channel_name, days_name), (channel, days)): (
        (&'static str, &'static str, &'static str),
        (String, String),
    )| {
        let ways = Channel::ALL.iter().map(|channel| Choice::new(channel.as_str(), capitalised(channel.noun())));
        view! {
            <div class="grid grid-cols-[3fr_2fr] gap-3" role="group" aria-label=label>
                <Select name=channel_name label=label choices=ways.chain([Choice::new("", "Nothing")]).collect() value=channel />
                <Field name=days_name label="Days overdue" entry=Entry::Digits value=days />
            </div>
        }
    };
    let steps: Vec<(String, String)> = steps.chain([Default::default()]).collect();
    let options = [
        ("retriesDebits", "Retry a bounced debit, unless Pinch does", chasing.retries_debits),
        ("sendsMorningEmail", "E-mail me each morning", chasing.sends_morning_email),
    ];
    let ticked: Vec<String> = options.iter().filter(|option| option.2).map(|option| option.0.to_owned()).collect();
    let options: Vec<Choice> = options.iter().map(|(name, label, _)| Choice::new(*name, *label)).collect();
    let (hand_over, minimum) = (chasing.hand_over_days.to_string(), typed_dollars(Some(chasing.minimum_cents)));
    view! {
        <Card title="Steps" about="Counted from a customer's oldest overdue invoice. An older debt starts at step 1, and keeps the gaps.">
            <Form command=Command::SaveSteps button="Save the steps">
                {STEP_FIELDS.into_iter().zip(steps).map(row).collect_view()}
                <Field name="handOverDays" label="Hand over to me at, in days" entry=Entry::Digits value=hand_over />
                <Field name="minimum" label="Least amount to chase" entry=Entry::Dollars value=minimum />
                <Ticks name="options" label="Also" choices=options ticked=ticked />
            </Form>
        </Card>
    }
    .into_any()
}

pub fn plans(terms: &PlanTerms) -> AnyView {
    let frequencies: Vec<Choice> =
        Frequency::ALL.iter().map(|it| Choice::new(it.as_str(), capitalised(it.as_str()))).collect();
    let ticked: Vec<String> = terms.plan_frequencies.iter().map(Frequency::to_string).collect();
    let (most, latest) = (terms.most_instalments.to_string(), terms.latest_start_days.to_string());
    let least = typed_dollars(Some(terms.least_instalment_cents));
    view! {
        <Card title="Plans on offer" about="What a customer may choose on their own page. Tick nothing to offer no plan.">
            <Form command=Command::SavePlanTerms button="Save the terms">
                <Ticks name="planFrequencies" label="How often" choices=frequencies ticked=ticked />
                <Field name="mostInstalments" label="Most instalments" entry=Entry::Digits value=most />
                <Field name="leastInstalment" label="Smallest instalment" entry=Entry::Dollars value=least />
                <Field name="latestStartDays" label="Must start within, in days" entry=Entry::Digits value=latest />
            </Form>
        </Card>
    }
    .into_any()
}
