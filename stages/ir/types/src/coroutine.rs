//! The types of `async` bodies, and what their futures hold while they wait.
//!
//! ```text
//! async { let line = read(&file).await; line.len() }
//!
//! its type says        what it captures (`&file`) and what it gives (`usize`)
//! its MIR says         what it holds at each `.await` (the future of `read`)
//! ```
//!
//! MIR is built after types are inferred. So the second part is kept out of the type, and is asked
//! for by a query.

use std::sync::Arc;

use base::{DefId, Origin, Symbol};
use hir::{Asyncness, HirLookups, LangItem};
use query::Cx;
use serde::{Deserialize, Serialize};

use crate::*;

query::queries! {
    pub trait CoroutineQueries;

    /// The values that an `async` body holds across some `.await`, going by its MIR as built. They
    /// decide whether its future is `Send`.
    fn held_across_awaits(body: DefId) -> Arc<[SavedLocal]>,
        stored_for = hir::keys::async_bodies, on_cycle = Arc::default();
    /// What its future has room for. `None` if the body has an error.
    fn coroutine_states(body: DefId) -> Option<Arc<States>>,
        stored_for = hir::keys::async_bodies, on_cycle = None;
    /// Proves the [`goals_on_futures`](TypeckResults::goals_on_futures) of an owner.
    fn check_goals_on_futures(owner: DefId) -> ();
    /// Checks that the future of an `async` body does not hold another of its own kind.
    fn check_future_is_finite(body: DefId) -> ();
}

/// The first numbers that a future's state can have. The `.await`s are numbered on from there.
pub const UNRESUMED: u32 = 0;
pub const RETURNED: u32 = 1;
pub const PANICKED: u32 = 2;
pub const FIRST_SUSPENSION: u32 = 3;

/// A future's fields are its captures, then its state, and then these `saved` locals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct States {
    pub saved: Vec<SavedLocal>,
    /// In the order of their states.
    pub suspensions: Vec<Suspension>,
    /// For each saved local, the others that may hold a value at the same moment.
    pub conflicts: Vec<Vec<usize>>,
}

/// A variable or a temporary that lives in the future, since a frame would not last long enough.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedLocal {
    pub name: Option<Symbol>,
    /// In terms of the parameters of the function that the body is in.
    pub ty: Ty,
    pub origin: Origin,
    /// The first `.await` that it is held across.
    pub across: Origin,
}

/// One `.await`, and the positions of the saved locals that hold something there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suspension {
    pub origin: Origin,
    pub saved: Vec<usize>,
}

impl States {
    /// Variables that share a name are told apart as `x`, `x#2`. A temporary is `saved#1`.
    pub fn field_name(&self, position: usize) -> String {
        let name = self.saved[position].name;
        let count = self.saved[..=position].iter().filter(|other| other.name == name).count();
        match name {
            Some(name) if count == 1 && name != "state" => name.to_string(),
            Some(name) => format!("{name}#{count}"),
            None => format!("saved#{count}"),
        }
    }
}

/// The arguments of a coroutine's type: its parent's, and then three types, as a closure has.
#[derive(Clone, Copy)]
pub struct CoroutineArgs(pub GenericArgs);

impl CoroutineArgs {
    pub fn new(parent: &[GenericArg], state: Ty, output: Ty, captures: Ty) -> CoroutineArgs {
        let own = [state, output, captures].map(GenericArg::Type);
        CoroutineArgs(parent.iter().copied().chain(own).collect())
    }

    /// The integer that says how far the future has got.
    pub fn state_ty(self) -> Ty {
        self.0.type_at(self.0.len() - 3)
    }

    pub fn output(self) -> Ty {
        self.0.type_at(self.0.len() - 2)
    }

    /// The future of an `async` closure has two: the arguments of the call, and the closure.
    pub fn captures_tuple(self) -> Ty {
        ClosureArgs(self.0).captures_tuple()
    }

    pub fn captures(self) -> List<Ty> {
        ClosureArgs(self.0).captures()
    }
}

