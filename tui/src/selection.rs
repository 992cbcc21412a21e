//! The part of the source that the reader is asking about, and what belongs to it in a listing.

use base::listing::Line;
use base::{Anchor, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    /// A line. Whatever starts on it belongs to it, so the line `for x in v {` has its loop.
    Line(Span),
    /// A node of the syntax tree. Whatever lies inside it belongs to it.
    Node(Span),
}

impl Selection {
    pub fn span(self) -> Span {
        let (Selection::Line(span) | Selection::Node(span)) = self;
        span
    }

    /// The node that an anchor stands for. Code from a macro stands for the call.
    pub fn node_at(anchor: Anchor) -> Option<Selection> {
        anchor.as_span().map(|span| Selection::Node(span.source_call_site()))
    }

    /// The whole of a line of a source listing.
    pub fn line(line: &Line) -> Option<Selection> {
        line.spans().reduce(Span::to).map(Selection::Line)
    }

    /// Code from a macro belongs both to the macro's body and to its call.
    pub fn covers(self, anchor: Anchor) -> bool {
        anchor.as_span().into_iter().flat_map(Span::backtrace).any(|span| match self {
            Selection::Line(line) => line.contains(Span { end: span.start, ..span }),
            Selection::Node(node) => node.contains(span),
        })
    }

    pub fn touches(self, line: &Line) -> bool {
        line.anchors().any(|anchor| self.covers(anchor))
    }

    /// The smallest of `spans` that has the selection inside it.
    pub fn enclosed_by(self, spans: impl Iterator<Item = Span>) -> Option<Span> {
        let inner = match self {
            Selection::Line(line) => Span { start: line.end, ..line },
            Selection::Node(node) => node,
        };
        spans.filter(|span| span.contains(inner)).min_by_key(|span| span.end - span.start)
    }
}

/// The index of the line of a source listing on which `span` starts.
pub(crate) fn line_of(source: &[Line], span: Span) -> Option<usize> {
    let start = |line: &Line| line.spans().next().filter(|first| first.file == span.file);
    let after = source.partition_point(|line| start(line).is_some_and(|it| it.start <= span.start));
    after.checked_sub(1)
}
