//! The stages that work by small rewrites, and those rewrites one at a time.

use base::listing::{Change, Line, Step, Switch};
use base::{Anchor, DefId, HirId, Listing, Reason, Span};
use hir::{Desugaring, HirQueries};
use query::{Cx, InputQueries};

use super::selection::{path_of, without_crate};
use super::{Stage, source};

/// The steps of `stage`, in order. Those of a function are left out unless it is `wanted`.
pub(super) fn of(cx: &Cx, stage: Stage, wanted: &dyn Fn(DefId) -> bool) -> Vec<Step> {
    let only = |defs: &[DefId]| defs.iter().copied().filter(|&def| wanted(def)).collect::<Vec<_>>();
    match stage {
        Stage::Expanded => expansions(cx),
        Stage::Hir => {
            let reasons = cx.explain::<hir::queries::lowered>(()).1;
            let owners = only(&cx.owners(cx.local_crate()));
            owners.into_iter().flat_map(|owner| desugarings(cx, owner, &reasons)).collect()
        }
        Stage::Passes => {
            let bodies = only(&mir::MirQueries::mir_bodies(cx));
            bodies.into_iter().flat_map(|def| passes(cx, def, &optimize::trace(cx, def))).collect()
        }
        _ => Vec::new(),
    }
}

/// The expander writes a step for each call, as it writes its reasons.
fn expansions(cx: &Cx) -> Vec<Step> {
    let ((_, reasons), mut steps) =
        cx.journal().with_steps(|| cx.explain::<hir::queries::resolved>(()));
    for step in &mut steps {
        let of_call = reasons.iter().filter(|reason| reason.anchor == step.anchor);
        step.listing.attach(of_call.cloned().collect());
    }
    steps
}

/// Each piece of sugar in `owner`: the line that was written, above the HIR that stands for it.
fn desugarings(cx: &Cx, owner: DefId, reasons: &[Reason]) -> Vec<Step> {
    let map = cx.source_map(owner);
    let node_of = |anchor| match anchor {
        Anchor::Origin(origin) if origin.node.owner == owner => {
            map.nodes.get(origin.node.index as usize)
        }
        _ => None,
    };
    // Lowering gives one reason for each piece of sugar, and it is about the whole of that piece.
    let sugar = reasons.iter().filter_map(|reason| {
        let span = node_of(reason.anchor)?.span;
        let kind =
            map.nodes.iter().filter(|node| node.span == span).find_map(|it| it.desugaring)?;
        Some((reason, kind, span))
    });
    let sugar: Vec<_> = sugar.collect();
    let step = |&(reason, kind, span): &(&Reason, Desugaring, Span)| {
        let innermost = |inner: Span| {
            let around = sugar.iter().filter(|it| it.1 == kind && it.2.contains(inner));
            around.map(|it| it.2).min_by_key(|it| it.end - it.start)
        };
        let is_made = |anchor| {
            node_of(anchor)
                .is_some_and(|it| it.desugaring == Some(kind) && innermost(it.span) == Some(span))
        };
        let mut listing = lower::listing(cx, owner);
        for line in listing.lines.iter_mut().filter(|line| line.anchors().any(is_made)) {
            (line.change, line.noise) = (Some(Change::Added), None);
        }
        let first = listing.lines.iter().position(|line| line.change.is_some())?;
        listing.lines[first].reasons.push(reason.clone());
        let written = if kind == Desugaring::QuestionMark { span.last_byte() } else { span };
        let written = source::line_at(cx, written)?;
        let (depth, change) = (listing.lines[first].depth, Some(Change::Removed));
        listing.lines.insert(first, Line { depth, change, ..written });
        Some(Step::new(name_of(kind), span, listing))
    };
    sugar.iter().filter_map(step).collect()
}

fn name_of(kind: Desugaring) -> &'static str {
    match kind {
        Desugaring::ForLoop => "for",
        Desugaring::WhileLoop => "while",
        Desugaring::QuestionMark => "?",
        Desugaring::Range => "range",
        Desugaring::DestructuringAssignment => "destructuring",
    }
}

/// Every MIR pass over one body, the idle ones too.
pub(super) fn passes(cx: &Cx, def: DefId, trace: &optimize::Trace) -> Vec<Step> {
    let step = |(index, pass): (usize, &optimize::Step)| {
        let listing: Listing = optimize::listing(cx, trace, index);
        let switch = match cx.options().pass_switch(&pass.name) {
            Some(false) => Switch::Off,
            _ if pass.enabled => Switch::On,
            _ => Switch::OnlyOptimized,
        };
        let owner = HirId::of_owner(hir::HirLookups::owner_of(cx, def));
        Step {
            subject: without_crate(&path_of(cx, def)).to_owned(),
            switch,
            ..Step::new(&pass.name, owner, listing)
        }
    };
    trace.steps.iter().enumerate().map(step).collect()
}
