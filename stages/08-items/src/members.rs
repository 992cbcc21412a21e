//! Compares a member of an impl with the trait's.
//!
//! ```text
//! trait Log          { fn write<'a>(&self, line: &'a str); }
//! impl Log for Store { fn write(&self, line: &'static str) { .. } }        error: it asks for more
//! ```
//!
//! Generic code is checked against the trait, and runs with the impl. So the comparison takes the
//! caller's side: the trait's parameters are given, with what the trait says of them, and the
//! impl's member must then do.

use base::{DefId, Diagnostic, HirId};
use hir::{AssocItem, DefKind, HirLookups};
use query::Cx;
use traits::RegionKind;
use traits::regions::{Rule, Unmet};
use traits::well_formed::is_damaged;
use types::*;

use crate::bounds::{own_bounds, where_written};
use crate::check::Check;
use crate::suggestions::follow_the_trait;
use crate::{errors, refinement};

type Checked = Result<(), Diagnostic>;

/// An impl's member must do wherever the trait's does.
pub(crate) fn compare_member(cx: &Cx, member: AssocItem, declared: AssocItem, header: TraitRef) {
    if let Err(error) = compare(cx, member, declared, header) {
        cx.emit(error);
    }
}

/// Stops at the first difference, since the later steps rely on the earlier.
fn compare(cx: &Cx, member: AssocItem, declared: AssocItem, header: TraitRef) -> Checked {
    same_parameters(cx, member, declared)?;
    gives_a_future_if_async(cx, member.def, declared.def)?;

    // The caller chooses the trait's lifetimes. The impl's must then be found.
    let mut pair = MemberPair::new(cx, member.def, declared.def, header, RegionKind::Inferred);
    pair.asks_no_more_than_the_trait()?;
    if member.kind == DefKind::AssocTy {
        pair.type_meets_the_traits_bounds();
    } else if member.kind == DefKind::AssocConst {
        pair.constant_is_a_subtype()?;
    } else if !is_damaged(cx, cx.fn_sig(member.def)) && !is_damaged(cx, cx.fn_sig(declared.def)) {
        pair.method_is_a_subtype()?;
    }
    pair.check.report();
    Ok(())
}

/// An `async fn` of a trait may be implemented by any function that returns a future.
fn gives_a_future_if_async(cx: &Cx, member: DefId, declared: DefId) -> Checked {
    let is_async = |def| cx.item(def).as_fn().is_some_and(|function| function.is_async);
    if !is_async(declared) || is_async(member) {
        return Ok(());
    }
    let output = cx.fn_sig(member).output.erase_all_regions();
    if output.has_error() || cx.implements(cx.typing_env(member), output, hir::LangItem::Future) {
        return Ok(());
    }
    Err(errors::not_async_as_declared(member, output))
}

/// The two must have `self` alike, and parameters that can be paired.
pub(crate) fn same_parameters(cx: &Cx, member: AssocItem, declared: AssocItem) -> Checked {
    if member.has_self != declared.has_self {
        return Err(errors::self_differs(member));
    }
    let [ours, theirs] = [member, declared].map(|it| cx.generics_of(it.def));
    let (found, wanted) = (types_and_constants(&ours), types_and_constants(&theirs));
    if found.len() != wanted.len() {
        return Err(errors::parameter_count_differs(member.def, wanted.len()));
    }

    // A type parameter has no type of its own here, and a constant has one.
    let kind = |it: &GenericParam| (it.kind == GenericParamKind::Const).then(|| cx.type_of(it.def));
    if !found.iter().map(kind).eq(wanted.iter().map(kind)) {
        return Err(errors::parameter_kinds_differ(member.def));
    }
    if !found.iter().map(|it| it.implicit).eq(wanted.iter().map(|it| it.implicit)) {
        return Err(errors::impl_trait_differs(member.def));
    }
    if early_lifetimes(&ours).len() != early_lifetimes(&theirs).len() {
        return Err(errors::early_lifetimes_differ(member.def, declared.def));
    }
    Ok(())
}

fn types_and_constants(generics: &Generics) -> Vec<GenericParam> {
    generics.own_params().iter().copied().filter(|param| !param.is_lifetime()).collect()
}

fn early_lifetimes(generics: &Generics) -> Vec<GenericParam> {
    let is_early = |param: &GenericParam| {
        param.kind == GenericParamKind::Lifetime { late_bound: false } && !param.implicit
    };
    generics.own_params().iter().copied().filter(is_early).collect()
}

/// The two members, in the same terms: the impl's parameters, and then those of the trait's member.
pub(crate) struct MemberPair<'cx> {
    pub check: Check<'cx>,
    member: DefId,
    declared: DefId,
    pub member_args: GenericArgs,
    pub declared_args: GenericArgs,
    /// What the `impl Trait`s in the result of the trait's method promise. They are open.
    opaque_bounds: Vec<(DefId, Predicate)>,
}

