//! `p`: what the selection becomes in each stage from this one on, as one listing.

use base::listing::Line;
use base::{Class, Listing, Printer};
use show::View;

use super::Viewer;
use crate::backstage::Question;
use crate::selection::Selection;

impl Viewer {
    pub(super) fn panorama(&mut self) -> Listing {
        let (mut panorama, mut previous) = (Listing::default(), Vec::new());
        let stages =
            View::ALL.into_iter().filter(|it| *it >= self.place.stage && !it.is_only_steps());
        for stage in stages {
            let Some(page) = self.backstage.page(Question::Stage(stage)) else { break };
            let lines = excerpt(&page.listing, self.place.selection, self.place.shows_noise);
            let texts: Vec<String> = lines.iter().map(Line::text).collect();
            let mut out = Printer::default();
            out.text(Class::Heading, format_args!("{} ", stage.name()));
            if page.has_failed {
                panorama.lines.extend(titled(out, "not reached, because of an error"));
                break;
            } else if texts == previous && !texts.is_empty() {
                panorama.lines.extend(titled(out, "the same"));
            } else if !texts.is_empty() {
                panorama.lines.extend(titled(out, stage.summary()).into_iter().chain(lines));
                previous = texts;
            }
        }
        panorama
    }
}

fn titled(mut out: Printer, remark: &str) -> Vec<Line> {
    out.comment(format_args!("· {remark}"));
    out.finish().lines
}

/// The lines that belong to the selection. If they are under several headings, as the copies of a
/// generic function are, or under one that is not code, as a unit is, those come too.
fn excerpt(listing: &Listing, selection: Selection, shows_noise: bool) -> Vec<Line> {
    let mut parts: Vec<(&Line, Vec<&Line>)> = Vec::new();
    for part in listing.lines.chunk_by(|_, next| !next.is_heading()) {
        let is_own =
            |line: &&Line| (shows_noise || line.noise.is_none()) && selection.touches(line);
        let own: Vec<&Line> = part.iter().filter(is_own).collect();
        parts.extend((!own.is_empty()).then_some((&part[0], own)));
    }
    let mut lines = Vec::new();
    for (heading, own) in &parts {
        let says_more = parts.len() > 1 || heading.anchors().next().is_none();
        let heading = (says_more && heading.is_heading() && own[0] != *heading).then_some(heading);
        let least = own.iter().map(|line| line.depth).min().unwrap_or(0);
        lines.extend(heading.map(|&line| Line { depth: 1, reasons: Vec::new(), ..line.clone() }));
        let indent = if heading.is_some() { 2 } else { 1 };
        let moved = |&line: &&Line| Line { depth: line.depth - least + indent, ..line.clone() };
        lines.extend(own.iter().map(moved));
    }
    lines
}
