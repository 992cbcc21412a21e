//! Which traits can be used with `dyn`.
//!
//! A trait object needs a vtable: one entry for each method, that works for any `Self`. A generic
//! method would need many entries, and one that takes or returns `Self` would need to know its size.
//!
//! To a caller `Self` is the `dyn`, and to the method it is the type behind that. So any other type
//! that is worked out from `Self` would be two types as well.

use base::DefId;
use hir::{AssocItem, DefKind, HirLookups, LangItem};
use query::Cx;
use types::*;

use crate::bounds::own_bounds;
use crate::errors;

/// What keeps a trait from being used with `dyn`.
pub(crate) enum Obstacle {
    /// `trait Shape: Sized`
    RequiresSized,
    /// `trait Shape: PartialEq<Self>`
    SupertraitUsesSelf(TraitRef),
    /// `trait Shape where u8: PartialEq<Self>`
    BoundUsesSelf(TraitRef),
    Member(DefId, MemberObstacle),
}

pub(crate) enum MemberObstacle {
    /// `const SIDES: u8;`
    Constant,
    /// `fn draw<C>(&self, canvas: C);`
    Generic,
    /// `fn sides() -> u8;`
    NoReceiver,
    /// `fn draw(self: &Box<Self>);`
    IndirectReceiver,
    /// `type Outline: PartialEq<Self>;`
    BoundUsesSelf,
    /// `fn draw(&self) where Self: Debug;`
    WhereClauseUsesSelf,
    /// `fn scaled(&self) -> Self;`
    SignatureUsesSelf,
    /// `async fn load(&self);`
    Async,
    /// `fn corners(&self) -> impl Iterator;`
    ReturnsOpaque,
}

pub(super) fn why_not_dyn_compatible(cx: &Cx, principal: DefId) -> Option<String> {
    first_obstacle(cx, principal).map(errors::describe_obstacle)
}

/// The vtable has the methods of the supertraits too, so each of them must pass.
fn first_obstacle(cx: &Cx, principal: DefId) -> Option<Obstacle> {
    if traits::requires_sized_self(cx, principal) {
        return Some(Obstacle::RequiresSized);
    }
    let traits = cx.supertrait_defs(principal);
    let in_header = traits.iter().find_map(|def| obstacle_in_header(cx, def));
    in_header.or_else(|| traits.iter().find_map(|def| obstacle_in_members(cx, def)))
}

fn obstacle_in_header(cx: &Cx, def: DefId) -> Option<Obstacle> {
    let mut supertraits = cx.super_predicates_of(def).iter().filter_map(Predicate::as_trait);
    if let Some(bound) = supertraits.find(|&bound| passes_self(bound, &[])) {
        return Some(Obstacle::SupertraitUsesSelf(bound));
    }

    let fixed = fixed_by_object(cx, def);
    let mut clauses = cx.predicates_of(def).iter().filter_map(Predicate::as_trait);
    let bound = clauses.find(|&bound| bound.def != def && passes_self(bound, &fixed))?;
    Some(Obstacle::BoundUsesSelf(bound))
}

/// Whether `Self` is in the `<..>` of a bound.
fn passes_self(bound: TraitRef, fixed: &[TraitRef]) -> bool {
    bound.args.types().skip(1).any(|arg| depends_on_self(arg, fixed))
}

/// A member with `where Self: Sized` is left out of the object, and so may do anything.
fn obstacle_in_members(cx: &Cx, def: DefId) -> Option<Obstacle> {
    let declaration = cx.item(def);
    let fixed = fixed_by_object(cx, def);
    let mut members = declaration.members().iter().filter(|member| cx.is_dispatchable(member.def));
    members.find_map(|&member| {
        let why = if member.kind == DefKind::AssocConst {
            MemberObstacle::Constant
        } else if member.kind == DefKind::AssocTy {
            obstacle_in_type(cx, member.def, &fixed)?
        } else {
            obstacle_in_method(cx, member, &fixed)?
        };
        Some(Obstacle::Member(member.def, why))
    })
}

fn obstacle_in_type(cx: &Cx, assoc: DefId, fixed: &[TraitRef]) -> Option<MemberObstacle> {
    if !cx.generics_of(assoc).own_params().is_empty() {
        return Some(MemberObstacle::Generic);
    }
    let mut bounds = cx.item_bounds(assoc).iter().filter_map(Predicate::as_trait);
    bounds.any(|bound| passes_self(bound, fixed)).then_some(MemberObstacle::BoundUsesSelf)
}

