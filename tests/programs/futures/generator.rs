// An iterator written as an `async` block, which hands out values as it suspends.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

struct Yielder<T>(Rc<Cell<Option<T>>>);

impl<T> Yielder<T> {
    async fn give(&self, value: T) {
        self.0.set(Some(value));
        yield_now().await
    }
}

struct Generator<T, F> {
    slot: Rc<Cell<Option<T>>>,
    body: Option<Pin<Box<F>>>,
}

fn generate<T>(body: impl AsyncFnOnce(Yielder<T>)) -> impl Iterator<Item = T> {
    let slot = Rc::new(Cell::new(None));
    let future = body(Yielder(slot.clone()));
    Generator { body: Some(Box::pin(future)), slot }
}

impl<T, F: Future<Output = ()>> Iterator for Generator<T, F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        if self.body.as_mut()?.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready() {
            self.body = None;
        }
        self.slot.take()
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

fn words(text: &str) -> impl Iterator<Item = &str> {
    generate(async move |out| {
        let mut start = None;
        for (at, letter) in text.char_indices().chain([(text.len(), ' ')]) {
            match (start, letter.is_alphabetic()) {
                (None, true) => start = Some(at),
                (Some(from), false) => {
                    out.give(&text[from..at]).await;
                    start = None;
                }
                _ => {}
            }
        }
    })
}

async fn permute(items: &mut [u8], fixed: usize, out: &Yielder<Vec<u8>>) {
    if fixed == items.len() {
        return out.give(items.to_vec()).await;
    }
    for other in fixed..items.len() {
        items.swap(fixed, other);
        Box::pin(permute(items, fixed + 1, out)).await;
        items.swap(fixed, other);
    }
}

fn main() {
    let primes = generate(async |out| {
        let mut found: Vec<u32> = vec![];
        'candidates: for n in 2.. {
            for prime in &found {
                if n % prime == 0 {
                    continue 'candidates;
                }
            }
            found.push(n);
            out.give(n).await;
        }
    });
    println!("{:?}", primes.skip(2).take(6).collect::<Vec<_>>());
    println!("{:?}", words("to be, or não").collect::<Vec<_>>());
    for order in generate(async |out| permute(&mut [1, 2, 3], 0, &out).await).take(4) {
        println!("{order:?}");
    }
}
