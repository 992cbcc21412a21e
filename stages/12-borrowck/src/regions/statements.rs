//! Checks the types of each statement once more, this time with lifetimes.

use std::sync::Arc;

use hir::HirQueries;
use index_vec::IndexVec;
use mir::*;
use query::Cx;
use traits::RegionKind;
use traits::regions::{Category, Constraints, Rule};
use types::*;

/// One pass over one body.
pub(super) struct Walk<'a, 'cx> {
    pub cx: &'cx Cx,
    pub constraints: &'a mut Constraints<'cx>,
    pub body: &'a Body,
    pub results: &'a TypeckResults,
    /// The type of each local, with variables for its lifetimes.
    pub locals: IndexVec<Local, Ty>,
    pub borrows: Vec<(Location, Region)>,
}

impl<'a, 'cx> Walk<'a, 'cx> {
    pub fn new(
        constraints: &'a mut Constraints<'cx>,
        body: &'a Body,
        results: &'a TypeckResults,
        sig: FnSig,
    ) -> Self {
        // The result and the arguments come first, and their lifetimes are the signature's.
        let mut locals: IndexVec<Local, Ty> = [sig.output].into_iter().chain(sig.inputs).collect();
        locals.extend(body.locals.iter().skip(locals.len()).map(|it| constraints.renumber(it.ty)));
        let cx = constraints.cx;
        Walk { cx, constraints, body, results, locals, borrows: Vec::new() }
    }

    pub fn everything(&mut self) {
        for local in self.body.locals.indices() {
            self.declaration(local);
        }
        for (block, data) in self.body.blocks.iter_enumerated() {
            for (index, statement) in data.statements.iter().enumerate() {
                self.constraints.at(statement.origin).because(Category::Internal);
                self.statement(Location { block, index }, &statement.kind);
            }
            self.terminator(&data.terminator);
        }
    }

    fn statement(&mut self, at: Location, statement: &StatementKind) {
        match *statement {
            StatementKind::Assign(place, ref value) => self.assignment(at, place, value),
            StatementKind::AscribeUserType(place, variance) => self.ascription(place, variance),
            StatementKind::StorageLive(_) | StatementKind::StorageDead(_) => {}
            StatementKind::PlaceMention(_) | StatementKind::Nop => {}
        }
    }

    fn assignment(&mut self, at: Location, place: Place, value: &Rvalue) {
        let target = self.place_ty(place);
        if let Some(parameter) = self.parameter_unpacked_by(place, value) {
            let given = self.place_ty(parameter);
            self.constraints.relate(given, target, Variance::Invariant);
            return;
        }
        let category = self.category_of_write(place);
        self.constraints.because(category);
        self.value_into(at, value, target);
    }

    /// A closure's parameters are taken out of one tuple, by assignments that nobody wrote.
    fn parameter_unpacked_by(&self, place: Place, value: &Rvalue) -> Option<Place> {
        let Rvalue::Use(Operand::Move(source)) = *value else { return None };
        let is_from_tuple = self.body.tuple_of_arguments()? == source.steps().next_back()?.0;
        (is_from_tuple && place.as_local().is_some()).then_some(source)
    }

    fn category_of_write(&self, place: Place) -> Category {
        match place.as_local() {
            Some(RETURN_PLACE) if self.is_result_written() => Category::Return,
            Some(local) if self.body.locals[local].name.is_none() => Category::Internal,
            Some(_) | None => Category::Assignment,
        }
    }

    /// Nobody wrote that a promoted constant is returned, nor the future of an `async fn`.
    fn is_result_written(&self) -> bool {
        let is_async = |item: Arc<hir::Item>| item.as_fn().is_some_and(|it| it.is_async);
        self.body.kind != BodyKind::Promoted
            && !self.cx.owned_item(self.body.def).is_some_and(is_async)
    }

