//! What a student and a teacher keep when cutaway changes under them.
//!
//! The two folders in `release-55d4510` were made by that release, and must never be edited. The
//! student's lacks most exercises, and all that any command makes again.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::{ANSWER, RIGHT, classroom, expect, learn};

/// How rustc starts each error that has a code.
const RUSTC_ERROR: &str = "error[E";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("exercises/tests/learn/release-55d4510").join(name)
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to.parent().unwrap()).unwrap();
    assert!(Command::new("cp").arg("-r").args([from, to]).status().unwrap().success());
}

/// A directory whose `class/ada` is the old student's folder, and the path of that.
fn old_student() -> (TempDir, PathBuf) {
    let room = tempfile::tempdir().unwrap();
    let folder = room.path().join("class/ada");
    copy(&fixture("student"), &folder);
    (room, folder)
}

/// A directory whose `mine` is the old teacher's course.
fn old_teacher() -> TempDir {
    let room = tempfile::tempdir().unwrap();
    copy(&fixture("teacher"), &room.path().join("mine"));
    room
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

fn edit(path: impl AsRef<Path>, old: &str, new: &str) {
    let text = read(&path);
    assert!(text.contains(old), "{old}");
    fs::write(path, text.replace(old, new)).unwrap();
}

/// The exercise's entry in `learn list --json`.
fn listed(folder: &Path, name: &str) -> Value {
    let list: Value = serde_json::from_str(&expect(0, folder, "list --json")).unwrap();
    list["exercises"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap().clone()
}

/// Makes a folder from `classroom` look as if another cutaway had been the last to open it.
fn upgrade(work: &Path) {
    for record in ["progress.json", "exercises/sevens/origin.json"] {
        edit(work.join(record), r#""compiler": ""#, r#""compiler": "before-"#);
    }
}

#[test]
fn an_old_folder_opens_with_its_scores_hints_and_files() {
    let (_room, folder) = old_student();
    for (name, score, hints) in [
        ("casts", 100, 1),
        ("needs-drop", 75, 2),
        ("cfg-fault", 50, 0),
        ("token-count", 16, 0),
        ("strength-reduction", 100, 0),
    ] {
        // Whether or not the file still compiles, checking it costs nothing.
        learn(&folder, &format!("check {name}")).output().unwrap();
        let entry = listed(&folder, name);
        assert_eq!([&entry["score"], &entry["hints"]], [score, hints], "{name}");

        let inside = Path::new("exercises").join(name);
        for file in fixture("student").join(&inside).read_dir().unwrap().flatten() {
            assert_eq!(read(folder.join(&inside).join(file.file_name())), read(file.path()));
        }
    }
}

#[test]
fn a_file_that_is_left_behind_gets_a_notice_in_place_of_errors() {
    let (_room, folder) = old_student();
    assert_eq!(listed(&folder, "casts")["status"], "new-starter");
    assert!(expect(0, &folder, "list").contains("  100* casts"));
    assert!(expect(0, &folder, "hint casts").contains(".rs.new"));

    let mut watch = learn(&folder.join("exercises/casts"), "");
    let mut watch = watch.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    watch.stdin.take().unwrap().write_all(b"q\n").unwrap();
    let watched = String::from_utf8(watch.wait_with_output().unwrap().stdout).unwrap();

    let checked = expect(1, &folder, "check casts");
    assert!(checked.contains("Score: 100, kept"), "{checked}");
    for said in [checked, watched, expect(1, &folder, "run casts check any.rs")] {
        assert!(
            said.contains("cutaway learn reset casts") && !said.contains(RUSTC_ERROR),
            "{said}"
        );
    }
    assert!(read(folder.join("target/learn/casts/errors.txt")).contains(RUSTC_ERROR));
}

#[test]
fn a_reset_tells_of_work_that_was_done_in_the_offered_starter() {
    let (_room, folder) = old_student();
    expect(0, &folder, "list");
    let offer = folder.join("exercises/casts/casts.rs.new");
    fs::write(&offer, "half moved over").unwrap();
    assert!(
        expect(0, &folder, "reset casts").contains("You have edited exercises/casts/casts.rs.new")
    );
    assert_eq!(read(&offer), "half moved over");
}

#[test]
fn a_changed_statement_is_offered_though_the_starter_is_the_same() {
    let (_room, folder) = old_student();
    expect(0, &folder, "list");
    let exercise = folder.join("exercises/dead-stores");
    let todays = read(exercise.join("README.md"));
    fs::write(exercise.join("README.md"), "an earlier statement").unwrap();
    fs::remove_file(exercise.join("origin.json")).unwrap();

    expect(0, &folder, "list");
    assert_eq!(read(exercise.join("README.md.new")), todays);
    assert_eq!(read(exercise.join("README.md")), "an earlier statement");
}

#[test]
fn taking_the_new_starter_keeps_the_work_and_the_score() {
    let (_room, folder) = old_student();
    let old_work = read(folder.join("exercises/casts/casts.rs"));
    assert!(expect(0, &folder, "reset casts").contains("Your score stays at 100"));
    assert_eq!(read(folder.join("exercises/casts/casts.rs.1.old")), old_work);
    let checked = expect(1, &folder, "check casts");
    assert!(
        checked.contains("Score: 100, kept") && checked.contains("This check gave 0"),
        "{checked}"
    );

    // From here on a mistake is the student's own.
    let file = folder.join(listed(&folder, "casts")["file"].as_str().unwrap());
    edit(&file, "// Your code goes here.", "let _: u8 = true;");
    assert!(expect(1, &folder, "check casts").contains("error[E0308]"));
    fs::write(&file, old_work).unwrap();
    assert!(!expect(1, &folder, "check casts").contains(RUSTC_ERROR));

    let exposing = read(folder.join("exercises/cfg-fault/exposes.rs"));
    expect(0, &folder, "reset cfg-fault");
    assert_eq!(read(folder.join("exercises/cfg-fault/exposes.rs")), exposing);
}

#[test]
fn a_file_keeps_its_name_when_the_compilers_is_renamed() {
    let (_room, folder) = old_student();
    let casts = folder.join("exercises/casts");
    fs::rename(casts.join("casts.rs"), casts.join("former.rs")).unwrap();
    edit(casts.join("README.md"), "`casts.rs`", "`former.rs`");
    fs::write(casts.join("a_scratch.rs"), "").unwrap();
    assert_eq!(listed(&folder, "casts")["file"], "exercises/casts/former.rs");

    expect(0, &folder, "reset casts");
    assert_eq!(
        read(casts.join("former.rs.1.old")),
        read(fixture("student/exercises/casts/casts.rs"))
    );
    let file = folder.join(listed(&folder, "casts")["file"].as_str().unwrap());
    assert!(!casts.join("former.rs").exists() && read(file).contains("Your code goes here"));
}

#[test]
fn an_answer_to_extend_is_shown_one_error_until_it_compiles_again() {
    let room = classroom();
    let work = &room.path().join("work");
    fs::write(work.join(ANSWER), RIGHT).unwrap();
    expect(0, work, "check");

    upgrade(work);
    let uses_what_is_gone = format!("{RIGHT}use hir::Gone;\nuse base::AlsoGone;\n");
    fs::write(work.join(ANSWER), &uses_what_is_gone).unwrap();
    let checked = expect(1, work, "check");
    assert_eq!(checked.matches(RUSTC_ERROR).count(), 1, "{checked}");
    assert!(checked.contains("Score: 100, kept"), "{checked}");

    fs::write(work.join(ANSWER), RIGHT).unwrap();
    expect(0, work, "check");
    fs::write(work.join(ANSWER), &uses_what_is_gone).unwrap();
    assert_eq!(expect(1, work, "check").matches(RUSTC_ERROR).count(), 2);
}

#[test]
fn each_later_upgrade_offers_its_starter_and_loses_no_edit() {
    let room = classroom();
    let work = &room.path().join("work");
    fs::write(work.join(ANSWER), RIGHT).unwrap();
    expect(0, work, "check");
    let starter = work.join(".course/course/sevens/starter.rs");
    let offer = work.join(format!("{ANSWER}.new"));
    let copy_of_offer = work.join(format!("{ANSWER}.new.1.old"));

    for (before, after) in [("The lint", "Second"), ("Second", "Third")] {
        upgrade(work);
        edit(&starter, before, after);
        assert!(expect(0, work, "check").contains("which still compiles"));
        assert_eq!(read(&offer), read(&starter));
    }
    assert!(!copy_of_offer.exists());

    fs::write(&offer, "half moved over").unwrap();
    expect(0, work, "list");
    assert_eq!(read(&offer), "half moved over");
    edit(&starter, "Third", "Fourth");
    expect(0, work, "list");
    assert_eq!([read(&offer), read(&copy_of_offer)], [read(&starter), "half moved over".into()]);
    assert_eq!(read(work.join(ANSWER)), RIGHT);
}

#[test]
fn a_teacher_sees_outdated_in_place_of_a_zero_and_keeps_the_earlier_marks() {
    let (room, folder) = old_student();
    let grades = room.path().join("grades");
    fs::create_dir_all(grades.join("marks")).unwrap();
    let earlier = r#"{ "version": 1, "submissions": [{ "student": "ada", "exercises":
        { "casts": { "score": 100, "problem": null, "cases": [] } } }] }"#;
    fs::write(grades.join("grades.json"), earlier).unwrap();

    let said = expect(0, room.path(), "grade class casts token-count");
    assert!(said.contains("`outdated`, and count in no total: 1"), "{said}");
    let table = "student,casts,token-count,total\n\"ada\",outdated,16,16\n";
    assert_eq!(read(grades.join("grades.csv")), table);
    assert_eq!(read(grades.join("grades.json.1.old")), earlier);

    let results: Value =
        serde_json::from_str(&read(grades.join("gradescope/ada/results.json"))).unwrap();
    assert_eq!(results["tests"][0]["name"], "casts (outdated)");
    assert!(results["tests"][0]["score"].is_null());

    // The new starter compiles, and a 0 for it would hide the work that is yet to be brought over.
    expect(0, &folder, "reset casts");
    expect(0, room.path(), "grade class casts token-count");
    assert_eq!(read(grades.join("grades.csv")), table);
}

