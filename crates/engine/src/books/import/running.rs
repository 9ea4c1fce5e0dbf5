//! Runs one import at a time, and clears up after one that was interrupted.

use std::sync::Arc;
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use settlemate_domain::ledger::{DebitCut, Source};
use settlemate_importer::{Choices, Contents, Export, Outline};
use settlemate_store::imports::{Import, ImportState};
use settlemate_store::{JobKind, Tx, from_json, to_json};

use super::parts::EXPORT;
use super::plan::{Decisions, Plan};
use super::staging::{INTERRUPTED, Run, keep_turn};
use super::summary::{List, Preview, Summary};
use super::{IMPORT, Reading, commit, conflict, differences, staging};
use crate::attempt::Attempt;
use crate::background::Next;
use crate::books::Books;
use crate::ids::{digest, new_id};
use crate::ledger::{Origin, present};
use crate::{Actor, Result};

/// How long a running import may show no progress before another may take its place.
const SILENCE: SignedDuration = SignedDuration::from_secs(10);
/// How long a running import may show no progress before it is ended, even if no other is waiting.
const LONG_SILENCE: SignedDuration = SignedDuration::from_secs(60);
const WAIT_FOR_TURN: (u32, Duration) = (600, Duration::from_millis(100));
/// How long a preview can be committed for. After that, its file is out of date.
pub(super) const PREVIEW_LIFETIME: SignedDuration = SignedDuration::from_hours(24);
/// The most batches of staged rows that one run of the job deletes. Other jobs wait for it, so it stops and comes back.
const SWEEPS_A_JOB: usize = 50;

pub(super) fn new_import(actor: &Actor, file_name: &str, outline: &Outline, now: Timestamp) -> Result<Import> {
    Ok(Import {
        id: new_id("imp"),
        file_name: file_name.to_owned(),
        actor_name: actor.name(),
        state: ImportState::Unread,
        outline: Some(to_json(outline)?),
        summary: None,
        problem: None,
        percent: 0,
        created_at: now,
        touched_at: now,
    })
}

/// Ends an import without applying it, and queues the job that deletes what it leaves.
pub(super) async fn end(tx: &mut Tx, import: Import, why: &str) -> Result<()> {
    tx.enqueue_now(JobKind::ClearImport, &import.id).await?;
    Ok(tx.save_import(&Import { state: ImportState::Ended, problem: Some(why.to_owned()), ..import }).await?)
}

pub(super) async fn remember(tx: &mut Tx, signature: &str, choices: &Choices) -> Result<()> {
    Ok(tx.save_import_choices(&digest(signature), signature, &to_json(choices)?).await?)
}

/// The outcome of asking to be the one import that is running.
pub(super) enum Turn {
    Taken(Timestamp),
    /// This very import is running or has run.
    Repeat,
}

async fn take_turn(tx: &mut Tx, import: &Import, is_new: bool) -> Result<Option<Turn>> {
    let now = tx.now();
    match tx.import(&import.id).await?.map(|stored| stored.state) {
        Some(ImportState::Running | ImportState::Done) => return Ok(Some(Turn::Repeat)),
        Some(ImportState::Previewed) => {}
        None if is_new => {}
        _ => return Err(conflict("This preview has gone. Choose the file again.")),
    }
    match tx.running_import().await? {
        Some(other) if other.touched_at + SILENCE > now => return Ok(None),
        Some(other) => end(tx, other, INTERRUPTED).await?,
        None => {}
    }
    let running = Import { state: ImportState::Running, problem: None, percent: 0, touched_at: now, ..import.clone() };
    if is_new { tx.add_import(&running).await } else { tx.save_import(&running).await }?;
    tx.enqueue(JobKind::ClearImport, &import.id, now + LONG_SILENCE, None).await?;
    Ok(Some(Turn::Taken(now)))
}

impl Books {
    /// Imports a file with no preview, telling `report` how many percent are done.
    pub async fn import(
        &self,
        actor: &Actor,
        Reading { file_name, export, outline }: Reading,
        decisions: Decisions,
        report: impl Fn(usize) + Sync,
    ) -> Result<Preview> {
        self.authorise_import(actor, IMPORT).await?;
        let import = new_import(actor, &file_name, &outline, self.store.clock().now())?;
        let Turn::Taken(since) = self.wait_for_turn(actor, &import, true).await? else {
            return Err(conflict(INTERRUPTED));
        };
        let run = Run { books: self, id: &import.id, report: &report };
        match run.execute(actor, &import, Arc::new(export), decisions, since).await {
            Ok(preview) => Ok(preview),
            Err(refusal) => Err(self.give_up(&import.id, refusal).await),
        }
    }

