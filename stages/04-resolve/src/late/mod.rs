//! The late phase: one walk over the expanded crate that resolves every name left.
//!
//! The module graph is complete, so no lookup has to wait. What is new here are the names that
//! live in no module: variables, generic parameters, lifetimes and labels. The walk keeps those on
//! a stack of [`Rib`]s, pushing each where its scope starts and cutting the stack where it ends.

mod generics;
mod imports;
mod paths;
mod patterns;
mod rib_stack;
mod ribs;

use base::{DefId, Diagnostic, HashMap};
use hir::Res;
use syntax::ast::{self, Expr, ExprKind, Item, ItemKind, NodeId, StmtKind};
use syntax::visit::{self, Visitor};

use self::paths::Expected;
use self::rib_stack::RibStack;
use self::ribs::{Barrier, Rib};
use crate::macros::TextualScope;
use crate::modules::{ModuleId, Resolver};

pub fn resolve_crate(resolver: &mut Resolver, krate: &ast::Crate) {
    let item = resolver.cx.local_crate();
    Late {
        resolver,
        ribs: RibStack::default(),
        module: ModuleId::ROOT,
        item,
        textual: TextualScope::EMPTY,
        may_lack_variables: false,
    }
    .visit_items(&krate.items);
}

struct Late<'r, 'a> {
    resolver: &'r mut Resolver<'a>,
    /// The scopes inside the current `mod`, the innermost last.
    ribs: RibStack,
    /// The innermost `mod`, or block with items.
    module: ModuleId,
    item: DefId,
    /// The `macro_rules!` macros above the current item, for a name that lacks its `!`.
    textual: TextualScope,
    /// A statement above, which may have been a `let`, could not be parsed.
    may_lack_variables: bool,
}

impl<'ast> Visitor<'ast> for Late<'_, '_> {
    fn visit_item(&mut self, item: &'ast Item) {
        let barrier = match item.kind {
            ItemKind::Const { .. } | ItemKind::Static { .. } => Barrier::ConstItem,
            _ => Barrier::Item,
        };
        self.behind(barrier, |this| this.resolve_item(item));
    }

    fn visit_ty(&mut self, ty: &'ast ast::Ty) {
        self.scoped(|this| match &ty.kind {
            ast::TyKind::Path(path) => this.resolve_path(path, Expected::Type),
            ast::TyKind::FnPointer(pointer) => {
                this.declare_params(&pointer.binder);
                visit::walk_ty(this, ty);
            }
            _ => visit::walk_ty(this, ty),
        });
    }

    fn visit_bound(&mut self, bound: &'ast ast::Bound) {
        match bound {
            ast::Bound::Trait(bound) => self.scoped(|this| {
                this.declare_params(&bound.binder);
                this.resolve_path(&bound.path, Expected::Trait);
            }),
            ast::Bound::Outlives(lifetime) => self.visit_lifetime(lifetime),
            ast::Bound::Use(captured, _) => {
                for arg in captured {
                    self.resolve_captured(arg);
                }
            }
        }
    }

    fn visit_where_predicate(&mut self, predicate: &'ast ast::WherePredicate) {
        self.scoped(|this| {
            if let ast::WherePredicateKind::Type { binder, .. } = &predicate.kind {
                this.declare_params(binder);
            }
            visit::walk_where_predicate(this, predicate);
        });
    }

    fn visit_generics(&mut self, generics: &'ast ast::Generics) {
        self.resolve_generics(generics);
    }

    fn visit_generic_arg(&mut self, arg: &'ast ast::GenericArg) {
        self.resolve_generic_arg(arg);
    }

    fn visit_lifetime(&mut self, lifetime: &'ast ast::Lifetime) {
        self.resolve_lifetime(*lifetime);
    }

    /// Only a `break` or a `continue` gets here.
    fn visit_label(&mut self, label: &'ast ast::Lifetime) {
        self.resolve_label(*label);
    }

