//! The table that says which function answers each query.

use std::any::Any;
use std::panic::Location;
use std::rc::Rc;

use base::bug;

use crate::{Cx, Query};

pub(crate) type Provider<Q> = Rc<dyn Fn(&Cx, <Q as Query>::Key) -> <Q as Query>::Value>;

#[derive(Default)]
pub struct Providers {
    by_slot: Vec<Option<Entry>>,
}

struct Entry {
    provider: Box<dyn Any>,
    set_in: &'static Location<'static>,
}

impl Providers {
    /// Makes `provider` answer the query, in place of any earlier provider.
    #[track_caller]
    pub fn set<Q: Query>(&mut self, provider: impl Fn(&Cx, Q::Key) -> Q::Value + 'static) {
        let slot = Q::slot().index();
        if self.by_slot.len() <= slot {
            self.by_slot.resize_with(slot + 1, || None);
        }
        let provider: Provider<Q> = Rc::new(provider);
        self.by_slot[slot] =
            Some(Entry { provider: Box::new(provider), set_in: Location::caller() });
    }

    /// Makes `wrapper` answer the query, given what the earlier provider answers.
    #[track_caller]
    pub fn wrap<Q: Query>(
        &mut self,
        wrapper: impl Fn(&Cx, Q::Key, Q::Value) -> Q::Value + 'static,
    ) {
        let earlier = self.get::<Q>().clone();
        self.set::<Q>(move |cx, key| wrapper(cx, key.clone(), earlier(cx, key)));
    }

    /// The directory of the crate that provides a query, such as `09-typeck`.
    pub(crate) fn stage_of<Q: Query>(&self) -> &'static str {
        let entry = self.by_slot.get(Q::slot().index()).and_then(Option::as_ref);
        let krate = entry.and_then(|entry| entry.set_in.file().rsplit_once("/src/"));
        krate.and_then(|(path, _)| path.rsplit('/').next()).unwrap_or("other")
    }

    pub(crate) fn get<Q: Query>(&self) -> &Provider<Q> {
        let provider = self.by_slot.get(Q::slot().index()).and_then(Option::as_ref);
        let provider = provider.and_then(|entry| entry.provider.downcast_ref());
        provider.unwrap_or_else(|| bug!("no stage provides the query `{}`", Q::NAME))
    }
}
