//! Checks patterns against the type of the value that they match.
//!
//! A pattern that is not a reference may meet a value that is. Then it looks through the
//! reference, and its bindings borrow by default:
//!
//! ```text
//! match &option { Some(x) => .. }        means        match &option { &Some(ref x) => .. }
//! ```

use base::{Diagnostic, Outcome};
use hir::{BindingMode, Expr, ExprKind, LangItem, Literal, Pat, PatKind, QPath};
use query::InputQueries;
use types::*;

use crate::checker::{Checker, Expect};

/// How a binding with no `ref` or `mut` binds: by value, or by this kind of reference.
type DefaultMode = Option<Mutability>;

impl<'a> Checker<'a> {
    pub fn check_pattern(&mut self, pat: &'a Pat, expected: Ty) {
        self.check_subpattern(pat, expected, None);
    }

    fn check_subpattern(&mut self, pat: &'a Pat, expected: Ty, mode: DefaultMode) {
        self.refuse_own_opaque_type(pat, expected);
        if let PatKind::Value(value) = &pat.kind {
            return self.check_value_pattern(pat, value, expected);
        }
        self.forbid_explicit_mode(pat, mode);
        let (ty, mode) = match pat.kind {
            PatKind::Wild | PatKind::Binding { .. } | PatKind::Or(_) | PatKind::Error => {
                (expected, mode)
            }
            PatKind::Ref(..) => (expected, None),
            _ => self.look_through_references(pat, expected, mode, 0),
        };
        self.results.types.insert(pat.id, ty);
        match &pat.kind {
            PatKind::Wild | PatKind::Value(_) => {}
            PatKind::Error => self.results.has_errors = true,
            PatKind::Binding { subpattern, .. } => {
                self.check_binding(pat, ty, mode);
                subpattern.iter().for_each(|inner| self.check_subpattern(inner, ty, mode));
            }
            PatKind::Or(alternatives) => {
                alternatives.iter().for_each(|inner| self.check_subpattern(inner, ty, mode))
            }
            PatKind::Range { start, end, .. } => {
                [start, end]
                    .into_iter()
                    .flatten()
                    .for_each(|bound| self.check_range_bound(bound, ty));
            }
            PatKind::Ref(mutability, inner) => {
                let pointee = self.new_var();
                self.demand_pattern(pointee.reference(*mutability), ty, pat);
                self.check_subpattern(inner, pointee, None);
            }
            PatKind::Tuple { elements, rest } => {
                self.check_tuple_pattern(pat, elements, *rest, ty, mode)
            }
            PatKind::TupleStruct { path, elements, rest } => {
                let fields =
                    self.tuple_struct_fields(pat, path, elements.len(), rest.is_some(), ty);
                self.check_elements(elements, *rest, fields.as_deref(), mode);
                self.annotate_variables_from_path(pat);
            }
            PatKind::Struct { path, fields, has_rest } => {
                self.check_struct_pattern(pat, path, fields, *has_rest, ty, mode);
                self.annotate_variables_from_path(pat);
            }
            PatKind::Slice { before, rest, after } => {
                let (element, rest_ty) =
                    self.slice_parts(pat, before.len() + after.len(), rest.is_some(), ty);
                before
                    .iter()
                    .chain(after)
                    .for_each(|inner| self.check_subpattern(inner, element, mode));
                rest.iter().for_each(|rest| self.check_subpattern(rest, rest_ty, mode));
            }
        }
    }

    /// A function that calls itself may take the result apart, though its type is `impl Trait`. MIR
    /// has no step from an opaque type to the one behind it.
    fn refuse_own_opaque_type(&mut self, pat: &Pat, expected: Ty) {
        let looks_inside =
            !matches!(pat.kind, PatKind::Wild | PatKind::Binding { .. } | PatKind::Or(_));
        if self.infer.opened.is_empty() || !looks_inside {
            return;
        }
        let mut behind_references =
            std::iter::successors(Some(self.resolved(expected)), |ty| ty.pointee());
        if behind_references.any(|ty| self.infer.hidden_behind(ty).is_some()) {
            let what = "a pattern that takes apart the function's own `impl Trait`";
            self.report_last(
                Diagnostic::unsupported(pat.id, what).help("write its type on a `let`"),
            );
        }
    }

    /// In 2021, `mut x` inside a pattern that borrows by default would quietly stop borrowing.
    fn forbid_explicit_mode(&mut self, pat: &Pat, mode: DefaultMode) {
        let is_explicit = match pat.kind {
            PatKind::Binding { mode, .. } => mode != BindingMode::Value(Mutability::Not),
            _ => matches!(pat.kind, PatKind::Ref(..)),
        };
        if is_explicit && mode.is_some() && self.cx.options().edition >= base::Edition::E2024 {
            let message = "`&`, `ref` and `mut` cannot be written inside a pattern that looks through a reference";
            self.report_last(
                Diagnostic::error(pat.id, message)
                    .help("write that reference in the pattern too, as `&`"),
            );
        }
    }

