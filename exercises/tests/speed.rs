//! Measures how long a student waits for a check, and a teacher for a class of 100.
//!
//! ```text
//! cargo bench --profile dev --bench exercises [-- checks | class]
//! ```

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use base::StageId;
use wait4::Wait4;

#[derive(Clone, Copy)]
struct Seconds {
    on_the_clock: f64,
    of_processor: f64,
}

fn learn(directory: &Path, arguments: &[&str], should_pass: bool) -> Seconds {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cutaway"));
    command.arg("learn").args(arguments).current_dir(directory).stdout(Stdio::null());

    let start = Instant::now();
    let ended = command.spawn().and_then(|mut child| child.wait4()).expect("cutaway runs");
    assert_eq!(ended.status.success(), should_pass, "learn {arguments:?}");
    Seconds {
        on_the_clock: start.elapsed().as_secs_f64(),
        of_processor: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
    }
}

/// One of cutaway's own exercises.
struct Exercise {
    name: String,
    /// The text of its `exercise.toml`.
    about: String,
}

impl Exercise {
    fn named(name: &str) -> Exercise {
        let about = fs::read_to_string(format!("exercises/course/{name}/exercise.toml"));
        Exercise { name: name.to_owned(), about: about.expect("it is there") }
    }

    fn key(&self, key: &str) -> Option<&str> {
        let value = self.about.lines().find_map(|line| line.strip_prefix(&format!("{key} = ")))?;
        Some(value.trim_matches('"'))
    }

    /// Where the right answer would be in the repository.
    fn right_answer(&self) -> PathBuf {
        let (Some(stage), Some(file)) = (self.key("stage"), self.key("file")) else {
            return format!("exercises/answers/{}.rs", self.name).into();
        };
        let stage: StageId = stage.parse().expect("our exercises are cut from stages");
        PathBuf::from_iter(["stages", stage.directory(), "src", file])
    }

    /// Where the student's file is in their folder.
    fn answer(&self, folder: &Path) -> PathBuf {
        let file = Path::new(self.key("file").unwrap_or("answer.rs"));
        folder.join("exercises").join(&self.name).join(file.file_name().expect("it is a file"))
    }
}

/// Checks each starter, and then checks again with the right answer in its place.
fn checks(work: &Path) {
    learn(work, &["init", "."], true);
    let mut first_checks = Vec::new();
    let mut later_checks = Vec::new();
    for folder in fs::read_dir("exercises/course").expect("it is there").flatten() {
        let name = folder.file_name().display().to_string();
        let exercise = Exercise::named(&name);
        if !exercise.right_answer().exists() {
            continue;
        }
        first_checks.push((learn(work, &["check", &name], false), name.clone()));

        fs::copy(exercise.right_answer(), exercise.answer(work)).expect("it is ours");
        // A mended fault still lacks the program that exposes it.
        let is_solved = exercise.key("kind") != Some("bug");
        later_checks.push((learn(work, &["check", &name], is_solved), name));
    }

    for (what, mut times) in [("first check", first_checks), ("check after an edit", later_checks)]
    {
        print_spread(what, &mut times, "on the clock", |time| time.on_the_clock);
        print_spread(what, &mut times, "of processor time", |time| time.of_processor);
    }
}

fn print_spread(
    what: &str,
    times: &mut [(Seconds, String)],
    clock: &str,
    read: fn(Seconds) -> f64,
) {
    times.sort_by(|a, b| read(a.0).total_cmp(&read(b.0)));
    let count = times.len();
    let median = read(times[count / 2].0);
    let (slowest, name) = &times[count - 1];
    let most = read(*slowest);
    println!("{what} ({count}): median {median:.1} s {clock}, most {most:.1} s ({name})");
}

/// Where code is put into an answer to `desugar`.
const START: &str = "let at = self.sugar(id, Desugaring::ForLoop, expr.span);";

fn starting_with(code: &str, answer: &str) -> String {
    assert!(answer.contains(START), "`lower_for` no longer has `{START}`");
    answer.replace(START, &format!("{code}; {START}"))
}

/// 100 answers to `desugar`, each with its score.
fn answers(right: &str) -> Vec<(String, u32)> {
    let partial = right.replace("loop_id, TargetKind::WhileOrFor", "loop_id, TargetKind::Loop");
    // Of the 10 that can be earned, 7 need `for`, and 1 of those needs its kind of target.
    let kinds = [
        (35, right.to_owned(), 100),
        (25, partial, 90),
        (15, starting_with("let _: u8 = true", right), 0),
        (15, starting_with("loop {}", right), 30),
        (5, starting_with("panic!()", right), 30),
        (5, starting_with("std::process::exit(0)", right), 30),
    ];
    kinds.into_iter().flat_map(|(count, answer, score)| vec![(answer, score); count]).collect()
}

/// Marks 100 answers to `desugar`, no two alike, whose scores are known.
fn class(room: &Path) {
    let exercise = Exercise::named("desugar");
    let answers = answers(&fs::read_to_string(exercise.right_answer()).expect("it is there"));

    let mut expected = "student,desugar,total\n".to_owned();
    for number in 0..100 {
        // 37 is prime to 100, so this takes each answer once, with the kinds mixed.
        let (answer, score) = &answers[number * 37 % 100];
        let own = starting_with(&format!("std::hint::black_box({number})"), answer);
        let path = exercise.answer(&room.join(format!("class/s{number:02}")));
        fs::create_dir_all(path.with_file_name("")).expect("it is ours");
        fs::write(path, own).expect("it is ours");
        expected += &format!("\"s{number:02}\",{score},{score}\n");
    }

    let Seconds { on_the_clock, of_processor } = learn(room, &["grade", "class", "desugar"], true);
    assert_eq!(fs::read_to_string(room.join("grades/grades.csv")).expect("it is there"), expected);
    println!(
        "100 submissions, all marked right: {on_the_clock:.0} s, and {of_processor:.0} s of \
         processor time"
    );
}

fn main() {
    let chosen: Vec<String> = env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    for (name, measure) in [("checks", checks as fn(&Path)), ("class", class)] {
        if chosen.is_empty() || chosen.iter().any(|it| it == name) {
            measure(tempfile::tempdir().expect("a temporary directory").path());
        }
    }
}
