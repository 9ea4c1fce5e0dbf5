//! The real binary, in a folder of its own and with none of this machine's settings.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::{ADMIN_KEY, Database, World};

pub fn settlemate(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_settlemate"));
    command.current_dir(folder).env_clear().args(arguments);
    command
}

/// In the database's own folder.
pub fn on(database: &Database, arguments: &[&str]) -> Command {
    let mut command = settlemate(database.folder.path(), arguments);
    command.env("DATABASE_URL", &database.url);
    command
}

#[track_caller]
pub fn done(command: &mut Command) -> String {
    let (succeeded, output) = run(command);
    assert!(succeeded, "{output}");
    output
}

#[track_caller]
pub fn refused(command: &mut Command, reason: &str) {
    let (succeeded, output) = run(command);
    assert!(!succeeded && output.contains(reason), "{output}");
}

/// Returns the file's path.
pub fn back_up(database: &Database, name: &str) -> String {
    let file = database.folder.path().join(name).display().to_string();
    done(&mut on(database, &["backup", &file]));
    file
}

impl World {
    /// `settlemate serve`, on this world's database and simulator.
    pub fn serve_command(&self) -> Command {
        let mut command = on(&self.database, &["serve"]);
        command.envs([
            ("SETTLEMATE_SIMULATOR_URL", self.simulator_url.as_str()),
            ("SETTLEMATE_AGENT_RATE", "100000"),
            ("ADMIN_KEY", ADMIN_KEY),
        ]);
        command
    }
}

/// Waits for another process to bring something about. The limit is only there to end a test that has failed.
pub async fn until(what: &str, mut is_so: impl AsyncFnMut() -> bool) {
    let wait = async {
        while !is_so().await {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(120), wait).await.unwrap_or_else(|_| panic!("gave up waiting: {what}"));
}

/// Whether it succeeded, and all that it printed.
pub fn run(command: &mut Command) -> (bool, String) {
    let output = command.output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// A server, which gets SIGKILL when this is dropped.
pub struct Running {
    child: Child,
    output: BufReader<ChildStdout>,
    pub url: String,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.args(["--addr", "127.0.0.1:0"]).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let mut running = Self { child, output, url: String::new() };
        running.url = running.text_after(" at ").trim_end_matches('/').to_owned();
        running
    }

    /// Reads on to the next line that has `label`, and returns the rest of that line.
    pub fn text_after(&mut self, label: &str) -> String {
        let mut lines = (&mut self.output).lines().map(Result::unwrap);
        lines
            .find_map(|line| Some(line.split_once(label)?.1.trim().to_owned()))
            .unwrap_or_else(|| panic!("no {label:?}"))
    }

    /// Sends SIGTERM.
    pub fn ask_to_stop(&self) {
        kill_process(Pid::from_child(&self.child), Signal::TERM).unwrap();
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
