//! Struct expressions, and what they share with struct patterns: the path and the field names.

use std::sync::Arc;

use base::{Diagnostic, HirId, Origin, Span, Symbol};
use hir::{DefKind, Expr, FieldInit, HirLookups, QPath, Res};
use types::*;

use crate::checker::{Checker, Expect};

pub(crate) const MAY_GROW: &str = "it is `#[non_exhaustive]`, so it may get more fields";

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

    /// The fields that `given` does not mark, as a list for a message.
    pub fn missing_fields(&self, given: &[bool]) -> Option<String> {
        let missing = self.variant().fields.iter().zip(given).filter(|(_, given)| !**given);
        let names: Vec<String> = missing.map(|(field, _)| format!("`{}`", field.name)).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }
}

impl<'a> Checker<'a> {
    pub fn check_struct(
        &mut self,
        expr: &Expr,
        path: &QPath,
        fields: &'a [FieldInit],
        base: Option<&'a Expr>,
        expect: Expect,
    ) -> Ty {
        let Some(used) = self.resolve_struct_path(path, expr.id) else {
            fields
                .iter()
                .map(|field| &field.value)
                .chain(base)
                .for_each(|value| self.check_coerced(value, Ty::error()));
            return Ty::error();
        };
        // A field of type `T::Item` gives nothing to coerce to until `T` is known.
        if let Expect::Type(expected) = expect
            && used.variant().fields.iter().any(|field| field.ty.has_aliases())
        {
            _ = self.infer.unify(used.ty(), expected);
        }
        let declared = self.declared_field_types(&used, expr.id);
        let guesses = self.inputs_if_output_is_expected(declared, used.ty(), expect);
        let mut given = vec![false; declared.len()];
        let mut all_found = true;
        for field in fields {
            let unknown = if used.adt.is_enum() { "E0559" } else { "E0560" };
            match self.find_field(&used, field.name, field.id, &mut given, [unknown, "E0062"]) {
                Some(index) => self.check_argument(&field.value, declared[index], guesses[index]),
                None => {
                    all_found = false;
                    self.check_coerced(&field.value, Ty::error());
                }
            }
        }
        if !used.adt.is_enum() {
            self.require_marker(used.ty(), hir::LangItem::Sized, expr.id);
        }
        let name = used.variant().def.name();
        match (base, used.adt.kind) {
            _ if used.variant().may_grow_for(self.owner) => {
                if let Some(base) = base {
                    self.check_coerced(base, used.ty());
                }
                let message = format!("only its own crate can list the fields of `{name}`");
                self.error(Diagnostic::coded("E0639", expr.id, message).note(MAY_GROW));
            }
            (Some(base), AdtKind::Struct) => {
                self.check_coerced(base, used.ty());
                // `..base` reads each of the other fields, just as if it had been written out.
                for (field, _) in used.variant().fields.iter().zip(given).filter(|it| !it.1) {
                    self.check_field_is_visible(&used, field, base.id.into());
                }
            }
            (Some(base), _) => {
                return self.error(Diagnostic::coded(
                    "E0436",
                    base.id,
                    "only a struct can be filled in with `..`",
                ));
            }
            (None, AdtKind::Union) if fields.len() != 1 => {
                self.error(Diagnostic::coded(
                    "E0784",
                    expr.id,
                    "a union is made from exactly one field",
                ));
            }
            (None, AdtKind::Union) => {}
            (None, _) if all_found && self.omits_private_field(&used, &given) => {
                let message = format!("`{name}` has private fields, so it cannot be built here");
                self.error(Diagnostic::error(expr.id, message));
            }
            (None, _) => {
                if let Some(missing) = used.missing_fields(&given).filter(|_| all_found) {
                    self.error(Diagnostic::coded(
                        "E0063",
                        expr.id,
                        format!("this `{name}` lacks {missing}"),
                    ));
                }
            }
        }
        used.ty()
    }

    /// A constructor takes every field, so it is private if there may be more of them.
    pub fn check_constructor_is_visible(&mut self, variant: &VariantDef, at: HirId) {
        if variant.may_grow_for(self.owner) && variant.shape != VariantShape::Named {
            let message = format!("the constructor `{}` is private", variant.def.name());
            self.error(Diagnostic::coded("E0603", at, message).note(MAY_GROW));
        }
    }

    /// The struct, union or variant before a `{`.
    pub fn resolve_struct_path(&mut self, path: &QPath, at: HirId) -> Option<VariantUse> {
        let variant = match path {
            QPath::Lang(_)
            | QPath::Resolved(_, hir::Path { res: Res::Def(DefKind::Variant, _), .. }) => {
                self.resolve_value(path, at)
            }
            QPath::TypeRelative(base, segment) => {
                let (written, ty) = self.type_before_segment(base);
                let variant = self.variant_of(ty, segment);
                variant.inspect(|&(def, args)| self.annotate_path(at, def, args, Some(written)))
            }
            QPath::Resolved(..) => None,
        };
        let (def, args) = match variant {
            Some(variant) => variant,
            None => {
                let (written, ty) = self.type_with_inferred_args(path, at);
                match ty.kind() {
                    TyKind::Adt(def, args) if !self.cx.adt_def(def).is_enum() => {
                        self.annotate_path(at, def, args, Some(written));
                        (def, args)
                    }
                    TyKind::Error => return None,
                    _ => {
                        return self.no_value(Diagnostic::coded(
                            "E0071",
                            at,
                            format!("`{ty}` is not a struct"),
                        ));
                    }
                }
            }
        };
        self.use_variant(def, args, at)
    }

    /// Records that a node builds or matches `def`, if that is a struct or a variant.
    pub fn use_variant(
        &mut self,
        def: base::DefId,
        args: GenericArgs,
        at: HirId,
    ) -> Option<VariantUse> {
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
        used: &VariantUse,
        name: Symbol,
        at: HirId,
        given: &mut [bool],
        [unknown_code, repeated_code]: [&str; 2],
    ) -> Option<usize> {
        let (variant, name_at) = (used.variant(), at.part(base::Part::Name));
        let Some(index) = variant.field_index(name) else {
            let error = Diagnostic::coded(
                unknown_code,
                name_at,
                format!("`{}` has no field `{name}`", variant.def.name()),
            );
            return self.no_value(
                error
                    .suggest(name.as_str(), variant.fields.iter().map(|field| field.name.as_str())),
            );
        };
        if std::mem::replace(&mut given[index], true) {
            return self.no_value(Diagnostic::coded(
                repeated_code,
                name_at,
                format!("the field `{name}` appears twice"),
            ));
        }
        self.check_field_is_visible(used, &variant.fields[index], name_at);
        self.results.field_indices.insert(at, index as u32);
        Some(index)
    }

    pub fn omits_private_field(&self, used: &VariantUse, given: &[bool]) -> bool {
        let mut fields = used.variant().fields.iter().zip(given);
        fields.any(|(field, &is_given)| !is_given && !field.visibility.allows(self.owner))
    }

    fn check_field_is_visible(&mut self, used: &VariantUse, field: &FieldDef, at: Origin) {
        if used.adt.is_enum() || field.visibility.allows(self.owner) {
            return;
        }
        // `pin!` fills in the private field of a `Pin`.
        if !self.cx.span_of(at.into()).is_some_and(Span::is_from_library_macro) {
            let (name, adt) = (field.name, used.adt.def.name());
            let message = format!("the field `{name}` of `{adt}` is private");
            self.error(Diagnostic::coded("E0451", at, message));
        }
    }
}
