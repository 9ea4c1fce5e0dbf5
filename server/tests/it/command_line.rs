//! Flags, help and the `.env` file, which need no books.

use crate::support::process::{refused, run, settlemate};

#[test]
fn a_bad_env_file_is_not_mistaken_for_an_escalation() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(".env"), "ADMIN_KEY=two words\n").unwrap();
    let code = |command: &str| settlemate(folder.path(), &[command]).output().unwrap().status.code();
    assert_eq!([code("init-sample"), code("smoke"), code("--help")], [Some(2), Some(1), Some(0)]);
}

#[test]
fn an_env_file_may_repeat_a_setting_but_not_contradict_it() {
    let folder = tempfile::tempdir().unwrap();
    let run_with = |lines: &str| {
        std::fs::write(folder.path().join(".env"), lines).unwrap();
        settlemate(folder.path(), &["completions", "bash"]).output().unwrap()
    };
    assert!(run_with("VOICE_SECRET=old-secret\nVOICE_SECRET=old-secret\n").status.success());
    let refused = run_with("VOICE_SECRET=old-secret\nVOICE_SECRET=new-secret\n");
    let said = String::from_utf8(refused.stderr).unwrap();
    assert!(
        !refused.status.success() && said.contains("VOICE_SECRET two different") && !said.contains("-secret"),
        "{said}"
    );
}

#[test]
fn every_example_in_the_help_parses_and_completions_name_the_commands() {
    use clap::{CommandFactory, Parser};
    let cli = settlemate::cli::Cli::command();
    let helps = cli.get_subcommands().chain([&cli]).filter_map(|command| command.get_after_help());
    let lines: Vec<String> =
        helps.flat_map(|help| help.to_string().lines().map(str::to_owned).collect::<Vec<_>>()).collect();
    let examples: Vec<&str> =
        lines.iter().filter_map(|line| line.split_once("settlemate ")?.1.split(['>', ')', '|', '#']).next()).collect();
    assert!(examples.len() > 20);
    for example in examples.into_iter().filter(|example| !example.starts_with("help")) {
        let quoted_as_one = example.split('\'').step_by(2).collect::<Vec<_>>().join("text");
        let parsed =
            settlemate::cli::Cli::try_parse_from(["settlemate"].into_iter().chain(quoted_as_one.split_whitespace()));
        assert_eq!(parsed.err().map(|error| error.to_string()), None, "{example}");
    }
    let (passed, script) = run(&mut settlemate(tempfile::tempdir().unwrap().path(), &["completions", "bash"]));
    assert!(passed && script.contains("--scenario") && script.contains("normal blocked"));
}

#[test]
fn books_cannot_be_kept_in_memory() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["serve", "--addr", "127.0.0.1:0", "--database-url", "sqlite::memory:"];
    refused(&mut settlemate(folder.path(), &arguments), "must name a file");
}
