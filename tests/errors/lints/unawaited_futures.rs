use std::future::Future;
use std::pin::Pin;

async fn count() -> u32 {
    1
}

async fn parse() -> Result<u32, String> {
    Ok(1)
}

fn boxed() -> Pin<Box<dyn Future<Output = ()>>> {
    Box::pin(async {})
}

async fn forgetful(unused: u8, (used, _): (u8, u8)) -> u8 { //~ unused_variables
    count(); //~ unused_must_use
    boxed(); //~ unused_must_use
    async {}; //~ unused_must_use
    parse().await; //~ unused_must_use
    count().await;
    used
}

fn main() {
    let _ = forgetful(1, (2, 3));
}
