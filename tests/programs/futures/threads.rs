// Futures that other threads finish, and one that moves to another thread halfway.

use std::pin::{Pin, pin};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}

fn block_on<F: IntoFuture>(future: F) -> F::Output {
    let future = future.into_future();
    let mut future = pin!(future);
    let waker = Arc::new(Unpark(thread::current())).into();
    let mut cx = Context::from_waker(&waker);
    loop {
        match future.as_mut().poll(&mut cx) {
            Poll::Ready(value) => break value,
            Poll::Pending => thread::park(),
        }
    }
}

enum State<T> {
    Running(Option<Waker>),
    Done(T),
    Taken,
}

struct Blocking<T>(Arc<Mutex<State<T>>>);

fn unblock<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> (Blocking<T>, thread::JoinHandle<()>) {
    let state = Arc::new(Mutex::new(State::Running(None)));
    let shared = state.clone();
    let thread = thread::spawn(move || {
        let done = State::Done(work());
        let before = std::mem::replace(&mut *shared.lock().unwrap(), done);
        if let State::Running(Some(waker)) = before {
            waker.wake();
        }
    });
    (Blocking(state), thread)
}

impl<T> Future for Blocking<T> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, cx: &mut Context) -> Poll<T> {
        let mut state = self.0.lock().unwrap();
        match std::mem::replace(&mut *state, State::Taken) {
            State::Done(value) => value.into(),
            State::Running(_) => {
                *state = State::Running(Some(cx.waker().clone()));
                Poll::Pending
            }
            State::Taken => unreachable!(),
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

async fn sum_of_squares(limit: u64) -> u64 {
    let jobs: Vec<_> = (1..=limit).map(|n| unblock(move || n * n)).collect();
    let mut sum = 0;
    for (job, thread) in jobs {
        sum += job.await;
        thread.join().unwrap();
    }
    sum
}

fn main() {
    println!("{}", block_on(sum_of_squares(4)));

    let mut traveller = Box::pin(async {
        let mut names = [None, None];
        for name in &mut names {
            *name = thread::current().name().map(str::to_owned);
            yield_now().await;
        }
        names
    });
    assert!(traveller.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending());
    let worker = thread::Builder::new().name("worker".into()).spawn(|| block_on(traveller));
    println!("{:?}", worker.unwrap().join().unwrap());

    let words = ["one", "three"];
    thread::scope(|scope| {
        let handles =
            words.each_ref().map(|word| scope.spawn(move || block_on(async { word.len() })));
        println!("{:?}", handles.map(|handle| handle.join().unwrap()));
    });
}
