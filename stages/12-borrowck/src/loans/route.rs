//! Tells a path in the graph of constraints as the things that the program does with a borrow.
//!
//! ```text
//! '0: '1    '1: '2    '2: '3    '3: '4    '4: 'a
//! _2        passed to `get`     _5        v         returned
//! ```
//!
//! Most regions belong to the type of a local. So a path goes from local to local, and the
//! constraints between two of them say how the borrow got from the one to the other.

use base::DefId;
use mir::*;
use traits::regions::{Category, Constraint};
use types::*;

use super::{Loan, Loans};
use crate::flow::Point;

/// One thing that happens to a borrow.
#[derive(PartialEq)]
pub enum Hop {
    /// It is stored in the variable of this name.
    Variable(String),
    /// It is an argument of this function, whose signature passes it on.
    Call(DefId, PassedTo),
    Captured,
    /// What holds it is unsized to this `dyn` type.
    Object(Ty),
    Returned,
}

/// Where a signature lets the borrow in one argument go.
#[derive(Clone, Copy, PartialEq)]
pub enum PassedTo {
    Result,
    Argument,
    /// Into the very value that is borrowed, by a parameter of this type: `&'a mut Parser<'a>`.
    Itself(Ty),
    Static,
}

impl Loans<'_> {
    /// The way from a borrow to whatever keeps it alive at `point`.
    pub fn route_at(&self, loan: &Loan, point: Point) -> Vec<Hop> {
        let holder = self.holder_at(loan, point);
        match loan.escapes_to.or(holder.map(|holder| holder.region)) {
            Some(end) => self.route(&loan.reach.path_to(end)),
            None => Vec::new(),
        }
    }

    pub fn route(&self, path: &[Constraint]) -> Vec<Hop> {
        let mut hops = Vec::new();
        let mut from = None;
        // Each leg but the last ends at a region that some local owns.
        for leg in path.split_inclusive(|step| self.liveness.owner_of(step.shorter).is_some()) {
            let end = leg.last().expect("no leg is empty").shorter;
            let to = self.liveness.owner_of(end);
            hops.extend(self.through_call(leg, from, to));
            hops.extend(self.change_of_type(leg, from, to));

            if is_returned(leg) {
                hops.push(Hop::Returned);
            }
            if let Some(name) = to.and_then(|local| self.subject.names.name(local.into())) {
                hops.push(Hop::Variable(name));
            }
            from = to;
        }
        hops.dedup();
        hops
    }

    /// `to` is `None` if the leg ends at a free region.
    fn through_call(
        &self,
        leg: &[Constraint],
        from: Option<Local>,
        to: Option<Local>,
    ) -> Option<Hop> {
        let passing = leg.iter().find(|step| step.cause.category == Category::Argument)?;
        let call = self.call_with_argument(passing.cause.origin.node, from?)?;

        let passed_to = match to {
            Some(to) if to == call.destination => PassedTo::Result,
            Some(to) if Some(to) == from => PassedTo::Itself(call.parameter_tied_to_itself()?),
            Some(to) if call.arguments.contains(&Some(to)) => PassedTo::Argument,
            Some(_) => return None,
            None if call.destination == RETURN_PLACE && is_returned(leg) => PassedTo::Result,
            None if leg.last()?.shorter == Region::Static => PassedTo::Static,
            None => return None,
        };
        Some(Hop::Call(call.function, passed_to))
    }

    /// The call at `node` that is given `argument`. One node may have several, such as a `deref`.
    fn call_with_argument(&self, node: base::HirId, argument: Local) -> Option<Call> {
        let body = self.subject.body;
        body.blocks.iter().find_map(|block| {
            let Terminator {
                kind: TerminatorKind::Call { callee, args, destination, .. },
                origin,
                ..
            } = &block.terminator
            else {
                return None;
            };
            let TyKind::FnDef(function, _) = callee.ty(&body.locals).kind() else { return None };
            if origin.node != node {
                return None;
            }

            let arguments: Vec<_> = args.iter().map(|arg| Some(arg.place()?.local)).collect();
            let position = arguments.iter().position(|&local| local == Some(argument))?;
            let parameter = self.subject.cx.fn_sig(function).inputs.get(position).copied();
            Some(Call { function, arguments, parameter, destination: destination.local })
        })
    }

    /// Whether the borrow becomes a part of a closure or of a `dyn` on this leg.
    fn change_of_type(
        &self,
        leg: &[Constraint],
        from: Option<Local>,
        to: Option<Local>,
    ) -> Option<Hop> {
        let ty = |local: Local| self.subject.body.locals[local].ty;
        let to = to.or(is_returned(leg).then_some(RETURN_PLACE))?;
        let is_closure = |local| matches!(ty(local).kind(), TyKind::Closure(..));
        let is_from_call = leg.iter().any(|step| step.cause.category == Category::Argument);
        if is_closure(to) && !is_from_call && from.is_none_or(|from| !holds_closure(ty(from))) {
            return Some(Hop::Captured);
        }

        let is_cast = leg.iter().any(|step| step.cause.category == Category::Cast);
        let object = object_in(ty(to))?;
        (is_cast && from.is_some_and(|from| object_in(ty(from)).is_none()))
            .then_some(Hop::Object(object))
    }
}

struct Call {
    function: DefId,
    /// `None` for a constant.
    arguments: Vec<Option<Local>>,
    /// The declared type of the parameter that the borrow is passed for.
    parameter: Option<Ty>,
    destination: Local,
}

impl Call {
    /// The parameter, if it is a reference whose lifetime is also in what it points to.
    fn parameter_tied_to_itself(&self) -> Option<Ty> {
        let TyKind::Ref(region, _, pointee) = self.parameter?.kind() else { return None };
        self.parameter.filter(|_| pointee.free_regions().contains(&region))
    }
}

fn is_returned(leg: &[Constraint]) -> bool {
    leg.iter().any(|step| step.cause.category == Category::Return)
}

fn holds_closure(ty: Ty) -> bool {
    ty.any_part(|part| matches!(part.kind(), TyKind::Closure(..)))
}

fn object_in(ty: Ty) -> Option<Ty> {
    let mut object = None;
    ty.walk(|part| {
        if let TyKind::Dyn(..) = part.kind() {
            object.get_or_insert(part);
        }
    });
    object
}
