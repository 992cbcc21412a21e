//! The back half of the compiler, through the `cutaway` command.

mod caches;
mod code;
mod debugger;
mod edits;
mod linking;
mod profiles;
mod queries;
mod units;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

/// Three modules, a generic function and an `#[inline]` one. It prints `9 12`.
const SHAPES: &str = "\
mod small {
    #[inline]
    pub fn double(n: u32) -> u32 { n * 2 }
    pub fn same<T>(value: T) -> T { value }
}
mod square {
    pub fn area(side: u32) -> u32 { crate::small::double(side * side) / 2 }
    pub fn around(side: u32) -> u32 { side * 4 }
}
fn main() {
    let side = small::same(small::double(1) + 1);
    println!(\"{} {}\", square::area(side), square::around(side));
}
";

/// A directory that holds `app.rs`.
struct Project(TempDir);

impl Project {
    fn new(source: &str) -> Project {
        let project = Project(tempfile::tempdir().expect("a temporary directory"));
        project.write("app.rs", source);
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Replaces a file in one step, as an editor does.
    fn write(&self, name: &str, text: &str) {
        fs::write(self.path("unsaved"), text).expect("it is writable");
        fs::rename(self.path("unsaved"), self.path(name)).expect("it is writable");
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).expect("the file exists")
    }

    fn files_in(&self, directory: &str) -> Vec<PathBuf> {
        let entries = self.path(directory).read_dir().expect("the directory exists");
        entries.map(|entry| entry.expect("it is readable").path()).collect()
    }

    /// A command line whose words are separated by spaces.
    fn command(&self, line: &str) -> Command {
        let (program, arguments) = line.split_once(' ').unwrap_or((line, ""));
        let mut command = Command::new(match program {
            "cutaway" => env!("CARGO_BIN_EXE_cutaway").into(),
            _ if program.starts_with("./") => self.path(program),
            _ => program.into(),
        });
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.current_dir(&self.0).args(arguments.split_whitespace());
        command
    }

    fn output(&self, line: &str) -> Output {
        self.command(line).output().expect("the command starts")
    }

    /// Gives stdout and then stderr, of a command that must end with this status.
    #[track_caller]
    fn ends_with(&self, status: i32, line: &str) -> String {
        let output = self.output(line);
        assert_eq!(output.status.code(), Some(status), "{}", text_of(&output));
        text_of(&output)
    }

    #[track_caller]
    fn run(&self, line: &str) -> String {
        self.ends_with(0, line)
    }

    /// Builds with `flags`, and gives the units that the back end was handed.
    #[track_caller]
    fn compiled_units(&self, flags: &str) -> Vec<String> {
        self.run(&format!("cutaway app.rs --timings {flags}"));
        let trace: serde_json::Value =
            serde_json::from_slice(&self.read("app.trace.json")).unwrap();
        let names = trace["traceEvents"].as_array().unwrap().iter().map(|event| &event["name"]);
        names.filter_map(|name| Some(name.as_str()?.strip_prefix("unit ")?.to_owned())).collect()
    }
}

fn text_of(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

/// Each of `pieces` is in `text`, after the one before.
#[track_caller]
fn has_in_order(text: &str, pieces: &[&str]) {
    let mut rest = text;
    for piece in pieces {
        rest = rest.split_once(piece).unwrap_or_else(|| panic!("no `{piece}` in:\n{text}")).1;
    }
}

#[track_caller]
fn lacks(text: &str, piece: &str) {
    assert!(!text.contains(piece), "`{piece}` in:\n{text}");
}
