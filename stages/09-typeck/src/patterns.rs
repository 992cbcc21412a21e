//! Checks patterns against the type of the value that they match.
//!
//! A pattern that is not a reference may meet a value that is. Then it looks through the
//! reference, and its bindings borrow by default:
//!
//! ```text
//! match &option { Some(x) => .. }        means        match &option { &Some(ref x) => .. }
//! ```
//!
//! Patterns that name a struct or a variant are in [`variant_patterns`](crate::variant_patterns).

use base::Outcome;
use hir::{BindingMode, Expr, ExprKind, HirLookups, LangItem, Literal, Pat, PatKind};
use types::*;

use crate::checker::{Checker, Expect};
use crate::errors;

/// How a binding with no `ref` or `mut` binds: by value, or by this kind of reference.
pub(crate) type DefaultMode = Option<Mutability>;

/// A name with no `ref` and no `mut`.
const PLAIN_BINDING: BindingMode = BindingMode::Value(Mutability::Not);

impl<'a> Checker<'a> {
    pub fn check_pattern(&mut self, pat: &'a Pat, expected: Ty) {
        self.check_subpattern(pat, expected, None);
    }

    pub fn check_subpattern(&mut self, pat: &'a Pat, expected: Ty, mode: DefaultMode) {
        self.refuse_own_opaque_type(pat, expected);
        self.forbid_explicit_mode(pat, mode);
        let (ty, mode) = self.matched_value(pat, expected, mode);
        self.results.types.insert(pat.id, ty);

        match &pat.kind {
            PatKind::Wild => {}
            PatKind::Error => self.results.has_errors = true,
            PatKind::Value(value) => self.check_value_pattern(pat, value, ty),
            PatKind::Binding { subpattern, .. } => {
                self.check_binding(pat, ty, mode);
                if let Some(inner) = subpattern {
                    self.check_subpattern(inner, ty, mode);
                }
            }
            PatKind::Or(alternatives) => {
                for alternative in alternatives {
                    self.check_subpattern(alternative, ty, mode);
                }
            }
            PatKind::Range { start, end, .. } => {
                for bound in start.iter().chain(end) {
                    self.check_range_bound(bound, ty);
                }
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
                self.check_slice_pattern(pat, before, rest.as_deref(), after, ty, mode)
            }
        }
    }

    /// The type of the value that a pattern really matches, and how the bindings in it bind.
    fn matched_value(&mut self, pat: &Pat, expected: Ty, mode: DefaultMode) -> (Ty, DefaultMode) {
        match pat.kind {
            // These match a reference as well as anything else.
            PatKind::Wild | PatKind::Binding { .. } | PatKind::Or(_) | PatKind::Error => {
                (expected, mode)
            }
            // It depends on the value's own type, so `check_value_pattern` decides.
            PatKind::Value(_) => (expected, mode),
            PatKind::Ref(..) => (expected, None),
            PatKind::Range { .. }
            | PatKind::Tuple { .. }
            | PatKind::TupleStruct { .. }
            | PatKind::Struct { .. }
            | PatKind::Slice { .. } => self.look_through_references(pat, expected, mode, 0),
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
            self.report_last(errors::pattern_on_own_opaque_type(pat.id));
        }
    }

