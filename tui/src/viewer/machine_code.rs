//! What is special to the stages of the back end: a function that is compiled on its own, the two
//! syntaxes, what an instruction does, and what the other passes did to the selection.

use std::sync::Arc;

use base::listing::{Line, Step};
use base::{Listing, Outcome, Reason, Span};
use show::{AsmDetail, Syntax, View};

use super::paragraphs::Paragraph;
use super::{Focus, Subject, Viewer};
use crate::backstage::{Page, Question};

impl Viewer {
    /// The code of the whole program. But if that has none for the function that the selection is
    /// in, the function's own. As with steps, a selection made in the code itself is not followed.
    pub(super) fn fetch_code(&mut self) -> Option<Arc<Page>> {
        let whole = self.code_page(None, AsmDetail::Arrows)?;
        let outline = self.backstage.outline()?;
        let functions = &outline.functions;
        if self.pending.catch_up {
            let innermost = self.place.selection.enclosed_by(functions.iter().map(|it| it.span));
            let around = functions.iter().find(|function| Some(function.span) == innermost);
            self.place.function = around.map(|function| function.path.clone());
        }
        if whole.has_failed {
            return Some(whole);
        }

        let selected = functions.iter().find(|it| Some(&it.path) == self.place.function.as_ref());
        if let Some(missing) = selected.filter(|it| !has_code(&whole, it.span)) {
            // A constant has no code, and nor has a generic function that nothing uses.
            let alone = self.code_page(Some(missing.path.clone()), AsmDetail::Reasons)?;
            return Some(if alone.has_failed { whole } else { alone });
        }

        // To watch the optimiser at work is slow, so only the function being read is watched.
        let under_cursor = self
            .heading_above_cursor()
            .and_then(|heading| functions.iter().find(|function| function.span == heading));
        let is_optimized = self.place.stage == View::Asm && self.backstage.config().opt_level > 0;
        if is_optimized
            && let Some(function) = under_cursor.or(selected)
            && let Some(explained) = self.code_page(Some(function.path.clone()), AsmDetail::Reasons)
        {
            return Some(self.explained_code.merge(whole, explained));
        }
        Some(whole)
    }

    /// Until a change of syntax has taken effect the old page stands in, and keeps the reader's place.
    fn code_page(&mut self, function: Option<String>, detail: AsmDetail) -> Option<Arc<Page>> {
        let stage = self.place.stage;
        [self.look.syntax, the_other(self.look.syntax)].into_iter().find_map(|syntax| {
            let syntax = (stage == View::Asm).then_some(syntax);
            let function = function.clone();
            let selection = show::Selection { function, syntax, detail, ..Default::default() };
            self.backstage.page(Question::Code(stage, selection))
        })
    }

    /// The source of the function whose code the reader is moving through.
    fn heading_above_cursor(&self) -> Option<Span> {
        if self.look.focus == Focus::Source || self.pending.catch_up {
            return None;
        }
        let pane = &self.panes.stage;
        let mut above = (0..=pane.cursor).rev().filter_map(|row| pane.line(row));
        Some(above.find(|line| line.is_heading())?.spans().next()?.source_call_site())
    }

    /// What to ask for a stage of which only scattered lines will be shown.
    pub(super) fn excerpt_question(&self, stage: View) -> Question {
        if stage != View::Asm {
            return self.plain_question(stage);
        }
        let syntax = Some(self.look.syntax);
        Question::Code(
            stage,
            show::Selection { syntax, detail: AsmDetail::Bare, ..Default::default() },
        )
    }

    pub(super) fn toggle_syntax(&mut self) {
        let has_two = match self.backstage.config().target.arch {
            base::Arch::X86_64 => true,
            base::Arch::AArch64 => false,
        };
        if !has_two {
            self.notice = Some("Arm's assembly has only one syntax.".to_owned());
            return;
        }

        self.look.syntax = the_other(self.look.syntax);
        let notice = match self.look.syntax {
            Syntax::Att => "Assembly is in AT&T's syntax: the destination is last.",
            Syntax::Intel => "Assembly is in Intel's syntax: the destination is first.",
        };
        self.notice = Some(notice.to_owned());
    }

