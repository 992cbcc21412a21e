//! Requires of a generic associated type the `where` clauses that its trait's methods imply.
//!
//! ```text
//! type Item<'a> where Self: 'a;                          the clause is required,
//! fn next<'a>(&'a mut self) -> Self::Item<'a>;           since `&'a mut self` implies it
//! ```
//!
//! Without it, no impl could lend out a part of `self`, and the trait's author would learn of that
//! only from the trait's users.

use base::{DefId, Diagnostic, HirId};
use hir::DefKind;
use query::Cx;
use traits::regions::{Constraints, Outlives};
use types::*;

pub(crate) fn check_trait(cx: &Cx, declaration: &hir::Item) {
    let members = |kind| declaration.members().iter().filter(move |it| it.kind == kind);
    for assoc in members(DefKind::AssocTy).map(|it| it.def) {
        // A bound on another associated type uses it too, and implies nothing.
        let is_in_bounds = members(DefKind::AssocTy)
            .any(|other| other.def != assoc && !uses(assoc, cx.item_bounds(other.def)).is_empty());
        if is_in_bounds || !cx.generics_of(assoc).own_params().iter().any(GenericParam::is_lifetime)
        {
            continue;
        }
        let by_method = members(DefKind::AssocFn).filter_map(|it| implied_by(cx, it.def, assoc));
        let by_all = by_method.reduce(|a, b| a.into_iter().filter(|it| b.contains(it)).collect());
        let written = assumptions_of(cx, assoc);
        if let Some((longer, shorter)) =
            by_all.into_iter().flatten().find(|&it| !knows(&written, it))
        {
            let message = format!("`{}` needs a `where` clause", assoc.name());
            let error = Diagnostic::error(HirId::of_owner(assoc), message)
                .note("every method that uses it implies the bound");
            cx.emit(error.help(format!("add `where {longer}: {shorter}`")));
        }
    }
}

/// What a method knows of the arguments that it gives to `assoc`, in terms of the parameters of
/// `assoc`. `None` if it does not use it.
fn implied_by(cx: &Cx, method: DefId, assoc: DefId) -> Option<Vec<Outlives>> {
    let (sig, generics) = (cx.fn_sig(method), cx.generics_of(assoc));
    let mut known = assumptions_of(cx, method);
    known.assume_signature(FnSig::new(sig.inputs, Ty::unit()));
    let (uses, mut implied) = (uses(assoc, sig), Vec::new());
    for args in &uses {
        let pairs = || args.iter().zip(generics.identity());
        for (shorter, its_param) in pairs().skip(generics.parent_count) {
            if let (
                GenericArg::Lifetime(shorter @ Region::Param(_)),
                GenericArg::Lifetime(its_param),
            ) = (shorter, its_param)
            {
                let is_static = |arg| arg == GenericArg::Lifetime(Region::Static);
                let longer = pairs().filter(|&(arg, _)| {
                    arg != GenericArg::Lifetime(shorter)
                        && !is_static(arg)
                        && knows(&known, (arg, shorter))
                });
                implied.extend(longer.map(|(_, param)| (param, its_param)));
            }
        }
    }
    (!uses.is_empty()).then_some(implied)
}

fn uses(assoc: DefId, within: impl Foldable) -> Vec<GenericArgs> {
    let mut found = Vec::new();
    within.walk(|ty| match ty.kind() {
        TyKind::Projection(def, args) if def == assoc => found.push(args),
        _ => {}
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
