// Locals that are never alive together share their room in a future.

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

async fn hold<const N: usize>() {
    let bytes = [0_u8; N];
    pause().await;
    std::hint::black_box(&bytes);
}

async fn one_after_another() {
    hold::<100>().await;
    hold::<300>().await;
}

async fn together() {
    let first = hold::<100>();
    let second = hold::<300>();
    first.await;
    second.await;
}

async fn argument(bytes: [u8; 64], wide: u64) -> u64 {
    pause().await;
    u64::from(bytes[0]) + wide
}

async fn branches(left: bool, name: String) -> usize {
    if left {
        let wide = [1_u64; 4];
        pause().await;
        wide.len() + name.len()
    } else {
        let narrow = [1_u16; 5];
        hold::<3>().await;
        narrow.len()
    }
}

async fn looping(list: &[u32]) -> u32 {
    let mut total = 0;
    for number in list {
        total += argument([1; 64], 2).await as u32 + number;
    }
    total
}

fn report<F: Future>(size_in_rustc: usize, future: F) {
    println!("{} {}", size_of::<F>() <= size_in_rustc, align_of::<F>());
    block_on(future);
}

fn main() {
    report(1, async {});
    report(102, hold::<100>());
    report(303, one_after_another());
    report(407, together());
    report(152, argument([0; 64], 1));
    report(96, branches(true, String::new()));
    report(200, looping(&[1, 2]));
}
