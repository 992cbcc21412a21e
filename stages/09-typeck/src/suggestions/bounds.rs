//! Gives a type a trait that it lacks.
//!
//! ```text
//! struct Point;                   =>      #[derive(Debug)] struct Point;
//! fn show<T>(value: T)            =>      fn show<T: std::fmt::Display>(value: T)
//! ```

use base::{DefId, Edit, HirId, IndexSet, Suggestion, Symbol};
use hir::editing::{add_derives, text_at};
use hir::{HirLookups, HirQueries, LangItem};
use traits::{Goal, Obligation};
use types::*;

use super::is_from_library;
use crate::checker::Checker;
use crate::errors::help;
use crate::missing_imports::import_path;

const DERIVABLE: [&str; 9] =
    ["Debug", "Clone", "Copy", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash", "Default"];

impl Checker<'_> {
    /// The way to meet an obligation that has failed.
    pub fn mend_obligation(&mut self, failed: &Obligation) -> Option<Suggestion> {
        let Goal::Trait(goal) = self.infer.resolve(failed.goal) else { return None };
        if goal.has_error() {
            return None;
        }
        let expr = self.written().expression(failed.origin?);

        if self.cx.lang_item(LangItem::FromResidual).parent() == Some(goal.def) {
            return self.return_a_result(goal.args.type_at(1), expr?);
        }
        if let Some(expr) = expr
            && let hir::ExprKind::Binary(..) | hir::ExprKind::AssignOp(..) = expr.kind
            && failed.parent.is_none()
            && self
                .results
                .resolutions
                .get(expr.id)
                .is_some_and(|(method, _)| method.parent() == Some(goal.def))
        {
            return self.mend_operator(expr, goal);
        }
        self.supply_trait(goal)
    }

    /// A derive for a type of this crate, or a bound for a type parameter.
    pub(super) fn supply_trait(&mut self, goal: TraitRef) -> Option<Suggestion> {
        // Neither gives a `PartialEq<Other>`.
        if goal.args.types().any(|ty| ty != goal.self_ty()) {
            return None;
        }
        match goal.self_ty().kind() {
            TyKind::Adt(def, args) if self.cx.is_local(def) => self.derive(def, args, goal.def),
            TyKind::Param(param) => self.add_bound(param, goal.def),
            _ => None,
        }
    }

    /// Derives `wanted`, and those of its supertraits that the type lacks.
    fn derive(&mut self, adt: DefId, args: GenericArgs, wanted: DefId) -> Option<Suggestion> {
        let mut lacking = IndexSet::from_iter([wanted]);
        let mut next = 0;
        while let Some(&of_trait) = lacking.get_index(next) {
            let supertraits = self.cx.supertrait_defs(of_trait);
            let is_lacking = |&def: &DefId| is_derivable(def) && !self.has_impl(adt, def);
            lacking.extend(supertraits.iter().filter(is_lacking));
            next += 1;
        }
        if !lacking.iter().all(|&of_trait| self.can_derive(adt, args, of_trait)) {
            return None;
        }

        let is_needed = |name: &&str| lacking.iter().any(|def| def.name() == *name);
        let names = DERIVABLE.into_iter().filter(is_needed).collect::<Vec<_>>().join(", ");
        let item = self.cx.span_of(HirId::of_owner(adt).into())?;
        Some(help::derive(&names, adt, add_derives(self.cx, item, &names)?))
    }

    /// A derive works field by field, so each must have the trait.
    fn can_derive(&mut self, adt: DefId, args: GenericArgs, of_trait: DefId) -> bool {
        let definition = self.cx.adt_def(adt);
        let is_ruled_out = definition.kind == AdtKind::Union
            || (definition.is_enum() && of_trait.name() == "Default")
            || (self.cx.destructor(adt).is_some() && of_trait.name() == "Copy");
        if is_ruled_out || !is_derivable(of_trait) || self.has_impl(adt, of_trait) {
            return false;
        }

        // A `Box<List>` inside `List` will have the trait once `List` does.
        let is_itself = |ty: Ty| matches!(ty.kind(), TyKind::Adt(def, _) if def == adt);
        let mut fields = definition.variants.iter().flat_map(|variant| &variant.fields);
        fields.all(|field| {
            let ty = field.ty.substitute(args).erase_all_regions();
            let goal = self.with_itself(of_trait, ty);
            (ty.any_part(is_itself) && of_trait.name() != "Copy") || self.may_hold(goal)
        })
    }

    /// Whether the type has any impl of the trait, even one whose conditions do not hold.
    fn has_impl(&self, adt: DefId, of_trait: DefId) -> bool {
        let head = self.cx.type_of(adt).head();
        self.cx.impls_of(Some(of_trait)).with_head(head).iter().next().is_some()
    }

    /// `T: Debug`, or for a trait with a parameter `T: PartialEq<T>`.
    pub(super) fn with_itself(&self, of_trait: DefId, ty: Ty) -> TraitRef {
        TraitRef::new(of_trait, vec![ty; self.cx.generics_of(of_trait).params.len()])
    }

    fn add_bound(&self, param: Param, of_trait: DefId) -> Option<Suggestion> {
        let cx = self.cx;
        let declared = *cx.generics_of(self.owner).params.get(param.index as usize)?;
        let is_of_function = declared.def.parent() == Some(self.owner);
        if declared.implicit
            || cx.is_lang_item(of_trait, LangItem::Sized)
            || (is_of_function && !self.may_change_signature())
        {
            return None;
        }

        let mut bound = if self.is_at_hand(of_trait) {
            of_trait.name().to_string()
        } else {
            import_path(cx, of_trait)?
        };
        // The result of `a + b` is nearly always meant to be of the same type.
        if !cx.is_local(of_trait) && cx.item(of_trait).member(Symbol::new("Output"), true).is_some()
        {
            bound += &format!("<Output = {}>", param.name);
        }

        let declarer = cx.item(declared.def.parent()?);
        let written = declarer.generics.params.iter().find(|it| it.def == declared.def)?;
        let span = cx.span_of(written.id.into())?;
        let text = text_at(cx, span);
        if declared.has_default || text.ends_with([':', '+']) {
            return None;
        }
        let joiner = if text.contains(':') { " + " } else { ": " };
        Some(help::add_bound(param.name, &bound, Edit::after(span, format!("{joiner}{bound}"))))
    }

    /// Every trait of this crate, and those of others that have an impl.
    pub(super) fn all_traits(&self) -> IndexSet<DefId> {
        let cx = self.cx;
        let owners = cx.owners(cx.local_crate());
        let mut traits: IndexSet<DefId> =
            owners.iter().copied().filter(|&def| cx.item(def).as_trait().is_some()).collect();
        for krate in cx.all_crates() {
            traits.extend(cx.impls_by_trait(krate).by_trait.keys().flatten());
        }
        traits
    }

    pub(super) fn library_trait(&self, name: &str) -> Option<DefId> {
        let impls = self.cx.impls_by_trait(DefId::library());
        impls.by_trait.keys().flatten().copied().find(|&def| is_from_library(def, name))
    }
}

fn is_derivable(of_trait: DefId) -> bool {
    DERIVABLE.iter().any(|name| is_from_library(of_trait, name))
}
