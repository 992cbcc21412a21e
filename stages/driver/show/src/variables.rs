//! The variables that the programmer wrote, and each place that names one.

use base::{DefId, HirId, IndexSet, Span, Symbol};
use hir::HirQueries;
use hir::editing::text_at;
use query::Cx;
use session::{Failure, Fallible, Session};
use types::TypeckQueries;

use crate::errors;
use crate::selection::Chosen;

/// Each declaration and use of a variable, with its name.
pub fn variables(session: &Session) -> Vec<(Span, Symbol)> {
    let found = session.prepare().and_then(|()| session.guarded(|cx| Ok(all(cx, &Chosen(None)))));
    found.unwrap_or_default()
}

pub(crate) fn check_exists(cx: &Cx, chosen: &Chosen, name: &str) -> Fallible<()> {
    let names: IndexSet<&str> = all(cx, chosen).iter().map(|(_, name)| name.as_str()).collect();
    if names.contains(name) {
        return Ok(());
    }
    Err(Failure::usage(errors::unknown("variable", name, &Vec::from_iter(names))))
}

fn all(cx: &Cx, chosen: &Chosen) -> Vec<(Span, Symbol)> {
    let owners = chosen.among(&cx.owners(cx.local_crate()));
    let nodes = owners.into_iter().flat_map(|owner| mentions(cx, owner));
    nodes.filter_map(|node| written_name(cx, node)).collect()
}

fn mentions(cx: &Cx, owner: DefId) -> Vec<HirId> {
    let Some(body) = cx.hir_body(owner) else { return Vec::new() };
    let declared = &cx.typeck(owner).variables;
    let nodes = (0..cx.source_map(owner).nodes.len() as u32).map(|index| HirId { owner, index });
    let mut mentions: Vec<HirId> = nodes.filter(|&node| declared.get(node).is_some()).collect();
    body.value.walk(&mut |expr| {
        if expr.as_variable().is_some() {
            mentions.push(expr.id);
        }
    });
    mentions
}

/// The span is that of the whole node, as in `mut total`. `None` if a macro or a desugaring wrote it.
fn written_name(cx: &Cx, node: HirId) -> Option<(Span, Symbol)> {
    let source = cx.source_map(node.owner).nodes[node.index as usize];
    if source.desugaring.is_some() || source.span.expansion().is_some() {
        return None;
    }
    let name = text_at(cx, source.focus.unwrap_or(source.span));
    Some((source.span, Symbol::new(name.trim_start_matches("r#"))))
}