#[test]
fn a_course_of_version_1_is_handed_out_and_marked_with_its_hidden_cases() {
    let room = old_teacher();
    assert!(expect(0, room.path(), "init class/ada --course mine").contains("Exercises ready: 5"));
    let answer = room.path().join("class/ada/exercises/my-extend/answer.rs");
    fs::copy(fixture("teacher/answers/my-extend.rs"), answer).unwrap();
    edit(room.path().join("class/ada/exercises/my-bug/cfg.rs"), r#""some""#, r#""any""#);

    expect(0, room.path(), "grade class --course mine --cases mine/hidden");
    let table =
        "student,my-bug,my-extend,my-layout,my-predict,my-write,total\n\"ada\",50,100,0,0,0,150\n";
    assert_eq!(read(room.path().join("grades/grades.csv")), table);
    assert_eq!(
        read(room.path().join("grades/grades.json")).matches(r#""hidden": true"#).count(),
        2
    );
}

#[test]
fn an_exercise_that_cannot_be_made_says_why_and_stops_no_other() {
    let room = old_teacher();
    let course = room.path().join("mine/course");
    edit(course.join("my-write/exercise.toml"), r#""number""#, r#""gone_for_good""#);
    edit(
        course.join("my-extend/starter.rs"),
        "use base::Diagnostic;",
        "use base::Gone;\nuse hir::Too;",
    );
    expect(0, room.path(), "init class/ada --course mine");

    let folder = &room.path().join("class/ada");
    assert_eq!(listed(folder, "my-write")["status"], "unavailable");
    let refusal = expect(1, folder, "check my-write");
    assert!(refusal.contains("`fn gone_for_good` is nowhere in the compiler"), "{refusal}");
    let refusal = expect(1, folder, "check my-extend");
    assert!(refusal.contains("the starter of `my-extend` does not compile"), "{refusal}");
    assert_eq!(refusal.matches(RUSTC_ERROR).count(), 1, "{refusal}");

    for slow in ["my-bug", "my-layout"] {
        fs::remove_dir_all(course.join(slow)).unwrap();
    }
    expect(0, room.path(), "grade class --course mine");
    let table =
        "student,my-extend,my-predict,my-write,total\n\"ada\",unavailable,0,unavailable,0\n";
    assert_eq!(read(room.path().join("grades/grades.csv")), table);
    assert!(expect(1, room.path(), "verify --course mine").contains("1 of 3 exercises are sound"));
}
