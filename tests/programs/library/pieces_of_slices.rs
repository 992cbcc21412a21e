//! Each way to cut a slice or escape a text has an iterator type of its own.

use std::fmt::Debug;
use std::{ffi, path, slice, str};

trait Named {
    const NAME: &'static str;
}

macro_rules! named {
    (@ [$($P:tt)*] $Type:ty) => {
        impl<$($P)*> Named for $Type {
            const NAME: &'static str = stringify!($Type);
        }
    };
    ($generics:tt $($Type:ty),*) => { $(named!(@ $generics $Type);)* };
}

named!([T]
    slice::Chunks<'_, T>, slice::ChunksMut<'_, T>, slice::RChunks<'_, T>, slice::RChunksMut<'_, T>,
    slice::ChunksExact<'_, T>, slice::ChunksExactMut<'_, T>,
    slice::RChunksExact<'_, T>, slice::RChunksExactMut<'_, T>
);
named!([T, P: FnMut(&T) -> bool]
    slice::Split<'_, T, P>, slice::SplitMut<'_, T, P>,
    slice::RSplit<'_, T, P>, slice::RSplitMut<'_, T, P>,
    slice::SplitN<'_, T, P>, slice::SplitNMut<'_, T, P>,
    slice::RSplitN<'_, T, P>, slice::RSplitNMut<'_, T, P>,
    slice::SplitInclusive<'_, T, P>, slice::SplitInclusiveMut<'_, T, P>
);
named!([T, P] slice::ChunkBy<'_, T, P>, slice::ChunkByMut<'_, T, P>);
named!([I] std::iter::Rev<I>);
named!([]
    str::EscapeDebug<'_>, str::EscapeDefault<'_>, str::EscapeUnicode<'_>,
    path::Display<'_>, ffi::os_str::Display<'_>
);

fn name_of<T: Named>(_: &T) -> &'static str {
    T::NAME
}

fn show<I: Named + Iterator<Item: Debug>>(pieces: I) {
    println!("{}: {:?}", I::NAME, Vec::from_iter(pieces));
}

/// Jumps from the back by every distance, and shows what is left.
fn jump_back<I: DoubleEndedIterator<Item: Debug> + ExactSizeIterator + Clone>(pieces: I) {
    for n in [0, 1, 2, 3, usize::MAX] {
        let mut rest = pieces.clone();
        print!("{:?} leaves {} ", rest.nth_back(n), rest.len());
        println!("{:?}", Vec::from_iter(rest));
    }
}

fn main() {
    let mut row = [1, 2, 0, 3, 3, 0, 4];
    let is_zero = |n: &i32| *n == 0;

    show(row.chunks(3));
    show(row.chunks_mut(3));
    show(row.rchunks(3));
    show(row.rchunks_mut(3));
    show(row.chunks_exact(3));
    show(row.chunks_exact_mut(3));
    show(row.rchunks_exact(3));
    show(row.rchunks_exact_mut(3));
    println!("{:?}", (row.chunks_exact(3).remainder(), row.rchunks_exact(3).remainder()));
    println!("{:?}", row.rchunks_exact_mut(4).into_remainder());

    jump_back(row.chunks(3));
    jump_back(row.rchunks(3));
    jump_back(row.chunks_exact(2));
    jump_back(row.rchunks_exact(2));

    show(row.split(is_zero).clone());
    show(row.split_mut(is_zero));
    show(row.rsplit(is_zero).clone());
    show(row.rsplit(is_zero).rev());
    show(row.rsplit_mut(is_zero));
    show(row.splitn(2, is_zero));
    show(row.splitn_mut(2, is_zero));
    show(row.rsplitn(2, is_zero));
    show(row.rsplitn_mut(2, is_zero));
    show(row.split_inclusive(is_zero).clone());
    show(row.split_inclusive_mut(is_zero));
    show(row.chunk_by(|a, b| a <= b).clone());
    show(row.chunk_by_mut(|a, b| a == b));

    let text = "\u{301}e\u{301}\n";
    show(text.escape_debug());
    show(text.escape_default());
    println!("{}: {}", name_of(&text.escape_unicode()), text.escape_unicode());

    let file = path::Path::new("a b");
    println!("{}: {1:>5} {1:?}", name_of(&file.display()), file.display());
    println!("{}", name_of(&file.as_os_str().display()));
}