    fn visit_anon_const(&mut self, constant: &'ast ast::AnonConst) {
        let barrier = match constant.value.as_lone_path().and_then(ast::Path::as_ident) {
            Some(_) => Barrier::Constant,
            None => Barrier::ConstantInType,
        };
        self.behind(barrier, |this| this.visit_expr(&constant.value));
    }

    fn visit_block(&mut self, block: &'ast ast::Block) {
        let outer = (self.module, self.may_lack_variables);
        self.scoped(|this| {
            if let Some(&module) = this.resolver.module_of_node.get(&block.id) {
                this.module = module;
                this.ribs.push(Rib::Items(module));
            }
            this.visit_stmts(&block.stmts);
        });
        (self.module, self.may_lack_variables) = outer;
    }

    fn visit_stmt(&mut self, stmt: &'ast ast::Stmt) {
        match &stmt.kind {
            // The variables come last: in `let x = x + 1`, the second `x` is an earlier one.
            StmtKind::Let(local) => {
                local.ty.iter().for_each(|ty| self.visit_ty(ty));
                local.value.iter().for_each(|value| self.visit_expr(value));
                local.otherwise.iter().for_each(|block| self.visit_block(block));
                self.visit_pat(&local.pat);
            }
            StmtKind::Item(item) if matches!(item.kind, ItemKind::MacroRules(_)) => {
                self.ribs.push(Rib::MacroDefinition(item.name.span));
                self.textual = self.resolver.macros.below[&item.id];
            }
            StmtKind::Semi(expr) if matches!(expr.kind, ast::ExprKind::Error) => {
                self.may_lack_variables = true
            }
            _ => visit::walk_stmt(self, stmt),
        }
    }

    fn visit_pat(&mut self, pat: &'ast ast::Pat) {
        self.bind_pattern(pat);
    }

    fn visit_arm(&mut self, arm: &'ast ast::Arm) {
        self.scoped(|this| visit::walk_arm(this, arm));
    }

    fn visit_expr(&mut self, expr: &'ast Expr) {
        base::with_stack(|| self.resolve_expr(expr));
    }
}

impl Late<'_, '_> {
    fn resolve_item(&mut self, item: &Item) {
        let def = self.resolver.out.defs.get(&item.id).copied().unwrap_or(self.item);
        let outer = std::mem::replace(&mut self.item, def);
        let outer_macros =
            std::mem::replace(&mut self.textual, self.resolver.sites[&item.id].textual);
        let params = item.kind.generics().map_or(&[][..], |generics| &generics.params);
        self.declare_params(params);
        let is_generic = params.iter().any(|param| param.kind != ast::GenericParamKind::Lifetime);
        match &item.kind {
            ItemKind::Module { items, .. } => self.resolve_module(item.id, items),
            ItemKind::Use(tree) => self.check_import_start(tree),
            ItemKind::Fn(function) => {
                self.visit_generics(&function.generics);
                function.params.iter().for_each(|param| self.visit_ty(&param.ty));
                function.output.iter().for_each(|ty| self.visit_ty(ty));
                // With no body, a parameter's name binds nothing.
                if let Some(body) = &function.body {
                    self.bind_params(&function.params);
                    self.visit_block(body);
                }
            }
            ItemKind::Struct(..) | ItemKind::Union(..) | ItemKind::Enum(..) => {
                self.ribs.push(Rib::SelfType { res: Res::SelfAlias(def), is_generic });
                visit::walk_item(self, item);
            }
            ItemKind::Trait(declaration) => {
                self.ribs.push(Rib::SelfType { res: Res::SelfParam(def), is_generic: true });
                self.visit_generics(&declaration.generics);
                declaration.supertraits.iter().for_each(|bound| self.visit_bound(bound));
                self.resolve_members(&declaration.items);
            }
            ItemKind::Impl(block) => {
                self.visit_ty(&block.self_ty);
                self.ribs.push(Rib::SelfType { res: Res::SelfAlias(def), is_generic });
                self.visit_generics(&block.generics);
                block.of_trait.iter().for_each(|path| self.resolve_path(path, Expected::Trait));
                self.check_distinct_members(block);
                self.resolve_members(&block.items);
            }
            _ => visit::walk_item(self, item),
        }
        self.item = outer;
        self.textual = outer_macros;
    }

