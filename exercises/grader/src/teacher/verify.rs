//! Proves that an exercise's marks mean something: the starter gets 0, the right answer 100, and
//! each known wrong answer less.

use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use super::Teacher;
use crate::errors::Unavailable;
use crate::exercise::{Exercise, Kind};
use crate::files;
use crate::kit::Kit;
use crate::mark::{Answer, Mark, Marker, Pace};
use crate::starter::{self, Edit};
use crate::terminal::{BAD, GOOD, harmless, say};

/// How many lines a `write` exercise may take out.
const LINES_CUT: std::ops::RangeInclusive<usize> = 20..=150;

impl Teacher {
    /// Says whether all of them are sound.
    pub fn verify(&self, names: &[String], one_per_stage: bool) -> Result<bool> {
        let mut chosen = self.course.choose(names)?;
        if one_per_stage {
            chosen = one_of_each_chapter(&chosen);
        }
        let stranded = if names.is_empty() { &self.course.stranded[..] } else { &[] };
        for (exercise, why) in stranded {
            tell_of_failure(exercise, &why.to_string());
        }

        let kit = self.kit()?;
        let each = chosen.par_iter().with_max_len(1);
        let sound = self.pool.install(|| each.filter(|it| self.verify_and_tell(&kit, it)).count());
        let all = chosen.len() + stranded.len();
        say(format!("{sound} of {all} exercises are sound"));
        Ok(sound == all)
    }

    fn verify_and_tell(&self, kit: &Kit, exercise: &Exercise) -> bool {
        let start = Instant::now();
        let outcome = self.verify_one(kit, exercise);
        match &outcome {
            Ok(scores) => {
                let name = &exercise.name;
                say(format!("{GOOD}ok{GOOD:#}    {name:24}{scores} ({:.0?})", start.elapsed()));
            }
            Err(error) => tell_of_failure(exercise, &format!("{error:#}")),
        }
        outcome.is_ok()
    }

    /// Gives the scores that it found.
    fn verify_one(&self, kit: &Kit, exercise: &Exercise) -> Result<String> {
        files::read(&exercise.folder.join("statement.md"))?;
        let (right, wrong) = self.course.answers(exercise)?;
        ensure!(!wrong.is_empty(), "it has no known wrong answer");
        if exercise.kind == Kind::Write {
            let lines = starter::lines_cut(&right, &exercise.hole)?;
            ensure!(LINES_CUT.contains(&lines), "it takes out {lines} lines, not {LINES_CUT:?}");
        }

        let work = tempfile::Builder::new().prefix("cutaway-verify-").tempdir()?;
        let marker = Marker { kit, exercise, work: work.path(), pace: Pace::OneByOne };
        let best = check_right_answer(&marker, &right)?;
        check_starter(&marker)?;
        let mut scores = Vec::new();
        for mistake in &wrong {
            scores.push(check_wrong_answer(&marker, &right, mistake)?.to_string());
        }
        Ok(format!("starter 0, right {best}, wrong {}", scores.join(" ")))
    }
}

/// It takes one with code to build, where the chapter has any.
fn one_of_each_chapter<'a>(exercises: &[&'a Exercise]) -> Vec<&'a Exercise> {
    let mut chosen = Vec::new();
    for chapter in exercises.chunk_by(|a, b| a.chapter == b.chapter) {
        let with_code = chapter.iter().find(|exercise| exercise.kind != Kind::Predict);
        chosen.push(*with_code.unwrap_or(&chapter[0]));
    }
    chosen
}

fn tell_of_failure(exercise: &Exercise, why: &str) {
    say(format!("{BAD}FAIL{BAD:#}  {:24}{}", exercise.name, harmless(why)));
}

/// The right answer must pass every case.
fn check_right_answer(marker: &Marker, right: &str) -> Result<u32> {
    let mark = mark_attempt(marker, right.to_owned()).context("the right answer")?;
    let mut failures = Vec::new();
    for verdict in &mark.cases {
        if let Some(mismatch) = &verdict.mismatch {
            failures.push(format!("`{}`\n{mismatch}", verdict.name));
        }
    }
    ensure!(failures.is_empty(), "the right answer fails {}", failures.join("\nand "));
    Ok(mark.score)
}

/// The starter must pass the guards and nothing else, and so score 0.
pub(super) fn check_starter(marker: &Marker) -> Result<()> {
    let exercise = marker.exercise;
    let mark = marker.mark(&Answer::of_course(exercise, exercise.starter.clone(), ""))?;
    if let Some(errors) = &mark.problem {
        bail!(Unavailable::broken_starter(exercise, errors));
    }

    let mut misfits = Vec::new();
    for verdict in &mark.cases {
        let name = &verdict.name;
        match &verdict.mismatch {
            None if !verdict.guard => {
                misfits.push(format!("passes `{name}`, which therefore needs `guard = true`"));
            }
            Some(mismatch) if verdict.guard => {
                misfits.push(format!("fails the guard `{name}`: {}", mismatch.actual));
            }
            None | Some(_) => {}
        }
    }
    ensure!(misfits.is_empty(), "the starter {}", misfits.join("\nand "));
    Ok(())
}

/// Some case must catch the mistake.
fn check_wrong_answer(marker: &Marker, right: &str, mistake: &Edit) -> Result<u32> {
    let which = || format!("the wrong answer \"{}\"", mistake.why);
    let text = mistake.apply(right).with_context(which)?;
    let score = mark_attempt(marker, text).with_context(which)?.score;
    ensure!(score < 100, "{} scores 100", which());
    Ok(score)
}

/// Marks `text` as a student's, who in a `bug` exercise has exposed the fault.
fn mark_attempt(marker: &Marker, text: String) -> Result<Mark> {
    // What the fault breaks, exposes it.
    let exposing = marker.exercise.cases.iter().find(|case| !case.guard && case.flags.is_empty());
    let exposing = exposing.map_or("", |case| &case.program);

    let mark = marker.mark(&Answer::of_course(marker.exercise, text, exposing))?;
    // An answer that does not even compile shows nothing about the cases.
    if let Some(problem) = mark.problem {
        bail!(problem);
    }
    Ok(mark)
}
