//! The source of a function, beside a gutter that shows how long each loan lives.
//!
//! ```text
//!  3 ┬   let first = &names[0];     // &names
//!  4 ╳   names.push(other);         // &mut names, conflicts with &names
//!  5 ┴   println!("{first}");
//! ```

mod dot;
mod graph;
mod rights;

use base::{Anchor, Class, HirId, Listing, Origin, Printer, Span};
use hir::{HirLookups, line_of_origin};
use query::{Cx, InputQueries};
use unicode_width::UnicodeWidthStr;

use crate::story::{LoanStory, Story};
pub use dot::dot_graph;
pub use graph::text_graph;

/// Notes line up after the longest line of source, unless that is longer than this.
const NOTE_COLUMN: usize = 56;

/// One line of the function.
struct SourceLine {
    number: u32,
    span: Span,
    text: String,
}

pub fn listing(cx: &Cx, story: &Story) -> Listing {
    let Some(lines) = source_lines(cx, story) else { return Listing::default() };
    let width = lines.iter().map(|line| line.text.width()).max().unwrap_or(0).min(NOTE_COLUMN);
    let columns = columns(story);
    let rights = rights::Columns::of(story);

    let mut out = Printer::default();
    out.noisy(cx.noise_at(HirId::of_owner(story.def)), |out| {
        out.link(Class::Heading, types::generic_path(cx, story.def), story.def);
        if let Some(legend) = rights.legend() {
            out.comment(legend);
        }
        out.newline();

        for line in &lines {
            let marks = columns.iter().map(|column| mark(cx, story, column, line.number));
            out.comment(format!("{:3} ", line.number));
            out.label(marks.chain([' ']).collect::<String>());
            out.keyword(rights.letters(line.number));

            // With a variable selected, the notes are about that alone.
            let notes = if story.rights.is_empty() {
                notes(cx, story, line.number)
            } else {
                rights.notes(line.number)
            };
            print_with_notes(out, line, width, notes);
        }
    });

    let mut listing = out.finish();
    attach_reasons(cx, story, &lines, &mut listing);
    listing
}

fn source_lines(cx: &Cx, story: &Story) -> Option<Vec<SourceLine>> {
    let whole = cx.span_of(HirId::of_owner(story.def).into())?.source_call_site();
    let file = cx.source_file(whole.file).ok()?;
    let numbers = file.position(whole.start).line..=file.position(whole.end).line;
    let lines = numbers.filter_map(|number| {
        let span = file.line_span(number)?;
        Some(SourceLine { number, span, text: file.snippet(span).trim_end().replace('\t', "    ") })
    });
    Some(lines.collect())
}

fn print_with_notes(
    out: &mut Printer,
    line: &SourceLine,
    width: usize,
    notes: Vec<(Origin, String)>,
) {
    out.at(line.span, |out| {
        out.plain(&line.text);
    });
    let padding = " ".repeat(width.saturating_sub(line.text.width()));
    for (position, (origin, note)) in notes.into_iter().enumerate() {
        out.comment(if position == 0 { format!("{padding}  // ") } else { ", ".to_owned() });
        out.at(origin, |out| {
            out.comment(note);
        });
    }
    out.newline();
}

/// Puts each reason on its line of source, once. One about no line of it goes on the heading.
fn attach_reasons(cx: &Cx, story: &Story, lines: &[SourceLine], listing: &mut Listing) {
    for reason in &story.reasons {
        let Anchor::Origin(origin) = reason.anchor else { continue };
        let number = line_of_origin(cx, origin);
        let position = lines.iter().position(|line| Some(line.number) == number);
        let reasons = &mut listing.lines[position.map_or(0, |position| position + 1)].reasons;
        if reasons.iter().all(|known| known.sentence != reason.sentence) {
            reasons.push(reason.clone());
        }
    }
}

/// The loans that last beyond one line. Those whose lives do not meet share a column.
fn columns(story: &Story) -> Vec<Vec<&LoanStory>> {
    let mut loans: Vec<&LoanStory> = story.loans.iter().filter(|it| it.lines.len() > 1).collect();
    loans.sort_by_key(|loan| loan.lines[0]);
    let mut columns: Vec<Vec<&LoanStory>> = Vec::new();
    for loan in loans {
        let has_room = |column: &&mut Vec<&LoanStory>| {
            column.iter().all(|it| it.lines.last() < loan.lines.first())
        };
        match columns.iter_mut().find(has_room) {
            Some(column) => column.push(loan),
            None => columns.push(vec![loan]),
        }
    }
    columns
}

/// A shared loan is a single line, and a mutable one a double line.
fn mark(cx: &Cx, story: &Story, column: &[&LoanStory], line: u32) -> char {
    let covers = |loan: &&&LoanStory| loan.lines[0] <= line && Some(&line) <= loan.lines.last();
    let Some(loan) = column.iter().find(covers) else { return ' ' };
    let [start, middle, end] =
        if loan.is_mutable { ['╥', '║', '╨'] } else { ['┬', '│', '┴'] };
    if loan.conflicts.iter().any(|&conflict| line_of_origin(cx, conflict) == Some(line)) {
        '╳'
    } else if line == loan.lines[0] {
        start
    } else if Some(&line) == loan.lines.last() {
        end
    } else if story.lines.contains(&line) && !loan.lines.contains(&line) {
        // There is code here, on a branch where the loan is not alive.
        '·'
    } else {
        middle
    }
}

fn notes(cx: &Cx, story: &Story, line: u32) -> Vec<(Origin, String)> {
    let borrows = story.loans.iter().map(|loan| (loan.origin, loan.borrow.clone()));
    let moves = story.moves.iter().map(|it| (it.origin, format!("moves {}", it.place)));
    let conflicts = story.loans.iter().flat_map(|loan| {
        loan.conflicts.iter().map(|&origin| (origin, format!("conflicts with {}", loan.borrow)))
    });
    let mut notes: Vec<_> = borrows.chain(moves).chain(conflicts).collect();
    notes.retain(|&(origin, _)| line_of_origin(cx, origin) == Some(line));
    notes.dedup_by(|(_, later), (_, earlier)| later == earlier);
    notes
}
