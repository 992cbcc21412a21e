//! The program that `--test` builds, given what cargo and nextest give it.

use crate::{Project, has_in_order, lacks};

fn built(source: &str) -> Project {
    let project = Project::new(source);
    project.run("cutaway --test app.rs");
    project
}

#[test]
fn tests_run_side_by_side_and_each_keeps_its_own_output() {
    // Neither can get past `meet` until the other has started.
    let project = built(
        r#"
        use std::sync::{Condvar, Mutex};
        static ARRIVED: (Mutex<u8>, Condvar) = (Mutex::new(0), Condvar::new());
        fn meet() {
            *ARRIVED.0.lock().unwrap() += 1;
            ARRIVED.1.notify_all();
            let (count, limit) = (ARRIVED.0.lock().unwrap(), std::time::Duration::from_secs(60));
            assert!(!ARRIVED.1.wait_timeout_while(count, limit, |n| *n < 2).unwrap().1.timed_out());
        }
        #[test] fn fails() { print!("before "); meet(); print!("after"); panic!() }
        #[test] fn passes() { print!("unseen"); meet(); print!("unseen") }
        "#,
    );
    let report = project.ends_with(101, "./app --test-threads 2");
    has_in_order(&report, &["test passes ... ok", "---- fails stdout ----\nbefore after"]);
    lacks(&report, "unseen");
}

#[test]
fn the_command_line_chooses_what_runs_and_how_it_is_told() {
    let project =
        built("#[test] fn a() {} #[test] #[ignore] fn b() {} #[test] fn c() { panic!() }");
    assert_eq!(project.run("./app --list --format terse"), "a: test\nb: test\nc: test\n");
    assert_eq!(project.run("./app --list --format=terse --ignored"), "b: test\n");

    let terse = project.ends_with(101, "./app --format terse --test-threads 1");
    has_in_order(&terse, &[".i 2/3\nc --- FAILED\n"]);
    has_in_order(&project.run("./app --bench"), &["0 passed; 0 failed; 3 ignored"]);
    has_in_order(&project.run("./app --help"), &["Usage:", "--test-threads"]);
    has_in_order(&project.ends_with(101, "./app --test-threads 0"), &["a number above 0"]);
}
