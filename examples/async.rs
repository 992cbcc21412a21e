//! What does `async fn` become? Try `cutaway show coroutines examples/async.rs --fn brew --why`.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::task::{Context, Poll, Wake, Waker};

async fn brew(drink: &str, minutes: u32) {
    let label = format!("the {drink}");
    println!("boiling water for {label}");
    Pause::new().await;

    let name = &label;
    for minute in 1..=minutes {
        Pause::new().await;
        println!("{name} has had minute {minute}");
    }
}

async fn breakfast() {
    brew("tea", 1).await;
    let slices = [1_u8; 64];
    Pause::new().await;
    println!("{} crumbs of toast", slices.len());
}

fn main() {
    run(vec![Box::pin(brew("coffee", 2)), Box::pin(breakfast())]);
}

/// A future written by hand. It lets the other tasks have one turn.
struct Pause {
    has_waited: bool,
}

impl Pause {
    fn new() -> Pause {
        Pause { has_waited: false }
    }
}

impl Future for Pause {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<()> {
        if self.has_waited {
            return Poll::Ready(());
        }
        self.has_waited = true;
        context.waker().wake_by_ref();
        Poll::Pending
    }
}

type Task = Pin<Box<dyn Future<Output = ()>>>;

/// To wake a task is to put its number in the queue.
struct Ticket {
    number: usize,
    queue: Sender<usize>,
}

impl Wake for Ticket {
    fn wake(self: Arc<Self>) {
        // If the executor has gone, nobody is left to tell.
        let _ = self.queue.send(self.number);
    }
}

/// The executor. It polls each task once, and again whenever that is woken, until all are done.
fn run(tasks: Vec<Task>) {
    let (queue, woken) = channel();
    let mut slots = Vec::new();
    for (number, task) in tasks.into_iter().enumerate() {
        let waker = Waker::from(Arc::new(Ticket { number, queue: queue.clone() }));
        waker.wake_by_ref();
        slots.push(Some((task, waker)));
    }

    let mut unfinished = slots.len();
    while unfinished > 0 {
        // While no task is woken, the thread sleeps here.
        let number = woken.recv().expect("`queue` is still open");
        let Some((task, waker)) = &mut slots[number] else { continue };

        if task.as_mut().poll(&mut Context::from_waker(waker)).is_ready() {
            slots[number] = None;
            unfinished -= 1;
        }
    }
}
