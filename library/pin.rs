//! Pointers whose target has promised never to move again.

use crate::cmp::Ordering;
use crate::fmt;
use crate::hash::{Hash, Hasher};
use crate::ops::{CoerceUnsized, Deref, DerefMut};

/// A pointer that gives out `&mut` only for targets that do not mind being moved.
#[derive(Clone, Copy)]
#[lang = "pin"]
#[repr(transparent)]
pub struct Pin<Ptr> {
    pointer: Ptr,
}

impl<Ptr: Deref> Pin<Ptr>
where
    Ptr::Target: Unpin,
{
    /// Pins a value for which pinning means nothing.
    pub const fn new(pointer: Ptr) -> Self {
        Pin { pointer }
    }

    /// Undoes `new`.
    pub const fn into_inner(pin: Self) -> Ptr {
        pin.pointer
    }
}

impl<Ptr: Deref> Pin<Ptr> {
    /// Pins any value. The caller promises that it stays put until it is dropped.
    #[lang = "new_unchecked"]
    pub const unsafe fn new_unchecked(pointer: Ptr) -> Self {
        Pin { pointer }
    }

    /// The pointer, through which the caller must not move the value.
    pub const unsafe fn into_inner_unchecked(pin: Self) -> Ptr {
        pin.pointer
    }

    /// A pinned shared reference to the value.
    pub fn as_ref(&self) -> Pin<&Ptr::Target> {
        Pin { pointer: &*self.pointer }
    }
}

impl<Ptr: DerefMut> Pin<Ptr> {
    /// A pinned unique reference to the value.
    pub fn as_mut(&mut self) -> Pin<&mut Ptr::Target> {
        Pin { pointer: &mut *self.pointer }
    }

    /// As `as_mut`, through a pointer that is itself pinned.
    pub fn as_deref_mut(self: Pin<&mut Self>) -> Pin<&mut Ptr::Target> {
        self.pointer.as_mut()
    }

    /// Drops the value where it is, and puts another there.
    pub fn set(&mut self, value: Ptr::Target)
    where
        Ptr::Target: Sized,
    {
        *self.pointer = value;
    }
}

impl<'a, T: ?Sized> Pin<&'a T> {
    /// The plain reference.
    pub const fn get_ref(self) -> &'a T {
        self.pointer
    }

    /// Pins a part of the value.
    pub unsafe fn map_unchecked<U: ?Sized, F: FnOnce(&T) -> &U>(self, part: F) -> Pin<&'a U> {
        Pin { pointer: part(self.pointer) }
    }
}

impl<'a, T: ?Sized> Pin<&'a mut T> {
    /// Gives up the right to write.
    pub const fn into_ref(self) -> Pin<&'a T> {
        Pin { pointer: self.pointer }
    }

    /// The plain reference to a value that may move.
    pub const fn get_mut(self) -> &'a mut T
    where
        T: Unpin,
    {
        self.pointer
    }

    /// The plain reference, through which the caller must not move the value.
    pub const unsafe fn get_unchecked_mut(self) -> &'a mut T {
        self.pointer
    }

    /// Pins a part of the value.
    pub unsafe fn map_unchecked_mut<U: ?Sized, F: FnOnce(&mut T) -> &mut U>(
        self,
        part: F,
    ) -> Pin<&'a mut U> {
        Pin { pointer: part(self.pointer) }
    }
}

impl<T: ?Sized> Pin<&'static T> {
    /// Pins a value that is borrowed for ever.
    pub const fn static_ref(pointer: &'static T) -> Self {
        Pin { pointer }
    }
}

impl<T: ?Sized> Pin<&'static mut T> {
    /// Pins a value that is borrowed uniquely for ever.
    pub const fn static_mut(pointer: &'static mut T) -> Self {
        Pin { pointer }
    }
}

/// What is inside a pinned `Option` is pinned too.
impl<T> Option<T> {
    /// `as_ref`, pinned.
    pub const fn as_pin_ref(self: Pin<&Self>) -> Option<Pin<&T>> {
        if let Some(value) = self.get_ref() { Some(Pin { pointer: value }) } else { None }
    }

