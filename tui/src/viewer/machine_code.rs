//! What is special to the stages of the back end: a function that is compiled on its own, the two
//! syntaxes, what an instruction does, and what the other passes did to the selection.

use std::sync::Arc;

use base::listing::{Line, Step};
use base::{Outcome, Reason, Span};
use show::{AsmDetail, Syntax, View};

use super::paragraphs::Paragraph;
use super::{Focus, Subject, Viewer};
use crate::backstage::{Page, Question};

impl Viewer {
    /// The code of the whole program. But if that has none for the function that the selection is
    /// in, the function's own. As with steps, a selection made in the code itself is not followed.
    pub(super) fn fetch_code(&mut self) -> Option<Arc<Page>> {
        let stage = self.place.stage;
        let whole = self.backstage.page(self.code_question(stage, None))?;
        let outline = self.backstage.outline()?;
        let functions = &outline.functions;
        if self.pending.catch_up {
            let innermost = self.place.selection.enclosed_by(functions.iter().map(|it| it.span));
            let around = functions.iter().find(|function| Some(function.span) == innermost);
            self.place.function = around.map(|function| function.path.clone());
        }

        let function = functions.iter().find(|it| Some(&it.path) == self.place.function.as_ref());
        let Some(missing) = function.filter(|it| !whole.has_failed && !has_code(&whole, it.span))
        else {
            return Some(whole);
        };
        // A constant has no code, and nor has a generic function that nothing uses.
        let alone = self.backstage.page(self.code_question(stage, Some(missing.path.clone())))?;
        Some(if alone.has_failed { whole } else { alone })
    }

    fn code_question(&self, stage: View, function: Option<String>) -> Question {
        let syntax = (stage == View::Asm).then_some(self.look.syntax);
        Question::Code(stage, show::Selection { function, syntax, ..Default::default() })
    }

    /// What to ask for a stage of which only scattered lines will be shown.
    pub(super) fn excerpt_question(&self, stage: View) -> Question {
        if stage != View::Asm {
            return Question::View(stage);
        }
        let syntax = Some(self.look.syntax);
        Question::Code(
            stage,
            show::Selection { syntax, detail: AsmDetail::Bare, ..Default::default() },
        )
    }

    pub(super) fn toggle_syntax(&mut self) {
        let (syntax, notice) = match self.look.syntax {
            Syntax::Att => {
                (Syntax::Intel, "Assembly is in Intel's syntax: the destination is first.")
            }
            Syntax::Intel => {
                (Syntax::Att, "Assembly is in AT&T's syntax: the destination is last.")
            }
        };
        self.look.syntax = syntax;
        self.notice = Some(notice.to_owned());
    }

    /// What the instruction under the cursor does.
    pub(super) fn meaning_lines(&self) -> Vec<Line> {
        let pane = &self.panes.stage;
        let is_on_code = self.place.stage == View::Asm
            && self.place.subject == Subject::View
            && self.look.focus != Focus::Source;
        match pane.line(pane.cursor).filter(|_| is_on_code).and_then(show::instruction_meaning) {
            Some(meaning) => Paragraph::new("does", meaning).lines(self.look.size.width),
            None => Vec::new(),
        }
    }

    /// In `asm`: what became of the selection's loops, and then whatever else the optimiser could
    /// not do. In the order of the code, these would be lost among the calls that it inlined.
    pub(super) fn reasons_about_cost(&self) -> Vec<&Reason> {
        if self.place.stage != View::Asm || self.look.focus != Focus::Source {
            return Vec::new();
        }
        let mut of_loops = Vec::new();
        let mut declined = Vec::new();
        for line in &self.panes.stage.listing.lines {
            for reason in line.reasons.iter().filter(|it| self.place.selection.covers(it.anchor)) {
                if show::is_jump_target(line) {
                    of_loops.push(reason);
                } else if reason.outcome == Outcome::Declined {
                    declined.push(reason);
                }
            }
        }
        [of_loops, declined].concat()
    }

    /// In `llvm-passes`: what this pass is for, and what any pass did to the selection. The reader
    /// cannot know which of a hundred steps to look in.
    pub(super) fn reasons_across_passes(&self) -> Vec<&Reason> {
        let Some(step) = self.step().filter(|_| self.place.stage == View::LlvmPasses) else {
            return Vec::new();
        };
        let is_summary = |reason: &Reason, of: &Step| {
            reason.anchor == of.anchor && reason.sentence.starts_with(&of.name)
        };
        let mut found: Vec<&Reason> = reasons_in(step).filter(|it| is_summary(it, step)).collect();
        for (_, other) in self.timeline() {
            let about_selection =
                reasons_in(other).filter(|it| self.place.selection.covers(it.anchor));
            found.extend(about_selection.filter(|reason| !is_summary(reason, other)));
        }
        found
    }
}

fn reasons_in(step: &Step) -> impl Iterator<Item = &Reason> {
    step.listing.lines.iter().flat_map(|line| &line.reasons)
}

fn has_code(page: &Page, function: Span) -> bool {
    let headings = page.listing.lines.iter().filter(|line| line.is_heading());
    headings.flat_map(Line::spans).any(|span| span.source_call_site() == function)
}
