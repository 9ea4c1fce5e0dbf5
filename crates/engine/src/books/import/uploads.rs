//! The dashboard's steps: take a file, choose its columns, and commit or discard its preview.

use std::sync::Arc;
use std::time::Duration;

use settlemate_domain::{Error, ErrorCode, Refusal};
use settlemate_importer::{Choices, Export, File, ImportError, Options, Outline};
use settlemate_store::imports::{Import, ImportState};
use settlemate_store::{JobKind, Tx, from_json, to_json};

use super::plan::Decisions;
use super::running::{PREVIEW_LIFETIME, Turn, end, new_import, remember};
use super::{IMPORT, conflict};
use crate::attempt::Attempt;
use crate::background::off_thread;
use crate::books::Books;
use crate::books::upload::Bytes;
use crate::ledger::present;
use crate::{Actor, Result};

const UPLOAD: &str = "admin_import_upload";
const CHOOSE: &str = "admin_import_columns";
const DISCARD: &str = "admin_import_discard";
/// How long a commit waits for the import: a small one is answered with its result, and a large one with its progress.
const WAITED_FOR: Duration = Duration::from_secs(1);

fn unreadable(error: &ImportError) -> Refusal {
    Error::new(ErrorCode::InvalidBody, error.to_string()).into()
}

/// Reads an uploaded file. The inner error is one that other choices of columns or options may put right.
fn read(bytes: &[u8], options: &Options) -> Result<(Outline, std::result::Result<Export, ImportError>)> {
    let file = File::open(bytes).map_err(|error| unreadable(&error))?;
    match file.read(options) {
        Err(error) if !error.is_fixable_by_options() => Err(unreadable(&error)),
        outcome => {
            let unknown_statuses = outcome.as_ref().err().map(ImportError::unknown_statuses).unwrap_or_default();
            Ok((Outline { unknown_statuses, ..file.outline(options) }, outcome))
        }
    }
}

async fn open_import(tx: &mut Tx, attempt: &mut Attempt, id: &str) -> Result<Import> {
    let is_open = |import: &Import| matches!(import.state, ImportState::Unread | ImportState::Previewed);
    let import = tx.import(id).await?.filter(is_open).ok_or_else(|| conflict("This preview has gone."))?;
    attempt.note("file", &import.file_name);
    attempt.entry.result_id = Some(import.id.clone());
    Ok(import)
}

impl Books {
    /// Reads an uploaded file, without changing the books. Returns the id of an import that is previewed, or whose
    /// columns are to be chosen.
    pub async fn upload_import(&self, actor: &Actor, file_name: &str, bytes: Vec<u8>) -> Result<String> {
        self.authorise_import(actor, UPLOAD).await?;
        if file_name.is_empty() {
            return Err(self
                .refuse_import(actor, UPLOAD, "", Error::invalid_field("file", "is required").into())
                .await);
        }
        let sheet = self.store.read().await?.chosen_sheet(file_name).await?;
        self.take_in(actor, file_name, Arc::new(bytes), sheet).await
    }

    /// Remembers the choices, and reads the file with them as another import. `None` means that the file is no longer
    /// in this server's memory, and has to be sent again.
    pub async fn choose_import_columns(
        &self,
        actor: &Actor,
        id: &str,
        sheet: Option<String>,
        choices: Choices,
    ) -> Result<Option<String>> {
        let (chosen_id, chosen_sheet) = (id.to_owned(), sheet.clone());
        let choose = async move |tx: &mut Tx, attempt: &mut Attempt| {
            let import = open_import(tx, attempt, &chosen_id).await?;
            let outline: Outline = from_json(present(import.outline.as_deref())?)?;
            // The choices are of the columns that were shown, which another sheet does not have.
            if !outline.signature.is_empty() && (chosen_sheet.is_none() || chosen_sheet == outline.sheet) {
                remember(tx, &outline.signature, &choices).await?;
            }
            tx.choose_sheet(&import.id, chosen_sheet.as_deref()).await?;
            let file_name = import.file_name.clone();
            end(tx, import, "Its columns were chosen again.").await.map(|()| file_name)
        };
        let file_name = self.import_step(actor, CHOOSE, choose).await?;
        match self.upload.take(id) {
            Some(bytes) => self.take_in(actor, &file_name, bytes, sheet).await.map(Some),
            None => Ok(None),
        }
    }

