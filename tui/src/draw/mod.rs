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
mod gutter;
mod lines;
mod panes;
mod stages;

use base::Anchor;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect, Size, Spacing};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Paragraph, Widget, Wrap};
use show::View;

use crate::Viewer;
use crate::pane::DiffStyle;
use crate::selection::{Selection, line_of};
use crate::text::{visible, wrapped};
use crate::theme::Role;
use crate::viewer::{Focus, Popup, Subject};
use bars::Bar;
use lines::Brush;
use panes::Painter;

/// Below this width the panes are stacked.
const WIDE: u16 = 96;
/// On a screen at least this high, stacked panes leave [`SOURCE_ROWS`] to the source.
const TALL: u16 = 24;
const SOURCE_ROWS: u16 = 8;
/// The rows that the frame of a pane takes.
const FRAME: u16 = 2;

/// What the mouse can point at.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    View(View),
    Step(usize),
    /// A pane, one of its rows, and what the cell under the pointer came from.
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
    let one_row = Constraint::Length(1);
    let heights = [one_row, Constraint::Fill(1), reasons_height(viewer, screen).into(), one_row];
    let [stages, middle, reasons, keys] = Layout::vertical(heights).areas(screen);
    let mut areas = Areas { stages, reasons, keys, ..Areas::default() };

    if viewer.look.is_zoomed {
        match viewer.look.focus {
            Focus::Source => areas.source = middle,
            Focus::View => areas.stage = middle,
            Focus::Reasons => areas.reasons = middle.union(reasons),
        }
    } else {
        [areas.source, areas.stage] = source_and_stage(viewer, screen, middle).areas(middle);
    }

    // The timeline is the first row inside the stage's frame.
    if viewer.step().is_some() {
        areas.timeline = areas.stage.inner(Margin::new(1, 1)).rows().next().unwrap_or_default();
    }
    areas
}

/// A notice is drawn over the reasons, so there must be room for either.
fn reasons_height(viewer: &Viewer, screen: Rect) -> u16 {
    let width = usize::from(screen.width.saturating_sub(2));
    let notice = viewer.notice.as_ref().map_or(0, |notice| wrapped(notice, width, 0).len());
    let notice = notice.min(5) as u16;

    if viewer.look.shows_reasons {
        let rows = viewer.panes.reasons.rows.len().clamp(1, 99) as u16;
        (rows + FRAME).min(most_for_reasons(viewer, screen)).max(notice + FRAME)
    } else {
        (screen.height / 12).min(2).max(notice)
    }
}

/// Under stacked panes, the reasons have half of what the source leaves.
fn most_for_reasons(viewer: &Viewer, screen: Rect) -> u16 {
    const BARS: u16 = 2;
    let usual = screen.height * 2 / 5;
    if is_side_by_side(viewer, screen) || screen.height < TALL {
        return usual;
    }
    // The source gives up the bottom of its frame.
    let left = screen.height - BARS - (SOURCE_ROWS + FRAME - 1);
    usual.min(left.div_ceil(2))
}

fn is_side_by_side(viewer: &Viewer, screen: Rect) -> bool {
    let is_split = viewer.panes.stage.filter.diff == Some(DiffStyle::SideBySide);
    screen.width >= if is_split { 2 * WIDE } else { WIDE }
}

/// How the two main panes share the middle of the screen.
fn source_and_stage(viewer: &Viewer, screen: Rect, middle: Rect) -> Layout {
    if viewer.place.subject == Subject::Panorama {
        return Layout::vertical([Constraint::Length(3), Constraint::Fill(1)]);
    }
    if is_side_by_side(viewer, screen) {
        return Layout::horizontal([Constraint::Fill(4), Constraint::Fill(5)]);
    }
    if screen.height < TALL {
        return Layout::vertical([Constraint::Fill(1), Constraint::Fill(2)]);
    }
    // The top of the stage's frame is also the bottom of the source's, which saves a row.
    let source = (middle.height / 3).max(SOURCE_ROWS + FRAME);
    Layout::vertical([Constraint::Length(source), Constraint::Fill(1)]).spacing(Spacing::Overlap(1))
}

impl Widget for &mut Viewer {
    fn render(self, screen: Rect, buffer: &mut Buffer) {
        let areas = areas(self, screen);
        let brush = Brush { theme: self.look.theme, selection: None, search: "" };
        buffer.set_style(screen, brush.theme.style(Role::Screen));

        let search = self.search.clone();
        draw_panes(self, &areas, Brush { search: &search, ..brush }, buffer);
        draw_bars(self, &areas, brush, buffer);
        if let Some(notice) = &self.notice {
            let area = areas.reasons.inner(Margin::new(1, self.look.shows_reasons.into()));
            draw_notice(notice, area, brush, buffer);
        }
        if let Some(popup) = &mut self.popup {
            draw_popup(popup, screen.inner(Margin::new(1, 1)), brush, buffer);
        }
    }
}

fn draw_bars(viewer: &Viewer, areas: &Areas, brush: Brush, buffer: &mut Buffer) {
    for (bar, area) in bars_of(viewer, areas, brush) {
        bar.into_iter().map(|(span, _)| span).collect::<Line>().render(area, buffer);
    }

    // The hints have what the status leaves of the last row.
    let status = bars::status(viewer, brush);
    let room = usize::from(areas.keys.width).saturating_sub(status.width());
    bars::hints(viewer, brush, room).render(areas.keys, buffer);
    status.render(areas.keys, buffer);
}

