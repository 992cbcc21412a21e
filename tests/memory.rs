//! `cutaway show memory`: the stack and the heap at one moment of a run.

use std::fs;
use std::process::Command;

use insta::assert_snapshot;

/// The exit status, standard output and standard error. `input.txt` is there to be read.
fn show(flags: &str, source: &str) -> (i32, String, String) {
    let directory = tempfile::tempdir().expect("a temporary directory");
    fs::write(directory.path().join("main.rs"), source).expect("it is writable");
    fs::write(directory.path().join("input.txt"), "Ada\n").expect("it is writable");

    let mut command = Command::new(env!("CARGO_BIN_EXE_cutaway"));
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).current_dir(&directory);
    command.args(["show", "memory", "main.rs", "-A", "unused"]).args(flags.split_whitespace());
    let output = command.output().expect("cutaway starts");
    let text = |bytes| String::from_utf8(bytes).expect("the output is text");
    (output.status.code().expect("it exits"), text(output.stdout), text(output.stderr))
}

#[track_caller]
fn picture(flags: &str, source: &str) -> String {
    let (status, picture, errors) = show(flags, source);
    assert_eq!(status, 0, "{errors}");
    picture
}

/// The numbered source above its picture, for a snapshot.
#[track_caller]
fn check(flags: &str, source: &str) -> String {
    let numbered = source.lines().zip(1..).map(|(line, number)| format!("{number:2} {line}\n"));
    format!("{}\n{}", numbered.collect::<String>(), picture(flags, source))
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

#[test]
fn every_call_has_its_variables_and_a_slice_points_into_its_string() {
    assert_snapshot!(check("--fn first_word", include_str!("../examples/memory.rs")));
}

#[test]
fn the_collections_show_their_elements() {
    let source = "\
use std::collections::*;
fn main() {
    let list = vec![1_u8, 2, 3];
    let rest = &list[1..];
    let mut ring = VecDeque::from([1, 2]);
    ring.push_front(0);
    let map = HashMap::from([(\"one\", 1)]);
    let tree = BTreeMap::from([(2, 'b'), (1, 'a')]);
    let set = BTreeSet::from([5]);
}
";
    assert_snapshot!(check("", source));
}

#[test]
fn shared_values_show_their_counts_and_borrows() {
    let source = "\
use std::{cell::RefCell, rc::Rc};
fn main() {
    let first = Rc::new(RefCell::new(7));
    let second = Rc::clone(&first);
    let weak = Rc::downgrade(&first);
    let guard = second.borrow_mut();
    let object: Box<dyn std::fmt::Debug> = Box::new((1, true));
    let add = move |n: i32| n + weak.weak_count() as i32;
}
";
    assert_snapshot!(check("", source));
}

#[test]
fn what_is_moved_unwritten_or_freed_looks_so() {
    let source = "\
fn main() {
    let pair = (String::from(\"a\"), String::from(\"b\"));
    let taken = pair.0;
    let boxed = Box::new(1);
    let raw = &raw const *boxed;
    drop(boxed);
    let later: u8;
    later = 1;
}
";
    assert_snapshot!(check("--line 8", source));
}

#[test]
fn a_program_that_the_borrow_checker_refuses_shows_its_crash() {
    let source = "\
fn main() {
    let mut names = vec![1];
    let first = &names[0];
    names.extend([2, 3, 4, 5]);
    let copy = *first;
}
";
    let (status, picture, errors) = show("", source);
    assert_has(&picture, &["REFUSED by the borrow checker", "undefined behaviour", "dangling"]);
    assert!(status == 1 && errors.contains("E0502"), "{errors}");
}

#[test]
fn a_refused_program_that_only_aliases_shows_the_history_of_its_reference() {
    let source = "\
fn main() {
    let mut total = 0;
    let shared = &total;
    total = 1;
    let copy = *shared;
}
";
    let story =
        ["REFUSED", "line 3: 1. `shared` gets a `&`", "line 4: 2. this write", "line 5: 3."];
    assert_has(&show("", source).1, &story);

    let unchecked = show("-Z miri-disable-stacked-borrows", source).1;
    assert_has(&unchecked, &["found nothing wrong with this one run"]);
}

#[test]
fn a_refused_program_that_does_no_harm_is_not_said_to() {
    let source = "fn main() {\n let n = 1;\n if false { n = 2; }\n}";
    assert_has(&show("", source).1, &["REFUSED", "found nothing wrong with this one run"]);
}

#[test]
fn any_other_error_stops_the_run() {
    let (status, picture, errors) = show("", "fn main() { let n: u8 = true; }");
    assert!(status == 1 && picture.is_empty() && errors.contains("E0308"), "{errors}");
}

const COUNTING: &str = "\
fn main() {
    for n in 10..13 {
        let twice = n * 2;
    }
    if false {
        println!();
    }
}
";

#[test]
fn a_line_that_runs_often_is_chosen_by_its_visit() {
    assert_has(&picture("--line 3", COUNTING), &["n = 10"]);
    assert_has(&picture("--line 3 --visit 3", COUNTING), &["n = 12"]);
}

#[test]
fn a_line_that_is_not_come_to_is_an_error() {
    for (flags, words) in
        [("--line 6", "without coming to line 6"), ("--line 3 --visit 4", "3 times")]
    {
        let (status, _, errors) = show(flags, COUNTING);
        assert!(status == 1 && errors.contains(words), "{errors}");
    }
}

#[test]
fn input_comes_from_a_file() {
    let source = "fn main() {\n let mut name = String::new();\n \
                  std::io::stdin().read_line(&mut name);\n}";
    assert_has(&picture("--stdin input.txt", source), &[r#""Ada\n""#]);
    assert_has(&picture("", source), &["len: 0", "--stdin"]);

    let (status, _, errors) = show("--stdin missing.txt", source);
    assert!(status == 1 && errors.contains("missing.txt"), "{errors}");
}

#[test]
fn a_panic_is_shown_before_it_unwinds() {
    let source = "fn main() {\n let all = vec![1];\n let n = all[4];\n}";
    assert_has(&picture("", source), &["panic", "all = Vec", "index is 4"]);
}

#[test]
fn a_program_without_an_end_is_stopped_with_the_cause() {
    let filling = "fn main() { let mut all = vec![]; loop { all.push(vec![0_u8; 1 << 20]); } }";
    assert_has(&picture("", filling), &["more memory than can be watched"]);
    assert_has(&picture("", "fn main() { main() }"), &["calls nest 10000 deep"]);
}

#[test]
fn a_picture_from_before_the_end_says_so() {
    let long = "fn main() {\n for n in 0..1_000_000 {\n }\n}";
    assert_has(&picture("", long), &["has not ended"]);
    assert!(!picture("", COUNTING).contains("has not ended"));
}

#[test]
fn the_json_has_the_rows_and_their_arrows() {
    let source = "fn main() {\n let n = 7;\n let shared = &n;\n}";
    let json: serde_json::Value = serde_json::from_str(&picture("--json", source)).unwrap();
    let rows = json["output"]["picture"]["rows"].as_array().expect("a list of rows");

    let pointer = rows.iter().find(|row| row["name"] == "shared").expect("it has a row");
    let target = &rows[pointer["points_to"].as_u64().expect("it has an arrow") as usize];
    assert!(target["name"] == "n" && target["value"] == "7", "{target}");
}

const FUTURES: &str = "\
use std::task::{Context, Poll, Waker};
async fn job(limit: u8, gift: String) -> u8 {
    let count = limit + 1;
    let pointer = &count;
    gift.len();
    drop(gift);
    pause().await;
    *pointer
}
fn main() {
    let mut total = 0;
    let mut task = Box::pin(async {
        total += job(1, String::from(\"a\")).await;
    });
    let mut context = Context::from_waker(Waker::noop());
    let _ = task.as_mut().poll(&mut context);
    let _ = task.as_mut().poll(&mut context);
}
fn pause() -> impl Future<Output = ()> {
    let mut answers = [Poll::Pending, Poll::Ready(())].into_iter();
    std::future::poll_fn(move |_| answers.next().unwrap())
}
";

#[test]
fn a_future_that_waits_shows_its_state_and_its_pointer_into_itself() {
    assert_snapshot!(check("--line 17", FUTURES));
}

#[test]
fn a_future_that_runs_shows_its_variables_under_its_call() {
    assert_snapshot!(picture("--line 8", FUTURES));
}

#[test]
fn a_call_of_an_async_fn_stays_on_its_first_line_and_a_poll_resumes_at_its_await() {
    assert_has(&show("--line 2 --visit 2", FUTURES).2, &["comes to line 2 only 1 time"]);
    assert_has(&picture("--line 7 --visit 2", FUTURES), &["limit = ‹not saved›"]);
    assert_has(&picture("--fn job", FUTURES), &["job::{async fn}  // line 9", "count = 2"]);
}

#[test]
fn a_variable_is_not_taken_for_moved_because_one_in_the_same_bytes_was() {
    let source = "\
use std::{future::ready, task::{Context, Waker}};
async fn job() {
    { let first = String::from(\"a\"); ready(()).await; drop(first); }
    { let second = String::from(\"b\"); ready(()).await;
      drop(second); }
}
fn main() { let _ = Box::pin(job()).as_mut().poll(&mut Context::from_waker(Waker::noop())); }
";
    let picture = picture("--line 5", source);
    assert_has(&picture, &["second = String"]);
    assert!(!picture.contains("first"), "{picture}");
}

#[test]
fn a_value_is_drawn_once_when_a_pointer_to_its_part_comes_first() {
    let source = "fn look(part: &u8) {
    println!();
}
fn main() {
    let whole = &mut (111_u8, 222_u8);
    look(&whole.0);
}";
    let picture = picture("--line 2", source);
    assert_has(&picture, &["part = &@1.0", "@1 = (111, 222)"]);
    assert_eq!(picture.matches("111").count(), 2, "once more in the source of `@1`:\n{picture}");
}

#[test]
fn an_element_past_the_end_of_a_vector_has_a_name_of_its_own() {
    let source = "fn main() {
    let mut list = vec![7_u8];
    let first = unsafe { &*list.as_ptr() };
    list.clear();
}";
    assert_has(&picture("", source), &["#1 = []", "first = &#1+0", "7  // another part of #1"]);
}

#[test]
fn the_iterator_of_an_array_shows_only_what_it_has_left() {
    let source = "fn main() {
    let mut names = [String::from(\"gone\"), String::from(\"left\")].into_iter();
    names.next();
}";
    let picture = picture("", source);
    assert!(picture.contains("\"left\"") && !picture.contains("dangling"), "{picture}");
}
