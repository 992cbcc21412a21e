//! A body as it was written, with its types: what the lints about expressions look at.
//!
//! They read HIR and not THIR, since they must tell a borrow that was written from one that the
//! compiler added.

use base::{DefId, Diagnostic, HashMap, HirId};
use hir::{BindingMode, Expr, ExprKind, HirLookups, PatKind, QPath, Res, StmtKind};
use query::Cx;
use types::*;

use crate::{library_calls, locks, pointers, references};

pub(crate) struct TypedBody<'a> {
    pub cx: &'a Cx,
    pub env: TypingEnv,
    pub results: &'a TypeckResults,
    /// What each variable that is not `mut` was given in its `let`.
    initializers: HashMap<HirId, &'a Expr>,
    /// The operands of `&raw` so far.
    pub only_pointed_to: Vec<HirId>,
    pub lints: Vec<Diagnostic>,
}

/// A function or a method of the library, as one expression uses it.
#[derive(Clone, Copy)]
pub(crate) struct LibraryFunction {
    pub def: DefId,
    pub name: &'static str,
    pub args: GenericArgs,
}

pub(crate) fn check(cx: &Cx, owner: DefId, body: &hir::Body) -> Vec<Diagnostic> {
    let results = cx.typeck(owner);
    let env = cx.typing_env(owner);
    let mut typed = TypedBody {
        cx,
        env,
        results: &results,
        initializers: HashMap::default(),
        only_pointed_to: Vec::new(),
        lints: Vec::new(),
    };

    body.value.walk(&mut |expr| {
        if let ExprKind::Block(block) = &expr.kind {
            typed.visit_lets(block);
        }
        library_calls::check(&mut typed, expr);
        pointers::check(&mut typed, expr);
        references::check(&mut typed, expr);
    });
    typed.lints
}

impl<'a> TypedBody<'a> {
    fn visit_lets(&mut self, block: &'a hir::Block) {
        for statement in &block.statements {
            let StmtKind::Let(local) = &statement.kind else { continue };
            let Some(init) = &local.init else { continue };
            if let PatKind::Binding { mode: BindingMode::Value(Mutability::Not), .. } =
                local.pat.kind
            {
                self.initializers.insert(local.pat.id, init);
            }
            locks::check(self, &local.pat);
            references::check_let(self, &local.pat, init);
        }
    }

    pub fn type_of(&self, expr: &Expr) -> Ty {
        self.results.type_of(expr.id)
    }

    /// The expression that gives this one its value, through plain blocks and variables.
    pub fn source_of(&self, mut expr: &'a Expr) -> &'a Expr {
        while let Some(earlier) = self.one_step_back(expr) {
            expr = earlier;
        }
        expr
    }

    fn one_step_back(&self, expr: &'a Expr) -> Option<&'a Expr> {
        if let ExprKind::Block(block) = &expr.kind
            && block.statements.is_empty()
        {
            return block.tail.as_ref();
        }
        let ExprKind::Path(QPath::Resolved(_, path)) = &expr.kind else { return None };
        let Res::Local(variable) = path.res else { return None };
        self.initializers.get(&variable).copied()
    }

    /// What a path names, or a method call calls, if it is the library's.
    pub fn library_function(&self, expr: &Expr) -> Option<LibraryFunction> {
        let &(def, args) = self.results.resolutions.get(expr.id)?;
        let name = def.name().as_str();
        (def.krate() == DefId::library()).then_some(LibraryFunction { def, name, args })
    }

    /// The same for the callee of a call, if it lies in no impl and no trait.
    pub fn free_function(&self, callee: &Expr) -> Option<LibraryFunction> {
        self.library_function(callee).filter(|it| self.cx.container_of(it.def).is_none())
    }

    pub fn size_of(&self, ty: Ty) -> Option<u64> {
        let layout = self.cx.layout_of(self.env, ty).ok()?;
        layout.is_sized.then_some(layout.size)
    }
}

/// The name of a type's struct or enum, if that is the library's.
pub(crate) fn library_type(ty: Ty) -> Option<&'static str> {
    let TyKind::Adt(def, _) = ty.kind() else { return None };
    (def.krate() == DefId::library()).then(|| def.name().as_str())
}
