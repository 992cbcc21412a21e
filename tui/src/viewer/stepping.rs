//! `[` and `]`: going through a stage one rewrite at a time.

use std::sync::Arc;

use base::listing::{Step, Switch};

use super::{Subject, Viewer};
use crate::backstage::{Page, Question};
use crate::selection::Selection;

impl Viewer {
    pub(crate) fn step(&self) -> Option<&Step> {
        self.page.steps.get(self.place.step?).filter(|_| self.place.subject == Subject::View)
    }

    /// The steps that `[` and `]` stop at, with their indices. Idle ones count as noise.
    pub(crate) fn stops(&self) -> impl DoubleEndedIterator<Item = (usize, &Step)> {
        self.page.steps.iter().enumerate().filter(|&(index, step)| {
            let is_news = !step.is_idle || step.switch == Switch::Off;
            is_news || self.place.shows_noise || self.place.step == Some(index)
        })
    }

    /// The steps with the same subject as the present one.
    pub(crate) fn timeline(&self) -> impl Iterator<Item = (usize, &Step)> {
        let subject = self.step().map(|step| &step.subject);
        self.page
            .steps
            .iter()
            .enumerate()
            .filter(move |(_, it)| subject.is_none_or(|s| *s == it.subject))
    }

    pub(super) fn step_title(&self) -> String {
        let Some(step) = self.step() else { return String::new() };
        let position = self.timeline().take_while(|it| Some(it.0) != self.place.step).count() + 1;
        let count = format!("{position}/{}", self.timeline().count());
        let parts = [&step.subject, &step.name, &count, step.remark().unwrap_or_default()];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
    }

    /// The steps of the function that the selection is in, or else of the next one in the file.
    pub(super) fn fetch_steps(&mut self) -> Option<Arc<Page>> {
        let (outline, selection) = (self.backstage.outline()?, self.place.selection);
        let functions = || outline.functions.iter();
        if self.pending.catch_up || self.place.function.is_none() {
            let around = selection.enclosed_by(functions().map(|function| function.span));
            let at = selection.span();
            let function = functions()
                .find(|it| Some(it.span) == around)
                .or_else(|| {
                    functions().find(|it| it.span.file == at.file && it.span.start >= at.start)
                })
                .or(outline.functions.last());
            let path = function.map(|function| function.path.clone());
            if path != self.place.function {
                (self.place.function, self.place.step) = (path, None);
            }
        }
        self.backstage.page(match &self.place.function {
            Some(path) => Question::Steps(self.place.stage, path.clone()),
            None => Question::Stage(self.place.stage),
        })
    }

    /// The first step that changes the selection, or failing that, anything.
    pub(super) fn opening_step(&self) -> Option<usize> {
        let changes_selection = |step: &Step| {
            let mut lines = step.listing.lines.iter().filter(|line| line.noise.is_none());
            lines.any(|line| line.change.is_some() && self.place.selection.touches(line))
        };
        let steps = &self.page.steps;
        let first = steps.iter().position(changes_selection);
        first.or(steps.iter().position(|step| !step.is_idle)).or(steps.first().map(|_| 0))
    }

    pub(super) fn take_step(&mut self, direction: isize) {
        let next = match self.place.step {
            Some(now) if direction > 0 => self.stops().find(|it| it.0 > now).map(|it| it.0),
            Some(now) => self.stops().rfind(|it| it.0 < now).map(|it| it.0),
            None => self.nearest_step(direction),
        };
        match next {
            Some(index) => self.go_to_step(index),
            None if self.page.steps.is_empty() => {
                self.notice = Some("This stage has no steps to show for this program.".to_owned());
            }
            None if self.place.stage.is_only_steps() => {
                let side = if direction > 0 { "later" } else { "earlier" };
                self.notice = Some(format!("No {side} step changes this function."));
            }
            None => (self.place.step, self.pending.catch_up) = (None, true),
        }
    }

    /// Coming from the stage as a whole: a step on the selection, or else the first one beyond it.
    fn nearest_step(&self, direction: isize) -> Option<usize> {
        let (selection, at) = (self.place.selection, self.place.selection.span());
        let start = |step: &Step| step.anchor.as_span().map_or(0, |it| it.source_call_site().start);
        let beyond = match direction > 0 {
            true => self.stops().find(|it| start(it.1) >= at.start),
            false => self.stops().rfind(|it| start(it.1) <= at.start),
        };
        let own = self.stops().find(|(_, step)| selection.covers(step.anchor));
        own.or(beyond).or(self.stops().next()).map(|(index, _)| index)
    }

    pub(super) fn go_to_step(&mut self, index: usize) {
        (self.place.step, self.place.subject) = (Some(index), Subject::View);
        self.pending.catch_up = true;
        // A pass works on the whole function, which says less than what is selected already.
        if !self.place.stage.is_only_steps()
            && let Some(node) = self.step().and_then(|step| Selection::node_at(step.anchor))
        {
            self.place.selection = node;
        }
    }

    pub(super) fn toggle_pass(&mut self) {
        let Some(step) = self.step().filter(|step| step.switch != Switch::Fixed) else {
            self.notice =
                Some("Only a pass can be turned off, and none is on the screen.".to_owned());
            return;
        };
        let (name, turn_on) = (step.name.clone(), step.switch != Switch::On);
        let state = if turn_on { "on" } else { "off" };
        self.notice = Some(format!("{name} is now {state}, for every function and later stage."));
        self.backstage.configure(|config| config.pass_switches.push((name, turn_on)));
    }
}
