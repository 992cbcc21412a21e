//! Writes a type out, for a `let` or a signature that lacks one.
//!
//! ```text
//! let list = Vec::new();          =>      let list: Vec</* Type */> = Vec::new();
//! ```

use base::{Anchor, Diagnostic, Edit, Suggestion};
use hir::ExprKind;
use hir::editing::Declarer;
use types::*;

use crate::checker::Checker;
use crate::errors::help;

impl Checker<'_> {
    /// If `error` is about a variable whose type is not known, gives that variable's `let` a type.
    pub fn annotate_let(&self, error: &Diagnostic) -> Option<Suggestion> {
        let Anchor::Origin(at) = error.labels.first()?.anchor else { return None };
        let written = self.written();
        let [declaration] = written.declarations(at.node) else { return None };
        let Declarer::Let(local) = declaration.declarer else { return None };
        if local.ty.is_some() || local.pat.id != at.node {
            return None;
        }

        let is_collected = local.init.as_ref().is_some_and(|init| {
            matches!(&init.kind, ExprKind::MethodCall { method, .. } if method.name == "collect")
        });
        if is_collected {
            return Some(help::choose_collection(Edit::after(at.node, ": Vec<_>")));
        }
        let ty = self.infer.resolve(*self.results.variables.get(at.node)?);
        let ty = self.spell(ty, Some("/* Type */"))?;
        Some(help::annotate(Edit::after(at.node, format!(": {ty}"))))
    }

    /// A type as the body could write it, with `gap` for what is unknown. `None` if it has no name
    /// here, or would need a lifetime.
    pub(super) fn spell(&self, ty: Ty, gap: Option<&str>) -> Option<String> {
        let list = |types: Vec<Ty>| {
            let each: Option<Vec<String>> = types.iter().map(|&ty| self.spell(ty, gap)).collect();
            Some(each?.join(", "))
        };
        match ty.kind() {
            TyKind::Bool | TyKind::Char | TyKind::Int(_) | TyKind::Float(_) => Some(ty.to_string()),
            TyKind::Infer(_) if ty.is_integral() => Some("i32".to_owned()),
            TyKind::Infer(_) if ty.is_float() => Some("f64".to_owned()),
            TyKind::Infer(_) => gap.map(str::to_owned),
            TyKind::Param(param) => {
                let declared = *self.cx.generics_of(self.owner).params.get(param.index as usize)?;
                (!declared.implicit).then(|| param.name.to_string())
            }
            TyKind::Tuple(parts) if parts.len() != 1 => {
                Some(format!("({})", list(parts.to_vec())?))
            }
            // Where gaps are allowed, the programmer is to finish the type, and can import it too.
            TyKind::Adt(def, args) if gap.is_some() || self.is_at_hand(def) => {
                let types: Vec<Ty> = args.types().collect();
                if args.is_empty() {
                    Some(def.name().to_string())
                } else if types.len() == args.len() {
                    Some(format!("{}<{}>", def.name(), list(types)?))
                } else {
                    None
                }
            }
            _ => None,
        }
    }
}
