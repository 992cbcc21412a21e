// A token cancels a transaction at each of its steps, and a guard rolls it back.

use std::cell::{Cell, RefCell};
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

struct Transaction<'a> {
    table: &'a RefCell<Vec<String>>,
    start: usize,
}

impl<'a> Transaction<'a> {
    async fn begin(table: &'a RefCell<Vec<String>>) -> Self {
        yield_now().await;
        Self { table, start: table.borrow().len() }
    }

    async fn insert(&mut self, row: impl Into<String>) -> &mut Self {
        yield_now().await;
        self.table.borrow_mut().push(row.into());
        self
    }

    async fn commit(self) {
        yield_now().await;
        std::mem::forget(self);
    }
}

impl Drop for Transaction<'_> {
    fn drop(&mut self) {
        println!("rollback {:?}", self.table.borrow_mut().split_off(self.start));
    }
}

struct Abortable<'a, F> {
    inner: Option<Pin<Box<F>>>,
    fuel: &'a Cell<u32>,
}

impl<F: Future> Future for Abortable<'_, F> {
    type Output = Option<F::Output>;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        if self.fuel.replace(self.fuel.get().saturating_sub(1)) == 0 {
            self.inner = None;
        }
        self.inner.as_mut().map_or(Poll::Ready(None), |inner| inner.as_mut().poll(cx).map(Some))
    }
}

struct Noisy(&'static str);

impl Drop for Noisy {
    fn drop(&mut self) {
        println!("drop {}", self.0);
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

fn block_on<F: Future>(future: F) -> F::Output {
    let mut future = pin!(future);
    loop {
        if let Poll::Ready(value) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return value;
        }
    }
}

async fn transfer(table: &RefCell<Vec<String>>, _permit: Noisy, (_, memo): (Noisy, Noisy)) {
    let mut transaction = Transaction::begin(table).await;
    transaction.insert("debit").await.insert(memo.0).await;
    drop(memo);
    transaction.commit().await
}

fn main() {
    let table = RefCell::new(Vec::new());
    for fuel in 0..6 {
        let future = transfer(&table, Noisy("permit"), (Noisy("unused"), Noisy("memo")));
        let result = block_on(Abortable { inner: Some(Box::pin(future)), fuel: &Cell::new(fuel) });
        println!("{fuel}: {result:?} {:?}", table.borrow());
    }
}