    /// Nothing from outside a `mod` is in scope inside it.
    fn resolve_module(&mut self, id: NodeId, items: &Vec<Item>) {
        let module = self.resolver.module_of_node[&id];
        let outer = (std::mem::take(&mut self.ribs), std::mem::replace(&mut self.module, module));
        self.visit_items(items);
        (self.ribs, self.module) = outer;
    }

    /// A member can use the parameters of its trait or impl, so no barrier goes between them.
    fn resolve_members(&mut self, members: &[Item]) {
        members.iter().for_each(|member| self.scoped(|this| this.resolve_item(member)));
    }

    fn check_distinct_members(&self, block: &ast::Impl) {
        let mut seen = HashMap::default();
        for member in &block.items {
            let is_type = matches!(member.kind, ItemKind::TypeAlias { .. });
            if let Some(earlier) = seen.insert((member.name.name, is_type), member.span) {
                let code = if block.of_trait.is_some() { "E0201" } else { "E0592" };
                let message = format!("this impl defines `{}` twice", member.name);
                let error = Diagnostic::coded(code, member.span, message);
                self.emit(error.label(earlier, "first defined here"));
            }
        }
    }

    fn resolve_expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Path(path) => self.resolve_path(path, Expected::Value),
            ExprKind::Struct { path, .. } => {
                self.resolve_path(path, Expected::Struct);
                visit::walk_expr(self, expr);
            }
            // Its variables last until the enclosing `if`, `while` or arm cuts the stack.
            ExprKind::Let(pat, value) => {
                self.visit_expr(value);
                self.visit_pat(pat);
            }
            ExprKind::If { condition, then, otherwise } => {
                self.scoped(|this| {
                    this.visit_expr(condition);
                    this.visit_block(then);
                });
                otherwise.iter().for_each(|otherwise| self.visit_expr(otherwise));
            }
            ExprKind::Loop { label, body: block } | ExprKind::Block { label, block } => {
                self.labelled(*label, expr, |this| this.visit_block(block));
            }
            ExprKind::While { label, condition, body } => self.labelled(*label, expr, |this| {
                this.visit_expr(condition);
                this.visit_block(body);
            }),
            ExprKind::For { label, pat, iterable, body } => {
                self.visit_expr(iterable);
                self.labelled(*label, expr, |this| {
                    this.visit_pat(pat);
                    this.visit_block(body);
                });
            }
            ExprKind::Closure(closure) => self.behind(Barrier::Closure, |this| {
                closure.params.iter().for_each(|param| this.visit_ty(&param.ty));
                closure.output.iter().for_each(|ty| this.visit_ty(ty));
                this.bind_params(&closure.params);
                this.visit_expr(&closure.body);
            }),
            ExprKind::ConstBlock(constant) => {
                self.behind(Barrier::Constant, |this| this.visit_expr(&constant.value));
            }
            _ => visit::walk_expr(self, expr),
        }
    }

    /// Whatever `resolve` declares goes out of scope when it returns.
    fn scoped(&mut self, resolve: impl FnOnce(&mut Self)) {
        let depth = self.ribs.len();
        base::with_stack(|| resolve(self));
        self.ribs.truncate(depth);
    }

    fn behind(&mut self, barrier: Barrier, resolve: impl FnOnce(&mut Self)) {
        self.scoped(|this| {
            this.ribs.push(Rib::Barrier(barrier));
            resolve(this);
        });
    }

    fn labelled(
        &mut self,
        label: Option<ast::Lifetime>,
        of: &Expr,
        resolve: impl FnOnce(&mut Self),
    ) {
        self.scoped(|this| {
            this.ribs.extend(label.map(|label| Rib::Label(label.ident, of.id)));
            resolve(this);
        });
    }

    fn emit(&self, error: Diagnostic) {
        self.resolver.cx.emit(error);
    }
}
