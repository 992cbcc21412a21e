//! `c`: the function that the selection is in, beside the same for something else.

use base::listing::Change;
use base::{Listing, Printer};
use crossterm::event::KeyCode;
use native::{Against, BackEnd};

use super::{Popup, Subject, Viewer};
use crate::backstage::{Other, Question};
use crate::pane::Pane;

const CHOICES: [(char, &str); 6] = [
    ('s', "the program before the last save"),
    ('o', "the build with -O, or the one without"),
    ('b', "the other back end"),
    ('r', "what rustc prints"),
    ('f', "another function"),
    ('a', "another file"),
];

impl Viewer {
    pub(super) fn toggle_comparison(&mut self) {
        if self.place.subject == Subject::Comparison {
            self.place.subject = Subject::View;
            self.pending.catch_up = true;
            return;
        }
        let mut out = Printer::default();
        for (letter, choice) in CHOICES {
            out.label(letter).plain("  ").plain(choice).newline();
        }
        self.popup = Some(Popup::Comparisons(Pane::of("compare with", out.finish())));
    }

    pub(super) fn choose_comparison(&mut self, key: KeyCode) {
        let is_release = self.backstage.config().opt_level == 0;
        match key.as_char() {
            Some('s') => self.compare_with(Other::LastSave),
            Some('o') => self.compare_with(Other::Given(Against::Profile { is_release })),
            Some('b') => self.compare_with(Other::Given(Against::BackEnd(self.other_back_end()))),
            Some('r') => self.compare_with(Other::Given(Against::Rustc)),
            Some('f') => {
                self.popup = Some(Popup::naming("function", Against::Function, String::new()))
            }
            Some('a') => self.popup = Some(Popup::naming("file", Against::File, String::new())),
            Some(_) | None => {}
        }
    }

    fn other_back_end(&self) -> BackEnd {
        let is_cranelift = self.backstage.config().back_end == BackEnd::Cranelift;
        if is_cranelift || self.place.stage == show::View::Clif {
            BackEnd::Llvm
        } else {
            BackEnd::Cranelift
        }
    }

    pub(super) fn compare_with(&mut self, other: Other) {
        self.place.other = other;
        self.place.subject = Subject::Comparison;
        self.pending.catch_up = true;
    }

    /// With the selection outside every function, the whole program is compared.
    pub(super) fn comparison_question(&self) -> Question {
        let functions = &self.outline.functions;
        let innermost = self.place.selection.enclosed_by(functions.iter().map(|it| it.span));
        let around = functions.iter().find(|function| Some(function.span) == innermost);
        let function = around.map(|function| function.name().to_owned());
        let syntax = (self.place.stage == show::View::Asm).then_some(self.look.syntax);
        let selection = show::Selection { function, syntax, ..Default::default() };
        Question::Comparison(self.place.stage, selection, self.place.other.clone())
    }
}

/// What the two sides are called. The first line of each says.
pub(super) fn sides(diff: &Listing) -> Option<String> {
    let first = |change| diff.lines.iter().find(|line| line.change == Some(change));
    let left = first(Change::Removed)?.text();
    let right = first(Change::Added)?.text();
    Some(format!("{left}, beside {right}"))
}
