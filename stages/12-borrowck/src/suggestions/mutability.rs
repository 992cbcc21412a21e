//! Adds a `mut` that is missing, and removes one that is not needed.

use base::{Edit, HirId, Span, Suggestion, Symbol};
use hir::editing::{Declaration, Declarer, may_change_signature, text_at};
use hir::{BindingMode, Expr, ExprKind, HirLookups, LangItem, QPath};
use types::*;

use super::Source;
use crate::errors::help;

impl Source<'_> {
    /// `let total` to `let mut total`.
    pub fn declare_mut(&self, variable: HirId, name: Symbol) -> Suggestion {
        let mut edits = Vec::new();
        for declaration in self.plain_declarations(variable) {
            let at = self.written.name(declaration);
            // After a `&`, in `&n` or in `&self`, a bare `mut` would belong to the reference.
            if name == "self" && self.results.type_of(variable).pointee().is_some() {
                continue;
            }
            if follows_ampersand(declaration) {
                edits.extend([Edit::before(at, "(mut "), Edit::after(declaration.binding.id, ")")]);
            } else {
                edits.push(Edit::before(at, "mut "));
            }
        }
        help::declare_mut(name, edits)
    }

    /// `let mut total` to `let total`.
    pub fn remove_mut(&self, variable: HirId) -> Option<Suggestion> {
        let mut edits = Vec::new();
        for declaration in self.plain_declarations(variable) {
            let name = self.written.name(declaration);
            let start = name.start.checked_sub("mut ".len() as u32)?;
            let keyword = Span { start, end: name.start, ..name };
            if text_at(self.cx, keyword) != "mut " {
                return None;
            }
            edits.push(Edit::remove(keyword));
        }
        (!edits.is_empty()).then(|| help::remove_mut(edits))
    }

    /// The patterns that bind `variable`, if a `mut` there means only that it can change. In
    /// `let (n,) = &pair`, it would also make `n` a copy in place of a reference.
    fn plain_declarations(&self, variable: HirId) -> &[Declaration<'_>] {
        let is_plain = |declaration: &Declaration| {
            let mut looks_through_reference = false;
            declaration.whole.walk(&mut |pat| {
                let derefs = self.results.pattern_derefs.get(pat.id);
                looks_through_reference |= derefs.is_some_and(|derefs| !derefs.is_empty());
            });
            let mode = self.results.binding_modes.get(declaration.binding.id);
            matches!(mode, Some(BindingMode::Value(_))) && !looks_through_reference
        };
        let all = self.written.declarations(variable);
        if all.iter().all(is_plain) { all } else { &[] }
    }

    /// Makes the shared reference in `variable` a mutable one, where it comes from.
    pub fn borrow_mutably(&self, variable: HirId) -> Option<Suggestion> {
        let [declaration] = self.written.declarations(variable) else { return None };
        match declaration.declarer {
            Declarer::Parameter(position) if declaration.whole.id == variable => {
                self.take_mutably(position)
            }
            Declarer::Let(local) if local.ty.is_none() => self.lend_mutably(local.init.as_ref()?),
            Declarer::Match(matched) => {
                self.lend_mutably(self.iterable(matched).unwrap_or(matched))
            }
            // In `list.iter().for_each(|n| ..)`, it comes from the receiver.
            Declarer::ClosureParameter => {
                let is_its = |expr: &&Expr| matches!(&expr.kind, ExprKind::Closure(it) if it.params.iter().any(|pat| pat.id == declaration.whole.id));
                self.lend_mutably(self.written.parent(self.written.expressions().find(is_its)?)?)
            }
            Declarer::Parameter(_) | Declarer::Let(_) => None,
        }
    }

    /// `map[key] = value` to `map.insert(key, value)`, or `map[key]` to `*map.get_mut(key).unwrap()`.
    pub fn change_map_entry(&self, change: HirId) -> Option<Suggestion> {
        let change = self.written.expression(change)?;
        let mut place = change;
        let (map, key) = loop {
            match &place.kind {
                ExprKind::Index(map, key) => break (map, key),
                ExprKind::Assign(inner, _)
                | ExprKind::AssignOp(_, inner, _)
                | ExprKind::Field(inner, _)
                | ExprKind::AddrOf { place: inner, .. } => place = inner,
                _ => return None,
            }
        };
        let mut ty = self.results.type_of(map.id);
        ty = ty.pointee().unwrap_or(ty);
        if !matches!(ty.kind(), TyKind::Adt(def, _) if def.name().as_str().ends_with("Map")) {
            return None;
        }

        let (map, key) = (self.written.text(map)?, self.written.text(key)?);
        if let ExprKind::Assign(assigned, value) = &change.kind
            && assigned.id == place.id
        {
            let call = format!(
                "{map}.insert({}, {})",
                key.trim_start_matches('&'),
                self.written.text(value)?
            );
            return Some(help::insert(Edit::replace(self.written.span(change)?, call)));
        }
        let is_operand = matches!(
            self.written.parent(place)?.kind,
            ExprKind::AssignOp(..) | ExprKind::AddrOf { .. }
        );
        let star = if is_operand { "*" } else { "" };
        Some(help::get_mut(Edit::replace(
            self.written.span(place)?,
            format!("{star}{map}.get_mut({key}).unwrap()"),
        )))
    }

    /// `&self` to `&mut self`, or `list: &Vec<u8>` to `list: &mut Vec<u8>`.
    fn take_mutably(&self, position: usize) -> Option<Suggestion> {
        let function = self.cx.item(self.owner);
        let ty = &function.as_fn()?.decl.inputs[position];
        let hir::TyKind::Ref(_, Mutability::Not, _) = ty.kind else { return None };
        if !may_change_signature(self.cx, self.owner) {
            return None;
        }

        // The `mut` goes after the lifetime, if there is one.
        let span = self.written.source(ty.id).span;
        let text = text_at(self.cx, span);
        let mut rest = text.strip_prefix('&')?;
        if rest.starts_with('\'') {
            rest = rest.split_once(' ')?.1;
        }
        let pointee = Span { start: span.end - rest.len() as u32, ..span };
        Some(help::take_mutably(Edit::before(pointee, "mut ")))
    }

    /// `&list` to `&mut list`, or `list.iter()` to `list.iter_mut()`.
    fn lend_mutably(&self, value: &Expr) -> Option<Suggestion> {
        if let ExprKind::AddrOf { raw: false, mutability: Mutability::Not, place } = &value.kind {
            return self.written.replace_prefix(value, place, "&mut ").map(help::lend_mutably);
        }
        let ExprKind::MethodCall { receiver, method, .. } = &value.kind else { return None };
        self.written.span(value)?;
        let &(called, _) = self.results.resolutions.get(value.id)?;
        let twin = Symbol::new(&format!("{}_mut", method.name));
        if self.cx.container_of(called)?.member(twin, false).is_none() {
            // `list.iter().find(..).unwrap()` passes on what an earlier call has lent.
            return self.lend_mutably(receiver);
        }
        Some(help::lend_mutably(vec![Edit::replace(
            method.id.part(base::Part::Name),
            twin.as_str(),
        )]))
    }

    /// The `list` of `for n in list`, given the call of `next` that the loop was lowered to.
    fn iterable(&self, next: &Expr) -> Option<&Expr> {
        argument_of(next, LangItem::Next)?;
        self.written.ancestors(next).find_map(|outer| {
            let ExprKind::Match(matched, ..) = &outer.kind else { return None };
            argument_of(matched, LangItem::IntoIter)
        })
    }
}

/// The `n` of the pattern `&n`.
fn follows_ampersand(declaration: &Declaration) -> bool {
    let mut found = false;
    declaration.whole.walk(&mut |pat| {
        found |= matches!(&pat.kind, hir::PatKind::Ref(_, inner) if inner.id == declaration.binding.id);
    });
    found
}

/// What a call that lowering made gives to `function`.
pub(super) fn argument_of(call: &Expr, function: LangItem) -> Option<&Expr> {
    let ExprKind::Call(callee, args) = &call.kind else { return None };
    let is_it = matches!(callee.kind, ExprKind::Path(QPath::Lang(item)) if item == function);
    if is_it { args.first() } else { None }
}
