//! `p`: what the selection becomes in each stage from this one on, as one listing.

use base::listing::Line;
use base::{Class, Listing, Printer};
use show::View;

use super::Viewer;
use crate::selection::Selection;

impl Viewer {
    pub(super) fn panorama(&mut self) -> Listing {
        let mut panorama = Vec::new();
        let mut previous = Vec::new();
        let is_one_listing = |stage: &View| !stage.is_only_steps() && !stage.is_a_run();
        let first = self.place.stage;
        let back_end = self.backstage.config().back_end;
        let is_ahead =
            |&stage: &View| stage == first || stage > first && back_end.passes_through(stage);
        for stage in View::ALL.into_iter().filter(is_ahead).filter(is_one_listing) {
            let Some(page) = self.backstage.page(self.excerpt_question(stage)) else { break };
            if page.has_failed {
                panorama.extend(title(stage, "not reached, because of an error"));
                break;
            }

            let lines = excerpt(&page.listing, self.place.selection, self.place.shows_noise);
            let texts: Vec<String> = lines.iter().map(Line::text).collect();
            if texts.is_empty() {
                continue;
            }
            if texts == previous {
                panorama.extend(title(stage, "the same"));
            } else {
                panorama.extend(title(stage, stage.summary()));
                panorama.extend(lines);
                previous = texts;
            }
        }
        Listing { lines: panorama }
    }
}

fn title(stage: View, remark: &str) -> Vec<Line> {
    let mut out = Printer::default();
    out.text(Class::Heading, format_args!("{} ", stage.name()));
    out.comment(format_args!("· {remark}"));
    out.finish().lines
}

/// The selected lines that are under one heading of a listing.
struct Part<'a> {
    /// The heading, unless the part is the start of the listing and has none.
    first: &'a Line,
    selected: Vec<&'a Line>,
}

/// The lines that belong to the selection. If they are under several headings, as the copies of a
/// generic function are, or under one that is not code, as a unit is, those come too.
fn excerpt(listing: &Listing, selection: Selection, shows_noise: bool) -> Vec<Line> {
    let parts = selected_parts(listing, selection, shows_noise);
    let mut lines = Vec::new();
    for Part { first, selected } in &parts {
        let says_more = parts.len() > 1 || first.anchors().next().is_none();
        let needs_heading = says_more && first.is_heading() && selected[0] != *first;
        if needs_heading {
            lines.push(Line { depth: 1, reasons: Vec::new(), ..Line::clone(first) });
        }

        let indent = if needs_heading { 2 } else { 1 };
        let least = selected.iter().map(|line| line.depth).min().unwrap_or(0);
        for &line in selected {
            lines.push(Line { depth: line.depth - least + indent, ..line.clone() });
        }
    }
    lines
}

fn selected_parts(listing: &Listing, selection: Selection, shows_noise: bool) -> Vec<Part<'_>> {
    let is_selected =
        |line: &&Line| (shows_noise || line.noise.is_none()) && selection.touches(line);
    let mut parts = Vec::new();
    for section in listing.lines.chunk_by(|_, next| !next.is_heading()) {
        let selected: Vec<&Line> = section.iter().filter(is_selected).collect();
        if !selected.is_empty() {
            parts.push(Part { first: &section[0], selected });
        }
    }
    parts
}
