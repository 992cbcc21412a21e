//! What a query is, and the macro that declares one.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use base::{DefId, Symbol};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A question that the compiler can ask. Declare one with [`queries!`](crate::queries).
pub trait Query: 'static {
    type Key: Key;
    /// Every asker gets a clone, so a large value goes in an `Arc`.
    type Value: Clone + PartialEq + 'static;

    const NAME: &'static str;
    const IS_STORED: bool = false;

    fn slot() -> &'static Slot;

    /// How a result is written to its crate's metadata, for a query marked `stored`.
    fn encode(_value: &Self::Value) -> Option<Vec<u8>> {
        None
    }

    /// The result in another crate's metadata, for a query marked `stored`.
    fn load(_cx: &crate::Cx, _key: &Self::Key) -> Option<Self::Value> {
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
}

impl Key for () {}
impl Key for u32 {}
impl Key for Symbol {}
impl Key for Option<DefId> {}

impl Key for DefId {
    fn def(&self) -> Option<DefId> {
        Some(*self)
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

impl crate::Cx {
    #[doc(hidden)]
    pub fn encode_stored<T: Serialize + DeserializeOwned>(value: &T) -> Vec<u8> {
        postcard::to_stdvec(value).expect("a stored result is plain data")
    }
}

/// Declares queries. Each becomes a type, which names it, and a method of the given trait,
/// which asks it.
///
/// ```text
/// queries! {
///     pub trait SignatureQueries;
///
///     fn fn_sig(def: DefId) -> FnSig, [stored];
///     fn type_of(def: DefId) -> Ty, [stored], on_cycle = Ty::error();
///     fn crate_name() -> Symbol;
/// }
/// ```
///
/// A `stored` result goes into the metadata of its key's crate, and other crates read it there.
#[macro_export]
macro_rules! queries {
    (
        $(#[$trait_doc:meta])*
        pub trait $trait:ident;
        $(
            $(#[$doc:meta])*
            fn $name:ident($($key:ident: $key_ty:ty),*) -> $value:ty
                $(, [$stored:ident])? $(, on_cycle = $fallback:expr)?;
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

                $($crate::queries!(@$stored);)?

                $(fn on_cycle() -> Option<$value> {
                    Some($fallback)
                })?
            }
        )*
    };
    (@key $only:ty) => { $only };
    (@key $($part:ty),*) => { ($($part),*) };
    (@stored) => {
        const IS_STORED: bool = true;
        fn encode(value: &Self::Value) -> Option<Vec<u8>> {
            Some($crate::Cx::encode_stored(value))
        }

        fn load(cx: &$crate::Cx, key: &Self::Key) -> Option<Self::Value> {
            cx.load_stored(Self::NAME, key)
        }
    };
}