    /// Dereferences the expected type until only `keep` references are left.
    fn look_through_references(
        &mut self,
        pat: &Pat,
        expected: Ty,
        mut mode: DefaultMode,
        keep: usize,
    ) -> (Ty, DefaultMode) {
        let mut ty = self.resolved(expected);
        let mut references = Vec::new();
        while let TyKind::Ref(_, mutability, pointee) = ty.kind() {
            references.push((ty, mutability));
            ty = pointee;
        }
        let kept = references.split_off(references.len().saturating_sub(keep));
        for &(_, mutability) in &references {
            mode = Some(mode.map_or(mutability, |mode| mode.min(mutability)));
        }
        if !references.is_empty() {
            self.results
                .pattern_derefs
                .insert(pat.id, references.iter().map(|&(ty, _)| ty).collect());
        }
        (kept.first().map_or(ty, |&(reference, _)| reference), mode)
    }

    fn demand_pattern(&mut self, pattern_ty: Ty, expected: Ty, pat: &Pat) {
        if self.infer.unify(pattern_ty, expected).is_err() {
            self.report_mismatch(pattern_ty, expected, pat.id);
            self.infer.poison(pattern_ty);
        }
    }

    fn check_binding(&mut self, pat: &Pat, matched: Ty, default: DefaultMode) {
        let PatKind::Binding { name, variable, mode: written, .. } = pat.kind else { return };
        let mode = match (written, default) {
            (BindingMode::Value(Mutability::Not), Some(mutability)) => {
                self.infer.explain(pat.id, Outcome::Applied, move |_| {
                    format!(
                        "`{name}` borrows, because the pattern around it looked through a reference"
                    )
                });
                BindingMode::Ref(mutability)
            }
            _ => written,
        };
        let ty = match mode {
            BindingMode::Value(_) => matched,
            BindingMode::Ref(mutability) => matched.reference(mutability),
        };
        self.results.binding_modes.insert(pat.id, mode);
        match self.results.variables.get(variable) {
            Some(&in_first_alternative) => self.demand(ty, in_first_alternative, pat.id),
            None => {
                self.results.variables.insert(variable, ty);
                self.variable_depths.insert(variable, (self.closure_depth, name));
                self.require_marker(ty, LangItem::Sized, pat.id);
            }
        }
    }

    fn check_value_pattern(&mut self, pat: &Pat, value: &'a Expr, expected: Ty) {
        let found = self.check_expr(value, Expect::Nothing);
        self.move_annotation(value.id, pat.id);
        let named = self.results.resolutions.get(value.id).map(|&(def, _)| def);
        let named = named.filter(|_| matches!(value.kind, ExprKind::Path(_)));
        let keep = match named {
            Some(def) if self.is_constant(def) => usize::MAX,
            _ => usize::from(found.pointee().is_some()),
        };
        let (ty, _) = self.look_through_references(pat, expected, None, keep);
        self.results.types.insert(pat.id, ty);
        let is_slice =
            ty.pointee().is_some_and(|pointee| matches!(pointee.kind(), TyKind::Slice(_)));
        let found = match (&value.kind, named) {
            (ExprKind::Literal(Literal::ByteStr(_)), _) if is_slice => {
                Ty::new(TyKind::Slice(Ty::int(IntTy::U8))).reference(Mutability::Not)
            }
            (_, Some(def)) if matches!(found.kind(), TyKind::FnDef(..)) => {
                let message =
                    format!("`{}` is not a constant, a unit struct or a unit variant", def.name());
                self.error(Diagnostic::coded("E0533", pat.id, message))
            }
            _ => found,
        };
        self.demand_pattern(found, ty, pat);
    }

    fn check_range_bound(&mut self, bound: &'a Expr, expected: Ty) {
        let found = self.check_expr(bound, Expect::Nothing);
        if found.is_integral()
            || found.is_float()
            || matches!(found.kind(), TyKind::Char | TyKind::Error)
        {
            self.demand(found, expected, bound.id);
        } else {
            self.error(Diagnostic::coded(
                "E0029",
                bound.id,
                "a range pattern needs numbers or characters",
            ));
        }
    }

    fn check_tuple_pattern(
        &mut self,
        pat: &Pat,
        elements: &'a [Pat],
        rest: Option<usize>,
        expected: Ty,
        mode: DefaultMode,
    ) {
        let arity = match rest.map(|_| self.known(expected, pat.id).kind()) {
            Some(TyKind::Tuple(fields)) => fields.len().max(elements.len()),
            _ => elements.len(),
        };
        let fields: List<Ty> = (0..arity).map(|_| self.new_var()).collect();
        self.demand_pattern(Ty::tuple(fields), expected, pat);
        self.check_elements(elements, rest, Some(&fields), mode);
    }

