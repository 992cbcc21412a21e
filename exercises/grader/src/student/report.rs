//! What a student is shown: the list of exercises, and a mark with its smallest failure.

use std::path::Path;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::folder::{answer_path, case_path};
use super::progress::Progress;
use crate::case::Case;
use crate::course::Course;
use crate::exercise::{Build, EXPOSING_FILE, Exercise, Kind};
use crate::judge::Mismatch;
use crate::mark::{EXPOSING_CASE, Mark};
use crate::terminal::{BAD, BOLD, GOOD, harmless};

const COLUMN_WIDTH: usize = 46;
const MOST_ROWS: usize = 24;

pub fn table(course: &Course, progress: &Progress) -> String {
    let row = |score: &str, name: &str, chapter: &str, kind: &str, title: &str| {
        format!("{score:>5}  {name:24}{chapter:14}{kind:20}{title}")
    };
    let mut lines = vec![format!("{BOLD}{}{BOLD:#}", row("score", "name", "chapter", "kind", ""))];
    for it in &course.exercises {
        let kind =
            it.kind.name().to_owned() + if it.kind.is_practice() { " (practice)" } else { "" };
        lines.push(row(
            &progress.of(it).score.to_string(),
            &it.name,
            &it.chapter,
            &kind,
            &it.title,
        ));
    }
    let solved = course.exercises.iter().filter(|it| progress.of(it).score == 100).count();
    lines.push(format!("\n{solved} of {} solved", course.exercises.len()));
    lines.join("\n")
}

pub fn mark(exercise: &Exercise, mark: &Mark) -> String {
    let Exercise { name, title, .. } = exercise;
    let mut out = format!("{BOLD}{name}: {title}{BOLD:#}\n");
    out += &format!("Read exercises/{name}/README.md, and edit {}\n\n", answer_path(exercise));
    // Until the fault is exposed, even the names of the cases would give it away.
    let unexposed = mark.cases.first().filter(|it| it.name == EXPOSING_CASE && !it.passed());
    for verdict in mark.cases.iter().take(if unexposed.is_some() { 1 } else { usize::MAX }) {
        let (style, word) = if verdict.passed() { (GOOD, "ok  ") } else { (BAD, "FAIL") };
        let worth = match verdict.guard {
            true => format!("costs {} if broken", verdict.weight),
            false => format!("earns {}", verdict.weight),
        };
        out += &format!("  {style}{word}{style:#}  {:32}{worth}\n", verdict.name);
    }
    let failures = mark.cases.iter().filter_map(|verdict| {
        let case = exercise.cases.iter().find(|case| case.name == verdict.name)?;
        Some((case, verdict.mismatch.as_ref()?))
    });
    if let Some(problem) = &mark.problem {
        out += &format!("{BAD}error{BAD:#}: {}\n", harmless(problem));
    } else if let Some(mismatch) = unexposed.and_then(|verdict| verdict.mismatch.as_ref()) {
        out += &format!("\nexercises/{name}/{EXPOSING_FILE} does not show the fault yet.\n\n");
        out += &side_by_side(["expected", "actual"], mismatch);
    } else if let Some((case, mismatch)) = failures.min_by_key(|(case, _)| case.program.len()) {
        out += &failure(exercise, case, mismatch);
    }
    match mark.score {
        100 => format!("{out}\n{GOOD}Score: 100. Solved!{GOOD:#}"),
        score => format!("{out}\n{BOLD}Score: {score}{BOLD:#}. Stuck? cutaway learn hint {name}"),
    }
}

fn failure(exercise: &Exercise, case: &Case, mismatch: &Mismatch) -> String {
    let (name, path) = (&exercise.name, case_path(exercise, case));
    let mut out = format!("\nThe smallest case that fails is {BOLD}{}{BOLD:#}:\n\n", case.name);
    for (number, line) in (1..).zip(case.program.lines()) {
        out += &format!("{number:4} │ {}\n", harmless(line));
    }
    let is_question = exercise.kind == Kind::Predict;
    let headings = if is_question { ["question", "your answer"] } else { ["expected", "actual"] };
    out += &format!("\n{}\n", side_by_side(headings, mismatch));
    if exercise.view.is_some() {
        out += &format!("To look at it:  cutaway learn view {name} {}\n", case.name);
    }
    let verb = match exercise.build() {
        Build::Unit => "",
        _ if case.prints.is_some() || case.fails => "run ",
        _ => "check ",
    };
    if !is_question {
        let flags: String = case.flags.iter().map(|it| format!(" {}", quoted(it))).collect();
        out += &format!("To run it:      cutaway learn run {name} {verb}{path}{flags}\n");
    }
    out
}

fn side_by_side(headings: [&str; 2], Mismatch { expected, actual }: &Mismatch) -> String {
    let (left, right) = (wrapped(expected), wrapped(actual));
    let width = left.iter().map(|line| line.width()).fold(headings[0].len(), usize::max);
    let row = |left: &str, right: &str| {
        format!("  {left}{} │ {right}", " ".repeat(width - left.width())).trim_end().to_owned()
    };
    let mut out = format!("{BOLD}{}{BOLD:#}\n", row(headings[0], headings[1]));
    for index in 0..left.len().max(right.len()) {
        let cell = |lines: &[String]| lines.get(index).cloned().unwrap_or_default();
        out += &(row(&cell(&left), &cell(&right)) + "\n");
    }
    out
}

/// Breaks each line after a space if it can, and leaves out the middle of a long text.
fn wrapped(text: &str) -> Vec<String> {
    let mut rows = Vec::new();
    for line in harmless(text).lines() {
        let mut row = String::new();
        for character in line.chars() {
            if row.width() + character.width().unwrap_or(0) > COLUMN_WIDTH {
                let rest = row.split_off(row.rfind(' ').map_or(row.len(), |space| space + 1));
                rows.push(std::mem::replace(&mut row, rest));
            }
            row.push(character);
        }
        rows.push(row);
    }
    if rows.len() > MOST_ROWS {
        rows.splice(MOST_ROWS - 3..rows.len() - 2, ["…".to_owned()]);
    }
    rows
}

/// As one word for a shell.
pub fn quoted(text: impl AsRef<Path>) -> String {
    let text = harmless(&text.as_ref().to_string_lossy());
    match text.chars().all(|c| c.is_alphanumeric() || "-_./=,+".contains(c)) {
        true => text,
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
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
