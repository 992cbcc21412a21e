//! Draws a pane: its frame, and for each row a margin of signs and then the text.

use base::counted;
use base::listing::{Change, Line};
use base::{Anchor, Class, Noise};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{self, Span};
use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Widget, Wrap};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::lines::{Brush, Glyph, spans, wrap};
use crate::pane::{DiffStyle, Drawn, Mark, Pane, continued};
use crate::text::{cut, visible};
use crate::theme::Role;

const COMMENT: Role = Role::Text(Class::Comment);

#[derive(Clone, Copy)]
pub(super) struct Painter<'a> {
    pub brush: Brush<'a>,
    pub has_focus: bool,
    /// The lines of a source file that an error or a warning is about.
    pub faulty_lines: &'a [usize],
    /// Rows left free at the top of the frame.
    pub reserved: u16,
    /// The rows fill one column, and then the next.
    pub columns: usize,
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
            let anchor = anchor.filter(|_| *character != ' ');
            self.anchors.extend(vec![anchor; character.width().unwrap_or(0)]);
        }
        self.spans.extend(spans(glyphs));
    }
}

impl<'a> Painter<'a> {
    pub fn new(brush: Brush<'a>, has_focus: bool) -> Painter<'a> {
        Painter { brush, has_focus, faulty_lines: &[], reserved: 0, columns: 1 }
    }

    pub fn framed(self, pane: &mut Pane, area: Rect, buffer: &mut Buffer) {
        let (border, corners, title) = match self.has_focus {
            true => (Role::Accent, BorderType::Thick, Role::Accent),
            false => (Role::Border, BorderType::Rounded, Role::Text(Class::Heading)),
        };
        let block = Block::bordered()
            .border_type(corners)
            .border_style(self.brush.theme.style(border))
            .padding(Padding::top(self.reserved))
            .title(self.brush.paint(
                title,
                format!(
                    " {} ",
                    cut(&visible(&pane.title, 0), usize::from(area.width).saturating_sub(4))
                ),
            ));
        self.rows(pane, block.inner(area), buffer);
        let footer = footer(pane, area.width.saturating_sub(4).into());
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
        let strips = (pane.top..pane.rows.len())
            .flat_map(|row| self.strips(pane, row, width).into_iter().map(move |it| (row, it)));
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

    fn strips(self, pane: &Pane, index: usize, width: usize) -> Vec<Strip> {
        let (row, lines) = (pane.rows[index], &pane.listing.lines);
        let (line, partner) = (&lines[row.line], row.partner.map(|partner| &lines[partner]));
        let sides = match (pane.filter.diff, line.change) {
            _ if row.skipped > 0 => Vec::new(),
            (Some(DiffStyle::SideBySide), None) => vec![(Some(line), None); 2],
            (Some(DiffStyle::SideBySide), Some(Change::Added)) => {
                vec![(None, None), (Some(line), None)]
            }
            (Some(DiffStyle::SideBySide), _) => vec![(Some(line), partner), (partner, Some(line))],
            _ => vec![(Some(line), partner)],
        };
        let margin = self.margin(pane, index, true).anchors.len();
        let side_width = width.saturating_sub(margin) / sides.len().max(1);
        let signs = usize::from(pane.filter.diff.is_some()) + sides.len() / 2;
        let shows_hashes = pane.filter.shows_noise || pane.is_numbered;
        let wrapped = sides.iter().map(|&(line, partner)| {
            let glyphs = line.map(|line| self.brush.line(line, partner, shows_hashes));
            wrap(&glyphs.unwrap_or_default(), side_width.saturating_sub(signs))
        });
        let wrapped: Vec<Vec<Vec<Glyph>>> = wrapped.collect();
        let height = wrapped.iter().map(Vec::len).max().unwrap_or(1);
        let mut strips: Vec<Strip> =
            (0..height).map(|it| self.margin(pane, index, it == 0)).collect();
        for (part, strip) in strips.iter_mut().enumerate() {
            for (side, (&(line, _), rows)) in sides.iter().zip(&wrapped).enumerate() {
                if side > 0 {
                    let gap = (margin + side_width).saturating_sub(strip.anchors.len());
                    strip.push(self.brush.paint(Role::Border, format!("{:>gap$}", "│")));
                }
                if pane.filter.diff.is_some() {
                    strip.push(self.sign(line.filter(|_| part == 0)));
                }
                strip.write(rows.get(part).map_or(&[], Vec::as_slice));
            }
        }
        let left_out = [(row.skipped, "unchanged line"), (row.folded, "line")];
        if let Some(&(count, noun)) = left_out.iter().find(|&&(count, _)| count > 0) {
            strips[height - 1]
                .push(self.brush.paint(COMMENT, format!(" ⋯ {}", counted(count, noun))));
        }
        strips
    }

    fn sign(self, line: Option<&Line>) -> Span<'static> {
        match line.and_then(|line| line.change) {
            Some(change @ Change::Added) => self.brush.paint(Role::Changed(change), "+"),
            Some(change @ Change::Removed) => self.brush.paint(Role::Changed(change), "-"),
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
        let (mut margin, line) = (Strip::default(), pane.rows[index].line);
        margin.push(self.brush.paint(Role::Accent, sign));
        if pane.is_numbered {
            let digits = pane.listing.lines.len().to_string().len();
            let number = if is_first { (line + 1).to_string() } else { String::new() };
            margin.push(self.brush.paint(COMMENT, format!("{number:>digits$}")));
            let is_faulty = is_first && self.faulty_lines.contains(&line);
            margin.push(self.brush.paint(Role::Error, if is_faulty { "!" } else { " " }));
        }
        if let Some(arrows) = pane.arrows.get(index) {
            let arrows = if is_first { arrows.clone() } else { continued(arrows) };
            margin.push(self.brush.paint(Role::Text(Class::Label), arrows));
        }
        margin
    }
}

/// What the pane is not showing: highlights that are out of sight, and noise.
fn footer(pane: &Pane, width: usize) -> String {
    let bottom = pane.drawn.last().map_or(pane.top, |last| last.row + 1);
    let mut parts = Vec::new();
    if pane.marks.values().any(|&mark| mark == Mark::Encloses) {
        parts.push("┆ nearest to the selection".to_owned());
    } else if !pane.is_numbered {
        let beyond = [
            ("↑", pane.marks.range(..pane.top).count()),
            ("↓", pane.marks.range(bottom..).count()),
        ];
        let beyond = beyond.into_iter().filter(|&(_, count)| count > 0);
        parts.extend(beyond.map(|(arrow, count)| format!("{count} more {arrow}")));
    }
    let noise = pane.hidden.iter().map(|(&noise, &count)| counted(count, name_of(noise)));
    let in_full = noise.collect::<Vec<_>>().join(", ");
    if !in_full.is_empty() {
        let fits = parts.concat().width() + in_full.width() + 16 < width;
        let in_short = counted(pane.hidden.values().sum::<usize>(), "line");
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
