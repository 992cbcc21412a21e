//! What a query is, and the macro that declares one.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use base::{DefId, Symbol};

use crate::{Cx, Lifespan, Storage};

/// A question that the compiler can ask. Declare one with [`queries!`](crate::queries), whose
/// rules fill in the items that have a default.
pub trait Query: Sized + 'static {
    type Key: Key;
    /// Every asker gets a clone, so a large value goes in an `Arc`.
    type Value: Clone + PartialEq + 'static;

    const NAME: &'static str;
    const LIFESPAN: Lifespan = Lifespan::WholeCompile;
    const READS_SYNTAX: bool = false;
    const STORAGE: Option<Storage<Self>> = None;

    fn slot() -> &'static Slot;

    /// Every key that the query has in the crate being compiled, for the rules that need them all.
    fn keys(_cx: &Cx) -> Vec<Self::Key> {
        Self::Key::only().into_iter().collect()
    }

    /// Whether this one result outlives the query's [`LIFESPAN`](Self::LIFESPAN).
    fn is_kept(_cx: &Cx, _key: &Self::Key, _value: &Self::Value) -> bool {
        false
    }

    /// Asks for what must still be known once the result for `key` has been freed.
    fn save_remains(_cx: &Cx, _key: &Self::Key) {}

    /// What it means if another crate's metadata has no result for `key`.
    fn if_absent(_cx: &Cx, _key: &Self::Key) -> Option<Self::Value> {
        None
    }

    /// The answer to give a query that needs its own result, after the error is reported.
    fn on_cycle() -> Option<Self::Value> {
        None
    }
}

/// What a query can be asked about.
pub trait Key: Clone + Eq + Hash + Debug + 'static {
    /// The definition that the question is about. Its crate is the one that stores the answer.
    fn def(&self) -> Option<DefId> {
        None
    }

    /// The key that is `def` and nothing more, if this type has one.
    fn from_def(_def: DefId) -> Option<Self> {
        None
    }

    /// The one value of a type that has no other.
    fn only() -> Option<Self> {
        None
    }
}

impl Key for () {
    fn only() -> Option<()> {
        Some(())
    }
}

impl Key for u32 {}
impl Key for Symbol {}
impl Key for Option<DefId> {}

impl Key for DefId {
    fn def(&self) -> Option<DefId> {
        Some(*self)
    }

    fn from_def(def: DefId) -> Option<DefId> {
        Some(def)
    }
}

impl<A: Key, B: Clone + Eq + Hash + Debug + 'static> Key for (A, B) {
    fn def(&self) -> Option<DefId> {
        self.0.def()
    }
}

impl<A: Key, B: Clone + Eq + Hash + Debug + 'static, C: Clone + Eq + Hash + Debug + 'static> Key
    for (A, B, C)
{
    fn def(&self) -> Option<DefId> {
        self.0.def()
    }
}

/// A query's row in the tables of providers and results. Queries are declared in many crates, so
/// each takes the next free row when it is first used.
pub struct Slot(OnceLock<usize>);

impl Slot {
    pub const fn unassigned() -> Slot {
        Slot(OnceLock::new())
    }

    #[inline]
    pub(crate) fn index(&self) -> usize {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        *self.0.get_or_init(|| NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Declares queries. Each becomes a type, which names it, and a method of the given trait,
/// which asks it.
///
/// ```text
/// queries! {
///     pub trait SignatureQueries;
///
///     fn crate_name() -> Symbol;
///     fn type_of(def: DefId) -> Ty, stored_for = things_with_types, on_cycle = Ty::error();
/// }
/// ```
///
/// After its type come the query's rules. They are all that the engine knows about it:
///
/// | Rule | Means |
/// |---|---|
/// | `on_cycle = value` | What to answer if it needs its own result. Without it, that is a bug |
/// | `stored_for = keys` | Its results for `keys(cx)` go in the metadata, where other crates read them |
/// | `if_absent = answer` | For other keys they get `answer(cx, key)`. Without it, that is a bug |
/// | `lives = lifespan` | When a one-shot compile may free a result: see [`Lifespan`] |
/// | `kept_if = test` | But not a result for which `test(cx, key, value)` holds |
/// | `outlived_by = query` | That query is asked, with the same key, before a result is freed |
/// | `reads_syntax` | It is asked, for all of its keys, before the syntax tree is freed |
///
/// A stored result is looked for in the crate of its key, so that key must start with a `DefId`.
/// And only `stored_for` lists keys: without it, a rule for "all of its keys" finds none, unless the
/// query has no key at all.
#[macro_export]
macro_rules! queries {
    (
        $(#[$trait_doc:meta])*
        pub trait $trait:ident;
        $(
            $(#[$doc:meta])*
            fn $name:ident($($key:ident: $key_ty:ty),*) -> $value:ty
                $(, $rule:ident $(= $setting:expr)?)*;
        )*
    ) => {
        $(#[$trait_doc])*
        pub trait $trait {
            $($(#[$doc])* fn $name(&self, $($key: $key_ty),*) -> $value;)*
        }

        impl $trait for $crate::Cx {
            $(fn $name(&self, $($key: $key_ty),*) -> $value {
                self.get::<$name>(($($key),*))
            })*
        }

        $(
            $(#[$doc])*
            #[expect(non_camel_case_types)]
            pub enum $name {}

            impl $crate::Query for $name {
                type Key = $crate::queries!(@key $($key_ty),*);
                type Value = $value;

                const NAME: &'static str = stringify!($name);

                fn slot() -> &'static $crate::Slot {
                    static SLOT: $crate::Slot = $crate::Slot::unassigned();
                    &SLOT
                }

                $($crate::queries!(@$rule $($setting)?);)*
            }
        )*
    };
    (@key $only:ty) => { $only };
    (@key $($part:ty),*) => { ($($part),*) };

    (@on_cycle $value:expr) => {
        fn on_cycle() -> Option<Self::Value> {
            Some($value)
        }
    };
    (@stored_for $keys:expr) => {
        const STORAGE: Option<$crate::Storage<Self>> = Some($crate::Storage::with_serde());

        fn keys(cx: &$crate::Cx) -> Vec<Self::Key> {
            let keys: fn(&$crate::Cx) -> Vec<Self::Key> = $keys;
            keys(cx)
        }
    };
    (@if_absent $answer:expr) => {
        fn if_absent(cx: &$crate::Cx, key: &Self::Key) -> Option<Self::Value> {
            let answer: fn(&$crate::Cx, Self::Key) -> Self::Value = $answer;
            Some(answer(cx, Clone::clone(key)))
        }
    };
    (@lives $lifespan:expr) => {
        const LIFESPAN: $crate::Lifespan = $lifespan;
    };
    (@kept_if $test:expr) => {
        fn is_kept(cx: &$crate::Cx, key: &Self::Key, value: &Self::Value) -> bool {
            let test: fn(&$crate::Cx, Self::Key, &Self::Value) -> bool = $test;
            test(cx, Clone::clone(key), value)
        }
    };
    (@outlived_by $ask:expr) => {
        fn save_remains(cx: &$crate::Cx, key: &Self::Key) {
            $ask(cx, Clone::clone(key));
        }
    };
    (@reads_syntax) => {
        const READS_SYNTAX: bool = true;
    };
}
