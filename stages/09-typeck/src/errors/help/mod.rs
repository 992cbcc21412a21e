//! The words of each help that comes with an edit. [`suggestions`](crate::suggestions) finds the edits.

mod futures;
mod members;
mod results;
mod values;

pub(crate) use futures::*;
pub(crate) use members::*;
pub(crate) use results::*;
pub(crate) use values::*;
