//! Expressions that name memory, `a.f`, `a[i]` and `*a`, and those that borrow or assign to it.
//!
//! When `v[i]` is checked, nobody knows yet whether it will be read or written. It is resolved to
//! `Index`, and [`Checker::use_mutably`] changes that to `IndexMut` if a write turns up.

use base::{Diagnostic, Part, Symbol};
use hir::{Expr, ExprKind, HirLookups, LangItem, UnOp};
use traits::Goal;
use types::*;

use crate::autoderef::{Autoderef, borrow, overloaded_target};
use crate::checker::{Checker, Expect};

/// A field that a type has itself, with no dereferencing.
pub(crate) struct OwnField {
    pub index: u32,
    /// Not normalized.
    pub ty: Ty,
    pub is_visible: bool,
}

impl<'a> Checker<'a> {
    pub fn own_field(&self, ty: Ty, name: Symbol) -> Option<OwnField> {
        match ty.kind() {
            TyKind::Tuple(elements) => {
                let index = (0..elements.len()).find(|index| name == index.to_string().as_str())?;
                Some(OwnField { index: index as u32, ty: elements[index], is_visible: true })
            }
            TyKind::Adt(def, args) if !self.cx.adt_def(def).is_enum() => {
                let variant = &self.cx.adt_def(def).variants[0];
                let index = variant.field_index(name)?;
                let field = variant.fields[index];
                let is_visible = field.visibility.allows(self.owner);
                Some(OwnField { index: index as u32, ty: field.ty.substitute(args), is_visible })
            }
            _ => None,
        }
    }

