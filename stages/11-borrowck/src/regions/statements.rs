//! Checks the types of each statement once more, this time with lifetimes.

use std::sync::Arc;

use base::{DefId, Origin};
use hir::HirLookups;
use index_vec::IndexVec;
use mir::*;
use traits::RegionKind;
use types::*;

use super::{Category, Cause, Constraints};
use crate::check::Subject;
use crate::flow::Point;

pub struct BodyRegions<'cx> {
    pub constraints: Constraints<'cx>,
    /// The type of each local, with variables for its lifetimes.
    pub locals: IndexVec<Local, Ty>,
    /// Each borrow, and the lifetime of the reference that it makes.
    pub borrows: Vec<(Point, Region)>,
    body: &'cx Body,
    results: Arc<TypeckResults>,
}

pub fn of_body<'cx>(subject: &Subject<'cx>) -> BodyRegions<'cx> {
    let &Subject { cx, body, ref flow, .. } = subject;
    let mut constraints = Constraints::new(cx, body.origin);
    let sig = constraints.enter_body(body);
    let mut locals: IndexVec<Local, Ty> = [sig.output].into_iter().chain(sig.inputs).collect();
    locals.extend(body.locals.iter().skip(locals.len()).map(|it| constraints.renumber(it.ty)));
    let results = cx.typeck(cx.owner_of(body.def));
    let mut regions = BodyRegions { constraints, locals, borrows: Vec::new(), body, results };
    body.locals.indices().for_each(|local| regions.declaration(local));
    for point in flow.locations.indices() {
        regions.constraints.cause =
            Cause { origin: flow.origin(point), category: Category::Internal };
        match flow.statement(point) {
            Some(statement) => regions.statement(point, &statement.kind),
            None => regions.terminator(&flow.block(point).terminator.kind),
        }
    }
    let sets_result =
        |&point: &Point| flow.actions[point].iter().any(|(place, _)| place.local == RETURN_PLACE);
    let returned_at = flow.locations.indices().find(sets_result).map(|it| flow.origin(it));
    regions.constraints.close_opaque_types(returned_at.unwrap_or(body.origin));
    regions.constraints.confine_placeholders();
    regions
}