    fn value_into(&mut self, at: Location, value: &Rvalue, target: Ty) {
        match *value {
            Rvalue::Use(operand) => {
                let ty = self.named_operand_ty(operand);
                self.require_function_exists(ty);
                self.constraints.flows_into(ty, target);
            }
            Rvalue::Repeat(operand, length) => self.repeat(operand, length, target),
            Rvalue::Ref(kind, place) => self.borrow(at, kind, place, target),
            Rvalue::RawPtr(mutability, place) => {
                let pointer = self.place_ty(place).raw_pointer(mutability);
                self.constraints.flows_into(pointer, target);
            }
            Rvalue::Cast(kind, operand, erased) => self.cast(kind, operand, erased, target),
            Rvalue::Aggregate(kind, ref fields) => self.aggregate(kind, fields, target),
            // The result holds no reference, but a constant among the operands may have bounds.
            Rvalue::Binary(_, left, right) => self.use_operands(&[left, right]),
            Rvalue::Unary(_, operand) => self.use_operands(&[operand]),
            Rvalue::Len(_) | Rvalue::Discriminant(_) => {}
        }
    }

    fn use_operands(&mut self, operands: &[Operand]) {
        for &operand in operands {
            self.operand_ty(operand);
        }
    }

    /// A constant is evaluated afresh for each element. Anything else is copied.
    fn repeat(&mut self, operand: Operand, length: Const, target: Ty) {
        let element = match operand.place() {
            Some(place) => self.place_ty(place),
            None => self.operand_ty(operand),
        };
        let is_copied = operand.place().is_some_and(|place| !self.holds_a_constant(place.local));
        if is_copied && length.as_usize().is_none_or(|length| length > 1) {
            self.require_copy(element);
        }
        self.constraints.flows_into(Ty::new(TyKind::Array(element, length)), target);
    }

    /// A constant with lifetimes in its path is first put in a temporary.
    fn holds_a_constant(&self, temporary: Local) -> bool {
        let origin = self.body.locals[temporary].origin;
        let named = self.results.resolutions.get(origin.node);
        let item = named.and_then(|&(def, _)| self.cx.owned_item(def));
        item.is_some_and(|item| matches!(item.kind, hir::ItemKind::Const(_)))
    }

    fn borrow(&mut self, at: Location, kind: BorrowKind, place: Place, target: Ty) {
        let region = self.constraints.new_region();
        self.borrows.push((at, region));

        let is_mutable = matches!(kind, BorrowKind::Mut { .. });
        let mutability = if is_mutable { Mutability::Mut } else { Mutability::Not };
        let reference = Ty::new(TyKind::Ref(region, mutability, self.place_ty(place)));
        self.constraints.flows_into(reference, target);
        self.reborrow(place, region);
    }

    /// `&'new *r` is good only while `r` is. But a shared reference could have been copied out, so
    /// whatever leads to one does not matter.
    fn reborrow(&mut self, place: Place, new: Region) {
        self.constraints.because(Category::Internal);
        for (pointer, _) in place.steps().rev().filter(|(_, step)| *step == Projection::Deref) {
            let ty = self.place_ty(pointer);
            let kind = self.in_shape_of(ty, pointer.ty(&self.body.locals)).kind();
            if let TyKind::Ref(region, ..) = kind {
                self.constraints.add(region, new, Rule::Relation);
            }
            if let TyKind::Ref(_, Mutability::Not, _) | TyKind::RawPtr(..) = kind {
                return;
            }
        }
    }

    fn aggregate(&mut self, kind: AggregateKind, fields: &[Operand], target: Ty) {
        let (built, first_field) = match kind {
            AggregateKind::Tuple => {
                let fields: Vec<Ty> = fields.iter().map(|&field| self.operand_ty(field)).collect();
                self.constraints.flows_into(Ty::tuple(fields), target);
                return;
            }
            AggregateKind::Array(element) => {
                self.array(element, fields, target);
                return;
            }
            AggregateKind::Closure(def, args) => (self.closure(def, TyKind::Closure(def, args)), 0),
            AggregateKind::Coroutine(def, args) => {
                (self.closure(def, TyKind::Coroutine(def, args)), 0)
            }
            AggregateKind::Adt(def, args, variant) => (self.adt(def, args, variant), 0),
            AggregateKind::Union(def, args, field) => (self.adt(def, args, 0), field),
        };

        // The value's type has lifetimes of its own. Each operand must fit its field in that type.
        self.constraints.flows_into(built.ty, target);
        let whole = self.constraints.cause.origin;
        for (index, &field) in (first_field..).zip(fields) {
            if matches!(kind, AggregateKind::Adt(..)) {
                self.blame_field(field, whole);
            }
            let declared = self.field_ty(built, index, field.ty(&self.body.locals));
            self.operand_into(field, declared);
        }
    }

