//! The owner's morning e-mail: what came in, what bounced, and what needs them.

use jiff::Timestamp;
use settlemate_domain::Cents;
use settlemate_domain::approval::ApprovalState;
use settlemate_domain::audit::AuditEntry;
use settlemate_domain::calendar::full_date;
use settlemate_domain::chase::{Message, MessageKind, Outlook, Skip, Verdict};
use settlemate_domain::page::PageRequest;
use settlemate_domain::user::Role;
use settlemate_domain::words::counted;
use settlemate_store::{BusinessSnapshot, Db, Tx};
use url::Url;

use super::Chasing;
use super::autopilot::Autopilot;
use crate::Result;
use crate::background::Next;
use crate::contact::next_hour;
use crate::ledger::{new_message, queue};

const HOUR: i8 = 7;
const MOST_LINES: usize = 20;

pub(crate) fn next_morning(snapshot: &BusinessSnapshot) -> Timestamp {
    next_hour(snapshot, HOUR)
}

/// A titled list for the e-mail, or `None` if `count` is zero. `count` includes lines that were not loaded.
fn section(title: &str, lines: Vec<String>, count: usize) -> Option<String> {
    let more = count.checked_sub(lines.len().min(MOST_LINES)).filter(|more| *more > 0);
    let listed = lines.into_iter().take(MOST_LINES).chain(more.map(|more| format!("and {more} more")));
    (count > 0).then(|| listed.fold(title.to_owned(), |section, line| format!("{section}\n- {line}")))
}

fn payments(title: &str, entries: &[&AuditEntry]) -> Option<String> {
    let line = |entry: &&AuditEntry| {
        let why = entry.reason.as_ref().map(|code| format!(" ({})", code.replace('-', " "))).unwrap_or_default();
        format!("{}: {}{why}", entry.payer_name.as_deref().unwrap_or_default(), entry.amount_cents)
    };
    section(&format!("{title}: {}", total(entries)), entries.iter().map(line).collect(), entries.len())
}

fn total(entries: &[&AuditEntry]) -> Cents {
    entries.iter().map(|entry| entry.amount_cents).sum()
}

/// The subject and the body, unless there is nothing to tell.
async fn summary(
    db: &mut Db,
    snapshot: &BusinessSnapshot,
    autopilot: &Autopilot,
    url: &Url,
) -> Result<Option<(String, String)>> {
    let mut news = db.unreported_news().await?;
    news.retain(|entry| entry.seq <= snapshot.audit_seq);
    let is = |entry: &AuditEntry, name: &str, states: &[&str]| {
        entry.params_summary.get(name).and_then(|state| state.as_str()).is_some_and(|state| states.contains(&state))
    };
    let paid = ["approved", "settled"];
    let came_in: Vec<&AuditEntry> =
        news.iter().filter(|entry| is(entry, "status", &paid) && !is(entry, "previousStatus", &paid)).collect();
    let bounced: Vec<&AuditEntry> = news.iter().filter(|entry| is(entry, "status", &["dishonoured"])).collect();

    let first = PageRequest::first(MOST_LINES.try_into().unwrap_or_default());
    let approvals = db.approval_page(Some(ApprovalState::Pending), snapshot.moment.now, &first).await?;
    let alerts = db.alert_page(&first).await?;
    let forecast = autopilot.forecast(db, true).await?;
    let stale =
        forecast.skips.first().filter(|_| autopilot.chasing.is_on).and_then(|Outlook { verdict, .. }| match verdict {
            Verdict::Wait { skipped: Skip::StaleBooks | Skip::Paused, because } => Some(because.clone()),
            _ => None,
        });
    let needs = usize::try_from(approvals.count + alerts.count).unwrap_or_default() + usize::from(stale.is_some());
    let asks = approvals
        .items
        .iter()
        .map(|it| format!("{} asks you to approve {} from {}.", it.agent_name, it.amount_cents, it.customer_name));
    let alerts = alerts.items.into_iter().map(|alert| match alert.customer_name {
        Some(name) => format!("{name}: {}", alert.message),
        None => alert.message,
    });

    let sections = [
        payments("Came in", &came_in),
        payments("Bounced", &bounced),
        section("Needs you", stale.into_iter().chain(asks).chain(alerts).collect(), needs),
    ];
    let sections: Vec<String> = sections.into_iter().flatten().collect();
    let (today, steps) = (full_date(snapshot.moment.today), counted(forecast.acts.len(), "step"));
    let outlook = match autopilot.chasing.is_on {
        true => format!("The autopilot plans {steps} today."),
        false => format!("The autopilot is off. It would take {steps} today."),
    };
    let switch = snapshot.business.hosted_as.as_ref().map(|id| format!("?business={id}")).unwrap_or_default();
    let subject = format!("SettleMate: {} came in, {} bounced, {needs} for you", total(&came_in), bounced.len());
    let body = format!("{today}\n\n{}\n\n{outlook}\n{url}{switch}\n", sections.join("\n\n"));
    Ok((!sections.is_empty()).then_some((subject, body)))
}

impl Chasing {
    pub(crate) async fn morning_email(&self) -> Result<Next> {
        let (mut db, snapshot) = self.store.read_with_snapshot().await?;
        let autopilot = Autopilot::load(&mut db, &snapshot, self.calls.has_phone()).await?;
        let written = match autopilot.chasing.sends_morning_email {
            true => summary(&mut db, &snapshot, &autopilot, &self.messaging()?.public_url).await?,
            false => None,
        };
        let owners = db.users().await?.into_iter().filter(|user| user.role == Role::Owner);
        let mut recipients: Vec<String> = owners.map(|user| user.email).collect();
        recipients.extend(snapshot.business.email.clone().filter(|_| recipients.is_empty()));
        drop(db);

        let (today, seq) = (snapshot.moment.today, snapshot.audit_seq);
        let send = async move |tx: &mut Tx| -> Result<()> {
            for (to, (subject, body)) in recipients.iter().flat_map(|to| Some((to, written.clone()?))) {
                let about = format!("{today} {to}");
                if tx.message_about(MessageKind::Morning, &about).await?.is_some() {
                    return Ok(());
                }
                let (recipient, subject, body) = (Some(to.clone()), Some(subject), Some(body));
                let blank = new_message(tx, MessageKind::Morning, None);
                queue(tx, &Message { about: Some(about), recipient, subject, body, ..blank }).await?;
            }
            Ok(tx.mark_reported(seq).await?)
        };
        self.store.write(send).await?;
        Ok(Next::At(next_morning(&snapshot)))
    }
}