    async fn take_in(&self, actor: &Actor, file_name: &str, bytes: Bytes, sheet: Option<String>) -> Result<String> {
        let previewed = async {
            let (options, file) =
                (self.import_options(actor, Options { sheet, ..Options::default() }).await?, bytes.clone());
            let (outline, outcome) = off_thread(move || read(&file, &options)).await??;
            let import = new_import(actor, file_name, &outline, self.store.clock().now())?;
            Ok(match outcome {
                Ok(export) => (import, Some((self.plan_import(&export, &Decisions::default()).await?.0, export))),
                Err(error) => (Import { problem: Some(error.to_string()), ..import }, None),
            })
        };
        let (import, previewed) = match previewed.await {
            Ok(previewed) => previewed,
            Err(refusal) => return Err(self.refuse_import(actor, UPLOAD, file_name, refusal).await),
        };

        let (id, added) = (import.id.clone(), import.clone());
        let add = async move |tx: &mut Tx, attempt: &mut Attempt| {
            tx.add_import(&added).await?;
            open_import(tx, attempt, &added.id).await?;
            Ok(tx.enqueue(JobKind::ClearImport, &added.id, added.created_at + PREVIEW_LIFETIME, None).await?)
        };
        self.import_step(actor, UPLOAD, add).await?;
        self.upload.keep(&id, bytes);
        if let Some((preview, export)) = previewed {
            self.save_lines(&id, &preview).await?;
            self.save_export(&id, Arc::new(export)).await?;
            let previewed =
                Import { state: ImportState::Previewed, summary: Some(to_json(&preview.summary)?), ..import };
            let save = async move |tx: &mut Tx| match tx.import(&previewed.id).await? {
                Some(Import { state: ImportState::Unread, .. }) => tx.save_import(&previewed).await,
                _ => Ok(()),
            };
            self.store.write(save).await?;
        }
        Ok(id)
    }

    /// Starts to import the preview that was shown with `seal`. Its record says how far it has got and how it ended.
    pub async fn commit_import(&self, actor: &Actor, id: &str, seal: &str, decisions: Decisions) -> Result<()> {
        self.authorise_import(actor, IMPORT).await?;
        let found = self.store.read().await?.import(id).await?;
        let shown =
            found.as_ref().and_then(|import| import.summary.as_deref()).map(from_json::<super::Summary>).transpose()?;
        let Some(import) = found.filter(|_| shown.is_some_and(|shown| shown.seal() == seal)) else {
            let refusal = conflict("This preview has changed or gone, so nothing was imported. Look at it again.");
            return Err(self.refuse_import(actor, IMPORT, "", refusal).await);
        };
        let (books, actor, import) = (self.clone(), actor.clone(), Import { actor_name: actor.name(), ..import });
        self.tasks
            .detach(async move {
                if let Turn::Taken(since) = books.wait_for_turn(&actor, &import, false).await? {
                    books.upload.take(&import.id);
                    let tasks = books.tasks.clone();
                    let run =
                        tasks.spawn(async move { books.import_previewed(&actor, &import, decisions, since).await });
                    let _ = tokio::time::timeout(WAITED_FOR, run).await;
                }
                Ok(())
            })
            .await
    }

    pub async fn discard_import(&self, actor: &Actor, id: &str) -> Result<()> {
        let discarded = id.to_owned();
        let discard = async move |tx: &mut Tx, attempt: &mut Attempt| {
            let import = open_import(tx, attempt, &discarded).await?;
            end(tx, import, "It was discarded.").await
        };
        self.import_step(actor, DISCARD, discard).await?;
        self.upload.take(id);
        Ok(())
    }
}
