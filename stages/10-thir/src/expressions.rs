//! The walk over a body: each HIR expression becomes a THIR one, wrapped in its adjustments.

use std::sync::Arc;

use base::{DefId, Edition, HashMap, HashSet, HirId, Origin};
use hir::{HirLookups, HirQueries, ItemKind, Literal, QPath, Res, StmtKind};
use query::Cx;
use types::thir::*;
use types::*;

use crate::calls::borrowed;

pub(crate) struct Lowering<'a> {
    pub cx: &'a Cx,
    pub results: &'a TypeckResults,
    pub env: TypingEnv,
    /// The owner's generic parameters, as arguments.
    identity: GenericArgs,
    /// The expressions whose temporaries are extended.
    pub extents: HashMap<HirId, Extent>,
    pub extending_blocks: HashMap<HirId, Extent>,
    unsafe_blocks: HashSet<HirId>,
    thir: Thir,
    /// A constant in a pattern could not be evaluated.
    pub has_errors: bool,
}

pub(crate) fn thir_body(cx: &Cx, owner: DefId) -> Arc<Thir> {
    let Some(body) = cx.hir_body(owner) else { return Arc::default() };
    let results = cx.typeck(owner);
    if results.has_errors {
        return Arc::default();
    }

    let mut lowering = Lowering::new(cx, owner, &results);
    let is_function = cx.item(owner).as_fn().is_some();
    let kind = if is_function { BodyKind::Function } else { BodyKind::Constant };
    lowering.body(owner, HirId::of_owner(owner), kind, &body.params, &body.value);
    if lowering.has_errors || cx.provider_has_errors() {
        return Arc::default();
    }

    // The owner was finished last, and is read first.
    let mut thir = lowering.thir;
    thir.bodies.move_index(thir.bodies.len() - 1, 0);
    crate::checks::check(cx, owner, &thir, &lowering.unsafe_blocks);
    Arc::new(Thir { has_errors: cx.provider_has_errors(), ..thir })
}

/// A node that the compiler adds around or beside `source`.
pub(crate) fn implicit(source: impl Into<Origin>, ty: Ty, kind: ExprKind) -> Expr {
    Expr { origin: source.into(), ty, extent: Extent::Enclosing, kind }
}

fn scope(inner: Expr) -> Expr {
    implicit(inner.origin, inner.ty, ExprKind::Scope(Box::new(inner)))
}

impl<'a> Lowering<'a> {
    fn new(cx: &'a Cx, owner: DefId, results: &'a TypeckResults) -> Self {
        Lowering {
            cx,
            results,
            env: cx.typing_env(owner),
            identity: cx.generics_of(owner).identity().erase_regions(),
            extents: HashMap::default(),
            extending_blocks: HashMap::default(),
            unsafe_blocks: HashSet::default(),
            thir: Thir::default(),
            has_errors: false,
        }
    }

    fn body(
        &mut self,
        def: DefId,
        id: HirId,
        kind: BodyKind,
        params: &[hir::Pat],
        value: &hir::Expr,
    ) {
        if kind == BodyKind::Constant {
            self.extending(value, Extent::Forever);
        }
        let params = params.iter().map(|param| self.pattern(param)).collect();
        let value = self.scoped(value);
        self.thir.bodies.insert(def, Body { origin: id.into(), kind, params, value });
    }

    pub fn expr(&mut self, expr: &hir::Expr) -> Expr {
        let ty = self.results.type_of(expr.id);
        let kind = base::with_stack(|| self.kind(expr, ty));
        let extent = self.extents.get(&expr.id).copied().unwrap_or(Extent::Enclosing);
        // A panic in a method reports the method's name, not the start of a long chain.
        let is_method_call = matches!(expr.kind, hir::ExprKind::MethodCall { .. });
        let origin = if is_method_call { expr.id.part(base::Part::Name) } else { expr.id.into() };

        let mut lowered = Expr { origin, ty, extent, kind };
        for &adjustment in self.results.adjustments_of(expr.id) {
            lowered = self.adjusted(lowered, adjustment);
        }
        lowered
    }

    pub fn boxed(&mut self, expr: &hir::Expr) -> Box<Expr> {
        Box::new(self.expr(expr))
    }

    pub fn all(&mut self, exprs: &[hir::Expr]) -> Vec<Expr> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    /// An expression whose temporaries die as soon as it has a value.
    fn scoped(&mut self, expr: &hir::Expr) -> Expr {
        scope(self.expr(expr))
    }

