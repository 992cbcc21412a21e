//! Cuts a listing down to the lines that came from one function, or from one line of the source.

use base::listing::Line;
use base::{DefId, HirId, Listing, Span};
use hir::HirLookups;
use query::{Cx, InputQueries};
use session::Fallible;

use crate::selection::Chosen;
use crate::{Selection, View, errors};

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
        keep_source_line(cx, view, &mut listing, number);
    }

    if *selection != Selection::default() && listing.lines.is_empty() {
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

fn keep_source_line(cx: &Cx, view: View, listing: &mut Listing, number: u32) {
    let source = cx.source_file(cx.options().root_file).ok();
    let wanted = source.and_then(|file| file.line_span(number));
    let starts_there =
        |span: Span| wanted.is_some_and(|line| line.contains(Span { end: span.start, ..span }));
    let is_chosen = |line: &Line| spans(line).any(starts_there);
    if view == View::Layouts {
        keep_whole_parts(listing, is_chosen);
    } else {
        keep_with_context(listing, is_chosen);
    }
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
