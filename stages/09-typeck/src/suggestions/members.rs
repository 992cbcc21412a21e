//! Mends the use of a method that is not there.
//!
//! ```text
//! stdout().flush()        =>      use std::io::Write;
//! point.clone()           =>      #[derive(Clone)] struct Point
//! list.map(double)        =>      list.iter().map(double)
//! list.len                =>      list.len()
//! ```

use base::{DefId, HirId, Suggestion, Symbol};
use hir::editing::add_import;
use hir::{Expr, ExprKind, HirLookups, ItemKind, LangItem, PathSegment};
use types::*;

use super::contents;
use crate::checker::Checker;
use crate::errors::help;

impl<'a> Checker<'a> {
    /// `ty` has no member of this name.
    pub fn mend_missing_member(&mut self, ty: Ty, segment: &PathSegment) -> Option<Suggestion> {
        if let Some(path) = self.trait_to_import(ty, segment.name, segment.id) {
            let edit = self.first_item().and_then(|item| add_import(self.cx, item, &path));
            return Some(help::import_trait(&path, edit));
        }
        self.supply_trait_with(ty, segment.name)
            .or_else(|| self.open_first(ty, segment))
            .or_else(|| self.iterate_first(ty, segment))
    }

    /// Where the first item of the body's module is written.
    fn first_item(&self) -> Option<base::Span> {
        let module = self.cx.item(self.module_of(self.owner)?);
        let ItemKind::Module(items) = &module.kind else { return None };
        let spans = items.iter().filter_map(|&def| self.cx.span_of(HirId::of_owner(def).into()));
        spans.filter(|span| span.expansion().is_none()).min_by_key(|span| span.start)
    }

    /// A derive or a bound, if only one trait has a member of this name. Ours hide the library's.
    fn supply_trait_with(&mut self, ty: Ty, name: Symbol) -> Option<Suggestion> {
        let cx = self.cx;
        let mut candidates: Vec<DefId> = self.all_traits().into_iter().collect();
        candidates.retain(|&def| cx.item(def).member(name, false).is_some());
        if candidates.iter().any(|&def| cx.is_local(def)) {
            candidates.retain(|&def| cx.is_local(def));
        }
        let [only] = candidates[..] else { return None };

        // What a parameter of the trait should be is anyone's guess, unless it has a default.
        if !cx.generics_of(only).params[1..].iter().all(|param| param.has_default) {
            return None;
        }
        let behind_pointers = std::iter::successors(Some(ty), |ty| ty.pointee()).last()?;
        self.supply_trait(self.with_itself(only, behind_pointers))
    }

    /// A method of what is inside an `Option` or a `Result`.
    fn open_first(&mut self, ty: Ty, segment: &PathSegment) -> Option<Suggestion> {
        let inside = contents(ty, "Option").or(contents(ty, "Result"))?;
        if inside.has_infer() || !self.has_method(inside, segment.name, segment.id) {
            return None;
        }
        self.open(self.receiver_of(segment)?, ty)
    }

    /// A method of `Iterator`, called on a collection.
    fn iterate_first(&mut self, ty: Ty, segment: &PathSegment) -> Option<Suggestion> {
        self.cx.item(self.cx.lang_item(LangItem::Iterator)).member(segment.name, false)?;
        let receiver = self.receiver_of(segment)?;
        if !self.has_method(ty, Symbol::new("iter"), segment.id) {
            return None;
        }
        self.written().postfix(receiver, ".iter()").map(help::iterate)
    }

    fn receiver_of(&self, segment: &PathSegment) -> Option<&'a Expr> {
        let mut found = None;
        self.body.value.walk(&mut |expr| {
            if let ExprKind::MethodCall { receiver, method, .. } = &expr.kind
                && method.id == segment.id
            {
                found = Some(&**receiver);
            }
        });
        found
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
