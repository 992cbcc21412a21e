//! The standard traits for `()` and for tuples of up to twelve fields, compared from the left.

use crate::cmp::Ordering;
use crate::fmt::{self, Debug, Formatter};
use crate::hash::{Hash, Hasher};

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
