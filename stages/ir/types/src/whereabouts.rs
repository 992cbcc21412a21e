//! Where a piece of code came from, in words for a reason.
//!
//! ```text
//! total + 1                   on line 7
//! a temporary of `println!`   in the `println!` on line 8
//! the call of `next`          in the `for` on line 9
//! a statement of `Vec::len`   in the library's `Vec::len`
//! ```
//!
//! Much of a body was written by a macro, a desugaring or the inliner. A reason about such code
//! must not quote the text at its span, which is not that code.

use std::fmt;

use base::{Expansion, HirId, Origin, Span, Symbol};
use hir::{Desugaring, HirLookups, HirQueries};
use query::Cx;

use crate::short_path;

/// It is displayed as a phrase that can follow a noun or a verb.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Whereabouts {
    /// The programmer wrote it.
    Line(u32),
    /// It stands for a `for`, a `?` or the like.
    Sugar(Desugaring, u32),
    /// A macro of another crate wrote it.
    Macro(Symbol, u32),
    Derive(Symbol),
    /// It is part of this function of another crate.
    Library(String),
}

impl Whereabouts {
    pub fn of(cx: &Cx, origin: impl Into<Origin>) -> Whereabouts {
        let origin = origin.into();
        let HirId { owner, index } = origin.node;
        let span = match cx.span_of(origin.into()) {
            Some(span) if cx.is_local(owner) => span,
            Some(_) | None => return Whereabouts::Library(short_path(cx, owner)),
        };

        // What a derive writes may have the span of a field, so its function is asked.
        let of_owner = cx.span_of(HirId::of_owner(owner).into()).and_then(Span::expansion);
        if let Some(derive) = of_owner.filter(|call| is_derive(call)) {
            return Whereabouts::Derive(derive.macro_name);
        }
        if let Some(call) = foreign_call(cx, span) {
            return Whereabouts::Macro(call.macro_name, cx.line_of(call.call_site));
        }

        let Some(sugar) = cx.source_map(owner).nodes[index as usize].desugaring else {
            return Whereabouts::Line(cx.line_of(span));
        };
        // A `for` is on the line where it starts, even for what happens at its closing brace.
        let whole = cx.span_of(origin.node.into()).unwrap_or(span);
        Whereabouts::Sugar(sugar, cx.line_of(whole))
    }

    /// Whether the programmer wrote this very code.
    pub fn is_written(&self) -> bool {
        matches!(self, Whereabouts::Line(_))
    }
}

/// The text of a node, if the programmer wrote it.
pub fn written_text(cx: &Cx, node: HirId) -> Option<String> {
    if Whereabouts::of(cx, node).is_written() { hir::excerpt_of(cx, node) } else { None }
}

/// A node as the subject of a sentence: its text in backticks, or else "the code in the `for` ..".
pub fn code_in_words(cx: &Cx, node: HirId) -> String {
    match written_text(cx, node) {
        Some(text) => format!("`{text}`"),
        None => format!("the code {}", Whereabouts::of(cx, node)),
    }
}

/// A derive has no body that it could have been copied from.
fn is_derive(call: &Expansion) -> bool {
    call.definition_site.start == call.definition_site.end
}

/// If another crate's macro wrote `span`, the call in this crate that led to that.
fn foreign_call(cx: &Cx, span: Span) -> Option<&'static Expansion> {
    span.backtrace().map_while(Span::expansion).take_while(|call| !cx.is_local(call.krate)).last()
}

impl fmt::Display for Whereabouts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Whereabouts::Line(line) => write!(f, "on line {line}"),
            Whereabouts::Sugar(sugar, line) => {
                let sugar = match sugar {
                    Desugaring::ForLoop => "`for`",
                    Desugaring::WhileLoop => "`while`",
                    Desugaring::QuestionMark => "`?`",
                    Desugaring::Range => "range",
                    Desugaring::DestructuringAssignment => "assignment",
                    Desugaring::Await => "`.await`",
                    Desugaring::AsyncFn => "`async fn`",
                };
                write!(f, "in the {sugar} on line {line}")
            }
            Whereabouts::Macro(name, line) => write!(f, "in the `{name}!` on line {line}"),
            Whereabouts::Derive(name) => write!(f, "in the derived `{name}`"),
            Whereabouts::Library(function) => write!(f, "in the library's `{function}`"),
        }
    }
}
