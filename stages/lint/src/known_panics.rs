//! `arithmetic_overflow` and `unconditional_panic`: a check that is sure to fail.
//!
//! ```text
//! let row = [1, 2, 3];        _3 = Lt(5, Len(row))          known to be false
//! row[5]                      assert(_3, "index out of bounds")
//! ```
//!
//! This walks the MIR once, remembering the known values of locals and of their parts. One that
//! is written in several places is forgotten at the end of each block. This is no optimisation, and
//! is the same at every level, so that `-O` never changes what compiles.

use std::rc::Rc;

use base::{DefId, Diagnostic, HashMap, HashSet};
use hir::HirLookups;
use mir::dataflow::borrowed_locals;
use mir::*;
use query::Cx;
use types::{ConstQueries, Foldable, SignatureQueries, ThirQueries, Ty, TyKind, ValueTree};

use crate::warnings::mistakes;

pub(crate) fn check(cx: &Cx, owner: DefId) -> Vec<Diagnostic> {
    let mut lints = Vec::new();
    // A free constant that panics is an error already, when it is evaluated.
    let is_evaluated = cx.item(owner).as_fn().is_none() && cx.container_of(owner).is_none();
    for &def in cx.thir_body(owner).bodies.keys() {
        if is_evaluated && def == owner {
            continue;
        }
        let body = cx.built_mir(def);
        let is_check =
            |block: &BasicBlockData| matches!(block.terminator.kind, TerminatorKind::Assert { .. });
        if body.blocks.iter().any(is_check) {
            let mut walk = Walk {
                cx,
                body: &body,
                trust: trust_in_locals(&body),
                known: HashMap::default(),
                changing: Vec::new(),
                lints: &mut lints,
            };
            walk.run();
        }
    }
    lints
}

/// For how long what is known of a local stays true.
#[derive(Clone, Copy, PartialEq)]
enum Trust {
    /// It is written in one place.
    Always,
    WithinBlock,
    /// It is borrowed, so any write through a pointer may change it.
    Never,
}

fn trust_in_locals(body: &Body) -> Vec<Trust> {
    let borrowed = borrowed_locals(body);
    // An argument has been written once already, by the caller.
    let mut writes: Vec<usize> =
        body.locals.indices().map(|local| body.is_in_signature(local).into()).collect();
    body.visit_places(|place, access| {
        writes[place.local.index()] += usize::from(access.is_write())
    });

    let trust = |(local, &count): (usize, &usize)| match count {
        _ if borrowed.contains(local) => Trust::Never,
        1 => Trust::Always,
        _ => Trust::WithinBlock,
    };
    writes.iter().enumerate().map(trust).collect()
}

#[derive(Clone)]
enum Known {
    Bits(u128),
    /// The fields of a tuple or a struct, or the elements of an array. Copies share them.
    Parts(Rc<[Option<Known>]>),
}

struct Walk<'a> {
    cx: &'a Cx,
    body: &'a Body,
    trust: Vec<Trust>,
    known: HashMap<Local, Known>,
    /// The locals to forget at the end of this block.
    changing: Vec<Local>,
    lints: &'a mut Vec<Diagnostic>,
}

