//! `cutaway learn` from end to end, on the one small exercise that `learn new` starts from.

mod confinement;
mod upgrade;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const RIGHT: &str = include_str!("../../grader/model/answers/no-sevens.rs");
const ANSWER: &str = "exercises/sevens/answer.rs";

fn learn(directory: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cutaway"));
    command.arg("learn").args(arguments.split_whitespace()).current_dir(directory);
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// Gives all that the command printed.
#[track_caller]
fn expect(status: i32, directory: &Path, arguments: &str) -> String {
    let output = learn(directory, arguments).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "learn {arguments}\n{printed}");
    printed
}

/// A directory with a course in `mine`, and a student's folder for it in `work`.
fn classroom() -> TempDir {
    let room = tempfile::tempdir().unwrap();
    expect(0, room.path(), "new sevens --course mine");
    expect(0, room.path(), "init work --course mine");
    room
}

fn hand_in(room: &TempDir, student: &str, answer: &str) {
    let path = room.path().join("class").join(student).join(ANSWER);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, answer).unwrap();
}

/// The right answer, but for what it does on meeting a seven.
fn on_seven(code: &str) -> String {
    RIGHT.replace("cx.emit(", &format!("{code}; cx.emit("))
}

#[test]
fn a_student_fails_takes_a_hint_and_succeeds() {
    let room = classroom();
    let work = &room.path().join("work");
    let failure = expect(1, work, "check");
    assert!(failure.contains("line 2: warning │ accepted, with nothing reported"), "{failure}");
    assert!(failure.contains("cutaway learn view sevens seven"), "{failure}");
    assert!(!expect(0, work, "hint").contains("Hint 2"));
    assert!(expect(0, work, "hint").contains("Hint 2"));

    fs::write(work.join(ANSWER), on_seven("todo!()")).unwrap();
    assert!(expect(1, work, "check").contains("a panic at answer.rs:"));
    fs::write(work.join(ANSWER), RIGHT).unwrap();
    expect(0, &work.join("exercises/sevens/cases"), "check");
    let ran = expect(0, work, "run sevens check exercises/sevens/cases/seven.rs");
    assert!(ran.contains("this is a seven"), "{ran}");
    let list: Value = serde_json::from_str(&expect(0, work, "list --json")).unwrap();
    assert_eq!([&list["exercises"][0]["score"], &list["exercises"][0]["hints"]], [100, 2]);
}

/// The libraries of a release build are of no use to a student's crate, which links the debug ones.
#[test]
fn a_release_build_marks_with_the_libraries_of_the_debug_build() {
    let debug = Path::new(env!("CARGO_BIN_EXE_cutaway"));
    let target = debug.ancestors().nth(2).unwrap();
    // No profile has this folder's name, so cargo would refuse to build for it.
    let other_profile = tempfile::Builder::new().prefix("release-").tempdir_in(target).unwrap();
    let release = other_profile.path().join("cutaway");
    fs::hard_link(debug, &release).unwrap();

    let room = classroom();
    fs::write(room.path().join("work").join(ANSWER), RIGHT).unwrap();
    let mut check = Command::new(release);
    check.args(["learn", "check"]).current_dir(room.path().join("work"));
    let output = check.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn saving_a_file_checks_it_again() {
    let room = classroom();
    let work = &room.path().join("work");
    let mut watch = learn(work, "").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(watch.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut scores = lines.filter(|line| line.starts_with("Score") || line.starts_with("error"));
    assert!(scores.next().unwrap().starts_with("Score: 0."));
    fs::write(work.join("saved"), RIGHT).unwrap();
    fs::rename(work.join("saved"), work.join(ANSWER)).unwrap();
    assert_eq!(scores.next().unwrap(), "Score: 100. Solved!");
    // Waiting closes its input, which ends it.
    assert!(watch.wait().unwrap().success());
}

#[test]
fn nothing_overwrites_a_students_work() {
    let room = classroom();
    let work = &room.path().join("work");
    let starter = fs::read_to_string(work.join(ANSWER)).unwrap();
    for attempt in ["first", "second"] {
        fs::write(work.join(ANSWER), attempt).unwrap();
        assert!(expect(1, room.path(), "init work").contains("is not an empty folder"));
        expect(0, work, "reset sevens");
    }
    let read = |suffix| fs::read_to_string(work.join(format!("{ANSWER}{suffix}"))).unwrap();
    assert_eq!(["", ".1.old", ".2.old"].map(read), [&starter, "first", "second"]);
    expect(1, room.path(), "new sevens --course mine");
    assert!(!work.join(".course/answers").exists());
}

#[test]
fn a_hang_a_crash_or_an_exit_costs_only_the_cases_that_meet_it() {
    let room = classroom();
    let class = [
        ("broken", "fn".to_owned(), 0),
        ("exits", RIGHT.replace("body.walk(", "std::process::exit(0); body.walk("), 0),
        (
            "greedy",
            on_seven("if expr.id.index > 5 { std::hint::black_box(vec![1_u8; 3 << 30]); }"),
            25,
        ),
        ("hangs", on_seven("while expr.id.index > 5 {}"), 25),
        ("overeager", RIGHT.replace("Int(7, _)", "Int(6..=7, _)"), 75),
        ("right", RIGHT.to_owned(), 100),
    ];
    for (student, answer, _) in &class {
        hand_in(&room, student, answer);
    }
    fs::create_dir(room.path().join("hidden")).unwrap();
    let hidden = include_str!("../../grader/tests/fixtures/hidden/no-sevens.toml");
    fs::write(room.path().join("hidden/sevens.toml"), hidden).unwrap();

    let grade = || expect(0, room.path(), "grade class --course mine --cases hidden");
    assert!(grade().contains("marks reused: 0"));
    let report = |name| fs::read_to_string(room.path().join("grades").join(name)).unwrap();
    let rows =
        class.each_ref().map(|(student, _, score)| format!("\"{student}\",{score},{score}\n"));
    assert_eq!(report("grades.csv"), format!("student,sevens,total\n{}", rows.concat()));
    for trouble in ["does not compile", "ended the process early", "out of memory", "out of time"] {
        assert!(report("grades.json").contains(trouble), "{trouble}");
    }
    assert!(!report("gradescope/hangs/results.json").contains("nested"));

    hand_in(&room, "broken", &format!("{RIGHT}// Mended."));
    assert!(grade().contains("marks reused: 5"));
    assert!(report("grades.csv").contains("\"broken\",100,100"));
}

#[test]
fn verify_refuses_a_case_that_the_starter_passes() {
    let room = tempfile::tempdir().unwrap();
    expect(0, room.path(), "new sevens --course .");
    expect(0, room.path(), "verify --course .");
    let cases = room.path().join("course/sevens/cases.toml");
    fs::write(&cases, fs::read_to_string(&cases).unwrap().replace("guard = true", "")).unwrap();
    assert!(expect(1, room.path(), "verify --course .").contains("needs `guard = true`"));
}

#[test]
fn an_exercise_of_each_kind_can_be_started() {
    let room = tempfile::tempdir().unwrap();
    for kind in ["predict", "write", "bug", "extend"] {
        expect(0, room.path(), &format!("new my-{kind} --kind {kind} --course mine"));
    }
    expect(0, room.path(), "init work --course mine");
    assert!(expect(0, &room.path().join("work"), "list").contains("0 of 4 solved"));
    assert!(expect(1, room.path(), "new ../out --course mine").contains("cannot be a name"));
}
