//! Ways into and out of a counted pointer. Values of unknown size come in by way of a `Box`.

/// `$Any` is the trait object that can be downcast.
macro_rules! pointer_conversions {
    ($Rc:ident $(, $Marker:ident)*) => {
        impl $Rc<dyn crate::any::Any $(+ $Marker)*> {
            /// The pointer with its real type, if that is `T`.
            pub fn downcast<T: crate::any::Any $(+ $Marker)*>(self) -> Result<$Rc<T>, Self> {
                if (*self).is::<T>() {
                    Ok($Rc::from_block(ManuallyDrop::new(self).block.cast()))
                } else {
                    Err(self)
                }
            }
        }

        impl<T> $Rc<MaybeUninit<T>> {
            /// Declares that the value has been written.
            pub unsafe fn assume_init(self) -> $Rc<T> {
                unsafe { $Rc::from_raw($Rc::into_raw(self) as *const T) }
            }
        }

        impl<T> $Rc<[MaybeUninit<T>]> {
            /// Declares that every element has been written.
            pub unsafe fn assume_init(self) -> $Rc<[T]> {
                unsafe { $Rc::from_raw($Rc::into_raw(self) as *const [T]) }
            }
        }

        impl<T> $Rc<[T]> {
            /// Room for `len` elements.
            pub fn new_uninit_slice(len: usize) -> $Rc<[MaybeUninit<T>]> {
                $Rc::from(Box::<[T]>::new_uninit_slice(len))
            }

            /// Room for `len` elements, filled with zeros.
            pub fn new_zeroed_slice(len: usize) -> $Rc<[MaybeUninit<T>]> {
                $Rc::from(Box::<[T]>::new_zeroed_slice(len))
            }
        }

        impl<T: ?Sized> From<Box<T>> for $Rc<T> {
            fn from(boxed: Box<T>) -> Self {
                let layout = Layout::for_value::<T>(&*boxed);
                let value = Box::into_raw(boxed);
                unsafe {
                    let this = $Rc::from_block(Block::<T>::allocate(value));
                    ptr::copy_nonoverlapping(
                        value as *const u8,
                        $Rc::as_ptr(&this) as *mut u8,
                        layout.size(),
                    );
                    alloc::release(value as *mut u8, layout);
                    this
                }
            }
        }

        impl<T> From<T> for $Rc<T> {
            fn from(value: T) -> Self {
                $Rc::new(value)
            }
        }

        impl<T> From<Vec<T>> for $Rc<[T]> {
            fn from(elements: Vec<T>) -> Self {
                Self::from(Box::<[T]>::from(elements))
            }
        }

        impl<T: Clone> From<&[T]> for $Rc<[T]> {
            fn from(elements: &[T]) -> Self {
                Self::from(elements.to_vec())
            }
        }

        impl<T: Clone> From<&mut [T]> for $Rc<[T]> {
            fn from(elements: &mut [T]) -> Self {
                Self::from(elements.to_vec())
            }
        }

        impl<T, const N: usize> From<[T; N]> for $Rc<[T]> {
            fn from(elements: [T; N]) -> Self {
                $Rc::<[T; N]>::new(elements)
            }
        }

        impl<T, const N: usize> TryFrom<$Rc<[T]>> for $Rc<[T; N]> {
            type Error = $Rc<[T]>;

            fn try_from(elements: $Rc<[T]>) -> Result<Self, $Rc<[T]>> {
                if elements.len() != N {
                    return Err(elements);
                }
                Ok(unsafe { $Rc::from_raw($Rc::into_raw(elements) as *const [T; N]) })
            }
        }

        impl From<&str> for $Rc<str> {
            fn from(text: &str) -> Self {
                Self::from(Box::<str>::from(text))
            }
        }

        impl From<&mut str> for $Rc<str> {
            fn from(text: &mut str) -> Self {
                Self::from(&*text)
            }
        }

        impl From<String> for $Rc<str> {
            fn from(text: String) -> Self {
                Self::from(text.as_str())
            }
        }

        impl From<$Rc<str>> for $Rc<[u8]> {
            fn from(text: $Rc<str>) -> Self {
                unsafe { $Rc::from_raw($Rc::into_raw(text) as *const [u8]) }
            }
        }

        impl<'a, B: ?Sized + ToOwned> From<crate::borrow::Cow<'a, B>> for $Rc<B>
        where
            $Rc<B>: From<B::Owned>,
        {
            fn from(value: crate::borrow::Cow<'a, B>) -> Self {
                <Self as From<B::Owned>>::from(value.into_owned())
            }
        }

        impl<T> FromIterator<T> for $Rc<[T]> {
            fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
                Self::from(Vec::<T>::from_iter(elements))
            }
        }

        impl<T: Default> Default for $Rc<T> {
            fn default() -> Self {
                $Rc::new(T::default())
            }
        }

        impl<T> Default for $Rc<[T]> {
            fn default() -> Self {
                Self::from(Vec::<T>::new())
            }
        }

        impl Default for $Rc<str> {
            fn default() -> Self {
                Self::from("")
            }
        }

        impl<T: ?Sized> AsRef<T> for $Rc<T> {
            fn as_ref(&self) -> &T {
                &**self
            }
        }

        impl<T: ?Sized> crate::borrow::Borrow<T> for $Rc<T> {
            fn borrow(&self) -> &T {
                &**self
            }
        }
    };
}

pub(crate) use pointer_conversions;
