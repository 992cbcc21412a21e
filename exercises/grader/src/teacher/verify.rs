//! Proves that an exercise's marks mean something: the starter gets 0, the right answer 100, and
//! each known wrong answer less.

use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use super::Teacher;
use crate::exercise::{Exercise, Kind};
use crate::kit::Kit;
use crate::mark::{Answer, Mark, Marker};
use crate::terminal::{BAD, GOOD, harmless, say};
use crate::{files, parallel, starter};

/// How many lines a `write` exercise may take out.
const LINES_CUT: std::ops::RangeInclusive<usize> = 20..=150;

impl Teacher {
    /// Says whether all of them are sound.
    pub fn verify(&self, names: &[String], one_per_stage: bool) -> Result<bool> {
        let mut chosen = self.course.choose(names)?;
        if one_per_stage {
            let chapters = chosen.chunk_by(|a, b| a.chapter == b.chapter);
            let with_code =
                chapters.map(|all| all.iter().find(|it| it.kind != Kind::Predict).or(all.first()));
            chosen = with_code.flatten().copied().collect();
        }
        let kit = self.kit()?;
        let sound = parallel::map(&chosen, self.threads, |exercise, _| {
            let (start, name) = (Instant::now(), &exercise.name);
            let outcome = self.verify_one(&kit, exercise);
            match &outcome {
                Ok(scores) => {
                    say(format!("{GOOD}ok{GOOD:#}    {name:24}{scores} ({:.0?})", start.elapsed()));
                }
                Err(error) => {
                    say(format!("{BAD}FAIL{BAD:#}  {name:24}{}", harmless(&format!("{error:#}"))))
                }
            }
            Ok(outcome.is_ok())
        })?;
        let count = sound.iter().filter(|&&is_sound| is_sound).count();
        say(format!("{count} of {} exercises are sound", chosen.len()));
        Ok(count == chosen.len())
    }

    fn verify_one(&self, kit: &Kit, exercise: &Exercise) -> Result<String> {
        files::read(&exercise.folder.join("statement.md"))?;
        let (right, wrong) = self.course.answers(exercise, &kit.root)?;
        ensure!(!wrong.is_empty(), "it has no known wrong answer");
        if exercise.kind == Kind::Write {
            let lines = starter::lines_cut(&right, &exercise.hole)?;
            ensure!(LINES_CUT.contains(&lines), "it takes out {lines} lines, not {LINES_CUT:?}");
        }
        let work = tempfile::Builder::new().prefix("cutaway-verify-").tempdir()?;
        let marker = Marker { kit, exercise, work: work.path(), threads: 1 };
        // What the fault breaks, exposes it.
        let exposing = exercise.cases.iter().find(|case| !case.guard && case.flags.is_empty());
        let exposing = exposing.map(|case| case.program.clone()).unwrap_or_default();
        let mark = |text| marker.mark(&Answer { text, exposing_program: exposing.clone() });

        let reference = compiled(mark(right.clone())?).context("the right answer")?;
        let failures = reference.cases.iter().filter_map(|it| {
            let mismatch = it.mismatch.as_ref()?;
            Some(format!(
                "`{}`\nexpected: {}\nactual: {}",
                it.name, mismatch.expected, mismatch.actual
            ))
        });
        let failures: Vec<String> = failures.collect();
        ensure!(failures.is_empty(), "the right answer fails {}", failures.join("\nand "));
        check_starter(&marker)?;
        let mut scores = Vec::new();
        for edit in wrong {
            let context = || format!("the wrong answer \"{}\"", edit.why);
            let score =
                edit.apply(&right).and_then(mark).and_then(compiled).with_context(context)?.score;
            ensure!(score < 100, "{} scores 100", context());
            scores.push(score.to_string());
        }
        Ok(format!("starter 0, right {}, wrong {}", reference.score, scores.join(" ")))
    }
}

/// The starter must pass the guards and nothing else, and so score 0.
pub(super) fn check_starter(marker: &Marker) -> Result<()> {
    let text = marker.exercise.starter(&marker.kit.root)?;
    let mark =
        compiled(marker.mark(&Answer { text, ..Answer::default() })?).context("the starter")?;
    let misfits =
        mark.cases.iter().filter(|it| it.guard != it.passed()).map(|it| match &it.mismatch {
            None => format!("passes `{}`, which therefore needs `guard = true`", it.name),
            Some(mismatch) => format!("fails the guard `{}`: {}", it.name, mismatch.actual),
        });
    let misfits: Vec<String> = misfits.collect();
    ensure!(misfits.is_empty(), "the starter {}", misfits.join("\nand "));
    Ok(())
}

/// A wrong answer that does not even compile shows nothing about the cases.
fn compiled(mark: Mark) -> Result<Mark> {
    match mark.problem {
        Some(problem) => bail!(problem),
        None => Ok(mark),
    }
}
