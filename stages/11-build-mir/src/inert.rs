//! Decides whether a constant's value is *inert*: it has no destructor, and no `Cell`, inside.
//!
//! ```text
//! const NONE: Option<String> = None;            inert, whatever its type says
//! const EMPTY: String = String::new();          not, since a call may give any value of its type
//! ```
//!
//! Such a value may be promoted, and may be dropped at compile time. One that only has no `Cell` is
//! *frozen*, and another constant may borrow it. The definition is only looked at, and not run.
//! rustc calls this *const qualification*.

use base::DefId;
use hir::{HirLookups, LangItem};
use mir::MirQueries;
use query::Cx;
use types::thir::{Expr, ExprKind, is_cell_or_union};
use types::*;

/// Whether every value of the type is inert.
pub(crate) fn is_inert(cx: &Cx, env: TypingEnv, ty: Ty) -> bool {
    !cx.needs_drop(env, ty) && cx.implements(env, ty, LangItem::Freeze)
}

/// What a value is to be free of.
#[derive(Clone, Copy)]
enum Behaviour {
    Cell,
    CellOrDestructor,
}

pub(crate) fn has_inert_value(cx: &Cx, constant: DefId) -> bool {
    lacks(cx, constant, Behaviour::CellOrDestructor)
}

pub(crate) fn has_frozen_value(cx: &Cx, constant: DefId) -> bool {
    lacks(cx, constant, Behaviour::Cell)
}

fn lacks(cx: &Cx, constant: DefId, behaviour: Behaviour) -> bool {
    // An impl may give a trait's constant another value.
    if cx.container_of(constant).is_some_and(|container| container.as_trait().is_some()) {
        return false;
    }
    let thir = cx.thir_body(cx.owner_of(constant));
    let Some(body) = thir.bodies.get(&constant) else { return false };

    let env = cx.typing_env(constant);
    let mut lacks_it = true;
    body.value.walk(&mut |part| lacks_it &= behaviour.is_not_added_by(cx, env, part));
    lacks_it
}

impl Behaviour {
    /// Whether this part of a constant's definition can be seen to leave its value without it.
    fn is_not_added_by(self, cx: &Cx, env: TypingEnv, part: &Expr) -> bool {
        let never_has_it = |ty: Ty| !ty.has_params() && self.is_ruled_out_by(cx, env, ty);
        match (&part.kind, part.ty.kind()) {
            // Whoever gets the pointer, from a borrow or a pattern, can put anything there.
            (_, TyKind::Ref(_, Mutability::Mut, target)) => never_has_it(target),
            (ExprKind::RawBorrow(_, place), _) => never_has_it(place.ty),
            (ExprKind::Adt { .. }, _) => {
                !self.is_outermost_in(cx, part.ty) || never_has_it(part.ty)
            }
            (ExprKind::Const(other), _) => never_has_it(part.ty) || self.is_not_in(cx, other.def),
            (ExprKind::Call(..), _) => never_has_it(part.ty),
            _ => true,
        }
    }

    fn is_ruled_out_by(self, cx: &Cx, env: TypingEnv, ty: Ty) -> bool {
        match self {
            Behaviour::Cell => cx.implements(env, ty, LangItem::Freeze),
            Behaviour::CellOrDestructor => is_inert(cx, env, ty),
        }
    }

    fn is_outermost_in(self, cx: &Cx, ty: Ty) -> bool {
        match self {
            Behaviour::Cell => is_cell_or_union(cx, ty),
            Behaviour::CellOrDestructor => has_behaviour(cx, ty),
        }
    }

    fn is_not_in(self, cx: &Cx, constant: DefId) -> bool {
        match self {
            Behaviour::Cell => cx.has_frozen_value(constant),
            Behaviour::CellOrDestructor => cx.has_inert_value(constant),
        }
    }
}

/// Whether the outermost part of a type has a destructor, can change, or is a union.
pub(crate) fn has_behaviour(cx: &Cx, ty: Ty) -> bool {
    let TyKind::Adt(def, _) = ty.kind() else { return false };
    cx.destructor(def).is_some() || is_cell_or_union(cx, ty)
}
