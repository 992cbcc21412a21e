//! The table that says which function answers each query.

use std::any::Any;
use std::marker::PhantomData;
use std::rc::Rc;

use base::{DefId, StageId, bug};

use crate::metadata::Contents;
use crate::{Cx, Query};

pub(crate) type Provider<Q> = Rc<dyn Fn(&Cx, <Q as Query>::Key) -> <Q as Query>::Value>;

/// The function with which a stage puts its providers in the table.
pub type Provide = fn(&mut Providers);

#[derive(Default)]
pub struct Providers {
    by_slot: Vec<Option<Entry>>,
    /// Each query that has a provider, in the order in which they got one.
    queries: Vec<Box<dyn AnyQuery>>,
    /// The stage that is adding its providers. A tool's belong to no stage.
    adding: Option<StageId>,
}

struct Entry {
    provider: Box<dyn Any>,
    stage: Option<StageId>,
}

impl Providers {
    /// Lets `provide` set the providers of `stage`.
    pub fn add_stage(&mut self, stage: StageId, provide: impl FnOnce(&mut Providers)) {
        self.adding = Some(stage);
        provide(self);
        self.adding = None;
    }

    /// Makes `provider` answer the query, in place of any earlier provider.
    pub fn set<Q: Query>(&mut self, provider: impl Fn(&Cx, Q::Key) -> Q::Value + 'static) {
        let slot = Q::slot().index();
        if self.by_slot.len() <= slot {
            self.by_slot.resize_with(slot + 1, || None);
        }
        if self.by_slot[slot].is_none() {
            self.queries.push(Box::new(PhantomData::<Q>));
        }
        let provider: Provider<Q> = Rc::new(provider);
        self.by_slot[slot] = Some(Entry { provider: Box::new(provider), stage: self.adding });
    }

    /// Makes `wrapper` answer the query, given what the earlier provider answers.
    pub fn wrap<Q: Query>(
        &mut self,
        wrapper: impl Fn(&Cx, Q::Key, Q::Value) -> Q::Value + 'static,
    ) {
        let earlier = self.get::<Q>().clone();
        self.set::<Q>(move |cx, key| wrapper(cx, key.clone(), earlier(cx, key)));
    }

    pub(crate) fn get<Q: Query>(&self) -> &Provider<Q> {
        let provider = self.entry::<Q>().and_then(|entry| entry.provider.downcast_ref());
        provider.unwrap_or_else(|| bug!("no stage provides the query `{}`", Q::NAME))
    }

    pub(crate) fn stage_of<Q: Query>(&self) -> Option<StageId> {
        self.entry::<Q>()?.stage
    }

    pub(crate) fn queries(&self) -> &[Box<dyn AnyQuery>] {
        &self.queries
    }

    fn entry<Q: Query>(&self) -> Option<&Entry> {
        self.by_slot.get(Q::slot().index())?.as_ref()
    }
}

/// A query whose types have been forgotten, so that the engine can apply a rule to each in turn.
pub(crate) trait AnyQuery {
    fn read_syntax(&self, cx: &Cx);
    fn free_syntax(&self, cx: &Cx);
    fn free_checked(&self, cx: &Cx, def: DefId);
    fn store(&self, cx: &Cx, contents: &mut Contents);
}

impl<Q: Query> AnyQuery for PhantomData<Q> {
    fn read_syntax(&self, cx: &Cx) {
        cx.read_syntax::<Q>();
    }

    fn free_syntax(&self, cx: &Cx) {
        cx.free_syntax::<Q>();
    }

    fn free_checked(&self, cx: &Cx, def: DefId) {
        cx.free_checked::<Q>(def);
    }

    fn store(&self, cx: &Cx, contents: &mut Contents) {
        cx.store::<Q>(contents);
    }
}
