//! Finds values whose type is private to some other module.
//!
//! Name resolution keeps a private type from being named. But a public function can still take or
//! return one, and inference would then let the caller use it without a name.

use base::{DefId, IndexMap, Origin};
use query::Cx;
use types::privacy::hidden_from;
use types::thir::*;
use types::*;

use crate::errors;

/// `types` has every type in the body, with the places that have it.
pub(super) fn check(cx: &Cx, owner: DefId, types: &IndexMap<Ty, Vec<Origin>>) {
    for (&ty, places) in types {
        let Some(private) = hidden_from(cx, owner, ty).or_else(|| in_signature(cx, owner, ty))
        else {
            continue;
        };
        for place in places {
            cx.emit(errors::private_type(private, place.node));
        }
    }
}

/// To name a function is to use the types that it takes and gives.
fn in_signature(cx: &Cx, owner: DefId, function: Ty) -> Option<DefId> {
    let TyKind::FnDef(def, _) = function.kind() else { return None };
    if def.krate() == DefId::library() {
        return None;
    }
    hidden_from(cx, owner, cx.fn_sig(def))
}

/// The type of each value that is made in a body, and of each parameter. A variable or a block has
/// its type from one of those.
pub(super) fn types_in(body: &Body) -> IndexMap<Ty, Vec<Origin>> {
    let mut types: IndexMap<Ty, Vec<Origin>> = IndexMap::default();
    for param in &body.params {
        types.entry(param.ty).or_default().push(param.id.into());
    }
    body.value.walk(&mut |expr| {
        use ExprKind::{Adt, Array, Call, Cast, Const, Field, Function, Static};
        if let Call(..)
        | Field(..)
        | Const(_)
        | Static(_)
        | Function
        | Adt { .. }
        | Cast(_)
        | Array(_) = expr.kind
        {
            types.entry(expr.ty).or_default().push(expr.origin);
        }
    });
    types
}
