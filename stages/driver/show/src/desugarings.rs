//! The steps of lowering: one for each `for`, `while`, `?`, `.await` and other piece of sugar.
//!
//! Lowering keeps no record of its steps. It leaves a reason on each piece of sugar, and marks each
//! node that it made up. From those, this finds which lines of the HIR stand for which sugar.

use base::listing::{Change, Line, Step};
use base::{Anchor, DefId, HirId, Listing, Reason, Span};
use hir::{Desugaring, HirLookups, HirQueries, NodeSource};
use query::Cx;

use crate::selection::Chosen;
use crate::source;

/// One `for`, `?` or the like, and the lines of its owner's HIR that have a node made for it.
struct Sugar<'a> {
    reason: &'a Reason,
    kind: Desugaring,
    span: Span,
    lines: Vec<usize>,
}

pub(crate) fn steps(cx: &Cx, chosen: &Chosen) -> Vec<Step> {
    let (_, reasons) = cx.explain::<hir::queries::lowered>(());
    let owners = chosen.among(&cx.owners(cx.local_crate()));
    owners.into_iter().flat_map(|owner| steps_in(cx, owner, &reasons)).collect()
}

fn steps_in(cx: &Cx, owner: DefId, reasons: &[Reason]) -> Vec<Step> {
    let map = cx.source_map(owner);
    let node_at = |anchor| match anchor {
        Anchor::Origin(origin) if origin.node.owner == owner => {
            map.nodes.get(origin.node.index as usize)
        }
        Anchor::Origin(_) | Anchor::Span(_) => None,
    };
    let all_sugar = reasons.iter().filter_map(|reason| Sugar::new(reason, node_at(reason.anchor)?));
    let mut all_sugar: Vec<Sugar> = all_sugar.collect();

    let hir = lower::listing(cx, owner);
    for (number, line) in hir.lines.iter().enumerate() {
        for node in line.anchors().filter_map(node_at) {
            if let Some(sugar) = maker_of(node, &mut all_sugar) {
                sugar.lines.push(number);
            }
        }
    }
    all_sugar.iter().filter_map(|sugar| sugar.step(cx, owner, &hir)).collect()
}

/// The sugar that a node was made for: the innermost of its kind around it.
fn maker_of<'s, 'a>(node: &NodeSource, all: &'s mut [Sugar<'a>]) -> Option<&'s mut Sugar<'a>> {
    let kind = node.desugaring.or(node.sugar)?;
    let around = all.iter_mut().filter(|sugar| {
        // Each call of a macro makes a copy of the sugar in its body, at the same bytes.
        let is_same_copy = sugar.span.context == node.span.context;
        // The `let`s of an `async fn` have the spans of its parameters, which are before its body.
        let is_around = sugar.span.contains(node.span) || kind == Desugaring::AsyncFn;
        sugar.kind == kind && is_same_copy && is_around
    });
    around.min_by_key(|sugar| sugar.span.end - sugar.span.start)
}

impl<'a> Sugar<'a> {
    fn new(reason: &'a Reason, node: &NodeSource) -> Option<Sugar<'a>> {
        Some(Sugar { reason, kind: node.sugar?, span: node.span, lines: Vec::new() })
    }

    /// The line that was written, above the HIR that stands for it.
    fn step(&self, cx: &Cx, owner: DefId, hir: &Listing) -> Option<Step> {
        let mut lines = vec![self.written_line(cx, owner)?];
        lines.extend(self.lowered_lines(hir)?);
        for line in &mut lines {
            line.depth += 1;
        }
        Some(Step::new(name_of(self.kind), self.span, Listing { lines }))
    }

    fn written_line(&self, cx: &Cx, owner: DefId) -> Option<Line> {
        let telling = match self.kind {
            // The operand of a `?` may start many lines above it.
            Desugaring::QuestionMark | Desugaring::Await => self.span.last_byte(),
            Desugaring::AsyncFn => cx.span_of(HirId::of_owner(owner).into())?,
            Desugaring::ForLoop
            | Desugaring::WhileLoop
            | Desugaring::Range
            | Desugaring::DestructuringAssignment => self.span,
        };
        let line = source::line_at(cx, telling)?;
        Some(Line { change: Some(Change::Removed), reasons: vec![self.reason.clone()], ..line })
    }

    /// From the first line that was made for it to the last. Those between may be the user's own.
    fn lowered_lines(&self, hir: &Listing) -> Option<Vec<Line>> {
        let (&first, &last) = self.lines.first().zip(self.lines.last())?;
        let mut lines = hir.lines[first..=last].to_vec();
        for (number, line) in (first..).zip(&mut lines) {
            line.depth = line.depth.saturating_sub(hir.lines[first].depth);
            if self.lines.binary_search(&number).is_ok() {
                line.change = Some(Change::Added);
                line.noise = None;
            }
        }
        Some(lines)
    }
}

fn name_of(kind: Desugaring) -> &'static str {
    match kind {
        Desugaring::ForLoop => "for",
        Desugaring::WhileLoop => "while",
        Desugaring::QuestionMark => "?",
        Desugaring::Range => "range",
        Desugaring::DestructuringAssignment => "destructuring",
        Desugaring::Await => ".await",
        Desugaring::AsyncFn => "async fn",
    }
}
