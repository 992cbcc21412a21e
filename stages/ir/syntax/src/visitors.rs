//! Walks over the AST, in source order.
//!
//! Each `visit_x` method calls `walk_x`, which visits the children of an `x`. A pass overrides the
//! methods for the nodes that it cares about, and calls `walk_x` itself to go on below them.
//!
//! Reading a tree and changing one take the same walk, so it is written once, in a macro, and
//! stamped out with `&` and with `&mut`. Ids are visited by `visit_id`; attributes and the tokens
//! of macro calls are not visited.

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

        fn each<T>(nodes: impl IntoIterator<Item = T>, visit: impl FnMut(T)) {
            nodes.into_iter().for_each(visit);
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

        pub fn walk_item$(<$lt>)?(v: &mut impl $Visitor$(<$lt>)?, item: &$($lt)? $($mut)? Item) {
            let Item { id, visibility, kind, .. } = item;
            v.visit_id(id);
            v.visit_visibility(visibility);
            match kind {
                ItemKind::Fn(function) => walk_function(v, function),
                ItemKind::Struct(generics, fields) | ItemKind::Union(generics, fields) => {
                    v.visit_generics(generics);
                    v.visit_fields(fields);
                }
                ItemKind::Enum(generics, variants) => {
                    v.visit_generics(generics);
                    each(variants, |variant| v.visit_variant(variant));
                }
                ItemKind::Trait(definition) => walk_trait(v, definition),
                ItemKind::Impl(block) => walk_impl(v, block),
                ItemKind::TypeAlias { generics, bounds, ty } => {
                    v.visit_generics(generics);
                    each(bounds, |bound| v.visit_bound(bound));
                    each(ty, |ty| v.visit_ty(ty));
                }
                ItemKind::Const { ty, value } | ItemKind::Static { ty, value, .. } => {
                    v.visit_ty(ty);
                    each(value, |expr| v.visit_expr(expr));
                }
                ItemKind::Module { items, .. } | ItemKind::ExternBlock { items, .. } => {
                    v.visit_items(items)
                }
                ItemKind::Use(tree) => v.visit_use_tree(tree),
                ItemKind::MacroCall(call) => v.visit_macro_call(call),
                ItemKind::ExternCrate { .. } | ItemKind::MacroRules(_) => {}
            }
        }

        pub fn walk_function$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            function: &$($lt)? $($mut)? Function,
        ) {
            let Function { generics, params, output, body, .. } = function;
            v.visit_generics(generics);
            each(params, |param| v.visit_param(param));
            each(output, |ty| v.visit_ty(ty));
            each(body, |block| v.visit_block(block));
        }

        pub fn walk_trait$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            definition: &$($lt)? $($mut)? Trait,
        ) {
            let Trait { generics, supertraits, items, .. } = definition;
            v.visit_generics(generics);
            each(supertraits, |bound| v.visit_bound(bound));
            v.visit_items(items);
        }

        pub fn walk_impl$(<$lt>)?(v: &mut impl $Visitor$(<$lt>)?, block: &$($lt)? $($mut)? Impl) {
            let Impl { generics, of_trait, self_ty, items, .. } = block;
            v.visit_generics(generics);
            each(of_trait, |path| v.visit_path(path));
            v.visit_ty(self_ty);
            v.visit_items(items);
        }

        pub fn walk_visibility$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            visibility: &$($lt)? $($mut)? Visibility,
        ) {
            if let Visibility::Restricted(path) = visibility {
                v.visit_path(path);
            }
        }

        pub fn walk_use_tree$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            tree: &$($lt)? $($mut)? UseTree,
        ) {
            let UseTree { id, prefix, kind, .. } = tree;
            v.visit_id(id);
            v.visit_path(prefix);
            if let UseTreeKind::Nested(trees) = kind {
                each(trees, |tree| v.visit_use_tree(tree));
            }
        }

        pub fn walk_param$(<$lt>)?(v: &mut impl $Visitor$(<$lt>)?, param: &$($lt)? $($mut)? Param) {
            let Param { id, pat, ty, .. } = param;
            v.visit_id(id);
            v.visit_pat(pat);
            v.visit_ty(ty);
        }

        pub fn walk_fields$(<$lt>)?(v: &mut impl $Visitor$(<$lt>)?, fields: &$($lt)? $($mut)? Fields) {
            let Fields { id, fields, .. } = fields;
            v.visit_id(id);
            each(fields, |field| v.visit_field_def(field));
        }

        pub fn walk_field_def$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            field: &$($lt)? $($mut)? FieldDef,
        ) {
            let FieldDef { id, visibility, ty, .. } = field;
            v.visit_id(id);
            v.visit_visibility(visibility);
            v.visit_ty(ty);
        }

        pub fn walk_variant$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            variant: &$($lt)? $($mut)? Variant,
        ) {
            let Variant { id, fields, discriminant, .. } = variant;
            v.visit_id(id);
            v.visit_fields(fields);
            each(discriminant, |constant| v.visit_anon_const(constant));
        }

        pub fn walk_generics$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            generics: &$($lt)? $($mut)? Generics,
        ) {
            let Generics { params, predicates } = generics;
            each(params, |param| v.visit_generic_param(param));
            each(predicates, |predicate| v.visit_where_predicate(predicate));
        }

        pub fn walk_generic_param$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            param: &$($lt)? $($mut)? GenericParam,
        ) {
            let GenericParam { id, bounds, kind, .. } = param;
            v.visit_id(id);
            each(bounds, |bound| v.visit_bound(bound));
            match kind {
                GenericParamKind::Lifetime => {}
                GenericParamKind::Type { default } => each(default, |ty| v.visit_ty(ty)),
                GenericParamKind::Const { ty, default } => {
                    v.visit_ty(ty);
                    each(default, |constant| v.visit_anon_const(constant));
                }
            }
        }

        pub fn walk_where_predicate$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            predicate: &$($lt)? $($mut)? WherePredicate,
        ) {
            let WherePredicate { id, kind, .. } = predicate;
            v.visit_id(id);
            match kind {
                WherePredicateKind::Type { binder, ty, bounds } => {
                    each(binder, |param| v.visit_generic_param(param));
                    v.visit_ty(ty);
                    each(bounds, |bound| v.visit_bound(bound));
                }
                WherePredicateKind::Lifetime { lifetime, bounds } => {
                    v.visit_lifetime(lifetime);
                    each(bounds, |bound| v.visit_bound(bound));
                }
            }
        }

        pub fn walk_bound$(<$lt>)?(v: &mut impl $Visitor$(<$lt>)?, bound: &$($lt)? $($mut)? Bound) {
            match bound {
                Bound::Trait(TraitBound { id, binder, path, .. }) => {
                    v.visit_id(id);
                    each(binder, |param| v.visit_generic_param(param));
                    v.visit_path(path);
                }
                Bound::Outlives(lifetime) => v.visit_lifetime(lifetime),
                Bound::Use(args, _) => each(args, |arg| v.visit_generic_arg(arg)),
            }
        }

        pub fn walk_lifetime$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            lifetime: &$($lt)? $($mut)? Lifetime,
        ) {
            let Lifetime { id, .. } = lifetime;
            v.visit_id(id);
        }

        pub fn walk_path$(<$lt>)?(v: &mut impl $Visitor$(<$lt>)?, path: &$($lt)? $($mut)? Path) {
            let Path { id, qualifier, segments, .. } = path;
            v.visit_id(id);
            if let Some(qualifier) = qualifier {
                let Qualifier { self_ty, as_trait } = &$($mut)? **qualifier;
                v.visit_ty(self_ty);
                each(as_trait, |path| v.visit_path(path));
            }
            each(segments, |segment| v.visit_path_segment(segment));
        }

        pub fn walk_path_segment$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            segment: &$($lt)? $($mut)? PathSegment,
        ) {
            let PathSegment { id, args, .. } = segment;
            v.visit_id(id);
            let Some(args) = args else { return };
            match &$($mut)? **args {
                GenericArgs::Angled { args, .. } => each(args, |arg| v.visit_generic_arg(arg)),
                GenericArgs::Parenthesized { inputs, output, .. } => {
                    each(inputs, |ty| v.visit_ty(ty));
                    each(output, |ty| v.visit_ty(ty));
                }
            }
        }

        pub fn walk_generic_arg$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            arg: &$($lt)? $($mut)? GenericArg,
        ) {
            match arg {
                GenericArg::Lifetime(lifetime) => v.visit_lifetime(lifetime),
                GenericArg::Type(ty) => v.visit_ty(ty),
                GenericArg::Const(constant) => v.visit_anon_const(constant),
                GenericArg::Equals(name, ty) => {
                    v.visit_path_segment(name);
                    v.visit_ty(ty);
                }
                GenericArg::Bounded(name, bounds) => {
                    v.visit_path_segment(name);
                    each(bounds, |bound| v.visit_bound(bound));
                }
            }
        }

        pub fn walk_anon_const$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            constant: &$($lt)? $($mut)? AnonConst,
        ) {
            let AnonConst { id, value } = constant;
            v.visit_id(id);
            v.visit_expr(value);
        }

        pub fn walk_ty$(<$lt>)?(v: &mut impl $Visitor$(<$lt>)?, ty: &$($lt)? $($mut)? Ty) {
            let Ty { id, kind, .. } = ty;
            v.visit_id(id);
            match kind {
                TyKind::Path(path) => v.visit_path(path),
                TyKind::Reference(lifetime, _, ty) => {
                    each(lifetime, |lifetime| v.visit_lifetime(lifetime));
                    v.visit_ty(ty);
                }
                TyKind::Pointer(_, ty) | TyKind::Paren(ty) | TyKind::Slice(ty) => v.visit_ty(ty),
                TyKind::Tuple(types) => each(types, |ty| v.visit_ty(ty)),
                TyKind::Array(ty, length) => {
                    v.visit_ty(ty);
                    v.visit_anon_const(length);
                }
                TyKind::FnPointer(pointer) => {
                    let FnPointer { binder, inputs, output, .. } = &$($mut)? **pointer;
                    each(binder, |param| v.visit_generic_param(param));
                    each(inputs, |ty| v.visit_ty(ty));
                    each(output, |ty| v.visit_ty(ty));
                }
                TyKind::Dyn(bounds) | TyKind::Impl(bounds) => {
                    each(bounds, |bound| v.visit_bound(bound))
                }
                TyKind::MacroCall(call) => v.visit_macro_call(call),
                TyKind::Never | TyKind::Infer | TyKind::Error => {}
            }
        }

        pub fn walk_pat$(<$lt>)?(v: &mut impl $Visitor$(<$lt>)?, pat: &$($lt)? $($mut)? Pat) {
            let Pat { id, kind, .. } = pat;
            v.visit_id(id);
            match kind {
                PatKind::Binding { subpattern, .. } => each(subpattern, |pat| v.visit_pat(pat)),
                PatKind::Literal(expr) => v.visit_expr(expr),
                PatKind::Range { start, end, .. } => {
                    each(start, |expr| v.visit_expr(expr));
                    each(end, |expr| v.visit_expr(expr));
                }
                PatKind::Path(path) => v.visit_path(path),
                PatKind::TupleStruct(path, pats) => {
                    v.visit_path(path);
                    each(pats, |pat| v.visit_pat(pat));
                }
                PatKind::Struct { path, fields, .. } => {
                    v.visit_path(path);
                    for FieldPat { id, pat, .. } in fields {
                        v.visit_id(id);
                        v.visit_pat(pat);
                    }
                }
                PatKind::Tuple(pats) | PatKind::Slice(pats) | PatKind::Or(pats) => {
                    each(pats, |pat| v.visit_pat(pat))
                }
                PatKind::Reference(_, pat) | PatKind::Paren(pat) => v.visit_pat(pat),
                PatKind::MacroCall(call) => v.visit_macro_call(call),
                PatKind::Wildcard | PatKind::Rest | PatKind::Error => {}
            }
        }

        pub fn walk_expr$(<$lt>)?(v: &mut impl $Visitor$(<$lt>)?, expr: &$($lt)? $($mut)? Expr) {
            let Expr { id, kind, .. } = expr;
            v.visit_id(id);
            match kind {
                ExprKind::Path(path) => v.visit_path(path),
                ExprKind::Paren(operand)
                | ExprKind::Field(operand, _)
                | ExprKind::Unary(_, operand)
                | ExprKind::Borrow(_, operand)
                | ExprKind::RawBorrow(_, operand)
                | ExprKind::Try(operand)
                | ExprKind::Await(operand) => v.visit_expr(operand),
                ExprKind::Tuple(exprs) | ExprKind::Array(exprs) => {
                    each(exprs, |expr| v.visit_expr(expr))
                }
                ExprKind::Repeat(value, count) => {
                    v.visit_expr(value);
                    v.visit_anon_const(count);
                }
                ExprKind::Struct { path, fields, rest } => {
                    v.visit_path(path);
                    for FieldInit { id, value, .. } in fields {
                        v.visit_id(id);
                        v.visit_expr(value);
                    }
                    if let StructRest::Base(base) = rest {
                        v.visit_expr(base);
                    }
                }
                ExprKind::Call(callee, args) => {
                    v.visit_expr(callee);
                    each(args, |expr| v.visit_expr(expr));
                }
                ExprKind::MethodCall { receiver, method, args } => {
                    v.visit_expr(receiver);
                    v.visit_path_segment(method);
                    each(args, |expr| v.visit_expr(expr));
                }
                ExprKind::Index(left, right)
                | ExprKind::Binary { left, right, .. }
                | ExprKind::Assign { left, right, .. } => {
                    v.visit_expr(left);
                    v.visit_expr(right);
                }
                ExprKind::Cast(value, ty) => {
                    v.visit_expr(value);
                    v.visit_ty(ty);
                }
                ExprKind::Range { start, end, .. } => {
                    each(start, |expr| v.visit_expr(expr));
                    each(end, |expr| v.visit_expr(expr));
                }
                ExprKind::Let(pat, value) => {
                    v.visit_pat(pat);
                    v.visit_expr(value);
                }
                ExprKind::If { condition, then, otherwise } => {
                    v.visit_expr(condition);
                    v.visit_block(then);
                    each(otherwise, |expr| v.visit_expr(expr));
                }
                ExprKind::Match(scrutinee, arms) => {
                    v.visit_expr(scrutinee);
                    each(arms, |arm| v.visit_arm(arm));
                }
                ExprKind::Loop { label, body: block } | ExprKind::Block { label, block } => {
                    each(label, |label| v.visit_label(label));
                    v.visit_block(block);
                }
                ExprKind::While { label, condition, body } => {
                    each(label, |label| v.visit_label(label));
                    v.visit_expr(condition);
                    v.visit_block(body);
                }
                ExprKind::For { label, pat, iterable, body } => {
                    each(label, |label| v.visit_label(label));
                    v.visit_pat(pat);
                    v.visit_expr(iterable);
                    v.visit_block(body);
                }
                ExprKind::ConstBlock(constant) => v.visit_anon_const(constant),
                ExprKind::Closure(closure) => {
                    let Closure { params, output, body, .. } = &$($mut)? **closure;
                    each(params, |param| v.visit_param(param));
                    each(output, |ty| v.visit_ty(ty));
                    v.visit_expr(body);
                }
                ExprKind::Break(label, value) => {
                    each(label, |label| v.visit_label(label));
                    each(value, |expr| v.visit_expr(expr));
                }
                ExprKind::Continue(label) => each(label, |label| v.visit_label(label)),
                ExprKind::Return(value) => each(value, |expr| v.visit_expr(expr)),
                ExprKind::Async(block) => v.visit_block(block),
                ExprKind::MacroCall(call) => v.visit_macro_call(call),
                ExprKind::Literal(_) | ExprKind::Underscore | ExprKind::Error => {}
            }
        }

        pub fn walk_arm$(<$lt>)?(v: &mut impl $Visitor$(<$lt>)?, arm: &$($lt)? $($mut)? Arm) {
            let Arm { id, pat, guard, body, .. } = arm;
            v.visit_id(id);
            v.visit_pat(pat);
            each(guard, |expr| v.visit_expr(expr));
            v.visit_expr(body);
        }

        pub fn walk_block$(<$lt>)?(v: &mut impl $Visitor$(<$lt>)?, block: &$($lt)? $($mut)? Block) {
            let Block { id, stmts, .. } = block;
            v.visit_id(id);
            v.visit_stmts(stmts);
        }

        pub fn walk_stmt$(<$lt>)?(v: &mut impl $Visitor$(<$lt>)?, stmt: &$($lt)? $($mut)? Stmt) {
            let Stmt { id, kind, .. } = stmt;
            v.visit_id(id);
            match kind {
                StmtKind::Let(local) => {
                    let Let { pat, ty, value, otherwise, .. } = &$($mut)? **local;
                    v.visit_pat(pat);
                    each(ty, |ty| v.visit_ty(ty));
                    each(value, |expr| v.visit_expr(expr));
                    each(otherwise, |block| v.visit_block(block));
                }
                StmtKind::Item(item) => v.visit_item(item),
                StmtKind::Expr(expr) | StmtKind::Semi(expr) => v.visit_expr(expr),
                StmtKind::MacroCall { call, .. } => v.visit_macro_call(call),
            }
        }

        pub fn walk_macro_call$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            call: &$($lt)? $($mut)? MacroCall,
        ) {
            let MacroCall { id, .. } = call;
            v.visit_id(id);
        }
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