fn obstacle_in_method(cx: &Cx, method: AssocItem, fixed: &[TraitRef]) -> Option<MemberObstacle> {
    // One copy of the code serves for every lifetime.
    if !cx.generics_of(method.def).own_params().iter().all(GenericParam::is_lifetime) {
        return Some(MemberObstacle::Generic);
    }
    if !method.has_self {
        return Some(MemberObstacle::NoReceiver);
    }

    let sig = cx.fn_sig(method.def);
    if !is_one_pointer(cx, sig.inputs[0]) {
        return Some(MemberObstacle::IndirectReceiver);
    }
    if own_bounds(cx, method.def).iter().any(|&bound| bounds_self(cx, bound, fixed)) {
        return Some(MemberObstacle::WhereClauseUsesSelf);
    }
    if cx.item(method.def).as_fn().is_some_and(|function| function.is_async) {
        return Some(MemberObstacle::Async);
    }
    if let TyKind::Opaque(..) = sig.output.kind() {
        return Some(MemberObstacle::ReturnsOpaque);
    }
    let uses_self = sig.types().skip(1).any(|ty| depends_on_self(ty, fixed));
    uses_self.then_some(MemberObstacle::SignatureUsesSelf)
}

/// The caller must find the vtable in the receiver itself, and not behind it.
fn is_one_pointer(cx: &Cx, receiver: Ty) -> bool {
    let is_param = |ty: Ty| matches!(ty.kind(), TyKind::Param(_));
    if let TyKind::Ref(_, _, pointee) = receiver.kind() {
        return is_param(pointee);
    }
    let TyKind::Adt(def, args) = receiver.kind() else { return true };
    if cx.is_lang_item(def, LangItem::Pin) {
        is_one_pointer(cx, args.type_at(0))
    } else {
        args.types().all(is_param)
    }
}

/// Whether a bound could hold for the `dyn`, and not for the type behind it. `Self: Send` cannot, and
/// nor can one about a lifetime.
fn bounds_self(cx: &Cx, bound: Predicate, fixed: &[TraitRef]) -> bool {
    match bound.erased() {
        PredicateKind::Trait(bound) => {
            let is_auto_on_self = cx.is_auto_trait(bound.def) && is_self(bound.self_ty());
            !is_auto_on_self && depends_on_self(bound.args, fixed)
        }
        PredicateKind::Projection { assoc, args, ty } => {
            depends_on_self(Ty::new(TyKind::Projection(assoc, args)), fixed)
                || depends_on_self(ty, fixed)
        }
        PredicateKind::TypeOutlives(..)
        | PredicateKind::RegionOutlives(..)
        | PredicateKind::ConstHasType(..) => false,
    }
}

/// The trait and its supertraits, as `Self` has them. An object's type says what their associated
/// types are.
fn fixed_by_object(cx: &Cx, def: DefId) -> Vec<TraitRef> {
    let itself = TraitRef { def, args: cx.generics_of(def).identity() };
    let implied =
        traits::elaborate(cx, [itself.into()]).into_iter().filter_map(Predicate::as_trait);
    implied.filter(|bound| is_self(bound.self_ty())).map(Foldable::erase_all_regions).collect()
}

fn is_self(ty: Ty) -> bool {
    matches!(ty.kind(), TyKind::Param(Param { index: 0, .. }))
}

/// An associated type of one of the `fixed` traits does not count.
fn depends_on_self(value: impl Foldable, fixed: &[TraitRef]) -> bool {
    let mut search = SearchForSelf { fixed, found: false };
    value.fold(&mut search);
    search.found
}

struct SearchForSelf<'a> {
    fixed: &'a [TraitRef],
    found: bool,
}

impl Folder for SearchForSelf<'_> {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        if let TyKind::Projection(assoc, args) = ty.kind() {
            let args = args.erase_all_regions();
            if self.fixed.iter().any(|it| Some(it.def) == assoc.parent() && it.args == args) {
                return ty;
            }
        }
        // An `impl Trait` in a method's result is another type for each `Self`.
        self.found |= is_self(ty) || matches!(ty.kind(), TyKind::Opaque(..));
        ty.fold_parts(self)
    }
}
