//! Works out at compile time the values that are the same in every run.
//!
//! ```text
//! width = 6                             width = 6
//! _2 = Mul(width, 7)            =>      _2 = 42
//! _0 = Add(_2, n)                       _0 = Add(42, n)
//! ```
//!
//! Putting a known value in place of a local is *propagation*, and doing an operation on known
//! values is *folding*. Each feeds the other. A forward dataflow analysis tracks the numbers in
//! locals and in their fields, and the variants of enums. A local that is ever borrowed could change
//! through a pointer, so nothing is known about it.
//!
//! An overflow check is folded like any other arithmetic, so a program that must panic still does.
//!
//! rustc has dropped this pass for `GVN`, which also finds repeated computations, and
//! `DataflowConstProp`.

use mir::dataflow::{Analysis, BitSet, borrowed_locals, solve_forward};
use mir::*;
use types::{ConstQueries, Foldable, SignatureQueries, Ty, TyKind, ValueTree};

use crate::journal::Journal;
use crate::known::Known;
use crate::manager::{MirPass, PassContext};

pub struct ConstProp;

impl MirPass for ConstProp {
    fn run(&self, cx: &PassContext, body: &mut Body, journal: &Journal) {
        journal.fold_by_line();
        let values = Values { cx, locals: &body.locals, borrowed: borrowed_locals(body) };
        let solution = solve_forward(&values, body);

        // The solution holds at the start of each block. Walk on from there, and rewrite.
        for ((block, data), known) in body.blocks.iter_mut_enumerated().zip(solution) {
            let Some(mut known) = known else { continue };
            for (index, statement) in data.statements.iter_mut().enumerate() {
                let at = Location { block, index };
                if !values.fold(&known, statement, at, journal) {
                    statement
                        .edit_operands(|operand| values.propagate(&known, operand, at, journal));
                }
                values.statement(&mut known, statement, at);
            }

            let at = Location { block, index: data.statements.len() };
            data.terminator.edit_operands(|operand| values.propagate(&known, operand, at, journal));
        }
    }
}

/// The analysis: for some places, the bits of the number there, or the discriminant of the enum.
struct Values<'a> {
    cx: &'a PassContext<'a>,
    locals: &'a Locals,
    borrowed: BitSet,
}

impl Analysis for Values<'_> {
    type Facts = Known<u128>;

    fn start(&self) -> Known<u128> {
        Known::nothing()
    }

    fn statement(&self, known: &mut Known<u128>, statement: &Statement, _: Location) {
        // The value is worked out from the old facts, which `a = Add(a, 1)` is about to end.
        let learned = match statement.as_assignment() {
            Some((place, value)) if self.is_tracked(place) => self.facts_from(known, place, value),
            _ => Vec::new(),
        };
        if let Some(marked) = statement.marked_local() {
            known.forget(|local, _| local == marked);
        }
        statement.visit_places(|&place, access| forget_changed(known, place, access));
        for (place, bits) in learned {
            known.learn(place, bits);
        }
    }

    fn terminator(&self, known: &mut Known<u128>, terminator: &Terminator, _: Location) {
        terminator.visit_places(|&place, access| forget_changed(known, place, access));
    }
}

fn forget_changed(known: &mut Known<u128>, place: Place, access: Access) {
    if let Some(changed) = place.changed_by(access) {
        known.forget(|local, _| local == changed);
    }
}

fn is_number(ty: Ty) -> bool {
    matches!(ty.kind(), TyKind::Int(_) | TyKind::Float(_) | TyKind::Bool | TyKind::Char)
}

