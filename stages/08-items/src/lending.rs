//! Requires of a generic associated type the `where` clauses that its trait's methods imply.
//!
//! ```text
//! type Item<'a> where Self: 'a;                          the clause is required,
//! fn next<'a>(&'a mut self) -> Self::Item<'a>;           since `&'a mut self` implies it
//! ```
//!
//! Without it, no impl could lend out a part of `self`, and the trait's author would learn of that
//! only from the trait's users.

use base::{DefId, HirId};
use hir::DefKind;
use query::Cx;
use traits::regions::{Constraints, Outlives};
use traits::well_formed::is_damaged;
use types::*;

use crate::errors;

pub(crate) fn check_trait(cx: &Cx, declaration: &hir::Item) {
    for assoc in members_of_kind(declaration, DefKind::AssocTy) {
        let has_lifetimes =
            cx.generics_of(assoc).own_params().iter().any(GenericParam::is_lifetime);
        if !has_lifetimes || is_used_by_another_type(cx, declaration, assoc) {
            continue;
        }

        // The clause may be there, with a lifetime that could not be found.
        if is_damaged(cx, cx.predicates_of(assoc)) {
            continue;
        }

        let required = implied_by_every_method(cx, declaration, assoc);
        let written = assumptions_of(cx, assoc);
        if let Some(missing) = required.into_iter().find(|&bound| !knows(&written, bound)) {
            cx.emit(errors::missing_where_clause(assoc, missing));
        }
    }
}

fn members_of_kind(declaration: &hir::Item, kind: DefKind) -> impl Iterator<Item = DefId> {
    declaration.members().iter().filter(move |member| member.kind == kind).map(|member| member.def)
}

/// A bound on another associated type is a use too, and one that implies nothing.
fn is_used_by_another_type(cx: &Cx, declaration: &hir::Item, assoc: DefId) -> bool {
    let mut others = members_of_kind(declaration, DefKind::AssocTy).filter(|&other| other != assoc);
    others.any(|other| !uses(assoc, cx.item_bounds(other)).is_empty())
}

/// The bounds that all of the methods which use `assoc` have in common.
fn implied_by_every_method(cx: &Cx, declaration: &hir::Item, assoc: DefId) -> Vec<Outlives> {
    let methods = members_of_kind(declaration, DefKind::AssocFn);
    let mut by_method = methods.filter_map(|method| implied_by(cx, method, assoc));
    let mut common = by_method.next().unwrap_or_default();
    for implied in by_method {
        common.retain(|bound| implied.contains(bound));
    }
    common
}

/// What a method knows of the arguments that it gives to `assoc`, in terms of the parameters of
/// `assoc`. `None` if it does not use it.
fn implied_by(cx: &Cx, method: DefId, assoc: DefId) -> Option<Vec<Outlives>> {
    let sig = cx.fn_sig(method);
    let uses = uses(assoc, sig);
    if uses.is_empty() {
        return None;
    }

    let mut known = assumptions_of(cx, method);
    known.assume_signature(FnSig::new(sig.inputs, Ty::unit()));
    let generics = cx.generics_of(assoc);
    Some(uses.into_iter().flat_map(|args| known_of_use(&known, args, &generics)).collect())
}

/// Which arguments of one use outlive which of its lifetimes. In `Self::Item<'x>`, knowing `Self: 'x`
/// gives `Self: 'a`, where `'a` is the parameter that `'x` is passed for.
fn known_of_use(known: &Constraints, args: GenericArgs, generics: &Generics) -> Vec<Outlives> {
    let args_and_params = || args.iter().zip(generics.identity());
    let mut implied = Vec::new();
    for (shorter_arg, shorter_param) in args_and_params().skip(generics.parent_count) {
        let GenericArg::Lifetime(shorter @ Region::Param(_)) = shorter_arg else { continue };
        let GenericArg::Lifetime(shorter_param) = shorter_param else { continue };

        for (longer, longer_param) in args_and_params() {
            let is_trivial =
                longer == shorter_arg || longer == GenericArg::Lifetime(Region::Static);
            if !is_trivial && knows(known, (longer, shorter)) {
                implied.push((longer_param, shorter_param));
            }
        }
    }
    implied
}

/// The arguments of each mention of `assoc`.
fn uses(assoc: DefId, within: impl Foldable) -> Vec<GenericArgs> {
    let mut found = Vec::new();
    within.walk(|part| {
        if let TyKind::Projection(def, args) = part.kind()
            && def == assoc
        {
            found.push(args);
        }
    });
    found
}

fn assumptions_of(cx: &Cx, member: DefId) -> Constraints<'_> {
    let mut constraints = Constraints::new(cx, HirId::of_owner(member).into());
    constraints.assume(cx.predicates_of(member));
    constraints
}

fn knows(known: &Constraints, (longer, shorter): Outlives) -> bool {
    match longer {
        GenericArg::Lifetime(longer) => known.free.outlives(longer, shorter),
        GenericArg::Type(ty) => known.type_outlives(ty, shorter),
        GenericArg::Const(_) => false,
    }
}