    /// What the instruction under the cursor does.
    pub(super) fn meaning_lines(&self) -> Vec<Line> {
        let pane = &self.panes.stage;
        let is_on_code = self.place.stage == View::Asm
            && self.place.subject == Subject::View
            && self.look.focus != Focus::Source;
        let arch = self.backstage.config().target.arch;
        let line = pane.line(pane.cursor).filter(|_| is_on_code);
        match line.and_then(|line| show::instruction_meaning(arch, line)) {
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

    /// In `asm`: what became of the loops that the selection is inside.
    pub(super) fn reasons_of_loops_around(&self) -> Vec<&Reason> {
        if self.place.stage != View::Asm || self.look.focus != Focus::Source {
            return Vec::new();
        }
        let selected = self.place.selection.span().last_byte();
        let lines = self.panes.stage.listing.lines.iter();
        let of_loops = lines.filter(|line| show::is_jump_target(line)).flat_map(|it| &it.reasons);
        of_loops
            .filter(|it| it.anchor.as_span().is_some_and(|span| span.contains(selected)))
            .collect()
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
            // What LLVM could not do for the whole function bears on every line of it.
            let bears_on_it = |reason: &&Reason| {
                self.place.selection.covers(reason.anchor)
                    || (reason.anchor == other.anchor && reason.outcome == Outcome::Declined)
            };
            found.extend(reasons_in(other).filter(bears_on_it).filter(|it| !is_summary(it, other)));
        }
        found
    }
}

/// The code of the whole program with the reasons of one function, and the two that it was made of.
#[derive(Default)]
pub(super) struct ExplainedCode {
    whole: Arc<Page>,
    explained: Arc<Page>,
    merged: Arc<Page>,
}

impl ExplainedCode {
    fn merge(&mut self, whole: Arc<Page>, explained: Arc<Page>) -> Arc<Page> {
        if !Arc::ptr_eq(&whole, &self.whole) || !Arc::ptr_eq(&explained, &self.explained) {
            let listing = Arc::new(with_reasons_of(&explained.listing, &whole.listing));
            let definitions = whole.definitions.clone();
            let merged = Arc::new(Page { listing, definitions, ..Page::default() });
            *self = ExplainedCode { whole, explained, merged };
        }
        self.merged.clone()
    }
}

/// A function takes reasons only from the very same code, which after an edit may be yet to come.
fn with_reasons_of(explained: &Listing, whole: &Listing) -> Listing {
    let mut merged = whole.clone();
    for function in explained.lines.chunk_by(|_, next| !next.is_heading()) {
        // An empty line sets off what follows a function.
        let code = || function.iter().take_while(|line| !line.segments.is_empty());
        let is_same = |lines: &&mut [Line]| {
            code().zip(lines.iter()).all(|(ours, other)| ours.segments == other.segments)
        };
        let same = merged.lines.chunk_by_mut(|_, next| !next.is_heading()).find(is_same);
        for (line, source) in same.into_iter().flatten().zip(code()) {
            line.reasons.clone_from(&source.reasons);
        }
    }
    merged
}

fn the_other(syntax: Syntax) -> Syntax {
    match syntax {
        Syntax::Att => Syntax::Intel,
        Syntax::Intel => Syntax::Att,
    }
}

fn reasons_in(step: &Step) -> impl Iterator<Item = &Reason> {
    step.listing.lines.iter().flat_map(|line| &line.reasons)
}

fn has_code(page: &Page, function: Span) -> bool {
    let headings = page.listing.lines.iter().filter(|line| line.is_heading());
    headings.flat_map(Line::spans).any(|span| span.source_call_site() == function)
}
