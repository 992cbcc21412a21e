//! Draws a pane: its frame, and for each row a margin of signs and then the text.

use base::listing::{Change, Line};
use base::{Anchor, Class, Noise, counted};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{self, Span};
use ratatui::widgets::{Block, BorderType, Borders, Padding, Paragraph, Widget, Wrap};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::gutter;
use super::lines::{Brush, Glyph, spans, wrap, wrap_beside};
use crate::pane::{DiffStyle, Drawn, Mark, Pane, Row, continued};
use crate::text::{cut, visible};
use crate::theme::Role;

const COMMENT: Role = Role::Text(Class::Comment);

#[derive(Clone, Copy)]
pub(super) struct Painter<'a> {
    pub brush: Brush<'a>,
    pub has_focus: bool,
    /// The lines of a source file that an error or a warning is about.
    pub faulty_lines: &'a [usize],
    /// The line of a source file that a running program has got to.
    pub running_line: Option<usize>,
    /// Rows left free at the top of the frame.
    pub reserved: u16,
    /// The rows fill one column, and then the next.
    pub columns: usize,
    /// The bottom row of its area is left to the frame of the pane below.
    pub is_open_below: bool,
    /// The footer says how many rows are out of sight, though none is marked.
    pub counts_rows_below: bool,
}

/// One row of the screen. A row of a pane takes several if it is too long for one.
#[derive(Default)]
struct Strip {
    spans: Vec<Span<'static>>,
    /// What each cell came from.
    anchors: Vec<Option<Anchor>>,
}

impl Strip {
    fn push(&mut self, span: Span<'static>) {
        self.anchors.extend(vec![None; span.width()]);
        self.spans.push(span);
    }

    /// The space between two tokens comes from nothing.
    fn write(&mut self, glyphs: &[Glyph]) {
        for Glyph { character, anchor, .. } in glyphs {
            let anchor = if *character == ' ' { None } else { *anchor };
            self.anchors.extend(vec![anchor; character.width().unwrap_or(0)]);
        }
        self.spans.extend(spans(glyphs));
    }
}

/// One line of a listing, broken to fit. A diff that is side by side has two in a row of its pane.
#[derive(Default)]
struct Side {
    change: Option<Change>,
    pieces: Vec<Vec<Glyph>>,
}

