//! The typed tree: a body with nothing left implicit.
//!
//! ```text
//! v.len() + 1        =>        Add(Call(Vec::len, [Borrow(v)]), 1_usize)
//! ```
//!
//! HIR and the tables of type checking are merged here. Methods and overloaded operators are plain
//! calls, each adjustment is a node, constants in patterns are taken apart, and a `Scope` stands
//! wherever temporaries die.

use std::sync::Arc;

use base::{DefId, Few, HirId, IndexMap, Origin, Symbol, few};
use hir::{BinOp, BindingMode, HirLookups, LangItem, UnOp};
use serde::{Deserialize, Serialize};

use crate::{
    AdtKind, AllocId, Capture, Const, ConstId, Mutability, PointerCoercion, SignatureQueries, Ty,
    TyKind,
};

query::queries! {
    pub trait ThirQueries;

    /// The typed tree of a local owner. It is empty if the owner has no body, or a wrong one.
    fn thir_body(owner: DefId) -> Arc<Thir>,
        lives = query::Lifespan::UntilChecked, on_cycle = Arc::default();
    /// Whether the value of a constant has no `Cell`, though its type may.
    fn has_frozen_value(constant: DefId) -> bool,
        stored_for = hir::keys::constants, on_cycle = false;
}

/// An owner's body, and those of the closures and `const` blocks inside it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Thir {
    pub bodies: IndexMap<DefId, Body>,
    /// It failed a check on THIR, and can be shown but not compiled.
    pub has_errors: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub origin: Origin,
    pub kind: BodyKind,
    pub params: Vec<Pat>,
    pub value: Expr,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum BodyKind {
    Function,
    /// Of a constant, a static or a `const` block.
    Constant,
    /// Or an `async` block, whose `ty` is a coroutine.
    Closure {
        ty: Ty,
        captures: Vec<Capture>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expr {
    pub origin: Origin,
    pub ty: Ty,
    /// How long the value lives, if it has to be put in memory because a place is needed.
    pub extent: Extent,
    pub kind: ExprKind,
}

/// When a temporary or a variable is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Extent {
    /// At the end of the nearest `Scope` or statement.
    Enclosing,
    /// With the variables of this `let`.
    Let(HirId),
    /// With the temporaries around this block: it belongs to a `super let`.
    AroundBlock(HirId),
    /// Never: it is part of the value of a constant.
    Forever,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ExprKind {
    // Places.
    Variable(HirId, Symbol),
    Static(DefId),
    Field(Box<Expr>, u32),
    /// Of an array or a slice, by a `usize`.
    Index(Box<Expr>, Box<Expr>),
    /// Of a reference, a raw pointer or a `Box`.
    Deref(Box<Expr>),
    /// What an `async` body is being polled with.
    TaskContext,

    // Constants.
    Scalar(u128),
    /// A function, which the type names.
    Function,
    /// A reference to the bytes of a string literal.
    Bytes(AllocId),
    ConstParam(Const),
    /// A `const` item or block.
    Const(ConstId),

    // Values made from other values.
    Borrow {
        mutability: Mutability,
        two_phase: bool,
        place: Box<Expr>,
    },
    RawBorrow(Mutability, Box<Expr>),
    Tuple(Vec<Expr>),
    Array(Vec<Expr>),
    Repeat(Box<Expr>, Const),
    /// The fields are in the order written, each with its position.
    Adt {
        variant: u32,
        fields: Vec<(u32, Expr)>,
        base: Option<Box<Expr>>,
    },
    /// With the value of each field.
    Closure(DefId, Vec<Expr>),
    /// On scalars only, like `Binary` and `AssignOp`.
    Unary(UnOp, Box<Expr>),
    Binary(BinOp, Box<Expr>, Box<Expr>),
    Cast(Box<Expr>),
    Coerce(PointerCoercion, Box<Expr>),

    // Effects and control flow.
    Call(Box<Expr>, Vec<Expr>),
    Assign(Box<Expr>, Box<Expr>),
    AssignOp(BinOp, Box<Expr>, Box<Expr>),
    NeverToAny(Box<Expr>),
    /// Drops the temporaries made inside it.
    Scope(Box<Expr>),
    Block(Vec<Stmt>, Option<Box<Expr>>),
    /// With `is_scope`, the temporaries of a `let` in the condition die before `otherwise` runs.
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Option<Box<Expr>>,
        is_scope: bool,
    },
    Let(Box<Pat>, Box<Expr>),
    Match(Box<Expr>, Vec<Arm>),
    Loop(Box<Expr>),
    /// Names its loop or block by that expression's origin.
    Break(HirId, Option<Box<Expr>>),
    Continue(HirId),
    Return(Option<Box<Expr>>),
    Yield,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stmt {
    Expr(Expr),
    Let(Box<Let>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Let {
    pub id: HirId,
    /// `Extent::Let(id)`, unless this is a `super let`.
    pub extent: Extent,
    pub pat: Pat,
    pub init: Option<Expr>,
    pub otherwise: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arm {
    pub id: HirId,
    pub pat: Pat,
    pub guard: Option<Expr>,
    pub body: Expr,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pat {
    pub id: HirId,
    /// The type of the value that it matches.
    pub ty: Ty,
    pub kind: PatKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PatKind {
    Wild,
    Binding(Binding, Option<Box<Pat>>),
    /// A tuple, a struct, or with `variant`, an enum. Fields that are left out match anything.
    Fields {
        variant: Option<u32>,
        fields: Vec<(u32, Pat)>,
    },
    Deref(Box<Pat>),
    Scalar(u128),
    Range {
        start: Option<u128>,
        end: Option<u128>,
        inclusive: bool,
    },
    /// The bytes of a `str`.
    Text(AllocId),
    Slice {
        before: Vec<Pat>,
        rest: Option<Box<Pat>>,
        after: Vec<Pat>,
    },
    Or(Vec<Pat>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    pub variable: HirId,
    pub name: Symbol,
    pub mode: BindingMode,
    /// The type of the variable.
    pub ty: Ty,
}

impl Expr {
    pub fn is_place(&self) -> bool {
        use ExprKind::*;
        matches!(
            self.kind,
            Variable(..) | Static(_) | Field(..) | Index(..) | Deref(_) | TaskContext
        )
    }

    /// What this is a field or an element of, however deep: `a` for `a.b[i].c`.
    pub fn without_projections(&self) -> &Expr {
        if let ExprKind::Field(base, _) | ExprKind::Index(base, _) = &self.kind {
            return base.without_projections();
        }
        self
    }

    /// The expressions directly inside this one.
    pub fn children(&self) -> Few<&Expr> {
        use ExprKind::*;
        match &self.kind {
            Variable(..) | Static(_) | TaskContext | Continue(_) | Yield => few![],
            Scalar(_) | Function | Bytes(_) | ConstParam(_) | Const(_) => few![],
            Field(only, _) | Deref(only) | Borrow { place: only, .. } => few![only],
            RawBorrow(_, only) | Repeat(only, _) | Unary(_, only) | Cast(only) => few![only],
            Coerce(_, only) | NeverToAny(only) | Scope(only) | Let(_, only) => few![only],
            Loop(body) => few![body],
            Index(left, right) | Binary(_, left, right) => few![left, right],
            Assign(place, value) | AssignOp(_, place, value) => few![place, value],
            Tuple(parts) | Array(parts) | Closure(_, parts) => parts.iter().collect(),
            Break(_, value) | Return(value) => value.as_deref().into_iter().collect(),
            Call(callee, args) => [&**callee].into_iter().chain(args).collect(),
            Adt { fields, base, .. } => {
                fields.iter().map(|(_, value)| value).chain(base.as_deref()).collect()
            }
            If { condition, then, otherwise, .. } => {
                [&**condition, then].into_iter().chain(otherwise.as_deref()).collect()
            }
            Match(scrutinee, arms) => {
                let arms = arms.iter().flat_map(|arm| arm.guard.iter().chain([&arm.body]));
                [&**scrutinee].into_iter().chain(arms).collect()
            }
            Block(statements, tail) => {
                let parts = statements.iter().flat_map(|statement| match statement {
                    Stmt::Expr(expr) => [Some(expr), None],
                    Stmt::Let(local) => [local.init.as_ref(), local.otherwise.as_ref()],
                });
                parts.flatten().chain(tail.as_deref()).collect()
            }
        }
    }

    /// The patterns directly inside this expression.
    pub fn patterns(&self) -> Few<&Pat> {
        use ExprKind::*;
        match &self.kind {
            Let(pat, _) => few![pat],
            Match(_, arms) => arms.iter().map(|arm| &arm.pat).collect(),
            Block(statements, _) => {
                let pats = statements.iter().filter_map(|statement| match statement {
                    Stmt::Let(local) => Some(&local.pat),
                    Stmt::Expr(_) => None,
                });
                pats.collect()
            }
            Variable(..)
            | Static(_)
            | Scalar(_)
            | Function
            | Bytes(_)
            | ConstParam(_)
            | Const(_)
            | Field(..)
            | Deref(_)
            | Index(..)
            | Borrow { .. }
            | RawBorrow(..)
            | Repeat(..)
            | Unary(..)
            | Binary(..)
            | Cast(_)
            | Coerce(..)
            | NeverToAny(_)
            | Scope(_)
            | Assign(..)
            | AssignOp(..)
            | Tuple(_)
            | Array(_)
            | Closure(..)
            | Adt { .. }
            | Call(..)
            | If { .. }
            | Loop(_)
            | Break(..)
            | Continue(_)
            | TaskContext
            | Yield
            | Return(_) => few![],
        }
    }

    /// Calls `visit` on this expression and on every one inside it, parents first.
    pub fn walk<'thir>(&'thir self, visit: &mut impl FnMut(&'thir Expr)) {
        visit(self);
        base::with_stack(|| {
            for child in self.children() {
                child.walk(visit);
            }
        });
    }
}

impl Pat {
    /// The patterns directly inside this one.
    pub fn children(&self) -> Few<&Pat> {
        use PatKind::*;
        match &self.kind {
            Wild | Scalar(_) | Range { .. } | Text(_) => few![],
            Binding(_, inner) => inner.as_deref().into_iter().collect(),
            Fields { fields, .. } => fields.iter().map(|(_, field)| field).collect(),
            Deref(inner) => few![inner],
            Slice { before, rest, after } => {
                before.iter().chain(rest.as_deref()).chain(after).collect()
            }
            Or(alternatives) => alternatives.iter().collect(),
        }
    }

    /// The variables that it binds, each once, in the order they are declared.
    pub fn bindings(&self) -> Vec<Binding> {
        // Each alternative binds the same ones.
        let children = if let PatKind::Or(alternatives) = &self.kind {
            alternatives.iter().take(1).collect()
        } else {
            self.children()
        };
        let mut bindings: Vec<_> = children.into_iter().flat_map(Pat::bindings).collect();
        if let PatKind::Binding(binding, _) = self.kind {
            bindings.push(binding);
        }
        bindings
    }
}

/// Whether a value of this type may hold a `Cell`, whatever it is built from. Another field of a
/// union may be one.
pub fn is_cell_or_union(cx: &query::Cx, ty: Ty) -> bool {
    let TyKind::Adt(def, _) = ty.kind() else { return false };
    cx.is_lang_item(def, LangItem::UnsafeCell) || cx.adt_def(def).kind == AdtKind::Union
}
