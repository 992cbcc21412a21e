//! The late phase: one walk over the expanded crate that resolves every name left.
//!
//! The module graph is complete, so no lookup has to wait. What is new here are the names that
//! live in no module: variables, generic parameters, lifetimes and labels. The walk keeps those on
//! a stack of [`Rib`]s, pushing each where its scope starts and cutting the stack where it ends.

mod generics;
mod imports;
mod items;
mod paths;
mod patterns;
mod rib_stack;
mod ribs;
mod suggestions;

use base::{DefId, Diagnostic, Span};
use syntax::ast::{self, Expr, ExprKind, Item, ItemKind, StmtKind};
use syntax::visit::{self, Visitor};

pub use self::paths::Expected;
use self::rib_stack::RibStack;
use self::ribs::{Barrier, Rib};
use crate::macros::TextualScope;
use crate::modules::{ModuleId, Resolver};

pub fn resolve_crate(resolver: &mut Resolver, krate: &ast::Crate) {
    let item = resolver.cx.local_crate();
    Late {
        resolver,
        krate,
        ribs: RibStack::default(),
        module: ModuleId::ROOT,
        item,
        textual: TextualScope::EMPTY,
        may_lack_variables: false,
        shorthands: Vec::new(),
    }
    .visit_items(&krate.items);
}

struct Late<'r, 'a> {
    resolver: &'r mut Resolver<'a>,
    krate: &'r ast::Crate,
    /// The scopes inside the current `mod`, the innermost last.
    ribs: RibStack,
    /// The innermost `mod`, or block with items.
    module: ModuleId,
    item: DefId,
    /// The `macro_rules!` macros above the current item, for a name that lacks its `!`.
    textual: TextualScope,
    /// A statement above, which may have been a `let`, could not be parsed.
    may_lack_variables: bool,
    /// The names of the fields in the struct expressions around, since each may be a value too.
    shorthands: Vec<Span>,
}

impl<'ast> Visitor<'ast> for Late<'_, '_> {
    fn visit_item(&mut self, item: &'ast Item) {
        let is_constant = matches!(item.kind, ItemKind::Const { .. } | ItemKind::Static { .. });
        let barrier = if is_constant { Barrier::ConstItem } else { Barrier::Item };
        self.behind(barrier, |this| this.resolve_item(item));
    }