impl<'a> Painter<'a> {
    pub fn new(brush: Brush<'a>, has_focus: bool) -> Painter<'a> {
        Painter {
            brush,
            has_focus,
            faulty_lines: &[],
            running_line: None,
            reserved: 0,
            columns: 1,
            is_open_below: false,
            counts_rows_below: false,
        }
    }

    pub fn framed(self, pane: &mut Pane, area: Rect, buffer: &mut Buffer) {
        let (border, corners, title_role) = if self.has_focus {
            (Role::Accent, BorderType::Thick, Role::Accent)
        } else {
            (Role::Border, BorderType::Rounded, Role::Text(Class::Heading))
        };
        // A corner and a space at each end.
        let room = usize::from(area.width).saturating_sub(4);
        let title = format!(" {} ", cut(&visible(&pane.title, 0), room));
        let block = Block::bordered()
            .border_type(corners)
            .border_style(self.brush.theme.style(border))
            .padding(Padding::top(self.reserved))
            .title(self.brush.paint(title_role, title));

        // The footer tells of the rows that did not fit, so they are drawn first.
        self.rows(pane, block.inner(area), buffer);
        if self.is_open_below {
            let above = Rect { height: area.height.saturating_sub(1), ..area };
            block.borders(Borders::ALL - Borders::BOTTOM).render(above, buffer);
            return;
        }
        let footer = if self.counts_rows_below { rows_below(pane) } else { footer(pane, room) };
        let footer = text::Line::from(self.brush.paint(COMMENT, footer).not_bold());
        block.title_bottom(footer.right_aligned()).render(area, buffer);
    }

    pub fn rows(self, pane: &mut Pane, area: Rect, buffer: &mut Buffer) {
        if pane.rows.is_empty() {
            let words = Paragraph::new(self.brush.paint(COMMENT, visible(&pane.placeholder, 0)));
            let block = Block::new().padding(Padding::horizontal(1));
            words.wrap(Wrap { trim: true }).block(block).render(area, buffer);
        }

        let columns =
            Layout::horizontal(vec![Constraint::Fill(1); self.columns]).spacing(1).split(area);
        let slots: Vec<Rect> = columns.iter().flat_map(|column| column.rows()).collect();
        let width = columns.iter().map(|column| column.width.into()).min().unwrap_or(0);
        pane.fit(slots.len(), |pane, row| self.strips(pane, row, width).len());

        let strips_of =
            |row| self.strips(pane, row, width).into_iter().map(move |strip| (row, strip));
        let strips = (pane.top..pane.rows.len()).flat_map(strips_of);
        let mut drawn = Vec::new();
        for (area, (row, Strip { spans, anchors })) in slots.into_iter().zip(strips) {
            if row == pane.cursor && self.has_focus {
                buffer.set_style(area, self.brush.theme.style(Role::Cursor));
            }
            text::Line::from(spans).render(area, buffer);
            drawn.push(Drawn { area, row, anchors });
        }
        pane.drawn = drawn;
    }

    /// The rows of the screen that one row of the pane takes. There is at least one.
    fn strips(self, pane: &Pane, index: usize, width: usize) -> Vec<Strip> {
        let row = pane.rows[index];
        let margin = self.margin(pane, index, true).anchors.len();
        let room = width.saturating_sub(margin);
        let sides = self.sides(pane, row, room);

        let height = sides.iter().map(|side| side.pieces.len()).max().unwrap_or(1);
        let mut strips = Vec::new();
        for piece in 0..height {
            let mut strip = self.margin(pane, index, piece == 0);
            for (position, side) in sides.iter().enumerate() {
                if position > 0 {
                    let gap = (margin + room / 2).saturating_sub(strip.anchors.len());
                    strip.push(self.brush.paint(Role::Border, format!("{:>gap$}", "│")));
                }
                if pane.filter.diff.is_some() {
                    strip.push(self.sign(if piece == 0 { side.change } else { None }));
                }
                strip.write(side.pieces.get(piece).map_or(&[], Vec::as_slice));
            }
            strips.push(strip);
        }

        if let Some(left_out) = left_out(row) {
            strips[height - 1].push(self.brush.paint(COMMENT, format!(" ⋯ {left_out}")));
        }
        strips
    }

    /// What a row shows in `room` cells: no line if it stands for skipped ones, and else one or two.
    fn sides(self, pane: &Pane, row: Row, room: usize) -> Vec<Side> {
        if row.skipped > 0 {
            return Vec::new();
        }
        // In a diff a side gives a cell to its sign, and side by side another to the divider.
        let width = match pane.filter.diff {
            None => room,
            Some(DiffStyle::Unified | DiffStyle::Whole) => room.saturating_sub(1),
            Some(DiffStyle::SideBySide) => (room / 2).saturating_sub(2),
        };
        let shows_hashes = pane.filter.shows_noise || pane.is_numbered;
        let bars = gutter::continued(&pane.listing.lines, row.line);
        let side = |line: &Line, partner: Option<&Line>| {
            let glyphs = self.brush.line(line, partner, shows_hashes);
            let pieces = match &bars {
                Some(bars) => wrap_beside(bars, &glyphs, width),
                None => wrap(&glyphs, width),
            };
            Side { change: line.change, pieces }
        };

        let line = &pane.listing.lines[row.line];
        let partner = row.partner.map(|partner| &pane.listing.lines[partner]);
        if pane.filter.diff != Some(DiffStyle::SideBySide) {
            return vec![side(line, partner)];
        }
        match line.change {
            None => vec![side(line, None), side(line, None)],
            Some(Change::Added) => vec![Side::default(), side(line, None)],
            Some(Change::Removed) => {
                let replacement = partner.map(|added| side(added, Some(line)));
                vec![side(line, partner), replacement.unwrap_or_default()]
            }
        }
    }

    fn sign(self, change: Option<Change>) -> Span<'static> {
        match change {
            Some(Change::Added) => self.brush.paint(Role::Changed(Change::Added), "+"),
            Some(Change::Removed) => self.brush.paint(Role::Changed(Change::Removed), "-"),
            None => Span::raw(" "),
        }
    }

