//! Runs cutaway and rustc in turn on the same files, and prints the ratios of their medians.
//!
//! `cargo bench -- WORD` runs only the rows with that word in them.

mod back_ends;
mod generate;
mod growth;
mod running;
mod shapes;
mod viewer;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use wait4::Wait4;

const CUTAWAY: &str = env!("CARGO_BIN_EXE_cutaway");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

const CHECK: &[&str] = &["--emit=metadata"];
const DEBUG: &[&str] = &[];
const OPTIMIZED: &[&str] = &["-O"];

/// A row is repeated until it has taken this long, and at least five times.
const TIME_FOR_A_ROW: Duration = Duration::from_secs(3);

fn main() {
    let filter = env::args().skip(1).find(|it| !it.starts_with('-')).unwrap_or_default();
    let bench = Bench { filter };
    heading(["cutaway", "rustc"]);
    // The first compile builds the library.
    let hello = written("hello", "fn main() { println!(\"hello\"); }");
    measure(compile(CUTAWAY, &hello, DEBUG));

    let applications =
        ["json", "graphs", "lisp"].map(|it| format!("tests/programs/applications/{it}.rs").into());
    for program in [hello].iter().chain(&applications) {
        bench.compiles(program, &[("check", CHECK), ("debug", DEBUG), ("-O", OPTIMIZED)]);
    }
    bench.row("first frame, json", || {
        [first_frame(&applications[0]), compile("rustc", &applications[0], CHECK)]
    });
    for (name, source) in [
        ("lines_1000", generate::varied(1_000)),
        ("lines_10000", generate::varied(10_000)),
        ("lines_100000", generate::varied(100_000)),
        ("statements_500", generate::long_function(500)),
        ("statements_5000", generate::long_function(5_000)),
        ("arms_200", generate::long_match(200)),
        ("arms_2000", generate::long_match(2_000)),
    ] {
        bench.compiles(&written(name, &source), &[("check", CHECK), ("debug", DEBUG)]);
    }

    running::compare(&bench);

    if cfg!(feature = "cranelift") {
        back_ends::compare(&bench, &applications);
    }

    growth::measure(&bench);

    // Last, since a child's peak memory starts at this process's, and the viewer runs in it.
    if "key press".contains(&bench.filter) {
        viewer::key_presses(
            [100, 10_000].map(|lines| written(&format!("keys_{lines}"), &generate::varied(lines))),
        );
    }
}

fn heading([ours, theirs]: [&str; 2]) {
    println!("{:36} {ours:>9} {theirs:>9} {:>6} {ours:>9} {:>7}", "", "time", "memory");
}

struct Bench {
    filter: String,
}

impl Bench {
    fn compiles(&self, program: &Path, ways: &[(&str, &[&str])]) {
        for (way, flags) in ways {
            let commands = || [CUTAWAY, "rustc"].map(|compiler| compile(compiler, program, flags));
            self.row(&format!("{way}, {}", program.file_stem().unwrap().display()), commands);
        }
    }

    /// `commands` gives ours and then theirs. Returns the ratio of their times.
    fn row(&self, name: &str, commands: impl Fn() -> [Command; 2]) -> Option<f64> {
        if !name.contains(&self.filter) {
            return None;
        }
        let (start, mut rounds) = (Instant::now(), Vec::new());
        while rounds.len() < 5 || start.elapsed() < TIME_FOR_A_ROW {
            rounds.push(commands().map(measure));
        }
        let [[ours, our_memory], [theirs, their_memory]] = [0, 1].map(|side| {
            [0, 1]
                .map(|quantity| median(rounds.iter().map(|round| round[side][quantity]).collect()))
        });
        let (time, memory) = (ours / theirs, our_memory / their_memory);
        println!(
            "{name:36} {ours:6.0} ms {theirs:6.0} ms {time:6.2} {our_memory:6.0} MB {memory:7.2}"
        );
        Some(time)
    }
}

fn written(name: &str, source: &str) -> PathBuf {
    let path = Path::new(SCRATCH).join(name).with_extension("rs");
    fs::write(&path, source).unwrap();
    path
}

fn output_of(compiler: &str) -> PathBuf {
    Path::new(SCRATCH).join(if compiler == CUTAWAY { "ours" } else { "theirs" })
}

fn compile(compiler: &str, program: &Path, flags: &[&str]) -> Command {
    let mut command = Command::new(compiler);
    command
        .arg(program)
        .args(["--edition=2024", "-Awarnings"])
        .args(flags)
        .arg("-o")
        .arg(output_of(compiler));
    command
}

/// `export` draws the screen that `view` opens with.
fn first_frame(program: &Path) -> Command {
    let mut command = Command::new(CUTAWAY);
    command.arg("export").arg(program).arg("-o").arg(Path::new(SCRATCH).join("frame.txt"));
    command
}

/// The time in milliseconds, and the most memory held, in megabytes.
fn measure(mut command: Command) -> [f64; 2] {
    let start = Instant::now();
    let mut child = command.env("XDG_CACHE_HOME", SCRATCH).stdout(Stdio::null()).spawn().unwrap();
    let usage = child.wait4().unwrap();
    assert!(usage.status.success(), "{command:?} failed");
    [start.elapsed().as_secs_f64() * 1e3, usage.rusage.maxrss as f64 / 1e6]
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
