//! Cuts a listing down to the lines that came from one function, one line or one file.

use base::listing::Line;
use base::{DefId, HashSet, HirId, Listing, Reason, Span, Symbol};
use hir::HirLookups;
use query::{Cx, InputQueries};
use session::Fallible;

use crate::selection::Chosen;
use crate::{Selection, View, errors, jumps};

/// Keeps the selected lines of a listing whose anchors are spans.
pub(crate) fn narrow(
    cx: &Cx,
    view: View,
    selection: &Selection,
    mut listing: Listing,
) -> Fallible<Listing> {
    // There the selection has chosen a moment, all of which is shown.
    if view == View::Memory {
        return Ok(listing);
    }
    // The later views print one definition at a time, and have made this choice already.
    if view < View::Hir
        && let Chosen(Some(functions)) = selection.chosen(cx)?
    {
        keep_functions(cx, &mut listing, &functions);
    }
    if let Some(number) = selection.line {
        keep_source_line(cx, view, &mut listing, selection.file_or_root(cx), number);
    } else if let Some(file) = selection.file
        && selection.function.is_none()
    {
        keep_file(view, &mut listing, file);
    }

    // A file may well be empty. The other two say how to show a thing, and not which.
    let choice =
        Selection { file: None, syntax: None, detail: Default::default(), ..selection.clone() };
    if choice != Selection::default() && listing.lines.is_empty() {
        return Err(errors::nothing_selected(view).into());
    }
    Ok(listing)
}

fn keep_functions(cx: &Cx, listing: &mut Listing, functions: &[DefId]) {
    let span_of = |&def| cx.span_of(HirId::of_owner(def).into());
    let functions: Vec<Span> = functions.iter().filter_map(span_of).collect();
    let is_inside = |span: Span| functions.iter().any(|function| function.contains(span));

    let mut is_kept = false;
    listing.lines.retain(|line| {
        // A line that came from nowhere goes with the one above it.
        if line.anchors().next().is_some() {
            is_kept = spans(line).any(is_inside);
        }
        is_kept
    });
}

fn keep_file(view: View, listing: &mut Listing, file: Symbol) {
    let is_from_there = |line: &Line| line.spans().any(|span| span.source_call_site().file == file);
    match view {
        View::Expanded | View::Names | View::Mono | View::Units => {
            keep_with_context(listing, is_from_there);
        }
        View::Layouts | View::Llvm | View::Clif | View::Regalloc | View::Asm => {
            keep_whole_parts(listing, is_from_there)
        }
        // These have been made of that file alone.
        View::Tokens
        | View::Ast
        | View::Hir
        | View::Types
        | View::Thir
        | View::Mir
        | View::Borrows
        | View::Drops
        | View::Coroutines
        | View::Passes
        | View::LlvmPasses => {}
        // These are about the program as a whole.
        View::Interpret | View::Memory | View::Link | View::Queries => {}
    }
}

fn keep_source_line(cx: &Cx, view: View, listing: &mut Listing, file: Symbol, number: u32) {
    let source = cx.source_file(file).ok();
    let wanted = source.and_then(|file| file.line_span(number));
    let starts_there =
        |span: Span| wanted.is_some_and(|line| line.contains(Span { end: span.start, ..span }));
    let is_chosen = |line: &Line| spans(line).any(starts_there);
    if view == View::Layouts {
        keep_whole_parts(listing, is_chosen);
    } else if matches!(view, View::Asm | View::LlvmPasses) {
        keep_instructions(listing, starts_there);
    } else {
        keep_with_context(listing, is_chosen);
    }
}

/// Keeps the instructions of a line and the labels that they jump to. A reason about the line is
/// kept wherever it stands, since a check that was removed has no instruction to stand by.
fn keep_instructions(listing: &mut Listing, starts_there: impl Fn(Span) -> bool) {
    let is_its = |line: &Line| spans(line).any(&starts_there);
    let is_about_it = |reason: &Reason| {
        reason.anchor.as_span().into_iter().flat_map(Span::backtrace).any(&starts_there)
    };
    for line in &mut listing.lines {
        // A heading stays above the instructions, with what it says of the whole function.
        let whole = line.anchors().next().filter(|_| line.is_heading());
        let keeps_all = is_its(line) && !line.is_heading();
        line.reasons.retain(|it| keeps_all || is_about_it(it) || Some(it.anchor) == whole);
    }

    let own = listing.lines.iter().filter(|line| is_its(line));
    let targets: HashSet<String> = own.filter_map(jumps::target_of).map(str::to_owned).collect();
    let is_target = |line: &Line| jumps::label_of(line).is_some_and(|it| targets.contains(it));
    let has_its_reason = |line: &Line| line.reasons.iter().any(is_about_it);
    keep_with_context(listing, |line| is_its(line) || is_target(line) || has_its_reason(line));
}

/// Keeps all that is under a heading, if any of it is chosen.
fn keep_whole_parts(listing: &mut Listing, is_chosen: impl Fn(&Line) -> bool) {
    let parts = listing.lines.chunk_by(|_, next| !next.is_heading());
    listing.lines = parts.filter(|part| part.iter().any(&is_chosen)).flatten().cloned().collect();
}

/// Where a line's text was written, and each macro call that brought it here.
fn spans(line: &Line) -> impl Iterator<Item = Span> {
    line.spans().flat_map(Span::backtrace)
}

/// Keeps the chosen lines, the lines that they are indented under, and their headings.
fn keep_with_context(listing: &mut Listing, is_chosen: impl Fn(&Line) -> bool) {
    // From the bottom up, a line's context comes after it.
    listing.lines.reverse();
    let mut depth_below = 0;
    let mut needs_heading = false;
    listing.lines.retain(|line| {
        let encloses = line.depth < depth_below && !line.segments.is_empty();
        let is_kept = encloses || (line.is_heading() && needs_heading) || is_chosen(line);
        if is_kept {
            depth_below = line.depth;
            needs_heading = !line.is_heading();
        }
        is_kept
    });
    listing.lines.reverse();
}
