//! The walks over patterns, expressions and statements.

macro_rules! define_body_walks {
    ($Visitor:ident $(<$lt:lifetime>)? $(, $mut:tt)?) => {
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
                PatKind::Wildcard | PatKind::Rest | PatKind::Refused(_) | PatKind::Error => {}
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
                ExprKind::Async { block, .. } => v.visit_block(block),
                ExprKind::MacroCall(call) => v.visit_macro_call(call),
                ExprKind::Literal(_) | ExprKind::Underscore | ExprKind::Refused(_) | ExprKind::Error => {}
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

pub(super) use define_body_walks;
