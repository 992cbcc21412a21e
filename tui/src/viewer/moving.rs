//! Everything that moves the selection: the cursor, the tree, links, searching and the mouse.

use base::listing::Line;
use base::{Class, Span};
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::{Focus, Popup, Subject, Viewer};
use crate::draw::{self, Target};
use crate::selection::Selection;

impl Viewer {
    /// A selection made in the source, or anywhere else but the stage pane, which follows it.
    pub(super) fn select(&mut self, selection: Selection) {
        (self.place.selection, self.pending.catch_up) = (selection, true);
        self.smaller.clear();
        if !self.place.stage.is_only_steps() {
            self.place.step = None;
        }
    }

    pub(super) fn move_cursor(&mut self, rows: isize) {
        self.focused().move_by(rows);
        self.select_at_cursor();
    }

    fn select_at_cursor(&mut self) {
        let is_reading = matches!(self.popup, Some(Popup::Reader(_)));
        let (focus, pane) = (self.look.focus, self.focused());
        let Some(line) = pane.line(pane.cursor).filter(|_| !is_reading) else { return };
        match focus {
            Focus::Source => {
                if let Some(selection) = Selection::line(line) {
                    self.select(selection);
                }
            }
            Focus::View => {
                let first = nodes_of(line).first().copied();
                self.select_in_stage(first);
            }
            Focus::Reasons => {}
        }
    }

    /// The panorama is made from the selection, so it would change under the cursor.
    fn select_in_stage(&mut self, node: Option<Selection>) {
        self.pending.catch_up = false;
        if let Some(node) = node.filter(|_| self.place.subject != Subject::Panorama) {
            self.place.selection = node;
            self.smaller.clear();
        }
    }

    pub(super) fn move_along_line(&mut self, direction: isize) {
        let (stage, is_in_stage) = (&self.panes.stage, self.look.focus == Focus::View);
        let mut nodes = match is_in_stage {
            true => stage.line(stage.cursor).map(nodes_of).unwrap_or_default(),
            false => self.nodes_on_source_line(),
        };
        if direction < 0 {
            nodes.reverse();
        }
        let now = nodes.iter().position(|&node| node == self.place.selection);
        match nodes.get(now.map_or(0, |now| (now + 1) % nodes.len())) {
            next if is_in_stage => self.select_in_stage(next.copied()),
            Some(&next) => self.select(next),
            None => {}
        }
    }

    /// The nodes that fit on the cursor's line, but for one that fills it.
    fn nodes_on_source_line(&self) -> Vec<Selection> {
        let line = self.panes.source.line(self.panes.source.cursor);
        let code = line.iter().flat_map(|it| &it.segments).filter(|it| it.class != Class::Comment);
        let code = code.filter_map(|segment| segment.anchor?.as_span()).reduce(Span::to);
        let fits = |node: &&Span| code.is_some_and(|code| code.contains(**node) && code != **node);
        self.outline.nodes.iter().filter(fits).map(|&node| Selection::Node(node)).collect()
    }

    pub(super) fn grow(&mut self) {
        let now = self.place.selection;
        let others = self.outline.nodes.iter().copied().filter(|&node| node != now.span());
        if let Some(larger) = now.enclosed_by(others) {
            let smaller = std::mem::take(&mut self.smaller);
            self.select(Selection::Node(larger));
            self.smaller = [smaller, vec![now]].concat();
        }
    }

    /// Undoes a growth, or else selects the first child.
    pub(super) fn shrink(&mut self) {
        let (mut smaller, now) = (std::mem::take(&mut self.smaller), self.place.selection.span());
        let child = self.outline.nodes.iter().find(|&&node| now.contains(node) && node != now);
        if let Some(selection) = smaller.pop().or(child.copied().map(Selection::Node)) {
            self.select(selection);
            self.smaller = smaller;
        }
    }

    pub(super) fn follow(&mut self) {
        let (pane, selection) = (&self.panes.stage, self.place.selection);
        let segments = pane.line(pane.cursor).into_iter().flat_map(|line| &line.segments);
        let links =
            segments.filter_map(|it| Some((it.anchor, *self.page.definitions.get(&it.link?)?)));
        let mut links: Vec<_> = links.filter(|_| self.look.focus == Focus::View).collect();
        links.sort_by_key(|(anchor, _)| !anchor.is_some_and(|it| selection.covers(it)));
        let uses =
            self.outline.references.iter().filter(|(used, _)| selection.covers((*used).into()));
        let mut targets = links.iter().map(|it| it.1).chain(uses.map(|it| it.1));
        match targets.find(|&target| target != selection.span()) {
            Some(target) => self.jump_to(target),
            None => self.notice = Some("Nothing here names an item to go to.".to_owned()),
        }
    }

