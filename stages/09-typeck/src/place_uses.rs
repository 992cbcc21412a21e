//! Lists how a closure's body uses the variables outside it: which parts it reads, changes or
//! moves. [`captures`](crate::captures) turns that list into fields.
//!
//! ```text
//! total += point.x        changes `total`, and reads `point.x`, which is `Copy`
//! drop(user.name)         moves `user.name`
//! rows[0].clear()         changes `rows`: a capture cannot be one element
//! let _ = ticket;         uses nothing
//! ```

use base::{Edition, HirId};
use hir::{
    BindingMode, Expr, ExprKind, HirLookups, LangItem, Pat, PatKind, QPath, Res, StmtKind, UnOp,
};
use types::*;

use crate::checker::Checker;
use crate::closures::CheckedClosure;

/// A part of a variable from outside the closure.
#[derive(Clone)]
pub(crate) struct OuterPlace {
    pub variable: HirId,
    pub path: Vec<(CaptureStep, Ty)>,
    /// The real place lies deeper, behind a step that a capture cannot take, such as an index.
    is_cut: bool,
    /// The real place lies behind a raw pointer, so whatever happens to it only reads this one.
    is_behind_raw_pointer: bool,
}

#[derive(Clone)]
pub(crate) struct PlaceUse {
    pub place: OuterPlace,
    pub mode: CaptureMode,
    pub at: HirId,
}

/// `None` stands for a temporary, or a place that is not outside the closure.
type Place = Option<OuterPlace>;

impl Checker<'_> {
    /// Each use that a closure makes of what is outside it, in the order of the source.
    pub fn outer_uses(&mut self, closure: &CheckedClosure) -> Vec<PlaceUse> {
        // After an error the tables may have gaps.
        if self.results.has_errors {
            return Vec::new();
        }
        let takes_whole_variables = closure.closure.edition < Edition::E2021;
        let mut finder = UseFinder {
            checker: self,
            depth: closure.depth,
            takes_whole_variables,
            uses: Vec::new(),
        };
        finder.consume(&closure.closure.body);
        finder.uses
    }
}

struct UseFinder<'c, 'a> {
    checker: &'c mut Checker<'a>,
    /// Variables declared inside fewer closures than this are outside.
    depth: u32,
    /// Before edition 2021, to name a variable is to use all of it, even in `let _ = ticket;`.
    takes_whole_variables: bool,
    uses: Vec<PlaceUse>,
}

impl UseFinder<'_, '_> {
    /// An expression whose value is needed.
    fn consume(&mut self, expr: &Expr) {
        let place = self.place(expr);
        self.consume_place(place, self.checker.results.adjusted_type_of(expr.id), expr.id);
    }

    /// To copy a value is only to read it.
    fn consume_place(&mut self, place: Place, ty: Ty, at: HirId) {
        if place.is_none() {
            return;
        }
        let copy = TraitRef::new(self.checker.cx.lang_item(LangItem::Copy), [ty]);
        let mode =
            if self.checker.may_hold(copy) { CaptureMode::SharedRef } else { CaptureMode::Value };
        self.record(place, mode, at);
    }

    fn borrow(&mut self, place: Place, mutability: Mutability, at: HirId) {
        let mode = match mutability {
            Mutability::Not => CaptureMode::SharedRef,
            Mutability::Mut => CaptureMode::MutableRef,
        };
        self.record(place, mode, at);
    }

    fn record(&mut self, place: Place, mode: CaptureMode, at: HirId) {
        if let Some(place) = place {
            let mode = if place.is_behind_raw_pointer { CaptureMode::SharedRef } else { mode };
            self.uses.push(PlaceUse { place, mode, at });
        }
    }

    /// The place that an expression names after its adjustments. Records the uses inside it.
    fn place(&mut self, expr: &Expr) -> Place {
        let mut place = base::with_stack(|| self.unadjusted_place(expr));
        let mut ty = self.checker.results.type_of(expr.id);
        for step in self.checker.results.adjustments_of(expr.id).to_vec() {
            // After any step but a built-in `*`, what is left is a temporary.
            match step.kind {
                Adjust::Deref => place = self.step(place, ty, CaptureStep::Deref, step.target),
                Adjust::OverloadedDeref(mutability)
                | Adjust::Borrow { mutability, .. }
                | Adjust::RawBorrow(mutability) => {
                    self.borrow(place.take(), mutability, expr.id);
                }
                Adjust::NeverToAny | Adjust::Pointer(_) => {
                    self.consume_place(place.take(), ty, expr.id)
                }
            }
            ty = step.target;
        }
        place
    }

