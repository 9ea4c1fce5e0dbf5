use std::fs::{self, File};
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use super::folder::{Folder, REPORT, is_running, wait_until};

struct Service(Child);

impl Service {
    fn start(folder: &Folder, line: &str) -> Self {
        let log = File::create(folder.path("log")).unwrap();
        Self(folder.command(line).stdout(Stdio::null()).stderr(log).spawn().unwrap())
    }

    fn assert_stops_cleanly(mut self) {
        kill_process(Pid::from_child(&self.0), Signal::TERM).unwrap();
        wait_until(|| self.0.try_wait().unwrap().is_some());
        assert_eq!(self.0.wait().unwrap().code(), Some(0));
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        let _ = self.0.kill();
    }
}

#[test]
fn the_service_outlives_a_bad_batch() {
    let folder = Folder::with_sample();
    let service = Service::start(&folder, "run --interval 1");
    wait_until(|| folder.path(REPORT).exists());
    let before = folder.read(REPORT);

    folder.write("data/payments.json", r#"[{"amount": "lots"}]"#);
    wait_until(|| folder.read("log").contains(r#"amount "lots" is not a number"#));
    assert_eq!(folder.read(REPORT), before);

    folder.write("data/payments.json", "[]");
    wait_until(|| folder.read(REPORT).contains(r#""unpaid": 10"#));
    service.assert_stops_cleanly();
}

#[test]
fn stopping_the_service_stops_its_review() {
    let folder = Folder::with_sample();
    folder.install("claude", r#"sleep 600 & echo $! > "$HERE/pid"; wait"#);
    let service = Service::start(&folder, "run --review");
    wait_until(|| fs::read_to_string(folder.path("pid")).is_ok_and(|pid| pid.ends_with('\n')));
    service.assert_stops_cleanly();
    wait_until(|| !is_running(&folder.read("pid")));
    assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), 2, "only the report and the counted transfers");
}