    /// In 2021, `mut x` inside a pattern that borrows by default would quietly stop borrowing.
    fn forbid_explicit_mode(&mut self, pat: &Pat, mode: DefaultMode) {
        let is_explicit = matches!(pat.kind, PatKind::Ref(..))
            || matches!(pat.kind, PatKind::Binding { mode, .. } if mode != PLAIN_BINDING);
        if is_explicit
            && mode.is_some()
            && self.cx.edition_at(pat.id.into()) >= base::Edition::E2024
        {
            self.report_last(errors::explicit_mode_under_default(pat.id));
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
        if let Some(&(outermost_kept, _)) = kept.first() {
            ty = outermost_kept;
        }

        // Behind a shared reference nothing can be borrowed mutably, so the weakest one decides.
        for &(_, mutability) in &references {
            mode = Some(mode.map_or(mutability, |mode| mode.min(mutability)));
        }
        if !references.is_empty() {
            let looked_through = references.iter().map(|&(reference, _)| reference).collect();
            self.results.pattern_derefs.insert(pat.id, looked_through);
        }
        (ty, mode)
    }

    /// A pattern's type must be the value's. There is no coercion here.
    pub fn demand_pattern(&mut self, pattern_ty: Ty, expected: Ty, pat: &Pat) {
        if self.infer.unify(pattern_ty, expected).is_err() {
            self.report_mismatch(pattern_ty, expected, pat.id);
            self.infer.poison(pattern_ty);
        }
    }

    fn check_binding(&mut self, pat: &Pat, matched: Ty, default: DefaultMode) {
        let PatKind::Binding { name, variable, mut mode, .. } = pat.kind else { return };
        if let Some(mutability) = default
            && mode == PLAIN_BINDING
        {
            mode = BindingMode::Ref(mutability);
            self.infer.explain(pat.id, Outcome::Applied, move |_| {
                format!(
                    "`{name}` borrows, because the pattern around it looked through a reference"
                )
            });
        }
        self.results.binding_modes.insert(pat.id, mode);

        let ty = match mode {
            BindingMode::Value(_) => matched,
            BindingMode::Ref(mutability) => matched.reference(mutability),
        };
        // The two `n` of `Ok(n) | Err(n)` are one variable.
        match self.results.variables.get(variable) {
            Some(&in_first_alternative) => self.demand(ty, in_first_alternative, pat.id),
            None => {
                self.results.variables.insert(variable, ty);
                self.variable_depths.insert(variable, (self.closure_depth, name));
                self.require_marker(ty, LangItem::Sized, pat.id);
            }
        }
    }

    /// A literal, a constant, a unit struct or a unit variant.
    fn check_value_pattern(&mut self, pat: &Pat, value: &'a Expr, expected: Ty) {
        let mut found = self.check_expr(value, Expect::Nothing);
        self.move_annotation(value.id, pat.id);
        let named = self.item_named_by(value);

        // A constant looks through no reference. `"text"` is one itself, and so leaves the last.
        let is_constant = named.is_some_and(|def| self.is_constant(def));
        let keep = if is_constant { usize::MAX } else { usize::from(found.pointee().is_some()) };
        let (matched, _) = self.look_through_references(pat, expected, None, keep);
        self.results.types.insert(pat.id, matched);

        // `b"ab"` is a `&[u8; 2]`, but may match a `&[u8]` too.
        let is_slice =
            matched.pointee().is_some_and(|pointee| matches!(pointee.kind(), TyKind::Slice(_)));
        if is_slice && matches!(value.kind, ExprKind::Literal(Literal::ByteStr(_))) {
            found = Ty::new(TyKind::Slice(Ty::int(IntTy::U8))).reference(Mutability::Not);
        }
        if let (Some(function), TyKind::FnDef(..)) = (named, found.kind()) {
            found = self.error(errors::function_as_pattern(function, pat.id));
        }
        self.demand_pattern(found, matched, pat);
    }

    fn check_range_bound(&mut self, bound: &'a Expr, expected: Ty) {
        let found = self.check_expr(bound, Expect::Nothing);
        let is_number = found.is_integral() || found.is_float();
        if is_number || matches!(found.kind(), TyKind::Char | TyKind::Error) {
            self.demand(found, expected, bound.id);
        } else {
            self.error(errors::unordered_range(bound.id));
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
        // `(first, ..)` does not say how long the tuple is, so its type must be known by now.
        let mut arity = elements.len();
        if rest.is_some()
            && let TyKind::Tuple(fields) = self.known(expected, pat.id).kind()
        {
            arity = arity.max(fields.len());
        }

        let fields: List<Ty> = (0..arity).map(|_| self.new_var()).collect();
        self.demand_pattern(Ty::tuple(fields), expected, pat);
        self.check_elements(elements, rest, Some(&fields), mode);
    }

    /// `rest` is the position of the `..` among the elements. `fields` is `None` after an error.
    fn check_elements(
        &mut self,
        elements: &'a [Pat],
        rest: Option<usize>,
        fields: Option<&[Ty]>,
        mode: DefaultMode,
    ) {
        for (written, element) in elements.iter().enumerate() {
            let ty = match fields {
                Some(fields) => {
                    fields[hir::tuple_position(written, rest, elements.len(), fields.len())]
                }
                None => Ty::error(),
            };
            self.check_subpattern(element, ty, mode);
        }
    }

    fn check_slice_pattern(
        &mut self,
        pat: &Pat,
        before: &'a [Pat],
        rest: Option<&'a Pat>,
        after: &'a [Pat],
        expected: Ty,
        mode: DefaultMode,
    ) {
        // With nothing else to go by, `[a, b]` is an array of two.
        let count = (before.len() + after.len()) as u64;
        if expected.is_unknown() && rest.is_none() {
            let array = Ty::new(TyKind::Array(self.new_var(), Const::usize(count)));
            self.demand(array, expected, pat.id);
        }

        let ty = self.known(expected, pat.id);
        let parts = self.slice_parts(pat, count, rest.is_some(), ty);
        let (element_ty, rest_ty) = parts.unwrap_or((Ty::error(), Ty::error()));
        for element in before.iter().chain(after) {
            self.check_subpattern(element, element_ty, mode);
        }
        if let Some(rest) = rest {
            self.check_subpattern(rest, rest_ty, mode);
        }
    }

    /// The type of an element, and of the `..` part, in a pattern that names `count` elements.
    /// `None` after an error.
    fn slice_parts(&mut self, pat: &Pat, count: u64, has_rest: bool, ty: Ty) -> Option<(Ty, Ty)> {
        if ty.kind() == TyKind::Error {
            return None;
        }
        let Some(element) = ty.element() else {
            return self.no_value(
                errors::not_a_sequence(ty, pat.id).fixes(self.match_as_slice(pat.id, ty)),
            );
        };
        // The length of a slice is tested when the program runs.
        let TyKind::Array(_, length) = ty.kind() else { return Some((element, ty)) };

        if !has_rest && self.infer.unify_consts(length, Const::usize(count)).is_ok() {
            return Some((element, ty));
        }
        match length.as_usize() {
            Some(length) if has_rest && count <= length => {
                Some((element, Ty::new(TyKind::Array(element, Const::usize(length - count)))))
            }
            Some(length) => {
                self.no_value(errors::wrong_element_count(count, has_rest, length, pat.id))
            }
            None => self.no_value(errors::unknown_array_length(pat.id)),
        }
    }
}