impl<'cx> MemberPair<'cx> {
    /// The lifetimes that each call of the impl's method chooses become variables of this kind.
    pub fn new(
        cx: &'cx Cx,
        member: DefId,
        declared: DefId,
        header: TraitRef,
        kind: RegionKind,
    ) -> Self {
        let given = given_arguments(cx, member, declared);
        let declared_args = header.args.iter().chain(given.iter().map(|it| it.arg)).collect();

        let block = member.parent().expect("a member has a parent");
        let promised = own_bounds(cx, declared).iter().map(|bound| bound.substitute(declared_args));
        let mut check = Check::new(cx, member);
        let constraints = &mut check.constraints;
        constraints.assume(cx.predicates_of(block).iter().chain(promised));
        constraints.assume_impl_header(block);

        // Opened first, so that nothing is assumed of what the impl returns in their place.
        let mut opaque_bounds = Vec::new();
        if cx.item(declared).as_fn().is_some() {
            let sig = cx.fn_sig(declared).substitute(declared_args);
            opaque_bounds = constraints.infer.open_opaque_types(declared, sig.output);
            constraints.assume_signature(sig);
        }

        let generics = cx.generics_of(member);
        let own = generics.own_params().iter().map(|param| {
            match given.iter().find(|given| given.counterpart == Some(param.def)) {
                Some(paired) => paired.arg,
                None => GenericArg::Lifetime(constraints.infer.new_region(kind)),
            }
        });
        let member_args = cx.generics_of(block).identity().iter().chain(own).collect();
        MemberPair { check, member, declared, member_args, declared_args, opaque_bounds }
    }

    /// The member's own bounds must follow from what the trait promises.
    fn asks_no_more_than_the_trait(&mut self) -> Checked {
        let cx = self.check.cx;
        if [self.member, self.declared].iter().any(|&def| is_damaged(cx, cx.predicates_of(def))) {
            return Ok(());
        }
        let args = self.member_args;
        let own = own_bounds(cx, self.member).iter().copied();
        let Some(extra) = self.check.first_unproven(own, |bound| bound.substitute(args)) else {
            return Ok(());
        };
        let at = where_written(cx, &cx.item(self.member), extra);

        // `T: Into<&'static str>`, where the trait has `T: Into<&'a str>`.
        let is_promised =
            self.check.constraints.unsolved.is_empty() && extra.as_outlives().is_none();
        if is_promised && self.check.unmet().iter().all(|unmet| unmet.rule() == Rule::Relation) {
            return Err(errors::bound_has_other_lifetimes(extra, at));
        }
        Err(errors::asks_for_more(self.member, extra, at))
    }

    /// `type Item = String` will not do for `type Item: Copy`.
    fn type_meets_the_traits_bounds(&mut self) {
        let bounds = self.check.cx.item_bounds(self.declared).substitute(self.declared_args);
        self.check.constraints.prove(bounds);
    }

    /// A `&'static str` will do for a `&'a str`.
    fn constant_is_a_subtype(&mut self) -> Checked {
        let Check { cx, constraints, .. } = &mut self.check;
        let declared = cx.type_of(self.declared).substitute(self.declared_args);
        let expected = constraints.normalize(declared);
        let found = constraints.normalize(cx.type_of(self.member));
        let related = constraints.try_relate(found, expected, Variance::Covariant);
        related.map_err(|_| errors::constant_differs(self.member, declared))
    }

    /// The method must accept all that the trait's does, and give all that it promises.
    fn method_is_a_subtype(&mut self) -> Checked {
        self.take_refined_types();
        self.signature_is_a_subtype()?;
        self.signature_implies_no_more();
        self.lifetimes_fit()?;
        self.result_meets_the_traits_bounds()
    }

    /// The part of that on which the types behind the trait's `impl Trait`s depend.
    pub fn refinement_fits(&mut self) -> bool {
        self.take_refined_types();
        if self.signature_is_a_subtype().is_err() {
            return false;
        }
        self.check.constraints.prove(self.constraints_on_opaque_types());
        self.check.unmet().is_empty()
    }

    /// The `Item = u8` of each `impl Iterator<Item = u8>` in the trait's result.
    pub fn constraints_on_opaque_types(&self) -> Vec<Predicate> {
        let bounds = self.opaque_bounds.iter().map(|&(_, bound)| bound);
        bounds.filter(|bound| matches!(bound.0, PredicateKind::Projection { .. })).collect()
    }

    /// The steps before have only noted what must outlive what. That is judged here.
    fn lifetimes_fit(&mut self) -> Checked {
        let all_unmet = self.check.unmet();
        let is_of_impl = |unmet: &Unmet| self.is_parameter_of_impl(unmet.longer);
        let of_impl = all_unmet.iter().find(|unmet| is_of_impl(unmet));
        let Some(unmet) = of_impl.or(all_unmet.first()) else { return Ok(()) };

        let infer = &self.check.constraints.infer;
        Err(errors::signature_lifetimes_differ(infer, self.member, unmet, is_of_impl(unmet)))
    }

