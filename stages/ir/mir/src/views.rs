//! Other ways to look at a body: as a graph, and with what an analysis knows at each statement.

use base::listing::{Segment, arrows};
use base::{Class, Listing, Printer};
use query::Cx;

use crate::dataflow::*;
use crate::*;

/// The blocks with an arrow in the margin for each edge. Cleanup and storage markers are drawn
/// only with `all`, since an arrow cannot be hidden afterwards as a line can.
pub fn text_graph(cx: &Cx, body: &Body, all: bool) -> Listing {
    let mut lines = without_promoted(cx, body).lines;
    lines.retain(|line| all || line.noise.is_none());
    let margins = arrows::margins(&lines.iter().collect::<Vec<_>>());
    for (line, margin) in lines.iter_mut().zip(margins) {
        let text = format!("{margin} {}", line.margin());
        line.segments.insert(0, Segment { text, class: Class::Comment, anchor: None, link: None });
        line.depth = 0;
    }
    Listing { lines }
}

/// The graph in the language of Graphviz, for `dot -Tsvg`.
pub fn dot_graph(cx: &Cx, body: &Body, all: bool) -> Listing {
    let printer = BodyPrinter::new(cx, body);
    let is_drawn = |block: BasicBlock| all || !body.blocks[block].is_cleanup;
    let name = dot_escaped(&title(cx, body));

    let mut out = Printer::default();
    out.heading(format_args!("digraph \"{name}\" {{")).newline();
    out.indented(|out| {
        out.plain(format_args!("label=\"{name}\"; labelloc=t;")).newline();
        out.plain("node [shape=box, fontname=monospace];").newline();
        for block in body.blocks.indices().filter(|&block| is_drawn(block)) {
            let data = &body.blocks[block];
            let rows = dot_rows(&printer, data, all);
            out.plain(format_args!("{block} [label=\"{block}\\n{rows}\"];")).newline();

            for (edge, target) in printer.edges(&data.terminator.kind) {
                if is_drawn(target) {
                    let style = if body.blocks[target].is_cleanup { "dashed" } else { "solid" };
                    let attributes = format!("label=\"{}\", style={style}", dot_escaped(&edge));
                    out.plain(format_args!("{block} -> {target} [{attributes}];")).newline();
                }
            }
        }
    });
    out.plain("}");
    out.finish()
}

/// The text in a block's box. To Graphviz, `\l` ends a row that is flush left.
fn dot_rows(printer: &BodyPrinter, data: &BasicBlockData, all: bool) -> String {
    let mut out = Printer::default();
    for statement in &data.statements {
        if all || statement.as_assignment().is_some() {
            printer.statement(&mut out, statement);
        }
    }
    printer.terminator_head(&mut out, &data.terminator.kind);
    out.finish().lines.iter().map(|line| dot_escaped(&line.text()) + "\\l").collect()
}

/// Graphviz reads backslash escapes and HTML entities in a label.
pub fn dot_escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

/// Beside each statement, the locals that are live just before it.
pub fn liveness(cx: &Cx, body: &Body) -> Listing {
    let analysis = Liveness(body);
    let names = BodyPrinter::new(cx, body);
    let solution = solve_backward(&analysis, body);
    let describe = |live: &BitSet| {
        listed("live", live.ones().map(|local| names.local(Local::new(local)).to_owned()))
    };
    annotated(cx, body, |block| {
        let data = &body.blocks[block];
        let mut live = solution[block].clone()?;
        analysis.terminator(&mut live, &data.terminator, body.terminator_location(block));
        let mut notes = vec![describe(&live)];
        for (index, statement) in data.statements.iter().enumerate().rev() {
            analysis.statement(&mut live, statement, Location { block, index });
            notes.push(describe(&live));
        }
        notes.reverse();
        Some(notes)
    })
}

/// Beside each statement, the places that hold a value just before it. `x?` does on some paths.
pub fn initialized(cx: &Cx, body: &Body) -> Listing {
    let paths = MovePaths::new(cx, body, |_| true);
    let names = BodyPrinter::new(cx, body);
    let analysis = MaybeInitialized { cx, body, paths: &paths };
    let solution = solve_forward(&analysis, body);
    let describe = |facts: &Initialized| {
        let name = |path: usize| {
            let doubt = if facts.maybe_empty.contains(path) { "?" } else { "" };
            names.place(paths.places[MovePath::new(path)]) + doubt
        };
        listed("initialized", facts.maybe_full.ones().map(name))
    };
    annotated(cx, body, |block| {
        let mut facts = solution[block].clone()?;
        let mut notes = vec![describe(&facts)];
        for (index, statement) in body.blocks[block].statements.iter().enumerate() {
            analysis.statement(&mut facts, statement, Location { block, index });
            notes.push(describe(&facts));
        }
        Some(notes)
    })
}

fn listed(what: &str, names: impl Iterator<Item = String>) -> String {
    format!("{what}: {{{}}}", names.collect::<Vec<_>>().join(", "))
}

/// `notes_of` gives one note for each statement of a reachable block, and one for its terminator.
fn annotated(
    cx: &Cx,
    body: &Body,
    notes_of: impl Fn(BasicBlock) -> Option<Vec<String>>,
) -> Listing {
    const COLUMN: usize = 44;
    let mut listing = without_promoted(cx, body);
    let notes = body.blocks.iter_enumerated().flat_map(|(block, data)| {
        notes_of(block).unwrap_or_else(|| vec!["unreachable".to_owned(); data.statements.len() + 1])
    });
    // Only what is inside a block is indented twice.
    for (line, note) in listing.lines.iter_mut().filter(|line| line.depth == 2).zip(notes) {
        let padding = COLUMN.saturating_sub(line.text().chars().count());
        let text = format!("{:padding$} // {note}", "");
        line.segments.push(Segment { text, class: Class::Comment, anchor: None, link: None });
    }
    listing
}

fn without_promoted(cx: &Cx, body: &Body) -> Listing {
    let mut out = Printer::default();
    BodyPrinter::new(cx, body).body(&mut out, &title(cx, body));
    out.finish()
}
