use std::fmt;
#[cfg(unix)]
/// The attributes go too.
use std::io;
pub(crate) use std::env;
use std::cell::{Cell, RefCell};
use std::cmp::{self, Ordering};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::{
    mem::{replace, swap},
    rc::{Rc, Weak},
    sync::Arc,
};

fn main() {
    use std::ops::*;
    let _ = (Cell::new(1), cmp::max(1, 2), Rc::new(1), Arc::new(1));
    let _ = (BTreeSet::<u8>::new(), HashSet::<u8>::new());
}
