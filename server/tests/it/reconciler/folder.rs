//! A folder with the sample batch in it, and stand-ins for the review programs.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use crate::support::process::settlemate;

pub const REPORT: &str = "out/reconciliation.json";
pub const NOTE: &str = "out/reconciliation.review.md";

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn by(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap(), out, err }
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }

    #[track_caller]
    pub fn assert_warned(&self, code: i32, message: &str) {
        assert!(self.code == code && self.err.contains(message), "{self:?}");
    }
}

impl Folder {
    pub fn with_sample() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        assert_eq!(folder.run("init-sample --dir data").code, 0);
        fs::create_dir(folder.path("bin")).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// Only the stand-ins are on its PATH, so no test can start a real review program.
    pub fn command(&self, line: &str) -> Command {
        let mut command = settlemate(self.0.path(), &line.split(' ').collect::<Vec<&str>>());
        command.env("PATH", self.path("bin")).env("HERE", self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::by(&mut self.command(line))
    }

    /// The script finds this folder in `$HERE`.
    pub fn install(&self, program: &str, script: &str) {
        let name = format!("bin/{program}");
        self.write(&name, &format!("#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\n"));
        fs::set_permissions(self.path(&name), fs::Permissions::from_mode(0o755)).unwrap();
    }
}

#[track_caller]
pub fn wait_until(mut is_so: impl FnMut() -> bool) {
    let mut tries = (0..3000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(tries.any(|_| is_so()), "it never happened");
}

/// A process that has been killed may stay listed, as a zombie, until its parent collects it.
pub fn is_running(pid: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output().unwrap().stdout;
    state.trim_ascii().first().is_some_and(|&state| state != b'Z')
}
