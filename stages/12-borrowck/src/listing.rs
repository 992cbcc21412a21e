//! The source of a function, beside a gutter that shows how long each loan lives.
//!
//! ```text
//!  3 ┬   let first = &names[0];     // &names
//!  4 ╳   names.push(other);         // &mut names, conflicts with &names
//!  5 ┴   println!("{first}");
//! ```

use base::{Anchor, Listing, Origin, Printer};
use hir::HirLookups;
use query::{Cx, InputQueries};
use unicode_width::UnicodeWidthStr;

use crate::story::{LoanStory, Story, line_of};

/// Notes line up after the longest line of source, unless that is longer than this.
const NOTE_COLUMN: usize = 56;

pub fn listing(cx: &Cx, story: &Story) -> Listing {
    let mut out = Printer::default();
    let Some(span) =
        cx.span_of(base::HirId::of_owner(story.def).into()).map(|it| it.source_call_site())
    else {
        return out.finish();
    };
    let Ok(file) = cx.source_file(span.file) else { return out.finish() };
    let numbers = file.position(span.start).line..=file.position(span.end).line;
    let lines: Vec<_> =
        numbers.filter_map(|number| Some((number, file.line_span(number)?))).collect();
    let text_of = |span| file.snippet(span).trim_end().replace('\t', "    ");
    let width = lines.iter().map(|it| text_of(it.1).width()).max().unwrap_or(0).min(NOTE_COLUMN);
    let columns = columns(story);

    out.noisy(cx.noise_at(base::HirId::of_owner(story.def)), |out| {
        out.link(base::Class::Heading, story.def, story.def).newline();
        for &(number, span) in &lines {
            let gutter: String =
                columns.iter().map(|column| mark(cx, story, column, number)).collect();
            out.comment(format!("{number:3} ")).label(format!("{gutter} "));
            let (text, notes) = (text_of(span), notes(cx, story, number));
            out.at(span, |out| _ = out.plain(&text));
            for (position, (origin, note)) in notes.into_iter().enumerate() {
                let padding = " ".repeat(width.saturating_sub(text.width()));
                out.comment(if position == 0 {
                    format!("{padding}  // ")
                } else {
                    ", ".to_owned()
                });
                out.at(origin, |out| _ = out.comment(note));
            }
            out.newline();
        }
    });
    let mut listing = out.finish();
    for reason in &story.reasons {
        let Anchor::Origin(origin) = reason.anchor else { continue };
        let position = lines.iter().position(|it| Some(it.0) == line_of(cx, origin));
        let reasons = &mut listing.lines[position.map_or(0, |it| it + 1)].reasons;
        if reasons.iter().all(|known| known.sentence != reason.sentence) {
            reasons.push(reason.clone());
        }
    }
    listing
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
    match line {
        _ if loan.conflicts.iter().any(|&it| line_of(cx, it) == Some(line)) => '╳',
        _ if line == loan.lines[0] => start,
        _ if Some(&line) == loan.lines.last() => end,
        _ if story.lines.contains(&line) && !loan.lines.contains(&line) => '·',
        _ => middle,
    }
}

fn notes(cx: &Cx, story: &Story, line: u32) -> Vec<(Origin, String)> {
    let borrows = story.loans.iter().map(|loan| (loan.origin, loan.borrow.clone()));
    let moves = story.moves.iter().map(|it| (it.origin, format!("moves {}", it.place)));
    let conflicts = story.loans.iter().flat_map(|loan| {
        loan.conflicts.iter().map(|&origin| (origin, format!("conflicts with {}", loan.borrow)))
    });
    let mut notes: Vec<_> = borrows
        .chain(moves)
        .chain(conflicts)
        .filter(|it| line_of(cx, it.0) == Some(line))
        .collect();
    notes.dedup_by(|a, b| a.1 == b.1);
    notes
}
