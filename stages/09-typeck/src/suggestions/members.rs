//! Mends the use of a method that is not there.
//!
//! ```text
//! stdout().flush()        =>      use std::io::Write;
//! point.new()             =>      Point::new()
//! list.map(double)        =>      list.iter().map(double)
//! list.len                =>      list.len()
//! ```

use base::{DefId, Edit, HirId, Part, Suggestion, Symbol};
use hir::editing::{add_import, module_of, name_for};
use hir::{Expr, ExprKind, HirLookups, ItemKind, LangItem, PathSegment};
use types::*;

use super::behind_references;
use crate::checker::Checker;
use crate::errors::help;
use crate::method_lookup::Sought;

impl<'a> Checker<'a> {
    /// `ty` has no member of this name.
    pub fn mend_missing_member(
        &mut self,
        ty: Ty,
        segment: &PathSegment,
        sought: Sought,
    ) -> Vec<Suggestion> {
        let paths = self.traits_to_import(ty, segment.name, sought, segment.id);
        if !paths.is_empty() {
            let import = |path: &String| {
                let edit = self.first_item().and_then(|item| add_import(self.cx, item, path));
                help::import_trait(path, edit)
            };
            return paths.iter().map(import).collect();
        }

        let fix = match sought {
            Sought::Method => self.mend_method_call(ty, segment),
            Sought::AssociatedItem => self
                .meet_bounds_of_impl(ty, segment.name)
                .or_else(|| self.supply_trait_with(ty, segment.name))
                .or_else(|| self.respell_associated(ty, segment)),
        };
        Vec::from_iter(fix)
    }

    /// The searches that keep the name come before the one that changes it.
    fn mend_method_call(&mut self, ty: Ty, method: &PathSegment) -> Option<Suggestion> {
        let receiver = self.receiver_of(method.id)?;
        let name = method.name;
        let has_it = |this: &mut Self, inner| this.offers_method(inner, name.as_str(), receiver.id);
        (self.add_await(receiver, ty, has_it))
            .or_else(|| self.use_field_of_that_name(receiver, ty, name))
            .or_else(|| self.call_through_type(receiver, ty, name))
            .or_else(|| self.meet_bounds_of_impl(behind_references(ty), name))
            .or_else(|| self.call_on_whole_range(receiver, name))
            .or_else(|| self.supply_trait_with(ty, name))
            .or_else(|| self.iterate_first(receiver, ty, name))
            .or_else(|| self.reach_without_await(receiver, ty, has_it))
            .or_else(|| {
                let similar = self.similar_method(ty, name, receiver.id)?;
                Some(Suggestion::other_name(method.id.part(Part::Name), similar))
            })
    }

    /// Like [`has_method`](Self::has_method), for a type that the program has not asked about.
    pub(super) fn offers_method(&mut self, ty: Ty, name: &str, at: HirId) -> bool {
        self.is_known_throughout(ty, at) && self.has_method(ty, Symbol::new(name), at)
    }

    /// Where the first item of the body's module is written.
    fn first_item(&self) -> Option<base::Span> {
        let module = self.cx.item(module_of(self.cx, self.owner)?);
        let ItemKind::Module(items) = &module.kind else { return None };
        let spans = items.iter().filter_map(|&def| self.cx.span_of(HirId::of_owner(def).into()));
        spans.filter(|span| span.expansion().is_none()).min_by_key(|span| span.start)
    }

    /// `point.x()`, or `button.on_click()` where the field holds a function.
    fn use_field_of_that_name(
        &mut self,
        receiver: &Expr,
        ty: Ty,
        name: Symbol,
    ) -> Option<Suggestion> {
        let (_, field) =
            self.visible_fields(ty, receiver.id).into_iter().find(|&(field, _)| field == name)?;
        let written = self.written();
        let call = written.parent(receiver)?;
        let ExprKind::MethodCall { method, args, .. } = &call.kind else { return None };
        let name_at = method.id.part(Part::Name);

        let call_once = TraitRef::new(self.cx.lang_item(LangItem::FnOnce), [field, self.new_var()]);
        if self.may_hold(call_once) {
            let edits = vec![Edit::before(written.span(receiver)?, "("), Edit::after(name_at, ")")];
            return Some(help::call_field(edits));
        }
        let edit = Edit::suffix(written.span(call)?, name_at, "");
        args.is_empty().then(|| help::read_field(edit))
    }

