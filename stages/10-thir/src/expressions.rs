//! The walk over a body: each HIR expression becomes a THIR one, wrapped in its adjustments.

use std::sync::Arc;

use base::{DefId, Edition, HashMap, HashSet, HirId, Origin};
use hir::{HirLookups, HirQueries, ItemKind, Literal, QPath, Res, StmtKind};
use query::Cx;
use types::thir::*;
use types::*;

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
    let mut lowering = Lowering {
        cx,
        results: &results,
        env: cx.typing_env(owner),
        identity: cx.generics_of(owner).identity().erase_regions(),
        extents: HashMap::default(),
        extending_blocks: HashMap::default(),
        unsafe_blocks: HashSet::default(),
        thir: Thir::default(),
        has_errors: false,
    };
    let kind =
        if cx.item(owner).as_fn().is_some() { BodyKind::Function } else { BodyKind::Constant };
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

impl Lowering<'_> {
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
        let origin = match expr.kind {
            hir::ExprKind::MethodCall { .. } => expr.id.part(base::Part::Name),
            _ => expr.id.into(),
        };
        let steps = self.results.adjustments_of(expr.id).iter();
        steps.fold(Expr { origin, ty, extent, kind }, |inner, &step| self.adjusted(inner, step))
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
            Hir::Literal(literal) => self::literal(literal, ty, false),
            Hir::Path(path) => self.path(expr.id, path, ty),
            Hir::Tuple(elements) => ExprKind::Tuple(self.all(elements)),
            Hir::Array(elements) => ExprKind::Array(self.all(elements)),
            Hir::Repeat(element, _) => match ty.kind() {
                TyKind::Array(_, length) => ExprKind::Repeat(self.boxed(element), length),
                _ => base::bug!("`[_; _]` should be an array"),
            },
            Hir::Struct { fields, base, .. } => ExprKind::Adt {
                variant: self.variant_at(expr.id, ty),
                fields: fields.iter().map(|f| (self.field_at(f.id), self.expr(&f.value))).collect(),
                base: base.as_deref().map(|base| self.boxed(base)),
            },
            Hir::Field(base, _) => ExprKind::Field(self.boxed(base), self.field_at(expr.id)),
            Hir::Binary(op @ (hir::BinOp::And | hir::BinOp::Or), left, right) => {
                ExprKind::Binary(*op, self.condition(left), self.condition(right))
            }
            Hir::Call(..) | Hir::MethodCall { .. } | Hir::Index(..) => {
                self.call_or_operator(expr, ty)
            }
            Hir::Unary(..) | Hir::Binary(..) | Hir::AssignOp(..) => self.call_or_operator(expr, ty),
            Hir::Assign(place, value) => ExprKind::Assign(self.boxed(place), self.boxed(value)),
            &Hir::AddrOf { raw: true, mutability, ref place } => {
                ExprKind::RawBorrow(mutability, self.boxed(place))
            }
            &Hir::AddrOf { mutability, ref place, .. } => {
                ExprKind::Borrow { mutability, two_phase: false, place: self.boxed(place) }
            }
            Hir::Cast(operand, _) => {
                let operand = self.expr(operand);
                ExprKind::Cast(Box::new(self.own_discriminant(&operand).unwrap_or(operand)))
            }
            Hir::Block(block) => self.block(expr.id, block),
            Hir::If { condition, then, otherwise, edition } => ExprKind::If {
                condition: self.condition(condition),
                then: Box::new(self.scoped(then)),
                otherwise: otherwise.as_deref().map(|otherwise| Box::new(self.scoped(otherwise))),
                is_scope: *edition >= Edition::E2024,
            },
            Hir::Let(pat, value) => ExprKind::Let(Box::new(self.pattern(pat)), self.boxed(value)),
            Hir::Match(scrutinee, arms, _) => {
                let scrutinee = self.boxed(scrutinee);
                ExprKind::Match(scrutinee, arms.iter().map(|arm| self.arm(arm)).collect())
            }
            Hir::Loop { body, .. } => ExprKind::Loop(Box::new(self.scoped(body))),
            Hir::Break { target, value } => {
                ExprKind::Break(*target, value.as_deref().map(|value| self.boxed(value)))
            }
            Hir::Continue { target } => ExprKind::Continue(*target),
            Hir::Return(value) => ExprKind::Return(value.as_deref().map(|value| self.boxed(value))),
            Hir::Closure(closure) => self.closure(expr.id, closure, ty),
            Hir::ConstBlock(def, value) => {
                self.body(*def, expr.id, BodyKind::Constant, &[], value);
                ExprKind::Const(ConstId { def: *def, args: self.identity, promoted: None })
            }
            Hir::DropTemps(inner) => ExprKind::Scope(self.boxed(inner)),
            Hir::Error => base::bug!("a body with an error node should not have been accepted"),
        }
    }

    /// In `enum E { A = 1, B = E::A as isize + 1 }`, no `E` can be built until `B` is known. So
    /// there, a variant that is cast stands for its number.
    fn own_discriminant(&self, variant: &Expr) -> Option<Expr> {
        let (&ExprKind::Adt { variant: index, .. }, TyKind::Adt(def, _)) =
            (&variant.kind, variant.ty.kind())
        else {
            return None;
        };
        let item = self.cx.item(def);
        let ItemKind::Adt(adt) = &item.kind else { return None };
        let owner = variant.origin.node.owner;
        if !adt.variants.iter().any(|it| it.discriminant == Some(owner)) {
            return None;
        }
        let ty = Ty::int(self.cx.adt_def(def).discriminant_ty());
        let node = |kind| implicit(variant.origin, ty, kind);
        let mut backwards = (0..).zip(adt.variants[..=index as usize].iter().rev());
        Some(match backwards.find_map(|(distance, it)| Some((distance, it.discriminant?))) {
            Some((distance, def)) => {
                let written =
                    node(ExprKind::Const(ConstId { def, args: List::empty(), promoted: None }));
                node(ExprKind::Binary(
                    hir::BinOp::Add,
                    Box::new(written),
                    Box::new(node(ExprKind::Scalar(distance))),
                ))
            }
            None => node(ExprKind::Scalar(index.into())),
        })
    }

    /// Each operand of a condition is a scope, but for a `let`, whose variables may borrow from
    /// its temporaries.
    fn condition(&mut self, expr: &hir::Expr) -> Box<Expr> {
        let condition = self.expr(expr);
        Box::new(match condition.kind {
            ExprKind::Let(..) | ExprKind::Binary(hir::BinOp::And | hir::BinOp::Or, ..) => condition,
            _ => scope(condition),
        })
    }

    fn arm(&mut self, arm: &hir::Arm) -> Arm {
        let guard = arm.guard.as_ref().map(|guard| *self.condition(guard));
        Arm { id: arm.id, pat: self.pattern(&arm.pat), guard, body: self.scoped(&arm.body) }
    }

    fn block(&mut self, id: HirId, block: &hir::Block) -> ExprKind {
        self.unsafe_blocks.extend(block.is_unsafe.then_some(id));
        let statements = block.statements.iter().map(|statement| match &statement.kind {
            StmtKind::Semi(expr) | StmtKind::Expr(expr) => Stmt::Expr(self.expr(expr)),
            StmtKind::Let(local) => Stmt::Let(Box::new(self.local(statement.id, local, id))),
        });
        let statements = statements.collect();
        let tail = block.tail.as_ref().map(|tail| match block.edition {
            Edition::E2015 | Edition::E2018 | Edition::E2021 => self.expr(tail),
            Edition::E2024 => self.scoped(tail),
        });
        ExprKind::Block(statements, tail.map(Box::new))
    }

    fn local(&mut self, id: HirId, local: &hir::Let, block: HirId) -> Let {
        let extent = match self.extending_blocks.get(&block) {
            _ if !local.is_super => Extent::Let(id),
            Some(&extent) => extent,
            None => Extent::AroundBlock(block),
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
        let variable = implicit(closure, ty, ExprKind::Variable(capture.variable, capture.name));
        let place = capture.path.iter().fold(variable, |base, &(step, ty)| match step {
            CaptureStep::Deref => implicit(closure, ty, ExprKind::Deref(Box::new(base))),
            CaptureStep::Field(index) => {
                implicit(closure, ty, ExprKind::Field(Box::new(base), index))
            }
        });
        match capture.mode {
            CaptureMode::Value => place,
            CaptureMode::SharedRef => crate::calls::borrowed(place, Mutability::Not),
            CaptureMode::MutableRef => crate::calls::borrowed(place, Mutability::Mut),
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
    let sign = if negated { "-" } else { "" };
    let valid = "the lexer checked the digits";
    ExprKind::Scalar(match (literal, ty.kind()) {
        (&Literal::Bool(value), _) => value.into(),
        (&Literal::Char(value), _) => value.into(),
        (&Literal::Int(value, _), TyKind::Int(int)) => {
            int.truncate(if negated { value.wrapping_neg() } else { value })
        }
        (Literal::Int(..), _) => base::bug!("an integer cannot be a `{ty}`"),
        (Literal::Float(digits, _), TyKind::Float(FloatTy::F32)) => {
            format!("{sign}{digits}").parse::<f32>().expect(valid).to_bits().into()
        }
        (Literal::Float(digits, _), _) => {
            format!("{sign}{digits}").parse::<f64>().expect(valid).to_bits().into()
        }
        (Literal::Str(text), _) => {
            return ExprKind::Bytes(Allocation::of_bytes(text.as_str().as_bytes()));
        }
        (Literal::ByteStr(bytes) | Literal::CStr(bytes), _) => {
            return ExprKind::Bytes(Allocation::of_bytes(bytes));
        }
    })
}
