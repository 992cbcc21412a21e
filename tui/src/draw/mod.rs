//! Lays out the screen and paints it.
//!
//! ```text
//!  the stages
//! ╭ source ────╮╭ stage ─────╮      stacked, if the screen is narrow
//! ╰────────────╯╰────────────╯
//!  the first reason, or with `w` a pane of them all
//!  the keys              status
//! ```

mod bars;
mod lines;
mod panes;

use base::Anchor;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Paragraph, Widget, Wrap};
use show::View;

use crate::Viewer;
use crate::pane::{DiffStyle, Pane};
use crate::selection::{Selection, line_of};
use crate::text::{visible, wrapped};
use crate::theme::Role;
use crate::viewer::{Focus, Popup, Subject};
use bars::Bar;
use lines::Brush;
use panes::Painter;

/// Below this width the panes are stacked.
const WIDE: u16 = 96;

/// What the mouse can point at.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    Stage(View),
    Step(usize),
    Row(Focus, usize, Option<Anchor>),
}

/// A pane that is not on the screen has an empty area.
#[derive(Default)]
struct Areas {
    stages: Rect,
    source: Rect,
    stage: Rect,
    timeline: Rect,
    reasons: Rect,
    keys: Rect,
}

fn areas(viewer: &Viewer, screen: Rect) -> Areas {
    let (look, mut areas) = (&viewer.look, Areas::default());
    let reasons = match look.shows_reasons {
        true => {
            (viewer.panes.reasons.rows.len().clamp(1, 99) as u16 + 2).min(screen.height * 2 / 5)
        }
        false => (screen.height / 12).min(2),
    };
    let width = usize::from(screen.width).saturating_sub(2);
    let notice = viewer.notice.as_ref().map_or(0, |notice| wrapped(notice, width, 0).len().min(5));
    let reasons = reasons.max(notice as u16 + 2 * u16::from(look.shows_reasons));
    let heights =
        [Constraint::Length(1), Constraint::Fill(1), reasons.into(), Constraint::Length(1)];
    let middle;
    [areas.stages, middle, areas.reasons, areas.keys] = Layout::vertical(heights).areas(screen);
    let is_split = viewer.panes.stage.filter.diff == Some(DiffStyle::SideBySide);
    let is_wide = screen.width >= if is_split { 2 * WIDE } else { WIDE };
    let shares = |source, stage| [Constraint::Fill(source), Constraint::Fill(stage)];
    match look.focus {
        Focus::Source if look.is_zoomed => areas.source = middle,
        Focus::View if look.is_zoomed => areas.stage = middle,
        Focus::Reasons if look.is_zoomed => areas.reasons = middle.union(areas.reasons),
        _ if viewer.place.subject == Subject::Panorama => {
            let heights = [Constraint::Length(3), Constraint::Fill(1)];
            [areas.source, areas.stage] = Layout::vertical(heights).areas(middle)
        }
        _ if is_wide => {
            [areas.source, areas.stage] = Layout::horizontal(shares(4, 5)).areas(middle)
        }
        _ => [areas.source, areas.stage] = Layout::vertical(shares(1, 2)).areas(middle),
    }
    if viewer.step().is_some() {
        areas.timeline = areas.stage.inner(Margin::new(1, 1)).rows().next().unwrap_or_default();
    }
    areas
}

impl Widget for &mut Viewer {
    fn render(self, screen: Rect, buffer: &mut Buffer) {
        let (areas, search) = (areas(self, screen), self.search.clone());
        let brush = Brush { theme: self.look.theme, selection: None, search: "" };
        buffer.set_style(screen, brush.theme.style(Role::Screen));
        draw_panes(self, &areas, Brush { search: &search, ..brush }, buffer);
        for (bar, area) in bars_of(self, &areas, brush) {
            bar.into_iter().map(|(span, _)| span).collect::<Line>().render(area, buffer);
        }
        let status = bars::status(self, brush);
        let room = usize::from(screen.width).saturating_sub(status.width());
        bars::hints(self, brush, room).render(areas.keys, buffer);
        status.render(areas.keys, buffer);
        if let Some(notice) = &self.notice {
            let area = areas.reasons.inner(Margin::new(1, self.look.shows_reasons.into()));
            let words = Paragraph::new(visible(notice, 0)).wrap(Wrap { trim: true });
            clear(area, brush, buffer);
            words.style(brush.theme.style(Role::Accent)).render(area, buffer);
        }
        draw_popup(&mut self.popup, screen.inner(Margin::new(1, 1)), brush, buffer);
    }
}

