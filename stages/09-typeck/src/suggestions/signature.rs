//! Changes a type that is written, where it is the type and not the value that is wrong.
//!
//! ```text
//! fn add(a: u8) { a + 1 }                 =>      fn add(a: u8) -> u8 { a + 1 }
//! fn name(&self) -> &str { format!(..) }  =>      fn name(&self) -> String { format!(..) }
//! fn pet() -> impl Animal { .. }          =>      fn pet() -> Box<dyn Animal> { .. }
//! let list: [u8; 2] = [1, 2, 3];          =>      let list: [u8; 3] = [1, 2, 3];
//! ```

use base::{Edit, Span, Suggestion};
use hir::editing::{Declarer, may_change_signature, text_at};
use hir::{Expr, ExprKind, HirLookups, HirQueries};
use types::*;

use super::closures::branch_values;
use super::{contents, is_str_reference, is_string};
use crate::checker::Checker;
use crate::errors::help;

impl Checker<'_> {
    pub(super) fn add_return_type(&self, expr: &Expr, found: Ty) -> Option<Suggestion> {
        let is_main = self.cx.entry_point() == Some(self.owner);
        if !self.is_result(expr) || (is_main && !contents(found, "Result").is_some_and(Ty::is_unit))
        {
            return None;
        }
        let ty = if let ExprKind::Literal(hir::Literal::Str(_)) = expr.kind {
            "&'static str".to_owned()
        } else if let TyKind::Closure(..) = found.kind() {
            format!("impl {}", self.closure_bound(self.cx.bound_sig(found)?.0)?)
        } else if found.has_infer() && !found.is_scalar() {
            let ty = traits::suggestions::Speller { gap: Some("/* Type */"), ..self.speller() }
                .ty(found)?;
            return Some(help::outline_return_type(Edit::after(
                self.end_of_parameters()?,
                format!(" -> {ty}"),
            )));
        } else {
            self.speller().ty(found)?
        };
        Some(help::add_return_type(Edit::after(self.end_of_parameters()?, format!(" -> {ty}"))))
    }

    /// Nothing would make `expr`, a `found`, into the `expected` that is written for it.
    pub(super) fn change_written_type(
        &mut self,
        expr: &Expr,
        found: Ty,
        expected: Ty,
    ) -> Option<Suggestion> {
        if let Some(fix) = self.pin_associated_type(found, expected) {
            return Some(fix);
        }
        if !self.is_result(expr) {
            return self.change_declared_type(expr, found, expected);
        }
        let output = self.cx.item(self.owner).as_fn()?.decl.output.clone();
        if !may_change_signature(self.cx, self.owner) {
            return None;
        }
        if matches!(output.kind, hir::TyKind::Opaque(_)) && !self.is_in_async_fn() {
            return self.box_results();
        }
        if let TyKind::Param(param) = expected.kind()
            && !matches!(found.kind(), TyKind::Param(_))
            && !found.is_unit()
        {
            return Some(help::return_concrete(
                param.name,
                Edit::replace(output.id, self.speller().ty(found)?),
            ));
        }
        let would_be_borrowed = expected.pointee().is_some()
            && self.can_coerce(found.reference(Mutability::Not), expected, expr.id);
        let edit = Edit::replace(output.id, self.speller().ty(found)?);
        would_be_borrowed.then(|| help::return_owned(edit))
    }

    /// `T: Add` to `T: Add<Output = T>`, where a `T::Output` is `found`.
    fn pin_associated_type(&self, found: Ty, expected: Ty) -> Option<Suggestion> {
        let TyKind::Projection(assoc, _) = found.kind() else { return None };
        let items = [Some(self.cx.item(self.owner)), self.cx.container_of(self.owner)];
        for predicate in items.iter().flatten().flat_map(|item| &item.generics.predicates) {
            let hir::WherePredicate::Type { bounds, .. } = predicate else { continue };
            for bound in bounds {
                if let hir::Bound::Trait(bound) = bound
                    && bound.path.res.as_trait() == assoc.parent()
                {
                    let span = self.cx.span_of(bound.id.into())?;
                    let constraint = format!("{} = {}", assoc.name(), self.speller().ty(expected)?);
                    let edit = if text_at(self.cx, span).ends_with('>') {
                        Edit::before(span.last_byte(), format!(", {constraint}"))
                    } else {
                        Edit::after(span, format!("<{constraint}>"))
                    };
                    return Some(help::pin_associated_type(assoc.name(), edit));
                }
            }
        }
        None
    }

    /// `value` is that of a `let` or of a constant.
    fn change_declared_type(&self, value: &Expr, found: Ty, expected: Ty) -> Option<Suggestion> {
        let written = self.written();
        let of_let = written.patterns().find_map(|pat| match written.pattern(pat.id)?.declarer {
            Declarer::Let(local) if local.init.as_ref()?.id == value.id => local.ty.as_ref(),
            _ => None,
        });
        let item = self.cx.item(self.owner);
        let ty = match &item.kind {
            hir::ItemKind::Const(ty) | hir::ItemKind::Static { ty, .. }
                if value.id == self.body.value.id =>
            {
                ty
            }
            _ => of_let?,
        };

        if is_string(expected) && is_str_reference(found) {
            return Some(help::declare_as_str(Edit::replace(ty.id, "&str")));
        }
        let TyKind::Array(_, length) = found.kind() else { return None };
        let length = length.as_usize()?;
        match &ty.kind {
            hir::TyKind::Array(_, declared)
                if text_at(self.cx, written.source(declared.id).span) != length.to_string() =>
            {
                Some(help::change_length(Edit::replace(declared.id, length.to_string())))
            }
            hir::TyKind::Slice(element) => {
                Some(help::change_length(Edit::after(element.id, format!("; {length}"))))
            }
            _ => None,
        }
    }

    /// Makes the `impl Trait` or `dyn Trait` that is returned a `Box<dyn Trait>`, and boxes each value.
    pub fn box_results(&self) -> Option<Suggestion> {
        let output = self.cx.span_of(self.cx.item(self.owner).as_fn()?.decl.output.id.into())?;
        let text = text_at(self.cx, output);
        let bounds = text.strip_prefix("impl ").or(text.strip_prefix("dyn "))?;

        // A boxed future can be polled only if it is pinned.
        let (boxed, maker) = if bounds.contains("Future<") {
            (format!("std::pin::Pin<Box<dyn {bounds}>>"), "Box::pin(")
        } else {
            (format!("Box<dyn {bounds}>"), "Box::new(")
        };
        let mut edits = vec![Edit::replace(output, boxed)];

        let mut values = branch_values(self.written_block());
        self.body.value.walk(&mut |expr| {
            if let ExprKind::Return(Some(value)) = &expr.kind
                && !self.is_in_closure(expr)
            {
                values.extend(branch_values(value));
            }
        });
        // A block with no tail, or a `return`, has no value of its own.
        for value in
            values.iter().filter(|it| !matches!(it.kind, ExprKind::Block(_) | ExprKind::Return(_)))
        {
            if !self.written().text(value)?.starts_with(maker) {
                edits.extend(self.written().wrap(value, maker, ")")?);
            }
        }
        Some(help::box_results(edits))
    }

    /// A `?` at `at` would return `failure`, from a function that has no return type.
    pub(super) fn return_a_result(&mut self, failure: Ty, at: &Expr) -> Option<Suggestion> {
        let TyKind::Adt(_, args) = failure.kind() else { return None };
        contents(failure, "Result")?;
        let error = args.type_at(1);
        let is_error = TraitRef::new(self.library_trait("Error")?, [error]);
        if !(is_string(error) || self.may_hold(is_error)) || self.is_in_closure(at) {
            return None;
        }

        let whole = self.written_block();
        let ExprKind::Block(block) = &whole.kind else { return None };
        let result = " -> Result<(), Box<dyn std::error::Error>>";
        let signature = Edit::after(self.end_of_parameters()?, result);
        Some(help::return_a_result([signature, self.add_tail(whole, block, "Ok(())")?]))
    }

    /// The `)` after which a return type would go, if the function has none and may get one.
    fn end_of_parameters(&self) -> Option<Span> {
        // Lowering puts the `()` that nobody wrote at the last byte of the signature.
        let output = self.cx.item(self.owner).as_fn()?.decl.output.id;
        let span = self.cx.span_of(output.into())?;
        (text_at(self.cx, span) == ")" && may_change_signature(self.cx, self.owner)).then_some(span)
    }
}