    /// The place that an expression names as it is written. Records the uses inside it.
    fn unadjusted_place(&mut self, expr: &Expr) -> Place {
        use ExprKind::*;
        // An overloaded `*a` or `a[i]` is a call, and the adjustments of `a` borrow it.
        let is_built_in = self.checker.results.resolutions.get(expr.id).is_none();
        match &expr.kind {
            Path(QPath::Resolved(_, hir::Path { res: Res::Local(variable), .. })) => {
                return self.variable(*variable, expr.id);
            }
            Field(base, _) => {
                let index = *self.checker.results.field_indices.get(expr.id)?;
                return self.part_of(base, CaptureStep::Field(index), expr);
            }
            Unary(UnOp::Deref, base) if is_built_in => {
                return self.part_of(base, CaptureStep::Deref, expr);
            }
            Index(base, index) if is_built_in => {
                let place = self.place(base);
                self.consume(index);
                return cut(place);
            }

            // All others give a value, and differ only in how they use their parts.
            AddrOf { mutability, place, .. } => {
                let place = self.place(place);
                self.borrow(place, *mutability, expr.id);
            }
            Assign(target, value) => {
                let place = self.place(target);
                self.borrow(place, Mutability::Mut, target.id);
                self.consume(value);
            }
            Let(pat, scrutinee) => {
                let place = self.place(scrutinee);
                self.visit_pattern(pat, place);
            }
            Match(scrutinee, arms, _) => self.visit_match(scrutinee, arms),
            Block(block) => self.visit_block(block),
            Struct { fields, base: Some(base), .. } => self.visit_update(expr, fields, base),
            Closure(closure) => self.visit_closure(closure.def),
            Literal(_)
            | Path(_)
            | Tuple(_)
            | Array(_)
            | Repeat(..)
            | Struct { .. }
            | Call(..)
            | MethodCall { .. }
            | Index(..)
            | Unary(..)
            | Binary(..)
            | AssignOp(..)
            | Cast(..)
            | If { .. }
            | Loop { .. }
            | Break { .. }
            | Continue { .. }
            | Return(_)
            | ConstBlock(..)
            | DropTemps(_)
            | Yield
            | TaskContext
            | Error => {
                for child in expr.children() {
                    self.consume(child);
                }
            }
        }
        None
    }

    /// The place `whole`, which is one step on from `base`.
    fn part_of(&mut self, base: &Expr, step: CaptureStep, whole: &Expr) -> Place {
        let place = self.place(base);
        let results = &self.checker.results;
        self.step(place, results.adjusted_type_of(base.id), step, results.type_of(whole.id))
    }

    fn variable(&mut self, variable: HirId, at: HirId) -> Place {
        let &(depth, _) = self.checker.variable_depths.get(&variable)?;
        if depth >= self.depth {
            return None;
        }
        let whole =
            OuterPlace { variable, path: Vec::new(), is_cut: false, is_behind_raw_pointer: false };
        if self.takes_whole_variables {
            self.record(Some(whole.clone()), CaptureMode::SharedRef, at);
        }
        Some(whole)
    }

    /// One step from a place of type `from` to one of type `to`.
    fn step(&self, place: Place, from: Ty, step: CaptureStep, to: Ty) -> Place {
        let mut place = place?;
        let from = self.checker.infer.shallow(from);
        // To go through a raw pointer is unsafe, and making the closure must not be.
        if let TyKind::RawPtr(..) = from.kind() {
            place.is_cut = true;
            place.is_behind_raw_pointer = true;
        }
        // A field of one variant among several may not be there. A packed one cannot be borrowed.
        if let (TyKind::Adt(def, _), CaptureStep::Field(_)) = (from.kind(), step) {
            let adt = self.checker.cx.adt_def(def);
            place.is_cut |= !adt.is_like_struct(self.checker.owner) || adt.repr.packed.is_some();
        }

        if !place.is_cut {
            place.path.push((step, self.checker.infer.resolve(to)));
        }
        Some(place)
    }

    /// It is the patterns that use the scrutinee, each in its own way.
    fn visit_match(&mut self, scrutinee: &Expr, arms: &[hir::Arm]) {
        let place = self.place(scrutinee);
        for arm in arms {
            self.visit_pattern(&arm.pat, place.clone());
            if let Some(guard) = &arm.guard {
                self.consume(guard);
            }
            self.consume(&arm.body);
        }
    }

    fn visit_block(&mut self, block: &hir::Block) {
        for statement in &block.statements {
            match &statement.kind {
                StmtKind::Semi(expr) | StmtKind::Expr(expr) => self.consume(expr),
                StmtKind::Let(local) => {
                    let place = local.init.as_ref().and_then(|init| self.place(init));
                    self.visit_pattern(&local.pat, place);
                    if let Some(otherwise) = &local.otherwise {
                        self.consume(otherwise);
                    }
                }
            }
        }
        if let Some(tail) = &block.tail {
            self.consume(tail);
        }
    }

    /// `S { a, ..base }` takes only the other fields out of `base`.
    fn visit_update(&mut self, expr: &Expr, fields: &[hir::FieldInit], base: &Expr) {
        for field in fields {
            self.consume(&field.value);
        }

        let place = self.place(base);
        let ty = self.checker.infer.resolve(self.checker.results.type_of(expr.id));
        let TyKind::Adt(def, args) = ty.kind() else { return };
        for (index, field) in self.checker.cx.adt_def(def).variants[0].fields.iter().enumerate() {
            if fields.iter().all(|given| given.name != field.name) {
                let field_ty = self.checker.normalize(field.ty.substitute(args), expr.id);
                let place =
                    self.step(place.clone(), ty, CaptureStep::Field(index as u32), field_ty);
                self.consume_place(place, field_ty, base.id);
            }
        }
    }

