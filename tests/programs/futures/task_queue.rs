// An executor whose tasks wake themselves by going back on a queue.

use std::pin::Pin;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Wake, Waker};

type BoxFuture<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

struct Task {
    future: Mutex<Option<BoxFuture<'static, ()>>>,
    queue: SyncSender<Arc<Task>>,
}

impl Wake for Task {
    fn wake(self: Arc<Self>) {
        self.queue.send(self.clone()).expect("the queue has room");
    }
}

#[derive(Clone)]
struct Spawner(SyncSender<Arc<Task>>);

struct Slot<T> {
    value: Option<T>,
    waker: Option<Waker>,
}

struct JoinHandle<T>(Arc<Mutex<Slot<T>>>);

impl<T> Future for JoinHandle<T> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<T> {
        let mut slot = self.0.lock().unwrap();
        match slot.value.take() {
            Some(value) => Poll::Ready(value),
            None => {
                slot.waker = Some(cx.waker().clone());
                Poll::Pending
            }
        }
    }
}

impl Spawner {
    fn spawn<F>(&self, future: F) -> JoinHandle<F::Output>
    where
        F: Future + Send + 'static,
        F::Output: Send,
    {
        let slot = Arc::new(Mutex::new(Slot { value: None, waker: None }));
        let theirs = Arc::clone(&slot);
        let whole = async move {
            let value = future.await;
            let mut slot = theirs.lock().unwrap();
            slot.value = Some(value);
            if let Some(waker) = slot.waker.take() {
                waker.wake();
            }
        };
        let task = Task { future: Mutex::new(Some(Box::pin(whole))), queue: self.0.clone() };
        self.0.send(Arc::new(task)).unwrap();
        JoinHandle(slot)
    }
}

fn run(ready: Receiver<Arc<Task>>) {
    while let Ok(task) = ready.recv() {
        let mut slot = task.future.lock().unwrap();
        if let Some(mut future) = slot.take() {
            let waker = Waker::from(task.clone());
            if future.as_mut().poll(&mut Context::from_waker(&waker)).is_pending() {
                *slot = Some(future);
            }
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

async fn count(name: &'static str, to: u32) -> u32 {
    for step in 1..=to {
        println!("{name} {step}");
        yield_now().await;
    }
    to * 10
}

fn main() {
    let (sender, ready) = sync_channel(100);
    let spawner = Spawner(sender);
    let inner = spawner.clone();
    spawner.spawn(async move {
        let handles: Vec<_> =
            [("a", 2), ("b", 3)].map(|(name, to)| inner.spawn(count(name, to))).into();
        let mut total = 0;
        for handle in handles {
            total += handle.await;
        }
        println!("total {total} {}", inner.spawn(async { String::from("last") }).await);
    });
    drop(spawner);
    run(ready);
}
