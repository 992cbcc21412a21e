//! The type of a closure, and the traits that it is called through.

use base::{DefId, bug};
use hir::{HirLookups, HirQueries, LangItem};
use query::Cx;
use serde::{Deserialize, Serialize};

use crate::{Binder, FnSig, GenericArg, GenericArgs, IntTy, List, Ty, TyKind};

/// The least capable `Fn` trait that a closure needs, or the one that a call goes through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum ClosureKind {
    Fn,
    FnMut,
    FnOnce,
}

/// The arguments of a closure's type: its parent's, and then three types. They are types so that
/// inference can fill them in late, and so that substitution reaches inside them.
#[derive(Clone, Copy)]
pub struct ClosureArgs(pub GenericArgs);

impl ClosureKind {
    pub const ALL: [ClosureKind; 3] = [ClosureKind::Fn, ClosureKind::FnMut, ClosureKind::FnOnce];

    /// The type that stands for this kind among a closure's arguments.
    pub fn marker(self) -> Ty {
        Ty::int([IntTy::I8, IntTy::I16, IntTy::I32][self as usize])
    }

    pub fn from_marker(marker: Ty) -> Option<ClosureKind> {
        ClosureKind::ALL.into_iter().find(|kind| kind.marker() == marker)
    }

    /// The type of `self` in this trait's method, when it is implemented for `callee`.
    pub fn receiver(self, callee: Ty) -> Ty {
        match self {
            ClosureKind::Fn => callee.reference(hir::Mutability::Not),
            ClosureKind::FnMut => callee.reference(hir::Mutability::Mut),
            ClosureKind::FnOnce => callee,
        }
    }
}

impl ClosureArgs {
    pub(crate) const OWN_COUNT: usize = 3;

    pub fn new(parent: GenericArgs, kind: Ty, sig: Binder<FnSig>, captures: Ty) -> ClosureArgs {
        let own = [kind, Ty::new(TyKind::FnPtr(sig)), captures].map(GenericArg::Type);
        ClosureArgs(parent.iter().chain(own).collect())
    }

    /// That of an [`AsyncClosure`](crate::AsyncClosure) is the first of a tuple of markers.
    pub fn kind_marker(self) -> Ty {
        if let TyKind::Tuple(markers) = self.markers().kind() { markers[0] } else { self.markers() }
    }

    pub(crate) fn markers(self) -> Ty {
        self.0.type_at(self.0.len() - 3)
    }

    /// The kind of a closure that has been inferred.
    pub fn kind(self) -> ClosureKind {
        ClosureKind::from_marker(self.kind_marker()).expect("inference has decided the kind")
    }

    /// The parameters as written, not in a tuple and without the closure itself. For an `async`
    /// closure, the result is the one that its future gives in the end.
    pub fn sig(self) -> Binder<FnSig> {
        let TyKind::FnPtr(sig) = self.0.type_at(self.0.len() - 2).kind() else {
            bug!("a closure's signature should be a function pointer, in {:?}", self.0)
        };
        sig
    }

    /// A tuple with a field for each capture. It is the closure's layout too.
    pub fn captures_tuple(self) -> Ty {
        self.0.type_at(self.0.len() - 1)
    }

    /// The captures of a closure that has been inferred.
    pub fn captures(self) -> List<Ty> {
        if let TyKind::Tuple(captures) = self.captures_tuple().kind() {
            captures
        } else {
            List::empty()
        }
    }
}

/// One of the six traits behind `callee(..)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallTrait {
    pub kind: ClosureKind,
    pub is_async: bool,
}

impl CallTrait {
    /// In the order in which a call tries them.
    pub fn all() -> impl Iterator<Item = CallTrait> {
        let family = |is_async| ClosureKind::ALL.map(|kind| CallTrait { kind, is_async });
        [false, true].into_iter().flat_map(family)
    }

    /// The one that the trait `def` is, if any.
    pub fn named(cx: &Cx, def: DefId) -> Option<CallTrait> {
        CallTrait::marked(cx.lang_items().item_of(def)?)
    }

    pub fn marked(item: LangItem) -> Option<CallTrait> {
        CallTrait::all().find(|call| call.lang_item() == item)
    }

    pub fn lang_item(self) -> LangItem {
        self.names().0
    }

    pub fn method_name(self) -> &'static str {
        self.names().1
    }

    pub fn method(self, cx: &Cx) -> DefId {
        cx.lang_item(self.lang_item()).child(base::Symbol::new(self.method_name()), 0)
    }

    fn names(self) -> (LangItem, &'static str) {
        match (self.kind, self.is_async) {
            (ClosureKind::Fn, false) => (LangItem::Fn, "call"),
            (ClosureKind::FnMut, false) => (LangItem::FnMut, "call_mut"),
            (ClosureKind::FnOnce, false) => (LangItem::FnOnce, "call_once"),
            (ClosureKind::Fn, true) => (LangItem::AsyncFn, "async_call"),
            (ClosureKind::FnMut, true) => (LangItem::AsyncFnMut, "async_call_mut"),
            (ClosureKind::FnOnce, true) => (LangItem::AsyncFnOnce, "async_call_once"),
        }
    }
}
