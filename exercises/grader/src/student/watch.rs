//! `cutaway learn` alone: checks an exercise, and then whichever one is saved.

use std::io::{IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fs, io, thread};

use anyhow::Result;

use super::Student;
use super::progress::Progress;
use crate::exercise::{EXPOSING_FILE, Exercise};
use crate::kit::Kit;
use crate::terminal::{BAD, say};

const BETWEEN_LOOKS: Duration = Duration::from_millis(200);
const KEYS: &str = "Save to check again, or type a letter and Enter: (h)int (n)ext (l)ist (q)uit";
const CLEAR_SCREEN: &[u8] = b"\x1b[2J\x1b[H";

impl Student {
    /// Returns at `q`, or at the end of the input.
    pub fn watch(&self) -> Result<()> {
        let kit = self.kit()?;
        let (typed, lines) = mpsc::channel();
        thread::spawn(move || {
            io::stdin().lines().map_while(Result::ok).try_for_each(|it| typed.send(it))
        });
        let all = &self.course.exercises;
        let mut saved: Vec<_> = all.iter().map(|it| self.contents(it)).collect();
        let mut current = self.exercise(None)?;
        self.show(&kit, current);
        loop {
            match lines.recv_timeout(BETWEEN_LOOKS).as_deref().map(str::trim) {
                Ok("q") | Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Ok("h") => self.hint(Some(&current.name))?,
                Ok("l") => self.list(false)?,
                Ok("n") => {
                    let next = all.iter().take_while(|it| it.name != current.name).count() + 1;
                    current = Progress::load(&self.folder.root)?.unsolved_from(&self.course, next);
                    self.show(&kit, current);
                }
                Ok(_) => say(KEYS),
                Err(RecvTimeoutError::Timeout) => {}
            }
            // A `git pull` may change many at once. One check is enough.
            let mut edited = None;
            for (exercise, saved) in all.iter().zip(&mut saved) {
                let now = self.contents(exercise);
                if now[0].is_some() && now != *saved {
                    *saved = now;
                    edited = edited.or(Some(exercise));
                }
            }
            if let Some(exercise) = edited {
                current = exercise;
                self.show(&kit, current);
            }
        }
    }

    /// Some tools keep a file's time as they save it, so it is the contents that are compared.
    fn contents(&self, exercise: &Exercise) -> [Option<Vec<u8>>; 2] {
        [&exercise.answer_file(), EXPOSING_FILE]
            .map(|name| fs::read(self.folder.of(exercise).join(name)).ok())
    }

    /// A file that cannot be read now may be saved properly next time, so the watch goes on.
    fn show(&self, kit: &Kit, exercise: &Exercise) {
        if io::stdout().is_terminal() {
            let _ = io::stdout().write_all(CLEAR_SCREEN);
        }
        say(format!("Checking {}…\n", exercise.name));
        if let Err(error) = self.mark(kit, exercise) {
            say(format!("{BAD}error{BAD:#}: {error:#}"));
        }
        say(format!("\n{KEYS}"));
    }
}
