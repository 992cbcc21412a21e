// Traits with `async fn`: layered generically, and boxed by hand for `dyn`.

use std::collections::HashMap;
use std::error::Error;
use std::fmt::Debug;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

trait Service<Request> {
    type Response;

    async fn call(&mut self, request: Request) -> Fallible<Self::Response>;

    async fn call_all(
        &mut self,
        requests: impl IntoIterator<Item = Request>,
    ) -> Fallible<Vec<Self::Response>> {
        let mut responses = vec![];
        for request in requests {
            responses.push(self.call(request).await?);
        }
        Ok(responses)
    }
}

struct Parse;

impl<'a> Service<&'a str> for Parse {
    type Response = i32;

    async fn call(&mut self, request: &'a str) -> Fallible<i32> {
        yield_now().await;
        Ok(request.trim().parse()?)
    }
}

struct Logged<S>(S);

impl<R: Debug, S: Service<R, Response: Debug>> Service<R> for Logged<S> {
    type Response = S::Response;

    fn call(&mut self, request: R) -> impl Future<Output = Fallible<S::Response>> {
        println!("-> {request:?}");
        async { self.0.call(request).await.inspect(|response| println!("<- {response:?}")) }
    }
}

struct Cached<S, T>(S, HashMap<String, T>);

impl<S, T: Clone> Service<&str> for Cached<S, T>
where
    S: for<'a> Service<&'a str, Response = T>,
{
    type Response = T;

    async fn call(&mut self, request: &str) -> Fallible<T> {
        if let Some(known) = self.1.get(request) {
            return Ok(known.clone());
        }
        let fresh = self.0.call(request).await?;
        Ok(self.1.entry(request.into()).or_insert(fresh).clone())
    }
}

trait DynService {
    fn call_boxed<'a>(
        &'a mut self,
        request: &'a str,
    ) -> Pin<Box<dyn Future<Output = Fallible<i32>> + 'a>>;
}

impl<S: for<'r> Service<&'r str, Response = i32>> DynService for S {
    fn call_boxed<'a>(
        &'a mut self,
        request: &'a str,
    ) -> Pin<Box<dyn Future<Output = Fallible<i32>> + 'a>> {
        Box::pin(self.call(request))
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

fn main() -> Fallible<()> {
    let mut stack = Cached(Logged(Parse), HashMap::new());
    println!("{:?}", block_on(stack.call_all("1,2,1".split(',')))?);

    let mut services: [Box<dyn DynService>; 2] = [Box::new(Parse), Box::new(stack)];
    block_on(async {
        for (service, request) in services.iter_mut().zip(["7", "x"]) {
            match service.call_boxed(request).await {
                Ok(number) => println!("{number}"),
                Err(error) => println!("{error}"),
            }
        }
        Ok(())
    })
}
