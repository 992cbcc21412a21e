//! What a tool needs for moving about in a program: its syntax nodes, and what its names lead to.

use base::{DefId, Span};
use session::Session;

use crate::{Selection, View, definition, listing};

/// The span of every node that was written by hand, in a macro's arguments or outside them.
pub fn syntax_nodes(session: &Session) -> Vec<Span> {
    let is_written = |span: &Span| span.expansion().is_none() && span.start < span.end;
    let pieces = pieces_of(session, [View::Ast, View::Expanded]);
    pieces.into_iter().map(|(span, _)| span).filter(is_written).collect()
}

/// Each use of an item, and where that item is written. Only MIR knows which method is called.
pub fn references(session: &Session) -> Vec<(Span, Span)> {
    let pieces = pieces_of(session, [View::Names, View::Mir]).into_iter();
    pieces.filter_map(|(span, link)| Some((span, definition(session, link?)?))).collect()
}

/// The span and link of each segment, in those of `views` that the program reaches.
fn pieces_of(session: &Session, views: [View; 2]) -> Vec<(Span, Option<DefId>)> {
    let listings = views.into_iter().flat_map(|view| listing(session, view, &Selection::default()));
    let segments = listings.flat_map(|listing| listing.lines).flat_map(|line| line.segments);
    segments.filter_map(|segment| Some((segment.anchor?.as_span()?, segment.link))).collect()
}
