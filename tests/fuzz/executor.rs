// What follows the prelude in a program with futures. It is not compiled with the fuzzer either.

use std::future::{poll_fn, ready};
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// Polls a future at most `polls` times, and drops it. One that ends or panics is polled once more.
fn drive<F: Future>(polls: u32, future: F, finish: fn(F::Output)) {
    if polls > 1 {
        println!("size {}", size_of::<F>());
    }
    let mut future = pin!(future);
    let mut context = Context::from_waker(Waker::noop());
    let mut poll = || panic::catch_unwind(panic::AssertUnwindSafe(|| future.as_mut().poll(&mut context)));
    for _ in 0..polls {
        match poll() {
            Ok(Poll::Pending) => {
                see(0x9e);
                continue;
            }
            Ok(Poll::Ready(value)) => finish(value),
            Err(_) => see(0xbad),
        }
        see(poll().is_err() as u64);
        return;
    }
}

/// Is `Pending` this many times.
struct Pause(u8);

fn pause(times: u8) -> Pause {
    Pause(times)
}

impl Future for Pause {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<()> {
        let Some(left) = self.0.checked_sub(1) else { return Poll::Ready(()) };
        self.0 = left;
        Poll::Pending
    }
}

async fn later<T>(value: T) -> T {
    pause(1).await;
    value
}

/// Drops the future if `polls` are not enough for it.
async fn give_up<F: Future>(mut polls: u8, future: F) -> Option<F::Output> {
    let mut future = pin!(future);
    poll_fn(|context| {
        let Some(left) = polls.checked_sub(1) else { return Poll::Ready(None) };
        polls = left;
        future.as_mut().poll(context).map(Some)
    })
    .await
}

/// Drops the slower of the two.
async fn race<T>(left: impl Future<Output = T>, right: impl Future<Output = T>) -> T {
    let mut left = pin!(left);
    let mut right = pin!(right);
    poll_fn(|context| match left.as_mut().poll(context) {
        Poll::Pending => right.as_mut().poll(context),
        ready => ready,
    })
    .await
}

async fn call_once<T>(value: T, change: impl AsyncFnOnce(T) -> T) -> T {
    change(value).await
}

async fn call_twice<T>(value: T, mut change: impl AsyncFnMut(T) -> T) -> T {
    let value = change(value).await;
    change(value).await
}

async fn call_shared<T>(value: T, change: impl AsyncFn(T) -> T) -> T {
    change(value).await
}