impl BodyRegions<'_> {
    fn declaration(&mut self, local: Local) {
        let LocalDecl { name, origin, ty, .. } = self.body.locals[local];
        // A closure's result type is filed under the closure.
        let is_written = name.is_some() || local == RETURN_PLACE;
        if is_written && let Some(written) = self.annotation(origin, ty) {
            self.constraints.cause = Cause { origin, category: Category::Annotation };
            self.constraints.relate(self.locals[local], written, Variance::Invariant);
        }
    }

    /// What the programmer wrote for the node at `origin`, if it is for a value of this type.
    fn annotation(&mut self, origin: Origin, erased: Ty) -> Option<Ty> {
        let written = *self.results.annotations.get(origin.node)?;
        let written = self.constraints.renumber(written);
        let written = self.constraints.normalize(written);
        if written.erase_all_regions() != erased.erase_all_regions() {
            return None;
        }
        self.constraints.require_well_formed(written);
        Some(written)
    }

    fn statement(&mut self, point: Point, statement: &StatementKind) {
        let origin = self.constraints.cause.origin;
        match *statement {
            StatementKind::Assign(place, ref value) => {
                let mut target = self.place_ty(place);
                let mut category = self.category_of_write(place);
                let is_variable = self.body.locals[place.local].origin == origin
                    && category == Category::Assignment;
                if is_variable && self.is_part_of_parameter(value) {
                    category = Category::Internal;
                }
                if !is_variable
                    && let Some(written) = self.annotation(origin, place.ty(&self.body.locals))
                {
                    self.constraints.because(category).flows_into(written, target);
                    target = written;
                }
                self.constraints.because(category);
                self.value_into(point, value, target);
            }
            StatementKind::PlaceMention(place) => {
                if let Some(written) = self.annotation(origin, place.ty(&self.body.locals)) {
                    let found = self.place_ty(place);
                    self.constraints.because(Category::Annotation).flows_into(found, written);
                }
            }
            _ => {}
        }
    }

    fn category_of_write(&self, place: Place) -> Category {
        match place.as_local() {
            Some(RETURN_PLACE) => Category::Return,
            Some(local) if self.body.locals[local].name.is_none() => Category::Internal,
            _ => Category::Assignment,
        }
    }

    /// A closure's parameters are taken out of one tuple, by assignments that nobody wrote.
    fn is_part_of_parameter(&self, value: &Rvalue) -> bool {
        let Rvalue::Use(operand) = value else { return false };
        let is_closure = self.constraints.cx.owner_of(self.body.def) != self.body.def;
        is_closure
            && operand.place().is_some_and(|place| Some(place.local) == self.body.args().nth(1))
    }

    fn value_into(&mut self, point: Point, value: &Rvalue, target: Ty) {
        match *value {
            Rvalue::Use(operand) => self.operand_into(operand, target),
            Rvalue::Repeat(operand, _) => {
                self.operand_into(operand, target.element().unwrap_or(target))
            }
            Rvalue::Ref(kind, place) => {
                let region = self.constraints.new_region();
                self.borrows.push((point, region));
                let is_mutable = matches!(kind, BorrowKind::Mut { .. });
                let mutability = if is_mutable { Mutability::Mut } else { Mutability::Not };
                let reference = Ty::new(TyKind::Ref(region, mutability, self.pointee_ty(place)));
                self.constraints.flows_into(reference, target);
                self.reborrow(place, region);
            }
            Rvalue::RawPtr(mutability, place) => {
                let pointer = self.pointee_ty(place).raw_pointer(mutability);
                self.constraints.flows_into(pointer, target);
            }
            Rvalue::Cast(CastKind::Coercion(coercion), operand, to) => {
                self.coercion(coercion, operand, to, target)
            }
            Rvalue::Aggregate(kind, ref fields) => self.aggregate(kind, fields, target),
            Rvalue::Cast(..) | Rvalue::Binary(..) | Rvalue::Unary(..) => {}
            Rvalue::Len(_) | Rvalue::Discriminant(_) => {}
        }
    }

    /// A new pointer to a `dyn Trait + 'long` may see it as a `dyn Trait + 'short`, even through
    /// `&mut`: nobody can write a whole object through it.
    fn pointee_ty(&mut self, place: Place) -> Ty {
        let ty = self.place_ty(place);
        let TyKind::Dyn(bounds, long) = ty.kind() else { return ty };
        let short = self.constraints.new_region();
        self.constraints.add(long, short);
        Ty::new(TyKind::Dyn(bounds, short))
    }

    /// `&'new *r` is good only while `r` is. But a shared reference could have been copied out, so
    /// whatever leads to one does not matter.
    fn reborrow(&mut self, place: Place, new: Region) {
        self.constraints.because(Category::Internal);
        for (pointer, _) in place.steps().rev().filter(|(_, step)| *step == Projection::Deref) {
            match self.place_ty(pointer).kind() {
                TyKind::Ref(region, Mutability::Mut, _) => self.constraints.add(region, new),
                TyKind::Ref(region, Mutability::Not, _) => {
                    return self.constraints.add(region, new);
                }
                TyKind::RawPtr(..) => return,
                _ => {}
            }
        }
    }

    fn coercion(&mut self, coercion: PointerCoercion, operand: Operand, to: Ty, target: Ty) {
        let (from, cx) = (self.operand_ty(operand), self.constraints.cx);
        let constraints = &mut self.constraints;
        if coercion == PointerCoercion::Unsize {
            let to = constraints.renumber(to);
            constraints.flows_into(to, target);
            let goal = TraitRef::new(cx.lang_item(hir::LangItem::CoerceUnsized), [from, to]);
            return constraints.because(Category::Cast).prove([goal.into()]);
        }
        let from = cx.bound_sig(from).map_or(from, |sig| Ty::new(TyKind::FnPtr(sig)));
        let from = constraints.normalize(from);
        constraints.flows_into(from, target);
    }

    fn aggregate(&mut self, kind: AggregateKind, fields: &[Operand], mut target: Ty) {
        let (mut variant, mut first_field) = (None, 0);
        match (kind, target.kind()) {
            (AggregateKind::Array(_), TyKind::Array(element, _)) => {
                return fields.iter().for_each(|&field| self.operand_into(field, element));
            }
            (AggregateKind::Closure(def, args), _) => target = self.closure(def, args, target),
            (AggregateKind::Adt(_, _, index), _) => variant = Some(index),
            (AggregateKind::Union(_, _, index), _) => first_field = index,
            _ => {}
        }
        for (index, &field) in (first_field..).zip(fields) {
            let erased = Projection::Field(index, field.ty(&self.body.locals));
            let field_ty = self.project(PlaceTy { ty: target, variant }, erased).ty;
            self.operand_into(field, field_ty);
        }
        if let TyKind::Adt(def, args) = target.kind() {
            self.constraints.prove_bounds(def, args);
        }
    }

    /// The closure's body has been checked on its own. What it could not prove is ours to prove.
    fn closure(&mut self, def: DefId, args: GenericArgs, target: Ty) -> Ty {
        let closure = self.constraints.renumber(Ty::new(TyKind::Closure(def, args)));
        self.constraints.flows_into(closure, target);
        let (regions, cause) = (closure.free_regions(), self.constraints.cause);
        let ours = |region, _| {
            if let Region::Var(index) = region { regions[index as usize] } else { region }
        };
        for &(longer, shorter, origin) in &self.constraints.cx.borrowck(def).requirements {
            self.constraints.cause = Cause { origin, category: Category::Assignment };
            self.constraints.require_outlives(longer.map_free_regions(ours), ours(shorter, 0));
        }
        self.constraints.cause = cause;
        closure
    }

    fn terminator(&mut self, terminator: &TerminatorKind) {
        let &TerminatorKind::Call { callee, ref args, destination, .. } = terminator else {
            return;
        };
        // A panic blames a method's name, and an error the whole call.
        let origin = self.constraints.cause.origin.node.into();
        self.constraints.cause = Cause { origin, category: Category::Argument };
        let callee = self.operand_ty(callee);
        let Some(sig) = self.constraints.cx.bound_sig(callee) else { return };
        let sig = self.constraints.infer.instantiate(sig, RegionKind::Inferred);
        let sig = self.constraints.normalize(sig);
        for (&arg, input) in args.iter().zip(sig.inputs) {
            self.operand_into(arg, input);
        }
        // The callee assumes that its types exist, so the caller must show it.
        self.constraints.because(Category::Internal);
        sig.inputs
            .iter()
            .chain([sig.output])
            .for_each(|ty| self.constraints.require_well_formed(ty));
        let (target, category) = (self.place_ty(destination), self.category_of_write(destination));
        self.constraints.because(category).flows_into(sig.output, target);
    }

    fn operand_into(&mut self, operand: Operand, target: Ty) {
        let ty = self.operand_ty(operand);
        self.constraints.flows_into(ty, target);
    }

    fn operand_ty(&mut self, operand: Operand) -> Ty {
        let Constant { ty, kind } = match operand {
            Operand::Copy(place) => return self.copied_ty(place),
            Operand::Move(place) => return self.place_ty(place),
            Operand::Constant(constant) => constant,
        };
        let cx = self.constraints.cx;
        match (kind, ty.kind()) {
            (ConstantKind::Static(def), _) => {
                let declared = self.constraints.normalize(cx.type_of(def));
                match ty.kind() {
                    TyKind::RawPtr(mutability, _) => declared.raw_pointer(mutability),
                    _ => Ty::new(TyKind::Ref(Region::Static, Mutability::Not, declared)),
                }
            }
            (ConstantKind::Unevaluated(ConstId { def, args, promoted: None }), _)
                if cx.owner_of(def) == def =>
            {
                let args = self.constraints.renumber(args);
                self.constraints.prove_bounds(def, args);
                self.constraints.normalize(cx.type_of(def).substitute(args))
            }
            (_, TyKind::FnDef(..)) => {
                let written = self.annotation(self.constraints.cause.origin, ty);
                let function = written.unwrap_or_else(|| self.constraints.renumber(ty));
                if let TyKind::FnDef(def, args) = function.kind() {
                    self.constraints.prove_bounds(def, args);
                }
                function
            }
            _ => self.constraints.renumber(ty),
        }
    }

    /// There may be an `impl Copy for Name<'static>`, and none for other lifetimes.
    fn copied_ty(&mut self, place: Place) -> Ty {
        let ty = self.place_ty(place);
        if matches!(
            ty.kind(),
            TyKind::Adt(..) | TyKind::Tuple(_) | TyKind::Array(..) | TyKind::Closure(..)
        ) {
            let copy = self.constraints.cx.lang_item(hir::LangItem::Copy);
            self.constraints.prove([TraitRef::new(copy, [ty]).into()]);
        }
        ty
    }

    fn place_ty(&mut self, place: Place) -> Ty {
        let root = PlaceTy::from(self.locals[place.local]);
        place.projection.iter().fold(root, |base, step| self.project(base, step)).ty
    }

    /// The type that MIR gives a field is erased, so it is worked out again.
    fn project(&mut self, base: PlaceTy, step: Projection) -> PlaceTy {
        let Projection::Field(index, erased) = step else { return base.project(step) };
        let ty = match base.ty.kind() {
            _ if !erased.has_erased_regions() => erased,
            TyKind::Tuple(fields) => fields[index as usize],
            TyKind::Closure(_, args) => ClosureArgs(args).captures()[index as usize],
            TyKind::Adt(def, args) => {
                let adt = self.constraints.cx.adt_def(def);
                let field = adt.variants[base.variant.unwrap_or(0) as usize].fields[index as usize];
                self.constraints.normalize(field.ty.substitute(args))
            }
            _ => erased,
        };
        // Inside a closure, an opaque type of its parent's has been replaced in MIR, but not here.
        if ty.head() == erased.head() { ty.into() } else { erased.into() }
    }
}
