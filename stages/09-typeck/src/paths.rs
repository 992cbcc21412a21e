//! Paths used as values: variables, functions, constants and constructors.
//!
//! Each use of a generic item gets its own inference variables, and must prove the item's bounds
//! for them.

use base::{DefId, Diagnostic, HirId, Part};
use hir::{DefKind, HirLookups, HirQueries, ItemKind, LangItem, PathSegment, QPath, Res};
use signatures::Omitted;
use types::*;

use crate::checker::Checker;

impl Checker<'_> {
    pub fn check_path(&mut self, path: &QPath, at: HirId) -> Ty {
        if let QPath::Resolved(_, hir::Path { res: Res::Local(variable), .. }) = path {
            return self.results.variables.get(*variable).copied().unwrap_or(Ty::error());
        }
        let Some((def, args)) = self.resolve_value(path, at) else { return Ty::error() };
        self.use_item(at, def, args);
        let variant = self.variant_named(def);
        if let Some((adt, index)) = variant.as_ref().filter(|(adt, _)| adt.is_enum()) {
            self.check_constructor_is_visible(&adt.variants[*index], at);
        }
        let ty = match variant {
            None => self.cx.type_of(def).substitute(args),
            Some((adt, index)) => match adt.variants[index].shape {
                VariantShape::Unit => Ty::new(TyKind::Adt(adt.def, args)),
                VariantShape::Tuple => Ty::new(TyKind::FnDef(def, args)),
                VariantShape::Named => {
                    let message =
                        format!("`{}` has named fields, and needs `{{ .. }}`", def.name());
                    self.error(Diagnostic::coded("E0533", at, message))
                }
            },
        };
        self.normalize(ty, at)
    }

    /// Records that a node stands for an item, and requires the item's bounds.
    pub fn use_item(&mut self, at: HirId, def: DefId, args: GenericArgs) {
        if def.name() == "drop" && def == self.cx.lang_member(LangItem::Drop, "drop") {
            let message = "a destructor cannot be called by name";
            let error = Diagnostic::coded("E0040", at.part(Part::Name), message);
            self.error(error.help("`drop(value)` drops a value early"));
        }
        self.annotate_path(at, def, args, None);
        let args = self.normalize(args, at);
        self.results.resolutions.insert(at, (def, args));
        if !args.is_empty() {
            self.infer.require_bounds(def, args, &at.into());
        }
    }

    /// The ADT and the position of the variant, if `def` is a struct, a union or a variant.
    pub fn variant_named(&self, def: DefId) -> Option<(std::sync::Arc<AdtDef>, usize)> {
        let owner = self.cx.owner_of(def);
        let adt =
            matches!(self.cx.item(owner).kind, ItemKind::Adt(_)).then(|| self.cx.adt_def(owner))?;
        let index = adt.variants.iter().position(|variant| variant.def == def)?;
        Some((adt, index))
    }

    /// The definition that a path names, with its arguments. `None` after an error.
    pub fn resolve_value(&mut self, path: &QPath, at: HirId) -> Option<(DefId, GenericArgs)> {
        let (self_ty, path) = match path {
            QPath::Resolved(self_ty, path) => (self_ty, path),
            QPath::TypeRelative(base, segment) => return self.resolve_relative(base, segment, at),
            QPath::Lang(item) => {
                let def = self.cx.lang_item(*item);
                return Some((def, self.infer.fresh_args(def)));
            }
        };
        let (last, before_last) = (path.segment_from_end(0), path.segment_from_end(1));
        match path.res {
            Res::Def(DefKind::ConstParam, def) => Some((def, List::empty())),
            Res::Def(DefKind::Variant, def) => {
                // `Option::<u8>::None` and `None::<u8>` are the same.
                let written = last.filter(|last| !last.args.is_empty()).or(before_last);
                Some((def, self.written_args(self.cx.owner_of(def), written, &[], at)))
            }
            Res::Def(DefKind::AssocFn | DefKind::AssocConst, def) => {
                let of_trait = def.parent().expect("a member has a parent");
                let self_ty = match self_ty {
                    Some(written) => self.lower_as_written(written),
                    None => self.new_var(),
                };
                let is_inferred = self_ty.is_unknown() || self.has_required_params(of_trait);
                let omitted = if is_inferred { Omitted::Inferred } else { Omitted::Defaulted };
                let trait_args = self
                    .lower(|l| l.lower_args(of_trait, before_last, &[self_ty.into()], at, omitted));
                Some((def, self.written_args(def, last, &trait_args, at)))
            }
            Res::Def(DefKind::Fn | DefKind::Const | DefKind::Static | DefKind::Struct, def) => {
                Some((def, self.written_args(def, last, &[], at)))
            }
            Res::SelfAlias(block) => match self.normalize(self.cx.type_of(block), at).kind() {
                TyKind::Adt(def, args)
                    if let adt = self.cx.adt_def(def)
                        && !adt.is_enum() =>
                {
                    if !adt.variants[0].fields.iter().all(|it| it.visibility.allows(self.owner)) {
                        let message =
                            format!("`{}` has private fields, and so has `Self`", def.name());
                        self.error(Diagnostic::coded("E0603", at, message));
                    }
                    self.annotate_path(at, def, args, Some(self.cx.type_of(block)));
                    Some((def, args))
                }
                TyKind::Error => None,
                _ => self.no_value(Diagnostic::error(
                    at,
                    "`Self` is a value only for a tuple or unit struct",
                )),
            },
            Res::Def(kind, def) => {
                let message = format!("the {} `{}` is not a value", kind.describe(), def.name());
                self.no_value(Diagnostic::coded("E0423", at, message))
            }
            Res::Primitive(_) | Res::SelfParam(_) | Res::Local(_) | Res::Error => {
                self.results.has_errors = true;
                None
            }
        }
    }

    fn has_required_params(&self, def: DefId) -> bool {
        self.cx
            .generics_of(def)
            .params
            .iter()
            .any(|p| !p.implicit && !p.is_lifetime() && !p.has_default)
    }

    /// `Type::name`: a variant, or else an associated function or constant.
    fn resolve_relative(
        &mut self,
        base: &hir::Ty,
        segment: &PathSegment,
        at: HirId,
    ) -> Option<(DefId, GenericArgs)> {
        let (written, ty) = self.type_before_segment(base);
        let variant = self.variant_of(ty, segment);
        let (def, args) = variant.or_else(|| self.look_up_associated(ty, segment))?;
        self.annotate_path(at, def, args, Some(written));
        Some((def, args))
    }

    /// In `Vec::new` the arguments of `Vec` are inferred, unlike in a type annotation. Returns the
    /// type as it is written, and normalized.
    pub fn type_before_segment(&mut self, base: &hir::Ty) -> (Ty, Ty) {
        match &base.kind {
            hir::TyKind::Path(path) => self.type_with_inferred_args(path, base.id),
            _ => {
                let written = self.lower_as_written(base);
                self.with_normalized(written, base.id)
            }
        }
    }

    pub fn type_with_inferred_args(&mut self, path: &QPath, at: HirId) -> (Ty, Ty) {
        let written = self.lower(|lowering| lowering.lower_path(path, at, Omitted::Inferred));
        self.infer.require_well_formed(written, at);
        self.with_normalized(written, at)
    }

    fn with_normalized(&mut self, written: Ty, at: HirId) -> (Ty, Ty) {
        let normalized = self.normalize(written, at);
        (written, self.resolved(normalized))
    }

    fn is_unstable_variant(&self, of_enum: DefId, name: base::Symbol) -> bool {
        let is_marked =
            |(other, _, binding): &(_, _, hir::Binding)| *other == name && binding.is_unstable;
        of_enum.krate() == DefId::library()
            && !self.cx.is_local(of_enum)
            && hir::HirQueries::exports(self.cx, of_enum).names.iter().any(is_marked)
    }

    pub fn variant_of(&self, ty: Ty, segment: &PathSegment) -> Option<(DefId, GenericArgs)> {
        let TyKind::Adt(def, args) = ty.kind() else { return None };
        let adt = self.cx.adt_def(def);
        if adt.is_enum() && self.is_unstable_variant(def, segment.name) {
            self.cx.emit(Diagnostic::unstable(segment.id, segment.name));
        }
        let variant = adt
            .variants
            .iter()
            .find(|variant| adt.is_enum() && variant.def.name() == segment.name)?;
        Some((variant.def, args))
    }

    /// Whether a definition is a constant, free or associated.
    pub fn is_constant(&self, def: DefId) -> bool {
        self.cx.owned_item(def).is_some_and(|item| matches!(item.kind, ItemKind::Const(_)))
    }

    /// The arguments of `def`: those of its parent, and what the segment says or inference will.
    pub fn written_args(
        &mut self,
        def: DefId,
        segment: Option<&PathSegment>,
        parent: &[GenericArg],
        at: HirId,
    ) -> GenericArgs {
        let args =
            self.lower(|lowering| lowering.lower_args(def, segment, parent, at, Omitted::Inferred));
        if let Some(segment) = segment.filter(|segment| !segment.args.is_empty()) {
            for written in args.iter().skip(parent.len()).filter_map(GenericArg::as_type) {
                self.infer.require_well_formed(written, segment.id);
            }
        }
        args
    }

    pub fn no_value<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.error(error);
        None
    }
}
