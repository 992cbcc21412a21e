//! Where results are kept: one table for each query, from a key to its value.
//!
//! The tables know the types of their query. The graph holds nodes of every query side by side, so
//! a node keeps only a [`Question`], which is its way back to its row.

use std::any::Any;

use base::{DefId, HashMap, StageId};

use crate::engine::NodeId;
use crate::{Cx, Key, Query, Task};

#[derive(Default)]
pub(crate) struct Results {
    by_slot: Vec<Option<Box<dyn Any>>>,
}

type Table<Q> = HashMap<<Q as Query>::Key, Row<Q>>;

pub(crate) struct Row<Q: Query> {
    /// A one-shot compile may have forgotten the node once there is a value.
    pub(crate) node: NodeId,
    /// `None` until the first run has ended.
    pub(crate) value: Option<Q::Value>,
}

impl Results {
    pub(crate) fn value<Q: Query>(&self, key: &Q::Key) -> Option<&Q::Value> {
        let table: &Table<Q> = self.by_slot.get(Q::slot().index())?.as_ref()?.downcast_ref()?;
        table.get(key)?.value.as_ref()
    }

    pub(crate) fn table<Q: Query>(&mut self) -> &mut Table<Q> {
        let slot = Q::slot().index();
        if self.by_slot.len() <= slot {
            self.by_slot.resize_with(slot + 1, || None);
        }
        let table = self.by_slot[slot].get_or_insert_with(|| Box::new(Table::<Q>::default()));
        table.downcast_mut().expect("a slot belongs to one query")
    }
}

/// A query with its key.
pub(crate) struct Question<Q: Query>(pub(crate) Q::Key);

/// A [`Question`] of any query.
pub(crate) trait AnyQuestion {
    /// Computes the value and files it. Says whether it differs from the one before.
    fn run_and_compare(&self, cx: &Cx) -> bool;
    fn name(&self) -> &'static str;
    fn describe(&self) -> String;
    fn def(&self) -> Option<DefId>;
    /// The stage that provides the query.
    fn stage(&self, cx: &Cx) -> Option<StageId>;
}

impl<Q: Query> AnyQuestion for Question<Q> {
    fn run_and_compare(&self, cx: &Cx) -> bool {
        let key = &self.0;
        let provide = || cx.providers.get::<Q>()(cx, key.clone());
        let compute = || cx.load::<Q>(key).unwrap_or_else(provide);
        let task = || cx.providers.stage_of::<Q>().map_or(Task::Tool, Task::Stage);
        let value = Some(cx.stopwatch().time(|| (task(), self.describe()), compute));

        let graph = &mut *cx.graph.borrow_mut();
        let row = graph.results.table::<Q>().get_mut(key).expect("a node has a row");
        let changed = row.value != value;
        row.value = value;
        changed
    }

    fn name(&self) -> &'static str {
        Q::NAME
    }

    fn describe(&self) -> String {
        let key = format!("{:?}", self.0);
        // A key of several parts is a tuple, which brings its own parentheses.
        if key.starts_with('(') {
            format!("{}{key}", Q::NAME)
        } else {
            format!("{}({key})", Q::NAME)
        }
    }

    fn def(&self) -> Option<DefId> {
        self.0.def()
    }

    fn stage(&self, cx: &Cx) -> Option<StageId> {
        cx.providers.stage_of::<Q>()
    }
}
