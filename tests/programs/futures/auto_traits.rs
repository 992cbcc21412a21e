// A future is `Send` if all that it holds across an `.await` is.

use std::pin::{Pin, pin};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// Polls a future until it is ready.
fn block_on<F: Future>(future: F) -> F::Output {
    let mut future = pin!(future);
    let mut context = Context::from_waker(Waker::noop());
    loop {
        if let Poll::Ready(value) = future.as_mut().poll(&mut context) {
            return value;
        }
    }
}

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

fn send<F: Future + Send>(future: F) -> F::Output {
    block_on(future)
}

async fn scoped() -> u32 {
    let value = {
        let shared = Rc::new(4);
        *shared
    };
    pause().await;
    value
}

async fn moved_away() -> u32 {
    let shared = Rc::new(5);
    drop(shared);
    pause().await;
    5
}

static LIMIT: u32 = 3;

async fn guard(n: Option<u32>) -> u32 {
    match n {
        Some(n) if async { n < LIMIT }.await => n,
        _ => LIMIT,
    }
}

fn countdown(n: u32) -> Pin<Box<dyn Future<Output = u32> + Send>> {
    Box::pin(async move { if n == 0 { 0 } else { countdown(n - 1).await + 1 } })
}

fn promised(text: &str) -> impl Future<Output = usize> + Send + Sync {
    async move { text.len() }
}

struct Handle(*const u8);
unsafe impl Send for Handle {}

async fn generic<T: Send + Clone>(value: T, list: &mut Vec<T>) {
    let handle = Handle(std::ptr::null());
    pause().await;
    assert!(handle.0.is_null());
    list.push(value.clone());
}

fn main() {
    println!("{} {} {}", send(scoped()), send(moved_away()), send(guard(Some(1))));
    println!("{} {}", send(countdown(3)), send(promised("four")));
    let mut list = Vec::new();
    send(async { generic("x", &mut list).await });
    let future = scoped();
    println!("{list:?} {}", std::thread::spawn(move || block_on(future)).join().unwrap());
}
