//! The graph of constraints in the language of Graphviz, for `dot -Tsvg`.

use base::{HashSet, HirId, Listing, Printer};
use hir::{HirLookups, line_of_origin};
use mir::views::dot_escaped;
use query::Cx;

use crate::story::Story;

pub fn dot_graph(cx: &Cx, story: &Story) -> Listing {
    let mut out = Printer::default();
    out.noisy(cx.noise_at(HirId::of_owner(story.def)), |out| {
        let name = dot_escaped(&types::generic_path(cx, story.def));
        out.heading(format_args!("digraph \"{name}\" {{")).newline();
        out.indented(|out| {
            out.plain(format_args!("label=\"{name}\"; labelloc=t;")).newline();
            regions(out, story);
            constraints(cx, out, story);
        });
        out.plain("}");
    });
    out.finish()
}

/// A region that stands for something in the source gets a box.
fn regions(out: &mut Printer, story: &Story) {
    for (position, node) in story.graph.regions.iter().enumerate() {
        let name = dot_escaped(&node.name);
        let attributes = match node.source.as_ref().or(node.variable.as_ref()) {
            Some(meaning) => format!("label=\"{name}\\n{}\", shape=box", dot_escaped(meaning)),
            None => format!("label=\"{name}\", shape=plaintext"),
        };
        out.plain(format_args!("{position} [{attributes}];")).newline();
    }
}

fn constraints(cx: &Cx, out: &mut Printer, story: &Story) {
    let graph = &story.graph;
    let blamed: HashSet<usize> = graph.blamed.iter().flat_map(|it| &it.path).copied().collect();
    for (position, edge) in graph.constraints.iter().enumerate() {
        let mut label = format!("line {}", line_of_origin(cx, edge.origin).unwrap_or(0));
        if let Some(function) = &edge.call {
            label += &format!(": {}", dot_escaped(function));
        }
        let style = if blamed.contains(&position) { ", color=red, penwidth=3" } else { "" };
        let (from, to) = (edge.longer, edge.shorter);
        out.plain(format_args!("{from} -> {to} [label=\" {label}\"{style}];")).newline();
    }
}
