// `async` closures, which may lend to their futures, and the traits that call them.

use std::pin::{Pin, pin};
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

struct Loud(&'static str);

impl Drop for Loud {
    fn drop(&mut self) {
        println!("  drop {}", self.0);
    }
}

async fn twice(f: impl AsyncFn(u32) -> u32) -> u32 {
    f(1).await + f(2).await
}

async fn each(words: &[&str], mut f: impl AsyncFnMut(&str)) {
    for word in words {
        f(&word.to_uppercase()).await;
    }
}

async fn once<T>(f: impl AsyncFnOnce() -> T) -> T {
    f().await
}

async fn plain<F: Fn(u32) -> Fut, Fut: Future<Output = u32>>(f: F) -> u32 {
    f(5).await
}

async fn double(n: u32) -> u32 {
    n * 2
}

fn adder(amount: u32) -> impl AsyncFn(u32) -> u32 {
    async move |n| n + amount
}

fn is_send<T: Send>(value: T) -> T {
    value
}

fn main() {
    let offset = 10;
    let add = async |n: u32| {
        pause().await;
        n + offset
    };
    println!("{}", block_on(async { add(1).await.pow(2) }));
    println!("{} {}", block_on(twice(add)), block_on(plain(add)));
    println!("{} {}", block_on(twice(double)), block_on(twice(|n| async move { n + 1 })));
    println!("{} {}", block_on(twice(&adder(3))), block_on(twice(Box::new(adder(4)))));

    let mut all = Vec::new();
    block_on(each(&["a", "b"], async |word| {
        pause().await;
        all.push(word.to_owned());
    }));
    let mut push = async |word: &str| all.push(format!("{word}!"));
    block_on(push("c"));
    block_on(each(&["d"], &mut push));
    println!("{all:?}");

    let owned = Loud("owned");
    let lends = async move || {
        pause().await;
        let whole = &owned;
        println!("sees {}", whole.0);
    };
    block_on(is_send(lends()));
    let future = once(lends);
    println!("called by value");
    block_on(future);

    let moved = Loud("moved");
    let gives = async |_: Loud| moved;
    drop(gives(Loud("argument")));

    let text = String::from("text");
    let length = async |s: &str| -> usize { s.len() };
    println!("{}", block_on(length(&text)));
}