    /// If the type has a function of this name that is no method, it takes no `self`.
    fn call_through_type(&mut self, receiver: &Expr, ty: Ty, name: Symbol) -> Option<Suggestion> {
        let ty = behind_references(ty);
        let TyKind::Adt(def, _) = ty.kind() else { return None };
        if !self.has_associated(ty, name) {
            return None;
        }

        let written = self.written();
        let ExprKind::MethodCall { method, .. } = &written.parent(receiver)?.kind else {
            return None;
        };
        let path = format!("{}::", name_for(self.cx, def, self.owner)?);
        Some(help::call_through_type(Edit::prefix(
            written.span(receiver)?,
            method.id.part(Part::Name),
            path,
        )))
    }

    /// `0..10.rev()`, where the call takes only the `10`.
    fn call_on_whole_range(&self, receiver: &Expr, name: Symbol) -> Option<Suggestion> {
        self.cx.item(self.cx.lang_item(LangItem::Iterator)).member(name, false)?;
        let written = self.written();
        let is_call = |outer: &&Expr| matches!(outer.kind, ExprKind::MethodCall { .. });
        let range = written.ancestors(receiver).find(|outer| !is_call(outer))?;
        let edits = vec![
            Edit::before(written.span(range)?, "("),
            Edit::after(written.span(receiver)?, ")"),
        ];
        (written.source(range.id).sugar == Some(hir::Desugaring::Range))
            .then(|| help::enclose_range(edits))
    }

    /// `value.name()` could be the method of either of two traits, of which `method` is one.
    pub fn name_the_trait(&self, method: DefId, segment: &PathSegment) -> Option<Suggestion> {
        let written = self.written();
        let receiver = self.receiver_of(segment.id)?;
        let call = written.parent(receiver)?;
        let ExprKind::MethodCall { args, .. } = &call.kind else { return None };
        let of_trait = self.cx.container_of(method).filter(|it| it.as_trait().is_some())?.def;

        let borrow = match self.cx.fn_sig(method).inputs[0].kind() {
            _ if self.type_so_far(receiver.id)?.pointee().is_some() => "",
            TyKind::Ref(_, Mutability::Not, _) => "&",
            TyKind::Ref(_, Mutability::Mut, _) => "&mut ",
            _ => "",
        };
        let values: Option<Vec<String>> =
            [receiver].into_iter().chain(args).map(|it| written.text(it)).collect();
        let path = name_for(self.cx, of_trait, self.owner)?;
        let text = format!("{path}::{}({borrow}{})", segment.name, values?.join(", "));
        Some(help::name_the_trait(of_trait.name(), Edit::replace(written.span(call)?, text)))
    }

    /// A method of `Iterator`, called on a collection.
    fn iterate_first(&mut self, receiver: &Expr, ty: Ty, name: Symbol) -> Option<Suggestion> {
        self.cx.item(self.cx.lang_item(LangItem::Iterator)).member(name, false)?;
        let way =
            ["iter", "chars"].into_iter().find(|way| self.offers_method(ty, way, receiver.id))?;
        self.written().postfix(receiver, &format!(".{way}()")).map(help::iterate)
    }

    /// What a method is called on, given the node of its name.
    pub(super) fn receiver_of(&self, name: HirId) -> Option<&'a Expr> {
        self.written().expressions().find_map(|expr| match &expr.kind {
            ExprKind::MethodCall { receiver, method, .. } if method.id == name => Some(&**receiver),
            _ => None,
        })
    }

    /// `expr` names a method as if it were a field.
    pub fn call_method(&self, expr: &Expr) -> Suggestion {
        let written = self.written();
        let is_assigned = written.parent(expr).is_some_and(|parent| {
            matches!(&parent.kind, ExprKind::Assign(place, _) | ExprKind::AssignOp(_, place, _) if place.id == expr.id)
        });
        let edits = if is_assigned { None } else { written.postfix(expr, "()") };
        help::call_method(edits.unwrap_or_default())
    }
}
