//! The rows of the table, and what becomes of one when a constructor is tried.
//!
//! ```text
//! the row                   its head          its rest      under `Some`      under `None`
//! Some(0) | None,  true     Some(0)           true          0,  true          struck out
//!                           None              true          struck out        true
//! _,  false                 a wildcard        false         _,  false         false
//! ```

use types::thir::{Pat, PatKind};

use super::constructors::{Constructor, allows};

/// A pattern for each column. The first column is last, so that it is cheap to take off. `None` is a
/// wildcard.
pub(super) type Row<'thir> = Vec<Option<&'thir Pat>>;

/// A row with its first pattern taken off. That *head* is a wildcard, or else names constructors.
pub(super) struct SplitRow<'thir> {
    pub head: Option<&'thir Pat>,
    pub rest: Row<'thir>,
}

/// Looks through the bindings of `head`, and adds a row to `rows` for each of its alternatives.
pub(super) fn split<'thir>(
    head: Option<&'thir Pat>,
    rest: Row<'thir>,
    rows: &mut Vec<SplitRow<'thir>>,
) {
    match head.map(|head| &head.kind) {
        None | Some(PatKind::Wild) => rows.push(SplitRow { head: None, rest }),
        Some(PatKind::Binding(_, inner)) => split(inner.as_deref(), rest, rows),
        Some(PatKind::Or(alternatives)) => {
            for alternative in alternatives {
                split(Some(alternative), rest.clone(), rows);
            }
        }
        Some(
            PatKind::Fields { .. }
            | PatKind::Deref(_)
            | PatKind::Scalar(_)
            | PatKind::Range { .. }
            | PatKind::Text(_)
            | PatKind::Slice { .. },
        ) => rows.push(SplitRow { head, rest }),
    }
}

impl<'thir> SplitRow<'thir> {
    pub fn allows(&self, constructor: Constructor) -> bool {
        self.head.is_none_or(|head| allows(head, constructor))
    }

    /// The row under a constructor that it allows: its head gives way to its patterns for the
    /// constructor's `arity` fields.
    pub fn specialized(&self, arity: usize) -> Row<'thir> {
        let fields = self.head.map_or_else(|| vec![None; arity], |head| fields_of(head, arity));
        self.rest.iter().copied().chain(fields.into_iter().rev()).collect()
    }
}

/// The pattern that `head` has for each field, in the order of the fields.
fn fields_of(head: &Pat, arity: usize) -> Vec<Option<&Pat>> {
    let mut parts = vec![None; arity];
    match &head.kind {
        PatKind::Fields { fields, .. } => {
            for (index, pat) in fields {
                parts[*index as usize] = Some(pat);
            }
        }
        PatKind::Deref(inner) => parts[0] = Some(&**inner),
        // The elements that its `..` stands for stay wildcards.
        PatKind::Slice { before, after, .. } => {
            for (part, pat) in parts.iter_mut().zip(before) {
                *part = Some(pat);
            }
            for (part, pat) in parts.iter_mut().rev().zip(after.iter().rev()) {
                *part = Some(pat);
            }
        }
        PatKind::Scalar(_) | PatKind::Range { .. } | PatKind::Text(_) => {}
        PatKind::Wild | PatKind::Binding(..) | PatKind::Or(_) => {
            base::bug!("it should have been split")
        }
    }
    parts
}