fn bars_of(viewer: &Viewer, areas: &Areas, brush: Brush) -> [(Bar, Rect); 2] {
    [
        (bars::stages(viewer, brush, areas.stages.width), areas.stages),
        (bars::timeline(viewer, brush, areas.timeline.width), areas.timeline),
    ]
}

fn draw_panes(viewer: &mut Viewer, areas: &Areas, brush: Brush, buffer: &mut Buffer) {
    let (look, panes, selection) = (&viewer.look, &mut viewer.panes, viewer.place.selection);
    let places = viewer.outline.diagnostics.lines.iter().flat_map(|line| line.spans());
    let faulty: Vec<usize> =
        places.filter_map(|it| line_of(&panes.source.listing.lines, it)).collect();
    let has_popup = viewer.popup.as_ref().is_some_and(|it| !matches!(it, Popup::Search(_)));
    let painter = |focus, selection| Painter {
        faulty_lines: &faulty,
        ..Painter::new(Brush { selection, ..brush }, look.focus == focus && !has_popup)
    };
    // The cursor is enough to show that a whole line is selected.
    let is_cursor = look.focus == Focus::Source && matches!(selection, Selection::Line(_));
    let source = painter(Focus::Source, (!is_cursor).then_some(selection));
    source.framed(&mut panes.source, areas.source, buffer);
    // All of a panorama is selected, and much of a step, so there the margin says enough.
    let is_panorama = viewer.place.subject == Subject::Panorama;
    let is_plain = is_panorama || panes.stage.filter.diff.is_some();
    let columns =
        if is_panorama { usize::from(areas.stage.width / (WIDE / 2)).clamp(1, 3) } else { 1 };
    let stage = painter(Focus::View, (!is_plain).then_some(selection));
    let stage = Painter { reserved: areas.timeline.height, columns, ..stage };
    stage.framed(&mut panes.stage, areas.stage, buffer);
    if look.shows_reasons {
        painter(Focus::Reasons, None).framed(&mut panes.reasons, areas.reasons, buffer);
    } else if !panes.reasons.rows.is_empty() {
        painter(Focus::Reasons, None).rows(&mut panes.reasons, areas.reasons, buffer);
    }
}

fn draw_popup(popup: &mut Option<Popup>, room: Rect, brush: Brush, buffer: &mut Buffer) {
    let (pane, least): (&mut Pane, _) = match popup {
        Some(Popup::Functions(_, pane, _)) => (pane, (48, 14)),
        Some(Popup::Reader(pane)) if pane.is_numbered => (pane, (110, 0)),
        Some(Popup::Stages(pane) | Popup::Formats(pane) | Popup::Reader(pane)) => (pane, (26, 0)),
        Some(Popup::Search(_) | Popup::Opening(..)) | None => return,
    };
    let widest = pane.listing.lines.iter().map(|line| line.text().chars().count()).max();
    let length =
        |content: usize, least: u16| Constraint::Length((content.min(999) as u16).max(least));
    let area = room
        .centered(length(widest.unwrap_or(0) + 4, least.0), length(pane.rows.len() + 2, least.1));
    clear(area, brush, buffer);
    Painter::new(brush, true).framed(pane, area, buffer);
}

fn clear(area: Rect, brush: Brush, buffer: &mut Buffer) {
    Clear.render(area, buffer);
    buffer.set_style(area, brush.theme.style(Role::Screen));
}

/// What was drawn at a position.
pub(crate) fn target_at(viewer: &Viewer, position: Position) -> Option<Target> {
    let areas = areas(viewer, Rect::from((Position::ORIGIN, viewer.look.size)));
    let brush = Brush { theme: viewer.look.theme, selection: None, search: "" };
    let mut bars = bars_of(viewer, &areas, brush).into_iter();
    if let Some((bar, area)) = bars.find(|(_, area)| area.contains(position)) {
        let cells = bar.iter().flat_map(|(span, target)| vec![*target; span.width()]);
        return cells.into_iter().nth((position.x - area.x).into())?;
    }
    let panes = &viewer.panes;
    let reasons = viewer.look.shows_reasons.then_some((Focus::Reasons, &panes.reasons));
    let mut panes =
        [(Focus::Source, &panes.source), (Focus::View, &panes.stage)].into_iter().chain(reasons);
    panes.find_map(|(focus, pane)| {
        let drawn = pane.drawn.iter().find(|drawn| drawn.area.contains(position))?;
        let anchor = drawn.anchors.get(usize::from(position.x - drawn.area.x));
        Some(Target::Row(focus, drawn.row, anchor.copied().flatten()))
    })
}
