//! Draws the graph of constraints as rows of arrows. An arrow is the way that a loan can flow.
//!
//! ```text
//!  8  &x  '1 ━━▶ '2 ━━▶ '3 ━━▶ '4    to first, into r: &'4 u8
//!  9      '4 ◀─▶ '5                  into s: &mut &'5 u8
//! ```
//!
//! The paths that errors blame come first, in heavy arrows. Then the other edges follow, each once,
//! from the loans and the free regions on. A row ends at a variable, or with its line of source.

use base::{Class, HashSet, HirId, IndexSet, Listing, Noise, Origin, Printer};
use hir::{HirLookups, line_of_origin};
use query::Cx;
use unicode_width::UnicodeWidthStr;

use crate::story::{Edge, Graph, Story};

const MOST_ARROWS_IN_A_ROW: usize = 4;

/// A stretch of a path, or the error that a blamed path ends in.
enum Row<'a> {
    Arrows { edges: Vec<&'a Edge>, is_blamed: bool, noise: Option<Noise> },
    Error(&'a str, Origin),
}

pub fn text_graph(cx: &Cx, story: &Story) -> Listing {
    let graph = &story.graph;
    let rows = Tracer::new(cx, graph).rows();
    let mut out = Printer::default();
    // A function with nothing to draw is itself noise.
    let is_empty = rows.iter().all(|row| matches!(row, Row::Arrows { noise: Some(_), .. }));
    let noise = cx.noise_at(HirId::of_owner(story.def)).or(is_empty.then_some(Noise::Library));

    out.noisy(noise, |out| {
        out.at(HirId::of_owner(story.def), |out| {
            out.link(Class::Heading, types::generic_path(cx, story.def), story.def).newline();
        });
        let painter = Painter::new(cx, graph, &rows);
        for row in &rows {
            painter.row(out, row);
        }
    });
    out.finish()
}

/// Cuts the graph into rows.
struct Tracer<'a> {
    cx: &'a Cx,
    graph: &'a Graph,
    /// For each region, the edges in which it is the longer.
    edges_from: Vec<Vec<&'a Edge>>,
    drawn: HashSet<(usize, usize)>,
    rows: Vec<Row<'a>>,
}

impl<'a> Tracer<'a> {
    fn new(cx: &'a Cx, graph: &'a Graph) -> Tracer<'a> {
        let mut edges_from = vec![Vec::new(); graph.regions.len()];
        for edge in &graph.constraints {
            edges_from[edge.longer].push(edge);
        }
        Tracer { cx, graph, edges_from, drawn: HashSet::default(), rows: Vec::new() }
    }

    fn rows(mut self) -> Vec<Row<'a>> {
        let graph = self.graph;
        for &position in graph.blamed.iter().flat_map(|blamed| &blamed.path) {
            self.mark_drawn(&graph.constraints[position]);
        }
        for blamed in &graph.blamed {
            let path: Vec<&Edge> = blamed.path.iter().map(|&it| &graph.constraints[it]).collect();
            self.add_path(&path, true, None);
            self.rows.push(Row::Error(&blamed.error, blamed.origin));
            // What else this loan reaches must stand under its name, and not under the next one's.
            if let Some(first) = path.first() {
                self.add_all_from(first.longer, None);
            }
        }

        // What no loan and no parameter can reach is about literals and temporaries.
        let regions = 0..graph.regions.len();
        for source in regions.clone().filter(|&it| graph.regions[it].source.is_some()) {
            self.add_all_from(source, None);
        }
        for region in regions {
            self.add_all_from(region, Some(Noise::Library));
        }
        self.rows
    }

    fn add_all_from(&mut self, start: usize, noise: Option<Noise>) {
        let mut reached = IndexSet::from_iter([start]);
        let mut next = 0;
        while let Some(&region) = reached.get_index(next) {
            while let Some(path) = self.new_path_from(region) {
                self.add_path(&path, false, noise);
            }
            let onward = self.edges_from[region].iter().map(|edge| edge.shorter);
            reached.extend(onward.filter(|&region| !self.is_a_start(region)));
            next += 1;
        }
    }

    /// A path ends at such a region, which gets rows of its own.
    fn is_a_start(&self, region: usize) -> bool {
        let node = &self.graph.regions[region];
        node.is_free || node.source.is_some()
    }

    /// Follows edges that have not been drawn, for as long as there is one.
    fn new_path_from(&mut self, mut region: usize) -> Option<Vec<&'a Edge>> {
        let mut path = Vec::new();
        let is_new =
            |drawn: &HashSet<_>, edge: &Edge| !drawn.contains(&(edge.longer, edge.shorter));
        while let Some(&edge) = self.edges_from[region].iter().find(|it| is_new(&self.drawn, it)) {
            self.mark_drawn(edge);
            path.push(edge);
            region = edge.shorter;
            if self.is_a_start(region) {
                break;
            }
        }
        (!path.is_empty()).then_some(path)
    }

    /// One arrow with two heads stands for an edge and its opposite.
    fn mark_drawn(&mut self, edge: &Edge) {
        self.drawn.extend([(edge.longer, edge.shorter), (edge.shorter, edge.longer)]);
    }

    fn add_path(&mut self, path: &[&'a Edge], is_blamed: bool, noise: Option<Noise>) {
        let cx = self.cx;
        let goes_on = |edge: &&Edge, next: &&Edge| {
            self.graph.regions[edge.shorter].variable.is_none()
                && line_of_origin(cx, edge.origin) == line_of_origin(cx, next.origin)
        };
        for edges in path.chunk_by(goes_on).flat_map(|leg| leg.chunks(MOST_ARROWS_IN_A_ROW)) {
            let is_in_macro = edges.iter().any(|edge| cx.noise_at(edge.origin.node).is_some());
            let has_name = edges.iter().any(|edge| {
                let regions = &self.graph.regions;
                regions[edge.longer].source.is_some() || regions[edge.shorter].variable.is_some()
            });
            let is_hidden = is_in_macro && !has_name && !is_blamed;
            let noise = if is_hidden { Some(Noise::Library) } else { noise };
            self.rows.push(Row::Arrows { edges: edges.to_vec(), is_blamed, noise });
        }
    }
}