    fn kind(&mut self, expr: &hir::Expr, ty: Ty) -> ExprKind {
        use hir::ExprKind as Hir;
        match &expr.kind {
            // Values and places.
            Hir::Literal(literal) => self::literal(literal, ty, false),
            Hir::Path(path) => self.path(expr.id, path, ty),
            Hir::Tuple(elements) => ExprKind::Tuple(self.all(elements)),
            Hir::Array(elements) => ExprKind::Array(self.all(elements)),
            Hir::Repeat(element, _) => self.repeat(element, ty),
            Hir::Struct { fields, base, .. } => {
                self.struct_literal(expr.id, ty, fields, base.as_deref())
            }
            Hir::Field(base, _) => ExprKind::Field(self.boxed(base), self.field_at(expr.id)),
            Hir::AddrOf { raw: true, mutability, place } => {
                ExprKind::RawBorrow(*mutability, self.boxed(place))
            }
            Hir::AddrOf { raw: false, mutability, place } => ExprKind::Borrow {
                mutability: *mutability,
                two_phase: false,
                place: self.boxed(place),
            },
            Hir::Cast(operand, _) => self.cast(operand),
            Hir::Closure(closure) => self.closure(expr.id, closure, ty),
            Hir::TaskContext => ExprKind::TaskContext,
            Hir::ConstBlock(def, value) => self.const_block(expr.id, *def, value),

            // Operators and calls. Only `&&`, `||` and `=` can never be overloaded.
            Hir::Binary(op @ (hir::BinOp::And | hir::BinOp::Or), left, right) => {
                ExprKind::Binary(*op, self.condition(left), self.condition(right))
            }
            Hir::Assign(place, value) => ExprKind::Assign(self.boxed(place), self.boxed(value)),
            Hir::Call(..)
            | Hir::MethodCall { .. }
            | Hir::Index(..)
            | Hir::Unary(..)
            | Hir::Binary(..)
            | Hir::AssignOp(..) => self.call_or_operator(expr, ty),

            // Control flow.
            Hir::Block(block) => self.block(expr.id, block),
            Hir::If { condition, then, otherwise, edition } => ExprKind::If {
                condition: self.condition(condition),
                then: Box::new(self.scoped(then)),
                otherwise: otherwise.as_deref().map(|otherwise| Box::new(self.scoped(otherwise))),
                is_scope: *edition >= Edition::E2024,
            },
            Hir::Let(pat, value) => ExprKind::Let(Box::new(self.pattern(pat)), self.boxed(value)),
            Hir::Match(scrutinee, arms, _) => {
                ExprKind::Match(self.boxed(scrutinee), self.arms(arms))
            }
            Hir::Loop { body, .. } => ExprKind::Loop(Box::new(self.scoped(body))),
            Hir::Break { target, value } => {
                ExprKind::Break(*target, self.optional(value.as_deref()))
            }
            Hir::Continue { target } => ExprKind::Continue(*target),
            Hir::Return(value) => ExprKind::Return(self.optional(value.as_deref())),
            Hir::Yield => ExprKind::Yield,
            Hir::DropTemps(inner) => ExprKind::Scope(self.boxed(inner)),
            Hir::Error => base::bug!("a body with an error node should not have been accepted"),
        }
    }

    fn optional(&mut self, expr: Option<&hir::Expr>) -> Option<Box<Expr>> {
        expr.map(|expr| self.boxed(expr))
    }

    /// The length may have been inferred, so it is taken from the type.
    fn repeat(&mut self, element: &hir::Expr, ty: Ty) -> ExprKind {
        let TyKind::Array(_, length) = ty.kind() else { base::bug!("`[_; _]` should be an array") };
        ExprKind::Repeat(self.boxed(element), length)
    }

    fn struct_literal(
        &mut self,
        id: HirId,
        ty: Ty,
        fields: &[hir::FieldInit],
        base: Option<&hir::Expr>,
    ) -> ExprKind {
        let variant = self.variant_at(id, ty);
        let fields = fields.iter().map(|field| (self.field_at(field.id), self.expr(&field.value)));
        ExprKind::Adt { variant, fields: fields.collect(), base: self.optional(base) }
    }

    /// Its code is a body of its own, and here it is a constant like any other.
    fn const_block(&mut self, id: HirId, def: DefId, value: &hir::Expr) -> ExprKind {
        self.body(def, id, BodyKind::Constant, &[], value);
        ExprKind::Const(ConstId { def, args: self.identity, promoted: None })
    }

