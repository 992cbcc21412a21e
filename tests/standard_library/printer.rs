//! Writes the library's signatures as a user would have to write them.
//!
//! Each function gives `None` for something that mentions a name with no stable path.

use base::{DefId, IndexSet};
use hir::*;

use crate::surface::Surface;

pub struct Printer<'a> {
    surface: &'a Surface<'a>,
    /// A generic parameter is named for its place here, since many have no name of their own.
    params: IndexSet<DefId>,
    /// What `Self` stands for.
    pub self_ty: String,
}

impl<'a> Printer<'a> {
    pub fn new(surface: &'a Surface<'a>) -> Printer<'a> {
        Printer { surface, params: IndexSet::default(), self_ty: "This".to_owned() }
    }

    pub fn param(&mut self, def: DefId) -> String {
        format!("P{}", self.params.insert_full(def).0)
    }

    /// The parameters as they are declared, with the lifetimes first.
    pub fn declare(&mut self, params: &[&GenericParam]) -> Option<Vec<String>> {
        let (mut lifetimes, mut others) = (Vec::new(), Vec::new());
        for param in params {
            let name = self.param(param.def);
            match &param.kind {
                GenericParamKind::Lifetime => lifetimes.push(format!("'{name}")),
                GenericParamKind::Type { .. } => others.push(name),
                GenericParamKind::Const { ty, .. } => {
                    others.push(format!("const {name}: {}", self.ty(ty)?));
                }
            }
        }
        Some([lifetimes, others].concat())
    }

    /// The arguments that a caller may write after `::`.
    pub fn turbofish(&mut self, generics: &Generics) -> String {
        let is_written =
            |it: &&GenericParam| !it.synthetic && it.kind != GenericParamKind::Lifetime;
        let names = generics.params.iter().filter(is_written).map(|it| self.param(it.def));
        format!("::<{}>", names.collect::<Vec<_>>().join(", "))
    }

    pub fn predicate(&mut self, predicate: &WherePredicate) -> Option<String> {
        Some(match predicate {
            WherePredicate::Type { bound_lifetimes, ty, bounds } => {
                format!(
                    "{}{}: {}",
                    self.binder(bound_lifetimes),
                    self.ty(ty)?,
                    self.bounds(bounds)?
                )
            }
            WherePredicate::Lifetime { longer, shorter } => {
                let shorter: Vec<_> = shorter.iter().map(|&it| self.lifetime(it)).collect();
                format!("{}: {}", self.lifetime(*longer), shorter.join(" + "))
            }
        })
    }

    pub fn ty(&mut self, ty: &Ty) -> Option<String> {
        let is_mut = |mutability| mutability == Mutability::Mut;
        Some(match &ty.kind {
            TyKind::Path(path) => self.qualified_path(path)?,
            TyKind::Ref(lifetime, mutability, target) => {
                let keyword = if is_mut(*mutability) { "mut" } else { "" };
                format!("&{} {keyword} ({})", self.lifetime(*lifetime), self.ty(target)?)
            }
            TyKind::RawPtr(mutability, target) => {
                let keyword = if is_mut(*mutability) { "mut" } else { "const" };
                format!("*{keyword} ({})", self.ty(target)?)
            }
            TyKind::Slice(element) => format!("[{}]", self.ty(element)?),
            TyKind::Array(element, len) => {
                format!("[{}; {}]", self.ty(element)?, self.constant(len)?)
            }
            TyKind::Tuple(elements) => format!("({})", self.types(elements)?),
            TyKind::FnPtr(pointer) => {
                let FnPtr { bound_lifetimes, decl } = &**pointer;
                let keyword = if decl.is_unsafe { "unsafe fn" } else { "fn" };
                let (inputs, output) = (self.types(&decl.inputs)?, self.ty(&decl.output)?);
                format!("{}{keyword}({inputs}) -> {output}", self.binder(bound_lifetimes))
            }
            TyKind::Dyn(bounds) => format!("dyn {}", self.bounds(bounds)?),
            TyKind::Never | TyKind::Opaque(_) | TyKind::Infer | TyKind::Error => return None,
        })
    }

    pub fn path(&mut self, path: &Path) -> Option<String> {
        let last = path.segment_from_end(0)?;
        match path.res {
            Res::Def(DefKind::TyParam, def) => Some(self.param(def)),
            Res::Def(_, def) => {
                let name = self.surface.path_of(def)?;
                if self.is_call_trait(def) {
                    Some(format!("{name}{}", self.call_sugar(last)?))
                } else {
                    Some(format!("{name}{}", self.arguments(last)?))
                }
            }
            Res::Primitive(primitive) => Some(primitive.name().to_owned()),
            Res::SelfParam(_) | Res::SelfAlias(_) => Some(self.self_ty.clone()),
            Res::Local(_) | Res::Error => None,
        }
    }

    fn qualified_path(&mut self, path: &QPath) -> Option<String> {
        match path {
            QPath::Resolved(None, path) => self.path(path),
            QPath::Resolved(Some(ty), Path { res: Res::Def(_, member), segments }) => {
                let def = member.parent()?;
                let res = Res::Def(DefKind::Trait, def);
                let of_trait = Path { res, segments: segments[..segments.len() - 1].to_vec() };
                Some(format!("<{} as {}>::{}", self.ty(ty)?, self.path(&of_trait)?, member.name()))
            }
            QPath::TypeRelative(ty, member) => Some(format!("{}::{}", self.ty(ty)?, member.name)),
            QPath::Resolved(..) | QPath::Lang(_) => None,
        }
    }

    fn is_call_trait(&self, def: DefId) -> bool {
        types::CallTrait::named(self.surface.cx, def).is_some()
    }

    fn call_sugar(&mut self, segment: &PathSegment) -> Option<String> {
        let [GenericArg::Type(Ty { kind: TyKind::Tuple(inputs), .. })] = &segment.args[..] else {
            return None;
        };
        let AssocConstraintKind::Equals(output) = &segment.constraints.first()?.kind else {
            return None;
        };
        let output = if output.kind == TyKind::Never { "!".to_owned() } else { self.ty(output)? };
        Some(format!("({}) -> ({output})", self.types(inputs)?))
    }

    fn arguments(&mut self, segment: &PathSegment) -> Option<String> {
        let mut arguments = Vec::new();
        for argument in &segment.args {
            arguments.push(match argument {
                GenericArg::Lifetime(lifetime) => self.lifetime(*lifetime),
                GenericArg::Type(ty) => self.ty(ty)?,
                GenericArg::Const(constant) => self.constant(constant)?,
            });
        }
        for AssocConstraint { item, kind } in &segment.constraints {
            arguments.push(match kind {
                AssocConstraintKind::Equals(ty) => format!("{} = {}", item.name, self.ty(ty)?),
                AssocConstraintKind::Bounds(all) => format!("{}: {}", item.name, self.bounds(all)?),
            });
        }
        Some(format!("<{}>", arguments.join(", ")))
    }

    fn bounds(&mut self, bounds: &[Bound]) -> Option<String> {
        let mut written = Vec::new();
        for bound in bounds {
            written.push(match bound {
                Bound::Trait(it) => self.binder(&it.bound_lifetimes) + &self.path(&it.path)?,
                Bound::MaybeSized => "?Sized".to_owned(),
                Bound::Outlives(lifetime) => self.lifetime(*lifetime),
                _ => return None,
            });
        }
        Some(written.join(" + "))
    }

    fn types(&mut self, types: &[Ty]) -> Option<String> {
        types.iter().map(|ty| Some(self.ty(ty)? + ", ")).collect()
    }

    fn constant(&mut self, constant: &ConstArg) -> Option<String> {
        match &constant.kind {
            ConstArgKind::Literal { literal: Literal::Int(value, ..), .. } => {
                Some(value.to_string())
            }
            ConstArgKind::Param(def) => Some(self.param(*def)),
            _ => None,
        }
    }

    fn binder(&mut self, lifetimes: &[DefId]) -> String {
        let names: String =
            lifetimes.iter().map(|&def| format!("'{}, ", self.param(def))).collect();
        if names.is_empty() { names } else { format!("for<{names}> ") }
    }

    fn lifetime(&mut self, lifetime: Lifetime) -> String {
        match lifetime {
            Lifetime::Static => "'static".to_owned(),
            Lifetime::Param(def) => format!("'{}", self.param(def)),
            Lifetime::Infer => "'_".to_owned(),
        }
    }
}