    fn visit_ty(&mut self, ty: &'ast ast::Ty) {
        self.scoped(|this| match &ty.kind {
            ast::TyKind::Path(path) => this.resolve_path(path, Expected::Type),
            ast::TyKind::FnPointer(pointer) => {
                this.declare_params(&pointer.binder);
                visit::walk_ty(this, ty);
            }
            ast::TyKind::Reference(..)
            | ast::TyKind::Pointer(..)
            | ast::TyKind::Tuple(_)
            | ast::TyKind::Paren(_)
            | ast::TyKind::Slice(_)
            | ast::TyKind::Array(..)
            | ast::TyKind::Dyn(_)
            | ast::TyKind::Impl(_)
            | ast::TyKind::Never
            | ast::TyKind::Infer
            | ast::TyKind::MacroCall(_)
            | ast::TyKind::Refused(_)
            | ast::TyKind::Error => visit::walk_ty(this, ty),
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
        self.constant_in_type(&constant.value);
    }

    fn visit_block(&mut self, block: &'ast ast::Block) {
        let outer_module = self.module;
        let lacked_variables = self.may_lack_variables;
        self.scoped(|this| {
            if let Some(&module) = this.resolver.module_of_node.get(&block.id) {
                this.module = module;
                this.ribs.push(Rib::Items(module));
            }
            this.visit_stmts(&block.stmts);
        });
        self.module = outer_module;
        self.may_lack_variables = lacked_variables;
    }

    fn visit_stmt(&mut self, stmt: &'ast ast::Stmt) {
        match &stmt.kind {
            // The variables come last: in `let x = x + 1`, the second `x` is an earlier one.
            StmtKind::Let(local) => {
                if let Some(ty) = &local.ty {
                    self.visit_ty(ty);
                }
                if let Some(value) = &local.value {
                    self.visit_expr(value);
                }
                if let Some(block) = &local.otherwise {
                    self.visit_block(block);
                }
                self.visit_pat(&local.pat);
            }
            StmtKind::Item(item) if matches!(item.kind, ItemKind::MacroRules(_)) => {
                self.ribs.push(Rib::MacroDefinition(item.name.span));
                self.textual = self.resolver.macros.below[&item.id];
            }
            StmtKind::Semi(expr) if matches!(expr.kind, ast::ExprKind::Error) => {
                self.may_lack_variables = true
            }
            StmtKind::Item(_)
            | StmtKind::Expr(_)
            | StmtKind::Semi(_)
            | StmtKind::MacroCall { .. } => visit::walk_stmt(self, stmt),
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
    fn resolve_expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Path(path) => self.resolve_path(path, Expected::Value),
            ExprKind::Struct { path, fields, .. } => {
                self.resolve_path(path, Expected::Struct);
                let outer = self.shorthands.len();
                self.shorthands.extend(fields.iter().map(|field| field.name.span));
                visit::walk_expr(self, expr);
                self.shorthands.truncate(outer);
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
                if let Some(otherwise) = otherwise {
                    self.visit_expr(otherwise);
                }
            }
            ExprKind::Loop { label, body: block } | ExprKind::Block { label, block } => {
                self.labelled(*label, expr, |this| this.visit_block(block));
            }
            ExprKind::While { label, condition, body } => self.labelled(*label, expr, |this| {
                this.visit_expr(condition);
                this.visit_block(body);
            }),
            // The label and the variables are not in scope in `iterable`.
            ExprKind::For { label, pat, iterable, body } => {
                self.visit_expr(iterable);
                self.labelled(*label, expr, |this| {
                    this.visit_pat(pat);
                    this.visit_block(body);
                });
            }
            ExprKind::Closure(closure) => self.behind(Barrier::Closure, |this| {
                this.resolve_signature(&closure.params, closure.output.as_deref());
                this.bind_params(&closure.params);
                this.visit_expr(&closure.body);
            }),
            ExprKind::Async { block, .. } => {
                self.behind(Barrier::Closure, |this| this.visit_block(block));
            }
            ExprKind::ConstBlock(constant) => {
                self.behind(Barrier::Constant, |this| this.visit_expr(&constant.value));
            }
            ExprKind::Call(callee, args) => self.call(callee, args),

            // These need only the plain walk. Each arm of a `match` gets its scope in `visit_arm`.
            ExprKind::Literal(_)
            | ExprKind::Paren(_)
            | ExprKind::Tuple(_)
            | ExprKind::Array(_)
            | ExprKind::Repeat(..)
            | ExprKind::MethodCall { .. }
            | ExprKind::Field(..)
            | ExprKind::Index(..)
            | ExprKind::Unary(..)
            | ExprKind::Borrow(..)
            | ExprKind::RawBorrow(..)
            | ExprKind::Binary { .. }
            | ExprKind::Assign { .. }
            | ExprKind::Cast(..)
            | ExprKind::Range { .. }
            | ExprKind::Try(_)
            | ExprKind::Match(..)
            | ExprKind::Break(..)
            | ExprKind::Continue(_)
            | ExprKind::Return(_)
            | ExprKind::Underscore
            | ExprKind::Await(_)
            | ExprKind::MacroCall(_)
            | ExprKind::Refused(_)
            | ExprKind::Error => visit::walk_expr(self, expr),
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
            if let Some(label) = label {
                this.ribs.push(Rib::Label(label.ident, of.id));
            }
            resolve(this);
        });
    }

    fn emit(&self, error: Diagnostic) {
        self.resolver.cx.emit(error);
    }
}

impl Late<'_, '_> {
    fn constant_in_type(&mut self, value: &ast::Expr) {
        // `[u8; N]` may name a parameter, and `[u8; N + 1]` may not.
        let barrier = match value.as_lone_path().and_then(ast::Path::as_ident) {
            Some(_) => Barrier::Constant,
            None => Barrier::ConstantInType,
        };
        self.behind(barrier, |this| this.visit_expr(value));
    }

    fn call(&mut self, callee: &ast::Expr, mut args: &[ast::Expr]) {
        self.visit_expr(callee);
        if self.resolver.out.wants_constant_last(callee)
            && let Some(last) = args.split_off_last()
        {
            self.constant_in_type(last);
        }
        for arg in args {
            self.visit_expr(arg);
        }
    }
}
