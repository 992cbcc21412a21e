//! From collections to iterators and back.

#[lang = "into_iterator"]
pub trait IntoIterator {
    type Item;
    type IntoIter: Iterator<Item = Self::Item>;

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

pub trait FromIterator<A>: Sized {
    fn from_iter<I: IntoIterator<Item = A>>(iter: I) -> Self;
}

pub trait Extend<A> {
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
struct UntilError<'a, I, E> {
    iter: I,
    error: &'a mut Option<E>,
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