    fn cast(&mut self, operand: &hir::Expr) -> ExprKind {
        let operand = self.expr(operand);
        ExprKind::Cast(Box::new(self.own_discriminant(&operand).unwrap_or(operand)))
    }

    /// In `enum E { A = 1, B = E::A as isize + 1 }`, no `E` can be built until `B` is known. So
    /// there, a variant that is cast stands for its number.
    fn own_discriminant(&self, variant: &Expr) -> Option<Expr> {
        let ExprKind::Adt { variant: index, .. } = variant.kind else { return None };
        let TyKind::Adt(def, _) = variant.ty.kind() else { return None };
        let item = self.cx.item(def);
        let ItemKind::Adt(adt) = &item.kind else { return None };
        let this_body = Some(variant.origin.node.owner);
        if !adt.variants.iter().any(|declared| declared.discriminant == this_body) {
            return None;
        }

        // The number is the nearest one that is written, plus the distance from there.
        let ty = Ty::int(self.cx.adt_def(def).discriminant_ty());
        let number = |kind| implicit(variant.origin, ty, kind);
        let mut backwards = (0..).zip(adt.variants[..=index as usize].iter().rev());
        let nearest =
            backwards.find_map(|(distance, earlier)| Some((distance, earlier.discriminant?)));
        let Some((distance, def)) = nearest else {
            return Some(number(ExprKind::Scalar(index.into())));
        };

        let written = number(ExprKind::Const(ConstId { def, args: List::empty(), promoted: None }));
        let distance = number(ExprKind::Scalar(distance));
        Some(number(ExprKind::Binary(hir::BinOp::Add, Box::new(written), Box::new(distance))))
    }

    /// Each operand of a condition is a scope, but for a `let`, whose variables may borrow from
    /// its temporaries.
    fn condition(&mut self, expr: &hir::Expr) -> Box<Expr> {
        let condition = self.expr(expr);
        // `&&` and `||` have made scopes of their own operands.
        let needs_no_scope = matches!(
            condition.kind,
            ExprKind::Let(..) | ExprKind::Binary(hir::BinOp::And | hir::BinOp::Or, ..)
        );
        Box::new(if needs_no_scope { condition } else { scope(condition) })
    }

    fn arms(&mut self, arms: &[hir::Arm]) -> Vec<Arm> {
        let lower = |arm: &hir::Arm| {
            let guard = arm.guard.as_ref().map(|guard| *self.condition(guard));
            Arm { id: arm.id, pat: self.pattern(&arm.pat), guard, body: self.scoped(&arm.body) }
        };
        arms.iter().map(lower).collect()
    }

    fn block(&mut self, id: HirId, block: &hir::Block) -> ExprKind {
        if block.is_unsafe {
            self.unsafe_blocks.insert(id);
        }
        let statements = block.statements.iter().map(|statement| match &statement.kind {
            StmtKind::Semi(expr) | StmtKind::Expr(expr) => Stmt::Expr(self.expr(expr)),
            StmtKind::Let(local) => Stmt::Let(Box::new(self.local(statement.id, local, id))),
        });
        let statements = statements.collect();

        // Before edition 2024, the temporaries of the last expression outlive the block's variables.
        let tail = block.tail.as_ref().map(|tail| match block.edition {
            Edition::E2015 | Edition::E2018 | Edition::E2021 => self.expr(tail),
            Edition::E2024 => self.scoped(tail),
        });
        ExprKind::Block(statements, tail.map(Box::new))
    }

    fn local(&mut self, id: HirId, local: &hir::Let, block: HirId) -> Let {
        // The variable of a `super let` lives as long as a temporary in its block's result would.
        let extent = if local.is_super {
            self.extending_blocks.get(&block).copied().unwrap_or(Extent::AroundBlock(block))
        } else {
            Extent::Let(id)
        };
        let init = local.init.as_ref().map(|init| {
            if extent != Extent::AroundBlock(block) {
                self.extend_for_let(&local.pat, init, extent);
            }
            self.expr(init)
        });
        let otherwise = local.otherwise.as_ref().map(|otherwise| self.scoped(otherwise));
        Let { id, extent, pat: self.pattern(&local.pat), init, otherwise }
    }

