//! Marks one answer to one exercise.
//!
//! ```text
//! score = (the weights of the cases passed − those of the guards broken) / all that can be earned
//! ```
//!
//! A *guard* is a case that the starter passes. If it earned marks, so would doing nothing.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::case::Case;
use crate::exercise::{Build, Exercise, Kind};
use crate::judge::{Mismatch, Trial};
use crate::kit::{Compiled, Kit};

/// In a `bug` exercise, the name of the verdict on the student's own program. It is worth half.
pub const EXPOSING_CASE: &str = "exposes the fault";

/// What a student hands in.
#[derive(Debug)]
pub struct Answer {
    /// The name of the file, by which errors and panics are to call it.
    pub file: String,
    pub text: String,
    pub exposing_program: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// Out of 100, rounded down.
    pub score: u32,
    /// If this is there, the score is no judgement of the student's work.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unmarked: Option<Unmarked>,
    /// Why no case could be tried.
    pub problem: Option<String>,
    pub cases: Vec<Verdict>,
}

/// Why a piece of work could not be marked, where the student is not to blame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unmarked {
    /// It was written for another cutaway, and has not been made to fit this one.
    Outdated,
    /// The exercise itself cannot be built with this cutaway.
    Unavailable,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub name: String,
    pub weight: u32,
    pub guard: bool,
    pub hidden: bool,
    pub mismatch: Option<Mismatch>,
}

impl Answer {
    /// One of the course's own versions of the file.
    pub fn of_course(exercise: &Exercise, text: String, exposing_program: &str) -> Answer {
        Answer { file: exercise.answer_file(), text, exposing_program: exposing_program.to_owned() }
    }
}

impl Mark {
    pub fn nothing(problem: String) -> Mark {
        Mark { score: 0, unmarked: None, problem: Some(problem), cases: Vec::new() }
    }

    pub fn unmarked(status: Unmarked, why: String) -> Mark {
        Mark { unmarked: Some(status), ..Mark::nothing(why) }
    }

    /// The score, or the word that stands in its place.
    pub fn summary(&self) -> String {
        match self.unmarked {
            None => self.score.to_string(),
            Some(Unmarked::Outdated) => "outdated".to_owned(),
            Some(Unmarked::Unavailable) => "unavailable".to_owned(),
        }
    }

    /// `most` is all that can be earned.
    fn of(cases: Vec<Verdict>, problem: Option<String>, most: u32) -> Mark {
        let earning = cases.iter().filter(|case| !case.guard && case.passed());
        let earned: u32 = earning.map(|case| case.weight).sum();
        let broken = cases.iter().filter(|case| case.guard && !case.passed());
        let lost: u32 = broken.map(|case| case.weight).sum();
        Mark { score: earned.saturating_sub(lost) * 100 / most, unmarked: None, problem, cases }
    }
}

impl Verdict {
    fn of(case: &Case, mismatch: Option<Mismatch>) -> Verdict {
        let Case { name, weight, guard, hidden, .. } = case.clone();
        Verdict { name, weight: weight.into(), guard, hidden, mismatch }
    }

    pub fn passed(&self) -> bool {
        self.mismatch.is_none()
    }
}

pub struct Marker<'a> {
    pub kit: &'a Kit,
    pub exercise: &'a Exercise,
    /// Where to build. No other marker may be using it.
    pub work: &'a Path,
    pub pace: Pace,
}

/// How the cases of one answer are tried.
#[derive(Clone, Copy)]
pub enum Pace {
    /// On all the threads of the pool, for someone who waits for this one mark.
    Together,
    /// On this thread, which the pool then cannot lend to another answer halfway through.
    OneByOne,
}

