//! Counted pointers, cells, `Cow` and boxed errors.

use std::any::Any;
use std::borrow::Cow;
use std::cell::{Cell, LazyCell, OnceCell, Ref, RefCell, RefMut};
use std::error::Error;
use std::fmt::{self, Debug};
use std::pin::{Pin, pin};
use std::rc::{Rc, Weak};
use std::sync::Arc;

#[derive(Clone, Debug)]
#[repr(align(64))]
struct Aligned(String);

impl Drop for Aligned {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

struct Node {
    me: Weak<Node>,
    children: RefCell<Vec<Rc<Node>>>,
}

#[derive(Debug)]
struct Outer(std::num::ParseIntError);

impl fmt::Display for Outer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("outer")
    }
}

impl Error for Outer {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(&self.0)
    }
}

fn parse(text: &str) -> Result<u8, Box<dyn Error + Send + Sync>> {
    if text.is_empty() {
        Err("empty")?
    }
    Ok(text.parse().map_err(Outer)?)
}

fn main() {
    let node = || Rc::new_cyclic(|me| Node { me: me.clone(), children: RefCell::default() });
    let root = node();
    root.children.borrow_mut().push(node());
    let child = root.children.borrow()[0].me.clone();
    println!("{} {} {}", Rc::weak_count(&root), child.strong_count(), child.weak_count());
    drop(root);
    println!("{} {child:?}", child.upgrade().is_none());

    let mut first = Rc::new(Aligned("shared".into()));
    let second = Rc::clone(&first);
    Rc::make_mut(&mut first).0.push('!');
    let weak = Rc::downgrade(&first);
    println!("{}", Rc::get_mut(&mut first).is_none());
    Rc::make_mut(&mut first).0.push('?');
    println!("{:?} {:?} {:?}", weak.upgrade(), Rc::try_unwrap(first), Rc::into_inner(second));

    let object: Rc<dyn Debug> = Rc::from(Box::new(Aligned("object".into())) as Box<dyn Debug>);
    let raw = Rc::into_raw(object);
    println!("{} {:?}", raw.addr() % 64, unsafe { Rc::from_raw(raw) });
    let words: Arc<[Arc<str>]> = "a bc".split(' ').map(Arc::from).collect();
    let any: Rc<dyn Any> = Rc::new(3u8);
    println!("{words:?} {:?}", any.downcast::<i8>().unwrap_err().downcast::<u8>());

    let cell = RefCell::new((1, String::from("x")));
    let (mut number, mut text) =
        RefMut::map_split(cell.borrow_mut(), |pair| (&mut pair.0, &mut pair.1));
    *number += 1;
    drop(number);
    text.push('y');
    println!("{cell:?} {}", cell.try_borrow().unwrap_err());
    drop(text);
    let part = Ref::map(cell.borrow(), |pair| pair.1.as_str());
    println!("{part} {cell:?} {}", cell.try_borrow_mut().unwrap_err());

    let mut numbers = [1, 2, 3];
    let cells = Cell::from_mut(&mut numbers[..]).as_slice_of_cells();
    cells[0].swap(&cells[2]);
    let (once, lazy) = (OnceCell::new(), LazyCell::new(|| cells[0].get()));
    println!("{once:?} {lazy:?}");
    println!("{:?} {:?} {} {cells:?}", once.set(1), once.set(2), *lazy);

    let mut cow = Cow::from("borrowed");
    cow += "";
    println!("{} {}", matches!(cow, Cow::Borrowed(_)), cow.clone() + " and owned");
    let pinned: Pin<&mut dyn Debug> = pin!(Box::<[u8]>::from([1, 2]));
    println!("{pinned:?} {:?}", parse(""));
    let error = parse("300").unwrap_err();
    println!("{error}: {} {:?}", error.source().unwrap(), error.downcast_ref::<Outer>());
}
