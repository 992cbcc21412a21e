//! What each key does.

use crossterm::event::KeyEvent;
use show::{Motion, View};

use super::{Focus, Popup, Subject, Viewer};
use crate::keys::{Action, action_of};
use crate::pane::DiffStyle;

impl Viewer {
    pub(super) fn press(&mut self, key: KeyEvent) {
        match (self.popup.take(), action_of(key)) {
            (Some(popup), action) => self.press_in_popup(popup, key, action),
            (None, Some(action)) => self.act(action),
            (None, None) => {}
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        match action {
            Action::View(direction) => self.go_to_next_stage(direction),
            Action::Step(direction) if self.is_watching() => {
                self.move_in_run(direction, Motion::Next, Motion::Previous);
            }
            Action::Step(direction) => self.take_step(direction),
            Action::StepOver(direction) => {
                self.move_in_run(direction, Motion::Over, Motion::BackOver)
            }
            Action::RunToCursor(direction) => self.run_to_cursor(direction),
            Action::RunToEnd(direction) => self.move_in_run(direction, Motion::End, Motion::Start),
            Action::Panorama => self.toggle_subject(Subject::Panorama),
            Action::Errors => self.toggle_subject(Subject::Errors),
            Action::Problem(direction) => self.go_to_next_problem(direction),
            Action::Line(direction) => self.move_cursor(direction),
            Action::Page(direction) => self.turn_page(direction),
            Action::End(direction) => self.move_cursor(direction * isize::MAX),
            Action::Focus => self.focus_on_next_pane(),
            Action::Expression(direction) => self.move_along_line(direction),
            Action::Grow => self.grow(),
            Action::Shrink => self.shrink(),
            Action::Follow => self.follow(),
            Action::Return => self.go_back(),
            Action::Match(direction) => self.go_to_match(direction),
            Action::Why => self.show_reasons(!self.look.shows_reasons),
            Action::AllReasons => self.toggle_all_reasons(),
            Action::OpenCompiler => self.open_compiler(),
            Action::Unfold => self.place.shows_noise ^= true,
            Action::Fold if self.look.focus == Focus::Reasons => self.toggle_all_reasons(),
            Action::Fold => self.panes.stage.toggle_fold(),
            Action::Diff => self.next_diff_style(),
            Action::Graph => self.toggle_graph(),
            Action::Compare => self.toggle_comparison(),
            Action::Zoom => self.look.is_zoomed ^= true,
            Action::Theme => self.next_theme(),
            Action::TogglePass => self.toggle_pass(),
            Action::ToggleOptimization => self.toggle_optimization(),
            Action::Syntax => self.toggle_syntax(),
            Action::Reload => self.reload(),
            Action::JumpToStage => self.popup = Some(Popup::stages()),
            Action::PickFunction => self.popup = Some(self.function_picker(String::new())),
            Action::Search => self.popup = Some(Popup::Search(self.begin_search())),
            Action::Export => self.popup = Some(Popup::formats()),
            Action::Help => self.popup = Some(Popup::help(self.look.size.width)),
            Action::Close => self.close(),
            Action::Quit => self.pending.quit = true,
        }
    }

    /// There is none before the first, or after the last. One that could only refuse is passed over.
    fn go_to_next_stage(&mut self, direction: isize) {
        let back_end = self.backstage.config().back_end;
        let is_open = |&stage: &View| stage == self.place.stage || back_end.can_show(stage);
        let stages: Vec<View> = View::ALL.into_iter().filter(is_open).collect();
        let now = stages.iter().position(|&stage| stage == self.place.stage);
        let next = now.and_then(|now| stages.get(now.checked_add_signed(direction)?));
        if let Some(&stage) = next {
            self.go_to_stage(stage);
        }
    }

    pub(super) fn go_to_stage(&mut self, stage: View) {
        self.leave_run();
        self.place.stage = stage;
        self.place.step = None;
        if self.place.subject == Subject::Errors {
            self.place.subject = Subject::View;
        }
        self.pending.catch_up = true;
        self.panes.stage.go_to(0);
    }

    /// One row of the old page stays in sight.
    fn turn_page(&mut self, direction: isize) {
        let rows_shown = self.focused().drawn.chunk_by(|a, b| a.row == b.row).count();
        self.move_cursor(direction * (rows_shown.max(2) as isize - 1));
    }

    fn focus_on_next_pane(&mut self) {
        self.look.focus = match self.look.focus {
            Focus::Source => Focus::View,
            Focus::View if self.look.shows_reasons => Focus::Reasons,
            Focus::View | Focus::Reasons => Focus::Source,
        }
    }

    fn toggle_graph(&mut self) {
        self.look.shows_arrows ^= true;
        // There the graph is another listing, in which the selection has to be found again.
        self.pending.catch_up |= self.place.stage == View::Borrows;
    }

    fn next_theme(&mut self) {
        self.look.theme = self.look.theme.next();
        self.notice = Some(format!("Theme: {}", self.look.theme.name()));
    }

    fn toggle_optimization(&mut self) {
        let level = if self.backstage.config().opt_level == 0 { 3 } else { 0 };
        self.backstage.configure(move |config| config.opt_level = level);
        self.pending.catch_up = true;
    }

    fn toggle_subject(&mut self, subject: Subject) {
        self.place.subject = if self.place.subject == subject { Subject::View } else { subject };
        self.pending.catch_up = true;
    }

    fn show_reasons(&mut self, is_shown: bool) {
        self.look.shows_reasons = is_shown;
        // The panes above change height, and should not lose sight of the selection.
        self.pending.catch_up |= self.look.focus == Focus::Source;
        if self.look.focus == Focus::Reasons {
            self.look.focus = Focus::View;
        }
    }

    /// If the pane is closed, it opens with nothing folded.
    fn toggle_all_reasons(&mut self) {
        if self.look.shows_reasons {
            self.look.unfolds_reasons ^= true;
        } else {
            self.look.unfolds_reasons = true;
            self.show_reasons(true);
        }
    }

    fn next_diff_style(&mut self) {
        let (style, name) = match self.look.diff {
            DiffStyle::Unified => (DiffStyle::SideBySide, "side by side"),
            DiffStyle::SideBySide => (DiffStyle::Whole, "as the whole result"),
            DiffStyle::Whole => (DiffStyle::Unified, "as a unified diff"),
        };
        self.look.diff = style;
        self.pending.catch_up = true;
        self.notice = Some(format!("Steps are shown {name}."));
    }

    /// Opens the compiler's source at the first reason from the cursor on.
    fn open_compiler(&mut self) {
        let pane = &self.panes.reasons;
        let mut reasons =
            (pane.cursor..pane.rows.len()).filter_map(|it| pane.line(it)?.reasons.first());
        match reasons.next().map(|reason| &reason.decided_in) {
            Some((file, line)) => self.popup = Some(Popup::Opening(show::own_file(file), *line)),
            None => self.notice = Some(pane.placeholder.clone()),
        }
    }

    /// Undoes one layer of what has been opened, the most fleeting first.
    fn close(&mut self) {
        if self.backstage.has_slow_macro() {
            self.backstage.stop_slow_macros();
        } else if !self.search.is_empty() {
            self.search.clear();
        } else if self.look.is_zoomed {
            self.look.is_zoomed = false;
        } else if self.look.shows_reasons {
            self.show_reasons(false);
        } else if self.place.subject != Subject::View {
            self.toggle_subject(self.place.subject);
        } else if self.place.stage == View::Borrows {
            self.place.variable = None;
        } else if !self.place.stage.is_only_steps() {
            self.leave_steps();
        }
    }
}
