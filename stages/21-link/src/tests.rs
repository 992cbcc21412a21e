use std::fs;
use std::path::Path;
use std::process::Command;

use super::*;

/// A job that links one C file, which `cc` accepts in the place of an object.
fn job(directory: &Path, source: &str) -> LinkJob {
    let file = directory.join("main.c");
    fs::write(&file, source).expect("the directory is writable");
    LinkJob::new(vec![file], directory.join("program"))
}

fn exit_code(job: &LinkJob) -> Option<i32> {
    Command::new(&job.output).status().expect("the program runs").code()
}

#[test]
fn a_failed_link_leaves_the_earlier_executable_whole() {
    let directory = tempfile::tempdir().expect("a temporary directory");
    link(&job(directory.path(), "int main() { return 7; }")).expect("the program links");

    let broken = job(directory.path(), "int absent(); int main() { return absent(); }");
    let error = link(&broken).expect_err("a symbol is missing");
    assert!(error.notes[0].contains("absent"), "{error:?}");
    assert_eq!(exit_code(&broken), Some(7));
    assert_eq!(fs::read_dir(&directory).expect("it exists").count(), 2, "nothing is left over");
}

#[test]
fn a_missing_linker_is_named_with_the_remedy() {
    let directory = tempfile::tempdir().expect("a temporary directory");
    let job = LinkJob { linker: "no-such-cc".into(), ..job(directory.path(), "") };
    let error = link(&job).expect_err("there is no such linker");
    assert_eq!(error.message, "the linker `no-such-cc` was not found");
    assert!(error.helps[0].contains("install"));
}

#[test]
fn a_path_that_looks_like_a_flag_stays_a_path() {
    let shown = listing(&LinkJob::new(vec!["@a.o".into()], "-b".into())).to_string();
    assert!(shown.contains(" ./@a.o ") && shown.contains(" ./-b "), "{shown}");
}
