//! The stages that work by small rewrites, and those rewrites one at a time.

use base::listing::{Change, Line, Step, Switch};
use base::{Anchor, DefId, HashMap, HirId, Listing, Reason, Span};
use hir::{Desugaring, HirQueries};
use optimize::Trace;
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
        Stage::Interpret => interpret::steps(cx, wanted),
        Stage::Passes => {
            let bodies = only(&mir::MirQueries::mir_bodies(cx));
            bodies
                .into_iter()
                .flat_map(|def| passes(cx, def, &optimize::trace(cx, def), optimize::listing))
                .collect()
        }
        _ => Vec::new(),
    }
}

/// The expander writes a step for each call, as it writes its reasons.
fn expansions(cx: &Cx) -> Vec<Step> {
    let ((_, reasons), mut steps) =
        cx.journal().with_steps(|| cx.explain::<hir::queries::resolved>(()));
    let mut by_call: HashMap<Anchor, Vec<Reason>> = HashMap::default();
    reasons.into_iter().for_each(|reason| by_call.entry(reason.anchor).or_default().push(reason));
    for step in &mut steps {
        step.listing.attach(by_call.get(&step.anchor).cloned().unwrap_or_default());
    }
    steps
}

/// One `for`, `?` or the like, and the lines of its owner's HIR that have a node made for it.
struct Sugar<'a> {
    reason: &'a Reason,
    kind: Desugaring,
    span: Span,
    lines: Vec<usize>,
}

fn desugarings(cx: &Cx, owner: DefId, reasons: &[Reason]) -> Vec<Step> {
    let map = cx.source_map(owner);
    let node_of = |anchor| match anchor {
        Anchor::Origin(origin) if origin.node.owner == owner => {
            map.nodes.get(origin.node.index as usize)
        }
        _ => None,
    };
    let sugar = reasons.iter().filter_map(|reason| {
        let node = node_of(reason.anchor)?;
        Some(Sugar { reason, kind: node.sugar?, span: node.span, lines: Vec::new() })
    });
    let (mut sugar, hir): (Vec<Sugar>, _) = (sugar.collect(), lower::listing(cx, owner));
    for (number, line) in hir.lines.iter().enumerate() {
        for node in line.anchors().filter_map(node_of) {
            let Some(kind) = node.desugaring.or(node.sugar) else { continue };
            let is_around = |it: &&mut Sugar| {
                let is_same_copy = it.span.context == node.span.context;
                it.kind == kind && is_same_copy && it.span.contains(node.span)
            };
            let innermost =
                sugar.iter_mut().filter(is_around).min_by_key(|it| it.span.end - it.span.start);
            if let Some(innermost) = innermost {
                innermost.lines.push(number);
            }
        }
    }
    sugar.iter().filter_map(|sugar| desugaring(cx, sugar, &hir)).collect()
}

/// The line that was written, above the HIR that stands for it.
fn desugaring(cx: &Cx, sugar: &Sugar, hir: &Listing) -> Option<Step> {
    let &Sugar { reason, kind, span, ref lines } = sugar;
    let (first, last) = (*lines.first()?, *lines.last()?);
    let written = if kind == Desugaring::QuestionMark { span.last_byte() } else { span };
    let written = Line {
        change: Some(Change::Removed),
        reasons: vec![reason.clone()],
        ..source::line_at(cx, written)?
    };
    let lowered = (first..=last).map(|number| {
        let (line, is_made) = (hir.lines[number].clone(), lines.binary_search(&number).is_ok());
        let (depth, noise) = (line.depth.saturating_sub(hir.lines[first].depth), line.noise);
        Line {
            depth,
            change: is_made.then_some(Change::Added),
            noise: noise.filter(|_| !is_made),
            ..line
        }
    });
    let lines =
        [written].into_iter().chain(lowered).map(|line| Line { depth: line.depth + 1, ..line });
    Some(Step::new(name_of(kind), span, Listing { lines: lines.collect() }))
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

/// Prints the step of a trace with this index.
type PrintPass = fn(&Cx, &Trace, usize) -> Listing;

/// Every MIR pass over one body, the idle ones too.
pub(super) fn passes(cx: &Cx, def: DefId, trace: &Trace, print: PrintPass) -> Vec<Step> {
    let step = |(index, pass): (usize, &optimize::Step)| {
        let listing = print(cx, trace, index);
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
