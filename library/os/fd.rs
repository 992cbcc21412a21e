//! File descriptors: the small numbers by which a process knows what it has open.
//!
//! `OwnedFd`, `BorrowedFd` and `RawFd` are to a descriptor what `Box`, `&` and a raw pointer are to
//! memory.

use crate::io::{self, IsTerminal};
use crate::marker::PhantomData;
use crate::mem::ManuallyDrop;
use crate::rc::Rc;
use crate::sync::Arc;
use crate::sys::files;
use crate::{fmt, fs};

/// The bare number.
pub type RawFd = i32;

/// A descriptor that is closed when this is dropped.
#[derive(Debug)]
#[repr(transparent)]
#[at_most(0xFFFF_FFFE)]
pub struct OwnedFd {
    fd: RawFd,
}

/// A descriptor that stays open for `'a`.
#[derive(Clone, Copy)]
#[repr(transparent)]
#[at_most(0xFFFF_FFFE)]
pub struct BorrowedFd<'a>(RawFd, PhantomData<&'a OwnedFd>);

/// Lends its descriptor.
pub trait AsFd {
    /// The descriptor, for as long as `self` is borrowed.
    fn as_fd(&self) -> BorrowedFd<'_>;
}

/// Tells the number of its descriptor.
pub trait AsRawFd {
    /// The number.
    fn as_raw_fd(&self) -> RawFd;
}

/// Can take charge of a descriptor.
pub trait FromRawFd {
    /// `fd` must be open, and nothing else may close it.
    unsafe fn from_raw_fd(fd: RawFd) -> Self;
}

/// Can give up its descriptor without closing it.
pub trait IntoRawFd {
    /// The number, which the caller must close.
    fn into_raw_fd(self) -> RawFd;
}

impl OwnedFd {
    /// A second descriptor for the same open file.
    pub fn try_clone(&self) -> io::Result<OwnedFd> {
        self.as_fd().try_clone_to_owned()
    }
}

impl Drop for OwnedFd {
    fn drop(&mut self) {
        unsafe { files::close(self.fd) };
    }
}

impl BorrowedFd<'_> {
    /// The caller promises that `fd` stays open.
    pub const unsafe fn borrow_raw(fd: RawFd) -> Self {
        assert!(fd != -1, "fd != -1");
        BorrowedFd(fd, PhantomData)
    }

    /// A second descriptor for the same open file. Programs that this one starts do not inherit it.
    pub fn try_clone_to_owned(&self) -> io::Result<OwnedFd> {
        const AFTER_STANDARD_STREAMS: usize = 3;
        let copy = || unsafe {
            files::fcntl(self.0, files::PRIVATE_COPY, AFTER_STANDARD_STREAMS) as isize
        };
        Ok(OwnedFd { fd: fs::checked(copy)? as RawFd })
    }
}

impl fmt::Debug for BorrowedFd<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BorrowedFd").field("fd", &self.0).finish()
    }
}

impl FromRawFd for OwnedFd {
    unsafe fn from_raw_fd(fd: RawFd) -> OwnedFd {
        assert!(fd != -1, "fd != -1");
        OwnedFd { fd }
    }
}

macro_rules! from_raw {
    ($($Owner:ty),*) => {$(
        impl FromRawFd for $Owner {
            #[inline]
            unsafe fn from_raw_fd(fd: RawFd) -> Self {
                Self::from(unsafe { OwnedFd::from_raw_fd(fd) })
            }
        }
    )*};
}

from_raw!(fs::File, io::PipeReader, io::PipeWriter, crate::process::Stdio);

impl IntoRawFd for OwnedFd {
    fn into_raw_fd(self) -> RawFd {
        ManuallyDrop::new(self).fd
    }
}

impl FromRawFd for RawFd {
    unsafe fn from_raw_fd(fd: RawFd) -> RawFd {
        fd
    }
}

impl IntoRawFd for RawFd {
    fn into_raw_fd(self) -> RawFd {
        self
    }
}

impl AsRawFd for RawFd {
    fn as_raw_fd(&self) -> RawFd {
        *self
    }
}

macro_rules! descriptor {
    ($Descriptor:ty, $field:tt) => {
        impl AsFd for $Descriptor {
            #[inline]
            fn as_fd(&self) -> BorrowedFd<'_> {
                BorrowedFd(self.$field, PhantomData)
            }
        }

        impl AsRawFd for $Descriptor {
            #[inline]
            fn as_raw_fd(&self) -> RawFd {
                self.$field
            }
        }

        impl IsTerminal for $Descriptor {
            #[inline]
            fn is_terminal(&self) -> bool {
                unsafe { files::isatty(self.$field) == 1 }
            }
        }
    };
}

descriptor!(OwnedFd, fd);
descriptor!(BorrowedFd<'_>, 0);

macro_rules! lend_through {
    ($Trait:ident $method:ident $Output:ty: $([$($Bound:tt)*] $Pointer:ty),*) => {$(
        impl<T: $($Bound)* + $Trait> $Trait for $Pointer {
            fn $method(&self) -> $Output {
                T::$method(self)
            }
        }
    )*};
}

lend_through!(AsFd as_fd BorrowedFd<'_>: [?Sized] &T, [?Sized] &mut T, [?Sized] Box<T>);
lend_through!(AsFd as_fd BorrowedFd<'_>: [?Sized] Rc<T>, [?Sized] Arc<T>);
lend_through!(AsRawFd as_raw_fd RawFd: [Sized] Box<T>, [Sized] Rc<T>, [Sized] Arc<T>);

/// All four traits, for a struct whose one field has them and can be made from an `OwnedFd`.
macro_rules! owns_descriptor {
    ($Owner:ident, $field:tt) => {
        const _: () = {
            use $crate::os::fd::*;

            impl From<OwnedFd> for $Owner {
                #[inline]
                fn from(fd: OwnedFd) -> Self {
                    $Owner { $field: fd.into() }
                }
            }

            impl From<$Owner> for OwnedFd {
                #[inline]
                fn from(owner: $Owner) -> Self {
                    owner.$field.into()
                }
            }

            impl AsFd for $Owner {
                #[inline]
                fn as_fd(&self) -> BorrowedFd<'_> {
                    self.$field.as_fd()
                }
            }

            impl AsRawFd for $Owner {
                #[inline]
                fn as_raw_fd(&self) -> RawFd {
                    self.$field.as_raw_fd()
                }
            }

            impl IntoRawFd for $Owner {
                #[inline]
                fn into_raw_fd(self) -> RawFd {
                    self.$field.into_raw_fd()
                }
            }
        };
    };
}

pub(crate) use owns_descriptor;
