// Each of these is a type of its own, so each can have its own impl.

use std::{iter, option, result, slice, str};

trait Named {
    fn name(&self) -> &'static str;
}

macro_rules! named {
    ($(<$($T:ident)?> $Type:ty),*) => {$(
        impl<$($T)?> Named for $Type {
            fn name(&self) -> &'static str {
                stringify!($Type)
            }
        }
    )*};
}

named!(
    <T> option::IntoIter<T>, <T> option::Iter<'_, T>, <T> option::IterMut<'_, T>,
    <T> result::IntoIter<T>, <T> result::Iter<'_, T>, <T> result::IterMut<'_, T>,
    <T> iter::Once<T>, <T> iter::Copied<slice::Iter<'_, T>>, <> str::Bytes<'_>
);

fn show(all: impl Named + ExactSizeIterator<Item: std::fmt::Debug> + DoubleEndedIterator) {
    println!("{} {} {:?}", all.name(), all.len(), all.rev().collect::<Vec<_>>());
}

fn main() {
    show(Some(1).into_iter());
    show(Some(2).iter().clone());
    show(None::<u8>.iter_mut());
    show(Ok::<u8, u8>(3).into_iter());
    show(Err::<u8, u8>(4).iter());
    show(Ok::<u8, u8>(5).iter_mut());
    show(iter::once(6));
    show(b"ab".iter().copied());
    show("ab".bytes());
}
