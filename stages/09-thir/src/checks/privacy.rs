//! Finds values whose type is private to some other module.
//!
//! Name resolution keeps a private type from being named. But a public function can still return
//! one, and inference would then let the caller use it without a name.

use base::{DefId, Diagnostic};
use hir::HirLookups;
use query::Cx;
use types::thir::*;
use types::*;

pub(super) fn check(cx: &Cx, owner: DefId, body: &Body) {
    body.value.walk(&mut |expr| {
        // Every other expression has its type from its parts, or from a type that is written.
        if let ExprKind::Call(..) | ExprKind::Field(..) | ExprKind::Const(_) | ExprKind::Static(_) =
            expr.kind
            && let Some(private) = private_part(cx, owner, expr.ty)
        {
            let message = format!("this has the type `{}`, which is private", private.name());
            let error = Diagnostic::error(expr.origin.node, message);
            cx.emit(error.label(
                base::HirId::of_owner(private).part(base::Part::Name),
                "it is not visible there",
            ));
        }
    });
}

fn private_part(cx: &Cx, owner: DefId, ty: Ty) -> Option<DefId> {
    let mut found = None;
    ty.walk(|part| match part.kind() {
        TyKind::Adt(def, _)
            if def.krate() != DefId::library() && !cx.item(def).visibility.allows(owner) =>
        {
            found = Some(def)
        }
        _ => {}
    });
    found
}
