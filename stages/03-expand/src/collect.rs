//! Prepares a new piece of the tree, and finds the macro calls in it.
//!
//! One walk does it all, because each step can feed the others: a module's file has `cfg`s of its
//! own, and a macro call in what a `cfg` removes must not be found.

use std::rc::Rc;

use base::{DefId, Options, Symbol, with_stack};
use query::Cx;
use syntax::MacroDefinition;
use syntax::ast::*;
use syntax::visit_mut::{self, MutVisitor};

use crate::errors;
use crate::expander::{Expander, Invocation};
use crate::module_files::ModuleScope;
use crate::placement::{self, Container};
use crate::{allocator, attribute_values, cfg, procedural, validate};

/// Where in the crate a piece of syntax is. What a macro produces is where its call was.
#[derive(Clone)]
pub(crate) struct Surroundings {
    pub module: Rc<ModuleScope>,
    pub container: Container,
    /// How many macro calls it took to get here.
    pub depth: usize,
    /// The attributes that belong to the derives which have been run on the type here.
    pub helpers: Vec<Symbol>,
}

impl Surroundings {
    pub fn of_crate(options: &Options) -> Surroundings {
        Surroundings {
            module: Rc::new(ModuleScope::root(options)),
            container: Container::Module,
            depth: 0,
            helpers: Vec::new(),
        }
    }
}

pub(crate) struct Collector<'a, 'cx> {
    expander: &'a mut Expander<'cx>,
    surroundings: Surroundings,
    pub invocations: Vec<Invocation>,
}

impl<'a, 'cx> Collector<'a, 'cx> {
    pub fn new(expander: &'a mut Expander<'cx>, surroundings: Surroundings) -> Self {
        Collector { expander, surroundings, invocations: Vec::new() }
    }

    /// The item if it stays, and then any that the compiler writes beside it.
    fn collect_with_companion(&mut self, item: Item) -> impl Iterator<Item = Item> + use<> {
        let item = self.collect_item(item);
        let hooks = item.as_ref().and_then(|item| allocator::hooks_for(self.expander, item));
        item.into_iter().chain(hooks.and_then(|hooks| self.collect_item(hooks)))
    }

    /// The item, if it stays.
    fn collect_item(&mut self, mut item: Item) -> Option<Item> {
        let cx = self.expander.cx;
        let outer = self.surroundings.clone();
        if !cfg::keeps_item(cx, &mut item, outer.container) {
            validate::removed_item(cx, &item, outer.container);
            return None;
        }
        // The library imports no attribute, and has some that no other crate knows.
        if self.expander.options.krate != DefId::library()
            && let Some(position) = procedural::first_open_attribute(&item, &outer.helpers)
        {
            return Some(self.put_aside(item, position));
        }
        item.tokens = None;
        if !placement::admit(cx, &mut item, outer.container) {
            return None;
        }

        if let ItemKind::Module { .. } = item.kind {
            self.surroundings.module =
                Rc::new(outer.module.enter(cx, &mut item, outer.container)?);
        }
        self.surroundings.container = Container::of(&item.kind).unwrap_or(outer.container);
        self.visit_item(&mut item);
        // Only now has each `cfg_attr` on a field given what it stands for.
        procedural::remove_helpers(&mut item, &outer.helpers);
        if attribute_values::has_call(&mut item) {
            self.expander.calls_in_attributes.insert(item.id, outer.clone());
        }
        self.surroundings = outer;
        Some(item)
    }

    /// The call that stands in for `item`, until its attribute at `position` has been expanded.
    fn put_aside(&mut self, item: Item, position: usize) -> Item {
        let call = procedural::stand_in(&item.attributes[position], self.expander.next_id());
        let is_statement = self.surroundings.container == Container::Block;
        let stand_in = Item {
            id: self.expander.next_id(),
            attributes: Vec::new(),
            visibility: Visibility::Inherited,
            name: Ident::new("", call.span),
            kind: ItemKind::MacroCall(Box::new(call.clone())),
            span: item.span,
            tokens: None,
        };
        self.invocations.push(Invocation {
            call,
            kind: if is_statement { FragmentKind::Stmts } else { FragmentKind::Items },
            has_semicolon: false,
            surroundings: self.surroundings.clone(),
            attributed: Some(Box::new(item)),
        });
        stand_in
    }

    /// Leaves only lifetimes in a `for<..>`.
    fn prepare_binder(&self, binder: &mut Vec<GenericParam>) {
        let cx = self.expander.cx;
        cfg::strip(cx, binder);
        for param in binder.extract_if(.., |param| param.kind != GenericParamKind::Lifetime) {
            cx.emit(errors::binder_of_non_lifetime(param.name.span));
        }
    }

    /// Notes a call that the walk has just given its id.
    fn found(&mut self, call: &MacroCall, kind: FragmentKind, has_semicolon: bool) {
        self.invocations.push(Invocation {
            call: call.clone(),
            kind,
            has_semicolon,
            surroundings: self.surroundings.clone(),
            attributed: None,
        });
    }
}

impl MutVisitor for Collector<'_, '_> {
    fn visit_id(&mut self, id: &mut NodeId) {
        *id = self.expander.next_id();
    }

    fn visit_fragment(&mut self, fragment: &mut Fragment) {
        if let Fragment::Expr(expr) = fragment {
            cfg::hollow_out(self.expander.cx, expr);
        }
        visit_mut::walk_fragment(self, fragment);
    }