impl Values<'_> {
    /// `a[i]` is not tracked, since it names another place once `i` changes.
    fn is_tracked(&self, place: Place) -> bool {
        let is_field = |step| matches!(step, Projection::Field(..) | Projection::Downcast(..));
        !self.borrowed.contains(place.local.index()) && place.projection.iter().all(is_field)
    }

    /// What is known about `place` and its parts, once it has been given `value`.
    fn facts_from(&self, known: &Known<u128>, place: Place, value: &Rvalue) -> Vec<(Place, u128)> {
        match *value {
            Rvalue::Binary(op, left, right) if op.reports_overflow() => {
                let Some((bits, wrapped)) = self.binary(known, op, left, right) else {
                    return Vec::new();
                };
                let result = place.field(0, left.ty(self.locals));
                let flag = place.field(1, Ty::bool());
                vec![(result, bits), (flag, wrapped.into())]
            }
            Rvalue::Aggregate(kind, ref fields) => self.aggregate(known, place, kind, fields),
            Rvalue::Use(Operand::Copy(source) | Operand::Move(source))
                if source.projection.is_empty() =>
            {
                let of_source = known.facts().filter(|(part, _)| part.local == source.local);
                of_source.map(|(part, bits)| (part.rebased(place), bits)).collect()
            }
            _ => Vec::from_iter(self.number(known, value).map(|bits| (place, bits))),
        }
    }

    fn aggregate(
        &self,
        known: &Known<u128>,
        mut place: Place,
        kind: AggregateKind,
        fields: &[Operand],
    ) -> Vec<(Place, u128)> {
        let mut facts = Vec::new();
        match kind {
            AggregateKind::Array(_) | AggregateKind::Union(..) | AggregateKind::Coroutine(..) => {
                return facts;
            }
            AggregateKind::Tuple | AggregateKind::Closure(..) => {}
            AggregateKind::Adt(def, _, variant) => {
                let adt = self.cx.queries.adt_def(def);
                if adt.is_enum() {
                    facts.push((place, self.cx.queries.discriminants(def)[variant as usize]));
                    let name = adt.variants[variant as usize].def.name();
                    place = place.project(Projection::Downcast(variant, name));
                }
            }
        }

        for (index, &field) in fields.iter().enumerate() {
            if let Some(bits) = self.operand(known, field) {
                facts.push((place.field(index, field.ty(self.locals)), bits));
            }
        }
        facts
    }

    /// The value, if it is one number and that number is known.
    fn number(&self, known: &Known<u128>, value: &Rvalue) -> Option<u128> {
        match *value {
            Rvalue::Use(operand) => self.operand(known, operand),
            Rvalue::Discriminant(place) => known.about(place),
            Rvalue::Unary(op, operand) => {
                let bits = self.operand(known, operand)?;
                Some(arithmetic::unary(op, operand.ty(self.locals), bits))
            }
            Rvalue::Binary(op, left, right) if !op.reports_overflow() => {
                self.binary(known, op, left, right).map(|(bits, _)| bits)
            }
            Rvalue::Cast(_, operand, to) if is_number(to) => {
                let bits = self.operand(known, operand)?;
                Some(arithmetic::cast(operand.ty(self.locals), to, bits))
            }
            Rvalue::Binary(..) | Rvalue::Cast(..) | Rvalue::Len(_) => None,
            Rvalue::Ref(..) | Rvalue::RawPtr(..) | Rvalue::Aggregate(..) | Rvalue::Repeat(..) => {
                None
            }
        }
    }

    fn binary(
        &self,
        known: &Known<u128>,
        op: BinOp,
        left: Operand,
        right: Operand,
    ) -> Option<(u128, bool)> {
        let (left_bits, right_bits) = (self.operand(known, left)?, self.operand(known, right)?);
        arithmetic::binary(op, left.ty(self.locals), left_bits, right_bits)
    }

    fn operand(&self, known: &Known<u128>, operand: Operand) -> Option<u128> {
        let bits = match operand {
            Operand::Copy(place) | Operand::Move(place) => known.about(place),
            Operand::Constant(constant) => self.constant(constant),
        };
        // What is known of an enum is its discriminant, and not its value.
        let bits = bits?;
        is_number(operand.ty(self.locals)).then_some(bits)
    }

    /// A `const` item is evaluated now, unless it depends on a generic parameter.
    fn constant(&self, constant: Constant) -> Option<u128> {
        match constant.kind {
            ConstantKind::Unevaluated(id) if is_number(constant.ty) && !id.args.has_params() => {
                match *self.cx.queries.eval_to_tree(id)? {
                    ValueTree::Leaf(bits) => Some(bits),
                    ValueTree::Branch { .. } => None,
                }
            }
            _ => constant.bits(),
        }
    }

    /// Replaces a whole operation by its result, and says whether it could.
    fn fold(
        &self,
        known: &Known<u128>,
        statement: &mut Statement,
        at: Location,
        journal: &Journal,
    ) -> bool {
        let StatementKind::Assign(place, value) = &mut statement.kind else { return false };
        // `a = 1` has nothing to fold, and `a = b` is left to `propagate`.
        if let Rvalue::Use(operand) = *value {
            self.explain_if_borrowed(*place, operand, at, journal);
            return false;
        }
        let Some(result) = self.result_of(known, *place, value) else { return false };
        journal.applied(at, |names| {
            let operation = names.describe_value(value);
            let result = names.describe_value(&result);
            format!("all that {operation} depends on is known here, so it is {result}")
        });
        *value = result;
        true
    }

    /// The constant, or the pair of them, that an operation puts in `place`.
    fn result_of(&self, known: &Known<u128>, place: Place, value: &Rvalue) -> Option<Rvalue> {
        let constant = |(place, bits): (Place, u128)| Operand::scalar(place.ty(self.locals), bits);
        if let Rvalue::Binary(op, ..) = *value
            && op.reports_overflow()
        {
            let pair: Vec<Operand> =
                self.facts_from(known, place, value).into_iter().map(constant).collect();
            return (!pair.is_empty()).then_some(Rvalue::Aggregate(AggregateKind::Tuple, pair));
        }
        let bits = self.number(known, value)?;
        Some(Rvalue::Use(constant((place, bits))))
    }

    fn explain_if_borrowed(&self, place: Place, value: Operand, at: Location, journal: &Journal) {
        if let Operand::Constant(constant) = value
            && is_number(constant.ty)
            && self.borrowed.contains(place.local.index())
        {
            journal.declined(at, |names| {
                let name = names.describe(place.local);
                let exposed = names.why_address_is_taken(place.local);
                format!("{name} {exposed}, and this pass does not follow pointers")
            });
        }
    }

    /// Puts a constant in the place of an operand whose value is known.
    fn propagate(
        &self,
        known: &Known<u128>,
        operand: &mut Operand,
        at: Location,
        journal: &Journal,
    ) {
        let Some(bits) = self.operand(known, *operand) else { return };
        let constant = Constant { ty: operand.ty(self.locals), kind: ConstantKind::Scalar(bits) };
        if *operand != Operand::Constant(constant) {
            journal.applied(at, |names| {
                let known = names.describe_operand(*operand);
                format!("{known} is always {} here", names.constant(constant))
            });
            *operand = Operand::Constant(constant);
        }
    }
}
