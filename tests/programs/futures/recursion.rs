// An evaluator whose `async` functions call each other through boxes.

use std::collections::HashMap;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

enum Expr {
    Number(i64),
    Name(&'static str),
    Sum(Vec<Expr>),
    Divide(Box<Expr>, Box<Expr>),
    Let { name: &'static str, value: Box<Expr>, body: Box<Expr> },
}

#[derive(Debug)]
enum Fault {
    Unknown(String),
    ByZero,
}

#[derive(Default)]
struct Machine {
    names: HashMap<&'static str, i64>,
}

impl Machine {
    async fn eval(&mut self, expr: &Expr) -> Result<i64, Fault> {
        yield_now().await;
        Ok(match expr {
            &Expr::Number(n) => n,
            Expr::Name(name) => {
                *self.names.get(name).ok_or_else(|| Fault::Unknown(name.to_string()))?
            }
            Expr::Sum(terms) => self.sum(terms).await?,
            Expr::Divide(a, b) => Box::pin(self.eval(a))
                .await?
                .checked_div(Box::pin(self.eval(b)).await?)
                .ok_or(Fault::ByZero)?,
            Expr::Let { name, value, body } => {
                let value = Box::pin(self.eval(value)).await?;
                self.names.insert(name, value);
                Box::pin(self.eval(body)).await?
            }
        })
    }

    async fn sum(&mut self, terms: &[Expr]) -> Result<i64, Fault> {
        let [first, rest @ ..] = terms else { return Ok(0) };
        Ok(Box::pin(self.eval(first)).await? + Box::pin(self.sum(rest)).await?)
    }
}

fn fibonacci(n: u32) -> Pin<Box<dyn Future<Output = u32> + Send>> {
    Box::pin(async move { if n < 2 { n } else { fibonacci(n - 1).await + fibonacci(n - 2).await } })
}

async fn depth<T: Sync>(items: &[T]) -> usize {
    if items.is_empty() { 0 } else { 1 + Box::pin(depth(&items[1..])).await }
}

fn sendable<T: Send>(value: T) -> T {
    value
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

fn main() {
    use Expr::*;
    let body = Sum(vec![Name("x"), Divide(Box::new(Number(84)), Box::new(Name("x")))]);
    let mut program = Let { name: "x", value: Box::new(Number(2)), body: Box::new(body) };
    let mut machine = Machine::default();
    println!("{:?}", block_on(sendable(machine.eval(&program))));
    if let Let { value, .. } = &mut program {
        **value = Sum(vec![]);
    }
    println!("{:?}", block_on(machine.eval(&program)));
    println!("{:?}", block_on(machine.eval(&Name("y"))));
    println!("{} {}", block_on(fibonacci(10)), block_on(sendable(depth(b"abc"))));
}