    pub fn check_field(&mut self, expr: &Expr, base: &'a Expr, name: Symbol) -> Ty {
        let base_ty = self.check_unread(base, Expect::Nothing);
        let mut autoderef = Autoderef::new(&self.infer, base_ty, base.id);
        let at = expr.id.part(Part::Name);
        let (mut hidden_in, mut other_fields) = (None, Vec::new());
        loop {
            autoderef.ty = self.known(autoderef.ty, base.id);
            match (self.own_field(autoderef.ty, name), autoderef.ty.kind()) {
                (_, TyKind::Error) => return Ty::error(),
                (Some(field), _) if field.is_visible => {
                    self.results.field_indices.insert(expr.id, field.index);
                    self.adjust(base, autoderef.steps);
                    return self.normalize(field.ty, expr.id);
                }
                (Some(_), TyKind::Adt(def, _)) => hidden_in = hidden_in.or(Some(def)),
                (None, TyKind::Adt(def, _)) if !self.cx.adt_def(def).is_enum() => {
                    let fields = &self.cx.adt_def(def).variants[0].fields;
                    other_fields.extend(fields.iter().map(|field| field.name.as_str()));
                }
                _ => {}
            }
            if !autoderef.advance(&mut self.infer) {
                break;
            }
        }
        let base_ty = self.infer.resolve(base_ty);
        let missing =
            |code| Diagnostic::coded(code, at, format!("`{base_ty}` has no field `{name}`"));
        let error = match hidden_in {
            _ if self.has_method(base_ty, name, base.id) && hidden_in.is_none() => {
                missing("E0615").help("it is a method: add `()` to call it")
            }
            Some(def) => crate::errors::private_field(name, def, at),
            None if base_ty.is_scalar() && base_ty.pointee().is_none() => missing("E0610"),
            None => missing("E0609").suggest(name.as_str(), other_fields),
        };
        self.error(error)
    }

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
            if let Some(element) = autoderef.ty.element().filter(|_| is_position) {
                self.demand(index_ty, Ty::usize(), index.id);
                self.adjust(base, autoderef.steps);
                return element;
            }
            let key = self.new_var();
            let trait_ref = TraitRef::new(self.cx.lang_item(LangItem::Index), [autoderef.ty, key]);
            if self.may_hold(trait_ref) {
                self.adjust(base, autoderef.borrowed(Mutability::Not, false));
                let sig = self.use_operator(expr, LangItem::Index, "index", trait_ref.args);
                self.solve();
                self.coerce(index, index_ty, key);
                return sig.output.pointee().expect("`index` returns a reference");
            }
            if !autoderef.advance(&mut self.infer) {
                let message = format!("a `{}` cannot be indexed", self.infer.resolve(base_ty));
                return self.error(Diagnostic::coded("E0608", expr.id, message));
            }
        }
    }

    pub fn check_deref(&mut self, expr: &Expr, operand: &'a Expr) -> Ty {
        let ty = self.check_expr(operand, Expect::Nothing);
        let ty = self.known(ty, operand.id);
        if let Some(pointee) = self.cx.builtin_deref(ty).or(ty.has_error().then_some(Ty::error())) {
            return pointee;
        }
        let Some(target) = overloaded_target(&mut self.infer, ty, expr.id) else {
            return self.error(Diagnostic::coded(
                "E0614",
                expr.id,
                format!("a `{ty}` cannot be dereferenced"),
            ));
        };
        self.adjust(operand, vec![borrow(ty, Mutability::Not, false)]);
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
        let ty = self.check_assigned_place(place, "E0070");
        self.check_coerced(value, ty);
        self.require_marker(ty, LangItem::Sized, place.id);
        Ty::unit()
    }

    /// Checks the left side of `=` or `op=`. `code` is the error for one that is not a place.
    pub fn check_assigned_place(&mut self, place: &'a Expr, code: &str) -> Ty {
        let ty = self.check_unread(place, Expect::Nothing);
        if !place.is_place() && !ty.has_error() {
            return self.error(Diagnostic::coded(
                code,
                place.id,
                "only a place can be assigned to",
            ));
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
        let (base, twin, method) = match &place.kind {
            ExprKind::Field(base, _) => return self.use_mutably(base),
            ExprKind::Index(base, _) => (base, LangItem::IndexMut, "index_mut"),
            ExprKind::Unary(UnOp::Deref, base) => (base, LangItem::DerefMut, "deref_mut"),
            _ => return,
        };
        if let Some(&(_, args)) = self.results.resolutions.get(place.id) {
            if !self.require_twin(twin, args, place) {
                return;
            }
            self.results.resolutions.insert(place.id, (self.cx.lang_member(twin, method), args));
            let autoref =
                self.results.adjustments.get_mut(base.id).and_then(|steps| steps.last_mut());
            *autoref.expect("an overloaded place borrows its base") =
                borrow(args.type_at(0), Mutability::Mut, false);
        }
        // Writing through a raw pointer asks nothing of the place that holds the pointer.
        if !matches!(self.infer.shallow(self.results.type_of(base.id)).kind(), TyKind::RawPtr(..)) {
            self.use_mutably(base);
        }
    }

    /// Says whether all of them have a twin.
    fn switch_autoderefs(&mut self, place: &Expr) -> bool {
        for position in (0..self.results.adjustments_of(place.id).len()).rev() {
            let steps = self.results.adjustments_of(place.id);
            if !matches!(steps[position].kind, Adjust::OverloadedDeref(_)) {
                continue;
            }
            let source =
                steps[..position].last().map_or(self.results.type_of(place.id), |it| it.target);
            if !self.require_twin(LangItem::DerefMut, GenericArgs::of_types([source]), place) {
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
            let message =
                "a union's `ManuallyDrop` field is not dereferenced by itself to be changed";
            let help = "write `*` before it, if its old value should be dropped";
            self.error(Diagnostic::error(place.id, message).help(help));
        }
    }

    /// Requires the mutable trait if it may be implemented, and says whether it may.
    fn require_twin(&mut self, twin: LangItem, args: GenericArgs, place: &Expr) -> bool {
        let def = self.cx.lang_item(twin);
        let trait_ref = TraitRef { def, args: args.prefix(self.cx.generics_of(def).params.len()) };
        let may_hold = self.may_hold(trait_ref);
        if may_hold {
            self.infer.require(Goal::Trait(trait_ref), &place.id.into());
        }
        may_hold
    }
}
