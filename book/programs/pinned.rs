use std::future::pending;
use std::task::{Context, Waker};

async fn peek() -> u8 {
    let secret = 42;
    let pointer = &secret;
    pending::<()>().await;
    *pointer
}

fn main() {
    let mut task = Box::pin(peek());
    let _ = task.as_mut().poll(&mut Context::from_waker(Waker::noop()));
    println!("it waits");
}
