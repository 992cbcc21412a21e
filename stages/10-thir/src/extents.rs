//! Decides which temporaries outlive their statement.
//!
//! ```text
//! let a = &make();             extended: it lives as long as `a`
//! let b = (&make(), 1);        extended: the tuple is what `b` holds
//! let c = first(&make());      not extended: it dies at the `;`
//! ```
//!
//! The rule looks only at syntax, so that a reader can apply it too. An initialiser is *extending*,
//! and so are the parts of an extending tuple, array, struct, cast, block, `if` or `match`. What an
//! extending `&` borrows is extended.

use hir::{BindingMode, DefKind, Expr, ExprKind, Pat, PatKind, QPath, Res, UnOp};
use types::thir::Extent;

use crate::expressions::Lowering;

impl Lowering<'_> {
    pub fn extend_for_let(&mut self, pat: &Pat, init: &Expr, extent: Extent) {
        self.extending(init, extent);
        if binds_by_ref(pat) {
            self.extended(init, extent);
        }
    }

    pub fn extending(&mut self, expr: &Expr, extent: Extent) {
        let parts: Vec<&Expr> = match &expr.kind {
            ExprKind::AddrOf { place, .. } => {
                self.extended(place, extent);
                vec![place]
            }
            ExprKind::Block(block) => {
                self.extending_blocks.insert(expr.id, extent);
                block.tail.iter().collect()
            }
            ExprKind::Tuple(parts) | ExprKind::Array(parts) => parts.iter().collect(),
            ExprKind::Call(callee, args) if is_constructor(callee) => args.iter().collect(),
            ExprKind::Struct { fields, .. } => fields.iter().map(|field| &field.value).collect(),
            ExprKind::Cast(operand, _) => vec![operand],
            ExprKind::If { .. } => expr.children()[1..].to_vec(),
            ExprKind::Match(_, arms, _) => arms.iter().map(|arm| &arm.body).collect(),
            // Above all, the arguments of a call are not extending.
            _ => return,
        };
        for part in parts {
            base::with_stack(|| self.extending(part, extent));
        }
    }

    /// To keep `make().field` alive, all of `make()` must live.
    fn extended(&mut self, expr: &Expr, extent: Extent) {
        self.extents.insert(expr.id, extent);
        match &expr.kind {
            ExprKind::Field(base, _) | ExprKind::Index(base, _) => self.extended(base, extent),
            ExprKind::Unary(UnOp::Deref, base) => self.extended(base, extent),
            ExprKind::AddrOf { place, .. } => self.extended(place, extent),
            ExprKind::Call(..) | ExprKind::MethodCall { .. } if extent != Extent::Forever => {
                self.cx.journal().applied(expr.id, || {
                    let call = types::written_text(self.cx, expr.id);
                    let call = call.map_or("this call".to_owned(), |text| format!("`{text}`"));
                    format!(
                        "the value of {call} outlives its statement, because a `let` borrows it"
                    )
                });
            }
            _ => {}
        }
    }
}

/// `let ref x = make()` borrows its initialiser as a `&` would.
fn binds_by_ref(pat: &Pat) -> bool {
    match pat.kind {
        PatKind::Binding { mode: BindingMode::Ref(_), .. } => true,
        PatKind::Ref(..) => false,
        _ => pat.children().into_iter().any(binds_by_ref),
    }
}

fn is_constructor(callee: &Expr) -> bool {
    let ExprKind::Path(QPath::Resolved(_, path)) = &callee.kind else { return false };
    matches!(path.res, Res::Def(DefKind::Struct | DefKind::Variant, _) | Res::SelfAlias(_))
}
