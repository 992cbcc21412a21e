//! Expressions that name memory, `a.f`, `a[i]` and `*a`, and those that borrow or assign to it.
//!
//! When `v[i]` is checked, nobody knows yet whether it will be read or written. It is resolved to
//! `Index`, and [`Checker::use_mutably`] changes that to `IndexMut` if a write turns up.

use base::{Few, Part, Symbol};
use hir::{Expr, ExprKind, HirLookups, LangItem, UnOp};
use traits::Goal;
use types::*;

use crate::autoderef::{Autoderef, TwoPhase, borrow, overloaded_target};
use crate::checker::{Checker, Expect};
use crate::errors;

/// A field that a type has itself, with no dereferencing.
pub(crate) struct OwnField {
    pub index: u32,
    /// Not normalized.
    pub ty: Ty,
    pub is_visible: bool,
}

/// The operator to whose left a place stands.
#[derive(Clone, Copy)]
pub(crate) enum Assignment {
    /// `=`
    Plain,
    /// `+=` and its like.
    Compound,
}

impl<'a> Checker<'a> {
    pub fn own_field(&self, ty: Ty, name: Symbol) -> Option<OwnField> {
        if let TyKind::Tuple(elements) = ty.kind() {
            let index = (0..elements.len()).find(|index| name == index.to_string().as_str())?;
            return Some(OwnField { index: index as u32, ty: elements[index], is_visible: true });
        }
        let (adt, args) = self.as_struct_or_union(ty)?;
        let index = adt.variants[0].field_index(name)?;
        let field = adt.variants[0].fields[index];
        let is_visible = field.visibility.allows(self.owner);
        Some(OwnField { index: index as u32, ty: field.ty.substitute(args), is_visible })
    }

    /// Dereferences the base until it has a field of that name which can be seen from here.
    pub fn check_field(&mut self, expr: &Expr, base: &'a Expr, name: Symbol) -> Ty {
        let base_ty = self.check_unread(base, Expect::Nothing);
        let mut autoderef = Autoderef::new(&self.infer, base_ty, base.id);
        let mut passed_over = Few::new();
        loop {
            autoderef.ty = self.known(autoderef.ty, base.id);
            if autoderef.ty.kind() == TyKind::Error {
                return Ty::error();
            }
            if let Some(field) = self.own_field(autoderef.ty, name)
                && field.is_visible
            {
                self.results.field_indices.insert(expr.id, field.index);
                self.adjust(base, autoderef.steps);
                return self.normalize(field.ty, expr.id);
            }

            passed_over.push(autoderef.ty);
            if !autoderef.advance(&mut self.infer) {
                return self.report_missing_field(expr, base, name, &passed_over);
            }
        }
    }

    /// `passed_over` holds the base's type, and each that it dereferences to.
    fn report_missing_field(
        &mut self,
        expr: &Expr,
        base: &Expr,
        name: Symbol,
        passed_over: &[Ty],
    ) -> Ty {
        let mut adts = passed_over.iter().filter_map(|&ty| self.as_struct_or_union(ty));
        let private_in =
            adts.find_map(|(adt, _)| adt.variants[0].field_index(name).map(|_| adt.def));

        let ty = self.infer.resolve(passed_over[0]);
        let at = expr.id.part(Part::Name);
        let call = self.has_method(ty, name, base.id).then(|| self.call_method(expr));
        let error = if let Some(adt) = private_in {
            errors::private_field(name, adt, at).fixes(call)
        } else if call.is_some() {
            errors::method_used_as_field(ty, name, at).fixes(call)
        } else if ty.is_scalar() && ty.pointee().is_none() {
            errors::field_of_primitive(ty, name, at)
        } else {
            errors::no_such_field(ty, name, at).fixes(self.mend_missing_field(expr, base, ty, name))
        };
        self.error(error)
    }

    /// Dereferences the base until it can be indexed.
    pub fn check_index(&mut self, expr: &Expr, base: &'a Expr, index: &'a Expr) -> Ty {
        let base_ty = self.check_expr(base, Expect::Nothing);
        let index_ty = self.check_expr(index, Expect::Nothing);
        let index_ty = self.resolved(index_ty);
        let is_position =
            index_ty == Ty::usize() || (index_ty.is_integral() && index_ty.has_infer());

        let mut autoderef = Autoderef::new(&self.infer, base_ty, base.id);
        loop {
            autoderef.ty = self.known(autoderef.ty, base.id);
            if autoderef.ty.has_error() || index_ty.has_error() {
                return Ty::error();
            }
            // An array or a slice, with a number, is built in. A range goes through the trait.
            if is_position && let Some(element) = autoderef.ty.element() {
                self.demand(index_ty, Ty::usize(), index.id);
                self.adjust(base, autoderef.steps);
                return element;
            }
            let trait_ref = self.index_trait(autoderef.ty);
            if self.may_hold(trait_ref) {
                return self.index_through_trait(expr, [base, index], &autoderef, trait_ref);
            }
            if !autoderef.advance(&mut self.infer) {
                return self.report_bad_index(expr, base, index);
            }
        }
    }

