// `async` functions, methods and blocks, with every kind of jump around an `.await`.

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

async fn add(a: u32, b: u32) -> u32 {
    pause().await;
    a + b
}

async fn longer<'a>(a: &'a str, b: &'a str) -> &'a str {
    pause().await;
    if a.len() >= b.len() { a } else { b }
}

async fn first_word(text: &str, _unrelated: &u8) -> usize {
    text.split(' ').next().map_or(0, str::len)
}

async fn parse_all(texts: &[&str]) -> Result<Vec<i32>, std::num::ParseIntError> {
    let mut numbers = Vec::new();
    for text in texts {
        pause().await;
        numbers.push(text.parse()?);
    }
    Ok(numbers)
}

async fn show<T: std::fmt::Debug>(
    (value, count): (T, usize),
    mut prefix: String,
) -> impl std::fmt::Display {
    for _ in 0..count {
        prefix += &format!("{value:?}");
        pause().await;
    }
    prefix
}

async fn fibonacci(n: u32) -> u32 {
    if n < 2 { n } else { Box::pin(fibonacci(n - 1)).await + Box::pin(fibonacci(n - 2)).await }
}

struct Counter(u32);

impl Counter {
    async fn next(&mut self) -> u32 {
        pause().await;
        self.0 += 1;
        self.0
    }

    async fn finish(self) -> u32 {
        self.0
    }
}

trait Source {
    async fn read(&mut self) -> u32;

    async fn read_two(&mut self) -> (u32, u32) {
        (self.read().await, self.read().await)
    }
}

impl Source for Counter {
    async fn read(&mut self) -> u32 {
        self.next().await * 10
    }
}

impl Source for u32 {
    fn read(&mut self) -> impl Future<Output = u32> {
        std::future::ready(*self)
    }
}

async fn total(mut source: impl Source) -> u32 {
    let (a, b) = source.read_two().await;
    a + b
}

struct Request(u32);

impl IntoFuture for Request {
    type Output = u32;
    type IntoFuture = Pin<Box<dyn Future<Output = u32> + Send>>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async move { add(self.0, 100).await })
    }
}

async fn in_every_position() -> u32 {
    let mut grid = [[1, 2], [3, 4]];
    grid[1][0] += add(2, 3).await;
    let cell = grid[1][0];
    let kind = match cell {
        n @ (7 | 8) if add(n, 1).await == 9 => 1,
        _ if add(1, 1).await == 2 => 2,
        _ => 3,
    };
    let mut turns = 0;
    'outer: while add(turns, 0).await < 5 {
        loop {
            turns += add(1, 0).await;
            if turns % 2 == 0 {
                continue 'outer;
            }
        }
    }
    let late;
    pause().await;
    late = kind + turns;
    let Some(found) = async { grid.iter().flatten().max() }.await else { return 0 };
    late + found
}

fn main() {
    println!("{}", block_on(add(1, 2)));
    println!("{}", block_on(longer("ab", &String::from("abc"))));
    println!("{}", block_on(first_word("four five", &0)));
    println!(
        "{:?} {:?}",
        block_on(parse_all(&["1", "2"])),
        block_on(parse_all(&["1", "x"])).is_err()
    );
    println!("{}", block_on(show(('x', 2), "> ".to_owned())));
    println!("{}", block_on(fibonacci(7)));
    println!("{} {}", block_on(total(Counter(0))), block_on(total(4)));
    println!("{}", block_on(in_every_position()));

    let mut counter = Counter(0);
    let mut seen = Vec::new();
    block_on(async {
        let borrowed = &mut seen;
        while counter.next().await < 3 {
            borrowed.push(Request(counter.0).await);
        }
    });
    println!("{seen:?} {}", block_on(counter.finish()));
    println!("{}", block_on(block_on(async { async { 7 } })));
}
