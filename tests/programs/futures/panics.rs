// A supervisor catches the panics of its tasks, which unwind through what they hold.

use std::any::Any;
use std::future::poll_fn;
use std::panic::{self, AssertUnwindSafe};
use std::pin::{Pin, pin};
use std::sync::Mutex;
use std::task::{Context, Poll, Waker};

struct Witness(&'static str);

impl Drop for Witness {
    fn drop(&mut self) {
        println!("drop {} (panicking: {})", self.0, std::thread::panicking());
        assert!(self.0 != "bomb", "the bomb goes off");
    }
}

fn message(payload: Box<dyn Any + Send>) -> String {
    payload
        .downcast::<String>()
        .map_or_else(|other| other.downcast_ref::<&str>().unwrap().to_string(), |text| *text)
}

async fn caught<F: Future>(mut future: Pin<&mut F>) -> Result<F::Output, String> {
    poll_fn(|cx| {
        panic::catch_unwind(AssertUnwindSafe(|| future.as_mut().poll(cx))).map_err(message)?.map(Ok)
    })
    .await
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

fn block_on<F: Future>(future: F) -> F::Output {
    let mut future = pin!(future);
    loop {
        if let Poll::Ready(value) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return value;
        }
    }
}

async fn inner(index: usize, _argument: Witness) -> u8 {
    let _local = Witness("inner");
    yield_now().await;
    [1, 2, 3][index]
}

async fn outer(index: usize, total: &Mutex<u8>) -> u8 {
    let mut guard = total.lock().unwrap_or_else(|poison| poison.into_inner());
    let pair = (Witness("operand"), inner(index, Witness("argument")).await);
    *guard += pair.1;
    *guard
}

fn main() {
    panic::set_hook(Box::new(|info| println!("panic on line {}", info.location().unwrap().line())));
    let total = Mutex::new(0);
    block_on(async {
        for index in [1, 7, 2] {
            let mut attempt = pin!(outer(index, &total));
            println!("{:?}", caught(attempt.as_mut()).await);
            println!("again: {:?}", caught(attempt).await);
            println!("poisoned: {}", total.is_poisoned());
        }
        let never = pin!(async { panic::resume_unwind(Box::new("by hand")) });
        let result: Result<(), _> = caught(never).await;
        println!("{result:?}");
    });

    let mut armed = Box::pin(async {
        let _all = (Witness("first"), Witness("bomb"), Witness("last"));
        yield_now().await;
    });
    let _ = armed.as_mut().poll(&mut Context::from_waker(Waker::noop()));
    println!("{:?}", panic::catch_unwind(AssertUnwindSafe(|| drop(armed))).map_err(message));
}
