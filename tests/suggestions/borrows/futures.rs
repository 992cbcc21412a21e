use std::future::Future;

fn spawn(_: impl Future<Output = ()> + 'static) {}

fn returned() -> impl Future<Output = u32> {
    let n = 1;
    async { n }
}

async fn spawned(name: String) {
    spawn(async { println!("{name}") });
}

fn moved_in(name: String) {
    spawn(async move { drop(name) });
    println!("{name}");
}

async fn changed(list: Vec<u32>) {
    list.push(1);
}

fn main() {}
