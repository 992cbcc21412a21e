use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// A future that is `Pending` once.
struct Pause(bool);

impl Future for Pause {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<()> {
        if std::mem::replace(&mut self.0, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    }
}

async fn count(start: u8) -> u8 {
    let next = start + 1;
    Pause(false).await;
    next
}

/// The same as `count`, by hand.
enum Count {
    NotStarted { start: u8 },
    Waiting { next: u8, pause: Pause },
    Returned,
}

impl Future for Count {
    type Output = u8;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<u8> {
        if let Count::NotStarted { start } = *self {
            *self = Count::Waiting { next: start + 1, pause: Pause(false) };
        }
        let Count::Waiting { next, ref mut pause } = *self else { panic!("it has returned") };
        if Pin::new(pause).poll(context).is_pending() {
            return Poll::Pending;
        }
        *self = Count::Returned;
        Poll::Ready(next)
    }
}

fn poll_twice(future: impl Future<Output = u8>) {
    let mut future = pin!(future);
    let mut context = Context::from_waker(Waker::noop());
    let first = future.as_mut().poll(&mut context);
    let second = future.as_mut().poll(&mut context);
    println!("{first:?}, {second:?}");
}

fn main() {
    poll_twice(Count::NotStarted { start: 1 });
    poll_twice(count(1));
}