    /// Imports what was previewed. The caller has already made it the running import.
    pub(super) async fn import_previewed(
        &self,
        actor: &Actor,
        import: &Import,
        decisions: Decisions,
        since: Timestamp,
    ) {
        let run = Run { books: self, id: &import.id, report: &|_| () };
        let imported = async {
            let export = Arc::new(self.load_export(&import.id).await?);
            run.execute(actor, import, export, decisions, since).await
        };
        if let Err(refusal) = imported.await {
            self.give_up(&import.id, refusal).await;
        }
    }

    pub(super) async fn wait_for_turn(&self, actor: &Actor, import: &Import, is_new: bool) -> Result<Turn> {
        let mut refusal = conflict("Another import is running. Try again when it has finished.");
        for _ in 0..WAIT_FOR_TURN.0 {
            let import = import.clone();
            match self.store.write(async move |tx: &mut Tx| take_turn(tx, &import, is_new).await).await {
                Ok(Some(turn)) => return Ok(turn),
                Ok(None) => tokio::time::sleep(WAIT_FOR_TURN.1).await,
                Err(other) => {
                    refusal = other;
                    break;
                }
            }
        }
        Err(self.refuse_import(actor, IMPORT, &import.file_name, refusal).await)
    }

    /// Ends an import that is still running, and returns `refusal`. If even that fails, its job will.
    async fn give_up(&self, id: &str, refusal: settlemate_domain::Refusal) -> settlemate_domain::Refusal {
        let (id, why) = (id.to_owned(), refusal.to_string());
        let give_up = async move |tx: &mut Tx| match tx.running_import().await?.filter(|running| running.id == id) {
            Some(import) => end(tx, import, &why).await,
            None => Ok(()),
        };
        if let Err(error) = self.store.write(give_up).await {
            tracing::warn!(%error, "an import that failed is left to its job");
        }
        refusal
    }

    /// The job that ends an import which has gone silent or stale, and deletes what it no longer needs.
    pub(crate) async fn clear_import(&self, id: &str) -> Result<Next> {
        let subject = id.to_owned();
        let expire = async move |tx: &mut Tx| -> Result<std::result::Result<ImportState, Timestamp>> {
            let import = present(tx.import(&subject).await?)?;
            let (deadline, why) = match import.state {
                ImportState::Done | ImportState::Ended => return Ok(Ok(import.state)),
                ImportState::Running => (import.touched_at + LONG_SILENCE, INTERRUPTED),
                ImportState::Unread | ImportState::Previewed => {
                    (import.created_at + PREVIEW_LIFETIME, "It was not imported within a day.")
                }
            };
            if deadline > tx.now() {
                return Ok(Err(deadline));
            }
            end(tx, import, why).await.map(|()| Ok(ImportState::Ended))
        };
        match self.store.write(expire).await? {
            Ok(state) => self.drop_parts(id, (state == ImportState::Done).then_some(EXPORT)).await?,
            Err(deadline) => return Ok(Next::At(deadline)),
        }
        // A running import has already deleted old staged rows, so any that are there now are its own.
        let sweep = async |tx: &mut Tx| -> Result<bool> {
            Ok(tx.running_import().await?.is_none() && tx.sweep_staged().await?)
        };
        for _ in 0..SWEEPS_A_JOB {
            if !self.store.write(sweep).await? {
                return Ok(Next::Done);
            }
        }
        Ok(Next::At(self.store.clock().now()))
    }
}

fn audit(attempt: &mut Attempt, id: &str, summary: &Summary) {
    let count_if = |is_applied: bool, list: List| if is_applied { summary.tally(list).count } else { 0 };
    let counts = [
        ("newCustomers", summary.new_customers),
        ("newInvoices", summary.new_invoices),
        ("changed", count_if(true, List::Changed)),
        ("nowPaid", count_if(true, List::Paid)),
        ("closed", count_if(summary.closes, List::Unlisted)),
        ("confirmed", count_if(summary.is_current, List::Held)),
    ];
    attempt.entry.params.extend(counts.map(|(name, count)| (name.to_owned(), count.into())));
    attempt.entry.amount_cents = summary.tally(List::New).cents.max(settlemate_domain::Cents::ZERO);
    attempt.entry.result_id = Some(id.to_owned());
}

