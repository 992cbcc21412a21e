//@ not-emulated: it starts itself, and qemu does not follow it into `exec`
// Safe code can raise a count without end, by forgetting what it counts. That takes centuries, so
// this writes a great number into the count. A child takes each step that must end the process.
//@ not-interpreted: it starts other processes

use std::cell::{Ref, RefCell, RefMut};
use std::mem::forget;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::Command;
use std::rc::Rc;
use std::sync::Arc;

const STRONG: usize = 2;
const WEAK: usize = 1;

/// The two counts lie just before the value.
fn nearly_fill(value: *const usize, words_before: usize) {
    unsafe { value.cast_mut().sub(words_before).write(usize::MAX - 2) }
}

macro_rules! overflow {
    ($Shared:ident, $step:expr) => {{
        let strong = $Shared::new(0);
        let weak = $Shared::downgrade(&strong);
        nearly_fill($Shared::as_ptr(&strong), if $step < 2 { STRONG } else { WEAK });
        for _ in 0..5 {
            match $step {
                0 => forget(strong.clone()),
                1 => forget(weak.upgrade()),
                2 => forget(weak.clone()),
                _ => forget($Shared::downgrade(&strong)),
            }
        }
    }};
}

fn set_loans(cell: &RefCell<()>, loans: isize) {
    assert_eq!(size_of_val(cell), size_of::<isize>());
    unsafe { std::ptr::from_ref(cell).cast::<std::cell::Cell<isize>>().as_ref() }.unwrap().set(loans)
}

fn loans() {
    std::panic::set_hook(Box::new(|_| {}));
    let cell = RefCell::new(());
    let reader = cell.borrow();
    set_loans(&cell, isize::MAX);
    println!("{}", cell.try_borrow().is_err());
    println!("{}", catch_unwind(AssertUnwindSafe(|| forget(Ref::clone(&reader)))).is_err());

    let cell = RefCell::new(());
    let writer = RefMut::map(cell.borrow_mut(), |_| Vec::leak(vec![(); 2]));
    set_loans(&cell, isize::MIN);
    let split = || forget(RefMut::map_split(writer, |both| both.split_at_mut(1)));
    println!("{}", catch_unwind(AssertUnwindSafe(split)).is_err());
}

fn main() {
    if let Some(step) = std::env::args().nth(1) {
        let step: u8 = step.parse().unwrap();
        return if step < 4 { overflow!(Rc, step) } else { overflow!(Arc, step - 4) };
    }
    loans();
    for step in 0..8 {
        let mut child = Command::new(std::env::current_exe().unwrap());
        println!("{step}: {}", child.arg(step.to_string()).output().unwrap().status.success());
    }
}