/// Prints rows, with their columns lined up.
struct Painter<'a> {
    cx: &'a Cx,
    graph: &'a Graph,
    all_ends: HashSet<(usize, usize)>,
    source_width: usize,
    arrows_width: usize,
}

impl<'a> Painter<'a> {
    fn new(cx: &'a Cx, graph: &'a Graph, rows: &[Row]) -> Painter<'a> {
        let all_ends = graph.constraints.iter().map(|edge| (edge.longer, edge.shorter)).collect();
        let mut painter = Painter { cx, graph, all_ends, source_width: 0, arrows_width: 0 };
        for row in rows {
            if let Row::Arrows { edges, is_blamed, noise: None } = row {
                painter.source_width = painter.source_width.max(painter.source(edges).width());
                let arrows = painter.arrows(edges, *is_blamed);
                painter.arrows_width = painter.arrows_width.max(arrows.width());
            }
        }
        painter
    }

    fn row(&self, out: &mut Printer, row: &Row) {
        match *row {
            Row::Arrows { ref edges, is_blamed, noise } => out.noisy(noise, |out| {
                out.at(edges[0].origin, |out| self.row_of_arrows(out, edges, is_blamed));
            }),
            Row::Error(error, origin) => out.at(origin, |out| {
                self.line_number(out, origin);
                out.keyword(format_args!("{} ╳ {error}", padded("", self.source_width))).newline();
            }),
        }
    }

    fn row_of_arrows(&self, out: &mut Printer, edges: &[&Edge], is_blamed: bool) {
        self.line_number(out, edges[0].origin);
        out.name(padded(self.source(edges), self.source_width)).plain(" ");
        let class = if is_blamed { Class::Keyword } else { Class::Plain };
        out.text(class, padded(&self.arrows(edges, is_blamed), self.arrows_width));
        out.comment(format_args!("  {}", self.remarks(edges).join(", "))).newline();
    }

    fn line_number(&self, out: &mut Printer, origin: Origin) {
        out.comment(format_args!("{:3}  ", line_of_origin(self.cx, origin).unwrap_or(0)));
    }

    fn source(&self, edges: &[&Edge]) -> &'a str {
        self.graph.regions[edges[0].longer].source.as_deref().unwrap_or_default()
    }

    fn arrows(&self, edges: &[&Edge], is_blamed: bool) -> String {
        let mut text = self.graph.regions[edges[0].longer].name.clone();
        for edge in edges {
            let goes_both_ways = self.all_ends.contains(&(edge.shorter, edge.longer));
            let stroke = if is_blamed { '━' } else { '─' };
            let tail = if goes_both_ways { '◀' } else { stroke };
            text += &format!(" {tail}{stroke}▶ {}", self.graph.regions[edge.shorter].name);
        }
        text
    }

    fn remarks(&self, edges: &[&Edge]) -> Vec<String> {
        let mut remarks = Vec::new();
        for edge in edges {
            let node = &self.graph.regions[edge.shorter];
            remarks.extend(edge.call.iter().map(|function| format!("to {function}")));
            remarks.extend(node.variable.iter().map(|variable| format!("into {variable}")));
            if edge.is_return {
                remarks.push("returned".to_owned());
            } else if let Some(source) = &node.source {
                let relation = if node.is_free { "the lifetime in" } else { "borrowed again as" };
                remarks.push(format!("{relation} {source}"));
            }
        }
        remarks.dedup();
        remarks
    }
}

fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}
