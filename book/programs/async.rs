use std::future::pending;
use std::pin::pin;
use std::task::{Context, Waker};

struct Noisy(&'static str);

impl Drop for Noisy {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

async fn job(_argument: Noisy) {
    let _local = Noisy("local");
    println!("start");
    pending::<()>().await;
    println!("end");
}

fn main() {
    let _ = job(Noisy("first"));
    let second = pin!(job(Noisy("second")));
    let _ = second.poll(&mut Context::from_waker(Waker::noop()));
    println!("goodbye");
}
