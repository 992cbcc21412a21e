//! Futures written without `async`, and an executor that runs them.

use std::collections::VecDeque;
use std::future::{pending, poll_fn};
use std::num::ParseIntError;
use std::pin::{Pin, pin};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Wake, Waker, ready};

/// Gives way so many times before it ends.
struct Countdown(&'static str, u32);

impl Future for Countdown {
    type Output = usize;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<usize> {
        println!("{} has {} to go", self.0, self.1);
        if self.1 == 0 {
            return Poll::Ready(self.0.len());
        }
        self.1 -= 1;
        if self.1 % 2 == 0 {
            context.waker().wake_by_ref()
        } else {
            context.waker().clone().wake()
        }
        Poll::Pending
    }
}

struct Task {
    number: usize,
    queue: Arc<Mutex<VecDeque<usize>>>,
}

impl Wake for Task {
    fn wake(self: Arc<Self>) {
        self.queue.lock().unwrap().push_back(self.number)
    }
}

fn run(mut futures: Vec<Pin<Box<dyn Future<Output = usize>>>>) {
    let queue = Arc::new(Mutex::new(VecDeque::from_iter(0..futures.len())));
    while let Some(number) = { queue.lock().unwrap().pop_front() } {
        let waker = Waker::from(Arc::new(Task { number, queue: Arc::clone(&queue) }));
        assert!(waker.will_wake(&waker) && !waker.will_wake(Waker::noop()));
        let answer = Pin::new(&mut futures[number]).poll(&mut Context::from_waker(&waker));
        println!("task {number}: {answer:?}");
    }
    println!("owners of the queue: {}", Arc::strong_count(&queue));
}

fn double(text: Poll<&str>) -> Poll<Result<i32, ParseIntError>> {
    let number = ready!(text.map(str::parse::<i32>)?);
    Poll::Ready(Ok(number * 2))
}

fn next_double(text: Option<&str>) -> Poll<Option<Result<i32, ParseIntError>>> {
    let number = ready!(Poll::from(text.map(str::parse::<i32>))?);
    Poll::Ready(number.map(|number| Ok(number * 2)))
}

fn main() {
    let mut inner = Countdown("inner", 1);
    let outer =
        poll_fn(move |context| Poll::Ready(ready!(Pin::new(&mut inner).poll(context)) + 100));
    run(vec![Box::pin(Countdown("first", 2)), Box::pin(outer), Box::pin(pending())]);

    let context = &mut Context::from_waker(Waker::noop());
    println!("{:?}", pin!(std::future::ready('r').into_future()).poll(context));
    let optional = pin!(Some(Countdown("optional", 1)));
    println!("{:?}", optional.as_pin_mut().map(|future| future.poll(context)));

    for text in [Poll::Ready("21"), Poll::Ready("x"), Poll::Pending] {
        println!("{:?}", double(text).map_err(|error| error.to_string()));
    }
    for text in [Some("4"), Some(""), None] {
        println!("{:?}", next_double(text).map_ok(|number| number + 1));
    }
}
