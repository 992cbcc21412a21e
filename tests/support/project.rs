//! A scratch directory in which a test writes files and runs commands, as a user would.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

/// A directory that holds `app.rs`.
pub struct Project(TempDir);

impl Project {
    pub fn new(source: &str) -> Project {
        let project = Project(tempfile::tempdir().expect("a temporary directory"));
        project.write("app.rs", source);
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Replaces a file in one step, as an editor does.
    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path("unsaved"), text).expect("it is writable");
        fs::create_dir_all(self.path(name).parent().expect("it is inside"))
            .expect("it is writable");
        fs::rename(self.path("unsaved"), self.path(name)).expect("it is writable");
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).expect("the file exists")
    }

    /// A command line whose words are separated by spaces.
    pub fn command(&self, line: &str) -> Command {
        let (program, arguments) = line.split_once(' ').unwrap_or((line, ""));
        let mut command = Command::new(match program {
            "cutaway" => env!("CARGO_BIN_EXE_cutaway").into(),
            _ if program.starts_with("./") => self.path(program),
            _ => program.into(),
        });
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        // A package that is opened has its own `target`, whatever that of these tests is.
        command.env_remove("CARGO_TARGET_DIR");
        command.current_dir(&self.0).args(arguments.split_whitespace());
        command
    }

    pub fn output(&self, line: &str) -> Output {
        self.command(line).output().expect("the command starts")
    }

    /// Gives stdout and then stderr, of a command that must end with this status.
    #[track_caller]
    pub fn ends_with(&self, status: i32, line: &str) -> String {
        let output = self.output(line);
        assert_eq!(output.status.code(), Some(status), "{}", text_of(&output));
        text_of(&output)
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        self.ends_with(0, line)
    }
}

pub fn text_of(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

/// Each of `pieces` is in `text`, after the one before.
#[track_caller]
pub fn has_in_order(text: &str, pieces: &[&str]) {
    let mut rest = text;
    for piece in pieces {
        rest = rest.split_once(piece).unwrap_or_else(|| panic!("no `{piece}` in:\n{text}")).1;
    }
}

#[track_caller]
pub fn lacks(text: &str, piece: &str) {
    assert!(!text.contains(piece), "`{piece}` in:\n{text}");
}
