//! `[` and `]`: going through a stage one rewrite at a time.

use std::sync::Arc;

use base::listing::{Step, Switch};
use show::{Function, View};

use super::{Subject, Viewer};
use crate::backstage::{Page, Question};
use crate::selection::Selection;

impl Viewer {
    pub(crate) fn step(&self) -> Option<&Step> {
        match self.place.subject {
            Subject::View => self.page.steps.get(self.place.step?),
            Subject::Panorama | Subject::Errors | Subject::Comparison => None,
        }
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
        let steps = self.page.steps.iter().enumerate();
        steps.filter(move |(_, step)| subject.is_none_or(|subject| *subject == step.subject))
    }

    pub(super) fn step_title(&self) -> String {
        let Some(step) = self.step() else { return String::new() };
        let position =
            self.timeline().take_while(|&(index, _)| Some(index) != self.place.step).count() + 1;
        let count = format!("{position}/{}", self.timeline().count());
        let parts = [&step.subject, &step.name, &count, step.remark().unwrap_or_default()];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
    }

    /// The steps of one function. It follows the selection, but not one made in those very steps.
    pub(super) fn fetch_steps(&mut self) -> Option<Arc<Page>> {
        let outline = self.backstage.outline()?;
        if self.pending.catch_up || self.place.function.is_none() {
            let function = function_at(self.place.selection, &outline.functions);
            let path = function.map(|function| function.path.clone());
            if path != self.place.function {
                self.place.function = path;
                self.place.step = None;
            }
        }

        self.backstage.page(match &self.place.function {
            Some(path) => Question::Steps(self.place.stage, path.clone()),
            None => Question::View(self.place.stage),
        })
    }

    /// The first step that changes the selection, or failing that, anything.
    pub(super) fn opening_step(&self) -> Option<usize> {
        let changes_selection = |step: &Step| {
            let mut lines = step.listing.lines.iter().filter(|line| line.noise.is_none());
            lines.any(|line| line.change.is_some() && self.place.selection.touches(line))
        };
        let steps = &self.page.steps;
        if steps.is_empty() {
            return None;
        }
        let changes_anything = steps.iter().position(|step| !step.is_idle);
        Some(steps.iter().position(changes_selection).or(changes_anything).unwrap_or(0))
    }

    /// Whether `step` is that of a derive or an attribute, and the selection is in its item.
    fn is_read_by(&self, step: &Step) -> bool {
        let selection = self.place.selection;
        step.name.starts_with("#[")
            && !selection.covers(step.anchor)
            && step.listing.lines.iter().any(|line| selection.touches(line))
    }

    pub(super) fn take_step(&mut self, direction: isize) {
        // After the steps of one future comes its state machine again, and not the next future.
        let is_one_future = self.place.stage == View::Coroutines;
        let subject = self.step().filter(|_| is_one_future).map(|step| &step.subject);
        let stops = || {
            let is_near = |(_, step): &(usize, &Step)| subject.is_none_or(|it| *it == step.subject);
            self.stops().filter(is_near).map(|(index, _)| index)
        };
        let next = match self.place.step {
            Some(now) if direction > 0 => stops().find(|&index| index > now),
            Some(now) => stops().rfind(|&index| index < now),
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
            None => self.leave_steps(),
        }
    }

    /// Goes back to the stage as a whole.
    pub(super) fn leave_steps(&mut self) {
        self.place.step = None;
        self.pending.catch_up = true;
    }

    /// Coming from the stage as a whole: a step on the selection, or else the first one beyond it.
    fn nearest_step(&self, direction: isize) -> Option<usize> {
        let selection = self.place.selection;
        let at = selection.span();
        let start = |step: &Step| {
            let call = step.anchor.as_span()?.source_call_site();
            (call.file == at.file).then_some(call.start)
        };
        let beyond = if direction > 0 {
            self.stops().find(|(_, step)| start(step).is_some_and(|it| it >= at.start))
        } else {
            self.stops().rfind(|(_, step)| start(step).is_some_and(|it| it <= at.start))
        };
        let own = self.stops().find(|(_, step)| selection.covers(step.anchor));
        own.or_else(|| self.future_around_selection())
            .or_else(|| self.stops().find(|(_, step)| self.is_read_by(step)))
            .or(beyond)
            .or(self.stops().next())
            .map(|(index, _)| index)
    }

    /// In `coroutines`, the first step of the innermost `async` body that the selection is in.
    fn future_around_selection(&self) -> Option<(usize, &Step)> {
        if self.place.stage != View::Coroutines {
            return None;
        }
        let spans = self.stops().filter_map(|(_, step)| step.anchor.as_span());
        let innermost = self.place.selection.enclosed_by(spans)?;
        self.stops().find(|(_, step)| step.anchor.as_span() == Some(innermost))
    }

    pub(super) fn go_to_step(&mut self, index: usize) {
        self.place.step = Some(index);
        self.place.subject = Subject::View;
        self.pending.catch_up = true;
        // A pass works on the whole function, which says less than what is selected already.
        // So does the transform of a future, and a derive on a type whose field is selected.
        if !self.place.stage.is_only_steps()
            && self.future_around_selection().is_none()
            && !self.step().is_some_and(|step| self.is_read_by(step))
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
        let name = step.name.clone();
        let turn_on = step.switch != Switch::On;
        let state = if turn_on { "on" } else { "off" };
        self.notice = Some(format!("{name} is now {state}, for every function and later stage."));
        self.backstage.configure(move |config| config.pass_switches.push((name.clone(), turn_on)));
    }
}

/// The function that the selection is in, or else the next one in its file, or else the last.
fn function_at(selection: Selection, functions: &[Function]) -> Option<&Function> {
    let innermost = selection.enclosed_by(functions.iter().map(|function| function.span));
    let around = functions.iter().find(|function| Some(function.span) == innermost);

    let at = selection.span();
    let next = functions.iter().find(|it| it.span.file == at.file && it.span.start >= at.start);
    around.or(next).or(functions.last())
}
