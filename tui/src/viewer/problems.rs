//! `x`: going to an error or a warning, and explaining it beside the reasons.

use base::listing::Line;
use base::{Class, Level};

use super::paragraphs::Paragraph;
use super::{Focus, Subject, Viewer};
use crate::backstage::{Problem, SourceLine};
use crate::selection::Selection;

impl Viewer {
    /// The errors come before the warnings, and after the last comes the first again.
    pub(super) fn go_to_next_problem(&mut self, direction: isize) {
        let problems = &self.outline.problems;
        let count = problems.len();
        if count == 0 {
            let is_known = !self.is_busy();
            let remark = if is_known { NO_PROBLEMS } else { "The program is still being checked." };
            self.notice = Some(remark.to_owned());
            return;
        }

        let now = problems.iter().position(|it| Some(it) == self.place.problem.as_ref());
        let next = match now {
            Some(now) => (now + count).saturating_add_signed(direction) % count,
            None if direction > 0 => 0,
            None => count - 1,
        };
        let problem = problems[next].clone();
        self.history.push(self.place.clone());
        self.go_to_stage_of(&problem);
        self.explain(problem);
    }

    pub(super) fn go_to_stage_of(&mut self, problem: &Problem) {
        self.place.subject = Subject::View;
        if let Some(view) = problem.view() {
            self.go_to_stage(view);
        }
    }

    /// Selects its line, and opens the pane that has its words.
    pub(super) fn explain(&mut self, problem: Problem) {
        if let Some(line) = problem.line {
            self.select(Selection::Line(line.span));
        }
        self.place.problem = Some(problem);
        self.look.focus = Focus::Source;
        self.look.is_zoomed = false;
        self.look.shows_reasons = true;
    }

    /// The problem that the reader has gone to, and then the errors that this stage found on the
    /// selected line. Each is given with its place among all of them.
    pub(super) fn problems_here(&self) -> Vec<(usize, &Problem)> {
        let is_visited = |problem: &Problem| Some(problem) == self.place.problem.as_ref();
        let is_found_here = |problem: &Problem| {
            let is_selected = problem.line.is_some_and(|line| self.is_on(line));
            problem.is_error() && is_selected && problem.view() == Some(self.place.stage)
        };

        let mut here: Vec<_> = self.outline.problems.iter().enumerate().collect();
        here.retain(|(_, problem)| is_visited(problem) || is_found_here(problem));
        here.sort_by_key(|(_, problem)| !is_visited(problem));
        here
    }

    fn is_on(&self, line: SourceLine) -> bool {
        line.span.contains(self.place.selection.span())
    }

    /// All that the command line would say, without the source, which is on the screen already.
    pub(super) fn explanation(&self, position: usize, problem: &Problem) -> Vec<Line> {
        let width = self.look.size.width;
        let mut lines = self.headline(position, problem).lines(width);
        for (line, text) in &problem.labels {
            lines.extend(self.label(*line, text).lines(width));
        }
        for note in &problem.diagnostic.notes {
            lines.extend(Paragraph::new("note", note).lines(width));
        }
        for help in &problem.diagnostic.helps {
            lines.extend(Paragraph::new("help", help).lines(width));
        }
        for suggestion in &problem.diagnostic.suggestions {
            lines.extend(Paragraph::new("help", &suggestion.message).lines(width));
        }
        lines
    }

    fn headline(&self, position: usize, problem: &Problem) -> Paragraph {
        let diagnostic = &problem.diagnostic;
        let word = match diagnostic.level {
            Level::Error => "error",
            Level::Warning => "warning",
        };
        let text = match &diagnostic.code {
            Some(code) => format!("{code}: {}", diagnostic.message),
            None => diagnostic.message.clone(),
        };

        let count = format!(" {}/{}", position + 1, self.outline.problems.len());
        let mut remarks = Vec::new();
        if let Some(finder) = problem.finder {
            remarks.push(format!(" found by {finder} ·{count}"));
        }
        remarks.extend([count, String::new()]);
        Paragraph { class: Class::Heading, remarks, ..Paragraph::new(word, text) }
    }

    fn label(&self, line: SourceLine, text: &str) -> Paragraph {
        if line.span.file == self.place.selection.span().file {
            return Paragraph::new(format!("line {}", line.number), text);
        }
        let file = self.title_of(line.span.file);
        Paragraph::new("in", format!("{file}:{}: {text}", line.number))
    }
}

pub(super) const NO_PROBLEMS: &str = "The program has no errors and no warnings.";
