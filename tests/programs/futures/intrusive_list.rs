// Waiters that link themselves into a list from inside their pinned futures.

use std::cell::Cell;
use std::marker::PhantomPinned;
use std::pin::Pin;
use std::ptr;
use std::task::{Context, Poll, Waker};

struct Notify {
    head: Cell<*const Waiter<'static>>,
}

struct Waiter<'a> {
    notify: &'a Notify,
    name: char,
    next: Cell<*const Waiter<'static>>,
    is_linked: Cell<bool>,
    is_notified: Cell<bool>,
    _pinned: PhantomPinned,
}

impl Notify {
    fn wait(&self, name: char) -> Waiter<'_> {
        Waiter {
            notify: self,
            name,
            next: Cell::new(ptr::null()),
            is_linked: false.into(),
            is_notified: false.into(),
            _pinned: PhantomPinned,
        }
    }

    fn notify_one(&self) -> Option<char> {
        let waiter = unsafe { self.head.get().as_ref() }?;
        self.head.set(waiter.next.get());
        waiter.is_linked.set(false);
        waiter.is_notified.set(true);
        Some(waiter.name)
    }
}

impl Future for Waiter<'_> {
    type Output = ();

    fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<()> {
        let this = self.into_ref().get_ref();
        if this.is_notified.get() {
            return Poll::Ready(());
        }
        if !this.is_linked.replace(true) {
            this.next.set(this.notify.head.replace(ptr::from_ref(this).cast()));
        }
        Poll::Pending
    }
}

impl Drop for Waiter<'_> {
    fn drop(&mut self) {
        if self.is_linked.get() {
            let mut link = &self.notify.head;
            while !ptr::addr_eq(link.get(), self) {
                link = unsafe { &(*link.get()).next };
            }
            link.set(self.next.get());
            println!("{} leaves the list", self.name);
        }
    }
}

async fn yield_now() {
    let mut has_yielded = false;
    std::future::poll_fn(|cx| {
        if std::mem::replace(&mut has_yielded, true) {
            return Poll::Ready(());
        }
        cx.waker().wake_by_ref();
        Poll::Pending
    })
    .await
}

type Task<'a> = Pin<Box<dyn Future<Output = ()> + 'a>>;

fn task<'a>(future: impl Future<Output = ()> + 'a) -> Task<'a> {
    Box::pin(future)
}

fn run_all(mut tasks: Vec<Task<'_>>) {
    let mut cx = Context::from_waker(Waker::noop());
    while !tasks.is_empty() {
        tasks.retain_mut(|task| task.as_mut().poll(&mut cx).is_pending());
    }
}

fn main() {
    let notify = Notify { head: Cell::new(ptr::null()) };
    let sleeper = async |name| {
        notify.wait(name).await;
        println!("{name} wakes");
    };
    run_all(vec![
        task(sleeper('a')),
        task(async {
            let mut impatient = std::pin::pin!(sleeper('b'));
            let _ = impatient.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            yield_now().await;
        }),
        task(sleeper('c')),
        task(async {
            yield_now().await;
            while let Some(name) = notify.notify_one() {
                println!("notified {name}");
                yield_now().await;
            }
        }),
    ]);
}
