//! Measures how long a student waits for a check, and a teacher for a class of 100.
//!
//! ```text
//! cargo bench --profile dev --bench exercises [-- checks | class]
//! ```

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use wait4::Wait4;

/// Seconds on the clock, and of processor time.
fn learn(directory: &Path, arguments: &[&str], should_pass: bool) -> [f64; 2] {
    let (start, mut command) = (Instant::now(), Command::new(env!("CARGO_BIN_EXE_cutaway")));
    command.arg("learn").args(arguments).current_dir(directory).stdout(Stdio::null());
    let ended = command.spawn().and_then(|mut child| child.wait4()).expect("cutaway runs");
    assert_eq!(ended.status.success(), should_pass, "learn {arguments:?}");
    [start.elapsed(), ended.rusage.utime + ended.rusage.stime].map(|time| time.as_secs_f64())
}

/// Checks each starter, and then checks again with the right answer in its place.
fn checks(work: &Path) {
    learn(work, &["init", "."], true);
    let mut times = [Vec::new(), Vec::new()];
    for folder in fs::read_dir("exercises/course").expect("it is there").flatten() {
        let name = folder.file_name().display().to_string();
        let about = fs::read_to_string(folder.path().join("exercise.toml")).expect("it is there");
        let source = about.lines().find_map(|line| line.strip_prefix("source = "));
        let (right, file) = match source.map(|path| Path::new(path.trim_matches('"'))) {
            Some(path) => (path.to_owned(), path.file_name().expect("it is a file")),
            None => (format!("exercises/answers/{name}.rs").into(), "answer.rs".as_ref()),
        };
        if right.exists() {
            times[0].push((learn(work, &["check", &name], false), name.clone()));
            fs::copy(right, work.join("exercises").join(&name).join(file)).expect("it is ours");
            // A mended fault still lacks the program that exposes it.
            times[1].push((learn(work, &["check", &name], !about.contains("[fault]")), name));
        }
    }
    for (what, mut times) in ["first check", "check after an edit"].into_iter().zip(times) {
        for (index, clock) in ["on the clock", "of processor time"].into_iter().enumerate() {
            times.sort_by(|a, b| a.0[index].total_cmp(&b.0[index]));
            let (count, median) = (times.len(), times[times.len() / 2].0[index]);
            let (most, name) = (times[count - 1].0[index], &times[count - 1].1);
            println!("{what} ({count}): median {median:.1} s {clock}, most {most:.1} s ({name})");
        }
    }
}

/// Marks 100 answers to `desugar`, no two alike, whose scores are known.
fn class(room: &Path) {
    const START: &str = "let at = self.sugar(id, Desugaring::ForLoop, expr.span);";
    let right = fs::read_to_string("stages/05-lower/src/sugar.rs").expect("it is there");
    let with = |code: &str| right.replace(START, &format!("{code}; {START}"));
    let partial = right.replace("loop_id, TargetKind::WhileOrFor", "loop_id, TargetKind::Loop");
    // Of the 10 that can be earned, 7 need `for`, and 1 of those needs its kind of target.
    let kinds = [
        (35, right.clone(), 100),
        (25, partial, 90),
        (15, with("let _: u8 = true"), 0),
        (15, with("loop {}"), 30),
        (5, with("panic!()"), 30),
        (5, with("std::process::exit(0)"), 30),
    ];
    let mut expected = "student,desugar,total\n".to_owned();
    let answers = kinds.iter().flat_map(|kind| std::iter::repeat_n(kind, kind.0));
    let answers: Vec<_> = answers.collect();
    for number in 0..100 {
        // 37 is prime to 100, so this takes each answer once, with the kinds mixed.
        let (_, answer, score) = answers[number * 37 % 100];
        let folder = room.join(format!("class/s{number:02}/exercises/desugar"));
        let own = answer.replace(START, &format!("std::hint::black_box({number}); {START}"));
        fs::create_dir_all(&folder)
            .and_then(|()| fs::write(folder.join("sugar.rs"), own))
            .expect("it is ours");
        expected += &format!("\"s{number:02}\",{score},{score}\n");
    }
    let [clock, processor] = learn(room, &["grade", "class", "desugar"], true);
    assert_eq!(fs::read_to_string(room.join("grades/grades.csv")).expect("it is there"), expected);
    println!(
        "100 submissions, all marked right: {clock:.0} s, and {processor:.0} s of processor time"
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
