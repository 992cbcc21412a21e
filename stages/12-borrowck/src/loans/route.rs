//! Tells a path in the graph of constraints as the things that the program does with a borrow.
//!
//! ```text
//! '0: '1    '1: '2    '2: '3    '3: '4    '4: 'a
//! _2        passed to `get`     _5        v         returned
//! ```
//!
//! Most regions belong to the type of a local. So a path goes from local to local, and the
//! constraints between two of them say how the borrow got from the one to the other.

use base::{DefId, HirId, Part};
use hir::{HirLookups, LangItem};
use mir::*;
use traits::regions::{Category, Constraint};
use types::*;

use super::{Loan, Loans};
use crate::check::Subject;
use crate::flow::{Call, Point};

/// One thing that happens to a borrow.
#[derive(PartialEq)]
pub enum Hop {
    /// It is stored in the variable of this name.
    Variable(String),
    Call(Passing),
    Captured,
    /// What holds it is unsized to this `dyn` type.
    Object(Ty),
    Returned,
}

/// The borrow is an argument of a function, whose signature passes it on.
#[derive(Clone, Copy, PartialEq)]
pub struct Passing {
    pub function: DefId,
    pub generics: GenericArgs,
    pub position: usize,
    pub to: PassedTo,
}

/// Where a signature lets the borrow in one argument go.
#[derive(Clone, Copy, PartialEq)]
pub enum PassedTo {
    Result,
    Argument,
    /// Into the very value that is borrowed, by a parameter of this type: `&'a mut Parser<'a>`.
    Itself(Ty),
    /// To a free region, such as `'static`.
    Outside(Region),
}

impl Loans<'_> {
    /// The constraints that lead from a borrow to whatever keeps it alive at `point`.
    pub fn path_at(&self, loan: &Loan, point: Point) -> Vec<Constraint> {
        if let Some(path) = self.way_out_on_this_path(loan, point) {
            return path;
        }
        let holder = self.holder_at(loan, point);
        match loan.escapes_to.or(holder.map(|holder| holder.region)) {
            Some(end) => loan.reach.path_to(end),
            None => Vec::new(),
        }
    }

    pub fn route(&self, path: &[Constraint]) -> Vec<Hop> {
        let mut hops = Vec::new();
        let mut from = path.first().and_then(|first| self.liveness.owner_of(first.longer));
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
        let (call, position) = self.call_with_argument(passing.cause.origin.node, from?)?;
        let destination = call.destination.local;

        let to = match to {
            Some(to) if to == destination => PassedTo::Result,
            Some(to) if Some(to) == from => PassedTo::Itself(self.tied_to_itself(&call, position)?),
            Some(to) if call.position_of(to).is_some() => PassedTo::Argument,
            Some(_) => return None,
            None if destination == RETURN_PLACE && is_returned(leg) => PassedTo::Result,
            None => PassedTo::Outside(leg.last()?.shorter),
        };
        if to == PassedTo::Result && self.is_implicit(&call) {
            return None;
        }
        Some(Hop::Call(Passing { function: call.function, generics: call.generics, position, to }))
    }

    /// The call at `node` that is given `argument`. One node may have several, such as a `deref`.
    pub fn call_with_argument(&self, node: HirId, argument: Local) -> Option<(Call<'_>, usize)> {
        let mentions = self.liveness.mentions_of(argument).iter();
        let calls = mentions.filter_map(|&point| self.subject.flow.call(point));
        let mut calls = calls.filter(|call| call.origin.node == node);
        calls.find_map(|call| call.position_of(argument).map(|position| (call, position)))
    }

    /// The calls in a `for`, a `?` or a coercion are not steps that the programmer took.
    pub(super) fn is_implicit(&self, call: &Call) -> bool {
        let Subject { cx, names, .. } = self.subject;
        let is_of = |item| call.function.parent().is_some_and(|it| cx.is_lang_item(it, item));
        let is_deref = is_of(LangItem::Deref) || is_of(LangItem::DerefMut);
        names.is_desugared(call.origin.node) || (is_deref && call.origin.part != Part::Name)
    }

    /// The parameter's type, if it is a reference whose lifetime is also in what it points to.
    fn tied_to_itself(&self, call: &Call, position: usize) -> Option<Ty> {
        let parameter = *self.subject.cx.fn_sig(call.function).inputs.get(position)?;
        let TyKind::Ref(region, _, pointee) = parameter.kind() else { return None };
        pointee.free_regions().contains(&region).then_some(parameter)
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

fn is_returned(leg: &[Constraint]) -> bool {
    leg.iter().any(|step| step.cause.category == Category::Return)
}

fn holds_closure(ty: Ty) -> bool {
    ty.any_part(|part| matches!(part.kind(), TyKind::Closure(..)))
}

pub fn object_in(ty: Ty) -> Option<Ty> {
    let mut object = None;
    ty.walk(|part| {
        if let TyKind::Dyn(..) = part.kind() {
            object.get_or_insert(part);
        }
    });
    object
}