    /// `ty: Index<?Key>`
    fn index_trait(&mut self, ty: Ty) -> TraitRef {
        TraitRef::new(self.cx.lang_item(LangItem::Index), [ty, self.new_var()])
    }

    /// A `HashMap` whose keys lack `Hash` has just one impl that could be meant. To use it anyway
    /// gives an error about the bound that fails.
    fn report_bad_index(&mut self, expr: &Expr, base: &Expr, index: &Expr) -> Ty {
        let base_ty = self.infer.resolve(self.results.type_of(base.id));
        let mut autoderef = Autoderef::new(&self.infer, base_ty, base.id);
        loop {
            let trait_ref = self.index_trait(autoderef.ty);
            if self.infer.count_fitting_impls(trait_ref) == 1 {
                return self.index_through_trait(expr, [base, index], &autoderef, trait_ref);
            }
            if !autoderef.advance(&mut self.infer) {
                let fix = self.mend_indexing(expr, base, index, base_ty);
                return self.error(errors::cannot_index(base_ty, expr.id).fixes(fix));
            }
        }
    }

    /// Makes `expr` mean `*Index::index(&base, index)`, and returns the type of the element.
    fn index_through_trait(
        &mut self,
        expr: &Expr,
        [base, index]: [&Expr; 2],
        autoderef: &Autoderef,
        trait_ref: TraitRef,
    ) -> Ty {
        self.adjust(base, autoderef.borrowed(Mutability::Not, TwoPhase::No));
        let sig = self.use_operator(expr, LangItem::Index, "index", trait_ref.args);
        // If there is only one impl, this fixes the key, and the index can be coerced to it.
        self.solve();
        self.coerce(index, self.results.type_of(index.id), trait_ref.args.type_at(1));
        sig.output.pointee().expect("`index` returns a reference")
    }

    pub fn check_deref(&mut self, expr: &Expr, operand: &'a Expr) -> Ty {
        let ty = self.check_expr(operand, Expect::Nothing);
        let ty = self.known(ty, operand.id);
        if let Some(pointee) = self.cx.builtin_deref(ty) {
            return pointee;
        }
        if ty.has_error() {
            return Ty::error();
        }

        // Any other `*e` is `*Deref::deref(&e)`.
        let Some(target) = overloaded_target(&mut self.infer, ty, expr.id) else {
            let fix = self.mend_dereference(expr, operand, ty);
            return self.error(errors::cannot_dereference(ty, expr.id).fixes(fix));
        };
        self.adjust(operand, vec![borrow(ty, Mutability::Not, TwoPhase::No)]);
        self.use_operator(expr, LangItem::Deref, "deref", GenericArgs::of_types([ty]));
        target
    }

    pub fn check_address_of(
        &mut self,
        raw: bool,
        mutability: Mutability,
        place: &'a Expr,
        expect: Expect,
    ) -> Ty {
        let expect = match self.hint(expect).and_then(Ty::pointee) {
            // `&{ x }` may go on to be coerced by dereferencing, so `x` need not be the pointee.
            Some(pointee) => Expect::Hint(pointee),
            None => Expect::Nothing,
        };
        let ty = self.check_unread(place, expect);
        let ty = self.loosen_diverging_block(place, ty);
        if mutability == Mutability::Mut {
            self.use_mutably(place);
        }
        if raw { ty.raw_pointer(mutability) } else { ty.reference(mutability) }
    }

    pub fn check_assign(&mut self, place: &'a Expr, value: &'a Expr) -> Ty {
        let ty = self.check_assigned_place(place, Assignment::Plain);
        self.check_coerced(value, ty);
        self.require_marker(ty, LangItem::Sized, place.id);
        Ty::unit()
    }