    fn visit_items(&mut self, items: &mut Vec<Item>) {
        for item in std::mem::take(items) {
            items.extend(self.collect_with_companion(item));
        }
    }

    fn visit_stmts(&mut self, stmts: &mut Vec<Stmt>) {
        let outer = std::mem::replace(&mut self.surroundings.container, Container::Block);
        for mut stmt in std::mem::take(stmts) {
            if let StmtKind::Item(item) = stmt.kind {
                for item in self.collect_with_companion(*item) {
                    let mut stmt = Stmt::new(as_statement(item), stmt.span);
                    self.visit_id(&mut stmt.id);
                    stmts.push(stmt);
                }
            } else if cfg::keeps(self.expander.cx, &mut stmt) {
                self.visit_stmt(&mut stmt);
                stmts.push(stmt);
            } else {
                validate::removed_stmt(self.expander.cx, &stmt);
            }
        }
        self.surroundings.container = outer;
    }

    fn visit_item(&mut self, item: &mut Item) {
        let cx = self.expander.cx;
        if let ItemKind::Fn(function) = &mut item.kind {
            cfg::strip(cx, &mut function.params);
        } else if let ItemKind::Enum(_, variants) = &mut item.kind {
            cfg::strip(cx, variants);
        }
        with_stack(|| visit_mut::walk_item(self, item));
        if let ItemKind::MacroCall(call) = &item.kind {
            validate::attributes_of_call(cx, &item.attributes);
            self.found(call, FragmentKind::Items, false);
        }
        // Mistakes in a macro's rules are reported even if it is never called.
        if let Some(definition) = MacroDefinition::of(item, &self.expander.options) {
            self.expander.rules.get(cx, &definition);
        }
    }

    fn visit_stmt(&mut self, stmt: &mut Stmt) {
        visit_mut::walk_stmt(self, stmt);
        if let StmtKind::MacroCall { attributes, call, has_semicolon } = &stmt.kind {
            validate::attributes_of_call(self.expander.cx, attributes);
            self.found(call, FragmentKind::Stmts, *has_semicolon);
        }
    }

    fn visit_expr(&mut self, expr: &mut Expr) {
        let cx = self.expander.cx;
        if let ExprKind::Refused(error) = &expr.kind {
            cx.emit((**error).clone());
            expr.kind = ExprKind::Error;
        }
        strip_parts(cx, &mut expr.kind);
        with_stack(|| visit_mut::walk_expr(self, expr));
        if let ExprKind::MacroCall(call) = &expr.kind {
            validate::attributes_of_call(cx, &expr.attributes);
            self.found(call, FragmentKind::Expr, false);
        }
    }

    fn visit_pat(&mut self, pat: &mut Pat) {
        if let PatKind::Refused(error) = &pat.kind {
            self.expander.cx.emit((**error).clone());
            pat.kind = PatKind::Error;
        }
        if let PatKind::Struct { fields, .. } = &mut pat.kind {
            cfg::strip(self.expander.cx, fields);
        }
        with_stack(|| visit_mut::walk_pat(self, pat));
        if let PatKind::MacroCall(call) = &pat.kind {
            self.found(call, FragmentKind::Pat, false);
        }
    }

    fn visit_ty(&mut self, ty: &mut Ty) {
        if let TyKind::Refused(error) = &ty.kind {
            self.expander.cx.emit((**error).clone());
            ty.kind = TyKind::Error;
        }
        if let TyKind::FnPointer(pointer) = &mut ty.kind {
            self.prepare_binder(&mut pointer.binder);
            cfg::strip_inputs(self.expander.cx, pointer);
        }
        with_stack(|| visit_mut::walk_ty(self, ty));
        if let TyKind::MacroCall(call) = &ty.kind {
            self.found(call, FragmentKind::Ty, false);
        }
    }

    fn visit_bound(&mut self, bound: &mut Bound) {
        if let Bound::Trait(bound) = bound {
            self.prepare_binder(&mut bound.binder);
        }
        visit_mut::walk_bound(self, bound);
    }

    fn visit_where_predicate(&mut self, predicate: &mut WherePredicate) {
        if let WherePredicateKind::Type { binder, .. } = &mut predicate.kind {
            self.prepare_binder(binder);
        }
        visit_mut::walk_where_predicate(self, predicate);
    }

    fn visit_fields(&mut self, fields: &mut Fields) {
        cfg::strip(self.expander.cx, &mut fields.fields);
        visit_mut::walk_fields(self, fields);
    }

    fn visit_generics(&mut self, generics: &mut Generics) {
        cfg::strip(self.expander.cx, &mut generics.params);
        visit_mut::walk_generics(self, generics);
    }
}

/// An item of a block is a macro call only if it stands in for one with an attribute.
fn as_statement(item: Item) -> StmtKind {
    if let ItemKind::MacroCall(call) = item.kind {
        StmtKind::MacroCall { attributes: Vec::new(), call, has_semicolon: false }
    } else {
        StmtKind::Item(Box::new(item))
    }
}

/// Applies `cfg` to the lists in an expression. An operand cannot be left out, but an element can.
fn strip_parts(cx: &Cx, kind: &mut ExprKind) {
    if let Some(elements) = kind.list_mut() {
        cfg::strip(cx, elements);
    } else if let ExprKind::Struct { fields, .. } = kind {
        cfg::strip(cx, fields);
    } else if let ExprKind::Match(_, arms) = kind {
        cfg::strip(cx, arms);
    } else if let ExprKind::Closure(closure) = kind {
        cfg::strip(cx, &mut closure.params);
    }
}
