//! From an anchor, which may name a node of some IR, to the text that a reader can be shown.

use base::{Anchor, DefId, Expansion, HirId, Listing, Span};
use hir::HirLookups;
use query::Cx;
use session::Session;

/// The span that stands for `anchor` in a listing.
pub fn locate(session: &Session, anchor: Anchor) -> Option<Anchor> {
    Some(outside_foreign_macros(session.cx(), session.span_of(anchor)?).into())
}

/// Where the target of a link is written.
pub fn definition(session: &Session, def: DefId) -> Option<Span> {
    let owner = session.guarded(|cx| Ok(cx.owner_of(def))).ok()?;
    Some(session.span_of(HirId::of_owner(owner).into())?.source_call_site())
}

/// Turns every anchor of a listing into a span.
pub(crate) fn locate_all(session: &Session, listing: &mut Listing) {
    for line in &mut listing.lines {
        for segment in &mut line.segments {
            segment.anchor = segment.anchor.and_then(|anchor| locate(session, anchor));
        }
        for reason in &mut line.reasons {
            reason.anchor = locate(session, reason.anchor).unwrap_or(reason.anchor);
            for fact in &mut reason.facts {
                fact.by = locate(session, fact.by).unwrap_or(fact.by);
            }
        }
    }
}

/// Where an error points. What `println!` writes for one of its arguments has that argument's span.
pub(crate) fn blamed_span(cx: &Cx, span: Span) -> Span {
    let call = outside_foreign_macros(cx, span);
    if call.contains(span) { Span { context: call.context, ..span } } else { call }
}

/// Nobody can mend `println!` from their own program, so its call stands for its body.
fn outside_foreign_macros(cx: &Cx, span: Span) -> Span {
    // A derive has no body: the code that it writes has the spans of the fields that it is about.
    let is_derive = |by: &Expansion| by.definition_site.start == by.definition_site.end;
    let is_ours =
        |span: &Span| span.expansion().is_none_or(|by| cx.is_local(by.krate) || is_derive(by));
    span.backtrace().find(is_ours).unwrap_or(span)
}