impl Walk<'_> {
    /// Visits each block after those that lead to it, but for loops, and skips what cannot be reached.
    fn run(&mut self) {
        let mut reached = HashSet::from_iter([START_BLOCK]);
        for block in self.body.reverse_postorder() {
            if !reached.contains(&block) {
                continue;
            }
            let BasicBlockData { statements, terminator, .. } = &self.body.blocks[block];
            for (place, value) in statements.iter().filter_map(Statement::as_assignment) {
                self.assign(place, value);
            }
            reached.extend(self.follow(terminator));
            for local in self.changing.drain(..) {
                self.known.remove(&local);
            }
        }
    }

    fn assign(&mut self, place: Place, value: &Rvalue) {
        let trust = self.trust[place.local.index()];
        match self.value(value, place.ty(&self.body.locals)) {
            Some(known) if place.projection.is_empty() && trust != Trust::Never => {
                self.known.insert(place.local, known);
                if trust == Trust::WithinBlock {
                    self.changing.push(place.local);
                }
            }
            Some(_) | None => {
                self.known.remove(&place.local);
            }
        }
    }

    /// The blocks that may run next. Reports a check that is known to fail.
    fn follow(&mut self, terminator: &Terminator) -> Vec<BasicBlock> {
        // What is under `if false` cannot panic.
        if let TerminatorKind::SwitchInt { value, ref cases, otherwise } = terminator.kind
            && let Some(bits) = self.operand(value)
        {
            return vec![switch_target(cases, otherwise, bits)];
        }

        if let TerminatorKind::Assert { condition, expected, check, .. } = terminator.kind
            && self.operand(condition) == Some((!expected).into())
        {
            let at = terminator.origin.node;
            if check.is_optional() {
                self.lints.push(mistakes::overflow(at, check.message()));
            } else {
                self.lints.push(mistakes::certain_panic(at, check.message()));
            }
        }
        terminator.kind.successors().to_vec()
    }

    /// What is known of a value of type `result`.
    fn value(&self, value: &Rvalue, result: Ty) -> Option<Known> {
        let ty = |operand: Operand| operand.ty(&self.body.locals);
        let bits = match *value {
            Rvalue::Use(operand) => return self.whole(operand),
            Rvalue::Aggregate(kind, ref parts) if self.has_plain_parts(kind) => {
                return Some(Known::Parts(parts.iter().map(|&part| self.whole(part)).collect()));
            }
            Rvalue::Binary(op, left, right) => {
                let (bits, wrapped) =
                    arithmetic::binary(op, ty(left), self.operand(left)?, self.operand(right)?)?;
                // A checked operation gives a pair: the result, and whether it wrapped.
                if let TyKind::Tuple(_) = result.kind() {
                    let pair = [bits, wrapped.into()].map(|bits| Some(Known::Bits(bits)));
                    return Some(Known::Parts(pair.into()));
                }
                bits
            }
            Rvalue::Unary(op, operand) => {
                arithmetic::unary(op, ty(operand), self.operand(operand)?)
            }
            Rvalue::Cast(CastKind::IntToInt, operand, to) => {
                arithmetic::cast(ty(operand), to, self.operand(operand)?)
            }
            Rvalue::Len(place) => {
                let TyKind::Array(_, length) = place.ty(&self.body.locals).kind() else {
                    return None;
                };
                length.as_usize()?.into()
            }
            Rvalue::Repeat(..)
            | Rvalue::Ref(..)
            | Rvalue::RawPtr(..)
            | Rvalue::Cast(..)
            | Rvalue::Discriminant(_)
            | Rvalue::Aggregate(..) => return None,
        };
        Some(Known::Bits(bits))
    }

    fn has_plain_parts(&self, kind: AggregateKind) -> bool {
        match kind {
            AggregateKind::Tuple | AggregateKind::Array(_) => true,
            AggregateKind::Adt(def, ..) => !self.cx.adt_def(def).is_enum(),
            AggregateKind::Union(..)
            | AggregateKind::Closure(..)
            | AggregateKind::Coroutine(..) => false,
        }
    }

    /// What is known of an operand, which may have parts.
    fn whole(&self, operand: Operand) -> Option<Known> {
        match operand.place() {
            Some(place) => self.place(place).cloned(),
            None => self.operand(operand).map(Known::Bits),
        }
    }

    fn place(&self, place: Place) -> Option<&Known> {
        let mut known = self.known.get(&place.local)?;
        for step in place.projection {
            let position = match step {
                Projection::Field(index, _) => index.into(),
                Projection::Index(index) => self.operand(Operand::Copy(index.into()))?,
                Projection::Deref
                | Projection::ConstantIndex { .. }
                | Projection::Subslice { .. }
                | Projection::Downcast(..) => return None,
            };
            let Known::Parts(parts) = known else { return None };
            known = parts.get(usize::try_from(position).ok()?)?.as_ref()?;
        }
        Some(known)
    }

    /// The bits of an operand that is a number, a `bool` or a `char`.
    fn operand(&self, operand: Operand) -> Option<u128> {
        match operand {
            Operand::Copy(place) | Operand::Move(place) => match *self.place(place)? {
                Known::Bits(bits) => Some(bits),
                Known::Parts(_) => None,
            },
            Operand::Constant(Constant { kind: ConstantKind::Scalar(bits), .. }) => Some(bits),
            Operand::Constant(Constant { kind: ConstantKind::Unevaluated(id), ty })
                if ty.is_scalar()
                    && ty.pointee().is_none()
                    && !matches!(ty.kind(), TyKind::FnPtr(_))
                    && !id.args.has_params() =>
            {
                let ValueTree::Leaf(bits) = *self.cx.eval_to_tree(id)? else { return None };
                Some(bits)
            }
            Operand::Constant(_) => None,
        }
    }
}
