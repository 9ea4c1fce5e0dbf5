//! The owner's settings for chasing, their templates, and their view of the outbox.

use serde::Deserialize;
use settlemate_domain::chase::{
    AUTOPILOT, Chasing, LONGEST_SMS, MOST_STEPS, MessageKind, MessageRow, PlanTerms, Sender, Step, Template,
    TemplateRow,
};
use settlemate_domain::fields::{self, Arguments, Field, Kind, optional, required};
use settlemate_domain::page::Page;
use settlemate_domain::schedule::{FEWEST_INSTALMENTS, Frequency, LATEST_START_DAYS, MOST_INSTALMENTS};
use settlemate_domain::{Cents, Error};
use settlemate_store::{Head, JobKind, Tx};

use super::autopilot::first_grant;
use crate::attempt::{Action, Attempt};
use crate::owner::{Listing, known_customer, listing, save_with_new_key};
use crate::{Actor, Engine, Result};

pub const UPDATE_CHASING: &[Field] = &[
    optional("isOn", Kind::Flag).about("Until this is true, the autopilot only previews."),
    optional("steps", Kind::Ids).about("Each is email, sms or call, and its days overdue: [\"email@3\", \"sms@10\"]."),
    optional("handOverDays", Kind::Whole(1, 730)),
    optional("minimumCents", Kind::Cents),
    optional("retriesDebits", Kind::Flag),
    optional("sendsMorningEmail", Kind::Flag),
    optional("planFrequencies", Kind::SomeOf(Frequency::WORDS)).about("With none, customers are offered no plan."),
    optional("mostInstalments", Kind::Whole(FEWEST_INSTALMENTS, MOST_INSTALMENTS)),
    optional("leastInstalmentCents", Kind::Cents),
    optional("latestStartDays", Kind::Whole(1, LATEST_START_DAYS as i64)),
];
pub const SAVE_TEMPLATE: &[Field] = &[
    required("kind", Kind::OneOf(MessageKind::WORDS)),
    optional("subject", Kind::Prose(150)),
    optional("email", Kind::Prose(4000)),
    optional("sms", Kind::Prose(LONGEST_SMS)),
    optional("reset", Kind::Flag).about("Goes back to the standard wording."),
];
const MESSAGES: &[Field] = &[optional("payerId", Kind::Id)];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ChasingChange {
    is_on: Option<bool>,
    steps: Option<Vec<String>>,
    hand_over_days: Option<i64>,
    minimum_cents: Option<Cents>,
    retries_debits: Option<bool>,
    sends_morning_email: Option<bool>,
    plan_frequencies: Option<Vec<Frequency>>,
    most_instalments: Option<i64>,
    least_instalment_cents: Option<Cents>,
    latest_start_days: Option<i16>,
}

