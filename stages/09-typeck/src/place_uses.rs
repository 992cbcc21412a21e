//! Lists how a closure's body uses the variables outside it: which parts it reads, changes or
//! moves. [`captures`](crate::captures) turns that list into fields.

use base::HirId;
use hir::{
    BindingMode, Expr, ExprKind, HirLookups, LangItem, Pat, PatKind, QPath, Res, StmtKind, UnOp,
};
use traits::Certainty;
use types::*;

use crate::checker::Checker;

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

pub(crate) struct PlaceUse {
    pub place: OuterPlace,
    pub mode: CaptureMode,
    pub at: HirId,
}

/// `None` stands for a temporary, or a place that is not outside the closure.
type Place = Option<OuterPlace>;

pub(crate) struct UseFinder<'c, 'a> {
    pub checker: &'c mut Checker<'a>,
    /// Variables declared inside fewer closures than this are outside.
    pub depth: u32,
    pub uses: Vec<PlaceUse>,
}

impl UseFinder<'_, '_> {
    /// An expression whose value is needed.
    pub fn consume(&mut self, expr: &Expr) {
        let place = self.place(expr);
        self.consume_place(place, self.checker.results.adjusted_type_of(expr.id), expr.id);
    }

    fn consume_place(&mut self, place: Place, ty: Ty, at: HirId) {
        if place.is_some() {
            let copy = TraitRef::new(self.checker.cx.lang_item(LangItem::Copy), [ty]);
            let is_copy = self.checker.infer.evaluate_trait(copy) != Certainty::No;
            self.record(
                place,
                if is_copy { CaptureMode::SharedRef } else { CaptureMode::Value },
                at,
            );
        }
    }

    fn borrow(&mut self, place: Place, mutability: Mutability, at: HirId) {
        let is_mutable = mutability == Mutability::Mut;
        self.record(
            place,
            if is_mutable { CaptureMode::MutableRef } else { CaptureMode::SharedRef },
            at,
        );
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

    fn unadjusted_place(&mut self, expr: &Expr) -> Place {
        let results = &self.checker.results;
        let (ty, is_overloaded) =
            (results.type_of(expr.id), results.resolutions.get(expr.id).is_some());
        let (base, step) = match &expr.kind {
            ExprKind::Path(QPath::Resolved(_, hir::Path { res: Res::Local(variable), .. })) => {
                return self.variable(*variable);
            }
            ExprKind::Field(base, _) => {
                (base, CaptureStep::Field(*results.field_indices.get(expr.id)?))
            }
            ExprKind::Unary(UnOp::Deref, base) if !is_overloaded => (base, CaptureStep::Deref),
            ExprKind::Index(base, index) if !is_overloaded => {
                let place = self.place(base);
                self.consume(index);
                return cut(place);
            }
            _ => {
                self.visit_value(expr);
                return None;
            }
        };
        let place = self.place(base);
        self.step(place, self.checker.results.adjusted_type_of(base.id), step, ty)
    }

    fn variable(&self, variable: HirId) -> Place {
        let is_outside = self.checker.variable_depths.get(&variable)?.0 < self.depth;
        is_outside.then(|| OuterPlace {
            variable,
            path: Vec::new(),
            is_cut: false,
            is_behind_raw_pointer: false,
        })
    }

    /// One step from a place of type `from` to one of type `to`.
    fn step(&self, place: Place, from: Ty, step: CaptureStep, to: Ty) -> Place {
        let mut place = place?;
        match self.checker.infer.shallow(from).kind() {
            TyKind::RawPtr(..) => (place.is_cut, place.is_behind_raw_pointer) = (true, true),
            TyKind::Adt(def, _) if step != CaptureStep::Deref => {
                let adt = self.checker.cx.adt_def(def);
                place.is_cut |=
                    !adt.is_like_struct(self.checker.owner) || adt.repr.packed.is_some();
            }
            _ => {}
        }
        if !place.is_cut {
            place.path.push((step, self.checker.infer.resolve(to)));
        }
        Some(place)
    }

    fn visit_value(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::AddrOf { mutability, place, .. } => {
                let place = self.place(place);
                self.borrow(place, *mutability, expr.id);
            }
            ExprKind::Assign(target, value) => {
                let place = self.place(target);
                self.borrow(place, Mutability::Mut, target.id);
                self.consume(value);
            }
            ExprKind::Let(pat, scrutinee) => {
                let place = self.place(scrutinee);
                self.visit_pattern(pat, place);
            }
            ExprKind::Match(scrutinee, arms, _) => {
                let place = self.place(scrutinee);
                for arm in arms {
                    self.visit_pattern(&arm.pat, place.clone());
                    arm.guard.iter().chain([&arm.body]).for_each(|inner| self.consume(inner));
                }
            }
            ExprKind::Block(block) => self.visit_block(block),
            ExprKind::Struct { fields, base: Some(base), .. } => {
                self.visit_update(expr, fields, base)
            }
            ExprKind::Closure(closure) => self.visit_closure(closure.def),
            _ => expr.children().into_iter().for_each(|child| self.consume(child)),
        }
    }

