//! Has a format string ask for `Debug`, where a value lacks `Display`.
//!
//! ```text
//! println!("{} {}", count, list)      =>      println!("{} {:?}", count, list)
//! println!("{list:>9}")               =>      println!("{list:>9?}")
//! ```
//!
//! The string is gone by now: `format_args!` has left a tuple that borrows each argument. So the
//! tuple says which argument it is, and the text of the call where its placeholder is.

use base::{Edit, Span, Suggestion};
use hir::editing::{is_from_library, text_at};
use hir::{Expr, ExprKind};
use types::TraitRef;

use crate::checker::Checker;
use crate::errors::help;

impl Checker<'_> {
    /// `goal` has failed, and `at` is blamed, which has the place of a macro's argument.
    pub(super) fn show_with_debug(&mut self, goal: TraitRef, at: &Expr) -> Option<Suggestion> {
        let argument = self.written().source(at.id).span;
        if !is_from_library(goal.def, "Display") || !argument.is_from_library_macro() {
            return None;
        }
        let debug = TraitRef::new(self.library_trait("Debug")?, [goal.self_ty()]);
        if !self.may_hold(debug) {
            return None;
        }
        let (position, first) = self.position_among_arguments(argument)?;
        Some(help::show_with_debug(self.add_question_mark(argument, position, first)))
    }

    /// Which argument of its format string this one is, and where the first one starts.
    fn position_among_arguments(&self, argument: Span) -> Option<(usize, u32)> {
        let written = self.written();
        written.expressions().find_map(|tuple| {
            let ExprKind::Tuple(borrows) = &tuple.kind else { return None };
            if written.source(tuple.id).span.expansion() != argument.expansion() {
                return None;
            }
            let start = |borrow: &Expr| written.source(borrow.id).span.start;
            let position = borrows.iter().position(|borrow| start(borrow) == argument.start)?;
            Some((position, start(&borrows[0])))
        })
    }

    fn add_question_mark(&self, argument: Span, position: usize, first: u32) -> Option<Edit> {
        let call = argument.source_call_site();
        let is_written_in_call =
            call.file == argument.file && call.start < argument.start && argument.end < call.end;
        let mut calls = argument.backtrace().filter_map(Span::expansion);
        if !is_written_in_call || calls.any(|it| it.krate != base::DefId::library()) {
            return None;
        }

        let text = text_at(self.cx, call);
        let before_argument = text.get(..(argument.start - call.start) as usize)?;
        let open = match before_argument.strip_suffix('{') {
            Some(before_placeholder) => before_placeholder.len(),
            None => nameless_placeholder(
                text.get(..first.checked_sub(call.start)? as usize)?,
                position,
            )?,
        };
        let close = open + text[open..].find('}')?;
        let addition = if text[open..close].contains(':') { "?" } else { ":?" };
        Some(Edit::before(call.part(close, 1), addition))
    }
}

/// The offset of the `{}` that takes the argument at `position`. `None` if numbers or a `*` make
/// the order another.
fn nameless_placeholder(text: &str, position: usize) -> Option<usize> {
    let text = text.replace("{{", "__");
    let mut nameless = Vec::new();
    for (open, _) in text.match_indices('{') {
        let (inside, _) = text[open + 1..].split_once('}')?;
        if inside.contains('*') || inside.starts_with(|first: char| first.is_ascii_digit()) {
            return None;
        }
        if inside.is_empty() || inside.starts_with(':') {
            nameless.push(open);
        }
    }
    nameless.get(position).copied()
}
