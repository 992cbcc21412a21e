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

pub(crate) fn check(cx: &Cx, owner: DefId) -> Vec<Diagnostic> {
    let mut lints = Vec::new();
    // A free constant that panics is an error already, when it is evaluated.
    let is_evaluated = cx.item(owner).as_fn().is_none() && cx.container_of(owner).is_none();
    for &def in cx.thir_body(owner).bodies.keys() {
        if is_evaluated && def == owner {
            continue;
        }
        let body = cx.built_mir(def);
        if body.blocks.iter().any(|it| matches!(it.terminator.kind, TerminatorKind::Assert { .. }))
        {
            let (trust, known) = (trust_in_locals(&body), HashMap::default());
            Walk { cx, body: &body, trust, known, changing: Vec::new(), lints: &mut lints }.run();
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
    let mut writes: Vec<usize> =
        body.locals.indices().map(|it| body.is_in_signature(it).into()).collect();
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
            _ => _ = self.known.remove(&place.local),
        }
    }

    /// The blocks that may run next.
    fn follow(&mut self, terminator: &Terminator) -> Vec<BasicBlock> {
        match terminator.kind {
            TerminatorKind::SwitchInt { value, ref cases, otherwise }
                if let Some(bits) = self.operand(value) =>
            {
                return vec![switch_target(cases, otherwise, bits)];
            }
            TerminatorKind::Assert { condition, expected, check, .. }
                if self.operand(condition) == Some((!expected).into()) =>
            {
                let name =
                    if check.is_optional() { "arithmetic_overflow" } else { "unconditional_panic" };
                let lint = Diagnostic::lint(name, terminator.origin.node, "this will always panic");
                self.lints.push(lint.here(check.message()));
            }
            _ => {}
        }
        terminator.kind.successors().to_vec()
    }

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
            Rvalue::Len(place) => match place.ty(&self.body.locals).kind() {
                TyKind::Array(_, length) => length.as_usize()?.into(),
                _ => return None,
            },
            _ => return None,
        };
        Some(Known::Bits(bits))
    }

    fn has_plain_parts(&self, kind: AggregateKind) -> bool {
        match kind {
            AggregateKind::Tuple | AggregateKind::Array(_) => true,
            AggregateKind::Adt(def, ..) => !self.cx.adt_def(def).is_enum(),
            AggregateKind::Union(..) | AggregateKind::Closure(..) => false,
        }
    }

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
                _ => return None,
            };
            let Known::Parts(parts) = known else { return None };
            known = parts.get(usize::try_from(position).ok()?)?.as_ref()?;
        }
        Some(known)
    }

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
