//! `cutaway learn` alone: checks an exercise, and then whichever one is saved.

use std::collections::BTreeMap;
use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{fs, io, thread};

use anyhow::Result;

use super::Student;
use crate::exercise::{EXPOSING_FILE, Exercise};
use crate::files;
use crate::kit::Kit;
use crate::origin::Origin;
use crate::terminal::{BAD, harmless, say};

const BETWEEN_LOOKS: Duration = Duration::from_millis(200);
const KEYS: &str = "Save to check again, or type a letter and Enter: (h)int (n)ext (l)ist (q)uit";
const CLEAR_SCREEN: &[u8] = b"\x1b[2J\x1b[H";

/// What is in each file that a student edits for one exercise, by its path.
///
/// Some tools keep a file's time as they save it, so it is the contents that are compared.
type Saved = BTreeMap<PathBuf, Vec<u8>>;

impl Student {
    /// Returns at `q`, or at the end of the input.
    pub fn watch(&self) -> Result<()> {
        let mut current = self.exercise(None)?;
        let kit = self.kit()?;
        let typed = lines_typed();
        let mut saved: Vec<Saved> = self.course.exercises.iter().map(|it| self.saved(it)).collect();

        self.show(&kit, current);
        loop {
            match typed.recv_timeout(BETWEEN_LOOKS).as_deref().map(str::trim) {
                Ok("q") | Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Ok("h") => self.hint(Some(&current.name))?,
                Ok("l") => self.list(false)?,
                Ok("n") => {
                    current = self.unsolved_after(current)?;
                    self.show(&kit, current);
                }
                Ok(_) => say(KEYS),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Some(edited) = self.first_edited(&mut saved) {
                current = edited;
                self.show(&kit, current);
            }
        }
    }

    fn unsolved_after(&self, current: &Exercise) -> Result<&Exercise> {
        let before = self.course.exercises.iter().take_while(|it| it.name != current.name);
        Ok(self.progress()?.unsolved_from(&self.course, before.count() + 1))
    }

    /// Brings `saved` up to date. A `git pull` may change many at once, and one check is enough.
    fn first_edited(&self, saved: &mut [Saved]) -> Option<&Exercise> {
        let mut first = None;
        for (exercise, before) in self.course.exercises.iter().zip(saved) {
            let now = self.saved(exercise);
            // An editor may remove a file just before it writes the new one.
            if now.len() >= before.len() && now != *before {
                *before = now;
                first = first.or(Some(exercise));
            }
        }
        first
    }

    fn saved(&self, exercise: &Exercise) -> Saved {
        let directory = self.folder.of(exercise);
        let origin = Origin::find(exercise, &directory, |name| files::read(&directory.join(name)));
        let file = origin.map_or(exercise.answer_file(), |origin| origin.file);

        let mut saved = Saved::new();
        for path in [directory.join(file), directory.join(EXPOSING_FILE)] {
            if let Ok(contents) = fs::read(&path) {
                saved.insert(path, contents);
            }
        }
        saved
    }

    /// A file that cannot be read now may be saved properly next time, so the watch goes on.
    fn show(&self, kit: &Kit, exercise: &Exercise) {
        if io::stdout().is_terminal() {
            let _ = io::stdout().write_all(CLEAR_SCREEN);
        }
        say(format!("Checking {}…\n", exercise.name));
        if let Err(error) = self.mark(kit, exercise) {
            say(format!("{BAD}error{BAD:#}: {}", harmless(&format!("{error:#}"))));
        }
        say(format!("\n{KEYS}"));
    }
}

/// Another thread reads them, so that the files can be looked at while nothing is typed.
fn lines_typed() -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        for line in io::stdin().lines().map_while(Result::ok) {
            if sender.send(line).is_err() {
                return;
            }
        }
    });
    receiver
}
