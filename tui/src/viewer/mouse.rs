//! What a click does, and a turn of the wheel.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::{Focus, Popup, Viewer};
use crate::draw::{self, Target};
use crate::selection::Selection;

const ROWS_A_NOTCH: isize = 3;

impl Viewer {
    /// Says whether the mouse did anything.
    pub(super) fn point(&mut self, mouse: MouseEvent) -> bool {
        let position = Position::new(mouse.column, mouse.row);
        match mouse.kind {
            MouseEventKind::ScrollUp => self.scroll_at(position, -ROWS_A_NOTCH),
            MouseEventKind::ScrollDown => self.scroll_at(position, ROWS_A_NOTCH),
            MouseEventKind::Down(MouseButton::Left) => self.click_at(position),
            _ => false,
        }
    }

    /// The pane under the pointer scrolls, and the focus stays where it is.
    fn scroll_at(&mut self, position: Position, rows: isize) -> bool {
        let target = draw::target_at(self, position);
        match (&mut self.popup, target) {
            (Some(Popup::Reader(pane)), _) => pane.scroll_by(rows),
            (Some(_), _) => {}
            (None, Some(Target::Row(pane, ..))) => self.panes.get_mut(pane).scroll_by(rows),
            (None, Some(Target::View(_) | Target::Step(_)) | None) => return false,
        }
        true
    }

    fn click_at(&mut self, position: Position) -> bool {
        // A click anywhere closes a popup, and does nothing else.
        if self.popup.take().is_some() {
            return true;
        }
        match draw::target_at(self, position) {
            Some(Target::View(stage)) => self.go_to_stage(stage),
            Some(Target::Step(index)) => self.go_to_step(index),
            Some(Target::Row(pane, row, anchor)) => {
                self.look.focus = pane;
                self.focused().go_to(row);
                self.select_at_cursor();
                self.select_clicked(anchor.and_then(Selection::node_at));
            }
            None => return false,
        }
        true
    }

    fn select_clicked(&mut self, clicked: Option<Selection>) {
        match self.look.focus {
            // A click is on a token, and selects the smallest node around that.
            Focus::Source => {
                let nodes = self.outline.nodes.iter().copied();
                if let Some(node) = clicked.and_then(|token| token.enclosed_by(nodes)) {
                    self.select(Selection::Node(node));
                }
            }
            Focus::View => self.select_in_stage(clicked),
            Focus::Reasons => {}
        }
    }
}