impl Marker<'_> {
    pub fn mark(&self, answer: &Answer) -> Result<Mark> {
        match self.exercise.kind {
            Kind::Predict => self.mark_predictions(&answer.text),
            Kind::Bug => self.mark_mending(answer),
            Kind::Write | Kind::Extend => {
                self.mark_compiler(answer, self.compile(answer)?, Vec::new())
            }
        }
    }

    fn compile(&self, answer: &Answer) -> Result<Compiled> {
        self.kit.compile(self.exercise, &answer.file, &answer.text, self.work)
    }

    /// All that the exercise's cases can earn.
    fn weight_of_cases(&self) -> u32 {
        let earning = self.exercise.cases.iter().filter(|case| !case.guard);
        earning.map(|case| u32::from(case.weight)).sum()
    }

    /// Adds a verdict on each case to `verdicts`, which hold whatever else there is to earn.
    fn mark_compiler(
        &self,
        answer: &Answer,
        compiled: Compiled,
        mut verdicts: Vec<Verdict>,
    ) -> Result<Mark> {
        let most = self.weight_of_cases() + verdicts.iter().map(|it| it.weight).sum::<u32>();
        match compiled {
            Ok(compiler) => {
                verdicts.extend(self.each_case(|trial, _| trial.judge(&compiler))?);
                Ok(Mark::of(verdicts, None, most))
            }
            Err(errors) => {
                let problem =
                    format!("`{}` does not compile\n\n{}", answer.file, errors.trim_end());
                Ok(Mark::of(verdicts, Some(problem), most))
            }
        }
    }

    /// Exposing the fault is worth as much as all the cases, which show that it is mended.
    fn mark_mending(&self, answer: &Answer) -> Result<Mark> {
        let faulty = self.kit.compile_once(self.exercise, &self.exercise.starter)?;
        let exposing = Verdict {
            name: EXPOSING_CASE.to_owned(),
            weight: self.weight_of_cases(),
            guard: false,
            hidden: false,
            mismatch: self.expose(&faulty, &answer.exposing_program)?,
        };

        let is_untouched = answer.text == self.exercise.starter;
        let compiled = if is_untouched { Ok(faulty) } else { self.compile(answer)? };
        self.mark_compiler(answer, compiled, vec![exposing])
    }

    fn each_case(
        &self,
        judge: impl Fn(&Trial, &Case) -> Result<Option<Mismatch>> + Sync,
    ) -> Result<Vec<Verdict>> {
        let verdict = |case: &Case| {
            let trial = Trial::new(self.kit, self.exercise, case)?;
            Ok(Verdict::of(case, judge(&trial, case)?))
        };
        match self.pace {
            Pace::Together => self.exercise.cases.par_iter().map(verdict).collect(),
            Pace::OneByOne => self.exercise.cases.iter().map(verdict).collect(),
        }
    }

    fn mark_predictions(&self, sheet: &str) -> Result<Mark> {
        let sheet: toml::Table = match sheet.parse() {
            Ok(sheet) => sheet,
            Err(cause) => return Ok(Mark::nothing(format!("cannot read the answers: {cause}"))),
        };
        let verdicts = self.each_case(|trial, case| judge_prediction(trial, case, &sheet))?;
        Ok(Mark::of(verdicts, None, self.weight_of_cases()))
    }

    /// A program exposes the fault if the right compiler and the faulty one disagree about it.
    fn expose(&self, faulty: &Path, program: &str) -> Result<Option<Mismatch>> {
        let Marker { kit, exercise, .. } = *self;
        let right = match exercise.build() {
            Build::Unit => kit.compile_once(exercise, exercise.shipped_text())?,
            Build::Stage | Build::File => kit.shipped(),
        };
        let case = Case { program: program.to_owned(), ..Case::default() };
        let trial = Trial::new(kit, exercise, &case)?;

        let actual = match (trial.behaviour(&right)?, trial.behaviour(faulty)?) {
            (Err(breakdown), _) => format!("the right compiler cannot manage it:\n{breakdown}"),
            (Ok(first), Ok(second)) if first.is_empty() && second.is_empty() => {
                "under both, it prints nothing".to_owned()
            }
            (Ok(first), Ok(second)) if first == second => format!("both give:\n{first}"),
            // A program that prints the time would tell any two compilers apart.
            (first, _) if first != trial.behaviour(&right)? => {
                "it gives something else each time it runs".to_owned()
            }
            _ => return Ok(None),
        };
        let expected = "the faulty compiler and the right one disagree".to_owned();
        Ok(Some(Mismatch { expected, actual }))
    }
}

/// A wrong prediction is not told the right one.
fn judge_prediction(trial: &Trial, case: &Case, sheet: &toml::Table) -> Result<Option<Mismatch>> {
    let question = case.question.as_ref().expect("the exercise has been checked");
    let given = match sheet.get(&case.name) {
        Some(toml::Value::String(text)) => text.clone(),
        // `shift = 8` will do for `shift = "8"`.
        Some(other) => other.to_string(),
        None => String::new(),
    };

    let actual = if words(&given).is_empty() {
        "no answer yet".to_owned()
    } else if words(&given) == words(&trial.answer(&question.about)?) {
        return Ok(None);
    } else {
        format!("{given}\n[the compiler says otherwise]")
    };
    Ok(Some(Mismatch { expected: question.text.trim().to_owned(), actual }))
}

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of cases with the weights 1 and 2, and a guard with the weight 2.
    fn score(passed: [bool; 3]) -> u32 {
        let verdict = |((weight, guard), passed): ((u16, bool), bool)| {
            let mismatch = Mismatch { expected: String::new(), actual: String::new() };
            Verdict::of(&Case { weight, guard, ..Case::default() }, (!passed).then_some(mismatch))
        };
        let cases = [(1, false), (2, false), (2, true)].into_iter().zip(passed);
        Mark::of(cases.map(verdict).collect(), None, 3).score
    }

    #[test]
    fn a_guard_earns_nothing_and_costs_its_weight() {
        assert_eq!(score([false, false, true]), 0);
        assert_eq!(score([false, true, true]), 66);
        assert_eq!(score([true, true, true]), 100);
        assert_eq!(score([true, true, false]), 33);
        assert_eq!(score([true, false, false]), 0);
    }
}
