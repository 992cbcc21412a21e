//! Marks one answer to one exercise.
//!
//! ```text
//! score = (the weights of the cases passed − those of the guards broken) / all that can be earned
//! ```
//!
//! A *guard* is a case that the starter passes. If it earned marks, so would doing nothing.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::case::Case;
use crate::exercise::{Build, Exercise, Kind};
use crate::judge::{Mismatch, Trial};
use crate::kit::Kit;
use crate::parallel;

/// In a `bug` exercise, the name of the verdict on the student's own program. It is worth half.
pub const EXPOSING_CASE: &str = "exposes the fault";

/// What a student hands in.
#[derive(Debug, Default)]
pub struct Answer {
    pub text: String,
    pub exposing_program: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// Out of 100, rounded down.
    pub score: u32,
    /// Why no case could be tried.
    pub problem: Option<String>,
    pub cases: Vec<Verdict>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub name: String,
    pub weight: u32,
    pub guard: bool,
    pub hidden: bool,
    pub mismatch: Option<Mismatch>,
}

impl Mark {
    pub fn nothing(problem: String) -> Mark {
        Mark { score: 0, problem: Some(problem), cases: Vec::new() }
    }

    fn of(cases: Vec<Verdict>, problem: Option<String>, most: u32) -> Mark {
        let weights = |guard, passed| -> u32 {
            let chosen = cases.iter().filter(|it| (it.guard, it.passed()) == (guard, passed));
            chosen.map(|it| it.weight).sum()
        };
        let earned = weights(false, true).saturating_sub(weights(true, false));
        Mark { score: earned * 100 / most, problem, cases }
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
    /// How many cases to try at once.
    pub threads: usize,
}

impl Marker<'_> {
    pub fn mark(&self, answer: &Answer) -> Result<Mark> {
        let Marker { kit, exercise, .. } = *self;
        let earning = exercise.cases.iter().filter(|case| !case.guard);
        let weight: u32 = earning.map(|case| u32::from(case.weight)).sum();
        let (mut verdicts, mut most) = (Vec::new(), weight);
        let compiled = match exercise.kind {
            Kind::Predict => return self.mark_predictions(&answer.text, most),
            Kind::Bug => {
                let starter = exercise.starter(&kit.root)?;
                let faulty = kit.compile_once(exercise, &starter)?;
                let mismatch = self.expose(&faulty, &answer.exposing_program)?;
                let name = EXPOSING_CASE.to_owned();
                verdicts.push(Verdict { name, weight, guard: false, hidden: false, mismatch });
                most += weight;
                match answer.text == starter {
                    true => Ok(faulty),
                    false => kit.compile(exercise, &answer.text, self.work)?,
                }
            }
            Kind::Write | Kind::Extend => kit.compile(exercise, &answer.text, self.work)?,
        };
        if let Ok(compiler) = &compiled {
            verdicts.extend(self.each_case(|trial, _| trial.judge(compiler))?);
        }
        let problem = compiled.err().map(|errors| {
            format!("`{}` does not compile\n\n{}", exercise.answer_file(), errors.trim_end())
        });
        Ok(Mark::of(verdicts, problem, most))
    }

    fn each_case(
        &self,
        judge: impl Fn(&Trial, &Case) -> Result<Option<Mismatch>> + Sync,
    ) -> Result<Vec<Verdict>> {
        parallel::map(&self.exercise.cases, self.threads, |case, _| {
            Ok(Verdict::of(case, judge(&Trial::new(self.kit, self.exercise, case)?, case)?))
        })
    }

    /// A wrong prediction is not told the right one.
    fn mark_predictions(&self, sheet: &str, most: u32) -> Result<Mark> {
        let sheet: toml::Table = match sheet.parse() {
            Ok(sheet) => sheet,
            Err(cause) => return Ok(Mark::nothing(format!("cannot read the answers: {cause}"))),
        };
        let verdicts = self.each_case(|trial, case| {
            let question = case.question.as_ref().expect("the exercise has been checked");
            let given = sheet.get(&case.name).map_or(String::new(), |value| {
                value.as_str().map_or_else(|| value.to_string(), str::to_owned)
            });
            let actual = match &words(&given)[..] {
                [] => "no answer yet".to_owned(),
                given if given == words(&trial.answer(&question.about)?) => return Ok(None),
                _ => format!("{given}\n[the compiler says otherwise]"),
            };
            Ok(Some(Mismatch { expected: question.text.trim().to_owned(), actual }))
        })?;
        Ok(Mark::of(verdicts, None, most))
    }

    /// A program exposes the fault if the right compiler and the faulty one disagree about it.
    fn expose(&self, faulty: &Path, program: &str) -> Result<Option<Mismatch>> {
        let Marker { kit, exercise, .. } = *self;
        let right = match exercise.build() {
            Build::Unit => kit.compile_once(exercise, &exercise.shipped_text(&kit.root)?)?,
            Build::Stage | Build::File => kit.shipped(),
        };
        let case = Case { program: program.to_owned(), ..Case::default() };
        let trial = Trial::new(kit, exercise, &case)?;
        let actual = match (trial.behaviour(&right)?, trial.behaviour(faulty)?) {
            (Err(breakdown), _) => format!("the right compiler cannot manage it:\n{breakdown}"),
            (Ok(first), Ok(second)) if first == second => match first.is_empty() {
                true => "under both, it prints nothing".to_owned(),
                false => format!("both give:\n{first}"),
            },
            (first, _) if first != trial.behaviour(&right)? => {
                "it gives something else each time it runs".to_owned()
            }
            _ => return Ok(None),
        };
        let expected = "the faulty compiler and the right one disagree".to_owned();
        Ok(Some(Mismatch { expected, actual }))
    }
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
