//! Mends the use of a field that is not there, or of a variant in a shape that it does not have.
//!
//! ```text
//! pair[0]                 =>      pair.0
//! maybe.name              =>      maybe?.name
//! car.power               =>      car.engine.power
//! Shape::Circle(1)        =>      Shape::Circle { radius: 1 }
//! ```

use base::{Edit, HirId, Part, Suggestion, Symbol};
use hir::{Expr, ExprKind, HirLookups, Literal};
use types::*;

use super::{behind_references, success_of};
use crate::checker::Checker;
use crate::errors::help;

impl Checker<'_> {
    /// `expr` is `base.name`, and a `ty` has no such field, nor a method of that name.
    pub fn mend_missing_field(
        &mut self,
        expr: &Expr,
        base: &Expr,
        ty: Ty,
        name: Symbol,
    ) -> Option<Suggestion> {
        let written = self.written();
        let at = expr.id.part(Part::Name);
        let fields = self.visible_fields(ty, base.id);
        if let Some(fix) = Suggestion::respelling(
            name.as_str(),
            at,
            fields.iter().map(|(field, _)| field.as_str()),
        ) {
            return Some(fix);
        }

        if name.as_str().parse::<usize>().is_ok() && self.offers_method(ty, "get", base.id) {
            let edit = Edit::suffix(written.span(expr)?, written.span(base)?, format!("[{name}]"));
            return Some(help::use_index(edit));
        }
        if let TyKind::RawPtr(..) = ty.kind() {
            return written.prefix(base, "*").map(help::dereference);
        }
        if let Some(fix) =
            self.reach_inside(base, ty, |this, inner| this.has_field(inner, name, base.id))
        {
            return Some(fix);
        }
        let method = self.similar_method(ty, name, base.id)?;
        Some(Suggestion::other_name(at, &format!("{method}()")))
    }

    /// Gets from `value`, a `ty`, to something in it for which `has_it` holds.
    pub(super) fn reach_inside(
        &mut self,
        value: &Expr,
        ty: Ty,
        has_it: impl Fn(&mut Self, Ty) -> bool,
    ) -> Option<Suggestion> {
        self.add_await(value, ty, &has_it).or_else(|| self.reach_without_await(value, ty, has_it))
    }

    /// The same, by opening, calling, borrowing or locking it.
    pub(super) fn reach_without_await(
        &mut self,
        value: &Expr,
        ty: Ty,
        has_it: impl Fn(&mut Self, Ty) -> bool,
    ) -> Option<Suggestion> {
        let written = self.written();
        if let Some(inside) = success_of(behind_references(ty))
            && has_it(self, inside)
        {
            return self.open(value, behind_references(ty));
        }
        if let TyKind::FnDef(..) | TyKind::Closure(..) = ty.kind() {
            let sig = self.cx.bound_sig(ty)?.0.erase_all_regions();
            return self.call_it(value, sig).filter(|_| has_it(self, sig.output));
        }

        for reached in [ty].into_iter().chain(self.dereferences(ty, value.id)) {
            for (cell, way) in [
                ("RefCell", ".borrow_mut()"),
                ("Mutex", ".lock().unwrap()"),
                ("RwLock", ".write().unwrap()"),
            ] {
                if super::contents(reached, cell).is_some_and(|inside| has_it(self, inside)) {
                    return Some(help::reach_inside(cell, written.postfix(value, way)?));
                }
            }
        }

        let fields = self.visible_fields(ty, value.id);
        let (field, _) = fields.into_iter().find(|&(_, field)| has_it(self, field))?;
        Some(help::use_field(field, written.postfix(value, &format!(".{field}"))?))
    }

    /// The fields that can follow a `ty` and a `.`, with their types.
    pub(super) fn visible_fields(&mut self, ty: Ty, at: HirId) -> Vec<(Symbol, Ty)> {
        let mut fields = Vec::new();
        for reached in [ty].into_iter().chain(self.dereferences(ty, at)) {
            let Some((adt, args)) = self.as_struct_or_union(reached) else { continue };
            let visible =
                adt.variants[0].fields.iter().filter(|it| it.visibility.allows(self.owner));
            fields.extend(
                visible.map(|field| (field.name, field.ty.substitute(args).erase_all_regions())),
            );
        }
        fields
    }

    fn has_field(&mut self, ty: Ty, name: Symbol, at: HirId) -> bool {
        self.own_field(behind_references(ty), name).is_some_and(|field| field.is_visible)
            || self.visible_fields(ty, at).iter().any(|&(field, _)| field == name)
    }

    /// `expr` is `base[index]`, and a `ty` cannot be indexed.
    pub fn mend_indexing(
        &mut self,
        expr: &Expr,
        base: &Expr,
        index: &Expr,
        ty: Ty,
    ) -> Option<Suggestion> {
        let written = self.written();
        if let ExprKind::Literal(Literal::Int(number, _)) = index.kind
            && self.has_field(ty, Symbol::new(&number.to_string()), base.id)
        {
            let edit = Edit::suffix(written.span(expr)?, written.span(base)?, format!(".{number}"));
            return Some(help::use_tuple_field(edit));
        }
        self.reach_inside(base, ty, |this, inner| this.offers_method(inner, "get", base.id))
    }

    /// The path `at` names `variant` as a value, but it has named fields.
    pub fn name_fields(&self, variant: &VariantDef, at: HirId) -> Option<Suggestion> {
        let written = self.written();
        let Some(path) = written.expression(at) else {
            return Some(help::match_fields(Edit::after(at, " { .. }")));
        };
        let (whole, args) = match written.parent(path) {
            Some(call @ Expr { kind: ExprKind::Call(callee, args), .. }) if callee.id == at => {
                (call, &args[..])
            }
            Some(_) | None => (path, &[][..]),
        };

        let mut fields = Vec::new();
        for (position, field) in variant.fields.iter().enumerate() {
            let value = args.get(position).and_then(|arg| written.text(arg));
            fields.push(format!("{}: {}", field.name, value.as_deref().unwrap_or("todo!()")));
        }
        let braces = format!(" {{ {} }}", fields.join(", "));
        Some(help::name_fields(Edit::suffix(written.span(whole)?, written.span(path)?, braces)))
    }

    /// The field `at` is listed between braces, and `variant` has none called `name`.
    pub fn mend_listed_field(
        &self,
        variant: &VariantDef,
        name: Symbol,
        at: HirId,
    ) -> Option<Suggestion> {
        let (whole, listed) = self.field_list_with(at)?;
        if variant.shape == VariantShape::Tuple {
            let span = self.cx.span_of(whole.into())?;
            let text = hir::editing::text_at(self.cx, span);
            let path = span.part(0, text[..text.find('{')?].trim_end().len());
            let values: Vec<&str> = listed.iter().map(|(_, value)| value.as_str()).collect();
            return Some(help::list_in_order(Edit::suffix(
                span,
                path,
                format!("({})", values.join(", ")),
            )));
        }

        let is_unlisted = |field: &Symbol| listed.iter().all(|(other, _)| other != field);
        let unlisted: Vec<&str> = variant
            .fields
            .iter()
            .map(|field| field.name)
            .filter(is_unlisted)
            .map(Symbol::as_str)
            .collect();
        let at = at.part(Part::Name);
        match unlisted[..] {
            // `Point { a }` is short for `Point { a: a }`, and only the first `a` is wrong.
            [only] if listed.contains(&(name, name.to_string())) => {
                Some(Suggestion::other_name(at, &format!("{only}: {name}")))
            }
            [only] => Some(Suggestion::other_name(at, only)),
            _ => Suggestion::respelling(name.as_str(), at, unlisted),
        }
    }

    /// The struct expression or pattern that has the field `at`; and each field's name and text.
    fn field_list_with(&self, at: HirId) -> Option<(HirId, Vec<(Symbol, String)>)> {
        let written = self.written();
        let text = |node: HirId| {
            hir::editing::text_at(self.cx, written.source(node).span.source_call_site())
        };
        for expr in written.expressions() {
            if let ExprKind::Struct { fields, .. } = &expr.kind
                && fields.iter().any(|field| field.id == at)
            {
                return Some((
                    expr.id,
                    fields.iter().map(|it| (it.name, text(it.value.id))).collect(),
                ));
            }
        }
        for pat in written.patterns() {
            if let hir::PatKind::Struct { fields, .. } = &pat.kind
                && fields.iter().any(|field| field.id == at)
            {
                return Some((
                    pat.id,
                    fields.iter().map(|it| (it.name, text(it.pat.id))).collect(),
                ));
            }
        }
        None
    }

    /// Adds `more` at the end of the fields that the expression or pattern `whole` lists.
    pub fn list_more_fields(&self, whole: HirId, more: &str) -> Option<Edit> {
        let span = self.cx.span_of(whole.into())?;
        let text = hir::editing::text_at(self.cx, span);
        let so_far = text.strip_suffix(['}', ')'])?.trim_end();
        let comma = if so_far.ends_with('(') {
            ""
        } else if so_far.ends_with([',', '{']) {
            " "
        } else {
            ", "
        };
        Some(Edit::after(span.part(0, so_far.len()), format!("{comma}{more}")))
    }

    /// The struct expression `whole` gives no value to the `missing` fields.
    pub fn add_fields(&self, whole: HirId, missing: &[FieldDef]) -> Option<Suggestion> {
        let fields: Vec<String> =
            missing.iter().map(|field| format!("{}: todo!()", field.name)).collect();
        self.list_more_fields(whole, &fields.join(", ")).map(help::add_fields)
    }
}