    /// `as_mut`, pinned.
    pub const fn as_pin_mut(self: Pin<&mut Self>) -> Option<Pin<&mut T>> {
        if let Some(value) = self.pointer { Some(Pin { pointer: value }) } else { None }
    }
}

macro_rules! pinned_default {
    ($($Owner:ty),*) => {$(
        impl<T: ?Sized> Default for Pin<$Owner> where $Owner: Default {
            fn default() -> Self {
                Pin { pointer: Default::default() }
            }
        }
    )*};
}

pinned_default!(Box<T>, crate::rc::Rc<T>, crate::sync::Arc<T>);

impl<Ptr: Deref> Deref for Pin<Ptr> {
    type Target = Ptr::Target;

    fn deref(&self) -> &Ptr::Target {
        &*self.pointer
    }
}

/// It means `Ptr: DerefMut` and `Ptr::Target: Unpin`. But another crate could show that those do
/// not hold of its own type, give that `Pin` a `deref_mut`, and move a pinned value with it. Of a
/// bound on one of our types it can show nothing, so its impl would clash with this one.
impl<Ptr: Deref> DerefMut for Pin<Ptr>
where
    Unpinned<Ptr>: LendsMut<Target = Ptr::Target>,
{
    fn deref_mut(&mut self) -> &mut Ptr::Target {
        unsafe { &mut *(&raw mut self.pointer).cast::<Unpinned<Ptr>>() }.lend()
    }
}

#[repr(transparent)]
struct Unpinned<Ptr>(Ptr);

trait LendsMut {
    type Target: ?Sized;

    fn lend(&mut self) -> &mut Self::Target;
}

impl<Ptr: DerefMut<Target: Unpin>> LendsMut for Unpinned<Ptr> {
    type Target = Ptr::Target;

    fn lend(&mut self) -> &mut Ptr::Target {
        &mut *self.0
    }
}

impl<Ptr: CoerceUnsized<Wide>, Wide> CoerceUnsized<Pin<Wide>> for Pin<Ptr> {}

impl<Ptr: Deref, Other: Deref> PartialEq<Pin<Other>> for Pin<Ptr>
where
    Ptr::Target: PartialEq<Other::Target>,
{
    fn eq(&self, other: &Pin<Other>) -> bool {
        **self == **other
    }
}

impl<Ptr: Deref> Eq for Pin<Ptr> where Ptr::Target: Eq {}

impl<Ptr: Deref, Other: Deref> PartialOrd<Pin<Other>> for Pin<Ptr>
where
    Ptr::Target: PartialOrd<Other::Target>,
{
    fn partial_cmp(&self, other: &Pin<Other>) -> Option<Ordering> {
        PartialOrd::partial_cmp(&**self, &**other)
    }
}

impl<Ptr: Deref> Ord for Pin<Ptr>
where
    Ptr::Target: Ord,
{
    fn cmp(&self, other: &Self) -> Ordering {
        Ord::cmp(&**self, &**other)
    }
}

impl<Ptr: Deref> Hash for Pin<Ptr>
where
    Ptr::Target: Hash,
{
    fn hash<H: Hasher>(&self, state: &mut H) {
        Hash::hash(&**self, state)
    }
}

macro_rules! format_like_pointer {
    ($($Trait:ident)*) => {$(
        impl<Ptr: fmt::$Trait> fmt::$Trait for Pin<Ptr> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::$Trait::fmt(&self.pointer, f)
            }
        }
    )*};
}

format_like_pointer!(Debug Display Pointer);

/// Moves a value into a variable that nothing else can name, and pins it there.
#[pub_macro]
macro_rules! pin {
    ($value:expr $(,)?) => {{
        super let mut pinned = $value;
        unsafe { $crate::pin::Pin::new_unchecked(&mut pinned) }
    }};
}

pub use pin;