fn draw_notice(notice: &str, area: Rect, brush: Brush, buffer: &mut Buffer) {
    clear(area, brush, buffer);
    let words = Paragraph::new(visible(notice, 0)).wrap(Wrap { trim: true });
    words.style(brush.theme.style(Role::Accent)).render(area, buffer);
}

fn bars_of(viewer: &Viewer, areas: &Areas, brush: Brush) -> [(Bar, Rect); 2] {
    [
        (stages::bar(viewer, brush, areas.stages.width), areas.stages),
        (bars::timeline(viewer, brush, areas.timeline.width), areas.timeline),
    ]
}

fn draw_panes(viewer: &mut Viewer, areas: &Areas, brush: Brush, buffer: &mut Buffer) {
    // While a popup takes the keys, no pane has the focus. A search is typed in the last row.
    let has_popup = viewer.popup.as_ref().is_some_and(|it| !matches!(it, Popup::Search(_)));
    let focus = viewer.look.focus;
    let painter = |pane| Painter::new(brush, focus == pane && !has_popup);

    let is_open_below = areas.source.intersects(areas.stage);
    draw_source(viewer, Painter { is_open_below, ..painter(Focus::Source) }, areas.source, buffer);
    draw_stage(viewer, painter(Focus::View), areas, buffer);
    let reasons = &mut viewer.panes.reasons;
    if viewer.look.shows_reasons {
        let painter = Painter { counts_rows_below: true, ..painter(Focus::Reasons) };
        painter.framed(reasons, areas.reasons, buffer);
    } else if !reasons.rows.is_empty() {
        painter(Focus::Reasons).rows(reasons, areas.reasons, buffer);
    }
}

fn draw_source(viewer: &mut Viewer, mut painter: Painter, area: Rect, buffer: &mut Buffer) {
    // The cursor is enough to show that a whole line is selected.
    let selection = viewer.place.selection;
    let is_cursor = viewer.look.focus == Focus::Source && matches!(selection, Selection::Line(_));
    if !is_cursor {
        painter.brush.selection = Some(selection);
    }

    let running = viewer.moment().and_then(|moment| moment.line);
    let source = &mut viewer.panes.source;
    painter.running_line = running.and_then(|line| line_of(&source.listing.lines, line));
    let faults = viewer.outline.diagnostics.lines.iter().flat_map(|line| line.spans());
    let faulty: Vec<usize> =
        faults.filter_map(|span| line_of(&source.listing.lines, span)).collect();
    Painter { faulty_lines: &faulty, ..painter }.framed(source, area, buffer);
}

fn draw_stage(viewer: &mut Viewer, mut painter: Painter, areas: &Areas, buffer: &mut Buffer) {
    // All of a panorama is selected, and much of a step, so there the margin says enough.
    if viewer.place.subject == Subject::Panorama {
        painter.columns = usize::from(areas.stage.width / (WIDE / 2)).clamp(1, 3);
    } else if viewer.panes.stage.filter.diff.is_none() {
        painter.brush.selection = Some(viewer.place.selection);
    }
    painter.reserved = areas.timeline.height;
    painter.framed(&mut viewer.panes.stage, areas.stage, buffer);
}

fn draw_popup(popup: &mut Popup, room: Rect, brush: Brush, buffer: &mut Buffer) {
    let (pane, least) = match popup {
        // It keeps its size as typing shortens the list.
        Popup::Functions(picker) => (&mut picker.pane, Size::new(48, 14)),
        Popup::Naming(naming) => (&mut naming.pane, Size::new(48, 3)),
        Popup::Reader(pane) if pane.is_numbered => (pane, Size::new(110, 0)),
        Popup::Stages(pane)
        | Popup::Formats(pane)
        | Popup::Comparisons(pane)
        | Popup::Reader(pane) => (pane, Size::new(26, 0)),
        Popup::Search(_) | Popup::Opening(..) => return,
    };

    let length = |content: usize, least| Constraint::Length((content.min(999) as u16).max(least));
    let widest = pane.listing.lines.iter().map(|line| line.text().chars().count()).max();
    let width = length(widest.unwrap_or(0) + 4, least.width);
    let height = length(pane.rows.len() + 2, least.height);
    let area = room.centered(width, height);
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
    for (bar, area) in bars_of(viewer, &areas, brush) {
        if area.contains(position) {
            let mut cells = bar.iter().flat_map(|(span, target)| vec![*target; span.width()]);
            return cells.nth((position.x - area.x).into())?;
        }
    }

    let mut panes = vec![(Focus::Source, &viewer.panes.source), (Focus::View, &viewer.panes.stage)];
    if viewer.look.shows_reasons {
        panes.push((Focus::Reasons, &viewer.panes.reasons));
    }
    panes.into_iter().find_map(|(focus, pane)| {
        let drawn = pane.drawn.iter().find(|drawn| drawn.area.contains(position))?;
        let anchor = drawn.anchors.get(usize::from(position.x - drawn.area.x));
        Some(Target::Row(focus, drawn.row, anchor.copied().flatten()))
    })
}
