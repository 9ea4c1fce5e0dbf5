//! The owner's settings for chasing, their templates, and their view of the outbox.

use settlemate_domain::chase::{
    AUTOPILOT, ChasingSettings, LONGEST_SMS, MOST_STEPS, MessageKind, MessageRow, PlanTerms, Sender, Step, Template,
    TemplateRow,
};
use settlemate_domain::id::CustomerId;
use settlemate_domain::input::Prose;
use settlemate_domain::page::PageRequest;
use settlemate_domain::schedule::{FEWEST_INSTALMENTS, Frequency, LATEST_START_DAYS, MOST_INSTALMENTS};
use settlemate_domain::{Cents, Error, input, page, replies};
use settlemate_store::{BusinessSnapshot, JobKind, Tx};

use super::Chasing;
use super::autopilot::first_grant;
use crate::Result;
use crate::attempt::{Access, Attempt};
use crate::lookups::customer_filter;
use crate::operation::{Operation, Route};
use crate::people::grants::add_own_grant;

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

input! {
    /// Show the autopilot's steps and the plans on offer.
    pub struct ShowChasing {}
}

impl Operation for ShowChasing {
    type Area = Chasing;
    type Output = ChasingSettings;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/chasing");

    async fn run(self, chasing: &Chasing, _: &Attempt) -> Result<ChasingSettings> {
        Ok(chasing.store.read().await?.chasing().await?)
    }
}

input! {
    /// Change them, or turn the autopilot on or off.
    ///
    /// Turning it on for the first time also makes its grant.
    pub struct UpdateChasing {
        /// Until this is true, the autopilot only previews.
        pub is_on: Option<bool>,
        /// Each is email, sms or call, and its days overdue: ["email@3", "sms@10"].
        pub steps: Option<Vec<String>>,
        #[schemars(range(min = 1, max = 730))]
        pub hand_over_days: Option<i64>,
        pub minimum_cents: Option<Cents>,
        pub retries_debits: Option<bool>,
        pub sends_morning_email: Option<bool>,
        /// With none, customers are offered no plan.
        pub plan_frequencies: Option<Vec<Frequency>>,
        #[schemars(range(min = FEWEST_INSTALMENTS, max = MOST_INSTALMENTS))]
        pub most_instalments: Option<i64>,
        pub least_instalment_cents: Option<Cents>,
        #[schemars(range(min = 1, max = LATEST_START_DAYS))]
        pub latest_start_days: Option<i16>,
    }
}

impl Operation for UpdateChasing {
    type Area = Chasing;
    type Output = ChasingSettings;
    const ACCESS: Access = Access::Owner("admin_update_chasing");
    const ROUTE: Route = Route::Patch("/chasing");

    async fn run(self, chasing: &Chasing, attempt: &Attempt) -> Result<ChasingSettings> {
        attempt.commit(&chasing.store, self, update).await
    }
}

async fn update(tx: &mut Tx, _: &mut Attempt, change: &UpdateChasing) -> Result<ChasingSettings> {
    let old = tx.chasing().await?;
    let chasing = ChasingSettings {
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
        if tx.snapshot().business.name.is_none() {
            let message = "A message has to say who it is from, so give the business's name in Settings first.";
            return Err(Error::conflict(message).into());
        }
        if tx.grant(AUTOPILOT).await?.is_none() {
            add_own_grant(tx, first_grant(tx.now())).await?;
        }
        tx.enqueue_now(JobKind::RunAutopilot, "").await?;
    }
    tx.save_chasing(&chasing).await?;
    Ok(chasing)
}

input! {
    pub struct TemplateChange {
        pub kind: MessageKind,
        pub subject: Option<Prose<150>>,
        pub email: Option<Prose<4000>>,
        pub sms: Option<Prose<LONGEST_SMS>>,
        /// Goes back to the standard wording.
        #[serde(default)]
        pub reset: bool,
    }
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
            subject: self.subject.clone().map_or(old.subject, String::from),
            email: self.email.clone().map_or(old.email, String::from),
            sms: self.sms.clone().filter(|_| self.kind.is_chasing()).map_or(old.sms, String::from),
        };
        template.check(self.kind)?;
        Ok(template)
    }
}

fn previewed(template: Template, kind: MessageKind, snapshot: &BusinessSnapshot) -> TemplateRow {
    template.previewed(kind, &Sender::for_preview(&snapshot.business))
}

input! {
    /// List every template, with a preview.
    pub struct ListTemplates {}
}

replies! {
    pub struct Templates { pub templates: Vec<TemplateRow> }
}

impl Operation for ListTemplates {
    type Area = Chasing;
    type Output = Templates;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/templates");

    async fn run(self, chasing: &Chasing, _: &Attempt) -> Result<Templates> {
        let (mut db, snapshot) = chasing.store.read_with_snapshot().await?;
        let mut rows: Vec<TemplateRow> = Vec::new();
        for kind in MessageKind::to_customers() {
            rows.push(previewed(db.template(kind).await?, kind, &snapshot));
        }
        Ok(Templates { templates: rows })
    }
}

input! {
    /// Change a template.
    pub struct SaveTemplate {
        #[serde(flatten)]
        pub change: TemplateChange,
    }
}

impl Operation for SaveTemplate {
    type Area = Chasing;
    type Output = TemplateRow;
    const ACCESS: Access = Access::Owner("admin_save_template");
    const ROUTE: Route = Route::Patch("/templates/{kind}");

    async fn run(self, chasing: &Chasing, attempt: &Attempt) -> Result<TemplateRow> {
        let save = async |tx: &mut Tx, _: &mut Attempt, change: &TemplateChange| {
            let row = previewed(change.applied_to(tx.template(change.kind).await?)?, change.kind, tx.snapshot());
            tx.save_template(change.kind, row.is_edited.then_some(&row.template)).await?;
            Ok(row)
        };
        attempt.commit(&chasing.store, self.change, save).await
    }
}

input! {
    /// Preview a change without saving it.
    pub struct PreviewTemplate {
        #[serde(flatten)]
        pub change: TemplateChange,
    }
}

impl Operation for PreviewTemplate {
    type Area = Chasing;
    type Output = TemplateRow;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Post("/templates/{kind}/preview");

    async fn run(self, chasing: &Chasing, _: &Attempt) -> Result<TemplateRow> {
        let (mut db, snapshot) = chasing.store.read_with_snapshot().await?;
        let Self { change } = self;
        Ok(previewed(change.applied_to(db.template(change.kind).await?)?, change.kind, &snapshot))
    }
}

input! {
    /// List e-mails and text messages, latest first.
    pub struct ListMessages {
        /// Leave out for every customer.
        pub payer_id: Option<CustomerId>,
        #[serde(flatten)]
        pub page: PageRequest,
    }
}

page! {
    pub struct Messages { messages: Vec<MessageRow> }
}

impl Operation for ListMessages {
    type Area = Chasing;
    type Output = Messages;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/messages");

    async fn run(self, chasing: &Chasing, _: &Attempt) -> Result<Messages> {
        let mut db = chasing.store.read().await?;
        let Self { payer_id, page } = self;
        let customer_id = customer_filter(&mut db, payer_id).await?;
        Ok(db.message_page(customer_id.as_ref(), &page).await?.into())
    }
}