    /// The type of a closure or a future that is being built.
    fn closure(&mut self, def: base::DefId, erased: TyKind) -> PlaceTy {
        let closure = self.constraints.renumber(Ty::new(erased));
        self.take_over_requirements(def, closure);
        closure.into()
    }

    /// A temporary knows where the field's value is written. Of a variable, only the `whole` does.
    fn blame_field(&mut self, value: Operand, whole: base::Origin) {
        let local = value.place().and_then(Place::as_local).map(|local| &self.body.locals[local]);
        let temporary = local.filter(|local| local.name.is_none());
        let origin = temporary.map_or(whole, |temporary| temporary.origin);
        self.constraints.at(origin).because(Category::Field);
    }

    fn array(&mut self, element: Ty, elements: &[Operand], target: Ty) {
        let erased = Ty::new(TyKind::Array(element, Const::usize(elements.len() as u64)));
        let array = self.in_shape_of(target, erased);
        for &operand in elements {
            self.operand_into(operand, array.element().expect("it is an array"));
        }
    }

    /// The type of a struct or an enum that is being built. Its destructor will assume its bounds.
    fn adt(&mut self, def: base::DefId, erased: GenericArgs, variant: u32) -> PlaceTy {
        let named = self.cx.adt_def(def).variants[variant as usize].def;
        let args = self.args_of_path(named, erased);
        if !args.is_empty() {
            self.constraints.prove_bounds(def, args);
            self.constraints.prove(self.cx.outlives_of(def).substitute(args));
        }
        PlaceTy { ty: Ty::new(TyKind::Adt(def, args)), variant: Some(variant) }
    }

    fn terminator(&mut self, terminator: &Terminator) {
        // A panic blames a method's name, and an error the whole call.
        self.constraints.at(terminator.origin.node).because(Category::Argument);
        match terminator.kind {
            TerminatorKind::Call { callee, ref args, destination, .. } => {
                self.call(callee, args, destination);
            }
            TerminatorKind::SwitchInt { value, .. } => self.use_operands(&[value]),
            TerminatorKind::Assert { .. } | TerminatorKind::Drop { .. } => {}
            TerminatorKind::Goto { .. } | TerminatorKind::Return => {}
            TerminatorKind::UnwindResume | TerminatorKind::Unreachable => {}
            TerminatorKind::Yield { .. } | TerminatorKind::CoroutineDrop => {}
        }
    }

    fn call(&mut self, callee: Operand, args: &[Operand], destination: Place) {
        let callee_ty = self.named_operand_ty(callee);
        let callee_ty = self.in_shape_of(callee_ty, callee.ty(&self.body.locals));
        let sig = self.cx.bound_sig(callee_ty).expect("what is called is a function");
        let written = self.constraints.infer.instantiate(sig, RegionKind::Inferred);
        let sig = self.constraints.normalize(written);

        let (declared, variadic) = args.split_at(sig.inputs.len());
        for (&arg, input) in declared.iter().zip(sig.inputs) {
            self.operand_into(arg, input);
        }
        self.use_operands(variadic);

        // The callee assumes that its types exist, so the caller must show it.
        self.constraints.because(Category::Internal);
        for ty in written.types() {
            self.require_both_well_formed(ty);
        }
        let target = self.place_ty(destination);
        let category = self.category_of_write(destination);
        self.constraints.because(category).flows_into(sig.output, target);
    }

    fn operand_into(&mut self, operand: Operand, target: Ty) {
        let ty = self.operand_ty(operand);
        self.constraints.flows_into(ty, target);
    }
}
