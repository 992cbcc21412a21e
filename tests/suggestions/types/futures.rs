use std::future::Future;

struct Point {
    x: u32,
}

impl Point {
    fn double(&self) -> u32 {
        self.x * 2
    }
}

async fn count() -> u32 {
    1
}

async fn point() -> Point {
    Point { x: 1 }
}

async fn parse() -> Result<u32, String> {
    Ok(1)
}

async fn forgotten() -> Result<u32, String> {
    let declared: u32 = count();
    let field = point().x;
    let called = point().double();
    let sum = count() + 1;
    println!("{}", count());
    if let Ok(_) = parse() {}
    let passed_on = parse()?;
    Ok(declared)
}

async fn too_many(n: u32) -> u32 {
    let _ = count.await;
    n.await
}

fn not_async() -> u32 {
    count().await
}

async fn no_return_type() {
    5_u32
}

async fn no_result() {
    parse().await?;
}

fn either(first: bool) -> impl Future<Output = u32> {
    if first { async { 1 } } else { async { 2 } }
}

fn main() {}