    /// `fields` is `None` after an error.
    fn check_elements(
        &mut self,
        elements: &'a [Pat],
        rest: Option<usize>,
        fields: Option<&[Ty]>,
        mode: DefaultMode,
    ) {
        for (written, element) in elements.iter().enumerate() {
            let field = |fields: &[Ty]| {
                fields[hir::tuple_position(written, rest, elements.len(), fields.len())]
            };
            self.check_subpattern(element, fields.map_or(Ty::error(), field), mode);
        }
    }

    fn tuple_struct_fields(
        &mut self,
        pat: &Pat,
        path: &QPath,
        count: usize,
        has_rest: bool,
        expected: Ty,
    ) -> Option<List<Ty>> {
        let (def, args) = self.resolve_value(path, pat.id)?;
        let used = self
            .use_variant(def, args, pat.id)
            .filter(|used| used.variant().shape == VariantShape::Tuple);
        let Some(used) = used else {
            let message = format!("`{}` is not a tuple struct or a tuple variant", def.name());
            return self.no_value(Diagnostic::coded("E0164", pat.id, message));
        };
        if used.adt.is_enum() {
            self.check_constructor_is_visible(used.variant(), pat.id);
        }
        self.demand_pattern(used.ty(), expected, pat);
        let fields = self.declared_field_types(&used, pat.id);
        if count > fields.len() || (count < fields.len() && !has_rest) {
            let message = format!(
                "this pattern has {count} of the {} fields of `{}`",
                fields.len(),
                def.name()
            );
            return self.no_value(Diagnostic::coded("E0023", pat.id, message));
        }
        Some(fields)
    }

    fn check_struct_pattern(
        &mut self,
        pat: &Pat,
        path: &QPath,
        fields: &'a [hir::FieldPat],
        has_rest: bool,
        expected: Ty,
        mode: DefaultMode,
    ) {
        let Some(used) = self.resolve_struct_path(path, pat.id) else {
            self.results.has_errors = true;
            return fields
                .iter()
                .for_each(|field| self.check_subpattern(&field.pat, Ty::error(), mode));
        };
        self.demand_pattern(used.ty(), expected, pat);
        let declared = self.declared_field_types(&used, pat.id);
        let mut given = vec![false; declared.len()];
        for field in fields {
            let unknown =
                if used.variant().shape == VariantShape::Tuple { "E0769" } else { "E0026" };
            let index =
                self.find_field(&used, field.name, field.id, &mut given, [unknown, "E0025"]);
            self.check_subpattern(
                &field.pat,
                index.map_or(Ty::error(), |index| declared[index]),
                mode,
            );
        }
        let all_found = given.iter().filter(|&&is_given| is_given).count() == fields.len();
        if used.adt.kind == AdtKind::Union {
            if fields.len() != 1 || has_rest {
                self.error(Diagnostic::error(pat.id, "a union's pattern names exactly one field"));
            }
        } else if !has_rest && used.variant().may_grow_for(self.owner) {
            let error = Diagnostic::coded("E0638", pat.id, "this pattern must end with `..`");
            self.error(error.note(crate::structs::MAY_GROW));
        } else if !has_rest && self.omits_private_field(&used, &given) {
            let error = Diagnostic::error(pat.id, "this pattern must end with `..`");
            self.error(error.note("some of the fields are private"));
        } else if let Some(missing) = used.missing_fields(&given).filter(|_| !has_rest && all_found)
        {
            let error = Diagnostic::coded(
                "E0027",
                pat.id,
                format!("this pattern does not mention {missing}"),
            );
            self.error(error.help("`..` stands for the fields that do not matter"));
        }
    }

    /// The type of an element, and of the `..` part, in a pattern that names `count` elements.
    fn slice_parts(&mut self, pat: &Pat, count: usize, has_rest: bool, expected: Ty) -> (Ty, Ty) {
        let count = count as u64;
        if expected.is_unknown() && !has_rest {
            let array = Ty::new(TyKind::Array(self.new_var(), Const::usize(count)));
            self.demand(array, expected, pat.id);
        }
        let ty = self.known(expected, pat.id);
        let (code, message) = match ty.kind() {
            TyKind::Error => return (ty, ty),
            TyKind::Slice(element) => return (element, ty),
            TyKind::Array(element, length) => match length.as_usize() {
                Some(length) if has_rest && count <= length => {
                    return (
                        element,
                        Ty::new(TyKind::Array(element, Const::usize(length - count))),
                    );
                }
                _ if !has_rest && self.infer.unify_consts(length, Const::usize(count)).is_ok() => {
                    return (element, ty);
                }
                Some(length) => (
                    if has_rest { "E0528" } else { "E0527" },
                    format!("this pattern has {count} elements, and the array {length}"),
                ),
                None => ("E0730", "this pattern needs the array's length to be known".to_owned()),
            },
            _ => ("E0529", format!("a `{ty}` is not an array or a slice")),
        };
        let error = self.error(Diagnostic::coded(code, pat.id, message));
        (error, error)
    }
}
