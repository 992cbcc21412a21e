//! Buffers that are read into, or written from, several at a time.

use crate::ops::{Deref, DerefMut};
use crate::{fmt, mem};

macro_rules! io_slice {
    ($(#[$attribute:meta])* $Slice:ident $($mut:tt)?) => {
        $(#[$attribute])*
        pub struct $Slice<'a>(&'a $($mut)? [u8]);

        impl<'a> $Slice<'a> {
            /// Wraps `bytes`.
            #[inline]
            pub fn new(bytes: &'a $($mut)? [u8]) -> Self {
                $Slice(bytes)
            }

            /// Drops the first `count` bytes from view.
            #[inline]
            pub fn advance(&mut self, count: usize) {
                let name = stringify!($Slice);
                assert!(count <= self.0.len(), "advancing {name} beyond its length");
                self.0 = &$($mut)? mem::take(&mut self.0)[count..];
            }

            /// As `advance`, across a list. The slices that are used up leave it.
            #[inline]
            pub fn advance_slices(slices: &mut &mut [Self], mut count: usize) {
                while let Some(first) = slices.first() && first.len() <= count {
                    count -= first.len();
                    slices.split_off_first_mut();
                }
                match slices.first_mut() {
                    Some(first) => first.advance(count),
                    None => assert!(count == 0, "advancing io slices beyond their length"),
                }
            }
        }

        impl Deref for $Slice<'_> {
            type Target = [u8];

            #[inline]
            fn deref(&self) -> &[u8] {
                self.0
            }
        }

        impl fmt::Debug for $Slice<'_> {
            #[inline]
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(self.0, f)
            }
        }
    };
}

io_slice! {
    /// One of the buffers of `write_vectored`.
    #[derive(Clone, Copy)]
    IoSlice
}
io_slice! {
    /// One of the buffers of `read_vectored`.
    IoSliceMut mut
}

impl DerefMut for IoSliceMut<'_> {
    fn deref_mut(&mut self) -> &mut [u8] {
        self.0
    }
}

/// `write_vectored` as one `write` of all the bytes, for the library's own writers.
pub(crate) fn gather(
    slices: &[IoSlice<'_>],
    write: impl FnOnce(&[u8]) -> super::Result<usize>,
) -> super::Result<usize> {
    write(&Vec::from_iter(slices.iter().map(|slice| slice.0)).concat())
}

/// `read_vectored` as one `read`, whose bytes are then dealt out.
pub(crate) fn scatter(
    slices: &mut [IoSliceMut<'_>],
    read: impl FnOnce(&mut [u8]) -> super::Result<usize>,
) -> super::Result<usize> {
    let mut bytes = vec![0; slices.iter().map(|slice| slice.len()).sum()];
    let count = read(&mut bytes)?;
    let rooms = slices.iter_mut().flat_map(|slice| slice.iter_mut());
    rooms.zip(&bytes[..count]).for_each(|(room, byte)| *room = *byte);
    Ok(count)
}

/// Overrides the method that would stop after one buffer.
macro_rules! all_buffers {
    (read) => {
        #[inline]
        fn read_vectored(
            &mut self,
            slices: &mut [$crate::io::IoSliceMut<'_>],
        ) -> $crate::io::Result<usize> {
            $crate::io::scatter(slices, |buffer| $crate::io::Read::read(self, buffer))
        }
    };
    (write) => {
        #[inline]
        fn write_vectored(
            &mut self,
            slices: &[$crate::io::IoSlice<'_>],
        ) -> $crate::io::Result<usize> {
            $crate::io::gather(slices, |bytes| $crate::io::Write::write(self, bytes))
        }
    };
}

pub(crate) use all_buffers;
