//! Everything that moves the selection: the cursor, the tree, links and searching.

use base::listing::Line;
use base::{Class, Span};

use super::{Focus, Popup, Subject, Viewer};
use crate::selection::Selection;

impl Viewer {
    /// A selection made in the source, or anywhere else but the stage pane, which follows it.
    pub(super) fn select(&mut self, selection: Selection) {
        self.place.selection = selection;
        self.place.problem = None;
        self.pending.catch_up = true;
        self.smaller.clear();
        self.note_selected_variable();
        if !self.place.stage.is_only_steps() {
            self.place.step = None;
        }
    }

    pub(super) fn move_cursor(&mut self, rows: isize) {
        self.focused().move_by(rows);
        self.select_at_cursor();
    }

    pub(super) fn select_at_cursor(&mut self) {
        if matches!(self.popup, Some(Popup::Reader(_))) {
            return;
        }
        let focus = self.look.focus;
        let pane = self.focused();
        let Some(line) = pane.line(pane.cursor) else { return };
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

    /// A selection made in the stage pane, which therefore stays where it is.
    pub(super) fn select_in_stage(&mut self, node: Option<Selection>) {
        self.pending.catch_up = false;
        // The panorama is made from the selection, so it would change under the cursor.
        if self.place.subject != Subject::Panorama
            && let Some(node) = node
        {
            self.place.selection = node;
            self.place.problem = None;
            self.smaller.clear();
        }
    }

    pub(super) fn move_along_line(&mut self, direction: isize) {
        if self.look.focus == Focus::View {
            let stage = &self.panes.stage;
            let nodes = stage.line(stage.cursor).map(nodes_of).unwrap_or_default();
            self.select_in_stage(self.next_among(nodes, direction));
        } else if let Some(next) = self.next_among(self.nodes_on_source_line(), direction) {
            self.select(next);
        }
    }

    /// The node after the selected one, round the end if need be. If none is selected, the first.
    fn next_among(&self, mut nodes: Vec<Selection>, direction: isize) -> Option<Selection> {
        if direction < 0 {
            nodes.reverse();
        }
        let now = nodes.iter().position(|&node| node == self.place.selection);
        nodes.get(now.map_or(0, |now| (now + 1) % nodes.len())).copied()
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
            // `select` forgets them, as it should for any other move.
            let mut smaller = std::mem::take(&mut self.smaller);
            smaller.push(now);
            self.select(Selection::Node(larger));
            self.smaller = smaller;
        }
    }

    /// Undoes a growth, or else selects the first child.
    pub(super) fn shrink(&mut self) {
        let mut smaller = std::mem::take(&mut self.smaller);
        let now = self.place.selection.span();
        let child = self.outline.nodes.iter().find(|&&node| now.contains(node) && node != now);
        if let Some(selection) = smaller.pop().or(child.copied().map(Selection::Node)) {
            self.select(selection);
            self.smaller = smaller;
        }
    }

    /// Goes to what the cursor's line links to or blames, or else to the definition of a selected name.
    pub(super) fn follow(&mut self) {
        let selection = self.place.selection;
        let mut targets = match self.look.focus {
            Focus::Source => Vec::new(),
            Focus::View => self.links_at_cursor(),
            Focus::Reasons => self.blamed_at_cursor(),
        };
        for &(used, definition) in &self.outline.references {
            if selection.covers(used.into()) {
                targets.push(definition);
            }
        }

        match targets.into_iter().find(|&target| target != selection.span()) {
            Some(target) => self.jump_to(target),
            None => self.notice = Some("Nothing here names an item to go to.".to_owned()),
        }
    }

    /// Where the links on the stage's line lead. Those in the selection come first.
    fn links_at_cursor(&self) -> Vec<Span> {
        let pane = &self.panes.stage;
        let Some(line) = pane.line(pane.cursor) else { return Vec::new() };
        let mut segments: Vec<_> = line.segments.iter().collect();
        segments.sort_by_key(|it| !it.anchor.is_some_and(|at| self.place.selection.covers(at)));
        segments.iter().filter_map(|it| self.page.definitions.get(&it.link?).copied()).collect()
    }

    /// The code that the reason under the cursor blames. What had the last word is first.
    fn blamed_at_cursor(&self) -> Vec<Span> {
        let pane = &self.panes.reasons;
        let reasons = pane.line(pane.cursor).into_iter().flat_map(|line| &line.reasons);
        let facts = reasons.flat_map(|reason| reason.facts.iter().rev());
        facts.filter_map(|fact| Some(fact.by.as_span()?.source_call_site())).collect()
    }

    pub(super) fn jump_to(&mut self, target: Span) {
        self.history.push(self.place.clone());
        self.select(Selection::Node(target));
        // The library's code is noise until it is what was asked for.
        self.place.shows_noise |= session::library::path_of(target.file).is_some();
    }

    pub(super) fn go_back(&mut self) {
        match self.history.pop() {
            Some(place) => {
                self.place = place;
                self.pending.catch_up = true;
            }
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
        let wanted = self.search.to_ascii_lowercase();
        let pane = self.focused();
        let count = pane.rows.len() as isize;
        let row_at =
            |distance: isize| (start as isize + distance * direction).rem_euclid(count) as usize;
        let has_it = |line: &Line| line.text().to_ascii_lowercase().contains(&wanted);
        match (0..count).map(row_at).find(|&row| pane.line(row).is_some_and(has_it)) {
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
        if self.search.is_empty() {
            self.go_to_next_cluster(direction);
        } else {
            // A whole round is added, so that the row before the first is the last.
            let pane = self.focused();
            let start = (pane.cursor + pane.rows.len()).saturating_add_signed(direction);
            self.search_from(start, direction);
        }
    }

    fn go_to_next_cluster(&mut self, direction: isize) {
        let pane = &mut self.panes.stage;
        let runs = pane.clusters();
        let next = if direction > 0 {
            runs.iter().find(|run| run.start > pane.cursor).or(runs.first())
        } else {
            runs.iter().rfind(|run| run.start < pane.cursor).or(runs.last())
        };
        if let Some(run) = next {
            pane.go_to_all(run.clone());
        }
        self.pending.catch_up = false;
    }
}

/// The parts of the source that a line of a stage came from, each once.
fn nodes_of(line: &Line) -> Vec<Selection> {
    let nodes: base::IndexSet<Span> = line.spans().map(Span::source_call_site).collect();
    nodes.into_iter().map(Selection::Node).collect()
}
