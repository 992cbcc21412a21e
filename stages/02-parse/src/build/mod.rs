//! What the grammar's actions call to build nodes.
//!
//! An action that needs nothing but its pieces is a function in [`nodes`], or in [`refusals`].
//! One that needs a span or may report an error is a method of the [`Builder`].

mod checks;
mod fragments;
mod nodes;
mod old_editions;
mod refusals;
mod tokens;

use std::cell::{Cell, RefCell};
use std::ops::Range;

use base::limits::SYNTAX_DEPTH;
use base::{Diagnostic, Span, Suggestion};
use lalrpop_util::ParseError;
use query::Cx;

use crate::members::member_around;
use crate::terminal::{Located, Terminal};
use crate::{Parsed, grammar, suggestions};
pub(crate) use nodes::*;
pub(crate) use refusals::*;

pub(crate) type SyntaxError<'t> = ParseError<usize, Terminal<'t>, &'static str>;

/// Each search for an edit parses the input many times, and a file that is not Rust has many errors.
pub(crate) const MOST_MENDED: usize = 10;

/// One run of the parser. A *position* is an index into its terminals.
pub(crate) struct Builder<'b> {
    pub cx: &'b Cx,
    pub terminals: &'b [Located<'b>],
    /// Where to point when the input ends too soon.
    pub end: Span,
    purpose: Purpose,
    errors: RefCell<Vec<Diagnostic>>,
    /// In a trial, the position of each error that the parser has recovered from.
    pub rejected: RefCell<Vec<usize>>,
    /// The positions of the first struct literal in a condition, and its error.
    pub bare_struct_literal: RefCell<Option<(Range<usize>, Diagnostic)>>,
    /// The same for the first member of a `mod`, an `impl` or a `trait` that does not parse.
    pub broken_member: RefCell<Option<(Range<usize>, Diagnostic)>>,
    /// The top-level tree in which recovery lost count of the brackets.
    lost_in: Cell<Option<usize>>,
    /// The subtrees that have no parent yet, from left to right.
    subtrees: RefCell<Vec<Subtree>>,
}

struct Subtree {
    left: usize,
    right: usize,
    height: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Build,
    /// Only whether the input parses matters, and the tree will be thrown away.
    Measure,
    /// The input is a guess at what was meant, and only the places of its errors matter.
    Trial,
}

