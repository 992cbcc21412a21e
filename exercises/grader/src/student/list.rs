//! `cutaway learn list`: each exercise with its score, as a table or as JSON.

use serde::Serialize;
use serde_json::json;

use super::progress::Progress;
use super::upgrade;
use super::work::Work;
use crate::course::Course;
use crate::exercise::{Exercise, Kind};
use crate::files::Version;
use crate::terminal::BOLD;

const UNAVAILABLE: &str =
    "! This cutaway cannot make the exercise. `cutaway learn check NAME` says why.";

#[derive(Serialize)]
pub struct Row<'a> {
    name: &'a str,
    title: &'a str,
    chapter: &'a str,
    kind: Kind,
    summary: &'a str,
    practice: bool,
    /// The student's file, or the folder of an exercise that is unavailable.
    file: String,
    score: u32,
    hints: usize,
    status: Status,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Status {
    Ready,
    NewStarter,
    Unavailable,
}

pub fn rows<'a>(course: &'a Course, all_work: &[Work<'a>], progress: &Progress) -> Vec<Row<'a>> {
    let row = |exercise: &'a Exercise, file, status| Row {
        name: &exercise.name,
        title: &exercise.title,
        chapter: &exercise.chapter,
        kind: exercise.kind,
        summary: &exercise.summary,
        practice: exercise.kind.is_practice(),
        file,
        score: progress.of(exercise).score,
        hints: progress.of(exercise).hints,
        status,
    };

    let mut rows = Vec::new();
    for work in all_work {
        let status = if work.age().has_new_starter { Status::NewStarter } else { Status::Ready };
        rows.push(row(work.exercise, work.path(), status));
    }
    for (exercise, _) in &course.stranded {
        rows.push(row(exercise, format!("exercises/{}", exercise.name), Status::Unavailable));
    }
    rows
}

pub fn json(rows: &[Row]) -> String {
    format!("{:#}", json!({ "version": Version, "exercises": rows }))
}

pub fn table(rows: &[Row]) -> String {
    let heading = format!("score  {:24}{:14}{:20}", "name", "chapter", "kind");
    let mut lines = vec![format!("{BOLD}{heading}{BOLD:#}")];
    lines.extend(rows.iter().map(line));

    let solved = rows.iter().filter(|row| row.score == 100).count();
    lines.push(format!("\n{solved} of {} solved", rows.len()));
    for (status, footnote) in
        [(Status::NewStarter, upgrade::IN_LIST), (Status::Unavailable, UNAVAILABLE)]
    {
        if rows.iter().any(|row| row.status == status) {
            lines.push(format!("\n{footnote}"));
        }
    }
    lines.join("\n")
}

fn line(row: &Row) -> String {
    let Row { name, title, chapter, score, .. } = row;
    let practice = if row.practice { " (practice)" } else { "" };
    let kind = format!("{}{practice}", row.kind.name());
    let sign = match row.status {
        Status::Ready => ' ',
        Status::NewStarter => '*',
        Status::Unavailable => '!',
    };
    format!("{score:>5}{sign} {name:24}{chapter:14}{kind:20}{title}")
}
