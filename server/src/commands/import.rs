//! `settlemate import`: previews or imports an accounting export.

use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use settlemate_domain::Cents;
use settlemate_domain::ledger::{Answers, LineKind, Question, QuestionLine};
use settlemate_domain::money::grouped;
use settlemate_engine::books::import::{Decisions, Line, List, MAX_LINES, Preview, Reading};
use settlemate_engine::{Actor, Engine};
use settlemate_importer::{
    Choices, DateOrder, Field, File, ImportError, MAX_FILE_BYTES, MAX_TERMS_DAYS, Options, StatusMeaning,
};

use crate::settings::{Books, open_folder};

#[derive(Args)]
pub struct Import {
    /// An export from Xero, MYOB or QuickBooks, or any spreadsheet: CSV, TSV or XLSX
    file: PathBuf,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Which column holds a field, like customer=Client. The fields that must be there are customer, number,
    /// due-date, and amount or amount-due. It is remembered for files with the same columns
    #[arg(long, value_name = "FIELD=COLUMN", value_parser = mapping)]
    map: Vec<(Field, String)>,
    /// What an unfamiliar status means, like "In dispute=owed": owed, paid, void or draft. It is remembered too
    #[arg(long, value_name = "STATUS=MEANING", value_parser = status)]
    status: Vec<(String, StatusMeaning)>,
    /// dmy or mdy [default: day first, unless the file proves otherwise]
    #[arg(long, value_name = "ORDER")]
    date_order: Option<DateOrder>,
    /// The days that customers have to pay, for invoices with no due date
    #[arg(long, value_name = "DAYS", value_parser = clap::value_parser!(i16).range(0..=i64::from(MAX_TERMS_DAYS)))]
    terms: Option<i16>,
    /// The sheet to read, where a workbook has several
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// What to do with what a list of unpaid invoices no longer has [default: close for a whole report, and
    /// otherwise ask]
    #[arg(long, value_name = "ACTION")]
    unlisted: Option<Unlisted>,
    /// Whether the file includes what was collected or credited through SettleMate [default: ask]
    #[arg(long, value_name = "ANSWER")]
    collections: Option<Collections>,
    /// The file was exported today, however old it looks
    #[arg(long)]
    today: bool,
    /// The file was exported today, and the accounts have caught up with every payment, bounce and correction
    #[arg(long, conflicts_with = "collections")]
    up_to_date: bool,
    /// How many lines of each list to show
    #[arg(long, value_name = "COUNT", default_value_t = 20)]
    lines: usize,
    #[command(flatten)]
    books: Books,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Unlisted {
    Close,
    Keep,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Collections {
    Included,
    Excluded,
}

fn mapping(text: &str) -> anyhow::Result<(Field, String)> {
    let (field, column) = text.split_once('=').context("write it as field=Column")?;
    Ok((field.parse()?, column.to_owned()))
}

fn status(text: &str) -> anyhow::Result<(String, StatusMeaning)> {
    let (status, meaning) = text.rsplit_once('=').context("write it as Status=meaning")?;
    Ok((
        status.to_owned(),
        meaning.trim().to_lowercase().parse().ok().context("the meanings are owed, paid, void and draft")?,
    ))
}

impl Import {
    pub async fn run(self) -> anyhow::Result<()> {
        // The bar is drawn only on a terminal.
        let progress = ProgressBar::new(100).with_style(ProgressStyle::with_template("{msg} {wide_bar} {pos}%")?);
        let progress = progress.with_finish(ProgressFinish::AndClear);
        let preview = self.preview_or_import(progress).await;
        let preview = preview.with_context(|| format!("nothing was imported from {}", self.file.display()))?;
        println!("{}", self.describe(&preview).join("\n"));
        Ok(())
    }

    async fn preview_or_import(&self, progress: ProgressBar) -> anyhow::Result<Preview> {
        progress.set_message("Reading");
        let choices = Choices {
            columns: self.map.clone(),
            date_order: self.date_order,
            terms_days: self.terms,
            statuses: self.status.clone(),
        };
        let options = Options { choices, sheet: self.sheet.clone(), remembered: Vec::new() };
        // Neither a preview nor a file that is refused may leave a database behind.
        let scratch = tempfile::tempdir()?;
        let (engine, reading) = if self.books.are_missing().await {
            let reading = self.read(&options)?;
            let engine = match self.dry_run {
                true => Engine::new(open_folder(scratch.path()).await?),
                false => self.books.open_or_create().await?,
            };
            (engine, Ok(reading))
        } else {
            let engine = self.books.open().await?;
            let reading = self.read(&engine.books.import_options(&Actor::CommandLine, options).await?);
            (engine, reading)
        };
        let preview = async { self.apply(&engine, reading?, &progress).await }.await;
        engine.shut_down().await;
        preview
    }

    fn decisions(&self) -> Decisions {
        let mut answers = Answers::default();
        answers.by_kind.extend(self.collections.map(|it| (LineKind::Included, it == Collections::Included)));
        if self.up_to_date {
            answers.by_kind.extend([
                (LineKind::Presumed, true),
                (LineKind::Included, true),
                (LineKind::SamePayment, true),
                (LineKind::StillCounted, false),
                (LineKind::NeverPaid, true),
                (LineKind::CreditUsed, true),
            ]);
        }
        let closes = self.unlisted.map(|unlisted| unlisted == Unlisted::Close);
        Decisions { closes, is_current: self.today || self.up_to_date, answers }
    }

    async fn apply(&self, engine: &Engine, reading: Reading, progress: &ProgressBar) -> anyhow::Result<Preview> {
        let decisions = self.decisions();
        progress.set_message(if self.dry_run { "Comparing" } else { "Importing" });
        Ok(match self.dry_run {
            true => engine.books.preview_import(&Actor::CommandLine, &reading.export, decisions).await,
            false => {
                engine
                    .books
                    .import(&Actor::CommandLine, reading, decisions, |percent| progress.set_position(percent as u64))
                    .await
            }
        }?)
    }

    fn read(&self, options: &Options) -> anyhow::Result<Reading> {
        // One byte past the limit is enough for the reader to refuse it.
        let (source, most) = (std::fs::File::open(&self.file)?, u64::try_from(MAX_FILE_BYTES)? + 1);
        let mut bytes: Vec<u8> = Vec::with_capacity(usize::try_from(source.metadata()?.len().min(most))?);
        source.take(most).read_to_end(&mut bytes)?;
        let file = File::open(&bytes)?;
        let export = file.read(options).map_err(with_flags)?;
        let file_name = self.file.file_name().unwrap_or_default().to_string_lossy().replace(char::is_control, "");
        Ok(Reading { file_name, export, outline: file.outline(options) })
    }

    fn describe(&self, Preview { summary, lines }: &Preview) -> Vec<String> {
        let fact = |(label, value): &(String, String)| format!("  {label}: {value}");
        let mut said = vec!["The file".to_owned()];
        said.extend(summary.facts.iter().map(fact));
        said.extend(summary.notes.iter().map(|note| format!("  {note}")));
        for (&list, lines) in lines.iter().filter(|_| self.lines > 0) {
            said.push(format!("\n{}", list.title()));
            said.extend(lines.iter().take(self.lines).map(describe_line));
            let more = summary.tally(list).count.unsigned_abs() - lines.len().min(self.lines) as u64;
            let flag = if self.lines < MAX_LINES { " --lines shows more." } else { "" };
            said.extend((more > 0).then(|| format!("  … and {} more.{flag}", grouped(more))));
        }
        for Question { title, lines, .. } in Question::group(&summary.questions).into_iter().filter(|_| self.lines > 0)
        {
            said.push(format!("\nQuestion: {title}"));
            let line = |line: &QuestionLine| {
                format!("  {}: {}", line.customer_name.as_deref().unwrap_or_default(), line.statement)
            };
            said.extend(lines.iter().take(self.lines).map(line));
        }
        let heading = if self.dry_run { "Dry run. This would change in" } else { "Imported into" };
        said.push(format!("\n{heading} {}:", self.books.place()));
        said.extend(summary.results(!self.dry_run).iter().map(fact));
        let advice = [
            (summary.asks_to_close && summary.closes && self.dry_run).then_some("To keep what is no longer listed, give --unlisted keep."),
            (summary.asks_to_close && !summary.closes).then_some("To close what is no longer listed, give --unlisted close."),
            (summary.tally(List::Held).count > 0 && !summary.is_current)
                .then_some("If the file was exported today, give --today to apply what is held back."),
            (summary.question_count > 0).then_some(
                "What is in doubt is not collected until you answer: under Books, Questions, or by importing with --collections or --unlisted.",
            ),
        ];
        said.extend(summary.warnings.iter().map(String::as_str).chain(advice.into_iter().flatten()).map(str::to_owned));
        said
    }
}

fn describe_line(Line { line, number, customer, cents, reason }: &Line) -> String {
    let parts = [
        line.map(|line| format!("Line {line}")),
        Some(number.clone()),
        Some(customer.clone()),
        (*cents != Cents::ZERO).then(|| cents.to_string()),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect();
    format!("  {}: {reason}", parts.join(", "))
}

/// Adds to the importer's error the flags that would fix it.
fn with_flags(error: ImportError) -> anyhow::Error {
    let fields: Vec<String> = Field::ALL.iter().map(Field::to_string).collect();
    match error {
        ImportError::Sheet { .. } => anyhow!("{error}\nChoose one with --sheet NAME."),
        ImportError::Columns { .. } => anyhow!(
            "{error}\nChoose a column with --map field=Column, or none with --map field=. The fields are {}. \
             Give the days to pay with --terms.",
            fields.join(", ")
        ),
        ImportError::Statuses(_) => anyhow!("{error}\nSay so with --status \"Status=meaning\"."),
        ImportError::Rows { .. } => anyhow!("{error}\nSee also --map, --date-order and --terms."),
        _ => error.into(),
    }
}