    pub fn path(&mut self, id: HirId, path: &QPath, ty: Ty) -> ExprKind {
        if let QPath::Resolved(_, hir::Path { res: Res::Local(variable), segments }) = path {
            let name = segments.last().map_or(base::Symbol::new("_"), |last| last.name);
            return ExprKind::Variable(*variable, name);
        }
        let (def, args) = *self.results.resolutions.get(id).expect("the path was resolved");
        let generics = self.cx.generics_of(id.owner);
        if let Some(param) = generics.params.iter().find(|param| param.def == def)
            && let GenericArg::Const(constant) = param.as_arg()
        {
            return ExprKind::ConstParam(constant);
        }
        match (self.cx.owned_item(def).as_deref().map(|item| &item.kind), ty.kind()) {
            (Some(ItemKind::Const(_)), _) => ExprKind::Const(ConstId { def, args, promoted: None }),
            (Some(ItemKind::Static { .. }), _) => ExprKind::Static(def),
            (_, TyKind::FnDef(..)) => ExprKind::Function,
            // A unit struct or variant is a struct literal with no fields.
            _ => ExprKind::Adt { variant: self.variant_at(id, ty), fields: vec![], base: None },
        }
    }

    fn closure(&mut self, id: HirId, closure: &hir::Closure, ty: Ty) -> ExprKind {
        let captures = self.results.captures[&closure.def].clone();
        let fields = captures.iter().map(|capture| self.captured_value(id, capture)).collect();
        let kind = BodyKind::Closure { ty, captures };
        self.body(closure.def, id, kind, &closure.params, &closure.body);
        ExprKind::Closure(closure.def, fields)
    }

    fn captured_value(&self, closure: HirId, capture: &Capture) -> Expr {
        let ty = *self.results.variables.get(capture.variable).expect("it was bound");
        let mut place = implicit(closure, ty, ExprKind::Variable(capture.variable, capture.name));
        for &(step, ty) in &capture.path {
            let kind = match step {
                CaptureStep::Deref => ExprKind::Deref(Box::new(place)),
                CaptureStep::Field(index) => ExprKind::Field(Box::new(place), index),
            };
            place = implicit(closure, ty, kind);
        }
        match capture.mode {
            CaptureMode::Value => place,
            CaptureMode::SharedRef => borrowed(place, Mutability::Not),
            CaptureMode::MutableRef => borrowed(place, Mutability::Mut),
        }
    }

    /// The position, in the ADT `ty`, of the variant that a node names.
    pub fn variant_at(&self, node: HirId, ty: Ty) -> u32 {
        let TyKind::Adt(adt, _) = ty.kind() else { base::bug!("`{ty}` should have variants") };
        let (variant, _) = *self.results.resolutions.get(node).expect("the path was resolved");
        self.cx.adt_def(adt).variant_index(variant) as u32
    }

    pub fn field_at(&self, node: HirId) -> u32 {
        *self.results.field_indices.get(node).expect("the field was found")
    }
}

/// A minus sign is part of the number after it: in `-128_i8`, 128 alone would not fit.
pub(crate) fn literal(literal: &Literal, ty: Ty, negated: bool) -> ExprKind {
    match literal {
        &Literal::Bool(value) => ExprKind::Scalar(value.into()),
        &Literal::Char(value) => ExprKind::Scalar(value.into()),
        &Literal::Int(value, _) => {
            let TyKind::Int(int) = ty.kind() else { base::bug!("an integer cannot be a `{ty}`") };
            ExprKind::Scalar(int.truncate(if negated { value.wrapping_neg() } else { value }))
        }
        Literal::Float(digits, _) => {
            let sign = if negated { "-" } else { "" };
            ExprKind::Scalar(float_bits(&format!("{sign}{digits}"), ty))
        }
        Literal::Str(text) => ExprKind::Bytes(Allocation::of_bytes(text.as_str().as_bytes())),
        Literal::ByteStr(bytes) | Literal::CStr(bytes) => {
            ExprKind::Bytes(Allocation::of_bytes(bytes))
        }
    }
}

/// An `f32` is read as one. By way of an `f64`, it would be rounded twice.
fn float_bits(digits: &str, ty: Ty) -> u128 {
    let valid = "the lexer checked the digits";
    if ty.kind() == TyKind::Float(FloatTy::F32) {
        digits.parse::<f32>().expect(valid).to_bits().into()
    } else {
        digits.parse::<f64>().expect(valid).to_bits().into()
    }
}
