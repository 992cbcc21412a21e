// `join` and `select` as libraries write them, with projections through `Pin`.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker, ready};

enum MaybeDone<F: Future> {
    Running(F),
    Done(F::Output),
    Gone,
}

impl<F: Future> MaybeDone<F> {
    fn take(self: Pin<&mut Self>) -> F::Output {
        match std::mem::replace(unsafe { self.get_unchecked_mut() }, Self::Gone) {
            Self::Done(value) => value,
            _ => unreachable!(),
        }
    }
}

impl<F: Future> Future for MaybeDone<F> {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        if let Self::Running(future) = unsafe { self.as_mut().get_unchecked_mut() } {
            let value = ready!(unsafe { Pin::new_unchecked(future) }.poll(cx));
            self.set(Self::Done(value));
        }
        Poll::Ready(())
    }
}

macro_rules! join {
    ($($name:ident = $future:expr),+) => {{
        $(let mut $name = pin!(MaybeDone::Running($future));)+
        poll_fn(|cx| {
            let mut all = true;
            $(all &= $name.as_mut().poll(cx).is_ready();)+
            if all { Poll::Ready(($($name.as_mut().take()),+)) } else { Poll::Pending }
        })
        .await
    }};
}

#[derive(Debug)]
enum Either<A, B> {
    Left(A),
    Right(B),
}

struct Select<A, B>(A, B);

impl<A: Future, B: Future> Future for Select<A, B> {
    type Output = Either<A::Output, B::Output>;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let left = unsafe { self.as_mut().map_unchecked_mut(|it| &mut it.0) };
        if let Poll::Ready(value) = left.poll(cx) {
            return Poll::Ready(Either::Left(value));
        }
        unsafe { self.map_unchecked_mut(|it| &mut it.1) }.poll(cx).map(Either::Right)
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

async fn work<T>(name: &'static str, steps: usize, result: T) -> T {
    let _noisy = Noisy(name);
    let mut log = [0; 4];
    for entry in &mut log[..steps] {
        *entry += 1;
        yield_now().await;
    }
    println!("{name} did {log:?}");
    result
}

fn main() {
    block_on(async {
        println!("{:?}", join!(a = work("a", 3, 1), b = work("b", 1, "two"), c = async { 3.5 }));
        println!("{:?}", Select(work("slow", 4, 'x'), work("fast", 2, vec![1])).await);

        // The loser is only borrowed here, so it goes on where it stopped.
        let mut long = pin!(work("long", 4, "done"));
        let mut ticks = 0;
        let result = loop {
            match Select(&mut long, work("tick", 1, ())).await {
                Either::Left(result) => break result,
                Either::Right(()) => ticks += 1,
            }
        };
        println!("{result} after {ticks}");
    });
}