    fn is_parameter_of_impl(&self, arg: GenericArg) -> bool {
        self.member_args[..self.check.cx.generics_of(self.member).parent_count].contains(&arg)
    }

    /// Callers will be told these types, so it is they that must be checked.
    fn take_refined_types(&mut self) {
        let Check { cx, constraints, .. } = &mut self.check;
        for (opaque, opened) in constraints.infer.opened.clone() {
            if let Some(refined) = refinement::find(cx, self.member, opaque) {
                constraints.relate(opened.hidden, refined, Variance::Invariant);
            }
        }
    }

    /// Each argument flows from the trait's signature into the impl's, and the result flows back.
    fn signature_is_a_subtype(&mut self) -> Checked {
        let Check { cx, constraints, .. } = &mut self.check;
        let declared = cx.fn_sig(self.declared).substitute(self.declared_args);
        let expected = constraints.normalize(declared);
        let found = constraints.normalize(cx.fn_sig(self.member).substitute(self.member_args));
        if found.inputs.len() != expected.inputs.len() {
            return Err(errors::input_count_differs(self.member, expected.inputs.len()));
        }
        if (found.is_unsafe, found.abi) != (expected.is_unsafe, expected.abi) {
            let at = HirId::of_owner(self.member);
            return Err(errors::signature_differs(self.member, at, declared));
        }

        let item = cx.item(self.member);
        let written = &item.as_fn().expect("it has a signature").decl;
        for (position, input) in written.inputs.iter().enumerate() {
            let (given, taken) = (expected.inputs[position], found.inputs[position]);
            if constraints.try_relate(given, taken, Variance::Covariant).is_err() {
                let error =
                    errors::signature_differs(self.member, input.id, declared.inputs[position]);
                return Err(error.fixes(follow_the_trait(cx, input.id, given)));
            }
        }
        if constraints.try_relate(found.output, expected.output, Variance::Covariant).is_err() {
            let error = errors::signature_differs(self.member, written.output.id, declared.output);
            return Err(error.fixes(follow_the_trait(cx, written.output.id, expected.output)));
        }
        Ok(())
    }

    /// The method's body assumes that the types in its signature exist. A caller has shown that of
    /// the trait's signature only.
    fn signature_implies_no_more(&mut self) {
        let Check { cx, constraints, .. } = &mut self.check;
        let written = cx.fn_sig(self.member).substitute(self.member_args);
        let normalized = constraints.normalize(written);
        for sig in [written, normalized] {
            for ty in sig.types() {
                constraints.require_implied_bounds(ty);
            }
        }
    }

    /// What stands for an `impl Trait` of the trait must meet its bounds, and hold on to no lifetime
    /// that it does not capture.
    fn result_meets_the_traits_bounds(&mut self) -> Checked {
        self.check.constraints.prove(self.opaque_bounds.iter().map(|&(_, bound)| bound));

        let infer = &self.check.constraints.infer;
        for opened in infer.opened.values() {
            let is_allowed = |region| {
                let arg = GenericArg::Lifetime(region);
                region == Region::Static
                    || opened.args.contains(&arg)
                    || self.is_parameter_of_impl(arg)
            };
            if !infer.resolve(opened.hidden).free_regions().into_iter().all(is_allowed) {
                return Err(errors::result_captures_more(self.member));
            }
        }
        Ok(())
    }
}

/// What stands for one parameter of the trait's member.
struct Given {
    arg: GenericArg,
    /// The parameter of the impl's member that it also stands for. A late-bound lifetime has none.
    counterpart: Option<DefId>,
}

/// The parameters of the trait's member, numbered on from the impl's, and with the impl's names.
fn given_arguments(cx: &Cx, member: DefId, declared: DefId) -> Vec<Given> {
    let [ours, theirs] = [member, declared].map(|def| cx.generics_of(def));
    let pairable = |of: &Generics| [types_and_constants(of), early_lifetimes(of)].concat();
    let pairs: Vec<_> = pairable(&theirs).into_iter().zip(pairable(&ours)).collect();

    let numbered = (ours.parent_count as u32..).zip(theirs.own_params());
    let given = numbered.map(|(index, param)| {
        let counterpart =
            pairs.iter().find(|(of_trait, _)| of_trait == param).map(|&(_, of_impl)| of_impl);
        let name = counterpart.unwrap_or(*param).name;
        let arg = GenericParam { index, name, ..*param }.as_arg();
        Given { arg, counterpart: counterpart.map(|of_impl| of_impl.def) }
    });
    given.collect()
}