    /// Checks the left side of `=` or `op=`.
    pub fn check_assigned_place(&mut self, place: &'a Expr, assignment: Assignment) -> Ty {
        let ty = self.check_unread(place, Expect::Nothing);
        if !place.is_place() && !ty.has_error() {
            return self.error(
                errors::assigns_to_non_place(assignment, place.id)
                    .fixes(self.mend_assignment(place, ty)),
            );
        }
        self.use_mutably(place);
        ty
    }

    /// Switches each `Deref` and `Index` on the way to a place to its mutable twin, from the last
    /// to the first. One that has no twin stays as it is, and the borrow checker will object.
    pub fn use_mutably(&mut self, place: &Expr) {
        if !self.switch_autoderefs(place) {
            return;
        }
        if let ExprKind::Field(base, _) = &place.kind {
            self.use_mutably(base);
            return;
        }

        let (base, twin, method) = if let ExprKind::Index(base, _) = &place.kind {
            (base, LangItem::IndexMut, "index_mut")
        } else if let ExprKind::Unary(UnOp::Deref, base) = &place.kind {
            (base, LangItem::DerefMut, "deref_mut")
        } else {
            return;
        };
        if !self.switch_operator(place, base, twin, method) {
            return;
        }

        // Writing through a raw pointer asks nothing of the place that holds the pointer.
        if !matches!(self.infer.shallow(self.results.type_of(base.id)).kind(), TyKind::RawPtr(..)) {
            self.use_mutably(base);
        }
    }

    /// Switches the `*base` or `base[i]` that is written. Says whether it has a twin, or needs none.
    fn switch_operator(&mut self, place: &Expr, base: &Expr, twin: LangItem, method: &str) -> bool {
        let Some(&(_, args)) = self.results.resolutions.get(place.id) else { return true };
        let trait_ref = self.twin_trait(twin, args);
        if !self.require_twin(trait_ref, place) {
            return false;
        }
        let method = self.cx.lang_member(twin, method);
        self.results.resolutions.insert(place.id, (method, args));
        self.explain_operator(place, trait_ref, method);

        // The twin takes `&mut self`.
        let last_step =
            self.results.adjustments.get_mut(base.id).and_then(|steps| steps.last_mut());
        let autoref = last_step.expect("an overloaded place borrows its base");
        *autoref = borrow(args.type_at(0), Mutability::Mut, TwoPhase::No);
        true
    }

    /// Switches the dereferences that are not written. Says whether all of them have a twin.
    fn switch_autoderefs(&mut self, place: &Expr) -> bool {
        for position in (0..self.results.adjustments_of(place.id).len()).rev() {
            let steps = self.results.adjustments_of(place.id);
            if !matches!(steps[position].kind, Adjust::OverloadedDeref(_)) {
                continue;
            }
            let source =
                steps[..position].last().map_or(self.results.type_of(place.id), |it| it.target);
            let twin = self.twin_trait(LangItem::DerefMut, GenericArgs::of_types([source]));
            if !self.require_twin(twin, place) {
                return false;
            }
            self.refuse_in_union(place, source);
            let steps = self.results.adjustments.get_mut(place.id).expect("it has a step");
            steps[position].kind = Adjust::OverloadedDeref(Mutability::Mut);
        }
        true
    }

    /// `union.field.0 = value` looks like a plain write. Through `DerefMut` it would drop whatever
    /// the field seemed to hold.
    fn refuse_in_union(&mut self, place: &Expr, source: Ty) {
        if let ExprKind::Field(base, _) = &place.kind
            && let TyKind::Adt(wrapper, _) = self.infer.shallow(source).kind()
            && self.cx.is_lang_item(wrapper, LangItem::ManuallyDrop)
            && let TyKind::Adt(def, _) = self.infer.shallow(self.results.type_of(base.id)).kind()
            && self.cx.adt_def(def).kind == AdtKind::Union
        {
            self.error(errors::implicit_deref_in_union(place.id));
        }
    }

    /// `args` may go on to those of the trait's method.
    fn twin_trait(&self, twin: LangItem, args: GenericArgs) -> TraitRef {
        let def = self.cx.lang_item(twin);
        TraitRef { def, args: args.prefix(self.cx.generics_of(def).params.len()) }
    }

    /// Requires the mutable trait if it may be implemented, and says whether it may.
    fn require_twin(&mut self, trait_ref: TraitRef, place: &Expr) -> bool {
        let may_hold = self.may_hold(trait_ref);
        if may_hold {
            self.infer.require(Goal::Trait(trait_ref), &place.id.into());
        }
        may_hold
    }
}
