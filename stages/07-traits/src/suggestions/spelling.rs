//! Writes a type as source, which is not how a message shows it.
//!
//! ```text
//! HashMap<String, {integer}, RandomState>     =>      std::collections::HashMap<String, i32>
//! ```

use base::DefId;
use hir::editing::name_for;
use query::Cx;
use types::*;

#[derive(Clone, Copy)]
pub struct Speller<'a> {
    pub cx: &'a Cx,
    /// The item that the text is to stand in.
    pub user: DefId,
    /// What to write for a type that is not known, if anything.
    pub gap: Option<&'a str>,
}

impl Speller<'_> {
    /// `None` if the type has no name. Lifetimes are left out.
    pub fn ty(self, ty: Ty) -> Option<String> {
        match ty.kind() {
            TyKind::Bool | TyKind::Char | TyKind::Int(_) | TyKind::Float(_) | TyKind::Str => {
                Some(ty.to_string())
            }
            TyKind::Infer(_) if ty.is_integral() => Some("i32".to_owned()),
            TyKind::Infer(_) if ty.is_float() => Some("f64".to_owned()),
            TyKind::Infer(_) => self.gap.map(str::to_owned),
            TyKind::Param(param) => {
                let is_written = param.name.as_str().starts_with(char::is_alphabetic);
                is_written.then(|| param.name.to_string())
            }
            TyKind::Tuple(parts) if parts.len() == 1 => Some(format!("({},)", self.ty(parts[0])?)),
            TyKind::Tuple(parts) => Some(format!("({})", self.list(parts)?)),
            TyKind::Slice(element) => Some(format!("[{}]", self.ty(element)?)),
            TyKind::Array(element, length) => {
                Some(format!("[{}; {}]", self.ty(element)?, length.as_usize()?))
            }
            TyKind::Ref(_, Mutability::Not, pointee) => Some(format!("&{}", self.ty(pointee)?)),
            TyKind::Ref(_, Mutability::Mut, pointee) => Some(format!("&mut {}", self.ty(pointee)?)),
            TyKind::Adt(def, args) => self.named(def, args),
            TyKind::Dyn(Binder(bounds), _) => {
                Some(format!("dyn {}", name_for(self.cx, bounds.principal?, self.user)?))
            }
            TyKind::Never
            | TyKind::RawPtr(..)
            | TyKind::FnDef(..)
            | TyKind::FnPtr(_)
            | TyKind::Closure(..)
            | TyKind::Coroutine(..)
            | TyKind::Projection(..)
            | TyKind::Opaque(..)
            | TyKind::Error => None,
        }
    }

    /// The types, with commas between them.
    pub fn list(self, types: impl IntoIterator<Item = Ty>) -> Option<String> {
        let each: Option<Vec<String>> = types.into_iter().map(|ty| self.ty(ty)).collect();
        Some(each?.join(", "))
    }

    /// The library's defaults, such as a map's hasher, are nearly always kept, and go unwritten.
    fn named(self, def: DefId, args: GenericArgs) -> Option<String> {
        let name = name_for(self.cx, def, self.user)?;
        let mut types = Vec::new();
        for (param, arg) in self.cx.generics_of(def).params.iter().zip(args) {
            if !param.is_lifetime() && (!param.has_default || self.cx.is_local(def)) {
                types.push(arg.as_type()?);
            }
        }
        Some(if types.is_empty() { name } else { format!("{name}<{}>", self.list(types)?) })
    }
}
