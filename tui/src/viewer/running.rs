//! The stages that show the program running: moving through the run, in both directions.
//!
//! A key adds a motion to a queue. The compiler's thread makes each in slices, and between two
//! slices the screen shows how far it has got. Any key stops a motion that takes more than one.

use std::collections::VecDeque;
use std::sync::Arc;

use base::Span;
use show::{Arrival, Motion, SourceLine, View};

use super::{Subject, Viewer};
use crate::backstage::{Moment, Page, Question, Seek};
use crate::selection::{Selection, line_of};

/// One key makes the program run for no more slices than this.
const MOST_SLICES: u32 = 100;
/// A key that is held down must not go on stepping for long after it is let go.
const LONGEST_QUEUE: usize = 16;

#[derive(Default)]
pub(crate) struct Running {
    /// The stage that the rest is about.
    stage: Option<View>,
    /// The moment from which the first of `motions` starts.
    from: usize,
    motions: VecDeque<Motion>,
    /// How many slices the first has taken.
    slices: u32,
    /// The latest answer, which stays on the screen until the next.
    page: Option<Arc<Page>>,
}

impl Viewer {
    /// The moment that is on the screen.
    pub(crate) fn moment(&self) -> Option<Moment> {
        self.page.moment.filter(|_| self.is_watching())
    }

    pub(crate) fn is_watching(&self) -> bool {
        self.place.stage.is_a_run() && self.place.subject == Subject::View
    }

    /// `forwards` or `backwards`, as `direction` says.
    pub(super) fn move_in_run(&mut self, direction: isize, forwards: Motion, backwards: Motion) {
        if !self.is_watching() {
            let words = "That key moves through a run, in the stages `interpret` and `memory`.";
            self.notice = Some(words.to_owned());
        } else if self.running.motions.len() < LONGEST_QUEUE {
            self.running.motions.push_back(if direction > 0 { forwards } else { backwards });
        }
    }

    pub(super) fn run_to_cursor(&mut self, direction: isize) {
        if let Some(line) = self.selected_line() {
            self.move_in_run(direction, Motion::OnTo(line), Motion::BackTo(line));
        }
    }

    fn selected_line(&self) -> Option<SourceLine> {
        let span = self.place.selection.span();
        let index = line_of(&self.panes.source.listing.lines, span)?;
        Some(SourceLine { file: span.file, number: index as u32 + 1 })
    }

    /// Comes before each key.
    pub(super) fn stop_a_long_motion(&mut self) {
        if self.running.slices > 0 {
            self.settle_at_latest_moment();
        }
    }

    fn settle_at_latest_moment(&mut self) {
        let running = &mut self.running;
        if let Some(moment) = running.page.as_ref().and_then(|page| page.moment) {
            running.from = moment.index;
        }
        running.motions.clear();
        running.slices = 0;
    }

    /// A stage that is come to afresh opens where the selected line first runs.
    pub(super) fn leave_run(&mut self) {
        self.running = Running::default();
    }

    /// Takes in every answer that has come, and asks for the next.
    pub(super) fn fetch_moment(&mut self) -> Option<Arc<Page>> {
        if self.running.stage != Some(self.place.stage) {
            let opening = Motion::FirstTo(self.selected_line()?);
            let motions = VecDeque::from([opening]);
            self.running = Running { stage: Some(self.place.stage), motions, ..Running::default() };
        }

        while let Some(page) = self.backstage.fresh_page(Question::Moment(self.next_seek())) {
            self.running.page = Some(page.clone());
            let Some(moment) = page.moment else {
                self.settle_at_latest_moment();
                break;
            };
            if self.running.motions.is_empty() && moment.index == self.running.from {
                break;
            }
            self.arrive(moment);
        }
        self.running.page.clone()
    }

    fn next_seek(&self) -> Seek {
        let Running { from, ref motions, slices, .. } = self.running;
        let motion = motions.front().copied().unwrap_or(Motion::Stay);
        Seek { view: self.place.stage, from, motion, slices, shows_all: self.place.shows_noise }
    }

    fn arrive(&mut self, moment: Moment) {
        if moment.arrival == Arrival::NotYet && self.running.slices < MOST_SLICES {
            self.running.slices += 1;
            self.notice = Some("The program is running. Any key stops it.".to_owned());
            return;
        }

        let motion = self.running.motions.pop_front().unwrap_or(Motion::Stay);
        self.running.from = moment.index;
        self.running.slices = 0;
        self.notice = remark(motion, moment.arrival);

        // Passing through the stage must not cost the reader their selection.
        if !matches!(motion, Motion::FirstTo(_) | Motion::Stay) {
            self.select_running_line(moment.line);
        }
    }

    fn select_running_line(&mut self, line: Option<Span>) {
        if let Some(line) = line {
            self.place.selection = Selection::Line(line);
            self.place.problem = None;
            self.smaller.clear();
            // A picture stays scrolled as it is. A step of MIR is somewhere in its block.
            self.pending.catch_up |= self.place.stage == View::Interpret;
        }
    }

    pub(super) fn moment_title(&self, Moment { index, length, .. }: Moment) -> String {
        let of_all = length.map(|length| format!(" of {length}")).unwrap_or_default();
        format!("{} · step {}{of_all}", self.place.stage.name(), index + 1)
    }
}

/// What the reader must be told, if a motion has not led where they wanted.
fn remark(motion: Motion, arrival: Arrival) -> Option<String> {
    match arrival {
        Arrival::Arrived => return None,
        Arrival::NotYet => {
            return Some("The program is still running, and has been paused here.".to_owned());
        }
        Arrival::Never => {}
    }

    Some(match motion {
        Motion::FirstTo(line) => {
            format!("Line {} is never run. This is the end; ^ goes to the start.", line.number)
        }
        Motion::OnTo(line) => {
            format!("Line {} is not run after that. This is the end.", line.number)
        }
        Motion::BackTo(line) => format!("Line {} is not run before this.", line.number),
        Motion::Previous | Motion::BackOver | Motion::BackToPanic | Motion::Start => {
            "There is no earlier step.".to_owned()
        }
        Motion::Stay | Motion::Next | Motion::Over | Motion::End => {
            "This is the end of the run.".to_owned()
        }
    })
}
