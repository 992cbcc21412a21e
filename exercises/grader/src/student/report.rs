//! What a student is shown of a mark: a line for each case, and the smallest failure in full.

use std::path::Path;

use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthStr;

use super::folder::case_file;
use super::progress::Standing;
use super::upgrade;
use super::work::Work;
use crate::case::Case;
use crate::exercise::{Build, EXPOSING_FILE, Exercise, Kind};
use crate::judge::Mismatch;
use crate::mark::{EXPOSING_CASE, Mark, Verdict};
use crate::terminal::{BAD, BOLD, GOOD, NOTICE, harmless};

const COLUMN_WIDTH: usize = 46;
const MOST_ROWS: usize = 24;

pub fn mark(work: &Work, mark: &Mark, standing: Standing) -> String {
    let Exercise { name, title, .. } = work.exercise;
    let mut out = format!("{BOLD}{name}: {title}{BOLD:#}\n");
    out += &format!("Read exercises/{name}/README.md, and edit {}\n\n", work.path());
    if work.age().has_new_starter && mark.problem.is_none() {
        out += &format!("{NOTICE}note{NOTICE:#}: {}\n\n", upgrade::still_compiles(work));
    }

    // Until the fault is exposed, even the names of the cases would give it away.
    let shown = if unexposed(mark).is_some() { &mark.cases[..1] } else { &mark.cases[..] };
    out.extend(shown.iter().map(verdict_line));
    out += &what_went_wrong(work, mark);
    format!("{out}\n{}", score_line(work, mark, standing))
}

/// Why the student's program does not show the fault of a `bug` exercise, if it does not.
fn unexposed(mark: &Mark) -> Option<&Mismatch> {
    mark.cases.first().filter(|verdict| verdict.name == EXPOSING_CASE)?.mismatch.as_ref()
}

fn verdict_line(verdict: &Verdict) -> String {
    let Verdict { name, weight, .. } = verdict;
    let (style, word) = if verdict.passed() { (GOOD, "ok  ") } else { (BAD, "FAIL") };
    let worth =
        if verdict.guard { format!("costs {weight} if broken") } else { format!("earns {weight}") };
    format!("  {style}{word}{style:#}  {name:32}{worth}\n")
}

/// One thing only, and the one to see to first.
fn what_went_wrong(work: &Work, mark: &Mark) -> String {
    let exercise = work.exercise;
    if let Some(problem) = &mark.problem {
        let (style, word) = if work.age().is_untried { (NOTICE, "note") } else { (BAD, "error") };
        return format!("{style}{word}{style:#}: {}\n", harmless(problem));
    }
    if let Some(mismatch) = unexposed(mark) {
        let program = format!("exercises/{}/{EXPOSING_FILE}", exercise.name);
        let comparison = side_by_side(["expected", "actual"], mismatch);
        return format!("\n{program} does not show the fault yet.\n\n{comparison}");
    }

    let failures = mark.cases.iter().filter_map(|verdict| {
        let case = exercise.cases.iter().find(|case| case.name == verdict.name)?;
        Some((case, verdict.mismatch.as_ref()?))
    });
    match failures.min_by_key(|(case, _)| case.program.len()) {
        Some((case, mismatch)) => failure(exercise, case, mismatch),
        None => String::new(),
    }
}

fn score_line(work: &Work, mark: &Mark, standing: Standing) -> String {
    let score = standing.score;
    if mark.score == 100 {
        format!("{GOOD}Score: 100. Solved!{GOOD:#}")
    } else if mark.score == score && !work.age().is_untried {
        format!("{BOLD}Score: {score}{BOLD:#}. Stuck? cutaway learn hint {}", work.exercise.name)
    } else if mark.score == score {
        format!("{BOLD}Score: {score}{BOLD:#}")
    } else if mark.problem.is_some() {
        format!("{BOLD}Score: {score}{BOLD:#}, kept from before cutaway changed")
    } else {
        let now = mark.score;
        format!(
            "{BOLD}Score: {score}{BOLD:#}, kept from before cutaway changed. This check gave {now}"
        )
    }
}

fn failure(exercise: &Exercise, case: &Case, mismatch: &Mismatch) -> String {
    let mut out = format!("\nThe smallest case that fails is {BOLD}{}{BOLD:#}:\n\n", case.name);
    for (number, line) in (1..).zip(case.program.lines()) {
        out += &format!("{number:4} │ {}\n", harmless(line));
    }

    let is_question = exercise.kind == Kind::Predict;
    let headings = if is_question { ["question", "your answer"] } else { ["expected", "actual"] };
    out += &format!("\n{}\n", side_by_side(headings, mismatch));

    if exercise.view.is_some() {
        out += &format!("To look at it:  cutaway learn view {} {}\n", exercise.name, case.name);
    }
    if !is_question {
        out += &format!("To run it:      {}\n", command_to_run(exercise, case));
    }
    out
}

fn command_to_run(exercise: &Exercise, case: &Case) -> String {
    let verb = match exercise.build() {
        Build::Unit => "",
        Build::Stage | Build::File if case.needs_linking() => "run ",
        Build::Stage | Build::File => "check ",
    };
    let name = &exercise.name;
    let file = case_file(exercise, case);
    let flags: String = case.flags.iter().map(|flag| format!(" {}", quoted(flag))).collect();
    format!("cutaway learn run {name} {verb}exercises/{name}/{file}{flags}")
}

fn side_by_side(headings: [&str; 2], mismatch: &Mismatch) -> String {
    let left = wrapped(&mismatch.expected);
    let right = wrapped(&mismatch.actual);
    let width = left.iter().map(|line| line.width()).fold(headings[0].len(), usize::max);
    let row = |left: &str, right: &str| {
        let padding = " ".repeat(width - left.width());
        format!("  {left}{padding} │ {right}").trim_end().to_owned()
    };

    let mut out = format!("{BOLD}{}{BOLD:#}\n", row(headings[0], headings[1]));
    for index in 0..left.len().max(right.len()) {
        let cell = |lines: &[String]| lines.get(index).cloned().unwrap_or_default();
        out += &format!("{}\n", row(&cell(&left), &cell(&right)));
    }
    out
}

/// Breaks each line at a space if it can, and leaves out the middle of a long text.
fn wrapped(text: &str) -> Vec<String> {
    let column = Options::new(COLUMN_WIDTH).word_splitter(WordSplitter::NoHyphenation);
    let mut rows = Vec::new();
    for line in harmless(text).lines() {
        rows.extend(textwrap::wrap(line, &column).into_iter().map(String::from));
    }
    if rows.len() > MOST_ROWS {
        rows.splice(MOST_ROWS - 3..rows.len() - 2, ["…".to_owned()]);
    }
    rows
}

/// As one word for a shell.
pub fn quoted(text: impl AsRef<Path>) -> String {
    let text = harmless(&text.as_ref().to_string_lossy());
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "-_./=,+".contains(c));
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_program_printed_cannot_drive_the_terminal() {
        let mismatch = Mismatch { expected: "1\n22".to_owned(), actual: "\x1b[2J".to_owned() };
        let shown = side_by_side(["a", "b"], &mismatch);
        assert_eq!(shown.split_once('\n').unwrap().1, "  1  │ \u{fffd}[2J\n  22 │\n");
    }
}
