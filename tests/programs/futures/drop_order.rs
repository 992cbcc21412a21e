// What a future drops, and when: unpolled, midway, finished, and in a panic.

use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// Is `Pending` once.
struct Pause(bool);

impl Future for Pause {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<()> {
        if std::mem::replace(&mut self.0, true) { Poll::Ready(()) } else { Poll::Pending }
    }
}

fn pause() -> Pause {
    Pause(false)
}

struct Loud(&'static str);

impl Drop for Loud {
    fn drop(&mut self) {
        println!("  drop {}", self.0);
    }
}

async fn take(_: Loud, (x, _): (Loud, Loud), _y: Loud) -> usize {
    let local = Loud("local");
    pause().await;
    drop(x);
    let _second = Loud("second");
    consume(Loud("operand"), pause().await);
    Loud("temporary").0.len() + local.0.len()
}

fn consume(_: Loud, (): ()) {}

async fn maybe(early: bool) {
    let value = Loud("maybe");
    if early {
        drop(value);
    }
    pause().await;
}

async fn fails() {
    let _held = Loud("held");
    pause().await;
    panic!("in a future");
}

fn poll_times(label: &str, times: usize, future: impl Future) {
    println!("{label}, polled {times} times");
    let mut future = Box::pin(future);
    for _ in 0..times {
        if future.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready() {
            println!("  ready");
            break;
        }
    }
    println!("  dropping");
}

fn message_of_poll(future: Pin<&mut dyn Future<Output = ()>>) -> &'static str {
    let poll =
        std::panic::AssertUnwindSafe(|| future.poll(&mut Context::from_waker(Waker::noop())));
    match std::panic::catch_unwind(poll) {
        Ok(Poll::Ready(())) => "ready",
        Ok(Poll::Pending) => "pending",
        Err(payload) => *payload.downcast().unwrap(),
    }
}

fn main() {
    for times in 0..4 {
        poll_times("arguments", times, take(Loud("a"), (Loud("x"), Loud("b")), Loud("y")));
    }
    for times in 0..3 {
        poll_times("moved early", times, maybe(true));
        poll_times("kept", times, maybe(false));

        let pair = (Loud("left"), Loud("right"));
        let other = Loud("other");
        poll_times("captures", times, async move {
            let _borrowed = &other;
            let _moved = pair.1;
            pause().await;
        });
    }

    std::panic::set_hook(Box::new(|_| {}));
    let mut failing = pin!(fails());
    let mut finishing = pin!(maybe(false));
    for _ in 0..3 {
        println!("{}", message_of_poll(failing.as_mut()));
        println!("{}", message_of_poll(finishing.as_mut()));
    }
}
