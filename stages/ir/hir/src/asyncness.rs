//! The three ways to write a body that can stop halfway and go on later.
//!
//! Each has a `DefId`, and the name in that says which it is: `main::{async block}`. So any crate
//! can tell, without a query.

use base::{DefId, Symbol};

use crate::{Closure, Expr, ExprKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asyncness {
    Block,
    /// The block that the body of an `async fn` has become.
    Function,
    Closure,
}

/// The last name of a [`by_value_twin`].
const BY_VALUE: &str = "{by value}";

impl Asyncness {
    /// `None` for a body that runs to its end once it is called.
    pub fn of(body: DefId) -> Option<Asyncness> {
        let name = written_body(body).name();
        let all = [Asyncness::Block, Asyncness::Function, Asyncness::Closure];
        all.into_iter().find(|asyncness| name == asyncness.def_name())
    }

    pub fn def_name(self) -> &'static str {
        match self {
            Asyncness::Block => "{async block}",
            Asyncness::Function => "{async fn}",
            Asyncness::Closure => "{async closure}",
        }
    }
}

/// What a sentence calls the closure or `async` body `def`.
pub fn closure_in_words(def: DefId) -> &'static str {
    match Asyncness::of(def) {
        None => "closure",
        Some(Asyncness::Block) => "`async` block",
        Some(Asyncness::Function) => "`async fn`",
        Some(Asyncness::Closure) => "`async` closure",
    }
}

/// The future of an `async` closure may borrow from the closure. A call that uses the closure up
/// leaves nothing to borrow from, so the same source is built again, for a future that owns it.
pub fn by_value_twin(async_closure: DefId) -> DefId {
    async_closure.child(Symbol::new(BY_VALUE), 0)
}

/// The closure that `body` is the [`by_value_twin`] of, or else `body` itself.
pub fn written_body(body: DefId) -> DefId {
    if body.name() == BY_VALUE {
        body.parent().expect("a twin is inside its closure")
    } else {
        body
    }
}

impl Closure {
    pub fn asyncness(&self) -> Option<Asyncness> {
        Asyncness::of(self.def)
    }

    /// Whether its value is a future. That of an `async` closure is not: it gives one when called.
    pub fn is_future(&self) -> bool {
        matches!(self.asyncness(), Some(Asyncness::Block | Asyncness::Function))
    }
}

impl Expr {
    /// The closure, if this is one that has parameters and can be called.
    pub fn as_callable_closure(&self) -> Option<&Closure> {
        let ExprKind::Closure(closure) = &self.kind else { return None };
        if closure.is_future() { None } else { Some(closure) }
    }
}