    /// The margin of a row's first strip, or of one that it runs over into.
    fn margin(self, pane: &Pane, index: usize, is_first: bool) -> Strip {
        let sign = match pane.mark_of(index) {
            _ if index == pane.cursor && self.has_focus && is_first => "▸",
            Some(Mark::Own) => "▌",
            Some(Mark::Mentions | Mark::Encloses) => "┆",
            None => " ",
        };
        let mut margin = Strip::default();
        margin.push(self.brush.paint(Role::Accent, sign));

        if pane.is_numbered {
            let line = pane.rows[index].line;
            let digits = pane.listing.lines.len().to_string().len();
            let number = if is_first { (line + 1).to_string() } else { String::new() };
            margin.push(self.brush.paint(COMMENT, format!("{number:>digits$}")));
            let is_faulty = is_first && self.faulty_lines.contains(&line);
            margin.push(if is_first && self.running_line == Some(line) {
                self.brush.paint(Role::Accent, "▶")
            } else {
                self.brush.paint(Role::Error, if is_faulty { "!" } else { " " })
            });
        }
        if let Some(arrows) = pane.arrows.get(index) {
            let arrows = if is_first { arrows.clone() } else { continued(arrows) };
            margin.push(self.brush.paint(Role::Text(Class::Label), arrows));
        }
        margin
    }
}

/// The lines that a row stands for and does not show, in words.
fn left_out(row: Row) -> Option<String> {
    if row.skipped > 0 {
        Some(counted(row.skipped, "unchanged line"))
    } else if row.folded > 0 {
        Some(counted(row.folded, "line"))
    } else {
        None
    }
}

/// What the pane is not showing: highlights that are out of sight, and noise.
fn footer(pane: &Pane, width: usize) -> String {
    let mut parts = remarks_on_marks(pane);
    if !pane.hidden.is_empty() {
        let kinds = pane.hidden.iter().map(|(&noise, &count)| counted(count, name_of(noise)));
        let in_full = kinds.collect::<Vec<_>>().join(", ");
        let in_short = counted(pane.hidden.values().sum::<usize>(), "line");
        // The word "hidden" and the dots between the parts need room too.
        let fits = parts.concat().width() + in_full.width() + 16 < width;
        parts.push(format!("{} hidden", if fits { in_full } else { in_short }));
    }
    if parts.is_empty() { String::new() } else { format!(" {} ", parts.join(" · ")) }
}

fn rows_below(pane: &Pane) -> String {
    let bottom = pane.drawn.last().map_or(pane.top, |last| last.row + 1);
    match pane.rows.len().saturating_sub(bottom) {
        0 => String::new(),
        below => format!(" {below} more ↓ "),
    }
}

fn remarks_on_marks(pane: &Pane) -> Vec<String> {
    if pane.marks.values().any(|&mark| mark == Mark::Encloses) {
        return vec!["┆ nearest to the selection".to_owned()];
    }
    if pane.is_numbered {
        return Vec::new();
    }

    let bottom = pane.drawn.last().map_or(pane.top, |last| last.row + 1);
    let above = pane.marks.range(..pane.top).count();
    let below = pane.marks.range(bottom..).count();
    let unseen = [(above, "↑"), (below, "↓")].into_iter().filter(|&(count, _)| count > 0);
    unseen.map(|(count, arrow)| format!("{count} more {arrow}")).collect()
}

fn name_of(noise: Noise) -> &'static str {
    match noise {
        Noise::Library => "library line",
        Noise::StorageMarker => "storage marker",
        Noise::Cleanup => "cleanup line",
        Noise::Directive => "directive",
    }
}