impl<'b> Builder<'b> {
    pub fn new(cx: &'b Cx, terminals: &'b [Located<'b>], end: Span, purpose: Purpose) -> Self {
        Builder {
            cx,
            terminals,
            end,
            purpose,
            errors: RefCell::default(),
            rejected: RefCell::default(),
            bare_struct_literal: RefCell::default(),
            broken_member: RefCell::default(),
            lost_in: Cell::default(),
            subtrees: RefCell::default(),
        }
    }

    pub fn run(&'b self) -> Result<Parsed, SyntaxError<'b>> {
        let numbered = self.terminals.iter().enumerate();
        let input = numbered.map(|(position, located)| (position, located.terminal, position + 1));
        grammar::StartParser::new().parse(self, input)
    }

    pub fn take_errors(&self) -> Vec<Diagnostic> {
        self.errors.take()
    }

    pub fn report(&self, error: Diagnostic) {
        self.errors.borrow_mut().push(error);
    }

    /// The error for a terminal that no rule could take, with the edit that would mend it.
    fn describe_and_mend(&self, error: &SyntaxError) -> Diagnostic {
        let mut diagnostic = self.describe(error);
        if diagnostic.suggestions.is_empty() && self.is_worth_mending() {
            let at = self.position_of(error);
            diagnostic = diagnostic.fixes(suggestions::mend(self, at));
            if let Some(literal) = suggestions::bare_struct_literal(self, at) {
                self.bare_struct_literal.borrow_mut().get_or_insert((literal, diagnostic.clone()));
            }
        }
        diagnostic
    }

    /// The edit for the terminal that was rejected at `position`.
    pub fn mend(&self, position: usize) -> Option<Suggestion> {
        if self.is_worth_mending() { suggestions::mend(self, position) } else { None }
    }

    fn is_worth_mending(&self) -> bool {
        self.purpose == Purpose::Build && self.errors.borrow().len() < MOST_MENDED
    }

    /// The position of the terminal that was rejected, or the one beyond the last.
    pub fn position_of(&self, error: &SyntaxError) -> usize {
        match error {
            ParseError::UnrecognizedToken { token: (position, ..), .. } => *position,
            _ => self.terminals.len(),
        }
    }

    /// Whether the terminal at `position` is this keyword or operator.
    pub fn is_at(&self, position: usize, text: &str) -> bool {
        let terminal = self.terminals.get(position).map(|located| located.terminal);
        matches!(terminal, Some(Terminal::Fixed(found)) if found == text)
    }

    /// The span of the terminals from `left` up to `right`.
    pub fn span(&self, left: usize, right: usize) -> Span {
        let span = match self.terminals.get(left..right) {
            Some([first, .., last]) => first.span.to(last.span),
            _ => self.terminals.get(left).map_or(self.end, |only| only.span),
        };
        SYNTAX_DEPTH.check(self.height_of_new_node(left, right), Some(span));
        span
    }

    /// `1 + 1 + 1 + ..` has no brackets, and yet each term makes the tree deeper. Every node asks
    /// for its span after its children have, so the spans alone tell how deep it has grown.
    fn height_of_new_node(&self, left: usize, right: usize) -> usize {
        let subtrees = &mut *self.subtrees.borrow_mut();
        if subtrees.last().is_some_and(|last| last.right > right) {
            // This is the span of a part of a node, such as its operator.
            return 0;
        }
        let mut height = 1;
        while let Some(child) = subtrees.pop_if(|last| last.left >= left) {
            let is_same_node = (child.left, child.right) == (left, right);
            height = height.max(child.height + usize::from(!is_same_node));
        }
        subtrees.push(Subtree { left, right, height });
        height
    }

    /// Reports an error, from which the parser recovered by skipping from `left` to `right`.
    pub fn recovered(&self, error: SyntaxError, left: usize, right: usize) -> Span {
        if self.purpose == Purpose::Trial {
            self.rejected.borrow_mut().push(self.position_of(&error));
            return self.end;
        }
        self.report_rejected(&error);
        let skipped = self.terminals.get(left..right).unwrap_or_default();
        if !is_balanced(skipped) {
            self.lost_in.set(self.top_level_of(&error));
        }

        let span = self.span(left, right);
        let reason = || "no rule fits here, so the parser skipped to where one does".to_owned();
        let _turn = self.cx.journal().turn_of(base::StageId::Parse);
        self.cx.journal().declined(span, reason);
        span
    }

    /// Recovery knows nothing of brackets. Once it has skipped half of a pair, whatever else goes
    /// wrong in the same top-level tree is probably its own doing.
    pub fn report_rejected(&self, error: &SyntaxError) {
        if self.lost_in.get() == self.top_level_of(error) {
            return;
        }
        let diagnostic = self.describe_and_mend(error);
        if self.is_worth_mending()
            && let Some(member) = member_around(self.terminals, self.position_of(error))
        {
            self.broken_member.borrow_mut().get_or_insert((member, diagnostic.clone()));
        }
        self.report(diagnostic);
    }

    fn top_level_of(&self, error: &SyntaxError) -> Option<usize> {
        let position = self.position_of(error).min(self.terminals.len() - 1);
        self.terminals.get(position).map(|rejected| rejected.top_level)
    }
}

/// Whether as many brackets close as open.
fn is_balanced(terminals: &[Located]) -> bool {
    let change_of_depth = |located: &Located| match located.terminal {
        Terminal::Fixed("(" | "pub (" | "[" | "{") => 1,
        Terminal::Fixed(")" | "]" | "}") => -1,
        _ => 0,
    };
    terminals.iter().map(change_of_depth).sum::<i32>() == 0
}
