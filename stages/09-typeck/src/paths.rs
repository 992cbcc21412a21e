//! Paths used as values: variables, functions, constants and constructors.
//!
//! Each use of a generic item gets its own inference variables, and must prove the item's bounds
//! for them.

use std::sync::Arc;

use base::{DefId, HirId};
use hir::{DefKind, HirLookups, HirQueries, ItemKind, LangItem, PathSegment, QPath, Res};
use signatures::Omitted;
use types::*;

use crate::checker::Checker;
use crate::errors;

impl Checker<'_> {
    pub fn check_path(&mut self, path: &QPath, at: HirId) -> Ty {
        if let QPath::Resolved(_, hir::Path { res: Res::Local(variable), .. }) = path {
            return self.results.variables.get(*variable).copied().unwrap_or(Ty::error());
        }
        let Some((def, args)) = self.resolve_value(path, at) else { return Ty::error() };
        self.use_item(at, def, args);

        let ty = match self.variant_named(def) {
            Some((adt, index)) => self.type_of_constructor(&adt, index, args, at),
            None => self.cx.type_of(def).substitute(args),
        };
        self.normalize(ty, at)
    }

    /// `None` is a value of its enum, and `Some` is a function that makes one.
    fn type_of_constructor(
        &mut self,
        adt: &AdtDef,
        index: usize,
        args: GenericArgs,
        at: HirId,
    ) -> Ty {
        let variant = &adt.variants[index];
        if adt.is_enum() {
            self.check_constructor_is_visible(variant, at);
        }
        match variant.shape {
            VariantShape::Unit => Ty::new(TyKind::Adt(adt.def, args)),
            VariantShape::Tuple => Ty::new(TyKind::FnDef(variant.def, args)),
            VariantShape::Named => self.error(
                errors::variant_needs_braces(variant.def, at).fixes(self.name_fields(variant, at)),
            ),
        }
    }

    /// Records that a node stands for an item, and requires the item's bounds.
    pub fn use_item(&mut self, at: HirId, def: DefId, args: GenericArgs) {
        // The value would be dropped a second time at the end of its scope.
        if def.name() == "drop" && def == self.cx.lang_member(LangItem::Drop, "drop") {
            self.error(errors::destructor_called(at, self.drop_early(at)));
        }

        self.annotate_path(at, def, args, None);
        let args = self.normalize(args, at);
        self.results.resolutions.insert(at, (def, args));
        if !args.is_empty() {
            self.infer.require_bounds(def, args, &at.into());
        }
    }

    /// The ADT and the position of the variant, if `def` is a struct, a union or a variant.
    pub fn variant_named(&self, def: DefId) -> Option<(Arc<AdtDef>, usize)> {
        let owner = self.cx.owner_of(def);
        let ItemKind::Adt(_) = self.cx.item(owner).kind else { return None };
        let adt = self.cx.adt_def(owner);
        let index = adt.variants.iter().position(|variant| variant.def == def)?;
        Some((adt, index))
    }

    /// The definition that a path names, with its arguments. `None` after an error.
    pub fn resolve_value(&mut self, path: &QPath, at: HirId) -> Option<(DefId, GenericArgs)> {
        match path {
            QPath::Resolved(self_ty, path) => self.resolve_named(self_ty.as_deref(), path, at),
            QPath::TypeRelative(base, segment) => self.resolve_relative(base, segment, at),
            QPath::Lang(item) => {
                let def = self.cx.lang_item(*item);
                Some((def, self.infer.fresh_args(def)))
            }
        }
    }

    /// Name resolution has found the definition, so only its arguments are left to find.
    fn resolve_named(
        &mut self,
        self_ty: Option<&hir::Ty>,
        path: &hir::Path,
        at: HirId,
    ) -> Option<(DefId, GenericArgs)> {
        let last = path.segment_from_end(0);
        let before_last = path.segment_from_end(1);
        match path.res {
            Res::Def(DefKind::Fn | DefKind::Const | DefKind::Static | DefKind::Struct, def) => {
                Some((def, self.written_args(def, last, &[], at)))
            }
            Res::Def(DefKind::ConstParam, def) => Some((def, List::empty())),
            Res::Def(DefKind::Variant, def) => {
                // `Option::<u8>::None` and `None::<u8>` are the same.
                let written = last.filter(|last| !last.args.is_empty()).or(before_last);
                Some((def, self.written_args(self.cx.owner_of(def), written, &[], at)))
            }
            Res::Def(DefKind::AssocFn | DefKind::AssocConst, def) => {
                let of_trait = def.parent().expect("a member has a parent");
                let trait_args = self.written_trait_args(of_trait, self_ty, before_last, at);
                Some((def, self.written_args(def, last, &trait_args, at)))
            }
            Res::SelfAlias(block) => self.resolve_self_constructor(block, at),
            Res::Def(kind, def) => self.no_value(errors::not_a_value(kind, def, at)),
            Res::Primitive(_) | Res::SelfParam(_) | Res::Local(_) | Res::Error => {
                self.results.has_errors = true;
                None
            }
        }
    }

    /// The arguments of the trait in `<Type as Trait<A>>::name`, or in `Trait::name`.
    fn written_trait_args(
        &mut self,
        of_trait: DefId,
        self_ty: Option<&hir::Ty>,
        segment: Option<&PathSegment>,
        at: HirId,
    ) -> GenericArgs {
        let self_ty = match self_ty {
            Some(written) => self.lower_as_written(written),
            None => self.new_var(),
        };
        // `<u8 as Add>::add` means `Add<u8>`, by the default. `Add::add` leaves it to inference.
        let is_inferred = self_ty.is_unknown() || self.has_required_params(of_trait);
        let omitted = if is_inferred { Omitted::Inferred } else { Omitted::Defaulted };
        self.lower(|lowering| {
            lowering.lower_args(of_trait, segment, &[self_ty.into()], at, omitted)
        })
    }

    fn has_required_params(&self, def: DefId) -> bool {
        let is_required =
            |param: &GenericParam| !param.implicit && !param.is_lifetime() && !param.has_default;
        self.cx.generics_of(def).params.iter().any(is_required)
    }

    /// `Self` as a value is the constructor of the struct that the impl is for.
    fn resolve_self_constructor(
        &mut self,
        block: DefId,
        at: HirId,
    ) -> Option<(DefId, GenericArgs)> {
        let written = self.cx.type_of(block);
        let ty = self.normalize(written, at);
        if ty.kind() == TyKind::Error {
            return None;
        }
        let Some((adt, args)) = self.as_struct_or_union(ty) else {
            return self.no_value(errors::self_is_no_value(at));
        };

        if !adt.variants[0].fields.iter().all(|field| field.visibility.allows(self.owner)) {
            self.error(errors::private_self_constructor(adt.def, at));
        }
        self.annotate_path(at, adt.def, args, Some(written));
        Some((adt.def, args))
    }

    /// The definition and the arguments of an ADT whose fields can be named with no variant.
    pub fn as_struct_or_union(&self, ty: Ty) -> Option<(Arc<AdtDef>, GenericArgs)> {
        let TyKind::Adt(def, args) = ty.kind() else { return None };
        let adt = self.cx.adt_def(def);
        if adt.is_enum() { None } else { Some((adt, args)) }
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
        if let hir::TyKind::Path(path) = &base.kind {
            return self.type_with_inferred_args(path, base.id);
        }
        let written = self.lower_as_written(base);
        self.with_normalized(written, base.id)
    }

    /// The same for a type that is a path.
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
            && self.cx.exports(of_enum).names.iter().any(is_marked)
    }

    /// The variant that `Type::Name` names, if the type is an enum that has one.
    pub fn variant_of(&self, ty: Ty, segment: &PathSegment) -> Option<(DefId, GenericArgs)> {
        let TyKind::Adt(def, args) = ty.kind() else { return None };
        let adt = self.cx.adt_def(def);
        if !adt.is_enum() {
            return None;
        }
        if self.is_unstable_variant(def, segment.name) {
            self.cx.emit(errors::unstable_member(segment));
        }
        let variant = adt.variants.iter().find(|variant| variant.def.name() == segment.name)?;
        Some((variant.def, args))
    }

    /// What an expression that has been checked names, if it is a path to an item.
    pub fn item_named_by(&self, expr: &hir::Expr) -> Option<DefId> {
        let hir::ExprKind::Path(_) = expr.kind else { return None };
        self.results.resolutions.get(expr.id).map(|&(def, _)| def)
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
}
