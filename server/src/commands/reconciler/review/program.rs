//! The programs that can write the note, and how each is asked with its tools turned off.

use std::ffi::OsString;
use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, ensure};
use serde_json::Value;
use tokio::process::Command;

use super::process;

const CLAUDE_FLAGS: [&str; 6] = ["-p", "--tools", "", "--strict-mcp-config", "--safe-mode", "--no-session-persistence"];
const CODEX_FLAGS: &str = "exec --sandbox read-only --skip-git-repo-check --ephemeral --ignore-user-config \
                           --disable shell_tool --disable unified_exec";
/// Kimi's agent file. Without its empty list of tools, Kimi approves every tool for itself.
const KIMI_AGENT: &str = "---\nname: settlemate-review\ndescription: Writes a note about a reconciliation report\n\
                          tools: []\n---\nYou write notes about reconciliation reports, from the prompt alone.\n";

/// The programs that can write the note, in order of preference.
#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Program {
    Claude,
    Codex,
    Kimi,
}

impl std::fmt::Display for Program {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        serde::Serialize::serialize(self, formatter)
    }
}

/// What `PACK_LLM` says, unless it is blank.
pub fn preference() -> Option<String> {
    let name = std::env::var_os("PACK_LLM")?.to_string_lossy().trim().to_lowercase();
    (!name.is_empty()).then_some(name)
}

impl Program {
    pub const ALL: [Self; 3] = [Self::Claude, Self::Codex, Self::Kimi];

    /// The program that `PACK_LLM` names, or else the first one installed. A named one has no fallback: the data must
    /// not go to a vendor that was not picked.
    pub fn choose() -> anyhow::Result<(Self, PathBuf)> {
        let Some(name) = preference() else {
            let installed = Self::ALL.into_iter().find_map(|program| Some((program, program.find()?)));
            return installed.context("none of claude, codex and kimi is installed");
        };
        let program = Self::ALL.into_iter().find(|program| program.to_string() == name);
        let program = program.with_context(|| format!("PACK_LLM is {name:?}, but must be claude, codex or kimi"))?;
        Ok((program, program.find().with_context(|| format!("PACK_LLM picks {program}, which is not installed"))?))
    }

    pub fn find(self) -> Option<PathBuf> {
        let is_program = |file: fs::Metadata| file.is_file() && file.permissions().mode() & 0o111 != 0;
        std::env::split_paths(&std::env::var_os("PATH")?)
            .filter_map(|folder| std::path::absolute(folder).ok())
            .map(|folder| folder.join(self.to_string()))
            .find(|path| path.metadata().is_ok_and(is_program))
    }

    pub async fn ask(self, path: &Path, prompt: &str, our_settings: &[OsString]) -> anyhow::Result<String> {
        let private = || tempfile::Builder::new().permissions(fs::Permissions::from_mode(0o700)).tempdir();
        let (empty, scratch) = (private()?, private()?);
        let scratch_file = |name: &str, text: &str| {
            let path = scratch.path().join(name);
            fs::write(&path, text).map(|()| path)
        };
        let reply = scratch.path().join("reply.md");
        let mut command = Command::new(path);
        command.current_dir(empty.path()).stdin(File::open(scratch_file("prompt.txt", prompt)?)?);
        match self {
            Self::Claude => command.args(CLAUDE_FLAGS),
            Self::Codex => command.args(CODEX_FLAGS.split(' ')).arg("-o").arg(&reply).arg("-"),
            Self::Kimi => command
                .arg("--agent-file")
                .arg(scratch_file("agent.md", KIMI_AGENT)?)
                .args(["--output-format", "stream-json", "-p", prompt])
                .stdin(Stdio::null()),
        };
        let vendor = match self {
            Self::Claude => "ANTHROPIC_",
            Self::Codex => "OPENAI_",
            Self::Kimi => "KIMI_",
        };
        let printed = process::run(command, vendor, our_settings).await?;
        let text = match self {
            Self::Codex if reply.exists() => process::read_text(tokio::fs::File::open(&reply).await?).await?,
            Self::Kimi if printed.trim_start().starts_with('{') => last_assistant_message(&printed).unwrap_or_default(),
            _ => printed,
        };
        ensure!(!text.trim().is_empty(), "its reply was empty");
        Ok(text)
    }
}

/// The assistant's last reply in JSON Lines output, where a message's `content` is text or a list of parts.
fn last_assistant_message(lines: &str) -> Option<String> {
    let messages = lines.lines().rev().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let mut replies = messages.filter(|message| message.get("role").is_some_and(|role| role == "assistant"));
    replies.find_map(|message| {
        let text: String = match message.get("content")? {
            Value::Array(parts) => parts.iter().filter_map(|part| part.get("text")?.as_str()).collect(),
            content => content.as_str()?.to_owned(),
        };
        (!text.is_empty()).then_some(text)
    })
}
