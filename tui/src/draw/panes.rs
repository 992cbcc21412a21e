//! Draws a pane: its frame, and for each row a margin of signs and then the text.

use base::listing::{Change, Line};
use base::{Anchor, Class, Noise};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{self, Span};
use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Widget, Wrap};
use unicode_width::UnicodeWidthStr;

use super::lines::{Brush, pieces};
use crate::pane::{DiffStyle, Mark, Pane, Row};
use crate::text::{counted, visible};
use crate::theme::Role;

const COMMENT: Role = Role::Text(Class::Comment);

#[derive(Clone, Copy)]
pub(super) struct Painter<'a> {
    pub brush: Brush<'a>,
    pub has_focus: bool,
    /// The lines of a source file that an error or a warning is about.
    pub faulty_lines: &'a [usize],
}

impl Painter<'_> {
    /// Draws the frame and the rows, leaving `reserved` rows free at the top.
    pub fn framed(self, pane: &mut Pane, area: Rect, reserved: u16, buffer: &mut Buffer) {
        let (border, corners, title) = match self.has_focus {
            true => (Role::Accent, BorderType::Thick, Role::Accent),
            false => (Role::Border, BorderType::Rounded, Role::Text(Class::Heading)),
        };
        let block = Block::bordered()
            .border_type(corners)
            .border_style(self.brush.theme.style(border))
            .padding(Padding::top(reserved))
            .title(self.brush.paint(title, format!(" {} ", visible(&pane.title, 0))));
        pane.fit(block.inner(area));
        let footer = footer(pane, area.width.saturating_sub(4).into());
        let footer = text::Line::from(self.brush.paint(COMMENT, footer).not_bold());
        block.title_bottom(footer.right_aligned()).render(area, buffer);
        self.rows(pane, buffer);
    }

    pub fn rows(self, pane: &Pane, buffer: &mut Buffer) {
        if pane.rows.is_empty() {
            let words = Paragraph::new(self.brush.paint(COMMENT, visible(&pane.placeholder, 0)));
            let block = Block::new().padding(Padding::horizontal(1));
            return words.wrap(Wrap { trim: true }).block(block).render(pane.area, buffer);
        }
        for (index, area) in (pane.top..pane.rows.len()).zip(pane.area.rows()) {
            if index == pane.cursor && self.has_focus {
                buffer.set_style(area, self.brush.theme.style(Role::Cursor));
            }
            let margin = text::Line::from(self.margin(pane, index));
            let widths = [Constraint::Length(margin.width() as u16), Constraint::Fill(1)];
            let [margin_area, text_area] = Layout::horizontal(widths).areas(area);
            margin.render(margin_area, buffer);
            self.row(pane, pane.rows[index], text_area, buffer);
        }
    }

    fn margin(self, pane: &Pane, index: usize) -> Vec<Span<'static>> {
        let sign = match pane.mark_of(index) {
            _ if index == pane.cursor && self.has_focus => "▸",
            Some(Mark::Own) => "▌",
            Some(Mark::Mentions | Mark::Encloses) => "┆",
            None => " ",
        };
        let mut margin = vec![self.brush.paint(Role::Accent, sign)];
        let line = pane.rows[index].line;
        if pane.is_numbered {
            let digits = pane.listing.lines.len().to_string().len();
            margin.push(self.brush.paint(COMMENT, format!("{:>digits$}", line + 1)));
            let sign = if self.faulty_lines.contains(&line) { "!" } else { " " };
            margin.push(self.brush.paint(Role::Error, sign));
        }
        margin.extend(
            pane.arrows.get(index).map(|it| self.brush.paint(Role::Text(Class::Label), it)),
        );
        margin
    }

    fn row(self, pane: &Pane, row: Row, area: Rect, buffer: &mut Buffer) {
        let lines = &pane.listing.lines;
        let (line, partner) = (&lines[row.line], row.partner.map(|partner| &lines[partner]));
        if row.skipped > 0 {
            let words = format!("  ⋯ {}", counted(row.skipped, "unchanged line"));
            return self.brush.paint(COMMENT, words).render(area, buffer);
        }
        if pane.filter.diff != Some(DiffStyle::SideBySide) {
            return self.text(pane, line, partner, row.folded, area, buffer);
        }
        let widths = [Constraint::Fill(1), Constraint::Length(1), Constraint::Fill(1)];
        let [left, divider, right] = Layout::horizontal(widths).areas(area);
        let (old, new) = match line.change {
            None => (Some(line), Some(line)),
            Some(Change::Removed) => (Some(line), partner),
            Some(Change::Added) => (None, Some(line)),
        };
        self.brush.paint(Role::Border, "│").render(divider, buffer);
        for (side, other, area) in [(old, new, left), (new, old, right)] {
            side.into_iter().for_each(|it| self.text(pane, it, other, row.folded, area, buffer));
        }
    }

    fn text(
        self,
        pane: &Pane,
        line: &Line,
        partner: Option<&Line>,
        folded: usize,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let mut spans = Vec::new();
        if pane.filter.diff.is_some() {
            spans.push(match line.change {
                Some(change @ Change::Added) => self.brush.paint(Role::Changed(change), "+"),
                Some(change @ Change::Removed) => self.brush.paint(Role::Changed(change), "-"),
                None => Span::raw(" "),
            });
        }
        spans.extend(self.brush.line(line, partner, shows_hashes(pane)));
        if folded > 0 {
            spans.push(self.brush.paint(Role::Accent, format!(" ⋯ {}", counted(folded, "line"))));
        }
        let text = text::Line::from(spans);
        let is_cut = text.width() > usize::from(pane.left) + usize::from(area.width);
        Paragraph::new(text).scroll((0, pane.left)).render(area, buffer);
        if let Some(last) = area.columns().next_back().filter(|_| is_cut) {
            self.brush.paint(COMMENT, "…").render(last, buffer);
        }
    }

    /// What is drawn in a column of the screen. The space between two tokens is nothing.
    pub fn anchor_at(self, pane: &Pane, index: usize, column: u16) -> Option<Anchor> {
        let line = pane.line(index).filter(|_| pane.filter.diff != Some(DiffStyle::SideBySide))?;
        let margin: usize = self.margin(pane, index).iter().map(Span::width).sum();
        let start = usize::from(pane.area.x) + margin + usize::from(pane.filter.diff.is_some());
        let wanted = usize::from(column).checked_sub(start)? + usize::from(pane.left);
        let mut end = 0;
        let (segment, text) = pieces(line, shows_hashes(pane)).into_iter().find(|(_, text)| {
            end += text.width();
            end > wanted
        })?;
        segment.filter(|_| !text.trim().is_empty())?.anchor
    }
}

