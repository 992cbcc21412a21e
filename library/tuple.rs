//! The standard traits for `()` and for tuples of up to twelve fields, compared from the left.

use crate::cmp::Ordering;
use crate::fmt::{self, Debug, Formatter};
use crate::hash::{Hash, Hasher};

/// The first fields that differ decide. Leaving the last to its own operator spares LLVM a branch.
macro_rules! in_order {
    ($a:ident $sign:tt $b:ident, $test:ident, $if_empty:expr;) => { $if_empty };
    ($a:ident $sign:tt $b:ident, $test:ident, $if_empty:expr; $last:tt) => { $a.$last $sign $b.$last };
    ($a:ident $sign:tt $b:ident, $test:ident, $if_empty:expr; $first:tt $($rest:tt)+) => {
        match PartialOrd::partial_cmp(&$a.$first, &$b.$first) {
            Some(Ordering::Equal) => in_order!($a $sign $b, $test, $if_empty; $($rest)+),
            Some(order) => order.$test(),
            None => false,
        }
    };
}

macro_rules! tuple {
    ($($T:ident $index:tt)*) => {
        impl<$($T: PartialEq),*> PartialEq for ($($T,)*) {
            #[inline]
            fn eq(&self, other: &Self) -> bool { $(self.$index == other.$index &&)* true }
        }

        impl<$($T: Eq),*> Eq for ($($T,)*) {}

        impl<$($T: PartialOrd),*> PartialOrd for ($($T,)*) {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                $(match $T::partial_cmp(&self.$index, &other.$index) {
                    Some(Ordering::Equal) => {}
                    decided => return decided,
                })*
                Some(Ordering::Equal)
            }

            fn lt(&self, other: &Self) -> bool { in_order!(self < other, is_lt, false; $($index)*) }
            fn le(&self, other: &Self) -> bool { in_order!(self <= other, is_le, true; $($index)*) }
            fn gt(&self, other: &Self) -> bool { in_order!(self > other, is_gt, false; $($index)*) }
            fn ge(&self, other: &Self) -> bool { in_order!(self >= other, is_ge, true; $($index)*) }
        }

        impl<$($T: Ord),*> Ord for ($($T,)*) {
            fn cmp(&self, other: &Self) -> Ordering {
                $(match $T::cmp(&self.$index, &other.$index) {
                    Ordering::Equal => {}
                    decided => return decided,
                })*
                Ordering::Equal
            }
        }

        impl<$($T: Default),*> Default for ($($T,)*) {
            fn default() -> Self { ($($T::default(),)*) }
        }

        impl<$($T: Hash),*> Hash for ($($T,)*) {
            fn hash<S: Hasher>(&self, state: &mut S) { $($T::hash(&self.$index, state);)* }
        }

        impl<$($T: Debug),*> Debug for ($($T,)*) {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { debug_fields(&[$(&self.$index),*], f) }
        }
    };
}

fn debug_fields(fields: &[&dyn Debug], f: &mut Formatter<'_>) -> fmt::Result {
    if fields.is_empty() {
        return f.pad("()");
    }
    let mut tuple = f.debug_tuple("");
    for field in fields {
        tuple.field(*field);
    }
    tuple.finish()
}

tuple!();
tuple!(A 0);
tuple!(A 0 B 1);
tuple!(A 0 B 1 C 2);
tuple!(A 0 B 1 C 2 D 3);
tuple!(A 0 B 1 C 2 D 3 E 4);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
