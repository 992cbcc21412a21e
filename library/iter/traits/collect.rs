//! From collections to iterators and back.

/// What a `for` loop can run over.
#[lang = "into_iterator"]
pub trait IntoIterator {
    /// What it yields.
    type Item;

    /// The iterator that it becomes.
    type IntoIter: Iterator<Item = Self::Item>;

    /// Starts iterating.
    #[lang = "into_iter"]
    fn into_iter(self) -> Self::IntoIter;
}

impl<I: Iterator> IntoIterator for I {
    type Item = <I as Iterator>::Item;
    type IntoIter = I;

    fn into_iter(self) -> I {
        self
    }
}

/// What `collect` can build.
pub trait FromIterator<A>: Sized {
    /// Builds one from all the items.
    fn from_iter<I: IntoIterator<Item = A>>(iter: I) -> Self;
}

/// A collection that can take more items.
pub trait Extend<A> {
    /// Adds all the items.
    fn extend<I: IntoIterator<Item = A>>(&mut self, iter: I);
}

impl FromIterator<()> for () {
    fn from_iter<I: IntoIterator<Item = ()>>(iter: I) {
        for () in iter {}
    }
}

impl<A, E, C: FromIterator<A>> FromIterator<Result<A, E>> for Result<C, E> {
    fn from_iter<I: IntoIterator<Item = Result<A, E>>>(iter: I) -> Self {
        let mut error = None;
        let collection = C::from_iter(UntilError { iter: iter.into_iter(), error: &mut error });
        match error {
            Some(error) => Err(error),
            None => Ok(collection),
        }
    }
}

impl<A, C: FromIterator<A>> FromIterator<Option<A>> for Option<C> {
    fn from_iter<I: IntoIterator<Item = Option<A>>>(iter: I) -> Self {
        iter.into_iter().map(|item| item.ok_or(())).collect::<Result<C, ()>>().ok()
    }
}

/// Yields the `Ok` values up to the first `Err`, which it sets aside.
pub(super) struct UntilError<'a, I, E> {
    pub(super) iter: I,
    pub(super) error: &'a mut Option<E>,
}

impl<A, E, I: Iterator<Item = Result<A, E>>> Iterator for UntilError<'_, I, E> {
    type Item = A;

    fn next(&mut self) -> Option<A> {
        match self.iter.next()? {
            Ok(item) => Some(item),
            Err(error) => {
                *self.error = Some(error);
                None
            }
        }
    }
}

impl Extend<()> for () {
    fn extend<I: IntoIterator<Item = ()>>(&mut self, iter: I) {
        for () in iter {}
    }
}

/// A tuple of collections takes tuples of items, and deals a field to each.
macro_rules! unzip {
    ($($Collection:ident $T:ident $index:tt)*) => {
        impl<$($T, $Collection: Extend<$T>),*> Extend<($($T,)*)> for ($($Collection,)*) {
            fn extend<I: IntoIterator<Item = ($($T,)*)>>(&mut self, iter: I) {
                for item in iter {
                    $(self.$index.extend(Some(item.$index));)*
                }
            }
        }

        impl<$($T, $Collection: Default + Extend<$T>),*> FromIterator<($($T,)*)> for ($($Collection,)*) {
            fn from_iter<I: IntoIterator<Item = ($($T,)*)>>(iter: I) -> Self {
                let mut collections = ($($Collection::default(),)*);
                <Self as Extend<($($T,)*)>>::extend(&mut collections, iter);
                collections
            }
        }
    };
}

unzip!(A T 0);
unzip!(A T 0 B U 1);
unzip!(A T 0 B U 1 C V 2);
unzip!(A T 0 B U 1 C V 2 D W 3);
unzip!(A T 0 B U 1 C V 2 D W 3 E X 4);
unzip!(A T 0 B U 1 C V 2 D W 3 E X 4 F Y 5);
