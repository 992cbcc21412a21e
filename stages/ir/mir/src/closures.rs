//! Where the body of a closure or of a coroutine finds what it was given.
//!
//! | Body | Its captures are fields of | Its arguments are fields of |
//! |---|---|---|
//! | A closure | `_1`, or `*_1` | `_2` |
//! | An `async` block | `_1` | it has none |
//! | An `async` closure | `_1.1`, or `*_1.1` | `_1.0` |

use hir::Asyncness;
use types::{CoroutineArgs, TyKind};

use crate::*;

impl Body {
    /// `None` for a body that captures nothing by its nature, such as a function's.
    pub fn holder_of_captures(&self) -> Option<Place> {
        if !matches!(self.kind, BodyKind::Closure | BodyKind::Coroutine) {
            return None;
        }
        let holder = self.field_of_async_closure(1).unwrap_or(SELF_ARG.into());
        let is_by_reference = holder.ty(&self.locals).pointee().is_some();
        Some(if is_by_reference { holder.deref() } else { holder })
    }

    pub fn tuple_of_arguments(&self) -> Option<Place> {
        if self.kind == BodyKind::Closure {
            return self.args().nth(1).map(Place::from);
        }
        self.field_of_async_closure(0)
    }

    fn field_of_async_closure(&self, index: usize) -> Option<Place> {
        if self.kind != BodyKind::Coroutine || Asyncness::of(self.def) != Some(Asyncness::Closure) {
            return None;
        }
        let TyKind::Coroutine(_, args) = self.locals[SELF_ARG].ty.kind() else { return None };
        Some(Place::from(SELF_ARG).field(index, CoroutineArgs(args).captures()[index]))
    }
}
