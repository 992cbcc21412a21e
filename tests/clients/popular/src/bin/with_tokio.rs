use std::future::pending;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

#[tokio::main]
async fn main() {
    let (sender, mut receiver) = mpsc::channel(2);
    let producer = tokio::spawn(async move {
        for n in 0..5u32 {
            sender.send(n * n).await.unwrap();
            sleep(Duration::from_millis(2)).await;
        }
    });

    let mut sum = 0;
    loop {
        tokio::select! {
            received = receiver.recv() => match received {
                Some(square) => sum += square,
                None => break,
            },
            () = pending() => unreachable!(),
        }
    }
    println!("sum of squares: {sum}");

    let never = timeout(Duration::from_millis(5), pending::<()>());
    println!("{:?}", tokio::join!(producer, never, tokio::task::spawn_blocking(|| 6 * 7)));
}