    pub(super) fn jump_to(&mut self, target: Span) {
        self.history.push(self.place.clone());
        self.select(Selection::Node(target));
        // The library's code is noise until it is what was asked for.
        self.place.shows_noise |= session::library::path_of(target.file).is_some();
    }

    pub(super) fn go_back(&mut self) {
        match self.history.pop() {
            Some(place) => (self.place, self.pending.catch_up) = (place, true),
            None => self.notice = Some("There is nowhere to go back to.".to_owned()),
        }
    }

    /// Gives the row to search from.
    pub(super) fn begin_search(&mut self) -> usize {
        self.search.clear();
        self.focused().cursor
    }

    /// Goes to the first match from the row `start` on, round the end if need be.
    pub(super) fn search_from(&mut self, start: usize, direction: isize) {
        let (wanted, pane) = (self.search.to_ascii_lowercase(), self.focused());
        let count = pane.rows.len() as isize;
        let mut rows =
            (0..count).map(|it| (start as isize + it * direction).rem_euclid(count) as usize);
        let has_it = |line: &Line| line.text().to_ascii_lowercase().contains(&wanted);
        match rows.find(|&row| pane.line(row).is_some_and(has_it)) {
            Some(row) => {
                pane.go_to(row);
                self.select_at_cursor();
            }
            None => {
                self.notice = Some(format!("Nothing shown in this pane has `{}`.", self.search))
            }
        }
    }

    /// With no search, the runs of highlighted rows in the stage are the matches.
    pub(super) fn go_to_match(&mut self, direction: isize) {
        if !self.search.is_empty() {
            let pane = self.focused();
            let start = (pane.cursor + pane.rows.len()).saturating_add_signed(direction);
            return self.search_from(start, direction);
        }
        let pane = &mut self.panes.stage;
        let runs = pane.clusters();
        let next = match direction > 0 {
            true => runs.iter().find(|run| run.start > pane.cursor).or(runs.first()),
            false => runs.iter().rfind(|run| run.start < pane.cursor).or(runs.last()),
        };
        if let Some(run) = next {
            pane.go_to_all(run.clone());
        }
        self.pending.catch_up = false;
    }

    /// Says whether the mouse did anything.
    pub(super) fn point(&mut self, mouse: MouseEvent) -> bool {
        let rows = match mouse.kind {
            MouseEventKind::ScrollUp => -3,
            MouseEventKind::ScrollDown => 3,
            MouseEventKind::Down(MouseButton::Left) => 0,
            _ => return false,
        };
        let target = draw::target_at(self, Position::new(mouse.column, mouse.row));
        match (target, &mut self.popup) {
            (_, Some(Popup::Reader(pane))) if rows != 0 => {
                pane.top = pane.top.saturating_add_signed(rows);
            }
            (_, Some(_)) if rows == 0 => self.popup = None,
            (_, Some(_)) => {}
            (Some(Target::Stage(stage)), _) if rows == 0 => self.go_to_stage(stage),
            (Some(Target::Step(index)), _) if rows == 0 => self.go_to_step(index),
            (Some(Target::Row(focus, ..)), _) if rows != 0 => {
                let before = std::mem::replace(&mut self.look.focus, focus);
                let pane = self.focused();
                pane.top = pane.top.saturating_add_signed(rows);
                self.look.focus = before;
            }
            (Some(Target::Row(focus, row, anchor)), _) => {
                self.look.focus = focus;
                self.focused().go_to(row);
                self.select_at_cursor();
                self.select_clicked(anchor.and_then(Selection::node_at));
            }
            _ => return false,
        }
        true
    }

    /// In the source, a click is on a token, and selects the smallest node around that.
    fn select_clicked(&mut self, clicked: Option<Selection>) {
        let nodes = self.outline.nodes.iter().copied();
        match (self.look.focus, clicked.and_then(|token| token.enclosed_by(nodes))) {
            (Focus::Source, Some(node)) => self.select(Selection::Node(node)),
            (Focus::View, _) => self.select_in_stage(clicked),
            _ => {}
        }
    }
}

/// The parts of the source that a line of a stage came from, each once.
fn nodes_of(line: &Line) -> Vec<Selection> {
    let nodes: base::IndexSet<Span> = line.spans().map(Span::source_call_site).collect();
    nodes.into_iter().map(Selection::Node).collect()
}
