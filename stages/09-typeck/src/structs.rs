//! Struct expressions, and what they share with struct patterns: the path and the field names.

use std::sync::Arc;

use base::{DefId, HirId, Origin, Symbol};
use hir::{DefKind, Expr, FieldInit, QPath, Res};
use types::*;

use crate::arguments::Guess;
use crate::checker::{Checker, Expect};
use crate::errors;

/// A struct or a variant, as one expression or pattern uses it.
pub(crate) struct VariantUse {
    pub adt: Arc<AdtDef>,
    pub index: usize,
    pub args: GenericArgs,
}

impl VariantUse {
    pub fn variant(&self) -> &VariantDef {
        &self.adt.variants[self.index]
    }

    pub fn ty(&self) -> Ty {
        Ty::new(TyKind::Adt(self.adt.def, self.args))
    }
}

/// Where fields are listed between braces.
#[derive(Clone, Copy)]
pub(crate) enum FieldList {
    Expression,
    Pattern,
}

/// Which of a variant's fields have been listed so far.
pub(crate) struct GivenFields<'u> {
    used: &'u VariantUse,
    list: FieldList,
    is_given: Vec<bool>,
    /// A name was unknown or came twice. It may be a missing field, misspelled.
    pub has_mistake: bool,
}

impl<'u> GivenFields<'u> {
    pub fn new(used: &'u VariantUse, list: FieldList) -> GivenFields<'u> {
        let is_given = vec![false; used.variant().fields.len()];
        GivenFields { used, list, is_given, has_mistake: false }
    }

    pub fn missing(&self) -> Vec<FieldDef> {
        let fields = self.used.variant().fields.iter().zip(&self.is_given);
        fields.filter(|&(_, &is_given)| !is_given).map(|(&field, _)| field).collect()
    }
}

impl<'a> Checker<'a> {
    /// Checks `Path { name: value, ..base }`.
    pub fn check_struct(
        &mut self,
        expr: &Expr,
        path: &QPath,
        fields: &'a [FieldInit],
        base: Option<&'a Expr>,
        expect: Expect,
    ) -> Ty {
        let Some(used) = self.resolve_struct_path(path, expr.id) else {
            // The values may hold mistakes of their own.
            for value in fields.iter().map(|field| &field.value).chain(base) {
                self.check_coerced(value, Ty::error());
            }
            return Ty::error();
        };

        let given = self.check_field_values(expr, &used, fields, expect);
        if !used.adt.is_enum() {
            self.require_marker(used.ty(), hir::LangItem::Sized, expr.id);
        }

        // What about the fields that are not listed?
        if used.variant().may_grow_for(self.owner) {
            if let Some(base) = base {
                self.check_coerced(base, used.ty());
            }
            self.error(errors::builds_non_exhaustive(used.variant().def, expr.id));
        } else if let Some(base) = base {
            return self.check_struct_base(base, &given);
        } else if used.adt.kind != AdtKind::Union {
            self.refuse_missing_fields(expr, &given);
        } else if fields.len() != 1 {
            self.error(errors::union_needs_one_field(expr.id));
        }
        used.ty()
    }

    /// Each value is checked as an argument would be, if the struct were a function.
    fn check_field_values<'u>(
        &mut self,
        expr: &Expr,
        used: &'u VariantUse,
        fields: &'a [FieldInit],
        expect: Expect,
    ) -> GivenFields<'u> {
        // A field of type `T::Item` gives nothing to coerce to until `T` is known.
        if let Expect::Type(expected) = expect
            && used.variant().fields.iter().any(|field| field.ty.has_aliases())
        {
            _ = self.infer.unify(used.ty(), expected);
        }
        let declared = self.declared_field_types(used, expr.id);
        let guesses = self.inputs_if_output_is_expected(declared, used.ty(), expect);

