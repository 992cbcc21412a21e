//! Walks over the AST, in source order.
//!
//! Each `visit_x` method calls `walk_x`, which visits the children of an `x`. A pass overrides the
//! methods for the nodes that it cares about, and calls `walk_x` itself to go on below them.
//!
//! Reading a tree and changing one take the same walk, so it is written once, in a macro, and
//! stamped out with `&` and with `&mut`. Ids are visited by `visit_id`; attributes and the tokens
//! of macro calls are not visited.
//!
//! ```text
//! in the macro                 in `visit`         in `visit_mut`
//! $Visitor$(<$lt>)?            Visitor<'ast>      MutVisitor
//! &$($lt)? $($mut)? Expr       &'ast Expr         &mut Expr
//! ```

mod bodies;
mod items;

macro_rules! define_visitor {
    ($Visitor:ident $(<$lt:lifetime>)? $(, $mut:tt)?) => {
        use base::with_stack;

        use crate::ast::*;

        pub trait $Visitor$(<$lt>)?: Sized {
            fn visit_id(&mut self, _id: &$($lt)? $($mut)? NodeId) {}

            /// The items of the crate, a module, a trait, an impl or an extern block.
            fn visit_items(&mut self, items: &$($lt)? $($mut)? Vec<Item>) {
                each(items, |item| self.visit_item(item));
            }
            fn visit_stmts(&mut self, stmts: &$($lt)? $($mut)? Vec<Stmt>) {
                each(stmts, |stmt| self.visit_stmt(stmt));
            }
            fn visit_fragment(&mut self, fragment: &$($lt)? $($mut)? Fragment) {
                walk_fragment(self, fragment);
            }
            fn visit_item(&mut self, item: &$($lt)? $($mut)? Item) {
                with_stack(|| walk_item(self, item));
            }
            fn visit_visibility(&mut self, visibility: &$($lt)? $($mut)? Visibility) {
                walk_visibility(self, visibility);
            }
            fn visit_use_tree(&mut self, tree: &$($lt)? $($mut)? UseTree) {
                walk_use_tree(self, tree);
            }
            fn visit_param(&mut self, param: &$($lt)? $($mut)? Param) {
                walk_param(self, param);
            }
            fn visit_fields(&mut self, fields: &$($lt)? $($mut)? Fields) {
                walk_fields(self, fields);
            }
            fn visit_field_def(&mut self, field: &$($lt)? $($mut)? FieldDef) {
                walk_field_def(self, field);
            }
            fn visit_variant(&mut self, variant: &$($lt)? $($mut)? Variant) {
                walk_variant(self, variant);
            }
            fn visit_generics(&mut self, generics: &$($lt)? $($mut)? Generics) {
                walk_generics(self, generics);
            }
            fn visit_generic_param(&mut self, param: &$($lt)? $($mut)? GenericParam) {
                walk_generic_param(self, param);
            }
            fn visit_where_predicate(&mut self, predicate: &$($lt)? $($mut)? WherePredicate) {
                walk_where_predicate(self, predicate);
            }
            fn visit_bound(&mut self, bound: &$($lt)? $($mut)? Bound) {
                walk_bound(self, bound);
            }
            fn visit_lifetime(&mut self, lifetime: &$($lt)? $($mut)? Lifetime) {
                walk_lifetime(self, lifetime);
            }
            fn visit_label(&mut self, label: &$($lt)? $($mut)? Lifetime) {
                walk_lifetime(self, label);
            }
            fn visit_path(&mut self, path: &$($lt)? $($mut)? Path) {
                walk_path(self, path);
            }
            fn visit_path_segment(&mut self, segment: &$($lt)? $($mut)? PathSegment) {
                walk_path_segment(self, segment);
            }
            fn visit_generic_arg(&mut self, arg: &$($lt)? $($mut)? GenericArg) {
                walk_generic_arg(self, arg);
            }
            fn visit_anon_const(&mut self, constant: &$($lt)? $($mut)? AnonConst) {
                walk_anon_const(self, constant);
            }
            fn visit_ty(&mut self, ty: &$($lt)? $($mut)? Ty) {
                with_stack(|| walk_ty(self, ty));
            }
            fn visit_pat(&mut self, pat: &$($lt)? $($mut)? Pat) {
                with_stack(|| walk_pat(self, pat));
            }
            fn visit_expr(&mut self, expr: &$($lt)? $($mut)? Expr) {
                with_stack(|| walk_expr(self, expr));
            }
            fn visit_arm(&mut self, arm: &$($lt)? $($mut)? Arm) {
                walk_arm(self, arm);
            }
            fn visit_block(&mut self, block: &$($lt)? $($mut)? Block) {
                walk_block(self, block);
            }
            fn visit_stmt(&mut self, stmt: &$($lt)? $($mut)? Stmt) {
                walk_stmt(self, stmt);
            }
            fn visit_macro_call(&mut self, call: &$($lt)? $($mut)? MacroCall) {
                walk_macro_call(self, call);
            }
        }

        /// Visits a list or an `Option`, through either kind of reference.
        fn each<T>(nodes: impl IntoIterator<Item = T>, mut visit: impl FnMut(T)) {
            for node in nodes {
                visit(node);
            }
        }

        pub fn walk_fragment$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            fragment: &$($lt)? $($mut)? Fragment,
        ) {
            match fragment {
                Fragment::Items(items) => v.visit_items(items),
                Fragment::Stmts(stmts) => v.visit_stmts(stmts),
                Fragment::Expr(expr) => v.visit_expr(expr),
                Fragment::Ty(ty) => v.visit_ty(ty),
                Fragment::Pat(pat) => v.visit_pat(pat),
            }
        }

        super::items::define_item_walks!($Visitor $(<$lt>)? $(, $mut)?);
        super::bodies::define_body_walks!($Visitor $(<$lt>)? $(, $mut)?);
    };
}

/// The visitor that reads a tree.
pub mod visit {
    define_visitor!(Visitor<'ast>);
}

/// The visitor that changes a tree in place.
pub mod visit_mut {
    define_visitor!(MutVisitor, mut);
}
