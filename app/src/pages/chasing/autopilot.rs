//! What the autopilot will do and whom it will skip, with the switch that turns it on.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::chase::{AUTOPILOT, ChasingSettings};
use settlemate_domain::id::CustomerId;

use super::{ChasingTabs, settings};
use crate::components::{Address, Callout, Card, PageHeader, Paged, Pager, Row, Tabs, Tone, loaded, rows_or};
use crate::format::{agent_path, customer_path};
use crate::forms::{ActionButton, Command};
use crate::pages::import::BooksAge;
use crate::{Problem, Values};

const DAYS: &[(&str, &str)] = &[("", "Tomorrow"), ("today", "Today")];

#[derive(Clone, Serialize, Deserialize)]
pub struct Line {
    payer_id: CustomerId,
    name: String,
    note: String,
    amount: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AutopilotPage {
    chasing: ChasingSettings,
    age: Option<BooksAge>,
    has_phone: bool,
    is_today: bool,
    day: String,
    acts: Paged<Line>,
    skips: Paged<Line>,
}

/// The autopilot's verdict as a sentence, with any time in the business's time zone.
#[cfg(feature = "ssr")]
pub(super) fn in_words(verdict: &settlemate_domain::chase::Verdict, narrator: &crate::server::Narrator) -> String {
    use settlemate_domain::chase::{ChaseAction, Verdict};
    match verdict {
        Verdict::Act { action: action @ (ChaseAction::HandOver | ChaseAction::Retry { .. }), .. } => {
            format!("{}.", action.describe())
        }
        Verdict::Act { action, at } => {
            format!("{}, from {}.", action.describe(), narrator.local(*at).strftime("%-I:%M %P"))
        }
        Verdict::Wait { because, .. } => because.clone(),
    }
}

#[server(prefix = "/ui", endpoint = "autopilot", input = Json)]
async fn load_autopilot(address: Address) -> Result<AutopilotPage, Problem> {
    use settlemate_engine::chasing::settings::ShowChasing;
    crate::server::signed_in(|caller| async move {
        let (query, narrator) = (address.values(), crate::server::Narrator::new(&caller).await?);
        let forecast = caller.engine.chasing.forecast(&caller.actor, query.get("day") == "today").await?;
        let lines = |name: &'static str, outlooks: &[settlemate_domain::chase::Outlook]| {
            let line = |outlook: &settlemate_domain::chase::Outlook| Line {
                payer_id: outlook.payer_id.clone(),
                name: outlook.payer_name.clone(),
                note: in_words(&outlook.verdict, &narrator),
                amount: outlook.overdue_cents.to_string(),
            };
            crate::server::Paging::named(name, &query, 10).of_rows(outlooks.iter(), outlooks.len(), line)
        };
        Ok(AutopilotPage {
            age: BooksAge::load(&caller).await?,
            chasing: caller.run(ShowChasing {}).await?,
            has_phone: caller.engine.calls.has_phone(),
            is_today: forecast.day == caller.moment.today,
            day: settlemate_domain::calendar::full_date(forecast.day),
            acts: lines("acts", &forecast.acts),
            skips: lines("skips", &forecast.skips),
        })
    })
    .await
}

#[component]
pub fn Autopilot() -> impl IntoView {
    loaded(load_autopilot, draw)
}

fn list(title: &'static str, about: String, nothing: &'static str, Paged { items, place }: Paged<Line>) -> AnyView {
    let row = |line: Line| view! { <Row title=line.name href=customer_path(&line.payer_id) note=line.note amount=line.amount /> };
    let rows = rows_or(nothing, items.into_iter().map(row));
    view! { <Card title=title about=about>{rows}<Pager label=title place=place keeps_scroll=true /></Card> }.into_any()
}

fn draw(AutopilotPage { chasing, age, has_phone, is_today, day, acts, skips }: AutopilotPage) -> AnyView {
    let is_on = chasing.is_on;
    let (badge, about, label, class) = match is_on {
        true => {
            ((Tone::Good, "On"), "It chases overdue customers for you, within the contact rules.", "Turn off", "button")
        }
        false => {
            ((Tone::Warning, "Preview"), "It contacts no one until you turn it on.", "Turn on", "button button-primary")
        }
    };
    let ways = [(chasing.has_mail, "e-mail"), (chasing.has_sms, "text messages"), (has_phone, "calls")];
    let missing: Vec<&str> = ways.into_iter().filter(|(is_set_up, _)| !is_set_up).map(|(_, way)| way).collect();
    let missing = (!missing.is_empty()).then(|| {
        let text = format!(
            "Not connected under Settings: {}. Those steps use another way, or are skipped.",
            missing.join(", ")
        );
        view! { <div class="mb-5"><Callout tone=Tone::Warning text=text /></div> }
    });
    let limits = is_on.then(|| view! { <a class="button" href=agent_path(AUTOPILOT)>"Its limits"</a> });
    let switch = Values::of(&[("isOn", if is_on { "false" } else { "true" })]);
    let (does, skipping) =
        if is_on { ("It will do this", "It will skip these") } else { ("It would do this", "It would skip these") };
    let acts = list(does, day, "Nothing is due", acts);
    let skips = list(skipping, "Overdue, and left alone for now.".to_owned(), "No one", skips);
    view! {
        <ChasingTabs />
        <PageHeader title="Autopilot" about=about badge=Some(badge)>
            {limits}
            <ActionButton command=Command::SwitchAutopilot values=switch label=label class=class />
        </PageHeader>
        {missing}
        {age.and_then(BooksAge::warning).map(|warning| view! { <div class="mb-5">{warning}</div> })}
        <div class="grid grid-cols-1 gap-5 xl:grid-cols-[3fr_2fr]">
            <div class="stack">
                <div><Tabs label="Day" query=Values::of(&[("day", if is_today { "today" } else { "" })]) name="day" choices=DAYS /></div>
                {acts}
                {skips}
            </div>
            <div class="stack">{settings::steps(&chasing)}{settings::plans(&chasing.plans)}</div>
        </div>
    }
    .into_any()
}