impl Ty {
    /// `&mut Context<'_>`
    pub fn task_context(cx: &Cx) -> Ty {
        let context =
            Ty::adt(cx.lang_item(LangItem::Context), [GenericArg::Lifetime(Region::Erased)]);
        context.reference(Mutability::Mut)
    }

    /// The body that runs when a value of this type is polled, if it is a coroutine.
    pub fn coroutine_body(self) -> Option<DefId> {
        let TyKind::Coroutine(def, args) = self.kind() else { return None };
        let owned_closure =
            CoroutineArgs(args).captures().last().copied().and_then(AsyncClosure::of);
        let needs_twin = owned_closure.is_some_and(|closure| closure.def == def && closure.lends());
        Some(if needs_twin { hir::by_value_twin(def) } else { def })
    }
}

/// The type of an `async` closure. It is a closure whose marker is `(kind, holding, state)`.
///
/// *Holding* is how the future of a call through a reference holds the closure. If the future uses
/// what the closure owns, it must borrow the closure, which is then said to *lend*. Otherwise the
/// closure is only some shared references, and the future takes a copy.
#[derive(Clone, Copy)]
pub struct AsyncClosure {
    pub def: DefId,
    pub args: ClosureArgs,
}

impl AsyncClosure {
    pub fn of(ty: Ty) -> Option<AsyncClosure> {
        let TyKind::Closure(def, args) = ty.kind() else { return None };
        Asyncness::of(def).map(|_| AsyncClosure { def, args: ClosureArgs(args) })
    }

    pub fn ty(self) -> Ty {
        Ty::new(TyKind::Closure(self.def, self.args.0))
    }

    pub fn holding_marker(self) -> Ty {
        self.marker(1)
    }

    /// As a method of the trait of this kind takes `self`. `None` until captures are inferred.
    pub fn holding(self) -> Option<ClosureKind> {
        ClosureKind::from_marker(self.holding_marker())
    }

    pub fn lends(self) -> bool {
        self.holding() != Some(ClosureKind::FnOnce)
    }

    /// What the future of a call through a reference has for the closure. `loan` is its lifetime.
    pub fn held_for(self, loan: Region) -> Option<Ty> {
        let borrowed = |mutability| Ty::new(TyKind::Ref(loan, mutability, self.ty()));
        Some(match self.holding()? {
            ClosureKind::Fn => borrowed(Mutability::Not),
            ClosureKind::FnMut => borrowed(Mutability::Mut),
            ClosureKind::FnOnce => self.ty(),
        })
    }

    /// The future of one call, which has the signature `call` and leaves it with `held`.
    pub fn future(self, call: FnSig, held: Ty) -> Ty {
        let parent = &self.args.0[..self.args.0.len() - ClosureArgs::OWN_COUNT];
        let captures = Ty::tuple([Ty::tuple(call.inputs), held]);
        let args = CoroutineArgs::new(parent, self.marker(2), call.output, captures);
        Ty::new(TyKind::Coroutine(self.def, args.0))
    }

    /// The same call as `future`, with the closure held in another way.
    pub fn future_holding(future: Ty, held: Ty) -> Ty {
        let TyKind::Coroutine(def, args) = future.kind() else { return future };
        let captures = Ty::tuple([CoroutineArgs(args).captures()[0], held]);
        let others = args.iter().take(args.len() - 1);
        Ty::new(TyKind::Coroutine(def, others.chain([captures.into()]).collect()))
    }

    /// Its signature as a `FnOnce`, which returns a future that owns it.
    pub fn sig_by_value(self) -> Binder<FnSig> {
        let Binder(call) = self.args.sig();
        let under_binder = AsyncClosure { args: ClosureArgs(self.args.0.shifted_in(1)), ..self };
        Binder(FnSig { output: under_binder.future(call, under_binder.ty()), ..call })
    }

    fn marker(self, position: usize) -> Ty {
        let TyKind::Tuple(markers) = self.args.markers().kind() else {
            base::bug!("`{}` should have three markers", self.def)
        };
        markers[position]
    }
}