    /// What an inner closure captures from outside this one, this one must capture too.
    fn visit_closure(&mut self, inner: base::DefId) {
        for capture in self.checker.results.captures.get(&inner).cloned().unwrap_or_default() {
            let place = self
                .variable(capture.variable, capture.used_at)
                .map(|place| OuterPlace { path: capture.path, ..place });
            match capture.mode {
                CaptureMode::Value => self.consume_place(place, capture.ty, capture.used_at),
                CaptureMode::SharedRef | CaptureMode::MutableRef => {
                    self.record(place, capture.mode, capture.used_at)
                }
            }
        }
    }

    /// Records how a pattern uses the place that it is matched against.
    fn visit_pattern(&mut self, pat: &Pat, place: Place) {
        if place.is_none() {
            return;
        }
        let place = self.look_through_references(pat, place);
        let ty = self.checker.infer.resolve(self.checker.results.type_of(pat.id));

        match self.checker.results.binding_modes.get(pat.id).copied() {
            Some(BindingMode::Value(_)) => self.consume_place(place.clone(), ty, pat.id),
            Some(BindingMode::Ref(mutability)) => self.borrow(place.clone(), mutability, pat.id),
            None if self.is_test(pat, ty) => self.borrow(place.clone(), Mutability::Not, pat.id),
            None => {}
        }

        for (position, inner) in pat.children().into_iter().enumerate() {
            let part = self.place_of_subpattern(pat, ty, position, inner, place.clone());
            self.visit_pattern(inner, part);
        }
    }

    /// Takes the steps through the references that a pattern looks through.
    fn look_through_references(&self, pat: &Pat, mut place: Place) -> Place {
        for &reference in self.checker.results.pattern_derefs.get(pat.id).into_iter().flatten() {
            let pointee = self.checker.infer.resolve(reference).pointee().unwrap_or(Ty::error());
            place = self.step(place, reference, CaptureStep::Deref, pointee);
        }
        place
    }

    /// Whether a pattern itself must read a value of type `ty`, to see if it matches.
    fn is_test(&self, pat: &Pat, ty: Ty) -> bool {
        match pat.kind {
            PatKind::Value(_) | PatKind::Range { .. } | PatKind::Slice { .. } => true,
            PatKind::TupleStruct { .. } | PatKind::Struct { .. } => {
                let TyKind::Adt(def, _) = ty.kind() else { return false };
                let adt = self.checker.cx.adt_def(def);
                adt.is_enum() && !adt.is_like_struct(self.checker.owner)
            }
            PatKind::Wild
            | PatKind::Binding { .. }
            | PatKind::Or(_)
            | PatKind::Ref(..)
            | PatKind::Tuple { .. }
            | PatKind::Error => false,
        }
    }

    /// The part of `place` for `inner`, which is at this position among the patterns inside `pat`.
    fn place_of_subpattern(
        &self,
        pat: &Pat,
        ty: Ty,
        position: usize,
        inner: &Pat,
        place: Place,
    ) -> Place {
        let step = match &pat.kind {
            PatKind::Tuple { elements, rest } | PatKind::TupleStruct { elements, rest, .. } => {
                let index = hir::tuple_position(position, *rest, elements.len(), self.arity(ty));
                CaptureStep::Field(index as u32)
            }
            PatKind::Struct { fields, .. } => {
                CaptureStep::Field(*self.checker.results.field_indices.get(fields[position].id)?)
            }
            PatKind::Ref(..) => CaptureStep::Deref,
            // An element cannot be captured by itself.
            PatKind::Slice { .. } => return cut(place),
            PatKind::Binding { .. }
            | PatKind::Or(_)
            | PatKind::Wild
            | PatKind::Value(_)
            | PatKind::Range { .. }
            | PatKind::Error => return place,
        };
        self.step(place, ty, step, self.matched_type(inner))
    }

    /// The type of the value that a pattern is given, before it looks through references.
    fn matched_type(&self, pat: &Pat) -> Ty {
        let results = &self.checker.results;
        results
            .pattern_derefs
            .get(pat.id)
            .map_or_else(|| results.type_of(pat.id), |references| references[0])
    }

    /// How many fields there are. Of an enum with several variants no field is captured, so any
    /// number will do.
    fn arity(&self, ty: Ty) -> usize {
        if let TyKind::Adt(def, _) = ty.kind() {
            let adt = self.checker.cx.adt_def(def);
            return adt.variants.first().map_or(0, |variant| variant.fields.len());
        }
        if let TyKind::Tuple(elements) = ty.kind() { elements.len() } else { 0 }
    }
}

/// The same place, marked so that no further step is added to it.
fn cut(place: Place) -> Place {
    place.map(|place| OuterPlace { is_cut: true, ..place })
}