impl Run<'_> {
    /// Plans, stages and commits the import, and audits any refusal. If the plan differs from the preview that was
    /// shown, it becomes the new preview.
    async fn execute(
        &self,
        actor: &Actor,
        import: &Import,
        export: Arc<Export>,
        decisions: Decisions,
        since: Timestamp,
    ) -> Result<Preview> {
        let prepared = async {
            while self.write(0, async |tx: &mut Tx| Ok(tx.sweep_staged().await?)).await? {}
            let (preview, plan) = self.plan(import, &export, &decisions).await?;
            let origin =
                Origin::named(&actor.name().unwrap_or_default(), Source::Import).through(Source::Import, self.id);
            let staged = staging::stage(self, origin, &export, &plan, since).await?;
            Ok((preview, plan, staged))
        };
        let (mut preview, plan, staged) = match prepared.await {
            Ok(prepared) => prepared,
            Err(refusal) => return Err(self.books.refuse_import(actor, IMPORT, &import.file_name, refusal).await),
        };

        preview.forget_forecasts();
        let summary = preview.summary.clone();
        let done = Import {
            state: ImportState::Done,
            summary: Some(to_json(&summary)?),
            problem: None,
            percent: 100,
            ..import.clone()
        };
        let outline: Outline = from_json(present(import.outline.as_deref())?)?;
        let work = Arc::new((export, plan, staged));
        let (shared, finished) = (work.clone(), done.clone());
        let finish = async move |tx: &mut Tx, attempt: &mut Attempt| {
            let (export, plan, staged) = &*shared;
            attempt.note("file", &done.file_name);
            keep_turn(tx, &done.id, 100).await?;
            let cuts = commit::apply(tx, export, plan, staged).await?;
            if outline.choices != Choices::default() {
                remember(tx, &outline.signature, &outline.choices).await?;
            }
            tx.save_import(&done).await?;
            audit(attempt, &done.id, &summary);
            Ok(cuts)
        };
        let cuts = self.books.import_step(actor, IMPORT, finish).await?;
        if let Err(error) = self.report_outcome(finished, &work.0, &work.1, &cuts, &mut preview).await {
            tracing::warn!(%error, "an import is done, but its differences could not be listed");
        }
        // A large export is freed on another thread, because that takes longer than a call may wait for the writer.
        tokio::task::spawn_blocking(move || drop(work));
        (self.report)(100);
        Ok(preview)
    }

    /// The plan with the owner's decisions. It is refused if the books are no longer as they were previewed.
    async fn plan(&self, import: &Import, export: &Export, decisions: &Decisions) -> Result<(Preview, Plan)> {
        let Some(shown) = import.summary.as_deref().map(from_json::<Summary>).transpose()? else {
            let (preview, plan) = self.books.plan_import(export, decisions).await?;
            self.books.save_lines(self.id, &preview).await?;
            return Ok((preview, plan));
        };
        let (preview, plan) = self.books.plan_import(export, &Decisions::default()).await?;
        if shown.seal != preview.summary.seal {
            return Err(self.preview_again(import, &preview).await?);
        }
        if *decisions == Decisions::default() {
            return Ok((preview, plan));
        }
        drop(plan);
        let (decided, plan) = self.books.plan_import(export, decisions).await?;
        let is_previewed = plan.merges.is_empty();
        let tallies = if is_previewed { &decided.summary.tallies } else { &preview.summary.tallies }.clone();
        let summary = Summary { tallies, seal: shown.seal, ..decided.summary };
        let preview = Preview { summary, lines: if is_previewed { decided.lines } else { preview.lines } };
        self.books.save_lines(self.id, &preview).await?;
        Ok((preview, plan))
    }

    /// Adds to a finished import the debits that it cut, the questions that are open, and its differences.
    async fn report_outcome(
        &self,
        done: Import,
        export: &Export,
        plan: &Plan,
        cuts: &[DebitCut],
        preview: &mut Preview,
    ) -> Result<()> {
        let (mut db, seal) = (self.books.store.read().await?, preview.summary.seal);
        let customers = db.customers_by_id(&Vec::from_iter(cuts.iter().map(|cut| &cut.payment.customer_id))).await?;
        for cut in cuts {
            preview.add_cut(&present(customers.get(&cut.payment.customer_id))?.name, cut);
        }
        for line in db.all_question_lines().await? {
            preview.ask(&line.customer_name.clone().unwrap_or_default(), line);
        }
        if export.contents != Contents::Contacts {
            differences::list(&mut db, export, plan, preview).await?;
        }
        drop(db);
        preview.summary.seal = seal;
        let outcome = preview.lines.range(List::Debits..).map(|(list, lines)| (*list, lines.clone()));
        self.books.save_lines(self.id, &Preview { lines: outcome.collect(), ..Preview::default() }).await?;
        let done = Import { summary: Some(to_json(&preview.summary)?), ..done };
        Ok(self.books.store.write(async move |tx: &mut Tx| tx.save_import(&done).await).await?)
    }

    /// Replaces a preview that is out of date, and returns the refusal to give the owner.
    async fn preview_again(&self, import: &Import, preview: &Preview) -> Result<settlemate_domain::Refusal> {
        let why =
            "The books have changed since the preview, so nothing was imported. This is the preview as it is now.";
        self.books.save_lines(self.id, preview).await?;
        let (summary, problem) = (Some(to_json(&preview.summary)?), Some(why.to_owned()));
        let previewed = Import { state: ImportState::Previewed, summary, problem, ..import.clone() };
        self.write(0, async move |tx: &mut Tx| Ok(tx.save_import(&previewed).await?)).await?;
        Ok(conflict(why))
    }
}
