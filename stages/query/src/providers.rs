//! The table that says which function answers each query.

use std::any::Any;
use std::rc::Rc;

use base::bug;

use crate::{Cx, Query};

pub(crate) type Provider<Q> = Rc<dyn Fn(&Cx, <Q as Query>::Key) -> <Q as Query>::Value>;

#[derive(Default)]
pub struct Providers {
    by_slot: Vec<Option<Box<dyn Any>>>,
}

impl Providers {
    /// Makes `provider` answer the query, in place of any earlier provider.
    pub fn set<Q: Query>(&mut self, provider: impl Fn(&Cx, Q::Key) -> Q::Value + 'static) {
        let slot = Q::slot().index();
        if self.by_slot.len() <= slot {
            self.by_slot.resize_with(slot + 1, || None);
        }
        let provider: Provider<Q> = Rc::new(provider);
        self.by_slot[slot] = Some(Box::new(provider));
    }

    pub(crate) fn get<Q: Query>(&self) -> &Provider<Q> {
        let provider = self.by_slot.get(Q::slot().index()).and_then(Option::as_ref);
        let provider = provider.and_then(|provider| provider.downcast_ref());
        provider.unwrap_or_else(|| bug!("no stage provides the query `{}`", Q::NAME))
    }
}