#[derive(Deserialize)]
struct TemplateChange {
    kind: MessageKind,
    subject: Option<String>,
    email: Option<String>,
    sms: Option<String>,
    #[serde(default)]
    reset: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Filter {
    payer_id: Option<String>,
}

fn read_steps(written: &[String]) -> Result<Vec<Step>> {
    let wrong = |problem: &str| Error::invalid_field("steps", problem);
    let steps: Option<Vec<Step>> = written.iter().map(|step| Step::read(step)).collect();
    let mut steps = steps.ok_or_else(|| wrong("must each be email, sms or call at 1 to 365 days, like email@3"))?;
    steps.sort_by_key(|step| step.days);
    if steps.len() > MOST_STEPS || !steps.is_sorted_by(|earlier, later| earlier.days < later.days) {
        return Err(wrong(&format!("must be no more than {MOST_STEPS}, each on a day of its own")).into());
    }
    Ok(steps)
}

async fn update(tx: &mut Tx, _: &mut Attempt, change: &ChasingChange) -> Result<Chasing> {
    let old = tx.chasing().await?;
    let chasing = Chasing {
        is_on: change.is_on.unwrap_or(old.is_on),
        steps: change.steps.as_deref().map_or(Ok(old.steps), read_steps)?,
        hand_over_days: change.hand_over_days.unwrap_or(old.hand_over_days),
        minimum_cents: change.minimum_cents.unwrap_or(old.minimum_cents),
        retries_debits: change.retries_debits.unwrap_or(old.retries_debits),
        sends_morning_email: change.sends_morning_email.unwrap_or(old.sends_morning_email),
        plans: PlanTerms {
            plan_frequencies: change.plan_frequencies.clone().unwrap_or(old.plans.plan_frequencies),
            most_instalments: change.most_instalments.unwrap_or(old.plans.most_instalments),
            least_instalment_cents: change.least_instalment_cents.unwrap_or(old.plans.least_instalment_cents),
            latest_start_days: change.latest_start_days.unwrap_or(old.plans.latest_start_days),
        },
        ..old
    };
    if chasing.steps.last().is_some_and(|last| last.days >= chasing.hand_over_days) {
        return Err(Error::invalid_field("handOverDays", "must come after the last step").into());
    }
    if chasing.is_on {
        if tx.head().business.name.is_none() {
            let message = "A message has to say who it is from, so give the business's name in Settings first.";
            return Err(Error::conflict(message).into());
        }
        if tx.grant(AUTOPILOT).await?.is_none() {
            save_with_new_key(tx, first_grant(tx.now())).await?;
        }
        tx.enqueue_now(JobKind::RunAutopilot, "").await?;
    }
    tx.save_chasing(&chasing).await?;
    Ok(chasing)
}

impl TemplateChange {
    fn applied_to(&self, old: Template) -> Result<Template> {
        if self.kind == MessageKind::Morning {
            return Err(Error::not_found("template").into());
        }
        if self.reset {
            return Ok(Template::standard(self.kind));
        }
        let template = Template {
            subject: self.subject.clone().unwrap_or(old.subject),
            email: self.email.clone().unwrap_or(old.email),
            sms: self.sms.clone().filter(|_| self.kind.is_chasing()).unwrap_or(old.sms),
        };
        template.check(self.kind)?;
        Ok(template)
    }
}

fn previewed(template: Template, kind: MessageKind, head: &Head) -> TemplateRow {
    template.previewed(kind, &Sender::for_preview(&head.business))
}

impl Engine {
    pub async fn chasing(&self, actor: &Actor) -> Result<Chasing> {
        Ok(self.books(actor).await?.0.chasing().await?)
    }

    /// Turning the autopilot on for the first time also makes its grant.
    pub async fn update_chasing(&self, actor: &Actor, arguments: &Arguments) -> Result<Chasing> {
        self.attempt(actor, Action::Owner("admin_update_chasing", UPDATE_CHASING), arguments, update).await
    }

    pub async fn templates(&self, actor: &Actor) -> Result<Vec<TemplateRow>> {
        let (mut db, head) = self.books(actor).await?;
        let mut rows: Vec<TemplateRow> = Vec::new();
        for kind in MessageKind::to_customers() {
            rows.push(previewed(db.template(kind).await?, kind, &head));
        }
        Ok(rows)
    }

    /// How a change to a template would read. Nothing is saved.
    pub async fn preview_template(&self, actor: &Actor, arguments: &Arguments) -> Result<TemplateRow> {
        let (mut db, head) = self.books(actor).await?;
        let change: TemplateChange = fields::read(SAVE_TEMPLATE, arguments)?;
        Ok(previewed(change.applied_to(db.template(change.kind).await?)?, change.kind, &head))
    }

    pub async fn save_template(&self, actor: &Actor, arguments: &Arguments) -> Result<TemplateRow> {
        let save = async |tx: &mut Tx, _: &mut Attempt, change: &TemplateChange| {
            let row = previewed(change.applied_to(tx.template(change.kind).await?)?, change.kind, tx.head());
            tx.save_template(change.kind, row.is_edited.then_some(&row.template)).await?;
            Ok(row)
        };
        self.attempt(actor, Action::Owner("admin_save_template", SAVE_TEMPLATE), arguments, save).await
    }

    /// Latest first.
    pub async fn messages(&self, actor: &Actor, arguments: &Arguments) -> Result<Page<MessageRow>> {
        let (mut db, _) = self.books(actor).await?;
        let Listing::<Filter> { filter, page } = listing(MESSAGES, arguments)?;
        let customer_id = known_customer(&mut db, filter.payer_id).await?;
        Ok(db.message_page(customer_id.as_deref(), &page).await?)
    }
}