        let mut given = GivenFields::new(used, FieldList::Expression);
        for field in fields {
            let Some(index) = self.find_field(&mut given, field.name, field.id) else {
                self.check_coerced(&field.value, Ty::error());
                continue;
            };
            let guess = Guess::new(guesses[index], expect);
            if let Err(misfit) = self.check_argument(&field.value, declared[index], guess) {
                self.report_misfit(misfit);
            }
        }
        given
    }

    /// `..base` reads each of the other fields, just as if it had been written out. Returns the type
    /// of the whole expression.
    fn check_struct_base(&mut self, base: &'a Expr, given: &GivenFields) -> Ty {
        let used = given.used;
        if used.adt.kind != AdtKind::Struct {
            return self.error(errors::base_of_non_struct(base.id));
        }
        self.check_coerced(base, used.ty());
        for field in given.missing() {
            self.check_field_is_visible(used, &field, base.id.into());
        }
        used.ty()
    }

    fn refuse_missing_fields(&mut self, expr: &Expr, given: &GivenFields) {
        let missing = given.missing();
        if missing.is_empty() || given.has_mistake {
            return;
        }
        let variant = given.used.variant().def;
        if self.any_is_private(&missing) {
            self.error(errors::missing_private_fields(variant, expr.id));
        } else {
            self.error(
                errors::missing_fields(variant, &missing, expr.id)
                    .fixes(self.add_fields(expr.id, &missing)),
            );
        }
    }

    /// A constructor takes every field, so it is private if there may be more of them.
    pub fn check_constructor_is_visible(&mut self, variant: &VariantDef, at: HirId) {
        if variant.may_grow_for(self.owner) && variant.shape != VariantShape::Named {
            self.error(errors::private_constructor(variant.def, at));
        }
    }

    /// The struct, union or variant before a `{`.
    pub fn resolve_struct_path(&mut self, path: &QPath, at: HirId) -> Option<VariantUse> {
        let (def, args) =
            self.path_as_variant(path, at).or_else(|| self.path_as_struct(path, at))?;
        self.use_variant(def, args, at)
    }

    /// `Shape::Circle` or `Self::Circle`, or a lang item that a desugaring has written.
    fn path_as_variant(&mut self, path: &QPath, at: HirId) -> Option<(DefId, GenericArgs)> {
        match path {
            QPath::Lang(_)
            | QPath::Resolved(_, hir::Path { res: Res::Def(DefKind::Variant, _), .. }) => {
                self.resolve_value(path, at)
            }
            QPath::TypeRelative(base, segment) => {
                let (written, ty) = self.type_before_segment(base);
                let (def, args) = self.variant_of(ty, segment)?;
                self.annotate_path(at, def, args, Some(written));
                Some((def, args))
            }
            QPath::Resolved(..) => None,
        }
    }

    /// Any path to a type will do, an alias or `Self` too, if that type is a struct or a union.
    fn path_as_struct(&mut self, path: &QPath, at: HirId) -> Option<(DefId, GenericArgs)> {
        let (written, ty) = self.type_with_inferred_args(path, at);
        if ty.kind() == TyKind::Error {
            return None;
        }
        let Some((adt, args)) = self.as_struct_or_union(ty) else {
            return self.no_value(errors::not_a_struct(ty, at));
        };
        self.annotate_path(at, adt.def, args, Some(written));
        Some((adt.def, args))
    }

    /// Records that a node builds or matches `def`, if that is a struct or a variant.
    pub fn use_variant(&mut self, def: DefId, args: GenericArgs, at: HirId) -> Option<VariantUse> {
        let (adt, index) = self.variant_named(def)?;
        self.annotate_path(at, def, args, None);
        let args = self.normalize(args, at);
        self.use_item(at, def, args);
        Some(VariantUse { adt, index, args })
    }

    pub fn declared_field_types(&mut self, used: &VariantUse, at: HirId) -> List<Ty> {
        let types: List<Ty> = used.variant().fields.iter().map(|field| field.ty).collect();
        self.normalize(types.substitute(used.args), at)
    }

    /// Finds a field, records its position for the node `at`, and marks it as given.
    pub fn find_field(
        &mut self,
        given: &mut GivenFields,
        name: Symbol,
        at: HirId,
    ) -> Option<usize> {
        let used = given.used;
        let name_at = at.part(base::Part::Name);
        let Some(index) = used.variant().field_index(name) else {
            given.has_mistake = true;
            let fix = self.mend_listed_field(used.variant(), name, at);
            return self.no_value(
                errors::unknown_field_listed(given.list, used, name, name_at).fixes(fix),
            );
        };
        if given.is_given[index] {
            given.has_mistake = true;
            return self.no_value(errors::field_listed_twice(given.list, name, name_at));
        }

        given.is_given[index] = true;
        self.check_field_is_visible(used, &used.variant().fields[index], name_at);
        self.results.field_indices.insert(at, index as u32);
        Some(index)
    }

    pub fn any_is_private(&self, fields: &[FieldDef]) -> bool {
        fields.iter().any(|field| !field.visibility.allows(self.owner))
    }

    fn check_field_is_visible(&mut self, used: &VariantUse, field: &FieldDef, at: Origin) {
        if used.adt.is_enum() || field.visibility.allows(self.owner) {
            return;
        }
        self.error(errors::private_field_listed(field.name, used.adt.def, at));
    }
}
