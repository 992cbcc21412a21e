//! Patterns that name a struct or a variant: `Some(n)` and `Point { x, .. }`.
//!
//! The path gives a type, such as `Option<?0>`, which is unified with that of the value. The types
//! of the fields follow from it. Each field must be mentioned, or be left to a `..`.

use hir::{FieldPat, Pat, QPath};
use types::*;

use crate::checker::Checker;
use crate::errors;
use crate::patterns::DefaultMode;
use crate::structs::{FieldList, GivenFields, VariantUse};

impl<'a> Checker<'a> {
    /// The types of the fields of `Path(..)`, in a pattern with `count` elements. `None` after an
    /// error.
    pub fn tuple_struct_fields(
        &mut self,
        pat: &Pat,
        path: &QPath,
        count: usize,
        has_rest: bool,
        expected: Ty,
    ) -> Option<List<Ty>> {
        let (def, args) = self.resolve_value(path, pat.id)?;
        let used = match self.use_variant(def, args, pat.id) {
            Some(used) if used.variant().shape == VariantShape::Tuple => used,
            other => {
                let fix = other.and_then(|used| self.reshape_pattern(pat, used.variant()));
                return self.no_value(errors::not_a_tuple_variant(def, pat.id).fixes(fix));
            }
        };
        if used.adt.is_enum() {
            self.check_constructor_is_visible(used.variant(), pat.id);
        }
        self.demand_pattern(used.ty(), expected, pat);

        let fields = self.declared_field_types(&used, pat.id);
        let count_fits = if has_rest { count <= fields.len() } else { count == fields.len() };
        if !count_fits {
            let fix = self.mend_element_count(pat, fields);
            return self
                .no_value(errors::wrong_field_count(def, count, fields.len(), pat.id).fixes(fix));
        }
        Some(fields)
    }

    pub fn check_struct_pattern(
        &mut self,
        pat: &Pat,
        path: &QPath,
        fields: &'a [FieldPat],
        has_rest: bool,
        expected: Ty,
        mode: DefaultMode,
    ) {
        let Some(used) = self.resolve_struct_path(path, pat.id) else {
            // The variables must still be declared, or each use of one would be another error.
            self.results.has_errors = true;
            for field in fields {
                self.check_subpattern(&field.pat, Ty::error(), mode);
            }
            return;
        };
        self.demand_pattern(used.ty(), expected, pat);

        let declared = self.declared_field_types(&used, pat.id);
        let mut given = GivenFields::new(&used, FieldList::Pattern);
        for field in fields {
            let index = self.find_field(&mut given, field.name, field.id);
            let ty = index.map_or(Ty::error(), |index| declared[index]);
            self.check_subpattern(&field.pat, ty, mode);
        }

        if used.adt.kind == AdtKind::Union {
            if fields.len() != 1 || has_rest {
                self.error(errors::union_pattern_needs_one_field(pat.id));
            }
        } else if !has_rest {
            self.require_every_field(pat, &used, &given);
        }
    }

    /// With no `..`, a pattern must name every field that there is, or ever will be.
    fn require_every_field(&mut self, pat: &Pat, used: &VariantUse, given: &GivenFields) {
        let missing = given.missing();
        if used.variant().may_grow_for(self.owner) {
            self.error(errors::non_exhaustive_needs_rest(pat.id));
        } else if self.any_is_private(&missing) {
            self.error(errors::private_fields_need_rest(pat.id));
        } else if !missing.is_empty() && !given.has_mistake {
            let fix = errors::help::ignore_other_fields(self.list_more_fields(pat.id, ".."));
            self.error(errors::unmentioned_fields(&missing, pat.id).fix(fix));
        }
    }
}