fn shows_hashes(pane: &Pane) -> bool {
    pane.filter.shows_noise || pane.is_numbered
}

/// What the pane is not showing: highlights that are out of sight, and noise.
fn footer(pane: &Pane, width: usize) -> String {
    let marked =
        |rows: std::ops::Range<usize>| rows.filter(|&it| pane.mark_of(it).is_some()).count();
    let bottom = pane.top + usize::from(pane.area.height);
    let mut parts = Vec::new();
    if pane.marks.contains(&Some(Mark::Encloses)) {
        parts.push("┆ nearest to the selection".to_owned());
    } else if !pane.is_numbered {
        let beyond = [("↑", marked(0..pane.top)), ("↓", marked(bottom..pane.rows.len()))];
        let beyond = beyond.into_iter().filter(|&(_, count)| count > 0);
        parts.extend(beyond.map(|(arrow, count)| format!("{count} more {arrow}")));
    }
    let noise = pane.hidden.iter().map(|(&noise, &count)| counted(count, name_of(noise)));
    let in_full = noise.collect::<Vec<_>>().join(", ");
    if !in_full.is_empty() {
        let fits = parts.concat().width() + in_full.width() + 16 < width;
        let in_short = counted(pane.hidden.values().sum(), "line");
        parts.push(format!("{} hidden", if fits { in_full } else { in_short }));
    }
    if parts.is_empty() { String::new() } else { format!(" {} ", parts.join(" · ")) }
}

fn name_of(noise: Noise) -> &'static str {
    match noise {
        Noise::Library => "library line",
        Noise::StorageMarker => "storage marker",
        Noise::Cleanup => "cleanup line",
        Noise::Directive => "directive",
    }
}
