//! Running another program so that it gets none of our secrets and leaves nothing running.

use std::ffi::OsString;
use std::process::Stdio;

use anyhow::{Context, ensure};
use rustix::process::{Pid, Signal, kill_process_group};
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::process::Command;

const MAX_OUTPUT_BYTES: usize = 1 << 20;
const MAX_COMPLAINT_CHARS: usize = 300;

/// Kills the program, and all that it started, when dropped.
struct Group(Pid);

impl Drop for Group {
    fn drop(&mut self) {
        // This fails only if every process in the group has ended already.
        let _ = kill_process_group(self.0, Signal::KILL);
    }
}

/// Runs `command` and returns what it printed. Dropping the future kills it. Of the environment variables in
/// `our_settings`, it gets only those that start with `own_prefix`.
pub async fn run(mut command: Command, own_prefix: &str, our_settings: &[OsString]) -> anyhow::Result<String> {
    for name in our_settings.iter().filter(|name| !name.to_string_lossy().starts_with(own_prefix)) {
        command.env_remove(name);
    }
    let mut child = command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let group = child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?)).map(Group);
    let (stdout, stderr) = child.stdout.take().zip(child.stderr.take()).context("its output cannot be read")?;
    let exit = async {
        let status = child.wait().await;
        // Kill anything that the program left running, which would hold its output open.
        drop(group);
        anyhow::Ok(status?)
    };
    let (status, printed, complaints) = tokio::try_join!(exit, read_text(stdout), read_text(stderr))?;
    let last_words = printed.lines().chain(complaints.lines()).rfind(|line| !line.trim().is_empty());
    let last_words: String = last_words.unwrap_or("no message").chars().take(MAX_COMPLAINT_CHARS).collect();
    ensure!(status.success(), "{last_words} ({status})");
    Ok(printed)
}

pub async fn read_text(source: impl AsyncRead + Unpin) -> anyhow::Result<String> {
    let mut bytes: Vec<u8> = Vec::new();
    source.take(MAX_OUTPUT_BYTES as u64 + 1).read_to_end(&mut bytes).await?;
    ensure!(bytes.len() <= MAX_OUTPUT_BYTES, "it wrote more than {} MB", MAX_OUTPUT_BYTES >> 20);
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