    fn visit_block(&mut self, block: &hir::Block) {
        for statement in &block.statements {
            match &statement.kind {
                StmtKind::Semi(expr) | StmtKind::Expr(expr) => self.consume(expr),
                StmtKind::Let(local) => {
                    let place = local.init.as_ref().and_then(|init| self.place(init));
                    self.visit_pattern(&local.pat, place);
                    local.otherwise.iter().for_each(|otherwise| self.consume(otherwise));
                }
            }
        }
        block.tail.iter().for_each(|tail| self.consume(tail));
    }

    /// `S { a, ..base }` takes only the other fields out of `base`.
    fn visit_update(&mut self, expr: &Expr, fields: &[hir::FieldInit], base: &Expr) {
        fields.iter().for_each(|field| self.consume(&field.value));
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
                .variable(capture.variable)
                .map(|place| OuterPlace { path: capture.path, ..place });
            match capture.mode {
                CaptureMode::Value => self.consume_place(place, capture.ty, capture.used_at),
                mode => self.record(place, mode, capture.used_at),
            }
        }
    }

    fn visit_pattern(&mut self, pat: &Pat, mut place: Place) {
        if place.is_none() {
            return;
        }
        let results = &self.checker.results;
        let ty = self.checker.infer.resolve(results.type_of(pat.id));
        for &reference in results.pattern_derefs.get(pat.id).into_iter().flatten() {
            let pointee = self.checker.infer.resolve(reference).pointee().unwrap_or(Ty::error());
            place = self.step(place, reference, CaptureStep::Deref, pointee);
        }
        let (binding_mode, arity) = (results.binding_modes.get(pat.id).copied(), self.arity(ty));
        let has_choice = |adt: &AdtDef| adt.is_enum() && !adt.is_like_struct(self.checker.owner);
        let is_enum =
            matches!(ty.kind(), TyKind::Adt(def, _) if has_choice(&self.checker.cx.adt_def(def)));
        let is_tested = match pat.kind {
            PatKind::Value(_) | PatKind::Range { .. } | PatKind::Slice { .. } => true,
            PatKind::TupleStruct { .. } | PatKind::Struct { .. } => is_enum,
            _ => false,
        };
        match binding_mode {
            Some(BindingMode::Value(_)) => self.consume_place(place.clone(), ty, pat.id),
            Some(BindingMode::Ref(mutability)) => self.borrow(place.clone(), mutability, pat.id),
            None if is_tested => self.borrow(place.clone(), Mutability::Not, pat.id),
            None => {}
        }
        for (written, child) in pat.children().into_iter().enumerate() {
            let step =
                match &pat.kind {
                    PatKind::Tuple { elements, rest }
                    | PatKind::TupleStruct { elements, rest, .. } => Some(CaptureStep::Field(
                        hir::tuple_position(written, *rest, elements.len(), arity) as u32,
                    )),
                    PatKind::Struct { fields, .. } => self
                        .checker
                        .results
                        .field_indices
                        .get(fields[written].id)
                        .map(|&index| CaptureStep::Field(index)),
                    PatKind::Ref(..) => Some(CaptureStep::Deref),
                    _ => None,
                };
            let child_place = match step {
                Some(step) => self.step(place.clone(), ty, step, self.matched_type(child)),
                None if matches!(pat.kind, PatKind::Slice { .. }) => cut(place.clone()),
                None => place.clone(),
            };
            self.visit_pattern(child, child_place);
        }
    }

    /// The type of the value that a pattern is given, before it looks through references.
    fn matched_type(&self, pat: &Pat) -> Ty {
        let results = &self.checker.results;
        results
            .pattern_derefs
            .get(pat.id)
            .map_or_else(|| results.type_of(pat.id), |references| references[0])
    }

    fn arity(&self, ty: Ty) -> usize {
        match ty.kind() {
            TyKind::Tuple(elements) => elements.len(),
            TyKind::Adt(def, _) => {
                self.checker.cx.adt_def(def).variants.first().map_or(0, |v| v.fields.len())
            }
            _ => 0,
        }
    }
}

fn cut(place: Place) -> Place {
    place.map(|place| OuterPlace { is_cut: true, ..place })
}
