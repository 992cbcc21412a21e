//! Looks for the edit that would mend a type error. It runs only once there is one.
//!
//! ```text
//! greet(name)         expected `&str`, found `String`      =>      greet(&name)
//! ```
//!
//! Each search asks the checker what it would make of the edited code: here, whether a `&String`
//! coerces to a `&str`. That shows that the types would fit, and not that the programmer meant it,
//! or that the borrow checker will agree. So no suggestion from here is marked as certain.

mod annotations;
mod bounds;
mod closures;
mod conversions;
mod members;
mod operators;
mod results;

use std::rc::Rc;

use base::{DefId, HirId, Suggestion};
use hir::editing::Written;
use hir::{Expr, ExprKind, HirLookups, HirQueries, ItemKind, LangItem};
use traits::Certainty;
use types::*;

use crate::checker::Checker;

impl<'a> Checker<'a> {
    /// The ways to mend the expression `at`, whose type is `found`. The likeliest comes first.
    pub fn mend_mismatch(&mut self, found: Ty, expected: Ty, at: HirId) -> Vec<Suggestion> {
        let Some(expr) = self.written().expression(at) else { return Vec::new() };
        // Some mismatches are about a part of the expression's type.
        if self.type_so_far(at) != Some(found) {
            return Vec::new();
        }
        let expr = self.whole_macro_call(expr);
        if expected.is_unit() {
            return self.mend_unwanted_value(expr, found);
        }
        let of_operator = self.mend_other_operand(expr, found, expected);
        Vec::from_iter(of_operator.or_else(|| self.convert(expr, found, expected)))
    }

    /// If a macro such as `format!` wrote a block, its tail gets the blame. The call gets the edit.
    fn whole_macro_call(&self, mut expr: &'a Expr) -> &'a Expr {
        let written = self.written();
        while written.span(expr).is_none()
            && let Some(parent) = written.parent(expr)
            && matches!(&parent.kind, ExprKind::Block(block) if results::ends_with(block, expr))
        {
            expr = parent;
        }
        expr
    }

    fn written(&self) -> Rc<Written<'a>> {
        let index = || Rc::new(Written::new(self.cx, self.owner, self.body));
        self.written.get_or_init(index).clone()
    }

    fn type_so_far(&self, node: HirId) -> Option<Ty> {
        Some(self.infer.resolve(*self.results.types.get(node)?))
    }

    /// A number whose type is not decided yet is `Copy` whatever it turns out to be.
    fn surely_has(&mut self, ty: Ty, marker: LangItem) -> bool {
        let goal = TraitRef::new(self.cx.lang_item(marker), [ty]);
        let is_number = ty.is_integral() || ty.is_float();
        is_number || self.infer.evaluate_trait(goal) == Certainty::Yes
    }

    /// The nearest `mod` around `def`.
    fn module_of(&self, def: DefId) -> Option<DefId> {
        def.ancestors().find(|&outer| {
            let item = self.cx.owned_item(outer);
            item.is_some_and(|item| matches!(item.kind, ItemKind::Module(_)))
        })
    }

    /// Whether the body can write the bare name of a type or a trait, as far as is known here.
    fn is_at_hand(&self, def: DefId) -> bool {
        const PRELUDE: [&str; 17] = [
            "Box",
            "Clone",
            "Copy",
            "Default",
            "Eq",
            "IntoIterator",
            "Iterator",
            "Option",
            "Ord",
            "PartialEq",
            "PartialOrd",
            "Result",
            "Send",
            "String",
            "Sync",
            "ToString",
            "Vec",
        ];
        PRELUDE.iter().any(|name| is_from_library(def, name))
            || def.parent() == self.module_of(self.owner)
    }

    /// Whether the function's signature is its own affair, and not fixed by a trait.
    fn may_change_signature(&self) -> bool {
        let container = self.cx.container_of(self.owner);
        container.is_none_or(|it| it.as_impl().is_some_and(|block| block.of_trait.is_none()))
    }
}

/// No rule of the language needs `Vec` or `Debug`, so they are no lang items, and go by name.
fn is_from_library(def: DefId, name: &str) -> bool {
    def.krate() == DefId::library() && def.name() == name
}

/// The `T` of a `Vec<T>` or a `Result<T, E>`, given that name.
fn contents(ty: Ty, name: &str) -> Option<Ty> {
    let TyKind::Adt(def, args) = ty.kind() else { return None };
    is_from_library(def, name).then(|| args.type_at(0))
}

fn is_string(ty: Ty) -> bool {
    matches!(ty.kind(), TyKind::Adt(def, _) if is_from_library(def, "String"))
}

fn is_str_reference(ty: Ty) -> bool {
    matches!(ty.kind(), TyKind::Ref(_, _, pointee) if pointee.kind() == TyKind::Str)
}
