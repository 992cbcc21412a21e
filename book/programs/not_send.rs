use std::future::ready;
use std::rc::Rc;

async fn share() -> u8 {
    let counted = Rc::new(1);
    ready(()).await;
    *counted
}

fn spawn(_: impl Future + Send) {}

fn main() {
    spawn(share());
}
