// A waker built by hand over an `Rc`, whose count shows each clone and drop.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::mem::ManuallyDrop;
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Poll, RawWaker, RawWakerVTable, Waker};

#[derive(Default)]
struct Flag {
    wakes: Cell<u32>,
}

static VTABLE: RawWakerVTable = RawWakerVTable::new(clone, wake, wake_by_ref, |data| unsafe {
    drop(Rc::from_raw(data.cast::<Flag>()))
});

unsafe fn clone(data: *const ()) -> RawWaker {
    unsafe { Rc::increment_strong_count(data as *const Flag) };
    RawWaker::new(data, &VTABLE)
}

unsafe fn wake(data: *const ()) {
    let flag = unsafe { Rc::from_raw(data as *const Flag) };
    flag.wakes.set(flag.wakes.get() + 1);
}

unsafe fn wake_by_ref(data: *const ()) {
    let flag = ManuallyDrop::new(unsafe { Rc::from_raw(data as *const Flag) });
    flag.wakes.update(|n| n + 10);
}

fn waker_of(flag: &Rc<Flag>) -> Waker {
    unsafe { Waker::from_raw(RawWaker::new(Rc::into_raw(flag.clone()).cast(), &VTABLE)) }
}

fn main() {
    let flag = Rc::new(Flag::default());
    let waker = waker_of(&flag);
    let parked = RefCell::new(Vec::<Waker>::new());
    let future = async {
        let mut rounds = 0;
        poll_fn(|cx| {
            rounds += 1;
            parked.borrow_mut().push(cx.waker().clone());
            cx.waker().wake_by_ref();
            if rounds < 3 { Poll::Pending } else { Poll::Ready(()) }
        })
        .await;
        rounds
    };
    let mut future = pin!(future);
    let mut cx = Context::from_waker(&waker);
    loop {
        let poll = future.as_mut().poll(&mut cx);
        println!("{poll:?} count {} wakes {}", Rc::strong_count(&flag), flag.wakes.get());
        if poll.is_ready() {
            break;
        }
    }
    let mut other = Waker::noop().clone();
    println!("{}", other.will_wake(&waker));
    other.clone_from(&waker);
    println!("{} {}", other.will_wake(&waker), other.data() == Rc::as_ptr(&flag).cast());
    println!("{}", std::ptr::eq(other.vtable(), &VTABLE));
    parked.take().into_iter().for_each(Waker::wake);
    println!("count {} wakes {}", Rc::strong_count(&flag), flag.wakes.get());
}
